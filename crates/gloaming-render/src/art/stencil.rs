//! The art's shapes, cut out of a host's picture while the host draws it.

use std::ops::{Range, RangeBounds};

use gloaming_scene::{glam::UVec2, world::sort_by_rank};
use wgpu::{CommandEncoder, CompareFunction};

use super::{Art, Atlas, Found, PROGRAM};
use crate::{
    Target,
    features::Features,
    resources::{Binding, Cover, DepthRule, PipelineKey, Program, Resources, Start, Texture},
};

pub(crate) static FLATTEN: Program = Program {
    name: "flatten",
    sources: &[include_str!("flatten.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::Colors],
};

/// The shapes of the art in one view, from [`Renderer::stencil`](crate::Renderer::stencil). It is
/// good until that renderer's next call.
pub struct Stencil {
    group: wgpu::BindGroup,
    pipelines: Vec<wgpu::RenderPipeline>,
    /// From the lowest order.
    cuts: Vec<Cut>,
    origin: UVec2,
    size: UVec2,
}

#[derive(Clone)]
struct Cut {
    order: i32,
    pipeline: usize,
    quads: Range<u32>,
}

impl Stencil {
    /// Erases the shapes of the sprites and tile layers whose `order` is in a range, each by its
    /// opacity. `depth` gives the depth at which an order is tested. This changes the pass's
    /// pipeline and first bind group, and leaves its viewport on the camera's.
    pub fn cut(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        orders: impl RangeBounds<i32>,
        depth: impl Fn(i32) -> f32,
    ) {
        let from = (orders.start_bound(), std::ops::Bound::Unbounded);
        let cuts = &self.cuts[self.cuts.partition_point(|cut| !from.contains(&cut.order))..];
        let cuts = &cuts[..cuts.partition_point(|cut| orders.contains(&cut.order))];
        let (origin, size) = (self.origin.as_vec2(), self.size.as_vec2());
        let follows = |one: &Cut, next: &Cut| {
            (one.pipeline, one.quads.end, depth(one.order))
                == (next.pipeline, next.quads.start, depth(next.order))
        };
        pass.set_bind_group(0, &self.group, &[]);
        for joined in cuts.chunk_by(follows) {
            let (first, last) = (&joined[0], &joined[joined.len() - 1]);
            let depth = depth(first.order);
            if (0.0..=1.0).contains(&depth) {
                pass.set_viewport(origin.x, origin.y, size.x, size.y, depth, depth);
                pass.set_pipeline(&self.pipelines[first.pipeline]);
                pass.draw(first.quads.start * 6..last.quads.end * 6, 0..1);
            }
        }
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
    }
}

impl Art {
    pub fn stencil(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
        (target, size): (Target<'_>, UVec2),
        depth: Option<CompareFunction>,
    ) -> Stencil {
        let group = self.upload(gpu, encoder, atlas);
        let (list, outputs) = (&self.list, &[Some(target.output(size))]);
        let shaping = Features::NEAREST | Features::LINEAR | Features::RELIEF | Features::DISSOLVE;
        let (mut kinds, mut cuts) = (Vec::new(), Vec::<Cut>::new());
        let mut orders = vec![0; list.records.len()];
        for Found { key, quads, .. } in &self.pieces {
            orders[quads.start as usize..quads.end as usize].fill(key.2);
        }
        let order_of = |address: &u32| orders[self.looks.quad_at(*address)];
        for run in [&list.ground, &list.sorted, &list.overhead] {
            let first = self.first_quad(run);
            // A hole would lose the pixels that a blend mode is to leave showing.
            for batch in run.batches.iter().filter(|batch| !batch.mixes) {
                let features = batch.sampling & shaping | list.features & Features::SPLIT_IMAGES;
                let features = features.when(batch.blends);
                let pipeline =
                    kinds.iter().position(|&kind| kind == features).unwrap_or_else(|| {
                        kinds.push(features);
                        kinds.len() - 1
                    });
                let mut start = first + batch.quads.start;
                for alike in run.of(batch).chunk_by(|one, next| order_of(one) == order_of(next)) {
                    let end = start + alike.len() as u32;
                    cuts.push(Cut { order: order_of(&alike[0]), pipeline, quads: start..end });
                    start = end;
                }
            }
        }
        sort_by_rank(&mut cuts, |cut| cut.order);
        let pipeline = |features| {
            gpu.pipeline(PipelineKey {
                erases: true,
                depth: depth.map(|passes| DepthRule { passes, writes: false }),
                ..PipelineKey::new(&PROGRAM, "paint", features, outputs)
            })
        };
        let pipelines = kinds.into_iter().map(pipeline).collect();
        Stencil { group, pipelines, cuts, origin: target.origin, size }
    }
}

/// Puts the pixels that the host's picture covers back on the plain ground.
pub(crate) fn flatten(
    gpu: &mut Resources,
    encoder: &mut CommandEncoder,
    picture: Target<'_>,
    places: &Texture,
    size: UVec2,
) {
    let (inputs, outputs) = (&[Some(picture.view)], &[places.output(0, Start::Kept)]);
    let (program, features, origin) = (&FLATTEN, Features::empty(), UVec2::ZERO);
    gpu.cover(
        encoder,
        Cover { program, entry: "flatten", features, inputs, outputs, origin, size },
    );
}
