use gloaming::{
    hud::Text,
    window::{Event, Frame, Key},
};

use crate::frame;

const TICK: f32 = 1.0 / 60.0;

fn deltas(frame: &mut Frame, seconds: f32) -> Vec<f32> {
    let mut deltas = Vec::new();
    frame.advance(seconds, |frame| deltas.push(frame.delta));
    deltas
}

fn ticking() -> Frame {
    let mut frame = frame(9, 9);
    frame.tick = Some(TICK);
    frame.advance(TICK, |_| {});
    frame
}

#[test]
fn with_no_tick_there_is_one_update_of_a_sane_length() {
    let mut frame = frame(9, 9);
    for tick in [None, Some(0.0), Some(-1.0), Some(f32::NAN), Some(f32::INFINITY)] {
        frame.tick = tick;
        for (seconds, delta) in [(0.125, 0.125), (9.0, 0.25), (-1.0, 0.0), (f32::NAN, 0.0)] {
            assert_eq!(deltas(&mut frame, seconds), [delta]);
        }
    }
    assert_eq!((frame.time, frame.scene.time), (1.875, 1.875));
}

#[test]
fn the_first_picture_follows_a_tick_however_soon_it_comes() {
    let mut frame = frame(9, 9);
    frame.tick = Some(TICK);
    assert_eq!(
        [0.0, 0.0, TICK, TICK].map(|seconds| deltas(&mut frame, seconds).len()),
        [1, 0, 0, 1]
    );
}

#[test]
fn ticks_keep_up_with_any_display() {
    let mut random = fastrand::Rng::with_seed(1);
    for rate in [24.0, 30.0, 59.94, 75.0, 144.0, 240.0] {
        let (mut frame, mut clock) = (ticking(), f64::from(TICK));
        for _ in 0..2000 {
            let seconds = (0.8 + 0.4 * random.f32()) / rate;
            clock += f64::from(seconds);
            assert!(deltas(&mut frame, seconds).iter().all(|&delta| delta == TICK));
            assert!((frame.time - clock).abs() < 0.51 * f64::from(TICK), "at {rate}");
        }
    }
}

#[test]
fn a_display_at_the_ticks_rate_gets_one_a_picture_despite_jitter() {
    let mut frame = ticking();
    for jitter in [0.002, -0.004, 0.002].repeat(200) {
        assert_eq!(deltas(&mut frame, TICK + jitter).len(), 1);
    }
}

#[test]
fn a_stall_is_not_made_up_for_and_closing_ends_the_ticks() {
    let mut frame = ticking();
    assert_eq!([5.0, TICK].map(|seconds| deltas(&mut frame, seconds).len()), [8, 1]);
    let mut updates = 0;
    frame.advance(0.1, |frame| {
        updates += 1;
        frame.close();
    });
    assert_eq!(updates, 1);
}

#[test]
fn a_key_reaches_exactly_one_tick_and_the_hud_lasts_between_them() {
    let (mut frame, mut seen) = (ticking(), Vec::new());
    frame.input.feed(Event::KeyDown(Key::Space));
    for seconds in [0.1, 2.9, 0.1] {
        frame.advance(seconds * TICK, |frame| {
            seen.push(frame.input.pressed(Key::Space));
            frame.hud.add(Text::new(seen.len().to_string()));
        });
    }
    assert_eq!(seen, [true, false, false]);
    assert!(frame.hud.texts().eq(["3"]));
}
