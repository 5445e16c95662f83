//! The things that a scene holds. Each is a plain struct with good defaults and a builder.

mod art;
mod building;
mod effects;
mod grid;
mod image;
mod light;
mod lut;
mod occluder;
mod platform;
mod sprite;
mod tile;
mod tile_layer;
mod zone;

use glam::{Vec2, Vec3};

pub use self::{
    art::*, building::*, effects::*, grid::*, image::*, light::*, lut::*, occluder::*, platform::*,
    sprite::*, tile::*, tile_layer::*, zone::*,
};

/// The unit vector at an angle in degrees. Quarter turns are exact, so that turned boxes still
/// share edges and turned art stays on its pixels.
#[inline]
pub fn turn(degrees: f32) -> Vec2 {
    if degrees == 0.0 {
        return Vec2::X;
    }
    match degrees.rem_euclid(360.0) {
        90.0 => Vec2::Y,
        180.0 => Vec2::NEG_X,
        270.0 => Vec2::NEG_Y,
        other => Vec2::from_angle(other.to_radians()),
    }
}

/// A point in the world, or a place on the ground.
pub trait Position {
    /// The point, at height `z` if it has none of its own.
    fn or_height(self, z: f32) -> Vec3;
}

impl Position for Vec2 {
    fn or_height(self, z: f32) -> Vec3 {
        self.extend(z)
    }
}

impl Position for Vec3 {
    fn or_height(self, _: f32) -> Vec3 {
        self
    }
}

/// Builder methods that each set the field of their name.
macro_rules! setters {
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

/// Builder methods for an item with a 3D `position`.
macro_rules! placers {
    () => {
        /// Sets the position's x and y.
        pub fn at(mut self, x: f32, y: f32) -> Self {
            (self.position.x, self.position.y) = (x, y);
            self
        }

        /// Sets the position from a `Vec3`, or its x and y from a `Vec2`.
        pub fn position(mut self, position: impl $crate::Position) -> Self {
            self.position = position.or_height(self.position.z);
            self
        }

        /// Sets the position's height.
        pub fn z(mut self, z: f32) -> Self {
            self.position.z = z;
            self
        }
    };
}

pub(crate) use {placers, setters};
