//! Works out the light of what is seen, and the draws of each pass.

use gloaming_scene::{
    Bounds, Model, Projection,
    glam::{Vec2, Vec3},
    world::{World, rank_of, rank_of_pair, sort_by_rank},
};

use super::{
    Forward, MappedLamps, StageUniform,
    batches::{Batch, Purpose, Sight},
    coat::CoatUniform,
    items::Gathering,
    lens::Frustum,
};
use crate::{
    RenderError,
    art::Atlas,
    features::Features,
    resources::{RecordTexture, Resources},
    sun::SunPass,
    view::View,
};

/// The draws of each pass.
#[derive(Default)]
pub(super) struct Lists {
    pub ground: Vec<Batch>,
    pub solid: Vec<Batch>,
    pub depth: Vec<Batch>,
    pub translucent: Vec<Batch>,
    /// For each of their instances, from the furthest.
    pub distances: Vec<f32>,
    /// For each of the sun's maps.
    pub sun: Vec<Vec<Batch>>,
}

/// What the art settles for meshes under the flat cameras.
pub(crate) struct Flat<'a> {
    pub sun: &'a SunPass,
    pub depth_from_foot: Vec2,
    /// Whether any art, or the host's picture, lies on the ground.
    pub has_ground: bool,
}

impl Forward {
    /// Gives a map to each lamp that meshes shade. `art_ground` is where the art's pixels stand.
    pub fn map_lamps(
        &mut self,
        gpu: &mut Resources,
        world: &World<'_>,
        view: &View,
        art_ground: Bounds,
    ) -> &MappedLamps {
        let scene = world.scene();
        if scene.count::<Model>() > 0 {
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
        let sun = if is_perspective { self.cascades.features } else { flat.sun.features };
        let masks = Features::MASKS.when(self.seen.has_masks);
        self.features = self.lit_by(masks | self.grid.features() | sun);

        let Self { lens, stock, items, .. } = self;
        let mut gathering = Gathering { world, origin: lens.origin, gpu, stock, items };
        let suns =
            if is_perspective { &self.cascades.maps[..] } else { std::slice::from_ref(flat.sun) };
        self.lists.sun = suns.iter().map(|sun| gathering.sun_batches(sun)).collect();
        self.list_draws();
        // Shaders find their own records by a float, which counts no further than this.
        let capacity = RecordTexture::capacity(&gpu.device).min(1 << f32::MANTISSA_DIGITS);
        let lists = self.cascades.maps.iter().map(SunPass::longest_list);
        let records = lists.fold(self.grid.records().len() + self.items.records.len(), usize::max);
        let coats = self.items.coats.len() * size_of::<CoatUniform>();
        let bytes = size_of_val(&self.items.instances[..]).max(coats) as u64;
        if records > capacity || bytes > gpu.device.limits().max_buffer_size / 2 {
            return Err(RenderError::TooMany("meshes and their lamps"));
        }
        self.items.error.take().map_or(Ok(()), Err)
    }

    /// What its shaders need for some light.
    pub(super) fn lit_by(&self, light: Features) -> Features {
        Features::FORWARD
            | Features::PLACES
            | Features::SHEEN
            | Features::IN_PERSPECTIVE.when(self.lens.is_perspective())
            | (light - Features::BLENDS)
    }

    pub(super) fn list_draws(&mut self) {
        let Self { lens, items, seen, lists, .. } = self;
        let sight = Sight { purpose: Purpose::Color, frustum: lens.frustum, aim: 0 };
        lists.ground = items.batches_in_order(&seen.ground, sight);
        lists.solid = items.batches(&seen.solid, sight);
        // What reaches furthest, such as terrain, comes last, and is not lit where it is hidden.
        sort_by_rank(&mut lists.solid, |batch| rank_of(lens.distances(batch.bounds).1));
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
        sort_by_rank(&mut seen.translucent, |at| {
            let (away, depth) = distance(at);
            rank_of_pair((rank_of(-away), rank_of(-depth)))
        });
        lists.distances = seen.translucent.iter().map(|at| distance(at).0).collect();
        lists.translucent = items.batches_in_order(&seen.translucent, sight);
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
