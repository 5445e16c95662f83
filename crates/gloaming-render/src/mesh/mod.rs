//! Meshes, and all else that is lit as it is drawn: art in perspective, and guests such as
//! particles. They take light from the same WGSL as the art, and go into layers that the last pass
//! lays over it.

mod batches;
mod cascades;
mod coat;
mod edges;
mod guest;
mod items;
mod kept;
mod lamp_maps;
mod lens;
mod maps;
mod moments;
mod painter;
mod panels;
mod passes;
mod pipelines;
mod shadows;
mod shapes;
mod uniform;

use gloaming_scene::{
    Bounds, Bounds3, Handle, Light, Model, Projection,
    glam::{UVec2, Vec2, Vec3},
    world::{Placed, World},
};
use rustc_hash::FxHashMap;
use wgpu::{CommandEncoder, TextureView};

pub use self::edges::Antialiasing;
use self::{
    batches::{Batch, Purpose, Sight},
    cascades::Cascades,
    items::{Gathering, Items, Stock},
    lamp_maps::LampMaps,
    lens::Frustum,
    moments::Moments,
    painter::Painter,
};
#[allow(unused_imports, reason = "for materials")]
pub(crate) use self::{
    coat::{Coat, Map, Opacity, Source, defines},
    guest::{Guest, Guests, Needs, When},
    kept::Kept,
    lamp_maps::Mapped,
    lens::Lens,
    maps::{halved, write_level},
    passes::{Layers, Wants},
    pipelines::{coat_source, guest_source},
    uniform::StageUniform,
};
#[cfg(test)]
pub(crate) use self::{edges::FILTER, moments::SOFTEN, pipelines::IMPORT};
use crate::{
    RenderError, Stats,
    art::{Atlas, Panel},
    features::Features,
    light::Grid,
    resources::{RecordTexture, Resources},
    sun::{Space, SunPass},
    view::View,
};

pub(crate) const RANGES: &str = include_str!("ranges.wgsl");
pub(crate) const MOMENTS: &str = include_str!("moments.wgsl");
pub(crate) const LAMP_MAP: &str = include_str!("lamp_map.wgsl");
pub(crate) const LAYERS: &str = include_str!("layers.wgsl");

/// How far past its bounds a material may move a model and still be found, in units.
const SWAY: f32 = 32.0;
/// What reaches further under the ground than this is hidden by the art there.
const SUNK: f32 = -0.05;

/// A coat's whole shader. Its own text is the end of it.
pub(crate) fn whole_source(coat: &Coat) -> String {
    coat_source(coat, coat.features() | Features::FORWARD | Features::PLACES)
}

/// What the camera sees, as indices of items.
#[derive(Default)]
struct Seen {
    /// Art that lies on the ground, in painting order.
    ground: Vec<u32>,
    solid: Vec<u32>,
    translucent: Vec<u32>,
    /// A box round each thing that takes light, and its owner.
    lit: Vec<Bounds3>,
    owners: Vec<u16>,
    /// The part of the screen that each thing covers, and that all the opaque ones do.
    patches: Vec<Bounds>,
    solid_patch: Option<Bounds>,
    /// The same for the translucent meshes that reach under the ground.
    sunk_patch: Option<Bounds>,
    solid_is_sunk: bool,
    all: Bounds3,
    has_guests: bool,
    has_masks: bool,
    sees_behind: bool,
}

/// The draws of each pass.
#[derive(Default)]
struct Lists {
    ground: Vec<Batch>,
    solid: Vec<Batch>,
    depth: Vec<Batch>,
    translucent: Vec<Batch>,
    /// For each of their instances, from the furthest.
    distances: Vec<f32>,
    /// For each of the sun's maps.
    sun: Vec<Vec<Batch>>,
}

pub(crate) struct Forward {
    lens: Lens,
    stock: Stock,
    items: Items,
    seen: Seen,
    lists: Lists,
    grid: Grid,
    cascades: Cascades,
    lamp_maps: LampMaps,
    moments: Option<Moments>,
    painter: Painter,
    stage: StageUniform,
    /// What its shaders need for the frame's light.
    features: Features,
    sun: [Option<TextureView>; 3],
}

impl Forward {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            lens: Lens::default(),
            stock: Stock::new(queue),
            items: Items::default(),
            seen: Seen::default(),
            lists: Lists::default(),
            grid: Grid::default(),
            cascades: Cascades::default(),
            lamp_maps: LampMaps::default(),
            moments: None,
            painter: Painter::new(device),
            stage: StageUniform::default(),
            features: Features::empty(),
            sun: Default::default(),
        }
    }

    pub fn surfaces(&mut self) -> &mut crate::surface::Surfaces {
        &mut self.stock.surfaces
    }

    pub fn begin_frame(&mut self) {
        self.stock.begin_frame();
        self.painter.begin_frame();
    }

    /// Finds the models and panels that are in view. Guests reserve their places after this.
    pub fn gather(
        &mut self,
        gpu: &mut Resources,
        world: &World<'_>,
        view: &View,
        panels: &[Panel],
    ) {
        (self.lens, self.seen, self.lists) = (Lens::new(view), Seen::default(), Lists::default());
        self.items.clear(world.scene());
        self.lamp_maps.clear();
        self.grid.clear();
        let Self { lens, stock, items, .. } = self;
        let mut gathering = Gathering { world, origin: lens.origin, gpu, stock, items };
        let mut found = gathering.panels(panels);
        if world.scene().count::<Model>() > 0 {
            let all = lens.relative(world.models_bounds()).grown(SWAY);
            let ground = lens.ground(view, (all.min.z, all.max.z), lens.distances(all).1.max(0.0));
            let mut models: Vec<&Placed> = Vec::new();
            world.models_over(view.in_world(ground.grown(SWAY)), |placed| {
                let is_near = lens.frustum.touches(lens.relative(placed.bounds).grown(SWAY));
                models.extend(is_near.then_some(placed));
            });
            // Where two are equally near, the same one must win on every frame.
            models.sort_unstable_by_key(|placed| placed.handle);
            found.extend(
                models.into_iter().flat_map(|it| gathering.model(it)).map(|at| (at, false)),
            );
        }
        found.into_iter().for_each(|(at, on_ground)| self.see(at, on_ground));
    }

    fn see(&mut self, at: u32, on_ground: bool) {
        let (item, seen) = (&self.items.all[at as usize], &mut self.seen);
        if !self.lens.frustum.touches(item.bounds) {
            return;
        }
        let (coat, is_sunk) = (&self.items.coats[item.coat as usize], item.bounds.min.z < SUNK);
        let is_panel = item.features.contains(Features::PANEL);
        let owner = if is_panel { item.instance.detail as u16 } else { 0 };
        let needs =
            Needs { lit: !item.features.contains(Features::UNLIT), sees_behind: coat.sees_behind };
        let patch = seen.add(&self.lens, item.bounds, needs, owner);
        seen.has_masks |= item.instance.mask != u32::MAX;
        let widen =
            |all: &mut Option<Bounds>| *all = Some(all.map_or(patch, |all| all.union(patch)));
        if coat.opacity == Opacity::Translucent {
            seen.translucent.push(at);
            if is_sunk && !is_panel {
                widen(&mut seen.sunk_patch);
            }
        } else {
            if on_ground { &mut seen.ground } else { &mut seen.solid }.push(at);
            widen(&mut seen.solid_patch);
            seen.solid_is_sunk |= is_sunk && !is_panel;
        }
    }

    /// Makes ready for guests to be drawn in a box of the world, and says whether it is in view.
    pub fn reserve(&mut self, min: Vec3, max: Vec3, needs: Needs) -> bool {
        let bounds = self.lens.relative(Bounds3 { min, max });
        let is_seen = !bounds.is_empty() && self.lens.frustum.touches(bounds);
        if is_seen {
            self.seen.add(&self.lens, bounds, needs, 0);
            (self.seen.has_guests, self.seen.has_masks) = (true, true);
        }
        is_seen
    }

    /// Where the view's centre is in the world.
    pub fn origin(&self) -> Vec3 {
        self.lens.origin
    }

    /// Whether it has anything to draw.
    fn is_seen(&self) -> bool {
        self.lens.is_perspective() || !self.seen.all.is_empty()
    }

    /// Under a flat camera: the span of what `depth_from_foot` must take, if there is anything.
    pub fn feet(&self, view: &View) -> Option<(f32, f32)> {
        let Bounds3 { min, max } = self.seen.all;
        (min.z <= max.z)
            .then(|| (view.area.min.y - max.z.max(0.0), view.area.max.y - min.z.min(0.0)))
    }

    /// Under a flat camera: where it takes the sun.
    pub fn spaces(&self, view: &View) -> impl Iterator<Item = Space> {
        let in_view = |bounds: Bounds3| self.lens.ground(view, (bounds.min.z, bounds.max.z), 0.0);
        self.seen.lit.iter().filter_map(move |&bounds| Space::of(bounds, in_view(bounds)))
    }

    /// The ground under all that takes light, measured from the view's centre.
    fn lit_ground(&self, view: &View) -> Bounds {
        let all = self.seen.lit.iter().copied().fold(Bounds3::EMPTY, Bounds3::union);
        if all.is_empty() {
            return Bounds::EMPTY;
        }
        let far = self.lens.distances(all).1.max(0.0);
        all.ground().intersection(self.lens.ground(view, (all.min.z, all.max.z), far))
    }

    /// Gives a map to each lamp that meshes shade. `art_ground` is where the art's pixels stand.
    pub fn map_lamps(
        &mut self,
        gpu: &mut Resources,
        world: &World<'_>,
        view: &View,
        art_ground: Bounds,
    ) -> &FxHashMap<Handle<Light>, Mapped> {
        let scene = world.scene();
        if scene.count::<Model>() > 0 && scene.count::<Light>() > 0 {
            let ground = art_ground.union(self.lit_ground(view));
            let Self { lens, stock, items, .. } = self;
            let mut gathering = Gathering { world, origin: lens.origin, gpu, stock, items };
            if !ground.is_empty() {
                self.lamp_maps.prepare(&mut gathering, lens, view.in_world(ground));
            }
        }
        &self.lamp_maps.mapped
    }

    /// Works out its light and its draws, once the art's are known.
    pub fn finish(
        &mut self,
        gpu: &mut Resources,
        (world, view): (&World<'_>, &View),
        atlas: &mut Atlas,
        flat: Flat<'_>,
    ) -> Result<(), RenderError> {
        if !self.is_seen() && flat.sun.models.is_empty() && self.lamp_maps.faces.is_empty() {
            return Ok(());
        }
        self.lens.share_depth(flat.depth_from_foot);
        let is_perspective = self.lens.is_perspective();
        let is_sunk = self.seen.solid_is_sunk || self.seen.sunk_patch.is_some();
        let shows_ground = !is_perspective && view.camera.projection != Projection::Side;
        self.stage =
            StageUniform::new(world, view, &self.lens, shows_ground && flat.has_ground && !is_sunk);
        if !(shows_ground && flat.has_ground) {
            (self.seen.solid_is_sunk, self.seen.sunk_patch) = (false, None);
        }

        let pixel = match is_perspective {
            true => self.lens.pixel * view.camera.eye.distance(view.camera.target) / 4.0,
            false => self.lens.pixel,
        };
        let lit = self.seen.lit.iter().copied().zip(self.seen.owners.iter().copied());
        let ground = self.lit_ground(view);
        self.grid.prepare(world, view, (ground, pixel), lit, &self.lamp_maps.mapped, atlas);
        self.grid.describe(&mut self.stage);
        let lit = if is_perspective { &self.seen.lit[..] } else { &[] };
        self.cascades.prepare(world, (view, &self.lens), lit, atlas);
        let is_soft = world.daylight().sun.is_some_and(|sun| sun.softness > 0.0);
        self.cascades.describe(&mut self.items.records, &mut self.stage, is_soft);
        self.features = Features::FORWARD
            | Features::PLACES
            | Features::SHEEN
            | Features::IN_PERSPECTIVE.when(is_perspective)
            | Features::MASKS.when(self.seen.has_masks)
            | self.grid.features()
            | if is_perspective { self.cascades.features } else { flat.sun.features };

        let Self { lens, stock, items, .. } = self;
        let mut gathering = Gathering { world, origin: lens.origin, gpu, stock, items };
        let suns =
            if is_perspective { &self.cascades.maps[..] } else { std::slice::from_ref(flat.sun) };
        self.lists.sun = suns.iter().map(|sun| gathering.sun_batches(sun)).collect();
        self.list_draws();
        let records = self.grid.records().len() + self.items.records.len();
        let bytes = size_of_val(&self.items.instances[..]) as u64;
        if records > RecordTexture::capacity(&gpu.device)
            || bytes > gpu.device.limits().max_buffer_size / 2
        {
            return Err(RenderError::TooMany("meshes and their lamps"));
        }
        self.items.error.take().map_or(Ok(()), Err)
    }

    fn list_draws(&mut self) {
        let Self { lens, items, seen, lists, .. } = self;
        let sight = Sight { purpose: Purpose::Color, frustum: lens.frustum, aim: 0 };
        lists.ground = items.batches_in_order(&seen.ground, sight);
        lists.solid = items.batches(&seen.solid, sight);
        // What reaches furthest, such as terrain, comes last, and is not lit where it is hidden.
        let furthest = |batch: &Batch| lens.distances(batch.bounds).1;
        lists.solid.sort_by(|one, other| furthest(one).total_cmp(&furthest(other)));
        let opaque = [&seen.ground[..], &seen.solid].concat();
        lists.depth = items.batches(&opaque, Sight { purpose: Purpose::Depth, ..sight });

        // Level sheets, such as lakes, come before all that stands, from the furthest height.
        let height_of_eye = if lens.is_perspective() { lens.eye.z } else { f32::MAX };
        let distance = |&at: &u32| {
            let bounds = items.all[at as usize].bounds;
            match bounds.size().z < 1e-3 && bounds.max.z < height_of_eye {
                true => (f32::INFINITY, -bounds.max.z),
                false => (lens.away.dot(bounds.center().extend(1.0)), 0.0),
            }
        };
        seen.translucent.sort_by(|one, other| {
            let (one, other) = (distance(one), distance(other));
            other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1))
        });
        lists.distances = seen.translucent.iter().map(|at| distance(at).0).collect();
        lists.translucent = items.batches_in_order(&seen.translucent, sight);
    }

    pub fn add_to(&self, stats: Stats) -> Stats {
        let Seen { ground, solid, translucent, .. } = &self.seen;
        let all = ground.iter().chain(solid).chain(translucent);
        let is_mesh = |at: &&u32| !self.items.all[**at as usize].features.contains(Features::PANEL);
        let meshes = all.clone().filter(is_mesh).count();
        Stats {
            quads: stats.quads + all.count() - meshes,
            lamps: stats.lamps.max(self.grid.lamps()),
            meshes,
            mesh_draws: self.painter.draws,
            mesh_pipelines: self.painter.pipelines.count(),
            ..stats
        }
    }
}

/// What the art settles for meshes under the flat cameras.
pub(crate) struct Flat<'a> {
    pub sun: &'a SunPass,
    pub depth_from_foot: Vec2,
    /// Whether any art, or the host's picture, lies on the ground.
    pub has_ground: bool,
}

impl Seen {
    /// Gives the part of the screen that it covers.
    fn add(&mut self, lens: &Lens, bounds: Bounds3, needs: Needs, owner: u16) -> Bounds {
        self.all = self.all.union(bounds);
        self.sees_behind |= needs.sees_behind;
        if needs.lit {
            self.lit.push(bounds);
            self.owners.push(owner);
        }
        if lens.is_perspective() {
            return Bounds { min: Vec2::ZERO, max: lens.size };
        }
        let patch = lens.on_screen(bounds);
        self.patches.push(patch);
        patch
    }
}

impl Gathering<'_> {
    fn sun_batches(&mut self, sun: &SunPass) -> Vec<Batch> {
        let (Some(fit), world) = (&sun.fit, self.world) else { return Vec::new() };
        let models = sun.models.iter().filter_map(|&model| world.model(model));
        let mut casters: Vec<_> = models.flat_map(|placed| self.model(placed)).collect();
        let (clip_from_view, items) = (fit.clip_from_view(), &mut *self.items);
        casters.retain(|&at| items.casts(&items.all[at as usize]));
        let aim = items.add_aim(clip_from_view, Vec3::Z * fit.floor, fit.levels_per_unit);
        items.batches(
            &casters,
            Sight { purpose: Purpose::Sun, frustum: Frustum::new(clip_from_view), aim },
        )
    }
}

/// Copies the top-left corner of one texture to a place in another.
fn copy(
    encoder: &mut CommandEncoder,
    from: &TextureView,
    to: &TextureView,
    at: UVec2,
    size: UVec2,
) {
    let origin = wgpu::Origin3d { x: at.x, y: at.y, z: 0 };
    encoder.copy_texture_to_texture(
        from.texture().as_image_copy(),
        wgpu::TexelCopyTextureInfo { origin, ..to.texture().as_image_copy() },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}
