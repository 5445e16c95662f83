//! Keeps a scene in step with a physics world.

use std::sync::Arc;

use gloaming_scene::{Handle, Occluder, Scene, Sprite};
use rapier2d::{
    dynamics::{RigidBodyHandle, RigidBodySet},
    geometry::{Collider, ColliderHandle, ColliderSet, SharedShape},
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    carrier::{Carrier, Placement},
    shapes::{footprints, is_endless},
};

/// Keeps one scene's occluders in step with one physics world's colliders.
///
/// Sensors, disabled colliders and [skipped](Self::skip) ones are left out. A collider's
/// collision-group memberships are its occluders' mask, with the first bit added so that they all
/// block a default lamp. Fixed colliders stand by themselves, and weld where they abut. Those of
/// other bodies ride on a sprite.
pub struct Mirror {
    scale: f32,
    template: Occluder,
    colliders: FxHashMap<ColliderHandle, Mirrored>,
    carriers: FxHashMap<RigidBodyHandle, Carrier>,
    skipped: FxHashSet<ColliderHandle>,
}

struct Mirrored {
    /// Rapier copies a shape that is shared before it changes it, so a new address means a change.
    shape: SharedShape,
    mask: u32,
    placement: Placement,
    /// Each occluder, and what it is before it is placed.
    pieces: Vec<(Handle<Occluder>, Occluder)>,
}

impl Mirrored {
    fn remove(&self, scene: &mut Scene) {
        for &(occluder, _) in &self.pieces {
            scene.remove(occluder);
        }
    }
}

impl Mirror {
    /// Makes opaque occluders that block at every height.
    pub fn new(pixels_per_metre: f32) -> Self {
        Self::with(pixels_per_metre, Occluder::rectangle(1.0, 1.0))
    }

    /// Makes occluders that are like `template` but for their shape and carrier. Its position and
    /// rotation are measured from each collider, and its mask narrows theirs.
    pub fn with(pixels_per_metre: f32, template: Occluder) -> Self {
        Self {
            scale: pixels_per_metre,
            template,
            colliders: FxHashMap::default(),
            carriers: FxHashMap::default(),
            skipped: FxHashSet::default(),
        }
    }

    /// Leaves a collider out from the next sync on, as for a wall that only keeps things in.
    pub fn skip(&mut self, collider: ColliderHandle) {
        self.skipped.insert(collider);
    }

    /// Undoes [`Self::skip`].
    pub fn include(&mut self, collider: ColliderHandle) {
        self.skipped.remove(&collider);
    }

    /// Catches the scene up with the physics. Call it once a frame, after the step. What has not
    /// moved or changed is not touched.
    pub fn sync(&mut self, scene: &mut Scene, bodies: &RigidBodySet, colliders: &ColliderSet) {
        self.sync_with(scene, bodies, colliders, |_, _, _| {});
    }

    /// As [`Self::sync`], and lets `dress` give each new occluder a height, a colour and so on, or
    /// turn it off. It is asked again when a collider's shape or groups change, or after
    /// [`Self::refresh`].
    pub fn sync_with(
        &mut self,
        scene: &mut Scene,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        mut dress: impl FnMut(ColliderHandle, &Collider, &mut Occluder),
    ) {
        self.carriers.retain(|&body, carrier| match bodies.get(body) {
            Some(body) => {
                carrier.follow(scene, body, self.scale);
                scene.get(carrier.sprite).is_some()
            }
            None => {
                carrier.release(scene);
                false
            }
        });
        self.skipped.retain(|&collider| colliders.contains(collider));
        let mut mirrored = 0;
        for (handle, collider) in colliders.iter() {
            let wanted = Some(collider).filter(|_| !self.skipped.contains(&handle));
            let Some(placement) = wanted.and_then(|it| self.placement(scene, bodies, it)) else {
                self.refresh(scene, handle);
                continue;
            };
            mirrored += 1;
            let (shape, mask) =
                (collider.shared_shape(), collider.collision_groups().memberships.bits() | 1);
            match self.colliders.get_mut(&handle) {
                Some(known) if Arc::ptr_eq(&known.shape.0, &shape.0) && known.mask == mask => {
                    if std::mem::replace(&mut known.placement, placement) != placement {
                        known.pieces.iter_mut().for_each(|(occluder, piece)| {
                            put(scene, occluder, placement.apply(piece))
                        });
                    }
                }
                _ => {
                    self.refresh(scene, handle);
                    let pieces = self.pieces(collider, mask).map(|mut piece| {
                        dress(handle, collider, &mut piece);
                        (scene.add(placement.apply(&piece)), piece)
                    });
                    let pieces = pieces.collect();
                    self.colliders
                        .insert(handle, Mirrored { shape: shape.clone(), mask, placement, pieces });
                }
            }
        }
        if self.colliders.len() > mirrored {
            let gone = self.colliders.extract_if(|&handle, _| !colliders.contains(handle));
            gone.for_each(|(_, mirrored)| mirrored.remove(scene));
        }
    }

    /// The sprite that follows a body, to attach lamps to: the one that is bound to it, or else an
    /// invisible one. That goes when the body does, with its lamps, and is off while the body is
    /// disabled. Lamps shine through their own body, unless it is fixed.
    pub fn carrier(&mut self, scene: &mut Scene, body: RigidBodyHandle) -> Handle<Sprite> {
        let carrier = self.carriers.entry(body).or_insert_with(|| Carrier::invisible(scene));
        if scene.get(carrier.sprite).is_none() {
            *carrier = Carrier::invisible(scene);
        }
        carrier.sprite
    }

    /// Makes one of the game's sprites follow a body, and turn with it if it is flat. It takes over
    /// the lamps of the body's invisible carrier. Unless the body is fixed, its occluders ride on
    /// the sprite: they never shade it, and keep their shape however it is scaled or flipped. The
    /// sprite stays when the body goes.
    pub fn bind(&mut self, scene: &mut Scene, body: RigidBodyHandle, sprite: Handle<Sprite>) {
        let before = self.carriers.insert(body, Carrier { sprite, is_bound: true });
        if let Some(before) = before.filter(|before| !before.is_bound && before.sprite != sprite) {
            let lights: Vec<_> = scene.world().lights_on(before.sprite).collect();
            for light in lights {
                scene.edit(light, |light| light.attach = Some(sprite));
            }
            before.release(scene);
        }
    }

    /// The occluders that stand for a collider.
    pub fn occluders(&self, collider: ColliderHandle) -> impl Iterator<Item = Handle<Occluder>> {
        self.colliders
            .get(&collider)
            .into_iter()
            .flat_map(|known| &known.pieces)
            .map(|piece| piece.0)
    }

    /// Removes a collider's occluders, so that the next sync makes them afresh.
    pub fn refresh(&mut self, scene: &mut Scene, collider: ColliderHandle) {
        self.colliders.remove(&collider).inspect(|known| known.remove(scene));
    }

    /// Removes all that it has added to the scene, with the lamps on its invisible carriers.
    pub fn clear(&mut self, scene: &mut Scene) {
        self.colliders.drain().for_each(|(_, known)| known.remove(scene));
        self.carriers.drain().for_each(|(_, carrier)| carrier.release(scene));
    }

    /// Where a collider's occluders belong, if it has any.
    fn placement(
        &mut self,
        scene: &mut Scene,
        bodies: &RigidBodySet,
        collider: &Collider,
    ) -> Option<Placement> {
        if collider.is_sensor() || !collider.is_enabled() {
            return None;
        }
        let Some((parent, pose)) = collider.parent().zip(collider.position_wrt_parent()) else {
            return Some(Placement::of(collider.position(), self.scale));
        };
        let body = bodies.get(parent).filter(|body| body.is_enabled())?;
        if body.is_fixed() {
            return Some(Placement::of(&(*body.position() * *pose), self.scale));
        }
        let carrier = self.carriers.entry(parent).or_insert_with(|| {
            let carrier = Carrier::invisible(scene);
            carrier.follow(scene, body, self.scale);
            carrier
        });
        Some(Placement::on(carrier.sprite, scene.get(carrier.sprite)?, body, pose, self.scale))
    }

    fn pieces(&self, collider: &Collider, mask: u32) -> impl Iterator<Item = Occluder> {
        let (self_shadow, mask) =
            (self.template.self_shadow || is_endless(collider.shape()), self.template.mask & mask);
        let shapes = footprints(collider.shape(), self.scale).into_iter();
        shapes.map(move |shape| Occluder { shape, self_shadow, mask, ..self.template.clone() })
    }
}

/// Replaces an occluder, which may have gone with the sprite that it rode on.
fn put(scene: &mut Scene, handle: &mut Handle<Occluder>, occluder: Occluder) {
    match scene.get_mut(*handle) {
        Some(slot) => *slot = occluder,
        None => *handle = scene.add(occluder),
    }
}
