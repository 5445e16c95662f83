//! Items in batches, each of which is one instanced draw.

use std::ops::Range;

use gloaming_scene::{Bounds3, Hull};
use smallvec::SmallVec;

use super::{
    coat::Opacity,
    items::{Instance, Item, Items, PLAIN},
    lens::Frustum,
};
use crate::features::Features;

/// What a pass is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Color,
    Depth,
    Sun,
    Lamp,
}

/// Which faces are drawn: those turned to the viewer or the light, the others, or all.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Faces {
    Front,
    Back,
    Both,
}

/// All that the items of a batch share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub coat: u32,
    pub shape: u32,
    features: u128,
    pub faces: Faces,
    /// Whether the fronts of its faces run clockwise.
    pub is_mirrored: bool,
}

impl Kind {
    pub fn features(&self) -> Features {
        Features::from_bits_retain(self.features)
    }
}

pub(super) struct Batch {
    pub kind: Kind,
    pub instances: Range<u32>,
    /// The parts of its shape that may be seen.
    pub indices: SmallVec<[Range<u32>; 2]>,
    pub bounds: Bounds3,
}

/// How a pass sees the items.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub purpose: Purpose,
    pub frustum: Frustum,
    /// The address of its aim, unless it is the camera's.
    pub aim: u32,
}

impl Items {
    #[inline]
    fn kind(&self, item: &Item, purpose: Purpose) -> Kind {
        let coat = &self.coats[item.coat as usize];
        let is_cut = coat.opacity == Opacity::Cutout;
        let faces = match (purpose, item.hull) {
            (Purpose::Color | Purpose::Depth, _) if !coat.double_sided => Faces::Front,
            (Purpose::Color | Purpose::Depth, _) | (_, Hull::Open) => Faces::Both,
            _ if is_cut => Faces::Both,
            // A lamp inside a closed mesh shines out of it.
            (_, Hull::Closed) => Faces::Front,
            (_, Hull::Ground) => Faces::Back,
        };
        let is_color = purpose == Purpose::Color;
        let features = match is_color {
            true => item.features,
            false => item.features - Features::UNLIT - Features::BLENDED,
        };
        Kind {
            coat: if is_color || is_cut || coat.sway > 0.0 { item.coat } else { PLAIN },
            shape: item.shape,
            features: features.bits(),
            faces,
            // The sun's map has north at the bottom.
            is_mirrored: !features.contains(Features::PANEL)
                && (item.view_from_mesh.matrix3.determinant() < 0.0) != (purpose == Purpose::Sun),
        }
    }

    /// In as few batches as can be.
    pub fn batches(&mut self, chosen: &[u32], sight: Sight) -> Vec<Batch> {
        let mut kinds = self.kinds(chosen, sight.purpose);
        kinds.sort_by_key(|kind| kind.0);
        self.batches_of(&kinds, sight)
    }

    /// In the order given.
    pub fn batches_in_order(&mut self, chosen: &[u32], sight: Sight) -> Vec<Batch> {
        self.batches_of(&self.kinds(chosen, sight.purpose), sight)
    }

    fn kinds(&self, chosen: &[u32], purpose: Purpose) -> Vec<(Kind, u32)> {
        chosen.iter().map(|&at| (self.kind(&self.all[at as usize], purpose), at)).collect()
    }

    fn batches_of(&mut self, kinds: &[(Kind, u32)], sight: Sight) -> Vec<Batch> {
        let batch = |run: &[(Kind, u32)]| {
            let items = || run.iter().map(|&(_, at)| &self.all[at as usize]);
            let first = self.instances.len() as u32;
            self.instances.extend(items().map(|item| Instance { aim: sight.aim, ..item.instance }));
            let kind = run[0].0;
            let (shape, sway) =
                (&self.shapes[kind.shape as usize], self.coats[kind.coat as usize].sway);
            let is_rigid = !kind.features().intersects(Features::SKINNED | Features::MORPHED);
            let is_seen = |bounds: Bounds3| {
                let placed = |item: &Item| bounds.transformed(item.view_from_mesh).grown(sway);
                !is_rigid || items().any(|item| sight.frustum.touches(placed(item)))
            };
            let mut indices = SmallVec::<[Range<u32>; 2]>::new();
            for (chunk, _) in shape.chunks.iter().filter(|chunk| is_seen(chunk.1)) {
                match indices.last_mut() {
                    Some(last) if last.end == chunk.start => last.end = chunk.end,
                    _ => indices.push(chunk.clone()),
                }
            }
            let bounds = items().fold(Bounds3::EMPTY, |all, item| all.union(item.bounds));
            Batch { kind, instances: first..first + run.len() as u32, indices, bounds }
        };
        kinds.chunk_by(|one, other| one.0 == other.0).map(batch).collect()
    }

    /// Whether an item can cast a shadow. Level ground has nothing under it.
    #[inline]
    pub fn casts(&self, item: &Item) -> bool {
        self.coats[item.coat as usize].casts
            && (item.hull != Hull::Ground || item.bounds.size().z > 1e-3)
    }
}
