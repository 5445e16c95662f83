//! The flat pieces that a solid's surface is made of.

use glam::{Vec2, Vec3};

use super::Edge;

/// A flat, convex piece of a surface between two level edges: a wall, a slope, a gable or a lid.
/// Its corners go counter-clockwise as seen from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facet {
    /// Its edge at the height `bottom`, from its first corner to its second.
    pub low: Edge,
    /// Its edge at the height `top`, from its fourth corner to its third. It may be a point.
    pub high: Edge,
    /// A wall's may be infinitely low.
    pub bottom: f32,
    /// A wall's may be infinitely high.
    pub top: f32,
}

impl Facet {
    /// An upright rectangle.
    pub fn wall(edge: Edge, bottom: f32, top: f32) -> Self {
        Self { low: edge, high: edge, bottom, top }
    }

    /// A level quadrilateral, which faces up if its corners go counter-clockwise.
    pub fn level([a, b, c, d]: [Vec2; 4], z: f32) -> Self {
        Self { low: Edge { a, b }, high: Edge { a: d, b: c }, bottom: z, top: z }
    }

    /// Whether it is an upright rectangle.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.low == self.high
    }

    /// The same piece, facing the other way.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { low: self.low.reversed(), high: self.high.reversed(), ..self }
    }

    /// The same piece, somewhere else.
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        let [low, high] = [self.low, self.high].map(|edge| edge.moved(offset.truncate()));
        Self { low, high, bottom: self.bottom + offset.z, top: self.top + offset.z }
    }

    /// The same piece, scaled about the origin.
    #[inline]
    pub fn scaled(self, scale: f32) -> Self {
        let [low, high] = [self.low, self.high].map(|edge| edge.scaled(scale));
        Self { low, high, bottom: self.bottom * scale, top: self.top * scale }
    }

    /// Whether a point of its plane is within `slack` of it.
    pub(crate) fn holds(&self, point: Vec3, slack: f32) -> bool {
        let Some(near) = self.ended(point.z - 1.0, point.z + 1.0) else { return false };
        let (corners, normal) = (near.corners(), self.normal());
        (0..4).all(|index| {
            let (a, b) = (corners[index], corners[(index + 1) % 4]);
            normal.cross(b - a).dot(point - a) >= -slack * a.distance(b)
        })
    }

    /// With an infinite bottom at `lowest` and an infinite top at `highest`, if any of it is left.
    #[inline]
    pub fn ended(self, lowest: f32, highest: f32) -> Option<Self> {
        let end = |z: f32| if z.is_finite() { z } else { z.clamp(lowest, highest.max(lowest)) };
        let (bottom, top) = (end(self.bottom), end(self.top));
        (bottom < top || !self.is_wall()).then_some(Self { bottom, top, ..self })
    }

    /// Its corners. A triangle repeats one.
    #[inline]
    pub fn corners(&self) -> [Vec3; 4] {
        let Self { low, high, bottom, top } = *self;
        [low.a.extend(bottom), low.b.extend(bottom), high.b.extend(top), high.a.extend(top)]
    }

    /// The unit vector that points out of it.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        if self.is_wall() {
            return (self.low.a - self.low.b).perp().normalize_or_zero().extend(0.0);
        }
        let [a, b, c, d] = self.corners();
        (c - a).cross(d - b).normalize_or_zero()
    }

    /// A point of its plane.
    #[inline]
    pub fn anchor(&self) -> Vec3 {
        self.low.a.extend(if self.is_wall() { 0.0 } else { self.bottom })
    }

    /// Its level section at a height.
    #[inline]
    pub(crate) fn section(&self, z: f32) -> Edge {
        if self.is_wall() || z <= self.bottom {
            return self.low;
        }
        if z >= self.top {
            return self.high;
        }
        let share = (z - self.bottom) / (self.top - self.bottom);
        Edge { a: self.low.a.lerp(self.high.a, share), b: self.low.b.lerp(self.high.b, share) }
    }
}
