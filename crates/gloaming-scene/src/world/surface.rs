//! A solid's surface in 3D: roofs' slopes, shells with their openings, and the faces of any form.

use std::{
    f32::consts::TAU,
    ops::{Range, RangeInclusive},
};

use glam::{Mat2, Vec2, Vec3, vec2};

use super::{Edge, Facet, Form, Solid, convex_quadrilaterals};
use crate::{Bounds, Opening, Ridge, Roof};

/// No disc is given more sides.
const MOST_SIDES: f32 = 256.0;

/// An opening, placed: the middle of its sill is measured from the solid's origin.
pub(super) struct Gap {
    middle: Vec2,
    width: f32,
    heights: Range<f32>,
}

impl Gap {
    /// `base` is the occluder's own height, and `stretch` multiplies heights above that.
    pub fn new(opening: &Opening, placing: Mat2, base: f32, stretch: f32) -> Self {
        let sill = base + opening.position.z * stretch;
        // A door goes down for ever, as its wall does, so that lines along the ground pass.
        let bottom = if sill > 0.0 { sill } else { f32::NEG_INFINITY };
        let middle = placing * opening.position.truncate();
        Self { middle, width: opening.size.x, heights: bottom..sill + opening.size.y * stretch }
    }

    /// What it takes from each edge of an outline, as distances from that edge's start. It is
    /// centred on the nearest point, and goes on round corners.
    fn along(&self, outline: &[Edge], placing: Mat2) -> Vec<(usize, Range<f32>)> {
        let distance = |index: &usize| outline[*index].distance_squared(self.middle);
        let nearest =
            (0..outline.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let Some(nearest) = nearest else { return Vec::new() };
        let Edge { a, b } = outline[nearest];
        let (forwards, length) = (b - a).normalize_and_length();
        let half = self.width / 2.0 / (placing.inverse() * forwards).length();
        let middle = forwards.dot(self.middle - a).clamp(0.0, length);

        let joined = |index: &usize| outline[index - 1].b == outline[*index].a;
        let first = nearest - (1..=nearest).rev().take_while(joined).count();
        let last = nearest + (nearest + 1..outline.len()).take_while(joined).count();
        let length = |index: usize| outline[index].a.distance(outline[index].b);
        let laps: &[f32] =
            if outline[first].a == outline[last].b { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        let lap: f32 = (first..=last).map(length).sum();
        let mut middle = middle + (first..nearest).map(length).sum::<f32>();
        let mut taken = Vec::new();
        for index in first..=last {
            let spans = laps.iter().map(|laps| middle + laps * lap).map(|at| at - half..at + half);
            let within = spans.filter(|span| span.end > 0.0 && span.start < length(index));
            taken.extend(within.map(|span| (index, span)));
            middle -= length(index);
        }
        taken
    }
}

/// What is left of a wall or slope over `base`, less rectangles: each a span of `base` and of heights.
fn pierce(facet: Facet, base: Edge, holes: &[(Range<f32>, Range<f32>)], left: &mut Vec<Facet>) {
    let (forwards, length) = (base.b - base.a).normalize_and_length();
    let mut levels = vec![facet.bottom, facet.top];
    levels.extend(holes.iter().flat_map(|(_, heights)| [heights.start, heights.end]));
    levels.retain(|&z| (facet.bottom..=facet.top).contains(&z));
    levels.sort_unstable_by(f32::total_cmp);
    levels.dedup();
    let part = |z: f32, span: &Range<f32>| {
        let Edge { a, b } = facet.section(z);
        let (from, to) = (forwards.dot(a - base.a), forwards.dot(b - base.a));
        let point = |along: f32| match along {
            _ if along <= from => a,
            _ if along >= to.min(length) => b,
            _ => a + forwards * (along - from),
        };
        Edge { a: point(span.start), b: point(span.end) }
    };
    // Upright strips keep the full height of the wall between openings, which is cheapest to cast.
    let mut cuts = vec![0.0, length];
    cuts.extend(holes.iter().flat_map(|(span, _)| [span.start, span.end]));
    cuts.retain(|cut| (0.0..=length).contains(cut));
    cuts.sort_unstable_by(f32::total_cmp);
    cuts.dedup();
    for span in cuts.windows(2).map(|pair| pair[0]..pair[1]) {
        // A slope is also cut where its own side crosses the strip's.
        let mut levels = levels.clone();
        for (low, high) in [(facet.low.a, facet.high.a), (facet.low.b, facet.high.b)] {
            let shares = [span.start, span.end]
                .map(|cut| (cut - forwards.dot(low - base.a)) / forwards.dot(high - low));
            let within = shares.into_iter().filter(|share| (1e-4..0.9999).contains(share));
            levels.extend(within.map(|share| facet.bottom + (facet.top - facet.bottom) * share));
        }
        levels.sort_unstable_by(f32::total_cmp);
        let start = left.len();
        for (bottom, top) in levels.windows(2).map(|pair| (pair[0], pair[1])) {
            let is_open = holes.iter().any(|(across, heights)| {
                across.contains(&span.start) && heights.start <= bottom && heights.end >= top
            });
            let piece = Facet { low: part(bottom, &span), high: part(top, &span), bottom, top };
            let width = forwards.dot(piece.low.b - piece.low.a + piece.high.b - piece.high.a);
            match left[start..].last_mut() {
                _ if is_open || width < 1e-4 || bottom == top => {}
                Some(below) if facet.is_wall() && below.top == bottom => below.top = top,
                _ => left.push(piece),
            }
        }
    }
}

impl Solid {
    /// The level rectangle at the top of a roof, counter-clockwise as `outline` is.
    pub(super) fn crown(&self, roof: &Roof) -> [Vec2; 4] {
        let inset = |along: f32, across: f32| vec2(along - 2.0 * roof.hip, roof.flat.min(across));
        let size = match roof.ridge {
            Ridge::X => inset(roof.size.x, roof.size.y),
            Ridge::Y => glam::Vec2Swizzles::yx(inset(roof.size.y, roof.size.x)),
        };
        let half = size.max(Vec2::ZERO) / 2.0;
        let [a, b, c, d] = Bounds { min: -half, max: half }.corners().map(|at| self.placing * at);
        if self.placing.determinant() < 0.0 { [a, d, c, b] } else { [a, b, c, d] }
    }

    /// Works out `facets`. A roof gives its eaves' height and its crown.
    pub(super) fn build_surface(&mut self, roof: Option<(f32, [Vec2; 4])>, gaps: &[Gap]) {
        let mut holes = vec![Vec::new(); self.outline.len()];
        for gap in gaps {
            for (index, span) in gap.along(&self.outline, self.placing) {
                holes[index].push((span, gap.heights.clone()));
            }
        }
        let mut facets = Vec::new();
        let eaves = roof.map_or(self.top, |roof| roof.0);
        for (index, (&edge, holes)) in self.outline.iter().zip(&holes).enumerate() {
            let wall = Facet::wall(edge, self.bottom, eaves);
            let slope = roof.map(|(_, crown)| {
                let high = Edge { a: crown[index], b: crown[(index + 1) % 4] };
                Facet { low: edge, high, bottom: eaves, top: self.top }
            });
            for facet in
                (roof.is_none() || self.bottom < eaves).then_some(wall).into_iter().chain(slope)
            {
                match holes.is_empty() {
                    true => facets.push(facet),
                    false => pierce(facet, edge, holes, &mut facets),
                }
            }
        }
        match roof {
            Some((_, crown @ [a, b, c, _])) if a != b && b != c => {
                facets.push(Facet::level(crown, self.top));
            }
            None if self.form != Form::Chain && self.top.is_finite() => {
                self.quadrilaterals(|quad| facets.push(Facet::level(quad, self.top)));
            }
            _ => {}
        }
        if self.form != Form::Chain && self.bottom.is_finite() {
            self.quadrilaterals(|quad| facets.push(Facet::level(quad, self.bottom).reversed()));
        }
        self.facets = facets.into();
    }

    /// Whether a point, with x and y measured from `origin`, is more than `margin` inside it. The
    /// margin counts only for a roof. A shell's openings count as closed, unless it is a roof's.
    pub fn encloses(&self, point: Vec3, margin: f32) -> bool {
        let is_under = |facet: &Facet| facet.normal().dot(point - facet.anchor()) < -margin;
        (point.z > self.bottom && point.z < self.top && self.holds(point.truncate()))
            && (self.form != Form::Roof || self.facets.iter().all(is_under))
    }

    /// Visits the flat, convex faces of its surface. Each has four corners, counter-clockwise as
    /// seen from outside, with x and y measured from `origin`; a triangle repeats one.
    ///
    /// Heights that are infinite become the ends of `heights`. A disc strays from its circle by
    /// at most `tolerance`. Chains and hollow shells give each face twice, once from each side.
    /// Sides that are buried in other solids of its group are left out.
    pub fn faces(
        &self,
        heights: RangeInclusive<f32>,
        tolerance: f32,
        mut visit: impl FnMut([Vec3; 4]),
    ) {
        let mut add = |facet: Facet| {
            if let Some(facet) = facet.ended(*heights.start(), *heights.end()) {
                visit(facet.corners());
                self.is_thin().then(|| visit(facet.reversed().corners()));
            }
        };
        let wall = |edge: Edge| Facet::wall(edge, self.bottom, self.top);
        let lids =
            |quad| [Facet::level(quad, self.top), Facet::level(quad, self.bottom).reversed()];
        match self.form {
            _ if self.hollow => self.facets.iter().copied().for_each(add),
            Form::Roof => {
                self.facets.iter().copied().for_each(&mut add);
                if !self.bottom.is_finite() {
                    self.quadrilaterals(|quad| add(lids(quad)[1]));
                }
            }
            Form::Disc { radius } => {
                let step = (8.0 * tolerance.max(0.0) / radius).sqrt();
                let sides = ((TAU / step).clamp(8.0, MOST_SIDES) / 4.0).ceil() * 4.0;
                let corner = |index| crate::turn(index as f32 * 360.0 / sides) * radius;
                let ring: Vec<Vec2> = (0..sides as u32).map(corner).collect();
                Edge::ring(&ring).map(wall).for_each(&mut add);
                convex_quadrilaterals(&ring).flat_map(lids).for_each(add);
            }
            Form::Chain => self.edges.iter().copied().map(wall).for_each(add),
            Form::Polygon => {
                self.edges.iter().copied().map(wall).for_each(&mut add);
                self.quadrilaterals(|quad| lids(quad).into_iter().for_each(&mut add));
            }
        }
    }
}
