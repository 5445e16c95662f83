//! Endless ground. Each chunk of a [`Terrain`] gets a picture, a collider and a shore for the waste.

use std::collections::{BTreeMap, VecDeque};

use gloaming::{Area, Shape, bake::Terrain, prelude::*, rapier::area_collider};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld};

use super::{art, surface};

pub const HALF_WIDTH: f32 = 512.0;
/// Nothing is dug further than this from the middle.
pub const EDGE: f32 = 440.0;
const CHUNK: f32 = 128.0;
/// The shore's points are about this far apart, and this deep in the ground.
const SHORE_STEP: f32 = 6.0;
const SHORE_DEPTH: f32 = 4.0;

pub struct Ground {
    terrain: Terrain,
    tiles: BTreeMap<[i32; 2], Tile>,
    /// The chunks whose pictures are out of date, the most urgent first.
    unpainted: VecDeque<IVec2>,
    normal_maps: [Handle<Image>; 4],
    top: f32,
    bottom: f32,
}

#[derive(Default)]
struct Tile {
    picture: Option<(Handle<Sprite>, Handle<Image>)>,
    collider: Option<ColliderHandle>,
    shore: Vec<Vec2>,
}

impl Ground {
    pub fn new(scene: &mut Scene, physics: &mut PhysicsWorld) -> Self {
        let rock = Occluder::rectangle(1.0, 1.0).self_shadow(true).penetration(28.0);
        let mut ground = Self {
            terrain: Terrain::with(rock, CHUNK as u32),
            tiles: BTreeMap::new(),
            unpainted: VecDeque::new(),
            normal_maps: art::rock_normal_maps().map(|map| scene.add(map)),
            top: 2.0 * CHUNK,
            bottom: -CHUNK,
        };
        let skyline = (-64..=64).map(|step| step as f32 * 8.0).map(|x| vec2(x, surface::height(x)));
        let foot = [vec2(HALF_WIDTH, -CHUNK), vec2(-HALF_WIDTH, -CHUNK)];
        ground.add(scene, physics, &Occluder::polygon(skyline.chain(foot)).shape, Vec2::ZERO);
        ground
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.terrain.contains(point)
    }

    /// Where the ground that is remembered begins.
    pub fn top(&self) -> f32 {
        self.top
    }

    /// Where the ground that has been made so far ends.
    pub fn bottom(&self) -> f32 {
        self.bottom
    }

    /// Adds a row of chunks at the bottom.
    pub fn deepen(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld) {
        self.bottom -= CHUNK;
        let row = Shape::Box { size: vec2(2.0 * HALF_WIDTH, CHUNK) };
        self.add(scene, physics, &row, vec2(0.0, self.bottom + CHUNK / 2.0));
    }

    /// Takes away the top row of chunks if it is all above a level, and whatever hung there.
    pub fn forget_above(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld, level: f32) {
        if self.top - CHUNK > level {
            self.top -= CHUNK;
            let row = Shape::Box { size: vec2(2.0 * HALF_WIDTH, CHUNK) };
            self.cut(scene, physics, &row, vec2(0.0, self.top + CHUNK / 2.0));
            let props = scene.iter::<Sprite>().filter(|(_, it)| it.order == art::PROPS);
            let gone = props.filter(|(_, it)| it.position.y > self.top).map(|(prop, _)| prop);
            for prop in gone.collect::<Vec<_>>() {
                scene.remove(prop);
            }
        }
    }

    pub fn cut(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld, shape: &Shape, at: Vec2) {
        for chunk in self.terrain.cut(scene, shape, at, 0.0).unwrap_or_default() {
            self.rebuild(physics, chunk);
            self.unpainted.push_front(chunk);
        }
    }

    fn add(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld, shape: &Shape, at: Vec2) {
        for chunk in self.terrain.add(scene, shape, at, 0.0).unwrap_or_default() {
            self.rebuild(physics, chunk);
            self.unpainted.push_back(chunk);
        }
    }

    fn rebuild(&mut self, physics: &mut PhysicsWorld, chunk: IVec2) {
        self.unpainted.retain(|&other| other != chunk);
        let (tile, area) = (self.tiles.entry(chunk.into()).or_default(), self.terrain.area(chunk));
        if let Some(old) = tile.collider {
            physics.remove_collider(old);
        }
        tile.collider = area_collider(&area, 1.0).map(|it| physics.insert_collider(it, None));
        tile.shore = shore(&area);
    }

    /// Renews the pictures of at most some chunks, so that a new row does not stall a frame.
    pub fn paint(&mut self, scene: &mut Scene, most: usize) {
        for chunk in self.unpainted.drain(..most.min(self.unpainted.len())) {
            let tile = self.tiles.entry(chunk.into()).or_default();
            if let Some((sprite, image)) = tile.picture.take() {
                scene.remove(sprite);
                scene.remove(image);
            }
            if tile.collider.is_none() {
                self.tiles.remove(&chunk.to_array());
                continue;
            }
            let image = scene.add(self.terrain.picture(chunk, art::ROCK_TILE, art::rock));
            let normals = self.normal_maps[((chunk.x & 1) + (!chunk.y & 1) * 2) as usize];
            let middle = self.terrain.bounds(chunk).center();
            let sprite = Sprite::new(image).normal_map(normals).filter(Filter::Linear);
            let sprite = sprite.size(Vec2::splat(CHUNK)).order(art::GROUND).position(middle);
            tile.picture = Some((scene.add(sprite), image));
        }
    }

    /// Points just under the ground's surface, in the chunks that are within `reach` of some drops.
    pub fn shore_near(&self, drops: &[Vec2], reach: f32) -> impl Iterator<Item = Vec2> {
        let corners = drops.iter().flat_map(|&at| Bounds::around(at, reach).corners());
        let mut chunks: Vec<[i32; 2]> =
            corners.map(|at| self.terrain.chunk_at(at).into()).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let tiles = chunks.into_iter().filter_map(|chunk| self.tiles.get(&chunk));
        tiles.flat_map(|tile| tile.shore.iter().copied())
    }
}

fn shore(area: &Area) -> Vec<Vec2> {
    let is_seam = |a: f32, b: f32| a == b && a % CHUNK == 0.0;
    let faces = area.edges().filter(|it| !is_seam(it.a.x, it.b.x) && !is_seam(it.a.y, it.b.y));
    let points = faces.flat_map(|face| {
        let count = (face.a.distance(face.b) / SHORE_STEP).ceil();
        let inwards = (face.b - face.a).normalize_or_zero().perp() * SHORE_DEPTH;
        (0..count as u32)
            .map(move |step| face.a.lerp(face.b, (step as f32 + 0.5) / count) + inwards)
    });
    points.collect()
}
