//! The project's chores. Each first installs what it needs.

mod probe;
mod setup;

use std::{
    env, fs,
    path::Path,
    process::{Command, ExitCode},
};

use anyhow::{Context, Result, ensure};

const USAGE: &str = "\
Usage: cargo xtask TASK

  demo [NAME]   Shows a demo in a window, or draws it to a PNG where there is no display
  test [ARGS]   Runs the tests. ARGS go to `cargo test`
  bench [ARGS]  Times Gloaming beside its peers. ARGS go to `gloaming-bench table`
  gallery       Draws the manual's pictures again
  schema        Describes the keys again, after a change to a reader or to their help";

/// Never `--all-features`: the benchmark's `peers` would build a whole game engine.
const TESTED_FEATURES: &str = "gloaming/rapier,gloaming/window";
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
        ["gallery"] => gallery(),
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
    setup::provide(&[setup::ADAPTER, setup::WINDOW, setup::WINDOW_TESTS])?;
    let rest = ["--workspace", "--exclude", "bevy_gloaming", "--features", TESTED_FEATURES];
    let tested = run(cargo().arg("test").args(rest).args(args));
    if tested.is_err() && !args.contains(&"--no-fail-fast") {
        return tested;
    }
    tested.and(run(cargo().arg("test").args(BEVY).args(args)))
}

fn bench(args: &[&str]) -> Result<()> {
    setup::provide(&[setup::ADAPTER, setup::BENCH])?;
    let path = setup::python_path(&root().join("target/bench-venv"))?;
    run(cargo()
        .args(["run", "--release", "--package", "gloaming-bench", "--features", "peers"])
        .args(["--", "table"])
        .args(args)
        .env("PATH", path))
}

fn gallery() -> Result<()> {
    setup::provide(&[setup::ADAPTER])?;
    let docs = root().join("docs");
    for name in ["village", "lantern", "dungeon", "battlefield", "spotlight"] {
        draw(gloaming("dev").args(["demo", name]), &docs.join(name).with_extension("png"))?;
    }
    let from_the_ground = ["demo", "battlefield", "--camera", "ground"];
    draw(gloaming("dev").args(from_the_ground), &docs.join("battlefield-ground.png"))?;
    village_day(&docs.join("village-day.png"))?;
    for entry in fs::read_dir(docs.join("gallery")).context("cannot list docs/gallery")? {
        let scene = entry?.path();
        if scene.extension().is_some_and(|extension| extension == "toml") {
            draw(gloaming("dev").arg("render").arg(&scene), &scene.with_extension("png"))?;
        }
    }
    Ok(())
}

/// The middle of the village at four hours, which a scene then lays side by side at half size.
fn village_day(picture: &Path) -> Result<()> {
    let folder = root().join("target/village-day");
    fs::create_dir_all(&folder)?;
    let mut sheet = String::from("[camera]\ncenter = [960, 0]\nzoom = 0.5\nsize = [1280, 360]\n");
    for (column, hour) in ["7", "12", "18.5", "23"].into_iter().enumerate() {
        let args = ["demo", "village", "--size", "640x720", "--hour", hour];
        draw(gloaming("dev").args(args), &folder.join(format!("{column}.png")))?;
        let x = column * 640;
        sheet += &format!(
            "[[sprite]]\nimage = '{column}.png'\nposition = [{x}, 0]\nfilter = 'linear'\n"
        );
    }
    let scene = folder.join("sheet.toml");
    fs::write(&scene, sheet)?;
    draw(gloaming("dev").arg("render").arg(scene), picture)
}

fn draw(command: &mut Command, picture: &Path) -> Result<()> {
    run(command.arg("-o").arg(picture)).map(|()| println!("{}", picture.display()))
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
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}
