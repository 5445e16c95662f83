//! Running other processes, and measuring this one.

use std::{
    ffi::OsStr,
    fs,
    process::{Command, Stdio},
};

use serde::de::DeserializeOwned;

use crate::Fallible;

pub fn output(command: &mut Command) -> Fallible<Vec<u8>> {
    let name = format!("{command:?}");
    let output =
        command.stdin(Stdio::null()).output().map_err(|error| format!("{name}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output.stdout)
}

/// `gloaming`, which must have been built beside this program.
pub fn command() -> Fallible<Command> {
    Ok(Command::new(std::env::current_exe()?.with_file_name("gloaming")))
}

/// Runs a part of this program in a fresh process, and reads the JSON that it prints.
pub fn again<T: DeserializeOwned>(
    part: &str,
    args: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Fallible<T> {
    let line = output(Command::new(std::env::current_exe()?).arg(part).args(args))?;
    Ok(serde_json::from_slice(&line)?)
}

/// Without the pages of the program's own code, which would flatter the ratios.
pub fn peak_megabytes() -> Fallible<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let kibibytes = |name| -> Fallible<f64> {
        let line = status.lines().find_map(|line| line.strip_prefix(name));
        Ok(line.ok_or("the peak memory is not known")?.trim_end_matches("kB").trim().parse()?)
    };
    Ok((kibibytes("VmHWM:")? - kibibytes("RssFile:")?) * 1.024e-3)
}
