//! LUTs on the GPU. Two that the hour blends become one table, so a pixel looks up one.

use gloaming_scene::{Lut, LutTable, Scene, glam::Vec3};
use half::f16;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::resources::{Charge, RecordTexture, Resources, create_volume, floats};

/// The last entry of the curves: `LAST_OF_CURVE` in WGSL. Each 8-bit level has one of its own.
const LAST_OF_CURVE: u32 = 1020;
/// The size at which unlike LUTs are blended, and the most for like ones.
const BLENDED_SIZE: u32 = 65;
/// How many cubes stay on the GPU, so that scenes can take turns.
const KEPT_CUBES: usize = 4;

/// What the last pass looks colours up in.
#[derive(Default)]
pub(crate) struct Grade {
    pub curves: Option<TextureView>,
    pub cube: Option<TextureView>,
    /// From a colour to the cube's texture coordinates.
    pub scale: Vec3,
    pub offset: Vec3,
}

impl Grade {
    fn of_cube(cube: TextureView, [least, most]: [Vec3; 2]) -> Self {
        let size = cube.texture().width() as f32;
        let scale = (size - 1.0) / size / (most - least);
        Self { curves: None, cube: Some(cube), scale, offset: 0.5 / size - least * scale }
    }
}

pub(crate) struct Grades {
    queue: wgpu::Queue,
    curves: RecordTexture,
    /// The latest to be used is last.
    cubes: Vec<(LutTable, TextureView, Charge)>,
    blend: Option<Blend>,
}

/// Two LUTs, sampled at the same colours.
struct Blend {
    luts: [Option<Lut>; 2],
    ends: [Lut; 2],
    /// The share of the second that `texels` holds, of 1023.
    step: Option<u32>,
    texels: Vec<u32>,
    texture: TextureView,
    charge: Charge,
}

impl Grades {
    pub fn new(queue: &wgpu::Queue) -> Self {
        Self { queue: queue.clone(), curves: Default::default(), cubes: Vec::new(), blend: None }
    }

    /// The grade that is in force.
    pub fn of(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        scene: &Scene,
    ) -> Grade {
        let ([from, to], share) = scene.grade();
        let only = match (share * 1023.0).round() as u32 {
            _ if scene.post.lut_strength == 0.0 => None,
            _ if from == to => from,
            0 => from,
            1023 => to,
            step => return self.blended(gpu, encoder, [from, to], step),
        };
        only.map(|lut| self.single(gpu, encoder, lut)).unwrap_or_default()
    }

    fn single(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder, lut: &Lut) -> Grade {
        let curves = lut.curves().map(|_| {
            let entry = |at| lut.shape(Vec3::splat(at as f32 / LAST_OF_CURVE as f32)).extend(0.0);
            let records: Vec<_> = (0..=LAST_OF_CURVE).map(|at| floats(entry(at).into())).collect();
            self.curves.write(gpu, encoder, &[bytemuck::cast_slice(&records)])
        });
        let cube = lut.cube().map(|cube| Grade::of_cube(self.upload(gpu, cube), cube.domain()));
        Grade { curves, ..cube.unwrap_or_default() }
    }

    /// A cube never changes, so it need not keep its place in the host's encoder.
    fn upload(&mut self, gpu: &mut Resources, cube: &LutTable) -> TextureView {
        let known = self.cubes.iter().position(|kept| kept.0 == *cube);
        let kept = known.map(|index| self.cubes.remove(index)).unwrap_or_else(|| {
            let (size, entries) = (cube.size(), cube.entries().iter());
            // What lies outside black and white counts, because it is clipped after interpolation.
            let (format, texels): (_, Vec<u32>) = if is_within_white(cube) {
                (COMPACT, entries.map(|&entry| pack(entry)).collect())
            } else {
                let half = |part: f32| u32::from(f16::from_f32(part.clamp(-6e4, 6e4)).to_bits());
                let halves = |entry: &Vec3| [half(entry.x) | half(entry.y) << 16, half(entry.z)];
                (TextureFormat::Rgba16Float, entries.flat_map(halves).collect())
            };
            let view = create_volume(&gpu.device, size, format);
            let (texture, bytes) = (view.texture(), bytemuck::cast_slice(&texels));
            let layout = layout(size, bytes);
            self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
            let charge = gpu.charge_for(&view);
            (cube.clone(), view, charge)
        });
        let view = kept.1.clone();
        self.cubes.push(kept);
        self.cubes.drain(..self.cubes.len().saturating_sub(KEPT_CUBES));
        view
    }

    fn blended(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        luts: [Option<&Lut>; 2],
        step: u32,
    ) -> Grade {
        let before = self.blend.take_if(|blend| blend.luts.each_ref().map(Option::as_ref) != luts);
        let blend = self.blend.get_or_insert_with(|| Blend::new(gpu, luts, before));
        blend.mix(step);
        // Another hour may be drawn before this encoder is submitted.
        let (texture, bytes) = (blend.texture.texture(), bytemuck::cast_slice(&blend.texels));
        let (buffer, layout) = (gpu.stage(encoder, &[bytes], 0), layout(texture.width(), bytes));
        let from = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_buffer_to_texture(from, texture.as_image_copy(), texture.size());
        Grade::of_cube(blend.texture.clone(), Lut::UNIT_DOMAIN)
    }
}

impl Blend {
    fn new(gpu: &mut Resources, luts: [Option<&Lut>; 2], before: Option<Self>) -> Self {
        let own_size = |lut: &Lut| {
            let plain =
                |cube: &&LutTable| cube.domain() == Lut::UNIT_DOMAIN && is_within_white(cube);
            lut.cube().filter(|_| lut.curves().is_none()).filter(plain).map(LutTable::size)
        };
        let shared = luts.into_iter().flatten().map(own_size).reduce(|a, b| a.filter(|_| a == b));
        let size = shared.flatten().unwrap_or(BLENDED_SIZE).min(BLENDED_SIZE);
        let sampled = |lut: Option<&Lut>| {
            Lut::from_fn(size, |color| lut.map_or(color, |lut| lut.apply(color)).saturate())
        };
        let before = before.filter(|before| before.texture.texture().width() == size);
        let (texture, charge) = before.map(|it| (it.texture, it.charge)).unwrap_or_else(|| {
            let texture = create_volume(&gpu.device, size, COMPACT);
            let charge = gpu.charge_for(&texture);
            (texture, charge)
        });
        Self {
            luts: luts.map(Option::<&Lut>::cloned),
            ends: luts.map(sampled),
            step: None,
            texels: vec![0; (size * size * size.next_multiple_of(64)) as usize],
            texture,
            charge,
        }
    }

    fn mix(&mut self, step: u32) {
        if self.step.replace(step) == Some(step) {
            return;
        }
        let size = self.texture.texture().width() as usize;
        let [from, to] =
            self.ends.each_ref().map(|end| end.cube().map_or(&[][..], LutTable::entries));
        let rows = self.texels.chunks_mut(size.next_multiple_of(64));
        for (row, (from, to)) in rows.zip(from.chunks(size).zip(to.chunks(size))) {
            for (texel, (from, to)) in row.iter_mut().zip(from.iter().zip(to)) {
                *texel = pack(from.lerp(*to, step as f32 / 1023.0));
            }
        }
    }
}

/// The format of [`pack`].
const COMPACT: TextureFormat = TextureFormat::Rgb10a2Unorm;

#[inline]
fn pack(entry: Vec3) -> u32 {
    let codes = (entry * 1023.0 + 0.5).as_uvec3();
    codes.x | codes.y << 10 | codes.z << 20
}

fn is_within_white(cube: &LutTable) -> bool {
    cube.entries().iter().all(|entry| entry.min_element() >= 0.0 && entry.max_element() <= 1.0)
}

fn layout(size: u32, bytes: &[u8]) -> wgpu::TexelCopyBufferLayout {
    let bytes_per_row = Some(bytes.len() as u32 / (size * size));
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(size) }
}
