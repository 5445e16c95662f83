//! What only some sprites have: a relief, lit windows, and parts that fade or dissolve.

use gloaming_scene::{Color, Dissolve, Handle, Image, Sprite, glam::Vec2};

use super::{
    Gathering,
    list::Stage,
    looks::map_record,
    quad::{Flags, Quad},
    reliefs::Baked,
};
use crate::{features::Features, resources::Record};

#[derive(Clone, Copy, Default)]
pub(super) struct Extras<'a> {
    pub relief: Option<&'a Baked>,
    /// The window map, and their colour with how brightly they are lit as its alpha.
    pub windows: Option<(Handle<Image>, Color)>,
    /// How far the parts that fade have faded, and how far they have dissolved.
    pub faded: f32,
    pub dissolved: f32,
}

fn pair(low: f32, high: f32) -> u32 {
    let bits = |value| u32::from(half::f16::from_f32(value).to_bits());
    bits(low) | bits(high) << 16
}

impl Gathering<'_> {
    /// Adds one of a sprite's quads, with the records that `read_extras` takes in WGSL.
    pub(super) fn add_with(
        &mut self,
        sprite: &Sprite,
        mut quad: Quad,
        extras: Extras<'_>,
        stage: Stage,
    ) {
        let (view, scene) = (self.view, self.world.scene());
        if !quad.bounds().touches(view.area) {
            return;
        }
        let Dissolve { amount, color, width, grain } = sprite.dissolve;
        let mut records = [Record::default(); 5];
        let mut points = Vec2::new(quad.right.length(), quad.up.length()) / sprite.scale.abs();
        quad.effects = Features::DISSOLVE.when(amount > 0.0 || extras.dissolved > 0.0);
        if let Some(relief) = extras.relief {
            let Some(slot) = self.atlas.place_made(relief.id, &relief.image) else { return };
            let ([corner, page], stretch) = (slot.words(), sprite.scale.y.abs());
            let projection = view.camera.projection;
            let mirror = if quad.right.x < 0.0 { -1.0 } else { 1.0 };
            let point = if projection.shows_height() { relief.point * stretch } else { 0.0 };
            points = slot.size.as_vec2();
            records[0] = [
                corner,
                page,
                (relief.base * stretch).to_bits(),
                (relief.step * stretch).to_bits(),
            ];
            records[1] = [point.copysign(mirror), projection.up_per_north(), points.x, points.y]
                .map(f32::to_bits);
            quad.flags |= Flags::DRAPED;
            quad.effects |= Features::RELIEF
                | Features::FACINGS.when(relief.turns)
                | Features::SPLIT_IMAGES.when(slot.is_split());
        }
        let mut glow = Color::TRANSPARENT;
        if let Some((map, color)) = extras.windows
            && let Some(slot) = self.atlas.place(scene, map)
        {
            (records[2], glow) = (map_record(Some(slot), quad.shown.image_size(), 0), color);
            quad.effects |= Features::WINDOWS | Features::SPLIT_IMAGES.when(slot.is_split());
        }
        let bytes = |color: Color| u32::from_le_bytes(color.to_bytes());
        let shares = bytes(Color { r: 1.0 - extras.faded, g: width, b: 0.0, a: 0.0 });
        records[3] = [
            bytes(glow),
            bytes(color),
            pair(amount, extras.dissolved),
            shares | pair(0.0, 1.0 / grain),
        ];
        records[4] = [points.x, points.y, 0.0, 0.0].map(f32::to_bits);
        quad.extras = self.looks.add_extras(records);
        quad.fading = extras.faded > 0.0 && extras.faded < 1.0;
        let sorted = sprite.sorting == gloaming_scene::Sorting::Depth;
        self.list.push(view, self.receivers, quad, stage, sorted);
        if let Some(relief) = extras.relief {
            self.list.mark_relief(view, self.receivers, &quad, relief, sprite.scale.y.abs());
        }
    }
}
