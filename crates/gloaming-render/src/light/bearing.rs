//! Directions from a lamp, as numbers that go round once in 65,536 steps.

use gloaming_scene::{
    Bounds,
    glam::{Vec2, vec2},
    world::quarter_turns,
};

/// East is 0.
#[inline]
pub(super) fn bearing(direction: Vec2) -> u16 {
    // From 2^23 on, a float's lowest bits are its whole number. That spares a conversion's clamps.
    (quarter_turns(direction) * 16384.0 + (8388608.0 - 16384.0)).to_bits() as u16
}

/// The bearings from `start` counter-clockwise to `start + length`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub start: u16,
    pub length: u16,
}

impl Arc {
    pub const ALL: Self = Self { start: 0, length: u16::MAX };

    /// From one direction counter-clockwise to another, well short of a whole turn on, and a
    /// little more for rounding.
    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        let start = bearing(from).wrapping_sub(2);
        Self { start, length: bearing(to).wrapping_add(2).wrapping_sub(start) }
    }

    /// The bearings of a rectangle.
    #[inline]
    pub fn of(area: Bounds) -> Self {
        if area.contains(Vec2::ZERO) {
            return Self::ALL;
        }
        let Bounds { min, max } = area;
        let (east, north, west, south) = (min.x > 0.0, min.y > 0.0, max.x < 0.0, max.y < 0.0);
        // Indexing has no branch to guess.
        let corner = |right: bool, top: bool| {
            vec2([min.x, max.x][usize::from(right)], [min.y, max.y][usize::from(top)])
        };
        let from = corner(north | west & !south, west | south & !east);
        let to = corner(south | west & !north, east | south & !west);
        Self::between(from, to)
    }

    /// What two spans share, each from one bearing to another that is less than half a turn on.
    #[inline]
    pub fn within_both(one: (u16, u16), other: (u16, u16)) -> Option<Self> {
        let past = |bearing: u16| bearing.wrapping_sub(one.0) as i16;
        let (start, end) = (past(other.0).max(0), past(one.1).min(past(other.1)));
        let start_bearing = one.0.wrapping_add(start as u16);
        (end > start).then(|| Self { start: start_bearing, length: (end - start) as u16 })
    }

    /// Wider by at least an angle in radians on each side.
    #[inline]
    pub fn grown(self, angle: f32) -> Self {
        let spread = (angle * 16384.0).min(16384.0) as u16;
        let length = self.length.saturating_add(2 * spread);
        Self { start: self.start.wrapping_sub(spread), length }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (other.start.wrapping_sub(self.start) <= self.length)
            | (self.start.wrapping_sub(other.start) <= other.length)
    }

    /// The first of `2^bits` equal bins that it touches, and the one after its last. That may be
    /// past the end, if it goes on round.
    #[inline]
    pub fn bins(self, bits: u32) -> (usize, usize) {
        let (start, shift) = (usize::from(self.start), 16 - bits);
        let first = start >> shift;
        (first, (((start + usize::from(self.length)) >> shift) + 1).min(first + (1 << bits)))
    }

    /// The same for the bins that lie wholly within it.
    #[inline]
    pub fn whole_bins(self, bits: u32) -> (usize, usize) {
        let (start, shift) = (usize::from(self.start) + 4, 16 - bits);
        let first = start.div_ceil(1 << shift);
        (first, ((start + usize::from(self.length)).saturating_sub(8) >> shift).max(first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_holds_all_of_its_rectangle_and_little_more() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let min = vec2(random.i32(-30..20) as f32, random.i32(-30..20) as f32);
            let area =
                Bounds { min, max: min + vec2(random.i32(1..20) as f32, random.i32(1..20) as f32) };
            if area.contains(Vec2::ZERO) {
                continue;
            }
            let arc = Arc::of(area);
            let offsets = area.corners().map(|corner| bearing(corner).wrapping_sub(arc.start));
            assert!(offsets.iter().all(|&offset| offset <= arc.length), "{area:?}");
            assert_eq!(*offsets.iter().min().unwrap(), 2, "{area:?}");
            assert_eq!(*offsets.iter().max().unwrap(), arc.length - 2, "{area:?}");
        }
    }
}
