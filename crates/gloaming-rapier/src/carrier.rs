//! The sprites that ride on bodies, and how occluders are placed on them.

use glam::{Vec2, Vec3};
use gloaming_bake::polygons::mapped;
use gloaming_scene::{Handle, Occluder, Scene, Shape, Sprite, Stance, turn};
use rapier2d::{dynamics::RigidBody, math::Pose};

use crate::shapes::from_rapier;

/// A sprite that follows a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    pub sprite: Handle<Sprite>,
    /// Whether it is the game's, or else an invisible one that goes when the body does.
    pub is_bound: bool,
}

impl Carrier {
    pub fn invisible(scene: &mut Scene) -> Self {
        Self { sprite: scene.add(Sprite::default()), is_bound: false }
    }

    /// Moves the sprite to the body, and touches it only if it is somewhere else.
    pub fn follow(self, scene: &mut Scene, body: &RigidBody, scale: f32) {
        let Some(sprite) = scene.get(self.sprite) else { return };
        let Placement { position, rotation, .. } = Placement::of(body.position(), scale);
        let wanted = (
            position.extend(sprite.position.z),
            // An upright sprite would lean over, not turn on the ground.
            if sprite.stance == Stance::Flat { rotation } else { sprite.rotation },
            if self.is_bound { sprite.visible } else { body.is_enabled() },
        );
        if wanted != (sprite.position, sprite.rotation, sprite.visible) {
            scene.edit(self.sprite, |sprite| {
                (sprite.position, sprite.rotation, sprite.visible) = wanted
            });
        }
    }

    pub fn release(self, scene: &mut Scene) {
        if !self.is_bound {
            scene.remove(self.sprite);
        }
    }
}

/// Where a collider's occluders are, in the world or on a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    position: Vec2,
    rotation: f32,
    attach: Option<Handle<Sprite>>,
    /// How the sprite scales and mirrors what it carries, which must be undone.
    stretch: Vec3,
}

impl Placement {
    pub fn of(pose: &Pose, scale: f32) -> Self {
        Self {
            position: from_rapier(pose.translation) * scale,
            rotation: pose.rotation.angle().to_degrees(),
            attach: None,
            stretch: Vec3::ONE,
        }
    }

    /// Of a collider that is at `pose` on a body, which a sprite follows.
    pub fn on(
        handle: Handle<Sprite>,
        sprite: &Sprite,
        body: &RigidBody,
        pose: &Pose,
        scale: f32,
    ) -> Self {
        let sign = |flip: bool| if flip { -1.0 } else { 1.0 };
        let (pose, stretch) = match sprite.stance {
            Stance::Flat => (
                *pose,
                (sprite.scale * Vec2::new(sign(sprite.flip_x), sign(sprite.flip_y))).extend(1.0),
            ),
            Stance::Upright => (
                Pose::from_parts(Default::default(), *body.rotation()) * *pose,
                sprite.carry(Vec3::ONE),
            ),
        };
        Self { attach: Some(handle), stretch, ..Self::of(&pose, scale) }
    }

    /// Places an occluder that is measured from its collider.
    pub fn apply(&self, piece: &Occluder) -> Occluder {
        let position = self.position + turn(self.rotation).rotate(piece.position.truncate());
        let (stretch, mut rotation) = (self.stretch.truncate(), self.rotation + piece.rotation);
        let shape = match piece.shape {
            _ if stretch == Vec2::ONE => piece.shape.clone(),
            Shape::Cylinder { radius } if stretch.x.abs() == stretch.y.abs() => {
                Shape::Cylinder { radius: radius / stretch.x.abs() }
            }
            _ => {
                let right = turn(std::mem::take(&mut rotation));
                mapped(&piece.shape, |point| right.rotate(point) / stretch)
            }
        };
        let position = position.extend(piece.position.z) / self.stretch;
        let height = piece.height.map(|height| height / self.stretch.z);
        Occluder { shape, position, rotation, height, attach: self.attach, ..piece.clone() }
    }
}
