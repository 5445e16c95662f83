use gloaming_scene::{
    Art, Bounds, Handle, Projection, Sorting, Sprite, Stance,
    glam::{Vec2, vec2},
};

use super::{
    Gathering,
    cores::LEAST_CORE,
    extras::Extras,
    list::Stage,
    looks::Shown,
    quad::{Flags, Quad},
};
use crate::{features::Features, view::View};

/// A sprite that would repeat more often than this across the view is drawn larger.
const MOST_REPEATS: f32 = 1024.0;

fn is_upright(view: &View, sprite: &Sprite) -> bool {
    sprite.stance == Stance::Upright && view.camera.projection != Projection::Side
}

/// A sprite's stage, and what orders it there: lower is painted first.
#[inline]
pub(super) fn stage(
    view: &View,
    sprite: &Sprite,
    is_draped: impl FnOnce() -> bool,
) -> (Stage, f32) {
    match sprite.sorting {
        Sorting::Overhead => (Stage::Overhead, 0.0),
        Sorting::Depth if is_upright(view, sprite) || is_draped() => {
            let foot = view.picture(sprite.position + sprite.parallax.shift(&view.camera));
            (Stage::Standing, sprite.position.z - foot.y)
        }
        Sorting::Depth if sprite.position.z > 0.0 => {
            let floats = !sprite.blend.is_normal() && view.camera.projection != Projection::Side;
            (if floats { Stage::Floating } else { Stage::Raised }, sprite.position.z)
        }
        _ => (Stage::Ground, 0.0),
    }
}

/// Where a sprite's image starts from its position, and its two axes.
#[inline]
pub(crate) fn sprite_shape(sprite: &Sprite, frame_size: Vec2) -> (Vec2, Vec2, Vec2) {
    let placing = sprite.picture_from_unit(frame_size);
    let (mut corner, mut right, mut up) = (placing.translation, placing.x_axis, placing.y_axis);
    if sprite.flip_x {
        (corner, right) = (corner + right, -right);
    }
    if sprite.flip_y {
        (corner, up) = (corner + up, -up);
    }
    (corner, right, up)
}

impl Gathering<'_> {
    /// Parts meet without a seam only while their edges run along the screen's.
    #[inline]
    pub(super) fn core(
        &mut self,
        art: &Art,
        shown: Shown,
        right: Vec2,
        up: Vec2,
    ) -> Option<Bounds> {
        let pixels = (right.x * up.y).abs() * self.view.camera.zoom.powi(2);
        let is_square = right.y == 0.0 && self.view.camera.rotation == 0.0;
        if !(is_square && pixels > LEAST_CORE && shown.is_translucent()) {
            return None;
        }
        let core = self.cores.of(self.world.scene(), art, shown.region);
        core.filter(|core| core.size().element_product() * pixels > LEAST_CORE)
    }

    pub(super) fn add_sprite(&mut self, handle: Handle<Sprite>, sprite: &Sprite, stage: Stage) {
        let (view, scene) = (self.view, self.world.scene());
        let Some(shown) = self.looks.show(scene, self.atlas, &sprite.art) else { return };
        let (corner, right, up) = sprite_shape(sprite, shown.region.size.as_vec2());
        let upright = is_upright(view, sprite);
        let mut flags = Flags::empty();
        flags.set(Flags::UPRIGHT, upright);
        flags.set(Flags::SELF_LIT, !sprite.lit);
        let quad = Quad {
            shown,
            corner,
            right,
            up,
            origin: view.picture(sprite.position + sprite.parallax.shift(&view.camera)),
            z: sprite.position.z,
            foot: [0.0; 3],
            height: if upright { f32::INFINITY } else { 0.0 },
            tint: sprite.color,
            blend: sprite.blend,
            thickness: sprite.thickness,
            mask: sprite.mask,
            owner: self.world.sprite_owner(handle).unwrap_or(0),
            flags,
            effects: Features::empty(),
            extras: 0,
            fading: false,
            core: self.core(&sprite.art, shown, right, up),
        };
        if let Some(blueprint) = &sprite.building {
            return self.add_building(handle, sprite, blueprint, quad, stage);
        }
        let projection = view.camera.projection;
        let relief = (quad.owner != 0)
            .then(|| self.reliefs.of_sprite(self.world, handle, sprite, projection))
            .flatten();
        let mut add = |quad: Quad| match relief.as_deref() {
            None if sprite.dissolve.amount == 0.0 => {
                self.list.push(view, self.receivers, quad, stage, sprite.sorting == Sorting::Depth)
            }
            relief => {
                let height = if relief.is_some() { f32::INFINITY } else { quad.height };
                self.add_with(
                    sprite,
                    Quad { height, ..quad },
                    Extras { relief, ..Extras::default() },
                    stage,
                )
            }
        };
        if !sprite.repeat.any() {
            return add(quad);
        }
        // Copies of less than a pixel would be countless, and look no different.
        let least =
            (view.area.size() / (MOST_REPEATS - 1.0)).max(Vec2::splat(1.0 / view.camera.zoom));
        let larger = (least / (right.abs() + up.abs())).clamp(Vec2::ONE, Vec2::splat(1e30));
        let [corner, right, up] =
            [corner, right, up].map(|it| it * Vec2::select(sprite.repeat, larger, Vec2::ONE));
        let quad = Quad { corner, right, up, ..quad };
        let bounds = quad.bounds();
        let steps = |edge: Vec2| {
            Vec2::select(sprite.repeat, ((edge - bounds.min) / bounds.size()).floor(), Vec2::ZERO)
        };
        let first = steps(view.area.min);
        if !first.is_finite() {
            return;
        }
        let count = (steps(view.area.max) - first + 1.0).min(Vec2::splat(MOST_REPEATS)).as_uvec2();
        let step = right.abs() + up.abs();
        for copy in (0..count.y).flat_map(|y| (0..count.x).map(move |x| vec2(x as f32, y as f32))) {
            add(Quad { corner: corner + (first + copy) * step, ..quad });
        }
    }
}
