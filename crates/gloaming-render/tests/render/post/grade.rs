use gloaming_scene::{Grade, KeyFrame};

use super::*;

fn twisted(color: Vec3) -> Vec3 {
    vec3(color.y * color.z, 1.0 - color.x, 0.2 + 0.5 * color.x * color.y)
}

#[test]
fn a_neutral_lut_changes_nothing() {
    let art = noise(64, 64, 1);
    let (mut scene, camera) = showing(&art);
    for size in [2, 17, 64] {
        scene.post.lut = Some(scene.add(Lut::neutral(size)));
        assert_alike(&draw(&scene, &camera), &art, 0);
    }
}

#[test]
fn every_kind_of_table_is_looked_up_linearly() {
    let art = noise(64, 64, 1);
    let (mut scene, camera) = showing(&art);
    let wide = [vec3(-0.5, 0.0, 0.0), vec3(1.5, 2.0, 1.0)];
    let peak = Lut::from_curves(vec![Vec3::ZERO, Vec3::ONE, Vec3::ZERO], Lut::UNIT_DOMAIN).unwrap();
    let corners = Lut::neutral(2).cube().unwrap().entries().to_vec();
    // Each formula is linear along each axis between the table's entries.
    let cases: [(Lut, Formula<Vec3>); 5] = [
        (Lut::from_fn(3, twisted), twisted),
        (Lut::from_fn(2, |color| color * 3.0 - 1.0), |color| color * 3.0 - 1.0),
        (Lut::from_cube(corners, wide).unwrap(), |c| vec3(c.x / 2.0 + 0.25, c.y / 2.0, c.z)),
        (peak.clone(), |color| 1.0 - (2.0 * color - 1.0).abs()),
        (Lut::from_fn(2, twisted).shaped_by(peak), |c| twisted(1.0 - (2.0 * c - 1.0).abs())),
    ];
    let lut = scene.add(Lut::neutral(2));
    scene.post.lut = Some(lut);
    for (table, formula) in cases {
        scene.edit(lut, |lut| *lut = table);
        for strength in [1.0, 0.4] {
            scene.post.lut_strength = strength;
            let graded = |color: Vec3| color.lerp(formula(color).saturate(), strength);
            assert_alike(&draw(&scene, &camera), &mapped(&art, |it| bytes(graded(rgb(it)))), 1);
        }
    }
}

#[test]
fn a_grade_leaves_opacity_alone() {
    let art = Image::from_fn(4, 1, |x, _| [255, 255, 0, [0, 64, 128, 255][x as usize]]);
    let (mut scene, camera) = showing(&art);
    scene.post.lut = Some(scene.add(Lut::from_fn(2, |color| 1.0 - color)));
    let blue = |[.., alpha]: [u8; 4]| [0, 0, if alpha == 0 { 0 } else { 255 }, alpha];
    assert_alike(&draw(&scene, &camera), &mapped(&art, blue), 1);
}

#[test]
fn the_hour_blends_two_luts_even_twice_in_one_encoder() {
    let art = noise(64, 64, 1);
    let (mut scene, camera) = showing(&art);
    let inverse = Lut::from_curves(vec![Vec3::ONE, Vec3::ZERO], Lut::UNIT_DOMAIN).unwrap();
    for second in [Lut::from_fn(5, |color| 1.0 - color), inverse] {
        let frames = [(8.0, Lut::from_fn(5, twisted)), (16.0, second)].map(|(hour, lut)| {
            let grade = Grade::Lut(scene.add(lut));
            KeyFrame { hour, grade, ambient: Color::WHITE, intensity: 0.0, ..KeyFrame::default() }
        });
        scene.day.frames = frames.into();
        let drawn = record(|renderer, encoder| {
            [8.0, 10.0, 12.0, 16.0].map(|hour| {
                scene.sky.hour = Some(hour);
                let view = texture(camera.size, TextureFormat::Rgba8Unorm, 1);
                renderer.render(&scene, &camera, encoder, Target::new(&view)).unwrap();
                (view, (hour - 8.0) / 8.0)
            })
        });
        for (view, share) in drawn {
            let blend = |pixel| bytes(twisted(rgb(pixel)).lerp(1.0 - rgb(pixel), share));
            assert_alike(&read(&view), &mapped(&art, blend), 1);
        }
    }
}
