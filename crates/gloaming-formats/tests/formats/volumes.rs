//! Roofs, hollow volumes and platforms.

use gloaming_scene::{Occluder, Opening, Platform, Ridge, Roof, Sprite, glam::vec2};

use crate::kit::{Files, all, map, named, properties, scene, tmx};

#[test]
fn a_scene_file_gives_what_the_builders_do() {
    let loaded = scene(
        "[[occluder]]\nname = 'roof'\nshape = 'roof'\nposition = [1, 2, 30]\nsize = [40, 60]
        height = 12\nridge = 'y'\nhip = 5\nflat = 4
        [[occluder]]\nname = 'walls'\nsize = [40, 60]\nhollow = true
        [[occluder.opening]]\nposition = [3, -30, 8]\nsize = [10, 12]
        [[platform]]\nname = 'stairs'\nposition = [0, 0, 6]\nsize = [8, 12]\nsteps = 3
        [[sprite]]\nposition = [100, 0]\nflip_x = true
        [[sprite.platform]]\nposition = [20, 0, 9]\nsize = [8, 8]\nbridge = true
        [[sprite]]\nname = 'hero'\nsize = [4, 4]\nposition = [80, 0]\non_platforms = true",
    );
    let roof = Roof::new(40.0, 60.0).ridge(Ridge::Y).hip(5.0).flat(4.0);
    assert_eq!(
        *named::<Occluder>(&loaded, "roof"),
        Occluder::roof(roof, 12.0).at(1.0, 2.0).z(30.0)
    );
    let window = Opening::new(10.0, 12.0).at(3.0, -30.0).z(8.0);
    assert_eq!(
        *named::<Occluder>(&loaded, "walls"),
        Occluder::rectangle(40.0, 60.0).opening(window)
    );
    assert_eq!(*named::<Platform>(&loaded, "stairs"), Platform::ramp(8.0, 12.0, 6.0).steps(3));
    let hero = loaded.find::<Sprite>("hero").unwrap();
    assert_eq!(loaded.scene.world().sprite(hero).unwrap().position.z, 9.0);
}

#[test]
fn a_maps_rectangles_make_roofs_shells_and_platforms() {
    let object = |class: &str, list: &[(&str, &str)]| {
        let (name, list) = (list.first().map_or("", |first| first.0), properties(list));
        format!(
            "<object name='{name}' type='{class}' x='16' y='16' width='40' height='20'>{list}</object>"
        )
    };
    let door = "{position = [0, -10], size = [8, 16]}";
    let objects = [
        object("occluder", &[("shape", "roof"), ("z", "30"), ("height", "9"), ("hip", "4")]),
        object("occluder", &[("hollow", "true"), ("opening", door)]),
        object("platform", &[("rise", "8")]),
        object("platform", &[]),
    ];
    let loaded = map(&tmx(8, 8, &format!("<objectgroup>{}</objectgroup>", objects.concat())));
    let roof = Occluder::roof(Roof::new(40.0, 20.0).hip(4.0), 9.0).at(36.0, -26.0).z(30.0);
    let found = named::<Occluder>(&loaded, "shape");
    assert_eq!(
        (&found.shape, found.position, found.height),
        (&roof.shape, roof.position, roof.height)
    );
    let door = Opening::new(8.0, 16.0).at(0.0, -10.0);
    assert_eq!(named::<Occluder>(&loaded, "hollow").openings, [door]);
    assert_eq!(all::<Platform>(&loaded).len(), 1);
    assert_eq!(named::<Platform>(&loaded, "rise").size, vec2(40.0, 20.0));
    assert_eq!(loaded.scene.world().elevation(20.0, -21.0), 6.0);
}

#[test]
fn faults_are_named() {
    let walls = "[[occluder]]\nsize = [9, 9]\n";
    let opening = "[[occluder.opening]]\nposition = [0, 4]\n";
    for (text, fault) in [
        (format!("{walls}hip = 2"), "`hip` is only for shape = \"roof\""),
        (format!("{walls}shape = 'roof'\nridge = 'z'"), "`ridge` must be one of \"x\", \"y\""),
        (format!("{walls}{opening}size = [2, 2]"), "`opening` needs `hollow = true`"),
        (
            format!("{walls}hollow = true\n{opening}size = [2, 0]"),
            "opening: `size` must be above 0",
        ),
        (format!("{walls}hollow = true\n{opening}sise = [2, 2]"), "did you mean `size`?"),
        ("[[platform]]\nrise = 3".into(), "platform: `size` is missing"),
    ] {
        let problems = Files::new().with("a.toml", text).problems("a.toml");
        assert!(problems.contains(fault), "{problems}");
    }
}
