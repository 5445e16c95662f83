use crate::{Folder, Ran, xvfb::Xvfb};

fn without_driver(folder: &Folder, line: &str, display: &str) -> Ran {
    let mut command = folder.command(line);
    command.env("WGPU_BACKEND", "vulkan").env("DISPLAY", display).env_remove("VK_DRIVER_FILES");
    command.env("VK_ICD_FILENAMES", folder.path("no-driver.json")).into()
}

#[test]
fn drawing_names_the_driver_to_install() {
    let (folder, xvfb) = (Folder::new(), Xvfb::start());
    for line in ["render room.toml -o out.png", "demo -o out.png", "view room.toml"] {
        without_driver(&folder, line, &xvfb.display).failed(1, &["mesa-vulkan-drivers"]);
    }
    assert!(!folder.path("out.png").exists());
}

#[test]
fn query_and_check_need_none() {
    let folder = Folder::new();
    let out = without_driver(&folder, "query room.toml 0,0", "").succeeded();
    assert_eq!(out, "{\"point\":[0,0,0],\"light\":[1,1,1],\"elevation\":0}\n");
    without_driver(&folder, "check room.toml map.tmx", "").succeeded();
}

#[test]
fn with_no_display_a_window_says_what_to_do() {
    let folder = Folder::new();
    folder.run("demo").failed(1, &["no display", "demo village -o"]);
    folder.run("view room.toml").failed(1, &["no display", "render FILE -o"]);
    folder.run("view gone.toml").failed(1, &["gone.toml"]);
}

#[test]
fn check_names_the_line_of_custom_wgsl_that_is_wrong() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "[[sprite]]\nsize = [8, 8]\neffect = { kind = 'custom', file = 'a.wgsl' }",
    );
    let wgsl =
        "\u{feff}fn surface(in: SurfaceInput) -> Surface {\r\n\r\n    return textured(in);\r\n}";
    folder.write("a.wgsl", wgsl);
    without_driver(&folder, "check a.toml", "").succeeded();
    folder.write("a.wgsl", &wgsl.replace("textured", "texturd"));
    without_driver(&folder, "check a.toml", "").failed(1, &["a.wgsl:3: ", "texturd"]);
}
