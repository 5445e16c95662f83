//! Times the page in Chromium, on WebGL2, with scenes of so many sprites that are all in view:
//! `cargo run -p gloaming-site --example page_speed -- 100 1000 10000`.

#[path = "../tests/browser/chromium.rs"]
mod chromium;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/browser/visit.rs"]
mod visit;

use gloaming::prelude::*;

use crate::visit::Visit;

/// Opens a file and then plays it. Each time ends once the GPU has caught up.
const TIMING: &str = "return (async () => {
    const gl = $('gloaming').getContext('webgl2'), FRAMES = 20;
    const time = async work => {
        const start = performance.now();
        await work();
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.flush();
        while (gl.getSyncParameter(fence, gl.SYNC_STATUS) == gl.UNSIGNALED) await new Promise(done => setTimeout(done));
        return performance.now() - start;
    };
    const next = () => new Promise(done => requestAnimationFrame(done));
    const play = async () => { for (let frame = 0; frame < FRAMES; frame++) await next() };
    const first = await time(async () => {
        const picked = new DataTransfer();
        picked.items.add(new File([it], 'crowd.toml'));
        $('files').files = picked.files;
        $('files').dispatchEvent(new Event('change'));
        while ($('text').textLength != it.length || $('stage').ariaBusy != 'false') await next();
    });
    $('playing').checked = true;
    await time(play);
    const frame = await time(play) / FRAMES;
    $('playing').checked = false;
    return [first, frame];
})()";

/// Upright sprites on a floor. Every tenth has a shadow, and a lamp that circles it.
fn scene(sprites: usize) -> String {
    let columns = (sprites as f32 * 16.0 / 9.0).sqrt().ceil();
    let (size, zoom) = (vec2(16.0, 9.0) * columns * 2.5, 32.0 / columns);
    let mut text = format!("[camera]\nsize = [1280, 720]\ncenter = [0, 0]\nzoom = {zoom}\n");
    text += &format!("[sky]\nambient = '#303048'\n[[sprite]]\nsize = {size}\n");
    for index in 0..sprites {
        let cell = vec2(index as f32 % columns, (index as f32 / columns).floor());
        let position = (cell + 0.5) * 40.0 - size / 2.0;
        text +=
            &format!("[[sprite]]\nsize = [12, 24]\nstance = 'upright'\nposition = {position}\n");
        if index % 10 == 0 {
            text += "[[sprite.occluder]]\nsize = [12, 6]\nheight = 24\n";
            text += &format!("[[light]]\nrange = 120\nposition = {}\n", position.extend(30.0));
            text += "orbit = { radius = 20, speed = 90 }\n";
        }
    }
    text
}

fn main() -> Result<(), std::num::ParseIntError> {
    println!(
        "| Sprites | The page starts, ms | A file's first picture | A frame |\n|--:|--:|--:|--:|"
    );
    for sprites in std::env::args().skip(1) {
        let (text, visit) = (scene(sprites.parse()?), Visit::start("?paused#scene", false));
        let start = visit.0.run("return performance.now()", ().into());
        visit.widen(uvec2(1280, 720));
        visit.settle();
        let times = visit.0.run(TIMING, text.into());
        assert_eq!(visit.text("errors"), "");
        visit.picture(&format!("speed-{sprites}"));
        let [start, first, frame] = [&start, &times[0], &times[1]].map(|it| it.as_f64().unwrap());
        println!("| {sprites} | {start:.0} | {first:.0} | {frame:.1} |");
    }
    Ok(())
}
