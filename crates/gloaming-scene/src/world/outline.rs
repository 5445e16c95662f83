//! Edges, and the tidying of polygons into edges that have the solid on their left.

use glam::{DVec2, Vec2};
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule, solver::Solver},
    float::overlay::{FloatOverlay, OverlayOptions},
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
    let simple = |points: &[Vec2]| {
        let ring = points.iter().map(|point| point.as_dvec2()).collect();
        difference(&[ring], &[], FillRule::EvenOdd, 0.0)
    };
    let mut parts = simple(points);
    if !holes.is_empty() {
        // Holes may overlap one another, so they are first made to wind the same way.
        let cuts: Vec<_> = holes.iter().flat_map(|hole| simple(hole).concat()).collect();
        parts = difference(&parts.concat(), &cuts, FillRule::NonZero, 0.0);
    }
    narrowed(&parts, Vec2::ZERO)
}

/// What some rings cover, less what others do and parts smaller than a `speck`.
pub(crate) fn difference(
    whole: &[Vec<DVec2>],
    less: &[Vec<DVec2>],
    fill: FillRule,
    speck: f64,
) -> Vec<Vec<Vec<DVec2>>> {
    let [whole, less] = [whole, less].map(|rings| {
        let plain = |ring: &Vec<DVec2>| ring.iter().map(DVec2::to_array).collect();
        rings.iter().map(plain).collect::<Vec<Vec<_>>>()
    });
    let mut options = OverlayOptions::default();
    options.min_output_area = speck;
    let mut overlay = FloatOverlay::<_, i64>::from_subj_and_clip_custom(
        &whole,
        &less,
        options,
        Solver::default(),
    );
    let ring = |ring: Vec<[f64; 2]>| ring.into_iter().map(DVec2::from).collect();
    let parts = overlay.overlay(OverlayRule::Difference, fill).into_iter();
    parts.map(|part| part.into_iter().map(ring).collect()).collect()
}

/// Parts that were measured from an `origin`, in single precision.
pub(crate) fn narrowed(parts: &[Vec<Vec<DVec2>>], origin: Vec2) -> Parts {
    let place = |point: &DVec2| (point + origin.as_dvec2()).as_vec2();
    let ring = |ring: &Vec<DVec2>| ring.iter().map(place).collect();
    parts.iter().map(|part| part.iter().map(ring).collect()).collect()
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
