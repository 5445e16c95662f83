//! An editor in a folder of its own, and a hand to work it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::{Duration, Instant},
};

use eframe::{
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role},
    egui_wgpu::{RendererOptions, WgpuSetupExisting},
};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
    wgpu::{WgpuTestRenderer, create_render_state},
};
use glam::{Vec3, vec3};
use gloaming_formats::{Disk, Loaded, Options, encode_png, load, load_image};
use gloaming_render::{Gpu, Headless};
use gloaming_scene::{Image, Region};
use gloaming_studio::{Studio, open};
use tempfile::TempDir;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn with_image(self, name: &str, image: &Image) -> Self {
        self.with(name, encode_png(image))
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> Image {
        load_image(&Disk, &self.path(name)).unwrap()
    }

    pub fn load(&self, name: &str) -> Loaded {
        load(&Disk, &self.path(name), &Options::default()).unwrap()
    }

    /// What `gloaming render` gives.
    pub fn render(&self, name: &str) -> Image {
        let Loaded { scene, camera, .. } = self.load(name);
        Headless::on(GPU.clone()).render(&scene, &camera).unwrap()
    }

    /// Its files, less the recovery copies.
    pub fn names(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path())
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name != "recovery").collect();
        names.sort();
        names
    }

    pub fn edit(&self, name: &str) -> Desk {
        let Gpu { instance, adapter, device, queue } = GPU.clone();
        let setup = WgpuSetupExisting { instance, adapter, device, queue };
        let gpu = create_render_state(setup.into(), RendererOptions::PREDICTABLE);
        let (renderer, file, recovery) = (
            WgpuTestRenderer::from_render_state(gpu.clone()),
            self.path(name),
            self.path("recovery"),
        );
        let show = move |ui: &mut egui::Ui, studio: &mut Option<Studio>| {
            studio
                .get_or_insert_with(|| {
                    Studio::new(ui.ctx(), &gpu, open(Some(&file)).unwrap(), &recovery)
                })
                .ui(ui)
        };
        let builder =
            Harness::builder().with_size([1100.0, 760.0]).with_max_steps(40).renderer(renderer);
        Desk(builder.build_ui_state(show, None))
    }
}

/// 64 wide: walls 24 high and 56 wide, under a roof that is drawn 40 high.
pub fn cottage() -> Image {
    Image::from_fn(64, 64, |x, y| match (x, y) {
        (_, ..40) => [170, 70 + (y % 4) as u8 * 6, 60, 255],
        (12..20 | 44..52, 46..54) => [40, 50, 90, 255],
        (4..60, _) => [220, 200, 160, 255],
        _ => [0; 4],
    })
}

pub struct Desk(pub Harness<'static, Option<Studio>>);

impl Desk {
    pub fn studio(&self) -> &Studio {
        self.0.state().as_ref().unwrap()
    }

    pub fn text(&self) -> String {
        self.studio().text().into()
    }

    #[track_caller]
    pub fn assert_has(&self, lines: &str) {
        assert!(self.text().contains(lines), "{lines:?} is not in:\n{}", self.text());
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let is_control = |it: &egui_kittest::Node| it.accesskit_node().role() != Role::Label;
        let found = self.0.query_all_by_label(name).rfind(is_control).map(|it| it.rect().center());
        let middle = found.unwrap_or_else(|| panic!("there is no {name:?}"));
        self.drag_between(middle, middle);
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.0.input_mut().events.extend([true, false].map(event));
        self.0.run();
    }

    pub fn ctrl(&mut self, key: Key) {
        self.key(Modifiers::COMMAND, key);
    }

    pub fn send(&mut self, event: Event) {
        self.0.event(event);
        self.0.run();
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn type_in(&mut self, field: &str, text: &str) {
        self.press(field);
        self.ctrl(Key::A);
        self.send(Event::Text(text.into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// Where a point at x and y is drawn.
    pub fn at(&self, x: f32, y: f32) -> Pos2 {
        self.over(vec3(x, y, 0.0))
    }

    pub fn over(&self, point: Vec3) -> Pos2 {
        self.studio().locate(point).unwrap()
    }

    pub fn button(&mut self, at: Pos2, pressed: bool) {
        self.0.input_mut().events.extend(button(at, pressed));
        self.0.run();
    }

    pub fn click(&mut self, x: f32, y: f32) {
        self.drag_between(self.at(x, y), self.at(x, y));
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.drag_between(self.at(from[0], from[1]), self.at(to[0], to[1]));
    }

    /// All within one frame, as a quick hand on a slow machine does it.
    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        let events = [(from, true), (to, false)].map(|(at, pressed)| button(at, pressed));
        self.0.input_mut().events.extend(events.concat());
        self.0.run();
    }

    pub fn drop_file(&mut self, file: &Path) {
        self.0
            .input_mut()
            .dropped_files
            .push(egui::DroppedFile { path: Some(file.into()), ..Default::default() });
        self.0.run();
    }

    /// Lets the editor run until something holds, as after a change on the disk.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "it never happened");
            std::thread::sleep(Duration::from_millis(50));
            self.0.step();
        }
        self.0.run();
    }

    /// The pixels of the window that show a rectangle of the picture, from its top left.
    pub fn pixels(&mut self, top_left: [f32; 2], size: glam::UVec2) -> Image {
        self.send(Event::PointerGone);
        let (window, corner) =
            (self.0.render().unwrap(), self.at(top_left[0], top_left[1]).round());
        let window = Image::new(window.width(), window.height(), window.into_raw()).unwrap();
        window.crop(Region::new(corner.x as u32, corner.y as u32, size.x, size.y))
    }
}

fn button(pos: Pos2, pressed: bool) -> [Event; 2] {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
}

/// Holds the window's pixels to a rendered picture's, wherever that is opaque.
#[track_caller]
pub fn assert_shows(shown: &Image, rendered: &Image) {
    let opaque = shown.pixels().iter().zip(rendered.pixels()).filter(|pair| pair.1[3] == 255);
    let errors: Vec<_> =
        opaque.map(|(a, b)| (0..3).map(|it| a[it].abs_diff(b[it])).max().unwrap()).collect();
    assert!(errors.len() * 2 > rendered.pixels().len());
    assert!(errors.iter().all(|&error| error <= 1), "it is out by {:?}", errors.iter().max());
}
