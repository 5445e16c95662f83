//! The pass of opaque meshes, which is only as large as the rectangle that holds them.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat};

use super::{FORMAT, Layers, Wants, attachments, formats, import};
use crate::{
    Antialiasing,
    art::Layer,
    features::Features,
    mesh::{
        Forward, Guest, When, copy,
        edges::FILTER,
        painter::{Stroke, all},
    },
    resources::{DepthRule, Patch, Resources, Start, begin_pass},
};

const SAMPLES: u32 = 4;

impl Wants<'_> {
    fn skies(&self) -> impl Iterator<Item = &Guest> {
        let is_shown = !(self.style.light_alone || self.style.hosted);
        self.guests.iter().filter(move |guest| is_shown && guest.when == When::Sky)
    }
}

impl Forward {
    pub(super) fn draw_solid(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        (art, layers): (&Layer, &mut Layers),
        patch: Patch,
    ) {
        let (size, textures) = (wants.view.size, wants.layers(gpu));
        let mut scratch = |names: [&'static str; 3], samples| {
            wants.textures(|at| gpu.sampled_scratch(names[at], patch.size, FORMAT, (1, samples)))
        };
        let parts = match patch.size == size {
            true => textures.clone(),
            false => scratch(["part", "part's excess", "part's emitted"], 1),
        };
        let (mut drawn, mut samples) = (parts.clone(), 1);
        match wants.style.antialiasing {
            Some(Antialiasing::Multisample) => {
                samples = SAMPLES;
                drawn = scratch(["samples", "samples' excess", "samples' emitted"], samples);
            }
            Some(Antialiasing::Filter) => {
                drawn[0] = Some(gpu.scratch("stepped", patch.size, FORMAT, 1))
            }
            None => {}
        }
        let mut outputs = attachments(&drawn, [Start::Cleared; 3]);
        let resolved = attachments(&parts, [Start::Kept; 3]).into_iter().flatten();
        for (output, part) in outputs.iter_mut().flatten().zip(resolved) {
            output.resolve = (samples > 1).then_some(part.view);
        }
        let name = if samples == 1 { "solid depth" } else { "samples' depth" };
        let depth = gpu.sampled_scratch(name, patch.size, DepthRule::FORMAT, (1, samples));

        self.look_from(gpu, encoder, patch.origin);
        let start = Some((&depth.view, Start::Cleared));
        let mut pass = begin_pass(encoder, "meshes", &outputs, start, UVec2::ZERO, patch.size);
        self.record_solid(gpu, &mut pass, wants, (art, patch), (&formats(&outputs), samples));
        drop(pass);
        self.look_from(gpu, encoder, UVec2::ZERO);

        if let (Some(Antialiasing::Filter), Some(stepped), Some(part)) =
            (wants.style.antialiasing, &drawn[0], &parts[0])
        {
            gpu.fill(encoder, &FILTER, "smoothed", Features::empty(), &[Some(&stepped.view)], part);
        }
        if patch.size != size {
            let cleared = attachments(&textures, [Start::Cleared; 3]);
            begin_pass(encoder, "clear", &cleared, None, UVec2::ZERO, size);
            for (part, layer) in parts.iter().flatten().zip(textures.iter().flatten()) {
                copy(encoder, &part.view, &layer.view, patch.origin, patch.size);
            }
        }
        (layers.textures, layers.has_solid) = (textures, true);
        layers.in_perspective = self.lens.is_perspective();
        layers.has_sky = layers.in_perspective && wants.skies().next().is_some();
        if layers.in_perspective && samples == 1 {
            (layers.depth, layers.has_depth) = (Some(depth), true);
        }
    }

    fn record_solid(
        &mut self,
        gpu: &mut Resources,
        pass: &mut RenderPass<'_>,
        wants: &Wants<'_>,
        (art, patch): (&Layer, Patch),
        (formats, samples): (&[Option<TextureFormat>], u32),
    ) {
        let corner = -patch.origin.as_vec2();
        pass.set_viewport(
            corner.x,
            corner.y,
            wants.view.size.x as f32,
            wants.view.size.y as f32,
            0.0,
            1.0,
        );
        let art_depth = art.depth.as_ref().map(|depth| &depth.view);
        let picture = wants.picture.filter(|_| self.lens.is_perspective());
        let first = picture.map(|picture| picture.view).or(art_depth);
        self.begin(gpu, pass, wants, [first, art.colors.as_ref().map(|colors| &colors.view)]);
        let stroke = Stroke { samples, ..Stroke::new("seen", "shown", formats) };
        if art_depth.is_some() || self.seen.solid_is_sunk {
            let features = Features::DEPTH.when(art_depth.is_some())
                | Features::BURIES.when(self.seen.solid_is_sunk)
                | Features::HOSTED.when(wants.style.hosted);
            self.painter.draw_guest(gpu, pass, &import(features), stroke);
        }
        let features = self.features
            | Features::BANDS.when(wants.style.banded)
            | Features::LIGHT_ALONE.when(wants.style.light_alone);
        let hosted = picture.map_or(Features::empty(), |picture| {
            Features::HOSTED | Features::LINEAR_PICTURE.when(picture.is_linear())
        });
        let Self { painter, items, lists, .. } = self;
        let stroke = Stroke { features: features | hosted, ..stroke };
        painter.draw(
            gpu,
            pass,
            items,
            all(&lists.ground),
            Stroke { depth: Some(DepthRule::CLAIMS), ..stroke },
        );
        painter.draw(gpu, pass, items, all(&lists.solid), stroke);
        for sky in wants.skies() {
            let stroke = Stroke { depth: Some(DepthRule::IS_HIDDEN), ..stroke };
            painter.draw_guest(gpu, pass, sky, stroke);
        }
    }
}
