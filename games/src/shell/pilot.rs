//! The moves of a player, for a [`Game::pilot`](super::Game::pilot).

use gloaming::{
    prelude::*,
    window::{Button, Event, Frame, Key},
};

/// Strikes a key.
pub fn tap(key: Key) -> [Event; 2] {
    [Event::KeyDown(key), Event::KeyUp(key)]
}

/// Puts a key down or up, unless it is so already.
pub fn hold(frame: &Frame, key: Key, is_down: bool) -> Option<Event> {
    let event = if is_down { Event::KeyDown(key) } else { Event::KeyUp(key) };
    (frame.input.held(key) != is_down).then_some(event)
}

/// Moves the pointer over a point on the ground.
pub fn point(frame: &Frame, at: Vec2) -> Event {
    Event::PointerAt(frame.camera.screen_from_world(at.extend(0.0)))
}

/// Clicks on a point on the ground.
pub fn click(frame: &Frame, at: Vec2) -> [Event; 3] {
    [point(frame, at), Event::ButtonDown(Button::Left), Event::ButtonUp(Button::Left)]
}
