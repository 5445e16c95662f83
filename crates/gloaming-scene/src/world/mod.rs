//! The scene as geometry: every item placed, indexed and kept up to date change by change.

mod cell;
mod chain;
mod emitters;
mod facet;
mod family;
mod footing;
mod ground;
mod index;
mod kinematics;
mod lamp;
mod models;
pub(crate) mod outline;
mod skyline;
mod solid;
mod surface;
mod swarms;
mod weld;

use std::{
    ops::ControlFlow,
    sync::{OnceLock, RwLockReadGuard},
};

use glam::{Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};

pub(crate) use self::weld::TOUCH;
pub use self::{
    chain::{ChainPath, Nearest},
    emitters::Emitting,
    facet::Facet,
    lamp::Lamp,
    models::{Part, Placed},
    outline::{Edge, convex_quadrilaterals},
    skyline::Skyline,
    solid::{Form, Solid},
    swarms::Swarm,
};
use self::{
    emitters::Emitters, family::Family, footing::Footing, ground::Grounds, index::Index,
    kinematics::Kinematics, models::Models, swarms::Swarms, weld::Solids,
};
use crate::{
    Body, Bounds, Daylight, Debris, Emitter, Fluid, Handle, Image, Light, Mesh, Model, Occluder,
    Platform, Prefab, Projection, Scene, Sprite, TileLayer, Tileset, Zone, query::Sweeps,
};

/// An item that was added, changed or removed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Lut(Handle<crate::Lut>),
    MeshMaterial(Handle<crate::MeshMaterial>),
    Image(Handle<Image>),
    Sprite(Handle<Sprite>),
    Tileset(Handle<Tileset>),
    TileLayer(Handle<TileLayer>),
    Light(Handle<Light>),
    Occluder(Handle<Occluder>),
    Platform(Handle<Platform>),
    Zone(Handle<Zone>),
    Emitter(Handle<Emitter>),
    Debris(Handle<Debris>),
    Fluid(Handle<Fluid>),
    Mesh(Handle<Mesh>),
    Prefab(Handle<Prefab>),
    Model(Handle<Model>),
}

/// Everything that is worked out from a scene's items.
#[derive(Default)]
pub(crate) struct Derived {
    pub changes: Vec<Change>,
    pub settled_at: u64,
    /// The scene's time when it last settled.
    time: f64,
    models: Models,
    grounds: Grounds,
    family: Family,
    image_sizes: SecondaryMap<DefaultKey, glam::UVec2>,
    sprites: Index<Sprite>,
    lamp_index: Index<Light>,
    lamps: SecondaryMap<DefaultKey, Lamp>,
    lamps_revision: u64,
    zones: Index<Zone>,
    emitters: Emitters,
    debris: Swarms<Debris>,
    fluids: Swarms<Fluid>,
    solids: Solids,
    footing: Footing,
    skyline: Skyline,
    sweeps: Sweeps,
    riders: FxHashMap<Handle<Sprite>, Vec<Change>>,
    carriers: FxHashMap<Change, Handle<Sprite>>,
}

impl Derived {
    /// Whether something has changed, or has moved on with the time.
    #[inline]
    pub fn is_behind(&self, time: f64) -> bool {
        let has_moved = time.to_bits() != self.time.to_bits() && !self.family.timed.is_empty();
        has_moved || !self.changes.is_empty()
    }

    fn kinematics<'s>(&'s self, scene: &'s Scene) -> Kinematics<'s> {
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
                Change::Mesh(handle) => self.models.reshape(scene, handle, now),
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
        self.footing.stand(handle, moved, has_platforms, now);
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

    /// Records which sprite a light, occluder or platform rides on.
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
    let picture_from_unit = sprite.picture_from_unit(frame_size);
    let corners = Bounds { min: Vec2::ZERO, max: Vec2::ONE }.corners();
    let extent = Bounds::of(corners.map(|corner| picture_from_unit.transform_point2(corner)));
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

/// A scene's geometry, from [`Scene::world`]. Items that are off or invalid are not in it.
pub struct World<'a> {
    scene: &'a Scene,
    derived: RwLockReadGuard<'a, Derived>,
    ambient: OnceLock<Vec3>,
    daylight: OnceLock<Daylight>,
    projection: Projection,
}

impl<'a> World<'a> {
    pub(crate) fn new(scene: &'a Scene, derived: RwLockReadGuard<'a, Derived>) -> Self {
        Self {
            scene,
            derived,
            ambient: OnceLock::new(),
            daylight: OnceLock::new(),
            projection: Projection::Oblique,
        }
    }

    /// Answers for a camera's projection. It matters only to the sun, which shines in the
    /// picture's plane under [`Projection::Side`].
    pub fn under(self, projection: Projection) -> Self {
        Self { projection, ..self }
    }

    pub(crate) fn projection(&self) -> Projection {
        self.projection
    }

    /// [`Scene::daylight`], worked out once.
    #[inline]
    pub fn daylight(&self) -> &Daylight {
        self.daylight.get_or_init(|| self.scene.daylight())
    }

    /// How far away something can be and still stand in the sun's way.
    pub fn skyline(&self) -> &Skyline {
        &self.derived.skyline
    }

    /// The scene that this is the geometry of.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// Visits, in no particular order, every sprite that may be drawn over a part of the ground.
    /// Each is given as by [`Self::sprite`].
    pub fn sprites_over<'s>(
        &'s self,
        ground: Bounds,
        mut visit: impl FnMut(Handle<Sprite>, &'s Sprite),
    ) {
        self.derived.sprites.visit(ground, |handle| {
            self.sprite(handle).into_iter().for_each(|sprite| visit(handle, sprite))
        });
    }

    /// A sprite where it is drawn: after its motion, and raised if it is
    /// [`Sprite::on_platforms`].
    #[inline]
    pub fn sprite(&self, sprite: Handle<Sprite>) -> Option<&Sprite> {
        self.derived.footing.sprite(self.scene, sprite)
    }

    /// The height of the highest platform at a place, or 0 where there is none.
    pub fn elevation(&self, x: f32, y: f32) -> f32 {
        self.elevation_under(Vec3::new(x, y, f32::INFINITY))
    }

    /// The height of the highest platform that is at or under a point, or 0 where there is none.
    pub fn elevation_under(&self, point: Vec3) -> f32 {
        self.derived.footing.elevation(point.truncate(), point.z)
    }

    /// A number that changes whenever a platform may have, and with it the sprites on it.
    pub fn platforms_revision(&self) -> u64 {
        self.derived.footing.revision
    }

    /// A light, placed.
    #[inline]
    pub fn lamp(&self, light: Handle<Light>) -> Option<&Lamp> {
        self.derived.lamps.get(light.0)
    }

    /// Visits, in no particular order, every lamp that may reach a part of the ground.
    pub fn lamps_over<'s>(&'s self, ground: Bounds, mut visit: impl FnMut(&'s Lamp)) {
        self.derived.lamp_index.visit(ground, |handle| visit(&self.derived.lamps[handle.0]));
        self.derived.emitters.lamps_over(ground, visit);
    }

    /// The zones that may reach a part of the ground, from the lowest to the topmost.
    pub fn zones_over(&self, ground: Bounds) -> Vec<&'a Zone> {
        let mut found = Vec::new();
        self.derived.zones.visit(ground, |handle| found.push(handle));
        found.sort_unstable_by_key(|&zone| self.scene.sequence(zone));
        found.into_iter().filter_map(|zone| self.scene.get(zone)).collect()
    }

    /// An occluder, placed.
    #[inline]
    pub fn solid(&self, occluder: Handle<Occluder>) -> Option<&Solid> {
        self.derived.solids.get(occluder)
    }

    /// Visits, in no particular order, every solid whose bounds touch a part of the ground.
    #[inline]
    pub fn solids_over<'s>(&'s self, ground: Bounds, visit: impl FnMut(&'s Solid)) {
        self.derived.solids.visit(ground, visit);
    }

    /// Visits every solid whose bounds come within `margin` of a line, until told to stop.
    #[inline]
    pub fn solids_along<'s>(
        &'s self,
        line: Edge,
        margin: f32,
        visit: impl FnMut(&'s Solid) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.derived.solids.visit_along(line, margin, visit)
    }

    pub(crate) fn sweeps(&self) -> &Sweeps {
        &self.derived.sweeps
    }

    /// The linear ambient light outside all zones.
    #[inline]
    pub(crate) fn ambient(&self) -> Vec3 {
        *self.ambient.get_or_init(|| self.daylight().ambient.to_linear())
    }

    /// The groups of solids that a point is inside. A point on a group's surface is outside it.
    pub fn groups_around(&self, point: Vec3) -> smallvec::SmallVec<[u32; 2]> {
        self.derived.solids.groups_around(point)
    }

    /// A number that changes whenever a lamp or a solid may have.
    pub fn light_revision(&self) -> u64 {
        self.derived.lamps_revision.max(self.derived.solids.revision)
    }

    /// A number that changes whenever a solid's [`Solid::owner`] may have.
    pub fn owners_revision(&self) -> u64 {
        self.derived.solids.groups_revision
    }

    pub(crate) fn riders(&self, sprite: Handle<Sprite>) -> &[Change] {
        self.derived.riders.get(&sprite).map_or(&[], Vec::as_slice)
    }

    /// The occluders that are attached to a sprite and switched on.
    pub fn occluders_on(
        &self,
        sprite: Handle<Sprite>,
    ) -> impl Iterator<Item = (Handle<Occluder>, &Occluder)> {
        self.riders(sprite).iter().filter_map(|rider| match *rider {
            Change::Occluder(handle) => {
                Some((handle, self.scene.get(handle).filter(|it| it.enabled)?))
            }
            _ => None,
        })
    }

    /// The [`Solid::owner`] of the occluders that are attached to a sprite, if it has any.
    #[inline]
    pub fn sprite_owner(&self, sprite: Handle<Sprite>) -> Option<u16> {
        let occludes = self.riders(sprite).iter().any(|rider| matches!(rider, Change::Occluder(_)));
        occludes.then(|| solid::sprite_owner(sprite))
    }
}
