//! The dungeon's stonework and glass.

use std::f32::consts::TAU;

use gloaming_scene::glam::{Vec2, vec2};

use super::{
    Canvas, Dice, Ink, Painting,
    camp::{ivy, rune},
    palette::*,
    plants::moss,
    shape::*,
};

/// The width and height of one pane of a window.
pub const PANE: Vec2 = vec2(20.0, 24.0);
/// A window's panes, from the top down. Those that are `None` are stone.
pub const PANES: [[Option<&Ramp>; 3]; 6] = {
    let (red, blue, gold, teal) = (Some(&RED), Some(&BLUE), Some(&GOLD), Some(&WISP));
    [
        [None, gold, None],
        [blue, red, blue],
        [red, gold, red],
        [blue, red, blue],
        [teal, gold, teal],
        [Some(&VIOLET), blue, Some(&VIOLET)],
    ]
};
/// How far a gate's bars are from its middle.
pub const BARS: [f32; 5] = [-36.0, -18.0, 0.0, 18.0, 36.0];

fn dressed(tone: f32) -> Ink {
    STONE.ink(tone).round(3.0).grain(0.09).shadow(0.45).outlined()
}

/// Flagstones laid on the diagonal, which repeat every 512 by 384.
pub fn floor() -> Painting {
    let (mut c, dice) = (Canvas::seamless(512, 384), &mut Dice::new(20));
    c.paint(rect(0.0, 0.0, 512.0, 384.0), STONE.ink(0.24));
    let half = vec2(512.0 / 12.0, 32.0);
    for (row, column) in (0..12).flat_map(|row| (0..6).map(move |column| (row, column))) {
        let middle = vec2((column * 2 + row % 2) as f32, row as f32) * half;
        let corners =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * (half - 0.6));
        let slab =
            STONE.ink(dice.range(0.53, 0.61) + (row % 2) as f32 * 0.05).tilt(dice.in_disc() * 0.12);
        c.paint(worn(corners, 2.2, dice), slab.round(3.0).depth(0.8).grain(0.06).shine(0.12));
    }
    weather(&mut c, vec2(512.0, 384.0), dice);
    c.finish()
}

/// Plain slabs that repeat every 256, and leave the eye to the light.
pub fn paving() -> Painting {
    let (mut c, dice) = (Canvas::seamless(256, 256), &mut Dice::new(27));
    c.paint(rect(0.0, 0.0, 256.0, 256.0), STONE.ink(0.48));
    let size = vec2(64.0, 51.2);
    for slab in 0..20 {
        let corner = vec2((slab % 4) as f32, (slab / 4) as f32) * size + 0.6;
        c.paint(block(corner, size - 1.2, 2.4, dice), STONE.ink(dice.range(0.62, 0.7)).round(3.0));
    }
    c.finish()
}

/// Stones and a well in a ring, seen from above.
pub fn stone_ring() -> Painting {
    let (mut c, dice) = (Canvas::centered(240, 240), &mut Dice::new(28));
    for step in 0..8 {
        let at = Vec2::from_angle(step as f32 * TAU / 8.0 + 0.3) * 84.0;
        let stone = lump(at, Vec2::splat(dice.range(13.0, 21.0)), 6, dice);
        let shape = if step == 0 { disc(at, 22.0).stroked(11.0) } else { stone };
        c.paint(shape, EARTH.ink(0.6).round(5.0).outlined());
    }
    c.finish()
}

/// A wall that repeats every 512. The 192 above its plinth repeat upwards too.
pub fn wall() -> Painting {
    let (mut c, dice) = (Canvas::seamless(512, 256), &mut Dice::new(21));
    c.paint(rect(0.0, 0.0, 512.0, 256.0), STONE.ink(0.1));
    for row in 0..9 {
        course(&mut c, row as f32 * 24.0, 24.0, 11, dice, |dice| {
            let brick = STONE.ink(dice.range(0.36, 0.52)).tilt(dice.in_disc() * 0.15);
            brick.round(4.0).depth(1.2).grain(0.11)
        });
    }
    weather(&mut c, vec2(512.0, 200.0), dice);
    course(&mut c, 222.0, 34.0, 8, dice, |dice| {
        dressed(dice.range(0.26, 0.32)).fade(0.3).shadow(0.0)
    });
    course(&mut c, 213.0, 11.0, 6, dice, |_| dressed(0.6).shadow(0.7));
    for _ in 0..4 {
        moss(&mut c, vec2(dice.range(0.0, 512.0), 243.0), vec2(26.0, 8.0), dice);
    }
    c.finish()
}

/// A row of stones that goes once round a seamless canvas.
fn course(
    c: &mut Canvas,
    top: f32,
    height: f32,
    stones: u32,
    dice: &mut Dice,
    ink: impl Fn(&mut Dice) -> Ink,
) {
    let (start, pitch) = (dice.range(0.0, c.width()), c.width() / stones as f32);
    let mut left = start;
    for stone in 1..=stones {
        let stray = if stone < stones { dice.spread(pitch * 0.25) } else { 0.0 };
        let right = start + stone as f32 * pitch + stray;
        let size = vec2(right - left, height) - 1.2;
        c.paint(block(vec2(left, top + 0.6), size, 2.4, dice), ink(dice));
        left = right;
    }
}

/// Stains, cracks and pits.
fn weather(c: &mut Canvas, area: Vec2, dice: &mut Dice) {
    for _ in 0..(area.y / 30.0) as u32 {
        let stain = dice.pick(&[&EARTH, &EARTH, &FIR]).ink(0.5).soft(10.0).opacity(0.22).inlay();
        c.paint(lump(dice.within(area), vec2(44.0, 26.0), 8, dice), stain);
        let (mut at, heading) = (dice.within(area), dice.direction());
        let crack = [(); 6].map(|()| {
            at += heading * 5.0 + dice.in_disc() * 4.0;
            at
        });
        c.paint(polyline(crack, 1.2), STONE.ink(0.2).round(1.0).depth(-2.5).inlay());
        for _ in 0..8 {
            let pit = lump(dice.within(area), vec2(2.6, 1.8), 5, dice);
            c.paint(pit, STONE.ink(0.38).round(1.0).depth(-1.5).inlay());
        }
    }
}

/// A lancet window. Its [`PANES`] start 14 above its foot.
pub fn window() -> Painting {
    let (mut c, dice) = (Canvas::standing(92, 186), &mut Dice::new(22));
    let opening = "M-30 -14V-118Q-28 -146 0 -162Q28 -146 30 -118V-14Z";
    c.paint(opening, BLUE.ink(0.3).emits(0.8));
    for (row, panes) in PANES.iter().rev().enumerate() {
        for (column, pane) in panes.iter().enumerate() {
            let Some(ramp) = pane else { continue };
            let middle = vec2(column as f32 - 1.0, -0.5 - row as f32) * PANE - vec2(0.0, 14.0);
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|unit| middle + Vec2::from(unit) * PANE);
            let glass = |tone| ramp.ink(tone).grain(0.1).shine(0.0).emits(1.0).outlined().inlay();
            c.paint(polygon(corners), glass(dice.range(0.46, 0.56)));
            let diamond = (0..4).map(|side| corners[side].midpoint(corners[(side + 1) % 4]));
            c.paint(polygon(diamond), glass(dice.range(0.7, 0.8)));
            c.paint(disc(middle, 2.4), ramp.ink(1.0).shine(0.0).emits(1.0));
        }
    }
    c.paint(
        line("M-37 -12V-119Q-35 -152 0 -170Q35 -152 37 -119V-12", 13.0),
        dressed(0.6).round(4.0),
    );
    for y in [-38.0, -64.0, -90.0, -116.0] {
        let joints = format!("M-44 {y}h13M31 {y}h13");
        c.paint(line(&joints, 1.2), STONE.ink(0.15));
    }
    c.paint(line("M-36 -147l10 7M36 -147l-10 7M0 -177v13", 1.2), STONE.ink(0.15).inlay());
    c.paint(block(vec2(-45.0, -14.0), vec2(90.0, 12.0), 2.0, dice), dressed(0.66));
    c.finish()
}

/// A barred archway, 104 wide and 150 high, with a stair that goes down into a glow.
pub fn gate() -> Painting {
    let (mut c, dice) = (Canvas::standing(180, 196), &mut Dice::new(23));
    c.paint("M-54 0V-100a54 54 0 0 1 108 0V0Z", WISP.ink(0.16).fade(-0.5).emits(1.0));
    for (radius, tone) in [(43.0, 0.34), (33.0, 0.5), (24.0, 0.7), (16.0, 0.95)] {
        let (foot, rise) = (radius * 0.7 - 38.0, -radius * 1.7);
        let vault = format!(
            "M{} {foot}v{rise}a{radius} {radius} 0 0 1 {} 0V{foot}Z",
            -radius,
            radius * 2.0
        );
        c.paint(vault.as_str(), WISP.ink(tone).fade(-0.25).grain(0.05).emits(1.0));
    }
    let iron = STEEL.ink(0.2).round(2.0).outlined();
    for x in BARS {
        c.paint(rect(x - 2.0, -156.0, 4.0, 156.0), iron.inlay());
    }
    for y in [-112.0, -30.0] {
        c.paint(rect(-54.0, y, 108.0, 5.0), iron);
    }
    for (side, course) in
        [-1.0, 1.0].into_iter().flat_map(|side| (1..=4).map(move |course| (side, course)))
    {
        let width = if course % 2 == 0 { 24.0 } else { 32.0 };
        let left = side * (52.0 + width / 2.0) - width / 2.0;
        let stone = block(vec2(left, -24.0 * course as f32), vec2(width, 23.5), 2.0, dice);
        c.paint(stone, dressed(dice.range(0.52, 0.64)));
    }
    for step in [0, 8, 1, 7, 2, 6, 3, 5, 4] {
        c.posed((0.0, -97.0), (step as f32 - 4.0) * 20.0, 1.0, |c| {
            let wedge = if step == 4 {
                "M-9 -48L-15 -92H15L9 -48Z"
            } else {
                "M-9 -51L-13.5 -78H13.5L9 -51Z"
            };
            c.paint(wedge, dressed(dice.range(0.52, 0.64)));
            rune(c, vec2(0.0, -66.0), 5.0, dice);
        });
    }
    ivy(&mut c, vec2(-70.0, -140.0), 18, dice);
    ivy(&mut c, vec2(60.0, -160.0), 12, dice);
    c.finish()
}

/// A square pier against a wall.
pub fn buttress() -> Painting {
    let (mut c, dice) = (Canvas::standing(64, 690), &mut Dice::new(29));
    for course in 0..20 {
        let stone = block(vec2(-19.0, -82.0 - course as f32 * 32.0), vec2(38.0, 31.5), 2.0, dice);
        c.paint(stone, dressed(dice.range(0.5, 0.6)).round(5.0));
    }
    c.paint("M-26 -38L-19 -54H19L26 -38Z", dressed(0.62).tilt((0.0, -0.7)));
    c.paint(block(vec2(-27.0, -39.0), vec2(54.0, 38.0), 2.5, dice), dressed(0.44).fade(0.2));
    moss(&mut c, vec2(-12.0, -8.0), vec2(16.0, 8.0), dice);
    c.finish()
}

/// A low railing, 128 long, that joins up with itself.
pub fn balustrade() -> Painting {
    let (mut c, dice) = (Canvas::standing(128, 84), &mut Dice::new(25));
    for x in [-48.0, -16.0, 16.0, 48.0] {
        c.posed((x, 0.0), 0.0, 1.0, |c| {
            let baluster = "M-7 -12Q-3 -16 -7 -21Q-13 -30 -5 -42Q-3 -50 -7 -58\
                            H7Q3 -50 5 -42Q13 -30 7 -21Q3 -16 7 -12Z";
            c.paint(baluster, dressed(0.5).round(5.0));
        });
    }
    for (top, height, tone) in [(-13.0, 13.0, 0.42), (-80.0, 16.0, 0.66), (-66.0, 10.0, 0.45)] {
        c.paint(block(vec2(-65.0, top), vec2(130.0, height), 1.2, dice), dressed(tone));
    }
    c.finish()
}

/// A shining ring of letters, cut into the floor.
pub fn sigil() -> Painting {
    let (mut c, dice) = (Canvas::centered(200, 200), &mut Dice::new(26));
    let star = (0..=8).map(|point| Vec2::from_angle(point as f32 * 0.375 * TAU) * 62.0);
    c.paint(
        disc(Vec2::ZERO, 92.0),
        STONE.ink(0.36).round(4.0).depth(0.6).grain(0.08).shadow(0.5).outlined(),
    );
    for cut in [
        disc(Vec2::ZERO, 85.0).stroked(1.6),
        disc(Vec2::ZERO, 63.0).stroked(1.6),
        polyline(star, 1.3),
        disc(Vec2::ZERO, 13.0).stroked(1.6),
    ] {
        c.paint(cut.clone().stroked(3.0), WISP.ink(0.3).emits(0.8).soft(4.0).opacity(0.7));
        c.paint(cut, WISP.ink(0.72).emits(1.0));
    }
    for letter in 0..18 {
        c.posed(Vec2::ZERO, letter as f32 * 20.0, 1.0, |c| rune(c, vec2(0.0, -74.0), 5.5, dice));
    }
    c.finish()
}

/// Chips of stone and old bones.
pub fn rubble(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::centered(120, 80), &mut Dice::new(seed));
    for _ in 0..16 {
        let (at, size) =
            (dice.in_disc() * vec2(46.0, 26.0), 2.0 + 7.0 * dice.range(0.0, 1.0).powi(3));
        c.paint(
            lump(at, vec2(size, size * 0.75), 6, dice),
            dressed(dice.range(0.5, 0.7)).round(2.0),
        );
    }
    let bone = BONE.ink(0.7).round(2.0).shadow(0.4).outlined();
    if seed.is_multiple_of(2) {
        for _ in 0..3 {
            c.posed(dice.in_disc() * vec2(30.0, 18.0), dice.spread(90.0), 1.0, |c| {
                c.paint(line("M-10 -1.5L-8 0L-10 1.5M-8 0H8M10 -1.5L8 0L10 1.5", 2.6), bone);
            });
        }
        c.paint("M-4 8V4C-13 0 -9 -10 0 -10C9 -10 13 0 4 4V8Z", bone.round(4.0));
        c.paint(line("M-3.6 -1h.1M3.6 -1h.1", 4.4), STONE.ink(0.0));
        c.paint(line("M-1.4 5v3M1.4 5v3M0 2v.6", 0.8), STONE.ink(0.0));
    }
    c.finish()
}
