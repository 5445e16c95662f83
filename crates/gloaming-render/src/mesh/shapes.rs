//! Meshes on the GPU.

use std::ops::Range;

use gloaming_scene::{
    Bounds3, Mesh,
    glam::{Vec3, uvec2},
};
use wgpu::{
    BufferUsages, VertexAttribute, VertexBufferLayout, VertexStepMode, util::DeviceExt,
    vertex_attr_array,
};

use crate::{
    features::Features,
    resources::{Charge, RecordTexture, Resources, bytes_of},
};

/// A mesh is cut into chunks of at most this many triangles, which are culled one by one.
const CHUNK: usize = 1024;
/// The width of the texture of morphs: see `morph_offset` in WGSL.
const MORPHS_WIDTH: usize = 2048;

pub(super) struct Shape {
    /// In the order of [`layouts`], after the instances.
    pub vertices: Vec<wgpu::Buffer>,
    pub indices: wgpu::Buffer,
    /// The indices of each, and a box round it.
    pub chunks: Vec<(Range<u32>, Bounds3)>,
    pub morphs: Option<wgpu::TextureView>,
    pub charge: Charge,
}

impl Shape {
    /// Gives nothing for a mesh that the device cannot hold.
    pub fn new(gpu: &mut Resources, queue: &wgpu::Queue, mesh: &Mesh) -> Option<Self> {
        let (count, limit) = (mesh.positions().len(), gpu.device.limits().max_buffer_size);
        let offsets = 2 * count * mesh.morphs().len();
        if (count * 48).max(mesh.indices().len() * 4) as u64 > limit
            || offsets > RecordTexture::capacity(&gpu.device)
        {
            return None;
        }
        let buffer = |contents: &[u8], usage| {
            let label = Some("gloaming mesh");
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label,
                contents,
                usage,
            })
        };
        let vertex = |at: usize| {
            let (position, normal, uv) = (mesh.positions()[at], mesh.normals()[at], mesh.uvs()[at]);
            let [x, y, z, w] = mesh.tangents()[at].to_array();
            [
                position.x, position.y, position.z, normal.x, normal.y, normal.z, x, y, z, w, uv.x,
                uv.y,
            ]
        };
        let main: Vec<_> = (0..count).map(vertex).collect();
        let parts: [&[u8]; 4] = [
            bytemuck::cast_slice(&main),
            bytemuck::cast_slice(mesh.colors()),
            bytemuck::cast_slice(mesh.joints()),
            bytemuck::cast_slice(mesh.weights()),
        ];
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        let mut triangles: Vec<[u32; 3]> = bytemuck::cast_slice(mesh.indices()).to_vec();
        let mut chunks = Vec::new();
        cut(mesh.positions(), &mut triangles, 0, &mut chunks);
        let vertices: Vec<_> = parts.map(|part| buffer(part, BufferUsages::VERTEX)).collect();
        let indices = buffer(bytemuck::cast_slice(&triangles), BufferUsages::INDEX);
        let morphs = (offsets > 0).then(|| upload_morphs(&gpu.device, queue, mesh));
        let sizes = vertices.iter().chain([&indices]).map(wgpu::Buffer::size);
        let charge = gpu.charge(sizes.chain(morphs.iter().map(|it| bytes_of(it.texture()))).sum());
        Some(Self { vertices, indices, chunks, morphs, charge })
    }
}

/// Halves the triangles across their longest side until they are few enough.
fn cut(
    positions: &[Vec3],
    triangles: &mut [[u32; 3]],
    first: u32,
    chunks: &mut Vec<(Range<u32>, Bounds3)>,
) {
    let bounds = Bounds3::of(triangles.as_flattened().iter().map(|&at| positions[at as usize]));
    if triangles.len() <= CHUNK {
        return chunks.push((first..first + 3 * triangles.len() as u32, bounds));
    }
    let axis = bounds.size().max_position();
    let along = |triangle: &[u32; 3]| positions[triangle[0] as usize][axis];
    let mut places: Vec<_> = triangles.iter().map(along).collect();
    let middle = *places.select_nth_unstable_by(triangles.len() / 2, f32::total_cmp).1;
    // A stable sort keeps neighbours together, so that they still share their vertices' work.
    triangles.sort_by_key(|triangle| along(triangle).partial_cmp(&middle));
    let (near, far) = triangles.split_at_mut(triangles.len() / 2);
    cut(positions, near, first, chunks);
    cut(positions, far, first + 3 * near.len() as u32, chunks);
}

fn upload_morphs(device: &wgpu::Device, queue: &wgpu::Queue, mesh: &Mesh) -> wgpu::TextureView {
    let mut texels = Vec::new();
    for at in 0..mesh.positions().len() {
        let offsets = mesh.morphs().iter().flat_map(|morph| [&morph.positions, &morph.normals]);
        texels
            .extend(offsets.map(|all| all.get(at).map_or([0.0; 4], |it| [it.x, it.y, it.z, 0.0])));
    }
    texels.resize(texels.len().next_multiple_of(MORPHS_WIDTH), [0.0; 4]);
    let size = uvec2(MORPHS_WIDTH as u32, (texels.len() / MORPHS_WIDTH) as u32);
    let descriptor = wgpu::TextureDescriptor {
        label: Some("gloaming morphs"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let bytes = bytemuck::cast_slice(&texels);
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), bytes);
    texture.create_view(&Default::default())
}

/// The instances' buffer, and then those of a shape with these features.
pub(super) fn layouts(features: Features) -> Vec<VertexBufferLayout<'static>> {
    const INSTANCE: &[VertexAttribute] = &vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Uint32x4];
    const MAIN: &[VertexAttribute] =
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2];
    const COLORS: &[VertexAttribute] = &vertex_attr_array![4 => Float32x4];
    const JOINTS: &[VertexAttribute] = &vertex_attr_array![5 => Uint16x4];
    const WEIGHTS: &[VertexAttribute] = &vertex_attr_array![6 => Float32x4];
    let all = [
        (INSTANCE, VertexStepMode::Instance, Features::empty()),
        (MAIN, VertexStepMode::Vertex, Features::empty()),
        (COLORS, VertexStepMode::Vertex, Features::VERTEX_COLORS),
        (JOINTS, VertexStepMode::Vertex, Features::SKINNED),
        (WEIGHTS, VertexStepMode::Vertex, Features::SKINNED),
    ];
    let layout = |(attributes, step_mode, _): (&'static [VertexAttribute], _, _)| {
        let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
        VertexBufferLayout { array_stride, step_mode, attributes }
    };
    all.into_iter().filter(|it| features.contains(it.2)).map(layout).collect()
}

/// The WGSL that reads those. A shader may name only the attributes that are there.
pub(super) fn attributes_wgsl(features: Features) -> String {
    let optional = [
        (Features::VERTEX_COLORS, 4, "color", "vec4f"),
        (Features::SKINNED, 5, "joints", "vec4u"),
        (Features::SKINNED, 6, "weights", "vec4f"),
    ];
    let (mut fields, mut readers) = (String::new(), String::new());
    for (needs, location, name, kind) in optional {
        let mut value = format!("{kind}(1)");
        if features.contains(needs) {
            fields += &format!("@location({location}) {name}: {kind}, ");
            value = format!("it.{name}");
        }
        readers += &format!("fn {name}_of(it: Attributes) -> {kind} {{ return {value}; }}\n");
    }
    format!(
        "struct Attributes {{ @builtin(vertex_index) index: u32, @location(0) position: vec3f, \
         @location(1) normal: vec3f, @location(2) tangent: vec4f, @location(3) uv: vec2f, {fields}}}\n\
         {readers}"
    )
}
