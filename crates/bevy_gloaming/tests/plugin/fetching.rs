//! Images whose pixels are only on the GPU.

use bevy::{
    asset::RenderAssetUsages,
    camera::{RenderTarget, visibility::RenderLayers},
};

use crate::*;

#[test]
fn art_and_maps_that_have_left_the_cpu_are_lit_all_the_same() {
    test(|rig| {
        rig.camera(());
        let mut scene = dark_floor();
        lamp_and_post(rig, &mut scene);
        let formats = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm];
        for (x, format) in [0.0, 40.0].into_iter().zip(formats) {
            let (art, normals) = (blob(22, 36, 3), bumps(11, 18));
            let mut images = [&art, &normals].map(bevy_image);
            images[1].texture_descriptor.format = format;
            let [sent_art, sent_normals] = images.map(|image| {
                rig.world_mut()
                    .add_asset(Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..image })
            });
            rig.draw();
            assert!(rig.world().resource::<Assets<Image>>().get(&sent_art).unwrap().data.is_none());
            let lighting = SpriteLighting::upright().normal_map(sent_normals);
            rig.spawn((Sprite::from_image(sent_art), lighting, at(x, 18.0, 0.0)));
            let [art, normals] = [art, normals].map(|image| scene.add(image));
            scene.add(gs::Sprite::new(art).upright().normal_map(normals).at(x, 0.0));
        }
        let expected = rig.expect(&scene, &view());
        rig.until(|_, picture| difference(picture, &expected).is_none());
    });
}

#[test]
fn a_sprite_follows_what_a_camera_draws_into_its_image() {
    test(|rig| {
        rig.camera(());
        // It is lit from behind, so only its emissive map shows.
        rig.spawn((Light::point(1e6), at(0.0, 40.0, 0.0)));
        let format = TextureFormat::Rgba8UnormSrgb;
        let screen: Handle<Image> =
            rig.world_mut().add_asset(Image::new_target_texture(16, 16, format, None));
        let target = RenderTarget::from(screen.clone());
        let camera = rig.spawn((Camera2d, target, Msaa::Off, RenderLayers::layer(1)));
        let sign = Sprite::from_color(Color::WHITE, vec2(20.0, 20.0));
        rig.spawn((sign, SpriteLighting::upright().emissive_map(screen)));
        for [r, g, b] in [[255, 0, 0], [0, 0, 255]] {
            let color = Color::srgb_u8(r, g, b);
            rig.entity(camera).get_mut::<Camera>().unwrap().clear_color = color.into();
            rig.until(|_, picture| shown(picture, 0, 0) == [r, g, b, 255]);
        }
    });
}
