//! Wood, iron and cloth.

use gloaming_scene::glam::{Vec2, vec2};

use super::{Canvas, Dice, Ink, Painting, palette::*, shape::*};

fn timber(tone: f32) -> Ink {
    BARK.ink(tone).round(2.0).grain(0.1).grain_size(2.5, 0.3).shadow(0.45).outlined()
}

fn iron() -> Ink {
    STEEL.ink(0.36).round(2.0).shadow(0.3).outlined()
}

/// One face of a crate, which fills its picture.
pub fn crate_face(width: i32, height: i32, braced: bool) -> Painting {
    let (mut c, dice) = (Canvas::centered(width, height), &mut Dice::new(height as u64));
    let size = vec2(width as f32, height as f32);
    let half = size / 2.0;
    for plank in 0..4 {
        let board = rect(-half.x, size.y * plank as f32 / 4.0 - half.y, size.x, size.y / 4.0);
        c.paint(board, timber(dice.range(0.0, 0.1) + if braced { 0.52 } else { 0.72 }).shadow(0.0));
    }
    if braced {
        c.paint(polyline([vec2(-half.x, half.y), vec2(half.x, -half.y)], 6.0), timber(0.76));
    }
    for y in [1.0 - half.y, half.y - 6.5] {
        c.paint(rect(-half.x, y, size.x, 5.5), timber(0.8));
    }
    for x in [1.0 - half.x, half.x - 7.0] {
        c.paint(rect(x, 1.0 - half.y, 6.0, size.y - 2.0), timber(0.76).grain_size(0.3, 2.5));
        for y in [4.0 - half.y, half.y - 4.0] {
            c.paint(disc((x + 3.0, y), 1.3), STEEL.ink(0.3).round(1.0));
        }
    }
    c.finish()
}

/// 20 in radius and 48 high.
pub fn barrel() -> Painting {
    let mut c = Canvas::standing(50, 72);
    let staves = "M-18 -58Q-26 -34 -18 -10a18 9 0 0 0 36 0Q26 -34 18 -58Z";
    c.paint(staves, timber(0.6).round(14.0).grain_size(0.3, 2.5));
    let joints = "M-12 -52Q-17 -28 -12 -3M-4 -50Q-6 -26 -4 -1M4 -50Q6 -26 4 -1M12 -52Q17 -28 12 -3";
    c.paint(line(joints, 1.0), BARK.ink(0.18).inlay());
    c.paint(line("M-22 -47a22 10 0 0 0 44 0M-22 -22a22 10 0 0 0 44 0", 4.0), iron().inlay());
    c.paint(oval((0.0, -58.0), 18.0, 10.0), timber(0.76).tilt((0.0, -0.6)));
    c.paint(oval((0.0, -57.5), 14.5, 7.2), timber(0.5).tilt((0.0, -0.8)).shadow(0.0));
    c.paint(line("M-12 -60H12M-12 -55H12", 0.8), BARK.ink(0.2));
    c.finish()
}

/// An open chest in a heap of coins.
pub fn treasure() -> Painting {
    let (mut c, dice) = (Canvas::standing(150, 104), &mut Dice::new(30));
    let gold = GOLD.ink(0.66).round(2.0).shadow(0.3).outlined();
    c.paint("M-32 -54L-35 -84Q0 -100 35 -84L32 -54Z", gold);
    c.paint("M-27 -54L-29 -80Q0 -93 29 -80L27 -54Z", RED.ink(0.36).round(8.0).depth(-1.0));
    c.paint("M-31 -42V-56Q0 -72 31 -56V-42Z", GOLD.ink(0.55).round(8.0).emits(0.4));
    coins(&mut c, vec2(0.0, -53.0), vec2(28.0, 11.0), 60, dice);
    for plank in 0..3 {
        c.paint(rect(-33.0, -43.0 + plank as f32 * 10.0, 66.0, 10.0), timber(0.5));
    }
    c.paint(line("M-32 -43H32V-14H-32ZM-17 -43V-14M17 -43V-14", 3.6), gold);
    c.paint("M-6 -44H6V-33L0 -27L-6 -33Z", gold);
    c.paint(line("M0 -38v4", 2.2), GOLD.ink(0.0));
    coins(&mut c, vec2(-42.0, -14.0), vec2(22.0, 9.0), 46, dice);
    coins(&mut c, vec2(36.0, -11.0), vec2(32.0, 7.0), 30, dice);
    for (at, gem) in [((-12.0, -56.0), &RED), ((14.0, -52.0), &WISP), ((-44.0, -17.0), &VIOLET)] {
        c.posed(at, 0.0, 1.0, |c| {
            c.paint("M-4 -1L-2 -4H2L4 -1L0 4Z", gem.ink(0.65).fade(0.5).emits(0.7).outlined())
        });
    }
    c.finish()
}

fn coins(c: &mut Canvas, center: Vec2, radii: Vec2, count: u32, dice: &mut Dice) {
    for _ in 0..count {
        let coin = GOLD.ink(dice.range(0.6, 0.92)).tilt(dice.in_disc()).round(1.0).shadow(0.4);
        c.paint(oval(center + dice.in_disc() * radii, 3.2, 2.2), coin.emits(0.35));
    }
}

/// A torch in a wall bracket. Its flame starts 46 above its foot.
pub fn sconce() -> Painting {
    let mut c = Canvas::standing(36, 58);
    c.paint("M0 -40L9 -32V-12L0 -2L-9 -12V-32Z", iron().round(3.0));
    c.paint("M-2 -8L-4 -44H4L2 -8Z", timber(0.55));
    c.paint(line("M-6 -25H6", 3.0), iron());
    c.paint(oval((0.0, -48.0), 8.0, 5.0), FLAME.ink(0.2).emits(1.0));
    c.paint(line("M-10 -54Q-10 -40 0 -39Q10 -40 10 -54M0 -39V-52M-9 -46H9", 2.0), iron());
    c.finish()
}

/// A bowl of coals on a tall stand. Its flame starts 84 above its foot.
pub fn brazier() -> Painting {
    let mut c = Canvas::standing(64, 102);
    c.paint(
        line("M0 -30Q-4 -10 -19 -9q-5 -1 -4 -6M0 -30Q4 -10 19 -9q5 -1 4 -6M0 -70V-3", 3.6),
        iron(),
    );
    for y in [-30.0, -56.0] {
        c.paint(oval((0.0, y), 5.0, 4.0), GOLD.ink(0.5).round(3.0).outlined());
    }
    c.paint("M-24 -87Q-20 -66 0 -66Q20 -66 24 -87Z", iron().round(8.0));
    c.paint(
        oval((0.0, -87.0), 22.0, 8.0),
        FLAME.ink(0.25).grain(0.4).grain_size(0.25, 0.25).emits(1.0),
    );
    c.paint(oval((0.0, -87.0), 23.0, 8.5).stroked(2.6), GOLD.ink(0.5).round(1.0).outlined());
    c.finish()
}

/// Stubs of wax, alight.
pub fn candles() -> Painting {
    let mut c = Canvas::standing(48, 50);
    c.paint(oval((0.0, -6.0), 20.0, 5.0), BONE.ink(0.55).round(2.0));
    for (x, foot, height) in
        [(-2.0, -7.0, 27.0), (-12.0, -5.0, 15.0), (10.0, -6.0, 19.0), (3.0, -2.0, 9.0)]
    {
        let top = foot - height;
        c.paint(
            rect(x - 3.2, top, 6.4, height),
            BONE.ink(0.7).round(3.0).fade(0.3).emits(0.3).outlined(),
        );
        c.paint(leaf(vec2(x, top), vec2(0.5, -12.0), 5.5), FLAME.ink(0.6).emits(1.0));
        c.paint(leaf(vec2(x, top), vec2(0.0, -7.0), 3.2), FLAME.ink(1.0).emits(1.0));
    }
    c.finish()
}

pub fn banner() -> Painting {
    let mut c = Canvas::standing(80, 156);
    c.paint(
        "M-27 -144H27V-8L14 -20L0 -4L-14 -20L-27 -8Z",
        RED.ink(0.42).round(4.0).grain(0.04).shadow(0.6).outlined(),
    );
    let thread = GOLD.ink(0.68).inlay();
    c.paint(line("M-22 -134H22V-20L14 -28L0 -12L-14 -28L-22 -20Z", 1.6), thread);
    c.paint(
        "M5 -108a17 17 0 1 0 11 25a14 14 0 0 1 -11 -25ZM9 -100l2 5l5 2l-5 2l-2 5l-2 -5l-5 -2l5 -2Z",
        thread,
    );
    c.paint("M0 -62l6 9l-6 9l-6 -9Z", thread);
    for x in [-15.0, 2.0, 17.0] {
        let fold = streak([vec2(x, -146.0), vec2(x * 0.7, -80.0), vec2(x, 0.0)], 3.5);
        c.paint(fold, RED.ink(0.2).soft(4.0).depth(-2.5).opacity(0.5).inlay());
    }
    c.paint(line("M-34 -145H34", 3.4), timber(0.5));
    c.paint(line("M-35 -145h.1M35 -145h.1", 7.0), GOLD.ink(0.6).round(3.0));
    c.finish()
}

/// A studded door, 92 wide.
pub fn door() -> Painting {
    let mut c = Canvas::standing(130, 170);
    let frame = "M-52 2V-100a52 52 0 0 1 104 0V2";
    c.paint(frame, timber(0.5).grain_size(0.3, 2.5));
    for x in [-32.0, -16.0, 0.0, 16.0, 32.0] {
        c.paint(rect(x - 0.8, -160.0, 1.6, 160.0), BARK.ink(0.1).round(1.0).depth(-2.0).inlay());
    }
    for y in [-108.0, -32.0] {
        c.paint(rect(-50.0, y - 4.0, 100.0, 8.0), iron());
        for stud in -2..=2 {
            c.paint(disc((stud as f32 * 16.0 + 4.0, y), 1.8), STEEL.ink(0.7).round(1.0));
        }
    }
    c.paint(disc((-26.0, -64.0), 7.0).stroked(2.4), GOLD.ink(0.6).round(1.0).outlined());
    c.paint(line(frame, 17.0), STONE.ink(0.58).round(4.0).grain(0.1).shadow(0.6).outlined());
    for step in -4..=4 {
        c.posed((0.0, -100.0), step as f32 * 22.5, 1.0, |c| {
            c.paint(line("M0 -44V-60", 1.3), STONE.ink(0.12))
        });
    }
    c.paint(
        line("M-60 -75h16M44 -75h16M-60 -50h16M44 -50h16M-60 -25h16M44 -25h16", 1.3),
        STONE.ink(0.12),
    );
    c.finish()
}

/// A runner, 104 wide and 512 long.
pub fn carpet() -> Painting {
    let mut c = Canvas::centered(116, 512);
    c.paint(rect(-52.0, -270.0, 104.0, 540.0), RED.ink(0.34).round(2.0).grain(0.05).shadow(0.5));
    let thread = GOLD.ink(0.52).grain(0.15).shine(0.0);
    c.paint(line("M-44 -260V260M44 -260V260", 4.0), thread);
    c.paint(line("M-37 -260V260M37 -260V260", 1.2), thread);
    for step in -4..=4 {
        c.posed((0.0, step as f32 * 64.0), 0.0, 1.0, |c| {
            c.paint("M0 -25L25 0L0 25L-25 0Z", RED.ink(0.22).grain(0.05));
            c.paint(
                line("M0 -25L25 0L0 25L-25 0ZM0 -8L8 0L0 8L-8 0ZM-22 32h.1M22 32h.1", 1.8),
                thread,
            );
        });
    }
    c.finish()
}
