//! Pan and zoom.

use gloaming::{
    Fit,
    prelude::*,
    window::{Input, Key},
};

/// Four notches of the wheel double the zoom.
const DOUBLINGS_A_NOTCH: f32 = 0.25;
const LEAST_ZOOM: f32 = 1.0 / 64.0;
const GREATEST_ZOOM: f32 = 256.0;

/// How many times the wheel and the keys ask for things to be drawn twice as large.
pub fn doublings(input: &Input) -> f32 {
    let by_keys = input.strokes().iter().map(|key| match key {
        Key::Equal | Key::NumpadAdd => 1.0,
        Key::Minus | Key::NumpadSubtract => -1.0,
        _ => 0.0,
    });
    (input.wheel() + by_keys.sum::<f32>()) * DOUBLINGS_A_NOTCH
}

/// Follows a scene's own camera until the user takes over.
pub struct Steering {
    /// Whether the scene's view is stretched over the whole window. If not, it only shrinks to fit.
    fills_window: bool,
    /// The centre and zoom that the user chose.
    chosen: Option<(Vec2, f32)>,
}

impl Steering {
    pub fn new(fills_window: bool) -> Self {
        Self { fills_window, chosen: None }
    }

    /// Goes back to the scene's own camera.
    pub fn reset(&mut self) {
        self.chosen = None;
    }

    /// The camera for a window of this size.
    pub fn steer(&mut self, own: Camera, size: UVec2, input: &Input) -> Camera {
        let fit = if self.fills_window { Fit::Cover } else { Fit::Shrink };
        let (center, zoom) = self.chosen.unwrap_or((own.center, fit.camera(own, size).zoom));
        let mut camera = Camera { size, center, zoom, ..own };

        if doublings(input) != 0.0 || input.drag() != Vec2::ZERO {
            // What was under the pointer stays under it.
            let pointer = input.pointer().unwrap_or(size.as_vec2() / 2.0);
            let from_center = |zoom, screen| {
                Camera { zoom, ..camera }.at(0.0, 0.0).world_from_screen(screen, 0.0).truncate()
            };
            let zoomed = (zoom * doublings(input).exp2())
                .clamp(LEAST_ZOOM.min(zoom), GREATEST_ZOOM.max(zoom));
            let shift = from_center(zoom, pointer - input.drag()) - from_center(zoomed, pointer);
            (camera.center, camera.zoom) = (center + shift, zoomed);
            self.chosen = Some((camera.center, camera.zoom));
        }
        camera
    }
}
