//! Works out where one lamp's light goes, and keeps the answer while nothing near it changes.

use std::{
    cell::RefCell,
    hash::{Hash, Hasher},
};

use gloaming_scene::{
    Bounds, Occluder,
    glam::{Vec2, Vec3},
    world::{ChainPath, Lamp, Solid, World, sort_by_rank},
};
use rustc_hash::FxHasher;

use super::{
    bearing::Arc,
    cast::{Cast, Sorter},
    casters::Source,
    receivers::{Owners, Receivers, Volume},
};
use crate::view::View;

/// A point that light is cast from: a lamp, or a node of a chain.
#[derive(Default)]
pub(super) struct Emitter {
    /// From the ground at the view's centre.
    pub position: Vec3,
    pub node: u32,
    /// What gets out of the solids that it is in.
    pub escapes: Vec3,
    pub cast: Cast,
    /// A hash of all that `cast` came from, if it has shadows.
    inputs: Option<u64>,
}

/// What lamps are cast into.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub world: &'a World<'a>,
    pub view: &'a View,
    pub receivers: &'a Receivers,
}

#[derive(Default)]
struct Scratch {
    tiles: Vec<u32>,
    sorter: Sorter,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// The squared distance from a point to a tile's pixels.
#[inline]
fn distance_squared(tile: &Volume, point: Vec3) -> f32 {
    tile.ground.distance_squared(point.truncate())
        + (tile.lowest - point.z).max(point.z - tile.highest).max(0.0).powi(2)
}

impl Stage<'_> {
    /// Brings a lamp's emitters up to date. Says whether any shadows had to be cast again.
    pub fn cast_lamp(&self, lamp: &Lamp, emitters: &mut Vec<Emitter>) -> bool {
        let position =
            self.view.ground(lamp.light.position.truncate()).extend(lamp.light.position.z);
        SCRATCH.with_borrow_mut(|scratch| {
            if let Some(path) = &lamp.path {
                let nodes = self.tiles_by_node(lamp, path, position);
                emitters.resize_with(nodes.len(), Emitter::default);
                return emitters.iter_mut().zip(nodes).fold(
                    false,
                    |recast, (emitter, (node, tiles))| {
                        (emitter.node, scratch.tiles) = (node, tiles);
                        emitter.position = position + path.node(node).extend(0.0);
                        self.cast(
                            lamp,
                            path.node(node),
                            lamp.reach() + path.spacing(),
                            emitter,
                            scratch,
                        ) | recast
                    },
                );
            }
            emitters.resize_with(1, Emitter::default);
            (emitters[0].node, emitters[0].position) = (0, position);
            let sector = lamp.cone_cosines().filter(|_| lamp.light.tilt.is_none());
            let beam = sector.map(|(edge, _)| {
                let sine = (1.0 - edge * edge).sqrt();
                let [right, left] =
                    [-sine, sine].map(|sine| lamp.facing.rotate(Vec2::new(edge, sine)));
                if edge < -0.99 { Arc::ALL } else { Arc::between(right, left) }
            });
            let reach = lamp.reach();
            scratch.tiles.clear();
            self.receivers.visit(
                self.view,
                Bounds::around(position.truncate(), reach),
                |index, tile| {
                    let in_beam =
                        |beam: Arc| beam.overlaps(Arc::of(tile.ground.moved(-position.truncate())));
                    if distance_squared(tile, position) < reach * reach && beam.is_none_or(in_beam)
                    {
                        scratch.tiles.push(index);
                    }
                },
            );
            self.cast(lamp, Vec2::ZERO, reach, &mut emitters[0], scratch)
        })
    }

    /// Each node that casts light into view, with the tiles that have pixels nearest to it.
    fn tiles_by_node(&self, lamp: &Lamp, path: &ChainPath, position: Vec3) -> Vec<(u32, Vec<u32>)> {
        let mut nodes = vec![Vec::new(); path.last_node() as usize + 1];
        let ground = Bounds::of(path.corners.iter().map(|corner| corner.0))
            .grown(lamp.reach())
            .moved(position.truncate());
        self.receivers.visit(self.view, ground, |index, tile| {
            let (center, radius) =
                (tile.ground.center() - position.truncate(), tile.ground.size().length() / 2.0);
            for node in path.nodes_lighting(center, radius, lamp.reach()).flatten() {
                let tiles = &mut nodes[node as usize];
                if tiles.last() != Some(&index) {
                    tiles.push(index);
                }
            }
        });
        (0..).zip(nodes).filter(|(_, tiles)| !tiles.is_empty()).collect()
    }

    /// Casts light from `offset` beside the lamp onto `scratch.tiles`.
    fn cast(
        &self,
        lamp: &Lamp,
        offset: Vec2,
        reach: f32,
        emitter: &mut Emitter,
        scratch: &mut Scratch,
    ) -> bool {
        let Scratch { tiles, sorter } = scratch;
        let (anchor, position, radius) =
            (lamp.light.position, emitter.position, lamp.light.source_radius);
        let strength = lamp.light.shadow_strength;
        let volumes = || tiles.iter().map(|&index| (index, &self.receivers.tiles[index as usize]));
        let mut solids: Vec<&Solid> = Vec::new();
        if lamp.casts_shadows() && !tiles.is_empty() && self.world.scene().count::<Occluder>() > 0 {
            let lit = volumes().fold(Bounds::around(position.truncate(), 0.0), |all, (_, tile)| {
                all.union(tile.ground)
            });
            let ground = lit
                .intersection(Bounds::around(position.truncate(), reach))
                .grown(radius + self.view.light_pixel());
            self.world.solids_over(self.view.in_world(ground), |solid| {
                if lamp.is_blocked_by(solid) {
                    solids.push(solid);
                }
            });
        }
        if solids.is_empty() {
            (emitter.inputs, emitter.escapes) = (None, Vec3::ONE);
            emitter.cast.reset();
            tiles.iter().for_each(|&tile| emitter.cast.add_clear(tile));
            return false;
        }

        let pixel =
            self.view.light_pixel().max(1e-3 / self.view.camera.zoom) * self.view.north_per_up();
        let (mut lowest, mut highest, mut owned) = (f32::INFINITY, f32::NEG_INFINITY, false);
        let mut inputs = FxHasher::default();
        [
            anchor.x, anchor.y, anchor.z, offset.x, offset.y, position.x, position.y, radius,
            reach, pixel, strength,
        ]
        .map(f32::to_bits)
        .hash(&mut inputs);
        solids.iter().for_each(|solid| (solid.handle, solid.revision).hash(&mut inputs));
        for (index, tile) in volumes() {
            (lowest, highest, owned) = (
                lowest.min(tile.lowest),
                highest.max(tile.highest),
                owned | (tile.owners != Owners::None),
            );
            let Bounds { min, max } = tile.ground;
            let numbers = bytemuck::cast::<_, [u64; 3]>([
                min.x,
                min.y,
                max.x,
                max.y,
                tile.lowest,
                tile.highest,
            ]);
            (index, numbers[0], numbers[1], numbers[2], tile.owners).hash(&mut inputs);
        }
        if emitter.inputs.replace(inputs.finish()) == Some(inputs.finish()) {
            return false;
        }

        let source = Source {
            anchor,
            offset,
            radius,
            reach: reach + pixel,
            lowest: lowest - anchor.z,
            highest: highest - anchor.z,
            pixel,
        };
        // Where panes share a pixel their order shows, and the index's order depends on the past.
        let scene = self.world.scene();
        sort_by_rank(&mut solids, |solid| match solid.is_opaque() {
            true => 0,
            false => scene.sequence(solid.handle).unwrap_or_default(),
        });
        let around = self.world.groups_around(anchor + offset.extend(0.0));
        emitter.escapes = Vec3::ONE;
        let casters = &mut sorter.casters;
        casters.clear();
        for group in around {
            let members: Vec<_> = solids.extract_if(.., |solid| solid.group == group).collect();
            if let Some(first) = members.first() {
                emitter.escapes *= if first.self_shadow { first.transmits } else { Vec3::ONE };
                casters.add_enclosing(&source, &members);
            }
        }
        solids.iter().for_each(|solid| casters.add(&source, solid));
        // The shader takes glass last, and each solid's lids together.
        sort_by_rank(&mut casters.runs, |run| run.face.glass != 0);
        sort_by_rank(&mut casters.lids, |lid| lid.face.owner);
        let cast = &mut emitter.cast;
        cast.begin(sorter, &source, owned);
        for (index, volume) in volumes() {
            let lit = emitter.escapes != Vec3::ZERO
                && cast.add_tile(index, volume, position, &source, sorter);
            if !lit && strength < 1.0 {
                cast.add_dark(index);
            }
        }
        true
    }
}
