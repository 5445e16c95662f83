//! A display of the test's own, with a user's hands and eyes.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use image::RgbaImage;

pub struct Xvfb {
    pub display: String,
    server: Child,
    screen: tempfile::TempDir,
}

impl Xvfb {
    /// With no window manager, windows open at the top left. The pointer starts in the middle.
    pub fn start() -> Self {
        let screen = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1600x900x24 -nolisten tcp -noreset -nocursor".split(' '))
            .arg("-fbdir")
            .arg(screen.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed: `cargo xtask test` installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        Self { display: format!(":{}", number.expect("Xvfb starts").unwrap()), server, screen }
    }

    /// Runs xdotool, and gives what it printed if it succeeded.
    pub fn xdotool(&self, line: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is needed: `cargo xtask test` installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    /// The top left of the screen.
    pub fn screenshot(&self, (width, height): (u32, u32)) -> RgbaImage {
        // An XWD file: a header of big-endian words, a palette, and rows of blue, green and red.
        let file = fs::read(self.screen.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (start, stride) = (word(0) + word(19) * 12, word(12));
        RgbaImage::from_fn(width, height, |x, y| {
            let pixel = &file[(start + y * stride + x * 4) as usize..];
            [pixel[2], pixel[1], pixel[0], 255].into()
        })
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked, not killed, so that it clears away its socket.
        if Command::new("kill").arg(self.server.id().to_string()).status().is_err() {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}
