//! The blocks as rigid bodies. Rapier's metre is one cell, and the middle of the floor is (0, 0).

use gloaming::{
    glam::Affine2,
    paint::Painting,
    prelude::*,
    rapier::{Mirror, from_rapier, to_rapier},
};
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, QueryFilter, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};

use super::{
    art,
    cells::{Cell, groups},
};

/// The side of a cell in the scene's units.
pub const CELL: f32 = 56.0;
/// How far blocks stand out from the wall, in the scene's units.
pub const DEPTH: f32 = 44.0;
pub const COLUMNS: usize = 10;
pub const ROWS: usize = 13;
/// A little more than ten cells, so that blocks slide past one another.
pub const WIDTH: f32 = 10.4;

/// A tetromino, or a piece of one.
pub struct Block {
    pub body: RigidBodyHandle,
    /// Which of the seven it is.
    pub kind: usize,
    /// Measured from its body.
    pub cells: Vec<Cell>,
    pub sprite: Handle<Sprite>,
    /// The angle that it keeps while it is steered, in radians.
    pub aim: f32,
    /// For how many seconds it has touched the pile.
    pub touching: f32,
    pub has_landed: bool,
    pub is_held: bool,
}

pub struct Well {
    pub physics: PhysicsWorld,
    /// Oldest first.
    pub blocks: Vec<Block>,
    mirror: Mirror,
    floor: ColliderHandle,
}

impl Well {
    pub fn new() -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity.y = -16.0;
        let slab = |half: Vec2, at: Vec2| {
            ColliderBuilder::cuboid(half.x, half.y).translation(to_rapier(at))
        };
        let mut mirror = Mirror::with(CELL, Occluder::rectangle(1.0, 1.0).height(DEPTH));
        for side in [-1.0, 1.0] {
            let wall = slab(vec2(2.0, 200.0), vec2(side * (WIDTH / 2.0 + 2.0), 0.0));
            mirror.skip(physics.insert_collider(wall.friction(0.0), None));
        }
        let floor = physics.insert_collider(slab(vec2(WIDTH, 2.0), vec2(0.0, -2.0)), None);
        mirror.skip(floor);
        Self { physics, blocks: Vec::new(), mirror, floor }
    }

    /// Adds a block that has landed.
    pub fn add(
        &mut self,
        scene: &mut Scene,
        kind: usize,
        cells: Vec<Cell>,
        body: RigidBodyBuilder,
    ) -> Option<&mut Block> {
        let convex = |cell: &Cell| {
            let corners: Vec<_> = cell.0.iter().copied().map(to_rapier).collect();
            Some((Pose::IDENTITY, SharedShape::convex_hull(&corners)?))
        };
        let parts = cells.iter().map(convex).collect::<Option<_>>()?;
        let collider = ColliderBuilder::compound(parts).friction(0.35).user_data(kind as u128);
        let (body, _) = self.physics.insert(body.angular_damping(0.6), collider);
        let sprite = art::block(kind, &cells).sprite(scene).z(DEPTH);
        let sprite = scene.add(sprite);
        self.mirror.bind(scene, body, sprite);
        let (aim, touching, has_landed, is_held) = (0.0, 0.0, true, false);
        Some(self.blocks.push_mut(Block {
            body,
            kind,
            cells,
            sprite,
            aim,
            touching,
            has_landed,
            is_held,
        }))
    }

    /// Moves the sprites to their bodies. Each block's shadow has the colour of its glass.
    pub fn show(&mut self, scene: &mut Scene) {
        let PhysicsWorld { bodies, colliders, .. } = &self.physics;
        self.mirror.sync_with(scene, bodies, colliders, |_, collider, occluder| {
            occluder.color = art::GLASS[collider.user_data as usize].color(0.52);
        });
    }

    pub fn block(&self, body: RigidBodyHandle) -> Option<&Block> {
        self.blocks.iter().find(|block| block.body == body)
    }

    /// The block that is at a point, or near enough for a finger.
    pub fn pick(&self, at: Vec2) -> Option<RigidBodyHandle> {
        let filter = QueryFilter::only_dynamic();
        let (collider, _) = self.physics.project_point(to_rapier(at), 0.7, true, filter)?;
        self.physics.colliders[collider].parent()
    }

    pub fn pose(&self, body: RigidBodyHandle) -> Affine2 {
        let body = &self.physics.bodies[body];
        Affine2::from_angle_translation(body.rotation().angle(), from_rapier(body.translation()))
    }

    /// A block's cells, where they are in the well.
    pub fn cells<'a>(&self, block: &'a Block) -> impl Iterator<Item = Cell> + use<'a> {
        let pose = self.pose(block.body);
        block.cells.iter().map(move |cell| cell.moved(pose))
    }

    /// The cells of the blocks that have come to rest.
    pub fn pile(&self) -> impl Iterator<Item = Cell> {
        let is_slow = |body: &RigidBody| body.linvel().length() < 1.0;
        let rests = move |block: &&Block| {
            block.has_landed && !block.is_held && is_slow(&self.physics.bodies[block.body])
        };
        self.blocks.iter().filter(rests).flat_map(|block| self.cells(block))
    }

    /// How many cells' worth of the pile lies in each row.
    pub fn fills(&self) -> [f32; ROWS] {
        let mut fills = [0.0; ROWS];
        for cell in self.pile() {
            let Bounds { min, max } = cell.bounds();
            let rows = fills.iter_mut().enumerate().take(max.y as usize + 1).skip(min.y as usize);
            rows.for_each(|(row, fill)| *fill += cell.in_row(row).area());
        }
        fills
    }

    /// Whether a block touches the floor, or one that has landed.
    pub fn is_supported(&self, block: &Block) -> bool {
        let own = self.physics.bodies[block.body].colliders()[0];
        let touching =
            self.physics.contact_pairs_with(own).filter(|it| it.has_any_active_contact());
        touching.flat_map(|pair| [pair.collider1, pair.collider2]).any(|other| {
            let block = self.physics.colliders.get(other).and_then(|it| self.block(it.parent()?));
            other == self.floor || other != own && block.is_some_and(|block| block.has_landed)
        })
    }

    /// Cuts a row out of every block that has landed, and gives back the cuttings with their kinds.
    pub fn cut(&mut self, scene: &mut Scene, row: usize) -> Vec<(usize, Cell)> {
        let mut cuttings = Vec::new();
        for block in std::mem::take(&mut self.blocks) {
            let cells: Vec<_> = self.cells(&block).collect();
            let inside = cells.iter().map(|cell| cell.in_row(row)).filter(|it| !it.is_sliver());
            let before = cuttings.len();
            cuttings.extend(inside.filter(|_| block.has_landed).map(|cell| (block.kind, cell)));
            if cuttings.len() == before {
                self.blocks.push(block);
                continue;
            }
            let unposed = self.pose(block.body).inverse();
            let Some(body) = self.physics.remove_body(block.body) else { continue };
            Painting::erase(scene, block.sprite);
            let halves = cells.iter().flat_map(|cell| {
                [cell.beyond(row as f32, -1.0), cell.beyond(row as f32 + 1.0, 1.0)]
            });
            for group in groups(halves.filter(|cell| !cell.is_sliver())) {
                let cells = group.iter().map(|cell| cell.moved(unposed)).collect();
                self.add(
                    scene,
                    block.kind,
                    cells,
                    RigidBodyBuilder::dynamic().pose(*body.position()),
                );
            }
        }
        self.physics.wake_up_all(true);
        cuttings
    }
}
