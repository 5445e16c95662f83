//! A frame, from start to finish: `prepare` gathers on the CPU, and `record` writes the passes.

mod job;
mod prepare;
mod record;

use wgpu::CommandEncoder;

pub(crate) use self::job::Job;
use self::{prepare::Prepared, record::Recording};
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
        Ok((self.art.quad_count() > 0).then(|| {
            self.begin(encoder, job, view);
            self.art.stencil(&mut self.gpu, encoder, &self.atlas, (job.target, view.size), depth)
        }))
    }

    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        (job, view): (Job<'_>, &View),
        antialiasing: Option<Antialiasing>,
    ) -> Result<Stats, RenderError> {
        let created = self.gpu.created;
        let stencilled = self.stencilled.take();
        let is_second_half = matches!(job.product, Product::Interleaved(_));
        if !(is_second_half && stencilled.is_some_and(|it| it == Prepared::new(job.scene, view))) {
            self.prepare(job.scene, view, !job.is_ours())?;
        }
        self.begin(encoder, job, view);
        Recording { passes: self, encoder, job, view }.record(antialiasing);
        Ok(self.forward.add_to(Stats {
            quads: self.art.quad_count(),
            resources_created: self.gpu.created - created,
            pixels_uploaded: self.atlas.uploaded,
            ..self.lighting.stats()
        }))
    }

    fn begin(&mut self, encoder: &mut CommandEncoder, job: Job<'_>, view: &View) {
        let (depth, side) = (self.art.depth_from_foot(), self.atlas.side());
        let uniform = FrameUniform::new(job.scene, view, job.target.origin, depth, side);
        self.gpu.begin_frame(encoder, &uniform);
    }
}
