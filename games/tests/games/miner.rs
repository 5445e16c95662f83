use gloaming::{
    prelude::*,
    window::{Event, Key},
};
use gloaming_games::{Game, miner::Miner, pilot};

use crate::table::Table;

fn start(width: u32, height: u32) -> Table<Miner> {
    let mut table = Table::new(width, height, |frame| Miner::new(1, frame));
    table.wait(20);
    table
}

fn drops(table: &Table<Miner>) -> &[Vec2] {
    &table.frame.scene.iter::<Fluid>().next().unwrap().1.points
}

#[test]
fn a_bomb_opens_the_ground_and_light_then_passes() {
    let mut table = start(640, 360);
    let (buried, deeper) = (vec2(80.0, -36.0), vec2(80.0, -95.0));
    let lamp = table.frame.scene.add(Light::point(400.0).at(80.0, 60.0));
    let is_lit =
        |table: &Table<Miner>, at: Vec2| table.frame.scene.world().reaches(lamp, at.extend(0.0));
    assert!(table.game.is_ground(buried) && !is_lit(&table, buried));

    let throw = pilot::click(&table.frame, vec2(80.0, 4.0));
    table.act(throw);
    table.wait(60);
    assert!(!table.game.is_ground(buried));
    assert!(table.frame.scene.iter::<Debris>().any(|(_, rubble)| rubble.pieces.len() > 3));
    // The rubble casts shadows too, while it lasts.
    table.wait(160);
    assert!(is_lit(&table, buried));
    assert!(table.game.is_ground(deeper) && !is_lit(&table, deeper));

    table.act([Event::KeyDown(Key::KeyD)]);
    table.wait(45);
    table.act([Event::KeyUp(Key::KeyD)]);
    table.wait(30);
    assert!(table.game.position().y < -16.0 && table.game.score() > 0, "{}", table.game.position());
}

#[test]
fn fingers_run_jump_and_throw() {
    let mut table = start(390, 844);
    let (right, jump) = (vec2(120.0, 760.0), vec2(345.0, 760.0));
    let before = table.game.position();
    table.act([Event::FingerAt(1, right), Event::FingerAt(2, jump)]);
    table.wait(20);
    let way = table.game.position() - before;
    assert!(way.x > 20.0 && way.y > 50.0, "{way}");
    table.act([Event::FingerUp(1), Event::FingerUp(2)]);
    table.wait(60);
    assert!(
        (-9..9).all(|x| table.game.is_ground(vec2(x as f32 * 16.0, -10.0))),
        "buttons throw nothing"
    );

    let target = table.screen(vec2(-50.0, 0.0));
    table.act([Event::FingerAt(3, target), Event::FingerUp(3)]);
    table.wait(60);
    assert!(!table.game.is_ground(vec2(-50.0, -10.0)));
}

#[test]
fn waste_flows_over_the_ground_and_ends_a_miner_who_waits() {
    let mut table = start(640, 360);
    while table.game.ending().is_none() {
        assert!(table.frame.time < 30.0, "the suit still has {}", table.game.suit());
        table.wait(30);
        let sunk =
            drops(&table).iter().filter(|&&drop| drop.y > -60.0 && table.game.is_ground(drop));
        assert_eq!(sunk.count(), 0);
    }
    assert!(table.frame.time > 5.0, "there is time to get going");
    assert!(drops(&table).iter().any(|drop| drop.distance(table.game.position()) < 16.0));
}

#[test]
fn the_ground_goes_on_and_what_is_left_behind_is_forgotten() {
    let mut table = start(640, 360);
    while table.game.position().y > -900.0 {
        assert!(
            table.frame.time < 40.0 && table.game.ending().is_none(),
            "stuck at {}",
            table.game.position()
        );
        table.autoplay(30);
    }
    let level = table.game.position().y;
    assert!(
        table.game.is_ground(vec2(500.0, level - 400.0))
            && !table.game.is_ground(vec2(500.0, -100.0))
    );
    assert!(table.frame.scene.count::<Image>() < 110, "{}", table.frame.scene.count::<Image>());
    assert!(drops(&table).iter().all(|drop| drop.y < level + 700.0));
}
