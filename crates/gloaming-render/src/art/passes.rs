//! Draws the list twice over: places first, with depth, and then colours.
//!
//! Translucent pixels above the ground have something behind them that is somewhere else, so they
//! go in a second layer, the *veil*, which is lit by itself.

use std::ops::Range;

use gloaming_scene::glam::UVec2;
use smallvec::SmallVec;
use wgpu::{CommandEncoder, RenderPass, TextureFormat};

use super::{
    Art, Atlas, PROGRAM, STANDEES,
    list::{Batch, Run},
    mixing::MIXING,
    patches,
    quad::QuadRecords,
};
use crate::{
    features::Features,
    resources::{DepthRule, Output, Patch, PipelineKey, Resources, Start, Texture, begin_pass},
    view::View,
};

/// What a frame needs of its art.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub size: UVec2,
    /// Whether anything reads the places, as light does where it varies.
    pub lit: bool,
    /// Whether colours are wanted, and not only places.
    pub paints: bool,
    /// Whether the host's picture is under the art, and not the background.
    pub hosted: bool,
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
    atlas: &'a Atlas,
    view: &'a View,
    gpu: &'a mut Resources,
    encoder: &'a mut CommandEncoder,
    group: wgpu::BindGroup,
    plan: Plan,
    depth: Option<Texture>,
    /// Whether standees are drawn by their own program.
    parts_standees: bool,
}

/// With fewer standees than this, a depth just for them does not repay its cost.
const CROWD: usize = 256;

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
        let veiled = self.has_veil() && plan.allows_veil && (places || list.needs_depth);
        let group = self.upload(gpu, encoder, atlas);
        let list = &self.list;
        // No device need take more than 32 bytes a pixel, and each layer of colour counts for 8.
        let is_too_wide = list.features.intersects(Features::WIDE_PLACES)
            && list.features.contains(Features::EMISSIVE | Features::UNLIT);
        // Standees are painted out of turn, too late for anything to mix with them.
        let mixes = list.mixes && list.sorted.batches.iter().any(|batch| batch.mixes);
        let parts_standees = plan.paints
            && places
            && !(is_too_wide || mixes)
            && (veiled || !self.has_veil())
            && list.standees >= if list.needs_depth || veiled { 1 } else { CROWD };
        let depth = (list.needs_depth || veiled || parts_standees)
            .then(|| gpu.scratch("depth", plan.size, DepthRule::FORMAT, 1));
        let sorts = depth.is_some();
        let mut drawing =
            Drawing { art: self, atlas, view, gpu, encoder, group, plan, depth, parts_standees };

        let (none, cutout) = (Features::empty(), Features::CUTOUT.when(veiled));
        let has_glass = sorts && self.has_veil();
        let mut art = Layer { depth: drawing.depth.clone(), ..Layer::default() };
        let placed = (places || sorts).then(|| {
            let steps = [
                (&list.flat_places, none, DepthRule::OVER_ALL),
                (&list.standing_places, none, DepthRule::CLAIMS),
                (&list.sorted, Features::CUTOUT.when(has_glass), DepthRule::HIDES),
                (&list.overhead, none, DepthRule::CLAIMS),
            ];
            let (texture, start) =
                drawing.new_places("places", start(&steps), &[Patch::whole(plan.size)]);
            drawing.place(&texture, [start, Start::Cleared], &steps);
            texture
        });
        art.places = placed.clone().filter(|_| places);
        if plan.paints {
            let steps = [
                (&list.ground, none, DepthRule::IS_HIDDEN),
                (&list.sorted, cutout, DepthRule::IS_HIDDEN),
                (&list.overhead, none, DepthRule::OVER_ALL),
            ];
            // What is overhead may be translucent, and so comes after the standees.
            let (first, last) = steps.split_at(if parts_standees { 2 } else { 3 });
            drawing.add_colors(&mut art, ["colors", "emissive", "unlit"]);
            drawing.paint(&art, start(first), first);
            if parts_standees {
                drawing.stand(&art, [Start::Kept; 2], &list.sorted, none);
            }
            if last.iter().any(|step| !step.0.quads.is_empty()) {
                drawing.paint(&art, Start::Kept, last);
            }
        }
        // With no veil, translucent art is placed last, or its depth would hide the art behind it.
        if let Some(texture) = placed.filter(|_| has_glass && !veiled) {
            drawing.place(&texture, [Start::Kept; 2], &[(&list.veiled, none, DepthRule::HIDES)]);
        }
        meshes(drawing.gpu, drawing.encoder, &art, veiled);
        (art, veiled.then(|| drawing.veil(places)))
    }

    pub(super) fn upload(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
    ) -> wgpu::BindGroup {
        let mut parts = vec![
            bytemuck::cast_slice(&self.looks.records),
            bytemuck::cast_slice(&self.list.records),
        ];
        parts.extend(self.list.runs().map(|run| bytemuck::cast_slice::<_, u8>(&run.quads)));
        let records = self.records.write(gpu, encoder, &parts);
        gpu.bind(&PROGRAM, &[Some(&records), atlas.view()])
    }

    /// The word of the upload at which a run's addresses start.
    pub(super) fn first_quad(&self, run: &Run) -> u32 {
        let before = self.list.runs().into_iter().take_while(|other| !std::ptr::eq(*other, run));
        let words =
            (self.looks.records.len() + self.list.records.len()) * size_of::<QuadRecords>() / 4;
        (words + before.map(|run| run.quads.len()).sum::<usize>()) as u32
    }
}

/// Those that there are, each in its place.
fn attachments<const N: usize>(
    textures: [&Option<Texture>; N],
    start: Start,
) -> SmallVec<[Option<Output<'_>>; 4]> {
    let count = textures.iter().rposition(|texture| texture.is_some()).unwrap_or(0) + 1;
    textures[..count].iter().map(|texture| texture.as_ref()?.output(0, start)).collect()
}

/// `first` is where the quads' run starts. The shader takes its first quad as its instance.
fn draw_quads(
    gpu: &mut Resources,
    pass: &mut RenderPass<'_>,
    first: u32,
    quads: &Range<u32>,
    backwards: bool,
) {
    let (count, most) = (quads.end - quads.start, Resources::SHARING_SQUARES);
    for drawn in (0..count).step_by(most as usize) {
        let quad = first + if backwards { quads.end - 1 - drawn } else { quads.start + drawn };
        gpu.draw_squares(pass, 0..6 * most.min(count - drawn), quad..quad + 1);
    }
}

/// A floor that fills the view spares a clear.
fn start(steps: &[Step<'_>]) -> Start {
    let first = steps[0].0.batches.first();
    let fills = first.is_some_and(|batch| batch.fills_view && !batch.blends && !batch.sorted);
    if fills { Start::Overwritten } else { Start::Cleared }
}

impl Drawing<'_> {
    fn veil(&mut self, has_places: bool) -> Layer {
        let (list, view) = (&self.art.list, self.view);
        let parts = list.translucent_above.iter().map(|&part| view.on_screen(part).grown(1.0));
        let mut veil = Layer { patches: patches::covering(view.size, parts), ..Layer::default() };
        self.add_colors(&mut veil, ["veil colors", "veil emissive", "veil unlit"]);
        let steps = [(&list.veiled, Features::VEIL | Features::CUTOUT, DepthRule::IS_HIDDEN)];
        if has_places {
            let (places, start) = self.new_places("veil places", Start::Cleared, &veil.patches);
            let places = veil.places.insert(places);
            // What is unlit is painted but not placed, so it needs the two passes.
            let is_plain =
                veil.unlit.is_none() && list.veiled.batches.iter().all(|batch| batch.standees);
            if is_plain && self.parts_standees && self.gpu.blends_apart {
                self.stand(&veil, [start, Start::Cleared], &list.veiled, Features::VEIL);
                return veil;
            }
            // Halos need places only to be sorted against meshes.
            let halos = (steps[0].0, steps[0].1 | Features::UNLIT, steps[0].2);
            let first = usize::from(veil.unlit.is_none() || !list.shares_depth);
            self.place(places, [start, Start::Kept], &[halos, steps[0]][first..]);
        }
        self.paint(&veil, Start::Cleared, &steps);
        veil
    }

    /// Gives the texture, and how the first pass into it is to start.
    fn new_places(
        &mut self,
        name: &'static str,
        start: Start,
        patches: &[Patch],
    ) -> (Texture, Start) {
        let is_wide = self.art.list.features.intersects(Features::WIDE_PLACES);
        let format = if is_wide { TextureFormat::Rgba32Uint } else { TextureFormat::Rg32Uint };
        let places = self.gpu.scratch(name, self.plan.size, format, 1);
        let start = match start {
            Start::Cleared => self.gpu.zeroed(self.encoder, &places, self.plan.size, patches),
            other => other,
        };
        (places, start)
    }

    fn place(&mut self, places: &Texture, [start, depth_start]: [Start; 2], steps: &[Step<'_>]) {
        let features = self.art.list.features & Features::SPLIT_IMAGES | Features::PLACING;
        self.pass("places", &[places.output(0, start)], depth_start, features, steps);
    }

    fn add_colors(&mut self, layer: &mut Layer, names: [&'static str; 3]) {
        let features = self.art.list.features;
        let precise = self.plan.keeps_precision && self.art.list.translucent;
        let format = if precise { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm };
        let mut texture = |name, format| self.gpu.scratch(name, self.plan.size, format, 1);
        layer.colors = Some(texture(names[0], format));
        layer.emissive = features
            .contains(Features::EMISSIVE)
            .then(|| texture(names[1], TextureFormat::Rgba8Unorm));
        layer.unlit = features.contains(Features::UNLIT).then(|| texture(names[2], format));
    }

    fn paint(&mut self, layer: &Layer, start: Start, steps: &[Step<'_>]) {
        let outputs = attachments([&layer.colors, &layer.emissive, &layer.unlit], start);
        let features = self.art.list.features & Features::SPLIT_IMAGES;
        self.pass("colors", &outputs, Start::Kept, features, steps);
    }

    /// Places and paints a run's standees: their opaque pixels from the nearest or, with `VEIL`,
    /// the rest from the furthest.
    fn stand(&mut self, layer: &Layer, starts: [Start; 2], run: &Run, veil: Features) {
        let Layer { places, colors, emissive, unlit, .. } = layer;
        let mut outputs = attachments([places, colors, emissive, unlit], starts[1]);
        outputs[0] = outputs[0].map(|places| Output { start: starts[0], ..places });
        let mut pass = self.begin("standees", &outputs, Start::Kept);
        pass.set_bind_group(0, &self.group, &[]);
        let (first, blends) = (self.art.first_quad(run), !veil.is_empty());
        let split = self.art.list.features & Features::SPLIT_IMAGES;
        let shared = split | veil | Features::DEPTH | Features::CUTOUT;
        let draw = |batch: &Batch| {
            pass.set_pipeline(&self.gpu.pipeline(PipelineKey {
                blends,
                depth: Some(if blends { DepthRule::IS_HIDDEN } else { DepthRule::COMES_FIRST }),
                ..PipelineKey::new(&STANDEES, "stand", shared | batch.sampling, &outputs)
            }));
            draw_quads(self.gpu, &mut pass, first, &batch.quads, !blends);
        };
        let batches = run.batches.iter().filter(|batch| batch.standees);
        if blends { batches.for_each(draw) } else { batches.rev().for_each(draw) }
    }

    /// The encoder must not be used until the pass is dropped.
    fn begin(
        &mut self,
        name: &str,
        outputs: &[Option<Output<'_>>],
        depth: Start,
    ) -> RenderPass<'static> {
        let depth = self.depth.as_ref().map(|it| (&it.view, depth));
        begin_pass(self.encoder, name, outputs, depth, UVec2::ZERO, self.plan.size)
            .forget_lifetime()
    }

    fn pass(
        &mut self,
        name: &str,
        outputs: &[Option<Output<'_>>],
        depth_start: Start,
        features: Features,
        steps: &[Step<'_>],
    ) {
        let mut pass = self.begin(name, outputs, depth_start);
        pass.set_bind_group(0, &self.group, &[]);
        let (placing, has_depth) = (features.contains(Features::PLACING), self.depth.is_some());
        let unread = if placing {
            Features::EMISSIVE | Features::WINDOWS
        } else {
            Features::NORMALS | Features::SPECULAR | Features::PAINTERLY
        };
        for &(run, extra, rule) in steps {
            let first = self.art.first_quad(run);
            for batch in run.batches.iter().filter(|batch| !(batch.mixes && placing)) {
                let rule = if batch.sorted || rule.writes { rule } else { DepthRule::OVER_ALL };
                let sorts = has_depth && rule != DepthRule::OVER_ALL;
                let is_apart = batch.standees && self.parts_standees;
                let (program, entry) = match (placing, sorts) {
                    (_, false) if batch.mixes => (&MIXING, "paint_mixed"),
                    (_, true) if batch.mixes => (&MIXING, "paint_mixed_sorted"),
                    _ if is_apart && !extra.contains(Features::VEIL) => continue,
                    (false, _) if is_apart => (&STANDEES, "paint_veil"),
                    (true, _) if is_apart => (&STANDEES, "place_veil"),
                    (false, false) => (&PROGRAM, "paint"),
                    (false, true) => (&PROGRAM, "paint_sorted"),
                    (true, false) => (&PROGRAM, "place"),
                    (true, true) => (&PROGRAM, "place_sorted"),
                };
                let extra = if batch.mixes { self.mixing(extra) } else { extra };
                let features =
                    features | extra | (batch.sampling - unread) | Features::DEPTH.when(sorts);
                let pipeline = self.gpu.pipeline(PipelineKey {
                    blends: batch.blends && !placing && !batch.mixes,
                    depth: has_depth.then_some(rule),
                    ..PipelineKey::new(program, entry, features, outputs)
                });
                if batch.mixes {
                    pass = self.mix(pass, outputs, &pipeline, (run, batch));
                } else {
                    pass.set_pipeline(&pipeline);
                    draw_quads(self.gpu, &mut pass, first, &batch.quads, false);
                }
            }
        }
    }

    /// What a batch that mixes takes in place of its step's features. The veil and the host's
    /// picture have more under them than it can read.
    fn mixing(&self, step: Features) -> Features {
        self.art.list.features & (Features::EMISSIVE | Features::UNLIT)
            | Features::ATOP.when(self.plan.hosted || step.contains(Features::VEIL))
    }

    /// Ends a pass to draw a batch that mixes, and gives one that goes on from there.
    fn mix(
        &mut self,
        mut pass: RenderPass<'static>,
        outputs: &[Option<Output<'_>>],
        pipeline: &wgpu::RenderPipeline,
        (run, batch): (&Run, &Batch),
    ) -> RenderPass<'static> {
        let names = ["under colors", "under emissive", "under unlit"];
        let copies = Vec::from_iter(outputs.iter().zip(names).map(|(output, name)| {
            output.map(|it| self.gpu.scratch(name, self.plan.size, it.format, 1).view)
        }));
        let mut inputs = vec![self.art.records.view(), self.atlas.view()];
        inputs.extend(copies.iter().map(Option::as_ref));
        let group = self.gpu.bind(&MIXING, &inputs);
        let pairs = outputs.iter().flatten().zip(copies.iter().flatten());
        let pairs = Vec::from_iter(pairs.map(|(from, to)| [from.view.texture(), to.texture()]));
        let kept = Vec::from_iter(
            outputs.iter().map(|it| it.map(|it| Output { start: Start::Kept, ..it })),
        );
        for wave in run.waves_of(batch) {
            drop(pass);
            wave.copy_under(self.encoder, self.view, &pairs);
            pass = self.begin(MIXING.name, &kept, Start::Kept);
            pass.set_bind_group(0, &group, &[]);
            pass.set_pipeline(pipeline);
            draw_quads(self.gpu, &mut pass, self.art.first_quad(run), &wave.quads, false);
        }
        pass.set_bind_group(0, &self.group, &[]);
        pass
    }
}
