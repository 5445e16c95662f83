//! What an editor needs: small uploads, and pictures of normals and heights.

use gloaming_render::{Channel, Target, wgpu};
use gloaming_scene::{Camera, Filter, Image, Region, Scene, Sprite};

use crate::{assert_alike, dome, noise, rig};

fn showing(image: &Image) -> Scene {
    let mut scene = Scene::new();
    let image = scene.add(image.clone());
    scene.add(Sprite::new(image).filter(Filter::Linear));
    scene
}

#[test]
fn painting_uploads_what_it_touched_and_shows_as_a_fresh_upload_does() {
    let mut kept = rig::fresh();
    // It spans two pages of the atlas, whose seam is in view.
    let mut scene = showing(&noise(2100, 24, 1));
    let handle = scene.iter::<Image>().next().unwrap().0;
    let camera = Camera::new(200, 48).at(1000.25, 0.25).zoom(2.0);
    kept.render(&scene, &camera).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..12 {
        let region = Region::new(random.u32(2030..2060), random.u32(..24), 9, 7);
        let color = [random.u8(..), random.u8(..), 0, random.choice([0, 90, 255]).unwrap()];
        scene.edit(handle, |image| image.paint(region, |_, pixel| *pixel = color));
        let shown = kept.render(&scene, &camera).unwrap();
        assert!((1..=12 * 9).contains(&kept.renderer.stats().pixels_uploaded));
        let image = scene.get(handle).unwrap();
        assert_alike(&shown, &rig::draw(&showing(&image.crop(image.whole())), &camera), 1);
    }
}

#[test]
fn a_scene_that_is_made_again_uploads_nothing() {
    let (mut headless, image, camera) = (rig::fresh(), noise(16, 16, 3), Camera::new(16, 16));
    for uploaded in [256, 0, 0] {
        assert_eq!(headless.render(&showing(&image), &camera).unwrap(), image);
        assert_eq!(headless.renderer.stats().pixels_uploaded, uploaded);
    }
}

#[test]
fn channels_show_normals_and_heights() {
    let mut scene = Scene::new();
    let (map, plain) = (scene.add(dome(32)), scene.add(Image::from_fn(32, 32, |_, _| [255; 4])));
    scene.add(Sprite::new(plain).normal_map(map).at(-32.0, 0.0));
    scene.add(Sprite::rectangle(16.0, 64.0).upright().at(24.0, -32.0));
    let camera = Camera::new(96, 64);
    let [normals, heights] = [Channel::Normals, Channel::Heights].map(|channel| {
        let view = rig::texture(camera.size, wgpu::TextureFormat::Rgba8Unorm, 1);
        rig::record(|renderer, encoder| {
            renderer.channel(&scene, &camera, encoder, Target::new(&view), channel).unwrap()
        });
        rig::read(&view)
    });
    assert_alike(&normals.crop(Region::new(0, 16, 32, 32)), &dome(32), 6);
    let one = |picture: &Image, x, y, color: [u8; 4]| {
        assert_alike(&picture.crop(Region::new(x, y, 1, 1)), &Image::from_fn(1, 1, |_, _| color), 3)
    };
    one(&normals, 48, 30, [128, 128, 255, 255]);
    one(&normals, 72, 30, [128, 0, 128, 255]);
    one(&heights, 48, 30, [20, 23, 66, 255]);
    one(&heights, 72, 15, [219, 77, 92, 255]);
}
