//! How particles are lit, blended and hidden.

use gloaming_render::{Target, wgpu::TextureFormat};
use gloaming_scene::{
    AlphaMode, Bloom, Building, Debris, Filter, Light, Mesh, MeshMaterial, Model, Occluder, Piece,
    Sorting, Sprite, Sun, glam::*,
};

use super::*;
use crate::{assert_alike, assert_light, dark_scene, level, noise, rig::*};

fn pixel_at(picture: &Image, camera: &Camera, point: Vec3) -> [u8; 4] {
    let at = camera.screen_from_world(point).as_uvec2();
    picture.pixel(at.x, at.y)
}

#[test]
fn a_particle_takes_the_light_that_a_query_finds_at_its_place() {
    let mut scene = dark_scene();
    scene.sun = Some(Sun::default().azimuth(250.0).intensity(0.2));
    scene.add(Light::point(160.0).at(-60.0, 0.0).z(20.0).intensity(0.7));
    scene.add(Light::point(500.0).mask(2));
    scene.add(Occluder::rectangle(6.0, 40.0).at(-20.0, 0.0).height(30.0));
    // Before the wall, in both its shadows, in the lamp's alone, and above them.
    let places = [(-45.0, 0.0, 8.0), (-8.0, 4.0, 3.0), (50.0, -12.0, 9.0), (20.0, 0.0, 60.0)];
    for position in places.map(Vec3::from) {
        scene.add(Emitter { position, ..dot(6.0) }.lit(true).mask(1));
    }
    for camera in [camera(), every_camera()[5]] {
        let picture = draw(&scene, &camera);
        for place in places.map(Vec3::from) {
            let expected = level(scene.world().light_at_masked(place, 1).x);
            let found = pixel_at(&picture, &camera, place)[0];
            assert!(
                (f32::from(found) - expected).abs() <= 2.0,
                "{found} for {expected} at {place}"
            );
        }
    }
}

#[test]
fn the_side_that_faces_a_lamp_is_the_brighter() {
    for east in [-1.0, 1.0] {
        let mut scene = dark_scene();
        scene.add(Light::point(1e5).at(2000.0 * east, 0.0).intensity(0.3));
        scene.add(dot(60.0).lit(true).roundness(1.0));
        let picture = draw(&scene, &camera());
        let [near, far] = [east, -east].map(|x| pixel_at(&picture, &camera(), Vec3::X * x * 20.0));
        assert!(near[0] > far[0] + 60, "{near:?} {far:?}");
    }
}

#[test]
fn particles_cover_or_add_as_layers_of_art_do() {
    let red = Color::from_bytes([200, 0, 0, 128]);
    for (additive, expected) in [(0.0, [130, 30, 30]), (1.0, [160, 60, 60])] {
        let mut scene = Scene::new();
        scene.add(Sprite::rectangle(400.0, 400.0).color(Color::hex(0x3c3c3c)));
        scene.add(dot(40.0).color([red]).additive(additive));
        let picture = draw(&scene, &camera());
        // It lies on the ground, and none of it is lost there.
        for y in [65, 80, 95] {
            let found = picture.pixel(100, y);
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?}");
        }
    }
}

#[test]
fn sprites_buildings_and_meshes_hide_what_is_behind_them_and_it_fades_as_it_sinks_in() {
    let black = Color::BLACK;
    let fronts: [&dyn Fn(&mut Scene); 3] = [
        &|scene| _ = scene.add(Sprite::rectangle(80.0, 90.0).upright().color(black)),
        &|scene| {
            let image = scene.add(Image::from_fn(80, 110, |_, _| [0, 0, 0, 255]));
            let walls = Occluder::rectangle(80.0, 20.0).at(0.0, 10.0).height(90.0);
            let house = scene.define(Building::new(image).occluder(walls)).unwrap();
            scene.place(&house, Vec3::ZERO);
        },
        &|scene| {
            let wall = scene.add(Mesh::cuboid(vec3(80.0, 20.0, 200.0)).unwrap());
            scene.add(Model::mesh(wall).at(0.0, 10.0).color(black).lit(false));
        },
    ];
    let ahead = camera().looking(vec3(0.0, -200.0, 30.0), vec3(0.0, 0.0, 30.0));
    for (front, camera) in fronts.iter().flat_map(|it| [(it, camera()), (it, ahead)]) {
        let mut scene = white_sky();
        front(&mut scene);
        let emitter = scene.add(dot(20.0).softness(0.5));
        let seen = [-3.0, 3.0, 4.5, 6.0, 14.0].map(|y| {
            let position = vec3(0.0, y, 30.0);
            scene.edit(emitter, |emitter| emitter.position = position);
            pixel_at(&draw(&scene, &camera), &camera, position)[0]
        });
        assert_eq!([seen[0], seen[4]], [255, 0], "{seen:?}");
        assert!(seen.is_sorted_by(|nearer, further| nearer > further), "{seen:?}");
    }
}

#[test]
fn nearer_emitters_lie_over_further_ones_and_overhead_art_over_both() {
    let mut scene = white_sky();
    scene.add(dot(30.0).at(0.0, -20.0).z(20.0).color([Color::hex(0xff0000)]));
    scene.add(dot(30.0).color([Color::hex(0x00ff00)]));
    let canopy = Sprite::rectangle(20.0, 20.0).at(15.0, 0.0).sorting(Sorting::Overhead);
    scene.add(canopy.color(Color::hex(0x0000ff)));
    let picture = draw(&scene, &camera());
    assert_eq!([100, 110].map(|x| picture.pixel(x, 80)), [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn the_nearer_piece_of_debris_lies_over_the_further() {
    for camera in every_camera() {
        let (mut scene, far) = (white_sky(), Vec3::Z * 5.0);
        let near = far - camera.ray(camera.screen_from_world(far)).1 * 30.0;
        let pieces = [Piece::new(near, 20.0), Piece::new(far, 20.0).color(Color::BLACK)];
        scene.add(Debris::new(pieces).look(ParticleLook::Disc).roundness(0.0));
        assert_eq!(pixel_at(&draw(&scene, &camera), &camera, far), [255; 4]);
    }
}

#[test]
fn glow_shows_in_the_dark_and_blooms() {
    let mut scene = dark_scene();
    scene.add(dot(12.0).lit(true).glow([0.5]));
    let plain = draw(&scene, &camera());
    assert_light(plain.pixel(100, 80), 0.5);
    assert_eq!(plain.pixel(112, 80)[0], 0);
    scene.post.bloom = Some(Bloom::default());
    assert!(draw(&scene, &camera()).pixel(112, 80)[0] > 15);
}

#[test]
fn an_image_plays_its_frames_and_turns_with_its_piece() {
    let (mut scene, art) = (white_sky(), noise(48, 8, 3));
    let sheet = scene.add(art.clone());
    let shows = |scene: &Scene, frame: u32, turned: bool| {
        let picture = draw(scene, &camera());
        let found = Image::from_fn(16, 8, |x, y| match turned {
            false => picture.pixel(92 + x, 76 + y),
            true => picture.pixel(96 + y, 87 - x),
        });
        assert_alike(&found, &crate::crop(&art, uvec2(16 * frame, 0), uvec2(16, 8)), 1);
    };
    let emitter = scene.add(dot(16.0).image(sheet).frames(3).filter(Filter::Nearest));
    for (time, frame) in [(1.0, 0), (5.0, 1), (9.0, 2)] {
        scene.time = time;
        shows(&scene, frame, false);
    }
    scene.remove(emitter);
    let piece = Piece::new(Vec3::ZERO, 16.0).rotation(90.0).frame(1);
    scene.add(Debris::new([piece]).image(sheet).frames(3).filter(Filter::Nearest).roundness(0.0));
    shows(&scene, 1, true);
}

#[test]
fn a_hosts_picture_gets_the_particles_that_ours_would() {
    let (art, camera) = (noise(200, 160, 4), camera());
    let mut scene = Scene::new();
    let image = scene.add(art.clone());
    scene.add(Sprite::new(image));
    scene.add(Emitter::fire().at(0.0, -50.0).light(Light::point(150.0).intensity(0.8)));
    scene.add(Emitter::smoke().at(-40.0, -60.0));
    scene.add(super::fluid::pool(vec2(60.0, 20.0), 6));
    let expected = draw(&scene, &camera);
    let picture = upload(&art, TextureFormat::Rgba8Unorm);
    let other = texture(camera.size, TextureFormat::Rgba8Unorm, 1);
    record(|renderer, encoder| {
        let (picture, other) = (Target::new(&picture), Target::new(&other));
        renderer.overlay_from(&scene, &camera, encoder, picture, other).unwrap();
        renderer.overlay(&scene, &camera, encoder, picture).unwrap();
    });
    assert_alike(&read(&other), &expected, 2);
    assert_alike(&read(&picture), &expected, 2);
}

#[test]
fn every_piece_is_whole_however_many_there_are() {
    let mut scene = white_sky();
    let image = scene.add(Image::from_fn(1, 1, |_, _| [255; 4]));
    // The first 32,768 share their corners, and the rest are drawn another way.
    let shown = [0, 32_767, 32_768, 32_999];
    let piece = |index| match shown.iter().position(|&it| it == index) {
        Some(column) => Piece::new(Vec3::X * (column as f32 * 20.0 - 30.0), 10.0),
        None => Piece::new(Vec3::ZERO, 0.0),
    };
    scene.add(Debris::new((0..33_000).map(piece)).image(image).roundness(0.0));
    let picture = draw(&scene, &camera());
    assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel == [255; 4]).count(), 4 * 100);
}

#[test]
fn they_and_translucent_meshes_blend_with_translucent_art_in_the_order_of_depth() {
    let [red, green, blue] = [0xff0000, 0x00ff00, 0x0000ff].map(|it| Color::hex(it).alpha(0.5));
    // All three are drawn 30 up the picture, over black. The art's foot is at 0.
    for (puff, pane) in [(20.0, 10.0), (20.0, -10.0), (-10.0, 20.0), (-20.0, -10.0)] {
        for (has_lamp, lit) in [(false, true), (true, true), (false, false), (true, false)] {
            let mut scene = white_sky();
            if has_lamp {
                scene.add(Light::point(5.0).at(-80.0, -60.0));
            }
            scene.add(Sprite::rectangle(40.0, 60.0).upright().color(green).lit(lit));
            scene.add(dot(8.0).color([red]).at(0.0, puff).z(30.0 - puff));
            let material = scene.add(MeshMaterial::new(blue).alpha(AlphaMode::Blend).lit(false));
            let mesh = scene.add(Mesh::cuboid(vec3(20.0, 2.0, 2.0)).unwrap());
            scene.add(Model::mesh(mesh).material(material).at(0.0, pane).z(29.0 - pane));

            let mut layers = [(0.0, green), (puff, red), (pane, blue)];
            layers.sort_by(|one: &(f32, _), other| other.0.total_cmp(&one.0));
            let over = |under: Vec4, it: &(f32, Color)| under.lerp(it.1.to_vec4(), 0.5);
            let expected = layers.iter().fold(Vec4::ZERO, over).truncate() * 255.0;
            let found = pixel_at(&draw(&scene, &camera()), &camera(), vec3(0.0, 0.0, 30.0));
            let found = Vec4::from(found.map(f32::from)).truncate();
            assert!(found.abs_diff_eq(expected, 2.5), "{puff}, {pane}: {found}, not {expected}");
        }
    }
}

#[test]
fn flat_or_upright_translucent_art_lies_between_particles_under_every_camera() {
    let pane = Sprite::rectangle(90.0, 90.0).color(Color::hex(0x00ff00).alpha(0.5));
    let point = Vec3::Z * 30.0;
    for (index, camera) in every_camera().into_iter().enumerate() {
        // In perspective a level sheet is drawn before all that stands.
        let flat = (!camera.is_perspective()).then(|| pane.clone().z(point.z));
        let upright = camera.projection.shows_height().then(|| pane.clone().upright());
        let away = camera.ray(camera.screen_from_world(point)).1;
        let lit = flat.into_iter().chain(upright);
        for pane in lit.flat_map(|pane| [pane.clone(), pane.lit(false)]) {
            for (distance, expected) in [(-12.0, [255, 0]), (12.0, [128, 128])] {
                let (mut scene, position) = (white_sky(), point + away * distance);
                scene.add(pane.clone());
                scene.add(Emitter { position, ..dot(6.0) }.color([Color::hex(0xff0000)]));
                let found = pixel_at(&draw(&scene, &camera), &camera, point);
                let is_right = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
                assert!(is_right, "camera {index}, {:?}, {distance} away: {found:?}", pane.stance);
            }
        }
    }
}

/// A particle and an opaque mesh, each of which emits 2 from 30 up the picture and so far north.
const GLOWING: [fn(&mut Scene, f32); 2] = [
    |scene, y| _ = scene.add(dot(16.0).lit(true).glow([2.0]).softness(0.0).at(0.0, y).z(30.0 - y)),
    |scene, y| {
        let glow = MeshMaterial::new(Color::BLACK).emissive(Color::from_linear(Vec3::splat(2.0)));
        let (mesh, glow) = (Mesh::cuboid(vec3(16.0, 2.0, 16.0)).unwrap(), scene.add(glow));
        let mesh = scene.add(mesh);
        scene.add(Model::mesh(mesh).material(glow).at(0.0, y).z(28.0 - y));
    },
];

/// One of those, with black art of some opacity whose foot is at 0.
fn glowing_by_a_pane(add: fn(&mut Scene, f32), north: f32, opacity: f32) -> Scene {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(120.0, 90.0).upright().color(Color::BLACK.alpha(opacity)));
    add(&mut scene, north);
    scene
}

#[test]
fn translucent_art_dims_the_light_above_white_of_only_what_is_behind_it() {
    // Behind it a quarter is left: in our picture, of the sRGB value of white and of the rest.
    let dimmed = [Color::from_bytes([64; 4]).to_linear().x + 0.25, 0.5];
    let (camera, black) = (camera(), Image::from_fn(200, 160, |_, _| [0, 0, 0, 255]));
    for add in GLOWING {
        for (north, lights) in [(-12.0, [2.0; 2]), (12.0, dimmed)] {
            let mut scene = glowing_by_a_pane(add, north, 0.75);
            scene.post.exposure = 0.4;
            let hosts = upload(&black, TextureFormat::Rgba8UnormSrgb);
            let target = Target::new(&hosts);
            record(|it, encoder| it.render_over(&scene, &camera, encoder, target, target)).unwrap();
            for (picture, light) in [draw(&scene, &camera), read(&hosts)].iter().zip(lights) {
                let found = f32::from(pixel_at(picture, &camera, Vec3::Z * 30.0)[0]);
                let expected = level(light * 0.4);
                assert!((found - expected).abs() <= 3.0, "{north}: {found} for {expected}");
            }
        }
    }
}

#[test]
fn translucent_art_dims_no_light_where_the_host_has_drawn_over_it() {
    // The host has covered the left half of the hole that the pane cut.
    let holed = Image::from_fn(200, 160, |x, _| [0, 0, 0, if x < 100 { 255 } else { 64 }]);
    for add in GLOWING {
        let mut scene = glowing_by_a_pane(add, 12.0, 0.75);
        scene.post.exposure = 0.4;
        let hosts = upload(&holed, TextureFormat::Rgba8UnormSrgb);
        let target = Target::new(&hosts);
        record(|it, encoder| it.interleave(&scene, &camera(), encoder, target, target)).unwrap();
        for (x, light) in [(-3.0, 2.0), (3.0, 0.5)] {
            let found = f32::from(pixel_at(&read(&hosts), &camera(), vec3(x, 0.0, 30.0))[0]);
            assert!((found - level(light * 0.4)).abs() <= 3.0, "{found} at {x}");
        }
    }
}

#[test]
fn a_halo_leaves_the_translucent_art_behind_it_its_own_light_among_particles() {
    let mut scene = dark_scene();
    scene.add(Light::point(100.0).at(0.0, 10.0).z(20.0));
    scene.add(Sprite::rectangle(40.0, 60.0).upright().at(0.0, 10.0).color(Color::WHITE.alpha(0.5)));
    let halo = Sprite::rectangle(90.0, 120.0).upright().lit(false).color(Color::BLACK.alpha(0.5));
    scene.add(halo.at(0.0, -50.0));
    scene.add(dot(4.0).at(60.0, 0.0));
    let found = f32::from(pixel_at(&draw(&scene, &camera()), &camera(), vec3(0.0, 10.0, 20.0))[0]);
    assert!((found - 255.0 / 4.0).abs() <= 2.0, "{found}");
}

#[test]
fn translucent_art_dims_the_bloom_of_only_what_is_behind_it() {
    for add in GLOWING {
        for (north, share) in [(-12.0, 1.0), (12.0, 0.25)] {
            let [bare, veiled] = [0.0, 0.75].map(|opacity| {
                let mut scene = glowing_by_a_pane(add, north, opacity);
                scene.post.bloom = Some(Bloom { threshold: 100.0, ..Bloom::default() });
                let halo = pixel_at(&draw(&scene, &camera()), &camera(), vec3(12.0, 0.0, 30.0));
                Color::from_bytes(halo).to_linear().x
            });
            assert!(bare > 0.02, "{bare}");
            assert_close(veiled / bare, share, 0.12);
        }
    }
}
