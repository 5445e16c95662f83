//! The kinds of art in a repertoire, and the passes that they may come to take.

use gloaming_scene::{
    Art as Picture, BlendMode, Filter, Image, Reveal, Scene, Sorting, Sprite, Stance, TileLayer,
    glam::UVec2, world::World,
};
use wgpu::{CommandEncoder, CompareFunction};

use super::{Art, Atlas, Layer, Plan, list::Run};
use crate::{Target, features::Features, resources::Resources, view::View};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ArtKinds {
    /// What a list of all of it would use.
    pub features: Features,
    /// What one batch of all of it would use, and one of all that lies on the ground.
    sampling: [Features; 2],
    /// Whether any is off the ground, and so may need a depth or a veil.
    is_raised: bool,
    /// Whether any has a blend mode.
    mixes: bool,
}

fn sampling(art: &Picture) -> Features {
    let material = &art.material;
    let maps = Features::NORMALS.when(material.normal_map.is_some())
        | Features::SPECULAR.when(material.specular > 0.0 || material.specular_map.is_some())
        | Features::PAINTERLY.when(material.painterly)
        | Features::EMISSIVE.when(material.emissive_map.is_some());
    let filter = if art.filter == Filter::Linear { Features::LINEAR } else { Features::NEAREST };
    maps | filter.when(art.image.is_some() || art.animation.is_some() || !maps.is_empty())
}

impl ArtKinds {
    pub fn add(&mut self, world: &World<'_>) {
        let scene = world.scene();
        let is_split = scene.iter::<Image>().any(|(_, image)| Atlas::splits(image.size()));
        self.features |= Features::SPLIT_IMAGES.when(is_split);
        for (handle, sprite) in scene.iter::<Sprite>() {
            self.add_sprite(sprite, world.sprite_owner(handle).is_some());
        }
        scene.iter::<TileLayer>().for_each(|(_, layer)| self.add_layer(scene, layer));
    }

    fn add_sprite(&mut self, sprite: &Sprite, has_occluders: bool) {
        let is_draped = sprite.building.is_some() || has_occluders && sprite.drape != Some(false);
        let mut features = sampling(&sprite.art)
            | Features::DISSOLVE.when(sprite.dissolve.amount > 0.0)
            | (Features::RELIEF | Features::FACINGS).when(is_draped);
        if let Some(building) = &sprite.building {
            features |= Features::WINDOWS.when(building.window_map.is_some())
                | Features::DISSOLVE.when(building.reveal == Reveal::Dissolve)
                | building.interior.as_ref().map_or(Features::empty(), |it| sampling(&it.art));
        }
        // What lies on a sprite with a material is lifted off it.
        let may_rise = sprite.on_platforms || sprite.motion.is_some() || sprite.material.is_some();
        self.is_raised |= is_draped
            || may_rise
            || sprite.stance == Stance::Upright
            || sprite.position.z != 0.0
            || sprite.sorting == Sorting::Overhead;
        self.features |= Features::PLACES.when(has_occluders);
        let lies = sprite.stance == Stance::Flat && !is_draped && sprite.dissolve.amount == 0.0;
        self.include(features, (sprite.mask, sprite.lit, sprite.blend), lies);
    }

    fn add_layer(&mut self, scene: &Scene, layer: &TileLayer) {
        let Some(tileset) = scene.get(layer.tileset) else { return };
        let mut features: Features = tileset.tiles.iter().map(|tile| sampling(&tile.art)).collect();
        self.is_raised |= layer.position.z != 0.0 || layer.sorting == Sorting::Overhead;
        for (at, cell) in layer.cells() {
            let Some(tile) = tileset.tiles.get(cell.tile as usize) else { continue };
            let stand = layer.stand_at(at, tile);
            self.is_raised |= !stand.is_flat();
            features |= Features::FACINGS.when(stand.foot != [stand.foot[0]; 3]);
        }
        self.include(features, (layer.mask, layer.lit, layer.blend), true);
    }

    fn include(
        &mut self,
        sampling: Features,
        (mask, lit, blend): (u32, bool, BlendMode),
        lies: bool,
    ) {
        self.mixes |= !blend.is_normal();
        self.sampling[0] |= sampling;
        self.sampling[1] |= sampling.when(lies);
        self.features |= sampling
            | Features::EMISSIVE.when(sampling.intersects(Features::WINDOWS | Features::DISSOLVE))
            | Features::MASKS.when(mask != u32::MAX)
            | Features::UNLIT.when(!lit || self.mixes);
        let has_places = self.is_raised || self.features.intersects(Features::WIDE_PLACES);
        self.features |= Features::PLACES.when(has_places);
    }

    /// A list with a batch of each kind, whose quads cover no pixel.
    fn blank(&self) -> Art {
        let (mut art, all) = (Art::default(), self.sampling[0]);
        let list = &mut art.list;
        list.records.push(bytemuck::Zeroable::zeroed());
        (list.features, list.translucent) = (self.features, true);
        for (blends, sorted) in [(false, false), (true, false), (false, true), (true, true)] {
            self.sampling.iter().for_each(|&it| _ = list.ground.add_blank(it, blends, sorted));
        }
        self.add_mixing(&mut list.ground);
        self.sampling.iter().for_each(|&it| _ = list.flat_places.add_blank(it, false, false));
        if self.is_raised {
            list.standing_places.add_blank(all, false, false);
            list.sorted.add_blank(all, true, true);
            list.overhead.add_blank(all, true, false);
        }
        art
    }

    /// Draws with no depth, with one, and with a veil. Gives the last layers.
    pub fn rehearse(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (atlas, view): (&Atlas, &View),
        plan: Plan,
    ) -> (Layer, Option<Layer>) {
        let mut art = self.blank();
        let mut draw = |art: &mut Art| {
            art.find_waves(view);
            art.draw(gpu, encoder, atlas, view, plan, |_, _, _, _| {})
        };
        let flat = draw(&mut art);
        if !self.is_raised {
            return flat;
        }
        let effects = Features::RELIEF | Features::FACINGS | Features::WINDOWS | Features::DISSOLVE;
        let plain = self.sampling[0] - effects;
        art.list.sorted.add_blank(plain, true, true).standees = true;
        (art.list.needs_depth, art.list.standees) = (true, 1);
        draw(&mut art);
        art.list.shares_depth = true;
        art.list.translucent_above.push(view.area);
        art.list.veiled.add_blank(plain, true, true).standees = true;
        draw(&mut art);
        art.list.veiled.add_blank(self.sampling[0], true, true);
        self.add_mixing(&mut art.list.veiled);
        draw(&mut art)
    }

    fn add_mixing(&self, run: &mut Run) {
        for sorted in [false, true].into_iter().filter(|_| self.mixes) {
            run.add_blank(self.sampling[0], true, sorted).mixes = true;
        }
    }

    pub fn rehearse_stencil(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (atlas, target): (&Atlas, Target<'_>),
        depth: Option<CompareFunction>,
    ) {
        let viewport = (target.at(0, 0), UVec2::ONE);
        let stencil = self.blank().stencil(gpu, encoder, atlas, viewport, depth);
        let mut pass = gpu.trial_pass(encoder, target.format, target.samples(), depth.is_some());
        stencil.cut(&mut pass, .., |_| 0.0);
    }
}

impl Art {
    /// Gives the art in view the attachments that a whole repertoire would have.
    pub fn expect(&mut self, kinds: &ArtKinds) {
        let layers = Features::PLACES | Features::EMISSIVE | Features::UNLIT;
        self.list.features |= kinds.features & layers;
        self.list.features = self.list.features.with_any(kinds.features & Features::WIDE_PLACES);
        self.list.translucent = true;
    }
}
