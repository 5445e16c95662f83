use glam::{Affine3A, BVec3, Vec2, Vec3, vec2};

/// An axis-aligned rectangle that includes its border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x and y.
    pub min: Vec2,
    /// The greatest x and y.
    pub max: Vec2,
}

impl Bounds {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    /// Holds every point.
    pub const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// The least rectangle that holds all the points.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// The least rectangle that holds the parallelogram with two sides from a corner.
    #[inline]
    pub fn spanned(corner: Vec2, one: Vec2, other: Vec2) -> Self {
        Self {
            min: corner + one.min(Vec2::ZERO) + other.min(Vec2::ZERO),
            max: corner + one.max(Vec2::ZERO) + other.max(Vec2::ZERO),
        }
    }

    /// The rectangle of a size about a point.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// The square that reaches `radius` from `center`.
    #[inline]
    pub fn around(center: Vec2, radius: f32) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// The least rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that lies in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Wider by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same size, somewhere else.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether it holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Whether the two share a point.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether it holds the point.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.cmple(point) & point.cmple(self.max)).all()
    }

    /// Whether it holds all of the other.
    pub fn covers(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The squared distance to the point, which is 0 inside.
    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length_squared()
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The corners, counter-clockwise from `min`.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}

/// An axis-aligned box that includes its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds3 {
    /// The least x, y and z.
    pub min: Vec3,
    /// The greatest x, y and z.
    pub max: Vec3,
}

impl Default for Bounds3 {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds3 {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The least box that holds all the points.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    /// The least box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Wider by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least box that holds this one after it is moved, turned and scaled.
    #[inline]
    pub fn transformed(self, transform: Affine3A) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let center = transform.transform_point3(self.center());
        let reach = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - reach, max: center + reach }
    }

    /// Whether it holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Whether the two share a point.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// The width, depth and height.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The ground under it.
    #[inline]
    pub fn ground(self) -> Bounds {
        Bounds { min: self.min.truncate(), max: self.max.truncate() }
    }

    /// The eight corners.
    #[inline]
    pub fn corners(self) -> [Vec3; 8] {
        let is_far = |at: usize| BVec3::new(at & 1 != 0, at & 2 != 0, at & 4 != 0);
        std::array::from_fn(|at| Vec3::select(is_far(at), self.max, self.min))
    }
}
