use gloaming_scene::Landscape;

use super::*;

/// Towards corners of the cube, where three faces meet.
const CORNERS: [Vec3; 3] = [vec3(1.0, 1.0, 1.0), vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, -1.0)];

fn wide(eye: Vec3, towards: Vec3) -> Camera {
    Camera { fov: 80.0, ..looking(64, eye, eye + towards * 64.0) }
}

#[track_caller]
fn assert_shows(scene: &Scene, color: impl Fn(Vec3) -> Vec3) {
    for camera in CORNERS.map(|corner| wide(Vec3::ZERO, corner)) {
        let picture = draw(scene, &camera);
        for at in pixels(camera.size) {
            let wanted = color(camera.ray(at.as_vec2() + 0.5).1);
            assert!(error(picture.pixel(at.x, at.y), wanted) <= 3, "at {at} to {}", camera.target);
        }
    }
}

#[test]
fn a_panorama_is_where_it_should_be_with_no_seams() {
    let mut scene = Scene::new();
    add_compass_sky(&mut scene);
    assert_shows(&scene, |way| compass(way).to_linear());
    scene.sky_box = scene.sky_box.map(|sky| SkyBox { rotation: 90.0, intensity: 0.5, ..sky });
    assert_shows(&scene, |way| compass(vec3(way.y, -way.x, way.z)).to_linear() * 0.5);
}

#[test]
fn six_faces_of_any_sizes_are_where_they_should_be_with_no_seams() {
    let mut scene = Scene::new();
    let [east, north, up] = Vec3::AXES;
    let views = [(east, up), (-east, up), (up, -north), (-up, north), (north, up), (-north, up)];
    let faces = views.map(|(ahead, top)| {
        let side = if ahead == -up { 48 } else { 64 };
        scene.add(Image::from_fn(side, side, |x, y| {
            let at = (UVec2::new(x, y).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
            compass(ahead + ahead.cross(top) * at.x - top * at.y).to_bytes()
        }))
    });
    scene.sky_box = Some(SkyBox::new(SkyPicture::Faces(faces)));
    assert_shows(&scene, |way| compass(way).to_linear());
}

#[test]
fn a_generated_sky_has_no_seams_and_ignores_where_the_camera_is() {
    let mut scene = Scene::new();
    scene.sky_box = Some(SkyBox::default());
    // Each looks along an upright edge of the cube, which falls between columns 63 and 64.
    for towards in
        [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, y)| vec3(x, y, 0.25))
    {
        let camera = |eye| looking(128, eye, eye + towards * 64.0);
        let picture = draw(&scene, &camera(Vec3::ZERO));
        let step = |x| -> u32 {
            (0..128)
                .map(|y| u32::from(picture.pixel(x, y)[0].abs_diff(picture.pixel(x + 1, y)[0])))
                .sum()
        };
        assert!(step(63) <= 40 + (58..69).filter(|&x| x != 63).map(step).max().unwrap() * 3 / 2);
        assert_alike(&draw(&scene, &camera(vec3(5120.0, -2048.0, 512.0))), &picture, 2);
    }
}

#[test]
fn a_generated_sky_follows_the_clock_and_has_mountains() {
    let mut scene = Scene::new();
    let clear = Landscape { clouds: 0.0, ..Landscape::default() };
    scene.sky_box = Some(SkyBox::new(SkyPicture::Generated(clear)));
    let mut towards = |hour, way: Vec3| {
        scene.sky.hour = Some(hour);
        linear(draw(&scene, &looking(9, Vec3::ZERO, way * 64.0)).pixel(4, 4))
    };
    let (north, west) = (vec3(0.0, 1.0, 0.6), vec3(-1.0, 0.0, 0.16));
    let (noon, night, dusk) = (towards(12.0, north), towards(0.0, north), towards(19.0, west));
    assert!(noon.z > 2.0 * noon.x && night.y < noon.y / 8.0, "{noon}, {night}");
    assert!(dusk.x > dusk.z, "{dusk}");

    scene.sky.hour = Some(12.0);
    let sun = scene.daylight().sun.unwrap().shading_direction(Projection::Oblique);
    let disc = draw(&scene, &looking(9, Vec3::ZERO, sun * 64.0).zoom(30.0)).pixel(4, 4);
    assert!(disc[..3].iter().all(|&part| part > 240), "{disc:?}");

    let camera = looking(128, Vec3::ZERO, vec3(0.0, 64.0, 0.0));
    let (mountainous, level) = (draw(&scene, &camera), Landscape { mountains: 0.0, ..clear });
    scene.sky_box = Some(SkyBox::new(SkyPicture::Generated(level)));
    let plain = draw(&scene, &camera);
    let hidden = |row| {
        (0..128)
            .filter(|&x| error(plain.pixel(x, row), linear(mountainous.pixel(x, row))) > 6)
            .count()
    };
    // Row 62 is half a degree up, and row 40 is above 8°.
    assert!(hidden(62) > 64 && hidden(40) == 0, "{}, {}", hidden(62), hidden(40));
}
