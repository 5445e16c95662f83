//! Villagers and their animals, facing east, at three times the size at which they are shown.

use std::f32::consts::TAU;

use crate::art::{
    Canvas, Painting,
    palette::*,
    people::{WALK_FRAMES, cloth, leg},
    shape::*,
};

#[derive(Clone, Copy)]
pub enum Dress {
    /// A smock and a straw hat.
    Farmer,
    /// A skirt, an apron and a basket.
    Goodwife,
    /// A robe, a stole and a beard.
    Priest,
}

/// A walk cycle.
pub fn villager(dress: Dress, coat: &'static Ramp, hair: &'static Ramp) -> Painting {
    let walk = Canvas::strip(WALK_FRAMES, |cycle| {
        let (mut c, phase) = (Canvas::standing(66, 102), cycle * TAU);
        c.posed((0.0, -1.0), 0.0, 1.15, |c| {
            leg(c, phase + TAU / 2.0, 0.28);
            leg(c, phase, 0.45);
            c.posed((0.0, -1.3 * (phase * 2.0).cos()), 0.0, 1.0, |c| {
                body(c, dress, coat, phase);
                head(c, dress, hair);
            });
        });
        c
    });
    walk.crisp(3)
}

/// A fill with a line round it that is bold enough to outlast shrinking.
fn bold(c: &mut Canvas, shape: impl Into<Shape>, ramp: &'static Ramp, tone: f32) {
    let shape = shape.into();
    c.paint(shape.clone().stroked(4.5), ramp.ink(0.05));
    c.paint(shape, ramp.ink(tone).round(3.0));
}

fn body(c: &mut Canvas, dress: Dress, coat: &'static Ramp, phase: f32) {
    match dress {
        Dress::Farmer => {
            bold(c, "M-9 -50H9Q13 -34 12 -21Q0 -17 -12 -21Z", coat, 0.62);
            c.paint(line("M-10 -30H11", 3.5), BARK.ink(0.3));
        }
        Dress::Goodwife => {
            bold(c, "M-8 -50H8L9 -36Q17 -22 16 -10Q0 -6 -17 -10Q-15 -26 -8 -36Z", coat, 0.6);
            c.paint("M2 -36H9Q16 -22 15 -14H4Z", LIME.ink(0.9));
        }
        Dress::Priest => {
            bold(c, "M-9 -50H9Q15 -26 15 -7Q0 -3 -16 -7Q-14 -30 -9 -50Z", coat, 0.55);
            c.paint(line("M5 -49Q9 -30 9 -12", 5.0), GOLD.ink(0.8));
        }
    }
    c.posed((-1.0, -46.0), 24.0 * phase.sin(), 1.0, |c| {
        c.paint(line("M0 0V14", 6.5), cloth(coat, 0.5).round(2.0));
        c.paint(disc((0.0, 18.0), 3.2), SKIN.ink(0.7));
        if let Dress::Goodwife = dress {
            bold(c, "M-7 21H7L5 28H-5Z", &STRAW, 0.6);
        }
    });
}

fn head(c: &mut Canvas, dress: Dress, hair: &'static Ramp) {
    bold(c, disc((1.0, -62.0), 12.5), hair, 0.55);
    c.paint("M-1 -66Q7 -70 13 -66Q15 -56 10 -52Q3 -48 -2 -54Z", SKIN.ink(0.76));
    c.paint(oval((4.0, -61.0), 1.5, 2.4), BLUE.ink(0.0));
    c.paint(oval((11.5, -61.0), 1.3, 2.4), BLUE.ink(0.0));
    match dress {
        Dress::Farmer => bold(c, "M-19 -68L-9 -73Q0 -87 10 -73L21 -69Q0 -65 -19 -68Z", &STRAW, 0.8),
        Dress::Goodwife => bold(c, disc((-11.0, -72.0), 5.0), hair, 0.6),
        Dress::Priest => c.paint("M-1 -56H14Q13 -43 7 -41Q0 -45 -1 -56Z", hair.ink(0.9)),
    }
}

/// It grazes.
pub fn sheep() -> Painting {
    let graze = Canvas::strip(WALK_FRAMES, |cycle| {
        let mut c = Canvas::standing(96, 60);
        c.paint(line("M-20 -16V-3M-10 -16V-2M8 -16V-3M16 -16V-2", 5.0), STONE.ink(0.15));
        bold(&mut c, oval((-3.0, -30.0), 27.0, 17.0), &BONE, 0.7);
        for curl in [(-20.0, -34.0), (-8.0, -40.0), (7.0, -39.0), (-13.0, -25.0), (4.0, -27.0)] {
            c.paint(disc(curl, 9.5), BONE.ink(0.88).round(4.0).shadow(0.15));
        }
        c.posed((20.0, -28.0), 42.0 + 7.0 * (cycle * TAU).sin(), 1.0, |c| {
            bold(c, oval((12.0, 0.0), 10.0, 6.0), &STONE, 0.25);
            c.paint(disc((3.0, -2.0), 6.5), BONE.ink(0.9));
        });
        c
    });
    graze.crisp(3)
}

pub fn duck() -> Painting {
    let mut c = Canvas::standing(54, 42);
    bold(
        &mut c,
        "M-19 -17Q-4 -12 5 -16Q1 -32 11 -31Q20 -29 14 -17Q20 -3 6 -3H-8Q-17 -5 -19 -17Z",
        &BONE,
        0.92,
    );
    c.paint("M15 -28L25 -24L15 -21Z", AMBER.ink(0.72));
    c.finish().crisp(3)
}
