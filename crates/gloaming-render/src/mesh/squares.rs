//! Draws squares of two triangles that share two corners, so that each corner is lit once.

use std::ops::Range;

use wgpu::{
    RenderPass,
    util::{BufferInitDescriptor, DeviceExt},
};

use crate::resources::Resources;

/// Which of a square's six vertices stands for each, as `square_corner` places them in WGSL.
const CORNERS: [u32; 6] = [0, 1, 2, 0, 2, 5];
/// WebGL2 has no base vertex, so squares after this many repeat their corners.
const MOST: u32 = 1 << 15;

#[derive(Default)]
pub(super) struct Squares(Option<wgpu::Buffer>);

impl Squares {
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        pass: &mut RenderPass<'_>,
        vertices: Range<u32>,
        instances: Range<u32>,
    ) {
        let indices = self.0.get_or_insert_with(|| {
            let indices: Vec<_> = (0..MOST).flat_map(|at| CORNERS.map(|it| 6 * at + it)).collect();
            gpu.created += 1;
            gpu.device.create_buffer_init(&BufferInitDescriptor {
                label: Some("gloaming squares"),
                contents: bytemuck::cast_slice(&indices),
                usage: wgpu::BufferUsages::INDEX,
            })
        });
        let shared = vertices.end.min(6 * MOST);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(vertices.start..shared, 0, instances.clone());
        if shared < vertices.end {
            pass.draw(shared..vertices.end, instances);
        }
    }
}
