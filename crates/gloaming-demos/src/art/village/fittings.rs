//! What is set into a wall or hung on it. Places are across the wall and up it.

use gloaming_scene::glam::vec2;

use super::walls::beam;
use crate::art::{Canvas, Dice, Ink, palette::*, shape::*};

/// It is dark by day, and goes into the window map.
pub fn glass() -> Ink {
    SLATE.ink(0.3).fade(0.35).emits(1.0)
}

/// An opening with a round head, which stands on the origin.
pub fn arch(half: f32, height: f32) -> Shape {
    format!("M-{half} 0V{}a{half} {half} 0 0 1 {} 0V0Z", half - height, 2.0 * half).as_str().into()
}

/// Four panes, with shutters if they have a colour.
pub fn window(c: &mut Canvas, x: f32, z: f32, shutters: Option<&'static Ramp>) {
    c.posed((x, -z), 0.0, 1.0, |c| {
        for (ramp, left) in shutters.into_iter().flat_map(|ramp| [(ramp, -12.0), (ramp, 7.0)]) {
            c.paint(rect(left, -15.0, 5.0, 15.0), ramp.ink(0.56).round(1.0).shadow(0.4).outlined());
            c.paint(rect(left, -8.0, 5.0, 1.0), ramp.ink(0.3));
        }
        c.paint(rect(-7.0, -16.0, 14.0, 16.0), beam(0.3));
        c.paint(rect(-5.5, -14.0, 11.0, 13.0), glass());
        c.paint("M-.5 -14h1v13h-1ZM-6 -9h12v1h-12Z", BARK.ink(0.45));
        c.paint(rect(-8.0, -1.0, 16.0, 2.0), beam(0.72).shadow(0.5));
    });
}

/// A narrow window with a round head, in a stone surround.
pub fn lancet(c: &mut Canvas, x: f32, z: f32, half: f32, height: f32) {
    c.posed((x, -z), 0.0, 1.0, |c| {
        c.paint(arch(half + 2.0, height + 2.0), ASHLAR.ink(0.84).round(1.0).shadow(0.4).outlined());
        c.paint(arch(half, height), glass().outlined());
        c.paint(rect(-0.5, -height, 1.0, height), ASHLAR.ink(0.15));
        c.paint(rect(-half, -(height * 0.55).round(), 2.0 * half, 1.0), ASHLAR.ink(0.15));
    });
}

/// A round window with spokes.
pub fn oculus(c: &mut Canvas, z: f32, radius: f32, frame: Ink) {
    c.paint(disc((0.0, -z), radius + 2.0), frame.outlined());
    c.paint(disc((0.0, -z), radius), glass());
    let spokes = if radius > 7.0 { 4 } else { 2 };
    for spoke in 0..spokes {
        c.posed((0.0, -z), spoke as f32 * 180.0 / spokes as f32, 1.0, |c| {
            c.paint(rect(-0.5, -radius, 1.0, 2.0 * radius), frame);
        });
    }
}

pub fn door(c: &mut Canvas, x: f32, paint: &'static Ramp) {
    c.posed((x, 0.0), 0.0, 1.0, |c| {
        c.paint(arch(11.0, 31.0), ASHLAR.ink(0.74).round(1.0).grain(0.1).shadow(0.4).outlined());
        c.paint(arch(8.0, 28.0), paint.ink(0.5).round(3.0).depth(-0.5).fade(-0.15).outlined());
        c.paint("M-4 -26h1V0h-1ZM3 -26h1V0h-1ZM-8 -8H8v1H-8Z", paint.ink(0.28));
        c.paint(disc((0.0, -20.0), 2.6), glass().outlined());
        c.paint(disc((5.5, -12.5), 1.2), GOLD.ink(0.85));
        c.paint(rect(-11.0, -2.0, 22.0, 2.0), ASHLAR.ink(0.8).outlined());
    });
}

/// A trough of flowers, under a window at the same place.
pub fn flowers(c: &mut Canvas, x: f32, z: f32, petals: &'static Ramp, dice: &mut Dice) {
    c.paint(rect(x - 8.0, 1.0 - z, 16.0, 4.0), beam(0.55).shadow(0.5).outlined());
    for dab in 0..24 {
        let at = vec2(x + dice.spread(8.0), dice.spread(2.0) - z);
        let ink = if dab < 15 { ORCHARD.ink(dice.range(0.3, 0.6)) } else { petals.ink(0.75) };
        c.paint(disc(at, if dab < 15 { 1.8 } else { 1.3 }), ink);
    }
}

/// A climber that grows from the foot of a wall.
pub fn creeper(c: &mut Canvas, x: f32, height: f32, dice: &mut Dice) {
    for _ in 0..(height * 2.6) as u32 {
        let z = height * dice.range(0.0, 1.0).powf(1.4);
        let at = vec2(x + 3.0 * (z * 0.16).sin() + dice.spread(9.0 - 6.0 * z / height), -2.0 - z);
        let ink = ORCHARD.ink(dice.range(0.3, 0.7)).round(1.0).shadow(0.25);
        c.paint(disc(at, dice.range(1.2, 2.1)), ink);
    }
}

/// Blades of grass along the foot of a wall.
pub fn weeds(c: &mut Canvas, from: f32, to: f32, dice: &mut Dice) {
    for _ in 0..((to - from) * 0.7) as u32 {
        let blade =
            blade(vec2(dice.range(from, to), 1.0), dice.spread(2.5), dice.range(3.0, 7.0), 1.0);
        c.paint(blade, MEADOW.ink(dice.range(0.35, 0.62)));
    }
}

/// A cloth that hangs from a point, with a gold moon on it.
pub fn banner(c: &mut Canvas, x: f32, z: f32, cloth: &'static Ramp) {
    c.posed((x, -z), 0.0, 1.0, |c| {
        c.paint("M-6 0H6V28L0 23L-6 28Z", cloth.ink(0.52).round(2.0).shadow(0.5).outlined());
        c.paint("M1 7a4.5 4.5 0 1 0 3 6.5a4 4 0 0 1 -3 -6.5ZM-6 2H6v1H-6Z", GOLD.ink(0.8));
        c.paint(line("M-7.5 0H7.5", 1.8), beam(0.4));
    });
}

/// A striped cloth whose scalloped hem is at `z`.
pub fn awning(c: &mut Canvas, x: f32, z: f32, stripes: u32, drop: f32, cloth: &'static Ramp) {
    let left = x - stripes as f32 * 3.0;
    let edge = cloth.ink(0.1).round(4.0).depth(0.0).shadow(0.9).outlined();
    c.paint(rect(left, -z - drop, stripes as f32 * 6.0, drop), edge);
    for stripe in 0..stripes {
        let ink = if stripe % 2 == 0 { cloth.ink(0.6) } else { LIME.ink(0.86) };
        let left = left + stripe as f32 * 6.0;
        c.paint(oval((left + 3.0, -z), 3.0, 3.0), ink.fade(0.3));
        c.paint(rect(left, -z - drop, 6.0, drop), ink.fade(-0.16));
    }
}
