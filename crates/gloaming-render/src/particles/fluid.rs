//! Bodies of fluid: their densities are blurred here, and `fluid.wgsl` draws them as water.

use gloaming_scene::{
    Bounds, Bounds3, Fluid, Handle,
    glam::{DVec4, Vec2, Vec3},
    world::Swarm,
};
use wgpu::{CommandEncoder, TextureView};

use super::{
    FLUID, Gathering,
    field::{FORMAT, Field, PATCH},
    guest,
};
use crate::{
    Target,
    features::Features,
    mesh::{Needs, When},
    post::Kernel,
    resources::{Charge, Record, Resources, Texture, create_texture, floats},
};

/// The most cells along a side of a field, which leaves room for its border in any texture.
const MOST_CELLS: f32 = 1900.0;
/// The turns that four waves take in a radius east, in one north, and in a second. `fluid.wgsl`
/// has the first two.
const RIPPLES: [DVec4; 3] = [
    DVec4::new(0.043, -0.061, 0.022, 0.087),
    DVec4::new(0.071, 0.052, -0.113, 0.019),
    DVec4::new(0.31, 0.37, 0.47, -0.41),
];

#[derive(Default)]
struct Body {
    field: Field,
    texture: Option<(Texture, Charge)>,
}

/// The bodies in view, and those of earlier frames for their memory.
#[derive(Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    count: usize,
    texels: Vec<u32>,
}

impl Bodies {
    pub fn clear(&mut self) {
        // Another camera may see more of them.
        self.all.truncate(self.count + 4);
        self.count = 0;
    }

    fn next(&mut self) -> &mut Field {
        self.count += 1;
        self.all.resize_with(self.all.len().max(self.count), Body::default);
        &mut self.all[self.count - 1].field
    }

    /// Gives each one's blurred field.
    pub fn blur(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder) -> Vec<TextureView> {
        let blur = |Body { field, texture }: &mut Body| {
            texture.take_if(|(texture, _)| Target::new(&texture.view).size() != field.size);
            let (Texture { view, .. }, _) = texture.get_or_insert_with(|| {
                let texture = create_texture(&gpu.device, "fluid", field.size, FORMAT, 1);
                let charge = gpu.charge_for(&texture.view);
                (texture, charge)
            });
            field.write_texels(&mut self.texels);
            let buffer = gpu.stage(encoder, &[bytemuck::cast_slice(&self.texels)], 0);
            let bytes_per_row = Some(field.size.x * 4);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                view.texture().as_image_copy(),
                view.texture().size(),
            );
            Kernel::new(field.sigma()).blur_in_place(gpu, encoder, view);
            view.clone()
        };
        self.all[..self.count].iter_mut().map(blur).collect()
    }
}

impl Gathering<'_> {
    pub(super) fn add_fluid(&mut self, handle: Handle<Fluid>, swarm: Swarm) {
        let scene = self.world.scene();
        let Some(fluid) = scene.get(handle) else { return };
        let (area, cell) = self.grid_of(fluid, swarm);
        let z = self.shown(Vec3::Z * fluid.z).z;
        let wet = area.grown(cell * PATCH as f32 + fluid.refraction);
        let Bounds3 { min, max } = Bounds3 { min: wet.min.extend(z), max: wet.max.extend(z + 0.1) };
        let needs = Needs { lit: true, sees_behind: fluid.color.a < 1.0 };
        if area.is_empty() || !self.forward.reserve(min, max, needs) {
            return;
        }
        let (origin, particles) = (self.forward.origin(), &mut *self.particles);
        let field = particles.bodies.next();
        field.fill(&fluid.points, fluid.radius, cell, area);

        let address = particles.records.len();
        particles.records.extend(records(
            fluid,
            field,
            field.corner.extend(z) - origin,
            scene.time,
        ));
        let first = particles.records.len();
        let patches =
            field.patches().map(|at| floats([at.x as f32, at.y as f32, PATCH as f32, 0.0]));
        particles.records.extend(patches);
        let shapes = ((particles.records.len() - first) as u32, 6);
        let draw = guest(&FLUID, "water", Features::TAKES_LIGHT, address, shapes, When::Under(z));
        let sequence = scene.sequence(handle).unwrap_or_default();
        particles.draws.push((sequence, draw, Some(particles.bodies.count - 1)));
    }

    /// The part of a fluid's ground that may be seen, and the side of its cells: about four pixels,
    /// unless its drops need finer ones.
    fn grid_of(&self, fluid: &Fluid, swarm: Swarm) -> (Bounds, f32) {
        let (view, radius) = (self.view, fluid.radius);
        let (mut area, mut cell) = (swarm.middles.ground().grown(swarm.margin), radius / 1.8);
        if !view.camera.is_perspective() {
            let rise = view.camera.projection.picture_from_world(Vec3::Z * fluid.z);
            area = area.intersection(view.in_world(view.ground_under(view.area.moved(-rise))));
            let pixel = view.camera.zoom.recip();
            cell = (4.0 * pixel).min(radius).max(cell).max(2.0 * pixel);
        }
        // Nor can a cell be smaller than the steps between numbers there.
        let cell = cell.max(area.min.abs().max(area.max.abs()).max_element() * 1e-6).max(1e-6);
        let coarser =
            (area.size().max(Vec2::ONE * cell).max_element() / (cell * MOST_CELLS)).ceil();
        (area, cell * coarser)
    }
}

/// `corner` is where its field starts, from the view's centre.
fn records(fluid: &Fluid, field: &Field, corner: Vec3, time: f64) -> [Record; 5] {
    let radii = field.corner.as_dvec2() / f64::from(fluid.radius);
    let turns = RIPPLES[0] * radii.x + RIPPLES[1] * radii.y + RIPPLES[2] * time;
    // A straight edge falls by about 0.4 in a radius, and a texel holds half of the fall in two cells.
    let slope = field.densest() * field.radius.max(1.0) / 0.4;
    [
        corner.extend(field.cell).to_array(),
        [field.radius.recip(), fluid.refraction, fluid.glow, 0.0],
        fluid.color.to_linear().extend(fluid.color.a.min(1.0)).to_array(),
        [field.densest(), slope, fluid.ripple, fluid.shine],
        // Some waves bend others at half of their own rate.
        turns.map(|turns| turns.rem_euclid(2.0)).as_vec4().to_array(),
    ]
    .map(floats)
}
