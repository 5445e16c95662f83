//! The images on the battlefield's props.

use gloaming_scene::{
    Color, Image,
    glam::{FloatExt, Vec2, Vec3, vec2},
    world::Edge,
};

use super::kit::compass;
use crate::art::{Dice, noise, palette::*};

/// Eases from 0 at `from` to 1 at `to`.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, value).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub fn grey(value: f32) -> [u8; 4] {
    opaque(Vec3::splat(value))
}

fn opaque(Vec3 { x: r, y: g, z: b }: Vec3) -> [u8; 4] {
    Color { r, g, b, a: 1.0 }.to_bytes()
}

/// Asks `pixel` for each pixel's centre.
fn paint(width: u32, height: u32, pixel: impl Fn(Vec2) -> [u8; 4]) -> Image {
    Image::from_fn(width, height, |x, y| pixel(vec2(x as f32, y as f32) + 0.5))
}

/// The normal map of a height in pixels.
fn relief(side: u32, height: impl Fn(Vec2) -> f32) -> Image {
    paint(side, side, |at| {
        let slope = |way: Vec2| (height(at + way) - height(at - way)) / 2.0;
        opaque(Vec3::new(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize() / 2.0 + 0.5)
    })
}

/// How far a pixel is inside its brick, and that brick's own number from -1 to 1.
fn brick(at: Vec2) -> (f32, f32) {
    const SIZE: Vec2 = vec2(64.0, 32.0);
    let shifted = at + Vec2::X * (at.y / SIZE.y).floor() * SIZE.x / 2.0;
    let (within, cell) = (shifted.rem_euclid(SIZE), (shifted / SIZE).floor() % vec2(4.0, 8.0));
    let inside = within.min(SIZE - within).min_element() + noise(at * 2.0) * 1.2;
    (inside, Dice::new((cell.x + cell.y * 4.0) as u64 + 7).spread(1.0))
}

pub fn bricks() -> Image {
    paint(256, 256, |at| {
        let (inside, own) = brick(at);
        let clay = CLAY.shade(0.62 + own * 0.15 + noise(at * 3.0) * 0.08);
        opaque(LIME.shade(0.42).lerp(clay, ramp(1.5, 3.5, inside)))
    })
}

pub fn brick_heights() -> Image {
    paint(256, 256, |at| {
        let (inside, own) = brick(at);
        grey(ramp(1.0, 7.0, inside) * (0.85 + own * 0.1 + noise(at * 2.0) * 0.05))
    })
}

/// How much of a pixel of a drum is its warning sign.
fn sign(at: Vec2) -> f32 {
    let from_middle = (vec2(at.x % 64.0, at.y) - vec2(32.0, 64.0)).abs() * vec2(1.0, 1.15);
    let distance = from_middle.element_sum();
    ramp(11.5, 10.5, distance) * (1.0 - ramp(8.5, 7.5, distance) * ramp(5.0, 6.0, distance))
}

/// Pale, for each drum to have a colour of its own.
pub fn drum() -> Image {
    paint(128, 128, |at| {
        let rust = ramp(0.45, 0.8, noise(at * vec2(2.0, 1.0)) + ramp(78.0, 104.0, at.y) * 0.4);
        opaque(
            BONE.shade(0.92 + noise(at * 4.0) * 0.06).lerp(BARK.shade(0.5), rust * 0.8)
                * (1.0 - sign(at) * 0.8),
        )
    })
}

pub fn drum_normals() -> Image {
    let hoop = |y: f32, at: Vec2| ramp(3.5, 0.0, (at.y - y).abs()) * 2.6;
    relief(128, |at| hoop(50.0, at) + hoop(78.0, at) + noise(at * 2.0) * 0.5)
}

pub fn drum_glow() -> Image {
    paint(128, 128, |at| opaque(FLAME.shade(0.72) * sign(at)))
}

/// Olive paint, worn through to the steel.
pub fn gunmetal() -> Image {
    paint(64, 64, |at| {
        let worn = ramp(0.55, 0.7, noise(at * 4.0));
        opaque(OLIVE.shade(0.42 + noise(at * 8.0) * 0.08).lerp(STEEL.shade(0.55), worn))
    })
}

pub fn grenade_normals() -> Image {
    relief(64, |at| {
        let within = at.rem_euclid(vec2(8.0, 12.8));
        ramp(0.0, 2.5, within.min(vec2(8.0, 12.8) - within).min_element()) * 2.5
    })
}

/// A lamp's flame on a field of dusk, between two stripes.
pub fn flag() -> Image {
    paint(192, 128, |at| {
        let from_middle = (at - vec2(96.0, 64.0)).abs();
        let diamond = from_middle.x * 1.2 + from_middle.y;
        let color = BLUE.shade(0.42).lerp(AMBER.shade(0.62), ramp(43.0, 44.5, from_middle.y));
        let color = color.lerp(BONE.shade(0.95), ramp(3.5, 2.0, (from_middle.y - 43.0).abs()));
        let color = color.lerp(GOLD.shade(0.85), ramp(35.0, 33.0, diamond));
        opaque(color.lerp(RED.shade(0.65), ramp(19.0, 17.0, diamond)))
    })
}

/// White where the steel of a truss is. It is 170 by 54 units, at three pixels each.
pub fn girders() -> Image {
    let (foot, head) =
        (|at: f32| vec2(1.0 + at * 28.0, 52.0), |at: f32| vec2(1.0 + at * 28.0, 2.0));
    let mut bars = vec![(foot(0.0), foot(6.0), 2.4), (head(1.0), head(5.0), 2.4)];
    bars.extend([(foot(0.1), head(1.0), 2.4), (foot(5.9), head(5.0), 2.4)]);
    bars.extend([1.0, 2.0, 3.0, 4.0, 5.0].map(|at| (foot(at), head(at), 1.5)));
    for at in [1.0, 2.0, 3.0, 4.0] {
        bars.extend([(foot(at), head(at + 1.0), 1.1), (head(at), foot(at + 1.0), 1.1)]);
    }
    paint(510, 162, |at| {
        let outside =
            bars.iter().map(|&(a, b, half)| Edge { a, b }.step_to(at / 3.0).length() - half);
        grey(ramp(0.4, -0.4, outside.fold(f32::MAX, f32::min)))
    })
}

/// How far a pixel is inside the tablet's round-topped face.
fn inside_tablet(at: Vec2) -> f32 {
    let from_axis = vec2(at.x - 64.0, (at.y - 64.0).min(0.0)).length();
    (64.0 - from_axis).min(192.0 - at.y)
}

pub fn tablet_mask() -> Image {
    paint(128, 192, |at| grey(ramp(-0.5, 0.5, inside_tablet(at))))
}

/// A sun over four lines of made-up writing.
pub fn tablet_heights() -> Image {
    let (sun, mut dice) = (vec2(64.0, 58.0), Dice::new(5));
    let mut cuts: Vec<_> = compass(12).map(|way| (sun + way * 26.0, sun + way * 39.0)).collect();
    for (row, column) in (0..4).flat_map(|row| (0..5).map(move |column| (row, column))) {
        let corner = vec2(20.0 + column as f32 * 19.5, 108.0 + row as f32 * 18.5);
        let mut dot = || corner + vec2(dice.pick(&[0.0, 5.5, 11.0]), dice.pick(&[0.0, 5.5, 11.0]));
        let dots = [dot(), dot(), dot(), dot()];
        cuts.extend(dots.windows(2).map(|ends| (ends[0], ends[1])));
    }
    paint(128, 192, |at| {
        let cut =
            cuts.iter().map(|&(a, b)| Edge { a, b }.step_to(at).length()).fold(f32::MAX, f32::min);
        let cut = cut.min((inside_tablet(at) - 8.0).abs()).min((at.distance(sun) - 19.0).abs());
        grey(
            0.1 + 0.55 * ramp(0.5, 3.2, cut)
                + 0.3 * ramp(17.0, 2.0, at.distance(sun))
                + noise(at * 3.0) * 0.03,
        )
    })
}

/// Planks that run down the image.
pub fn planks() -> Image {
    paint(128, 128, |at| {
        let own = Dice::new((at.x / 32.0) as u64 + 3).spread(0.07);
        let gap = ramp(0.5, 2.0, (at.x % 32.0).min(32.0 - at.x % 32.0));
        opaque(BARK.shade(0.3 + gap * (0.5 + own + noise(at * vec2(8.0, 2.0)) * 0.07)))
    })
}

/// Eight squares by eight.
pub fn chessboard() -> Image {
    paint(512, 512, |at| {
        let is_dark = (at / 64.0).floor().element_sum() % 2.0 == 1.0;
        let grain = noise(at * if is_dark { vec2(4.0, 0.5) } else { vec2(0.5, 4.0) }) * 0.04;
        opaque(if is_dark { BARK.shade(0.55 + grain) } else { SAND.shade(0.92 + grain) })
    })
}
