use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};
use gloaming_bake::Silhouette;
use gloaming_scene::{Handle, Image, Projection, Region, Scene, Sprite};

use crate::blots;

fn is_inside(scene: &Scene, point: Vec3) -> bool {
    !scene.world().groups_around(point).is_empty()
}

#[test]
fn matches_the_picture_in_any_pose() {
    use Projection::*;
    for (seed, projection) in (0..48).zip([Oblique, Isometric, Side].into_iter().cycle()) {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let image = blots(rng, 24, 20);
        let (size, pivot) = (vec2(40.0, 24.0), vec2(rng.f32(), rng.f32()));
        let mut sprite = Sprite::new(scene.add(image.clone()))
            .region(Region::new(4, 2, 16, 12))
            .at(100.0, -30.0)
            .size(size)
            .pivot(pivot)
            .scale(vec2(rng.f32() + 0.5, rng.f32() + 0.5))
            .flip_x(rng.bool())
            .flip_y(rng.bool());
        sprite = if seed % 2 == 0 { sprite.upright() } else { sprite.rotation(rng.f32() * 360.0) };
        let stands = seed % 2 == 0 && projection != Side;
        let handle = scene.add(sprite.clone());
        Silhouette { tolerance: 0.0, projection, ..Silhouette::default() }
            .attach(&mut scene, handle);

        let rows = (0..12).filter(|row| (0..16).any(|x| image.pixel(4 + x, 2 + row)[3] >= 128));
        let drawn_row = |row: u32| if sprite.flip_y { row } else { 11 - row };
        let lowest = rows.map(drawn_row).min().unwrap_or(12);
        for (column, row) in (0..16).flat_map(|x| (0..12).map(move |y| (x, y))) {
            let drawn = (if sprite.flip_x { 15 - column } else { column }, drawn_row(row));
            let unit = (vec2(drawn.0 as f32, drawn.1 as f32) + 0.5) / vec2(16.0, 12.0);
            let picture = Vec2::from_angle(sprite.rotation.to_radians())
                .rotate((unit - pivot) * size * sprite.scale);
            let offset = match stands {
                true if picture.y < 0.0 || drawn.1 < lowest => continue,
                true => vec3(picture.x, 0.0, picture.y),
                false => projection.ground_from_picture(picture).extend(0.0),
            };
            let solid = image.pixel(4 + column, 2 + row)[3] >= 128;
            assert_eq!(is_inside(&scene, sprite.position + offset), solid, "seed {seed}");
        }
    }
}

#[test]
fn a_tree_is_a_crown_on_a_trunk_that_reaches_the_ground() {
    let mut scene = Scene::new();
    let solid = |x, y| y < 20 || (14..18).contains(&x) && y < 45;
    let image = scene.add(Image::from_fn(32, 48, |x, y| [255 * u8::from(solid(x, y)); 4]));
    let tree = scene.add(Sprite::new(image).upright());
    assert_eq!(Silhouette::default().attach(&mut scene, tree).len(), 2);
    assert!(is_inside(&scene, vec3(1.0, 1.0, 0.0)) && is_inside(&scene, vec3(12.0, 3.0, 40.0)));
    assert!(!is_inside(&scene, vec3(12.0, 0.0, 10.0)) && !is_inside(&scene, vec3(0.0, 5.0, 40.0)));
}

#[test]
fn plain_empty_shrunk_and_stale_sprites_work() {
    let (mut scene, silhouette) = (Scene::new(), Silhouette::default());
    assert_eq!(silhouette.attach(&mut scene, Handle::default()), []);
    assert_eq!(silhouette.occluders(&scene, &Sprite::new(Handle::default())), []);
    assert_eq!(silhouette.occluders(&scene, &Sprite::default()), []);
    let sprite = scene.add(Sprite::rectangle(10.0, 4.0).scale(Vec2::ZERO));
    silhouette.attach(&mut scene, sprite);
    scene.edit(sprite, |sprite| sprite.scale = Vec2::splat(2.0));
    assert!(is_inside(&scene, vec3(9.0, 3.0, 0.0)) && !is_inside(&scene, vec3(9.0, 5.0, 0.0)));
}
