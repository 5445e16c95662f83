//! Art in perspective is where it is under the oblique camera, and takes the same light.

use gloaming_scene::{
    Art, Building, Cell, Grid, Light, Occluder, Region, Roof, Stand, Tile, TileLayer, Tileset,
    glam::ivec2,
};

use super::*;

#[test]
fn from_straight_above_flat_art_is_the_top_down_picture() {
    let mut scene = Scene::new();
    let (sheet, other) = (scene.add(noise(32, 16, 1)), scene.add(noise(20, 12, 2)));
    let tile = |x| {
        Tile::new(
            Art { region: Some(Region::new(x, 0, 16, 16)), ..Art::new(sheet) },
            Vec2::splat(16.0),
        )
    };
    let tileset = scene.add(Tileset { tiles: vec![tile(0), tile(16)] });
    let mut layer = TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0)).at(-48.0, 32.0);
    for at in pixels(uvec2(6, 4)) {
        let cell =
            Cell { flip_x: at.x == 1, flip_diagonal: at.y == 2, ..Cell::new((at.x + at.y) % 2) };
        layer.set(at.as_ivec2(), cell);
    }
    scene.add(layer);
    scene.add(Sprite::new(other).at(10.0, 4.0).flip_x(true));
    scene.add(Sprite::new(other).at(14.0, 0.0).rotation(90.0).color(Color::WHITE.alpha(0.5)));
    let flat = Camera::new(200, 140).zoom(2.0).projection(Projection::TopDown);
    let above = flat.looking(Vec3::Z * flat.focal_length() / 2.0, Vec3::ZERO).antialias(false);
    assert_alike(&draw(&scene, &above), &draw(&scene, &flat), 1);
}

/// Each channel of a pixel says where in the image it is.
fn chart(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| [(x * 3) as u8, (y * 2) as u8, 200, 255])
}

#[test]
fn sprites_tiles_and_buildings_stand_where_the_oblique_camera_has_them() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::hex(0x808080));
    scene.add(Sprite::rectangle(600.0, 600.0));
    let (post, wall, house) =
        (scene.add(chart(12, 30)), scene.add(chart(32, 48)), scene.add(chart(48, 70)));
    scene.add(Sprite::new(post).upright().at(-5.0, -40.0));
    let tileset = scene.add(Tileset { tiles: vec![Tile::new(Art::new(wall), vec2(32.0, 48.0))] });
    let mut layer = TileLayer::new(tileset, Grid::orthogonal(32.0, 48.0)).at(-70.0, 40.0);
    layer.set(ivec2(0, 0), Cell::new(0));
    layer.set_stand(ivec2(0, 0), Stand { foot: [12.0, 4.0, 12.0], height: 20.0, occluder: None });
    scene.add(layer);
    let occluders = vec![
        Occluder::rectangle(48.0, 40.0).at(0.0, 20.0).height(30.0),
        Occluder::roof(Roof::new(48.0, 40.0), 14.0).at(0.0, 20.0).z(30.0),
    ];
    let blueprint = scene.define(Building { occluders, ..Building::new(house) }).unwrap();
    scene.place(&blueprint, vec3(35.0, 0.0, 0.0));
    scene.add(Light::point(200.0).at(0.0, -60.0).z(45.0).intensity(0.7));
    scene.add(Light::point(60.0).at(-5.0, -20.0).z(10.0).color(Color::hex(0xff0000)));

    let oblique = Camera::new(400, 360).zoom(2.0);
    let camera = oblique.looking(vec3(60.0, -230.0, 150.0), Vec3::Z * 10.0).zoom(1.5);
    let (expected, found) = (draw(&scene, &oblique), draw(&scene, &camera));
    let points = [
        // The ground, the sprite, the tile's two walls and roof, and the house's wall and roof.
        [-30.0, -35.0, 0.0],
        [70.0, -20.0, 0.0],
        [-7.5, -40.0, 20.5],
        [-2.5, -40.0, 6.5],
        [-62.0, 0.0, 10.5],
        [-46.0, 0.0, 12.5],
        [-54.5, 10.5, 20.0],
        [20.5, 0.0, 8.5],
        [50.5, 0.0, 22.5],
        [40.5, 10.0, 37.0],
    ];
    for point in points.map(Vec3::from_array) {
        let (found, expected) = (seen(&found, &camera, point), seen(&expected, &oblique, point));
        assert!(
            (0..4).all(|part| found[part].abs_diff(expected[part]) <= 4),
            "{found:?} is not {expected:?} at {point}"
        );
    }
    let west = camera.looking(vec3(-200.0, 20.0, 60.0), vec3(11.0, 20.0, 15.0));
    let [red, _, blue, _] = seen(&draw(&scene, &west), &west, west.target);
    assert!(blue / 2 > red, "the house has no west wall");
}

#[test]
fn a_sprite_with_a_plain_material_looks_as_it_does_without() {
    let (mut scene, camera) = (dark_floor(), Camera::new(120, 90));
    let (image, normals) = (scene.add(noise(32, 32, 3)), scene.add(dome(32)));
    scene.add(Light::point(120.0).at(0.0, -30.0).z(25.0).intensity(0.6));
    let sprites = [
        Sprite::new(image).at(-25.0, 0.0).flip_x(true),
        Sprite::new(image).upright().at(25.0, -10.0),
    ];
    let sprites = sprites.map(|sprite| scene.add(sprite.normal_map(normals)));
    scene.add(Sprite::rectangle(10.0, 30.0).upright().at(14.0, -20.0));
    let (expected, plain) = (draw(&scene, &camera), scene.add(MeshMaterial::default()));
    sprites.into_iter().for_each(|it| scene.edit(it, |sprite| sprite.material = Some(plain)));
    let found = draw(&scene, &camera);
    for (at, pair) in pixels(camera.size).zip(found.pixels().iter().zip(expected.pixels())) {
        // Art's own normals are kept in eight bits.
        let [found, expected] = [pair.0, pair.1].map(|&it| Color::from_bytes(it).to_linear());
        assert!(
            found.abs_diff_eq(expected, 0.004 + 0.04 * expected.max_element()),
            "{found} is not {expected} at {at}"
        );
    }
}

#[test]
fn flat_sprites_lie_in_order_whether_or_not_they_have_a_material() {
    use gloaming_scene::{Effect, Projection, Water};
    let water =
        MeshMaterial { effect: Some(Effect::Water(Water::default())), ..Default::default() };
    for material in [MeshMaterial::default(), water] {
        let mut scene = Scene::new();
        let material = Some(scene.add(material));
        let square = |x, color| Sprite::rectangle(20.0, 20.0).at(x, 0.0).color(Color::hex(color));
        scene.add(square(-20.0, 0xff0000));
        scene.add(Sprite { material, ..Sprite::rectangle(60.0, 30.0).color(Color::hex(0x0000ff)) });
        scene.add(square(25.0, 0x00ff00));
        scene.add(square(42.0, 0xffff00));
        for projection in [Projection::Oblique, Projection::TopDown, Projection::Isometric] {
            let picture = draw(&scene, &Camera::new(120, 40).projection(projection));
            assert_ne!(picture.pixel(40, 20), [255, 0, 0, 255]);
            assert_eq!(picture.pixel(80, 20), [0, 255, 0, 255]);
            assert_eq!(picture.pixel(93, 20), [255, 255, 0, 255]);
        }
    }
}
