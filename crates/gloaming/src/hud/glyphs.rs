//! Glyphs' pictures, drawn once at each size and kept in one texture.

use std::collections::HashMap;

use ab_glyph::{Font, GlyphId, point};

use super::layout::{FONT, em};
use crate::{
    glam::{Vec2, vec2},
    wgpu,
};

const SIDE: u32 = 2048;
/// Larger text is drawn at this many pixels to the em, and stretched.
pub const LARGEST: f32 = 1024.0;
/// A pen is placed to this share of a pixel, and sizes are rounded to it.
const STEPS: f32 = 4.0;
/// Light strokes on a dark ground look thinner than they are.
const WEIGHT: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Stamp {
    /// Its top-left corner, from the pixel that the pen is in.
    pub corner: Vec2,
    pub size: Vec2,
    pub texel: Vec2,
}

/// There is no room for another glyph.
pub struct Full;

pub struct Glyphs {
    pub view: wgpu::TextureView,
    room: etagere::AtlasAllocator,
    stamps: HashMap<(GlyphId, u32, u32), Option<Stamp>>,
}

impl Glyphs {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("gloaming glyphs"),
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self {
            view: texture.create_view(&Default::default()),
            room: etagere::AtlasAllocator::new(etagere::size2(SIDE as i32, SIDE as i32)),
            stamps: HashMap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.room.clear();
        self.stamps.clear();
    }

    /// A glyph whose pen is `shift` of the way across a pixel. A space has no stamp.
    pub fn stamp(
        &mut self,
        queue: &wgpu::Queue,
        glyph: GlyphId,
        size: f32,
        shift: f32,
    ) -> Result<Option<Stamp>, Full> {
        let key = (glyph, (size * STEPS).round() as u32, (shift * STEPS) as u32);
        if let Some(&known) = self.stamps.get(&key) {
            return Ok(known);
        }
        let height = key.1 as f32 / STEPS * FONT.height_unscaled() / em();
        let placed = glyph.with_scale_and_position(height, point(key.2 as f32 / STEPS, 0.0));
        let outline = FONT.outline_glyph(placed).filter(|it| it.px_bounds().height() > 0.0);
        let stamp = outline.map(|outline| self.draw(queue, &outline)).transpose()?;
        self.stamps.insert(key, stamp);
        Ok(stamp)
    }

    fn draw(
        &mut self,
        queue: &wgpu::Queue,
        glyph: &ab_glyph::OutlinedGlyph,
    ) -> Result<Stamp, Full> {
        let bounds = glyph.px_bounds();
        let (width, height) = ((bounds.width() as u32).max(1), bounds.height() as u32);
        let place = self.room.allocate(etagere::size2(width as i32, height as i32)).ok_or(Full)?;
        let (x, y) = place.rectangle.min.to_u32().to_tuple();
        let mut pixels = vec![0; (width * height) as usize];
        glyph.draw(|x, y, cover| {
            pixels[(y * width + x) as usize] = (cover.powf(WEIGHT) * 255.0 + 0.5) as u8;
        });
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..self.view.texture().as_image_copy()
            },
            &pixels,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        Ok(Stamp {
            corner: vec2(bounds.min.x, bounds.min.y),
            size: vec2(width as f32, height as f32),
            texel: vec2(x as f32, y as f32),
        })
    }
}
