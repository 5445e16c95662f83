//! From Bevy's view to the library's camera.

use bevy::{
    camera::CompositingSpace,
    prelude::*,
    render::{camera::ExtractedCamera, view::ExtractedView},
};
use gloaming_scene::{self as gs, turn};

use crate::mirror::degrees;

/// Takes a matrix's rounding out of a ratio that was meant to be whole, so that art stays crisp.
fn tidy(ratio: f32) -> f32 {
    let whole = (ratio * 64.0).round() / 64.0;
    if (ratio - whole).abs() <= 1e-6 * ratio.abs() { whole } else { ratio }
}

pub(super) fn camera(
    view: &ExtractedView,
    camera: &ExtractedCamera,
    projection: gs::Projection,
    clear: Color,
) -> Result<gs::Camera, &'static str> {
    if view.clip_from_view.w_axis.w != 1.0 {
        return Err("it needs an orthographic projection");
    }
    if camera.compositing_space == Some(CompositingSpace::Oklab) {
        return Err("light cannot be added to a picture in `CompositingSpace::Oklab`");
    }
    let size = view.viewport.zw();
    let world_from_clip = view.world_from_view.to_matrix() * view.clip_from_view.inverse();
    let right = world_from_clip.x_axis.xy() * 2.0 / size.x as f32;
    let up = world_from_clip.y_axis.xy() * 2.0 / size.y as f32;
    let rotation = degrees(right);
    Ok(gs::Camera {
        center: projection.ground_from_picture(world_from_clip.w_axis.xy()),
        zoom: tidy(right.length_recip()),
        stretch: tidy(right.length() / turn(rotation).perp_dot(up)),
        rotation,
        projection,
        background: gs::Color::BLACK.alpha(clear.alpha().clamp(0.0, 1.0)),
        ..gs::Camera::new(size.x, size.y)
    })
}
