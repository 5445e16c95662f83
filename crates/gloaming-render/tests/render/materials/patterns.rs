use gloaming_scene::{
    Camouflage, HeightField, Mandelbrot, NoisePaint, Sand, Wood,
    glam::{DVec2, vec2},
};

use super::*;

/// How much each pixel differs from the one a step away, on average.
fn roughness(picture: &Image, step: UVec2) -> f32 {
    let size = picture.size() - step;
    let change = |at: UVec2| {
        f32::from(
            picture.pixel(at.x, at.y)[0].abs_diff(picture.pixel(at.x + step.x, at.y + step.y)[0]),
        )
    };
    pixels(size).map(change).sum::<f32>() / size.element_product() as f32
}

#[test]
fn things_placed_by_the_query_touch_the_sand() {
    let mut random = fastrand::Rng::with_seed(1);
    let heights = (0..81).map(|_| random.f32() * 12.0).collect();
    let dunes = Mesh::height_field(&HeightField::new(Vec2::splat(128.0), 9, heights).unwrap());
    let mut scene = Scene::new();
    add(&mut scene, dunes, with(Sand::default()), vec3(0.0, 0.0, 5.0));
    let pegs: Vec<_> = pixels(UVec2::splat(6))
        .map(|at| (at.as_vec2() * 19.0 - 49.5, (at.x + at.y) % 2 == 0))
        .collect();
    for &(at, stands_proud) in &pegs {
        let top = scene.world().ground(at.x, at.y).unwrap() + if stands_proud { 0.3 } else { -0.3 };
        add(&mut scene, square(3.0), MeshMaterial::new(Color::hex(0x0000ff)), at.extend(top));
    }
    let camera = Camera { antialias: false, ..from_above(128) };
    let picture = draw(&scene, &camera);
    for (at, stands_proud) in pegs {
        let [red, _, blue, _] = shown(&picture, &camera, at.x, at.y);
        assert_eq!(blue > red, stands_proud, "at {at}");
    }
}

#[test]
fn ripples_lie_across_the_wind() {
    let sand = Sand { direction: 0.0, ripple: 8.0, grain: 0.01, warp: 1.0, ..Sand::default() };
    let mut scene = sunlit(225.0, 30.0);
    add(&mut scene, square(128.0), with(sand), Vec3::ZERO);
    let picture = draw(&scene, &from_above(128));
    assert!(roughness(&picture, UVec2::X) > 2.5 * roughness(&picture, UVec2::Y));
}

fn black_on_white(density: f32, size: f32) -> MeshMaterial {
    let colors = vec![Color::WHITE, Color::BLACK, Color::BLACK];
    with(NoisePaint { colors, density, size, ..NoisePaint::default() })
}

#[test]
fn paint_stays_on_an_object_that_moves() {
    let (mut scene, model) = swatch(80.0, black_on_white(0.5, 12.0));
    let before = draw(&scene, &from_above(64));
    assert!(roughness(&before, UVec2::splat(8)) > 50.0);
    scene.edit(model, |model| (model.position, model.rotation) = (vec3(300.0, -70.0, 9.0), 90.0));
    let after = draw(&scene, &from_above(64).at(300.0, -70.0));
    assert_alike(&Image::from_fn(64, 64, |x, y| after.pixel(y, 63 - x)), &before, 3);
}

#[test]
fn density_is_the_share_that_blotches_cover() {
    for density in [0.0, 0.2, 0.5, 0.8, 1.0] {
        let picture = draw(&swatch(256.0, black_on_white(density, 6.0)).0, &from_above(256));
        let covered = picture.pixels().iter().map(|&pixel| 1.0 - linear(pixel).x).sum::<f32>();
        assert!((covered / 65_536.0 - density).abs() < 0.06, "{} at {density}", covered / 65_536.0);
    }
}

#[test]
fn the_grain_of_wood_carries_across_faces() {
    // The trunk runs north, so the front shows its rings and the top their edges.
    let wood = Wood { axis: Vec3::Y, ring: 5.0, center: vec3(0.0, 0.0, 25.0), ..Wood::default() };
    let mut scene = Scene::new();
    add(&mut scene, Mesh::cuboid(vec3(80.0, 40.0, 30.0)).unwrap(), with(wood), Vec3::ZERO);
    // The edge between them is drawn at y + z = 10, between rows 31 and 32.
    let picture = draw(&scene, &Camera { zoom: 4.0, ..Camera::new(256, 64).at(0.0, 10.0) });
    let top = |x| picture.pixel(x, 31)[0];
    let apart = |shift| -> u32 {
        (0..240).map(|x| u32::from(top(x).abs_diff(picture.pixel(x + shift, 32)[0]))).sum()
    };
    assert!(apart(0) * 5 < apart(10), "{}, {}", apart(0), apart(10));
}

#[test]
fn without_noise_rings_are_round_and_a_ring_apart() {
    let wood = Wood { axis: Vec3::Z, ring: 20.0, noise: 0.0, ..Wood::default() };
    let camera = from_above(129);
    let picture = draw(&swatch(140.0, with(wood)).0, &camera);
    let red = |x, y| shown(&picture, &camera, x, y)[0];
    assert!(red(22.0, 0.0) > red(15.0, 0.0) + 30);
    for (x, y) in [(9.0, 12.0), (0.0, -35.0), (-33.0, 44.0)] {
        assert!(red(x, y).abs_diff(red(15.0, 0.0)) <= 2, "at {x}, {y}");
    }
}

#[test]
fn without_noise_camouflage_is_a_regular_grid() {
    let grid =
        Camouflage { line: Color::BLACK, fill: Color::WHITE, size: 16.0, width: 0.25, noise: 0.0 };
    let on_line = |at: u32| (at + 2) % 16 < 4;
    let regular =
        Image::from_fn(64, 64, |x, y| grey(if on_line(x) || on_line(y) { 0 } else { 255 }));
    assert_alike(&draw(&swatch(80.0, with(grid)).0, &from_above(64)), &regular, 2);
    let warped = draw(&swatch(80.0, with(Camouflage { noise: 0.6, ..grid })).0, &from_above(64));
    let moved =
        warped.pixels().iter().zip(regular.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 128);
    assert!(moved.count() > 400);
}

#[test]
fn known_points_are_in_or_out_of_the_mandelbrot_set() {
    let colors = vec![Color::WHITE; 2];
    for (center, zoom) in [(vec2(-0.5, 0.0), 1.0), (vec2(-0.2, 0.7), 5.0)] {
        let set = Mandelbrot {
            center,
            zoom,
            iterations: 60,
            inside: Color::BLACK,
            colors: colors.clone(),
        };
        let camera = from_above(128);
        let picture = draw(&swatch(128.0, with(set)).0, &camera);
        let wrong = pixels(camera.size).filter(|&at| {
            let c = (center + crate::under(&camera, at, 0.0).truncate() / 128.0 * 3.0 / zoom)
                .as_dvec2();
            let step = |z: &DVec2| Some(DVec2::new(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c);
            let stays = std::iter::successors(Some(c), step).take(60).all(|z| z.length() <= 2.0);
            stays != (picture.pixel(at.x, at.y)[0] == 0)
        });
        assert!(wrong.count() < 16);
        if zoom == 1.0 {
            let is_in =
                |x: f32, y: f32| shown(&picture, &camera, (x + 0.5) * 42.67, y * 42.67)[0] == 0;
            assert!(is_in(0.0, 0.0) && is_in(-1.0, 0.0) && is_in(-0.12, 0.74));
            assert!(!is_in(0.5, 0.0) && !is_in(-0.75, 0.25) && !is_in(-1.0, 1.0));
        }
    }
}
