//! A warm frame makes nothing, and a prepared one compiles nothing.

use std::{cell::RefCell, sync::Once};

use fastrand::Rng;
use gloaming_render::{Headless, Quality, Renderer, Target, wgpu};
use gloaming_scene::{
    Blend, BlendMode, Bloom, Camera, Color, Emitter, Light, Mesh, MeshMaterial, Mirror, Model,
    Occluder, Orbit, Projection, Scene, Side, SkyBox, SkyPicture, Sorting, Sprite, Sun,
    glam::{Vec2, vec2, vec3},
};

use super::{
    prepared,
    toys::{Kind, Toys},
};
use crate::{assert_alike, noise, rig::*};

thread_local! {
    static CREATED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Reads wgpu's own log of the calls that it is given.
struct Eavesdropper;

impl log::Log for Eavesdropper {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target() == "wgpu_core::device::global"
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let call = record.args().to_string();
            let creates = call.contains("::create_") && !call.contains("command_encoder");
            CREATED
                .with_borrow_mut(|all| all.as_mut().map(|all| all.extend(creates.then_some(call))));
        }
    }

    fn flush(&self) {}
}

/// All but the encoders that wgpu was asked to create.
fn created_by(work: impl FnOnce()) -> Vec<String> {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| log::set_logger(&Eavesdropper).unwrap());
    CREATED.set(Some(Vec::new()));
    log::set_max_level(log::LevelFilter::Trace);
    work();
    log::set_max_level(log::LevelFilter::Off);
    CREATED.take().unwrap()
}

#[test]
fn a_warm_frame_of_a_moving_scene_creates_nothing() {
    let mut headless = prepared();
    // Until what other tests have left in the renderer is freed.
    (0..310).for_each(|_| drop(headless.render(&Scene::new(), &Camera::new(4, 4)).unwrap()));
    for seed in 0..4 {
        let mut scene = Toys::full(seed, &Kind::ALL).scene;
        let first_hour = scene.sky.hour;
        let mut lap = |phase: f32| {
            for step in 0..16 {
                let share = (step as f32 + phase) / 16.0;
                let (at, zoom) = (gloaming_scene::turn(share * 360.0) * 20.0, 2.0 + share);
                scene.time = f64::from(share) * 4.0;
                scene.sky.hour = first_hour.map(|_| share * 24.0);
                headless
                    .render(
                        &scene,
                        &Camera::new(140, 136).at(at.x, at.y).zoom(zoom).background(Color::BLACK),
                    )
                    .unwrap();
            }
        };
        assert!(!created_by(|| [0.0, 0.5].into_iter().for_each(&mut lap)).is_empty());
        assert_eq!(created_by(|| lap(0.25)), [""; 0], "seed {seed}");
    }
}

#[test]
fn a_prepared_renderer_draws_what_an_unprepared_one_does() {
    let camera = Camera::new(60, 44).background(Color::BLACK);
    let mixes: [&[Kind]; 6] = [
        &[],
        &[Kind::Image, Kind::Sprite],
        &[Kind::Light, Kind::Occluder],
        &[Kind::Image, Kind::Tileset, Kind::Layer, Kind::Zone, Kind::Settings],
        &[Kind::Mesh, Kind::Material, Kind::Model],
        &[Kind::Emitter, Kind::Debris, Kind::Fluid],
    ];
    for (seed, kinds) in (0..).zip(mixes) {
        let scene = Toys::full(seed, kinds).scene;
        let found = prepared().render(&scene, &camera).unwrap();
        assert_alike(&found, &draw(&scene, &camera), 2);
    }
}

/// Each adds something to a floor under a lamp.
type Addition = fn(&mut Scene);

/// Prepares for them all at once, with a floor in view, and then draws random mixes of them.
fn assert_no_stall(
    camera: &Camera,
    quality: Quality,
    additions: &[Addition],
    record_frame: impl Fn(&mut Renderer, &Scene, &Camera, &mut wgpu::CommandEncoder, Target<'_>),
) {
    let scene_with = |chosen: &dyn Fn(usize) -> bool| {
        let mut scene = Scene::new();
        scene.add(Sprite::rectangle(300.0, 300.0));
        (0..additions.len()).filter(|&at| chosen(at)).for_each(|at| additions[at](&mut scene));
        scene
    };
    let mut renderer = Renderer::new(&GPU.adapter, &GPU.device, &GPU.queue);
    renderer.quality = quality;
    renderer.repertoire.add(&scene_with(&|_| true));
    let view = upload(&noise(camera.size.x, camera.size.y, 1), wgpu::TextureFormat::Rgba8UnormSrgb);
    let mut rng = Rng::with_seed(1);
    for frame in 0..40 {
        let chosen = if frame == 0 { 0 } else { rng.u32(..) };
        let scene = scene_with(&|at| chosen >> at & 1 != 0);
        record(|_, encoder| {
            record_frame(&mut renderer, &scene, camera, encoder, Target::new(&view))
        });
        assert_eq!(renderer.stats().pipelines_built > 0, frame == 0, "{chosen:b}");
    }
}

#[test]
fn rarer_lamps_cause_no_stall_in_a_hosts_picture_at_half_quality() {
    let additions: [Addition; 6] = [
        |scene| _ = scene.add(Light::point(40.0).z(9.0).glow(0.1)),
        |scene| {
            _ = scene.add(
                Light::chain(20.0, [Vec2::ZERO, vec2(9.0, 2.0)], Side::Both)
                    .blend(Blend::Max)
                    .shadows(false),
            )
        },
        |scene| {
            _ = scene.add(Light::point(30.0).at(9.0, 0.0).blend(Blend::Subtract).shadows(false))
        },
        |scene| _ = scene.add(Occluder::cylinder(3.0).at(-12.0, 0.0).height(4.0).z(2.0)),
        |scene| _ = scene.add(Sprite::rectangle(8.0, 14.0).upright().mask(2)),
        |scene| scene.post.bloom = Some(Bloom::default()),
    ];
    assert_no_stall(
        &Camera::new(60, 44),
        Quality::Half,
        &additions,
        |it, scene, camera, encoder, target| {
            let stencil = it.stencil(scene, camera, encoder, target, None).unwrap();
            assert!(stencil.is_some());
            it.interleave(scene, camera, encoder, target, target).unwrap();
        },
    );
}

#[test]
fn blend_modes_cause_no_stall_and_create_nothing_once_warm() {
    fn square(mode: BlendMode) -> Sprite {
        Sprite::rectangle(12.0, 12.0).blend(mode)
    }
    let additions: [Addition; 8] = [
        |scene| _ = scene.add(Light::point(40.0).z(9.0)),
        |scene| _ = scene.add(square(BlendMode::Multiply)),
        |scene| _ = scene.add(square(BlendMode::Add).upright().lit(false)),
        |scene| _ = scene.add(square(BlendMode::Screen).z(4.0)),
        |scene| {
            let image = scene.add(noise(8, 8, 1));
            scene.add(Sprite::new(image).blend(BlendMode::Overlay).sorting(Sorting::Overhead));
        },
        |scene| _ = scene.add(square(BlendMode::Normal).upright().at(3.0, 3.0)),
        |scene| _ = scene.add(square(BlendMode::Normal).upright().sorting(Sorting::Scenery)),
        |scene| _ = scene.add(square(BlendMode::Normal).z(2.0).color(Color::WHITE.alpha(0.5))),
    ];
    let camera = Camera::new(60, 44).background(Color::BLACK);
    assert_no_stall(&camera, Quality::Full, &additions, |it, scene, camera, encoder, target| {
        it.render(scene, camera, encoder, target).unwrap();
    });

    let (mut scene, mut headless) = (Scene::new(), fresh());
    additions.iter().for_each(|add| add(&mut scene));
    headless.renderer.repertoire.add(&scene);
    let created = [0.0, 3.0, 6.0, 9.0].map(|x| {
        headless.render(&scene, &camera.at(x, 0.0)).unwrap();
        headless.renderer.stats().resources_created
    });
    assert!(created[0] > 0 && created[1..] == [0; 3], "{created:?}");
}

#[test]
fn meshes_under_chains_and_among_halos_cause_no_stall_from_the_side() {
    let additions: [Addition; 5] = [
        |scene| _ = scene.add(Light::chain(30.0, [Vec2::ZERO, vec2(20.0, 2.0)], Side::Both)),
        |scene| scene.sun = Some(Sun::default()),
        |scene| {
            let halo = Sprite::rectangle(30.0, 30.0).lit(false).color(Color::WHITE.alpha(0.5));
            scene.add(halo.z(5.0));
        },
        |scene| _ = scene.add(Emitter::sparks().scale(0.2)),
        |scene| {
            let ball = scene.add(Mesh::sphere(6.0, 8).unwrap());
            scene.add(Model::mesh(ball).at(0.0, 12.0));
        },
    ];
    let camera = Camera::new(60, 44).projection(Projection::Side);
    assert_no_stall(&camera, Quality::Full, &additions, |it, scene, camera, encoder, target| {
        it.render(scene, camera, encoder, target).unwrap();
    });
}

#[test]
fn nothing_causes_a_stall_in_perspective() {
    let additions: [Addition; 6] = [
        |scene| _ = scene.add(Light::cone(60.0, 0.0, 90.0).at(-20.0, 0.0).z(9.0)),
        |scene| scene.sun = Some(Sun::default()),
        |scene| {
            _ = scene.add(Sprite::rectangle(8.0, 14.0).upright().color(Color::WHITE.alpha(0.5)))
        },
        |scene| _ = scene.add(Emitter::sparks().scale(0.2).orbit(Orbit::new(5.0, 90.0))),
        |scene| {
            let ball = scene.add(Mesh::sphere(6.0, 8).unwrap());
            scene.add(Model::mesh(ball).z(6.0));
        },
        |scene| {
            let (sky, slab) =
                (scene.add(noise(32, 16, 2)), Mesh::cuboid(vec3(5.0, 5.0, 5.0)).unwrap());
            scene.sky_box = Some(SkyBox::new(SkyPicture::Panorama(sky)));
            let (slab, mirror) =
                (scene.add(slab), scene.add(MeshMaterial::default().effect(Mirror::default())));
            scene.add(Model::mesh(slab).material(mirror).at(14.0, 0.0));
        },
    ];
    let camera = Camera::new(60, 44).in_perspective();
    assert_no_stall(&camera, Quality::Full, &additions, |it, scene, camera, encoder, target| {
        it.render(scene, camera, encoder, target).unwrap();
    });
}

#[test]
fn a_repertoire_outlasts_its_device_and_is_built_only_once() {
    let (mut scene, camera, mut headless) =
        (Scene::new(), Camera::new(20, 20), Headless::new().unwrap());
    scene.add(Sprite::rectangle(20.0, 20.0));
    let lamp = scene.add(Light::cone(20.0, 0.0, 60.0).enabled(false));
    for _ in 0..2 {
        headless.renderer.repertoire.add(&scene);
        headless.render(&scene, &camera).unwrap();
        assert!(headless.renderer.stats().pipelines_built > 0);
        for enabled in [true, false] {
            scene.edit(lamp, |lamp| lamp.enabled = enabled);
            headless.renderer.repertoire.add(&scene);
            headless.render(&scene, &camera).unwrap();
            assert_eq!(headless.renderer.stats().pipelines_built, 0);
        }
        headless.gpu().device.destroy();
    }
}
