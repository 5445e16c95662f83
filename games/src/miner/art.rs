//! Every picture under the ground, painted by code.

use std::{f32::consts::TAU, sync::LazyLock};

use gloaming::{
    paint::{
        Canvas, Dice, Painting, noise,
        palette::{
            AMBER, BARK, BLOSSOM, CLAY, COPPER, FLAME, GOLD, GREY, IRON, MEADOW, RED, ROSE, Ramp,
            SAND, SLATE, STEEL, VIOLET, WISP,
        },
        shape::{disc, line, lump, oval, polyline, rect},
    },
    prelude::*,
};

use super::surface;

/// The `order`s of the picture's layers.
pub const WALL: i32 = 0;
pub const GROUND: i32 = 1;
pub const PROPS: i32 = 2;
const ACTORS: i32 = 3;

/// The pixels across one chunk. The rock's pattern repeats after two.
pub const ROCK_TILE: u32 = 256;
/// The pixels to a unit of everything else.
const DETAIL: f32 = 3.0;
const POSE: UVec2 = uvec2(72, 96);
const POSES: u32 = 8;

static STRATA: [Ramp; 6] = [SAND, CLAY, SLATE, ROSE, COPPER, VIOLET];

/// Tones of stones in earth, which each stratum colours in its own way.
static ROCK: LazyLock<Painting> = LazyLock::new(|| {
    let side = 2 * ROCK_TILE as i32;
    let (mut canvas, mut dice) = (Canvas::seamless(side, side), Dice::new(4));
    canvas.paint(rect(0.0, 0.0, side as f32, side as f32), GREY.ink(0.52).grain(0.05));
    for (count, size) in [(260, 3.5), (70, 8.0), (20, 17.0)] {
        for _ in 0..count {
            let radii = vec2(1.3, 0.8) * size * dice.range(0.7, 1.3);
            let stone = lump(dice.within(Vec2::splat(side as f32)), radii, 7, &mut dice);
            let ink = GREY.ink(dice.range(0.5, 0.72)).round(size * 0.4).depth(0.6).grain(0.04);
            canvas.paint(stone, ink.shadow(0.25));
        }
    }
    canvas.finish()
});

/// The colour of the folded strata at a point, at about some tone.
pub fn stratum(at: Vec2, tone: f32) -> Color {
    let depth = (noise(vec2(at.x * 0.09, -at.y * 0.02)) * 22.0 + at.x * 0.06 - at.y) as usize;
    let tone = tone + [0.0, 0.04, -0.03, 0.01, -0.06, 0.03, -0.01][depth / 11 % 7];
    let grey = Color { r: tone, g: tone, b: tone, a: 1.0 };
    STRATA[depth / 231 % STRATA.len()].color(tone).mix(grey, 0.3)
}

/// The colour of the ground at a point.
pub fn rock(at: Vec2) -> [u8; 4] {
    let pixel = (at * vec2(2.0, -2.0)).floor().as_ivec2().as_uvec2() % (2 * ROCK_TILE);
    let tone = f32::from(ROCK.color.pixel(pixel.x, pixel.y)[0]) / 255.0;
    let is_turf = at.y > -12.0 && at.y > surface::height(at.x) - 6.0 + noise(at * 3.0) * 3.0;
    if is_turf { MEADOW.color(tone) } else { stratum(at, tone) }.to_bytes()
}

/// The four quarters of the rock's normal map, in reading order.
pub fn rock_normal_maps() -> [Image; 4] {
    let whole = ROCK.normal_map.as_ref().expect("the stones are rounded");
    let quarter =
        |at: u32| Region::new(at % 2 * ROCK_TILE, at / 2 * ROCK_TILE, ROCK_TILE, ROCK_TILE);
    [0, 1, 2, 3].map(|at| whole.crop(quarter(at)))
}

/// Dark slabs, for the back of the caves.
pub fn wall(scene: &mut Scene) -> Sprite {
    static WALL: LazyLock<Painting> = LazyLock::new(|| {
        const SLABS: Ramp = Ramp::new([0x1c1820, 0x38303a, 0x544850, 0x706064, 0x907c78], 0.0);
        let (mut canvas, mut dice) = (Canvas::seamless(512, 512), Dice::new(9));
        canvas.paint(rect(0.0, 0.0, 512.0, 512.0), SLABS.ink(0.4));
        for slab in 0..96 {
            let cell = vec2((slab % 8) as f32 + (slab / 8 % 2) as f32 / 2.0, (slab / 8) as f32);
            let center = cell * 512.0 / vec2(8.0, 12.0) + dice.in_disc() * 12.0;
            let ink = SLABS.ink(dice.range(0.45, 0.6)).round(5.0).depth(0.35).grain(0.04);
            let slab = lump(center, vec2(44.0, 28.0), 6, &mut dice);
            canvas.paint(slab, ink.tilt(dice.in_disc() * 0.14).shadow(0.12));
        }
        canvas.finish()
    });
    WALL.clone().sprite(scene).size(Vec2::splat(300.0))
}

/// A sprite of a canvas that has [`DETAIL`] pixels to a unit.
pub fn at_scale(canvas: Canvas, scene: &mut Scene) -> Sprite {
    let painting = Painting { specular_map: None, ..canvas.finish() };
    let size = painting.color.size().as_vec2() / DETAIL;
    painting.sprite(scene).size(size).order(PROPS)
}

pub fn miner(scene: &mut Scene) -> Sprite {
    let strip = Canvas::strip(POSES, |share| {
        let mut canvas = Canvas::centered(POSE.x as i32, POSE.y as i32);
        let swing = (share * TAU).sin();
        for (side, tone) in [(-1.0, 0.4), (1.0, 0.6)] {
            let lift = (side * (share * TAU).cos()).max(0.0) * swing.abs() * 6.0;
            let foot = vec2(side * (swing * 12.0 + 3.0), 33.0 - lift);
            let leg = polyline([vec2(0.0, 12.0), foot * vec2(0.8, 0.72), foot], 10.0);
            canvas.paint(leg, AMBER.ink(tone).round(4.0).outlined());
            canvas
                .paint(oval(foot + vec2(2.5, 1.0), 8.0, 4.5), IRON.ink(0.3).round(3.0).outlined());
        }
        canvas.paint(line("M-17 -10V8", 13.0), STEEL.ink(0.6).round(5.0).outlined());
        canvas.paint(line("M0 -7V7", 25.0), AMBER.ink(0.68).round(8.0).outlined());
        canvas.paint(rect(-13.0, 7.0, 26.0, 5.0), BARK.ink(0.3).inlay());
        let hand = vec2(5.0 - swing * 10.0, 9.0);
        canvas
            .paint(polyline([vec2(-1.0, -8.0), hand], 8.0), AMBER.ink(0.55).round(3.0).outlined());
        canvas.paint(disc(hand, 4.5), IRON.ink(0.35).round(3.0).outlined());
        canvas.paint(disc((1.0, -25.0), 14.5), AMBER.ink(0.7).round(8.0).outlined());
        canvas.paint(oval((7.0, -22.0), 9.0, 7.0), WISP.ink(0.5).round(4.0).emits(0.45).outlined());
        let helmet = "M-16 -28Q-14 -44 1 -44Q15 -44 17 -31L22 -28Z";
        canvas.paint(helmet, GOLD.ink(0.75).round(6.0).outlined());
        canvas.paint(oval((16.0, -35.0), 4.0, 5.0), FLAME.ink(1.0).emits(1.0).outlined());
        canvas
    });
    let mut sprite = Painting { specular_map: None, ..strip }.sprite(scene).region(miner_pose(0.0));
    sprite.art.animation = None;
    sprite.size(POSE.as_vec2() / DETAIL).order(ACTORS)
}

/// A frame of the miner's walk, which goes round and round.
pub fn miner_pose(stride: f32) -> Region {
    Region::new(stride.rem_euclid(POSES as f32) as u32 % POSES * POSE.x, 0, POSE.x, POSE.y)
}

pub fn bomb(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(44, 44);
    canvas.paint(line("M0 -12Q1 -18 6 -18", 3.0), SAND.ink(0.8));
    canvas.paint(disc((0.0, 0.0), 13.0), STEEL.ink(0.3).round(8.0).outlined());
    canvas.paint(rect(-13.0, -2.5, 26.0, 5.0), RED.ink(0.7).inlay().emits(0.8));
    at_scale(canvas, scene).order(ACTORS)
}

pub fn lantern(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(60, 110);
    canvas.paint(rect(-26.0, -50.0, 52.0, 11.0), BARK.ink(0.5).round(3.0).grain(0.1).outlined());
    canvas.paint(line("M0 -42V-18", 2.5), IRON.ink(0.2));
    canvas.paint("M-8 -12H8L11 10H-11Z", FLAME.ink(0.8).emits(1.0));
    canvas.paint(line("M-8 -12L-11 10M8 -12L11 10", 2.0), IRON.ink(0.1));
    canvas.paint("M-12 -11L0 -22L12 -11ZM-13 10H13V15H-13Z", IRON.ink(0.2).round(2.0).outlined());
    at_scale(canvas, scene)
}

/// Each kind of gem, and the colour of its light.
pub fn gems(scene: &mut Scene) -> [(Sprite, Color); 3] {
    [&WISP, &BLOSSOM, &VIOLET].map(|ramp: &'static Ramp| {
        let mut canvas = Canvas::centered(64, 64);
        for (x, degrees, scale) in [(-6.0, -42.0, 0.7), (6.0, 38.0, 0.78), (0.0, 0.0, 1.0)] {
            canvas.posed((x, 17.0), degrees, scale, |canvas| {
                canvas
                    .paint("M0 3L-9 -8V-32L0 -44L9 -32V-8Z", ramp.ink(0.5).emits(0.55).outlined());
                canvas.paint("M0 3V-28L9 -32V-8Z", ramp.ink(0.72).emits(0.55));
                canvas.paint("M0 -28L-9 -32L0 -44L9 -32Z", ramp.ink(0.92).emits(0.6));
            });
        }
        (at_scale(canvas, scene), ramp.color(0.68))
    })
}
