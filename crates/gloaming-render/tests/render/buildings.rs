//! Actors among buildings, and interiors, windows, smoke and dissolving.

use gloaming_render::Quality;
use gloaming_scene::{
    Building, Filter, Handle, Interior, Light, Occluder, Opening, Platform, Projection, Region,
    Reveal, Roof, Stance, Surface, glam::vec2,
};

use crate::{
    draping::{at, place, plain},
    rig::{draw, headless},
    *,
};

const ACTOR: [u8; 4] = [255, 0, 0, 255];
const OUTSIDE: [u8; 4] = [0, 255, 0, 255];
const INSIDE: [u8; 4] = [0, 0, 255, 255];

fn view() -> Camera {
    Camera::new(160, 200).at(0.0, 50.0)
}

fn actor(scene: &mut Scene) -> Handle<Sprite> {
    scene.add(Sprite::rectangle(8.0, 20.0).upright().color(Color::from_bytes(ACTOR)).visitor(true))
}

fn walls() -> Occluder {
    Occluder::rectangle(64.0, 48.0).at(0.0, 24.0).height(32.0)
}

/// A room with a door in the middle of its front, a table in its west half, and a roof.
fn house(scene: &mut Scene) -> Building {
    let inside = Interior::new(scene.add(Image::from_fn(64, 80, |_, _| INSIDE)))
        .surface(Surface::upright(Region::new(4, 52, 20, 8)))
        .surface(Surface::flat(Region::new(4, 42, 20, 10)).elevation(8.0));
    plain(scene, 64, 80, OUTSIDE)
        .occluder(walls().opening(Opening::new(12.0, 24.0).at(0.0, -24.0)))
        .occluder(Occluder::roof(Roof::new(64.0, 48.0), 16.0).at(0.0, 24.0).z(32.0))
        .interior(inside)
}

/// What is seen at some heights of an actor who stands at a place.
fn seen<const N: usize>(
    scene: &mut Scene,
    actor: Handle<Sprite>,
    x: f32,
    y: f32,
    heights: [f32; N],
) -> [[u8; 4]; N] {
    scene.edit(actor, |actor| actor.position = vec3(x, y, 0.0));
    let picture = draw(scene, &view());
    heights.map(|z| at(&picture, &view(), vec3(x, y, z)))
}

#[test]
fn an_actor_passes_before_behind_and_through_a_house() {
    let mut scene = Scene::new();
    let (actor, building) = (actor(&mut scene), house(&mut scene));
    let house = place(&mut scene, building);
    let mut seen = |x, y, heights| seen(&mut scene, actor, x, y, heights);
    assert_eq!(seen(10.0, -1.0, [5.5, 25.5]), [ACTOR, OUTSIDE], "before");
    assert_eq!(seen(10.0, 70.0, [9.5, 10.5]), [OUTSIDE, ACTOR], "behind");
    assert_eq!(seen(10.0, 20.0, [5.5, 25.5]), [ACTOR, INSIDE], "inside");
    assert_eq!(seen(-18.0, 18.0, [3.5, 15.5]), [ACTOR, ACTOR], "before the table");
    assert_eq!(seen(-18.0, 34.0, [3.5, 4.5]), [INSIDE, ACTOR], "behind the table");
    let [half_way, _] = seen(0.0, 3.0, [5.5, 0.0]);
    assert!(
        half_way[0].abs_diff(128) < 3 && half_way[1].abs_diff(128) < 3,
        "{half_way:?} in the door"
    );

    scene.edit(actor, |actor| actor.visitor = false);
    assert_eq!(self::seen(&mut scene, actor, 10.0, 20.0, [5.5]), [OUTSIDE], "no visitor");
    scene.edit(house, |house| house.open = Some(1.0));
    assert_eq!(self::seen(&mut scene, actor, 10.0, 20.0, [5.5]), [ACTOR], "opened by the game");
}

#[test]
fn an_actor_stands_on_the_steps_and_is_hidden_behind_them() {
    let mut scene = Scene::new();
    let steps = Platform::ramp(40.0, 24.0, 12.0).steps(3).at(0.0, 12.0);
    let building = plain(&mut scene, 40, 36, OUTSIDE).platform(steps);
    place(&mut scene, building);
    let actor = actor(&mut scene);
    scene.edit(actor, |actor| actor.on_platforms = true);
    for (y, z) in [(4.0, 4.0), (12.0, 8.0), (20.0, 12.0)] {
        assert_eq!(scene.world().elevation(0.0, y), z);
        let heights = [z - 0.5, z + 0.5, z + 19.5];
        assert_eq!(seen(&mut scene, actor, 0.0, y, heights), [OUTSIDE, ACTOR, ACTOR], "at {y}");
    }
    assert_eq!(seen(&mut scene, actor, 0.0, 30.0, [5.5, 6.5]), [OUTSIDE, ACTOR], "behind");
}

#[test]
fn an_actor_is_seen_through_glass_in_any_order() {
    for (actor_first, quality) in
        [(true, Quality::Full), (false, Quality::Full), (false, Quality::Half)]
    {
        let mut scene = Scene::new();
        scene.sky.ambient = Some(Color::WHITE);
        scene.add(Light::point(10.0).at(60.0, -30.0));
        let early = actor_first.then(|| actor(&mut scene));
        let image = Image::from_fn(64, 80, |x, _| if x < 32 { [0, 0, 255, 153] } else { OUTSIDE });
        let building = Building::new(scene.add(image)).occluder(walls());
        place(&mut scene, building);
        let actor = early.unwrap_or_else(|| actor(&mut scene));
        for (x, y, expected) in [
            (-10.0, 20.0, [102, 0, 153, 255]),
            (-10.0, 55.0, [102, 0, 153, 255]),
            (10.0, 20.0, OUTSIDE),
            (-10.0, -2.0, ACTOR),
        ] {
            scene.edit(actor, |actor| actor.position = vec3(x, y, 0.0));
            let mut headless = headless();
            headless.renderer.quality = quality;
            let picture = headless.render(&scene, &view());
            headless.renderer.quality = Quality::Full;
            let found = at(&picture.unwrap(), &view(), vec3(x, y, 10.0));
            assert!(
                found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
                "{found:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn at_half_quality_a_ghost_keeps_its_light_when_a_house_comes_into_view() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::BLACK);
    scene.add(Sprite::rectangle(400.0, 400.0).color(Color::BLACK));
    scene
        .add(Sprite::rectangle(16.0, 30.0).upright().at(-60.0, 0.0).color(Color::WHITE.alpha(0.8)));
    scene.add(Light::point(60.0).at(-60.0, 30.0));
    let mut headless = rig::fresh();
    headless.renderer.quality = Quality::Half;
    let mut ghost = |scene: &Scene| {
        at(&headless.render(scene, &view()).unwrap(), &view(), vec3(-60.0, 0.0, 15.0))
    };
    // The lamp is behind it.
    assert_eq!(ghost(&scene), [0, 0, 0, 255]);
    let building = house(&mut scene);
    place(&mut scene, building);
    assert_eq!(ghost(&scene), [0, 0, 0, 255]);
}

#[test]
fn an_open_house_goes_on_casting_and_keeps_its_lamp_in() {
    let mut scene = dark_floor();
    let building = house(&mut scene).light(Light::point(200.0).at(0.0, 24.0).z(16.0));
    let house = place(&mut scene, building);
    let outdoors = scene.add(Light::point(300.0).at(-70.0, 24.0).z(10.0).enabled(false));
    for open in [0.0, 1.0] {
        scene.edit(house, |house| house.open = Some(open));
        scene.edit(outdoors, |lamp| lamp.enabled = open == 1.0);
        let picture = draw(&scene, &view());
        assert_light(shown(&picture, &view(), 50.0, 24.0), 0.0);
        assert!(shown(&picture, &view(), 0.0, -20.0)[0] > 200, "through the door");
        let lit_inside = [0.0, 240.0][open as usize];
        let [_, green, blue, _] = shown(&picture, &view(), 15.0, 24.0);
        assert!(green == 0 && (f32::from(blue) - lit_inside).abs() < 15.0, "{green} and {blue}");
    }
}

#[test]
fn a_roof_can_dissolve_and_what_is_marked_stays() {
    let mut scene = Scene::new();
    let sign = Surface::upright(Region::new(40, 60, 10, 20)).fades(false);
    let building = house(&mut scene).reveal(Reveal::Dissolve).surface(sign);
    let house = place(&mut scene, building);
    scene.edit(house, |house| (house.open, house.dissolve.color) = (Some(0.5), Color::TRANSPARENT));
    let picture = draw(&scene, &view());
    let count = |color| picture.pixels().iter().filter(|&&pixel| pixel == color).count();
    assert_eq!(count(INSIDE) + count(OUTSIDE), 64 * 80);
    assert!((1500..3600).contains(&count(INSIDE)), "{}", count(INSIDE));
    scene.edit(house, |house| house.open = Some(1.0));
    let picture = draw(&scene, &view());
    assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel == OUTSIDE).count(), 200);
}

#[test]
fn a_building_is_its_own_art_under_white_light_in_every_projection() {
    let mut scene = Scene::new();
    let art = noise(64, 80, 1);
    let dark = scene.add(Image::from_fn(16, 20, |_, _| [255; 4]));
    let building = Building::new(scene.add(art.clone())).occluder(walls()).window_map(dark);
    let house = place(&mut scene, building);
    let mirrored = Image::from_fn(64, 80, |x, y| art.pixel(63 - x, y));
    for projection in
        [Projection::Oblique, Projection::Isometric, Projection::TopDown, Projection::Side]
    {
        let camera =
            Camera::new(64, 80).at(0.0, 40.0 / projection.up_per_north()).projection(projection);
        for (flip_x, expected) in [(false, &art), (true, &mirrored)] {
            scene.edit(house, |house| house.flip_x = flip_x);
            assert_alike(&draw(&scene, &camera), expected, 0);
        }
    }
    scene.remove(house);
    assert_eq!([scene.count::<Occluder>(), scene.count::<Light>()], [0, 0]);
}

#[test]
fn windows_light_house_by_house_and_throw_light_outside() {
    let mut scene = dark_floor();
    let is_window = |x, y| (2..5).contains(&x) && (14..17).contains(&y);
    let map =
        Image::from_fn(16, 20, |x, y| if is_window(x, y) { [255; 4] } else { [0, 0, 0, 255] });
    let building =
        plain(&mut scene, 64, 80, [40, 40, 40, 255]).occluder(walls()).window_map(scene.add(map));
    let blueprint = scene.define(building).unwrap();
    let places: Vec<_> = (0..8).map(|index| vec3(index as f32 * 100.0 - 350.0, 0.0, 0.0)).collect();
    let houses: Vec<_> = places.iter().map(|&place| scene.place(&blueprint, place)).collect();
    assert_eq!(scene.count::<Light>(), 8);
    scene.sun = Some(gloaming_scene::Sun::default().intensity(0.0));
    let camera = Camera::new(800, 200);
    let (window, ground) = (vec3(-18.0, 0.0, 18.0), vec3(-18.5, -15.5, 0.0));
    for (share, expected) in [(0.0, 0..=0), (0.5, 2..=6), (1.0, 8..=8)] {
        scene.sky.windows = Some(share);
        let picture = draw(&scene, &camera);
        let is_lit = |place: &&Vec3| at(&picture, &camera, **place + window) == [255, 168, 60, 255];
        assert!(expected.contains(&places.iter().filter(is_lit).count()), "at {share}");
        for place in &places {
            let asked = scene.world().light_at(*place + ground).x;
            let drawn = f32::from(at(&picture, &camera, *place + ground)[0]);
            assert!(
                (drawn - level(asked)).abs() < 2.0 && (asked > 0.3 || !is_lit(&place)),
                "{drawn} and {asked}"
            );
            assert_eq!(at(&picture, &camera, *place + vec3(18.0, 0.0, 18.0)), [0, 0, 0, 255]);
        }
    }
    scene.edit(houses[0], |house| house.flip_x = true);
    assert!(scene.world().light_at(places[0] + vec3(18.5, -15.5, 0.0)).x > 0.3);
    scene.sky.windows = None;
    for (hour, expected) in [(12.0, 0.0), (22.0, 1.0)] {
        scene.sky.hour = Some(hour);
        assert!(houses.iter().all(|&house| scene.daylight().windows_of(house) == expected));
    }
}

#[test]
fn a_dormer_lights_the_ground_and_no_window_lights_the_eaves() {
    let mut scene = dark_floor();
    scene.sky.windows = Some(1.0);
    let is_window = |x, y| {
        (8..16).contains(&x) && (70..78).contains(&y)
            || (48..56).contains(&x) && (32..38).contains(&y)
    };
    let map =
        scene.add(Image::from_fn(64, 90, |x, y| if is_window(x, y) { [255; 4] } else { [0; 4] }));
    let building = plain(&mut scene, 64, 90, [255; 4])
        .occluder(walls())
        .occluder(Occluder::roof(Roof::new(64.0, 60.0), 24.0).at(0.0, 24.0).z(32.0))
        .occluder(Occluder::rectangle(12.0, 20.0).at(20.0, 18.0).z(32.0).height(20.0))
        .window_map(map);
    place(&mut scene, building);
    let picture = draw(&scene, &view());
    assert!([-20.0, 20.0].iter().all(|&x| shown(&picture, &view(), x, -6.0)[0] > 150));
    assert_eq!(at(&picture, &view(), vec3(-20.0, -4.0, 33.6)), [0, 0, 0, 255]);
}

#[test]
fn smoke_follows_the_time_takes_light_and_drifts_into_view() {
    let mut scene = Scene::new();
    let building =
        plain(&mut scene, 64, 80, OUTSIDE).occluder(walls()).chimney(vec3(0.0, 48.0, 32.0));
    place(&mut scene, building);
    // Round puffs would show which way the lamp is.
    let smoke = scene.iter::<gloaming_scene::Emitter>().next().unwrap().0;
    scene.edit(smoke, |smoke| smoke.style.roundness = 0.0);
    let above = Camera::new(80, 60).at(0.0, 115.0).background(Color::BLACK);
    let brightness =
        |picture: &Image| picture.pixels().iter().map(|pixel| u32::from(pixel[0])).sum::<u32>();
    let first = draw(&scene, &above);
    assert!(brightness(&first) > 10_000);
    scene.time = 0.4;
    assert_ne!(draw(&scene, &above), first);
    scene.time = 0.0;
    assert_eq!(draw(&scene, &above), first);
    scene.sky.ambient = Some(Color::BLACK);
    assert_eq!(brightness(&draw(&scene, &above)), 0);
    scene.add(Light::point(1e4).z(200.0));
    assert_alike(&draw(&scene, &above), &first, 2);
}

#[test]
fn large_soft_edged_art_blends_without_seams() {
    let mut rng = fastrand::Rng::with_seed(2);
    let art = Image::from_fn(120, 100, |x, y| {
        let from_edge = 50.0 - (uvec2(x, y).as_vec2() - vec2(60.0, 50.0)).length();
        [x as u8 * 2, y as u8 * 2, rng.u8(..), (from_edge * 25.0) as u8]
    });
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::WHITE);
    scene.add(Light::point(1.0).at(-80.0, 0.0));
    let image = scene.add(art);
    let sprite = scene.add(Sprite::new(image).pivot(vec2(0.5, 0.0)).at(30.0, -20.0));
    for (zoom, filter, flip_x) in [(1.0, Filter::Nearest, false), (1.7, Filter::Linear, true)] {
        let camera = Camera::new(400, 300).zoom(zoom).background(Color::hex(0x408020));
        // Flat art is drawn in one piece, and has no veil.
        let [flat, upright] = [Stance::Flat, Stance::Upright].map(|stance| {
            scene.edit(sprite, |it| {
                (it.stance, it.art.filter, it.flip_x) = (stance, filter, flip_x)
            });
            draw(&scene, &camera)
        });
        assert_alike(&upright, &flat, 3);
    }
}

#[test]
fn a_dissolve_takes_its_share_and_its_edge_glows_in_the_dark() {
    let (mut scene, camera) = (dark_scene(), Camera::new(200, 200));
    let sprite = scene.add(Sprite::rectangle(200.0, 200.0));
    let mut before = draw(&scene, &camera);
    for amount in [0.1, 0.3, 0.5, 0.7, 0.9, 1.0] {
        scene.edit(sprite, |sprite| sprite.dissolve.amount = amount);
        let picture = draw(&scene, &camera);
        let share = |is: fn(&[u8; 4]) -> bool| {
            picture.pixels().iter().filter(|pixel| is(pixel)).count() as f32 / 4e4
        };
        assert!(
            (share(|pixel| pixel[3] == 0) - amount).abs() < 0.08,
            "{} at {amount}",
            share(|pixel| pixel[3] == 0)
        );
        assert_eq!((0.02..0.2).contains(&share(|pixel| pixel[0] > 128)), amount < 1.0);
        assert!(picture.pixels().iter().zip(before.pixels()).all(|(now, then)| now[3] <= then[3]));
        before = picture;
    }
}
