use gloaming_scene::{
    Bounds, Camera, Projection,
    glam::{Mat4, Vec2, Vec3, vec2, vec3},
};

fn point(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.f32() * 400.0 - 200.0))
}

#[test]
fn perspective_agrees_with_the_usual_matrices() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (eye, target) = (point(&mut random), point(&mut random));
        let camera = Camera::new(640, 360).looking(eye, target).fov(20.0 + 80.0 * random.f32());
        let usual = Mat4::perspective_rh(camera.fov.to_radians(), 640.0 / 360.0, 1.0, 1e4)
            * Mat4::look_at_rh(eye, target, Vec3::Z);
        let at = target + point(&mut random) * eye.distance(target) / 1000.0;
        let expected = (usual.project_point3(at).truncate() * vec2(1.0, -1.0) + 1.0) / 2.0;
        assert!(camera.screen_from_world(at).distance(expected * vec2(640.0, 360.0)) < 0.05);
    }
}

#[test]
fn every_point_of_a_ray_is_drawn_at_its_pixel() {
    use Projection::*;
    for projection in [Oblique, TopDown, Side, Isometric, Perspective] {
        let camera = Camera::new(200, 100).at(5.0, 9.0).zoom(1.5).rotation(30.0);
        let (camera, screen) = (camera.projection(projection), vec2(31.0, 77.0));
        let (start, along) = camera.ray(screen);
        assert!(along.z < 0.0 && along.is_normalized());
        for at in [start + along * 90.0, camera.world_from_screen(screen, 12.0)] {
            assert!(camera.screen_from_world(at).distance(screen) < 0.01, "{projection:?}");
        }
    }
}

#[test]
fn looking_straight_down_is_the_top_down_view() {
    let flat = Camera::new(200, 100).rotation(20.0).projection(Projection::TopDown);
    let above = flat.looking(Vec3::Z * flat.focal_length(), Vec3::ZERO);
    let at = vec3(30.0, -12.0, 0.0);
    assert!(above.screen_from_world(at).distance(flat.screen_from_world(at)) < 0.01);
    assert!(above.screen_from_world(Vec3::Z * 1e4).length() > 1e6);
}

#[test]
fn a_framed_box_just_fits() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let (a, b) = (point(&mut random), point(&mut random));
        let camera = Camera::new(300, 200).looking(point(&mut random), Vec3::ZERO);
        let camera = camera.framing(a.min(b), a.max(b));
        let corner = |bits: usize| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), a, b);
        let out = |at: Vec2| (at / vec2(150.0, 100.0) - 1.0).abs().max_element();
        let furthest = (0..8).map(|bits| out(camera.screen_from_world(corner(bits))));
        assert!((furthest.fold(0.0, f32::max) - 1.0).abs() < 1e-3);
    }
}

#[test]
fn a_fitted_area_is_all_in_view_and_touches_two_sides() {
    let mut random = fastrand::Rng::with_seed(2);
    for projection in [Projection::Side, Projection::Isometric].repeat(50) {
        let area = Bounds::of([(); 2].map(|()| point(&mut random).truncate()));
        let mut camera = Camera::new(random.u32(1..2000), random.u32(1..2000))
            .projection(projection)
            .rotation(random.f32() * 360.0);
        camera.fit(area);
        let drawn = area.corners().map(|corner| {
            let ground = projection.ground_from_picture(corner);
            camera.screen_from_world(ground.extend(0.0)) / camera.size.as_vec2()
        });
        let drawn = Bounds::of(drawn);
        assert!(drawn.center().abs_diff_eq(Vec2::splat(0.5), 1e-3));
        assert!((drawn.size().max_element() - 1.0).abs() < 1e-3);
    }
    for (mut camera, area) in [
        (Camera::new(0, 9), Bounds::around(Vec2::ONE, 5.0)),
        (Camera::new(9, 9), Bounds::around(Vec2::ONE, 0.0)),
        (Camera::new(9, 9), Bounds::EMPTY),
        (Camera::new(9, 9), Bounds::EVERYWHERE),
    ] {
        let before = camera;
        camera.fit(area);
        assert_eq!(camera, before);
    }
}
