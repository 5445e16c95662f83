use gloaming_scene::{Invalid, glam::UVec2};

/// Why there is no GPU to draw on.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver answered.
    #[error("{}", no_adapter())]
    NoAdapter(wgpu::RequestAdapterError),
    /// A driver answered, but would not start.
    #[error("the GPU would not start: {0}")]
    NoDevice(wgpu::RequestDeviceError),
}

fn no_adapter() -> String {
    let chosen = wgpu::Backends::from_env();
    let built = wgpu::Instance::enabled_backend_features();
    let packages = match chosen.unwrap_or(built) {
        wgpu::Backends::GL => "libegl1 libegl-mesa0 libgl1-mesa-dri",
        _ => "mesa-vulkan-drivers",
    };
    match chosen {
        _ if cfg!(target_family = "wasm") => "this browser offers neither WebGPU nor WebGL2".into(),
        Some(chosen) if !chosen.intersects(built) => {
            let name = std::env::var("WGPU_BACKEND").unwrap_or_default();
            format!("this system has no back end {name:?}")
        }
        _ => format!(
            "found no GPU and no software driver. On Debian or Ubuntu, install one with: \
             sudo apt-get install {packages}"
        ),
    }
}

/// Why a frame was not drawn. The target is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A field of the camera breaks a rule.
    #[error("the camera's {0}")]
    Camera(Invalid),
    /// One of the scene's own settings breaks a rule.
    #[error("the scene's {0}")]
    Scene(Invalid),
    /// The viewport does not lie within the target.
    #[error("a viewport of {}×{} at {origin} does not fit in a target of {}×{}", size.x, size.y, target.x, target.y)]
    Viewport {
        /// The viewport's top-left corner.
        origin: UVec2,
        /// The camera's size.
        size: UVec2,
        /// The target's size.
        target: UVec2,
    },
    /// A texture that the host gave cannot be used so.
    #[error("{0}")]
    Texture(&'static str),
    /// A blur was given a width that is none.
    #[error("a blur's `sigma` must be a number from 0 up, not {0}")]
    Sigma(f32),
    /// The frame needs more than the device has.
    #[error("too many {0} in one view for this GPU")]
    TooMany(&'static str),
    /// The frame passes a limit that is the same on every device.
    #[error("one view may have at most {0} {1}")]
    Limit(u64, &'static str),
    /// The WGSL of a custom effect that is in view does not compile.
    #[error("{0}")]
    Shader(crate::ShaderError),
    /// The device was lost, and no other would start.
    #[error("the GPU was lost, and then {0}")]
    Lost(GpuError),
    /// The picture could not be read back.
    #[error("the GPU did not give the picture back: {0}")]
    ReadBack(String),
}
