//! Lays a picture over faces and surfaces, pixel by pixel.

use glam::{IVec2, UVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::{Relief, ReliefPoint, faces::Face};
use crate::{Bounds, Image, Lie, Projection, Region, Surface};

/// No relief has more points along a side. Larger art shares each among several pixels.
const MOST_POINTS: f32 = 2048.0;
/// Art this far below a wall is the wall's own stepped edge, and not the ground.
const RAGGED_FOOT: f32 = 1.5;
/// A surface this near to the volume behind it is a part of that volume's skin.
const SAME_SKIN: f32 = 0.75;
/// No pixel is moved further north or south to put it on one side of a face.
const MOST_SHIFT: f32 = 1.25;

/// What is seen at a pixel, and how far its height is moved to put it clearly on one side of it.
#[derive(Clone, Copy)]
struct Seen {
    point: ReliefPoint,
    lift: f32,
    /// Whether it is the top of a solid that stands on the ground, which takes even a low light.
    is_open_top: bool,
}

impl Seen {
    const GROUND: Self = Self { point: ReliefPoint::GROUND, lift: 0.0, is_open_top: false };
}

/// A relief in the making.
pub(super) struct Drape {
    pub relief: Relief,
    seen: Vec<Option<Seen>>,
}

impl Drape {
    pub fn new(area: Bounds, projection: Projection) -> Self {
        let size = area.size() * (MOST_POINTS / area.size().max_element()).min(1.0);
        let size = size.ceil().clamp(Vec2::ONE, Vec2::splat(MOST_POINTS)).as_uvec2();
        let relief = Relief { size, area, points: Vec::new(), projection };
        Self { relief, seen: vec![None; size.element_product() as usize] }
    }

    fn is_bare(&self) -> bool {
        self.seen.iter().all(Option::is_none)
    }

    /// Lays all of the art on the ground, unless some of it is on a face.
    pub fn ground_if_bare(&mut self) {
        if self.is_bare() {
            self.seen.fill(Some(Seen::GROUND));
        }
    }

    /// The columns and rows whose middles are drawn in a part of the picture, with their indices.
    fn within(&self, part: Bounds) -> impl Iterator<Item = (usize, UVec2)> + use<> {
        let Relief { size, area, .. } = self.relief;
        let cell = |x: f32, y: f32| {
            vec2(x - area.min.x, area.max.y - y) * size.as_vec2() / area.size() - 0.5
        };
        let first = cell(part.min.x, part.max.y).ceil().as_uvec2();
        let end = (cell(part.max.x, part.min.y).floor() + 1.0).as_uvec2().min(size);
        let row =
            move |y| (first.x..end.x).map(move |x| ((y * size.x + x) as usize, (x, y).into()));
        (first.y..end.y).flat_map(row)
    }

    /// Shows a face wherever it is the nearest. Along a line of sight, the higher is the nearer.
    pub fn cover(&mut self, face: &Face) {
        let (projection, normal) = (self.relief.projection, face.normal);
        let per_up = normal.y / projection.up_per_north();
        let per_z = normal.z - if projection.shows_height() { per_up } else { 0.0 };
        if per_z < 1e-4 {
            return;
        }
        let drawn = face.corners.map(|corner| projection.picture_from_world(corner));
        let sides: [_; 4] = std::array::from_fn(|at| {
            (drawn[at], (drawn[(at + 1) % 4] - drawn[at]).normalize_or_zero())
        });
        let most = MOST_SHIFT * projection.up_per_north();
        let (offset, lift) =
            (normal.dot(face.corners[0]), (face.margin / per_z).clamp(-most, most));
        for (index, at) in self.within(Bounds::of(drawn).grown(1e-3)) {
            let picture = self.relief.picture(at);
            if sides.iter().any(|&(start, along)| along.perp_dot(picture - start) < -1e-3) {
                continue;
            }
            let z = (offset - normal.x * picture.x - per_up * picture.y) / per_z;
            if self.seen[index].is_none_or(|seen| z > seen.point.z + 1e-2) {
                let point = ReliefPoint { z, normal, fades: face.fades, spared: false };
                self.seen[index] = Some(Seen {
                    point,
                    lift: lift.max(-z.max(0.0)),
                    is_open_top: face.is_open_top,
                });
            }
        }
    }

    /// The share of the art's pixels that have a volume behind them.
    pub fn share_covered(&self, frame: Option<(&Image, Region)>) -> f32 {
        let shows = |at| {
            frame.is_none_or(|(image, region)| self.relief.pixel_over(at, image, region)[3] > 127)
        };
        let shown = self.relief.cells().zip(&self.seen).filter(|(at, _)| shows(*at));
        let (covered, all) = shown.fold((0, 0), |(covered, all), (_, seen)| {
            (covered + u32::from(seen.is_some()), all + 1)
        });
        covered as f32 / all.max(1) as f32
    }

    /// The rectangle of the picture that a surface covers. One unit is one pixel of the image.
    fn surface_area(&self, surface: &Surface) -> Bounds {
        let (area, Region { corner, size }) = (self.relief.area, surface.rect);
        let top_left = vec2(area.min.x + corner.x as f32, area.max.y - corner.y as f32);
        Bounds::of([top_left, top_left + size.as_vec2() * vec2(1.0, -1.0)])
    }

    pub fn mark(&mut self, surface: &Surface) {
        let (projection, area) = (self.relief.projection, self.surface_area(surface));
        let (height, rise) = (area.size().y, surface.rise());
        let normal = match projection.shows_height() {
            true => vec3(0.0, -rise, (height - rise) / projection.up_per_north()).normalize(),
            false if surface.stance == Lie::Upright => Vec3::Z,
            false => vec3(0.0, -rise, height).normalize(),
        };
        let is_ground = rise == 0.0 && surface.elevation <= 0.0;
        for (index, at) in self.within(area) {
            let z = surface.elevation + rise * (self.relief.picture(at).y - area.min.y) / height;
            let behind = self.seen[index];
            let by_default = !is_ground && behind.is_none_or(|behind| behind.point.fades);
            let fades = surface.fades.unwrap_or(by_default);
            let point = ReliefPoint { z, normal, fades, spared: false };
            let skin = behind.filter(|behind| (behind.point.z - z).abs() < SAME_SKIN);
            let lift = skin.map_or(0.0, |skin| skin.point.z + skin.lift - z);
            self.seen[index] =
                Some(Seen { point, lift: if is_ground { 0.0 } else { lift }, ..Seen::GROUND });
        }
    }

    /// Gives art that overhangs the footing of the nearest that does not.
    pub fn spread(&mut self) {
        if self.is_bare() || self.seen.iter().all(Option::is_some) {
            return;
        }
        let size = self.relief.size.as_ivec2();
        let index = |at: IVec2| (at.y * size.x + at.x) as usize;
        let cells = self.relief.cells().zip(&self.seen);
        let far = IVec2::splat(-10_000);
        let mut nearest: Vec<_> =
            cells.map(|(at, seen)| seen.map_or(far, |_| at.as_ivec2())).collect();
        let mut ask = |at: IVec2, steps: &[IVec2]| {
            let mut best = nearest[index(at)];
            for step in steps.iter().filter(|_| self.seen[index(at)].is_none()) {
                let other = nearest[index((at + step).clamp(IVec2::ZERO, size - 1))];
                if other.distance_squared(at) < best.distance_squared(at) {
                    best = other;
                }
            }
            nearest[index(at)] = best;
        };
        for (y, before) in (0..size.y).map(|y| (y, -1)).chain((0..size.y).rev().map(|y| (y, 1))) {
            let steps = [ivec2(-1, 0), ivec2(-1, before), ivec2(0, before), ivec2(1, before)];
            (0..size.x).for_each(|x| ask(ivec2(x, y), &steps));
            (0..size.x).rev().for_each(|x| ask(ivec2(x, y), &[IVec2::X]));
        }
        let shows_height = self.relief.projection.shows_height();
        let per_row = if shows_height { self.relief.area.size().y / size.y as f32 } else { 0.0 };
        for (at, from) in self.relief.cells().map(|at| at.as_ivec2()).zip(nearest) {
            if let Some(Seen { mut point, lift, is_open_top }) =
                self.seen[index(from)].filter(|_| at != from)
            {
                point.z += (from.y - at.y) as f32 * per_row;
                // It hangs outside the volume, which must not shade it from in front.
                self.seen[index(at)] = Some(match point.z < -RAGGED_FOOT {
                    true => Seen::GROUND,
                    false => Seen {
                        point: ReliefPoint { z: point.z.max(0.0), spared: is_open_top, ..point },
                        lift: lift.abs(),
                        is_open_top,
                    },
                });
            }
        }
    }

    /// Where all art is flat, only what fades is left to say.
    pub fn flattened(mut self, surfaces: &[Surface], inside: bool) -> Relief {
        self.relief.points =
            vec![ReliefPoint { fades: !inside, ..ReliefPoint::GROUND }; self.seen.len()];
        for surface in surfaces {
            for (index, _) in self.within(self.surface_area(surface)) {
                self.relief.points[index].fades = surface.fades.unwrap_or(!inside);
            }
        }
        self.relief
    }

    pub fn finish(self) -> Option<Relief> {
        let lifted = |Seen { point, lift, .. }| ReliefPoint { z: point.z + lift, ..point };
        let points = self.seen.into_iter().map(|seen| seen.map(lifted)).collect::<Option<_>>()?;
        Some(Relief { points, ..self.relief })
    }
}
