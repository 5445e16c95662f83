//! Where debris and fluid are, so that those out of view cost nothing while they lie still.

use glam::Vec3;
use slotmap::{DefaultKey, SecondaryMap};

use super::{World, index::Index};
use crate::{Bounds, Bounds3, Debris, Fluid, Handle, MAX_NUMBER, Scene};

/// Where some particles are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swarm {
    /// The box that holds their middles.
    pub middles: Bounds3,
    /// How far from its middle any part of one may be drawn.
    pub margin: f32,
}

impl Swarm {
    /// The ground that they are over, or are drawn over under any projection.
    pub(super) fn ground(self) -> Bounds {
        let (Bounds3 { min, max }, mut ground) = (self.middles, self.middles.ground());
        ground.min.y += 2.0 * min.z.min(0.0);
        ground.max.y += 2.0 * max.z.max(0.0);
        ground.grown(2.0 * self.margin)
    }
}

pub(super) struct Swarms<T> {
    places: SecondaryMap<DefaultKey, Swarm>,
    index: Index<T>,
}

impl<T> Default for Swarms<T> {
    fn default() -> Self {
        Self { places: SecondaryMap::new(), index: Index::default() }
    }
}

impl<T> Swarms<T> {
    fn set(&mut self, handle: Handle<T>, swarm: Option<Swarm>) {
        let swarm = swarm.filter(|swarm| !swarm.middles.is_empty());
        self.index.set(handle, swarm.map(Swarm::ground));
        self.places.remove(handle.0);
        self.places.extend(swarm.map(|swarm| (handle.0, swarm)));
    }

    fn over(&self, ground: Bounds) -> Vec<(Handle<T>, Swarm)> {
        let mut found = Vec::new();
        self.index.visit(ground, |handle| found.push((handle, self.places[handle.0])));
        found
    }
}

impl Swarms<Debris> {
    pub fn place(&mut self, scene: &Scene, handle: Handle<Debris>) {
        let swarm = |debris: &Debris| {
            let pieces = debris.pieces.iter().filter(|piece| piece.validate().is_ok());
            let mut largest = 0f32;
            let middles = pieces.inspect(|it| largest = largest.max(it.size)).map(|it| it.position);
            Swarm { middles: Bounds3::of(middles), margin: largest * debris.style.reach() }
        };
        self.set(
            handle,
            scene.get(handle).filter(|it| it.visible && it.validate().is_ok()).map(swarm),
        );
    }
}

impl Swarms<Fluid> {
    pub fn place(&mut self, scene: &Scene, handle: Handle<Fluid>) {
        let swarm = |fluid: &Fluid| {
            let points = fluid.points.iter().map(|point| point.extend(fluid.z));
            let points = points.filter(|point| point.abs().cmple(Vec3::splat(MAX_NUMBER)).all());
            Swarm { middles: Bounds3::of(points), margin: 4.0 * fluid.radius }
        };
        self.set(
            handle,
            scene.get(handle).filter(|it| it.visible && it.validate().is_ok()).map(swarm),
        );
    }
}

impl World<'_> {
    /// The debris that may be over a part of the ground, or be drawn over it, in no particular order.
    pub fn debris_over(&self, ground: Bounds) -> Vec<(Handle<Debris>, Swarm)> {
        self.derived.debris.over(ground)
    }

    /// As [`Self::debris_over`], for fluid.
    pub fn fluids_over(&self, ground: Bounds) -> Vec<(Handle<Fluid>, Swarm)> {
        self.derived.fluids.over(ground)
    }

    /// The box that holds all particles, if emitters stood still where they are now.
    pub fn particles_bounds(&self) -> Bounds3 {
        let debris = self.derived.debris.places.values();
        let given = debris.chain(self.derived.fluids.places.values()).copied();
        let all = given.chain(self.emitter_swarms());
        all.fold(Bounds3::EMPTY, |all, swarm| all.union(swarm.middles.grown(swarm.margin)))
    }
}
