//! The project's chores. Each first installs what it needs.

mod dist;
mod gallery;
mod outside;
mod probe;
mod setup;
mod smallest;
mod toolchain;
mod web;

use std::{
    env, fs,
    path::Path,
    process::{Command, ExitCode, Output, Stdio},
};

use anyhow::{Context, Result, ensure};

const USAGE: &str = "\
Usage: cargo xtask TASK

  demo [NAME]   Shows a demo in a window, or draws it to a PNG where there is no display
  test [ARGS]   Runs the tests. ARGS go to `cargo test`
  bench [ARGS]  Times Gloaming beside its peers. ARGS may name one part, such as `sprites`
  web           Builds the web page and serves it. --port N chooses the port, --build only
                builds, and --wasm stops at the wasm file
  dist          Packages the crates, installs the command from them and from git, and runs both.
                With --debug it is not optimised, and builds far sooner
  cross         Type-checks the libraries for Windows, macOS and Android
  licences      Checks the dependencies' licences
  build-time    Times a clean build of the smallest program, beside Bevy's with bevy_lit
  gallery       Draws the manual's pictures again
  schema        Describes the keys again, after a change to a reader or to their help";

/// Never `--all-features`: the benchmark's `peers` would build a whole game engine.
const WORKSPACE: [&str; 3] = ["--workspace", "--exclude", "bevy_gloaming"];
/// Mesa then offers GLES 3.0 and no desktop GL, as a phone of the lowest class does.
const AS_A_PHONE: [(&str, &str); 4] = [
    ("WGPU_BACKEND", "gl"),
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
    ("MESA_EXTENSION_OVERRIDE", "-GL_EXT_shader_integer_mix -GL_MESA_shader_integer_functions"),
];
const BENCH_PARTS: [&str; 8] =
    ["sprites", "scaling", "growth", "materials", "particles", "loading", "stalls", "studio"];
/// The plugin is built by itself, so that Bevy's features do not reach the other crates.
const BEVY: [&str; 6] = ["--package", "bevy_gloaming", "--features", "avian", "--profile", "bevy"];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let done = match args[..] {
        ["demo"] => demo(None),
        ["demo", name] if !name.starts_with('-') => demo(Some(name)),
        ["test", ref args @ ..] => test(args),
        ["bench", ref args @ ..] => bench(args),
        ["web"] => web::serve("8080"),
        ["web", "--port", port] => web::serve(port),
        ["web", "--build"] => web::build(),
        ["web", "--wasm"] => web::page_wasm().map(|path| println!("{}", path.display())),
        ["dist"] => dist::check(&[]),
        ["dist", "--debug"] => dist::check(&["--debug"]),
        ["cross"] => toolchain::check_other_systems(),
        ["licences"] => dist::licences(),
        ["build-time"] => smallest::time_builds(),
        ["gallery"] => gallery::draw_all(),
        ["schema"] => {
            run(cargo().args(["run", "--package", "gloaming-formats", "--example", "schema"]))
        }
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = &done {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(done.is_err()))
}

fn demo(name: Option<&str>) -> Result<()> {
    let has_display = probe::display();
    setup::provide(&[setup::ADAPTER, if has_display { setup::WINDOW } else { &[] }])?;
    let command = || {
        let mut command = gloaming("release");
        command.arg("demo").args(name);
        command
    };
    if has_display {
        match run(&mut command()) {
            Ok(()) => return Ok(()),
            Err(_) => eprintln!("No window could be shown, so the demo goes to a file."),
        }
    }
    let folder = root().join("target");
    fs::create_dir_all(&folder)?;
    let picture = folder.join(format!("{}.png", name.unwrap_or("demo")));
    run(command().arg("-o").arg(&picture))?;
    println!("The picture is at {}", picture.display());
    Ok(())
}

fn test(args: &[&str]) -> Result<()> {
    use setup::{ADAPTER, BROWSER, GLES, WINDOW, WINDOW_TESTS};
    setup::provide(&[ADAPTER, GLES, WINDOW, WINDOW_TESTS, BROWSER])?;
    let tests = |chosen: &[&str]| {
        let mut command = cargo();
        command.arg("test").args(chosen).args(args);
        command
    };
    let mut runs = vec![tests(&WORKSPACE)];
    if cfg!(target_os = "linux") {
        runs.push(tests(&[&WORKSPACE[..], &["--test", "render"]].concat()));
        runs[1].envs(AS_A_PHONE);
    }
    runs.push(tests(&BEVY));
    match args.contains(&"--no-fail-fast") {
        true => runs.iter_mut().map(run).fold(Ok(()), Result::and),
        false => runs.iter_mut().try_for_each(run),
    }
}

fn bench(args: &[&str]) -> Result<()> {
    setup::provide(&[setup::ADAPTER, setup::BENCH])?;
    let path = setup::python_path(&root().join("target/bench-venv"))?;
    // Two parts time the command, which must lie beside the benchmark.
    let packages = ["--package", "gloaming-cli", "--package", "gloaming-bench"];
    run(cargo().args(["build", "--release", "--features", "gloaming-bench/peers"]).args(packages))?;
    let built = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), Into::into);
    let part = |args: &[&str]| {
        run(Command::new(built.join("release/gloaming-bench")).args(args).env("PATH", &path))
    };
    match args.first() {
        Some(first) if !first.starts_with('-') => part(args),
        _ => {
            part(&[&["table"], args].concat())?;
            BENCH_PARTS.into_iter().try_for_each(|name| part(&[name]))
        }
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// The `gloaming` command, built first if need be.
fn gloaming(profile: &str) -> Command {
    let mut command = cargo();
    command.args(["run", "--profile", profile, "--package", "gloaming-cli", "--"]);
    command
}

/// Runs a command on our terminal, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// As [`run`], and gives what the command printed.
fn read(command: &mut Command) -> Result<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let ran = command.stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
    let Output { status, stdout, .. } = ran.with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(String::from_utf8(stdout)?)
}
