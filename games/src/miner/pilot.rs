//! Plays with the keys and the mouse: throws a bomb ahead, drops into its crater, and heads for gems.

use gloaming::{
    prelude::*,
    window::{Event, Frame, Key},
};

use super::{bombs::Bombs, controls::AHEAD, gems::Gems, hero::Hero};
use crate::pilot;

#[derive(Default)]
pub struct Pilot {
    /// The middle of the last crater.
    crater: f32,
    ticks_since_blast: u32,
    is_going_left: bool,
}

impl Pilot {
    pub fn play(&mut self, frame: &Frame, hero: &Hero, bombs: &Bombs, gems: &Gems) -> Vec<Event> {
        let here = hero.position;
        self.ticks_since_blast += 1;
        if let Some(bomb) = bombs.latest() {
            (self.crater, self.ticks_since_blast) = (bomb.x, 0);
        }
        let way = if self.ticks_since_blast > 0 { self.crater - here.x } else { 0.0 };
        let mut events = Vec::from_iter(pilot::hold(frame, Key::KeyA, way < -5.0));
        events.extend(pilot::hold(frame, Key::KeyD, way > 5.0));

        let has_arrived = way.abs() < 9.0 && self.ticks_since_blast > 12;
        let throws = hero.is_standing() && (has_arrived || self.ticks_since_blast > 50);
        if throws {
            let below = gems.positions().filter(|gem| gem.y < here.y - 20.0);
            let nearest = below.min_by_key(|gem| gem.distance(here) as u32);
            self.is_going_left = nearest.map_or(0.0, |gem| gem.x) < here.x;
        }
        let ahead = here + AHEAD * vec2(if self.is_going_left { -1.0 } else { 1.0 }, 1.0);
        match throws {
            true => events.extend(pilot::click(frame, ahead)),
            false => events.push(pilot::point(frame, ahead - Vec2::Y * 12.0)),
        }
        events
    }
}
