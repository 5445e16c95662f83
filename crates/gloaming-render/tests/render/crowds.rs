//! A crowd is gathered, sorted and drawn in ways of its own. These hold it to a painter on the CPU.

use gloaming_render::Tier;
use gloaming_scene::{
    Camera, Color, Image, Light, Scene, Sprite,
    glam::{IVec2, Vec3, ivec2},
};

use crate::{
    assert_alike,
    rig::{draw, fresh},
};

const SIZE: IVec2 = ivec2(96, 64);
const SIDE: i32 = 8;
const LAMP: Vec3 = Vec3::new(-10.0, -50.0, 6.0);
const RANGE: f32 = 90.0;

fn is_solid(x: i32, y: i32) -> bool {
    (x * 3 + y * 5) % 7 < 3
}

#[test]
fn each_pixel_shows_the_nearest_sprite_lit_where_it_stands() {
    // Few enough for the usual way, then crowds, the last of more than one draw.
    // Some cross the edges, and many share a foot.
    for (seed, count) in [(1, 60), (2, 400), (3, 3000), (4, 40_000)] {
        let (mut random, mut scene) = (fastrand::Rng::with_seed(seed), Scene::new());
        scene.sky.ambient = Some(Color::BLACK);
        scene.add(Light { position: LAMP, ..Light::point(RANGE) });
        let holes = |x, y| [255, 255, 255, 255 * u8::from(is_solid(x as i32, y as i32))];
        let art = scene.add(Image::from_fn(SIDE as u32, SIDE as u32, holes));
        let mut crowd = Vec::new();
        for _ in 0..count {
            let foot = ivec2(random.i32(-52..52), random.i32(-40..34));
            let (color, order) = (Color::hex(random.u32(..) | 0x404040), random.i32(0..3));
            let sprite = Sprite::new(art).upright().color(color).order(order);
            let handle = scene.add(sprite.at(foot.x as f32, foot.y as f32));
            // A slot that is used again comes early in memory, and late in the painting order.
            match random.u8(..10) {
                0 => drop(scene.remove(handle)),
                _ => crowd.push((foot, order, color)),
            }
        }
        crowd.sort_by_key(|&(foot, order, _)| (-foot.y, order));

        let camera = Camera::new(SIZE.x as u32, SIZE.y as u32).background(Color::BLACK);
        let picture = draw(&scene, &camera);
        for pixel in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| ivec2(x, y))) {
            let drawn = ivec2(pixel.x - SIZE.x / 2, SIZE.y / 2 - 1 - pixel.y);
            let covers = |foot: IVec2| {
                let within = drawn - foot + ivec2(SIDE / 2, 0);
                within.min_element() >= 0
                    && within.max_element() < SIDE
                    && is_solid(within.x, SIDE - 1 - within.y)
            };
            let expected = crowd.iter().rfind(|it| covers(it.0)).map(|&(foot, _, color)| {
                let height = (drawn.y - foot.y) as f32 + 0.5;
                let place = Vec3::new(drawn.x as f32 + 0.5, foot.y as f32, height);
                let left = (1.0 - place.distance_squared(LAMP) / (RANGE * RANGE)).max(0.0);
                color.to_linear() * left * left
            });
            let expected = Color::from_linear(expected.unwrap_or_default()).to_bytes();
            let seen = picture.pixel(pixel.x as u32, pixel.y as u32);
            let is_near = seen.iter().zip(expected).all(|(seen, it)| seen.abs_diff(it) <= 2);
            assert!(is_near, "{count} sprites, at {pixel}: {seen:?} and not {expected:?}");
        }
    }
}

#[test]
fn a_crowd_with_soft_edges_is_the_same_in_one_pass_and_in_two() {
    let (mut random, mut scene) = (fastrand::Rng::with_seed(5), Scene::new());
    scene.sky.ambient = Some(Color::hex(0x303030));
    scene.add(Light { position: LAMP, ..Light::point(RANGE) });
    let ramp = |x, y| [255, 255, 255, [0, 90, 200, 255][(x + y) as usize % 4]];
    let art = scene.add(Image::from_fn(SIDE as u32, SIDE as u32, ramp));
    for _ in 0..500 {
        let sprite = Sprite::new(art).upright().color(Color::hex(random.u32(..) | 0x404040));
        scene.add(sprite.at(random.i32(-52..52) as f32, random.i32(-40..34) as f32));
    }
    let camera = Camera::new(SIZE.x as u32, SIZE.y as u32).background(Color::BLACK);
    let mut lowest = fresh();
    lowest.renderer = lowest.renderer.limited_to(Tier::Baseline);
    assert_alike(&draw(&scene, &camera), &lowest.render(&scene, &camera).unwrap(), 0);
}
