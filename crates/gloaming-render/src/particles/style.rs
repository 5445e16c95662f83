//! A `ParticleStyle`, as `billboard.wgsl` reads it.

use gloaming_scene::{Filter, ParticleLook, ParticleStyle};

use super::{Gathering, puff};
use crate::{
    features::Features,
    resources::{Record, floats},
};

/// Up to this width in pixels, setting up a second triangle costs more than the corners it spares.
const SPECK: f32 = 12.0;

pub(super) struct Style {
    pub records: [Record; 3],
    pub features: Features,
    /// How many vertices a particle has.
    pub corners: u32,
}

/// A puff's sheet is smooth enough to need no filter while it `is_small`.
pub(super) fn features_of(style: &ParticleStyle, is_small: bool) -> Features {
    let look = match (style.image, style.look) {
        (Some(_), _) if style.filter == Filter::Nearest => Features::NEAREST,
        (Some(_), _) => Features::LINEAR,
        (None, ParticleLook::Puff) => Features::PUFFS | Features::NEAREST.when(is_small),
        (None, ParticleLook::Soft) => Features::empty(),
        (None, ParticleLook::Disc) => Features::DISCS,
        (None, ParticleLook::Chip) => Features::CHIPS,
    };
    look | Features::TAKES_LIGHT.when(style.lit)
}

impl Gathering<'_> {
    /// There is none if its image is gone. No particle is wider than `largest`.
    pub(super) fn style(
        &mut self,
        style: &ParticleStyle,
        largest: f32,
        opacity: f32,
    ) -> Option<Style> {
        let camera = self.view.camera;
        let pixels = largest * camera.zoom;
        let image = match (style.image, style.look) {
            (Some(image), _) => Some((self.atlas.place(self.world.scene(), image)?, style.frames)),
            (None, ParticleLook::Puff) => {
                Some((self.atlas.place_made(puff::ID, &puff::SHEET)?, puff::KINDS))
            }
            (None, _) => None,
        };
        let is_small = !camera.is_perspective() && pixels <= puff::SIDE as f32;
        let frames = image.map_or(Record::default(), |(slot, frames)| {
            let [corner, page] = slot.words();
            [corner, page, (slot.size.x / frames) | slot.size.y << 16, frames.min(slot.size.x)]
        });
        let is_speck = style.image.is_none() && pixels <= SPECK;
        let corners = if is_speck { 3 } else { 6 };
        Some(Style {
            records: [
                frames,
                [style.mask, opacity.to_bits(), 0, corners],
                floats([style.additive, style.softness, style.roundness, 0.0]),
            ],
            features: features_of(style, is_small)
                | Features::SPLIT_IMAGES.when(image.is_some_and(|(slot, _)| slot.is_split())),
            corners,
        })
    }
}
