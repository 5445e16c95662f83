//! The models that may cast into the map. The mesh renderer draws them, but from the side their
//! profiles are among the solids.

use gloaming_scene::{
    Bounds, Bounds3, Handle, Model, Sunlight,
    glam::{Mat4, Vec2, Vec4},
    world::World,
};

use super::fit::{Fit, Space};
use crate::view::View;

pub(super) fn gather(
    world: &World<'_>,
    view: &View,
    sun: &Sunlight,
    fit: &Fit,
) -> Vec<Handle<Model>> {
    let (all, mut found) = (world.models_bounds(), Vec::new());
    if all.is_empty() {
        return found;
    }
    let (lowest, highest) = fit.heights(all.min.z, all.max.z);
    let highest = highest.min(fit.tallest(all.ground().moved(view.ground(Vec2::ZERO))));
    let ground = fit.ground_of_casters(highest).union(fit.ground_of_casters(lowest.max(fit.floor)));
    world.models_over(view.in_world(ground), |placed| {
        let (lowest, highest) = fit.heights(placed.bounds.min.z, placed.bounds.max.z);
        let ground = placed.bounds.ground().moved(view.ground(Vec2::ZERO));
        let casts =
            world.scene().get(placed.handle).is_some_and(|it| it.shadow && it.mask & sun.mask != 0);
        if casts && fit.takes(Space { ground, lowest, highest }) {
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
