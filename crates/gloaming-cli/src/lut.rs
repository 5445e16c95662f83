//! `gloaming lut`.

use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use gloaming::{
    Lut,
    formats::{self, LutLayout},
};

use crate::output::{Destination, cannot_write};

pub fn write_neutral(output: &Path, size: Option<u32>, layout: LutLayout) -> Result<()> {
    let is_cube = output.extension().is_some_and(|it| it.eq_ignore_ascii_case("cube"));
    ensure!(!is_cube, "{}: the LUT is a PNG, so end its name in .png", cannot_write(output)());
    let size = size.unwrap_or(if layout == LutLayout::Hald { 64 } else { 32 });
    let image = formats::lut_image(&Lut::neutral(2), size, layout).map_err(Error::msg)?;
    let destination = Destination::new(output, &[]).with_context(cannot_write(output))?;
    destination.write(&formats::encode_png(&image)).with_context(cannot_write(output))
}
