//! Nothing is lost.

use std::fs;

use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use gloaming_scene::Image;

use crate::desk::{Desk, Folder, cottage};

const ODD: &str = "\u{feff}# Dusk\r\nversion=1\r\n\r\n[[light]]  # the torch\r\n\trange = 1_00.0\nposition=[ 0,0 ,0x0] # here\r\n\r\n[camera]\r\nsize = [200,200]\r\n# The end";

fn torch() -> (Folder, Desk) {
    let folder = Folder::new().with("a.toml", ODD);
    let desk = folder.edit("a.toml");
    (folder, desk)
}

fn move_torch(desk: &mut Desk) -> String {
    desk.drag([0.0, 0.0], [20.0, 10.0]);
    ODD.replace("[ 0,0 ,0x0]", "[20, 10]")
}

/// Clicks the window's close button, and says whether that was refused.
fn close(desk: &mut Desk) -> bool {
    desk.0
        .input_mut()
        .viewports
        .get_mut(&ViewportId::ROOT)
        .unwrap()
        .events
        .push(ViewportEvent::Close);
    desk.0.step();
    !is_closing(desk)
}

fn is_closing(desk: &Desk) -> bool {
    desk.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
}

#[test]
fn saving_changes_no_byte_but_those_that_were_edited() {
    let (folder, mut desk) = torch();
    desk.click(0.0, 0.0);
    desk.press("More");
    desk.ctrl(Key::S);
    assert_eq!(folder.text("a.toml"), ODD);
    let moved = move_torch(&mut desk);
    desk.ctrl(Key::S);
    assert_eq!(folder.text("a.toml"), moved);
    desk.ctrl(Key::Z);
    desk.ctrl(Key::S);
    assert_eq!((folder.text("a.toml"), folder.names()), (ODD.into(), vec!["a.toml".into()]));
}

#[test]
fn looking_at_each_thing_of_the_manuals_scenes_changes_nothing() {
    let gallery = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/gallery");
    for name in ["glass.toml", "bridge.toml"] {
        let file = gallery.join(name);
        let mut desk = Folder::new().edit(file.to_str().unwrap());
        desk.ctrl(Key::A);
        desk.click(0.0, 0.0);
        assert_eq!(desk.text(), fs::read_to_string(file).unwrap());
        assert!(!close(&mut desk));
    }
}

#[test]
fn a_save_that_fails_leaves_every_file_whole() {
    let folder = Folder::new().with_image("inn.png", &cottage());
    let mut desk = folder.edit("inn.png");
    desk.press("Normal map");
    desk.click(0.0, 0.0);
    desk.ctrl(Key::S);
    let files = || {
        folder
            .names()
            .into_iter()
            .map(|name| fs::read(folder.path(&name)).unwrap())
            .collect::<Vec<_>>()
    };
    let (before, text) = (files(), folder.path("inn.building.toml"));
    desk.click(20.0, 20.0);
    desk.press("Mark up");
    desk.press("Guess the volumes");

    // The image is written first, so the failure comes part of the way through.
    let writable = fs::metadata(&text).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&text, locked).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("inn.building.toml: it is read-only"));
    assert_eq!(files(), before);

    fs::set_permissions(&text, writable).unwrap();
    desk.press("OK");
    desk.ctrl(Key::S);
    assert_eq!(folder.text("inn.building.toml"), desk.text());
    assert_ne!(files()[2], before[2]);
}

#[test]
fn closing_with_changes_asks() {
    let (folder, mut desk) = torch();
    let moved = move_torch(&mut desk);
    for answer in ["Cancel", "Save changes"] {
        assert!(close(&mut desk));
        desk.0.run();
        assert_eq!(folder.text("a.toml"), ODD);
        desk.0.get_by_label(answer).click();
        desk.0.step();
        assert_eq!(is_closing(&desk), answer != "Cancel");
        desk.0.run();
    }
    drop(desk);
    assert_eq!(folder.text("a.toml"), moved);
    assert!(!folder.edit("a.toml").shows("Recover"));
}

#[test]
fn the_next_start_after_a_crash_offers_the_text_and_the_paint() {
    let folder = Folder::new().with_image("inn.png", &cottage());
    let mut desk = folder.edit("inn.png");
    desk.press("Guess the volumes");
    desk.press("Windows");
    desk.click(-16.0, -18.0);
    let text = desk.text();
    desk.wait_until(|_| {
        fs::read_dir(folder.path("recovery"))
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| it.path().join("recovery.toml").exists())
    });
    assert!(!folder.edit("inn.png").shows("Recover"), "the copy of an editor that runs is its own");
    drop(desk);

    folder.edit("inn.png").press("Not now");
    folder.edit("another.toml").press("Recover");
    assert_eq!(folder.names(), ["inn.png"]);
    let mut desk = folder.edit("inn.png");
    desk.press("Recover");
    desk.ctrl(Key::S);
    drop(desk);
    assert_eq!(folder.text("inn.building.toml"), text);
    assert_eq!(folder.image("inn_windows.png").pixel(15, 50), [255; 4]);
    assert_eq!(fs::read_dir(folder.path("recovery")).unwrap().count(), 0);
}

#[test]
fn a_change_on_the_disk_is_taken_in_or_asked_about() {
    let (folder, mut desk) = torch();
    let write = |text: &str| fs::write(folder.path("a.toml"), text).unwrap();
    let farther = ODD.replace("1_00.0", "150");
    write(&farther);
    desk.wait_until(|desk| desk.text() == farther);

    move_torch(&mut desk);
    let ours = desk.text();
    write(ODD);
    desk.wait_until(|desk| desk.shows("has changed on the disk"));
    desk.press("Take the disk's");
    assert_eq!(desk.text(), ODD);
    desk.ctrl(Key::Z);
    assert_eq!(desk.text(), ours);

    // A save does not wait to hear of a change.
    write("# theirs");
    desk.ctrl(Key::S);
    assert_eq!(folder.text("a.toml"), "# theirs");
    desk.press("Keep mine");
    desk.ctrl(Key::S);
    assert_eq!(folder.text("a.toml"), ours);
}

#[test]
fn a_save_reads_nothing_again_and_a_changed_image_is_shown() {
    let flat = |red| Image::from_fn(8, 8, |_, _| [red, 0, 0, 255]);
    let folder = Folder::new().with_image("a.png", &flat(10));
    let folder = folder.with("a.toml", "[[sprite]]\nimage = 'a.png'\nlit = false\n");
    let mut desk = folder.edit("a.toml");
    desk.ctrl(Key::A);
    desk.key(Modifiers::NONE, Key::ArrowUp);
    let before = desk.studio().tally();
    desk.ctrl(Key::S);
    assert_eq!((desk.studio().tally(), desk.text()), (before, folder.text("a.toml")));

    let _folder = folder.with_image("a.png", &flat(200));
    desk.wait_until(|desk| desk.studio().tally().pictures > before.pictures);
    assert_eq!(desk.pixels([1.0, 2.0], glam::UVec2::ONE).pixel(0, 0), [200, 0, 0, 255]);
}

#[test]
fn saving_in_another_folder_keeps_paths_pointing_where_they_did() {
    let scene = "[[sprite]]\nimage = 'inn.png' # ours\n[[light]]\nposition = [20, 20]\n";
    let folder = Folder::new().with_image("inn.png", &cottage()).with("a.toml", scene);
    fs::create_dir(folder.path("night")).unwrap();
    let mut desk = folder.edit("a.toml");
    desk.drag([20.0, 20.0], [0.0, 0.0]);
    desk.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    desk.wait_until(|desk| desk.shows(" night"));
    desk.0.get_all_by_label_contains(" night").last().unwrap().click();
    desk.0.run();
    desk.key(Modifiers::NONE, Key::Enter);
    desk.wait_until(|desk| !desk.shows("inn.png"));
    desk.0.get_all_by_label_contains("  Save").last().unwrap().click();
    desk.0.run();
    desk.assert_has("image = \"../inn.png\" # ours");
    desk.ctrl(Key::Z);
    desk.ctrl(Key::S);
    assert_eq!(folder.render("night/a.toml"), folder.render("a.toml"));
    assert_eq!(folder.text("a.toml"), scene);
}
