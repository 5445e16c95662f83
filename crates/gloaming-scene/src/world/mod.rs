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
mod profile;
mod rank;
mod settle;
mod skyline;
mod solid;
mod surface;
mod swarms;
mod weld;

use std::{
    ops::ControlFlow,
    sync::{OnceLock, RwLockReadGuard},
};

use glam::Vec3;
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};

pub use self::{
    chain::{ChainPath, Nearest},
    emitters::Emitting,
    facet::Facet,
    lamp::Lamp,
    models::{Part, Placed},
    outline::{Edge, convex_quadrilaterals, quarter_turns},
    rank::{rank_of, rank_of_pair, sort_by_rank},
    skyline::Skyline,
    solid::{Form, Solid},
    swarms::Swarm,
};
use self::{
    emitters::Emitters, family::Family, footing::Footing, ground::Grounds, index::Index,
    kinematics::Kinematics, models::Models, profile::Profiles, swarms::Swarms, weld::Solids,
};
pub(crate) use self::{settle::sprite_extent, weld::TOUCH};
use crate::{
    Bounds, Daylight, Debris, Emitter, Fluid, Handle, Image, Light, Mesh, Model, Occluder,
    Platform, Prefab, Projection, Scene, Sprite, TileLayer, Tileset, Zone,
    query::{Poses, Sweeps},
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
    profiles: Profiles,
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

/// A scene's geometry, from [`Scene::world`]. Items that are off or invalid are not in it.
pub struct World<'a> {
    scene: &'a Scene,
    derived: RwLockReadGuard<'a, Derived>,
    ambient: OnceLock<Vec3>,
    daylight: OnceLock<Daylight>,
    projection: Projection,
    poses: Poses,
}

impl<'a> World<'a> {
    pub(crate) fn new(scene: &'a Scene, derived: RwLockReadGuard<'a, Derived>) -> Self {
        Self {
            scene,
            derived,
            ambient: OnceLock::new(),
            daylight: OnceLock::new(),
            projection: Projection::Oblique,
            poses: Poses::default(),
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
        self.derived.sprites.visit_in_memory_order(ground, |handle| {
            if let Some(sprite) = self.sprite(handle) {
                visit(handle, sprite);
            }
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
        sort_by_rank(&mut found, |&zone| self.scene.sequence(zone).unwrap_or_default());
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

    pub(crate) fn poses(&self) -> &Poses {
        &self.poses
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

    pub(crate) fn riders(&self, sprite: Handle<Sprite>) -> &[Change] {
        self.derived.riders.get(&sprite).map_or(&[], Vec::as_slice)
    }

    /// The lights that are attached to a sprite.
    pub fn lights_on(&self, sprite: Handle<Sprite>) -> impl Iterator<Item = Handle<Light>> {
        self.riders(sprite).iter().filter_map(|rider| match *rider {
            Change::Light(handle) => Some(handle),
            _ => None,
        })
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
