use gloaming_render::{Blur, RenderError};
use gloaming_scene::glam::{IVec2, Vec4, ivec2};

use super::*;

fn convolved(image: &Image, sigma: f32) -> Image {
    Image::from_fn(image.size().x, image.size().y, |x, y| {
        let (mut sum, mut total) = (Vec4::ZERO, 0.0);
        for offset in (0..81).map(|tap| ivec2(tap % 9, tap / 9) - 4) {
            let at = (uvec2(x, y).as_ivec2() + offset).max(IVec2::ZERO).as_uvec2();
            let weight = (-offset.length_squared() as f32 / (2.0 * sigma * sigma)).exp();
            sum += Vec4::from(image.pixel(at.x, at.y).map(f32::from)) * weight;
            total += weight;
        }
        (sum / total).round().to_array().map(|part| part as u8)
    })
}

#[test]
fn the_blur_equals_a_direct_convolution() {
    let mut blur = Blur::new(&GPU.adapter, &GPU.device);
    let stark = mapped(&noise(61, 37, 5), |pixel| pixel.map(|part| part / 128 * 255));
    for image in [noise(300, 41, 4), stark, noise(1, 3, 6)] {
        for sigma in [0.01, 0.5, 1.0, 2.0, 3.5, 100.0] {
            let view = upload(&image, TextureFormat::Rgba8Unorm);
            record(|_, encoder| blur.draw(encoder, &view, Target::new(&view), sigma)).unwrap();
            assert_alike(&read(&view), &convolved(&image, sigma), 1);
        }
    }
}

#[test]
fn the_blur_refuses_what_it_cannot_do() {
    let mut blur = Blur::new(&GPU.adapter, &GPU.device);
    let [small, large] =
        [8, 9].map(|side| texture(UVec2::splat(side), TextureFormat::Rgba8Unorm, 1));
    let words = texture(UVec2::splat(8), TextureFormat::R32Uint, 1);
    let mut run = |source, target, sigma| {
        record(|_, encoder| blur.draw(encoder, source, Target::new(target), sigma)).unwrap_err()
    };
    assert!(matches!(run(&large, &small, 1.0), RenderError::Viewport { .. }));
    assert!(matches!(run(&words, &small, 1.0), RenderError::Texture(_)));
    assert!(matches!(run(&small, &large, f32::NAN), RenderError::Sigma(_)));
}
