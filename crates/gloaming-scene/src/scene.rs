//! The scene: items behind handles, and a record of which have changed.

use std::sync::{
    Mutex, PoisonError, RwLock,
    atomic::{AtomicU64, Ordering},
};

use slotmap::{DefaultKey, SlotMap};

use crate::{
    Bounds, Day, Debris, Emitter, Fluid, Handle, Image, Light, Lut, Mesh, MeshMaterial, Model,
    Occluder, Platform, Post, Prefab, Projection, Sky, Sprite, Sun, TileLayer, Tileset, Zone,
    invalid::{self, Invalid},
    world::{self, Change, Derived, World},
};

/// Makes light look drawn by a pixel artist.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelArt {
    /// Light is the same across each unit square of the picture, at any zoom.
    pub snap: bool,
    /// The number of steps from black to full light. 0 leaves it smooth.
    pub bands: u32,
    /// How much of each band is an ordered dither into the next, from 0 to 1.
    pub dither: f32,
}

/// Everything that is drawn and lit. Any item can be added, changed or removed at any time.
#[derive(Default)]
pub struct Scene {
    /// The light that is everywhere, and the time of day.
    pub sky: Sky,
    /// The sun. With an hour there is one even without this.
    pub sun: Option<Sun>,
    /// What is seen and reflected beyond everything else.
    pub sky_box: Option<crate::SkyBox>,
    /// What each hour looks like.
    pub day: Day,
    /// Snapping, bands and dither.
    pub pixel_art: PixelArt,
    /// Ambient occlusion, bloom, the tone map and the colour grade.
    pub post: Post,
    /// The colours of light on painterly art.
    pub painterly: crate::Painterly,
    /// The time in seconds, for animation and flicker.
    pub time: f64,
    stores: Stores,
    clock: Clock,
    derived: RwLock<Derived>,
    settling: Mutex<()>,
    /// The emitters that have been set off, and go once they are spent.
    passing: Vec<Handle<Emitter>>,
}

/// Counts changes. Each scene starts far from every other, so that no two share a revision.
struct Clock(AtomicU64);

impl Default for Clock {
    fn default() -> Self {
        static SCENES: AtomicU64 = AtomicU64::new(1);
        Self((SCENES.fetch_add(1, Ordering::Relaxed) << Self::BITS).into())
    }
}

impl Clock {
    const BITS: u32 = 40;

    fn tick(&mut self) -> u64 {
        *self.0.get_mut() += 1;
        *self.0.get_mut()
    }

    /// The passing of time is a change too, and is only noticed through a shared scene.
    fn tick_shared(&self) -> u64 {
        self.0.fetch_add(1, Ordering::Relaxed) + 1
    }
}

/// A kind of thing that a [`Scene`] holds.
#[expect(private_bounds, reason = "sealed")]
pub trait Item: Stored + 'static {}

pub(crate) trait Stored: Sized {
    fn store(stores: &Stores) -> &Store<Self>;
    fn store_mut(stores: &mut Stores) -> &mut Store<Self>;
    fn change(handle: Handle<Self>) -> Change;
}

pub(crate) struct Store<T> {
    slots: SlotMap<DefaultKey, Slot<T>>,
    revision: u64,
}

struct Slot<T> {
    item: T,
    added: u64,
    revision: u64,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { slots: SlotMap::new(), revision: 0 }
    }
}

macro_rules! stores {
    ($($field:ident: $type:ident),*) => {
        #[derive(Default)]
        pub(crate) struct Stores { $($field: Store<$type>),* }
        $(
            impl Item for $type {}
            impl Stored for $type {
                #[inline]
                fn store(stores: &Stores) -> &Store<Self> { &stores.$field }
                #[inline]
                fn store_mut(stores: &mut Stores) -> &mut Store<Self> { &mut stores.$field }
                #[inline]
                fn change(handle: Handle<Self>) -> Change { Change::$type(handle) }
            }
        )*
    };
}

stores!(materials: MeshMaterial, images: Image, sprites: Sprite, tilesets: Tileset, layers: TileLayer, lights: Light, occluders: Occluder, platforms: Platform, zones: Zone, luts: Lut, emitters: Emitter, debris: Debris, fluids: Fluid, meshes: Mesh, prefabs: Prefab, models: Model);

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// A number that no other scene has.
    pub fn id(&self) -> u64 {
        self.latest_revision() >> Clock::BITS
    }

    /// Adds an image, sprite, tileset, tile layer, light, occluder, platform, zone, mesh, prefab,
    /// model or any other item.
    pub fn add<T: Item>(&mut self, item: T) -> Handle<T> {
        let slot = Slot { item, added: self.clock.tick(), revision: 0 };
        let handle = Handle::new(T::store_mut(&mut self.stores).slots.insert(slot));
        self.get_mut(handle);
        handle
    }

    /// Adds an emitter that starts now, for a hit or an explosion. There is no need to remove it:
    /// once it is past its [`end`](Emitter::end), a later call does.
    pub fn set_off(&mut self, emitter: Emitter) -> Handle<Emitter> {
        let mut passing = std::mem::take(&mut self.passing);
        passing.retain(|&handle| {
            if self.get(handle).and_then(Emitter::end).is_some_and(|end| end < self.time) {
                self.take(handle);
            }
            self.get(handle).is_some()
        });
        let handle = self.add(emitter.start(self.time));
        passing.push(handle);
        self.passing = passing;
        handle
    }

    /// An item, unless it has been removed.
    #[inline]
    pub fn get<T: Item>(&self, handle: Handle<T>) -> Option<&T> {
        Some(&T::store(&self.stores).slots.get(handle.0)?.item)
    }

    /// An item to change, unless it has been removed. It counts as changed from here on.
    pub fn get_mut<T: Item>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let derived = self.derived.get_mut().unwrap_or_else(PoisonError::into_inner);
        let store = T::store_mut(&mut self.stores);
        let slot = store.slots.get_mut(handle.0)?;
        // An item waits in the list of changes once, however often it changes.
        if slot.revision <= derived.settled_at {
            derived.changes.push(T::change(handle));
        }
        store.revision = self.clock.tick();
        slot.revision = store.revision;
        Some(&mut slot.item)
    }

    /// Changes an item, and does nothing if it has been removed.
    pub fn edit<T: Item>(&mut self, handle: Handle<T>, change: impl FnOnce(&mut T)) {
        self.get_mut(handle).map(change);
    }

    /// Removes an item and gives it back. What is attached to it goes too, and so do its children.
    pub fn remove<T: Item>(&mut self, handle: Handle<T>) -> Option<T> {
        self.get(handle)?;
        if let parent @ (Change::Sprite(_) | Change::Model(_)) = T::change(handle) {
            let dependants = self.world().dependants(parent);
            for dependant in dependants {
                match dependant {
                    Change::Light(light) => drop(self.take(light)),
                    Change::Occluder(occluder) => drop(self.take(occluder)),
                    Change::Platform(platform) => drop(self.take(platform)),
                    Change::Sprite(sprite) => drop(self.take(sprite)),
                    Change::Emitter(emitter) => drop(self.take(emitter)),
                    Change::Model(model) => drop(self.take(model)),
                    _ => {}
                }
            }
        }
        self.take(handle)
    }

    fn take<T: Item>(&mut self, handle: Handle<T>) -> Option<T> {
        self.get_mut(handle)?;
        Some(T::store_mut(&mut self.stores).slots.remove(handle.0)?.item)
    }

    /// Every item of one kind, in no particular order.
    pub fn iter<T: Item>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        T::store(&self.stores).slots.iter().map(|(key, slot)| (Handle::new(key), &slot.item))
    }

    /// How many items of one kind there are.
    pub fn count<T: Item>(&self) -> usize {
        T::store(&self.stores).slots.len()
    }

    /// A number that changes whenever the item may have. No other item of any scene has it.
    #[inline]
    pub fn revision<T: Item>(&self, handle: Handle<T>) -> Option<u64> {
        Some(T::store(&self.stores).slots.get(handle.0)?.revision)
    }

    /// A number that changes whenever an item of one kind may have been added, changed or removed.
    pub fn kind_revision<T: Item>(&self) -> u64 {
        T::store(&self.stores).revision
    }

    /// A number that changes whenever any item may have. No other scene has it.
    pub fn latest_revision(&self) -> u64 {
        self.clock.0.load(Ordering::Relaxed)
    }

    /// A number that is greater for items that were added later.
    #[inline]
    pub fn sequence<T: Item>(&self, handle: Handle<T>) -> Option<u64> {
        Some(T::store(&self.stores).slots.get(handle.0)?.added)
    }

    /// Names the first of the scene's own settings that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_sky()?;
        self.painterly.validate()?;
        invalid::share("dither", self.pixel_art.dither)?;
        self.post.validate()?;
        invalid::time("time", self.time)
    }

    /// The part of the picture that its sprites, models and tile layers' cells span.
    pub fn art_bounds(&self, projection: Projection) -> Bounds {
        let world = self.world();
        let sprites = self
            .iter::<Sprite>()
            .filter_map(|(handle, _)| world.sprite(handle))
            .filter_map(|sprite| Some((sprite.position, world::sprite_extent(self, sprite)?)));
        let layers =
            self.iter::<TileLayer>().filter(|(_, layer)| layer.visible && layer.validate().is_ok());
        let all = sprites.chain(layers.map(|(_, layer)| (layer.position, layer.cell_bounds())));
        let corners = world.models().flat_map(|model| model.bounds.corners());
        let models = Bounds::of(corners.map(|corner| projection.picture_from_world(corner)));
        all.fold(models, |all, (position, extent)| {
            all.union(extent.moved(projection.picture_from_world(position)))
        })
    }

    /// The scene as geometry, for queries and renderers. It first catches up with what has
    /// changed, at a cost that grows with the changes and not with the scene.
    pub fn world(&self) -> World<'_> {
        let read = || self.derived.read().unwrap_or_else(PoisonError::into_inner);
        if read().is_behind(self.time) {
            // Nobody holds a `World` while changes wait, so this lock is never taken under one.
            let _one_at_a_time = self.settling.lock();
            if read().is_behind(self.time) {
                self.derived
                    .write()
                    .unwrap_or_else(PoisonError::into_inner)
                    .settle(self, self.clock.tick_shared());
            }
        }
        World::new(self, read())
    }
}
