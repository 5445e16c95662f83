//! From alpha to polygons.

use glam::{IVec2, UVec2, Vec2, ivec2};
use gloaming_scene::{Image, Region, Shape, world::Edge};
use rustc_hash::FxHashSet;

use crate::polygons::union;

/// The most of its area that a ring may gain or lose by being simplified.
const AREA_CHANGE: f64 = 0.25;

/// The polygons, with holes, that cover the pixels whose alpha is at least `threshold`.
///
/// Points are in pixels from the region's bottom-left corner, with y up. With a `tolerance` of 0
/// they follow the pixels' edges exactly. Otherwise they stray by at most that many pixels, and by
/// less where a speck, a pinhole or a thin line would be lost. Any part of the region that lies
/// outside the image is clear.
pub fn outline(image: &Image, region: Region, threshold: u8, tolerance: f32) -> Vec<Shape> {
    let mask = Mask::new(image, region, threshold);
    let rings = mask.rings().map(|ring| simplified(ring, tolerance));
    union(rings.map(|ring| ring.iter().map(|point| point + mask.origin).collect()))
}

/// Which pixels of a region are solid, counted from the bottom-left one that is in the image.
pub(crate) struct Mask<'a> {
    image: &'a Image,
    corner: UVec2,
    threshold: u8,
    pub size: IVec2,
    /// Where that pixel is, from the region's bottom-left corner.
    pub origin: Vec2,
}

impl<'a> Mask<'a> {
    pub fn new(image: &'a Image, region: Region, threshold: u8) -> Self {
        let size = region.size.min(image.size().saturating_sub(region.corner));
        let origin = Vec2::Y * (region.size.y - size.y) as f32;
        Self { image, corner: region.corner, threshold, size: size.as_ivec2(), origin }
    }

    #[inline]
    pub fn is_solid(&self, at: IVec2) -> bool {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() && {
            let pixel = self.corner + ivec2(at.x, self.size.y - 1 - at.y).as_uvec2();
            self.image.pixel(pixel.x, pixel.y)[3] >= self.threshold
        }
    }

    /// The corners of every border, walked with the solid on the left.
    fn rings(&self) -> impl Iterator<Item = Vec<Vec2>> {
        let is_floor = |at: IVec2| self.is_solid(at) && !self.is_solid(at - IVec2::Y);
        let pixels = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y)));
        let starts = pixels.filter(move |&at| is_floor(at) && !is_floor(at - IVec2::X));
        let mut walked = FxHashSet::default();
        starts.filter_map(move |start| self.walk(start, &mut walked))
    }

    /// Follows a border from a corner where it sets out eastwards, unless that has been walked.
    fn walk(&self, start: IVec2, walked: &mut FxHashSet<IVec2>) -> Option<Vec<Vec2>> {
        walked.insert(start).then_some(())?;
        let (mut ring, mut at, mut forwards) = (vec![start.as_vec2()], start, IVec2::X);
        loop {
            at += forwards;
            let ahead = |side: IVec2| self.is_solid(at + (forwards + side).min(IVec2::ZERO));
            // Turning right first joins pixels that meet at a corner, so a thin slope stays whole.
            forwards = match forwards.perp() {
                left if ahead(-left) => -left,
                left if !ahead(left) => left,
                _ => continue,
            };
            if forwards == IVec2::X && !walked.insert(at) {
                return Some(ring);
            }
            ring.push(at.as_vec2());
        }
    }
}

fn area(ring: &[Vec2]) -> f64 {
    Edge::ring(ring).map(|edge| edge.a.as_dvec2().perp_dot(edge.b.as_dvec2())).sum::<f64>() / 2.0
}

fn simplified(ring: Vec<Vec2>, tolerance: f32) -> Vec<Vec2> {
    let whole = area(&ring);
    let tolerances =
        std::iter::successors(Some(tolerance.clamp(0.0, 1e5)), |wide| Some(wide / 2.0));
    tolerances
        .take_while(|&tolerance| tolerance > 0.1)
        .map(|tolerance| douglas_peucker(&ring, tolerance))
        .find(|fewer| (area(fewer) / whole - 1.0).abs() <= AREA_CHANGE)
        .unwrap_or(ring)
}

/// Keeps the ring's first point, and as few others as stay within the tolerance.
fn douglas_peucker(ring: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let (mut kept, mut spans) = (Vec::new(), vec![(0, ring.len())]);
    while let Some((first, last)) = spans.pop() {
        let chord = Edge { a: ring[first], b: ring[last % ring.len()] };
        let strays = (first + 1..last).map(|index| (index, chord.distance_squared(ring[index])));
        match strays.max_by(|one, other| one.1.total_cmp(&other.1)) {
            Some((index, stray)) if stray > tolerance * tolerance => {
                spans.extend([(index, last), (first, index)])
            }
            _ => kept.push(chord.a),
        }
    }
    kept
}
