//! What a host calls.

use gloaming_scene::{Camera, Scene};
use wgpu::CommandEncoder;

use crate::{
    Antialiasing, Channel, RenderError, Repertoire, Stencil, Target, Tier,
    composite::Product,
    frame::{Job, Passes},
    view::View,
};

/// How finely light is worked out. Art is always drawn at full resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// At every pixel.
    #[default]
    Full,
    /// At half the width and height, and blurred.
    Half,
    /// At a quarter of the width and height, and blurred.
    Quarter,
}

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Sprites and tiles in view.
    pub quads: usize,
    /// Lamps that may reach the view.
    pub lamps: usize,
    /// Those of them whose shadows had to be worked out again.
    pub lamps_recast: usize,
    /// The length of the lists that the light pass read, in 16-byte records.
    pub light_records: usize,
    /// Meshes in view, counting each copy.
    pub meshes: usize,
    /// The draws that they took in all passes, shadows too, with those of art in perspective.
    pub mesh_draws: usize,
    /// How many pipelines for meshes, the sky and particles this renderer has ever built.
    pub mesh_pipelines: usize,
    /// Buffers, textures, bind groups and pipelines that had to be made.
    pub resources_created: u64,
    /// The pipelines among those, which take the longest. See [`Repertoire`].
    pub pipelines_built: usize,
    /// The size of all the buffers and textures that the renderer holds.
    pub gpu_bytes: u64,
    /// Pixels of images that were new or had changed.
    pub pixels_uploaded: u64,
}

/// Draws scenes into the host's encoder. One renderer serves any number of scenes and cameras.
pub struct Renderer {
    /// How finely light is worked out.
    pub quality: Quality,
    /// How the edges of meshes are smoothed. Without this, that is up to the device.
    pub antialiasing: Option<Antialiasing>,
    /// What it builds its pipelines for ahead of need.
    pub repertoire: Repertoire,
    pub(crate) passes: Passes,
    stats: Stats,
}

impl Renderer {
    /// A renderer on the host's device, which needs no features and only WebGL2's limits.
    pub fn new(adapter: &wgpu::Adapter, device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            quality: Quality::Full,
            antialiasing: None,
            repertoire: Repertoire::default(),
            passes: Passes::new(adapter, device, queue),
            stats: Stats::default(),
        }
    }

    /// Uses no more of the device than a lower tier has, to see what its players will.
    pub fn limited_to(mut self, tier: Tier) -> Self {
        self.passes.gpu.draws_floats &= tier >= Tier::Float;
        self.passes.gpu.blends_apart &= tier > Tier::Baseline;
        self
    }

    /// The tier that it draws on.
    pub fn tier(&self) -> Tier {
        if self.passes.gpu.draws_floats { Tier::Float } else { Tier::Baseline }
    }

    /// Moves to another device, after one is lost. Its settings stay, and the next frame rebuilds
    /// all else from the scene.
    pub fn renew(&mut self, adapter: &wgpu::Adapter, device: &wgpu::Device, queue: &wgpu::Queue) {
        let fresh = Self::new(adapter, device, queue).limited_to(self.tier());
        self.passes = fresh.passes;
    }

    /// Records the scene's picture. A camera of no size records nothing.
    pub fn render(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(
            encoder,
            Job::new(scene, camera, Product::Picture { straight_alpha: false }, target),
        )
    }

    /// Lights what the host has drawn in the target, which needs the usage `COPY_SRC`. The scene's
    /// own art is not shown, but gives the pixels that it covers their heights and normals.
    pub fn overlay(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::InPlace, target))
    }

    /// As [`Self::overlay`], but reads the same viewport of another texture, and so copies nothing.
    pub fn overlay_from(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        picture: Target<'_>,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let picture = picture.at(target.origin.x, target.origin.y);
        self.draw(encoder, Job::new(scene, camera, Product::Overlay(picture), target))
    }

    /// The first half of mixing the scene's art with the host's own, in any order. The host draws
    /// into `target` from back to front, and [cuts](Stencil::cut) each piece of the scene's art out
    /// when its turn comes. If that pass has a `Depth32Float` attachment, `depth` is its test.
    /// There is no stencil when no art is in view.
    pub fn stencil(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
        depth: Option<wgpu::CompareFunction>,
    ) -> Result<Option<Stencil>, RenderError> {
        let job = Job::new(scene, camera, Product::Light, target);
        let Some(view) = self.begin(&job)? else { return Ok(None) };
        target.check_blending(&self.passes.gpu)?;
        self.passes.stencil(encoder, (job, &view), depth)
    }

    /// The second half: lights the host's picture as plain ground, and fills the holes that the
    /// [stencil](Self::stencil) has left with the scene's art. The picture may be the target. The
    /// camera's background is not drawn, but says whether the host cleared to an opaque colour.
    /// With the stencil's scene and camera unchanged, it reuses all that the stencil worked out.
    pub fn interleave(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        picture: Target<'_>,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let picture = picture.at(target.origin.x, target.origin.y);
        let product = Product::Interleaved { picture, over_host: false };
        self.draw(encoder, Job::new(scene, camera, product, target))
    }

    /// As [`Self::interleave`], where some of the host's art lies over meshes and particles. `cover`
    /// is that art alone, drawn once more on a clear texture. Only its opacity is read.
    pub fn interleave_under(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        [picture, cover]: [Target<'_>; 2],
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let [picture, cover] = [picture, cover].map(|it| it.at(target.origin.x, target.origin.y));
        let product = Product::Interleaved { picture, over_host: false };
        self.draw(encoder, Job { cover: Some(cover), ..Job::new(scene, camera, product, target) })
    }

    /// Lights the host's picture as plain ground, and draws the scene over it. It gives what
    /// [`Self::interleave`] would if all the art were cut last, and spares drawing that twice.
    pub fn render_over(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        picture: Target<'_>,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let picture = picture.at(target.origin.x, target.origin.y);
        let product = Product::Interleaved { picture, over_host: true };
        self.draw(encoder, Job::new(scene, camera, product, target))
    }

    /// Writes the linear light that each pixel takes, for the host's own shaders. A float target
    /// keeps what is above white.
    pub fn light_map(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::Light, target))
    }

    /// Shows the normal or the height that each pixel has, as a colour.
    pub fn channel(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
        channel: Channel,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::Channel(channel), target))
    }

    /// What the last frame took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Checks a job, and gives its view unless that is of no size.
    fn begin(&mut self, job: &Job<'_>) -> Result<Option<View>, RenderError> {
        self.passes.adopt(&self.repertoire);
        job.view(&mut self.passes.gpu, self.quality)
    }

    pub(crate) fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        job: Job<'_>,
    ) -> Result<(), RenderError> {
        if let Some(view) = self.begin(&job)? {
            self.stats = self.passes.draw(encoder, (job, &view), self.antialiasing)?;
        }
        Ok(())
    }
}
