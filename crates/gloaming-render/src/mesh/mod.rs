//! Meshes, and all else that is lit as it is drawn: art in perspective, and guests such as
//! particles. They take light from the same WGSL as the art, and go into layers that the last pass
//! lays over it.

mod batches;
mod cascades;
mod coat;
mod edges;
mod guest;
mod items;
mod kept;
mod lamp_maps;
mod lens;
mod lists;
mod maps;
mod moments;
mod painter;
mod panels;
mod passes;
mod pipelines;
mod rehearsal;
mod roles;
mod seen;
mod shadows;
mod shapes;
mod uniform;

use gloaming_scene::{
    Scene,
    glam::{UVec2, Vec3},
};
use wgpu::{CommandEncoder, TextureView};

pub use self::edges::Antialiasing;
use self::{
    cascades::Cascades,
    items::{Items, Stock},
    lamp_maps::LampMaps,
    lists::Lists,
    moments::Moments,
    painter::Painter,
    seen::Seen,
};
pub(crate) use self::{
    coat::{Coat, HOOKS, Map, Opacity, PARAMETERS, Source},
    guest::{Guest, Guests, Needs, When},
    kept::Kept,
    lamp_maps::{Mapped, MappedLamps},
    lens::Lens,
    lists::Flat,
    maps::{halved, write_level},
    passes::{Behind, Layers, Style, Wants},
    pipelines::coat_source,
    roles::Roles,
    uniform::StageUniform,
};
#[cfg(test)]
pub(crate) use self::{
    edges::FILTER,
    moments::SOFTEN,
    passes::VEIL,
    pipelines::{IMPORT, guest_source},
};
use crate::{Stats, features::Features, light::Grid, resources::Resources};

pub(crate) const RANGES: &str = include_str!("ranges.wgsl");
pub(crate) const MOMENTS: &str = include_str!("moments.wgsl");
pub(crate) const LAMP_MAP: &str = include_str!("lamp_map.wgsl");
pub(crate) const LAYERS: &str = include_str!("layers.wgsl");

/// A coat's whole shader. Its own text is the end of it.
pub(crate) fn whole_source(coat: &Coat) -> String {
    coat_source(coat, coat.features() | Features::FORWARD | Features::PLACES)
}

pub(crate) struct Forward {
    lens: Lens,
    stock: Stock,
    items: Items,
    seen: Seen,
    lists: Lists,
    grid: Grid,
    cascades: Cascades,
    lamp_maps: LampMaps,
    moments: Option<Moments>,
    painter: Painter,
    stage: StageUniform,
    /// What its shaders need for the frame's light.
    features: Features,
    /// The features of the repertoire's light, if there is one.
    expected: Option<Features>,
    sun: [Option<TextureView>; 3],
}

impl Forward {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            lens: Lens::default(),
            stock: Stock::new(queue),
            items: Items::default(),
            seen: Seen::default(),
            lists: Lists::default(),
            grid: Grid::default(),
            cascades: Cascades::default(),
            lamp_maps: LampMaps::default(),
            moments: None,
            painter: Painter::new(device),
            stage: StageUniform::default(),
            features: Features::empty(),
            expected: None,
            sun: Default::default(),
        }
    }

    pub fn surfaces(&mut self) -> &mut crate::surface::Surfaces {
        &mut self.stock.surfaces
    }

    pub fn begin_frame(&mut self) {
        let has_freed = self.stock.begin_frame();
        self.painter.begin_frame(has_freed);
    }

    /// Adds the sky box, if this frame shows or reflects it.
    pub fn add_sky(
        &mut self,
        guests: &mut Guests,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        scene: &Scene,
    ) {
        let Stock { surfaces, queue, .. } = &mut self.stock;
        surfaces.add_sky(guests, (gpu, queue), encoder, scene, self.lens.is_perspective());
    }

    /// How many pipelines it has ever built.
    pub fn builds(&self) -> usize {
        self.painter.pipelines.shelf.builds
    }

    /// Where the view's centre is in the world.
    pub fn origin(&self) -> Vec3 {
        self.lens.origin
    }

    pub fn add_to(&self, stats: Stats) -> Stats {
        let Seen { ground, solid, translucent, .. } = &self.seen;
        let all = ground.iter().chain(solid).chain(translucent);
        let is_mesh = |at: &&u32| !self.items.all[**at as usize].features.contains(Features::PANEL);
        let meshes = all.clone().filter(is_mesh).count();
        Stats {
            quads: stats.quads + all.count() - meshes,
            lamps: stats.lamps.max(self.grid.lamps()),
            meshes,
            mesh_draws: self.painter.draws,
            mesh_pipelines: self.builds(),
            ..stats
        }
    }
}

/// Copies the top-left corner of one texture to a place in another.
fn copy(
    encoder: &mut CommandEncoder,
    from: &TextureView,
    to: &TextureView,
    at: UVec2,
    size: UVec2,
) {
    let origin = wgpu::Origin3d { x: at.x, y: at.y, z: 0 };
    encoder.copy_texture_to_texture(
        from.texture().as_image_copy(),
        wgpu::TexelCopyTextureInfo { origin, ..to.texture().as_image_copy() },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}
