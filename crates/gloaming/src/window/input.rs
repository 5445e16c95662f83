//! Gathers a window's events into what a frame asks about.

use winit::{
    event::{KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::PhysicalKey,
};

use super::{Button, Key, viewport::Viewport};
use crate::glam::{Vec2, vec2};

/// How far a touchpad scrolls, in logical pixels, for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 50.0;

/// The keys, the pointer and the wheel. A [`Key`] names a place on a US keyboard, in any layout.
#[derive(Default)]
pub struct Input {
    keys: Switches<Key>,
    buttons: Switches<Button>,
    strokes: Vec<Key>,
    pointer: Option<Vec2>,
    drag: Vec2,
    wheel: f32,
}

/// Things that go down and up.
struct Switches<T> {
    down: Vec<T>,
    pressed: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { down: Vec::new(), pressed: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    fn set(&mut self, switch: T, is_down: bool, is_new: bool) {
        self.down.retain(|&other| other != switch);
        self.down.extend(is_down.then_some(switch));
        self.pressed.extend((is_down && is_new).then_some(switch));
    }

    /// A tap that fell between two frames counts for one.
    fn held(&self, switch: T) -> bool {
        self.down.contains(&switch) || self.pressed.contains(&switch)
    }
}

impl Input {
    /// Whether a key is down.
    pub fn held(&self, key: Key) -> bool {
        self.keys.held(key)
    }

    /// Whether a key went down since the frame before.
    pub fn pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// The keys struck since the frame before, in order, with the repeats of a held one.
    pub fn strokes(&self) -> &[Key] {
        &self.strokes
    }

    /// Where the arrow keys or WASD point: a unit vector with y northwards, or zero.
    pub fn direction(&self) -> Vec2 {
        let either = |arrow, letter| f32::from(self.held(arrow) || self.held(letter));
        let east = either(Key::ArrowRight, Key::KeyD) - either(Key::ArrowLeft, Key::KeyA);
        let north = either(Key::ArrowUp, Key::KeyW) - either(Key::ArrowDown, Key::KeyS);
        vec2(east, north).normalize_or_zero()
    }

    /// Whether a mouse button is down.
    pub fn button_held(&self, button: Button) -> bool {
        self.buttons.held(button)
    }

    /// Whether a mouse button went down since the frame before.
    pub fn clicked(&self, button: Button) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Where the pointer is on the camera's screen, while it is in the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How far the pointer moved with any button down, since the frame before.
    pub fn drag(&self) -> Vec2 {
        self.drag
    }

    /// How many notches the wheel turned away from the user, since the frame before.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    pub(super) fn take(&mut self, event: &WindowEvent, viewport: Viewport) {
        match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                // A key that was already down when the window got the focus was not meant for it.
                self.keys.set(key, state.is_pressed(), !repeat && !is_synthetic);
                self.strokes.extend((state.is_pressed() && !is_synthetic).then_some(key));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.buttons.set(button, state.is_pressed(), true);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let point = vec2(position.x as f32, position.y as f32);
                let now = viewport.logical_point(point);
                let is_dragging = !self.buttons.down.is_empty();
                if is_dragging {
                    self.drag += now - self.pointer.unwrap_or(now);
                }
                // X11 says where the pointer is when a window gets the focus, wherever that may be.
                self.pointer = (is_dragging || viewport.contains(point)).then_some(now);
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(by) => {
                        by.y as f32 / viewport.scale / PIXELS_A_NOTCH
                    }
                };
            }
            // Their release will go to another window.
            WindowEvent::Focused(false) => {
                self.keys.down.clear();
                self.buttons.down.clear();
            }
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.keys.pressed.clear();
        self.buttons.pressed.clear();
        self.strokes.clear();
        (self.drag, self.wheel) = (Vec2::ZERO, 0.0);
    }
}
