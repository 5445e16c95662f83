//! What wgpu would panic over, or a device could not hold, is an error.

use gloaming_render::{RenderError, Target, wgpu};
use gloaming_scene::{
    BlendMode, Camera, Emitter, Image, MAX_PARTICLES, Scene, Sprite, glam::uvec2,
};
use wgpu::{TextureDimension, TextureFormat, TextureUsages, TextureView, TextureViewDescriptor};

use crate::{dark_floor, rig::*};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

fn stack(dimension: TextureDimension, layers: u32, mip_level_count: u32) -> wgpu::Texture {
    let drawn = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 32, height: 32, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension,
        format: FORMAT,
        usage: drawn | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

fn part(texture: &wgpu::Texture, base_mip_level: u32, base_array_layer: u32) -> TextureView {
    texture.create_view(&TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_mip_level,
        mip_level_count: Some(1),
        base_array_layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

#[test]
fn a_target_or_picture_that_wgpu_would_refuse_is_an_error() {
    let (scene, camera) = (dark_floor(), Camera::new(32, 32));
    let plain = |side, format, samples| texture(uvec2(side, side), format, samples);
    let (one, sampled, small) = (plain(32, FORMAT, 1), plain(32, FORMAT, 4), plain(16, FORMAT, 1));
    let (bgra, floats) =
        (plain(32, TextureFormat::Bgra8Unorm, 1), plain(32, TextureFormat::Rgba32Float, 1));
    let (levels, layers) = (stack(TextureDimension::D2, 1, 3), stack(TextureDimension::D2, 2, 1));
    let [all_levels, all_layers, volume] = [&levels, &layers, &stack(TextureDimension::D3, 2, 1)]
        .map(|texture| texture.create_view(&Default::default()));
    let (top_level, half_level, layer) =
        (part(&levels, 0, 0), part(&levels, 1, 0), part(&layers, 0, 1));
    let of = Target::new;

    record(|renderer, encoder| {
        let unfit = [
            of(&one).format(TextureFormat::Rgba8UnormSrgb),
            of(&one).format(TextureFormat::Bgra8Unorm),
            of(&sampled).resolve(&small),
            of(&sampled).resolve(&bgra),
            of(&sampled).resolve(&sampled),
            of(&sampled).resolve(&all_levels),
            of(&all_levels),
            of(&half_level),
            of(&all_layers),
            of(&volume),
        ];
        let mut outcomes = Vec::from(unfit.map(|it| renderer.render(&scene, &camera, encoder, it)));
        outcomes.extend([
            renderer.overlay(&scene, &camera, encoder, of(&layer)),
            renderer.overlay_from(&scene, &camera, encoder, of(&all_layers), of(&one)),
            renderer.overlay_from(&scene, &camera, encoder, of(&one), of(&sampled).resolve(&one)),
            renderer.stencil(&scene, &camera, encoder, of(&floats), None).map(drop),
        ]);
        for (index, outcome) in outcomes.iter().enumerate() {
            assert!(matches!(outcome, Err(RenderError::Texture(_))), "{index}: {outcome:?}");
        }
        renderer.render(&scene, &camera, encoder, of(&top_level)).unwrap();
        renderer.render(&scene, &camera, encoder, of(&layer)).unwrap();
        renderer.overlay_from(&scene, &camera, encoder, of(&layer), of(&one)).unwrap();
    });
}

#[test]
fn too_many_particles_in_view_are_refused_before_any_is_drawn() {
    let mut scene = Scene::new();
    (0..20).for_each(|_| _ = scene.add(Emitter::default().count(MAX_PARTICLES).size([20.0])));
    let refusal = headless().render(&scene, &Camera::new(32, 32));
    assert!(matches!(refusal, Err(RenderError::Limit(16_000_000, "particles"))));
}

#[test]
fn too_deep_a_pile_of_blended_art_is_refused_before_any_is_drawn() {
    let mut scene = Scene::new();
    (0..5000).for_each(|_| _ = scene.add(Sprite::rectangle(8.0, 8.0).blend(BlendMode::Add)));
    let refusal = headless().render(&scene, &Camera::new(32, 32)).unwrap_err();
    assert!(refusal.to_string().contains("at most 4096 passes"), "{refusal}");
}

#[test]
fn images_that_come_and_go_leave_the_atlas_small() {
    let (mut scene, mut headless) = (Scene::new(), fresh());
    let (sprite, pixels) = (scene.add(Sprite::default()), vec![255; 4 * 120 * 120]);
    for _ in 0..60 {
        let image = scene.add(Image::new(120, 120, pixels.clone()).unwrap());
        scene.edit(sprite, |sprite| sprite.art.image = Some(image));
        assert_eq!(headless.render(&scene, &Camera::new(8, 8)).unwrap().pixel(4, 4), [255; 4]);
        assert!(headless.renderer.stats().gpu_bytes < 1 << 20);
        scene.remove(image);
    }
}
