use eframe::egui::{Event, Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::Queryable;
use glam::{uvec2, vec3};
use gloaming_formats::schema::{self, Form};
use gloaming_scene::{Image, Light, Occluder, Sprite};

use crate::desk::{Desk, Folder, assert_shows, cottage};

const YARD: &str =
    "[camera]\nsize = [200, 160]\n\n[[sprite]]\nsize = [200, 160]\ncolor = \"#80a070\"\n";

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="64" tileheight="64">
<tileset firstgid="1" tilewidth="64" tileheight="64" tilecount="1" columns="1"><image source="grass.png"/></tileset>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
<objectgroup name="Walls"><object id="1" x="20" y="90" width="30" height="10"/></objectgroup></map>"#;

fn yard(more: &str) -> (Folder, Desk) {
    let folder =
        Folder::new().with_image("inn.png", &cottage()).with("yard.toml", format!("{YARD}{more}"));
    let desk = folder.edit("yard.toml");
    (folder, desk)
}

#[test]
fn a_map_starts_a_scene_that_refers_to_it_and_is_left_alone() {
    let grass = Image::from_fn(64, 64, |x, y| [90, 140 + ((x ^ y) & 15) as u8, 80, 255]);
    let folder = Folder::new()
        .with_image("grass.png", &grass)
        .with("town.tmx", MAP)
        .with("town.toml", "# another scene");
    let mut desk = folder.edit("town.tmx");
    ["town", "occluders", "Walls"].into_iter().for_each(|name| desk.press(name));
    desk.assert_has("occluders = [\"Walls\"]");
    desk.press("Light");
    desk.drag([60.0, -50.0], [160.0, -50.0]);
    desk.press("Box");
    desk.drag([90.0, -80.0], [110.0, -60.0]);
    [Key::S, Key::H, Key::Num1].into_iter().for_each(|key| desk.ctrl(key));
    assert_shows(&desk.pixels([0.0, 0.0], uvec2(192, 128)), &folder.render("town-2.toml"));
    assert_eq!([folder.text("town.tmx"), folder.text("town.toml")], [MAP, "# another scene"]);
    assert!(desk.text().starts_with("[[map]]\nfile = \"town.tmx\"\n"));
    assert_eq!(folder.edit("town.tmx").text(), desk.text());
}

#[test]
fn handles_move_resize_raise_and_turn_on_the_grid() {
    let (_folder, mut desk) = yard("\n[[occluder]]\nsize = [40, 20] # a crate\nheight = 10\n");
    desk.drag([0.0, 0.0], [10.3, 19.8]);
    desk.assert_has("position = [10, 20]");
    desk.drag([30.0, 10.0], [40.0, 0.0]);
    desk.assert_has("size = [50, 30] # a crate\nheight = 10\nposition = [15, 15]");
    desk.drag([15.0, 10.0], [15.0, 24.0]);
    desk.assert_has("height = 24");
    let (middle, turn) = (desk.at(15.0, 15.0), desk.at(40.0, 15.0) + vec2(26.0, 0.0));
    desk.drag_between(turn, middle + vec2(60.0, -59.0));
    desk.assert_has("rotation = 45");
    desk.key(Modifiers::NONE, Key::E);
    desk.key(Modifiers::SHIFT, Key::ArrowLeft);
    desk.assert_has("position = [7, 15]\nrotation = 30");

    let text = desk.text();
    desk.button(desk.at(7.0, 20.0), true);
    desk.send(Event::PointerMoved(desk.at(50.0, 50.0)));
    assert_ne!(desk.text(), text);
    desk.key(Modifiers::NONE, Key::Escape);
    desk.button(desk.at(50.0, 50.0), false);
    assert_eq!(desk.text(), text);
}

#[test]
fn every_tool_adds_a_sound_table_that_undo_and_redo_take_and_give_back() {
    let (folder, mut desk) = yard("");
    let mut texts = vec![desk.text()];
    for tool in
        ["Light", "Cone", "Box", "Cylinder", "Platform", "Emitter", "Polygon", "Chain", "Zone"]
    {
        desk.press(tool);
        let clicks = if ["Polygon", "Chain", "Zone"].contains(&tool) { 4 } else { 1 };
        [(0.0, 0.0), (30.0, 0.0), (30.0, 30.0), (30.0, 30.0)]
            .into_iter()
            .take(clicks)
            .for_each(|(x, y)| desk.click(x, y));
        assert!(desk.text().len() > texts.last().unwrap().len(), "{tool}");
        texts.push(desk.text());
    }
    desk.ctrl(Key::S);
    let scene = folder.load("yard.toml").scene;
    assert_eq!((scene.count::<Light>(), scene.count::<Occluder>()), (2, 4));
    for text in texts.iter().rev() {
        assert_eq!(&desk.text(), text);
        desk.ctrl(Key::Z);
    }
    for text in &texts[1..] {
        desk.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        assert_eq!(&desk.text(), text);
    }
}

#[test]
fn sprites_cones_and_emitters_are_turned_too() {
    for (table, turned) in [
        ("[[sprite]]\nsize = [9, 9]", "rotation = 15"),
        ("[[light]]\nkind = 'cone'", "direction = 15"),
        ("[[emitter]]\npreset = 'sparks'", "direction = [-0.26, 0, 0.97]"),
    ] {
        let (_folder, mut desk) = yard(table);
        desk.click(0.0, 0.0);
        desk.key(Modifiers::NONE, Key::Q);
        desk.assert_has(turned);
    }
}

#[test]
fn copies_get_names_of_their_own_and_what_is_attached_follows_its_sprite() {
    let hero = "\n[[sprite]]\nname = \"hero\"\nsize = [20, 20]\n\n[[light]]\nattach = \"hero\"\nposition = [40, 0]\n";
    let (folder, mut desk) = yard(hero);
    desk.click(0.0, 0.0);
    desk.type_in("name", "guard");
    desk.assert_has("attach = \"guard\"");
    desk.0.event(Event::Copy);
    desk.0.step();
    let [OutputCommand::CopyText(copied)] = &desk.0.output().platform_output.commands.clone()[..]
    else {
        panic!()
    };
    desk.send(Event::Paste(copied.clone()));
    desk.ctrl(Key::D);
    desk.press("guard");
    desk.key(Modifiers::NONE, Key::Delete);
    desk.ctrl(Key::S);
    let loaded = folder.load("yard.toml");
    let place = |name| loaded.find::<Sprite>(name).map(|it| loaded.scene.get(it).unwrap().position);
    assert_eq!(
        ["guard", "guard 2", "guard 3"].map(place),
        [None, Some(vec3(16.0, -16.0, 0.0)), Some(vec3(32.0, -32.0, 0.0))]
    );
    assert_eq!(loaded.scene.count::<Light>(), 0);
}

#[test]
fn the_inspector_has_every_key_and_keeps_a_table_sound() {
    let (folder, mut desk) = yard("\n[[occluder]]\nsize = [40, 20]\n");
    for key in &schema::scene().keys {
        let is_a_table = key.forms.iter().any(|form| matches!(form, Form::Table(_)));
        assert!(!is_a_table || desk.shows(&key.name[1..].replace('_', " ")), "{}", key.name);
    }
    desk.press("Camera");
    assert!(desk.shows("projection"));
    desk.click(0.0, 0.0);
    desk.shows("More").then(|| desk.press("More"));
    for key in &schema::scene().at(&["occluder"]).unwrap().keys {
        let is_a_row = key.applies(|_| None) && !matches!(key.forms[..], [Form::Tables(_), ..]);
        assert!(
            !is_a_row || desk.shows(&key.name) || desk.shows(&key.name[1..].replace('_', " ")),
            "{}",
            key.name
        );
    }
    desk.press("shape");
    desk.press("cylinder");
    desk.type_in("radius", "7.5");
    desk.press("self_shadow");
    desk.ctrl(Key::S);
    assert!(
        folder
            .text("yard.toml")
            .ends_with("[[occluder]]\nshape = \"cylinder\"\nradius = 7.5\nself_shadow = true\n")
    );
}

#[test]
fn the_hour_and_the_key_frames_are_set_on_the_clock() {
    let (folder, mut desk) = yard("");
    let strip = desk.0.get_all_by_label("Hour").last().unwrap().rect().shrink2(vec2(6.0, 0.0));
    desk.button(strip.center(), true);
    desk.send(Event::PointerMoved(strip.center() + vec2(40.0, 0.0)));
    desk.send(Event::PointerMoved(strip.right_center() + vec2(40.0, 0.0)));
    desk.assert_has("hour = \"23:55\"");
    desk.button(strip.center() + vec2(strip.width() / 4.0, 0.0), false);
    desk.assert_has("[sky]\nhour = \"18:00\"");
    desk.ctrl(Key::S);
    let before = folder.render("yard.toml");
    desk.press("Key frame at 12:00");
    desk.type_in("ambient", "#ff0000");
    desk.ctrl(Key::S);
    assert_eq!(
        folder.load("yard.toml").scene.day.at(12.0).unwrap().ambient.to_bytes(),
        [255, 0, 0, 255]
    );
    assert_eq!(folder.render("yard.toml"), before, "the rest of the day is as it was");
}

#[test]
fn views_show_normals_heights_light_and_volumes() {
    let wall = "\n[[sprite]]\nsize = [20, 60]\nstance = 'upright'\ncolor = '#ff0000'\n[[occluder]]\nposition = [-50, 0]\nsize = [20, 20]\n[sky]\nambient = '#808080'";
    let (_folder, mut desk) = yard(wall);
    let mut seen = |view: &str, x| {
        desk.press(view);
        desk.pixels([x, 47.0], uvec2(1, 1)).pixel(0, 0)
    };
    assert_eq!(seen("Show normals", 0.0)[1], 0);
    assert!(seen("Show heights", 0.0)[0] > 170 && seen("Show heights", 50.0)[0] < 30);
    assert_eq!(seen("Show light", 0.0), [128, 128, 128, 255]);
    assert!(seen("Show volumes", -50.0)[2] > 2 * seen("Show volumes", 50.0)[2]);
}

#[test]
fn dropped_files_are_placed_and_a_building_opens_from_its_scene() {
    let (folder, mut desk) = yard("");
    let folder = folder.with("inn.building.toml", "image = 'inn.png'\n");
    desk.drop_file(&folder.path("inn.png"));
    desk.drop_file(&folder.path("inn.building.toml"));
    desk.assert_has("[[sprite]]\nimage = \"inn.png\"");
    desk.press("Edit this building");
    desk.press("Save changes");
    assert_eq!(desk.text(), "image = 'inn.png'\n");
    desk.press("Back to yard.toml");
    desk.assert_has("[[building]]\nfile = \"inn.building.toml\"");
}

#[test]
fn a_drag_in_a_large_scene_shows_what_the_whole_file_does() {
    let posts: String = (0..3000)
        .map(|it| format!("[[occluder]]\nposition = [{}, 900]\nsize = [2, 2]\n", it * 4))
        .collect();
    let (folder, mut desk) = yard(&format!(
        "[[light]]\nrange = 90\n[[occluder]]\nposition = [40, 0]\nsize = [8, 8]\n{posts}"
    ));
    [Key::H, Key::Num1].into_iter().for_each(|key| desk.ctrl(key));
    desk.button(desk.at(0.0, 0.0), true);
    [10.0, 20.0].into_iter().for_each(|y| desk.send(Event::PointerMoved(desk.at(0.0, y))));
    let during = desk.pixels([-100.0, 80.0], uvec2(200, 160));
    desk.button(desk.at(0.0, 20.0), false);
    desk.ctrl(Key::S);
    desk.assert_has("range = 90\nposition = [0, 20]");
    assert_shows(&during, &folder.render("yard.toml"));
}

const CONVOY: &str = "
[[material]]
name = \"paint\"

[[group]]
name = \"convoy\"

[[mesh]]
name = \"cart\"
parent = \"convoy\"
size = [9, 9, 9]
material = \"paint\"

[[light]]
parent = \"cart\"
position = [0, 9]
";

#[test]
fn groups_meshes_and_materials_keep_what_names_them() {
    let (folder, mut desk) = yard(CONVOY);
    for (old, new) in [("convoy", "column"), ("cart", "wagon"), ("paint", "rust")] {
        desk.press(old);
        desk.type_in("name", new);
        assert_eq!(desk.text().matches(new).count(), 2, "{}", desk.text());
    }
    desk.press("column");
    desk.key(Modifiers::NONE, Key::Delete);
    desk.ctrl(Key::S);
    assert_eq!(folder.load("yard.toml").scene.count::<Light>(), 0);
}

#[test]
fn a_copy_rides_on_the_copy_of_its_carrier() {
    let hero = "\n[[sprite]]\nname = \"hero\"\nsize = [20, 20]\n\n[[light]]\nattach = \"hero\"\nposition = [40, 0]\n";
    let (folder, mut desk) = yard(hero);
    [Key::A, Key::D, Key::S].into_iter().for_each(|key| desk.ctrl(key));
    let loaded = folder.load("yard.toml");
    let lamps = loaded.scene.iter::<Light>().map(|(_, lamp)| (lamp.attach, lamp.position));
    let wanted = ["hero", "hero 2"].map(|name| (loaded.find(name), vec3(40.0, 0.0, 0.0)));
    assert_eq!(Vec::from_iter(lamps), wanted);
}

#[test]
fn what_names_a_deleted_material_goes_without() {
    let (folder, mut desk) = yard(CONVOY);
    desk.press("paint");
    desk.key(Modifiers::NONE, Key::Delete);
    desk.ctrl(Key::S);
    assert!(!desk.text().contains("paint"), "{}", desk.text());
    assert_eq!(folder.load("yard.toml").scene.count::<Light>(), 1);
}

#[test]
fn a_copied_sprites_own_lamps_get_names_of_their_own() {
    let (folder, mut desk) = yard("[[sprite.light]]\nname = 'torch'\n");
    [Key::A, Key::D, Key::S].into_iter().for_each(|key| desk.ctrl(key));
    let loaded = folder.load("yard.toml");
    assert!(["torch", "torch 2"].iter().all(|name| loaded.find::<Light>(name).is_some()));
}
