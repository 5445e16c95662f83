use fastrand::Rng;
use glam::vec2;
use gloaming_bake::outline;
use gloaming_scene::{Image, Region, Shape};

use crate::{blots, covering, edges};

#[test]
fn covers_exactly_the_solid_pixels() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let noise = Image::from_fn(24, 20, |_, _| [0, 0, 0, rng.u8(..)]);
        let image = if seed % 2 == 0 { noise } else { blots(rng, 24, 20) };
        let region = Region::new(rng.u32(..8), rng.u32(..8), rng.u32(1..24), rng.u32(1..24));
        let shapes = outline(&image, region, 128, 0.0);
        assert!(shapes.iter().flat_map(edges).all(|edge| edge.a == edge.a.round()));
        for (x, y) in (0..region.size.x).flat_map(|x| (0..region.size.y).map(move |y| (x, y))) {
            let (column, row) = (region.corner.x + x, region.corner.y + region.size.y - 1 - y);
            let solid = column < 24 && row < 20 && image.pixel(column, row)[3] >= 128;
            let middle = vec2(x as f32, y as f32) + 0.5;
            assert_eq!(covering(&shapes, middle), usize::from(solid), "seed {seed} at {middle}");
        }
    }
}

#[test]
fn strays_no_further_than_the_tolerance() {
    for (seed, tolerance) in (0..12).zip([0.75, 1.5, 3.0].into_iter().cycle()) {
        let image = blots(&mut Rng::with_seed(seed), 48, 40);
        let [exact, loose] = [0.0, tolerance].map(|wide| outline(&image, image.whole(), 128, wide));
        let border: Vec<_> = exact.iter().flat_map(edges).collect();
        assert!(loose.iter().flat_map(edges).count() < border.len());
        for middle in (0..48 * 40).map(|at| vec2((at % 48) as f32, (at / 48) as f32) + 0.5) {
            let near = border.iter().any(|edge| edge.distance_squared(middle).sqrt() <= tolerance);
            assert!(near || covering(&loose, middle) == covering(&exact, middle), "seed {seed}");
        }
    }
}

#[test]
fn keeps_specks_pinholes_and_thin_slopes() {
    let of = |solid: fn(u32, u32) -> bool| {
        let image = Image::from_fn(32, 32, |x, y| [255 * u8::from(solid(x, y)); 4]);
        outline(&image, image.whole(), 128, 4.0)
    };
    assert_eq!(covering(&of(|x, y| (x, y) == (5, 5)), vec2(5.5, 26.5)), 1);
    assert!(
        matches!(&of(|x, y| (x, y) != (5, 5))[..], [Shape::Polygon { holes, .. }] if holes.len() == 1)
    );
    let slope = of(|x, y| x == y);
    for y in (0..32).map(|row| row as f32 + 0.5) {
        assert!((0..320).any(|x| covering(&slope, vec2(x as f32 / 10.0, y)) == 1), "a gap at {y}");
    }
}

#[test]
fn takes_any_region_and_tolerance() {
    let image = Image::from_fn(4, 4, |_, _| [255; 4]);
    for region in [Region::new(0, 0, 0, 3), Region::new(9, 0, 2, 2), Region::new(!0, !0, !0, !0)] {
        assert_eq!(outline(&image, region, 1, 0.0), []);
    }
    for tolerance in [f32::NAN, f32::INFINITY, -1.0] {
        assert_eq!(
            outline(&image, image.whole(), 1, tolerance),
            outline(&image, image.whole(), 1, 0.0)
        );
    }
}
