//! Files that are scaled, combined and spoilt.

use gloaming_formats::{Options, encode_png};

use crate::{
    assets::{HUT, MAP, SAIL, read, sail_bin, until_alike},
    *,
};

fn open(rig: &mut Rig, files: &[(&'static str, Vec<u8>)]) -> SceneFile {
    files.iter().for_each(|(path, bytes)| rig.save(path, bytes.clone()));
    SceneFile::new(rig.load(files[0].0))
}

/// Waits until the scene has this many of something.
fn until_there_are<T: gs::Item>(rig: &mut Rig, count: usize) {
    rig.until(|rig, _| rig.ask(|it| it.lights().world().scene().count::<T>()) == count);
}

#[test]
fn a_scaled_map_is_what_a_camera_that_zooms_would_see() {
    test(|rig| {
        rig.camera(());
        let text = "[[map]]\nfile = 'maps/yard.tmx'\noccluders = ['Walls']\noccluder_height = 10\n\
                    [[light]]\nposition = [30, -45, 6]\nrange = 60\n\
                    [[zone]]\npoints = [[0, 0], [20, 0], [0, -20]]\nambient = '#406080'\nsoftness = 8";
        let map = MAP.replace(r#"name="Ground""#, r#"name="Ground" parallaxx="0.5""#);
        let files = [
            ("f/yard.toml", text.into()),
            ("f/maps/yard.tmx", map.into()),
            ("f/tiles.png", encode_png(&noise(32, 16, 1))),
        ];
        let scene = read(&files, &Options { projection: Some(default()), ..default() });
        let file = open(rig, &files);
        let file = rig.spawn(file);
        until_there_are::<gs::Tileset>(rig, 1);
        for scale in [3.0, 2.0, 1.0] {
            let place = at(-36.0 * scale, 30.0 * scale, 0.0).with_scale(Vec3::splat(scale));
            rig.entity(file).insert(place);
            assert_alike(&rig.draw(), &rig.expect(&scene, &view().at(36.0, -30.0).zoom(scale)));
        }
    });
}

#[test]
fn debris_and_fluid_grow_with_their_file_and_a_file_that_stays_put_is_left_alone() {
    test(|rig| {
        let text = "[[debris]]\npieces = [{ position = [5, 0, 1], size = 4 }]\n\
                    [[fluid]]\nradius = 5\nz = 2\npoints = [[1, 1]]";
        let file = open(rig, &[("spill.toml", text.into())]);
        let place = Transform::from_scale(Vec3::splat(3.0));
        let file = rig.spawn((file, place));
        until_there_are::<gs::Fluid>(rig, 1);
        let revision = |rig: &mut Rig| {
            rig.ask(|query| {
                let scene = query.lights().world().scene();
                let piece = scene.iter::<gs::Debris>().next().unwrap().1.pieces[0];
                let (handle, fluid) = scene.iter::<gs::Fluid>().next().unwrap();
                assert_eq!((piece.position, piece.size), (vec3(15.0, 0.0, 3.0), 12.0));
                assert_eq!((fluid.points[0], fluid.radius, fluid.z), (vec2(3.0, 3.0), 15.0, 6.0));
                scene.revision(handle)
            })
        };
        let before = revision(rig);
        rig.entity(file).insert(GlobalTransform::from(place));
        rig.next();
        assert_eq!(revision(rig), before);
    });
}

#[test]
fn skies_and_effects_are_combined_value_by_value() {
    test(|rig| {
        rig.world_mut().remove_resource::<Sky>();
        let texts = [
            (
                "g/one.toml",
                "[sky]\nambient = '#804020'\n[sky.clouds]\n[post]\nexposure = 2\n[[light]]",
            ),
            ("g/two.toml", "[sky]\nhour = 9\n[post]\ntonemap = 'aces'\n[[light]]"),
        ];
        for (path, text) in texts {
            let file = open(rig, &[(path, text.into())]);
            rig.spawn(file);
        }
        until_there_are::<gs::Light>(rig, 2);
        let post = rig.ask(|query| query.lights().world().scene().post);
        assert_eq!((post.exposure, post.tonemap), (2.0, gs::Tonemap::Aces));
        let (ambient, clouds) = (Some(gs::Color::hex(0x804020)), Some(Clouds::default()));
        let files = gs::Sky { ambient, hour: Some(9.0), windows: None, clouds };
        for (own, expected) in [
            (Sky::default(), files),
            (Sky::default().windows(0.5), gs::Sky { windows: Some(0.5), ..files }),
            (Sky::default().hour(22.0), gs::Sky { ambient: None, hour: Some(22.0), ..files }),
        ] {
            rig.insert_resource(own);
            rig.next();
            assert_eq!(rig.ask(|query| query.lights().world().scene().sky), expected);
        }
    });
}

#[test]
fn a_building_whose_file_is_spoilt_stays_as_it_was() {
    test(|rig| {
        rig.camera(());
        rig.spawn((Light::point(300.0), at(0.0, -30.0, 0.0)));
        let files = [
            ("h/hut.building.toml", HUT.into()),
            ("h/hut.png", encode_png(&noise(40, 56, 1))),
            ("h/inside.png", encode_png(&noise(40, 40, 2))),
        ];
        let hut = open(rig, &files).file;
        rig.spawn(Building::new(hut));
        let mut scene = read(&files, &default());
        scene.add(gs::Light::point(300.0).at(0.0, -30.0));
        until_alike(rig, &scene, view());
        rig.save(files[0].0, HUT.replace("height", "hight"));
        rig.until_logged("hight");
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn one_file_may_be_both_an_image_and_heights() {
    test(|rig| {
        let art = "[[sprite]]\nimage = 'hill.png'\n";
        let ground = "[[mesh]]\nname = 'hill'\nshape = 'height_field'\nsize = [8, 8]\n\
                      height_map = 'hill.png'\nheight = 4\n";
        rig.save("i/hill.png", encode_png(&noise(4, 4, 1)));
        let file = open(rig, &[("i/hill.toml", [art, ground].concat().into())]);
        rig.spawn(file);
        until_there_are::<gs::Mesh>(rig, 1);
        let has_image = |query: LightQuery| {
            let mut images = query.lights().world().scene().iter::<gs::Image>();
            images.any(|image| *image.1 == noise(4, 4, 1))
        };
        assert!(rig.ask(has_image));
    });
}

#[test]
fn a_model_blocks_light_and_sight_but_not_its_own() {
    test(|rig| {
        let sail = open(rig, &[("j/sail.gltf", SAIL.into()), ("j/sail.bin", sail_bin())]).file;
        let sail = rig.spawn((Model::new(sail), Transform::from_scale(Vec3::splat(16.0))));
        let (south, north) = (vec3(0.0, -20.0, 8.0), vec3(0.0, 20.0, 8.0));
        rig.spawn((Light::point(1e6).elevation(8.0), at(0.0, -20.0, 0.0)));
        until_there_are::<gs::Model>(rig, 1);
        rig.ask(|query| {
            let (lights, viewer) = (query.lights(), Viewer::new(99.0).position(south));
            assert_eq!(lights.light_at(north), LinearRgba::BLACK);
            assert!(lights.light_on(sail).unwrap().red > 0.99);
            assert!(!lights.sees(&viewer, north) && lights.sees_on(&viewer, sail, north));
            assert!(lights.sees(&lights.eyes_of(sail, viewer), north));
        });
    });
}
