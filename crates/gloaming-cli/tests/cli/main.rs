//! Drives the real `gloaming` command.

#[cfg(target_os = "linux")]
mod backends;
mod check;
mod demo;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod lost_device;
mod luts;
mod manual;
#[cfg(target_os = "linux")]
mod no_gpu;
mod normals;
#[cfg(unix)]
mod output;
mod query;
mod render;
mod spans;
mod usage;
#[cfg(target_os = "linux")]
mod view;
#[cfg(target_os = "linux")]
mod xvfb;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use image::RgbaImage;

/// A white floor, a lamp at the origin and a box to its east.
const ROOM: &str = r##"
[camera]
size = [320, 180]
center = [0, 0]
[sky]
ambient = "#000000"
[[sprite]]
size = [4000, 4000]
[[light]]
range = 200
[[occluder]]
position = [60, 0]
size = [20, 20]
"##;

/// Ten by six white tiles of 32 pixels, with one wall.
const MAP: &str = r#"<map orientation="orthogonal" width="10" height="6" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="floor" tilewidth="32" tileheight="32" tilecount="1" columns="1">
<image source="tile.png" width="32" height="32"/></tileset>
<layer name="Ground" width="10" height="6"><data encoding="csv">
1,1,1,1,1,1,1,1,1,1, 1,1,1,1,1,1,1,1,1,1, 1,1,1,1,1,1,1,1,1,1,
1,1,1,1,1,1,1,1,1,1, 1,1,1,1,1,1,1,1,1,1, 1,1,1,1,1,1,1,1,1,1
</data></layer>
<objectgroup name="Walls"><object id="1" x="160" y="64" width="32" height="64"/></objectgroup>
</map>"#;

/// The format's falloff, for the room's lamp.
fn falloff(distance: f64) -> f64 {
    (1.0 - (distance / 200.0).powi(2)).max(0.0).powi(2)
}

/// A folder to run the command in, with `room.toml` and `map.tmx`, and no display.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("room.toml", ROOM);
        folder.write("map.tmx", MAP);
        folder.paint("tile.png", [255; 4]);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn paint(&self, name: &str, color: [u8; 4]) {
        RgbaImage::from_pixel(32, 32, color.into()).save(self.path(name)).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gloaming"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR"] {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, line: &str) -> Ran {
        Ran::from(&mut self.command(line))
    }

    /// What a command draws, given somewhere to put it.
    fn picture(&self, line: &str) -> RgbaImage {
        self.run(&format!("{line} -o out.png")).succeeded();
        image::open(self.path("out.png")).unwrap().into_rgba8()
    }
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: status.code(), out: text(stdout), err: text(stderr) }
    }
}

impl Ran {
    /// Its standard output.
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        assert!(!self.err.contains("error"), "{self:?}");
        self.out
    }

    /// Its standard output.
    #[track_caller]
    fn failed(self, status: i32, naming: &[&str]) -> String {
        assert_eq!(self.status, Some(status), "{self:?}");
        for words in naming {
            assert!(self.err.contains(words), "{words:?} is not in {self:?}");
        }
        self.out
    }
}
