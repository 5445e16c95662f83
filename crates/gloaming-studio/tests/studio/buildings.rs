use eframe::egui::{Key, Modifiers};
use glam::{uvec2, vec2, vec3};
use gloaming_scene::{Image, Occluder, Shape};

use crate::desk::{Desk, Folder, assert_shows, cottage};

fn open_cottage() -> (Folder, Desk) {
    let folder = Folder::new().with_image("inn.png", &cottage());
    let desk = folder.edit("inn.png");
    (folder, desk)
}

fn draw_walls_and_roof(desk: &mut Desk) {
    desk.press("Box");
    desk.drag([-28.0, 0.0], [28.0, 24.0]);
    desk.press("Roof");
    desk.drag([-32.0, 22.0], [32.0, 64.0]);
}

/// The picture at its own size, with nothing of the editor's in it.
fn plain_picture(desk: &mut Desk) -> Image {
    ["Day", "Figure"].into_iter().for_each(|name| desk.press(name));
    [Key::H, Key::Num1].into_iter().for_each(|key| desk.ctrl(key));
    desk.pixels([-32.0, 64.0], uvec2(64, 64))
}

#[test]
fn an_image_becomes_a_building_that_renders_as_the_editor_showed_it() {
    let (folder, mut desk) = open_cottage();
    draw_walls_and_roof(&mut desk);
    desk.press("Light");
    desk.click(-20.0, 16.0);
    desk.press("Normal map");
    desk.drag([-20.0, -20.0], [0.0, -20.0]);
    desk.drag([-20.0, 20.0], [20.0, 20.0]);
    desk.ctrl(Key::Z);
    desk.ctrl(Key::S);
    desk.press("Mark up");
    let shown = plain_picture(&mut desk);
    drop(desk);

    assert_eq!(folder.names(), ["inn.building.toml", "inn.png", "inn_n.png"]);
    let map = folder.image("inn_n.png");
    assert_eq!(
        [map.pixel(22, 52), map.pixel(32, 12)],
        [[64, 192, 218, 255], [128, 128, 255, 255]],
        "one stroke of two"
    );
    let scene = folder.load("inn.building.toml").scene;
    let volumes: Vec<_> = scene.iter::<Occluder>().map(|it| it.1).collect();
    assert_eq!((volumes[0].position, volumes[0].height), (vec3(0.0, 17.0, 0.0), Some(24.0)));
    assert_eq!(volumes[0].shape, Shape::Box { size: vec2(56.0, 34.0) });
    assert_eq!((volumes[1].position, volumes[1].height), (vec3(0.0, 17.0, 24.0), Some(23.0)));
    assert!(matches!(volumes[1].shape, Shape::Roof(roof) if roof.size == vec2(64.0, 38.0)));

    let rendered = folder.render("inn.building.toml");
    assert_shows(&shown, &rendered);
    assert_shows(&plain_picture(&mut folder.edit("inn.png")), &rendered);
    let unmapped = folder.text("inn.building.toml").replace("normal_map", "# normal_map");
    assert_ne!(
        folder.with("plain.building.toml", unmapped).render("plain.building.toml"),
        rendered
    );
}

#[test]
fn the_guess_covers_the_art_with_walls_and_a_roof_of_its_kind() {
    let gabled = Image::from_fn(64, 80, |x, y| match (y as f32) < (x as f32 - 31.5).abs() / 2.0 {
        true => [0; 4],
        false => cottage().pixel(x, y.saturating_sub(16)),
    });
    for (art, is_gabled) in [(cottage(), false), (gabled, true)] {
        let folder = Folder::new().with_image("inn.png", &art);
        let mut desk = folder.edit("inn.png");
        desk.press("Guess the volumes");
        desk.ctrl(Key::S);
        assert_eq!(desk.text().contains("ridge = \"y\""), is_gabled);
        let (scene, mut drawn) =
            (folder.load("inn.building.toml").scene, gloaming_scene::Bounds::EMPTY);
        scene.world().solids_over(gloaming_scene::Bounds::EVERYWHERE, |solid| {
            solid.faces(0.0..=99.0, 1.0, |face| {
                drawn = drawn.union(gloaming_scene::Bounds::of(
                    face.map(|it| solid.origin + vec2(it.x, it.y + it.z)),
                ));
            });
        });
        assert!(
            drawn.min.distance(vec2(-32.0, 0.0))
                + drawn.max.distance(art.size().as_vec2() - vec2(32.0, 0.0))
                < 2.0,
            "{drawn:?}"
        );
        let walls = scene.iter::<Occluder>().next().unwrap().1;
        assert!(
            matches!(walls.shape, Shape::Box { size } if size.x == 56.0)
                && walls.height == Some(28.0),
            "{walls:?}"
        );
    }
}

#[test]
fn surfaces_platforms_openings_and_chimneys_are_drawn_over_the_image() {
    let (folder, mut desk) = open_cottage();
    draw_walls_and_roof(&mut desk);
    for (tool, from, to, lines) in [
        ("Surface", [10.0, 8.0], [22.0, 20.0], "rect = [42, 44, 12, 12]"),
        ("Platform", [-10.0, -4.0], [10.0, 6.0], "position = [0, -5, 6]\nsize = [20, 10]"),
        ("Opening", [-20.0, 10.0], [-12.0, 18.0], "position = [-16, -17, 10]\nsize = [8, 8]"),
        ("Chimney", [20.0, 64.0], [20.0, 64.0], "position = [20, 17, 47]"),
    ] {
        desk.press(tool);
        desk.drag(from, to);
        desk.assert_has(lines);
    }
    desk.ctrl(Key::S);
    assert_eq!(folder.load("inn.building.toml").scene.world().elevation(0.0, -5.0), 6.0);
}

#[test]
fn shadows_are_live_and_the_test_lamp_is_not_saved() {
    let (_folder, mut desk) = open_cottage();
    let beside = |desk: &mut Desk| desk.pixels([38.0, 24.0], uvec2(1, 1)).pixel(0, 0)[1];
    let in_the_sun = beside(&mut desk);
    draw_walls_and_roof(&mut desk);
    desk.key(Modifiers::NONE, Key::Escape);
    let (in_the_shade, text) = (beside(&mut desk), desk.text());
    assert!(in_the_shade + 20 < in_the_sun);
    desk.press("Lamp");
    let lamp = desk.over(vec3(21.0, -14.0, 18.0));
    desk.drag_between(lamp, lamp + (desk.at(20.0, 30.0) - desk.at(0.0, 0.0)));
    assert!(beside(&mut desk) > in_the_shade + 20);
    assert_eq!(desk.text(), text);
}
