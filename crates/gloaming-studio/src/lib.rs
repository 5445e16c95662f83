//! Gloaming's editor, for scenes, buildings and normal maps. It is what `gloaming edit` opens.
//!
//! The document is the file's own text. The picture comes from the reader and the renderer that
//! `gloaming render` uses, with what is unsaved laid over the disk, so the two cannot differ.
//!
//! ```no_run
//! let file = gloaming_studio::open(Some("town.tmx".as_ref()))?;
//! gloaming_studio::run(file)?;
//! # Ok::<(), gloaming_studio::Error>(())
//! ```

mod app;
mod document;
mod easel;
mod layout;
mod lens;
mod panels;
mod preview;
mod screen;
mod theme;
mod work;

use std::path::Path;

use eframe::{egui, egui_wgpu::WgpuError};
use gloaming_render::GpuError;

pub use crate::app::Studio;
use crate::document::Document;

/// Why the editor did not open.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read, or is not of a kind that can be edited.
    #[error("{0}")]
    File(String),
    /// There is nothing to draw with.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// There is no display, or it refused.
    #[error("cannot open a window: {0}")]
    Window(String),
}

/// What a [`Studio`] has asked of the renderer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How often the live view was drawn.
    pub pictures: u64,
    /// How many pixels of images were uploaded.
    pub pixels_uploaded: u64,
}

/// A file that is ready to be edited.
pub struct Opened(Document);

/// Opens a scene, a building, a map, a model or an image, or else an empty scene.
pub fn open(file: Option<&Path>) -> Result<Opened, Error> {
    let document = file.map_or_else(|| Ok(Document::untitled(Path::new("."))), Document::open);
    document.map(Opened).map_err(Error::File)
}

/// Edits a file in a window, until that is closed.
pub fn run(file: Opened) -> Result<(), Error> {
    let home = dirs::state_dir().or_else(dirs::data_local_dir).unwrap_or_else(std::env::temp_dir);
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size([1000.0, 560.0]);
    let options = eframe::NativeOptions {
        viewport: viewport.with_app_id("gloaming").with_icon(egui::IconData::default()),
        // Its noise would change the picture's pixels.
        dithering: false,
        ..Default::default()
    };
    let start = move |start: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let gpu = start.wgpu_render_state.as_ref().ok_or("there is no GPU")?;
        Ok(Box::new(Studio::new(&start.egui_ctx, gpu, file, &home.join("gloaming/recovery"))))
    };
    eframe::run_native("Gloaming", options, Box::new(start)).map_err(|error| match error {
        eframe::Error::Wgpu(WgpuError::RequestAdapterError(error)) => {
            GpuError::NoAdapter(error).into()
        }
        eframe::Error::WinitEventLoop(_) => Error::Window("the display does not answer".into()),
        error => Error::Window(error.to_string()),
    })
}

impl eframe::App for Studio {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.follow_close_button();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.ui(ui);
    }
}
