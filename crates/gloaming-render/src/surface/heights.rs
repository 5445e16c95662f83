//! Turns a height map into one of slopes, so that a bump takes one look-up and not three.

use gloaming_scene::{
    Image, Wrap,
    glam::{IVec2, UVec2, Vec2, ivec2, vec2},
};

use super::made_map;
use crate::mesh::Map;

pub(super) struct Heights {
    /// Red and green are the slopes along u and v, about 128, and blue is the height.
    pub map: Map,
    /// The slope that 255 stands for.
    pub steepest: f32,
}

impl Heights {
    pub fn new(image: &Image, wrap: [Wrap; 2]) -> Self {
        let size = image.size();
        let height = |at: IVec2| {
            let [x, y] = [0, 1].map(|axis| match wrap[axis] {
                Wrap::Repeat => at[axis].rem_euclid(size[axis] as i32) as u32,
                Wrap::Mirror | Wrap::Clamp => at[axis].max(0) as u32,
            });
            let [r, g, b, _] = image.pixel(x, y).map(f32::from);
            (r + g + b) / 765.0
        };
        let slopes: Vec<Vec2> = (0..size.element_product())
            .map(|index| {
                let at = ivec2((index % size.x) as i32, (index / size.x) as i32);
                let rise = |step: IVec2| height(at + step) - height(at - step);
                vec2(rise(IVec2::X), rise(IVec2::Y)) / 2.0 * size.as_vec2()
            })
            .collect();
        let steepest = slopes.iter().map(|slope| slope.abs().max_element()).fold(1e-6, f32::max);
        let packed = Image::from_fn(size.x, size.y, |x, y| {
            let slope = slopes[(y * size.x + x) as usize] / steepest * 127.0 + 128.5;
            let level = height(UVec2::new(x, y).as_ivec2()) * 255.0 + 0.5;
            [slope.x as u8, slope.y as u8, level as u8, 255]
        });
        Self { map: made_map(packed), steepest }
    }
}
