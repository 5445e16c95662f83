//! What hides what, and where each pixel is lit.

use gloaming_scene::{
    Camera, Cell, Color, Grid, Handle, Light, Occluder, Projection, Scene, Sorting, Sprite, Stand,
    Tile, TileLayer, Tileset,
    glam::{ivec2, vec2, vec3},
};

use crate::{rig::draw, *};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn view() -> Camera {
    Camera::new(200, 200)
}

fn plain_layer(scene: &mut Scene, tile_height: f32) -> TileLayer {
    let tileset =
        scene.add(Tileset { tiles: vec![Tile::new(Default::default(), vec2(16.0, tile_height))] });
    TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0))
}

fn actor(scene: &mut Scene) -> Handle<Sprite> {
    scene.add(Sprite::rectangle(10.0, 30.0).upright().color(Color::from_bytes(RED)))
}

#[test]
fn an_actor_passes_before_and_behind_a_big_tile() {
    for projection in [Projection::Oblique, Projection::TopDown, Projection::Isometric] {
        let mut scene = Scene::new();
        let actor = actor(&mut scene);
        let mut tree = plain_layer(&mut scene, 48.0).color(Color::from_bytes(GREEN));
        tree.set(ivec2(0, -1), Cell::new(0));
        scene.add(tree);
        for (north, expected) in [(-4.0, RED), (-0.1, RED), (0.1, GREEN), (10.0, GREEN)] {
            scene.edit(actor, |actor| actor.position = vec3(8.0, north, 0.0));
            assert_eq!(
                draw(&scene, &view().projection(projection)).pixel(108, 80),
                expected,
                "{projection:?} at {north}"
            );
        }
    }
}

#[test]
fn sprites_sort_by_foot_then_order_and_overhead_art_covers_all() {
    let mut scene = Scene::new();
    let (near, far) = (actor(&mut scene), actor(&mut scene));
    scene.edit(far, |far| (far.position.y, far.color) = (5.0, Color::from_bytes(GREEN)));
    scene.add(Sprite::rectangle(100.0, 100.0));
    let middle = |scene: &Scene| draw(scene, &view()).pixel(100, 85);
    assert_eq!(middle(&scene), RED);
    scene.edit(near, |near| near.position.y = 5.0);
    assert_eq!(middle(&scene), GREEN);
    scene.edit(near, |near| near.order = 1);
    assert_eq!(middle(&scene), RED);
    scene.add(Sprite::rectangle(100.0, 100.0).sorting(Sorting::Overhead).color(Color::BLACK));
    assert_eq!(middle(&scene), [0, 0, 0, 255]);
}

#[test]
fn a_table_top_cuts_through_an_actor_at_its_height() {
    let mut scene = Scene::new();
    actor(&mut scene);
    scene.add(Sprite::rectangle(80.0, 80.0).z(12.0).color(Color::from_bytes(GREEN)));
    let picture = draw(&scene, &view());
    assert_eq!([picture.pixel(100, 87), picture.pixel(100, 88)], [RED, GREEN]);
}

/// 48 wide, 32 deep and 32 high, with its south-west corner at the origin.
fn house_of_tiles() -> Scene {
    let mut scene = dark_floor();
    let walls = scene.add(Occluder::rectangle(48.0, 32.0).at(24.0, 16.0).height(32.0));
    let mut house = plain_layer(&mut scene, 16.0);
    for cell in (0..15).map(|index| ivec2(index % 3, -1 - index / 3)) {
        house.set(cell, Cell::new(0));
        house.set_stand(
            cell,
            Stand { foot: [16.0 * (cell.y + 1) as f32; 3], height: 32.0, occluder: Some(walls) },
        );
    }
    scene.add(house);
    scene
}

#[test]
fn a_roof_of_tiles_is_shaded_only_by_what_is_higher() {
    for (height, radius, is_lit) in
        [(32.0, 0.0, true), (32.0, 2.0, true), (20.0, 0.0, true), (40.0, 0.0, false)]
    {
        let (mut scene, position) = (house_of_tiles(), vec3(24.0, 80.0, 0.0));
        scene.add(Occluder::cylinder(14.0).at(24.0, 58.0).height(height));
        scene.add(Light { position, ..Light::point(200.0).source_radius(radius) });
        let picture = draw(&scene, &view());
        for (x, north) in [(10.5, 20.5), (24.5, 10.5), (40.5, 28.5)] {
            let light = falloff(position.distance(vec3(x, north, 32.0)), 200.0);
            assert_light(shown(&picture, &view(), x, north + 32.0), f32::from(is_lit) * light);
        }
    }
}

#[test]
fn a_house_of_small_tiles_has_a_front_and_a_roof_that_it_never_shades() {
    let mut scene = house_of_tiles();
    let lamp = scene.add(Light::point(200.0));
    for (position, front_is_lit) in [(vec3(20.0, -30.0, 0.0), true), (vec3(70.0, 60.0, 0.0), false)]
    {
        scene.edit(lamp, |lamp| lamp.position = position);
        let picture = draw(&scene, &view());
        assert_light(
            shown(&picture, &view(), 10.5, 20.5),
            f32::from(front_is_lit) * falloff(position.distance(vec3(10.5, 0.0, 20.5)), 200.0),
        );
        for north in [10.5, 44.5] {
            assert_light(
                shown(&picture, &view(), 10.5, north + 32.0),
                falloff(position.distance(vec3(10.5, north, 32.0)), 200.0),
            );
        }
    }
}

#[test]
fn a_hollow_house_of_tiles_is_lit_from_outside_but_not_from_within() {
    let mut scene = house_of_tiles();
    let (walls, _) = scene.iter::<Occluder>().next().unwrap();
    scene.edit(walls, |walls| walls.hollow = true);
    let lamp = scene.add(Light::point(200.0));
    for (position, is_lit) in [(vec3(20.0, -30.0, 10.0), true), (vec3(20.0, 4.0, 10.0), false)] {
        scene.edit(lamp, |lamp| lamp.position = position);
        let picture = draw(&scene, &view());
        for point in [vec3(10.5, 0.0, 20.5), vec3(10.5, 10.5, 32.0)] {
            let light = f32::from(is_lit) * falloff(position.distance(point), 200.0);
            assert_light(shown(&picture, &view(), point.x, point.y + point.z), light);
        }
    }
}

#[test]
fn a_translucent_sprite_and_what_is_behind_it_are_each_lit_where_they_are() {
    for projection in [Projection::Oblique, Projection::TopDown] {
        let mut scene = dark_floor();
        scene.add(
            Sprite::rectangle(40.0, 60.0).upright().color(Color::from_bytes([255, 255, 255, 102])),
        );
        let lamp = scene.add(Light::point(200.0));
        for (position, facing) in [(vec3(0.0, 40.0, 0.0), 0.0), (vec3(0.0, -120.0, 30.0), 1.0)] {
            scene.edit(lamp, |lamp| lamp.position = position);
            let [ground, ghost] = [vec3(0.5, 40.5, 0.0), vec3(0.5, 0.0, 40.5)]
                .map(|point| falloff(position.distance(point), 200.0));
            let found = shown(&draw(&scene, &view().projection(projection)), &view(), 0.5, 40.5);
            assert!(
                (f32::from(found[0]) - (0.6 * level(ground) + 0.4 * level(ghost * facing))).abs()
                    < 1.5,
                "{found:?}"
            );
        }
    }
}

#[test]
fn an_attached_occluder_casts_but_never_shades_its_sprite() {
    let mut scene = dark_floor();
    let tree = scene.add(Sprite::rectangle(60.0, 60.0).upright());
    scene.add(Occluder::cylinder(8.0).attach(tree));
    scene.add(Light::point(200.0).at(60.0, -1.0));
    let picture = draw(&scene, &view());
    assert_light(
        shown(&picture, &view(), -20.5, 5.5),
        falloff(vec3(80.5, 1.0, 5.5).length(), 200.0),
    );
    assert_light(shown(&picture, &view(), -20.5, -2.5), 0.0);
    scene.remove(tree);
    assert_eq!(scene.count::<Occluder>(), 0);
}

#[test]
fn under_the_side_camera_all_art_is_flat() {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(40.0, 60.0).upright());
    scene.add(Light::point(200.0).at(0.5, 90.5));
    assert_light(
        shown(&draw(&scene, &view().projection(Projection::Side)), &view(), 0.5, 40.5),
        falloff(50.0, 200.0),
    );
}

#[test]
fn a_faint_halo_does_not_light_the_soft_edges_behind_it() {
    let mut scene = dark_floor();
    scene.add(Sprite::rectangle(40.0, 60.0).upright().color(Color::WHITE.alpha(0.5)));
    scene.add(
        Sprite::rectangle(40.0, 80.0)
            .upright()
            .at(0.0, -20.0)
            .color(Color::from_bytes([255, 0, 0, 10]))
            .lit(false),
    );
    scene.add(Light::point(25.0).at(0.0, -30.0).z(50.0));
    assert_eq!(shown(&draw(&scene, &view()), &view(), 0.5, 30.5), [10, 0, 0, 255]);
}

#[test]
fn scattered_translucent_sprites_leave_no_trace_as_they_move() {
    let (mut scene, mut rng) = (dark_floor(), fastrand::Rng::with_seed(3));
    scene.add(Light::point(1e5).at(0.0, -500.0).intensity(0.5));
    let puff = Sprite::rectangle(22.0, 30.0).upright().color(Color::from_bytes([255, 0, 0, 102]));
    let puffs = [-150.0, 0.0, 150.0].map(|x| (x, scene.add(puff.clone())));
    let camera = Camera::new(450, 250);
    for _ in 0..4 {
        let feet = puffs.map(|(x, puff)| {
            let foot = vec3(x + rng.i32(-60..60) as f32, rng.i32(-140..110) as f32, 0.0);
            scene.edit(puff, |puff| puff.position = foot);
            foot
        });
        for (pixel, found) in pixels(camera.size).zip(draw(&scene, &camera).pixels()) {
            let offsets = feet.map(|foot| under(&camera, pixel, 0.0) - foot);
            let veiled = offsets.iter().any(|at| at.x.abs() < 11.0 && (0.0..30.0).contains(&at.y));
            let expected = [level(0.5), level(0.5) * if veiled { 0.6 } else { 1.0 }];
            assert!(
                (0..2).all(|part| (f32::from(found[part]) - expected[part]).abs() < 1.5),
                "{found:?} at {pixel}"
            );
        }
    }
}
