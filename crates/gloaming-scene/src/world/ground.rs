//! The height fields that things stand on.

use glam::{Affine3A, Vec2};
use rustc_hash::FxHashMap;

use super::index::Index;
use crate::{Body, Bounds, Handle, HeightField, Model, Scene};

#[derive(Default)]
pub(super) struct Grounds {
    all: FxHashMap<Handle<Model>, Ground>,
    index: Index<Model>,
}

#[derive(PartialEq)]
struct Ground {
    field: HeightField,
    world_from_field: Affine3A,
    field_from_world: Affine3A,
}

impl Ground {
    /// A height field is ground while it is level and has no motion.
    fn of(scene: &Scene, model: &Model) -> Option<Self> {
        let Body::Mesh(mesh) = model.body else { return None };
        let field = scene.get(mesh)?.field()?.clone();
        let is_still = model.motion.is_none() && model.pitch == 0.0 && model.roll == 0.0;
        let Model { scale, position, .. } = *model;
        let world_from_field =
            Affine3A::from_scale_rotation_translation(scale, model.orientation(), position);
        let field_from_world = world_from_field.inverse();
        let counts = is_still && model.visible && model.validate().is_ok();
        (counts && field_from_world.is_finite()).then_some(Self {
            field,
            world_from_field,
            field_from_world,
        })
    }

    /// A little more than it spans, for rounding.
    fn bounds(&self) -> Bounds {
        let corners = Bounds::centered(Vec2::ZERO, self.field.size() * 1.01).corners();
        Bounds::of(
            corners.map(|it| self.world_from_field.transform_point3(it.extend(0.0)).truncate()),
        )
    }

    fn height(&self, place: Vec2) -> Option<f32> {
        let at = self.field_from_world.transform_point3(place.extend(0.0));
        Some(self.world_from_field.transform_point3(at.with_z(self.field.height(at.x, at.y)?)).z)
    }
}

impl Grounds {
    /// Catches up with one model, and says whether the ground has changed.
    pub fn place(&mut self, scene: &Scene, handle: Handle<Model>) -> bool {
        let ground = scene.get(handle).and_then(|model| Ground::of(scene, model));
        if ground.is_none() && self.all.is_empty() {
            return false;
        }
        let has_changed = self.all.get(&handle) != ground.as_ref();
        self.index.set(handle, ground.as_ref().map(Ground::bounds));
        match ground {
            Some(ground) => self.all.insert(handle, ground),
            None => self.all.remove(&handle),
        };
        has_changed
    }

    /// The height of the highest one at a place.
    pub fn height(&self, place: Vec2) -> Option<f32> {
        let mut highest = None;
        self.index.visit(Bounds::around(place, 0.0), |model| {
            highest = highest.into_iter().chain(self.all[&model].height(place)).reduce(f32::max);
        });
        highest
    }

    /// The height and the slope at which a thing rests on wheels that are `wheelbase` apart.
    pub fn rest(&self, thing: Affine3A, wheelbase: f32) -> (f32, Vec2) {
        let middle = thing.translation.truncate();
        let under = self.height(middle).unwrap_or(0.0);
        if wheelbase < 1e-3 {
            return (under, Vec2::ZERO);
        }
        let ahead = thing.matrix3.x_axis.truncate().normalize_or(Vec2::X);
        let (mut height, mut slope) = (0.0, Vec2::ZERO);
        for way in [ahead, ahead.perp(), -ahead, -ahead.perp()] {
            let wheel = self.height(middle + way * wheelbase / 2.0).unwrap_or(under);
            height += wheel / 4.0;
            slope += way * wheel / wheelbase;
        }
        (height, slope)
    }
}
