//! A folder far from the checkout, where programs are built as users build them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::cargo;

pub struct Outside(tempfile::TempDir);

impl Outside {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::Builder::new().prefix("gloaming-").tempdir()?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn cargo(&self) -> Command {
        let mut command = cargo();
        command.current_dir(self.path()).env("CARGO_PROFILE_DEV_DEBUG", "false");
        // A clone has our own profiles and a package has none. Alike, they share their builds.
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
        command
    }

    /// Writes a program's package, and gives its folder. `rest` follows `[dependencies]`.
    pub fn program(&self, name: &str, source: &Path, rest: &str) -> Result<PathBuf> {
        let folder = self.path().join(name);
        fs::create_dir_all(folder.join("src"))?;
        fs::copy(source, folder.join("src/main.rs"))?;
        let manifest =
            format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{rest}");
        fs::write(folder.join("Cargo.toml"), manifest)?;
        Ok(folder)
    }
}

/// A path as a TOML string.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display().to_string().replace('\\', "\\\\").replace('"', "\\\""))
}
