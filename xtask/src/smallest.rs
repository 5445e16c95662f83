//! What the smallest lit program costs: to download, and to build.

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Result, ensure};

use crate::{
    cargo,
    outside::{Outside, quoted},
    root, run,
    toolchain::{self, WASM},
    web,
};

const MOST_GZIPPED_BYTES: &str = "1500000";
/// The builds take turns, since a shared machine's speed drifts by more than a tenth.
const ROUNDS: u32 = 3;
const FEATURES: &str = "default-features = false, features = ['window']";
/// What the manual recommends for a page.
const SMALL: &str = "[profile.release]\nopt-level = 'z'\nlto = true\ncodegen-units = 1";
/// The least of Bevy that shows a lit sprite in a window.
const BEVY_LIT: &str = "bevy_lit = '0.11'
bevy = { version = '0.19', default-features = false, features = ['std', 'bevy_sprite_render', 'bevy_winit', 'x11'] }";

fn source() -> PathBuf {
    root().join("crates/gloaming/examples/smallest.rs")
}

/// `outside` holds the packages.
pub fn weigh_wasm(outside: &Outside) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    let rest = format!("gloaming = {{ version = '{version}', {FEATURES} }}\n{SMALL}");
    let program = outside.program("smallest", &source(), &rest)?;
    // wasm-bindgen must be the version that binds it.
    fs::copy(root().join("Cargo.lock"), program.join("Cargo.lock"))?;
    run(toolchain::cargo_for(WASM)?.args(["build", "--release"]).current_dir(&program))?;
    let wasm = toolchain::build_folder().join(WASM).join("release/smallest.wasm");
    let (page, site) = (source().with_extension("html"), root().join("target/smallest-site"));
    run(web::site(&wasm, &page, &site).args(["--most", MOST_GZIPPED_BYTES]))
}

pub fn time_builds() -> Result<()> {
    let time = |source: PathBuf, needs: &str| -> Result<f32> {
        let outside = Outside::new()?;
        let program = outside.program("smallest", &source, needs)?;
        fs::copy(root().join("Cargo.lock"), program.join("Cargo.lock"))?;
        run(cargo().args(["fetch", "--quiet"]).current_dir(&program))?;
        let (mut build, start) = (cargo(), Instant::now());
        // Cargo would build a dependency by path incrementally, and one from a registry not.
        build.env("CARGO_INCREMENTAL", "0").current_dir(&program);
        run(build.args(["build", "--quiet", "--target-dir", "target"]))?;
        Ok(start.elapsed().as_secs_f32())
    };
    let path = quoted(&root().join("crates/gloaming"));
    let gloaming = format!("gloaming = {{ path = {path}, {FEATURES} }}");
    let (mut ours, mut theirs) = (0.0, 0.0);
    for _ in 0..ROUNDS {
        let one = time(source(), &gloaming)?;
        let other = time(root().join("bench/smallest_bevy_lit.rs"), BEVY_LIT)?;
        println!("Gloaming: {one:.1} s. Bevy with bevy_lit: {other:.1} s.");
        (ours, theirs) = (ours + one, theirs + other);
    }
    println!("In all, that is {:.3} of the time.", ours / theirs);
    ensure!(ours < theirs / 3.0, "it should be under a third");
    Ok(())
}
