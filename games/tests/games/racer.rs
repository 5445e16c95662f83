use std::collections::BTreeSet;

use gloaming::{
    prelude::*,
    window::{Event, Key},
};
use gloaming_games::{Game, racer::Racer};

use crate::table::Table;

fn start(seed: u64) -> Table<Racer> {
    Table::new(640, 360, |frame| Racer::new(seed, frame))
}

#[test]
fn an_empty_battery_ends_the_run() {
    let mut table = start(1);
    table.frame.input.feed(Event::KeyDown(Key::ArrowRight));
    while table.game.ending().is_none() {
        assert!(table.frame.time < 90.0, "it still has {}", table.game.charge());
        table.wait(1);
    }
    assert_eq!((table.game.ending(), table.game.charge()), (Some("Out of charge"), 0.0));
    let (score, place) = (table.game.score(), table.game.position());
    table.wait(120);
    assert!(table.game.score() == score && table.game.position().distance(place) < 30.0);
}

#[test]
fn braking_wins_back_some_of_what_driving_took() {
    let mut table = start(1);
    let (right, left) = (vec2(600.0, 100.0), vec2(40.0, 100.0));
    let full = table.game.charge();
    table.act([Event::FingerAt(0, right)]);
    table.wait(60);
    let low = table.game.charge();
    assert!(
        table.game.position().x > 80.0 && low < full - 0.03,
        "{} with {low}",
        table.game.position()
    );
    table.act([Event::FingerAt(0, left)]);
    table.wait(45);
    assert!(
        table.game.charge() > low + 0.01 && table.game.charge() < full,
        "{}",
        table.game.charge()
    );
}

#[test]
fn the_headlamps_come_on_at_night_on_a_road_with_no_end() {
    let mut table = start(2);
    let beam = |table: &Table<Racer>| {
        let lamps = table.frame.scene.iter::<Light>().filter(|(_, lamp)| lamp.range > 400.0);
        let ahead = (table.game.position() + vec2(70.0, 0.0)).extend(0.0);
        lamps.map(|(lamp, _)| table.frame.scene.world().light_from(lamp, ahead).x).sum::<f32>()
    };
    table.wait(1);
    assert_eq!(beam(&table), 0.0);
    let (mut brightest, mut ambient) = (0.0, table.frame.scene.ambient());
    for _ in 0..300 {
        table.autoplay(5);
        let before = std::mem::replace(&mut ambient, table.frame.scene.ambient());
        assert!(before.to_vec4().abs_diff_eq(ambient.to_vec4(), 0.01), "dusk is smooth");
        brightest = beam(&table).max(brightest);
    }
    assert!(brightest > 1.0 && ambient.r < 0.3);
    assert!(table.game.ending().is_none() && table.frame.hud.texts().any(|text| text == "Stage 2"));
    assert!(table.frame.scene.count::<Sprite>() < 220 && table.frame.scene.count::<Image>() < 110);
}

#[test]
fn a_car_that_is_left_on_a_hill_does_not_roll_off_the_road_behind_it() {
    let mut table = start(1);
    let climbed = (0..40).any(|_| {
        let before = table.game.position();
        table.autoplay(30);
        table.game.position().y > before.y + 20.0
    });
    assert!(climbed, "the road has a hill");
    table.act([Event::KeyUp(Key::ArrowRight), Event::KeyUp(Key::ArrowLeft)]);
    let left_at = table.game.position().x;
    table.wait(600);
    assert!(table.game.position().x > left_at - 30.0, "{left_at}, then {}", table.game.position());
}

#[test]
fn a_seed_gives_the_same_road_by_day_and_by_night() {
    let roadside = |idle_ticks| {
        let mut table = start(3);
        table.wait(idle_ticks);
        while table.game.position().x < 500.0 {
            assert!(table.game.ending().is_none());
            table.autoplay(1);
        }
        // The sky's sprites are nearer to the origin.
        let places = table.frame.scene.iter::<Sprite>().map(|(_, it)| it.position.x as i32);
        BTreeSet::from_iter(places.filter(|x| (1100..1400).contains(x)))
    };
    let by_day = roadside(0);
    assert!(by_day.len() > 8, "{by_day:?}");
    assert_eq!(roadside(1000), by_day);
}
