//! The models that may cast into the map. The mesh renderer draws them.

use gloaming_scene::{
    Bounds, Bounds3, Handle, Model, Sunlight,
    glam::{Mat4, Vec2, Vec4},
    world::World,
};

use super::fit::{Fit, Space};
use crate::view::View;

/// From the side, rays lie in the picture's plane, and pass meshes by.
pub(super) fn gather(
    world: &World<'_>,
    view: &View,
    sun: &Sunlight,
    fit: &Fit,
) -> Vec<Handle<Model>> {
    let (all, mut found) = (world.models_bounds(), Vec::new());
    if fit.is_side || all.is_empty() {
        return found;
    }
    let ground =
        fit.ground_of_casters(all.max.z).union(fit.ground_of_casters(all.min.z.max(fit.floor)));
    world.models_over(view.in_world(ground), |placed| {
        let Bounds3 { min, max } = placed.bounds;
        let ground = placed.bounds.ground().moved(view.ground(Vec2::ZERO));
        let casts =
            world.scene().get(placed.handle).is_some_and(|it| it.shadow && it.mask & sun.mask != 0);
        if casts && fit.takes(Space { ground, lowest: min.z, highest: max.z }) {
            found.push(placed.handle);
        }
    });
    found
}

impl Space {
    /// The part of a box that is over some ground, if there is any.
    pub fn of(bounds: Bounds3, over: Bounds) -> Option<Self> {
        let ground = bounds.ground().intersection(over);
        (!ground.is_empty()).then_some(Self { ground, lowest: bounds.min.z, highest: bounds.max.z })
    }
}

impl Fit {
    /// As `shear` in WGSL.
    pub fn clip_from_view(&self) -> Mat4 {
        let (shear, scale) = (self.towards * self.stretch, 2.0 / self.area.size());
        let middle = self.area.center();
        let x = Vec4::new(1.0, 0.0, -shear.x, -middle.x) * scale.x;
        let y = Vec4::new(0.0, 1.0, -shear.y, -middle.y) * -scale.y;
        Mat4::from_cols(x, y, Vec4::W * 0.5, Vec4::W).transpose()
    }
}
