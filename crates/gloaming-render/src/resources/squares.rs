//! Draws squares of two triangles that share two corners, so that each corner is worked out once.

use std::ops::Range;

use wgpu::{
    RenderPass,
    util::{BufferInitDescriptor, DeviceExt},
};

use super::Resources;

/// Which of a square's six vertices stands for each.
const CORNERS: [u32; 6] = [0, 1, 2, 0, 2, 5];

impl Resources {
    /// WebGL2 has no base vertex, so squares after this many repeat their corners.
    pub const SHARING_SQUARES: u32 = 1 << 15;

    pub fn draw_squares(
        &mut self,
        pass: &mut RenderPass<'_>,
        vertices: Range<u32>,
        instances: Range<u32>,
    ) {
        let indices = self.squares.get_or_insert_with(|| {
            let indices: Vec<_> =
                (0..Self::SHARING_SQUARES).map(|at| CORNERS.map(|it| 6 * at + it)).collect();
            self.created += 1;
            self.device.create_buffer_init(&BufferInitDescriptor {
                label: Some("gloaming squares"),
                contents: bytemuck::cast_slice(&indices),
                usage: wgpu::BufferUsages::INDEX,
            })
        });
        let shared = vertices.end.min(6 * Self::SHARING_SQUARES);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(vertices.start..shared, 0, instances.clone());
        if shared < vertices.end {
            pass.draw(shared..vertices.end, instances);
        }
    }
}
