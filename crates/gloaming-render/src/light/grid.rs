//! Lamps' lists for what is lit as it is drawn. They are those of a view from straight above, whose
//! tiles are a grid on the ground, so that any place can find its own under any camera.

use gloaming_scene::{
    Bounds, Bounds3, Camera, Projection,
    glam::{UVec2, Vec2},
    world::World,
};

use super::{Lighting, Receivers};
use crate::{
    art::Atlas,
    features::Features,
    mesh::{MappedLamps, StageUniform},
    resources::Record,
    view::{TILE, View},
};

/// The most tiles along a side, give or take its border.
const MOST_TILES: f32 = 96.0;
/// The height of a tile with nothing in it, which no lamp reaches.
const EMPTY: f32 = 4e9;

#[derive(Default)]
pub(crate) struct Grid {
    lighting: Lighting,
    receivers: Receivers,
    /// Its middle from the view's centre, the side of a tile, and how many there are.
    layout: Option<(Vec2, f32, UVec2)>,
}

impl Grid {
    pub fn clear(&mut self) {
        self.layout = None;
    }

    /// `lit` is a box round each thing that takes light, and its owner. They are seen over `ground`,
    /// where a pixel spans about `pixel` units. All is measured from the view's centre.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        view: &View,
        (ground, pixel): (Bounds, f32),
        lit: impl Iterator<Item = (Bounds3, u16)>,
        mapped: &MappedLamps,
        atlas: &mut Atlas,
    ) {
        if ground.is_empty() {
            return;
        }
        let (ground, mut reached) = (view.in_world(ground), Bounds::EMPTY);
        world.lamps_over(ground, |lamp| reached = reached.union(lamp.bounds()));
        for zone in world.zones_over(ground) {
            let outline = Bounds::of(zone.points.iter().copied()).moved(zone.position);
            reached = reached.union(outline.grown(zone.softness));
        }
        let area = ground.intersection(reached);
        if area.is_empty() {
            return;
        }
        // Powers of two, and a middle on the grid, let lamps keep their lists as the camera moves.
        let side =
            (area.size().max_element() / MOST_TILES).max(TILE as f32 * pixel).log2().ceil().exp2();
        let center = (area.center() / side).round() * side;
        let count = ((area.size() / 2.0 / side).ceil().as_uvec2() + 2) * 2;
        let camera =
            Camera { size: count * TILE, center, zoom: TILE as f32 / side, ..Camera::default() };
        let camera = camera.projection(Projection::TopDown);
        let plan = View::new(&camera, UVec2::ZERO, camera.size, 1, false);
        let plan = View { pixel: Some(pixel.log2().floor().exp2()), ..plan };
        let middle = view.ground(center);
        self.layout = Some((middle, side, count));

        self.receivers.reset(&plan);
        let tiles = &mut self.receivers.tiles;
        tiles.iter_mut().for_each(|tile| (tile.lowest, tile.highest) = (EMPTY, EMPTY));
        let tile_at = |at: Vec2| {
            let at = (at - middle) * Vec2::new(1.0, -1.0) / side + count.as_vec2() / 2.0;
            at.as_uvec2().min(count - 1)
        };
        for (bounds, owner) in lit.filter(|it| it.0.ground().touches(plan.area.moved(middle))) {
            let Bounds { min, max } = bounds.ground().grown(pixel);
            let (first, last) = (tile_at(min.with_y(max.y)), tile_at(max.with_y(min.y)));
            for row in first.y..=last.y {
                for tile in
                    &mut tiles[(row * count.x) as usize..][first.x as usize..=last.x as usize]
                {
                    let highest = if tile.lowest == EMPTY { f32::MIN } else { tile.highest };
                    tile.lowest = tile.lowest.min(bounds.min.z);
                    tile.highest = highest.max(bounds.max.z);
                    tile.owners = tile.owners.with(owner);
                }
            }
        }
        self.lighting.is_grid = true;
        self.lighting.mapped.clone_from(mapped);
        self.lighting.prepare(world, &plan, &self.receivers, Features::PLACES, atlas, 0);
    }

    /// What a shader needs to walk its lists.
    pub fn features(&self) -> Features {
        let Some(round) = self.layout.and(self.lighting.rounds.first()) else {
            return self.lighting.expected & Features::ZONES;
        };
        round.features | Features::GLOWS.when(round.features.contains(Features::SHEEN))
    }

    pub fn expect(&mut self, features: Features) {
        self.lighting.expect(features);
    }

    pub fn records(&self) -> &[Record] {
        self.layout.and(self.lighting.rounds.first()).map_or(&[], |round| &round.records)
    }

    /// How many lamps may reach it.
    pub fn lamps(&self) -> usize {
        self.layout.map_or(0, |_| self.lighting.stats.lamps)
    }

    pub fn describe(&self, stage: &mut StageUniform) {
        let (middle, side, count) = self.layout.unwrap_or((Vec2::ZERO, 1.0, UVec2::ONE));
        stage.grid = middle.extend(side.recip()).extend(self.records().len() as f32);
        (stage.tiles.x, stage.tiles.y) = count.as_vec2().into();
    }
}
