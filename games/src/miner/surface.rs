//! The quarry at dusk where a run begins, and the wall behind every cave.

use gloaming::{
    Bounds,
    paint::{
        Canvas, Dice, noise,
        palette::{FLAME, IRON, Ramp, STRAW},
        shape::{disc, line, rect},
    },
    prelude::*,
};

use super::{art, ground::HALF_WIDTH};

/// The mouth of the pipe.
pub const SPOUT: Vec2 = vec2(-236.0, 62.0);
/// The sky ends here, behind the ground.
const HORIZON: f32 = -8.0;
const DUSK: Ramp = Ramp::new([0x12142e, 0x262650, 0x56386a, 0xb45a68, 0xf8a860], 0.0);

/// The height of the ground: a shallow bowl between cliffs.
pub fn height(x: f32) -> f32 {
    let cliff = ((x.abs() - 270.0) / 130.0).clamp(0.0, 1.0);
    let rough = noise(vec2(x * 0.5, 0.0)) * (1.5 + 9.0 * cliff);
    2.0 + 30.0 * (x / 300.0).powi(2) + 110.0 * cliff * cliff * (3.0 - 2.0 * cliff) + rough
}

pub fn build(scene: &mut Scene) {
    let wall = art::wall(scene);
    scene.add(wall.repeat(true, true).order(art::WALL));
    let backdrop = |sprite: Sprite, height: f32| {
        let sprite = sprite.size(vec2(2.0 * HALF_WIDTH, height)).pivot(vec2(0.5, 0.0));
        sprite.at(0.0, HORIZON).filter(Filter::Linear).lit(false).order(art::WALL)
    };
    let sky = Image::from_fn(1, 128, |_, row| DUSK.color((row as f32 / 127.0).powi(3)).to_bytes());
    let sky = Sprite::new(scene.add(sky));
    scene.add(backdrop(sky, 560.0));
    for (seed, tone, speed, height) in [(3, 0.56, 0.5, 170.0), (8, 0.26, 0.75, 125.0)] {
        let works = works(seed, tone).finish_flat().sprite(scene);
        scene.add(backdrop(works, height).repeat(true, false).parallax(speed, 1.0));
    }
    let open_air = Bounds { min: vec2(-900.0, -30.0), max: vec2(900.0, 1200.0) };
    scene.add(Zone::new(open_air.corners(), Color::hex(0xa88ca4)).softness(150.0));

    let pipe = art::at_scale(pipe(), scene).pivot(vec2(1.0, 0.5)).order(art::WALL);
    scene.add(pipe.at(SPOUT.x + 4.0, SPOUT.y));
}

/// A skyline of sheds, chimneys and cooling towers.
fn works(seed: u64, tone: f32) -> Canvas {
    let (mut canvas, mut dice) = (Canvas::standing(1024, 170), Dice::new(seed));
    let ink = DUSK.ink(tone);
    canvas.paint(rect(-512.0, -22.0, 1024.0, 22.0), ink);
    for site in 0..13 {
        let (x, height) = (site as f32 * 76.0 - 460.0 + dice.spread(8.0), dice.range(34.0, 66.0));
        canvas.posed((x, 0.0), 0.0, dice.range(0.8, 1.1), |canvas| {
            match dice.pick(&[0, 1, 1, 2]) {
                0 => canvas.paint("M-36 0Q-14 -70 -21 -112H21Q14 -70 36 0Z", ink),
                1 => {
                    canvas.paint(rect(-32.0, -height, 64.0, height), ink);
                    canvas.paint("M10 0L13 -140H20L23 0Z", ink);
                    canvas.paint(disc((16.5, -142.0), 1.6), FLAME.ink(0.25));
                    for pane in (0..12).filter(|_| dice.chance(0.4)) {
                        let (x, y) =
                            ((pane % 6 * 9 - 26) as f32, (pane / 6 * 9 + 7) as f32 - height);
                        canvas.paint(rect(x, y, 5.0, 3.0), FLAME.ink(0.65).opacity(0.8));
                    }
                }
                _ => {
                    canvas.paint(
                        line("M-16 0L-5 -96H5L16 0M-13 -30L10 -58L-7 -78M13 -30H-13", 2.5),
                        ink,
                    );
                    canvas.paint(
                        line("M-12 -104A12 12 0 1 1 12 -104A12 12 0 1 1 -12 -104", 2.5),
                        ink,
                    );
                }
            }
        });
    }
    canvas
}

fn pipe() -> Canvas {
    let mut canvas = Canvas::centered(420, 90);
    canvas
        .paint(rect(-210.0, -28.0, 410.0, 56.0), IRON.ink(0.55).round(16.0).grain(0.12).outlined());
    for x in [60.0, 90.0, 120.0] {
        let stripe = "M0 -28H15L0 28H-15Z";
        canvas.posed((x, 0.0), 0.0, 1.0, |canvas| canvas.paint(stripe, STRAW.ink(0.8).inlay()));
    }
    for x in [-120.0, 0.0, 186.0] {
        canvas.paint(rect(x, -36.0, 20.0, 72.0), IRON.ink(0.7).round(6.0).shadow(0.4).outlined());
    }
    canvas
}
