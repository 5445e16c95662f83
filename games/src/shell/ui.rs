//! The games' common look on the HUD. Sizes and offsets are multiplied by [`scale`].

use gloaming::{
    Fit,
    hud::{Anchor, Panel, Text},
    prelude::*,
    window::Frame,
};

/// The colour of text.
pub const INK: Color = Color::hex(0xf4eee2);
/// The colour of text that matters less.
pub const FAINT: Color = Color::hex(0xc4c0cc);
/// The colour of what lies behind text.
pub const SHADE: Color = Color::hex(0x0a0814);
/// The gap at the edge of the screen.
pub const MARGIN: f32 = 16.0;

/// How much larger than on a small window things are drawn.
pub fn scale(frame: &Frame) -> f32 {
    Fit::Contain.scale(vec2(640.0, 600.0), frame.camera.size).clamp(0.8, 2.0)
}

/// The height of the strip at the bottom that lists the controls, before scaling.
pub fn footer(frame: &Frame) -> f32 {
    if frame.camera.size.x as f32 / scale(frame) < 780.0 { 48.0 } else { 30.0 }
}

/// Text at an offset from an anchor, for `frame.hud.add`.
pub fn text(frame: &Frame, words: impl Into<String>, size: f32, anchor: Anchor, at: Vec2) -> Text {
    let (scale, width) = (scale(frame), frame.camera.size.x as f32);
    let text = Text::new(words).size(size * scale).wrap(width - 2.0 * MARGIN * scale);
    text.color(INK).anchor(anchor).at(at.x * scale, at.y * scale)
}

/// A dark rounded panel at an offset from an anchor, for `frame.hud.add`.
pub fn panel(frame: &Frame, size: Vec2, anchor: Anchor, at: Vec2) -> Panel {
    let scale = scale(frame);
    let panel = Panel::new(size.x * scale, size.y * scale).radius(10.0 * scale);
    panel.color(SHADE.alpha(0.55)).anchor(anchor).at(at.x * scale, at.y * scale)
}

/// Shows a named bar that is `share` full, in a row of the top-right corner.
pub fn gauge(frame: &mut Frame, row: u32, name: &str, share: f32, color: Color) {
    let (size, corner) = (vec2(150.0, 8.0), vec2(-MARGIN, 12.0 + row as f32 * 34.0));
    let bar = |width, inset: f32| {
        let at = corner + vec2(inset - size.x, 19.0 + inset);
        let size = vec2(width, size.y - 2.0 * inset);
        panel(frame, size, Anchor::TOP_RIGHT, at).pivot(Anchor::TOP_LEFT)
    };
    let filled = bar((size.x - 2.0) * share.clamp(0.0, 1.0), 1.0).color(color);
    let (empty, name) = (bar(size.x, 0.0), text(frame, name, 13.0, Anchor::TOP_RIGHT, corner));
    frame.hud.add(empty);
    frame.hud.add(filled);
    frame.hud.add(name);
}

/// Shows a button, and says what it covers of the screen, to test `frame.input.presses()` against.
pub fn button(frame: &mut Frame, label: &str, size: Vec2, anchor: Anchor, at: Vec2) -> Bounds {
    let face = panel(frame, size, anchor, at);
    let bounds = face.bounds(frame.camera.size.as_vec2());
    let is_held = frame.input.presses().iter().any(|press| bounds.contains(press.position));
    let middle = at + size * (0.5 - anchor.0);
    let label = text(frame, label, 15.0, anchor, middle).pivot(Anchor::CENTER);
    frame.hud.add(face.color(INK.alpha(if is_held { 0.35 } else { 0.12 })));
    frame.hud.add(label);
    bounds
}

/// Shows a line of news above the middle of the screen. It fades in its last half second.
pub fn banner(frame: &mut Frame, words: &str, seconds_left: f32) {
    if seconds_left > 0.0 {
        let text = text(frame, words, 28.0, Anchor(vec2(0.5, 0.24)), Vec2::ZERO);
        frame.hud.add(text.color(INK.alpha((seconds_left * 2.0).min(1.0))));
    }
}
