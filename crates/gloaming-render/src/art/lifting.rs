//! Keeps flat sprites in order over one that has a material. That is drawn after all the art on the
//! ground, so those that should cover it are lifted a little off it.

use gloaming_scene::{
    Bounds, Handle, Sorting, Sprite,
    glam::Vec3,
    world::{World, rank_of},
};

use super::{Found, Gathering, PaintKey, Piece, list::Stage, sprite_shape};
use crate::view::View;

/// In pixels: a mesh's samples lie up to this far from the middle, where the art's depth is.
const LIFT: f32 = 0.5;

/// The part of the picture that a sprite is drawn in.
fn drawn(world: &World<'_>, view: &View, sprite: &Sprite) -> Bounds {
    let frame = sprite.art.first_frame(world.scene()).map(|(_, region)| region.size.as_vec2());
    let (corner, right, up) = sprite_shape(sprite, frame.unwrap_or([1.0; 2].into()));
    let origin = view.picture(sprite.position + sprite.parallax.shift(&view.camera));
    Bounds::spanned(corner + origin, right, up)
}

impl Gathering<'_> {
    /// The panels are in painting order.
    pub(super) fn lift_over(&mut self, pieces: &mut [Found], panels: &[(PaintKey, Piece)]) {
        let (world, view) = (self.world, self.view);
        let lying = |key: PaintKey, piece| -> Option<(Handle<Sprite>, &Sprite, Bounds)> {
            let (Stage::Ground, Piece::Sprite(handle)) = (key.0, piece) else { return None };
            let sprite = world.sprite(handle).filter(|sprite| sprite.sorting == Sorting::Depth)?;
            Some((handle, sprite, drawn(world, view, sprite)))
        };
        if pieces.is_empty() {
            return;
        }
        let under: Vec<_> =
            panels.iter().filter_map(|it| Some((it.0, lying(it.0, it.1)?.2))).collect();
        if under.is_empty() {
            return;
        }
        pieces.sort_unstable_by_key(|found| found.key);
        // What covers a lifted sprite must rise with it.
        let mut risen = Bounds::EMPTY;
        for Found { key, piece, quads } in pieces {
            let Some((handle, sprite, bounds)) = lying(*key, *piece) else { continue };
            if risen.touches(bounds) || under.iter().any(|it| it.0 < *key && it.1.touches(bounds)) {
                risen = risen.union(bounds);
                (key.0, key.1) = (Stage::Raised, rank_of(0.0));
                *quads = self.pushing(|it| it.add_sprite(handle, &lifted(view, sprite), key.0));
            }
        }
    }
}

/// A sprite a little higher, and drawn where it was.
fn lifted(view: &View, sprite: &Sprite) -> Sprite {
    let (projection, lift) = (view.camera.projection, LIFT / view.camera.zoom);
    let back = projection.ground_from_picture(projection.picture_from_world(Vec3::Z * lift));
    Sprite { position: sprite.position + (-back).extend(lift), ..sprite.clone() }
}
