//! `.cube` files: Adobe's (Iridas), with one table, and Resolve's, which may have a 1D shaper
//! before a 3D table.

use glam::Vec3;
use gloaming_scene::{Lut, MAX_LUT_CURVE, MAX_LUT_SIZE, MAX_NUMBER};

use crate::problems::nearest;

const KEYWORDS: [&str; 6] = [
    "LUT_1D_SIZE",
    "LUT_3D_SIZE",
    "LUT_1D_INPUT_RANGE",
    "LUT_3D_INPUT_RANGE",
    "DOMAIN_MIN",
    "DOMAIN_MAX",
];
const MOST_ROWS: usize = (MAX_LUT_SIZE.pow(3) + MAX_LUT_CURVE) as usize;

/// What the keywords say of the 1D or the 3D table.
#[derive(Clone, Copy, Default)]
struct Table {
    entries: usize,
    range: Option<[f32; 2]>,
}

#[derive(Default)]
struct Header {
    curves: Table,
    cube: Table,
    domain: [Option<Vec3>; 2],
    /// Whether the table takes video levels, and whether it gives them.
    is_video: [bool; 2],
    /// What has followed each of the [`KEYWORDS`].
    given: [Option<String>; KEYWORDS.len()],
}

/// The error has the line, or 0 for the whole file, and the cause.
pub(super) fn parse(text: &str) -> Result<Lut, (usize, String)> {
    let (mut header, mut entries) = (Header::default(), Vec::new());
    if text.contains('\0') {
        return Err((0, "this is not UTF-8 text: save it as UTF-8".into()));
    }
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    for (index, line) in lines.enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        let read = match line.chars().next() {
            None => Ok(()),
            Some(first) if first.is_alphabetic() => header.read(line, entries.is_empty()),
            Some(_) if entries.len() == MOST_ROWS => {
                Err(format!("it has more rows than a cube at the limit of {MAX_LUT_SIZE} a side"))
            }
            Some(_) => numbers(line).map(|entry| entries.push(Vec3::from_array(entry))),
        };
        read.map_err(|cause| (index + 1, cause))?;
    }
    header.fill(entries).map_err(|cause| (0, cause))
}

impl Header {
    fn read(&mut self, line: &str, is_before_rows: bool) -> Result<(), String> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(index) = KEYWORDS.iter().position(|known| known.eq_ignore_ascii_case(keyword))
            && *self.given[index].get_or_insert_with(|| rest.trim().into()) != rest.trim()
        {
            return Err(format!("{keyword} has been given already, with another value"));
        }
        match keyword.to_ascii_uppercase().as_str() {
            "LUT_IN_VIDEO_RANGE" => self.is_video[0] = true,
            "LUT_OUT_VIDEO_RANGE" => self.is_video[1] = true,
            "LUT_1D_SIZE" => self.curves.entries = size(keyword, rest, MAX_LUT_CURVE)?,
            "LUT_3D_SIZE" => self.cube.entries = size(keyword, rest, MAX_LUT_SIZE)?.pow(3),
            "LUT_1D_INPUT_RANGE" => self.curves.range = Some(numbers(rest)?),
            "LUT_3D_INPUT_RANGE" => self.cube.range = Some(numbers(rest)?),
            "DOMAIN_MIN" => self.domain[0] = Some(Vec3::from_array(numbers(rest)?)),
            "DOMAIN_MAX" => self.domain[1] = Some(Vec3::from_array(numbers(rest)?)),
            "TITLE" => {}
            // Some tools add notes of their own. A slip of the pen is not one of those.
            note if is_before_rows && nearest(note, KEYWORDS).is_none_or(|it| it.1 < 0.6) => {}
            _ => return Err(format!("{} is neither a number nor a .cube keyword", quote(keyword))),
        }
        Ok(())
    }

    fn fill(self, mut entries: Vec<Vec3>) -> Result<Lut, String> {
        let (wanted, found) = (self.curves.entries + self.cube.entries, entries.len());
        if wanted != found && wanted > 0 {
            return Err(format!("its size asks for {wanted} rows of colours, and it has {found}"));
        }
        // `DOMAIN_MIN` and `DOMAIN_MAX` are about the input, and so about the first table.
        let (mut domain, [mut takes_video, gives_video]) = (self.domain, self.is_video);
        if gives_video {
            let last_table = if self.cube.entries > 0 { self.curves.entries } else { 0 };
            entries[last_table..].iter_mut().for_each(|entry| *entry = from_video(*entry));
        }
        let mut build = |table: Table, make: fn(_, _) -> Result<Lut, _>, entries| {
            let built = (table.entries > 0).then(|| {
                let [least, most] = std::mem::take(&mut domain);
                let given = [least.unwrap_or(Vec3::ZERO), most.unwrap_or(Vec3::ONE)];
                let ends = table.range.map_or(given, |range| range.map(Vec3::splat));
                make(
                    entries,
                    if std::mem::take(&mut takes_video) { ends.map(from_video) } else { ends },
                )
            });
            built.transpose().map_err(|invalid: gloaming_scene::Invalid| invalid.to_string())
        };
        let shaper = entries.drain(..self.curves.entries).collect();
        let curves = build(self.curves, Lut::from_curves, shaper)?;
        match (curves, build(self.cube, Lut::from_cube, entries)?) {
            (Some(curves), Some(cube)) => Ok(cube.shaped_by(curves)),
            (curves, cube) => curves.or(cube).ok_or("it has no LUT_1D_SIZE or LUT_3D_SIZE".into()),
        }
    }
}

/// In video levels, black is 64 and white is 940 of 1023.
fn from_video(level: Vec3) -> Vec3 {
    (level * 1023.0 - 64.0) / (940.0 - 64.0)
}

fn size(keyword: &str, text: &str, most: u32) -> Result<usize, String> {
    let size = text.trim().parse().ok().filter(|size| (2..=most as usize).contains(size));
    size.ok_or_else(|| {
        format!("{keyword} must be a whole number from 2 to {most}, not {}", quote(text.trim()))
    })
}

fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    for word in text.split_whitespace() {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        // The format allows far more, which looks no different.
        let number = number.map(|number| number.clamp(-MAX_NUMBER / 2.0, MAX_NUMBER / 2.0));
        numbers[count % N] = number.ok_or_else(|| {
            let hint = if word.contains(',') { ": write 0.5, with spaces between" } else { "" };
            format!("{} is not a finite number{hint}", quote(word))
        })?;
        count += 1;
    }
    if count == N { Ok(numbers) } else { Err(format!("this needs {N} numbers, and has {count}")) }
}

fn quote(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}
