//! Drives the page in real Chromium, and holds what it shows to the native renderer's pictures.

mod chromium;
mod visit;

use std::{collections::HashMap, fs};

use gloaming::{Antialiasing, Fit, formats, prelude::*};
use gloaming_demos::Demo;
use serde_json::{Value, json};

use crate::visit::Visit;

/// A white floor, with one lamp at the canvas's middle.
const ROOM: &str = "[camera]\nsize = [480, 320]\ncenter = [0, 0]\n[sky]\nambient = '#000000'
[[sprite]]\nsize = [4000, 4000]\n[[light]]\nrange = 60\n[[occluder]]\nposition = [30, 0]\nsize = [8, 8]";

/// The mean difference in levels, and the share of pixels that differ by more than 32.
fn difference(one: &Image, other: &Image) -> (f32, f32) {
    assert_eq!(one.size(), other.size());
    let pairs = one.bytes().chunks(4).zip(other.bytes().chunks(4));
    let gaps: Vec<_> =
        pairs.map(|(a, b)| (0..3).map(|part| a[part].abs_diff(b[part])).max().unwrap()).collect();
    let mean = |of: fn(u8) -> f32| gaps.iter().map(|&gap| of(gap)).sum::<f32>() / gaps.len() as f32;
    (mean(f32::from), mean(|gap| f32::from(gap > 32)))
}

/// The page's picture is the native one, but for how two drivers round and filter.
#[track_caller]
fn assert_native(name: &str, visit: &Visit, scene: &Scene, camera: Camera, fit: Fit) {
    let seen = visit.picture(name);
    let camera = fit.camera(camera, seen.size()).background(Color::BLACK);
    let mut native = Headless::new().unwrap();
    // WebGPU does not say that its driver is software, so it smooths edges as a GPU does.
    native.renderer.antialiasing = name.starts_with("WebGPU").then_some(Antialiasing::Multisample);
    let (mean, far) = difference(&seen, &native.render(scene, &camera).unwrap());
    println!("{name}: {mean:.2} levels, and {:.2}% far off", far * 100.0);
    assert!(mean < 1.5 && far < 0.005, "{name} is {mean} levels off, and {far} of it far off");
}

fn assert_demos_are_native(visit: &Visit, backend: &str) {
    visit.widen(uvec2(1280, 720));
    for name in gloaming_demos::NAMES {
        visit.set("choice", name);
        let demo = Demo::new(name).unwrap();
        assert_native(&format!("{backend}-{name}"), visit, &demo.scene, demo.camera, Fit::Cover);
    }
    visit.0.wait_for(&format!("$('pace').value.endsWith('{backend}')"));
}

fn room(visit: &Visit) -> Image {
    visit.set("text", ROOM);
    visit.picture("room")
}

/// Something takes the GPU away, and the picture comes back as it was. The browser may make one
/// kind of `remark` on the loss.
fn assert_survives(visit: &Visit, loss: &str, remark: Option<&str>, recovery: &str) {
    let before = room(visit);
    visit.0.run(loss, Value::Null);
    if let Some(remark) = remark {
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert!(visit.0.console().iter().all(|line| line.contains(remark)));
    }
    visit.0.wait_for("$('pace').value == 'waiting for the GPU'");
    visit.0.run(recovery, Value::Null);
    visit.0.wait_for("$('pace').value.includes('Web')");
    assert!(visit.picture("recovered") == before);
}

#[test]
fn every_demo_on_webgl2_is_the_native_picture_and_follows_the_slider() {
    let visit = Visit::start("?paused#scene", false);
    assert_demos_are_native(&visit, "WebGL2");
    visit.set("choice", "village");
    assert_eq!(visit.text("clock"), "18:36");
    let dusk = visit.picture("dusk");
    visit.set("hour", "12");
    assert!(difference(&dusk, &visit.picture("noon")).0 > 20.0);
    let mut demo = Demo::new("village").unwrap();
    demo.scene.sky.hour = Some(12.0);
    assert_native("noon", &visit, &demo.scene, demo.camera, Fit::Cover);
}

#[test]
fn every_demo_on_webgpu_is_the_native_picture_and_a_lost_device_comes_back() {
    let visit = Visit::start("?paused#scene", true);
    let before = room(&visit);
    visit.0.run("(window.lost = device).destroy()", Value::Null);
    visit.0.wait_for("device != lost");
    visit.set("text", &ROOM.replace("range = 60", "range = 200"));
    assert!(visit.picture("brighter") != before && room(&visit) == before);
    assert_demos_are_native(&visit, "WebGPU");
}

#[test]
fn a_scene_is_edited_and_its_errors_are_shown_as_text() {
    let visit = Visit::start("?paused#scene", false);
    let before = room(&visit);
    let files = HashMap::from([("a.toml".into(), ROOM.into())]);
    let loaded = formats::load(&files, "a.toml".as_ref(), &Default::default()).unwrap();
    assert_native("edited", &visit, &loaded.scene, loaded.camera, Fit::Contain);

    visit.set("text", &format!("{ROOM}\n'<b>bold</b>' = 1\n[[light]]\nrnge = 3"));
    let errors = visit.text("errors");
    assert!(errors.contains("<b>bold</b>") && errors.contains("scene.toml:15:"), "{errors}");
    assert!(errors.contains("range"), "{errors}");
    assert_eq!(visit.0.run("return $('errors').childElementCount", Value::Null), 0);
    assert!(visit.picture("kept") == before, "the last good picture stays");
    room(&visit);
    assert_eq!(visit.text("errors"), "");
}

#[test]
fn lamps_follow_the_mouse_and_fingers() {
    let visit = Visit::start("?paused#scene", false);
    let middle = (room(&visit).size() / 2).as_ivec2();
    let lit = |name, places: &[IVec2]| {
        let picture = visit.picture(name);
        let is_lit = |at: &IVec2| picture.pixel(at.x as u32 - 20, at.y as u32)[0] > 128;
        places.iter().map(is_lit).collect::<Vec<_>>()
    };
    let (west, east) = (middle - ivec2(150, 60), middle + ivec2(170, 80));
    assert_eq!(lit("undragged", &[middle, west, east]), [true, false, false]);
    visit.drag("mouse", &[[middle, west]]);
    assert_eq!(lit("dragged", &[middle, west, east]), [false, true, false]);
    // One finger takes the lamp back, and another makes a new one.
    visit.drag("touch", &[[west, middle], [east - 40, east]]);
    assert_eq!(lit("touched", &[middle, west, east]), [true, false, true]);
}

#[test]
fn a_dropped_map_opens_with_its_images() {
    let folder = tempfile::tempdir().unwrap();
    let [map, art] = ["tow\"n é.tmx", "art"].map(|name| folder.path().join(name));
    let text = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="floor" tilewidth="32" tileheight="32" tilecount="1" columns="1">
        <image source="art/tile.png" width="32" height="32"/></tileset>
        <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,0,1</data></layer></map>"#;
    let tile = Image::from_fn(32, 32, |x, y| [x as u8 * 8, y as u8 * 8, 200, 255]);
    fs::create_dir(&art).unwrap();
    fs::write(art.join("tile.png"), formats::encode_png(&tile)).unwrap();
    fs::write(&map, text).unwrap();

    let visit = Visit::start("?paused#scene", false);
    visit.drop(std::slice::from_ref(&map));
    visit.0.wait_for("$('errors').textContent.includes('tile.png')");
    visit.drop(&[art]);
    visit.0.wait_for("$('errors').textContent == ''");
    visit.settle();
    let options = formats::Options { hour: Some(18.5), ..Default::default() };
    let loaded = formats::load(&formats::Disk, &map, &options).unwrap();
    assert_native("dropped", &visit, &loaded.scene, loaded.camera, Fit::Contain);
}

#[test]
fn a_lost_context_and_a_suspended_page_come_back() {
    let visit = Visit::start("?paused#scene", false);
    let lose =
        "window.loser = $('gloaming').getContext('webgl2').getExtension('WEBGL_lose_context');
        loser.loseContext()";
    assert_survives(&visit, lose, Some("CONTEXT_LOST_WEBGL"), "loser.restoreContext()");

    let turn =
        |kind| format!("dispatchEvent(new PageTransitionEvent('{kind}', {{ persisted: true }}))");
    assert_survives(&visit, &turn("pagehide"), None, &turn("pageshow"));
}

#[test]
fn every_game_runs_and_a_finger_starts_it() {
    let visit = Visit::start("?paused#scene", false);
    visit.0.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    for name in gloaming_games::NAMES {
        visit.set("choice", name);
        let title = visit.picture(&format!("{name}-title"));
        visit.drag("touch", &[[ivec2(430, 80), ivec2(380, 160)]]);
        let playing = visit.picture(name);
        assert!(difference(&title, &playing).0 > 1.0, "{name} does not start");
        let greens = || playing.bytes().chunks(4).map(|pixel| pixel[1]);
        assert!(
            greens().min() < Some(60) && greens().max() > Some(150),
            "{name} has dark and light"
        );
    }
    visit.0.wait_for("/^[0-9.]+ ms a frame/.test($('pace').value)");
}
