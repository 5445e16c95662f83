//! A host's art among the scene's, held to one scene that has both.

use std::ops::RangeBounds;

use gloaming_render::{Stencil, Target, wgpu};
use gloaming_scene::{
    Camera, Color, Emitter, Image, Light, Mesh, Model, Occluder, ParticleLook, Scene, Sprite,
    glam::{uvec2, vec3},
};

use crate::{rig::*, *};

pub fn cut(view: &wgpu::TextureView, stencil: &Stencil, orders: impl RangeBounds<i32>) {
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let pass =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    stencil.cut(&mut encoder.begin_render_pass(&pass), orders, |_| 0.0);
    GPU.queue.submit([encoder.finish()]);
}

/// A normal-mapped rug of order 1, and a post of order 3.
fn scene() -> Scene {
    let mut scene = Scene::new();
    let (wool, normals) = (scene.add(noise(60, 40, 1)), scene.add(dome(32)));
    scene.add(Sprite::new(wool).normal_map(normals).order(1));
    let post = Sprite::rectangle(10.0, 40.0).upright().color(Color::hex(0x80c040)).order(3);
    let post = scene.add(post.at(5.0, -10.0));
    scene.add(Occluder::cylinder(4.0).height(40.0).attach(post));
    scene.add(Light::point(120.0).at(-30.0, -25.0).z(12.0));
    scene
}

#[test]
fn a_hosts_art_lies_between_the_scenes_by_order() {
    let (camera, floor, chest) = (Camera::new(100, 80), noise(100, 80, 2), noise(20, 20, 3));
    let mut whole = scene();
    for (art, order) in [(&floor, 0), (&chest, 2)] {
        let image = whole.add(art.clone());
        whole.add(Sprite::new(image).order(order));
    }
    let expected = draw(&whole, &camera);

    let (scene, mut own) = (scene(), fresh());
    let view = upload(&floor, wgpu::TextureFormat::Rgba8UnormSrgb);
    let target = Target::new(&view);
    let stencil = record(|_, encoder| own.renderer.stencil(&scene, &camera, encoder, target, None));
    let stencil = stencil.unwrap().unwrap();
    cut(&view, &stencil, ..2);
    let origin = wgpu::Origin3d { x: 40, y: 30, z: 0 };
    GPU.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
        chest.bytes(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(80), ..Default::default() },
        wgpu::Extent3d { width: 20, height: 20, depth_or_array_layers: 1 },
    );
    cut(&view, &stencil, 2..);
    record(|_, encoder| own.renderer.interleave(&scene, &camera, encoder, target, target)).unwrap();
    assert_alike(&read(&view), &expected, 1);
}

#[test]
fn the_scene_over_a_hosts_picture_is_as_one_scene_that_has_both() {
    let (camera, floor) = (Camera::new(100, 80), noise(100, 80, 2));
    let mut whole = scene();
    let image = whole.add(floor.clone());
    whole.add(Sprite::new(image).order(0));
    let (scene, view) = (scene(), upload(&floor, wgpu::TextureFormat::Rgba8UnormSrgb));
    let target = Target::new(&view);
    record(|renderer, encoder| renderer.render_over(&scene, &camera, encoder, target, target))
        .unwrap();
    assert_alike(&read(&view), &draw(&whole, &camera), 1);
}

#[test]
fn the_second_half_reuses_the_first_unless_anything_has_changed() {
    let (camera, mut own) = (Camera::new(100, 80), fresh());
    let changes: [fn(&mut Scene); 3] = [
        |_| {},
        |scene| _ = scene.add(Light::point(60.0).at(30.0, -25.0).z(12.0)),
        |scene| scene.sky.ambient = Some(Color::hex(0x806040)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (mut scene, view) = (scene(), texture(camera.size, wgpu::TextureFormat::Rgba8Unorm, 1));
        let target = Target::new(&view);
        record(|_, encoder| {
            own.renderer.stencil(&scene, &camera, encoder, target, None).unwrap();
            change(&mut scene);
            own.renderer.interleave(&scene, &camera, encoder, target, target).unwrap();
        });
        // Preparing again would find that the stencil had uploaded the images already.
        assert_eq!(own.renderer.stats().pixels_uploaded > 0, index == 0);
        let [found, expected] = [read(&view), draw(&scene, &camera)];
        let rug = |picture: &Image| crop(picture, uvec2(20, 20), uvec2(60, 40));
        assert_alike(&rug(&found), &rug(&expected), 1);
    }
}

#[test]
fn a_cover_hides_meshes_and_particles_and_nothing_else() {
    let (camera, floor) = (Camera::new(100, 80), noise(100, 80, 2));
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let is_covered = |x: u32, y: u32| (x / 3 + y / 3).is_multiple_of(2);
    let cover =
        upload(&Image::from_fn(100, 80, |x, y| [255 * u8::from(is_covered(x, y)); 4]), format);
    let drawn = |scene: &Scene, cover: Option<&wgpu::TextureView>| {
        let view = upload(&floor, format);
        let target = Target::new(&view);
        let done = record(|renderer, encoder| match cover.map(Target::new) {
            Some(it) => renderer.interleave_under(scene, &camera, encoder, [target, it], target),
            None => renderer.interleave(scene, &camera, encoder, target, target),
        });
        done.map(|()| read(&view)).unwrap()
    };
    let mut scene = Scene::new();
    let block = scene.add(Mesh::cuboid(vec3(20.0, 20.0, 20.0)).unwrap());
    scene.add(Model::mesh(block).at(-25.0, -10.0));
    scene.add(Emitter::smoke().at(20.0, -30.0));
    let (bare, covered) = (drawn(&scene, None), drawn(&scene, Some(&cover)));
    assert!(bare.pixel(25, 40) != floor.pixel(25, 40) && bare.pixel(72, 50) != floor.pixel(72, 50));
    let expected = |x, y| if is_covered(x, y) { &floor } else { &bare }.pixel(x, y);
    assert_alike(&covered, &Image::from_fn(100, 80, expected), 1);
}

#[test]
fn there_is_no_stencil_when_no_art_is_in_view() {
    let view = texture(uvec2(20, 20), wgpu::TextureFormat::Rgba8Unorm, 1);
    let (scene, camera) = (scene(), Camera::new(20, 20).at(500.0, 0.0));
    let stencil = record(|renderer, encoder| {
        renderer.stencil(&scene, &camera, encoder, Target::new(&view), None)
    });
    assert!(stencil.unwrap().is_none());
}

#[test]
fn translucent_art_covers_the_meshes_and_particles_that_are_behind_it_and_no_others() {
    let (camera, red) = (Camera::new(100, 80), Color::hex(0xff0000));
    let half = Color::from_linear(vec3(0.5, 0.5, 0.0)).to_bytes();
    for (north, expected) in [(10.0, half), (-10.0, red.to_bytes())] {
        for is_mesh in [false, true] {
            let (mut scene, place) = (Scene::new(), vec3(0.0, north, 20.0 - north));
            scene.add(
                Sprite::rectangle(40.0, 36.0).upright().color(Color::hex(0x00ff00).alpha(0.5)),
            );
            if is_mesh {
                let mesh = scene.add(Mesh::cuboid(vec3(10.0, 4.0, 4.0)).unwrap());
                scene.add(Model::mesh(mesh).color(red).position(place));
            } else {
                let dot = Emitter::default().burst(true).count(1).speed(0.0).spread(0.0);
                scene.add(dot.size([10.0]).look(ParticleLook::Disc).color([red]).position(place));
            }
            let view = upload(&noise(100, 80, 2), wgpu::TextureFormat::Rgba8UnormSrgb);
            let target = Target::new(&view);
            record(|it, encoder| it.render_over(&scene, &camera, encoder, target, target)).unwrap();
            let found = read(&view).pixel(50, 18);
            let is_near = found.iter().zip(expected).all(|(found, it)| found.abs_diff(it) <= 2);
            assert!(is_near, "{north}, {is_mesh}: {found:?} and not {expected:?}");
        }
    }
}
