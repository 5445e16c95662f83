//! Shares the lamps among rounds.
//!
//! A round is one light pass. A frame has one for each kind of lamp in it, and more where its
//! lists would outgrow a texture or keep a GPU too long, so there is no cap on lamps.

use gloaming_scene::{Blend, Light, LightKind, glam::Vec3, world::Lamp};

use super::{
    cast::{Cast, Shadowed, Stretch},
    lamp_records::Shining,
    reach::Emitter,
};
use crate::features::Features;

/// What the smallest texture that WebGL2 allows can hold.
const MOST_RECORDS: usize = 2048 * 2048;
/// Mesa's software rasteriser leaves a shader's loops after 65,535 turns.
const LONGEST_LIST: usize = 30_000;

/// A lamp's light from one emitter, on the tiles that it lights or on those in its faint shadows.
pub(super) struct Beam<'a> {
    pub shining: &'a Shining<'a>,
    pub emitter: &'a Emitter,
    /// Multiplies its power.
    pub share: Vec3,
    pub clear: &'a [Stretch],
    pub shadowed: &'a [Shadowed],
}

impl<'a> Beam<'a> {
    /// Those that reach the view.
    pub fn all(shining: &'a Shining<'a>, emitter: &'a Emitter) -> impl Iterator<Item = Self> {
        let Cast { clear, shadowed, dark, .. } = &emitter.cast;
        let share = |seen: Vec3| Vec3::ONE.lerp(seen, shining.lamp.light.shadow_strength);
        let lit = Self { shining, emitter, share: share(emitter.escapes), clear, shadowed };
        let faint = Self { share: share(Vec3::ZERO), clear: dark, shadowed: &[], ..lit };
        [lit, faint].into_iter().filter(|beam| !(beam.clear.is_empty() && beam.shadowed.is_empty()))
    }

    pub fn needs(&self) -> Features {
        let shadows = if self.is_soft() { Features::SOFT_SHADOWS } else { Features::HARD_SHADOWS };
        let faint = Features::FAINT_SHADOWS.when(self.shining.lamp.light.shadow_strength < 1.0);
        self.shining.needs
            | Features::CLEAR_LAMPS.when(!self.clear.is_empty())
            | (shadows | faint | self.emitter.cast.needs).when(!self.shadowed.is_empty())
    }

    pub fn is_soft(&self) -> bool {
        self.shining.lamp.light.source_radius > 0.0
    }

    /// At most how many records it adds in all, and to one tile.
    fn cost(&self) -> (usize, usize) {
        let (Self { clear, shadowed, .. }, picks) = (self, &self.emitter.cast.picks);
        let tiles = clear.iter().map(|stretch| stretch.1 as usize).sum::<usize>() + shadowed.len();
        let faces = shadowed.iter().map(|tile| tile.wedges + tile.lids).max().unwrap_or(0);
        let own = self.shining.record_count();
        (own + 3 * tiles + 3 * picks.len(), own - 6 + faces as usize)
    }
}

/// Rounds hold lamps of one kind, in this order. Images, chains and lamps that meshes shade are
/// kept apart because their code would slow every other lamp. A chain's nodes must be summed before
/// they are blended, so where that matters each chain is a kind of its own.
pub(super) fn kind(lamp: &Lamp, needs: Features) -> (Blend, bool, bool, Option<u64>) {
    let Light { blend, kind, .. } = &lamp.light;
    let alone = lamp.path.is_some() && matches!(blend, Blend::Max | Blend::Screen);
    (
        *blend,
        lamp.path.is_some() || matches!(kind, LightKind::Image { .. }),
        needs.contains(Features::MESH_SHADOWS),
        alone.then_some(lamp.sequence),
    )
}

/// How many of the beams go in the next round: at least one, if there is any.
pub(super) fn fitting(beams: &[Beam<'_>], reserved: usize) -> usize {
    let (mut records, mut longest) = (reserved, 0);
    let kind = |beam: &Beam<'_>| kind(beam.shining.lamp, beam.shining.needs);
    let fits = beams.iter().take_while(|beam| {
        let cost = beam.cost();
        (records, longest) = (records + cost.0, longest + cost.1);
        records <= MOST_RECORDS && longest <= LONGEST_LIST && kind(beam) == kind(&beams[0])
    });
    fits.count().max(1).min(beams.len())
}

/// A far wedge costs about half of another, but their loop takes a turn for every shadowed entry.
pub(super) fn far_loop(beams: &[Beam<'_>]) -> Features {
    let tiles = beams.iter().filter(|beam| beam.is_soft()).flat_map(|beam| beam.shadowed);
    Features::FAR_WEDGES.when(tiles.map(|tile| i64::from(tile.far) - 1).sum::<i64>() > 0)
}
