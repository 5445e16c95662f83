//! Runs the tasks on a pretended machine, whose `apt-get`, `sudo` and `cargo` only take notes.
#![cfg(target_os = "linux")]

use std::{fs, process::Command};

const INSTALL: &str = "apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1";

/// The exit status, all that was printed, and the commands that were run.
fn xtask(task: &str, user: u32, has_driver: bool) -> (Option<i32>, String, String) {
    let machine = tempfile::tempdir().unwrap();
    // A shell writes the programs: one that this process had open could not yet be run.
    let note = r#"echo "${0##*/} $*" >> "${0%/*}/notes""#;
    let script = format!(
        r#"program() {{ printf '#!/bin/sh\n%s\n' "$2" > $1; chmod +x $1; }}
        program apt-get '{note}'; program cargo '{note}'
        program sudo 'exit 1'; program id 'echo {user}'"#
    );
    assert!(
        Command::new("sh").args(["-c", &script]).current_dir(&machine).status().unwrap().success()
    );

    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.arg(task).env_clear().env("CARGO", machine.path().join("cargo"));
    command.env("PATH", format!("{}:/usr/bin:/bin", machine.path().display()));
    if !has_driver {
        command.env("VK_ICD_FILENAMES", machine.path().join("no-driver.json"));
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let notes = fs::read_to_string(machine.path().join("notes")).unwrap_or_default();
    (output.status.code(), printed, notes)
}

#[test]
fn root_installs_a_missing_driver_and_checks_that_it_helped() {
    let (status, printed, notes) = xtask("demo", 0, false);
    assert!(printed.contains("Found no graphics adapter"), "{printed}");
    assert_eq!(notes, format!("apt-get update\n{INSTALL}\n"));
    assert!(status == Some(1) && printed.contains("still no graphics adapter"), "{printed}");
}

#[test]
fn a_user_without_rights_is_given_the_command() {
    let (status, printed, notes) = xtask("test", 1000, false);
    assert!(printed.contains(&format!("sudo apt-get update && sudo {INSTALL}")), "{printed}");
    assert_eq!((status, notes.as_str()), (Some(1), ""));
}

#[test]
fn with_a_driver_and_no_display_the_demo_goes_to_a_file() {
    let (status, printed, notes) = xtask("demo", 1000, true);
    let (_, picture) = notes.split_once(" demo -o ").expect(&notes);
    assert!(notes.starts_with("cargo run") && notes.lines().count() == 1, "{notes}");
    assert!(status == Some(0) && printed.contains(picture), "{printed}");
}
