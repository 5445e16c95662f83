//! However a scene came to be as it is, its picture is that of the same scene built fresh.

use fastrand::Rng;
use gloaming_render::Headless;
use gloaming_scene::{Camera, Color, Image, Light, Occluder, glam::vec2};

use super::{
    REPERTOIRE, prepared,
    toys::{Kind, Toys},
};
use crate::rig;

fn most_apart(one: &Image, other: &Image) -> u8 {
    one.bytes().iter().zip(other.bytes()).map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

/// Makes edits, and now and then resizes the view or lets time pass. A fresh scene is drawn by
/// another renderer, so that it clears nothing out of the caches of the one that lasts.
fn endure(
    (seed, kinds, frames): (u64, &[Kind], u32),
    mut lasting: impl FnMut(u32, &Toys, &Camera) -> Image,
    other: &mut Headless,
) {
    let (mut toys, mut rng) = (Toys::full(seed, kinds), Rng::with_seed(seed));
    let mut camera = Camera::new(60, 44).background(Color::BLACK);
    let mut unlike = Vec::new();
    for frame in 0..frames {
        match rng.u8(..12) {
            0 => camera.size = (rng.u32(33..63), rng.u32(33..48)).into(),
            1 => camera = camera.at(rng.f32() * 8.0, rng.f32() * 8.0).zoom(0.8 + rng.f32()),
            // An emitter that is moved as time passes leaves a trail, which a fresh one lacks.
            2 => toys.scene.time += rng.f64(),
            _ => (0..rng.u8(1..16)).for_each(|_| toys.edit(&mut rng, kinds)),
        }
        let (found, expected) =
            (lasting(frame, &toys, &camera), other.render(&toys.fresh(), &camera));
        let levels = most_apart(&found, &expected.unwrap());
        // Lamps may be summed in another order.
        unlike.extend((levels > 1).then_some((frame, levels)));
    }
    assert_eq!(unlike, [], "frames, and by how many levels they differ");
}

#[test]
fn thousands_of_edits_of_every_kind_leave_no_trace_and_build_no_pipeline() {
    let mut lasting = rig::fresh();
    lasting.renderer.repertoire = REPERTOIRE.clone();
    let mut stalls = Vec::new();
    let draw = |frame, toys: &Toys, camera: &Camera| {
        let picture = lasting.render(&toys.scene, camera).unwrap();
        stalls.extend((lasting.renderer.stats().pipelines_built > 0).then_some(frame));
        picture
    };
    endure((1, &Kind::ALL, 400), draw, &mut prepared());
    assert_eq!(stalls, [0]);
}

#[test]
fn overlapping_panes_tint_alike_wherever_they_came_from() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut scatter = |span: f32| (vec2(rng.f32(), rng.f32()) - 0.5) * span;
        let colors = [0x60c0ff, 0xff8060, 0x80ff70, 0x60c0ff, 0xffe040];
        let panes = colors.map(|color| Occluder::rectangle(9.0, 1.5).color(Color::hex(color)));
        let places = colors.map(|_| scatter(8.0));
        let lamp = Light::point(90.0).at(3.0, -20.0).z(14.0).source_radius((seed % 2 * 2) as f32);
        let [still, moved] = [0.0, 3000.0].map(|span| {
            let (mut scene, camera) = (Toys::new().scene, Camera::new(120, 90).zoom(2.0));
            scene.add(lamp.clone());
            let starts = panes.iter().zip(places).map(|(pane, place)| {
                let height = (seed % 4 < 2).then_some(9.0);
                Occluder { height, ..pane.clone() }.position(place + scatter(span))
            });
            let handles = Vec::from_iter(starts.map(|pane| scene.add(pane)));
            for (pane, place) in handles.into_iter().zip(places).rev() {
                rig::draw(&scene, &camera);
                scene.edit(pane, |pane| pane.position = place.extend(0.0));
            }
            rig::draw(&scene, &camera)
        });
        assert!(most_apart(&still, &moved) <= 1, "seed {seed}: {}", most_apart(&still, &moved));
    }
}

#[test]
fn a_lost_device_leaves_no_trace() {
    // Each loss compiles its frames' shaders again, so these are kinds whose shaders are small.
    let kinds = [Kind::Image, Kind::Tileset, Kind::Layer, Kind::Mesh, Kind::Model, Kind::Debris];
    let (mut lasting, mut devices) = (Headless::new().unwrap(), Vec::new());
    let draw = |frame: u32, toys: &Toys, camera: &Camera| {
        if frame % 10 == 9 {
            devices.push(lasting.gpu().device.clone());
            lasting.gpu().device.destroy();
        }
        let picture = lasting.render(&toys.scene, camera).unwrap();
        assert!(!devices.contains(&lasting.gpu().device));
        picture
    };
    endure((2, &kinds, 50), draw, &mut rig::fresh());
}
