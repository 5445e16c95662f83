//! What a player can do, and how winit says it.

use winit::{
    event::{KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::PhysicalKey,
};

use super::{Button, Input, Key, viewport::Viewport};
use crate::glam::{Vec2, vec2};

/// How far a touchpad scrolls, in logical pixels, for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 50.0;

/// Something that a player does. Places are on the camera's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key goes down, or repeats if it is down already.
    KeyDown(Key),
    /// A key comes up.
    KeyUp(Key),
    /// A mouse button goes down.
    ButtonDown(Button),
    /// A mouse button comes up.
    ButtonUp(Button),
    /// The pointer moves here.
    PointerAt(Vec2),
    /// The pointer leaves the window.
    PointerLeft,
    /// The wheel turns this many notches away from the player.
    Wheel(f32),
    /// The finger with this number comes down here, or moves here.
    FingerAt(u64, Vec2),
    /// The finger with this number lifts.
    FingerUp(u64),
    /// The window loses the focus, so that nothing is held any more.
    Blurred,
}

pub(super) fn deliver(event: &WindowEvent, viewport: Viewport, input: &mut Input) {
    let pixel = |at: winit::dpi::PhysicalPosition<f64>| vec2(at.x as f32, at.y as f32);
    let event = match *event {
        WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
            is_synthetic,
            ..
        } => match state.is_pressed() {
            // A key that was already down when the window got the focus was not meant for it.
            true if is_synthetic => return input.find_held(key),
            true if repeat => Event::KeyDown(key),
            true => {
                // A busy window may have found it held before it hears of the stroke.
                input.feed(Event::KeyUp(key));
                Event::KeyDown(key)
            }
            false => Event::KeyUp(key),
        },
        WindowEvent::MouseInput { button, state, .. } => match state.is_pressed() {
            true => Event::ButtonDown(button),
            false => Event::ButtonUp(button),
        },
        // X11 says where the pointer is when a window gets the focus, wherever that may be.
        WindowEvent::CursorMoved { position, .. }
            if input.is_dragging() || viewport.contains(pixel(position)) =>
        {
            Event::PointerAt(viewport.logical_point(pixel(position)))
        }
        WindowEvent::CursorMoved { .. } | WindowEvent::CursorLeft { .. } => Event::PointerLeft,
        WindowEvent::MouseWheel { delta, .. } => Event::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(by) => pixel(by).y / viewport.scale / PIXELS_A_NOTCH,
        }),
        WindowEvent::Touch(touch) => match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => {
                Event::FingerAt(touch.id, viewport.logical_point(pixel(touch.location)))
            }
            TouchPhase::Ended | TouchPhase::Cancelled => Event::FingerUp(touch.id),
        },
        WindowEvent::Focused(false) => Event::Blurred,
        _ => return,
    };
    input.feed(event);
}
