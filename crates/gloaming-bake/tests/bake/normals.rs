use fastrand::Rng;
use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use gloaming_bake::{Frames, Normals, decode_normal, encode_normal, shrink_normals};
use gloaming_scene::{Building, Image, Occluder, Projection, Region, Scene};

use crate::blots;

const NEUTRAL: [u8; 4] = [128, 128, 255, 255];

fn smooth() -> Normals {
    Normals { crisp: Some(false), ..Normals::default() }
}

fn grey(level: u32) -> [u8; 4] {
    [level as u8, level as u8, level as u8, 255]
}

fn places(image: &Image) -> impl Iterator<Item = UVec2> + use<> {
    let size = image.size();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

fn normal(map: &Image, at: UVec2) -> Vec3 {
    decode_normal(map.pixel(at.x, at.y))
}

fn degrees(one: Vec3, other: Vec3) -> f32 {
    one.angle_between(other).to_degrees()
}

fn discs(width: u32, height: u32, discs: &[(Vec2, f32)]) -> Image {
    Image::from_fn(width, height, |x, y| {
        let is_inside = |disc: &(Vec2, f32)| disc.0.distance(uvec2(x, y).as_vec2() + 0.5) < disc.1;
        if discs.iter().any(is_inside) { grey(200) } else { [255, 0, 255, 0] }
    })
}

/// Blots with noise for colour.
fn speckled(rng: &mut Rng, width: u32, height: u32) -> Image {
    let mut art = blots(rng, width, height);
    art.pixels_mut().iter_mut().for_each(|pixel| pixel[..3].fill(rng.u8(..)));
    art
}

#[track_caller]
fn assert_alike(one: &Image, other: impl Fn(UVec2) -> [u8; 4]) {
    for at in places(one) {
        let (one, other) = (one.pixel(at.x, at.y), other(at));
        assert!(one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= 1), "{at}: {one:?}, {other:?}");
    }
}

#[test]
fn a_disc_becomes_a_dome() {
    let (center, radius) = (Vec2::splat(64.0), 60.0);
    let map = Normals { bevel: Some(radius), ..smooth() }.normal_map(&discs(
        128,
        128,
        &[(center, radius)],
    ));
    for at in places(&map) {
        let out = (at.as_vec2() + 0.5 - center) / radius * vec2(1.0, -1.0);
        let tilt = out * 0.8;
        match out.length() {
            1.0.. => assert_eq!(map.pixel(at.x, at.y), NEUTRAL),
            ..0.95 => {
                let error =
                    degrees(normal(&map, at), tilt.extend((1.0 - tilt.length_squared()).sqrt()));
                assert!(error < 7.0, "{at} is out by {error}°");
            }
            _ => assert!(normal(&map, at).truncate().dot(out) > 0.45, "{at}"),
        }
    }
}

#[test]
fn a_bevel_ends_at_its_width_from_the_nearest_clear_pixel() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..6 {
        let mut spot = || (vec2(rng.f32(), rng.f32()) * 40.0, 6.0 + rng.f32() * 12.0);
        let (art, width) = (discs(44, 40, &[spot(), spot(), spot()]), 2.0 + rng.f32() * 5.0);
        let map = Normals { bevel: Some(width), ..smooth() }.normal_map(&art);
        let clear: Vec<_> = places(&art).filter(|at| art.pixel(at.x, at.y)[3] == 0).collect();
        for at in places(&art).filter(|at| art.pixel(at.x, at.y)[3] > 0) {
            let to_side = (at + 1).min(art.size() - at).min_element() as f32;
            let to_clear = clear.iter().map(|it| it.as_vec2().distance(at.as_vec2()));
            let tilt = 0.8 * (1.0 - (to_clear.fold(to_side, f32::min) - 0.5) / width).max(0.0);
            assert!(normal(&map, at).truncate().length() <= tilt * 1.05 + 0.01, "{at}");
        }
    }
}

#[test]
fn each_shape_gets_a_bevel_of_its_own_size() {
    let small = (vec2(10.0, 10.0), 8.0);
    let alone = smooth().normal_map(&discs(20, 20, &[small]));
    let beside = smooth().normal_map(&discs(160, 120, &[small, (vec2(90.0, 60.0), 55.0)]));
    assert_alike(&alone, |at| beside.pixel(at.x, at.y));
    assert!(normal(&beside, uvec2(50, 60)).x < -0.3, "far into the large one");
}

#[test]
fn bright_parts_stand_out_and_the_colour_of_clear_ones_counts_for_nothing() {
    let spot = Image::from_fn(21, 21, |x, y| {
        grey(if x.abs_diff(10).max(y.abs_diff(10)) < 4 { 255 } else { 0 })
    });
    let detail = Normals { bevel: Some(0.0), ..smooth() };
    let (raised, sunk) =
        (detail.normal_map(&spot), Normals { detail: -1.0, ..detail.clone() }.normal_map(&spot));
    assert!(normal(&raised, uvec2(6, 10)).x < -0.5 && normal(&raised, uvec2(10, 6)).y > 0.5);
    assert!(normal(&sunk, uvec2(6, 10)).x > 0.5);
    assert_alike(&detail.normal_map(&discs(20, 20, &[(Vec2::splat(10.0), 7.0)])), |_| NEUTRAL);
}

#[test]
fn a_height_map_gives_its_own_slope_at_any_size() {
    let art = Image::from_fn(64, 64, |x, y| grey(x * y));
    for side in [64, 32] {
        let heights = Image::from_fn(side, side, |x, y| grey((x + 2 * y) * 64 / side));
        let recipe =
            Normals { heights: Some((&heights).into()), depth: 51.0, strength: 2.0, ..smooth() };
        let found = normal(&recipe.normal_map(&art), uvec2(30, 30));
        assert!(degrees(found, vec3(-0.4, 0.8, 1.0)) < 1.0, "{found}");
    }
}

#[test]
fn a_mirrored_image_has_a_mirrored_map() {
    let art = speckled(&mut Rng::with_seed(2), 70, 90);
    let map = smooth().normal_map(&art);
    let turned = smooth().normal_map(&Image::from_fn(90, 70, |x, y| art.pixel(y, x)));
    assert_alike(&turned, |at| {
        let [r, g, b, a] = map.pixel(at.y, at.x);
        [g.wrapping_neg(), r.wrapping_neg(), b, a]
    });
}

#[test]
fn a_seamless_map_scrolls_with_its_image() {
    let mut rng = Rng::with_seed(3);
    for (width, height) in [(48, 40), (5, 70), (16, 16)] {
        let (art, step) =
            (speckled(&mut rng, width, height), uvec2(rng.u32(1..width), rng.u32(1..height)));
        let scrolled = |image: &Image, at: UVec2| {
            image.pixel((at.x + step.x) % width, (at.y + step.y) % height)
        };
        let recipe = Normals { seamless: true, ..smooth() };
        let (maps, moved) = (
            recipe.maps(&art),
            recipe.maps(&Image::from_fn(width, height, |x, y| scrolled(&art, uvec2(x, y)))),
        );
        assert_alike(&moved.normal, |at| scrolled(&maps.normal, at));
        assert_alike(&moved.occlusion, |at| scrolled(&maps.occlusion, at));
    }
}

#[test]
fn open_edges_leave_only_the_real_outline() {
    let grass = Image::from_fn(16, 16, |_, y| if y < 4 { [0; 4] } else { grey(90) });
    let map = Normals { open_edges: true, ..Normals::default() }.normal_map(&grass);
    assert!(normal(&map, uvec2(0, 4)).y > 0.4);
    assert_alike(&map, |at| if at.y > 8 { NEUTRAL } else { map.pixel(8, at.y) });
}

#[test]
fn each_frame_is_as_it_would_be_alone() {
    let sheet = speckled(&mut Rng::with_seed(4), 70, 48);
    let frames = Frames::Grid { size: uvec2(20, 22), margin: 1, spacing: 2 };
    let map = Normals { frames, ..smooth() }.normal_map(&sheet);
    for corner in [uvec2(1, 1), uvec2(23, 25), uvec2(45, 1)] {
        let frame = Image::from_fn(20, 22, |x, y| sheet.pixel(corner.x + x, corner.y + y));
        assert_alike(&smooth().normal_map(&frame), |at| {
            map.pixel(corner.x + at.x, corner.y + at.y)
        });
    }
    assert_eq!(map.pixel(21, 10), NEUTRAL);
}

#[test]
fn pixel_art_is_crisp_unless_told() {
    let dot = Image::from_fn(15, 15, |x, y| grey(if (x, y) == (7, 7) { 255 } else { 0 }));
    let tilted = |recipe: Normals| {
        let map = Normals { bevel: Some(0.0), ..recipe }.normal_map(&dot);
        map.pixels().iter().filter(|&&pixel| pixel != NEUTRAL).count()
    };
    assert_eq!(tilted(Normals::default()), 4);
    assert!(tilted(smooth()) > 20);
}

#[test]
fn a_groove_is_low_dull_and_shaded() {
    let art = Image::from_fn(64, 64, |x, _| grey(if x / 2 == 16 { 40 } else { 220 }));
    let maps = smooth().maps(&art);
    assert_eq!(maps.normal, smooth().normal_map(&art));
    for map in [&maps.height, &maps.specular, &maps.occlusion] {
        assert!(map.pixel(32, 32)[0] + 60 < map.pixel(20, 32)[0]);
    }
    assert_eq!([maps.height.pixel(20, 32), maps.occlusion.pixel(20, 32)], [grey(255); 2]);
    assert!(maps.height.pixel(0, 32)[0] < maps.height.pixel(5, 32)[0]);
}

#[test]
fn volumes_give_a_wall_a_top_and_a_round_side() {
    let (mut scene, art) = (Scene::new(), Image::from_fn(40, 80, |_, _| grey(200)));
    let tower = Building::new(scene.add(art.clone()))
        .occluder(Occluder::cylinder(20.0).at(0.0, 20.0).height(40.0));
    let relief = scene.define(tower).unwrap().relief(vec2(40.0, 80.0), false, Projection::Oblique);
    let maps = Normals { volumes: Some(relief), ..smooth() }.maps(&art);
    assert!(degrees(normal(&maps.normal, uvec2(20, 20)), Vec3::Y) < 1.0);
    for x in [5, 20, 30] {
        let east = (x as f32 + 0.5) / 20.0 - 1.0;
        let found = normal(&maps.normal, uvec2(x, 60));
        assert!(degrees(found, vec3(east, 0.0, (1.0 - east * east).sqrt())) < 4.0, "{x}: {found}");
    }
    assert!(maps.height.pixel(20, 60)[0].abs_diff(124) < 8);
}

#[test]
fn any_recipe_gives_maps_of_the_size_of_any_image() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..150 {
        let (width, height) = (rng.u32(1..40), rng.u32(1..40));
        let art = speckled(&mut rng, width, height);
        let mut number =
            || rng.choice([0.0, 0.01, 1.0, 1.0, 2.5, 16.0, 16.0, 32.0, 500.0, f32::NAN]).unwrap();
        let recipe = Normals {
            bevel: Some(number()).filter(|&width| width != 1.0),
            smoothness: Some(number()),
            strength: number().min(16.0),
            seamless: rng.bool(),
            open_edges: rng.bool(),
            frames: match rng.u8(..3) {
                0 => Frames::Whole,
                1 => Frames::grid(uvec2(rng.u32(..50), rng.u32(8..50))),
                _ => Frames::Regions(vec![Region::new(rng.u32(..40), 0, u32::MAX, rng.u32(..40))]),
            },
            ..Normals::default()
        };
        let maps = recipe.maps(&art);
        assert_eq!([maps.normal.size(), maps.occlusion.size()], [art.size(); 2]);
        for &[x, y, z, _] in maps.normal.pixels() {
            let length = (vec3(x.into(), y.into(), z.into()) - 128.0).length();
            assert!((length - 127.0).abs() < 1.0 && z >= 128, "{recipe:?}");
        }
    }
}

#[test]
fn shrinking_averages_directions() {
    let ridges = Image::from_fn(8, 4, |x, _| {
        encode_normal(vec3(if x % 2 == 0 { -1.0 } else { 1.0 }, 1.0, 1.0))
    });
    let small = shrink_normals(&ridges, uvec2(4, 2));
    assert_eq!(small.size(), uvec2(4, 2));
    assert_alike(&small, |_| [128, 218, 218, 255]);
}
