//! Buildings in scenes and in files of their own.

use gloaming_scene::{
    Color, Lie, Light, Occluder, Platform, Region, Reveal, Sprite, Surface,
    glam::{uvec2, vec3},
};

use crate::kit::*;

const BARN: &str = "
image = '../sheet.png'
window_map = '../white.png'
window_light = 0
reveal = 'dissolve'
painterly = true
[[occluder]]
position = [10, 8]
size = [40, 16]
height = 12
[[surface]]
rect = [0, 0, 64, 16]
stance = 'sloped'
rise = 6
elevation = 12
fades = false
[[platform]]
position = [20, -4, 3]
size = [10, 8]
[[light]]
flicker = 0.2
[[chimney]]
position = [0, 8, 18]
[interior]
image = '../white.png'
[[interior.surface]]
rect = [0, 0, 16, 16]
";

#[test]
fn a_file_is_placed_many_times_and_a_placement_may_change_it() {
    let text = "
        [painterly]
        shade = '#102030'
        [[building]]
        name = 'first'
        file = 'town/barn.building.toml'
        [[building]]
        name = 'mirrored'
        file = 'town/barn.building.toml'
        position = [100, 0]
        flip_x = true
        open = 0.5
        [[building]]
        name = 'changed'
        file = 'town/barn.building.toml'
        position = [200, 0]
        image = 'sheet.png'
        reveal = 'fade'
        [[building.occluder]]
        size = [4, 4]
        height = 40
        [[light]]
        attach = 'first'";
    let files = Files::new().with("a.toml", text).with("town/barn.building.toml", BARN);
    let loaded = files.load("a.toml");
    let scene = &loaded.scene;
    let [first, mirrored, changed] = ["first", "mirrored", "changed"]
        .map(|name| scene.get(loaded.find::<Sprite>(name).unwrap()).unwrap());
    assert_eq!(first.building, mirrored.building, "they share a blueprint");
    let (barn, other) = (first.building.as_ref().unwrap(), changed.building.as_ref().unwrap());
    let slope = Surface::sloped(Region::new(0, 0, 64, 16), 6.0).elevation(12.0).fades(false);
    assert_eq!(barn.surfaces, [slope]);
    assert_eq!((barn.reveal, other.reveal), (Reveal::Dissolve, Reveal::Fade));
    assert_eq!(barn.chimneys[0].position, vec3(0.0, 8.0, 18.0));
    let interior = barn.interior.as_ref().unwrap();
    assert!(interior.surfaces[0].stance == Lie::Upright && interior.art.material.painterly);
    assert_eq!((mirrored.open, scene.painterly.shade), (Some(0.5), Color::hex(0x102030)));
    assert_eq!(
        [scene.count::<Occluder>(), scene.count::<Platform>(), scene.count::<Light>()],
        [4, 3, 4]
    );
    assert_eq!([20.0, 80.0, 120.0].map(|x| scene.world().elevation(x, -4.0)), [3.0, 3.0, 0.0]);
    assert_eq!(files.load("town/barn.building.toml").camera.size, uvec2(64, 32));
}

#[test]
fn mistakes_name_the_file_the_line_and_the_key() {
    for (markup, expected) in [
        ("[[occluder]]\nsize = [4, 4]", "2: occluder: `height` is needed in a building"),
        (
            "[[surface]]\nrect = [0, 20, 64, 13]",
            "3: surface: `rect` must lie within the 64×32 image",
        ),
        ("[[surface]]\nrect = [0, 0, 0, 4]", "3: surface: `rect` must have an area"),
        ("[[surface]]\nrect = [0, 0, 4, 4]\nstance = 'sloped'", "2: surface: `rise` is missing"),
        (
            "[[surface]]\nrect = [0, 0, 4, 4]\nrise = 2",
            "4: surface: `rise` is only for stance = \"sloped\"",
        ),
        (
            "[[surface]]\nrect = [0, 0, 4, 4]\nstance = 'sloped'\nrise = 5",
            "5: surface: `rise` must not be more",
        ),
        ("[[chimney]]\nposition = [0, 0]\nsize = 0", "4: chimney: `size` must be above 0"),
        ("[interior]", "2: interior: `image` is missing"),
        (
            "windows_map = 'white.png'",
            "2: building: unknown key `windows_map`: did you mean `window_map`?",
        ),
        ("window_map = 'gone.png'", "2: cannot read gone.png"),
        ("window_light = -1", "2: building: `window_light` must not be negative"),
        ("open = 2", "2: building: `open` must be from 0 to 1"),
        ("file = 'b.building.toml'", "2: `file` must not be in a building's file"),
        ("[[building.occluder]]", "2: `building` must not be in a building's file"),
    ] {
        let files = Files::new()
            .with("a.toml", "[[building]]\nfile = 'b.building.toml'\n".repeat(2))
            .with("b.building.toml", format!("image = 'sheet.png'\n{markup}"));
        let found = files.problems("a.toml");
        let is_right = found.starts_with(&format!("b.building.toml:{expected}"));
        assert!(is_right && found.lines().count() == 1, "expected {expected:?}, found:\n{found}");
    }
}
