//! What `cargo xtask web` and `cargo xtask dist` call once they have built a wasm program.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

/// Makes a site from a wasm program and its page.
#[derive(Parser)]
struct Line {
    wasm: PathBuf,
    page: PathBuf,
    /// The folder to write
    site: PathBuf,
    /// Fails if the site is larger than this when gzipped
    #[arg(long, value_name = "BYTES")]
    most: Option<u64>,
    /// Serves it until interrupted
    #[arg(long, value_name = "PORT")]
    serve: Option<u16>,
}

fn main() -> Result<()> {
    let Line { wasm, page, site, most, serve } = Line::parse();
    gloaming_site::assemble(&wasm, &page, &site)?;
    let size = gloaming_site::gzipped_size(&site)?;
    println!("The site is in {}, and is {:.2} MB gzipped.", site.display(), size as f64 / 1e6);
    ensure!(most.is_none_or(|most| size <= most), "{size} bytes is too large");
    if let Some(port) = serve {
        println!(
            "Open http://{}/ and press Ctrl+C here to stop.",
            gloaming_site::serve(&site, port)?
        );
        loop {
            std::thread::park();
        }
    }
    Ok(())
}
