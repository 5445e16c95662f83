//! Where things with parents and motion are, at any time.

use std::borrow::Cow;

use glam::{Affine3A, Mat2, Mat3, Mat3A, Quat, Vec2, Vec3};

use super::{World, footing::Footing, ground::Grounds};
use crate::{Body, Handle, Model, Motion, Parent, Scene, Sprite, Stance, invalid};

/// Follows lines of parents at one time. Nothing is cached, so the order of asking never matters.
#[derive(Clone, Copy)]
pub(super) struct Kinematics<'a> {
    pub scene: &'a Scene,
    pub footing: &'a Footing,
    grounds: &'a Grounds,
    time: f64,
    /// How many more parents may follow. It ends a line that is a loop.
    parents_left: usize,
}

impl<'a> Kinematics<'a> {
    pub fn new(scene: &'a Scene, footing: &'a Footing, grounds: &'a Grounds) -> Self {
        Self { scene, footing, grounds, time: scene.time, parents_left: Motion::MOST_PARENTS }
    }

    pub fn at(self, time: f64) -> Self {
        Self { time, ..self }
    }

    pub fn is_moving(self, motion: Option<&'a Motion>) -> bool {
        let is_animated = |parent| match parent {
            Parent::Node(model, _) => {
                self.scene.get(model).is_some_and(|it| it.animation.is_some())
            }
            _ => false,
        };
        let line = std::iter::successors(motion, |motion| motion.parent?.motion(self.scene));
        line.take(Motion::MOST_PARENTS + 1)
            .any(|it| it.is_timed() || it.parent.is_some_and(is_animated))
    }

    fn up(self) -> Option<Self> {
        Some(Self { parents_left: self.parents_left.checked_sub(1)?, ..self })
    }

    /// What takes a parent's space into the world, unless it is hidden, invalid or gone.
    pub fn frame(self, parent: Parent) -> Option<Affine3A> {
        match parent {
            Parent::Model(model) => self.model(self.scene.get(model)?),
            Parent::Node(model, node) => {
                let model = self.scene.get(model)?;
                let Body::Prefab(prefab) = model.body else { return None };
                let (world_from_model, prefab) = (self.model(model)?, self.scene.get(prefab)?);
                Some(world_from_model * prefab.node_at(node, model.animation.as_ref(), self.time)?)
            }
            Parent::Sprite(handle) => Some(sprite_frame(&*self.standing(handle)?)),
        }
    }

    /// What takes a model's space into the world.
    pub fn model(self, model: &Model) -> Option<Affine3A> {
        if !model.visible || model.validate().is_err() {
            return None;
        }
        let (scale, own) = (model.scale, model.orientation());
        let Some(motion) = &model.motion else {
            return Some(Affine3A::from_scale_rotation_translation(scale, own, model.position));
        };
        let (place, is_facing) = self.travel(self.parent_frame(motion)?, model.position, motion);
        let front = match model.body {
            Body::Prefab(prefab) if is_facing => self.scene.get(prefab)?.front,
            _ => 0.0,
        };
        let turn = Quat::from_rotation_z(-front.to_radians()) * own * motion.spun(self.time);
        Some(place * Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ZERO))
    }

    /// What takes the space of a thing with a valid motion into the world.
    pub fn moved(self, position: Vec3, motion: &Motion) -> Option<Affine3A> {
        let (place, _) = self.travel(self.parent_frame(motion)?, position, motion);
        Some(place * Affine3A::from_quat(motion.spun(self.time)))
    }

    /// [`Self::moved`] for what only turns on the ground: its place, how its footprint is turned
    /// and scaled, and what its height is multiplied by.
    pub fn level(self, position: Vec3, motion: Option<&Motion>) -> Option<(Vec3, Mat2, f32)> {
        let Some(motion) = motion else { return Some((position, Mat2::IDENTITY, 1.0)) };
        let frame = self.moved(position, motion)?;
        let Mat3A { x_axis, y_axis, z_axis } = frame.matrix3;
        let (east, north) = (x_axis.truncate(), y_axis.truncate());
        let axes = if x_axis.z == 0.0 && y_axis.z == 0.0 {
            Mat2::from_cols(east, north)
        } else {
            // It stays upright and whole while its parent leans.
            let right = east.try_normalize().unwrap_or(-north.perp().normalize_or(Vec2::NEG_X));
            Mat2::from_cols(right * x_axis.length(), right.perp() * y_axis.length())
        };
        invalid::finite("motion", frame.to_cols_array()).ok()?;
        Some((frame.translation.into(), axes, z_axis.length()))
    }

    /// A sprite with its motion worked into its other fields, unless it is invalid or its parent
    /// is not there.
    pub fn sprite(self, sprite: &Sprite, motion: &Motion) -> Option<Sprite> {
        sprite.validate().ok()?;
        let mut moved = sprite.clone();
        let parent = match motion.parent {
            Some(Parent::Sprite(parent)) => {
                let parent = self.up()?.standing(parent)?;
                moved.scale *= parent.scale.abs();
                sprite_frame(&parent)
            }
            _ => self.parent_frame(motion)?,
        };
        let (place, _) = self.travel(parent, sprite.position, motion);
        let right = place.matrix3.x_axis.truncate();
        let own = sprite.rotation + motion.spin.map_or(0.0, |spin| spin.angle(self.time));
        // An upright sprite cannot turn on the ground, so it looks east or west.
        let (is_mirrored, turned) = match sprite.stance {
            Stance::Upright => (right.x < -1e-4 * right.length(), 0.0),
            Stance::Flat if place.matrix3.determinant() < 0.0 => (true, (-right).to_angle()),
            Stance::Flat => (false, right.to_angle()),
        };
        moved.position = place.translation.into();
        moved.rotation = turned.to_degrees() + if is_mirrored { -own } else { own };
        if is_mirrored {
            moved.flip_x = !moved.flip_x;
            moved.pivot.iter_mut().for_each(|pivot| pivot.x = 1.0 - pivot.x);
        }
        Some(moved)
    }

    /// A sprite that is shown, moved and on its platform.
    fn standing(self, handle: Handle<Sprite>) -> Option<Cow<'a, Sprite>> {
        let sprite = self.scene.get(handle).filter(|sprite| sprite.is_shown())?;
        let Some(motion) = &sprite.motion else {
            return self.footing.sprite(self.scene, handle).map(Cow::Borrowed);
        };
        let mut moved = self.sprite(sprite, motion)?;
        if moved.on_platforms {
            moved.position.z += self.footing.lift(handle, moved.position.truncate());
        }
        Some(Cow::Owned(moved))
    }

    fn parent_frame(self, motion: &Motion) -> Option<Affine3A> {
        motion.parent.map_or(Some(Affine3A::IDENTITY), |parent| self.up()?.frame(parent))
    }

    fn travel(self, parent: Affine3A, position: Vec3, motion: &Motion) -> (Affine3A, bool) {
        let (local, is_facing) = motion.travel(position, self.time);
        let mut place = parent * local;
        if motion.on_ground {
            let (height, slope) = self.grounds.rest(place, motion.wheelbase);
            place.translation.z = height + local.translation.z;
            let up = (-slope).extend(1.0).normalize();
            place.matrix3 = Mat3A::from_quat(Quat::from_rotation_arc(Vec3::Z, up)) * place.matrix3;
        }
        (place, is_facing)
    }
}

fn sprite_frame(sprite: &Sprite) -> Affine3A {
    let mut axes = Mat3::from_mat2(sprite.carrying());
    axes.z_axis *= sprite.stretch();
    Affine3A::from_mat3_translation(axes, sprite.position)
}

impl World<'_> {
    pub(super) fn kinematics(&self, time: f64) -> Kinematics<'_> {
        self.derived.kinematics(self.scene).at(time)
    }

    /// What takes the space of a model, a node or a sprite into the world, at any time. There is
    /// none while it is hidden or gone.
    pub fn frame(&self, of: impl Into<Parent>, time: f64) -> Option<Affine3A> {
        self.kinematics(time).frame(of.into())
    }

    /// What takes the space of a thing with a position and a motion into the world, at any time.
    /// There is none while its parent is hidden or gone.
    pub fn moved(&self, position: Vec3, motion: Option<&Motion>, time: f64) -> Option<Affine3A> {
        let Some(motion) = motion else { return Some(Affine3A::from_translation(position)) };
        motion.validate().ok()?;
        self.kinematics(time).moved(position, motion)
    }

    /// Whether [`Self::moved`] may depend on the time.
    pub fn is_moving(&self, motion: Option<&Motion>) -> bool {
        self.kinematics(self.scene.time).is_moving(motion)
    }

    /// Whether any model, sprite, light or occluder moves or is animated by itself.
    pub fn has_motion(&self) -> bool {
        !self.derived.family.timed.is_empty()
    }
}
