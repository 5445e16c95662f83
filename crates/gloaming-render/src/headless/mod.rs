mod canvas;
mod cuts;

use std::sync::Arc;

use gloaming_scene::{
    Camera, Image, Invalid, MAX_IMAGE_SIDE, Scene,
    glam::{UVec2, uvec2},
};
use wgpu::{CommandEncoder, TextureView};

use self::{canvas::Canvas, cuts::cuts};
use crate::{
    Gpu, GpuError, Quality, RenderError, Renderer, Target, Watchdog, composite::Product,
    frame::Job, post::Effects, view::TILE,
};

/// A picture with a longer side than this, which every device can hold, is drawn in pieces.
const PIECE: u32 = 2048;
/// Memory is slowest when it is first used, so pieces are this small if they need no margin.
const SMALL_PIECE: u32 = 1024;
/// The margin for water and all else that shows what is behind it from a little to one side.
const BEND: u32 = 128;
/// A picture that loses this many devices is given up.
const ATTEMPTS: u32 = 3;

type Over<'a> = &'a mut dyn FnMut(&Gpu, &mut CommandEncoder, &TextureView, UVec2);

/// Draws to images, with no display. If the device is lost, it starts another.
pub struct Headless {
    /// What draws them.
    pub renderer: Renderer,
    gpu: Gpu,
    watchdog: Arc<Watchdog>,
    canvas: Option<Canvas>,
}

impl Headless {
    /// Starts the best GPU, or a software driver.
    pub fn new() -> Result<Self, GpuError> {
        Gpu::new().map(Self::on)
    }

    /// Uses a GPU that has been started, and sets a [`Watchdog`] on it.
    pub fn on(gpu: Gpu) -> Self {
        let renderer = Renderer::new(&gpu.adapter, &gpu.device, &gpu.queue);
        Self { renderer, watchdog: Watchdog::new(&gpu.device).into(), gpu, canvas: None }
    }

    /// What it draws on, until that is lost.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The scene's picture, with straight alpha, at any size that an [`Image`] may have.
    pub fn render(&mut self, scene: &Scene, camera: &Camera) -> Result<Image, RenderError> {
        self.render_with(scene, camera, |_, _, _, _| {})
    }

    /// As [`Self::render`], with passes of your own over it. A large picture is drawn in pieces, so
    /// `over` is given each one's target, and where its top-left corner is in the picture.
    pub fn render_with(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        mut over: impl FnMut(&Gpu, &mut CommandEncoder, &TextureView, UVec2),
    ) -> Result<Image, RenderError> {
        for _ in 0..ATTEMPTS {
            let watchdog = self.watchdog.clone();
            if let Some(outcome) = watchdog.attempt(|| self.draw(scene, camera, &mut over, 0)) {
                return outcome;
            }
            self.gpu = pollster::block_on(self.gpu.renewed()).map_err(RenderError::Lost)?;
            let Gpu { adapter, device, queue, .. } = &self.gpu;
            self.renderer.renew(adapter, device, queue);
            (self.watchdog, self.canvas) = (Watchdog::new(device).into(), None);
        }
        Err(RenderError::ReadBack("the device is lost each time that it draws this".into()))
    }

    fn draw(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        over: Over,
        least_margin: u32,
    ) -> Result<Image, RenderError> {
        let size = camera.size;
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            return Err(RenderError::Camera(Invalid {
                key: "size",
                rule: "must be from 1 to 16384 pixels each way",
            }));
        }
        // Blurs and the filter of meshes' edges look to either side, so a piece is drawn with a
        // margin that is thrown away.
        let softens = self.renderer.quality != Quality::Full || camera.is_perspective();
        let margin = Effects::reach(scene, camera) + if softens { 8 } else { 0 };
        let margin = margin.max(least_margin).next_multiple_of(TILE);
        let longest = if margin == 0 && size.max_element() > PIECE { SMALL_PIECE } else { PIECE };
        let [across, down] = size.to_array().map(|side| cuts(side, longest, margin));
        let piece = uvec2(across[0].drawn.end, down[0].drawn.end);
        self.canvas.take_if(|canvas| canvas.size != piece);
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(&self.gpu.device, piece));

        let (mut bytes, mut before) = (vec![0; size.element_product() as usize * 4], None);
        for cuts in down.iter().flat_map(|rows| across.iter().map(move |columns| [columns, rows])) {
            let corner = UVec2::from(cuts.map(|cut| cut.drawn.start));
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let product = Product::Picture { straight_alpha: true };
            let job = Job::new(scene, camera, product, Target::new(&canvas.view));
            self.renderer.draw(&mut encoder, Job { piece: (corner, piece), ..job })?;
            if piece != size && margin < BEND && self.renderer.passes.sees_behind() {
                // What it has uploaded is not sent again.
                self.gpu.queue.submit([encoder.finish()]);
                return self.draw(scene, camera, over, BEND);
            }
            over(&self.gpu, &mut encoder, &canvas.view, corner);
            if let Some(before) = before.replace((canvas.send(&self.gpu, encoder), cuts)) {
                canvas.receive(&self.gpu, before, (&mut bytes, size.x))?;
            }
        }
        before.map_or(Ok(()), |last| canvas.receive(&self.gpu, last, (&mut bytes, size.x)))?;
        Image::new(size.x, size.y, bytes).map_err(RenderError::Camera)
    }
}
