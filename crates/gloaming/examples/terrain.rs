//! A hill is dug and built on: `cargo run --example terrain` writes `terrain.png`.

use gloaming::{
    Shape,
    bake::{Canvas, Paint, Terrain},
    formats::encode_png,
    prelude::*,
};

/// Turf over bands of earth.
fn hill(column: u32, row: u32) -> [u8; 4] {
    let x = column as f32;
    let depth = row as f32 - (128.0 + 26.0 * (x / 70.0).sin() + 9.0 * (x / 23.0 + 1.0).sin());
    let band = (depth + 5.0 * (x / 31.0).cos()) / 9.0;
    let color = match depth {
        ..0.0 => Color::TRANSPARENT,
        ..5.0 => Color::hex(0x7fb04a),
        _ => Color::hex([0xa8774a, 0x9c6c43, 0xb08050][band as usize % 3]),
    };
    color.to_bytes()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::hex(0x4a5278));
    let sky = scene.add(Image::from_fn(1, 360, |_, row| {
        Color::from_linear(vec3(0.05, 0.07, 0.16).lerp(vec3(0.4, 0.36, 0.5), row as f32 / 360.0))
            .to_bytes()
    }));
    let ground = scene.add(Image::from_fn(640, 360, hill));
    scene.add(Sprite::new(sky).size(vec2(640.0, 360.0)));
    let backdrop = scene.add(Image::from_fn(640, 360, hill));
    scene.add(Sprite::new(backdrop).color(Color::hex(0x908890)));
    let sprite = scene.add(Sprite::new(ground));

    let bricks = Image::from_fn(12, 12, |x, y| {
        let is_mortar = y % 6 == 0 || (x + y / 6 * 6) % 12 == 0;
        Color::hex(if is_mortar { 0x70707c } else { 0xb4b4bc }).to_bytes()
    });
    let canvas = Canvas::of(&scene, sprite, Projection::Side).ok_or("the hill has no image")?;
    let mut terrain =
        Terrain::with(Occluder::rectangle(1.0, 1.0).self_shadow(true).penetration(18.0), 128);
    terrain.add_canvas(&mut scene, canvas.paint(Paint::Pattern(bricks)), 128, 0.75)?;

    terrain.chain_width = 26.0;
    let tunnel = [(-230.0, 30.0), (-185.0, -45.0), (-90.0, -80.0), (40.0, -85.0)].map(Vec2::from);
    terrain.cut(&mut scene, &Shape::Chain { points: tunnel.to_vec() }, Vec2::ZERO, 0.0)?;
    for (x, y, radius) in [
        (-235.0, 28.0, 34.0),
        (40.0, -80.0, 50.0),
        (105.0, -95.0, 58.0),
        (170.0, -70.0, 44.0),
        (215.0, -110.0, 34.0),
    ] {
        terrain.cut(&mut scene, &Shape::Cylinder { radius }, vec2(x, y), 0.0)?;
    }
    terrain.add(&mut scene, &Shape::Box { size: vec2(14.0, 62.0) }, vec2(128.0, -124.0), 0.0)?;
    terrain.add(&mut scene, &Shape::Box { size: vec2(90.0, 12.0) }, vec2(-170.0, 84.0), 0.0)?;

    let flame = Light::point(260.0).color(Color::hex(0xffc078)).intensity(2.0);
    for (x, y) in [(50.0, -88.0), (-228.0, 38.0)] {
        scene.add(flame.clone().at(x, y));
        scene.add(
            Sprite::rectangle(5.0, 5.0)
                .rotation(45.0)
                .color(Color::hex(0xfff0c8))
                .lit(false)
                .at(x, y),
        );
    }
    let picture =
        Headless::new()?.render(&scene, &Camera::new(640, 360).projection(Projection::Side))?;
    Ok(std::fs::write("terrain.png", encode_png(&picture))?)
}
