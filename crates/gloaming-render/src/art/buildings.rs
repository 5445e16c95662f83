//! A building's inside, its outside and its smoke.

use std::sync::LazyLock;

use gloaming_scene::{
    Blueprint, Handle, Image, Projection, Reveal, Sorting, Sprite,
    glam::{Vec2, Vec3, vec2},
    turn,
};

use super::{
    Gathering,
    extras::Extras,
    list::Stage,
    quad::{Flags, Quad},
};
use crate::features::Features;

/// No relief has this number.
const PUFF_ID: u64 = 0;

/// A soft white cloud of a few lobes, a little darker at its edge.
static PUFF: LazyLock<Image> = LazyLock::new(|| {
    const SIDE: u32 = 48;
    const LOBES: [(f32, f32, f32); 5] = [
        (0.0, 0.0, 0.8),
        (0.35, 0.2, 0.55),
        (-0.35, 0.25, 0.5),
        (-0.2, -0.38, 0.52),
        (0.3, -0.35, 0.45),
    ];
    Image::from_fn(SIDE, SIDE, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let clear = |(x, y, radius): (f32, f32, f32)| {
            1.0 - 0.85 * (1.0 - at.distance_squared(vec2(x, y)) / radius.powi(2)).max(0.0).powi(2)
        };
        let density = 1.0 - LOBES.map(clear).into_iter().product::<f32>();
        let grey = (225.0 + 30.0 * density) as u8;
        [grey, grey, grey, (density * 254.0) as u8]
    })
});

impl Gathering<'_> {
    /// `outside` is the sprite's own quad.
    pub(super) fn add_building(
        &mut self,
        handle: Handle<Sprite>,
        sprite: &Sprite,
        blueprint: &Blueprint,
        outside: Quad,
        stage: Stage,
    ) {
        let (world, projection) = (self.world, self.view.camera.projection);
        let open = world.openness(handle);
        if let Some(interior) = blueprint.interior.as_ref().filter(|_| open > 0.0)
            && let Some(shown) = self.looks.show(world.scene(), self.atlas, &interior.art)
        {
            let larger = shown.region.size.as_vec2() / outside.shown.region.size.as_vec2();
            let (right, up) = (outside.right * larger.x, outside.up * larger.y);
            let corner = outside.corner + (outside.right - right) / 2.0;
            let core = self.core(&interior.art, shown, right, up);
            let relief = self.reliefs.of_building(blueprint, shown.region.size, true, projection);
            let extras = Extras { relief: relief.as_deref(), ..Extras::default() };
            self.add_with(
                sprite,
                Quad { shown, corner, right, up, core, ..outside },
                extras,
                stage,
            );
        }
        let relief =
            self.reliefs.of_building(blueprint, outside.shown.region.size, false, projection);
        let glow = blueprint.window_color.a * world.daylight().windows_of(handle);
        let windows = blueprint.window_map.filter(|_| glow > 0.0 && sprite.lit);
        let fades = blueprint.reveal == Reveal::Fade || open == 1.0;
        let extras = Extras {
            relief: relief.as_deref(),
            windows: windows.map(|map| (map, blueprint.window_color.alpha(glow))),
            faded: if fades { open } else { 0.0 },
            dissolved: if fades { 0.0 } else { open },
        };
        self.add_with(sprite, outside, extras, stage);
        if !blueprint.chimneys.is_empty() {
            self.add_smoke(
                handle,
                sprite,
                blueprint,
                outside,
                (1.0 - 4.0 * open).max(0.0) * (1.0 - sprite.dissolve.amount),
                stage,
            );
        }
    }

    /// Puffs lie flat, each at its own height, so that they take light from every side.
    fn add_smoke(
        &mut self,
        handle: Handle<Sprite>,
        sprite: &Sprite,
        blueprint: &Blueprint,
        building: Quad,
        opacity: f32,
        stage: Stage,
    ) {
        let (view, time) = (self.view, self.world.scene().time);
        let Some(shown) = self.looks.show_made(self.atlas, PUFF_ID, &PUFF) else { return };
        for chimney in &blueprint.chimneys {
            for puff in chimney.puffs(handle, time) {
                // The wind does not turn with a mirrored building.
                let offset = sprite.carry(chimney.position) + puff.offset * sprite.stretch();
                let offset = match view.camera.projection {
                    Projection::Side => Vec3::new(offset.x, offset.y + offset.z, 0.0),
                    _ => offset,
                };
                let right: Vec2 = turn(puff.rotation) * puff.size * sprite.stretch();
                let quad = Quad {
                    shown,
                    corner: -(right + right.perp()) / 2.0,
                    right,
                    up: right.perp(),
                    origin: building.origin + view.camera.projection.picture_from_world(offset),
                    z: building.z + offset.z,
                    height: 0.0,
                    owner: 0,
                    core: None,
                    tint: puff.color.alpha(puff.color.a * opacity * sprite.color.a),
                    flags: building.flags & Flags::SELF_LIT,
                    effects: Features::empty(),
                    ..building
                };
                self.list.push(view, self.receivers, quad, stage, sprite.sorting == Sorting::Depth);
            }
        }
    }
}
