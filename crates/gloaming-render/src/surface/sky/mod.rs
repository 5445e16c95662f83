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
    mesh::{Guest, Guests, Kept, When},
    resources::{Binding, Program, RecordTexture, Resources},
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
pub(super) enum Recipe {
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

pub(super) struct Sky {
    queue: wgpu::Queue,
    pub cubes: Kept<Recipe, Option<TextureView>>,
    rows: RecordTexture,
}

impl Sky {
    pub fn new(queue: &wgpu::Queue) -> Self {
        Self { queue: queue.clone(), cubes: Kept::default(), rows: RecordTexture::default() }
    }

    /// Gives materials the cube map and, if it `is_seen`, draws it behind them.
    pub fn add_to(
        &mut self,
        guests: &mut Guests,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        is_seen: bool,
    ) {
        let Some(recipe) = Recipe::of(scene) else { return };
        guests.sky = self.cubes.get(recipe, || cube::make(gpu, &self.queue, scene)).clone();
        if is_seen {
            let rows = SkyColors::of(scene).rows();
            guests.draws.push(Guest {
                program: &BACKDROP,
                entry: "sky_box",
                features: Features::GENERATED_SKY.when(recipe.is_generated()),
                inputs: vec![Some(self.rows.write(gpu, encoder, &[bytemuck::cast_slice(&rows)]))],
                vertices: 0..3,
                instances: 0..1,
                when: When::Sky,
            });
        }
    }
}
