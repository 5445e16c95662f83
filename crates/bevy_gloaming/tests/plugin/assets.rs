//! Images, buildings and files, as they load, change and fail.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use gloaming_formats::{Options, encode_png};

use crate::*;

pub const HUT: &str = "image = 'hut.png'
[[occluder]]
position = [0, 16]
size = [40, 32]
height = 24
hollow = true
opening = [{ position = [0, -16], size = [12, 20] }]
[interior]
image = 'inside.png'
";

pub const MAP: &str = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="../tiles.png" width="32" height="16"/></tileset>
<layer name="Ground" width="4" height="3"><data encoding="csv">1,2,1,2,2,1,2,1,1,1,2,2</data></layer>
<layer name="Walls" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,2,0,0,0,0,0</data></layer>
<objectgroup name="Lamps"><object id="1" type="light" x="8" y="24"><point/></object></objectgroup>
</map>"#;

/// An upright triangle that faces south, 2 wide and 2 high.
pub const SAIL: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "buffers": [{"uri": "sail.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [-1, 0, 0], "max": [1, 2, 0]}]}"#;

pub fn sail_bin() -> Vec<u8> {
    let corners = [-1f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0];
    corners.iter().flat_map(|part| part.to_le_bytes()).collect()
}

/// The library's scene from the first file, on a white floor.
pub fn read(files: &[(&str, Vec<u8>)], options: &Options) -> gs::Scene {
    let source: HashMap<PathBuf, _> =
        files.iter().map(|(path, bytes)| (path.into(), bytes.clone())).collect();
    let mut scene = gloaming_formats::load(&source, Path::new(files[0].0), options).unwrap().scene;
    scene.sky.ambient = Some(gs::Color::BLACK);
    scene.add(gs::Sprite::rectangle(4000.0, 4000.0).order(i32::MIN));
    scene
}

pub fn until_alike(rig: &mut Rig, scene: &gs::Scene, camera: gs::Camera) {
    let expected = rig.expect(scene, &camera);
    rig.until(|_, picture| difference(picture, &expected).is_none());
}

#[test]
fn a_building_hides_and_shows_sprites_and_follows_its_files() {
    test(|rig| {
        rig.camera(());
        let mut files = [
            ("a/hut.building.toml", HUT.into()),
            ("a/hut.png", encode_png(&noise(40, 56, 1))),
            ("a/inside.png", encode_png(&noise(40, 40, 2))),
        ];
        files.iter().for_each(|(path, bytes)| rig.save(path, bytes.clone()));
        let hut = rig.spawn((Building::new(rig.load("a/hut.building.toml")), at(0.0, 0.0, 5.0)));
        let hero = rig.image(&blob(12, 24, 3));
        let hero = rig.spawn((Sprite::from_image(hero), SpriteLighting::upright().visitor(true)));
        rig.spawn((Light::point(300.0).elevation(90.0), at(-40.0, -30.0, 0.0)));
        // Behind it, before it and inside it. Then its picture changes, and then its volume.
        for (step, (x, y)) in [(18.0, 40.0), (10.0, -4.0), (4.0, 14.0), (18.0, 40.0), (18.0, 40.0)]
            .into_iter()
            .enumerate()
        {
            match step {
                3 => files[1].1 = encode_png(&noise(44, 56, 7)),
                4 => files[0].1 = HUT.replace("24", "12").replace("20]", "10]").into(),
                _ => {}
            }
            if step > 2 {
                rig.save(files[4 - step].0, files[4 - step].1.clone());
            }
            let mut scene = read(&files, &default());
            let image = scene.add(blob(12, 24, 3));
            scene.add(gs::Sprite::new(image).upright().visitor(true).at(x, y));
            scene.add(gs::Light::point(300.0).z(90.0).at(-40.0, -30.0));
            rig.entity(hero).insert(at(x, y + 12.0, 1.0));
            until_alike(rig, &scene, view());
            assert_eq!(rig.ask(|query| query.lights().openness(hut)), f32::from(step == 2));
        }
        rig.entity(hut).despawn();
        rig.entity(hero).despawn();
        let mut scene = dark_floor();
        scene.add(gs::Light::point(300.0).z(90.0).at(-40.0, -30.0));
        assert_alike(&rig.next().unwrap(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn a_map_comes_with_or_without_its_art() {
    test(|rig| {
        rig.camera(());
        rig.insert_resource(SceneProjection::TopDown);
        let options = Options {
            projection: Some(gs::Projection::TopDown),
            occluders: vec!["Walls".into()],
            ..default()
        };
        let files =
            [("b/maps/yard.tmx", MAP.into()), ("b/tiles.png", encode_png(&noise(32, 16, 1)))];
        files.iter().for_each(|(path, bytes)| rig.save(path, bytes.clone()));
        let mut scene = read(&files, &options);
        let file = SceneFile::new(rig.load("b/maps/yard.tmx")).occluders("Walls");
        let map = rig.spawn((file.clone(), at(-30.0, 20.0, 0.0)));
        let camera = view().at(30.0, -20.0).projection(gs::Projection::TopDown);
        until_alike(rig, &scene, camera);
        assert_eq!(rig.ask(|query| query.lights().lamps_reaching(vec3(-22.0, 0.0, 0.0))[0].0), map);

        let layers: Vec<_> = scene.iter::<gs::TileLayer>().map(|it| it.0).collect();
        layers.into_iter().for_each(|layer| _ = scene.remove(layer));
        rig.entity(map).insert(file.without_art());
        assert_alike(&rig.next().unwrap(), &rig.expect(&scene, &camera));
        rig.entity(map).insert(at(-60.0, 40.0, 0.0).with_scale(Vec3::splat(2.0)));
        assert_alike(&rig.next().unwrap(), &rig.expect(&scene, &camera.zoom(2.0)));
        rig.entity(map).insert(Visibility::Hidden);
        assert_alike(&rig.next().unwrap(), &rig.expect(&dark_floor(), &camera));
    });
}

#[test]
fn a_level_may_need_files_that_the_first_does_not() {
    test(|rig| {
        rig.camera(());
        let level = |name, layers: &str| {
            format!(
                r##"{{"identifier": "{name}", "pxWid": 64, "pxHei": 48, "__bgColor": "#204060", {layers}}}"##
            )
        };
        let lamp = r#""layerInstances": [{"__identifier": "Things", "__type": "Entities", "__cWid": 4,
            "__cHei": 3, "__gridSize": 16, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "layerDefUid": 1, "entityInstances": [{"__identifier": "Light", "defUid": 1, "px": [20, 10],
            "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": []}]}]"#;
        let (first, second) = (
            level("Yard", r#""layerInstances": []"#),
            level("Cellar", r#""layerInstances": null, "externalRelPath": "cellar.ldtkl""#),
        );
        let project = format!(
            r#"{{"defaultGridSize": 16, "levels": [{first}, {second}], "defs": {{"layers": [{{"uid": 1}}],
            "tilesets": [], "entities": [{{"uid": 1, "renderMode": "Ellipse"}}]}}}}"#
        );
        let files =
            [("d/world.ldtk", project.into()), ("d/cellar.ldtkl", level("Cellar", lamp).into())];
        let scene = read(&files, &Options { level: Some("Cellar".into()), ..default() });
        assert_eq!(scene.count::<gs::Light>(), 1);
        files.into_iter().for_each(|(path, bytes)| rig.save(path, bytes));
        rig.spawn(SceneFile::new(rig.load("d/world.ldtk")).level("Cellar"));
        until_alike(rig, &scene, view());
    });
}

#[test]
fn a_model_is_placed_by_its_transform() {
    test(|rig| {
        rig.camera(());
        let text = "[[model]]\nfile = 'sail.gltf'\nposition = [10, -5]\nscale = 16\nrotation = 30\n\
                    [[light]]\nposition = [-30, -40, 50]";
        let files = [
            ("e/scene.toml", text.into()),
            ("e/sail.gltf", SAIL.into()),
            ("e/sail.bin", sail_bin()),
        ];
        let scene = read(&files, &default());
        files.into_iter().for_each(|(path, bytes)| rig.save(path, bytes));
        let turned = at(10.0, -5.0, 0.0).with_rotation(Quat::from_rotation_z(30f32.to_radians()));
        rig.spawn((Model::new(rig.load("e/sail.gltf")), turned.with_scale(Vec3::splat(16.0))));
        rig.spawn((Light::default().elevation(50.0), at(-30.0, -40.0, 0.0)));
        // Its smoothed edges blend in linear light here, and on sRGB values in the library.
        let expected = rig.expect(&scene, &view());
        let pairs = |picture: &gs::Image| {
            picture
                .pixels()
                .iter()
                .zip(expected.pixels())
                .filter(|(a, b)| a[0].abs_diff(b[0]) > 2)
                .count()
        };
        rig.until(|_, picture| pairs(picture) < 100);
    });
}

#[test]
fn a_child_in_a_file_is_moved_once_and_a_sky_box_goes_with_its_file() {
    test(|rig| {
        let text =
            "[sky_box]\n[[group]]\nname = 'cart'\n[[occluder]]\nparent = 'cart'\nsize = [4, 4]";
        rig.save("cart.toml", text);
        let file = rig.spawn((SceneFile::new(rig.load("cart.toml")), at(30.0, 0.0, 0.0)));
        let has_sky_box =
            |rig: &mut Rig| rig.ask(|it| it.lights().world().scene().sky_box.is_some());
        rig.until(|rig, _| has_sky_box(rig));
        let is_clear = |x| {
            move |it: LightQuery| it.lights().line_of_sight(vec3(x, -9.0, 0.0), vec3(x, 9.0, 0.0))
        };
        assert_eq!([30.0, 60.0].map(|x| rig.ask(is_clear(x))), [false, true]);
        rig.entity(file).despawn();
        rig.next();
        assert!(!has_sky_box(rig));
    });
}

#[test]
fn a_files_sky_counts_until_the_game_has_its_own() {
    test(|rig| {
        rig.camera(());
        rig.save("dusk.toml", "[sky]\nambient = '#804020'");
        let file = rig.spawn(SceneFile::new(rig.load("dusk.toml")));
        rig.world_mut().remove_resource::<Sky>();
        rig.until(|_, picture| shown(picture, 0, 0) == [128, 64, 32, 255]);
        rig.insert_resource(Sky::default().ambient(Color::BLACK));
        assert_eq!(shown(&rig.next().unwrap(), 0, 0), BLACK);
        rig.world_mut().remove_resource::<Sky>();
        rig.entity(file).despawn();
        assert_eq!(shown(&rig.next().unwrap(), 0, 0), WHITE);
    });
}

#[test]
fn images_may_arrive_late_and_change() {
    test(|rig| {
        rig.camera(());
        let [art, normals, cookie] =
            [(); 3].map(|()| rig.world().resource::<Assets<Image>>().reserve_handle());
        rig.spawn((
            Sprite::from_image(art.clone()),
            SpriteLighting::default().normal_map(normals.clone()),
        ));
        rig.spawn(Light::image(70.0, cookie.clone()).elevation(10.0));
        let mut scene = dark_floor();
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
        let (lamp, sprite) = (scene.add(gs::Light::default()), scene.add(gs::Sprite::default()));
        for (step, (handle, image)) in [
            (&cookie, noise(4, 4, 1)),
            (&art, noise(30, 30, 2)),
            (&normals, bumps(9, 9)),
            (&art, blob(50, 20, 3)),
        ]
        .into_iter()
        .enumerate()
        {
            rig.world_mut()
                .resource_mut::<Assets<Image>>()
                .insert(handle, bevy_image(&image))
                .unwrap();
            let image = scene.add(image);
            match step {
                0 => scene.edit(lamp, |lamp| *lamp = gs::Light::image(70.0, image).z(10.0)),
                2 => scene.edit(sprite, |sprite| sprite.art.material.normal_map = Some(image)),
                _ => scene.edit(sprite, |sprite| sprite.art.image = Some(image)),
            }
            assert_alike(&rig.next().unwrap(), &rig.expect(&scene, &view()));
        }
    });
}

#[test]
fn what_fails_to_load_is_logged_and_the_rest_is_lit() {
    test(|rig| {
        rig.camera(());
        rig.spawn(Light::point(1e6));
        rig.save("c/typo.building.toml", "image = 'gone.png'\nwindow_colour = 3");
        rig.save("c/broken.tmx", &MAP[..200]);
        rig.save("c/escape.toml", "[[sprite]]\nimage = '../../secret.png'");
        rig.save("c/empty.toml", "");
        rig.save("c/map.toml", "");

        rig.spawn(Building::new(rig.load("c/typo.building.toml")));
        let log = rig.until_logged("c/typo.building.toml:2");
        assert!(
            log.contains("ERROR") && log.contains("window_color") && log.contains("c/gone.png"),
            "{log}"
        );
        rig.spawn(SceneFile::new(rig.load("c/broken.tmx")));
        rig.until_logged("c/broken.tmx:");
        rig.spawn(SceneFile::new(rig.load("c/escape.toml")));
        rig.until_logged("outside the folder of assets");
        rig.spawn(SceneFile::new(rig.load("c/none.ldtk")));
        rig.until_logged("c/none.ldtk");
        rig.spawn(Building::new(rig.load("c/empty.toml")));
        rig.until_logged("c/empty.toml: a `Building` needs");
        rig.spawn(SceneFile::new(rig.load("c/map.toml")).occluders("Walls"));
        rig.until_logged("no [[map]]");

        let red = Sprite::from_color(Color::srgb(1.0, 0.0, 0.0), vec2(10.0, 10.0));
        rig.spawn((red, SpriteLighting::default().normal_map(rig.load("c/none.png"))));
        rig.until_logged("c/none.png");
        let picture = rig.draw();
        assert_eq!([-20, 0].map(|x| shown(&picture, x, 0)), [WHITE, [255, 0, 0, 255]]);
    });
}
