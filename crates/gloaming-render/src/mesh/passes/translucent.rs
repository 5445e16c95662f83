//! The passes of translucent meshes and particles, which test their own depth.

use gloaming_scene::{
    glam::UVec2,
    world::{rank_of, sort_by_rank},
};
use wgpu::{CommandEncoder, TextureView};

use super::{FORMAT, Layers, Wants, attachments, formats, import, veil::Overlap};
use crate::{
    art::Layer,
    features::Features,
    mesh::{Forward, Guest, When, painter::Stroke},
    resources::{Output, Patch, Resources, Start, Texture, begin_pass},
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
        let overlap = behind.veil.map(|veil| Overlap::new(veil, layers, wants.view.size));
        let nearer = self.draw_turns(gpu, encoder, wants, layers, (behind, overlap.as_ref()));
        if let Some(overlap) = overlap {
            overlap.dim(gpu, encoder, (wants, layers), &nearer.unwrap_or_default());
        }
    }

    /// Gives the textures of what is nearer than the veil, if it drew any such.
    fn draw_turns(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        layers: &mut Layers,
        (behind, overlap): (Behind<'_>, Option<&Overlap<'_>>),
    ) -> Option<[Option<Texture>; 3]> {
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
            return None;
        }
        for guests in [&mut under, &mut over] {
            sort_by_rank(guests, |guest| rank_of(-guest.0));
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
        self.draw_nearer(gpu, encoder, wants, (overlap.filter(|_| has_over)?, layers), last)
    }

    /// Draws what is nearer than the veil again: its colours into the third layer, and its other
    /// light into textures of its own.
    fn draw_nearer(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        (overlap, layers): (&Overlap<'_>, &Layers),
        turn: Turn<'_>,
    ) -> Option<[Option<Texture>; 3]> {
        let (size, [colors, excess, emitted]) = (wants.view.size, &layers.textures);
        let third = colors.as_ref()?.output(2, Start::Cleared);
        let Some(within) = turn.inputs[0].and_then(|depth| overlap.add_depth(gpu, encoder, depth))
        else {
            begin_pass(encoder, "clear", &[third], None, UVec2::ZERO, size);
            return None;
        };
        let [excess, emitted] = [(excess, "nearer excess"), (emitted, "nearer emitted")]
            .map(|(all, name)| all.is_some().then(|| gpu.scratch(name, size, FORMAT, 1)));
        let nearer = [colors.clone(), excess, emitted];
        let mut outputs = attachments(&nearer, [Start::Cleared; 3]);
        outputs[0] = third;
        self.draw_turn(gpu, encoder, wants, &outputs, Turn { within, ..turn });
        Some(nearer)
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
        let ground = import(Features::BURIES | Features::HOSTED.when(wants.style.hosted));
        self.painter.draw_guest(gpu, &mut pass, &ground, Stroke::new("", "", &[]));
    }
}
