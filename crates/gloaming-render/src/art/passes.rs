//! Draws the list twice over: places first, with depth, and then colours.
//!
//! Translucent pixels above the ground have something behind them that is somewhere else, so they
//! go in a second layer, the *veil*, which is lit by itself.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat};

use super::{Art, Atlas, PROGRAM, list::Run, patches};
use crate::{
    features::Features,
    resources::{DepthRule, Output, Patch, PipelineKey, Resources, Start, Texture, begin_pass},
    view::View,
};

/// What a frame needs of its art.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub size: UVec2,
    /// Whether light differs from place to place.
    pub lit: bool,
    /// Whether colours are wanted, and not only places.
    pub paints: bool,
    pub allows_veil: bool,
    /// Whether translucent colours must survive being divided by their alpha.
    pub keeps_precision: bool,
}

/// The pixels of the art, or of the veil.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    pub colors: Option<Texture>,
    pub emissive: Option<Texture>,
    /// The part of `colors` that is from unlit art.
    pub unlit: Option<Texture>,
    pub places: Option<Texture>,
    pub depth: Option<Texture>,
    /// Where the veil is. Outside these its colours are clear, and its places are anything at all.
    pub patches: Vec<Patch>,
}

struct Drawing<'a> {
    art: &'a Art,
    gpu: &'a mut Resources,
    encoder: &'a mut CommandEncoder,
    group: wgpu::BindGroup,
    plan: Plan,
    depth: Option<Texture>,
}

/// A run, what is added to its features, and whether it is tested against the depth and writes it.
type Step<'a> = (&'a Run, Features, DepthRule);

impl Art {
    /// Gives the art's layer, and the veil if there is one. Between the two it calls `meshes`, with
    /// that layer and whether a veil follows.
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
        view: &View,
        plan: Plan,
        meshes: impl FnOnce(&mut Resources, &mut CommandEncoder, &Layer, bool),
    ) -> (Layer, Option<Layer>) {
        let list = &self.list;
        let places = plan.lit && list.has_places();
        if !plan.paints && !places && !list.shares_depth {
            meshes(gpu, encoder, &Layer::default(), false);
            return Default::default();
        }
        let veiled =
            !list.translucent_above.is_empty() && plan.allows_veil && (places || list.needs_depth);
        let group = self.upload(gpu, encoder, atlas);
        let list = &self.list;
        let depth = (list.needs_depth || veiled)
            .then(|| gpu.scratch("depth", plan.size, DepthRule::FORMAT, 1));
        let sorts = depth.is_some();
        let mut drawing = Drawing { art: self, gpu, encoder, group, plan, depth };

        let (none, cutout) = (Features::empty(), Features::CUTOUT.when(veiled));
        // With no veil, glass that claimed its depth would hide whoever is behind it.
        let see_through = Features::CUTOUT.when(list.features.contains(Features::RELIEF));
        let mut art = Layer { depth: drawing.depth.clone(), ..Layer::default() };
        if places || sorts {
            let steps = [
                (&list.flat_places, none, DepthRule::OVER_ALL),
                (&list.standing_places, none, DepthRule::CLAIMS),
                (&list.sorted, cutout | see_through, DepthRule::HIDES),
                (&list.overhead, none, DepthRule::CLAIMS),
            ];
            art.places =
                Some(drawing.place("places", &steps, Start::Cleared, &[Patch::whole(plan.size)]))
                    .filter(|_| places);
        }
        if plan.paints {
            let steps = [
                (&list.ground, none, DepthRule::IS_HIDDEN),
                (&list.sorted, cutout, DepthRule::IS_HIDDEN),
                (&list.overhead, none, DepthRule::OVER_ALL),
            ];
            drawing.paint(&mut art, ["colors", "emissive", "unlit"], &steps);
        }
        meshes(drawing.gpu, drawing.encoder, &art, veiled);
        let veil = veiled.then(|| {
            let steps = [(&list.sorted, Features::VEIL | cutout, DepthRule::IS_HIDDEN)];
            let parts = list.translucent_above.iter().map(|&part| view.on_screen(part).grown(1.0));
            let patches = patches::covering(view.size, parts);
            let mut veil = Layer {
                places: places.then(|| drawing.place("veil places", &steps, Start::Kept, &patches)),
                patches,
                ..Layer::default()
            };
            drawing.paint(&mut veil, ["veil colors", "veil emissive", "veil unlit"], &steps);
            veil
        });
        (art, veil)
    }

    pub(super) fn upload(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
    ) -> wgpu::BindGroup {
        let mut parts = vec![bytemuck::cast_slice(&self.looks.records)];
        parts.extend(self.list.runs().map(|run| bytemuck::cast_slice::<_, u8>(&run.quads)));
        let records = self.records.write(gpu, encoder, &parts);
        gpu.bind(&PROGRAM, &[Some(&records), atlas.view()])
    }

    /// Where a run's quads start among those that are uploaded.
    pub(super) fn first_quad(&self, run: &Run) -> u32 {
        let before = self.list.runs().into_iter().take_while(|other| !std::ptr::eq(*other, run));
        (self.looks.records.len() + before.map(|run| run.quads.len()).sum::<usize>()) as u32
    }
}

/// A floor that fills the view spares a clear.
fn start(steps: &[Step<'_>]) -> Start {
    let (run, features, _) = steps[0];
    let fills = features.is_empty()
        && run
            .batches
            .first()
            .is_some_and(|batch| batch.fills_view && !batch.blends && !batch.sorted);
    if fills { Start::Overwritten } else { Start::Cleared }
}

impl Drawing<'_> {
    fn place(
        &mut self,
        name: &'static str,
        steps: &[Step<'_>],
        depth_start: Start,
        patches: &[Patch],
    ) -> Texture {
        let features = self.art.list.features;
        let format = if features.intersects(Features::WIDE_PLACES) {
            TextureFormat::Rgba32Uint
        } else {
            TextureFormat::Rg32Uint
        };
        let places = self.gpu.scratch(name, self.plan.size, format, 1);
        let start = match start(steps) {
            Start::Cleared => self.gpu.zeroed(self.encoder, &places, self.plan.size, patches),
            other => other,
        };
        self.pass(
            name,
            &[places.output(0, start)],
            depth_start,
            features & Features::SPLIT_IMAGES | Features::PLACING,
            steps,
        );
        places
    }

    fn paint(&mut self, layer: &mut Layer, names: [&'static str; 3], steps: &[Step<'_>]) {
        let features = self.art.list.features;
        let precise = self.plan.keeps_precision && self.art.list.translucent;
        let format = if precise { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm };
        let mut texture = |name, format| self.gpu.scratch(name, self.plan.size, format, 1);
        layer.colors = Some(texture(names[0], format));
        layer.emissive = features
            .contains(Features::EMISSIVE)
            .then(|| texture(names[1], TextureFormat::Rgba8Unorm));
        layer.unlit = features.contains(Features::UNLIT).then(|| texture(names[2], format));
        let outputs = [&layer.colors, &layer.emissive, &layer.unlit]
            .map(|texture| texture.as_ref()?.output(0, start(steps)));
        let count = outputs.iter().rposition(Option::is_some).unwrap_or(0) + 1;
        self.pass(
            names[0],
            &outputs[..count],
            Start::Kept,
            features & Features::SPLIT_IMAGES,
            steps,
        );
    }

    fn pass(
        &mut self,
        name: &str,
        outputs: &[Option<Output<'_>>],
        depth_start: Start,
        features: Features,
        steps: &[Step<'_>],
    ) {
        let depth = self.depth.as_ref().map(|depth| (&depth.view, depth_start));
        let mut pass = begin_pass(self.encoder, name, outputs, depth, UVec2::ZERO, self.plan.size);
        pass.set_bind_group(0, &self.group, &[]);
        let placing = features.contains(Features::PLACING);
        let unread = if placing {
            Features::EMISSIVE | Features::WINDOWS
        } else {
            Features::NORMALS | Features::SPECULAR | Features::PAINTERLY
        };
        for &(run, extra, rule) in steps {
            let first = self.art.first_quad(run);
            for batch in &run.batches {
                let rule = if batch.sorted || rule.writes { rule } else { DepthRule::OVER_ALL };
                let sorts = depth.is_some() && rule != DepthRule::OVER_ALL;
                let entry = match (placing, sorts) {
                    (false, false) => "paint",
                    (false, true) => "paint_sorted",
                    (true, false) => "place",
                    (true, true) => "place_sorted",
                };
                let features =
                    features | extra | (batch.sampling - unread) | Features::DEPTH.when(sorts);
                pass.set_pipeline(&self.gpu.pipeline(PipelineKey {
                    blends: batch.blends && !placing,
                    depth: depth.map(|_| rule),
                    ..PipelineKey::new(&PROGRAM, entry, features, outputs)
                }));
                pass.draw((first + batch.quads.start) * 6..(first + batch.quads.end) * 6, 0..1);
            }
        }
    }
}
