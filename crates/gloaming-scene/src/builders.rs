//! The builder methods that items share.

use glam::{Vec2, Vec3};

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
