//! The texture of the lamps' maps, and the blur and mipmaps of those that are variance maps.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureUsages, TextureView};

use super::lamp_maps::Face;
use crate::{
    features::Features,
    resources::{
        Binding, Charge, Output, Patch, PipelineKey, Program, Resources, Start, begin_pass,
        bytes_of,
    },
};

pub(crate) static SOFTEN: Program = Program {
    name: "soften moments",
    sources: &[super::MOMENTS, include_str!("soften.wgsl")],
    vertex: "face",
    bindings: &[Binding::Frame, Binding::Colors],
};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// `hidden_by_meshes` in WGSL reads no further.
const LEVELS: u32 = 4;

pub(super) struct Moments {
    /// All of its levels.
    pub view: TextureView,
    pub size: UVec2,
    levels: Vec<TextureView>,
    _charge: Charge,
}

fn output(view: &TextureView, start: Start) -> Option<Output<'_>> {
    Some(Output { view, format: FORMAT, resolve: None, start })
}

impl Moments {
    pub fn new(gpu: &mut Resources, size: UVec2) -> Self {
        let size = gpu.uneven(size);
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("gloaming lamp maps"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: LEVELS,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let level = |base_mip_level| {
            let level = wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            };
            texture.create_view(&level)
        };
        Self {
            view: texture.create_view(&Default::default()),
            size,
            levels: (0..LEVELS).map(level).collect(),
            _charge: gpu.charge(bytes_of(&texture)),
        }
    }

    /// What the meshes are drawn into.
    pub fn output(&self) -> Option<Output<'_>> {
        output(&self.levels[0], Start::Cleared)
    }

    pub fn soften(&self, gpu: &mut Resources, encoder: &mut CommandEncoder, faces: &[Face]) {
        let blurred = || faces.iter().filter(|face| face.blur > 0.0);
        if blurred().next().is_none() {
            return;
        }
        let between = gpu.scratch("half blurred moments", self.size, FORMAT, 1).view;
        let blurs =
            [("blur", &self.levels[0], &between, 0, 0), ("blur", &between, &self.levels[0], 0, 1)];
        let halvings = (1..)
            .zip(self.levels.windows(2))
            .map(|(level, pair)| ("halve", &pair[0], &pair[1], level, 0));
        for (entry, from, to, level, axis) in blurs.into_iter().chain(halvings) {
            let outputs = &[output(to, if level == 0 { Start::Kept } else { Start::Cleared })];
            let mut pass =
                begin_pass(encoder, entry, outputs, None, UVec2::ZERO, self.size >> level);
            pass.set_pipeline(&gpu.pipeline(PipelineKey::new(
                &SOFTEN,
                entry,
                Features::empty(),
                outputs,
            )));
            pass.set_bind_group(0, &gpu.bind(&SOFTEN, &[Some(from)]), &[]);
            for face in blurred().filter(|face| !face.batches.is_empty()) {
                let Patch { origin, size } = face.patch;
                let settings = ((face.blur * 64.0) as u32) << 13 | size.x << 1 | axis;
                pass.set_scissor_rect(
                    origin.x >> level,
                    origin.y >> level,
                    size.x >> level,
                    size.y >> level,
                );
                pass.draw(0..3, settings..settings + 1);
            }
        }
    }
}
