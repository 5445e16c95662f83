use gloaming::{Fit, prelude::*, window::Perch};

#[test]
fn a_view_is_contained_shrunk_or_covers_the_window() {
    let own = Camera::new(200, 100).at(5.0, 7.0).zoom(3.0);
    for (window, zooms) in
        [(uvec2(800, 200), [6.0, 3.0, 12.0]), (uvec2(100, 400), [1.5, 1.5, 12.0])]
    {
        for (fit, zoom) in [Fit::Contain, Fit::Shrink, Fit::Cover].into_iter().zip(zooms) {
            assert_eq!(fit.camera(own, window), Camera { size: window, zoom, ..own });
            assert_eq!(fit.camera(own.in_perspective(), window).zoom, 3.0);
            assert!(fit.camera(own, UVec2::ZERO).validate().is_ok());
            assert!(fit.camera(Camera::new(0, 0), window).validate().is_ok());
        }
    }
}

#[test]
fn a_perch_is_seen_under_the_pointer_and_never_far_off() {
    let flat = Camera::new(200, 100).zoom(2.0);
    let perch = Perch::under(&flat, vec2(120.0, 50.0), 8.0, 2.0);
    assert_eq!(perch, Perch { position: vec3(10.0, -8.0, 8.0), pixels_a_unit: 2.0 });

    // At 90°, a unit that is 50 ahead is drawn one pixel large.
    let deep = Camera::new(200, 100).fov(90.0).looking(vec3(0.0, -80.0, 60.0), Vec3::ZERO);
    let middle = Perch::under(&deep, vec2(100.0, 50.0), 30.0, 2.0);
    assert!(middle.position.abs_diff_eq(vec3(0.0, -40.0, 30.0), 1e-3));
    assert!((middle.pixels_a_unit - 1.0).abs() < 1e-4);
    let sky = Perch::under(&deep, vec2(100.0, 0.0), 0.0, 2.0).position;
    assert!((sky.distance(deep.eye) - 200.0).abs() < 1e-2);
    assert!(deep.screen_from_world(sky).abs_diff_eq(vec2(100.0, 0.0), 1e-2));
}
