use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, RenderPass};

use super::{Binding, PipelineKey, Program, Resources, Start, Texture, begin_pass};
use crate::features::Features;

static WIPE: Program = Program {
    name: "wipe",
    sources: &["@fragment fn zero() -> @location(0) vec4u { return vec4u(); }"],
    vertex: "cover",
    bindings: &[Binding::Frame],
};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub origin: UVec2,
    pub size: UVec2,
}

impl Patch {
    pub fn whole(size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size }
    }

    /// Draws the triangle that covers the viewport, within this alone.
    pub fn cover(self, pass: &mut RenderPass<'_>) {
        pass.set_scissor_rect(self.origin.x, self.origin.y, self.size.x, self.size.y);
        pass.draw(0..3, 0..1);
    }
}

impl Resources {
    /// How a pass is to start, to find zeros in these patches of a texture of words. A software
    /// rasteriser clears wide texels far more slowly than it draws them.
    pub fn zeroed(
        &mut self,
        encoder: &mut CommandEncoder,
        words: &Texture,
        size: UVec2,
        patches: &[Patch],
    ) -> Start {
        if !self.is_software {
            return Start::Cleared;
        }
        let outputs = &[words.output(0, Start::Kept)];
        let mut pass = begin_pass(encoder, WIPE.name, outputs, None, UVec2::ZERO, size);
        pass.set_pipeline(&self.pipeline(PipelineKey::new(
            &WIPE,
            "zero",
            Features::empty(),
            outputs,
        )));
        pass.set_bind_group(0, &self.bind(&WIPE, &[]), &[]);
        patches.iter().for_each(|patch| patch.cover(&mut pass));
        Start::Kept
    }
}
