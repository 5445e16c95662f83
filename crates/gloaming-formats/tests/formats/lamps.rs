//! Lights in maps.

use gloaming_formats::Options;
use gloaming_scene::{
    Color, Falloff, Light, LightKind, Projection, Side,
    glam::{vec2, vec3},
};

use crate::{kit::*, stance::village_files};

#[test]
fn a_light_stays_on_its_pixel_and_out_of_the_house() {
    let files = village_files(
        &["..... .333. .333. .222. .242. ....."],
        &[[1., 2., 3., 2.], [1., 4., 1., 1.], [3., 4., 1., 1.]],
        "",
    );
    for (pixel, expected) in [
        (vec2(8.0, 60.0), vec3(8.0, -60.0, 0.0)),
        (vec2(24.0, 60.0), vec3(24.0, -82.0, 22.0)),
        (vec2(40.0, 70.0), vec3(40.0, -82.0, 12.0)),
        (vec2(40.0, 24.0), vec3(40.0, -58.0, 34.0)),
    ] {
        let loaded = files
            .try_load("a.tmx", &Options { lights: vec![pixel], ..blocked_by("Solid") })
            .unwrap();
        let position = all::<Light>(&loaded)[0].position;
        assert_eq!(position, expected);
        assert_eq!(loaded.camera.screen_from_world(position), pixel);
        assert!(loaded.scene.world().groups_around(position).is_empty());
    }
}

#[test]
fn a_light_on_a_tall_object_is_just_before_it() {
    let body = sheet("")
        + "<objectgroup><object gid='1' x='0' y='48' width='16' height='40'/><object type='light' x='8' y='18'><point/></object></objectgroup>";
    assert_eq!(all::<Light>(&map(&tmx(4, 4, &body)))[0].position, vec3(8.0, -50.0, 32.0));
}

#[test]
fn an_object_s_properties_and_shape_make_its_light() {
    let keys = properties(&[
        ("kind", "cone"),
        ("angle", "40"),
        ("range", "90.5"),
        ("shadows", "false"),
        ("falloff", "1, 0.5, 0"),
        ("z", "6"),
        ("script", "ours.lua"),
    ])
    .replace(
        "</properties>",
        "<property name='color' type='color' value='#80ff8000'/></properties>",
    );
    let loaded = map(&tmx(4, 4, &format!(
        "<objectgroup offsetx='100'><object name='beam' class='light' x='10' y='20' rotation='90'>{keys}<point/></object>
         <object name='pane' type='Light' x='10' y='20' width='8' height='4' visible='0'/>
         <object name='tube' type='light' x='1' y='2'><polyline points='0,0 10,5'/></object></objectgroup>"
    )));
    let beam: &Light = named(&loaded, "beam");
    assert_eq!(
        beam.kind,
        LightKind::Cone { direction: -90.0, angle: 40.0, softness: Light::CONE_SOFTNESS }
    );
    assert_eq!((beam.range, beam.shadows, beam.position), (90.5, false, vec3(110.0, -26.0, 6.0)));
    assert_eq!(
        (beam.color.to_bytes(), &beam.falloff),
        ([255, 128, 0, 128], &Falloff::Curve(vec![1.0, 0.5, 0.0]))
    );
    let pane: &Light = named(&loaded, "pane");
    assert_eq!((pane.position, pane.enabled), (vec3(114.0, -22.0, 0.0), false));
    let points = vec![vec2(0.0, 0.0), vec2(10.0, -5.0)];
    assert_eq!(named::<Light>(&loaded, "tube").kind, LightKind::Chain { points, side: Side::Both });
}

#[test]
fn a_tile_of_class_light_shines_wherever_it_is_used() {
    let range = properties(&[("range", "30")]);
    let flame = "<objectgroup><object type='light' x='4' y='2'><point/></object></objectgroup>";
    let body = sheet(&format!(
        "<tile id='1' type='light'>{range}</tile><tile id='2' type='light'>{range}{flame}</tile>"
    )) + &layer("A", 4, &[2, 1, 3, 3 | 1 << 31])
        + &format!(
            "<objectgroup><object gid='2' x='0' y='16' width='8' height='8'>{}</object></objectgroup>",
            properties(&[("range", "50")])
        );
    let loaded = map(&tmx(4, 1, &body));
    let lights = all::<Light>(&loaded);
    let found: Vec<_> =
        lights.iter().map(|light| (light.position.x, -light.position.y, light.range)).collect();
    assert_eq!(found, [(8.0, 8.0, 30.0), (36.0, 2.0, 30.0), (60.0, 2.0, 30.0), (4.0, 12.0, 50.0)]);
    assert!(lights.windows(2).all(|pair| pair[0].flicker.seed != pair[1].flicker.seed));
}

#[test]
fn a_pool_on_an_isometric_map_is_a_whole_ellipse() {
    let tileset = "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='block.png'/></tileset>";
    let lamp = format!(
        "<objectgroup><object type='light' x='64' y='64'>{}</object></objectgroup>",
        properties(&[("range", "60")])
    );
    let text = shaped_tmx(
        "orientation='isometric' tilewidth='32' tileheight='16'",
        8,
        8,
        &format!("{tileset}{}{lamp}", layer("Floor", 8, &[1; 64])),
    );
    let block = gloaming_scene::Image::from_fn(32, 32, |_, _| WHITE);
    let mut loaded = Files::new().image("block.png", &block).with("a.tmx", text).load("a.tmx");
    assert_eq!(
        (loaded.camera.projection, all::<Light>(&loaded)[0].position),
        (Projection::Isometric, vec3(128.0, -128.0, 0.0))
    );
    loaded.scene.sky.ambient = Some(Color::BLACK);
    let seen = picture(&loaded);
    for (x, y) in (64..192).flat_map(|x| (34..94).map(move |y| (x, y))) {
        let distance = vec2(x as f32 - 127.5, (y as f32 - 63.5) * 2.0).length();
        let found = Color::from_bytes(seen.pixel(x, y)).to_linear().x;
        assert!((found - Falloff::Smooth.at(distance / 60.0)).abs() < 0.015, "{found} at {x},{y}");
    }
}
