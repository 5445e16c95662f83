//! Polynomial texture maps, in the `.ptm` files of HP's fitter and RTIBuilder.

mod jpeg;

use std::{borrow::Cow, path::Path, str::FromStr};

use glam::{UVec2, uvec2};
use gloaming_scene::{MAX_PTM_SIDE, Ptm, PtmTexels};

use crate::{
    Problems, Source, limits,
    reader::{Link, Reader},
};

/// Reads a `.ptm` file in the LRGB or RGB format, plain or with JPEG planes.
pub fn load_ptm(source: &dyn Source, path: &Path) -> Result<Ptm, Problems> {
    let reader = Reader::new(source);
    let map = read(&reader, &Link::given(path));
    Ok(reader.finish(map)?.0)
}

pub(crate) fn read(reader: &Reader, link: &Link) -> Option<Ptm> {
    decode(reader, &reader.bytes(link)?).map_err(|cause| reader.refuse(link, cause)).ok()
}

fn check_size(size: UVec2) -> Result<(), String> {
    match size.min_element() > 0 && size.max_element() <= MAX_PTM_SIDE {
        true => Ok(()),
        false => Err(format!("it must be from 1 to {MAX_PTM_SIDE} texels wide and high")),
    }
}

/// Makes room for a map that is about to be read or fitted.
pub(crate) fn reserve(reader: &Reader, size: UVec2, is_rgb: bool) -> Result<(), String> {
    check_size(size)?;
    let bytes = limits::times(size.element_product() as usize, if is_rgb { 72 } else { 28 });
    reader.spend(bytes, "this texture map").ok_or("it is too large".into())
}

/// What is left of a file, whose header is words of text.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_ascii_start();
        let (word, rest) =
            text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        self.0 = rest;
        str::from_utf8(word).ok().filter(|word| word.len() <= 64).unwrap_or_default()
    }

    fn numbers<T: FromStr + Default + Copy, const N: usize>(
        &mut self,
        what: &str,
    ) -> Result<[T; N], String> {
        let mut numbers = [T::default(); N];
        for number in &mut numbers {
            *number = self.number(what)?;
        }
        Ok(numbers)
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word();
        word.parse().map_err(|_| format!("its header has {word:?} for {what}"))
    }

    /// The texels, which begin on the line after the header.
    fn body(self) -> &'a [u8] {
        self.0.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default()
    }
}

fn decode(reader: &Reader, bytes: &[u8]) -> Result<Ptm, String> {
    let mut rest = Rest(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let version = rest.word();
    if !matches!(version, "PTM_1.1" | "PTM_1.2") {
        return Err("it does not begin with PTM_1.1 or PTM_1.2".into());
    }
    let format = rest.word();
    let texel_bytes = match format {
        "PTM_FORMAT_LRGB" | "PTM_FORMAT_JPEG_LRGB" => 9,
        "PTM_FORMAT_RGB" | "PTM_FORMAT_JPEG_RGB" => 18,
        _ => {
            return Err(format!("its format is {format:?}: save it as LRGB or RGB, plain or JPEG"));
        }
    };
    let [width, height]: [u32; 2] = rest.numbers("the width or height")?;
    check_size(uvec2(width, height))?;
    let scales: [f32; 6] = rest.numbers("a scale")?;
    let biases: [f32; 6] = rest.numbers("a bias")?;
    let (is_jpeg, across) = (format.contains("JPEG"), width as usize);
    let body: Cow<[u8]> = match is_jpeg {
        true => jpeg::unpack(reader, rest, uvec2(width, height), texel_bytes)?.into(),
        false => rest.body().into(),
    };
    let count = across * height as usize;
    let needed = count * texel_bytes;
    if body.len() < needed {
        return Err(format!(
            "it is cut off: it has {} of its {needed} bytes of texels",
            body.len()
        ));
    }
    reserve(reader, uvec2(width, height), texel_bytes == 18)?;
    let polynomial = |at: usize| -> [f32; 6] {
        std::array::from_fn(|term| {
            (f32::from(body[at + term]) - biases[term]) * scales[term] / 255.0
        })
    };
    let color = |at: usize| [body[at], body[at + 1], body[at + 2]];
    // The file's rows run from the bottom.
    let order = (0..count).map(|at| count - across - at / across * across + at % across);
    let texels = match (texel_bytes, version) {
        (18, _) => PtmTexels::Rgb(
            order.map(|at| [0, 1, 2].map(|plane| polynomial((plane * count + at) * 6))).collect(),
        ),
        (_, "PTM_1.1") if !is_jpeg => {
            PtmTexels::Lrgb(order.map(|at| (polynomial(at * 9), color(at * 9 + 6))).collect())
        }
        _ => PtmTexels::Lrgb(
            order.map(|at| (polynomial(at * 6), color(count * 6 + at * 3))).collect(),
        ),
    };
    Ptm::new(uvec2(width, height), texels)
        .map_err(|_| "its scales and biases must be finite numbers".into())
}
