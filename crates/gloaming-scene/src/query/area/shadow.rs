//! The shadows that solids throw on a level plane, as convex polygons measured from the eye.

use glam::{DVec2, DVec3, Vec2, dvec2};

use crate::{
    Bounds,
    query::{
        cast::{ON, slack},
        eye::Eye,
        sweep::Sweep,
    },
    turn,
    world::{Edge, Facet, Form, Solid, TOUCH, sort_by_rank},
};

/// A disc is shaded as a polygon with this many sides.
const DISC_SIDES: usize = 64;
/// The curve where light dies out inside a solid is drawn in steps of this many radians.
const CURVE_STEP: f64 = 0.05;

/// Counter-clockwise corners.
pub(super) type Convex = Vec<DVec2>;
/// The points where its dot product with (x, y, 1) is not negative.
pub(super) type Plane = DVec3;

/// The part of a convex polygon that is in all of the half planes.
pub(super) fn clip(polygon: Convex, planes: impl IntoIterator<Item = Plane>) -> Convex {
    planes.into_iter().fold(polygon, |polygon, plane| {
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [from, to] = [a, b].map(|corner| plane.dot(corner.extend(1.0)));
            kept.extend((from >= 0.0).then_some(a));
            kept.extend((from * to < 0.0).then(|| a.lerp(b, from / (from - to))));
        }
        kept
    })
}

/// A square about the eye that holds all within a radius.
pub(super) fn square(radius: f64) -> Convex {
    let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
    corners.map(|corner| corner * (radius + 1.0)).to_vec()
}

fn left_of(a: DVec2, b: DVec2) -> Plane {
    (b - a).perp().extend(a.perp_dot(b))
}

/// Everything that solids hide from an eye at height `z`, out to `radius` on the ground.
pub(super) fn cast(eye: &Eye<'_>, radius: f64, z: f32) -> Vec<Convex> {
    let sweep = Sweep::new(eye, radius as f32);
    let mut solids = Vec::new();
    if z <= sweep.ceiling {
        solids.extend(sweep.solids.iter().filter_map(|&solid| eye.world.solid(solid)));
    } else {
        let area = Bounds::around(eye.position().truncate(), radius as f32);
        eye.world.solids_over(area, |solid| solids.push(solid));
    }

    solids.retain(|solid| eye.is_blocked_by(solid) && solid.is_opaque());
    sort_by_rank(&mut solids, |solid| solid.group);

    let ground =
        Ground { eye, everything: square(radius), rise: f64::from(z) - f64::from(eye.at.z) };
    let groups = solids.chunk_by(|one, other| one.group == other.group);
    groups.flat_map(|group| ground.shadows(group)).filter(|shadow| shadow.len() >= 3).collect()
}

struct Ground<'a> {
    eye: &'a Eye<'a>,
    everything: Convex,
    /// How far above the eye it is.
    rise: f64,
}

/// A flat part of a solid's surface.
struct Face {
    /// Where the lines that pass through it end.
    shadow: Convex,
    /// How many times further than the face such a line goes, as a function of where it ends.
    depth: Plane,
    /// Whether they leave the solid there.
    leaves: bool,
}

impl Ground<'_> {
    fn shadows(&self, group: &[&Solid]) -> Vec<Convex> {
        let (self_shadow, inside) = (group[0].self_shadow, self.eye.is_inside(group[0]));
        if self_shadow && inside {
            return vec![self.everything.clone()];
        }
        let mut faces = Vec::new();
        group.iter().for_each(|solid| self.faces(solid, self_shadow || inside, &mut faces));
        faces.retain(|face| face.shadow.len() >= 3);
        if !inside {
            return faces.into_iter().map(|face| face.shadow).collect();
        }
        // An eye looks out of the group that it is in, but not through it again.
        let (exits, entries): (Vec<_>, Vec<_>) = faces.iter().partition(|face| face.leaves);
        let pairs = entries.iter().flat_map(|entry| exits.iter().map(move |exit| (entry, exit)));
        let behind_both = pairs.filter_map(|(entry, exit)| {
            let corners = &entry.shadow;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let planes = sides.map(|(&a, &b)| left_of(a, b)).chain([entry.depth - exit.depth]);
            let misses =
                |plane: Plane| exit.shadow.iter().all(|at| plane.dot(at.extend(1.0)) < 0.0);
            (!planes.clone().any(misses)).then(|| clip(exit.shadow.clone(), planes))
        });
        behind_both.collect()
    }

    /// Adds the faces by which lines leave a solid, and if asked those by which they enter it.
    fn faces(&self, solid: &Solid, entries: bool, faces: &mut Vec<Face>) {
        let offset = self.eye.offset_to(solid);
        if solid.hollow || solid.form == Form::Roof {
            for facet in solid.facets.iter().map(|facet| facet.moved(offset.extend(0.0))) {
                match facet.is_wall() {
                    true => self.side(solid, facet, entries, faces),
                    false => faces.extend(self.slope(solid, facet, entries)),
                }
            }
            return;
        }
        let rim: Vec<Vec2> = match solid.form {
            Form::Disc { radius } => (0..DISC_SIDES)
                .map(|corner| turn(corner as f32 * 360.0 / DISC_SIDES as f32) * radius)
                .collect(),
            _ => Vec::new(),
        };
        for edge in solid.edges.iter().copied().chain(Edge::ring(&rim)) {
            self.side(
                solid,
                Facet::wall(edge.moved(offset), solid.bottom, solid.top),
                entries,
                faces,
            );
        }
        for (cap, leaves) in [(solid.top, self.rise > 0.0), (solid.bottom, self.rise < 0.0)] {
            let depth = self.rise / (f64::from(cap) - f64::from(self.eye.at.z));
            let is_crossed = (depth > 1.0 || depth == 1.0 && !leaves) && depth.is_finite();
            if !is_crossed || !(leaves || entries) || solid.form == Form::Chain {
                continue;
            }
            let mut add = |tile: &[Vec2]| {
                let thrown = |corner: Vec2| (corner + offset).as_dvec2() * depth;
                let sides = Edge::ring(tile).filter(|edge| edge.a != edge.b).map(|edge| {
                    let side = left_of(thrown(edge.a), thrown(edge.b));
                    side + Plane::Z * side.truncate().length() * f64::from(slack(solid))
                });
                // The box keeps a sliver's widened sides from meeting far away.
                let Bounds { min, max } = Bounds::of(tile.iter().copied()).grown(TOUCH);
                let ends = [DVec2::X, DVec2::Y].into_iter().flat_map(|axis| {
                    [axis.extend(-axis.dot(thrown(min))), (-axis).extend(axis.dot(thrown(max)))]
                });
                let shadow = clip(self.everything.clone(), sides.chain(ends));
                faces.push(Face { shadow, depth: Plane::Z * depth, leaves });
            };
            match solid.form {
                Form::Disc { .. } => add(&rim),
                _ => solid.quadrilaterals(|quad| add(&quad)),
            }
        }
    }

    /// Any facet but a wall.
    fn slope(&self, solid: &Solid, facet: Facet, entries: bool) -> Option<Face> {
        let eye = DVec3::Z * f64::from(self.eye.at.z);
        let (corners, normal) = (facet.corners().map(|at| at.as_dvec3() - eye), facet.normal());
        let distance = normal.as_dvec3().dot(corners[0]);
        let leaves = distance > 0.0 || solid.hollow;
        if distance.abs() < f64::from(ON) || !(leaves || entries) {
            return None;
        }
        let on_ground = |normal: DVec3| normal * DVec3::new(1.0, 1.0, self.rise);
        let depth = on_ground(normal.as_dvec3() / distance);
        let margin = f64::from(if leaves { ON } else { -ON }) / distance.abs();
        let sides = (0..4).map(|index| {
            let side =
                on_ground(corners[index].cross(corners[(index + 1) % 4]) * distance.signum());
            side + Plane::Z * side.truncate().length() * f64::from(slack(solid))
        });
        let behind = sides.chain([depth - Plane::Z * (1.0 + margin)]);
        Some(Face { shadow: clip(self.everything.clone(), behind), depth, leaves })
    }

    fn side(&self, solid: &Solid, wall: Facet, entries: bool, faces: &mut Vec<Face>) {
        let mut edge = wall.low;
        let is_touched = edge.distance_squared(Vec2::ZERO) < TOUCH * TOUCH;
        if is_touched {
            edge = edge.moved((edge.b - edge.a).normalize_or_zero().perp() * 2.0 * TOUCH);
        }
        let (mut a, mut b) = (edge.a.as_dvec2(), edge.b.as_dvec2());
        let leaves = a.perp_dot(b) > 0.0 || solid.is_thin();
        if a.perp_dot(b) == 0.0 || if leaves { is_touched } else { !entries } {
            return;
        }
        if a.perp_dot(b) < 0.0 {
            (a, b) = (b, a);
        }
        let longer = (b - a).normalize() * f64::from(slack(solid));
        (a, b) = (a - longer, b + longer);
        let depth = ((a - b).perp() / a.perp_dot(b)).extend(0.0);
        let above = |z: f32| f64::from(z) - f64::from(self.eye.at.z);
        let heights = [
            depth * (above(wall.top) + f64::from(ON / 4.0)) - Plane::Z * self.rise,
            Plane::Z * self.rise - depth * (above(wall.bottom) - f64::from(ON / 4.0)),
        ];
        let heights = heights.into_iter().filter(|plane| plane.is_finite());
        let penetration = if leaves { 0.0 } else { f64::from(solid.penetration) };
        let angle = if penetration > 0.0 { a.angle_to(b) } else { 0.0 };
        let steps = (angle / CURVE_STEP).ceil().max(1.0);
        let ray = |step: f64| DVec2::from_angle(angle * step / steps).rotate(a).normalize();
        for step in (0..steps as u32).map(f64::from) {
            // Each piece overlaps the next a little, so that no crack is left between them.
            let last = if step + 1.0 < steps { ray(step + 1.01) } else { b.normalize() };
            let [from, to] =
                [ray(step), last].map(|ray| ray * (1.0 / depth.truncate().dot(ray) + penetration));
            let behind = [left_of(DVec2::ZERO, from), left_of(to, DVec2::ZERO), left_of(to, from)];
            let shadow = clip(self.everything.clone(), behind.into_iter().chain(heights.clone()));
            faces.push(Face { shadow, depth, leaves });
        }
    }
}
