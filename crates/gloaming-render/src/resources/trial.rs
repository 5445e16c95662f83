//! Draws that show nothing. Many drivers finish compiling a pipeline only when it first draws.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat};

use super::{DepthRule, PipelineKey, Program, Resources, Start, begin_pass, create_sampled};
use crate::features::Features;

impl Resources {
    /// A pass into one pixel that is thrown away.
    pub fn trial_pass<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        format: TextureFormat,
        samples: u32,
        has_depth: bool,
    ) -> RenderPass<'e> {
        let texture =
            |format| create_sampled(&self.device, "trial", UVec2::ONE, format, (1, samples));
        let (color, depth) = (texture(format), has_depth.then(|| texture(DepthRule::FORMAT)));
        let depth = depth.as_ref().map(|depth| (&depth.view, Start::Cleared));
        let outputs = &[color.output(0, Start::Cleared)];
        begin_pass(encoder, "trial", outputs, depth, UVec2::ZERO, UVec2::ONE)
    }

    /// Builds a pipeline of one output, and draws with it from textures that hold nothing.
    pub fn try_out(
        &mut self,
        encoder: &mut CommandEncoder,
        (program, entry, features): (&'static Program, &'static str, Features),
        format: TextureFormat,
        depth: Option<DepthRule>,
    ) {
        let mut pass = self.trial_pass(encoder, format, 1, depth.is_some());
        let (key, formats) = (PipelineKey::new(program, entry, features, &[]), [Some(format)]);
        pass.set_pipeline(&self.pipeline(PipelineKey {
            formats: formats[..].into(),
            depth,
            ..key
        }));
        pass.set_bind_group(0, &self.bind(program, &[]), &[]);
        pass.draw(0..3, 0..1);
    }
}
