//! The parts of the screen that have a veil, so that a wisp of smoke costs only what it covers.

use gloaming_scene::{Bounds, glam::UVec2};

use crate::resources::{Cells, Patch};

/// Past either, one draw of everything is cheaper.
const MOST_PATCHES: usize = 96;
const MOST_SHARE: f32 = 0.4;
/// A crowd soon covers that share, which is checked after each so many parts.
const HELPING: usize = 4096;

/// Rectangles that hold the parts of a screen and do not overlap: all of the view, if they are
/// much of it.
pub(crate) fn covering(screen: UVec2, parts: impl Iterator<Item = Bounds>) -> Vec<Patch> {
    let (mut cells, mut parts, mut patches) = (Cells::new(screen), parts.peekable(), Vec::new());
    while parts.peek().is_some() {
        let helping = parts.by_ref().take(HELPING);
        helping.for_each(|part| cells.mark(part.min.as_uvec2(), part.max.as_uvec2(), 1));
        patches = cells.patches().into_iter().filter(|it| it.0 != 0).map(|it| it.1).collect();
        let area = patches.iter().map(|patch| patch.size.element_product()).sum::<u32>();
        if area as f32 > MOST_SHARE * screen.element_product() as f32 {
            return vec![Patch::whole(screen)];
        }
    }
    if patches.len() > MOST_PATCHES { vec![Patch::whole(screen)] } else { patches }
}
