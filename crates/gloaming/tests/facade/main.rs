//! The window's input and clock, the HUD, views and pools, with no display.

mod hud;
mod input;
mod pools;
mod ticks;
mod views;

use gloaming::{prelude::*, window::Frame};

fn frame(width: u32, height: u32) -> Frame {
    Frame::new("", Scene::new(), Camera::new(width, height))
}
