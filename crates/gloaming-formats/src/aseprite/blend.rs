//! How a layer's colour mixes with what is behind it.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, vec3};
use gloaming_scene::Color;

/// Gives the colour that comes of one at the back and one in front.
type Mix = fn(Vec3, Vec3) -> Vec3;

#[derive(Clone, Copy)]
pub struct Blend {
    /// None for paint that only covers.
    mix: Option<Mix>,
    opacity: f32,
}

impl Blend {
    /// None for a mode that is unknown.
    pub fn new(mode: BlendMode, opacity: u8) -> Option<Self> {
        let opacity = f32::from(opacity) / 255.0;
        let mix: Mix = match mode {
            BlendMode::Normal => return Some(Self { mix: None, opacity }),
            BlendMode::Multiply => |back, front| back * front,
            BlendMode::Screen => screen,
            BlendMode::Overlay => |back, front| hard_light(front, back),
            BlendMode::Darken => Vec3::min,
            BlendMode::Lighten => Vec3::max,
            BlendMode::ColorDodge => |back, front| divide(back, 1.0 - front),
            BlendMode::ColorBurn => |back, front| 1.0 - divide(1.0 - back, front),
            BlendMode::HardLight => hard_light,
            BlendMode::SoftLight => soft_light,
            BlendMode::Difference => |back, front| (back - front).abs(),
            BlendMode::Exclusion => |back, front| back + front - 2.0 * back * front,
            BlendMode::Hue => |back, front| as_bright(as_vivid(front, back), back),
            BlendMode::Saturation => |back, front| as_bright(as_vivid(back, front), back),
            BlendMode::Color => |back, front| as_bright(front, back),
            BlendMode::Luminosity => as_bright,
            BlendMode::Addition => |back, front| (back + front).min(Vec3::ONE),
            BlendMode::Subtract => |back, front| (back - front).max(Vec3::ZERO),
            BlendMode::Divide => divide,
            BlendMode::Unknown(_) => return None,
        };
        Some(Self { mix: Some(mix), opacity })
    }

    pub fn faded(self, opacity: u8) -> Self {
        Self { opacity: self.opacity * f32::from(opacity) / 255.0, ..self }
    }

    /// Where the back is clear, the front keeps its own colour.
    pub fn apply(self, back: [u8; 4], front: [u8; 4]) -> [u8; 4] {
        if front[3] == 0 || self.opacity == 0.0 {
            return back;
        } else if self.opacity == 1.0 && (back[3] == 0 || front[3] == 255 && self.mix.is_none()) {
            return front;
        }
        let [back, front] = [back, front].map(|it| Color::from_bytes(it).to_vec4());
        let (own, cover) = (front.truncate(), front.w * self.opacity);
        let mixed = self.mix.map_or(own, |mix| own.lerp(mix(back.truncate(), own), back.w));
        let a = cover + back.w * (1.0 - cover);
        let [r, g, b] = back.truncate().lerp(mixed, cover / a).to_array();
        Color { r, g, b, a }.to_bytes()
    }
}

fn screen(back: Vec3, front: Vec3) -> Vec3 {
    back + front - back * front
}

fn divide(back: Vec3, front: Vec3) -> Vec3 {
    (back / front.max(Vec3::splat(f32::EPSILON))).min(Vec3::ONE)
}

fn hard_light(back: Vec3, front: Vec3) -> Vec3 {
    Vec3::select(front.cmple(Vec3::splat(0.5)), 2.0 * back * front, screen(back, 2.0 * front - 1.0))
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
