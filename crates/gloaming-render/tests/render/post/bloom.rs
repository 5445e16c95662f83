use super::*;

fn ember(side: u32, x: f32) -> Scene {
    let mut scene = dark_scene();
    let white = scene.add(Image::from_fn(side, side, |_, _| [255; 4]));
    scene.add(Sprite::new(white).emissive_map(white).at(x, 0.0));
    scene.post.bloom = Some(Bloom::default());
    scene
}

#[test]
fn what_is_no_brighter_than_white_does_not_bloom() {
    let art = mapped(&noise(64, 64, 1), |it| if it[0] < 128 { it } else { [255; 4] });
    let (mut scene, camera) = showing(&art);
    scene.post.bloom = Some(Bloom::default());
    assert_alike(&draw(&scene, &camera), &art, 0);
}

#[test]
fn an_even_light_gains_its_excess_times_the_intensity() {
    let (mut scene, camera) = (dark_floor(), Camera::new(70, 50));
    scene.add(Light::point(1e5).intensity(1.6));
    scene.post.exposure = 0.25;
    for radius in [1.0, 32.0, 1e9] {
        scene.post.bloom = Some(Bloom::default().threshold(0.1).intensity(0.5).radius(radius));
        let expected = bytes(Vec3::splat(level(0.4 + 0.5 * (0.4 - 0.1)) / 255.0));
        assert_alike(&draw(&scene, &camera), &Image::from_fn(70, 50, |_, _| expected), 2);
    }
}

#[test]
fn an_embers_halo_is_two_gaussians_at_any_zoom() {
    for zoom in [1.0, 2.0] {
        let camera = Camera::new(256, 256).zoom(zoom).background(Color::BLACK);
        let picture = draw(&ember(16, 0.0), &camera);
        for (x, y) in [(14.5, 0.5), (-14.5, 0.5), (0.5, 20.5), (-15.5, -15.5), (60.5, 0.5)] {
            let halo = |sigma: f32| {
                let along = |at: f32| -> f32 {
                    let bell = |from: f32| (-(at - from).powi(2) / (2.0 * sigma * sigma)).exp();
                    (-8..8).map(|from| bell(from as f32 + 0.5) / (sigma * 2.5066)).sum()
                };
                along(x) * along(y)
            };
            // The wide one is a blur of the tight one, and cells widen each a little.
            let expected = level(0.6 * (0.4 * halo(4.5) + 0.6 * halo(13.2)));
            let found = f32::from(shown(&picture, &camera, x, y)[0]);
            assert!(
                (found - expected).abs() <= 0.12 * expected + 1.0,
                "{found} {expected} {x} {y}"
            );
        }
    }
}

#[test]
fn a_moving_spark_blooms_evenly_and_over_a_clear_background() {
    let camera = Camera::new(96, 96);
    let totals = [0.0, 1.0, 2.0, 3.0].map(|x| {
        let mut scene = ember(2, x);
        scene.post.bloom = Some(Bloom::default().intensity(8.0).radius(12.0));
        let picture = draw(&scene, &camera);
        assert_eq!(picture.pixel(0, 0), [0; 4]);
        let light = |pixel: &[u8; 4]| linear(bytes(rgb(*pixel) * f32::from(pixel[3]) / 255.0)).x;
        picture.pixels().iter().map(light).sum::<f32>()
    });
    // Four pixels of white, and eight times that spread about.
    // Ten bits round the faint rim away, but as much of it wherever the spark is.
    let (expected, within) = match crate::rig::tier() {
        gloaming_render::Tier::Float => (36.0, 6.0),
        gloaming_render::Tier::Baseline => (totals[0].clamp(24.0, 42.0), 2.0),
    };
    assert!(totals.iter().all(|total| (total - expected).abs() < within), "{totals:?}");
}
