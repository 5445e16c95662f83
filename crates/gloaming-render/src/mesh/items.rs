//! What a frame draws: each mesh in its place, gathered once and shared by every pass.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use gloaming_scene::{
    Bounds3, Handle, Hull, Mesh, MeshMaterial, Model, Scene,
    glam::{Affine3A, Mat4, Vec3, Vec4},
    world::{Part, Placed, World},
};
use rustc_hash::FxHashMap;

use super::{coat::Coat, kept::Kept, maps::Maps, shapes::Shape};
use crate::{
    RenderError,
    features::Features,
    resources::{Record, Resources, floats},
    surface::Surfaces,
};

/// The coat of a mesh with no material, and of any in a pass that only its shape matters to.
pub(super) const PLAIN: u32 = 0;
/// The records that the sun's cascades take, before any other: see `rays_at` in WGSL.
const CASCADE_RECORDS: usize = 6;

/// `Copy` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Instance {
    pub rows: [[f32; 4]; 3],
    pub tint: [f32; 4],
    pub mask: u32,
    pub pose: u32,
    /// How many morphs its pose starts with, or a panel's owner.
    pub detail: u32,
    pub aim: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub coat: u32,
    pub shape: u32,
    pub features: Features,
    pub hull: Hull,
    pub view_from_mesh: Affine3A,
    pub bounds: Bounds3,
    pub instance: Instance,
}

/// What outlasts a frame.
pub(super) struct Stock {
    pub queue: wgpu::Queue,
    pub maps: Maps,
    /// By the mesh's revision.
    shapes: Kept<u64, Option<Arc<Shape>>>,
    pub surfaces: Surfaces,
}

impl Stock {
    pub fn new(queue: &wgpu::Queue) -> Self {
        let (maps, shapes, surfaces) = (Maps::new(queue), Kept::default(), Surfaces::default());
        Self { queue: queue.clone(), maps, shapes, surfaces }
    }

    /// Says whether it freed any texture ahead of its time.
    pub fn begin_frame(&mut self) -> bool {
        self.maps.textures.begin_frame();
        self.shapes.begin_frame();
        self.surfaces.begin_frame()
            | self.maps.textures.trim(|map| map.charge.bytes)
            | self.shapes.trim(|shape| shape.as_ref().map_or(0, |shape| shape.charge.bytes))
    }
}

#[derive(Default)]
pub(super) struct Items {
    pub all: Vec<Item>,
    pub coats: Vec<Coat>,
    pub shapes: Vec<Arc<Shape>>,
    /// Poses, panels and aims: `extra` in WGSL.
    pub records: Vec<Record>,
    pub instances: Vec<Instance>,
    pub error: Option<RenderError>,
    of_models: FxHashMap<Handle<Model>, Range<u32>>,
    of_materials: FxHashMap<Handle<MeshMaterial>, Option<u32>>,
    of_meshes: FxHashMap<u64, Option<u32>>,
}

impl Items {
    pub fn clear(&mut self, scene: &Scene) {
        self.all.clear();
        self.coats.clear();
        self.coats.push(Coat::plain(scene, &MeshMaterial::default()));
        self.shapes.clear();
        self.records.clear();
        self.records.resize(CASCADE_RECORDS, Record::default());
        self.instances.clear();
        self.of_models.clear();
        self.of_materials.clear();
        self.of_meshes.clear();
    }

    /// Adds what `aimed` reads in WGSL, and gives its address.
    pub fn add_aim(&mut self, clip_from_view: Mat4, measured_from: Vec3, scale: f32) -> u32 {
        let address = self.records.len() as u32;
        self.records.extend(clip_from_view.to_cols_array_2d().map(floats));
        self.records.push(floats(measured_from.extend(scale).to_array()));
        address
    }
}

pub(super) fn rows(transform: Affine3A) -> [[f32; 4]; 3] {
    let matrix = Mat4::from(transform);
    [0, 1, 2].map(|row| matrix.row(row).to_array())
}

pub(super) struct Gathering<'a> {
    pub world: &'a World<'a>,
    /// Where the view's centre is in the world.
    pub origin: Vec3,
    pub gpu: &'a mut Resources,
    pub stock: &'a mut Stock,
    pub items: &'a mut Items,
}

impl Gathering<'_> {
    /// The items that are a model's parts.
    pub fn model(&mut self, placed: &Placed) -> Range<u32> {
        if let Some(known) = self.items.of_models.get(&placed.handle) {
            return known.clone();
        }
        let (world, first) = (self.world, self.items.all.len() as u32);
        if let Some(model) = world.scene().get(placed.handle) {
            world.parts(placed, |part| {
                let item = self.part(model, placed, part);
                self.items.all.extend(item);
            });
        }
        let parts = first..self.items.all.len() as u32;
        self.items.of_models.insert(placed.handle, parts.clone());
        parts
    }

    fn part(&mut self, model: &Model, placed: &Placed, part: Part<'_>) -> Option<Item> {
        let scene = self.world.scene();
        let mesh = scene.get(part.mesh)?;
        let shape = self.shape(scene.revision(part.mesh)?, mesh)?;
        let coat = part.material.map_or(Some(PLAIN), |material| self.coat(material))?;
        let mut view_from_mesh = part.world_from_mesh;
        view_from_mesh.translation -= self.origin.to_vec3a();

        let Items { records, coats, .. } = &mut *self.items;
        let (pose, count) = (records.len() as u32, mesh.morphs().len());
        let morphs = part.weights.iter().take(count).enumerate().filter(|morph| *morph.1 != 0.0);
        records.extend(morphs.map(|(at, &weight)| floats([weight, at as f32, count as f32, 0.0])));
        let morphs = records.len() as u32 - pose;
        records.extend(part.joints.iter().flat_map(|&joint| rows(joint).map(floats)));

        let Coat { sway, lit, .. } = coats[coat as usize];
        let bounds = match part.joints.is_empty() && morphs == 0 {
            true => mesh.bounds().transformed(view_from_mesh),
            false => placed.bounds.transformed(Affine3A::from_translation(-self.origin)),
        };
        Some(Item {
            coat,
            shape,
            features: features_of(mesh, &part, lit && model.lit),
            hull: self.world.hull(mesh, view_from_mesh, bounds, sway != 0.0),
            view_from_mesh,
            bounds: bounds.grown(sway),
            instance: Instance {
                rows: rows(view_from_mesh),
                tint: linear(model.color).to_array(),
                mask: model.mask,
                pose,
                detail: morphs,
                aim: 0,
            },
        })
    }

    /// `id` is the same for the same mesh, and for no other.
    pub fn shape(&mut self, id: u64, mesh: &Mesh) -> Option<u32> {
        let Self { gpu, stock: Stock { shapes, queue, .. }, items, .. } = self;
        *items.of_meshes.entry(id).or_insert_with(|| {
            if mesh.indices().is_empty() {
                return None;
            }
            let shape = shapes.get(id, || Shape::new(gpu, queue, mesh).map(Arc::new)).clone();
            if shape.is_none() {
                items.error = Some(RenderError::TooMany("vertices of one mesh"));
            }
            items.shapes.push(shape?);
            Some(items.shapes.len() as u32 - 1)
        })
    }

    /// A material that is gone is plain, and one that breaks a rule is not drawn.
    fn coat(&mut self, handle: Handle<MeshMaterial>) -> Option<u32> {
        if let Some(&known) = self.items.of_materials.get(&handle) {
            return known;
        }
        let coat = match self.world.scene().get(handle) {
            None => Some(PLAIN),
            Some(material) => self.dressed(material).map(|coat| self.add_coat(coat)),
        };
        self.items.of_materials.insert(handle, coat);
        coat
    }

    /// A material with its effect.
    pub fn dressed(&mut self, material: &MeshMaterial) -> Option<Coat> {
        self.stock.surfaces.dress(self.world, self.origin, material)
    }

    pub fn add_coat(&mut self, coat: Coat) -> u32 {
        self.items.coats.push(coat);
        self.items.coats.len() as u32 - 1
    }
}

pub(super) fn features_of(mesh: &Mesh, part: &Part<'_>, lit: bool) -> Features {
    Features::VERTEX_COLORS.when(!mesh.colors().is_empty())
        | Features::SKINNED.when(!part.joints.is_empty())
        | Features::MORPHED.when(!mesh.morphs().is_empty())
        | Features::UNLIT.when(!lit)
}

/// With its opacity. It is never so bright that a product of several such would be infinite.
#[inline]
pub(super) fn linear(color: gloaming_scene::Color) -> Vec4 {
    match color == gloaming_scene::Color::WHITE {
        true => Vec4::ONE,
        false => color.to_linear().min(Vec3::splat(6e4)).extend(color.a.min(1.0)),
    }
}
