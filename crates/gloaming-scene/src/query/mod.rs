//! What a game asks of the light, answered on the CPU by the rules that the picture follows.

mod area;
mod cast;
mod eye;
mod light;
mod sight;
mod sun;
mod sweep;

pub(crate) use self::sweep::Sweeps;
pub use self::{area::Area, sight::Viewer};
use crate::MAX_NUMBER;

/// Whether a point is one that a scene could hold. No other is lit or seen.
#[inline]
fn is_in_the_world(point: glam::Vec3) -> bool {
    point.abs().cmple(glam::Vec3::splat(MAX_NUMBER)).all()
}
