//! A first lit picture: `cargo run --example first_light` writes `first_light.png`.

use gloaming::{formats::encode_png, prelude::*};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(640.0, 360.0).color(Color::hex(0xc8c0b0)));
    scene.add(Light::point(340.0).color(Color::hex(0xffc880)).source_radius(6.0));
    for (x, y) in [(-120.0, 50.0), (90.0, 70.0), (60.0, -80.0)] {
        scene.add(Sprite::rectangle(36.0, 36.0).color(Color::hex(0x9a5b3c)).at(x, y));
        scene.add(Occluder::rectangle(36.0, 36.0).at(x, y));
    }
    let picture = Headless::new()?.render(&scene, &Camera::new(640, 360))?;
    Ok(std::fs::write("first_light.png", encode_png(&picture))?)
}
