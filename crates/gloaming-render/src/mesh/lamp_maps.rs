//! The shadows of meshes under lamps. A lamp with meshes in reach gets one perspective map that
//! just holds them, or else a cube of six. So does each node of a chain. All lie in one texture.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

use gloaming_scene::{
    Bounds, Bounds3, LightKind, Mesh, MeshMaterial,
    glam::{Mat4, UVec2, Vec3, Vec4, uvec2, vec3},
    world::{Lamp, sort_by_rank},
};
use half::f16;
use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{
    batches::{Batch, Purpose, Sight},
    items::{Gathering, Items},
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

/// By each lamp's sequence.
pub(crate) type MappedLamps = FxHashMap<u64, Mapped>;

/// What the light's shaders need of a lamp's maps.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Mapped {
    /// Each node that has a map, in order, and its records. Any lamp but a chain has only node 0.
    nodes: SmallVec<[(u32, [Record; 2]); 1]>,
    is_blurred: bool,
}

impl Mapped {
    pub fn needs(mapped: Option<&Self>) -> Features {
        let needs = |it: &Self| Features::MESH_SHADOWS | Features::VARIANCE.when(it.is_blurred);
        mapped.map(needs).unwrap_or_default()
    }

    pub fn records(&self, node: u32) -> Option<[Record; 2]> {
        self.nodes.binary_search_by_key(&node, |it| it.0).ok().map(|at| self.nodes[at].1)
    }
}

/// An item that casts shadows, and its model's revision.
type Caster = (u32, u64);

struct LampMap<'a> {
    lamp: &'a Lamp,
    node: u32,
    position: Vec3,
    /// The furthest place that it lights.
    reach: f32,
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
    pub mapped: MappedLamps,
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
    fn records(&self, first: u32, width: u32) -> [Record; 2] {
        let layout =
            self.side | (width / self.side).ilog2() << 12 | u32::from(self.beam.is_none()) << 16;
        let amounts = [self.blur().min(MOST_BLUR), self.lamp.light.shadow_strength];
        let amounts = bytemuck::cast(amounts.map(|it| f16::from_f32(it).to_bits()));
        let axis = self.beam.map_or(Vec3::X, |beam| beam.0);
        [
            [layout, first, amounts, self.reach.recip().to_bits()],
            floats(axis.extend(self.slope()).to_array()),
        ]
    }

    /// With the axes of `lamp_texel` in WGSL.
    fn clip_from_view(&self, axis: Vec3) -> Mat4 {
        let level = if axis.z.abs() > 0.9 {
            vec3(-axis.z, 0.0, axis.x)
        } else {
            vec3(axis.y, -axis.x, 0.0)
        };
        let (right, near) = (level.normalize(), self.reach / 4096.0);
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
            let (Bounds { min, max }, z) = (lamp.bounds(), lamp.light.position.z);
            let (min, max) = (min.extend(z - lamp.reach()), max.extend(z + lamp.reach()));
            let is_seen = lens.frustum.touches(lens.relative(Bounds3 { min, max }));
            let shines = lamp.power != Vec3::ZERO && world.daylight().share_of(&lamp.light) > 0.0;
            lamps.extend((shines && lamp.casts_shadows() && is_seen).then_some(lamp));
        });
        sort_by_rank(&mut lamps, |lamp| lamp.sequence);
        let (scene, mut inputs) = (world.scene(), FxHasher::default());
        (scene.kind_revision::<Mesh>(), scene.kind_revision::<MeshMaterial>()).hash(&mut inputs);
        scene.kind_revision::<gloaming_scene::Image>().hash(&mut inputs);
        let mut maps = Vec::new();
        for lamp in lamps {
            let casters = casters_over(gathering, lamp);
            for near in by_node(gathering.items, lens, lamp, casters) {
                maps.extend(fit(gathering, lens, lamp, near, &mut inputs));
            }
        }
        if maps.is_empty() {
            return;
        }
        let Some(firsts) = self.pack(&mut maps) else {
            gathering.items.error = Some(RenderError::TooMany("lamps that meshes shade"));
            return;
        };
        for (map, &first) in maps.iter().zip(&firsts) {
            let records = map.records(first, self.size.x);
            records[0].hash(&mut inputs);
            let mapped = self.mapped.entry(map.lamp.sequence).or_default();
            mapped.nodes.push((map.node, records));
            mapped.is_blurred = map.softness.is_some();
        }
        self.mapped.values_mut().for_each(|it| sort_by_rank(&mut it.nodes, |node| node.0));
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
                let aim = items.add_aim(clip_from_view, map.position, map.reach.recip());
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
            sort_by_rank(maps, |map| -i64::from(map.side));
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

/// The meshes that could block a lamp, if they are in its reach.
fn casters_over(gathering: &mut Gathering<'_>, lamp: &Lamp) -> Vec<Caster> {
    let (world, mut casters) = (gathering.world, Vec::new());
    world.models_over(lamp.bounds(), |placed| {
        let model = world.scene().get(placed.handle);
        if model.is_some_and(|it| it.shadow && it.mask & lamp.light.mask != 0) {
            casters.extend(gathering.model(placed).map(|at| (at, placed.revision)));
        }
    });
    casters.retain(|&(at, _)| gathering.items.casts(&gathering.items.all[at as usize]));
    casters
}

/// Gives each node those that may stand between it and the places that it lights.
fn by_node(
    items: &Items,
    lens: &Lens,
    lamp: &Lamp,
    casters: Vec<Caster>,
) -> SmallVec<[(u32, Vec<Caster>); 1]> {
    let Some(path) = &lamp.path else { return [(0, casters)].into() };
    let (start, mut nodes) = (lamp.light.position - lens.origin, BTreeMap::<_, Vec<_>>::new());
    for caster in casters {
        let ground = items.all[caster.0 as usize].bounds.ground().moved(-start.truncate());
        // A node's line to a place stays within a spacing of the shortest line from the chain.
        let radius = ground.size().length() / 2.0 + path.spacing() + lamp.light.source_radius;
        for node in path.nodes_lighting(ground.center(), radius, lamp.reach()).flatten() {
            let near = nodes.entry(node).or_default();
            near.extend((near.last() != Some(&caster)).then_some(caster));
        }
    }
    nodes.into_iter().collect()
}

/// Fits a map to those of some meshes that a node reaches, and adds them to `inputs`.
fn fit<'a>(
    Gathering { world, items, .. }: &Gathering<'_>,
    lens: &Lens,
    lamp: &'a Lamp,
    (node, near): (u32, Vec<Caster>),
    inputs: &mut FxHasher,
) -> Option<LampMap<'a>> {
    let (light, chain) = (&lamp.light, lamp.path.as_ref());
    let (offset, spacing) = chain.map(|it| (it.node(node), it.spacing())).unwrap_or_default();
    let position = light.position - lens.origin + offset.extend(0.0);
    let reach = lamp.reach() + spacing;
    if !lens.frustum.touches(Bounds3::of([position]).grown(reach)) {
        return None;
    }
    let (mut casters, mut balls) = (Vec::new(), Vec::new());
    for (at, revision) in near {
        let item = &items.all[at as usize];
        let gap = (item.bounds.min - position).max(position - item.bounds.max).max(Vec3::ZERO);
        let (to, radius) = (item.bounds.center() - position, item.bounds.size().length() / 2.0);
        if gap.length() < reach && lamp.may_light(to, radius) {
            let coat = &items.coats[item.coat as usize];
            let moves = coat.source.is_some()
                && (coat.sway > 0.0 || coat.opacity == super::Opacity::Cutout)
                || item.features.intersects(Features::SKINNED | Features::MORPHED);
            let place = item.view_from_mesh.translation - position.to_vec3a();
            item.view_from_mesh.matrix3.to_cols_array().map(f32::to_bits).hash(inputs);
            place.to_array().map(f32::to_bits).hash(inputs);
            (revision, moves.then_some(world.scene().time.to_bits())).hash(inputs);
            casters.push(at);
            balls.push((to, radius));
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
        node,
        position,
        reach,
        casters,
        beam: beam.map(|(axis, angle)| (axis, angle.tan())),
        // What stands half way to its shadow spreads a disc over half the angle that it sees.
        softness: is_blurred.then(|| light.source_radius / nearest.max(1e-3) / 4.0),
        side: if is_blurred { BLURRED_SIDE } else { SHARP_SIDE },
    };
    // Where its light ends, a texel need be no smaller than about a pixel. A low lamp draws
    // it out along the ground, which shows as steps at the end of a sharp shadow.
    let stretch = if is_blurred { 1.0 } else { (reach / light.position.z.abs()).clamp(1.0, 3.0) };
    let pixels = stretch * reach * map.beam.map_or(1.0, |beam| beam.1) / lens.pixel;
    let is_too_fine = |side: u32| !lens.is_perspective() && side as f32 > 2.0 * pixels;
    while (map.blur() > MOST_BLUR || is_too_fine(map.side)) && map.side > 4 * LEAST_SIDE {
        map.side /= 2;
    }
    map.beam.map(|beam| beam.0.extend(beam.1).to_array().map(|it| (it * 1e4) as i32)).hash(inputs);
    Some(map)
}
