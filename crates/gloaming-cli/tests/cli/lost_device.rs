use std::{env, process::Command};

use gloaming::{
    prelude::*,
    window::{
        Frame,
        winit::{event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11},
    },
};

use crate::xvfb::Xvfb;

fn scene() -> (Scene, Camera) {
    let mut scene = Scene::new();
    let art = scene.add(Image::from_fn(64, 64, |x, y| [x as u8 * 4, y as u8 * 4, 128, 255]));
    scene.add(Sprite::new(art));
    scene.add(Light::point(50.0));
    scene.add(Occluder::cylinder(4.0).at(12.0, 0.0));
    (scene, Camera::new(64, 64))
}

#[test]
fn a_device_that_is_lost_before_or_during_a_picture_is_replaced() {
    let ((scene, camera), mut headless) = (scene(), Headless::new().unwrap());
    headless.renderer.quality = Quality::Half;
    let before = headless.render(&scene, &camera).unwrap();
    headless.gpu().device.destroy();
    assert!(headless.render(&scene, &camera).unwrap() == before);

    let mut is_first = true;
    let during = headless.render_with(&scene, &camera, |gpu, _, _, _| {
        if std::mem::take(&mut is_first) {
            gpu.device.destroy();
        }
    });
    assert!(during.unwrap() == before);
    let always = headless.render_with(&scene, &camera, |gpu, _, _, _| gpu.device.destroy());
    assert!(always.unwrap_err().to_string().contains("lost each time"));
    assert!(headless.render(&scene, &camera).unwrap() == before);
}

/// A program has one event loop, and takes its display from the environment, so this runs itself.
#[test]
fn a_window_goes_on_with_another_device() {
    if env::var_os("IS_IN_XVFB").is_none() {
        let (xvfb, mut again) = (Xvfb::start(), Command::new(env::current_exe().unwrap()));
        again.args(["a_window_goes_on_with_another_device", "--nocapture"]).env("IS_IN_XVFB", "1");
        let ran = again.env("DISPLAY", &xvfb.display).output().unwrap();
        let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert!(printed.contains("1 passed") && !printed.contains("panicked"), "{printed}");
        return;
    }
    let events = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    let ((scene, camera), mut losses, mut pictures) = (scene(), 0, 0);
    let ended = Frame::new("Lost", scene, camera).run_on(events, |frame| {
        pictures = frame.pictures();
        if pictures >= 3 * (losses + 1) {
            frame.gpu().unwrap().device.destroy();
            losses += 1;
        }
        if losses == 3 || frame.time > 60.0 {
            frame.close();
        }
    });
    ended.unwrap();
    assert_eq!((losses, pictures), (3, 9));
}
