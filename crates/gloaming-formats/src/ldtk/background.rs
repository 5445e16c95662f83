//! A level's background image.

use glam::{UVec2, Vec2, uvec2, vec2};
use gloaming_scene::Region;

use super::{Builder, file::Level, fit::Repeat};
use crate::{
    tiled::{Content, Header, Layer, Object, upwards},
    tree::{Node, Value},
};

impl Builder<'_, '_> {
    pub(super) fn add_background(&mut self, level: &Level) {
        let object = self.background(level).unwrap_or_else(|cause| {
            self.report("the level's background", &cause);
            None
        });
        let flat = Node { spot: self.spot, value: Value::Text("flat".into()) };
        let header =
            Header { properties: vec![("stance".into(), flat)], ..Header::root(self.spot) };
        self.layers.extend(object.map(|it| Layer { header, content: Content::Objects(vec![it]) }));
    }

    fn background(&mut self, level: &Level) -> Result<Option<Object>, String> {
        let Some(mut image) = self.image(level.bg_rel_path.as_deref()) else { return Ok(None) };
        let Some(pixels) = self.stage.scene.get(image) else { return Ok(None) };
        let (mut region, mut corner, mut scale) = (pixels.whole(), Vec2::ZERO, Vec2::ONE);
        if level.bg_pos.as_deref() == Some("Repeat") {
            let (size, period) = (uvec2(level.px_wid, level.px_hei), region.size.as_vec2());
            let pivot = vec2(level.bg_pivot_x.unwrap_or(0.5), level.bg_pivot_y.unwrap_or(0.5));
            let phase = (pivot * (period - size.as_vec2())).floor().rem_euclid(period).as_uvec2();
            let repeat = Repeat { region, size, borders: [UVec2::ZERO; 2], phase };
            let filled = repeat.paint(self.stage.reader, pixels)?;
            (region, image) = (filled.whole(), self.stage.add("", filled));
        } else if let Some(placing) = &level.bg_placing {
            // A crop may cut through pixels. Those are kept whole, and reach a little past it.
            let [left, top, width, height] = placing.crop_rect;
            let first = vec2(left, top).as_uvec2().min(region.size - 1);
            let end =
                vec2(left + width, top + height).ceil().as_uvec2().clamp(first + 1, region.size);
            (region, scale) = (Region { corner: first, size: end - first }, placing.scale.into());
            corner = Vec2::from(placing.top_left_px) + (first.as_vec2() - vec2(left, top)) * scale;
        }
        let size = region.size.as_vec2() * scale;
        let figure = self.figure(gloaming_scene::Art::new(image), region, size)?;
        let position = upwards(corner + size.with_x(0.0));
        Ok(Some(Object::plain(self.spot, "the level's background".into(), position, figure)))
    }
}
