use std::process::Command;

use crate::{Folder, Ran};

/// Mesa as the lowest class of phone: GLES 3.0, which cannot draw into floats.
fn on_a_phone(folder: &Folder, line: &str) -> Command {
    let mut command = folder.command(&format!("{line} --backend gl"));
    command.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("MESA_GLES_VERSION_OVERRIDE", "3.0");
    let no_floats = "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float";
    command.env("MESA_EXTENSION_OVERRIDE", no_floats).env("LIBGL_ALWAYS_SOFTWARE", "1");
    command
}

#[test]
fn info_names_the_adapter_and_the_tier_of_the_back_end_that_is_chosen() {
    let folder = Folder::new();
    let phone = Ran::from(&mut on_a_phone(&folder, "info")).succeeded();
    for words in ["llvmpipe", "backend:  gl", "OpenGL ES 3.0", "tier:     baseline"] {
        assert!(phone.contains(words), "{words:?} is not in {phone}");
    }
    let chosen = |line| Ran::from(folder.command(line).env("WGPU_BACKEND", "gl")).succeeded();
    assert!(chosen("info").contains("backend:  gl"));
    assert!(chosen("--backend Vulkan info").contains("backend:  vulkan"));
    folder.run("info --backend metal").failed(1, &["no back end \"metal\""]);
    folder.run("info --backend glide").failed(2, &["vulkan"]);
}

#[test]
fn every_demo_is_the_same_on_gles_with_no_float_targets() {
    let folder = Folder::new();
    for name in folder.run("demo --list").succeeded().lines() {
        let line = format!("demo {name} --size 320x180 --zoom 0.5");
        let usual = folder.picture(&format!("{line} --backend vulkan"));
        Ran::from(&mut on_a_phone(&folder, &format!("{line} -o phone.png"))).succeeded();
        let phone = image::open(folder.path("phone.png")).unwrap().into_rgba8();
        let gaps = || usual.iter().zip(phone.iter()).map(|(one, other)| one.abs_diff(*other));
        let mean = gaps().map(f32::from).sum::<f32>() / usual.len() as f32;
        let far = gaps().filter(|&gap| gap > 32).count();
        assert!(mean < 0.5 && far < usual.len() / 1000, "{name}: {mean} levels, {far} far off");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}")).succeeded();
        assert!(script.contains("render") && script.contains("occluders"), "{shell}");
    }
    folder.write("complete.sh", &folder.run("completions bash").succeeded());
    let typing = "source complete.sh; COMP_WORDS=(gloaming demo vi); COMP_CWORD=2
        _gloaming gloaming vi demo; echo ${COMPREPLY[@]}";
    let mut bash = Command::new("bash");
    assert_eq!(
        Ran::from(bash.args(["-c", typing]).current_dir(&folder.0)).succeeded(),
        "village\n"
    );
}
