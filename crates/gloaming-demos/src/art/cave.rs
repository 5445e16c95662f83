//! A cave seen from the side, which is measured from its middle.

use gloaming_scene::{
    Color, Image,
    glam::{Vec2, Vec3, vec2},
};

use super::{
    Dice, Painting, noise,
    palette::{ASHLAR, LEAF, Ramp, STONE},
};

pub const SIZE: Vec2 = vec2(1408.0, 832.0);
/// The x of the hole in the roof, and half its width.
pub const SHAFT: (f32, f32) = (-300.0, 70.0);
/// Each stalactite's x, half-width and length.
const SPIKES: [(f32, f32, f32); 8] = [
    (-520.0, 26.0, 90.0),
    (-130.0, 30.0, 110.0),
    (-70.0, 18.0, 60.0),
    (110.0, 38.0, 190.0),
    (170.0, 20.0, 80.0),
    (330.0, 24.0, 100.0),
    (470.0, 34.0, 150.0),
    (560.0, 18.0, 60.0),
];

/// The y of the cave's floor.
pub fn floor(x: f32) -> f32 {
    let banks = (x / 640.0).powi(8) * 110.0;
    -220.0 + banks + 34.0 * (x / 170.0 + 1.0).sin() + 9.0 * (x / 53.0).sin()
}

/// The y of its roof, which is above the picture in the shaft.
pub fn roof(x: f32) -> f32 {
    let spike = |&(at, half, length): &(f32, f32, f32)| {
        length * (1.0 - (x - at).abs() / half).max(0.0).powf(1.5)
    };
    let shaft = 330.0 * (1.6 - (x - SHAFT.0).abs() / SHAFT.1).clamp(0.0, 1.0).powi(2);
    let vault = 250.0 - (x / 640.0).powi(4) * 150.0 + 22.0 * (x / 120.0).sin();
    vault + shaft + 7.0 * noise(vec2(x * 0.4, 0.0)) - SPIKES.iter().map(spike).sum::<f32>()
}

/// The far wall.
pub fn backdrop() -> Painting {
    rock(&ASHLAR, vec2(96.0, 60.0), |_| None)
}

/// The floor, with moss on it, and the roof.
pub fn terrain() -> Painting {
    let profiles: Vec<_> = (0..SIZE.x as u32)
        .map(|column| column as f32 - SIZE.x / 2.0)
        .map(|x| (floor(x), roof(x)))
        .collect();
    rock(&STONE, vec2(44.0, 30.0), |at| {
        let (floor, roof) = profiles[(at.x + SIZE.x / 2.0) as usize];
        Some((floor - at.y, at.y - roof))
    })
}

/// Faceted stones of about a size. `depths` says how far a point is into the floor and the roof.
fn rock(ramp: &Ramp, stone: Vec2, depths: impl Fn(Vec2) -> Option<(f32, f32)>) -> Painting {
    const SIDE: i32 = 64;
    let mut dice = Dice::new(stone.x as u64);
    let seeds: Vec<_> =
        (0..SIDE * SIDE).map(|_| (dice.within(Vec2::ONE), dice.in_disc())).collect();
    let shade = |at: Vec2| {
        let (into_floor, into_roof) = depths(at).unwrap_or((99.0, 99.0));
        let opacity = (into_floor.max(into_roof) + 0.5).clamp(0.0, 1.0);
        if opacity == 0.0 {
            return ([0; 4], [128, 128, 255, 255]);
        }
        let point = (at + SIZE + vec2(noise(at * 0.3), noise(at * 0.3 + 99.0)) * 7.0) / stone;
        let mut near = [(f32::MAX, Vec2::ZERO, Vec2::ZERO); 2];
        for step in 0..9 {
            let cell = point.floor() + vec2((step % 3 - 1) as f32, (step / 3 - 1) as f32);
            let (offset, lean) =
                seeds[(cell.x as i32 % SIDE * SIDE + cell.y as i32 % SIDE) as usize];
            let found = (point.distance(cell + offset), cell + offset, lean);
            if found.0 < near[1].0 {
                near = if found.0 < near[0].0 { [found, near[0]] } else { [near[0], found] };
            }
        }
        let [(distance, middle, lean), (next, neighbour, _)] = near;
        let bevel = (1.0 - (next - distance) / 0.22).max(0.0);
        let grain = vec2(noise(at + 40.0), noise(at + 170.0));
        let tilt =
            lean * 0.3 + (neighbour - middle).normalize_or_zero() * bevel * 0.7 + grain * 0.1;
        let tone = 0.55 + 0.1 * lean.x + 0.06 * grain.x - 0.34 * bevel.powi(4);
        let is_moss = (-1.0..11.0 + 7.0 * grain.y).contains(&into_floor);
        let color = if is_moss {
            LEAF.color(0.8 - into_floor / 40.0 + 0.1 * grain.x)
        } else {
            ramp.color(tone)
        };
        let Vec3 { x: r, y: g, z: b } = tilt.extend(1.0).normalize() * 0.5 + 0.5;
        (color.alpha(opacity).to_bytes(), Color { r, g, b, a: 1.0 }.to_bytes())
    };
    let mut normals = Vec::new();
    let (width, height) = SIZE.as_uvec2().into();
    let color = Image::from_fn(width, height, |x, y| {
        let (color, normal) =
            shade((vec2(x as f32, y as f32) + 0.5 - SIZE / 2.0) * vec2(1.0, -1.0));
        normals.extend(normal);
        color
    });
    let normal_map = Image::new(width, height, normals).ok();
    Painting { color, normal_map, specular_map: None, emissive_map: None, frames: 1 }
}
