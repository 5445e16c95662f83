//! From keys, the pointer and fingers to what the miner should do.

use gloaming::{
    hud::Anchor,
    prelude::*,
    window::{Frame, Key},
};

use super::hero::Hero;
use crate::ui;

/// Where a bomb lands that is thrown ahead, for a miner who faces right.
pub const AHEAD: Vec2 = vec2(42.0, -10.0);

pub struct Controls {
    /// From -1, leftwards, to 1.
    pub run: f32,
    pub jump: bool,
    /// Where the lamp should point.
    pub look: Vec2,
    /// Where a bomb should land.
    pub throw: Option<Vec2>,
}

impl Controls {
    pub fn read(frame: &mut Frame, hero: &Hero) -> Self {
        let buttons = frame.input.is_touched().then(|| {
            let y = -ui::footer(frame) - 4.0;
            let (left, right) = (Anchor::BOTTOM_LEFT, Anchor::BOTTOM_RIGHT);
            [("Left", left, 12.0), ("Right", left, 108.0), ("Jump", right, -12.0)].map(
                |(label, side, x)| ui::button(frame, label, Vec2::splat(88.0), side, vec2(x, y)),
            )
        });
        let (input, camera) = (&frame.input, &frame.camera);
        let (mut pushed, mut target) = ([false; 3], None);
        for press in input.presses() {
            match buttons.iter().flatten().position(|button| button.contains(press.position)) {
                Some(button) => pushed[button] = true,
                None => target = Some(camera.world_from_screen(press.position, 0.0).truncate()),
            }
        }

        let keys = input.direction();
        let run = keys.x.round() + f32::from(pushed[1]) - f32::from(pushed[0]);
        let facing = if run == 0.0 { hero.gaze.x.signum() } else { run };
        let ahead = hero.position + AHEAD * vec2(facing, 1.0);
        let mouse = frame.pointer_at(0.0).filter(|_| !input.is_touched()).map(Vec3::truncate);
        Self {
            run,
            jump: keys.y > 0.0 || input.held(Key::Space) || pushed[2],
            look: (target.or(mouse).unwrap_or(ahead) - hero.position).normalize_or(hero.gaze),
            throw: target.or((keys.y < 0.0).then_some(ahead)),
        }
    }
}
