//! Choosing a camera for a file that gives only part of one, or none.

use glam::{UVec2, Vec2, Vec3};
use gloaming_scene::{Bounds, Bounds3, Camera, Projection, Scene, turn};

/// The part of the picture that a scene's art spans, or without any, its lamps, occluders and
/// particles.
pub fn content(scene: &Scene, art: Bounds, projection: Projection) -> Bounds {
    if !art.is_empty() {
        return art;
    }
    let (world, mut ground) = (scene.world(), Bounds::EMPTY);
    world.lamps_over(Bounds::EVERYWHERE, |lamp| ground = ground.union(lamp.bounds()));
    world.solids_over(Bounds::EVERYWHERE, |solid| ground = ground.union(solid.bounds()));
    let drawn = |corner: Vec2| projection.picture_from_world(corner.extend(0.0));
    // From the side, particles rise up the picture.
    let rising = if projection == Projection::Side { Projection::Oblique } else { projection };
    let Bounds3 { min, max } = world.particles_bounds();
    let [min, max] = [min, max].map(|corner| rising.picture_from_world(corner));
    Bounds { min: drawn(ground.min), max: drawn(ground.max) }.union(Bounds { min, max })
}

/// Looks in perspective at all of a box, from its south-east and above. Zoom still magnifies.
pub fn show_whole(camera: &mut Camera, content: Bounds3) {
    let Bounds3 { min, max } = content.grown(content.size().max_element() * 0.02);
    let whole = camera.zoom(1.0).looking(Vec3::new(0.6, -1.0, 0.55), Vec3::ZERO).framing(min, max);
    (camera.eye, camera.target) = (whole.eye, whole.target);
}

/// Centres a camera on a part of the picture. Without a `size` it shows just that part.
pub fn fit(camera: &mut Camera, content: Bounds, size: Option<UVec2>) {
    camera.size = size.unwrap_or(camera.size);
    camera.parallax = false;
    if content.is_empty() {
        return;
    }
    // Rounding error in a turned or scaled corner must not cost a row of pixels.
    const SLACK: f32 = 1e-3;
    let right = turn(camera.rotation);
    let pixels =
        Bounds::of(content.corners().map(|at| right.with_y(-right.y).rotate(at) * camera.zoom));
    let span = (pixels.size() - SLACK).ceil().max(Vec2::ONE);
    camera.size = size.unwrap_or(span.as_uvec2());
    // The content's top-left corner falls on a pixel's, so that art is not resampled.
    let margin = ((span - camera.size.as_vec2()) / 2.0).floor() + camera.size.as_vec2() / 2.0;
    let middle = Vec2::new(pixels.min.x + margin.x, pixels.max.y - margin.y);
    camera.center = camera.projection.ground_from_picture(right.rotate(middle) / camera.zoom);
}
