use gloaming::{
    Bounds,
    hud::{Anchor, Mark, Panel, Text},
    prelude::*,
};

use crate::frame;

fn width(words: &str) -> f32 {
    Text::new(words).extent().x
}

fn lines(text: &Text) -> usize {
    (text.extent().y / Text::new("x").extent().y).round() as usize
}

/// A picture of some marks over black.
fn picture(headless: &mut Headless, marks: impl IntoIterator<Item = Mark>) -> Image {
    let mut frame = frame(200, 120);
    frame.camera.background = Color::BLACK;
    marks.into_iter().for_each(|mark| frame.hud.add(mark));
    frame.picture(headless).unwrap()
}

fn each_pixel(picture: &Image) -> impl Iterator<Item = (Vec2, [u8; 4])> {
    let middle = |index: usize| vec2((index % 200) as f32, (index / 200) as f32) + 0.5;
    picture.pixels().iter().enumerate().map(move |(index, &pixel)| (middle(index), pixel))
}

#[test]
fn text_grows_with_its_size_and_its_lines() {
    let text = Text::new("Score\r\n1,200 points\n\nend");
    assert_eq!((text.extent().x, lines(&text)), (width("1,200 points"), 4));
    assert!(text.clone().size(54.0).extent().abs_diff_eq(text.extent() * 3.0, 0.01));
    assert_eq!(Text::new("").extent(), Vec2::ZERO);
}

#[test]
fn lines_take_as_many_words_as_fit() {
    let mut random = fastrand::Rng::with_seed(1);
    let vocabulary = ["a", "lamp", "Übermaß", "AVATAR", "10\u{a0}km", "incomprehensibilities"];
    for _ in 0..300 {
        let words: Vec<_> =
            (0..random.u32(1..14)).filter_map(|_| random.choice(vocabulary)).collect();
        let wrap = random.f32() * 300.0;
        let mut expected = vec![words[0].to_string()];
        for word in &words[1..] {
            let last = expected.last_mut().unwrap();
            match format!("{last} {word}") {
                longer if width(&longer) <= wrap => *last = longer,
                _ => expected.push(word.to_string()),
            }
        }
        let text = Text::new(words.join(" ")).wrap(wrap);
        assert_eq!(text.extent(), Text::new(expected.join("\n")).extent(), "{expected:?}");
    }
}

#[test]
fn spaces_at_either_end_make_no_lines() {
    for wrap in [-1.0, 0.0, width("lamp") + 0.1] {
        assert_eq!(lines(&Text::new("  lamp   lamp  ").wrap(wrap)), 2);
    }
}

#[test]
fn a_panel_covers_what_its_formula_says() {
    let panel = Panel::new(90.5, 50.0).radius(14.0).anchor(Anchor::BOTTOM_RIGHT).at(-20.25, -10.0);
    let bounds = Bounds { min: vec2(89.25, 60.0), max: vec2(179.75, 110.0) };
    assert_eq!(panel.bounds(vec2(200.0, 120.0)), bounds);
    let under = Panel::new(120.0, 120.0).color(Color::hex(0x0000ff));
    let over = panel.color(Color::hex(0xff0000).alpha(0.6));
    let picture = picture(&mut Headless::new().unwrap(), [under.into(), over.into()]);
    for (at, [red, green, blue, alpha]) in each_pixel(&picture) {
        let distance = bounds.grown(-14.0).distance_squared(at).sqrt() - 14.0;
        let cover = 0.6 * (0.5 - distance).clamp(0.0, 1.0);
        let expected = vec2(cover, f32::from(at.x < 120.0) * (1.0 - cover)) * 255.0;
        assert!(expected.abs_diff_eq(vec2(red.into(), blue.into()), 2.0), "at {at}");
        assert_eq!((green, alpha), (0, 255));
    }
}

#[test]
fn text_fills_its_extent_at_any_anchor_and_odd_marks_draw_nothing() {
    let headless = &mut Headless::new().unwrap();
    let text = Text::new("HIGH\nHo, gH").size(30.0);
    for anchor in [Anchor::TOP_LEFT, Anchor::CENTER, Anchor::BOTTOM_RIGHT] {
        let picture = picture(headless, [text.clone().anchor(anchor).into()]);
        let ink = Bounds::of(each_pixel(&picture).filter(|(_, it)| it[0] > 60).map(|(at, _)| at));
        let min = (vec2(200.0, 120.0) - text.extent()) * anchor.0;
        let extent = Bounds { min, max: min + text.extent() };
        assert!(extent.covers(ink) && ink.grown(10.0).covers(extent), "{ink:?} in {extent:?}");
    }
    let odd = [f32::NAN, f32::INFINITY, -5.0, 0.0].into_iter().flat_map(|odd| {
        [
            text.clone().size(odd).into(),
            Panel::new(odd, 9.0).into(),
            text.clone().at(f32::NAN, odd).into(),
        ]
    });
    assert!(picture(headless, odd).pixels().iter().all(|&pixel| pixel == [0, 0, 0, 255]));
}

#[test]
fn a_picture_that_is_drawn_in_pieces_has_its_hud_on_each() {
    let headless = &mut Headless::new().unwrap();
    let text = Text::new("Across the seam").size(24.0).anchor(Anchor::RIGHT).at(-9.0, 0.0);
    let mut wide = frame(2150, 120);
    wide.camera.background = Color::BLACK;
    wide.hud.add(text.clone());
    let end = wide.picture(headless).unwrap().crop(Region::new(1950, 0, 200, 120));
    assert!(end == picture(headless, [text.into()]));
}

#[test]
fn huge_text_is_drawn_to_scale() {
    let headless = &mut Headless::new().unwrap();
    let [small, huge] = [800.0, 1600.0].map(|size| {
        let stem = picture(headless, [Text::new("I").size(size).anchor(Anchor::CENTER).into()]);
        (0..200).filter(|&x| stem.pixel(x, 60)[0] > 128).count()
    });
    assert!(small > 30 && huge.abs_diff(2 * small) <= 3, "{small} and {huge}");
}
