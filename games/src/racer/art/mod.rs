//! Every picture, made of lines and shapes. This file has what is on the road.

mod distance;
mod scenery;

use gloaming::{
    paint::{
        Canvas, Painting,
        palette::{AMBER, BARK, BONE, FLAME, IRON, RED, SKIN, STEEL, WATER, WISP},
        shape::{disc, line, oval, polygon, rect},
    },
    prelude::*,
};

pub use self::{distance::Distance, scenery::Scenery};

/// The `order`s of the picture's layers.
pub const SKY: i32 = 0;
const TREES: i32 = 1;
pub const POSTS: i32 = 2;
pub const LAND: i32 = 3;
const TRAFFIC: i32 = 4;
pub const FOREGROUND: i32 = 5;

/// The corners of a traffic cone.
pub const CONE: [Vec2; 3] = [vec2(-5.5, -6.0), vec2(5.5, -6.0), vec2(0.0, 9.0)];
/// The pixels to a unit.
const DETAIL: f32 = 3.0;

/// A sprite of a painting that has `detail` pixels to a unit. Highlights would cost and not show.
fn sprite(painting: Painting, detail: f32, scene: &mut Scene) -> Sprite {
    let size = painting.color.size().as_vec2() / detail;
    Painting { specular_map: None, ..painting }.sprite(scene).size(size)
}

fn traffic(canvas: Canvas, scene: &mut Scene) -> Sprite {
    sprite(canvas.finish(), DETAIL, scene).order(TRAFFIC)
}

pub fn car(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(264, 170);
    canvas.paint(line("M-74 -68H-14", 17.0), WATER.ink(0.45).round(6.0).outlined());
    for x in [-66.0, -50.0, -34.0] {
        canvas.paint(rect(x, -72.0, 11.0, 7.0), WISP.ink(0.85).emits(0.9));
    }
    let cabin = "M-112 0L-104 -44Q-101 -58 -86 -58H12Q28 -58 37 -45L66 -4Z";
    canvas.paint(cabin, BONE.ink(0.85).round(7.0).outlined());
    let glass = WATER.ink(0.42).fade(0.35).outlined();
    canvas.paint("M-97 -12L-92 -42Q-91 -47 -85 -47H-42V-12Z", glass);
    canvas.paint("M-32 -12V-47H11Q21 -47 27 -39L46 -12Z", glass);
    canvas.paint(oval((-8.0, -13.0), 14.0, 8.0), AMBER.ink(0.7).round(4.0));
    canvas.paint(disc((-5.0, -28.0), 10.0), SKIN.ink(0.65).round(5.0));
    canvas.paint("M-16 -30Q-14 -41 -4 -41Q5 -41 6 -33L13 -30Z", BARK.ink(0.35).round(3.0));
    let body = "M-116 -4Q-116 -10 -108 -10H62Q100 -8 113 -2Q120 2 120 14V26Q120 34 110 34H-108Q-118 34 -118 24Z";
    canvas.paint(body, RED.ink(0.7).round(9.0).fade(0.15).outlined());
    canvas.paint(rect(-120.0, 3.0, 226.0, 5.0), BONE.ink(0.85).inlay());
    canvas.paint(line("M-37 -8V28H38L48 -8M-29 -2H-19", 1.4), RED.ink(0.3).inlay());
    for x in [-81.0, 81.0] {
        canvas.paint(disc((x, 42.0), 39.0), IRON.ink(0.08).inlay());
    }
    canvas.paint(line("M-124 28H-116M117 28H125", 8.0), STEEL.ink(0.7).round(3.0).outlined());
    canvas.paint(oval((116.0, 5.0), 6.0, 8.0), FLAME.ink(0.98).emits(0.9).outlined());
    canvas.paint(oval((-117.0, 3.0), 4.0, 7.0), FLAME.ink(0.15).emits(0.7).outlined());
    traffic(canvas, scene)
}

pub fn wheel(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(72, 72);
    canvas.paint(disc((0.0, 0.0), 33.0), IRON.ink(0.22).round(6.0).outlined());
    canvas.paint(disc((0.0, 0.0), 19.0), BONE.ink(0.8).round(3.0).outlined());
    for spoke in 0..5 {
        let at = Vec2::from_angle((spoke as f32 * 72.0).to_radians()) * 11.5;
        canvas.paint(disc(at, 4.0), IRON.ink(0.15));
    }
    canvas.paint(disc((0.0, 0.0), 4.5), RED.ink(0.7).round(2.0));
    traffic(canvas, scene)
}

pub fn cone(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(48, 60);
    let outline = polygon(CONE.map(|corner| corner * vec2(0.85, -1.0) * DETAIL));
    canvas.paint(outline, FLAME.ink(0.35).round(5.0).outlined());
    canvas.paint(rect(-20.0, -8.0, 40.0, 9.0), BONE.ink(0.95).inlay());
    canvas.paint(line("M-17 16H17", 4.0), FLAME.ink(0.2).outlined());
    traffic(canvas, scene)
}

pub fn cell(scene: &mut Scene) -> Sprite {
    let mut canvas = Canvas::centered(48, 72);
    canvas.paint(rect(-7.0, -32.0, 14.0, 8.0), STEEL.ink(0.8).round(2.0).outlined());
    let case = "M-12 -26H12Q17 -26 17 -21V24Q17 29 12 29H-12Q-17 29 -17 24V-21Q-17 -26 -12 -26Z";
    canvas.paint(case, WISP.ink(0.45).round(6.0).emits(0.6).outlined());
    canvas.paint("M4 -19L-10 5H-1L-4 22L10 -3H1Z", WISP.ink(1.0).emits(1.0));
    traffic(canvas, scene)
}
