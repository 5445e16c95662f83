//! The window's input and clock, and the HUD, with no display.

mod hud;
mod input;
mod ticks;

use gloaming::{prelude::*, window::Frame};

fn frame(width: u32, height: u32) -> Frame {
    Frame::new("", Scene::new(), Camera::new(width, height))
}
