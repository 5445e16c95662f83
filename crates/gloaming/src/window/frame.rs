//! A game's state between pictures, and how time passes for it.

use std::time::Duration;

use super::Input;
#[cfg(feature = "hud")]
use crate::hud::Hud;
use crate::{Camera, Gpu, Quality, RenderError, Repertoire, Scene, glam::Vec3};

/// A slow machine runs at most this many ticks for a picture, and then the game slows down.
const MOST_TICKS: u32 = 8;

/// What a game reads and changes before each frame. Changes last.
pub struct Frame {
    /// What is drawn. Its `time` has already been advanced by `delta`.
    pub scene: Scene,
    /// How it is seen. Its `size` follows the window.
    pub camera: Camera,
    /// What lies over the picture. It is empty when each update begins.
    #[cfg(feature = "hud")]
    pub hud: Hud,
    /// The resolution of the light.
    pub quality: Quality,
    /// What is to be ready to draw, so that it causes no stall when it first shows.
    pub repertoire: Repertoire,
    /// The window's title.
    pub title: String,
    /// The sum of every `delta` so far.
    pub time: f64,
    /// The seconds since the update before. After a stall it is only [`Self::LONGEST_DELTA`].
    pub delta: f32,
    /// Set this for physics: every `delta` is then this long, and a picture follows as many updates
    /// as keep up with the clock.
    pub tick: Option<f32>,
    /// The keys, the pointer, the wheel and fingers.
    pub input: Input,
    pub(super) next: Next,
    pub(super) error: Option<RenderError>,
    pub(super) pictures: u64,
    pub(super) gpu: Option<Gpu>,
    /// The seconds that ticks have yet to make up for.
    owed: f32,
}

/// What follows an update.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Draw,
    Rest(Duration),
    Close,
}

impl Frame {
    /// The most seconds that pass in one frame, so that a stall throws nothing through a wall.
    pub const LONGEST_DELTA: f32 = 0.25;

    /// A frame with no window yet. [`Self::run`] gives it one. Without that, a script or a test can
    /// [feed](Input::feed) its input and [advance](Self::advance) it.
    pub fn new(title: &str, scene: Scene, camera: Camera) -> Self {
        Self {
            scene,
            camera,
            #[cfg(feature = "hud")]
            hud: Hud::default(),
            quality: Quality::default(),
            repertoire: Repertoire::default(),
            title: title.into(),
            time: 0.0,
            delta: 0.0,
            tick: None,
            input: Input::default(),
            next: Next::Draw,
            error: None,
            pictures: 0,
            gpu: None,
            owed: 0.0,
        }
    }

    /// Lets some seconds pass, as a window does before each picture.
    pub fn advance(&mut self, seconds: f32, mut update: impl FnMut(&mut Self)) {
        let seconds = if seconds > 0.0 { seconds.min(Self::LONGEST_DELTA) } else { 0.0 };
        let Some(tick) = self.tick.filter(|tick| tick.is_finite() && *tick > 0.0) else {
            return self.update(seconds, &mut update);
        };
        // Rounding keeps a display that runs at the tick's own rate at one tick a picture.
        // The first picture must not show what no update has arranged.
        let ticks = ((self.owed + seconds) / tick).round().max(f32::from(self.time == 0.0));
        self.owed += seconds - ticks * tick;
        for _ in 0..(ticks as u32).min(MOST_TICKS) {
            if self.next != Next::Close {
                self.update(tick, &mut update);
            }
        }
    }

    fn update(&mut self, delta: f32, update: &mut impl FnMut(&mut Self)) {
        (self.delta, self.next) = (delta, Next::Draw);
        self.time += f64::from(delta);
        self.scene.time += f64::from(delta);
        #[cfg(feature = "hud")]
        self.hud.clear();
        update(self);
        self.input.end_frame();
        if self.error.is_some() {
            self.close();
        }
    }

    /// The picture that a window would show, with no display.
    #[cfg(not(target_family = "wasm"))]
    pub fn picture(&self, headless: &mut crate::Headless) -> Result<crate::Image, RenderError> {
        headless.renderer.quality = self.quality;
        headless.renderer.repertoire.clone_from(&self.repertoire);
        #[cfg(feature = "hud")]
        if !self.hud.is_empty() {
            let (mut painter, size) = (None, self.camera.size);
            return headless.render_with(
                &self.scene,
                &self.camera,
                |gpu, encoder, target, corner| {
                    // After a lost device the picture starts again, on another.
                    painter.take_if(|_| corner == crate::glam::UVec2::ZERO);
                    let format = target.texture().format();
                    painter
                        .get_or_insert_with(|| {
                            crate::hud::HudPainter::new(&gpu.device, &gpu.queue, format)
                        })
                        .draw_piece(&self.hud, encoder, target, (corner, size), 1.0);
                },
            );
        }
        headless.render(&self.scene, &self.camera)
    }

    /// The point at height `z` that is drawn under the pointer, while that is in the window.
    pub fn pointer_at(&self, z: f32) -> Option<Vec3> {
        Some(self.camera.world_from_screen(self.input.pointer()?, z))
    }

    /// How many pictures the window has shown.
    pub fn pictures(&self) -> u64 {
        self.pictures
    }

    /// What draws them, while there is one. It is another after a loss or a suspension.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }

    /// Why the last picture was not drawn. An error that the update does not take closes the
    /// window, and is what [`run`](super::run) returns.
    pub fn take_error(&mut self) -> Option<RenderError> {
        self.error.take()
    }

    /// Says that the picture has not changed, so that nothing is drawn. The next update comes
    /// with the next input, or after `longest`, or after a tenth of a second if that is sooner.
    pub fn rest(&mut self, longest: Duration) {
        if self.next == Next::Draw {
            self.next = Next::Rest(longest);
        }
    }

    /// Closes the window, so that [`run`](super::run) returns.
    pub fn close(&mut self) {
        self.next = Next::Close;
    }
}
