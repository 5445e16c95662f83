use gloaming::{
    prelude::*,
    window::{Button, Event, Event::*, Input, Key, Press},
};

/// Ends a frame, and feeds the next one's events.
fn next(input: &mut Input, events: impl IntoIterator<Item = Event>) {
    input.end_frame();
    events.into_iter().for_each(|event| input.feed(event));
}

fn presses(input: &Input) -> Vec<(u64, Vec2, bool)> {
    input.presses().iter().map(|press| (press.id, press.position, press.is_new)).collect()
}

#[test]
fn a_key_is_pressed_once_and_held_until_it_comes_up() {
    let (mut input, key) = (Input::default(), Key::KeyA);
    for (events, expected) in [
        (&[KeyDown(key)][..], (true, true, 1)),
        (&[], (false, true, 0)),
        (&[KeyDown(key), KeyDown(key)], (false, true, 2)),
        (&[KeyUp(key)], (false, false, 0)),
        (&[KeyDown(key), KeyUp(key)], (true, true, 1)),
        (&[], (false, false, 0)),
    ] {
        next(&mut input, events.iter().copied());
        assert_eq!((input.pressed(key), input.held(key), input.strokes().len()), expected);
    }
}

#[test]
fn arrows_and_letters_give_one_direction() {
    let mut input = Input::default();
    next(&mut input, [Key::KeyD, Key::ArrowRight, Key::KeyW].map(KeyDown));
    assert_eq!(input.direction(), Vec2::ONE.normalize());
    next(&mut input, [Key::ArrowLeft, Key::KeyS].map(KeyDown));
    assert_eq!(input.direction(), Vec2::ZERO);
}

#[test]
fn the_mouse_clicks_drags_and_is_let_go_with_the_focus() {
    let (mut input, [a, b]) = (Input::default(), [vec2(10.0, 20.0), vec2(14.0, 17.0)]);
    next(
        &mut input,
        [PointerAt(b), PointerAt(a), ButtonDown(Button::Left), Wheel(1.0), Wheel(0.5)],
    );
    assert!(input.clicked(Button::Left) && input.drag() == Vec2::ZERO && input.wheel() == 1.5);
    assert_eq!(presses(&input), [(Press::MOUSE, a, true)]);
    next(&mut input, [PointerAt(b), KeyDown(Key::Space)]);
    assert!(!input.clicked(Button::Left) && input.drag() == b - a && input.wheel() == 0.0);
    assert_eq!(presses(&input), [(Press::MOUSE, b, false)]);
    next(&mut input, [Blurred, PointerLeft]);
    assert!(!input.button_held(Button::Left) && !input.held(Key::Space));
    assert_eq!((input.pointer(), presses(&input)), (None, vec![]));
}

#[test]
fn the_first_finger_is_the_pointer_too() {
    let (mut input, [a, b, c]) = (Input::default(), [1.0, 2.0, 5.0].map(Vec2::splat));
    next(&mut input, [FingerAt(4, a), FingerAt(2, b)]);
    assert_eq!(presses(&input), [(4, a, true), (2, b, true)]);
    assert!(input.is_touched() && input.clicked(Button::Left) && input.pointer() == Some(a));
    next(&mut input, [FingerAt(2, a), FingerAt(4, c)]);
    assert_eq!((input.pointer(), input.drag()), (Some(c), c - a));
    next(&mut input, [FingerUp(4)]);
    assert!(!input.button_held(Button::Left));
    next(&mut input, [FingerAt(2, b)]);
    assert_eq!((input.pointer(), presses(&input)), (None, vec![(2, b, false)]));
    next(&mut input, [FingerUp(2), KeyDown(Key::KeyA)]);
    assert!(!input.is_touched() && input.presses().is_empty());
}

#[test]
fn no_touch_is_missed_and_none_sticks() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut input, mut down) = (Input::default(), [false; 3]);
    for _ in 0..3000 {
        input.end_frame();
        let mut landed = [false; 3];
        for _ in 0..random.u32(..5) {
            let (finger, touches) = (random.usize(..3), random.bool());
            input.feed(if touches {
                FingerAt(finger as u64, Vec2::ONE)
            } else {
                FingerUp(finger as u64)
            });
            landed[finger] |= touches && !down[finger];
            down[finger] = touches;
        }
        for finger in 0..3 {
            let found = input.presses().iter().filter(|press| press.id == finger as u64);
            let expected = (landed[finger] || down[finger]).then_some(landed[finger]);
            assert!(found.map(|press| press.is_new).eq(expected));
        }
        assert!(!input.button_held(Button::Left) || !input.presses().is_empty());
    }
}
