//! The passes of translucent meshes and particles, which test their own depth.
//!
//! All of them go under the veil. Those that are nearer than it are drawn a second time, into a
//! layer that shows on the veil alone.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureView};

use super::{FORMAT, Layers, Wants, attachments, formats, import};
use crate::{
    art::Layer,
    features::Features,
    mesh::{Forward, Guest, When, painter::Stroke},
    resources::{
        Binding, DepthRule, Output, Patch, PipelineKey, Program, Resources, Start, begin_pass,
    },
};

pub(crate) static VEIL_DEPTH: Program = Program {
    name: "veil depth",
    sources: &[include_str!("../../shaders/place.wgsl"), include_str!("veil.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::Words],
};

/// What the translucent passes read.
#[derive(Clone, Copy)]
pub(crate) struct Behind<'a> {
    pub art: &'a Layer,
    pub veil: Option<&'a Layer>,
    /// The picture so far, if anything sees behind it.
    pub backdrop: Option<&'a TextureView>,
}

/// What one pass draws, from the furthest.
#[derive(Clone, Copy)]
struct Turn<'a> {
    guests: &'a [(f32, &'a Guest)],
    has_meshes: bool,
    /// The depth and the backdrop.
    inputs: [Option<&'a TextureView>; 2],
    within: Patch,
}

impl Forward {
    pub fn draw_translucent(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        layers: &mut Layers,
        behind: Behind<'_>,
    ) {
        let (mut under, mut over) = (Vec::new(), Vec::new());
        for guest in wants.guests {
            match guest.when {
                When::Sky => {}
                When::Under(z) => under.push((-z, guest)),
                When::Translucent(at) => {
                    over.push((self.lens.away.dot((at - self.lens.origin).extend(1.0)), guest))
                }
            }
        }
        let has_over = !(over.is_empty() && self.lists.translucent.is_empty());
        if wants.style.light_alone || !self.is_seen() || under.is_empty() && !has_over {
            return;
        }
        for guests in [&mut under, &mut over] {
            guests.sort_by(|one, other| other.0.total_cmp(&one.0));
        }
        self.draw_depth(gpu, encoder, wants, layers, None);
        self.bury(gpu, encoder, wants, layers, behind.art);
        if self.expected.is_some() && layers.depth.is_none() {
            // A repertoire's pipelines all read one.
            let (depth, start) = Self::depth(gpu, wants, layers);
            begin_pass(encoder, "clear", &[], Some((&depth.view, start)), UVec2::ZERO, UVec2::ONE);
        }

        layers.textures = wants.layers(gpu);
        let depth = layers.depth.clone();
        let inputs = [depth.as_ref().map(|depth| &depth.view), behind.backdrop];
        let within = Patch::whole(wants.view.size);
        let last = Turn { guests: &over, has_meshes: true, inputs, within };
        let first = Turn { guests: &under, has_meshes: false, ..last };
        let turns = [(first, !under.is_empty()), (last, has_over)];
        for (turn, _) in turns.into_iter().filter(|it| it.1) {
            // Where nothing tells the two apart, one layer holds both.
            let (has_solid, textures) = (layers.has_solid, &layers.textures);
            let is_apart =
                turn.has_meshes && (!has_solid || layers.is_veiled || wants.style.heights);
            let starts = [has_solid && !is_apart, has_solid, has_solid]
                .map(|kept| if kept { Start::Kept } else { Start::Cleared });
            let mut outputs = attachments(textures, starts);
            outputs[0] = textures[0].as_ref().and_then(|it| it.output(is_apart.into(), starts[0]));
            self.draw_turn(gpu, encoder, wants, &outputs, turn);
            drop(outputs);
            (layers.has_solid, layers.has_clear) = (has_solid || !is_apart, is_apart);
        }
        if let Some(veil) = behind.veil.filter(|_| has_over) {
            self.draw_before(gpu, encoder, wants, (veil, layers), last);
        }
    }

    /// Fills the third layer with what is nearer than the veil, which is added to the depth.
    fn draw_before(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        (veil, layers): (&Layer, &Layers),
        turn: Turn<'_>,
    ) {
        let size = wants.view.size;
        let nearer = layers.textures[0].as_ref().and_then(|it| it.output(2, Start::Cleared));
        let shared =
            |patch: Patch| layers.patches.iter().filter_map(move |it| it.intersection(patch));
        let shared: Vec<_> = veil.patches.iter().copied().flat_map(shared).collect();
        let (Some(within), Some(places), Some(depth)) =
            (shared.iter().copied().reduce(Patch::union), &veil.places, turn.inputs[0])
        else {
            return drop(begin_pass(encoder, "clear", &[nearer], None, UVec2::ZERO, size));
        };
        let (name, depth) = (VEIL_DEPTH.name, Some((depth, Start::Kept)));
        let mut pass = begin_pass(encoder, name, &[], depth, UVec2::ZERO, size);
        let key = PipelineKey::new(&VEIL_DEPTH, "veil_depth", Features::empty(), &[]);
        pass.set_pipeline(&gpu.pipeline(PipelineKey { depth: Some(DepthRule::HIDES), ..key }));
        pass.set_bind_group(0, &gpu.bind(&VEIL_DEPTH, &[Some(&places.view)]), &[]);
        shared.iter().for_each(|patch| patch.cover(&mut pass));
        drop(pass);

        // Nothing reads the other attachments, but with them the first pass's pipelines serve.
        let names = ["", "nearer excess", "nearer emitted"];
        let unread = wants.textures(|at| match (at, &layers.textures[0]) {
            (0, Some(colors)) => colors.clone(),
            _ => gpu.scratch(names[at], size, FORMAT, 1),
        });
        let mut outputs = attachments(&unread, [Start::Kept; 3]);
        outputs[0] = nearer;
        self.draw_turn(gpu, encoder, wants, &outputs, Turn { within, ..turn });
    }

    fn draw_turn(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        outputs: &[Option<Output<'_>>],
        Turn { guests, has_meshes, inputs, within }: Turn<'_>,
    ) {
        let mut pass =
            begin_pass(encoder, "translucent", outputs, None, UVec2::ZERO, wants.view.size);
        within.confine(&mut pass);
        self.begin(gpu, &mut pass, wants, inputs);
        let features = self.features
            | Features::BANDS.when(wants.style.banded)
            | Features::BLENDED
            | Features::DEPTH.when(inputs[0].is_some());
        let formats = formats(outputs);
        let stroke = Stroke { features, depth: None, ..Stroke::new("seen", "shown", &formats) };
        let Self { painter, items, lists, .. } = self;
        let batches = if has_meshes { &lists.translucent[..] } else { &[] };
        let first = batches.first().map_or(0, |batch| batch.instances.start);
        let mut next = first;
        for &(distance, guest) in guests {
            let end = first + lists.distances.partition_point(|&mesh| mesh > distance) as u32;
            painter.draw(gpu, &mut pass, items, (batches, next..end), stroke);
            painter.draw_guest(gpu, &mut pass, guest, stroke);
            next = end;
        }
        painter.draw(gpu, &mut pass, items, (batches, next..u32::MAX), stroke);
    }

    /// Makes the art on the ground hide the translucent meshes under it.
    fn bury(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        layers: &mut Layers,
        art: &Layer,
    ) {
        let Some(area) = self.seen.sunk_patch else { return };
        let ((depth, start), patch) = (Self::depth(gpu, wants, layers), self.lens.patch(area, 1));
        let mut pass = begin_pass(
            encoder,
            "ground",
            &[],
            Some((&depth.view, start)),
            UVec2::ZERO,
            wants.view.size,
        );
        patch.confine(&mut pass);
        self.painter.begin(gpu, &mut pass, &[None, None, art.colors.as_ref().map(|it| &it.view)]);
        let ground =
            import(Features::BURIES | Features::HOSTED.when(wants.style.hosted), "art_depth");
        self.painter.draw_guest(gpu, &mut pass, &ground, Stroke::new("", "", &[]));
    }
}
