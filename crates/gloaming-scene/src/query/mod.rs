//! What a game asks of the light, answered on the CPU by the rules that the picture follows.

mod area;
mod cast;
mod eye;
mod light;
mod meshes;
mod sight;
mod sun;
mod sweep;

pub use self::{area::Area, sight::Viewer};
pub(crate) use self::{meshes::Poses, sweep::Sweeps};
use crate::MAX_NUMBER;

/// Whether a point is one that a scene could hold. No other is lit or seen.
#[inline]
fn is_in_the_world(point: glam::Vec3) -> bool {
    point.abs().cmple(glam::Vec3::splat(MAX_NUMBER)).all()
}
