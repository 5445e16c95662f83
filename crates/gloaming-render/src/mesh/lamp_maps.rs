//! The shadows of meshes under lamps. A lamp with meshes in reach gets one perspective map that
//! just holds them, or else a cube of six. All lie in one texture.

use std::hash::{Hash, Hasher};

use gloaming_scene::{
    Bounds, Bounds3, Handle, Light, LightKind, Mesh, MeshMaterial,
    glam::{Mat4, UVec2, Vec3, Vec4, uvec2, vec3},
    world::Lamp,
};
use half::f16;
use rustc_hash::{FxHashMap, FxHasher};

use super::{
    batches::{Batch, Purpose, Sight},
    items::Gathering,
    lens::{Frustum, Lens},
};
use crate::{
    RenderError,
    features::Features,
    resources::{Patch, Record, floats},
};

/// The side of the texture that every device can hold.
const ROOM: u32 = 2048;
/// The side of a face that holds plain distances, of one that is blurred, and the least of either.
const SHARP_SIDE: u32 = 512;
const BLURRED_SIDE: u32 = 256;
const LEAST_SIDE: u32 = 16;
/// A blur's σ in texels: a cone's own, and the most before a smaller face does as well.
const LEAST_BLUR: f32 = 1.5;
const MOST_BLUR: f32 = 3.0;
/// Meshes that span more than this angle from the middle of their map, in radians, take a cube.
const WIDEST: f32 = 0.95;
/// In the order that `lamp_texel` numbers them in WGSL.
const CUBE: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// What the light's shaders need of a lamp's map.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Mapped {
    pub records: [Record; 2],
    pub needs: Features,
}

struct LampMap<'a> {
    lamp: &'a Lamp,
    position: Vec3,
    casters: Vec<u32>,
    /// The middle of its one face, and the tangent of the angle that holds the casters.
    beam: Option<(Vec3, f32)>,
    /// The σ of its shadows' edges as an angle, if they are blurred.
    softness: Option<f32>,
    side: u32,
}

pub(super) struct Face {
    pub patch: Patch,
    /// In texels, or 0.
    pub blur: f32,
    pub batches: Vec<Batch>,
}

#[derive(Default)]
pub(super) struct LampMaps {
    pub mapped: FxHashMap<Handle<Light>, Mapped>,
    pub size: UVec2,
    /// Those to draw: none while the texture holds what they would.
    pub faces: Vec<Face>,
    /// A hash of all that the maps come from, and of what the texture holds.
    pub wanted: u64,
    pub drawn: Option<u64>,
}

impl LampMap<'_> {
    fn face_count(&self) -> u32 {
        if self.beam.is_some() { 1 } else { 6 }
    }

    /// Its σ in texels.
    fn blur(&self) -> f32 {
        let texels_a_radian = self.side as f32 / 2.0 / self.beam.map_or(1.0, |beam| beam.1);
        self.softness.map_or(0.0, |angle| (angle * texels_a_radian).max(LEAST_BLUR))
    }

    /// Half of a face's side over its distance. Its border is spare, for the taps of what is inside.
    fn slope(&self) -> f32 {
        let border = if self.softness.is_some() { 2.0 * MOST_BLUR + 9.0 } else { 3.0 };
        let inside = (1.0 - 2.0 * border / self.side as f32).max(0.6);
        self.beam.map_or(1.0, |beam| beam.1) / inside
    }

    /// As `past_meshes` reads them in WGSL. `first` counts faces of its own side.
    fn mapped(&self, first: u32, width: u32) -> Mapped {
        let layout =
            self.side | (width / self.side).ilog2() << 12 | u32::from(self.beam.is_none()) << 16;
        let amounts = [self.blur().min(MOST_BLUR), self.lamp.light.shadow_strength];
        let amounts = bytemuck::cast(amounts.map(|it| f16::from_f32(it).to_bits()));
        let axis = self.beam.map_or(Vec3::X, |beam| beam.0);
        Mapped {
            records: [
                [layout, first, amounts, self.lamp.reach().recip().to_bits()],
                floats(axis.extend(self.slope()).to_array()),
            ],
            needs: Features::MESH_SHADOWS | Features::VARIANCE.when(self.softness.is_some()),
        }
    }

    /// With the axes of `lamp_texel` in WGSL.
    fn clip_from_view(&self, axis: Vec3) -> Mat4 {
        let level = if axis.z.abs() > 0.9 {
            vec3(-axis.z, 0.0, axis.x)
        } else {
            vec3(axis.y, -axis.x, 0.0)
        };
        let (right, near) = (level.normalize(), self.lamp.reach() / 4096.0);
        let along = |axis: Vec3| axis.extend(-axis.dot(self.position));
        let [x, y] = [right, right.cross(axis)].map(|side| along(side) / self.slope());
        Mat4::from_cols(x, y, along(axis) - Vec4::W * near, along(axis)).transpose()
    }
}

impl LampMaps {
    pub fn clear(&mut self) {
        self.mapped.clear();
        self.faces.clear();
    }

    /// `ground` is the part of the world that the view's pixels stand on.
    pub fn prepare(&mut self, gathering: &mut Gathering<'_>, lens: &Lens, ground: Bounds) {
        let (world, mut lamps) = (gathering.world, Vec::new());
        world.lamps_over(ground, |lamp| {
            let reach = lens.relative(Bounds3::of([lamp.light.position]).grown(lamp.reach()));
            let shines = lamp.power != Vec3::ZERO && world.daylight().share_of(&lamp.light) > 0.0;
            let casts = lamp.casts_shadows() && lamp.path.is_none();
            lamps.extend((shines && casts && lens.frustum.touches(reach)).then_some(lamp));
        });
        lamps.sort_unstable_by_key(|lamp| lamp.handle);
        let (scene, mut inputs) = (world.scene(), FxHasher::default());
        (scene.kind_revision::<Mesh>(), scene.kind_revision::<MeshMaterial>()).hash(&mut inputs);
        scene.kind_revision::<gloaming_scene::Image>().hash(&mut inputs);
        let mut maps: Vec<_> =
            lamps.into_iter().filter_map(|lamp| fit(gathering, lens, lamp, &mut inputs)).collect();
        if maps.is_empty() {
            return;
        }
        let Some(firsts) = self.pack(&mut maps) else {
            gathering.items.error = Some(RenderError::TooMany("lamps that meshes shade"));
            return;
        };
        for (map, &first) in maps.iter().zip(&firsts) {
            let mapped = map.mapped(first, self.size.x);
            mapped.records[0].hash(&mut inputs);
            self.mapped.insert(map.lamp.handle, mapped);
        }
        self.wanted = inputs.finish();
        if self.drawn == Some(self.wanted) {
            return;
        }
        let items = &mut *gathering.items;
        for (map, first) in maps.iter().zip(firsts) {
            let axes = map.beam.as_ref().map_or(&CUBE[..], |beam| std::slice::from_ref(&beam.0));
            for (slot, &axis) in (first..).zip(axes) {
                let clip_from_view = map.clip_from_view(axis);
                let frustum = Frustum::new(clip_from_view);
                let mut seen = map.casters.clone();
                seen.retain(|&at| frustum.touches(items.all[at as usize].bounds));
                let aim = items.add_aim(clip_from_view, map.position, map.lamp.reach().recip());
                let across = self.size.x / map.side;
                let origin = uvec2(slot % across, slot / across) * map.side;
                self.faces.push(Face {
                    patch: Patch { origin, size: UVec2::splat(map.side) },
                    blur: map.blur().min(MOST_BLUR),
                    batches: items.batches(&seen, Sight { purpose: Purpose::Lamp, frustum, aim }),
                });
            }
        }
    }

    /// Lays the faces out in rows, from the largest, halving them all until they fit. Gives the
    /// first of each map, counted in faces of its own side.
    fn pack(&mut self, maps: &mut [LampMap<'_>]) -> Option<Vec<u32>> {
        loop {
            maps.sort_by_key(|map| std::cmp::Reverse(map.side));
            let area: f32 =
                maps.iter().map(|map| (map.face_count() * map.side.pow(2)) as f32).sum();
            let width = (area.sqrt() as u32).next_power_of_two().clamp(maps[0].side, ROOM);
            let (mut firsts, mut height) = (Vec::new(), 0);
            for alike in maps.chunk_by(|one, other| one.side == other.side) {
                let (side, across) = (alike[0].side, width / alike[0].side);
                let mut next = height / side * across;
                for map in alike {
                    firsts.push(next);
                    next += map.face_count();
                }
                height = next.div_ceil(across) * side;
            }
            if height <= ROOM {
                self.size = uvec2(width, height.next_multiple_of(128));
                return Some(firsts);
            }
            let largest = Some(maps[0].side).filter(|&side| side > LEAST_SIDE)?;
            maps.iter_mut().for_each(|map| map.side = map.side.min(largest / 2));
        }
    }
}

/// Finds the meshes that a lamp reaches, and adds them to `inputs`.
fn fit<'a>(
    gathering: &mut Gathering<'_>,
    lens: &Lens,
    lamp: &'a Lamp,
    inputs: &mut FxHasher,
) -> Option<LampMap<'a>> {
    let (world, light) = (gathering.world, &lamp.light);
    let (position, mut casters, mut balls) =
        (light.position - gathering.origin, Vec::new(), Vec::new());
    let mut models = Vec::new();
    world.models_over(lamp.bounds(), |placed| {
        let model = world.scene().get(placed.handle);
        models.extend(model.filter(|it| it.shadow && it.mask & light.mask != 0).map(|_| placed));
    });
    for placed in models {
        for at in gathering.model(placed) {
            let item = &gathering.items.all[at as usize];
            let gap = (item.bounds.min - position).max(position - item.bounds.max).max(Vec3::ZERO);
            let (to, radius) = (item.bounds.center() - position, item.bounds.size().length() / 2.0);
            if gathering.items.casts(item)
                && gap.length() < lamp.reach()
                && lamp.may_light(to, radius)
            {
                let coat = &gathering.items.coats[item.coat as usize];
                let moves = coat.source.is_some()
                    && (coat.sway > 0.0 || coat.opacity == super::Opacity::Cutout)
                    || item.features.intersects(Features::SKINNED | Features::MORPHED);
                let place = item.view_from_mesh.translation - position.to_vec3a();
                let numbers = [
                    item.view_from_mesh.matrix3.to_cols_array_2d().as_flattened(),
                    &place.to_array(),
                ]
                .concat();
                bytemuck::cast_slice::<_, u32>(&numbers).hash(inputs);
                (placed.revision, moves.then_some(world.scene().time.to_bits())).hash(inputs);
                casters.push(at);
                balls.push((to, radius));
            }
        }
    }
    let nearest = balls.iter().map(|ball| ball.0.length()).reduce(f32::min)?;
    let aims = Bounds3::of(balls.iter().map(|ball| ball.0.normalize_or_zero()));
    let axis = aims.center().normalize_or(Vec3::X);
    let spread = |&(to, radius): &(Vec3, f32)| match to.length() > radius {
        true => axis.angle_between(to) + (radius / to.length()).asin(),
        false => f32::INFINITY,
    };
    let widest = balls.iter().map(spread).fold(0.01, f32::max);
    let beam = [Some((axis, widest)), lamp.round_beam()].into_iter().flatten();
    let beam = beam.min_by(|one, other| one.1.total_cmp(&other.1)).filter(|beam| beam.1 <= WIDEST);
    let is_blurred = matches!(light.kind, LightKind::Cone { .. }) || light.source_radius > 0.0;
    let mut map = LampMap {
        lamp,
        position,
        casters,
        beam: beam.map(|(axis, angle)| (axis, angle.tan())),
        // What stands half way to its shadow spreads a disc over half the angle that it sees.
        softness: is_blurred.then(|| light.source_radius / nearest.max(1e-3) / 4.0),
        side: if is_blurred { BLURRED_SIDE } else { SHARP_SIDE },
    };
    // Where its light ends, a texel need be no smaller than about a pixel.
    let pixels = lamp.reach() * map.beam.map_or(1.0, |beam| beam.1) / lens.pixel;
    let is_too_fine = |side: u32| !lens.is_perspective() && side as f32 > 2.0 * pixels;
    while (map.blur() > MOST_BLUR || is_too_fine(map.side)) && map.side > 4 * LEAST_SIDE {
        map.side /= 2;
    }
    map.beam.map(|beam| beam.0.extend(beam.1).to_array().map(|it| (it * 1e4) as i32)).hash(inputs);
    Some(map)
}
