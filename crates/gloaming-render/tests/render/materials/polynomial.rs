use gloaming_scene::{Light, Polynomial, Ptm, PtmTexels, Sprite};

use super::*;

/// Each of 4×4 blocks has a polynomial of its own.
fn random_map(per_channel: bool) -> Ptm {
    let random = |at: UVec2| fastrand::Rng::with_seed((at.y / 8 * 4 + at.x / 8).into());
    let polynomial = |random: &mut fastrand::Rng| {
        [0.0, 0.0, 0.0, 0.0, 0.0, 0.6].map(|middle| middle + random.f32() * 0.5 - 0.25)
    };
    let all = pixels(UVec2::splat(32)).map(random);
    let texels = match per_channel {
        true => PtmTexels::Rgb(all.map(|mut it| [(); 3].map(|()| polynomial(&mut it))).collect()),
        false => PtmTexels::Lrgb(
            all.map(|mut it| (polynomial(&mut it), [255, it.u8(..), 180])).collect(),
        ),
    };
    Ptm::new(UVec2::splat(32), texels).unwrap()
}

#[test]
fn meshes_and_sprites_show_the_polynomial_in_the_lamp_s_direction() {
    let lamp = vec3(-25.0, 40.0, 30.0);
    for (per_channel, on_sprite) in [(false, false), (true, false), (false, true)] {
        let (map, mut scene) = (random_map(per_channel), dark_scene());
        let mask =
            scene.add(Image::from_fn(32, 32, |x, y| grey(if x < 8 && y < 8 { 0 } else { 255 })));
        let material =
            with(Polynomial { map: Some(map.clone()), mask: (!per_channel).then_some(mask) });
        if on_sprite {
            let material = scene.add(material);
            scene.add(Sprite::rectangle(64.0, 64.0).material(material));
        } else {
            add(&mut scene, square(64.0), material, Vec3::ZERO);
        }
        scene.add(Light::point(300.0).at(lamp.x, lamp.y).z(lamp.z));
        let camera = from_above(64);
        let picture = draw(&scene, &camera);
        assert_eq!(picture.pixel(8, 8)[3] == 0, !per_channel);
        for at in pixels(UVec2::splat(4)).skip(1).map(|block| block * 16 + 8) {
            let to_lamp = lamp - crate::under(&camera, at, 0.0);
            let Vec3 { x: r, y: g, z: b } =
                map.color(at.x / 2, at.y / 2, to_lamp.normalize().truncate());
            let wanted =
                Color { r, g, b, a: 1.0 }.to_linear() * crate::falloff(to_lamp.length(), 300.0);
            assert!(
                error(picture.pixel(at.x, at.y), wanted) <= 2,
                "at {at}, {per_channel}, {on_sprite}"
            );
        }
    }
}
