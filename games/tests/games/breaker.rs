use gloaming::{
    prelude::*,
    window::{Event, Key},
};
use gloaming_games::{
    Game,
    breaker::{Breaker, Form, Home, LEVELS, Level, METRE},
    pilot::tap,
};

use crate::table::Table;

/// Close over the paddle, where no serve misses it.
const TARGET: Vec2 = vec2(0.0, 4.2);
const ASIDE: Vec2 = vec2(-6.0, 18.0);

fn served(levels: &'static [Level]) -> Table<Breaker> {
    let mut table = Table::new(1280, 720, |frame| Breaker::new(1, frame, levels));
    table.act(tap(Key::Space));
    table
}

#[test]
fn the_last_brick_ends_a_level() {
    let mut table = served(&[("One", |_| vec![Home::new(Form::Shell, 0, TARGET)]), LEVELS[1]]);
    table.wait(14);
    assert_eq!((table.game.level(), table.game.bricks_left()), (0, 1), "a shell takes two hits");
    for _ in 0..600 {
        let events = table.game.pilot(&table.frame);
        table.act(events);
        if table.game.level() == 1 {
            break;
        }
    }
    assert_eq!((table.game.level(), table.game.score()), (1, 110));
    assert!(table.game.bricks_left() > 30);
}

#[test]
fn a_broken_brick_falls_and_dissolves() {
    let mut table =
        served(&[("", |_| [TARGET, ASIDE].map(|at| Home::new(Form::Pill, 0, at)).into())]);
    table.wait_until(20, |game| game.bricks_left() == 1);
    let sprites = table.frame.scene.count::<Sprite>();
    table.wait(50);
    let melting = table.frame.scene.iter::<Sprite>().find(|it| it.1.dissolve.amount > 0.5);
    assert!(melting.unwrap().1.position.truncate().distance(TARGET * METRE) > 20.0);
    table.wait(40);
    assert_eq!(table.frame.scene.count::<Sprite>(), sprites - 1);
}

#[test]
fn a_nova_takes_its_neighbours_and_a_star_frees_a_ball() {
    let mut table = served(&[("", |_| {
        let star = Home::new(Form::Star, 0, TARGET + Vec2::Y * 2.0);
        vec![Home::new(Form::Nova, 0, TARGET), star, Home::new(Form::Pearl, 0, ASIDE)]
    })]);
    table.wait_until(20, |game| game.score() > 0);
    assert_eq!((table.game.bricks_left(), table.game.balls().count()), (1, 2));
}

#[test]
fn the_ball_is_the_lamp_and_bricks_shade_it() {
    let mut table = Table::new(1280, 720, |frame| {
        Breaker::new(1, frame, &[("", |_| vec![Home::new(Form::Pill, 0, TARGET)])])
    });
    table.wait(60);
    let world = table.frame.scene.world();
    let lamps = |x: f32| world.lamps_reaching(vec3(x, 7.0, 0.0) * METRE).len();
    assert_eq!([lamps(0.0), lamps(5.0)], [0, 1]);
}

#[test]
fn three_lost_balls_end_the_run() {
    let mut table = served(&[("", |_| vec![Home::new(Form::Pearl, 0, vec2(15.0, 19.0))])]);
    for lost in 1..=3 {
        assert_eq!(table.game.ending(), None, "before ball {lost}");
        // A finger takes the paddle out of the way.
        table.act([Event::FingerAt(0, vec2(0.0, 600.0))]);
        table.wait_until(400, |game| game.balls().count() == 0);
        table.act([Event::FingerAt(0, vec2(640.0, 600.0))]);
        table.wait(30);
        table.act([Event::FingerUp(0)]);
        table.act(tap(Key::Space));
    }
    assert!(table.game.ending().is_some());
}

#[test]
fn every_level_lies_within_a_field_of_any_shape_and_no_ball_leaves_it() {
    for (level, (width, half)) in
        (0..LEVELS.len()).flat_map(|it| [(it, (360, 7.0)), (it, (1920, 16.0))])
    {
        let mut table = Table::new(width, 720, |frame| Breaker::new(2, frame, &LEVELS[level..]));
        assert!(table.game.bricks_left() >= 18, "{}", LEVELS[level].0);
        for (_, sprite) in
            table.frame.scene.iter::<Sprite>().filter(|it| it.1.dissolve.amount > 0.0)
        {
            let at = sprite.position / METRE;
            assert!(at.x.abs() < half - 0.5 && (6.0..19.5).contains(&at.y), "{at}");
        }
        for _ in 0..150 {
            let events = table.game.pilot(&table.frame);
            table.act(events);
            assert!(table.game.balls().all(|at| at.x.abs() < half && at.y < 20.0));
        }
    }
}
