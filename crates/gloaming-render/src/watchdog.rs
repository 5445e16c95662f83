//! Notices that a device has been lost: to a driver's reset, a phone's sleep or a browser's whim.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// Watches a device for its loss. After one, start another and call
/// [`Renderer::renew`](crate::Renderer::renew).
pub struct Watchdog {
    device: wgpu::Device,
    is_lost: Arc<AtomicBool>,
}

impl Watchdog {
    /// Takes the device's one callback for its loss.
    pub fn new(device: &wgpu::Device) -> Self {
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Self { device: device.clone(), is_lost }
    }

    /// Runs a frame's work, and gives its result unless the device is lost by its end.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        if self.is_lost(wgpu::PollType::Poll) {
            return None;
        }
        // wgpu panics in some calls if the device goes in the middle of a frame.
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        let wait = match outcome {
            Ok(_) => wgpu::PollType::Poll,
            Err(_) => wgpu::PollType::wait_indefinitely(),
        };
        (!self.is_lost(wait)).then(|| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// wgpu tells of a loss only when it is polled, and may panic as it does.
    fn is_lost(&self, wait: wgpu::PollType) -> bool {
        if !self.is_lost.load(Ordering::Relaxed) {
            drop(panic::catch_unwind(AssertUnwindSafe(|| self.device.poll(wait))));
        }
        self.is_lost.load(Ordering::Relaxed)
    }
}
