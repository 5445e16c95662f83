//! The rectangles that Bevy draws a `Sprite` as.

use bevy::{prelude::*, sprite::TextureSlice};
use gloaming_scene::Region;
use smallvec::{SmallVec, smallvec};

/// A part of the image, and where it goes, measured from the entity.
pub(super) struct Piece {
    pub region: Region,
    pub area: Rect,
}

/// `frame` is the part of the image that the sprite's atlas picks, or else all of it.
pub(super) fn pieces(sprite: &Sprite, anchor: Vec2, frame: Rect) -> SmallVec<[Piece; 1]> {
    let rect =
        sprite.rect.map_or(frame, |it| Rect { min: it.min + frame.min, max: it.max + frame.min });
    let size = sprite.custom_size.unwrap_or(rect.size());
    let whole = TextureSlice { texture_rect: rect, draw_size: size, offset: Vec2::ZERO };
    let flips = Vec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE);
    let slices: SmallVec<[_; 1]> = match &sprite.image_mode {
        SpriteImageMode::Auto => smallvec![whole],
        SpriteImageMode::Scale(mode) => smallvec![scaled(whole, *mode, anchor, flips)],
        SpriteImageMode::Sliced(slicer) => slicer.compute_slices(rect, sprite.custom_size).into(),
        &SpriteImageMode::Tiled { tile_x, tile_y, stretch_value } => {
            whole.tiled(stretch_value, (tile_x, tile_y)).into()
        }
    };
    let piece = |slice: TextureSlice| {
        let [min, max] =
            [slice.texture_rect.min, slice.texture_rect.max].map(|it| it.round().as_uvec2());
        let middle = slice.offset * flips - anchor * size;
        Piece {
            region: Region { corner: min, size: max.saturating_sub(min).max(UVec2::ONE) },
            area: Rect { min: middle - slice.draw_size / 2.0, max: middle + slice.draw_size / 2.0 },
        }
    };
    slices.into_iter().map(piece).collect()
}

/// Keeps the image's proportions, by cropping it or by drawing it smaller.
fn scaled(whole: TextureSlice, mode: SpriteScalingMode, anchor: Vec2, flips: Vec2) -> TextureSlice {
    use SpriteScalingMode::*;
    let (rect, size) = (whole.texture_rect, whole.draw_size);
    let ratios = size / rect.size();
    let end = match mode {
        FillStart | FitStart => -1.0,
        FillCenter | FitCenter => 0.0,
        FillEnd | FitEnd => 1.0,
    };
    if matches!(mode, FillStart | FillCenter | FillEnd) {
        let kept = size / ratios.max_element();
        let middle = rect.center() + (rect.size() - kept) / 2.0 * end * flips;
        return TextureSlice { texture_rect: Rect::from_center_size(middle, kept), ..whole };
    }
    let draw_size = rect.size() * ratios.min_element();
    let spare = size - draw_size;
    let shift = spare * anchor + spare * vec2(end, -end) * (anchor + 0.5);
    TextureSlice { draw_size, offset: shift * flips, ..whole }
}
