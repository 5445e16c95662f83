//! Headless Chromium, driven through chromedriver.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use base64::Engine;
use gloaming::{Image, formats};
use serde_json::{Value, json};

/// Shaders compile slowly with no GPU, and more so on a busy machine.
const PATIENCE: Duration = Duration::from_secs(400);

pub struct Chromium {
    driver: Child,
    session: String,
    agent: ureq::Agent,
}

impl Chromium {
    pub fn start(has_webgpu: bool) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is needed: `cargo xtask test` installs it");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map(Result::unwrap);
        let started = lines.find(|line| line.contains("successfully on port")).unwrap();
        let port = started.rsplit(' ').next().unwrap().trim_end_matches('.');
        thread::spawn(move || lines.count());
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let session = format!("http://127.0.0.1:{port}/session");
        let mut chromium = Self { driver, session, agent: config.build().into() };

        let mut args = vec![
            "--headless",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-gpu-watchdog",
            "--disable-dev-shm-usage",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        if has_webgpu {
            args.extend([
                "--enable-unsafe-webgpu",
                "--use-webgpu-adapter=swiftshader",
                "--enable-features=Vulkan",
                "--use-vulkan=swiftshader",
            ]);
        }
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            args.push("--no-sandbox");
        }
        let wishes = json!({
            "goog:chromeOptions": { "args": args },
            "goog:loggingPrefs": { "browser": "ALL" },
            "timeouts": { "script": PATIENCE.as_millis() },
        });
        let made = chromium.post("", json!({ "capabilities": { "alwaysMatch": wishes } }));
        chromium.session += &format!("/{}", made["sessionId"].as_str().unwrap());
        chromium
    }

    pub fn resize(&self, width: u32, height: u32) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let mut reply = self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let value = reply.body_mut().read_json::<Value>().unwrap()["value"].take();
        assert!(reply.status().is_success(), "{path}: {value}");
        value
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    /// Runs a function's body on the page, where `$` finds an element by its id.
    pub fn run(&self, script: &str, argument: Value) -> Value {
        let script =
            format!("const $ = id => document.getElementById(id), [it] = arguments; {script}");
        self.post("/execute/sync", json!({ "script": script, "args": [argument] }))
    }

    pub fn wait_for(&self, condition: &str) {
        let start = Instant::now();
        while self.run(&format!("return Boolean({condition})"), Value::Null) != true {
            self.assert_quiet();
            assert!(start.elapsed() < PATIENCE, "waited in vain for {condition}");
            thread::sleep(Duration::from_millis(100));
        }
    }

    /// What a visitor sees of a rectangle of the page.
    pub fn screenshot(&self, clip: Value) -> Image {
        let shot = self.devtools("Page.captureScreenshot", json!({ "clip": clip }));
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        let files = std::collections::HashMap::from([("shot.png".into(), png)]);
        formats::load_image(&files, "shot.png".as_ref()).unwrap()
    }

    /// All that the console has been told since this was last called.
    pub fn console(&self) -> Vec<String> {
        let log = self.post("/se/log", json!({ "type": "browser" }));
        let lines = log.as_array().unwrap().iter().map(|entry| entry["message"].to_string());
        // Chromium's own notice, to any page that asks for a WebGPU that it does not have.
        lines.filter(|line| !line.ends_with("No available adapters.\"")).collect()
    }

    #[track_caller]
    pub fn assert_quiet(&self) {
        assert_eq!(self.console(), [""; 0]);
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        drop(self.agent.delete(&self.session).call());
        drop(self.driver.kill().and_then(|()| self.driver.wait()));
    }
}
