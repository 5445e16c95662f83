//! Draws meshes into the maps of the sun and the lamps.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat, TextureView};

use super::{
    Forward,
    moments::Moments,
    painter::{Stroke, all},
};
use crate::{
    art::Atlas,
    resources::{DepthRule, Patch, Resources, Start, begin_pass},
    sun::SunPass,
};

pub(super) const IN_SUN: Stroke<'_> =
    Stroke::new("aimed", "in_sun", &[Some(TextureFormat::R32Uint)]);
pub(super) const IN_LAMP: Stroke<'_> =
    Stroke::new("aimed", "in_lamp", &[Some(TextureFormat::Rgba8Unorm)]);

impl Forward {
    /// Uploads the frame, and draws every shadow map: the art's `sun` too.
    pub fn cast_shadows(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
        sun: &mut SunPass,
        sky: Option<TextureView>,
    ) {
        self.painter.sky = sky;
        if self.is_seen() || !self.items.instances.is_empty() {
            self.painter.upload(
                gpu,
                encoder,
                &self.items,
                &mut self.stock.maps,
                self.grid.records(),
            );
            self.painter.set_stage(gpu, encoder, &self.stage);
        }
        self.draw_lamp_maps(gpu, encoder);
        let Self { painter, items, lists, .. } = self;
        let mut cast = |index: usize, gpu: &mut Resources, pass: &mut RenderPass<'_>| {
            let Some(batches) = lists.sun.get(index).filter(|it| !it.is_empty()) else { return };
            painter.begin(gpu, pass, &[]);
            painter.draw(gpu, pass, items, all(batches), IN_SUN);
        };
        self.sun = match self.lens.is_perspective() {
            true => self.cascades.draw(gpu, encoder, atlas, cast),
            false => {
                sun.draw(gpu, encoder, atlas, |gpu, pass| cast(0, gpu, pass));
                sun.outputs.clone()
            }
        };
    }

    /// The texture of the lamps' maps, if any lamp has ever had one.
    pub fn lamp_maps(&self) -> Option<&TextureView> {
        self.moments.as_ref().map(|it| &it.view)
    }

    fn draw_lamp_maps(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder) {
        let Self { lamp_maps: maps, painter, items, .. } = self;
        if maps.faces.is_empty() {
            return;
        }
        let small = self.moments.take_if(|moments| moments.size.cmplt(maps.size).any());
        let size = small.map_or(maps.size, |small| small.size.max(maps.size));
        let moments = self.moments.get_or_insert_with(|| Moments::new(gpu, size));
        let depth = gpu.scratch("lamp depth", moments.size, DepthRule::FORMAT, 1);
        let (outputs, depth) = (&[moments.output()], Some((&depth.view, Start::Cleared)));
        let mut pass = begin_pass(encoder, "lamp maps", outputs, depth, UVec2::ZERO, maps.size);
        for face in maps.faces.iter().filter(|face| !face.batches.is_empty()) {
            let Patch { origin, size } = face.patch;
            pass.set_viewport(
                origin.x as f32,
                origin.y as f32,
                size.x as f32,
                size.y as f32,
                0.0,
                1.0,
            );
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
            painter.begin(gpu, &mut pass, &[]);
            painter.draw(gpu, &mut pass, items, all(&face.batches), IN_LAMP);
        }
        drop(pass);
        moments.soften(gpu, encoder, &maps.faces);
        maps.drawn = Some(maps.wanted);
    }
}
