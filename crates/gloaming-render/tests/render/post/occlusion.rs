use gloaming_scene::Projection;

use super::*;

fn white_ground() -> Scene {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(4000.0, 4000.0));
    scene.post.ambient_occlusion = Some(AmbientOcclusion::default());
    scene
}

#[test]
fn the_foot_of_a_wall_is_shaded_and_its_face_and_top_are_not() {
    let mut scene = white_ground();
    scene.add(Sprite::rectangle(4000.0, 70.0).upright());
    for zoom in [1.0, 2.0] {
        let camera = Camera::new(64, 320).zoom(zoom).at(0.0, 20.0);
        let picture = draw(&scene, &camera);
        let at = |up: f32| shown(&picture, &camera, 0.0, up)[0];
        assert!(at(-1.0) < 215 && at(1.0) < 215, "{} {}", at(-1.0), at(1.0));
        assert!(at(-1.0) < at(-6.0) && at(-6.0) < at(-12.0));
        assert_eq!([-40.0, 35.0, 68.0, 72.0, 80.0].map(at), [255; 5]);
    }
}

#[test]
fn from_above_a_block_shades_the_ground_on_every_side() {
    let mut scene = white_ground();
    scene.add(Sprite::rectangle(64.0, 64.0).z(40.0));
    let camera = Camera::new(160, 160).projection(Projection::TopDown);
    let picture = draw(&scene, &camera);
    for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
        let at = |out: f32| shown(&picture, &camera, x * out, y * out)[0];
        assert!(at(36.0) < 215, "{}", at(36.0));
        assert_eq!([at(10.0), at(66.0)], [255; 2]);
    }
}

#[test]
fn lamps_are_dimmed_only_by_the_direct_share() {
    let (mut scene, camera) = (dark_floor(), Camera::new(64, 64));
    scene.add(Sprite::rectangle(4000.0, 70.0).upright());
    scene.add(Light::point(300.0).at(0.0, -40.0).intensity(0.8));
    let plain = draw(&scene, &camera);
    scene.post.ambient_occlusion = Some(AmbientOcclusion::default().direct(0.0));
    assert_alike(&draw(&scene, &camera), &plain, 0);
    scene.post.ambient_occlusion = Some(AmbientOcclusion::default().direct(1.0));
    assert!(draw(&scene, &camera).pixel(32, 33)[0] + 30 < plain.pixel(32, 33)[0]);
}
