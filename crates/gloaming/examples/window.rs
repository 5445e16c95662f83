//! A game loop: `cargo run --example window --features window`.
//!
//! Walk with the arrow keys or WASD, aim with the pointer, click to drop a lamp, scroll to zoom.

use gloaming::{
    prelude::*,
    window::{self, Button, Key, WindowError},
};

fn main() -> Result<(), WindowError> {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(2000.0, 2000.0).color(Color::hex(0xb8b4a8)));
    for place in 0..100 {
        let at = (ivec2(place % 10, place / 10).as_vec2() - 4.5) * 130.0;
        let block = Sprite::rectangle(30.0, 30.0).color(Color::hex(0x9a5b3c)).at(at.x, at.y);
        let block = scene.add(block.rotation(place as f32 * 37.0));
        scene.add(Occluder::rectangle(30.0, 30.0).attach(block));
    }
    let hero = scene.add(Sprite::rectangle(12.0, 12.0).color(Color::hex(0xfff0c8)).lit(false));
    scene.add(Light::point(150.0).color(Color::hex(0xffb060)).intensity(0.6).attach(hero));
    scene.add(Light::cone(420.0, 0.0, 55.0).color(Color::hex(0xfff0d0)).attach(hero));

    let camera = Camera::new(960, 540).projection(Projection::TopDown);
    window::run("Gloaming", scene, camera, |frame| {
        frame.camera.center += frame.input.direction() * 160.0 * frame.delta;
        frame.camera.zoom = (frame.camera.zoom * 1.1f32.powf(frame.input.wheel())).clamp(0.5, 8.0);
        let here = frame.camera.center.extend(0.0);
        frame.scene.edit(hero, |hero| hero.position = here);

        if let Some(aim) = frame.pointer_at(0.0) {
            let degrees = (aim - here).truncate().to_angle().to_degrees();
            frame.scene.edit(hero, |hero| hero.rotation = degrees);
            if frame.input.clicked(Button::Left) {
                frame.scene.add(Light::point(180.0).color(Color::hex(0x60a0ff)).at(aim.x, aim.y));
            }
        }
        if frame.input.pressed(Key::Escape) {
            frame.close();
        }
    })
}
