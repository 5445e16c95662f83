//! A frame, from start to finish: `prepare` gathers on the CPU, and `record` writes the passes.

mod job;
mod prepare;
mod record;
mod rehearsal;

use wgpu::CommandEncoder;

pub(crate) use self::job::Job;
use self::{prepare::Prepared, record::Recording, rehearsal::Rehearsed};
use crate::{
    Antialiasing, RenderError, Stats, Stencil,
    art::{Art, Atlas},
    composite::Product,
    light::{Lighting, Receivers},
    mesh::Forward,
    particles::Particles,
    post::Grades,
    resources::Resources,
    view::{FrameUniform, View},
};

/// Each part of a frame, with what it keeps for the next.
pub(crate) struct Passes {
    pub gpu: Resources,
    atlas: Atlas,
    art: Art,
    receivers: Receivers,
    lighting: Lighting,
    forward: Forward,
    particles: Particles,
    grades: Grades,
    /// What the last call prepared, if that was for a stencil.
    stencilled: Option<Prepared>,
    rehearsed: Rehearsed,
}

impl Passes {
    pub fn new(adapter: &wgpu::Adapter, device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            gpu: Resources::new(adapter, device),
            atlas: Atlas::new(device, queue),
            art: Art::default(),
            receivers: Receivers::default(),
            lighting: Lighting::default(),
            forward: Forward::new(device, queue),
            particles: Particles::default(),
            grades: Grades::new(queue),
            stencilled: None,
            rehearsed: Rehearsed::default(),
        }
    }

    pub fn stencil(
        &mut self,
        encoder: &mut CommandEncoder,
        (job, view): (Job<'_>, &View),
        depth: Option<wgpu::CompareFunction>,
    ) -> Result<Option<Stencil>, RenderError> {
        self.stencilled = None;
        self.prepare(job.scene, view, true)?;
        self.stencilled = Some(Prepared::new(job.scene, view));
        self.rehearse_stencil(encoder, job.target, depth);
        Ok((self.art.quad_count() > 0).then(|| {
            self.begin(encoder, job, view);
            self.art.stencil(&mut self.gpu, encoder, &self.atlas, (job.target, view.size), depth)
        }))
    }

    /// Whether anything in the last view read the picture behind it.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only `Headless` asks"))]
    pub fn sees_behind(&self) -> bool {
        self.forward.sees_behind().is_some()
    }

    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        (job, view): (Job<'_>, &View),
        antialiasing: Option<Antialiasing>,
    ) -> Result<Stats, RenderError> {
        let (created, built) = self.totals();
        let stencilled = self.stencilled.take();
        let is_second_half = matches!(job.product, Product::Interleaved { .. });
        if !(is_second_half && stencilled.is_some_and(|it| it == Prepared::new(job.scene, view))) {
            self.prepare(job.scene, view, !job.is_ours())?;
        }
        self.begin(encoder, job, view);
        let mut recording = Recording { passes: self, encoder, job, view, antialiasing };
        let setup = recording.unrehearsed();
        recording.passes.gpu.prepares = setup.is_some();
        recording.record();
        let stats = recording.passes.forward.add_to(Stats {
            quads: recording.passes.art.quad_count(),
            pixels_uploaded: recording.passes.atlas.uploaded,
            ..recording.passes.lighting.stats()
        });
        setup.into_iter().for_each(|setup| recording.rehearse(setup));
        self.gpu.prepares = false;
        Ok(Stats {
            resources_created: self.totals().0 - created,
            pipelines_built: self.totals().1 - built,
            gpu_bytes: self.gpu.bytes() + self.atlas.bytes(),
            ..stats
        })
    }

    /// How many resources have ever been made, and how many of those are pipelines.
    fn totals(&self) -> (u64, usize) {
        (self.gpu.created + self.atlas.created, self.gpu.builds() + self.forward.builds())
    }

    fn begin(&mut self, encoder: &mut CommandEncoder, job: Job<'_>, view: &View) {
        let (depth, side) = (self.art.depth_from_foot(), self.atlas.side());
        let uniform = FrameUniform::new(job.scene, view, job.target.origin, depth, side);
        let over_host = matches!(job.product, Product::Interleaved { over_host: true, .. }).into();
        self.gpu.begin_frame(encoder, &FrameUniform { over_host, ..uniform });
    }
}
