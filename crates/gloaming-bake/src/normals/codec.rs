//! Normals as pixels.

use glam::{UVec2, Vec3, uvec2};
use gloaming_scene::Image;

pub const NEUTRAL: [u8; 4] = [128, 128, 255, 255];

/// A number from 0 to 2²³, rounded. Unlike a cast, this is done for several at once.
#[inline]
pub fn round(number: f32) -> u32 {
    (number + 8_388_608.0).to_bits() & 0x7f_ffff
}

#[inline]
pub fn encode_unit([x, y, z]: [f32; 3]) -> [u8; 4] {
    let byte = |part: f32| round(part * 127.0 + 128.0);
    (byte(x) | byte(y) << 8 | byte(z) << 16 | 0xff00_0000).to_le_bytes()
}

/// The opaque pixel for a direction: x is right, y up and z towards the viewer.
pub fn encode_normal(normal: Vec3) -> [u8; 4] {
    encode_unit(normal.normalize_or(Vec3::Z).to_array())
}

/// The unit vector that a pixel of a green-up normal map stands for.
pub fn decode_normal([x, y, z, _]: [u8; 4]) -> Vec3 {
    (Vec3::new(x.into(), y.into(), z.into()) - 128.0).normalize_or(Vec3::Z)
}

/// A normal map at a smaller size. Each pixel has the mean direction and opacity of those that it
/// covers.
pub fn shrink_normals(map: &Image, size: UVec2) -> Image {
    let size = size.clamp(UVec2::ONE, map.size());
    Image::from_fn(size.x, size.y, |x, y| {
        let [first, end] = [0, 1].map(|step| (uvec2(x, y) + step) * map.size() / size);
        let pixels = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| map.pixel(x, y)));
        let (sum, opacity) = pixels.fold((Vec3::ZERO, 0), |(sum, opacity), pixel| {
            (sum + decode_normal(pixel) * f32::from(pixel[3]), opacity + u64::from(pixel[3]))
        });
        let [x, y, z, _] = encode_normal(sum);
        [x, y, z, (opacity / u64::from((end - first).element_product())) as u8]
    })
}
