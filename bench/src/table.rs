//! Runs every contestant on every workload, each in a process of its own.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Fallible, demos, games, options::USAGE, process::output, timing::Report};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Each row's workload, flags for all, and flags for Gloaming alone.
const ROWS: [(&str, &[&str], &[&str]); 9] = [
    ("probe", &[], &[]),
    ("room", &[], &[]),
    ("town", &[], &[]),
    ("siege", &[], &[]),
    ("sparks", &[], &[]),
    ("room", &["--soft"], &[]),
    ("town", &["--soft"], &[]),
    ("siege", &["--soft"], &[]),
    ("town", &[], &["--rich"]),
];

fn script(name: &str) -> Command {
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    python.arg(Path::new(HERE).join(name));
    python
}

/// A workload's JSON.
pub fn generate(name: &str, seed: u64) -> Fallible<Vec<u8>> {
    output(script("workload.py").args([name, &seed.to_string()]))
}

fn time(contestant: &str, workload: &Path, flags: &[impl AsRef<OsStr>]) -> Fallible<Report> {
    let mut command = Command::new(std::env::current_exe()?);
    if contestant == "godot" {
        command = Command::new("sh");
        command.arg(Path::new(HERE).join("godot/run.sh")).arg(workload).args(["--tile", "64"]);
    } else {
        command.arg(contestant).arg(workload);
    }
    Ok(serde_json::from_slice(&output(command.args(flags))?)?)
}

fn shadow_error(contestant: &str, folder: &Path) -> Fallible<String> {
    let (workload, pictures) = (
        folder.join("probe.json"),
        ["shadowed", "unshadowed"].map(|name| folder.join(format!("{contestant}-{name}.png"))),
    );
    for (picture, extra) in pictures.iter().zip([None, Some("--no-shadows")]) {
        let flags = ["--frames", "1"]
            .into_iter()
            .chain(extra)
            .chain(["--png"])
            .map(OsStr::new)
            .chain([picture.as_os_str()]);
        time(contestant, &workload, &flags.collect::<Vec<_>>())?;
    }
    let score = String::from_utf8(output(script("shadow_error.py").arg(workload).args(pictures))?)?;
    Ok(format!("{}%", score.split_whitespace().last().unwrap_or_default()))
}

pub fn print(mut args: impl Iterator<Item = String>) -> Fallible {
    // By default, a seed that nothing has been tuned to.
    let mut seed = fastrand::u64(..100_000);
    let mut peers = vec!["lit", "godot"];
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--seed" => seed = args.next().ok_or(USAGE)?.parse()?,
            "--all-peers" => peers.extend(["light2d", "firefly"]),
            _ => return Err(USAGE.into()),
        }
    }
    let folder: PathBuf = std::env::current_exe()?.with_file_name("bench-files");
    std::fs::create_dir_all(&folder)?;
    println!("Median milliseconds a frame, seed {seed}, and how many times faster Gloaming is.\n");
    println!(
        "| Workload | gloaming | of which CPU | gloaming-bevy | {} |\n|{}",
        peers.join(" | "),
        "---|".repeat(4 + peers.len())
    );
    let mut adapter = String::new();
    for (name, shared, own) in ROWS {
        let workload = folder.join(format!("{name}.json"));
        std::fs::write(&workload, generate(name, seed)?)?;
        let flags = [shared, own].concat();
        let ours = time("gloaming", &workload, &flags)?;
        let mut row = format!(
            "| {} | {:.1} | {:.1} |",
            [&[name], &flags[..]].concat().join(" "),
            ours.median_ms,
            ours.cpu_ms.unwrap_or_default()
        );
        let plugin =
            own.is_empty().then(|| time("gloaming-bevy", &workload, shared)).transpose()?;
        row += &plugin.as_ref().map_or(" |".into(), |it| format!(" {:.1} |", it.median_ms));
        for &peer in &peers {
            // These two take from seconds to minutes a frame on the larger workloads.
            if matches!(peer, "light2d" | "firefly") && matches!(name, "siege" | "sparks") {
                row += " not run |";
                continue;
            }
            let theirs = time(peer, &workload, &[shared, &["--frames", "40"]].concat())?.median_ms;
            let in_bevy = plugin.as_ref().filter(|_| peer != "godot");
            let in_bevy = in_bevy.map(|it| format!(", {:.1}× in Bevy", theirs / it.median_ms));
            row += &format!(
                " {theirs:.0} ({:.1}×{}) |",
                theirs / ours.median_ms,
                in_bevy.unwrap_or_default()
            );
        }
        println!("{row}");
        adapter = ours.adapter;
    }
    let errors: Fallible<Vec<_>> = ["gloaming", "gloaming-bevy"]
        .iter()
        .chain(&peers)
        .map(|name| shadow_error(name, &folder))
        .collect();
    let errors = errors?;
    println!(
        "| Shadow error on probe | {} | | {} |\n\nOn {adapter}.",
        errors[0],
        errors[1..].join(" | ")
    );
    let [moving, still] =
        [&[][..], &["--still"]].map(|flags| time("gloaming", &folder.join("town.json"), flags));
    println!(
        "town's CPU time: {:.3} ms moving, {:.3} ms still",
        moving?.cpu_ms.unwrap_or_default(),
        still?.cpu_ms.unwrap_or_default()
    );
    demos::print(std::iter::empty())?;
    games::print(std::iter::empty())?;
    for name in ["room", "town"] {
        let theirs = time("lit", &folder.join(format!("{name}.json")), &["--frames", "40"])?;
        println!("bevy_lit's {name}, straight after those: {:.1} ms", theirs.median_ms);
    }
    Ok(())
}
