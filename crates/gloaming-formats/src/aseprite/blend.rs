//! The blend modes that the loader gets wrong: soft light, and those that part a colour's hue from
//! its brightness.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, vec3};
use gloaming_scene::Color;
use image::RgbaImage;

/// Gives the colour that comes of one at the back and one in front.
pub type Blend = fn(Vec3, Vec3) -> Vec3;

pub fn of(mode: BlendMode) -> Option<Blend> {
    Some(match mode {
        BlendMode::SoftLight => soft_light,
        BlendMode::Hue => |back, front| as_bright(as_vivid(front, back), back),
        BlendMode::Saturation => |back, front| as_bright(as_vivid(back, front), back),
        BlendMode::Color => |back, front| as_bright(front, back),
        BlendMode::Luminosity => as_bright,
        _ => return None,
    })
}

/// Paints a layer over what is there. Where that is clear, the layer keeps its own colour.
pub fn paint(canvas: &mut RgbaImage, layer: &RgbaImage, blend: Blend) {
    for (pixel, over) in canvas.pixels_mut().zip(layer.pixels()).filter(|it| it.1[3] > 0) {
        let [back, front] = [pixel.0, over.0].map(|it| Color::from_bytes(it).to_vec4());
        let mixed = front.truncate().lerp(blend(back.truncate(), front.truncate()), back.w);
        let a = front.w + back.w * (1.0 - front.w);
        let [r, g, b] = back.truncate().lerp(mixed, front.w / a).to_array();
        pixel.0 = Color { r, g, b, a }.to_bytes();
    }
}

fn soft_light(back: Vec3, front: Vec3) -> Vec3 {
    let lifted =
        back.map(|it| if it <= 0.25 { ((16.0 * it - 12.0) * it + 4.0) * it } else { it.sqrt() });
    let step = Vec3::select(front.cmple(Vec3::splat(0.5)), back * (1.0 - back), lifted - back);
    back + (2.0 * front - 1.0) * step
}

/// A colour that is as bright as the `model`. It gives up vividness to stay within black and white.
fn as_bright(color: Vec3, model: Vec3) -> Vec3 {
    let brightness = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (grey, tint) = (brightness(model), color - brightness(color));
    let room = [grey / tint.min_element().abs(), (1.0 - grey) / tint.max_element().abs()];
    grey + tint * room.into_iter().fold(1.0, f32::min).max(0.0)
}

/// A colour whose channels lie as far apart as the `model`'s.
fn as_vivid(color: Vec3, model: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * spread(model) / spread(color).max(f32::EPSILON)
}
