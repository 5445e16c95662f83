//! Declares a Bevy type that is the twin of one of the library's.

use bevy::prelude::*;
use gloaming_scene as gs;

/// Between a field's type in Bevy and its type in the library.
pub(crate) trait Convert<T> {
    fn read(theirs: &T) -> Self;
    fn convert(&self) -> T;
}

impl<T: Clone> Convert<T> for T {
    fn read(theirs: &T) -> Self {
        theirs.clone()
    }

    fn convert(&self) -> T {
        self.clone()
    }
}

impl Convert<gs::Color> for Color {
    fn read(&gs::Color { r, g, b, a }: &gs::Color) -> Self {
        Self::srgba(r, g, b, a)
    }

    fn convert(&self) -> gs::Color {
        // A colour from a wider space may fall a little outside this one.
        let [r, g, b, a] =
            self.to_srgba().to_f32_array().map(|part| part.clamp(0.0, f32::INFINITY));
        gs::Color { r, g, b, a }
    }
}

impl Convert<Option<gs::Color>> for Option<Color> {
    fn read(theirs: &Option<gs::Color>) -> Self {
        theirs.as_ref().map(Convert::read)
    }

    fn convert(&self) -> Option<gs::Color> {
        self.as_ref().map(Convert::convert)
    }
}

impl Convert<Vec<gs::Color>> for Vec<Color> {
    fn read(theirs: &Vec<gs::Color>) -> Self {
        theirs.iter().map(Convert::read).collect()
    }

    fn convert(&self) -> Vec<gs::Color> {
        self.iter().map(Convert::convert).collect()
    }
}

/// The first group of fields is shared with the library's type, whose value is the default. A field
/// that is written `name in part.Type` is in a part of it. The second group is the twin's own. Each
/// field gets a builder method, which takes the type after `as` if there is one.
macro_rules! twin {
    (
        $(#[$meta:meta])*
        $name:ident of $theirs:ident = $default:expr;
        { $($field:ident $(in $($part:ident).+ / $holder:ident)?: $type:ty $(as $argument:ty)?),* $(,)? }
        { $($(#[$doc:meta])* $own:ident: $own_type:ty $(as $own_argument:ty)? = $value:expr),* $(,)? }
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[$doc])* pub $own: $own_type,)*
            $(
                #[doc = concat!(
                    "As the library's [`", stringify!($field), "`](field@gloaming_scene::",
                    $crate::components::twin::twin!(@name $($holder)? $theirs), "::", stringify!($field), ")."
                )]
                pub $field: $type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self::read(&$default)
            }
        }

        impl $name {
            $($crate::components::twin::twin!(@setter $own, $($own_argument,)? $own_type);)*
            $($crate::components::twin::twin!(@setter $field, $($argument,)? $type);)*

            fn read(theirs: &gloaming_scene::$theirs) -> Self {
                Self {
                    $($own: $value,)*
                    $($field: $crate::components::Convert::read(&theirs$($(.$part)+)?.$field),)*
                }
            }

            /// The library's type, with the fields that the two share.
            #[allow(clippy::field_reassign_with_default, reason = "some fields are in its parts")]
            pub(crate) fn shared(&self) -> gloaming_scene::$theirs {
                let mut theirs = $default;
                $(theirs$($(.$part)+)?.$field = $crate::components::Convert::convert(&self.$field);)*
                theirs
            }
        }
    };
    (@name $first:ident $($rest:ident)?) => { stringify!($first) };
    (@setter $field:ident, $argument:ty $(, $type:ty)?) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        pub fn $field(mut self, $field: $argument) -> Self {
            self.$field = $field.into();
            self
        }
    };
}

pub(super) use twin;
