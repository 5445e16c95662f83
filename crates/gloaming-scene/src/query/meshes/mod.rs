//! The meshes that stand in the way of an eye's lines.

mod caster;
mod holes;

use std::{
    iter,
    ops::ControlFlow,
    sync::{Arc, PoisonError, RwLock},
};

use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::caster::Caster;
use self::caster::Line;
use super::eye::Eye;
use crate::{
    Bounds, Handle, Model, Motion, Parent,
    world::{Edge, Placed, TOUCH, World},
};

pub(super) type Casters = SmallVec<[Arc<Caster>; 4]>;

/// The models that queries have met, each posed once for as long as its [`World`] is kept.
#[derive(Default)]
pub(crate) struct Poses(RwLock<FxHashMap<Handle<Model>, Casters>>);

impl Poses {
    fn casters(&self, world: &World<'_>, placed: &Placed) -> Casters {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(casters) = known.get(&placed.handle) {
            return casters.clone();
        }
        drop(known);
        let mut casters = Casters::new();
        world.parts(placed, |part| casters.extend(Caster::new(world, placed, part).map(Arc::new)));
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.insert(placed.handle, casters.clone());
        casters
    }
}

impl Eye<'_> {
    /// Whether a mesh hides a point from the eye's middle.
    #[inline]
    pub fn is_behind_a_mesh(&self, point: Vec3) -> bool {
        self.meets_meshes && {
            let (from, to) = (self.exactly(self.at), point.as_dvec3());
            self.casters_along(point, 0.0).iter().any(|caster| caster.blocks(from, to))
        }
    }

    /// Where in the world a point is that is measured as `at` is.
    pub fn exactly(&self, at: Vec3) -> DVec3 {
        self.base.extend(0.0).as_dvec3() + at.as_dvec3()
    }

    /// The meshes that may come within `margin` of the line to a point.
    pub fn casters_along(&self, point: Vec3, margin: f32) -> Casters {
        let mut found = Casters::new();
        if self.meets_meshes {
            let line = Line::new(self.exactly(self.at), point.as_dvec3(), (margin + TOUCH).into());
            let ground = Edge { a: self.position().truncate(), b: point.truncate() };
            let _ = self.world.models_along(ground, margin + TOUCH, |placed| {
                if line.touches(placed.bounds) {
                    found.extend(self.casters(placed).filter(|it| line.touches(it.bounds)));
                }
                ControlFlow::Continue(())
            });
        }
        found
    }

    /// The meshes that may be over a part of the ground.
    pub fn casters_over(&self, ground: Bounds) -> Casters {
        let mut found = Casters::new();
        if self.meets_meshes {
            self.world.models_over(ground, |placed| found.extend(self.casters(placed)));
        }
        found
    }

    fn casters(&self, placed: &Placed) -> impl Iterator<Item = Arc<Caster>> + use<> {
        let blocks = self.is_blocked_by_model(placed);
        blocks.then(|| self.world.poses().casters(self.world, placed)).into_iter().flatten()
    }

    /// Whether an endless line from the eye, along a unit vector, enters the profile of a model.
    pub fn looks_into_a_profile(&self, along: Vec2) -> bool {
        let (from, all) = (self.position().truncate(), self.world.models_bounds().ground());
        let reach = all.corners().iter().fold(0.0, |most, &it| (it - from).dot(along).max(most));
        let line = Edge { a: from, b: from + along * reach };
        let flow = self.world.models_along(line, TOUCH, |placed| {
            let offset = placed.world_from_model.translation.truncate() - from;
            let enters = |edge: &Edge| {
                let Edge { a, b } = edge.moved(offset);
                let (left, right) = (along.perp_dot(a), along.perp_dot(b));
                left >= 0.0 && right < 0.0 && a.lerp(b, left / (left - right)).dot(along) > TOUCH
            };
            match self.is_blocked_by_model(placed) && self.world.profile(placed).iter().any(enters)
            {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        flow.is_break()
    }

    fn is_blocked_by_model(&self, placed: &Placed) -> bool {
        let model = self.world.scene().get(placed.handle);
        model.is_some_and(|it| it.shadow && it.mask & self.mask != 0)
            && !self.is_part_of_a_body(placed.handle)
    }

    fn is_part_of_a_body(&self, model: Handle<Model>) -> bool {
        let parent = |child: &Parent| child.motion(self.world.scene())?.parent.map(Parent::whole);
        let mut line = iter::successors(Some(model.into()), parent).take(Motion::MOST_PARENTS);
        self.bodies != [None; 3] && line.any(|it| self.bodies.contains(&Some(it)))
    }
}
