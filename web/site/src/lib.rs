//! Turns a wasm program into a folder that any web server can serve, and serves it.

use std::{
    fs, io,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
    thread,
};

use anyhow::{Context, Result, anyhow};
use flate2::{Compression, read::GzEncoder};
use tiny_http::{Header, Response, Server};

/// Every file of a site, and its type. Nothing else is ever served.
const FILES: [(&str, &str); 3] = [
    ("index.html", "text/html; charset=utf-8"),
    ("gloaming.js", "text/javascript"),
    ("gloaming_bg.wasm", "application/wasm"),
];

/// Writes a site. The page must import `./gloaming.js` and call its default export.
pub fn assemble(wasm: &Path, page: &Path, site: &Path) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("gloaming").web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true);
    bindgen.generate(site).with_context(|| format!("cannot bind {}", wasm.display()))?;
    fs::copy(page, site.join("index.html"))
        .with_context(|| format!("cannot copy {}", page.display()))?;
    Ok(())
}

/// The bytes that a visitor downloads from a server that uses gzip.
pub fn gzipped_size(site: &Path) -> io::Result<u64> {
    let size = |(name, _): &(&str, &str)| {
        let file = fs::File::open(site.join(name))?;
        io::copy(&mut GzEncoder::new(file, Compression::best()), &mut io::sink())
    };
    FILES.iter().map(size).sum()
}

/// Serves a site to this computer alone, on a thread of its own. Port 0 is any that is free.
pub fn serve(site: &Path, port: u16) -> Result<SocketAddr> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}"))?;
    let (address, site) = (server.server_addr().to_ip().context("no address")?, site.to_owned());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = answer(&site, request.url());
            // A visitor who has gone needs no answer.
            drop(request.respond(response.unwrap_or_else(|| Response::empty(404).boxed())));
        }
    });
    Ok(address)
}

fn answer(site: &Path, url: &str) -> Option<tiny_http::ResponseBox> {
    let asked = url.split('?').next()?.strip_prefix('/')?;
    let (name, kind) = FILES.iter().find(|file| asked.is_empty() || file.0 == asked)?;
    let response = Response::from_file(fs::File::open(site.join(name)).ok()?)
        .with_header(Header::from_bytes("Content-Type", *kind).ok()?)
        .with_header(Header::from_bytes("Cache-Control", "no-cache").ok()?);
    Some(response.boxed())
}
