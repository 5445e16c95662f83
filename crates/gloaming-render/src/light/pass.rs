//! Draws the rounds into the light map.

use gloaming_scene::glam::{UVec2, uvec2};

use super::{Lighting, lists::Round};
use crate::{
    art::{Atlas, Layer},
    features::Features,
    resources::{
        Binding, Cover, DepthRule, Patch, PipelineKey, Program, Resources, Start, Texture,
        begin_pass,
    },
    view::View,
};

pub(crate) static PROGRAM: Program = Program {
    name: "light",
    sources: &[
        include_str!("../shaders/records.wgsl"),
        include_str!("../shaders/atlas.wgsl"),
        include_str!("../shaders/place.wgsl"),
        include_str!("../shaders/light_map.wgsl"),
        include_str!("row.wgsl"),
        include_str!("shadow.wgsl"),
        include_str!("penumbra.wgsl"),
        include_str!("lid.wgsl"),
        crate::mesh::MOMENTS,
        crate::mesh::LAMP_MAP,
        include_str!("lamp.wgsl"),
        include_str!("../sun/rays.wgsl"),
        include_str!("../sun/shine.wgsl"),
        include_str!("lists.wgsl"),
        include_str!("light.wgsl"),
    ],
    vertex: "cover",
    bindings: {
        use Binding::*;
        &[
            Frame,
            Records,
            FilterableLayers,
            Sampler,
            Words,
            WordLayers,
            Records,
            WordMap,
            Pairs,
            Colors,
        ]
    },
};

/// All of the pass's WGSL but its last file, for what is lit as it is drawn.
pub(crate) static SOURCES: &[&str] = PROGRAM.sources.split_last().unwrap().1;

pub(super) const SOFT: Features = Features::SOFT_SHADOWS.union(Features::FAR_WEDGES);
const SHADOWS: Features =
    SOFT.union(Features::HARD_SHADOWS).union(Features::FAINT_SHADOWS).union(Features::FACES);
const LAMPS: Features = SHADOWS.union(Features::CLEAR_LAMPS).union(Features::LAMP_SHAPES);

/// What a tile does without if it has no lamps, only clear ones, none that are soft, or any.
pub(super) const CLASSES: [Features; 4] = [LAMPS, SHADOWS, SOFT, Features::empty()];

impl Lighting {
    /// Gives the light map for the art's places, or the veil's, unless the light is even.
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        atlas: &Atlas,
        layer: &Layer,
        lamp_maps: Option<&wgpu::TextureView>,
    ) -> Option<Texture> {
        let (places, is_veil) = (layer.places.as_ref(), !layer.patches.is_empty());
        let names =
            if is_veil { ["veil light", "more veil light"] } else { ["light", "more light"] };
        let block = uvec2(4, if self.sheen().is_empty() { 2 } else { 1 });
        let in_blocks = |pixels: UVec2| (pixels + block - 1) / block;
        let size = in_blocks(view.light_size());
        let patches = layer.patches.iter().filter(|_| places.is_some());
        let patches: Vec<_> = patches
            .map(|patch| Patch { origin: patch.origin / block, size: in_blocks(patch.size) })
            .collect();
        let [sun, sun_map, sun_glass] = self.sun.outputs.each_ref().map(Option::as_ref);
        let mut earlier: Option<Texture> = None;
        for (round, name) in self.rounds.iter().zip(names.into_iter().cycle()) {
            // The veil follows the art, whose only round is still there.
            let records = match self.records.view().filter(|_| is_veil && self.rounds.len() == 1) {
                Some(records) => records.clone(),
                None => self.records.write(gpu, encoder, &[bytemuck::cast_slice(&round.records)]),
            };
            let map = gpu.scratch(name, size, wgpu::TextureFormat::Rgba32Uint, 2);
            let inputs = &[
                Some(&records),
                atlas.view(),
                places.map(|places| &places.view),
                earlier.as_ref().map(|map| &map.view),
                sun,
                sun_map,
                sun_glass,
                lamp_maps,
            ];
            let start = if patches.is_empty() { Start::Overwritten } else { Start::Kept };
            let outputs = &[map.output(0, start), map.output(1, start)];
            let features = round.features;
            let cover = Cover {
                program: &PROGRAM,
                entry: "light",
                features,
                inputs,
                outputs,
                origin: UVec2::ZERO,
                size,
            };
            match features.contains(Features::COMPACT) && !features.intersects(SOFT) {
                true => gpu.cover(encoder, cover),
                false => draw_by_class(gpu, encoder, round, cover, &patches),
            }
            earlier = Some(map);
        }
        earlier
    }
}

/// The depth test sends each fragment to a pipeline that has only the code that it needs, unless
/// most tiles need it all. The veil is drawn only in its `patches`, where it has art.
fn draw_by_class(
    gpu: &mut Resources,
    encoder: &mut wgpu::CommandEncoder,
    round: &Round,
    cover: Cover<'_>,
    patches: &[Patch],
) {
    let is_veil = !patches.is_empty();
    let Cover { size, outputs, features, .. } = cover;
    let depth = gpu.scratch("light classes", size, DepthRule::FORMAT, 1);
    let top = round.classes.iter().rposition(|&tiles| tiles > 0).unwrap_or(0);
    let sorts = is_veil || round.classes[top] < 3 * round.classes[..top].iter().sum::<u32>();
    let start = if sorts && !is_veil { Start::Overwritten } else { Start::Cleared };
    let mut pass =
        begin_pass(encoder, cover.entry, outputs, Some((&depth.view, start)), UVec2::ZERO, size);
    pass.set_bind_group(0, &gpu.bind(&PROGRAM, cover.inputs), &[]);
    let whole = [Patch::whole(size)];
    let mut draw = |entry, features, rule, (near, far)| {
        pass.set_pipeline(&gpu.pipeline(PipelineKey {
            depth: Some(rule),
            ..PipelineKey::new(&PROGRAM, entry, features, outputs)
        }));
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, near, far);
        if is_veil { patches } else { &whole }.iter().for_each(|patch| patch.cover(&mut pass));
    };
    if !sorts {
        return draw(cover.entry, features - CLASSES[top], DepthRule::MATCHES, (1.0, 1.0));
    }
    let classifying =
        features & Features::SHEEN | (Features::VEIL | Features::PLACES).when(is_veil);
    draw("classify", classifying, DepthRule::CLAIMS, (0.0, 1.0));
    for (class, spared) in
        CLASSES.into_iter().enumerate().filter(|&(class, _)| round.classes[class] > 0)
    {
        let depth = class as f32 / 8.0;
        draw(cover.entry, features - spared, DepthRule::MATCHES, (depth, depth));
    }
}
