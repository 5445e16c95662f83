use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::{Vec3, uvec2, vec3};
use gloaming_bake::{Normals, decode_normal};
use gloaming_scene::Image;

use crate::desk::{Desk, Folder, cottage};

fn easel(art: &Image, tab: &str) -> (Folder, Desk) {
    let folder = Folder::new().with_image("inn.png", art);
    let mut desk = folder.edit("inn.png");
    desk.press(tab);
    (folder, desk)
}

fn saved(folder: &Folder, desk: &mut Desk, name: &str) -> Image {
    desk.ctrl(Key::S);
    folder.image(name)
}

#[track_caller]
fn assert_faces(pixel: [u8; 4], normal: Vec3) {
    assert!(decode_normal(pixel).distance(normal.normalize()) < 0.03, "{pixel:?} is not {normal}");
}

#[test]
fn a_stroke_uploads_only_what_it_touched_and_an_idle_editor_draws_nothing() {
    let (_folder, mut desk) = easel(&Image::from_fn(512, 512, |_, _| [200; 4]), "Normal map");
    desk.drag([0.0, 0.0], [20.0, 0.0]);
    let before = desk.studio().tally();
    desk.drag([-100.0, 50.0], [-60.0, 50.0]);
    let uploaded = desk.studio().tally().pixels_uploaded - before.pixels_uploaded;
    assert!((40 * 10..2 * 50 * 13).contains(&uploaded), "{uploaded}");

    for tab in ["Normal map", "Mark up"] {
        desk.press(tab);
        desk.send(Event::PointerMoved(desk.at(5.0, 5.0)));
        let before = desk.studio().tally();
        desk.send(Event::PointerMoved(desk.at(9.0, 9.0)));
        desk.0.run_steps(3);
        assert_eq!(desk.studio().tally(), before);
        assert!(
            desk.0.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 3600)
        );
    }
}

#[test]
fn the_trackball_polygon_smoothing_and_eyedropper_give_their_normals() {
    let (folder, mut desk) = easel(&cottage(), "Normal map");
    let east = desk.0.get_all_by_label("Direction").last().unwrap().rect().center()
        + vec2(62.0 * 0.8, 0.0);
    desk.drag_between(east, east);
    desk.press("Polygon");
    [(0.0, 0.0), (20.0, 0.0), (20.0, 20.0), (0.0, 20.0), (0.0, 0.0)]
        .into_iter()
        .for_each(|(x, y)| desk.click(x, y));
    let map = saved(&folder, &mut desk, "inn_n.png");
    assert_eq!(map.pixels().iter().filter(|pixel| pixel[0] > 128).count(), 400);
    assert_faces(map.pixel(32, 12), vec3(0.8, 0.0, 0.6));

    desk.press("Smooth");
    desk.drag([0.0, 5.0], [0.0, 15.0]);
    let map = saved(&folder, &mut desk, "inn_n.png");
    assert!(
        (28..36).map(|x| map.pixel(x, 22)[0]).is_sorted()
            && (140..220).contains(&map.pixel(31, 22)[0])
    );

    desk.press("Pick");
    desk.click(-20.0, 0.0);
    desk.press("Brush");
    desk.click(14.0, 10.0);
    assert_faces(saved(&folder, &mut desk, "inn_n.png").pixel(46, 22), Vec3::Z);
}

#[test]
fn the_generator_makes_maps_at_full_or_reduced_size_and_spares_other_files() {
    let folder = Folder::new().with_image("inn.png", &cottage()).with("inn_h.png", "someone's own");
    let mut desk = folder.edit("inn.png");
    desk.press("Normal map");
    desk.press("Generate");
    assert_eq!(saved(&folder, &mut desk, "inn_n.png"), Normals::default().normal_map(&cottage()));
    desk.press("Seamless");
    let seamless = Normals { seamless: true, ..Normals::default() };
    assert_eq!(saved(&folder, &mut desk, "inn_n.png"), seamless.normal_map(&cottage()));
    desk.press("Half");
    desk.press("Height, specular and occlusion maps");
    assert_eq!(saved(&folder, &mut desk, "inn_n.png").size(), uvec2(32, 32));
    assert_eq!(folder.image("inn-2_h.png"), seamless.maps(&cottage()).height);
    assert_eq!(folder.text("inn_h.png"), "someone's own");
    desk.assert_has("specular_map = \"inn_s.png\"");
}

#[test]
fn a_green_down_map_is_painted_its_own_way_up() {
    let scene = "[[sprite]]\nimage = 'inn.png'\nnormal_map = 'bumps.png'\nnormal_y = 'down'\n";
    let flat = Image::from_fn(16, 16, |_, _| [128, 128, 255, 255]);
    let folder = Folder::new()
        .with_image("inn.png", &cottage())
        .with_image("bumps.png", &flat)
        .with("a.toml", scene);
    let mut desk = folder.edit("a.toml");
    desk.click(0.0, 0.0);
    desk.press("Normal map");
    desk.click(2.0, -2.0);
    assert_faces(saved(&folder, &mut desk, "bumps.png").pixel(8, 8), vec3(-0.5, -0.5, 0.707));
    desk.ctrl(Key::Z);
    assert_eq!(saved(&folder, &mut desk, "bumps.png"), flat);
    assert_eq!(folder.text("a.toml"), scene);
}

#[test]
fn windows_are_filled_by_the_arts_colours() {
    let (folder, mut desk) = easel(&cottage(), "Windows");
    let count = |desk: &mut Desk| {
        saved(&folder, desk, "inn_windows.png").pixels().iter().filter(|it| it[0] == 255).count()
    };
    desk.click(-16.0, -18.0);
    assert_eq!(count(&mut desk), 64);
    desk.ctrl(Key::Z);
    desk.drag([-16.0, -18.0], [26.0, -18.0]);
    assert_eq!(count(&mut desk), 128);
    desk.key(Modifiers::NONE, Key::E);
    desk.click(16.5, -18.5);
    assert_eq!(count(&mut desk), 128 - 9);
    desk.assert_has("window_map = \"inn_windows.png\"");
}
