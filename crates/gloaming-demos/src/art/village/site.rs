//! Paints a building and marks its volumes from the same numbers, so that the two agree.

use gloaming_scene::{
    Occluder, Ridge, Roof,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::art::{Canvas, Dice, Painting};

/// Where a point is on a canvas, in the oblique view.
pub fn seen(point: Vec3) -> Vec2 {
    vec2(point.x, -point.y - point.z)
}

/// A box, measured from the bottom centre of its building's picture.
#[derive(Clone, Copy)]
pub struct Block {
    pub x: f32,
    /// The y of its south face.
    pub front: f32,
    /// The z of its underside.
    pub floor: f32,
    pub width: f32,
    pub depth: f32,
    pub height: f32,
}

impl Block {
    /// One that stands on the ground at the picture's foot, with room for its outline.
    pub const fn new(width: f32, depth: f32, height: f32) -> Self {
        Self { x: 0.0, front: 1.0, floor: 0.0, width, depth, height }
    }

    /// Puts the middle of its south face's bottom edge at a point.
    pub const fn at(self, x: f32, front: f32, floor: f32) -> Self {
        Self { x, front, floor, ..self }
    }

    /// One that lies on top of this, and juts out all round.
    pub fn under(self, height: f32, jut: f32) -> Self {
        Self::new(self.width + 2.0 * jut, self.depth + 2.0 * jut, height).at(
            self.x,
            self.front - jut,
            self.top(),
        )
    }

    pub const fn top(self) -> f32 {
        self.floor + self.height
    }

    /// A point in it: from -1 to 1 across, and from 0 to 1 northwards and upwards.
    pub fn point(self, across: f32, north: f32, up: f32) -> Vec3 {
        vec3(self.x, self.front, self.floor)
            + vec3(across / 2.0, north, up) * vec3(self.width, self.depth, self.height)
    }

    /// Gives an occluder this place and height.
    pub fn place(self, occluder: Occluder) -> Occluder {
        occluder.position(self.point(0.0, 0.5, 0.0)).height(self.height)
    }

    pub fn roof(self, ridge: Ridge, hip: f32) -> Occluder {
        let roof = Roof::new(self.width, self.depth).ridge(ridge).hip(hip);
        self.place(Occluder::roof(roof, self.height))
    }

    pub fn volume(self) -> Occluder {
        self.place(Occluder::rectangle(self.width, self.depth))
    }
}

/// A building's picture and what is marked on it.
pub struct Design {
    /// Its emissive map marks the windows.
    pub painting: Painting,
    pub volumes: Vec<Occluder>,
    pub chimneys: Vec<Vec3>,
}

/// A building that is going up. Paint its parts from the back and the bottom.
pub struct Site {
    pub canvas: Canvas,
    pub dice: Dice,
    pub volumes: Vec<Occluder>,
    pub chimneys: Vec<Vec3>,
}

impl Site {
    pub fn new(width: i32, height: i32, seed: u64) -> Self {
        let canvas = Canvas::standing(width, height);
        Self { canvas, dice: Dice::new(seed), volumes: Vec::new(), chimneys: Vec::new() }
    }

    /// Paints on a block's south face, from the middle of its bottom edge.
    pub fn on(&mut self, block: Block, paint: impl FnOnce(&mut Canvas, &mut Dice)) {
        let foot = seen(block.point(0.0, 0.0, 0.0));
        self.canvas.posed(foot, 0.0, 1.0, |c| paint(c, &mut self.dice));
    }

    pub fn finish(self) -> Design {
        let painting = self.canvas.finish_glazed().crisp(1);
        Design { painting, volumes: self.volumes, chimneys: self.chimneys }
    }
}
