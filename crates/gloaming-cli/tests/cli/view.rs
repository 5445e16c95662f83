//! A real window, held to what `render` draws.

use std::{
    fs::{self, File},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use image::RgbaImage;

use crate::{Folder, ROOM, xvfb::Xvfb};

struct Window<'a> {
    process: Child,
    id: String,
    xvfb: Xvfb,
    folder: &'a Folder,
}

impl<'a> Window<'a> {
    fn open(folder: &'a Folder, line: &str, scale: f32) -> Self {
        let xvfb = Xvfb::start();
        let mut command = folder.command(line);
        command.env("DISPLAY", &xvfb.display).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        command.env("XDG_STATE_HOME", folder.path("state"));
        let process = command.stderr(File::create(folder.path("errors")).unwrap()).spawn().unwrap();
        let mut window = Self { process, id: String::new(), xvfb, folder };
        window.id = window
            .wait_for("a window", |it| it.xvfb.xdotool("search --onlyvisible --name Gloaming"));
        window.act("windowfocus --sync ID");
        window
    }

    #[track_caller]
    fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let is_running = self.process.try_wait().unwrap().is_none();
            if let Some(found) = look(self) {
                return found;
            }
            let has_patience = start.elapsed() < Duration::from_secs(60);
            assert!(
                is_running && has_patience,
                "waited in vain for {what}. Errors: {}",
                self.errors()
            );
            thread::sleep(Duration::from_millis(50));
        }
    }

    fn errors(&self) -> String {
        String::from_utf8(self.folder.read("errors")).unwrap()
    }

    #[track_caller]
    fn act(&self, line: &str) -> String {
        self.xvfb.xdotool(&line.replace("ID", &self.id)).expect(line)
    }

    #[track_caller]
    fn is_titled(&mut self, part: &str) {
        self.wait_for(part, |it| it.act("getwindowname ID").contains(part).then_some(()));
    }

    #[track_caller]
    fn shows(&mut self, what: &str, size: (u32, u32), is_right: impl Fn(&RgbaImage) -> bool) {
        self.wait_for(what, |it| is_right(&it.xvfb.screenshot(size)).then_some(()));
    }

    /// Waits until it shows the picture that a command draws.
    #[track_caller]
    fn matches(&mut self, line: &str) {
        let drawn = self.folder.picture(line);
        self.shows(line, drawn.dimensions(), |shown| {
            shown.iter().zip(drawn.iter()).all(|(shown, drawn)| shown.abs_diff(*drawn) <= 1)
        });
    }

    #[track_caller]
    fn closes_on(mut self, line: &str) {
        self.act(line);
        let status = self.wait_for("the end", |it| it.process.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.errors());
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn light_stays_on_the_same_art_at_any_scale_factor() {
    let folder = Folder::new();
    for (scale, size) in [(1.0, "320x180"), (1.5, "480x270"), (2.0, "640x360")] {
        let mut window = Window::open(&folder, "view room.toml", scale);
        assert!(window.act("getwindowgeometry ID").ends_with(size));
        window.matches(&format!("render room.toml --size {size} --zoom {scale}"));
        window.closes_on("key Escape");
    }
}

#[test]
fn it_survives_being_resized_hidden_and_destroyed() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "view room.toml --size 320x200", 1.0);
    window.act("windowsize ID 333 777");
    window.matches("render room.toml --size 333x777");
    // X11 has no window smaller than this.
    window.act("windowsize ID 1 1");
    window.is_titled("| 0%");
    window.act("windowunmap --sync ID windowsize ID 640 360 windowmap ID");
    window.matches("render room.toml --size 640x360");
    window.closes_on("windowclose ID");
}

#[test]
fn it_pans_and_zooms_about_the_pointer() {
    let folder = Folder::new();
    let looking_at = |center| folder.write("moved.toml", &ROOM.replace("center = [0, 0]", center));
    let mut window = Window::open(&folder, "view room.toml", 2.0);
    window.act("key l mousemove 100 100 mousedown 1 mousemove 160 140 mouseup 1");
    looking_at("center = [-30, 20]");
    window.matches("render moved.toml --size 640x360 --zoom 2");

    // The point (10, 0) is under the pointer, and stays there.
    window.act("mousemove 400 220 key equal equal equal equal");
    looking_at("center = [-10, 10]");
    window.matches("render moved.toml --size 640x360 --zoom 4");

    window.act("key r");
    window.matches("render room.toml --size 640x360 --zoom 2");
    window.act("click 5");
    window.wait_for("the wheel", |it| (!it.act("getwindowname ID").contains("100%")).then_some(()));
}

#[test]
fn a_key_struck_while_it_is_too_busy_to_notice_the_focus_still_counts() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "view room.toml", 1.0);
    let process = window.process.id().to_string();
    let signal = |name: &str| {
        assert!(Command::new("kill").args([name, &process]).status().unwrap().success())
    };
    let root = window.act("search --maxdepth 0 --name .*");
    signal("-STOP");
    window.act(&format!("windowfocus {root} windowfocus ID keydown space"));
    signal("-CONT");
    window.is_titled("paused");
}

#[test]
fn the_clock_runs_pauses_and_steps() {
    let folder = Folder::new();
    folder.write("fire.toml", &ROOM.replace("range = 200", "flicker = 0.8"));
    let mut window = Window::open(&folder, "view fire.toml", 1.0);
    let first = folder.picture("render fire.toml")[(160, 90)][0];
    window.act("key Home");
    window.matches("render fire.toml");
    window.act("key Up Up Right Left Left");
    window.is_titled("1.9 s, paused");
    window.matches("render fire.toml --time 1.9");
    window.act("key Home space");
    window.is_titled(" s |");
    let later = folder.picture("render fire.toml --time 1.9")[(160, 90)][0];
    window.shows("flicker", (320, 180), |shown| ![first, later].contains(&shown[(160, 90)][0]));
}

#[test]
fn keys_step_the_hour() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "view map.tmx --hour 23:45", 1.0);
    window.is_titled("23:45");
    window.act("key bracketright bracketright");
    window.is_titled("| 0:15");
}

#[test]
fn the_lamp_on_the_pointer_leaves_an_unlit_map_readable_and_then_as_it_was() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "view map.tmx", 1.0);
    window.matches("render map.tmx");
    for away in ["mousemove 900 500", "key l"] {
        window.act("mousemove 60 60");
        window.shows("a pool of light in the dusk", (320, 192), |shown| {
            shown[(60, 60)][0] > 245 && shown[(300, 170)].0 == [0x80, 0x88, 0xa8, 255]
        });
        window.act(away);
        window.matches("render map.tmx");
    }
}

#[test]
fn the_lamp_on_the_pointer_leaves_the_night_as_dark_as_it_is() {
    let folder = Folder::new();
    let night = folder.picture("render map.tmx --hour 23")[(300, 170)];
    let mut window = Window::open(&folder, "view map.tmx --hour 23", 1.0);
    window.act("mousemove 60 60");
    window.shows("a pool of light in the night", (320, 192), |shown| {
        shown[(60, 60)][0] > 200 && shown[(300, 170)][0].abs_diff(night[0]) <= 1
    });
}

#[test]
fn it_reloads_after_any_save_and_keeps_the_last_good_scene() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "view room.toml", 1.0);
    for range in ["range = 120", "range = 150"] {
        folder.write("draft", &ROOM.replace("range = 200", range));
        fs::rename(folder.path("draft"), folder.path("room.toml")).unwrap();
        window.matches("render room.toml");
    }

    fs::copy(folder.path("room.toml"), folder.path("good.toml")).unwrap();
    folder.write("room.toml", &format!("{ROOM}[[sprite]]\nimage = 'rug.png'"));
    window.is_titled("has errors");
    assert!(window.errors().contains("rug.png"), "{}", window.errors());
    window.matches("render good.toml");

    for color in [[200, 40, 40, 255], [40, 40, 200, 255]] {
        folder.paint("rug.png", color);
        window.matches("render room.toml");
    }
    window.is_titled("room.toml |");
}

#[test]
fn a_demo_shows_what_it_draws() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "demo --size 320x180", 1.0);
    window.act("key Home Up");
    window.matches("demo --size 320x180 --time 1");
    window.closes_on("key q");
}

#[test]
fn animated_tiles_play() {
    let folder = Folder::new();
    RgbaImage::from_fn(64, 32, |x, _| [if x < 32 { 255 } else { 0 }, 255, 0, 255].into())
        .save(folder.path("tile.png"))
        .unwrap();
    let frames = r#"<frame tileid="0" duration="700"/><frame tileid="1" duration="700"/>"#;
    let map = crate::MAP
        .replace(r#"tilecount="1" columns="1""#, r#"tilecount="2" columns="2""#)
        .replace(r#".png" width="32""#, r#".png" width="64""#)
        .replace(
            "</tileset>",
            &format!("<tile id='0'><animation>{frames}</animation></tile></tileset>"),
        );
    folder.write("map.tmx", &map);
    let mut window = Window::open(&folder, "view map.tmx", 1.0);
    for red in [0, 255, 0] {
        window.shows("the next frame", (1, 1), |shown| shown[(0, 0)].0 == [red, 255, 0, 255]);
    }
}

#[test]
fn in_perspective_it_orbits_looks_round_flies_and_changes_camera() {
    let folder = Folder::new();
    let camera = |name: &str, eye: &str, target: &str| {
        let lens = "projection = 'perspective'\nsize = [320, 180]\nbackground = '#000000'";
        format!("[[camera]]\nname = '{name}'\n{lens}\neye = {eye}\ntarget = {target}\n")
    };
    let cameras = [
        camera("south", "[0, -200, 0]", "[0, 0, 0]"),
        camera("west", "[-200, 0, 0]", "[0, 0, 0]"),
        camera("near", "[-100, 0, 0]", "[0, 0, 0]"),
        camera("aside", "[-100, 0, 0]", "[-100, -100, 0]"),
    ];
    let things = "[[mesh]]\nsize = [31, 63, 21]\ncolor = '#ff8040'\n[[mesh]]\nsize = [9, 9, 9]\nposition = [-80, -90]";
    folder.write("box.toml", &(cameras.concat() + things));
    let mut window = Window::open(&folder, "view box.toml", 2.0);
    // An edge may fall to either side of a sample, after a turn that is a hair from a quarter.
    let looks_from = |window: &mut Window, name: &str| {
        let drawn = folder.picture(&format!("render box.toml --size 640x360 --camera {name}"));
        window.shows(name, (640, 360), |shown| {
            shown.pixels().zip(drawn.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 1).count()
                < 400
        });
    };
    looks_from(&mut window, "south");
    window.act("key l mousemove 20 100 mousedown 1 mousemove 620 100 mouseup 1");
    looks_from(&mut window, "west");
    window.act("key equal equal equal equal");
    looks_from(&mut window, "near");
    window.act("mousemove 20 100 mousedown 3 mousemove 620 100 mouseup 3");
    looks_from(&mut window, "aside");
    window.act("key Tab");
    looks_from(&mut window, "west");
    window.act("keydown q");
    window.shows("the box gone out of the top", (640, 360), |shown| {
        shown.pixels().all(|it| it[0] == 0)
    });
    window.act("keyup q key r");
    looks_from(&mut window, "west");
    window.closes_on("key Escape");
}

#[cfg(feature = "studio")]
#[test]
fn the_editor_marks_up_an_image_and_saves_a_building() {
    let folder = Folder::new();
    folder.run("edit gone.png").failed(1, &["gone.png"]);
    folder.run("edit tile.png").failed(1, &["no display"]);
    let mut window = Window::open(&folder, "edit tile.png", 1.0);
    window.is_titled("tile.building.toml - ");
    window.act("key b mousemove 500 560 mousedown 1 mousemove 760 400 mouseup 1");
    window.is_titled("tile.building.toml * ");
    window.act("key ctrl+s");
    window.is_titled("tile.building.toml - ");
    window.closes_on("key ctrl+q");
    assert!(String::from_utf8(folder.read("tile.building.toml")).unwrap().contains("[[occluder]]"));
    assert_eq!(folder.picture("render tile.building.toml").dimensions(), (32, 32));
}
