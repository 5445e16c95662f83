//! Gathers a window's events into what a frame asks about.

use super::{Button, Event, Key};
use crate::glam::{Vec2, vec2};

/// The keys, the pointer, the wheel and fingers. A [`Key`] names a place on a US keyboard, in any
/// layout. The first finger down acts as the pointer too, with its left button held.
#[derive(Default)]
pub struct Input {
    keys: Switches<Key>,
    buttons: Switches<Button>,
    strokes: Vec<Key>,
    pointer: Option<Vec2>,
    drag: Vec2,
    wheel: f32,
    presses: Vec<Press>,
    leading_finger: Option<u64>,
    is_touched: bool,
}

/// A finger on the screen, or the pointer with its left button down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// The same for as long as it is down.
    pub id: u64,
    /// Where it is on the camera's screen.
    pub position: Vec2,
    /// Whether it came down since the frame before.
    pub is_new: bool,
    is_lifted: bool,
}

impl Press {
    /// The `id` of the mouse.
    pub const MOUSE: u64 = u64::MAX;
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
    fn push(&mut self, switch: T) {
        if !self.down.contains(&switch) {
            self.down.push(switch);
            self.pressed.push(switch);
        }
    }

    fn release(&mut self, switch: T) {
        self.down.retain(|&other| other != switch);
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

    /// Every finger on the screen, and the pointer while its left button is down, oldest first.
    /// A tap that fell between two frames is there for one.
    pub fn presses(&self) -> &[Press] {
        &self.presses
    }

    /// Whether a finger has been used since any key or mouse button, so that a game should show
    /// buttons of its own.
    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    /// Takes in something that the player did. A window calls this, and so can a script or a test.
    pub fn feed(&mut self, event: Event) {
        self.is_touched = match event {
            Event::FingerAt(..) => true,
            Event::KeyDown(_) | Event::ButtonDown(_) => false,
            _ => self.is_touched,
        };
        match event {
            Event::KeyDown(key) => {
                self.keys.push(key);
                self.strokes.push(key);
            }
            Event::KeyUp(key) => self.keys.release(key),
            Event::ButtonDown(button) => {
                self.buttons.push(button);
                if let (Button::Left, Some(at)) = (button, self.pointer) {
                    self.press(Press::MOUSE, at);
                }
            }
            Event::ButtonUp(button) => {
                self.buttons.release(button);
                if button == Button::Left {
                    self.lift(Press::MOUSE);
                }
            }
            Event::PointerAt(at) => {
                self.point(at);
                if self.buttons.down.contains(&Button::Left) && self.leading_finger.is_none() {
                    self.press(Press::MOUSE, at);
                }
            }
            Event::PointerLeft => self.pointer = None,
            Event::Wheel(notches) => self.wheel += notches,
            Event::FingerAt(id, at) => self.touch(id, at),
            Event::FingerUp(id) => self.lift(id),
            // Their release will go to another window.
            Event::Blurred => {
                self.keys.down.clear();
                self.buttons.down.clear();
                self.lift(Press::MOUSE);
            }
        }
    }

    /// The first finger down also stands for the pointer and its left button.
    fn touch(&mut self, id: u64, at: Vec2) {
        if self.presses.iter().all(|press| press.is_lifted) {
            (self.leading_finger, self.pointer) = (Some(id), Some(at));
            self.buttons.push(Button::Left);
        } else if self.leading_finger == Some(id) {
            self.point(at);
        }
        self.press(id, at);
    }

    fn point(&mut self, at: Vec2) {
        if self.is_dragging() {
            self.drag += at - self.pointer.unwrap_or(at);
        }
        self.pointer = Some(at);
    }

    fn press(&mut self, id: u64, position: Vec2) {
        match self.presses.iter_mut().find(|press| press.id == id && !press.is_lifted) {
            Some(press) => press.position = position,
            None => {
                self.presses.retain(|press| press.id != id);
                self.presses.push(Press { id, position, is_new: true, is_lifted: false });
            }
        }
    }

    fn lift(&mut self, id: u64) {
        self.presses.iter_mut().for_each(|press| press.is_lifted |= press.id == id);
        self.presses.retain(|press| press.is_new || !press.is_lifted);
        if self.leading_finger == Some(id) {
            self.buttons.release(Button::Left);
        }
    }

    pub(super) fn is_dragging(&self) -> bool {
        !self.buttons.down.is_empty()
    }

    /// A key is down, though it was never struck.
    pub(super) fn find_held(&mut self, key: Key) {
        self.keys.release(key);
        self.keys.down.push(key);
    }

    /// Forgets what is new, and keeps what is held. A [`Frame`](super::Frame) does so after each
    /// update. Call it sooner to keep a click that a menu took from reaching the game.
    pub fn end_frame(&mut self) {
        self.keys.pressed.clear();
        self.buttons.pressed.clear();
        self.strokes.clear();
        (self.drag, self.wheel) = (Vec2::ZERO, 0.0);
        self.presses.retain(|press| !press.is_lifted);
        self.presses.iter_mut().for_each(|press| press.is_new = false);
        let presses = &self.presses;
        if self.leading_finger.take_if(|id| presses.iter().all(|press| press.id != *id)).is_some() {
            self.pointer = None;
        }
    }
}
