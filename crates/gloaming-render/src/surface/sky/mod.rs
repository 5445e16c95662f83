//! The sky box: its cube map, its colours at this hour, and the draw that shows it.

mod colors;
mod cube;

use gloaming_scene::{Scene, SkyPicture};
use wgpu::{CommandEncoder, TextureView};

pub(super) use self::colors::SkyColors;
#[cfg(test)]
pub(crate) use self::cube::LANDSCAPE;
use crate::{
    features::Features,
    mesh::{Guest, Guests, Kept},
    resources::{Binding, Charge, Program, RecordTexture, Resources},
};

pub(super) const WGSL: &str = include_str!("sky.wgsl");

pub(crate) static BACKDROP: Program = Program {
    name: "sky box",
    sources: &[super::NOISE, WGSL, include_str!("backdrop.wgsl")],
    vertex: "far_away",
    bindings: &[Binding::Words],
};

/// All that a cube map's texels depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    /// Images are known by their revisions.
    Faces([u64; 6]),
    Panorama(u64),
    /// The seed, and the bits of the mountains' height.
    Generated(u32, u32),
}

impl Recipe {
    /// None without a sky box, or if one of its images is gone.
    pub fn of(scene: &Scene) -> Option<Self> {
        Some(match scene.sky_box?.picture {
            SkyPicture::Faces(faces) => {
                let mut revisions = [0; 6];
                for (revision, face) in revisions.iter_mut().zip(faces) {
                    *revision = scene.revision(face)?;
                }
                Self::Faces(revisions)
            }
            SkyPicture::Panorama(image) => Self::Panorama(scene.revision(image)?),
            SkyPicture::Generated(land) => Self::Generated(land.seed, land.mountains.to_bits()),
        })
    }

    pub fn is_generated(self) -> bool {
        matches!(self, Self::Generated(..))
    }
}

#[derive(Default)]
pub(super) struct Sky {
    pub cubes: Kept<Recipe, Option<(TextureView, Charge)>>,
    rows: RecordTexture,
}

impl Sky {
    /// Gives materials the cube map and, if it `is_seen`, draws it behind them.
    pub fn add_to(
        &mut self,
        guests: &mut Guests,
        (gpu, queue): (&mut Resources, &wgpu::Queue),
        encoder: &mut CommandEncoder,
        scene: &Scene,
        is_seen: bool,
    ) {
        let Some(recipe) = Recipe::of(scene) else { return };
        let make = || cube::make(gpu, queue, scene).map(|it| (it.clone(), gpu.charge_for(&it)));
        guests.sky = self.cubes.get(recipe, make).as_ref().map(|cube| cube.0.clone());
        if is_seen {
            let rows = SkyColors::of(scene).rows();
            let rows = self.rows.write(gpu, encoder, &[bytemuck::cast_slice(&rows)]);
            let features = Features::GENERATED_SKY.when(recipe.is_generated());
            guests.draws.push(guest(features, Some(rows)));
        }
    }
}

/// The draw of a sky box, whose colours are in `rows`.
pub(crate) fn guest(features: Features, rows: Option<TextureView>) -> Guest {
    Guest::over_all(&BACKDROP, "sky_box", features, vec![rows])
}
