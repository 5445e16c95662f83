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
/// What the manual recommends for a page.
const SMALL: &str = "[profile.release]\nopt-level = 'z'\nlto = true\ncodegen-units = 1";
/// The least of Bevy that shows a lit sprite in a window.
const BEVY_LIT: &str = "bevy_lit = '0.11'
bevy = { version = '0.19', default-features = false, features = ['std', 'bevy_sprite_render', 'bevy_winit', 'x11'] }";

fn source() -> PathBuf {
    root().join("crates/gloaming/examples/smallest.rs")
}

/// The keys of a dependency that has these features and no others.
pub fn only(features: &[&str]) -> String {
    format!("default-features = false, features = {features:?}")
}

/// `outside` holds the packages.
pub fn weigh_wasm(outside: &Outside) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    let rest = format!("gloaming = {{ version = '{version}', {} }}\n{SMALL}", only(&["window"]));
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
    let ours = |backend| {
        time(source(), &format!("gloaming = {{ path = {path}, {} }}", only(&["window", backend])))
    };
    let mut sums = [0.0; 3];
    for _ in 0..ROUNDS {
        let theirs = || time(root().join("bench/smallest_bevy_lit.rs"), BEVY_LIT);
        let times @ [gles, bevy, vulkan] = [ours("gles")?, theirs()?, ours("vulkan")?];
        println!(
            "On GLES: {gles:.1} s. On Vulkan: {vulkan:.1} s. Bevy with bevy_lit: {bevy:.1} s."
        );
        sums.iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
    }
    let [gles, _, vulkan] = sums.map(|sum| sum / sums[1]);
    println!("In all, that is {gles:.3} of Bevy's time on GLES, and {vulkan:.3} on Vulkan.");
    ensure!(gles.min(vulkan) < 1.0 / 3.0, "the smallest should take under a third");
    Ok(())
}
