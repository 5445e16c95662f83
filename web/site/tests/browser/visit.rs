//! The page in a browser, and what a visitor does to it.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use gloaming::{formats::encode_png, prelude::*};
use serde_json::{Value, json};

use crate::chromium::Chromium;

/// The site is built in `target/tmp`, and pictures are left there to be looked at.
fn folder() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join("tmp")
}

static SERVER: LazyLock<SocketAddr> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    let built = build.args(["xtask", "web", "--wasm"]).stderr(Stdio::inherit()).output().unwrap();
    assert!(built.status.success(), "the page does not build");
    let wasm = PathBuf::from(String::from_utf8(built.stdout).unwrap().trim());
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/index.html");
    let site = folder().join("site");
    gloaming_site::assemble(&wasm, &page, &site).unwrap();
    gloaming_site::serve(&site, 0).unwrap()
});

pub struct Visit(pub Chromium);

impl Visit {
    pub fn start(address: &str, has_webgpu: bool) -> Self {
        let url = format!("http://{}/{address}", *SERVER);
        let visit = Self(Chromium::start(has_webgpu));
        visit.0.resize(864, 378);
        // A page cannot get at the device that its wasm has, unless it sees it made.
        let spy = "if (window.GPUAdapter) { const make = GPUAdapter.prototype.requestDevice;
            GPUAdapter.prototype.requestDevice = async function (...args) {
                return window.device = await make.apply(this, args) } }";
        visit.0.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": spy }));
        visit.0.post("/url", json!({ "url": url }));
        visit.settle();
        visit
    }

    /// Gives the canvas a size, beside the editor.
    pub fn widen(&self, size: UVec2) {
        self.0.resize(size.x + 384, size.y + 49);
        self.0.wait_for(&format!(
            "$('gloaming').width == {} && $('gloaming').height == {}",
            size.x, size.y
        ));
    }

    /// Waits until the picture has caught up with the controls.
    pub fn settle(&self) {
        self.0.wait_for("$('stage').ariaBusy == 'false'");
        self.0.run("return window.device?.queue.onSubmittedWorkDone()", Value::Null);
    }

    /// Gives a control a value, as its user would.
    pub fn set(&self, id: &str, value: &str) {
        let script = "const control = $(it.id); control.value = it.value;
            for (const kind of ['input', 'change']) control.dispatchEvent(new Event(kind))";
        self.0.run(script, json!({ "id": id, "value": value }));
        self.settle();
    }

    pub fn text(&self, id: &str) -> String {
        self.0.run("return $(it).value ?? $(it).textContent", id.into()).as_str().unwrap().into()
    }

    fn canvas(&self) -> Value {
        let script = "const { x, y, width, height } = $('gloaming').getBoundingClientRect();
            return { x, y, width, height, scale: 1 }";
        self.0.run(script, Value::Null)
    }

    pub fn picture(&self, name: &str) -> Image {
        let picture = self.0.screenshot(self.canvas());
        std::fs::write(folder().join(format!("{name}.png")), encode_png(&picture)).unwrap();
        self.0.assert_quiet();
        picture
    }

    /// Drags a `mouse`, or a `touch` for each stroke at once, between points of the canvas.
    pub fn drag(&self, kind: &str, strokes: &[[IVec2; 2]]) {
        let canvas = self.canvas();
        let corner = IVec2::from(["x", "y"].map(|axis| canvas[axis].as_f64().unwrap() as i32));
        let go = |at: IVec2| json!({ "type": "pointerMove", "x": corner.x + at.x, "y": corner.y + at.y });
        let act = |name| json!({ "type": name, "button": 0 });
        let pause = json!({ "type": "pause", "duration": 700 });
        let stroke = |(index, [from, to]): (usize, &[IVec2; 2])| {
            json!({
                "type": "pointer",
                "id": format!("{kind}{index}"),
                "parameters": { "pointerType": kind },
                "actions": [go(*from), act("pointerDown"), pause, go(*to), pause, act("pointerUp")],
            })
        };
        let actions: Vec<_> = strokes.iter().enumerate().map(stroke).collect();
        self.0.post("/actions", json!({ "actions": actions }));
        self.settle();
    }

    /// Drops files and folders from the disk on the page.
    pub fn drop(&self, paths: &[PathBuf]) {
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 100, "y": 200, "data": data });
            self.0.devtools("Input.dispatchDragEvent", event);
        }
    }
}
