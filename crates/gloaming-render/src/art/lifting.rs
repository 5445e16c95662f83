//! Keeps flat sprites in order over one that has a material. That is drawn after all the art on the
//! ground, so those that should cover it are lifted a little off it.

use gloaming_scene::{Bounds, Handle, Sorting, Sprite, glam::Vec3, world::World};

use super::{PaintKey, Piece, list::Stage, sortable, sprite_shape};
use crate::view::View;

/// In pixels: a mesh's samples lie up to this far from the middle, where the art's depth is.
const LIFT: f32 = 0.5;

/// The part of the picture that a sprite is drawn in.
fn drawn(world: &World<'_>, view: &View, sprite: &Sprite) -> Bounds {
    let frame = sprite.art.first_frame(world.scene()).map(|(_, region)| region.size.as_vec2());
    let (corner, right, up) = sprite_shape(sprite, frame.unwrap_or([1.0; 2].into()));
    let corners = [corner, corner + right, corner + up, corner + right + up];
    Bounds::of(corners).moved(view.picture(sprite.position + sprite.parallax.shift(&view.camera)))
}

/// Both lists are in painting order, and `pieces` is left so.
pub(super) fn lift_over(
    world: &World<'_>,
    view: &View,
    pieces: &mut [(PaintKey, Piece)],
    panels: &[(PaintKey, Piece)],
) {
    let lying = |&(key, piece): &(PaintKey, Piece)| -> Option<(Handle<Sprite>, Bounds)> {
        let (Stage::Ground, Piece::Sprite(handle)) = (key.0, piece) else { return None };
        let sprite = world.sprite(handle).filter(|sprite| sprite.sorting == Sorting::Depth)?;
        Some((handle, drawn(world, view, sprite)))
    };
    let under: Vec<_> = panels.iter().filter_map(|it| Some((it.0, lying(it)?.1))).collect();
    if under.is_empty() {
        return;
    }
    // What covers a lifted sprite must rise with it.
    let mut lifted = Bounds::EMPTY;
    for piece in pieces.iter_mut() {
        let Some((handle, bounds)) = lying(piece) else { continue };
        let key @ (_, _, order, sequence) = piece.0;
        if lifted.touches(bounds) || under.iter().any(|it| it.0 < key && it.1.touches(bounds)) {
            lifted = lifted.union(bounds);
            *piece = ((Stage::Raised, sortable(0.0), order, sequence), Piece::Lifted(handle));
        }
    }
    pieces.sort_unstable_by_key(|piece| piece.0);
}

/// A sprite a little higher, and drawn where it was.
pub(super) fn lifted(view: &View, sprite: &Sprite) -> Sprite {
    let (projection, lift) = (view.camera.projection, LIFT / view.camera.zoom);
    let back = projection.ground_from_picture(projection.picture_from_world(Vec3::Z * lift));
    Sprite { position: sprite.position + (-back).extend(lift), ..sprite.clone() }
}
