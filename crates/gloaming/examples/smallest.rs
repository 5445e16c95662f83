//! The smallest lit program. It runs in a window, and with `smallest.html` in a browser.

use gloaming::{prelude::*, window};

fn main() -> Result<(), window::WindowError> {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(640.0, 360.0));
    scene.add(Light::point(300.0).color(Color::hex(0xffc880)));
    scene.add(Occluder::cylinder(12.0).at(70.0, 30.0));
    window::run("Gloaming", scene, Camera::new(640, 360), |_| {})
}
