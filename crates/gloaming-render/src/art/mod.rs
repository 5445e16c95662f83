//! Sprites and tiles: their colours, and where each of their pixels is in the world.

mod atlas;
mod buildings;
mod cores;
mod extras;
mod facets;
mod lifting;
mod list;
mod looks;
mod mixing;
mod order;
mod panels;
mod passes;
mod patches;
mod quad;
mod reliefs;
mod repertoire;
mod sprites;
mod stencil;
mod tiles;

use std::ops::Range;

use gloaming_scene::{
    Handle, Sorting, Sprite, TileLayer,
    glam::Vec2,
    world::{World, rank_of},
};

#[cfg(test)]
pub(crate) use self::mixing::MIXING;
pub(crate) use self::stencil::FLATTEN;
pub use self::stencil::Stencil;
pub(crate) use self::{
    atlas::{Atlas, bleed},
    panels::{Panel, PanelLook},
    passes::{Layer, Plan},
    patches::covering,
    repertoire::ArtKinds,
    sprites::sprite_shape,
    stencil::flatten,
    tiles::orient,
};
use self::{
    cores::Cores,
    list::{DrawList, Stage},
    looks::Looks,
    order::{Order, PaintKey},
    reliefs::Reliefs,
    tiles::Layers,
};
use crate::{
    features::Features,
    light::Receivers,
    mesh::Lens,
    resources::{Binding, Program, RecordTexture},
    view::View,
};

pub(crate) static PROGRAM: Program = Program {
    name: "art",
    sources: &[
        include_str!("../shaders/records.wgsl"),
        include_str!("../shaders/atlas.wgsl"),
        include_str!("../shaders/place.wgsl"),
        include_str!("art.wgsl"),
        include_str!("extras.wgsl"),
        include_str!("standees.wgsl"),
    ],
    vertex: "quad",
    bindings: &[Binding::Frame, Binding::Records, Binding::FilterableLayers, Binding::Sampler],
};

static STANDEES: Program = Program { name: "standees", vertex: "standee", ..PROGRAM };

const READ_AHEAD: usize = 64;

#[derive(Clone, Copy)]
enum Piece {
    Sprite(Handle<Sprite>),
    Layer(Handle<TileLayer>),
}

struct Found {
    key: PaintKey,
    piece: Piece,
    quads: Range<u32>,
}

/// The art that is in view.
#[derive(Default)]
pub(crate) struct Art {
    pieces: Vec<Found>,
    order: Order,
    spans: Vec<Range<u32>>,
    /// Those that the mesh renderer draws instead, and what it is given for them.
    panel_pieces: Vec<(PaintKey, Piece)>,
    pub panels: Vec<Panel>,
    looks: Looks,
    layers: Layers,
    reliefs: Reliefs,
    cores: Cores,
    list: DrawList,
    records: RecordTexture,
}

struct Gathering<'a> {
    world: &'a World<'a>,
    view: &'a View,
    atlas: &'a mut Atlas,
    receivers: &'a mut Receivers,
    looks: &'a mut Looks,
    reliefs: &'a mut Reliefs,
    cores: &'a mut Cores,
    list: &'a mut DrawList,
}

impl Gathering<'_> {
    /// Gives the quads that are pushed meanwhile.
    #[inline]
    fn pushing(&mut self, add: impl FnOnce(&mut Self)) -> Range<u32> {
        let first = self.list.pushed();
        add(self);
        first..self.list.pushed()
    }
}

impl Art {
    /// Finds and orders what is in view, and tells `receivers` where its pixels are.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        view: &View,
        atlas: &mut Atlas,
        receivers: &mut Receivers,
    ) {
        let scene = world.scene();
        self.pieces.clear();
        self.panel_pieces.clear();
        self.looks.clear();
        self.list.clear();
        self.layers.begin_frame();
        self.reliefs.begin_frame();
        let is_perspective = view.camera.is_perspective();
        let ground = view.in_world(match is_perspective {
            true => Lens::new(view).ground(view, (panels::LOWEST, f32::MAX), panels::FURTHEST),
            false => view.ground_under(view.area),
        });
        let mut gathering = Gathering {
            world,
            view,
            atlas,
            receivers,
            looks: &mut self.looks,
            reliefs: &mut self.reliefs,
            cores: &mut self.cores,
            list: &mut self.list,
        };
        let (pieces, panel_pieces) = (&mut self.pieces, &mut self.panel_pieces);
        world.sprites_over(ground, |handle, sprite| {
            let (projection, reliefs) = (view.camera.projection, &mut gathering.reliefs);
            let is_draped = || reliefs.of_sprite(world, handle, sprite, projection).is_some();
            let (stage, depth) = sprites::stage(view, sprite, is_draped);
            let sequence = scene.sequence(handle).unwrap_or_default();
            let (key, piece) =
                ((stage, rank_of(depth), sprite.order, sequence), Piece::Sprite(handle));
            if is_perspective || sprite.material.is_some() && sprite.building.is_none() {
                return panel_pieces.push((key, piece));
            }
            let quads = gathering.pushing(|it| it.add_sprite(handle, sprite, stage));
            pieces.push(Found { key, piece, quads });
        });
        for (handle, layer) in
            scene.iter::<TileLayer>().filter(|(_, layer)| layer.visible && layer.validate().is_ok())
        {
            let stage =
                if layer.sorting == Sorting::Overhead { Stage::Overhead } else { Stage::Ground };
            let key = (stage, 0, layer.order, scene.sequence(handle).unwrap_or_default());
            if is_perspective {
                panel_pieces.push((key, Piece::Layer(handle)));
            } else {
                let quads =
                    gathering.pushing(|it| _ = it.add_layer(&mut self.layers, handle, stage));
                pieces.push(Found { key, piece: Piece::Layer(handle), quads });
            }
        }
        panel_pieces.sort_unstable_by_key(|piece| piece.0);
        gathering.lift_over(pieces, panel_pieces);

        self.order.sort(pieces, |found| found.key);
        // These are read in no order, so they are kept apart, where a crowd's fit in the cache.
        let spans = &mut self.spans;
        spans.clear();
        spans.extend(pieces.iter().map(|found| found.quads.clone()));
        let (mut ahead, mut entered) = (self.order.indices(), 0_usize);
        for level in self.order.levels() {
            let level = level.map(|index| &spans[index]);
            // Art at one depth keeps its order only if it is all drawn in the same way.
            let are_standees = level.clone().all(|quads| self.list.are_standees(quads));
            for quads in level {
                if entered.is_multiple_of(READ_AHEAD) {
                    let soon = ahead.by_ref().take(READ_AHEAD);
                    soon.for_each(|index| self.list.fetch(spans[index].start));
                }
                self.list.enter(quads.clone(), are_standees, self.looks.records.len() as u32);
                entered += 1;
            }
        }
        drop(ahead);
        self.find_waves(view);
        // The background is not lit, even once art has mixed with it.
        let shows_background =
            view.camera.background.a >= 1.0 && !self.list.features.contains(Features::OPAQUE_ART);
        self.list.features |= Features::UNLIT.when(self.list.mixes && shows_background);
        receivers.settle(view);
    }

    /// What the art in view uses.
    pub fn features(&self) -> Features {
        self.list.features
    }

    /// Makes its depth one that meshes can share, whose feet are in this span.
    pub fn share_depth(&mut self, feet: (f32, f32)) {
        self.list.share_depth(feet);
    }

    /// Makes all that is further or nearer than this equally so.
    pub fn limit_depth(&mut self, tallest: f32) {
        self.list.limit_depth(tallest);
    }

    /// Whether any of it lies on the ground.
    pub fn has_ground(&self) -> bool {
        !self.list.ground.quads.is_empty()
    }

    /// Whether any that is off the ground has translucent pixels.
    pub fn has_veil(&self) -> bool {
        !self.list.translucent_above.is_empty()
    }

    pub fn depth_from_foot(&self) -> Vec2 {
        self.list.depth_from_foot()
    }

    /// How many sprites and tiles are in view.
    pub fn quad_count(&self) -> usize {
        [&self.list.ground, &self.list.sorted, &self.list.overhead]
            .iter()
            .map(|run| run.quads.len())
            .sum::<usize>()
            - self.list.borders
    }

    pub fn record_count(&self) -> usize {
        let addresses: usize = self.list.runs().iter().map(|run| run.quads.len()).sum();
        5 * (self.looks.records.len() + self.list.records.len()) + addresses.div_ceil(4)
    }
}
