use gloaming_scene::glam::UVec2;

use super::{Charge, Resources, Texture, create_texture};

/// Sixteen bytes that a shader reads at once: `record` in WGSL.
pub(crate) type Record = [u32; 4];

#[inline]
pub(crate) fn floats(values: [f32; 4]) -> Record {
    values.map(f32::to_bits)
}

const WIDTH: u32 = 2048;
const ROW_BYTES: u32 = WIDTH * size_of::<Record>() as u32;

/// A texture that holds a list of records, and grows to fit it.
#[derive(Default)]
pub(crate) struct RecordTexture(Option<(Texture, Charge)>);

impl RecordTexture {
    /// The most records that one can hold on a device.
    pub fn capacity(device: &wgpu::Device) -> usize {
        let limits = device.limits();
        let rows = u64::from(limits.max_texture_dimension_2d)
            .min(limits.max_buffer_size / u64::from(ROW_BYTES));
        rows as usize * WIDTH as usize
    }

    pub fn view(&self) -> Option<&wgpu::TextureView> {
        self.0.as_ref().map(|(texture, _)| &texture.view)
    }

    /// Replaces its records with the parts, end to end. Together they must fit [`Self::capacity`].
    pub fn write(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut wgpu::CommandEncoder,
        parts: &[&[u8]],
    ) -> wgpu::TextureView {
        let bytes: usize = parts.iter().map(|part| part.len()).sum();
        let rows = bytes.div_ceil(ROW_BYTES as usize).max(1) as u32;
        self.0.take_if(|(texture, _)| texture.view.texture().height() < rows);
        let (texture, _) = self.0.get_or_insert_with(|| {
            let size = gpu.uneven(UVec2::splat(rows + rows / 2)).with_x(WIDTH);
            let texture =
                create_texture(&gpu.device, "records", size, wgpu::TextureFormat::Rgba32Uint, 1);
            let charge = gpu.charge_for(&texture.view);
            (texture, charge)
        });
        let buffer = gpu.stage(encoder, parts, u64::from(rows) * u64::from(ROW_BYTES));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(ROW_BYTES), ..Default::default() };
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.view.texture().as_image_copy(),
            wgpu::Extent3d { width: WIDTH, height: rows, depth_or_array_layers: 1 },
        );
        texture.view.clone()
    }
}
