//! Where each pixel of a flat picture is in the world, once it is draped over volumes.

mod drape;
mod faces;

use glam::{UVec2, Vec2, Vec3, vec2};

use self::drape::Drape;
pub(crate) use self::faces::Role;
use crate::{Bounds, Image, Occluder, Projection, Region, Sprite, Stance};

/// Occluders that are drawn in less than this share of a sprite are not what it is a picture of.
const SPECK: f32 = 1.0 / 32.0;

/// The place of each pixel of a picture. A pixel's x, and its y once its height is known, follow
/// from where it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Relief {
    /// How many points it has, across and down.
    pub size: UVec2,
    /// The part of the picture that they cover, measured from the art's position.
    pub area: Bounds,
    /// Row by row, from the top.
    pub points: Vec<ReliefPoint>,
    projection: Projection,
}

/// One pixel of a [`Relief`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReliefPoint {
    /// Its height above the art's position.
    pub z: f32,
    /// The way that it faces, before any normal map. A wall's has a z of exactly 0.
    pub normal: Vec3,
    /// Whether it goes while someone is inside.
    pub fades: bool,
    /// Whether the art's own volumes must not shade it.
    pub spared: bool,
}

impl ReliefPoint {
    const GROUND: Self = Self { z: 0.0, normal: Vec3::Z, fades: false, spared: false };

    /// Whether it is part of a wall.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.normal.z == 0.0
    }
}

impl Relief {
    /// Drapes a building's picture of `size`, or that of its `inside`.
    pub(crate) fn of_building(
        building: &crate::Building,
        size: Vec2,
        inside: bool,
        projection: Projection,
    ) -> Self {
        let mut drape = Drape::new(Self::above_foot(size), projection);
        let interior = building.interior.as_ref().filter(|_| inside);
        let surfaces = interior.map_or(&building.surfaces, |interior| &interior.surfaces);
        if projection == Projection::Side {
            return drape.flattened(surfaces, inside);
        }
        faces::of_building(building, inside, |face| drape.cover(&face));
        if inside {
            drape.ground_if_bare();
        }
        drape.spread();
        surfaces.iter().for_each(|surface| drape.mark(surface));
        drape.spread();
        drape.finish().unwrap_or_else(|| Self::upright(size, projection))
    }

    /// A building's picture as one wall that faces south, where the view shows heights.
    fn upright(size: Vec2, projection: Projection) -> Self {
        let mut relief = Drape::new(Self::above_foot(size), projection).relief;
        let point = |at| match projection.shows_height() {
            true => ReliefPoint {
                z: relief.picture(at).y,
                normal: Vec3::NEG_Y,
                fades: true,
                spared: true,
            },
            false => ReliefPoint { fades: true, ..ReliefPoint::GROUND },
        };
        relief.points = relief.cells().map(point).collect();
        relief
    }

    /// The part of the picture that art of `size` covers, measured from its bottom centre.
    pub(crate) fn above_foot(size: Vec2) -> Bounds {
        Bounds { min: vec2(-size.x / 2.0, 0.0), max: vec2(size.x / 2.0, size.y) }
    }

    /// Drapes a sprite over the occluders that are attached to it, as it is before it is scaled
    /// or flipped. `frame` is what it shows. It gives nothing for a sprite that keeps its own
    /// stance: see [`Sprite::drape`](field@Sprite::drape).
    pub fn of_sprite(
        sprite: &Sprite,
        frame: Option<(&Image, Region)>,
        occluders: &[Occluder],
        projection: Projection,
    ) -> Option<Self> {
        let area = sprite.unscaled_area(frame.map_or(Vec2::ZERO, |frame| frame.1.size.as_vec2()));
        let mut all = Vec::new();
        faces::of_volumes(occluders, area.max.y - area.min.y.min(0.0), |volume, face| {
            all.push(if volume.hollow { face.thin() } else { face });
        });
        let corners = || all.iter().flat_map(|face| face.corners);
        let drawn = Bounds::of(corners().map(|at| projection.picture_from_world(at)));
        let slack = drawn.size() * 0.1;
        let (may_fit, enough) = match sprite.stance {
            Stance::Upright => (corners().any(|at| at.y.abs() > sprite.thickness), 1.0 / 3.0),
            Stance::Flat => {
                (area.covers(Bounds { min: drawn.min + slack, max: drawn.max - slack }), 0.6)
            }
        };
        let is_a_speck = drawn.size().element_product() < SPECK * area.size().element_product();
        if sprite.drape.is_none() && (is_a_speck || !may_fit) {
            return None;
        }
        let mut drape = Drape::new(area, projection);
        all.iter().for_each(|face| drape.cover(face));
        if sprite.drape.is_none() && drape.share_covered(frame) < enough {
            return None;
        }
        drape.spread();
        let mut relief = drape.finish()?;
        relief.points.iter_mut().for_each(|point| point.spared = true);
        Some(relief)
    }

    /// Where the middle of a point is drawn, measured from the art's position.
    #[inline]
    pub fn picture(&self, at: UVec2) -> Vec2 {
        let share = (at.as_vec2() + 0.5) / self.size.as_vec2();
        vec2(self.area.min.x, self.area.max.y) + share * self.area.size() * vec2(1.0, -1.0)
    }

    /// The point in a column and row.
    #[inline]
    pub fn point(&self, at: UVec2) -> ReliefPoint {
        self.points[(at.y * self.size.x + at.x) as usize]
    }

    /// Where that point is in the world, measured from the art's position.
    #[inline]
    pub fn place(&self, at: UVec2) -> Vec3 {
        let z = self.point(at).z;
        let rise = self.projection.picture_from_world(Vec3::Z * z);
        self.projection.ground_from_picture(self.picture(at) - rise).extend(z)
    }

    /// Every column and row, in the order of `points`.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
    }

    /// The pixel of a region of an image that lies over a point.
    pub(crate) fn pixel_over(&self, at: UVec2, image: &Image, region: Region) -> [u8; 4] {
        let at = region.corner + (2 * at + 1) * region.size / (2 * self.size);
        image.pixel(at.x, at.y)
    }
}
