//! The sun. Casters are sheared along its rays onto the ground, into a map that keeps the highest.
//! A pixel is sheared the same way and compares its height, so overlaps cannot darken twice.

mod fit;
mod models;
mod silhouettes;
mod solids;

use gloaming_scene::{
    Handle, Model, Projection, Sunlight,
    glam::{UVec2, Vec2, Vec3, Vec4},
    world::World,
};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

pub(crate) use self::fit::Space;
use self::{fit::Fit, solids::Solids};
use crate::{
    art::Atlas,
    features::Features,
    resources::{
        Binding, DepthRule, PipelineKey, Program, Record, RecordTexture, Resources, Start,
        begin_pass, floats,
    },
    view::View,
};

const SOURCES: &[&str] = &[
    include_str!("../shaders/records.wgsl"),
    include_str!("../shaders/atlas.wgsl"),
    include_str!("rays.wgsl"),
    include_str!("cast.wgsl"),
];
const BINDINGS: &[Binding] = {
    use Binding::*;
    &[Frame, Records, FilterableLayers, Sampler, Records]
};

pub(crate) static SOLIDS: Program =
    Program { name: "sun solids", sources: SOURCES, vertex: "face", bindings: BINDINGS };
pub(crate) static SILHOUETTES: Program =
    Program { name: "sun silhouettes", sources: SOURCES, vertex: "cutout", bindings: BINDINGS };

/// The records before the silhouettes': `SETTINGS` in WGSL.
const SETTINGS: usize = 14;

/// The sun of one view.
#[derive(Default)]
pub(crate) struct SunPass {
    /// What the light pass needs for it.
    pub features: Features,
    /// Its settings, and then the silhouettes.
    records: Vec<Record>,
    solids: Solids,
    map_size: UVec2,
    has_split_images: bool,
    /// How its map is laid out, and the models that the mesh renderer is to draw into it.
    pub fit: Option<Fit>,
    pub models: Vec<Handle<Model>>,
    texture: RecordTexture,
    /// What [`Self::draw`] made, for the light pass: the records, the map, and the map of glass.
    pub outputs: [Option<TextureView>; 3],
}

impl SunPass {
    /// `receivers` hold every pixel in view. No side of the map is longer than `largest_side`.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        view: &View,
        receivers: impl Iterator<Item = Space>,
        atlas: &mut Atlas,
        largest_side: u32,
    ) {
        self.features = Features::empty();
        self.records.clear();
        (self.fit, self.models) = Default::default();
        let Some(sun) = &world.daylight().sun else { return };
        let fit = Fit::new(sun, view, receivers, largest_side);
        self.map_size = fit.size;
        self.write_settings(world, view, sun, &fit);
        if sun.shadow_strength > 0.0 {
            self.models = models::gather(world, view, sun, &fit);
            let flat = if fit.is_side { std::mem::take(&mut self.models) } else { Vec::new() };
            self.solids.gather(world, view, sun, &fit, &flat);
            self.has_split_images =
                silhouettes::gather(world, view, sun, &fit, atlas, &mut self.records);
            let casts =
                self.solids.count() + self.models.len() > 0 || self.records.len() > SETTINGS;
            self.features = Features::SUN_SHADOWS.when(casts)
                | Features::THREE_TAPS.when(casts && (fit.edge.x - 1e-3).ceil() == 2.0)
                | Features::SUN_PENETRATION.when(self.solids.are_penetrated)
                | Features::SUN_GLASS.when(!self.solids.glass().is_empty());
        }
        self.features |= Features::SUN | Features::CLOUDS.when(world.scene().sky.clouds.is_some());
        self.fit = Some(fit);
    }

    /// As `read_rays` and `shine_sun` read them in WGSL.
    fn write_settings(&mut self, world: &World<'_>, view: &View, sun: &Sunlight, fit: &Fit) {
        let (scene, projection) = (world.scene(), view.camera.projection);
        let pairs = |first: Vec2, second: Vec2| floats([first.x, first.y, second.x, second.y]);
        let [x, y, z] = sun.shading_direction(projection).to_array().map(f32::to_bits);
        // From the side, a cloud's shadow is the same all along a ray.
        let across = (projection == Projection::Side).then(|| fit.towards.perp());
        let waves = scene
            .sky
            .clouds
            .map(|clouds| clouds.waves(-view.ground(Vec2::ZERO), scene.time, across));
        let waves = waves.unwrap_or_default();
        self.records.extend([
            pairs(fit.area.min, fit.texels_per_unit),
            pairs(fit.size.as_vec2(), fit.edge),
            pairs(fit.towards, Vec2::new(fit.stretch, f32::from(u8::from(!fit.is_side)))),
            floats([fit.floor, fit.levels_per_unit, fit.far_end(), fit.footing]),
            floats(sun.power.min(Vec3::splat(64.0)).extend(sun.shadow_strength).to_array()),
            [x, y, z, sun.mask],
            floats([waves.threshold, waves.strength, 0.0, 0.0]),
        ]);
        self.records
            .extend(waves.bends.iter().chain(&waves.swells).map(Vec4::to_array).map(floats));
        self.records.resize(SETTINGS, Record::default());
    }

    pub fn longest_list(&self) -> usize {
        self.records.len().max(4 * self.solids.count())
    }

    /// Fills [`Self::outputs`]. `meshes` draws the models into the map.
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
        meshes: impl FnOnce(&mut Resources, &mut wgpu::RenderPass<'_>),
    ) {
        self.outputs = Default::default();
        if self.features.is_empty() {
            return;
        }
        let settings = self.texture.write(gpu, encoder, &[bytemuck::cast_slice(&self.records)]);
        self.outputs[0] = Some(settings.clone());
        if !self.features.contains(Features::SUN_SHADOWS) {
            return;
        }
        let faces = self.solids.upload(gpu, encoder);
        let cutouts = ((self.records.len() - SETTINGS) / silhouettes::RECORDS) as u32;
        // Rounded up, so that a moving sun seldom needs a new texture.
        let size =
            gpu.roomy("sun", self.map_size.map(|side| side.next_multiple_of(fit::SIZE_STEP)));
        let size = gpu.uneven(size);
        let depth = gpu.scratch("sun depth", size, DepthRule::FORMAT, 1);
        let features = Features::SPLIT_IMAGES.when(self.has_split_images);
        let mut meshes = Some(meshes);
        let mut draw_map = |name, format, solids, cutouts| {
            let map = gpu.scratch(name, size, format, 1);
            let (outputs, depth) = ([map.output(0, Start::Cleared)], (&depth.view, Start::Cleared));
            let mut pass =
                begin_pass(encoder, name, &outputs, Some(depth), UVec2::ZERO, self.map_size);
            for (program, entry, quads) in
                [(&SOLIDS, "solid", solids), (&SILHOUETTES, "silhouette", cutouts)]
            {
                let quads: std::ops::Range<u32> = quads;
                if quads.is_empty() {
                    continue;
                }
                pass.set_bind_group(
                    0,
                    &gpu.bind(program, &[Some(&faces), atlas.view(), Some(&settings)]),
                    &[],
                );
                pass.set_pipeline(&gpu.pipeline(PipelineKey {
                    depth: Some(DepthRule::HIDES),
                    ..PipelineKey::new(program, entry, features, &outputs)
                }));
                pass.draw(quads.start * 6..quads.end * 6, 0..1);
            }
            meshes.take().into_iter().for_each(|meshes| meshes(gpu, &mut pass));
            Some(map.view.clone())
        };
        let map = draw_map("sun map", TextureFormat::R32Uint, self.solids.opaque(), 0..cutouts);
        let glass = Some(self.solids.glass()).filter(|glass| !glass.is_empty());
        let glass =
            glass.and_then(|glass| draw_map("sun glass", TextureFormat::Rg32Uint, glass, 0..0));
        self.outputs = [Some(settings), map, glass];
    }
}
