//! The hero and the guard. Both face east.

use std::f32::consts::TAU;

use gloaming_scene::glam::vec2;

use super::{Canvas, Ink, Painting, palette::*, shape::*};

/// How many frames two steps take.
pub(super) const WALK_FRAMES: u32 = 12;

pub(super) fn cloth(ramp: &'static Ramp, tone: f32) -> Ink {
    ramp.ink(tone).round(4.0).shadow(0.35).outlined()
}

/// A walk cycle, from mid-stride. The lantern's flame is 31 east of the foot and 44 up.
pub fn hero(with_lantern: bool) -> Painting {
    Canvas::strip(WALK_FRAMES, |cycle| {
        let (mut c, phase) = (Canvas::standing(104, 104), (cycle + 0.25) * TAU);
        c.posed((0.0, -1.0), 0.0, 1.15, |c| {
            leg(c, phase + TAU / 2.0, 0.28);
            leg(c, phase, 0.45);
            let (bob, lean) = (-1.3 * (phase * 2.0).cos(), if with_lantern { 0.0 } else { 7.0 });
            c.posed((0.0, bob), lean, 1.0, |c| {
                if with_lantern {
                    c.paint(line("M4 -44Q14 -42 24 -51", 5.5), cloth(&BONE, 0.55).round(2.0));
                    c.posed((27.0, -52.0), 9.0 * (phase * 2.0).sin(), 1.0, lantern);
                    c.paint(disc((26.0, -52.5), 3.0), cloth(&SKIN, 0.7).round(2.0));
                }
                body(c, phase);
                c.posed((2.0, -50.0), 2.0 * (phase * 2.0 + 1.0).sin(), 1.0, |c| head(c, phase));
            });
        });
        c
    })
}

pub(super) fn leg(c: &mut Canvas, phase: f32, tone: f32) {
    let lift = phase.cos().max(0.0) * 5.0;
    let (hip, ankle) = (vec2(0.0, -24.0), vec2(phase.sin() * 10.0, -5.0 - lift));
    let knee = hip.midpoint(ankle) + vec2(2.0 + lift, 0.0);
    c.paint(limb([hip, knee, ankle], 3.6, 2.6), cloth(&BLUE, tone - 0.1).round(2.0));
    c.posed(ankle, lift * 5.0 - phase.sin() * 16.0, 1.0, |c| {
        c.paint("M-3.5 -6H3.5L3.2 -1Q9 0 8.5 4H-3.8Z", cloth(&BARK, tone + 0.1).round(2.0));
        c.paint(rect(-4.2, -7.5, 8.4, 3.0), cloth(&BARK, tone + 0.3).round(1.0));
    });
}

fn body(c: &mut Canvas, phase: f32) {
    c.paint("M-7 -48H8Q12 -34 12 -21Q2 -17 -9 -21Z", cloth(&BONE, 0.66));
    c.paint(line("M-6 -30Q3 -28 10.5 -31", 3.2), BARK.ink(0.35));
    c.paint(rect(5.5, -32.2, 3.6, 4.2), GOLD.ink(0.8));
    let flutter = (phase * 2.0 - 1.0).sin() * 2.2;
    let cloak = format!(
        "M7 -51Q7 -36 1 -17Q-5 -13 -10 -16Q-17 {} {} {}Q-15 -32 -9 -51Z",
        -12.0 + flutter,
        -23.0 - flutter,
        -18.0 - flutter * 0.6,
    );
    c.paint(cloak.as_str(), cloth(&RED, 0.55).round(6.0).fade(0.15));
    for (top, hem) in [(-1.0, -5.0), (-6.0, -14.0 - flutter * 0.5)] {
        let fold = [vec2(top, -44.0), vec2(top - 1.0, -28.0), vec2(hem, -16.0)];
        c.paint(streak(fold, 1.2), RED.ink(0.3).round(1.0).depth(-1.0).inlay());
    }
    c.paint(line("M6 -46Q5.5 -33 0.5 -18.5", 1.3), GOLD.ink(0.72));
    c.paint("M-10 -47Q-21 -48 -22 -39Q-23 -29 -13 -29Q-8 -36 -10 -47Z", cloth(&BARK, 0.62));
    c.paint("M-10 -47Q-21 -49 -22 -40Q-16 -37 -10 -40Z", cloth(&BARK, 0.76).round(2.0));
    c.paint(disc((-16.5, -38.5), 1.3), GOLD.ink(0.85));
    c.paint(oval((-17.0, -50.5), 5.5, 4.5), cloth(&FIR, 0.7));
    c.paint(line("M-17 -50.5a1.2 1.2 0 1 1 1.8 1.2a2.8 2.4 0 1 1 0 -3.6", 0.7), FIR.ink(0.25));
    c.paint("M-9 -52H9Q12 -46 9 -43Q0 -38 -11 -43Z", cloth(&RED, 0.62).round(3.0));
    c.paint(disc((7.5, -45.5), 2.0), GOLD.ink(0.85).round(1.0));
}

fn head(c: &mut Canvas, phase: f32) {
    let tail = (phase * 2.0 - 2.0).sin() * 1.8 - 19.0;
    let hood =
        format!("M10 0Q18 -7 16 -18Q12 -30 -2 -28Q-13 -28 -23 {tail}Q-16 -17 -14 -13Q-15 -1 -5 1Z");
    c.paint(hood.as_str(), cloth(&RED, 0.6).round(7.0));
    c.paint(oval((6.5, -11.0), 9.6, 11.0), RED.ink(0.08));
    c.paint(
        "M0 -16Q8 -22 14.5 -16Q16 -9 14 -5Q11 -1 6 -1.5Q-1 -3 0 -16Z",
        SKIN.ink(0.76).round(3.0).depth(0.5),
    );
    let hair = "M-2 -4Q-5 -18 4 -21.5Q14 -23 16 -13Q12 -14 10.5 -17Q8 -13 3 -13Q2 -8 2.5 -2Z";
    c.paint(hair, AMBER.ink(0.62).round(2.0).shadow(0.25));
    for (x, width) in [(7.0, 1.35), (12.8, 1.1)] {
        c.paint(oval((x, -10.0), width, 2.1), BLUE.ink(0.02));
        c.paint(disc((x + 0.4, -10.8), 0.5), BONE.ink(1.0));
    }
    c.paint(oval((5.0, -6.2), 2.0, 1.2), RED.ink(0.85).opacity(0.6));
    c.paint(line("M9 -4.8q1.2 .6 2.2 -.1", 0.6), SKIN.ink(0.2));
    c.paint(line("M0 0Q-7 -11 -1 -20Q7 -27 15 -19", 2.2), RED.ink(0.76).round(1.0));
}

/// Hangs from the origin.
fn lantern(c: &mut Canvas) {
    c.paint(disc((0.0, 13.5), 7.5), FLAME.ink(0.66).soft(6.0).opacity(0.6).emits(1.0));
    let iron = GOLD.ink(0.3).round(1.0);
    c.paint(disc((0.0, 2.5), 2.6).stroked(1.1), iron);
    c.paint("M-4.5 8H4.5L5.5 13L4 19H-4L-5.5 13Z", FLAME.ink(0.72).emits(1.0));
    c.paint(oval((0.0, 14.0), 2.6, 4.0), FLAME.ink(1.0).emits(1.0));
    c.paint(line("M-4.5 8L-5.5 13L-4 19M4.5 8L5.5 13L4 19", 0.9), iron);
    c.paint("M-6 8.5Q-3 4 0 4Q3 4 6 8.5ZM-5 18.5H5V21H-5Z", iron);
}

/// A guard who stands and breathes. His lamp is 30 east of his foot and 46 up.
pub fn guard() -> Painting {
    Canvas::strip(6, |cycle| {
        let mut c = Canvas::standing(104, 150);
        c.posed((0.0, -1.0), 0.0, 1.15, |c| {
            for x in [7.0, -6.0] {
                c.posed((x, 0.0), 0.0, 1.0, |c| {
                    c.paint("M-4.5 -26H4.5L4 -6Q11 -4 11 0H-4.5Z", cloth(&STEEL, 0.48).round(3.0));
                    c.paint(oval((1.0, -15.0), 5.0, 3.6), cloth(&STEEL, 0.66).round(2.0));
                });
            }
            c.paint(line("M-23 -1V-104", 2.6), cloth(&BARK, 0.6).round(1.0));
            let axe = "M-23 -127L-20.5 -114L-22 -109L-16 -106L-22 -103V-100H-25Q-30 -100 -32 -95\
                       Q-40 -106 -32 -117Q-30 -111 -24 -110L-25.5 -114Z";
            c.paint(axe, cloth(&STEEL, 0.75).round(2.0));
            c.posed((0.0, (cycle * TAU).sin() * 0.7), 0.0, 1.0, guard_above_the_knees);
        });
        c
    })
}

fn guard_above_the_knees(c: &mut Canvas) {
    let steel = cloth(&STEEL, 0.62);
    c.paint(line("M8 -52Q15 -46 24 -51", 7.0), cloth(&STEEL, 0.45).round(3.0));
    c.posed((26.0, -52.0), 0.0, 1.0, lantern);
    c.paint(disc((25.0, -52.0), 4.0), steel.round(2.0));
    c.paint(
        "M-13 -58H13Q17 -44 13 -34L16 -21Q0 -16 -15 -21L-12 -34Q-16 -44 -13 -58Z",
        cloth(&STEEL, 0.4).grain(0.2).grain_size(0.2, 0.2),
    );
    c.paint("M-7 -58H11Q14 -44 11 -34L12 -15L3 -11L-7 -15L-6 -34Z", cloth(&BLUE, 0.55));
    c.paint(
        "M3.5 -52L8 -45L3.5 -38L-1 -45ZM-6 -19L3 -15L11.5 -19V-17L3 -13L-6 -17Z",
        GOLD.ink(0.72).round(1.0),
    );
    c.paint(line("M-12 -34Q1 -31 13 -34", 3.6), cloth(&BARK, 0.4).round(1.0));
    c.paint(rect(1.0, -35.0, 5.0, 5.0), GOLD.ink(0.8).round(1.0));
    c.paint(line("M-12 -52Q-15 -42 -22 -44", 7.0), cloth(&STEEL, 0.5).round(3.0));
    c.paint(disc((-23.0, -44.5), 4.2), steel.round(2.0));
    c.paint("M-21 -50Q-21 -63 -10 -62Q-3 -60 -4 -52Q-12 -53 -21 -50Z", steel);
    c.paint(
        "M2 -84Q0 -98 -11 -95Q-21 -91 -19 -76Q-15 -85 -9 -86Q-4 -87 -2 -82Z",
        cloth(&RED, 0.6).round(3.0),
    );
    c.paint("M-9 -59Q-12 -72 -8 -79Q2 -89 11 -79Q15 -72 14 -60Q4 -54 -9 -59Z", steel.round(7.0));
    c.paint("M-1 -73H14V-69H9.5V-60H6.5V-69H-1Z", STEEL.ink(0.0).shine(0.0));
    c.paint(line("M-10 -75Q2 -77.5 13 -75M2 -84Q7 -82 8 -76", 1.6), GOLD.ink(0.7));
    for x in [4.0, 11.5] {
        c.paint(oval((x, -71.0), 1.3, 0.9), FLAME.ink(0.85).emits(1.0));
    }
}

/// What shows over someone who has just noticed something.
pub fn alarm() -> Painting {
    let mut c = Canvas::standing(44, 52);
    let bubble = "M-4 -11C-22 -14 -22 -49 0 -49C22 -49 22 -14 5 -11L0 -2Z";
    c.paint(bubble, BONE.ink(0.92).round(4.0).depth(0.5).outlined());
    c.paint("M-4.5 -43H4.5L2.5 -26H-2.5Z", RED.ink(0.6));
    c.paint(disc((0.0, -20.0), 3.4), RED.ink(0.6));
    c.finish()
}
