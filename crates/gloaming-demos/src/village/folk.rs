//! Villagers on their rounds.

use gloaming_scene::{Handle, Scene, Sprite, glam::Vec2};

use super::{green::caster, plan::TEMPLE};
use crate::{
    art::{
        paint_all,
        palette::*,
        people,
        village::folk::{Dress, villager},
    },
    walker::{self, Stride},
};

/// Units a second: about the pace of the walk cycle's feet.
const SPEED: f64 = 17.0;

/// From the square, up the steps and the aisle, over the pulpit and back. It is measured from
/// the temple.
const SERVICE: [(f32, f32); 19] = [
    (-3.0, -6.0),
    (-3.0, 30.0),
    (-3.0, 62.0),
    (-4.0, 92.0),
    (-20.0, 103.0),
    (-50.0, 104.0),
    (-60.0, 116.0),
    (-48.0, 128.0),
    (0.0, 128.0),
    (48.0, 128.0),
    (60.0, 116.0),
    (50.0, 104.0),
    (20.0, 103.0),
    (4.0, 92.0),
    (3.0, 62.0),
    (3.0, 30.0),
    (6.0, -6.0),
    (30.0, -50.0),
    (-30.0, -50.0),
];
/// Behind the western houses, and back before them.
const WEST: [(f32, f32); 9] = [
    (-70.0, -10.0),
    (-200.0, 6.0),
    (-320.0, -40.0),
    (-420.0, -30.0),
    (-560.0, -60.0),
    (-556.0, -150.0),
    (-400.0, -174.0),
    (-150.0, -182.0),
    (-24.0, -130.0),
];
/// Round the bakery.
const EAST: [(f32, f32); 8] = [
    (46.0, -20.0),
    (150.0, 8.0),
    (280.0, -30.0),
    (384.0, -50.0),
    (392.0, -160.0),
    (290.0, -180.0),
    (110.0, -188.0),
    (20.0, -140.0),
];
/// Up and down the street.
const STREET: [(f32, f32); 12] = [
    (-560.0, 10.0),
    (-360.0, 10.0),
    (-150.0, 12.0),
    (0.0, 10.0),
    (240.0, 10.0),
    (460.0, -6.0),
    (500.0, 8.0),
    (460.0, 24.0),
    (200.0, 28.0),
    (-100.0, 26.0),
    (-540.0, 42.0),
    (-590.0, 28.0),
];

/// Each one's sprite, route, and head start along it.
pub struct Folk(Vec<(Handle<Sprite>, Vec<Vec2>, f64)>);

impl Folk {
    pub fn new(scene: &mut Scene) -> Self {
        paint_all! {
            priest = villager(Dress::Priest, &VIOLET, &BONE), traveller = people::hero(false).crisp(3),
            farmer = villager(Dress::Farmer, &BLUE, &BARK), miller = villager(Dress::Farmer, &COPPER, &AMBER),
            baker = villager(Dress::Goodwife, &RED, &GOLD), weaver = villager(Dress::Goodwife, &AMBER, &BARK),
        }
        let service = SERVICE.map(|stop| (TEMPLE + Vec2::from(stop)).into());
        let mut all = Vec::new();
        for (painting, stops, starts) in [
            (priest, &service[..], &[0.0][..]),
            (traveller, &STREET, &[500.0]),
            (farmer, &WEST, &[150.0, 900.0]),
            (miller, &EAST, &[20.0, 640.0]),
            (baker, &STREET, &[860.0, 1750.0]),
            (weaver, &WEST, &[1040.0]),
        ] {
            let sprite = caster(scene, painting).on_platforms(true).visitor(true);
            all.extend(
                starts
                    .iter()
                    .map(|&start| (scene.add(sprite.clone()), walker::route(stops), start)),
            );
        }
        Self(all)
    }

    pub fn pose(&self, scene: &mut Scene) {
        for (sprite, route, start) in &self.0 {
            Stride::along(route, start + scene.time * SPEED).carry(scene, *sprite);
        }
    }
}
