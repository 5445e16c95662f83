//! The opaque middles of soft-edged art, which the veil's passes need not draw.

use gloaming_scene::{
    Art, Bounds, Image, Region, Scene,
    glam::{Vec2, vec2},
};
use rustc_hash::FxHashMap;

/// A smaller core, in pixels of the screen, does not repay the quads round it.
pub(super) const LEAST_CORE: f32 = 48.0 * 48.0;
const MOST_KEPT: usize = 4096;

/// By the image's revision.
#[derive(Default)]
pub(super) struct Cores(FxHashMap<(u64, Region), Option<Bounds>>);

impl Cores {
    /// A part of the square from the art's bottom-left corner to its top right.
    pub fn of(&mut self, scene: &Scene, art: &Art, region: Region) -> Option<Bounds> {
        let image = art.frame(scene.time).0?;
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let key = (scene.revision(image)?, region);
        *self.0.entry(key).or_insert_with(|| largest_opaque(scene.get(image)?, region))
    }
}

/// Each row is the base of a skyline of opaque columns, whose largest rectangle one sweep finds.
fn largest_opaque(image: &Image, Region { corner, size }: Region) -> Option<Bounds> {
    let mut heights = vec![0; size.x as usize + 1];
    let (mut best, mut most, mut open) = (Bounds::EMPTY, 0, Vec::<(u32, u32)>::new());
    for y in 0..size.y {
        for (x, height) in (0..).zip(&mut heights) {
            let is_opaque = x < size.x && image.pixel(corner.x + x, corner.y + y)[3] == 255;
            *height = if is_opaque { *height + 1 } else { 0 };
            let mut start = x;
            while let Some((left, tall)) = open.pop_if(|column| column.1 >= *height) {
                if (x - left) * tall > most {
                    let min = vec2(left as f32, (size.y - 1 - y) as f32);
                    best = Bounds { min, max: vec2(x as f32, min.y + tall as f32) };
                    most = (x - left) * tall;
                }
                start = left;
            }
            open.push((start, *height));
        }
        open.clear();
    }
    // Filtering reaches into the next pixel, and `Quad::part` rounds.
    let margin = 1.0 + size.max_element() as f32 / 2048.0;
    let core = Some(best.grown(-margin)).filter(|core| !core.is_empty())?;
    Some(Bounds { min: core.min / size.as_vec2(), max: core.max / size.as_vec2() })
}

/// The rest of the square.
pub(super) fn around(core: Bounds) -> [Bounds; 4] {
    [
        Bounds { min: Vec2::ZERO, max: core.min.with_x(1.0) },
        Bounds { min: core.max.with_x(0.0), max: Vec2::ONE },
        Bounds { min: core.min.with_x(0.0), max: core.max.with_x(core.min.x) },
        Bounds { min: core.min.with_x(core.max.x), max: core.max.with_x(1.0) },
    ]
}
