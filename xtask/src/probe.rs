//! Asks what this machine has, without building wgpu.
#![expect(unsafe_code, reason = "system libraries are tried by loading them")]

use std::{
    env,
    ffi::c_void,
    process::{Command, Stdio},
    ptr,
};

use libloading::Library;

/// Whether a window has somewhere to open.
pub fn display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Whether a program is on the path.
pub fn program(name: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(name).is_file())
}

/// Whether a command runs and succeeds. It is kept quiet.
pub fn succeeds(command: &mut Command) -> bool {
    command.stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
}

/// Whether a system library loads.
pub fn library(name: &str) -> bool {
    // SAFETY: these are well-behaved system libraries, and nothing in them is called.
    unsafe { Library::new(name) }.is_ok()
}

/// Whether wgpu will find an adapter. Whoever chose a backend other than Vulkan is trusted.
pub fn adapter() -> bool {
    let chosen = env::var("WGPU_BACKEND").unwrap_or_default().to_lowercase();
    let wants_vulkan = chosen.is_empty() || chosen.contains("vulkan") || chosen.contains("vk");
    !wants_vulkan || vulkan_devices().is_ok_and(|count| count > 0)
}

fn vulkan_devices() -> Result<u32, libloading::Error> {
    /// `VkInstanceCreateInfo`.
    #[repr(C)]
    #[derive(Default)]
    struct CreateInfo {
        structure_type: u32,
        next: *const c_void,
        flags: u32,
        application: *const c_void,
        layer_count: u32,
        layers: *const c_void,
        extension_count: u32,
        extensions: *const c_void,
    }
    type Instance = *mut c_void;
    type Create = unsafe extern "system" fn(&CreateInfo, *const c_void, &mut Instance) -> i32;
    type Count = unsafe extern "system" fn(Instance, &mut u32, *mut c_void) -> i32;
    type Destroy = unsafe extern "system" fn(Instance, *const c_void);

    let info = CreateInfo { structure_type: 1, ..Default::default() };
    let (mut instance, mut count) = (ptr::null_mut(), 0);
    // SAFETY: the signatures are Vulkan 1.0's, and the instance is used only while it lives.
    unsafe {
        let loader = Library::new("libvulkan.so.1")?;
        if loader.get::<Create>(b"vkCreateInstance")?(&info, ptr::null(), &mut instance) == 0 {
            loader.get::<Count>(b"vkEnumeratePhysicalDevices")?(
                instance,
                &mut count,
                ptr::null_mut(),
            );
            loader.get::<Destroy>(b"vkDestroyInstance")?(instance, ptr::null());
        }
    }
    Ok(count)
}
