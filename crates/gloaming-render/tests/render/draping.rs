//! Art that is draped over volumes: where its pixels are, and how they take light.

use gloaming_scene::{
    Building, Cell, Grid, Light, Occluder, Painterly, Projection, Region, Ridge, Roof, Stand,
    Surface, Tile, TileLayer, Tileset,
    glam::{Vec2, ivec2, vec2},
    turn,
};

use crate::{
    rig::{draw, light},
    *,
};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

pub fn plain(scene: &mut Scene, width: u32, height: u32, color: [u8; 4]) -> Building {
    Building::new(scene.add(Image::from_fn(width, height, |_, _| color)))
}

pub fn place(scene: &mut Scene, building: Building) -> gloaming_scene::Handle<Sprite> {
    let blueprint = scene.define(building).unwrap();
    scene.place(&blueprint, Vec3::ZERO)
}

/// The pixel that a point is drawn in.
pub fn at(picture: &Image, camera: &Camera, point: Vec3) -> [u8; 4] {
    let at = camera.screen_from_world(point).as_uvec2();
    picture.pixel(at.x, at.y)
}

fn light_at(lights: &[Vec3], camera: &Camera, point: Vec3) -> Vec3 {
    let at = camera.screen_from_world(point).as_uvec2();
    lights[(at.y * camera.size.x + at.x) as usize]
}

fn ease(t: f32) -> f32 {
    t.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * t.clamp(0.0, 1.0))
}

/// Steps down a pixel's line of sight until it is in a volume.
fn march(camera: &Camera, pixel: UVec2, inside: impl Fn(Vec3) -> bool) -> Option<Vec3> {
    (0..1300)
        .map(|step| under(camera, pixel, 65.0 - step as f32 * 0.05))
        .find(|&point| inside(point))
}

#[test]
fn volumes_alone_give_each_pixel_its_place() {
    let mut rng = fastrand::Rng::with_seed(4);
    for case in 0..12 {
        let projection = [Projection::Oblique, Projection::Isometric][case % 2];
        let (rotation, mirrored, scale) = (rng.f32() * 360.0, rng.bool(), [1.0, 0.75][case / 6]);
        let (middle, half) = (vec2(8.0, 40.0), vec2(15.0 + rng.f32() * 10.0, 12.0));
        let volume = match case % 3 {
            0 => Occluder::rectangle(half.x * 2.0, half.y * 2.0).height(30.0),
            1 => Occluder::cylinder(half.x).height(30.0),
            _ => Occluder::roof(Roof::new(half.x * 2.0, half.y * 2.0), 30.0),
        };
        let inside = |point: Vec3| {
            let point = point / scale * vec3(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
            let own = turn(-rotation).rotate(point.truncate() - middle).abs();
            point.z < 30.0
                && match case % 3 {
                    0 => own.cmplt(half).all(),
                    1 => own.length() < half.x,
                    _ => own.x < half.x && own.y / half.y + point.z / 30.0 < 1.0,
                }
        };
        let mut scene = dark_scene();
        let building = plain(&mut scene, 100, 110, WHITE);
        let house =
            place(&mut scene, building.occluder(volume.at(middle.x, middle.y).rotation(rotation)));
        scene.edit(house, |house| {
            (house.flip_x, house.scale, house.thickness) = (mirrored, Vec2::splat(scale), 250.0)
        });
        // The ratio of two lamps in one place depends on the distance alone.
        let lamp = vec3(0.0, -20.0, 50.0);
        for (range, color) in [(120.0, 0xff0000), (1e5, 0x00ff00)] {
            scene.add(
                Light { position: lamp, ..Light::point(range) }
                    .color(Color::hex(color))
                    .shadows(false),
            );
        }
        let camera = Camera::new(160, 200).at(0.0, 40.0).zoom(2.0).projection(projection);
        let (mut seen, mut wrong) = (0, 0);
        for (pixel, light) in pixels(camera.size).zip(light(&scene, &camera)).step_by(7) {
            let Some(point) = march(&camera, pixel, inside).filter(|_| light.y > 0.1) else {
                continue;
            };
            let distance = 120.0 * (1.0 - (light.x / light.y).sqrt()).sqrt();
            seen += 1;
            wrong += u32::from((distance - point.distance(lamp)).abs() > 2.0);
        }
        assert!(seen > 150 && wrong * 20 < seen, "case {case}: {wrong} of {seen} are misplaced");
    }
}

#[test]
fn surfaces_say_where_their_pixels_are_and_overhanging_art_takes_the_nearest() {
    let mut scene = dark_scene();
    let building = plain(&mut scene, 60, 100, WHITE)
        .surface(Surface::flat(Region::new(10, 80, 40, 20)).elevation(4.0))
        .surface(Surface::upright(Region::new(10, 50, 40, 30)).elevation(4.0))
        .surface(Surface::sloped(Region::new(10, 10, 40, 40), 10.0).elevation(34.0));
    place(&mut scene, building);
    let lamp = vec3(0.5, -10.0, 60.0);
    scene.add(Light { position: lamp, ..Light::point(120.0) });
    let camera = Camera::new(100, 120).at(0.0, 50.0);
    let picture = draw(&scene, &camera);
    for point in [vec3(0.5, 6.5, 4.0), vec3(0.5, 16.0, 20.5), vec3(-26.5, 16.0, 20.5)] {
        assert_light(at(&picture, &camera, point), falloff(point.distance(lamp), 120.0));
    }
    let on_slope = vec3(0.5, 16.0 + 20.5 * 0.75, 34.0 + 20.5 * 0.25);
    let tilt = (vec3(0.0, -1.0, 3.0).normalize() - Vec3::Z).dot((lamp - on_slope).normalize());
    let expected = falloff(on_slope.distance(lamp), 120.0) * (1.0 + 0.7 * tilt);
    assert_light(at(&picture, &camera, on_slope), expected);
}

#[test]
fn a_box_is_lit_on_top_by_a_low_lamp_and_so_is_art_that_overhangs_it() {
    let mut scene = dark_scene();
    let building = plain(&mut scene, 80, 90, WHITE);
    place(
        &mut scene,
        building.occluder(Occluder::rectangle(64.0, 48.0).at(0.0, 24.0).height(32.0)),
    );
    let lamp = vec3(0.0, -30.0, 0.0);
    scene.add(Light { position: lamp, ..Light::point(200.0) });
    let camera = Camera::new(100, 120).at(0.0, 50.0);
    let picture = draw(&scene, &camera);
    for point in
        [vec3(0.5, 0.0, 9.5), vec3(0.5, 30.5, 32.0), vec3(36.5, 30.5, 32.0), vec3(0.5, 47.5, 38.0)]
    {
        assert_light(at(&picture, &camera, point), falloff(point.distance(lamp), 200.0));
    }
}

#[test]
fn a_wall_s_ragged_foot_is_wall_and_what_lies_further_out_is_ground() {
    let mut scene = dark_scene();
    let building = plain(&mut scene, 40, 40, WHITE);
    place(
        &mut scene,
        building.occluder(Occluder::rectangle(40.0, 20.0).at(0.0, 16.0).height(14.0)),
    );
    scene.add(Light::point(1e4).at(0.0, 100.0).shadows(false));
    let camera = Camera::new(60, 60).at(0.0, 20.0);
    let picture = draw(&scene, &camera);
    assert_light(shown(&picture, &camera, 0.5, 5.5), 0.0);
    assert_light(shown(&picture, &camera, 0.5, 2.5), 1.0);
}

#[test]
fn a_tower_shades_its_own_building() {
    let mut scene = dark_scene();
    let building = plain(&mut scene, 80, 100, WHITE)
        .occluder(Occluder::rectangle(80.0, 48.0).at(0.0, 24.0).height(20.0))
        .occluder(Occluder::rectangle(10.0, 10.0).at(0.0, 24.0).z(20.0).height(40.0));
    place(&mut scene, building);
    scene.add(Light::point(300.0).at(-60.0, 24.0).z(50.0));
    let camera = Camera::new(100, 120).at(0.0, 50.0);
    let picture = draw(&scene, &camera);
    assert_light(at(&picture, &camera, vec3(25.5, 24.5, 20.0)), 0.0);
    assert!(at(&picture, &camera, vec3(25.5, 5.5, 20.0))[0] > 200);
}

#[test]
fn an_actor_and_a_lamp_circle_a_diagonal_wall() {
    let (along, facing) = (turn(45.0), turn(-45.0));
    for projection in [Projection::Isometric, Projection::Oblique] {
        let mut scene = Scene::new();
        let camera = Camera::new(160, 160).at(0.0, 30.0).projection(projection);
        let wall = scene.add(Sprite::rectangle(60.0, 100.0).upright().pivot(vec2(0.5, 0.3)));
        scene.add(Occluder::rectangle(80.0, 4.0).rotation(45.0).height(50.0).attach(wall));
        let actor = scene.add(Sprite::rectangle(4.0, 30.0).upright().color(Color::from_bytes(RED)));
        // Sorting by the wall's own foot would be wrong at one end or the other.
        for (end, side, expected) in
            [(25.0, 8.0, RED), (25.0, -8.0, WHITE), (-25.0, 8.0, RED), (-25.0, -8.0, WHITE)]
        {
            let foot = (along * end + facing * side).extend(0.0);
            scene.edit(actor, |actor| actor.position = foot);
            let seen = at(&draw(&scene, &camera), &camera, foot + Vec3::Z * 15.0);
            assert_eq!(seen, expected, "{projection:?} at {foot}");
        }
        scene.remove(actor);
        scene.sky.ambient = Some(Color::BLACK);
        let (lamp, face) = (scene.add(Light::point(1e4)), (facing * 2.0).extend(20.0));
        for degrees in (0..360).step_by(30) {
            let place = turn(degrees as f32) * 70.0;
            scene.edit(lamp, |lamp| lamp.position = place.extend(10.0));
            let expected = 1.0 - ease((2.0 - place.dot(facing)) / 8.0);
            let found = light_at(&light(&scene, &camera), &camera, face).x;
            assert!((found - expected).abs() < 0.02, "{projection:?} from {degrees}°: {found}");
        }
    }
}

#[test]
fn each_side_of_an_isometric_tile_takes_the_light_that_it_faces() {
    let mut scene = dark_scene();
    let tiles = vec![Tile::new(Default::default(), vec2(64.0, 64.0))];
    let mut layer = TileLayer::new(scene.add(Tileset { tiles }), Grid::orthogonal(64.0, 64.0));
    layer.set(ivec2(0, -1), Cell::new(0));
    scene.add(layer.stand(Stand { foot: [16.0, 0.0, 16.0], height: 32.0, occluder: None }));
    scene.add(Light::point(1e4).at(-100.0, 10.0));
    let camera = Camera::new(160, 160).projection(Projection::Isometric);
    let picture = draw(&scene, &camera);
    assert_light(at(&picture, &camera, vec3(16.0, 16.0, 10.0)), 1.0);
    assert_light(at(&picture, &camera, vec3(48.0, 16.0, 10.0)), 0.0);
}

#[test]
fn people_trees_and_flat_crates_keep_their_stance() {
    let camera = Camera::new(120, 160).at(0.0, 30.0);
    for (sprite, occluder) in [
        (Sprite::rectangle(14.0, 30.0).upright(), Occluder::cylinder(7.0).height(30.0)),
        (Sprite::rectangle(90.0, 100.0).upright(), Occluder::cylinder(10.0).height(50.0)),
        (Sprite::rectangle(32.0, 32.0), Occluder::rectangle(32.0, 32.0).height(20.0)),
    ] {
        let mut scene = dark_scene();
        let sprite = scene.add(sprite);
        scene.add(Light::point(120.0).at(-40.0, -5.0));
        let alone = draw(&scene, &camera);
        scene.add(occluder.attach(sprite));
        assert_alike(&draw(&scene, &camera), &alone, 1);
        scene.edit(sprite, |sprite| sprite.drape = Some(true));
        assert_ne!(draw(&scene, &camera), alone);
    }
}

#[test]
fn a_hollow_sprite_is_lit_from_outside_and_follows_its_occluder() {
    let mut scene = dark_scene();
    let hut = scene.add(Sprite::rectangle(64.0, 80.0).upright());
    let walls = Occluder::rectangle(64.0, 48.0).at(0.0, 24.0).hollow(true).attach(hut);
    let (walls, lamp) = (scene.add(walls), vec3(0.0, -30.0, 60.0));
    scene.add(Light { position: lamp, ..Light::point(200.0) });
    let camera = Camera::new(100, 120).at(0.0, 50.0);
    for (height, point) in [(32.0, vec3(0.5, 8.25, 32.25)), (50.0, vec3(0.5, -0.25, 40.75))] {
        scene.edit(walls, |walls| walls.height = Some(height));
        assert_light(
            at(&draw(&scene, &camera), &camera, point),
            falloff(point.distance(lamp), 200.0),
        );
    }
}

#[test]
fn slopes_follow_the_light_and_a_neutral_normal_map_changes_nothing() {
    let camera = Camera::new(100, 120).at(0.0, 50.0);
    let lit = |map: Option<[u8; 4]>, mirrored: bool| {
        let mut scene = dark_scene();
        let roof = Occluder::roof(Roof::new(60.0, 40.0).ridge(Ridge::Y), 30.0).at(0.0, 20.0);
        let mut building = plain(&mut scene, 60, 72, WHITE).occluder(roof);
        building.art.material.normal_map =
            map.map(|map| scene.add(Image::from_fn(15, 18, |_, _| map)));
        let house = place(&mut scene, building);
        scene.edit(house, |house| house.flip_x = mirrored);
        scene.add(Light::point(1e7).at(1e4, 20.0).z(17_320.0).intensity(0.5));
        let lights = light(&scene, &camera);
        [-15.0, 15.0].map(|x| light_at(&lights, &camera, vec3(x, 20.0, 15.0)).x * 2.0)
    };
    let near = |found: [f32; 2], expected: [f32; 2]| {
        assert!(
            Vec2::from(found).abs_diff_eq(expected.into(), 0.03),
            "{found:?} is not {expected:?}"
        );
    };
    // The light is 30° east of overhead, and a normal leans east by some degrees.
    let cosine = |lean: f32| turn(lean - 30.0).x;
    let unmapped = [-45.0, 45.0].map(|lean| 1.0 + 0.7 * (cosine(lean) - cosine(0.0)));
    near(lit(None, false), unmapped);
    near(lit(None, true), unmapped);
    near(lit(Some([128, 128, 255, 255]), false), unmapped);
    // A map that leans 45° to the right, at full strength and at half.
    for (alpha, strength) in [(255, 1.0), (128, 0.5)] {
        let [west, east] =
            [-45.0, 45.0].map(|lean| strength * (cosine(lean + 45.0) - cosine(lean)));
        let expected = [unmapped[0] * (1.0 + west), unmapped[1] * (1.0 + east)];
        near(lit(Some([218, 128, 218, alpha]), false), expected);
    }
}

#[test]
fn painterly_art_ramps_from_shade_to_light_and_leaves_its_neighbours_alone() {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(200.0, 20.0).at(0.0, 10.0).painterly(true));
    scene.add(Sprite::rectangle(200.0, 20.0).at(0.0, -10.0));
    let lamp = vec3(-90.0, 0.0, 25.0);
    scene.add(Light { position: lamp, ..Light::point(1e5) });
    let (camera, Painterly { shade, light: warm }) = (Camera::new(200, 40), scene.painterly);
    for (pixel, found) in pixels(camera.size).zip(light(&scene, &camera)) {
        let point = under(&camera, pixel, 0.0);
        let ramp = shade
            .to_linear()
            .lerp(warm.to_linear(), ease(((lamp - point).normalize().z - 0.2) / 0.6));
        let expected = if point.y > 0.0 { ramp } else { Vec3::ONE };
        assert!(found.abs_diff_eq(expected, 0.01), "{found} is not {expected} at {point}");
    }
}
