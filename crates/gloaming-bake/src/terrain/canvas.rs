//! The picture of a terrain, kept in step with its shape.

use glam::{Affine2, DVec2, UVec2, Vec2, uvec2, vec2};
use gloaming_scene::{Area, Color, Handle, Image, Projection, Region, Scene, Sprite};

use super::{
    patch::Patch,
    raster::{first_past, spans},
};
use crate::{outline, silhouette::picture_from_pixel};

/// The image that shows a [`Terrain`](crate::Terrain), and where it lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// What new ground looks like.
    pub paint: Paint,
    image: Handle<Image>,
    region: Region,
    /// Where the sprite stands, and from its frame's pixels to the ground about that.
    origin: Vec2,
    ground_from_pixel: Affine2,
}

/// What ground that is added looks like.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// One colour.
    Color(Color),
    /// An image, repeated pixel for pixel from the canvas's top-left corner.
    Pattern(Image),
}

impl Canvas {
    /// The frame that a flat sprite shows, where it now lies. There is none if the sprite or its
    /// image is gone, or if it has no area. New ground is painted brown.
    pub fn of(scene: &Scene, sprite: Handle<Sprite>, projection: Projection) -> Option<Self> {
        let sprite = scene.get(sprite).filter(|sprite| sprite.validate().is_ok())?;
        let (image, region) = sprite.art.frame(scene.time);
        let (image, whole) = (image?, scene.get(image?)?.whole());
        let region = region.unwrap_or(whole);
        let ground_from_pixel = Affine2::from_scale(projection.ground_from_picture(Vec2::ONE))
            * picture_from_pixel(sprite, region);
        let origin = projection.ground_from_picture(projection.picture_from_world(sprite.position));
        let far = ground_from_pixel.transform_point2(region.size.as_vec2()).abs().max_element();
        let paint = Paint::Color(Color::hex(0x6b4a32));
        (ground_from_pixel.inverse().is_finite() && far < gloaming_scene::MAX_NUMBER)
            .then_some(Self { paint, image, region, origin, ground_from_pixel })
    }

    /// Sets [`paint`](field@Self::paint).
    pub fn paint(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }

    /// The ground that its alpha covers.
    pub(super) fn patch(&self, scene: &Scene, threshold: u8, tolerance: f32) -> Patch {
        let shapes =
            scene.get(self.image).map(|image| outline(image, self.region, threshold, tolerance));
        let (ground, origin) = (self.ground_from_pixel.as_daffine2(), self.origin.as_dvec2());
        Patch::of(&shapes.unwrap_or_default(), 0.0, |pixel: DVec2| {
            ground.transform_point2(pixel) + origin
        })
    }

    /// Paints or erases the pixels whose centres a patch covers.
    pub(super) fn draw(&self, scene: &mut Scene, patch: &Patch, erase: bool) {
        let Some(image) = scene.get(self.image) else { return };
        let (size, mut changes) = (image.size(), Vec::new());
        self.visit_pixels(
            patch,
            size.saturating_sub(self.region.corner).min(self.region.size),
            |at| {
                let pixel = self.region.corner + at;
                let before @ [r, g, b, _] = image.pixel(pixel.x, pixel.y);
                let after = match &self.paint {
                    _ if erase => [r, g, b, 0],
                    Paint::Color(color) => color.to_bytes(),
                    Paint::Pattern(tile) => tile.pixel(at.x % tile.size().x, at.y % tile.size().y),
                };
                changes.extend((after != before).then_some((pixel, after)));
            },
        );
        // Only this part is sent to the GPU again.
        let parts = changes.iter().map(|&(corner, _)| Region { corner, size: UVec2::ONE });
        let Some(changed) = parts.reduce(Region::union) else { return };
        let mut changes = changes.into_iter().peekable();
        scene.edit(self.image, |image| {
            image.paint(changed, |at, pixel| {
                *pixel = changes.next_if(|change| change.0 == at).map_or(*pixel, |change| change.1)
            })
        });
    }

    /// Visits columns and rows in reading order, counted from the frame's top-left corner.
    fn visit_pixels(&self, patch: &Patch, size: UVec2, mut visit: impl FnMut(UVec2)) {
        let rows_from_top = Affine2::from_scale_angle_translation(
            vec2(1.0, -1.0),
            0.0,
            Vec2::Y * self.region.size.y as f32,
        );
        let pixel_from_ground = rows_from_top * self.ground_from_pixel.inverse();
        let area = Area { parts: patch.parts(self.origin.as_dvec2()) };
        for (row, from, to) in spans(&area, pixel_from_ground, size.y) {
            let columns = first_past(from, size.x)..first_past(to, size.x);
            columns.for_each(|column| visit(uvec2(column, row)));
        }
    }
}
