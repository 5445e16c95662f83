//! Seeded scenes.

use fastrand::Rng;
use gloaming_scene::{
    Color, Occluder, Opening, Ridge, Roof, Scene, Shape,
    glam::{Vec2, Vec3, vec2},
    turn,
};

/// Somewhere within 100 of the origin, and half of the time on the ground.
pub fn point(rng: &mut Rng) -> Vec3 {
    (spread(rng, 100.0)).extend(if rng.bool() { 0.0 } else { rng.f32() * 50.0 })
}

fn spread(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

/// Gives an occluder any heights, shading, colour and mask.
fn dressed(rng: &mut Rng, mut occluder: Occluder) -> Occluder {
    occluder.height = rng.bool().then(|| rng.f32() * 40.0);
    occluder.position.z = if rng.u8(..4) == 0 { rng.f32() * 30.0 } else { 0.0 };
    occluder.self_shadow = rng.u8(..4) == 0;
    occluder.penetration = if rng.bool() { 0.0 } else { 4.0 + rng.f32() * 20.0 };
    occluder.color = if rng.u8(..4) == 0 { Color::hex(0xf0c080) } else { Color::BLACK };
    occluder.mask(if rng.u8(..8) == 0 { 2 } else { 3 })
}

/// Any shape, at any angle. Its polygons cross themselves, and their holes stick out.
pub fn occluder(rng: &mut Rng) -> Occluder {
    let points = |rng: &mut Rng, reach| (0..rng.usize(3..8)).map(|_| spread(rng, reach)).collect();
    let shape = match rng.u8(..5) {
        0 => Shape::Box { size: spread(rng, 40.0).abs() },
        1 => Shape::Cylinder { radius: 1.0 + rng.f32() * 20.0 },
        2 => Shape::Chain { points: points(rng, 25.0) },
        3 => Shape::Polygon { points: points(rng, 30.0), holes: Vec::new() },
        _ => Shape::Polygon {
            points: points(rng, 40.0),
            holes: vec![points(rng, 15.0), points(rng, 15.0)],
        },
    };
    let at = spread(rng, 100.0);
    let occluder = Occluder::new(shape).position(at).rotation(rng.f32() * 360.0);
    dressed(rng, occluder)
}

/// Boxes and half boxes on a turned grid, which abut and overlap.
pub fn tiles(rng: &mut Rng, count: usize) -> Vec<Occluder> {
    let angle = if rng.bool() { 0.0 } else { rng.f32() * 90.0 };
    let kind = dressed(rng, Occluder::cylinder(1.0).rotation(angle));
    let tile = |_| {
        let size = vec2(rng.u8(1..4).into(), rng.u8(1..3).into()) * 12.0;
        let at = turn(angle)
            .rotate(vec2(rng.i8(-7..7).into(), rng.i8(-7..7).into()) * 12.0 + size / 2.0);
        let half = [-size / 2.0, size * vec2(0.5, -0.5), size / 2.0];
        let shape =
            if rng.u8(..5) == 0 { Occluder::polygon(half).shape } else { Shape::Box { size } };
        Occluder { shape, ..kind.clone().position(at) }
    };
    (0..count).map(tile).collect()
}

/// A gable, hipped or flat-topped roof, or a pyramid.
pub fn roof(rng: &mut Rng, size: Vec2) -> Roof {
    let [hip, flat] = [0; 2].map(|_| if rng.bool() { 0.0 } else { rng.f32() * 30.0 });
    Roof { size, ridge: if rng.bool() { Ridge::X } else { Ridge::Y }, hip, flat }
}

/// Makes an occluder hollow, with doors and windows if it is a box, a roof or a cylinder.
fn hollowed(rng: &mut Rng, mut occluder: Occluder) -> Occluder {
    for _ in 0..rng.usize(..5) {
        let (at, width) = match occluder.shape {
            Shape::Cylinder { radius } => (turn(rng.f32() * 360.0) * radius, radius),
            Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
                let side = turn(f32::from(rng.u8(..4)) * 90.0);
                (
                    (side / 2.0 + side.perp() * (rng.f32() - 0.5) / 2.0) * size,
                    size.min_element() / 2.0,
                )
            }
            _ => break,
        };
        let sill = if rng.bool() { 0.0 } else { rng.f32() * 15.0 };
        let opening = Opening::new(width * (0.3 + 0.7 * rng.f32()), 5.0 + rng.f32() * 20.0);
        occluder.openings.push(opening.position(at).z(sill));
    }
    occluder.hollow(true)
}

/// Houses of walls and a roof, roofs by themselves, and shells of any shape.
pub fn volumes(rng: &mut Rng) -> Vec<Occluder> {
    let (size, at) = (spread(rng, 50.0).abs() + 20.0, spread(rng, 80.0));
    let placed = Occluder::rectangle(size.x, size.y).position(at).rotation(rng.f32() * 360.0);
    let (eaves, height) = (8.0 + rng.f32() * 25.0, 4.0 + rng.f32() * 25.0);
    let size = size + if rng.bool() { 0.0 } else { 6.0 };
    let roof = Occluder { shape: Shape::Roof(roof(rng, size)), ..placed.clone() };
    let parts = match rng.u8(..4) {
        0 => vec![dressed(rng, roof).height(height)],
        1 => return vec![occluder(rng)].into_iter().map(|it| hollowed(rng, it)).collect(),
        _ => vec![placed.height(eaves), roof.z(eaves).height(height)],
    };
    parts.into_iter().map(|part| if rng.bool() { hollowed(rng, part) } else { part }).collect()
}

/// Seeds from here on make scenes of [`volumes`].
pub const VOLUMES: u64 = 1200;

/// By turns: loose shapes, tiles, and both.
pub fn scene(seed: u64) -> (Scene, Rng) {
    let (mut scene, mut rng) = (crate::dark_scene(), Rng::with_seed(seed));
    if seed >= VOLUMES {
        (0..5).flat_map(|_| volumes(&mut rng)).for_each(|occluder| _ = scene.add(occluder));
        return (scene, rng);
    }
    let (loose, tiled) = [(14, 0), (0, 30), (6, 16)][seed as usize % 3];
    for occluder in tiles(&mut rng, tiled).into_iter().chain((0..loose).map(|_| occluder(&mut rng)))
    {
        scene.add(occluder);
    }
    (scene, rng)
}
