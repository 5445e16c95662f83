//! What all games share.

use std::{
    path::Path,
    process::{Command, Output},
};

use gloaming::{
    prelude::*,
    window::{Event, Frame, Key},
};
use gloaming_games::{GAMES, NAMES, Session, TICK, pilot};

fn frame(width: u32, height: u32) -> Frame {
    Frame::new("", Scene::new(), Camera::new(width, height))
}

fn run(name: &str, args: &[&str], folder: &Path) -> Output {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let mut game = Command::new(Path::new(env!("CARGO_BIN_EXE_racer")).with_file_name(file));
    game.args(args).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    game.output().unwrap()
}

/// The binary scores, and a second run in this process ends on the very same picture.
fn plays_itself(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let output =
        run(name, &["--autoplay", "600", "-o", "out.png", "--size", "480x270"], folder.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["score"].as_u64().unwrap() > 0, "{result}");

    let mut frame = frame(480, 270);
    let mut session = Session::start(name, 1, &mut frame).unwrap();
    (0..600).for_each(|_| session.autoplay(&mut frame));
    assert_eq!(result["score"], session.score());
    let saved = image::open(folder.path().join("out.png")).unwrap().into_rgba8();
    let picture = frame.picture(&mut Headless::new().unwrap()).unwrap();
    assert!(saved.as_raw() == picture.bytes(), "the two runs differ");
    let colors: std::collections::HashSet<_> = picture.pixels().iter().collect();
    assert!(colors.len() > 1000, "only {} colours", colors.len());
}

macro_rules! games {
    ($($name:ident),*) => {
        mod autoplay {
            $(#[test]
            fn $name() {
                super::plays_itself(stringify!($name));
            })*

            #[test]
            fn leaves_no_game_out() {
                assert_eq!(super::NAMES, [$(stringify!($name)),*]);
            }
        }
    };
}

games!(miner, stacker, defence, breaker, racer);

fn step(
    session: &mut Session,
    frame: &mut Frame,
    events: impl IntoIterator<Item = Event>,
    ticks: u32,
) {
    events.into_iter().for_each(|event| frame.input.feed(event));
    (0..ticks).for_each(|_| frame.advance(TICK, |frame| session.update(frame)));
}

fn shows(frame: &Frame, words: &str) -> bool {
    frame.hud.texts().any(|text| text.replace('\u{a0}', " ").contains(words))
}

fn tap() -> [Event; 2] {
    [Event::FingerAt(7, vec2(200.0, 200.0)), Event::FingerUp(7)]
}

#[test]
fn every_game_shows_its_title_and_controls_in_any_window() {
    for entry in GAMES {
        let mut frame = frame(640, 360);
        let mut session = Session::start(entry.name, 3, &mut frame).unwrap();
        step(&mut session, &mut frame, [], 1);
        assert!(shows(&frame, entry.title) && shows(&frame, entry.aim));
        step(&mut session, &mut frame, pilot::tap(Key::Enter), 1);
        for size in [uvec2(390, 844), uvec2(3440, 1440), uvec2(1, 1), uvec2(0, 0)] {
            frame.camera.size = size;
            step(&mut session, &mut frame, [], 2);
            assert_eq!(frame.camera.validate(), Ok(()), "{} at {size}", entry.name);
            assert!(!shows(&frame, entry.aim));
            assert!(
                entry.controls.iter().all(|(key, deed)| shows(&frame, &format!("{key}: {deed}")))
            );
        }
        step(&mut session, &mut frame, tap(), 1);
        assert!(entry.touch_controls.iter().all(|(place, _)| shows(&frame, place)));
    }
    assert!(Session::start("chess", 0, &mut frame(9, 9)).is_none());
}

#[test]
fn a_run_pauses_ends_and_starts_again() {
    let mut frame = frame(640, 360);
    let mut session = Session::start("racer", 1, &mut frame).unwrap();
    step(&mut session, &mut frame, [], 120);
    assert!(frame.camera.center.x > 300.0 && session.score() == 0, "the pilot plays for nothing");
    step(&mut session, &mut frame, [Event::KeyDown(Key::KeyD)], 60);
    assert!(frame.camera.center.x < 400.0 && session.score() > 0);

    step(&mut session, &mut frame, pilot::tap(Key::KeyP), 1);
    let paused = (frame.camera, frame.scene.time);
    step(&mut session, &mut frame, [], 30);
    assert!(shows(&frame, "Paused") && paused.0 == frame.camera);
    assert!((paused.1 - frame.scene.time).abs() < 1e-9);

    step(&mut session, &mut frame, pilot::tap(Key::KeyP), 1);
    while session.ending().is_none() {
        assert!(frame.time < 120.0, "flat out, it should not last");
        step(&mut session, &mut frame, [], 1);
    }
    let score = session.score();
    step(&mut session, &mut frame, tap(), 60);
    assert!(shows(&frame, &format!("Score {score}")), "a tap at the very end is no restart");
    step(&mut session, &mut frame, tap(), 1);
    assert_eq!((session.score(), session.ending()), (0, None));
    step(&mut session, &mut frame, [], 60);
    assert!(session.score() > 0);
    step(&mut session, &mut frame, pilot::tap(Key::KeyR), 1);
    assert_eq!(session.score(), 0);
}

#[test]
fn a_bad_command_line_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    for (args, message) in [
        (&["--size", "0x9"][..], "from 1 to 8192"),
        (&["-o", "out.png"], "--autoplay"),
        (&["--autoplay", "0", "--size", "8x8", "-o", "no/out.png"], "cannot write no/out.png"),
    ] {
        let output = run("racer", args, folder.path());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(message), "{said}");
    }
}
