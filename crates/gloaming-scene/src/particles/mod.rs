//! Particles: those that follow from the time, and those that the game moves.

mod debris;
mod emitter;
mod fluid;
mod presets;
mod schedule;
mod style;
mod trail;

pub(crate) use self::trail::Trail;
pub use self::{
    debris::{Debris, Piece},
    emitter::{Emitter, EmitterShape},
    fluid::Fluid,
    presets::Preset,
    schedule::Volley,
    style::{ParticleLook, ParticleStyle},
    trail::EmitterPose,
};

/// The most particles that one emitter, heap of debris or body of fluid may have.
pub const MAX_PARTICLES: u32 = 2_000_000;

fn check_count(key: &'static str, count: usize) -> crate::invalid::Checked {
    let fits = count <= MAX_PARTICLES as usize;
    crate::invalid::require(fits, key, "must not be more than 2,000,000 particles")
}
