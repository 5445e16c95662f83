//! The parts of the screen that have a veil, so that a wisp of smoke costs only what it covers.

use gloaming_scene::{
    Bounds,
    glam::{UVec2, uvec2},
};

use crate::resources::Patch;

const CELL: u32 = 32;
/// Past either, one draw of everything is cheaper.
const MOST_PATCHES: usize = 96;
const MOST_SHARE: f32 = 0.4;

/// Rectangles that hold the parts of a screen and do not overlap: all of the view, if they are
/// much of it.
pub(crate) fn covering(screen: UVec2, parts: impl Iterator<Item = Bounds>) -> Vec<Patch> {
    let count = screen.map(|side| side.div_ceil(CELL));
    let mut marked = vec![false; count.element_product() as usize];
    for part in parts {
        let [first, last] = [part.min, part.max].map(|at| (at.as_uvec2() / CELL).min(count - 1));
        for row in first.y..=last.y {
            marked[(row * count.x) as usize..][first.x as usize..=last.x as usize].fill(true);
        }
    }
    let mut patches: Vec<Patch> = Vec::new();
    for (row, cells) in (0..).zip(marked.chunks(count.x as usize)) {
        let mut column = 0;
        for run in cells.chunk_by(|one, other| one == other) {
            let origin = uvec2(column, row) * CELL;
            let size = (uvec2(run.len() as u32, 1) * CELL).min(screen - origin);
            column += run.len() as u32;
            let is_above = |patch: &&mut Patch| {
                patch.origin + UVec2::Y * patch.size == origin && patch.size.x == size.x
            };
            match patches.iter_mut().find(is_above) {
                _ if !run[0] => {}
                Some(above) => above.size.y += size.y,
                None => patches.push(Patch { origin, size }),
            }
        }
    }
    let share = marked.iter().filter(|&&cell| cell).count() as f32 / marked.len() as f32;
    if share > MOST_SHARE || patches.len() > MOST_PATCHES {
        vec![Patch::whole(screen)]
    } else {
        patches
    }
}
