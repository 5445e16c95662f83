//! Writes a lamp as `read_lamp` in WGSL reads it.

use gloaming_scene::{
    Falloff, Light, LightKind, Side,
    glam::{Vec2, Vec3},
    world::{ChainPath, Edge, Lamp, World},
};
use half::f16;

use super::reach::Emitter;
use crate::{
    art::Atlas,
    features::Features,
    mesh::Mapped,
    resources::{Record, floats},
};

/// Past this, the light map is white many times over.
const BRIGHTEST: f32 = 6e4;

/// A lamp on this frame.
pub(super) struct Shining<'a> {
    pub lamp: &'a Lamp,
    /// With its flicker.
    power: Vec3,
    /// Its image's record.
    image: Record,
    mapped: Option<&'a Mapped>,
    pub needs: Features,
}

/// What a lamp needs where nothing blocks it.
#[inline]
pub(super) fn needs_of(light: &Light) -> Features {
    let kind = match light.kind {
        LightKind::Cone { angle: ..360.0, .. } => {
            Features::CONES | Features::SPOTS.when(light.tilt.is_some())
        }
        LightKind::Point | LightKind::Cone { .. } => Features::empty(),
        LightKind::Chain { .. } => Features::CHAINS,
        LightKind::Image { .. } => Features::IMAGE_LIGHTS,
    };
    kind | Features::FALLOFFS.when(light.falloff != Falloff::Smooth || light.inner_radius > 0.0)
        | Features::CURVES.when(matches!(&light.falloff, Falloff::Curve(_)))
        | Features::SHEEN.when(light.glow > 0.0)
}

impl<'a> Shining<'a> {
    /// A lamp whose image is gone gives no light.
    pub fn new(
        world: &World<'_>,
        lamp: &'a Lamp,
        mapped: Option<&'a Mapped>,
        atlas: &mut Atlas,
    ) -> Option<Self> {
        let (scene, light) = (world.scene(), &lamp.light);
        let share = light.flicker.at(scene.time) * world.daylight().share_of(light);
        let power = (lamp.power * share).min(Vec3::splat(BRIGHTEST));
        let mut needs = needs_of(light) | Mapped::needs(mapped);
        let mut image = Record::default();
        if let Some((axis, _)) = lamp.round_beam() {
            // A cone has no image, so that record holds how it climbs.
            image = floats([axis.truncate().length(), axis.z, 0.0, 1.0]);
        }
        if let LightKind::Image { image: handle, .. } = light.kind {
            let slot = atlas.place(scene, handle)?;
            let ([corner, page], scale) =
                (slot.words(), slot.size.max_element() as f32 / (2.0 * light.range));
            image = [corner, page, slot.size.x | slot.size.y << 16, scale.to_bits()];
            needs |= Features::SPLIT_IMAGES.when(slot.is_split());
        }
        (power != Vec3::ZERO).then_some(Self { lamp, power, image, mapped, needs })
    }

    /// Over level ground, a raised lamp is a dimmer one of shorter range that stands on it. This is
    /// that one's share of the power, and one over its range.
    #[inline]
    fn grounded(&self, emitter: &Emitter) -> (f32, f32) {
        let range = self.lamp.light.range;
        let left = (1.0 - (emitter.position.z / range).powi(2)).max(1e-6);
        (left * left, 1.0 / (range * left.sqrt()))
    }

    /// Whether half floats hold it well.
    pub fn fits_one_record(&self, emitter: &Emitter) -> bool {
        self.power.max_element() > 1e-4 && (1e-4..BRIGHTEST).contains(&self.grounded(emitter).1)
    }

    /// Its one record, for level ground.
    #[inline]
    pub fn compact(&self, emitter: &Emitter, share: Vec3) -> Record {
        let (left, inverse_range) = self.grounded(emitter);
        let numbers = (self.power * share * left).extend(inverse_range);
        let [first, second] =
            bytemuck::cast(numbers.to_array().map(|part| f16::from_f32(part).to_bits()));
        [emitter.position.x.to_bits(), emitter.position.y.to_bits(), first, second]
    }

    /// How many records [`Self::write`] adds at most.
    pub fn record_count(&self) -> usize {
        let curve =
            if let Falloff::Curve(values) = &self.lamp.light.falloff { values.len() } else { 0 };
        8 + curve + self.lamp.path.as_ref().map_or(0, |path| path.corners.len())
    }

    /// Adds its full records, and gives the one that stands for them in a tile's list.
    pub fn write(&self, emitter: &Emitter, share: Vec3, records: &mut Vec<Record>) -> Record {
        let (lamp, light, position) = (self.lamp, &self.lamp.light, emitter.position);
        let (falloff, curve) = match &light.falloff {
            Falloff::Smooth => (0, &[][..]),
            Falloff::Linear => (1, &[][..]),
            Falloff::Quadratic => (2, &[][..]),
            Falloff::Curve(values) => (3 | (values.len() as u32 - 1) << 2, &values[..]),
        };
        let curve_address = records.len() as u32;
        let next = curve.iter().skip(1).chain(curve.last());
        records
            .extend(curve.iter().zip(next).map(|(&value, &next)| floats([value, next, 0.0, 0.0])));
        let chain =
            lamp.path.as_ref().map(|path| write_chain(path, lamp.reach(), emitter, records));

        let address = records.len() as u32;
        let inverse_span = 1.0 / (lamp.reach() - light.inner_radius).max(1e-4);
        let (edge, full) = lamp.cone_cosines().unwrap_or((-2.0, -1.0));
        let map = self.mapped.and_then(|it| it.records(emitter.node));
        let [[layout, first, amounts, range], aim] = map.unwrap_or_default();
        records.extend([
            floats((self.power * share).extend(position.z).to_array()),
            [
                inverse_span.to_bits(),
                light.inner_radius.to_bits(),
                light.source_radius.to_bits(),
                light.mask,
            ],
            [falloff, curve_address, light.shadow_strength.to_bits(), light.glow.to_bits()],
            floats([lamp.facing.x, lamp.facing.y, edge, full]),
            self.image,
            chain.unwrap_or_default(),
            [layout | (light.blend as u32) << 30, first, amounts, range],
            aim,
        ]);
        [position.x.to_bits(), position.y.to_bits(), address, 0]
    }
}

/// Adds the corners that could be nearest to a place which this node lights.
fn write_chain(
    path: &ChainPath,
    reach: f32,
    emitter: &Emitter,
    records: &mut Vec<Record>,
) -> Record {
    let (node, spacing) = (path.node(emitter.node), path.spacing());
    let is_near = |pair: &[(Vec2, f32)]| {
        Edge { a: pair[0].0, b: pair[1].0 }.distance_squared(node)
            <= (2.0 * reach + 2.0 * spacing).powi(2)
    };
    let first = path.corners.windows(2).position(is_near).unwrap_or(0);
    let last = path.corners.windows(2).rposition(is_near).unwrap_or(0) + 1;
    let (address, origin) = (records.len() as u32, emitter.position.truncate() - node);
    let corners = path.corners[first..=last]
        .iter()
        .map(|&(corner, along)| (origin + corner, along / spacing));
    records.extend(corners.map(|(corner, node)| floats([corner.x, corner.y, node, 0.0])));
    let side: f32 = match path.side {
        Side::Both => 0.0,
        Side::Left => 1.0,
        Side::Right => -1.0,
    };
    [address, (last - first + 1) as u32, (emitter.node as f32).to_bits(), side.to_bits()]
}
