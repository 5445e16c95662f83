use gloaming::{
    prelude::*,
    window::{Event, Key},
};
use gloaming_games::{
    Game,
    pilot::tap,
    stacker::{CELL, Stacker},
};

use crate::table::Table;

fn table(pile: &[&str]) -> Table<Stacker> {
    Table::new(720, 1080, |frame| Stacker::new(1, frame, pile))
}

/// A block's place in cells, and its angle in degrees.
fn pose(table: &Table<Stacker>, block: usize) -> (Vec2, f32) {
    let (_, sprite) = table.game.blocks().nth(block).unwrap();
    let sprite = table.frame.scene.get(sprite).unwrap();
    (sprite.position.truncate() / CELL, sprite.rotation)
}

fn finger(table: &Table<Stacker>, id: u64, at: Vec2) -> Event {
    Event::FingerAt(id, table.screen(at * CELL))
}

#[test]
fn a_full_row_is_cut_out_of_the_bodies_and_what_was_above_falls() {
    let mut table = table(&["....OO...L", "IIIIOO.LLL"]);
    let images = table.frame.scene.count::<Image>();
    table.wait_until(60, |game| game.rows() == 1);
    assert!(table.game.score() >= 89, "ten points a cell");
    table.wait(60);
    let mut areas: Vec<_> = table.game.blocks().map(|(area, _)| area.round() as u32).collect();
    areas.sort();
    assert_eq!(areas, [1, 2, 4], "two tops, and the falling block");
    let half = table.game.blocks().position(|(area, _)| area.round() == 2.0).unwrap();
    assert!(pose(&table, half).0.y.abs() < 0.1, "the square's old middle is on the floor");
    assert_eq!(table.frame.scene.count::<Image>(), images, "three blocks' art, as before");
}

#[test]
fn a_row_that_is_not_full_enough_stays() {
    let mut table = table(&["....OO..L.", "IIIIOO.LL."]);
    table.wait(90);
    assert_eq!((table.game.rows(), table.game.score()), (0, 0));
}

#[test]
fn a_cut_through_the_middle_of_a_block_makes_two() {
    let mut table = table(&["L.........", "LIIIIJJJJ.", "LOO...T.T.", "LOO...TTT."]);
    table.wait_until(60, |game| game.rows() == 1);
    let areas: Vec<_> = table.game.blocks().map(|(area, _)| area.round() as u32).collect();
    assert_eq!(areas, [4, 5, 2, 1, 4], "the two beneath, the post's ends, and the falling one");
}

#[test]
fn two_fingers_drag_two_blocks_at_once() {
    let mut table = table(&["OO....TT..", "OO....TT.."]);
    table.wait(2);
    let starts = [0, 1].map(|block| pose(&table, block).0);
    let moves = [vec2(1.0, 5.0), vec2(1.5, 3.0)];
    for step in 0..60 {
        let share = (step as f32 / 30.0).min(1.0);
        table.act([0, 1].map(|it| finger(&table, it as u64, starts[it] + moves[it] * share)));
    }
    for block in [0, 1] {
        assert!(pose(&table, block).0.distance(starts[block] + moves[block]) < 0.1);
    }
    table.act([Event::FingerUp(0)]);
    table.wait(80);
    assert!(pose(&table, 0).0.y < 1.5 && pose(&table, 1).0.y > 3.5, "only one is dropped");
}

#[test]
fn two_fingers_turn_a_block_to_any_angle() {
    let mut table = table(&["...IIII..."]);
    table.wait(2);
    for step in 0..80 {
        let lift = (step as f32 / 20.0).min(1.0);
        let turn = ((step - 20) as f32 / 30.0).clamp(0.0, 1.0) * 35.0_f32.to_radians();
        let (middle, arm) = (vec2(0.0, 0.5 + 4.0 * lift), Vec2::from_angle(turn) * 1.5);
        table.act([finger(&table, 7, middle - arm), finger(&table, 8, middle + arm)]);
    }
    assert!((pose(&table, 0).1 - 35.0).abs() < 1.0);
}

#[test]
fn keys_steer_the_falling_block() {
    let mut table = table(&[]);
    table.wait(5);
    let (start, _) = pose(&table, 0);
    table.act(tap(Key::ArrowUp).into_iter().chain([Event::KeyDown(Key::ArrowLeft)]));
    table.wait(14);
    table.act([Event::KeyUp(Key::ArrowLeft)]);
    table.wait(25);
    let (end, angle) = pose(&table, 0);
    assert!(end.x < start.x - 1.0 && end.y < start.y - 1.0 && (angle + 90.0).abs() < 1.0);
}

#[test]
fn a_block_throws_a_shadow_of_its_own_colour() {
    let light = |pile| {
        let mut table = table(pile);
        table.wait(2);
        table.frame.scene.world().light_at(vec3(-60.0, 30.0, 0.0))
    };
    let share = light(&[".ZZ.......", ".ZZ.......", ".ZZ......."]) / light(&[]);
    assert!(share.x < 0.7 && share.y < share.x * 0.7, "red glass leaves {share}");
}

#[test]
fn a_pile_over_the_rim_ends_the_run() {
    let mut table = table(&["OOOO......"; 14]);
    table.wait(120);
    assert_eq!(table.game.ending(), None, "there is a moment to save it");
    table.wait_until(90, |game| game.ending().is_some());
}
