//! Takes meshes and particles out from under what a host has drawn over them.

use gloaming_scene::glam::UVec2;
use wgpu::CommandEncoder;

use super::Layers;
use crate::{
    Target,
    art::FLATTEN,
    features::Features,
    resources::{PipelineKey, Resources, Start, begin_pass},
};

impl Layers {
    /// Erases them by the opacity of `cover`.
    pub fn hide_under(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        cover: Target<'_>,
        size: UVec2,
    ) {
        let [colors, excess, emitted] = self.textures.each_ref().map(Option::as_ref);
        let (solid, clear) = (colors.filter(|_| self.has_solid), colors.filter(|_| self.has_clear));
        for (texture, layer) in [
            (solid, 0),
            (clear, 1),
            (clear.filter(|_| self.is_veiled), 2),
            (excess, 0),
            (emitted, 0),
        ] {
            let Some(texture) = texture else { continue };
            let outputs = &[texture.output(layer, Start::Kept)];
            let key = PipelineKey::new(&FLATTEN, "opacity", Features::empty(), outputs);
            let mut pass = begin_pass(encoder, "cover", outputs, None, UVec2::ZERO, size);
            pass.set_pipeline(&gpu.pipeline(PipelineKey { erases: true, ..key }));
            pass.set_bind_group(0, &gpu.bind(&FLATTEN, &[Some(cover.view)]), &[]);
            self.patches().iter().for_each(|patch| patch.cover(&mut pass));
        }
    }
}
