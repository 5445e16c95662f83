use crate::GpuError;

// wgpu would only panic as the program starts. A back end that the host turned on counts too.
const _: () = assert!(
    !wgpu::Instance::enabled_backend_features().is_empty(),
    "there is no back end to draw with: turn on Gloaming's feature `vulkan` or `gles`"
);

/// A wgpu device, for programs that have none of their own.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// What the adapter came from.
    pub instance: wgpu::Instance,
    /// The GPU or software driver.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The best adapter, with no display. `WGPU_BACKEND` chooses among back ends.
    #[cfg(not(target_family = "wasm"))]
    pub fn new() -> Result<Self, GpuError> {
        let start = |backends| {
            let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
            let descriptor = wgpu::InstanceDescriptor { backends, ..defaults }.with_env();
            pollster::block_on(Self::request(wgpu::Instance::new(descriptor), None))
        };
        // Merely starting GL takes longer than most pictures do.
        start(wgpu::Backends::PRIMARY).or_else(|_| start(wgpu::Backends::SECONDARY))
    }

    /// The best adapter that can draw to `surface`.
    pub async fn request(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        Self::request_within(instance, surface, None).await
    }

    /// A new device in place of one that was lost, with no higher limits.
    pub async fn renewed(&self) -> Result<Self, GpuError> {
        Self::request_within(self.instance.clone(), None, Some(self.device.limits())).await
    }

    async fn request_within(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        limits: Option<wgpu::Limits>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            force_fallback_adapter: false,
        };
        let adapter = instance.request_adapter(&options).await.map_err(GpuError::NoAdapter)?;
        let required_limits =
            adapter.limits().or_worse_values_from(&limits.unwrap_or(adapter.limits()));
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(GpuError::NoDevice)?;
        Ok(Self { instance, adapter, device, queue })
    }
}
