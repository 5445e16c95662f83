//! Turns the solids near a lamp into the faces that cast its shadows.
//!
//! A line from outside both enters and leaves a solid just when it crosses a face that is turned
//! away from the lamp. With `self_shadow`, it is the faces turned towards it.

use std::{f32::consts::TAU, ops::Range};

use gloaming_scene::{
    glam::{Vec2, Vec3},
    world::{Edge, Facet, Form, Solid, convex_quadrilaterals},
};

use super::{
    bearing::Arc,
    enclosing::later_exits,
    face::{Counts, Face, TOUCH},
    lid::Lid,
};

/// A run of more edges would seldom be wholly before a tile.
const LONGEST_RUN: usize = 12;
const MOST_ARC_EDGES: f32 = 256.0;

/// A lamp, as far as its shadows go.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// A point of the world, and the lamp's offset from it.
    pub anchor: Vec3,
    pub offset: Vec2,
    pub radius: f32,
    pub reach: f32,
    /// The heights of the pixels that it may reach, from its own.
    pub lowest: f32,
    pub highest: f32,
    /// The width of a pixel, in units.
    pub pixel: f32,
}

impl Source {
    /// Whether all its lines pass over or under some heights, which are measured from its own.
    #[inline]
    pub fn clears(&self, bottom: f32, top: f32) -> bool {
        top + TOUCH < self.lowest.min(-self.radius)
            || bottom - TOUCH > self.highest.max(self.radius)
    }

    /// How far from its middle a face must be for the source to count as small beside it.
    #[inline]
    pub fn clearance(&self) -> f32 {
        1.5 * self.radius
    }

    fn offset_to(&self, solid: &Solid) -> Vec2 {
        solid.origin - self.anchor.truncate() - self.offset
    }
}

/// Upright faces that follow one another counter-clockwise round the lamp.
pub(super) struct Run {
    pub edges: Range<u32>,
    /// From its first corner to its last. Past the run, it casts the same shadow.
    pub chord: Edge,
    pub face: Face,
    /// The least and the greatest distance from the lamp.
    pub near: f32,
    pub far: f32,
    /// Where it may hide any of the source, and where it hides all.
    pub shade: Arc,
    pub umbra: Option<Arc>,
    /// Whether all of the source is on the lit side of every face.
    pub faces_source: bool,
}

#[derive(Default)]
pub(super) struct Casters {
    pub edges: Vec<Edge>,
    pub runs: Vec<Run>,
    pub lids: Vec<Lid>,
    pub outline: Vec<Edge>,
    ring: Vec<Vec2>,
}

impl Casters {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.runs.clear();
        self.lids.clear();
    }

    /// Adds the solids of a group that the lamp is inside. All of the source counts as inside.
    pub fn add_enclosing(&mut self, source: &Source, group: &[&Solid]) {
        // No line gets back into a roof.
        if group[0].form == Form::Roof {
            return;
        }
        let face = Face::of(group[0], source.anchor.z);
        let edges = group
            .iter()
            .flat_map(|solid| solid.edges.iter().map(|edge| edge.moved(source.offset_to(solid))));
        let outline: Vec<Edge> = edges
            .filter(|edge| edge.distance_squared(Vec2::ZERO) <= source.reach.powi(2))
            .collect();
        let entries = outline
            .iter()
            .rev()
            .map(|edge| edge.reversed())
            .filter(|edge| edge.a.perp_dot(edge.b) > 0.0);
        if group[0].self_shadow {
            return self.add_runs(source, entries, face);
        }
        self.add_runs(
            source,
            later_exits(&outline).into_iter(),
            Face { counts: Counts::Within, ..face },
        );
        self.add_runs(source, entries, Face { counts: Counts::Without, ..face });
    }

    /// Adds a solid that the lamp is outside.
    pub fn add(&mut self, source: &Source, solid: &Solid) {
        let face = Face::of(solid, source.anchor.z);
        let offset = source.offset_to(solid);
        let gap = solid.extent.distance_squared(-offset);
        if source.clears(face.bottom, face.top) || gap > source.reach.powi(2) {
            return;
        }
        if solid.hollow || solid.form == Form::Roof {
            return self.add_facets(source, solid, offset);
        }
        let mut outline = std::mem::take(&mut self.outline);
        outline.clear();
        match solid.form {
            Form::Disc { radius } => {
                self.trace_disc(source, offset, radius);
                outline.extend(Edge::ring(&self.ring));
            }
            _ => outline.extend(solid.edges.iter().map(|edge| edge.moved(offset))),
        }
        let mut sides = |towards: bool, face: Face| match towards {
            true => self.add_runs(source, outline.iter().rev().map(|edge| edge.reversed()), face),
            false => self.add_runs(source, outline.iter().copied(), face),
        };

        let (above, below) =
            (source.highest > face.top + TOUCH, source.lowest < face.bottom - TOUCH);
        let mut lid = None;
        if solid.form == Form::Chain {
            sides(false, face);
            sides(true, face);
        } else if solid.self_shadow {
            let penetration = solid.penetration;
            let meets_lid = face.top <= 0.0 || face.bottom >= 0.0;
            sides(true, Face { penetration, meets_lid, ..face });
            // Light that gets in, or that starts inside, must not get out again.
            if face.glass == 0 && (penetration > 0.0 || gap < source.radius.powi(2)) {
                sides(false, face);
            }
            lid = (face.top <= 0.0)
                .then_some(face.top.min(-TOUCH / 2.0))
                .or((face.bottom >= 0.0).then_some(face.bottom.max(TOUCH / 2.0)));
        } else if below && face.top <= 0.0 || above && face.bottom >= 0.0 {
            sides(false, Face { meets_lid: true, ..face });
            lid = Some(if face.top <= 0.0 { face.bottom.min(-TOUCH / 2.0) } else { face.top });
        } else if below || above && face.top > -source.radius {
            // A line that ends above or below has left, wherever it entered.
            sides(false, Face { counts: Counts::Within, ..face });
            sides(true, Face { counts: Counts::Without, ..face });
        } else {
            sides(false, face);
        }
        if let Some(z) = lid {
            let mut add = |corners| self.lids.extend(Lid::new(Facet::level(corners, z), face));
            match solid.form {
                Form::Disc { .. } => convex_quadrilaterals(&self.ring).for_each(add),
                _ => solid.quadrilaterals(|corners| add(corners.map(|corner| corner + offset))),
            }
        }
        self.outline = outline;
    }

    /// A ring within a tenth of a pixel of the circle, with corners where the lamp's tangents touch.
    fn trace_disc(&mut self, source: &Source, center: Vec2, radius: f32) {
        let tolerance = (source.pixel * 0.1).max(source.radius * 0.02).max(radius * 1e-5);
        let step = (8.0 * tolerance / radius).sqrt().min(TAU / 6.0);
        let (away, distance) = center.normalize_and_length();
        let front = if distance > radius { 2.0 * (radius / distance).acos() } else { 0.0 };
        self.ring.clear();
        let mut spoke = Vec2::from_angle(front / 2.0).rotate(-away) * radius;
        for angle in [TAU - front, front] {
            let count = (angle / step).ceil().min(MOST_ARC_EDGES);
            let turn = Vec2::from_angle(angle / count.max(1.0));
            for _ in 0..count as u32 {
                self.ring.push(center + spoke);
                spoke = turn.rotate(spoke);
            }
        }
    }

    /// Adds the edges that have some of the source on their left.
    pub fn add_runs(
        &mut self,
        source: &Source,
        outline: impl Iterator<Item = Edge> + Clone,
        face: Face,
    ) {
        // Starting at a gap keeps a run that passes the outline's first corner in one piece.
        let gap = outline.clone().position(|edge| edge.a.perp_dot(edge.b) <= 0.0).unwrap_or(0);
        let (mut open, sway): (Option<Run>, _) = (None, source.radius);
        for edge in outline.clone().skip(gap).chain(outline.take(gap)) {
            let area = edge.a.perp_dot(edge.b);
            let margin = if sway > 0.0 { sway * edge.a.distance(edge.b) } else { 0.0 };
            if area <= -margin {
                continue;
            }
            let near = edge.distance_squared(Vec2::ZERO);
            // A lamp on a face shines along it, and its own face hides nothing.
            if near > source.reach.powi(2) || sway == 0.0 && near < 1e-6 {
                continue;
            }
            let (near, far) =
                (near.sqrt(), edge.a.length_squared().max(edge.b.length_squared()).sqrt());
            let (index, faces_source) = (self.edges.len() as u32, area > margin);
            self.edges.push(edge);
            if let Some(run) = &mut open
                && run.faces_source
                && faces_source
                && run.chord.b == edge.a
                && run.chord.a.dot(edge.b) > 0.0
                && run.chord.a.perp_dot(edge.b) > 0.0
                && (run.edges.len() < LONGEST_RUN || far - run.near < 0.5 * run.near)
            {
                (run.edges.end, run.chord.b, run.near, run.far) =
                    (index + 1, edge.b, run.near.min(near), run.far.max(far));
                continue;
            }
            let run = Run {
                edges: index..index + 1,
                chord: edge,
                face,
                near,
                far,
                shade: Arc::ALL,
                umbra: None,
                faces_source,
            };
            self.runs.extend(open.replace(run).map(|run| run.finished(source)));
        }
        self.runs.extend(open.map(|run| run.finished(source)));
    }
}

impl Run {
    /// The bearings of its own corners.
    #[inline]
    pub fn span(&self) -> Arc {
        let Edge { a, b } = self.chord;
        if a.perp_dot(b) >= 0.0 { Arc::between(a, b) } else { Arc::between(b, a) }
    }

    #[inline]
    fn finished(mut self, source: &Source) -> Self {
        let Edge { a, b } = self.chord;
        if source.radius == 0.0 {
            self.shade = Arc::between(a, b);
            self.umbra = Some(self.shade).filter(|_| a.perp_dot(b) > 0.0);
            return self;
        }
        if self.near <= source.clearance() {
            return self;
        }
        // Seen from the lamp, a corner's penumbra is widest at the end of the lamp's reach.
        let sine = |distance: f32| {
            let sine = (source.radius / distance).min(1.0);
            Vec2::new((1.0 - sine * sine).sqrt(), sine)
        };
        let back = sine(source.reach) * Vec2::new(1.0, -1.0);
        let [open_a, open_b] =
            [a, b].map(|corner| sine(corner.length().min(source.reach)).rotate(back));
        let clockwise = |turn: Vec2| Vec2::new(turn.x, -turn.y);
        let (outer_a, inner_a) = (clockwise(open_a).rotate(a), open_a.rotate(a));
        let (outer_b, inner_b) = (open_b.rotate(b), clockwise(open_b).rotate(b));
        if self.faces_source {
            self.shade = Arc::between(outer_a, outer_b);
            self.umbra = (inner_a.perp_dot(inner_b) > 0.0).then(|| Arc::between(inner_a, inner_b));
        } else {
            let earlier = |one: Vec2, other: Vec2| one.perp_dot(other) > 0.0;
            let from = if earlier(outer_a, inner_b) { outer_a } else { inner_b };
            self.shade =
                Arc::between(from, if earlier(inner_a, outer_b) { outer_b } else { inner_a });
        }
        self
    }
}
