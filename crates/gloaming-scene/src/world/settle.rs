//! Catches up with what has changed, item by item.

use glam::{Vec2, vec2};

use super::{Change, Derived, Kinematics, Lamp, footing::Load};
use crate::{Body, Bounds, Emitter, Handle, Image, Light, Scene, Sprite, Zone};

impl Derived {
    /// Whether something has changed, or has moved on with the time.
    #[inline]
    pub fn is_behind(&self, time: f64) -> bool {
        let has_moved = time.to_bits() != self.time.to_bits() && !self.family.timed.is_empty();
        has_moved || !self.changes.is_empty()
    }

    pub(super) fn kinematics<'s>(&'s self, scene: &'s Scene) -> Kinematics<'s> {
        Kinematics::new(scene, &self.footing, &self.grounds)
    }

    pub fn settle(&mut self, scene: &Scene, now: u64) {
        let mut changes = std::mem::take(&mut self.changes);
        if std::mem::replace(&mut self.time, scene.time).to_bits() != scene.time.to_bits() {
            changes.extend(&self.family.timed);
        }
        let mut next = 0;
        while let Some(&change) = changes.get(next) {
            next += 1;
            match change {
                Change::Image(image) if self.was_resized(scene, image) => {
                    changes.extend(scene.iter().map(|(sprite, _)| Change::Sprite(sprite)));
                }
                Change::Sprite(handle) => self.place_sprite(scene, handle, now, &mut changes),
                Change::Model(handle) => self.place_model(scene, handle, now, &mut changes),
                Change::Mesh(handle) => self.models.reshape(scene, handle),
                Change::Prefab(handle) => self.models.forget(Body::Prefab(handle)),
                Change::Platform(handle) => {
                    let before = self.carriers.get(&change).copied();
                    let carrier = scene.get(handle).and_then(|platform| platform.attach);
                    self.mount(change, carrier);
                    if before != carrier {
                        changes.extend(before.into_iter().chain(carrier).map(Change::Sprite));
                    }
                    self.footing.place(scene, handle, now, &mut changes);
                }
                Change::Light(handle) => {
                    let light = scene.get(handle);
                    self.mount(change, light.and_then(|light| light.attach));
                    self.family.enrol(change, light.and_then(|it| it.motion.as_deref()), false);
                    self.place_lamp(scene, handle, now);
                }
                Change::Occluder(handle) => {
                    let occluder = scene.get(handle);
                    self.mount(change, occluder.and_then(|occluder| occluder.attach));
                    self.family.enrol(change, occluder.and_then(|it| it.motion.as_deref()), false);
                    let kinematics = Kinematics::new(scene, &self.footing, &self.grounds);
                    self.solids.place(kinematics, handle, now);
                    self.solids.get(handle).inspect(|solid| self.skyline.include(solid));
                }
                Change::Emitter(handle) => self.place_emitter(scene, handle, now),
                Change::Debris(handle) => self.debris.place(scene, handle),
                Change::Fluid(handle) => self.fluids.place(scene, handle),
                Change::Zone(handle) => {
                    let zone =
                        scene.get(handle).filter(|zone| zone.enabled && zone.validate().is_ok());
                    let bounds = |zone: &Zone| {
                        Bounds::of(zone.points.iter().copied())
                            .moved(zone.position)
                            .grown(zone.softness)
                    };
                    self.zones.set(handle, zone.map(bounds));
                }
                Change::MeshMaterial(_)
                | Change::Image(_)
                | Change::Lut(_)
                | Change::Tileset(_)
                | Change::TileLayer(_) => {}
            }
            if next == changes.len() {
                self.models.list_reshaped(scene, &mut changes);
            }
        }
        self.family.rest();
        self.models.rest();
        self.solids.weld(now);
        if self.lamps_revision.max(self.solids.revision) > self.settled_at {
            self.sweeps.forget(self.lamps.capacity());
        }
        changes.clear();
        (self.changes, self.settled_at) = (changes, now);
    }

    fn was_resized(&mut self, scene: &Scene, image: Handle<Image>) -> bool {
        let Some(size) = scene.get(image).map(Image::size) else { return false };
        self.image_sizes.insert(image.0, size).is_some_and(|before| before != size)
    }

    fn place_sprite(
        &mut self,
        scene: &Scene,
        handle: Handle<Sprite>,
        now: u64,
        changes: &mut Vec<Change>,
    ) {
        let given = scene.get(handle);
        self.family.enrol(Change::Sprite(handle), given.and_then(|it| it.motion.as_deref()), false);
        let moved = given.and_then(|sprite| match &sprite.motion {
            Some(motion) => {
                let hidden = || Sprite { visible: false, ..sprite.clone() };
                Some(self.kinematics(scene).sprite(sprite, motion).unwrap_or_else(hidden))
            }
            None => sprite.on_platforms.then(|| sprite.clone()),
        });
        let riders = self.riders.get(&handle).map_or(&[][..], Vec::as_slice);
        let has_platforms = riders.iter().any(|it| matches!(it, Change::Platform(_)));
        let is_parent =
            moved.is_some() && self.family.children(Change::Sprite(handle)).next().is_some();
        self.footing.stand(handle, moved, Load { has_platforms, is_parent }, now);
        let sprite = self.footing.sprite(scene, handle);
        sprite.inspect(|sprite| self.skyline.include_sprite(scene, sprite));
        self.sprites.set(handle, sprite.and_then(|it| sprite_bounds(scene, it)));
        changes.extend(riders);
        self.family.spread(Change::Sprite(handle), || sprite.is_some_and(|it| it.visible), changes);
    }

    fn place_emitter(&mut self, scene: &Scene, handle: Handle<Emitter>, now: u64) {
        let (change, emitter) = (Change::Emitter(handle), scene.get(handle));
        self.mount(change, emitter.and_then(|emitter| emitter.attach));
        let motion = emitter.and_then(|emitter| emitter.motion.as_deref());
        self.family.enrol(change, motion, emitter.is_some_and(Emitter::flashes));
        if self.emitters.place(Kinematics::new(scene, &self.footing, &self.grounds), handle, now) {
            self.lamps_revision = now;
        }
    }

    fn place_lamp(&mut self, scene: &Scene, handle: Handle<Light>, now: u64) {
        let before = self.lamps.remove(handle.0);
        let lamp = Lamp::place(self.kinematics(scene), handle, before.as_ref(), now);
        self.lamp_index.set(handle, lamp.as_ref().map(Lamp::bounds));
        if let Some(lamp) = lamp {
            self.lamps.insert(handle.0, lamp);
        }
        self.lamps_revision = now;
    }

    /// Records which sprite a light, occluder, emitter or platform rides on.
    fn mount(&mut self, rider: Change, carrier: Option<Handle<Sprite>>) {
        let before = match carrier {
            Some(carrier) => self.carriers.insert(rider, carrier),
            None => self.carriers.remove(&rider),
        };
        if before == carrier {
            return;
        }
        if let Some(before) = before
            && let Some(riders) = self.riders.get_mut(&before)
        {
            riders.retain(|&other| other != rider);
            if riders.is_empty() {
                self.riders.remove(&before);
            }
        }
        if let Some(carrier) = carrier {
            self.riders.entry(carrier).or_default().push(rider);
        }
    }
}

/// The part of the picture that a sprite's frames span, measured from its position.
#[inline]
pub(crate) fn sprite_extent(scene: &Scene, sprite: &Sprite) -> Option<Bounds> {
    if !sprite.is_shown() {
        return None;
    }
    let art = &sprite.art;
    let frame_size = match (&art.animation, art.region) {
        (Some(animation), _) if !animation.frames.is_empty() => animation
            .frames
            .iter()
            .fold(Vec2::ZERO, |most, frame| most.max(frame.region.size.as_vec2())),
        (_, Some(region)) => region.size.as_vec2(),
        _ => art
            .image
            .and_then(|image| scene.get(image))
            .map_or(Vec2::ZERO, |image| image.size().as_vec2()),
    };
    let placing = sprite.picture_from_unit(frame_size);
    let extent = Bounds::spanned(placing.translation, placing.x_axis, placing.y_axis);
    (extent.size().min_element() > 0.0 && extent.size().is_finite()).then_some(extent)
}

/// The ground over which a sprite is drawn, under any projection.
fn sprite_bounds(scene: &Scene, sprite: &Sprite) -> Option<Bounds> {
    let mut extent = sprite_extent(scene, sprite)?;
    if let Some(reach) = sprite.building.as_ref().map(|it| it.reach()).filter(|it| !it.is_empty()) {
        let far = reach.min.abs().max(reach.max.abs()) * sprite.scale.abs().max_element();
        extent = extent.union(Bounds { min: -far, max: far });
    }
    if sprite.repeat.any() || sprite.parallax.factor != Vec2::ONE {
        return Some(Bounds::EVERYWHERE);
    }
    let raised = extent.union(extent.moved(vec2(0.0, sprite.position.z)));
    let isometric = Bounds { min: raised.min * vec2(1.0, 2.0), max: raised.max * vec2(1.0, 2.0) };
    Some(raised.union(isometric).moved(sprite.position.truncate()))
}
