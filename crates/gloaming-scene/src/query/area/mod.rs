//! Visibility polygons: a field of view on a level plane, less the shadows that fall on it.

mod meshes;
mod shadow;

use glam::{DVec2, Vec2, dvec2};
use i_overlay::core::fill_rule::FillRule;

use self::shadow::{Convex, Plane};
use super::{Viewer, eye::Eye};
use crate::{
    Handle, Light, LightKind, MAX_NUMBER, Side,
    world::{ChainPath, Edge, Lamp, World, outline},
};

/// A whole circle is drawn with this many sides.
const CIRCLE_SIDES: f64 = 128.0;
/// A round beam has this many. They meet a plane at a slant, which magnifies their corners.
const BEAM_SIDES: u32 = 256;
/// Specks with less area than this are left by rounding.
const SPECK: f64 = 0.01;

type Ring = Vec<DVec2>;

/// A part of a level plane, in the world's x and y. It may have holes and islands, since the
/// shadow of a low thing ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    /// Separate parts, each a counter-clockwise outline followed by its clockwise holes.
    pub parts: Vec<Vec<Vec<Vec2>>>,
}

impl Area {
    /// Every edge of its border, with the area on the left.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.parts.iter().flatten().flat_map(|ring| Edge::ring(ring))
    }

    /// Whether it holds a point.
    pub fn contains(&self, point: Vec2) -> bool {
        Edge::enclose(self.edges(), point)
    }

    /// Counter-clockwise triangles that tile it, for drawing into a mask.
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        let quads = outline::quadrilaterals(&self.parts).into_iter();
        let triangles = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        triangles.filter(|&[a, b, c]| (b - a).perp_dot(c - a) > 0.0).collect()
    }
}

impl World<'_> {
    /// The points at height `z` that a viewer [sees](Self::sees). These take in the walls that end
    /// the view, unless they shade themselves.
    pub fn visible_area(&self, viewer: &Viewer, z: f32) -> Area {
        let Some(eye) = viewer.eye(self) else { return Area::default() };
        let Some(radius) = radius_at(viewer.range.min(MAX_NUMBER), z - eye.at.z) else {
            return Area::default();
        };
        let field = sector(radius, f64::from(viewer.direction), viewer.angle);
        Area { parts: outline::narrowed(&unshaded(&[field], &hidden(&eye, radius, z)), eye.base) }
    }

    /// The points at height `z` that are in a lamp's range, cone or rectangle, and out of the
    /// shadows that are cast from its middle.
    pub fn lit_area(&self, light: Handle<Light>, z: f32) -> Area {
        let Some(lamp) = self.lamp(light) else { return Area::default() };
        let Some(radius) = radius_at(lamp.reach(), z - lamp.light.position.z) else {
            return Area::default();
        };
        let (within, without) = round_beam(lamp, z).unwrap_or_default();
        let lit = |field: Convex, offset: Vec2| {
            let shadows =
                lamp.casts_shadows().then(|| hidden(&Eye::of(self, lamp, offset), radius, z));
            let mut shadows = shadows.unwrap_or_default();
            if !without.is_empty() {
                shadows.push(shadow::clip(sector(2.0 * radius, 0.0, 360.0), without.clone()));
            }
            unshaded(&[shadow::clip(field, within.clone())], &shadows)
        };
        let parts = match &lamp.path {
            None => lit(self.field(lamp, radius), Vec2::ZERO),
            Some(path) => {
                let rings = (0..=path.last_node()).flat_map(|node| {
                    let at = path.node(node);
                    let moved =
                        move |ring: Ring| ring.iter().map(|&point| point + at.as_dvec2()).collect();
                    lit(field_of_node(path, node, radius), at).into_iter().flatten().map(moved)
                });
                unshaded(&rings.collect::<Vec<_>>(), &[])
            }
        };
        Area { parts: outline::narrowed(&parts, lamp.light.position.truncate()) }
    }

    /// Where a lamp would shine with nothing in its way.
    fn field(&self, lamp: &Lamp, radius: f64) -> Vec<DVec2> {
        let facing = lamp.facing.as_dvec2();
        match lamp.light.kind {
            LightKind::Cone { angle, .. } if lamp.round_beam().is_none() => {
                sector(radius, facing.to_angle().to_degrees(), angle)
            }
            LightKind::Image { image, .. } => self.scene().get(image).map_or(Vec::new(), |image| {
                let size = image.size().as_dvec2();
                let half = size / size.max_element() * f64::from(lamp.light.range);
                let sides = [(facing, half.x), (facing.perp(), half.y)];
                let sides = sides
                    .into_iter()
                    .flat_map(|(axis, half)| [axis.extend(half), (-axis).extend(half)]);
                shadow::clip(sector(radius, 0.0, 360.0), sides)
            }),
            _ => sector(radius, 0.0, 360.0),
        }
    }
}

/// The half planes at height `z` that a round beam is within. One that is wider than a hemisphere is
/// instead outside what the second ones hold.
fn round_beam(lamp: &Lamp, z: f32) -> Option<(Vec<Plane>, Vec<Plane>)> {
    let (middle, half_angle) = lamp.round_beam()?;
    let (middle, (sine, cosine)) = (middle.as_dvec3(), f64::from(half_angle).sin_cos());
    let ((right, up), rise) = (middle.any_orthonormal_pair(), f64::from(z - lamp.light.position.z));
    let side = |index: u32| {
        let round =
            DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(BEAM_SIDES));
        let inwards =
            middle * sine * cosine.signum() - (right * round.x + up * round.y) * cosine.abs();
        inwards.with_z(inwards.z * rise)
    };
    let sides = (0..BEAM_SIDES).map(side).collect();
    Some(if cosine >= 0.0 { (sides, Vec::new()) } else { (Vec::new(), sides) })
}

/// Where a node of a chain lamp has a say: as far along the line as the nodes beside it.
fn field_of_node(path: &ChainPath, node: u32, radius: f64) -> Convex {
    let [before, after] = [node.saturating_sub(1), (node + 1).min(path.last_node())]
        .map(|other| (path.node(other) - path.node(node)).as_dvec2());
    let left: Plane = match path.side {
        Side::Both => Plane::Z,
        Side::Left => (after - before).perp().extend(0.0),
        Side::Right => (before - after).perp().extend(0.0),
    };
    let short_of = |other: DVec2| (-other).extend(other.length_squared());
    shadow::clip(sector(radius, 0.0, 360.0), [left, short_of(before), short_of(after)])
}

/// The radius of a ball's section, `rise` above its centre.
fn radius_at(range: f32, rise: f32) -> Option<f64> {
    (rise.abs() < range).then(|| (f64::from(range).powi(2) - f64::from(rise).powi(2)).sqrt())
}

fn sector(radius: f64, direction: f64, angle: f32) -> Vec<DVec2> {
    let angle = f64::from(angle.min(360.0));
    let sides = (angle / 360.0 * CIRCLE_SIDES).ceil() as u32;
    let corner = |index: u32| {
        let degrees = direction + angle * (f64::from(index) / f64::from(sides) - 0.5);
        DVec2::from_angle(degrees.to_radians()) * radius
    };
    (0..sides)
        .map(corner)
        .chain((angle < 360.0).then(|| [corner(sides), dvec2(0.0, 0.0)]).into_iter().flatten())
        .collect()
}

/// Rings round all that is hidden from an eye at height `z`, out to `radius` on the ground.
fn hidden(eye: &Eye<'_>, radius: f64, z: f32) -> Vec<Vec<DVec2>> {
    let mut rings = shadow::cast(eye, radius, z);
    rings.extend(meshes::cast(eye, radius, z));
    rings
}

/// What counter-clockwise rings cover, less what others do.
fn unshaded(fields: &[Ring], shadows: &[Ring]) -> Vec<Vec<Ring>> {
    outline::difference(fields, shadows, FillRule::NonZero, SPECK)
}
