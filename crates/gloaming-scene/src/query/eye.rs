//! A place that light or sight starts from, and what it sees of a point.

use std::{cell::OnceCell, ops::ControlFlow, sync::LazyLock};

use glam::{Vec2, Vec3, vec2};
use smallvec::SmallVec;

use super::cast::Cast;
use crate::{
    Handle, Hull, Parent, Sprite,
    world::{Edge, Lamp, Solid, TOUCH, World},
};

const SAMPLES: usize = 64;

/// Points that each stand for an equal part of the unit disc. No two are in line upwards, since
/// most edges are upright.
static DISC: LazyLock<[Vec2; SAMPLES]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let share = (index as f32 + 0.5) / SAMPLES as f32;
        let area_left_of =
            |x: f32| 0.5 + (x * (1.0 - x * x).sqrt() + x.asin()) / std::f32::consts::PI;
        let x = (1..20)
            .fold(0.0, |x, halving| x + (share - area_left_of(x)).signum() * 0.5f32.powi(halving));
        let up = ((index as f32 + 0.5) * 0.618_034).fract();
        vec2(x, (2.0 * up - 1.0) * (1.0 - x * x).sqrt())
    })
});

/// A lamp, a node of a chain lamp, or a viewer.
pub(super) struct Eye<'a> {
    pub world: &'a World<'a>,
    /// Where its lines are measured from, so that they stay exact far from the world's origin.
    pub base: Vec2,
    /// Where it is: x and y from `base`, and z from the ground.
    pub at: Vec3,
    pub mask: u32,
    /// Whether glass counts for nothing.
    pub sees_through_glass: bool,
    /// It sees through what is attached to these, unless that is hollow.
    ignores: [Option<Handle<Sprite>>; 2],
    /// Whether there are meshes that may block it.
    pub meets_meshes: bool,
    /// It sees through these, and through the models that descend from them.
    pub bodies: [Option<Parent>; 3],
    inside: OnceCell<SmallVec<[u32; 2]>>,
}

impl<'a> Eye<'a> {
    #[inline]
    pub fn new(world: &'a World<'a>, position: Vec3, mask: u32) -> Self {
        let (base, at) = (position.truncate(), Vec3::Z * position.z);
        Self {
            world,
            base,
            at,
            mask,
            sees_through_glass: false,
            ignores: [None; 2],
            meets_meshes: world.has_models(),
            bodies: [None; 3],
            inside: OnceCell::new(),
        }
    }

    /// The middle of a lamp, or a point beside it.
    #[inline]
    pub fn of(world: &'a World<'a>, lamp: &Lamp, offset: Vec2) -> Self {
        let light = &lamp.light;
        let at = offset.extend(light.position.z);
        let eye = Self { at, ..Self::new(world, light.position, light.mask) };
        eye.ignoring(lamp.ignored_carrier())
    }

    #[inline]
    fn ignoring(self, sprite: Option<Handle<Sprite>>) -> Self {
        Self { ignores: [self.ignores[0].or(self.ignores[1]), sprite], ..self }
    }

    /// Sees through all that is part of a sprite or a model.
    #[inline]
    pub fn past(self, body: Option<Parent>) -> Self {
        let Some(body) = body else { return self };
        let bodies = [Some(body.whole()), self.bodies[0], self.bodies[1]];
        Self { bodies, ..self }.ignoring(body.sprite())
    }

    #[inline]
    pub fn position(&self) -> Vec3 {
        self.base.extend(0.0) + self.at
    }

    /// Where a solid's origin is, measured from here.
    #[inline]
    pub fn offset_to(&self, solid: &Solid) -> Vec2 {
        solid.origin - self.base - self.at.truncate()
    }

    #[inline]
    pub fn is_blocked_by(&self, solid: &Solid) -> bool {
        solid.mask & self.mask != 0
            && (!self.sees_through_glass || solid.is_opaque())
            && (solid.attach.is_none() || solid.hollow || !self.ignores.contains(&solid.attach))
    }

    /// Whether it is inside the solid's group.
    #[inline]
    pub fn is_inside(&self, solid: &Solid) -> bool {
        let may_be =
            solid.is_welded() || !solid.is_thin() && solid.extent.contains(-self.offset_to(solid));
        may_be
            && self
                .inside
                .get_or_init(|| self.world.groups_around(self.position()))
                .contains(&solid.group)
    }

    /// The line from here to a point of the world.
    #[inline]
    pub fn cast(&self, point: Vec3) -> Cast<'_> {
        Cast::new(self, self.at, point - self.base.extend(0.0))
    }

    /// The share of each channel that reaches a point from a disc that faces it.
    #[inline(always)]
    pub fn visibility(&self, point: Vec3, radius: f32) -> Vec3 {
        let line = Edge { a: self.position().truncate(), b: point.truncate() };
        if radius != 0.0 {
            return self.soft_visibility(line, point, radius);
        }
        let mut cast = self.cast(point);
        let flow = self.world.solids_along(line, TOUCH, |solid| match self.is_blocked_by(solid) {
            true => cast.meet(solid),
            false => ControlFlow::Continue(()),
        });
        let seen = cast.finish(flow);
        if seen != Vec3::ZERO && self.is_behind_a_mesh(point) { Vec3::ZERO } else { seen }
    }

    #[inline(never)]
    fn soft_visibility(&self, line: Edge, point: Vec3, radius: f32) -> Vec3 {
        let mut near = SmallVec::<[&Solid; 16]>::new();
        let _ = self.world.solids_along(line, radius + TOUCH, |solid| {
            near.extend(self.is_blocked_by(solid).then_some(solid));
            ControlFlow::Continue(())
        });
        // The ground hides all of a source or none, so that one may lie half sunk in it.
        let (mut meshes, to) = (self.casters_along(point, radius), point.as_dvec3());
        if meshes.iter().any(|it| it.hull == Hull::Ground && it.blocks(self.exactly(self.at), to)) {
            return Vec3::ZERO;
        }
        meshes.retain(|mesh| mesh.hull != Hull::Ground);
        if near.is_empty() && meshes.is_empty() {
            return Vec3::ONE;
        }
        let end = point - self.base.extend(0.0);
        let towards = (end - self.at).normalize_or(Vec3::X);
        let right = towards.truncate().perp().normalize_or(Vec2::Y).extend(0.0) * radius;
        let up = towards.cross(right);
        let seen = DISC.iter().map(|sample| {
            let start = self.at + right * sample.x + up * sample.y;
            if meshes.iter().any(|mesh| mesh.blocks(self.exactly(start), to)) {
                return Vec3::ZERO;
            }
            let mut cast = Cast::new(self, start, end);
            let blocker = near.iter().position(|solid| cast.meet(solid).is_break());
            // What stops one line most likely stops the next.
            blocker
                .inspect(|&blocker| near.swap(0, blocker))
                .map_or_else(|| cast.through([]), |_| Vec3::ZERO)
        });
        seen.sum::<Vec3>() / SAMPLES as f32
    }
}
