//! The frame time in the page's corner.

use gloaming::{wgpu::Backend, window::Frame};
use web_time::Instant;

use crate::dom;

/// The time is a mean over at least this many seconds.
const PERIOD: f32 = 0.5;

#[derive(Default)]
pub struct Pace {
    /// When the period began, and how many pictures there had been.
    start: Option<(Instant, u64)>,
}

impl Pace {
    pub fn update(&mut self, frame: &Frame) {
        let now = (Instant::now(), frame.pictures());
        let (began, before) = *self.start.get_or_insert(now);
        let seconds = (now.0 - began).as_secs_f32();
        if seconds < PERIOD {
            return;
        }
        self.start = Some(now);
        let backend = match frame.gpu().map(|gpu| gpu.adapter.get_info().backend) {
            None => return dom::write("pace", "waiting for the GPU"),
            Some(Backend::Gl) => "WebGL2",
            Some(_) => "WebGPU",
        };
        let time = match now.1 - before {
            0 => "still".into(),
            pictures => format!("{:.1} ms a frame", seconds * 1000.0 / pictures as f32),
        };
        dom::write("pace", &format!("{time} · {backend}"));
    }
}
