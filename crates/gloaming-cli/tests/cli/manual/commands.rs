//! Command lines are taken by the real command, and name what exists.

use std::{env, fs, path::Path, process::Command};

use super::{PAGES, Quote, blocks, check_all, require, root, workspace};
use crate::{Folder, Ran};

/// The words of a line, without the variables before them or a redirection after.
fn words(line: &str) -> Vec<String> {
    let words = shlex::split(line).unwrap_or_default().into_iter();
    words.skip_while(|it| it.contains('=')).take_while(|it| !["|", ">"].contains(&&**it)).collect()
}

/// Whether a word stands for others, as `FILE` and `[NAME]` do.
fn is_placeholder(word: &str) -> bool {
    let stem = word.split('.').next().unwrap();
    word.starts_with(['[', '…'])
        || !stem.is_empty() && stem.bytes().all(|it| it.is_ascii_uppercase())
}

/// With no files, GPU or display, it gets no further than reading its line.
fn check_gloaming(words: &[&str]) -> Result<(), String> {
    let folder = Folder(tempfile::tempdir().unwrap());
    let mut command = folder.command("");
    command.env("WGPU_BACKEND", "noop");
    match words.len() < 2 || words.iter().any(|word| is_placeholder(word)) {
        true => command.args(words.first()).arg("--help"),
        false => command.args(words),
    };
    let ran = Ran::from(&mut command);
    require(matches!(ran.status, Some(0 | 1)), ran.err)
}

fn check_line(line: &str) -> Result<(), String> {
    let words = words(line);
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let is_ours = |word: &&&str| {
        let folder = word.split_once('/').map(|parts| parts.0);
        folder.is_some_and(|it| ["bench", "crates", "docs", "games", ".ci"].contains(&it))
    };
    for path in words.iter().filter(is_ours) {
        require(root().join(path).exists(), format!("there is no {path}"))?;
    }
    match words[..] {
        ["gloaming", ref rest @ ..] => check_gloaming(rest),
        ["cargo", "xtask", task, ref rest @ ..] if !is_placeholder(task) => {
            let tasks = fs::read_to_string(root().join("xtask/src/main.rs")).unwrap();
            require(tasks.contains(&format!("[{task:?}")), format!("there is no task {task}"))?;
            let name = rest.first().filter(|name| task == "demo" && !is_placeholder(name));
            require(
                name.is_none_or(|it| gloaming_demos::NAMES.contains(it)),
                "there is no such demo",
            )
        }
        ["cargo", ref rest @ ..] => workspace::check_cargo(rest),
        _ => Ok(()),
    }
}

#[test]
fn command_lines_are_understood() {
    let is_command = |it: &&Quote| ["gloaming ", "cargo "].iter().any(|to| it.text.starts_with(to));
    let spans = PAGES.iter().flat_map(|page| &page.spans).filter(is_command);
    let mut seen = Vec::new();
    check_all(blocks("sh").chain(spans), |quote| {
        for line in quote.text.replace("\\\n", " ").lines() {
            if !seen.iter().any(|it| it == line) {
                seen.push(line.to_owned());
                check_line(line)?;
            }
        }
        Ok(())
    });
}

#[test]
fn a_line_that_is_wrong_is_found() {
    for line in [
        "gloaming render a.toml",
        "gloaming render a.toml -o a.png --hour 25",
        "gloaming draw FILE",
        "cargo xtask demo nowhere",
        "cargo xtask nothing",
        "cargo run -p gloaming --example nothing",
        "cargo run -p gloaming --features nothing",
        "python3 bench/nothing.py",
    ] {
        assert!(check_line(line).is_err(), "{line}");
    }
}

#[test]
fn a_session_prints_what_it_shows() {
    let ours = Path::new(env!("CARGO_BIN_EXE_gloaming")).parent().unwrap();
    let path = format!("{}:{}", ours.display(), env::var("PATH").unwrap());
    check_all(blocks("console"), |block| {
        let (typed, shown): (Vec<_>, Vec<_>) =
            block.text.lines().partition(|it| it.starts_with("$ "));
        let (script, folder) = (Vec::from_iter(typed.iter().map(|it| &it[2..])), Folder::new());
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(script.join("\n")).env("PATH", &path).current_dir(&folder.0);
        let Ran { out, err, .. } = Ran::from(&mut shell);
        require(out.lines().chain(err.lines()).eq(shown), format!("it prints\n{out}{err}"))
    });
}
