//! Where the library's art is among Bevy's z.

use std::ops::Range;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use gloaming_scene as gs;

use super::table::row;

/// The library's `order` for Bevy's z. They sort alike.
pub(crate) fn order_of(z: f32) -> i32 {
    flip_negative((z + 0.0).to_bits() as i32)
}

pub(crate) fn z_of(order: i32) -> f32 {
    f32::from_bits(flip_negative(order) as u32)
}

fn flip_negative(bits: i32) -> i32 {
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rank {
    pub order: i32,
    pub stands: bool,
}

/// The rank of each piece of art. Nothing is kept sorted, since a game that sets z from y changes
/// them all on every frame.
#[derive(Default)]
pub(crate) struct Orders {
    /// By the index of the first sprite of each entity.
    sprites: Vec<Option<Rank>>,
    files: EntityHashMap<Rank>,
    is_changed: bool,
    /// The lowest and the highest.
    span: Option<[i32; 2]>,
    highest_standing: Option<i32>,
}

impl Orders {
    pub(super) fn set_sprite(&mut self, sprite: gs::Handle<gs::Sprite>, rank: Option<Rank>) {
        self.is_changed |= std::mem::replace(row(&mut self.sprites, sprite.index()), rank) != rank;
    }

    #[cfg(feature = "formats")]
    pub(super) fn set_file(&mut self, file: Entity, rank: Option<Rank>) {
        let before = match rank {
            Some(rank) => self.files.insert(file, rank),
            None => self.files.remove(&file),
        };
        self.is_changed |= before != rank;
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Rank> {
        self.sprites.iter().flatten().chain(self.files.values()).copied()
    }

    /// Catches up with this frame's changes, and gives the highest order of what stands.
    pub(super) fn settle(&mut self) -> Option<i32> {
        if std::mem::take(&mut self.is_changed) {
            let (mut lowest, mut highest, mut standing) = (i32::MAX, i32::MIN, None);
            self.all().for_each(|Rank { order, stands }| {
                (lowest, highest) = (lowest.min(order), highest.max(order));
                standing = standing.max(stands.then_some(order));
            });
            self.span = (lowest <= highest).then_some([lowest, highest]);
            self.highest_standing = standing;
        }
        self.highest_standing
    }

    /// The lowest and the highest, if there is any art.
    pub fn span(&self) -> Option<[i32; 2]> {
        self.span
    }

    /// For each gap before one of these sorted orders that has art in it, the range from its lowest.
    pub fn gaps_before(&self, ends: &[i32]) -> Vec<Range<i32>> {
        let Some([lowest, highest]) = self.span else { return Vec::new() };
        let gap = |order| ends.partition_point(|&end| end <= order);
        let mut starts = vec![i32::MAX; ends.len() + 1];
        let mut note = |order: i32| {
            let start = &mut starts[gap(order)];
            *start = order.min(*start);
        };
        match gap(lowest) == gap(highest) {
            true => note(lowest),
            false => self.all().for_each(|rank| note(rank.order)),
        }
        let gaps = starts.into_iter().zip(ends).map(|(start, &end)| start..end);
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}
