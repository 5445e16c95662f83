//! Edges, and the tidying of polygons into edges that have the solid on their left.

use glam::{Vec2, vec2};
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::single::SingleFloatOverlay,
};

use crate::Bounds;

/// Grows with a direction's angle, though not evenly, which spares an arc tangent. It runs from 4 in
/// the south through 5 in the east to 8, so that no margin makes it negative.
#[inline]
pub fn quarter_turns(direction: Vec2) -> f32 {
    let north = direction.y / direction.abs().element_sum().max(f32::MIN_POSITIVE);
    6.0 + (north - 1.0) * 1f32.copysign(direction.x)
}

/// A straight piece of an outline. A solid lies on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Where it starts.
    pub a: Vec2,
    /// Where it ends.
    pub b: Vec2,
}

impl Edge {
    /// The edges round a closed ring of points.
    pub fn ring(points: &[Vec2]) -> impl Iterator<Item = Self> + Clone {
        points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| Self { a, b })
    }

    /// The same edge, somewhere else.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { a: self.a + offset, b: self.b + offset }
    }

    /// The same edge, scaled about the origin.
    #[inline]
    pub fn scaled(self, scale: f32) -> Self {
        Self { a: self.a * scale, b: self.b * scale }
    }

    /// The same edge, from its end to its start.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { a: self.b, b: self.a }
    }

    /// The least rectangle that holds it.
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.a.min(self.b), max: self.a.max(self.b) }
    }

    /// The squared distance to a point.
    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        self.step_to(point).length_squared()
    }

    /// The step to a point from the nearest part of it.
    #[inline]
    pub fn step_to(self, point: Vec2) -> Vec2 {
        let (along, offset) = (self.b - self.a, point - self.a);
        let share =
            (offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        offset - along * share
    }

    /// Whether the ray eastwards from a point crosses it.
    #[inline]
    pub fn is_east_of(self, point: Vec2) -> bool {
        (self.a.y > point.y) != (self.b.y > point.y)
            && ((self.b - self.a).perp_dot(point - self.a) > 0.0) == (self.b.y > self.a.y)
    }

    /// Whether closed outlines enclose a point, by the even-odd rule.
    #[inline]
    pub fn enclose(edges: impl IntoIterator<Item = Self>, point: Vec2) -> bool {
        edges.into_iter().fold(false, |inside, edge| inside != edge.is_east_of(point))
    }
}

/// Separate parts, each a counter-clockwise ring followed by its clockwise holes.
pub(crate) type Parts = Vec<Vec<Vec<Vec2>>>;

/// Resolves winding, crossings and repeated points. A polygon with no area has no parts.
pub(super) fn tidy(points: &[Vec2], holes: &[Vec<Vec2>]) -> Parts {
    let ring = |points: &[Vec2]| {
        points.iter().map(|point| point.as_dvec2().to_array()).collect::<Vec<_>>()
    };
    let mut parts = vec![vec![ring(points)]];
    if holes.is_empty() {
        parts = parts.overlay(&Vec::<[f64; 2]>::new(), OverlayRule::Subject, FillRule::EvenOdd);
    } else {
        // Holes may overlap one another, so they are first made to wind the same way.
        let cuts: Vec<_> = holes
            .iter()
            .flat_map(|hole| tidy(hole, &[]))
            .flatten()
            .map(|hole| ring(&hole))
            .collect();
        let whole: Vec<_> =
            tidy(points, &[]).iter().flatten().map(|outline| ring(outline)).collect();
        parts = whole.overlay(&cuts, OverlayRule::Difference, FillRule::NonZero);
    }
    let ring =
        |ring: Vec<[f64; 2]>| ring.into_iter().map(|[x, y]| vec2(x as f32, y as f32)).collect();
    parts.into_iter().map(|part| part.into_iter().map(ring).collect()).collect()
}

/// Covers the parts with counter-clockwise convex quadrilaterals. A triangle repeats a corner.
pub(crate) fn quadrilaterals(parts: &Parts) -> Vec<[Vec2; 4]> {
    let mut quads = Vec::new();
    for part in parts {
        if let [ring] = part.as_slice()
            && is_convex(ring)
        {
            quads.extend(convex_quadrilaterals(ring));
            continue;
        }
        let points: Vec<Vec2> = part.iter().flatten().copied().collect();
        let ends = part.iter().scan(0, |end, ring| {
            *end += ring.len();
            Some(*end)
        });
        let holes: Vec<usize> = ends.take(part.len() - 1).collect();
        let mut triangles = Vec::new();
        earcut::Earcut::new().earcut(points.iter().map(Vec2::to_array), &holes, &mut triangles);
        quads.extend(triangles.chunks_exact(3).map(|corners| {
            let [a, b, c] = [0, 1, 2].map(|corner| points[corners[corner]]);
            if (b - a).perp_dot(c - a) >= 0.0 { [a, b, c, c] } else { [a, c, b, b] }
        }));
    }
    quads
}

/// Cuts a convex ring into slices, like a loaf. A triangle repeats a corner.
pub fn convex_quadrilaterals(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 4]> {
    let last = ring.len().saturating_sub(1);
    (0..last / 2).map(move |slice| {
        [ring[slice], ring[slice + 1], ring[last - slice - 1], ring[last - slice]]
    })
}

fn is_convex(ring: &[Vec2]) -> bool {
    let mut turns = Edge::ring(ring).zip(ring.iter().cycle().skip(2));
    turns.all(|(edge, &next)| (edge.b - edge.a).perp_dot(next - edge.b) >= 0.0)
}
