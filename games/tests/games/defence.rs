use gloaming::{
    prelude::*,
    window::{Button, Event, Frame, Key},
};
use gloaming_games::{
    Game, TICK,
    defence::{Battle, CELL, Defence, Element, Element::*, Enemy, Mix, Plot, stress},
    pilot::{click, tap},
};

use crate::table::Table;

/// An empty field that no wave comes to. Its heart is at (10, 5).
fn quiet() -> Battle {
    let mut battle = Battle::new(1, ivec2(21, 11));
    battle.clock = -1000.0;
    battle
}

fn table(width: u32, height: u32) -> Table<Defence> {
    let mut table = Table::new(width, height, |frame| Defence::new(1, frame));
    table.game.battle = Battle::new(1, table.game.battle.map.size);
    table
}

fn tower(element: Element) -> Plot {
    Plot::Tower(Mix(element, None))
}

/// The cells that the only enemy walks through, until it is gone.
fn walk(battle: &mut Battle) -> Vec<IVec2> {
    let step = |_| {
        battle.step();
        Some(battle.enemies().first()?.at.as_ivec2())
    };
    (0..2000).map_while(step).collect()
}

#[test]
fn a_new_wall_re_routes_an_enemy_that_is_on_its_way() {
    let [mut open, mut walled] = [quiet(), quiet()];
    for battle in [&mut open, &mut walled] {
        battle.summon(Enemy::new(Air, vec2(1.5, 5.5), 1.0));
        (0..60).for_each(|_| battle.step());
    }
    (0..10).for_each(|y| walled.build(ivec2(6, y), Plot::Wall).unwrap());
    let (direct, detour) = (walk(&mut open), walk(&mut walled));
    assert!(direct.iter().all(|cell| (4..=6).contains(&cell.y)));
    assert!(detour.iter().filter(|cell| cell.x == 6).all(|cell| cell.y == 10), "through the gap");
    assert_eq!([open.heart, walled.heart], [99, 99], "both arrive");
}

#[test]
fn nothing_can_be_shut_off_from_the_heart() {
    let mut battle = quiet();
    (0..10).for_each(|y| battle.build(ivec2(6, y), Plot::Wall).unwrap());
    let gold = battle.gold;
    assert!(battle.build(ivec2(6, 10), Plot::Wall).is_err(), "two camps");
    assert_eq!((battle.gold, battle.map.plot(ivec2(6, 10))), (gold, Plot::Open));

    battle.summon(Enemy::new(Air, vec2(14.5, 0.5), 1.0));
    let built =
        [(13, 0), (15, 0), (14, 1)].map(|cell| battle.build(cell.into(), Plot::Wall).is_ok());
    assert_eq!(built, [true, true, false], "an enemy");
}

#[test]
fn a_crowd_gets_through_any_maze_and_never_through_a_wall() {
    for seed in 0..3 {
        let (mut battle, mut random) = (quiet(), fastrand::Rng::with_seed(seed));
        for _ in 0..90 {
            battle.build(ivec2(random.i32(0..21), random.i32(0..11)), Plot::Wall).ok();
        }
        for (element, camp) in Element::ALL.into_iter().zip(battle.map.camps()).cycle().take(80) {
            battle.summon(Enemy::new(
                element,
                camp.as_vec2() + vec2(random.f32(), random.f32()),
                1.0,
            ));
        }
        for _ in 0..3000 {
            battle.step();
            assert!(
                battle
                    .enemies()
                    .iter()
                    .all(|it| battle.map.plot(it.at.floor().as_ivec2()) == Plot::Open)
            );
        }
        assert_eq!(battle.heart, 20, "seed {seed}");
    }
}

/// The damage of a tower's first shot to an enemy.
fn first_hit(elements: &[Element], enemy: Element) -> f32 {
    let mut battle = quiet();
    elements.iter().for_each(|&it| battle.build(ivec2(5, 7), tower(it)).unwrap());
    battle.summon(Enemy::new(enemy, vec2(4.5, 5.5), 100.0));
    let damage = |_| {
        battle.step();
        Some(100.0 - battle.enemies()[0].health).filter(|damage| *damage > 0.0)
    };
    (0..120).find_map(damage).unwrap()
}

#[test]
fn each_element_is_strong_against_one_and_weak_against_another() {
    for (strong, weak) in [(Water, Fire), (Fire, Air), (Air, Earth), (Earth, Water)] {
        assert_eq!(first_hit(&[strong], weak), 2.0);
        assert_eq!(first_hit(&[weak], strong), 0.5);
        assert_eq!(first_hit(&[strong], strong), 1.0);
    }
}

#[test]
fn a_mixed_tower_has_the_strengths_of_both() {
    let steam = Element::ALL.map(|enemy| first_hit(&[Fire, Water], enemy));
    let [fire, air, earth, water] = steam;
    assert!(
        fire == air && earth == water && (fire - 2.0 * earth).abs() < 1e-3 && earth > 1.0,
        "{steam:?}"
    );
}

#[test]
fn a_spell_mixes_the_last_two_elements_and_must_recharge() {
    let mut table = table(1280, 720);
    table.act(tap(Key::Digit2));
    table.act(tap(Key::Digit3));
    assert!(table.frame.hud.texts().any(|text| text == "Sand"));
    let at = vec2(8.5, 7.5);
    for (element, at) in [(Earth, at), (Water, at), (Fire, at), (Earth, at + 4.0)] {
        table.game.battle.summon(Enemy::new(element, at, 100.0));
    }
    table.wait(1);
    let cast = [
        Event::PointerAt(table.screen(at * CELL)),
        Event::ButtonDown(Button::Right),
        Event::ButtonUp(Button::Right),
    ];
    let damage = |table: &mut Table<Defence>| {
        table.act(cast);
        table.game.battle.enemies().iter().map(|it| 100.0 - it.health).collect::<Vec<_>>()
    };
    let first = damage(&mut table);
    assert!(first[0] == first[1] && first[1] > 1.9 * first[2] && first[2] > 0.0 && first[3] == 0.0);
    assert_eq!(damage(&mut table), first);
}

#[test]
fn a_finger_builds_on_a_phone_and_a_quick_drag_leaves_no_gap() {
    let mut table = table(390, 844);
    let touch = |at| [Event::FingerAt(3, at), Event::FingerUp(3)];
    let place = |table: &Table<Defence>, x: f32, y: f32| table.screen(vec2(x, y) * CELL);
    table.act(touch(place(&table, 4.5, 6.5)));
    assert_eq!(table.game.battle.map.plot(ivec2(4, 6)), tower(Fire));

    // The fifth of seven buttons.
    table.act(touch(vec2(390.0 * 4.5 / 7.0, 790.0)));
    table.act([Event::FingerAt(4, place(&table, 2.5, 8.5))]);
    table.act([Event::FingerAt(4, place(&table, 9.5, 8.5))]);
    let walls = table.game.battle.map.plots().filter(|it| it.1 == Plot::Wall).map(|it| it.0);
    assert!(walls.eq((2..=9).map(|x| ivec2(x, 8))));
    assert_eq!(table.game.battle.gold, 600.0 - 40.0 - 8.0 * 3.0);
}

#[test]
fn every_shot_is_a_light() {
    let mut table = table(1280, 720);
    table.act(click(&table.frame, vec2(8.5, 9.5) * CELL));
    let lamps = table.frame.scene.count::<Light>();
    table.game.battle.summon(Enemy::new(Air, vec2(6.5, 7.5), 1.0));
    table.wait(12);
    assert_eq!(table.frame.scene.count::<Light>(), lamps + 1);
    table.wait(120);
    assert_eq!((table.frame.scene.count::<Light>(), table.game.score()), (lamps, 1));
}

#[test]
fn with_no_defence_the_heart_goes_out() {
    let mut table = table(390, 844);
    while table.game.battle.heart > 0 {
        assert!(table.game.ending().is_none() && table.game.battle.clock < 18.0);
        table.game.battle.step();
    }
    assert!(table.game.ending().is_some());
}

#[test]
fn the_stress_has_ten_thousand_enemies_and_five_hundred_lights_in_view() {
    let mut frame = Frame::new("", Scene::new(), Camera::new(1280, 720));
    let mut game = stress(&mut frame);
    (0..30).for_each(|_| frame.advance(TICK, |frame| game.update(frame)));
    let view = frame.camera.view().moved(frame.camera.center);
    let (_, enemies) = frame.scene.iter::<Debris>().find(|it| it.1.style.lit).unwrap();
    let in_view = enemies.pieces.iter().filter(|it| view.contains(it.position.truncate()));
    assert!(in_view.count() >= 10_000);
    let is_lamp =
        |it: &Light| it.shadows && it.intensity > 0.0 && view.contains(it.position.truncate());
    assert!(frame.scene.iter().filter(|it| is_lamp(it.1)).count() >= 500);
}
