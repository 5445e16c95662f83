//! The faces that are not upright rectangles: tops, undersides, slopes and gables.

use gloaming_scene::{glam::Vec3, world::Facet};

use super::face::{Face, Hides, TOUCH, Target};
use crate::resources::{Record, floats};

/// A flat, convex face, measured from a lamp.
pub(super) struct Lid {
    /// It faces away from the lamp.
    facet: Facet,
    pub face: Face,
    normal: Vec3,
    /// How far its plane is from the lamp.
    distance: f32,
    /// Each edge, and the normal of the plane through that and the lamp, which points inwards.
    sides: [(Vec3, Vec3); 4],
}

impl Lid {
    /// A facet that faces either way. One that the lamp is in line with hides nothing.
    pub fn new(facet: Facet, face: Face) -> Option<Self> {
        let normal = facet.normal();
        let distance = normal.dot(facet.anchor());
        let facet = if distance < 0.0 { facet.reversed() } else { facet };
        let corners = facet.corners();
        let side = |index: usize| {
            let (a, b) = (corners[index], corners[(index + 1) % 4]);
            (b - a, a.cross(b - a))
        };
        (distance.abs() > TOUCH / 4.0).then(|| Self {
            facet,
            face: Face { top: facet.top, bottom: facet.bottom, ..face },
            normal: normal * distance.signum(),
            distance: distance.abs(),
            sides: std::array::from_fn(side),
        })
    }

    /// What `cast_lid` reads in WGSL.
    pub fn records(&self) -> [Record; 3] {
        let [a, b, c, d] = self.facet.corners();
        [floats([a.x, a.y, b.x, b.y]), floats([c.x, c.y, d.x, d.y]), self.face.record()]
    }

    /// How much of a tile it hides.
    #[inline]
    pub fn hides(&self, tile: &Target) -> Hides {
        let radius = tile.source_radius;
        if self.face.bottom > tile.highest.max(radius) || self.face.top < tile.lowest.min(-radius) {
            return Hides::Nothing;
        }
        let center = tile.center.extend(tile.lowest.midpoint(tile.highest));
        let half = tile.half.extend((tile.highest - tile.lowest) / 2.0);
        let (past, spread) = (self.normal.dot(center) - self.distance, self.normal.abs().dot(half));
        let mut hides = Hides::of((past - spread - 2.0 * TOUCH, past + spread - TOUCH / 2.0));
        for (edge, inwards) in self.sides {
            if hides == Hides::Nothing {
                break;
            }
            let (inside, mut spread) = (inwards.dot(center), inwards.abs().dot(half));
            if radius > 0.0 {
                spread += radius
                    * ((inwards + edge.cross(center)).length() + half.length() * edge.length());
            }
            hides = hides.min(Hides::of((inside - spread, inside + spread)));
        }
        hides
    }
}
