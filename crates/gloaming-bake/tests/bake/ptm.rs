use glam::{Vec3, uvec2, vec3};
use gloaming_bake::{Photo, PtmFormat, fit_ptm, ptm_from_heights};
use gloaming_scene::{Color, Image, turn};

fn towards(azimuth: f32, elevation: f32) -> Vec3 {
    (turn(azimuth) * turn(elevation).x).extend(turn(elevation).y)
}

/// A matt, coloured dome, with a little ambient light.
fn photograph(light: Vec3) -> Photo {
    let image = Image::from_fn(16, 16, |x, y| {
        let normal = vec3(x as f32 - 7.5, 7.5 - y as f32, 20.0).normalize();
        let paint = vec3(0.8, 0.2 + x as f32 / 32.0, 0.3);
        Color::from_linear(paint * (0.1 + 0.9 * normal.dot(light).max(0.0))).to_bytes()
    });
    Photo { image, light: light * 3.0 }
}

fn worst_error(photos: &[Photo], format: PtmFormat, light: Vec3) -> f32 {
    let (map, truth) = (fit_ptm(photos, format).unwrap(), photograph(light).image);
    let error = |at: u32| {
        let wanted = Color::from_bytes(truth.pixel(at % 16, at / 16)).to_vec4().truncate();
        (map.color(at % 16, at / 16, light.truncate()) - wanted).abs().max_element()
    };
    (0..256).map(error).fold(0.0, f32::max) * 255.0
}

#[test]
fn a_fit_reproduces_a_light_that_it_was_not_given() {
    let light = |at: u32| towards(at as f32 * 137.5, 35.0 + at as f32 * 3.0);
    let photos: Vec<_> = (0..16).map(light).map(photograph).collect();
    for format in [PtmFormat::Lrgb, PtmFormat::Rgb] {
        for unseen in [towards(20.0, 50.0), towards(200.0, 42.0), towards(95.0, 72.0)] {
            let error = worst_error(&photos, format, unseen);
            // A quadratic cannot hold a cosine exactly, but beats every photograph that it was given.
            let truth = photograph(unseen).image;
            let off = |photo: &Photo| {
                photo.image.bytes().iter().zip(truth.bytes()).map(|(a, b)| a.abs_diff(*b)).max()
            };
            let nearest = f32::from(photos.iter().filter_map(off).min().unwrap());
            assert!(error < nearest.min(8.0), "{error} levels, for {format:?} from {unseen}");
        }
    }
}

#[test]
fn one_ring_of_lights_is_enough() {
    let photos: Vec<_> = (0..8).map(|at| photograph(towards(at as f32 * 45.0, 50.0))).collect();
    assert!(worst_error(&photos, PtmFormat::Rgb, towards(20.0, 50.0)) < 3.0);
    assert!(worst_error(&photos, PtmFormat::Rgb, Vec3::Z) < 32.0);
}

#[test]
fn photographs_that_settle_nothing_are_refused() {
    let rule = |photos: &[Photo]| fit_ptm(photos, PtmFormat::Lrgb).unwrap_err().rule;
    let mut photos: Vec<_> =
        (0..8).map(|at| photograph(towards(at as f32 * 45.0, 30.0 + at as f32 * 5.0))).collect();
    assert!(rule(&[]).contains("six") && rule(&photos[..5]).contains("six"));
    assert!(rule(&vec![photos[0].clone(); 8]).contains("different sides"));
    let in_line: Vec<_> = (1..9).map(|at| photograph(towards(30.0, at as f32 * 10.0))).collect();
    assert!(rule(&in_line).contains("different sides"));
    photos[3].image = Image::from_fn(2, 2, |_, _| [0; 4]);
    assert!(rule(&photos).contains("one size"));
    photos[0].light = Vec3::NEG_Z;
    assert!(rule(&photos).contains("in front"));
}

#[test]
fn a_height_map_s_fit_has_its_slopes_and_its_shadows() {
    // The top half is a ramp that rises by a quarter to the right. The bottom half has a wall.
    let heights = Image::from_fn(64, 64, |x, y| {
        [if y < 32 { x as u8 * 4 } else { 255 * u8::from((8..16).contains(&x)) }; 4]
    });
    let map = ptm_from_heights(&heights, 0.25).unwrap();
    assert_eq!(map.size(), uvec2(64, 64));
    for light in [towards(170.0, 45.0), towards(10.0, 60.0), towards(100.0, 50.0)] {
        let wanted =
            Color::from_linear(Vec3::splat(vec3(-0.25, 0.0, 1.0).normalize().dot(light))).r;
        assert!((map.color(32, 4, light.truncate()).x - wanted).abs() < 0.06, "from {light}");
    }
    let beside_wall = |azimuth| map.color(20, 52, towards(azimuth, 35.0).truncate()).x;
    assert!(beside_wall(180.0) < 0.5 * beside_wall(0.0));
}
