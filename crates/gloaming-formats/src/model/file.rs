//! A glTF file's JSON and buffers, and look-ups that report what is out of range.

use std::{cell::Cell, fmt::Display};

use gltf::json::{self, Index, Root, root::Get};
use serde::Deserialize;
use serde_json::Value;

use super::conform::conform;
use crate::{
    encoded,
    limits::Marks,
    reader::{Link, Reader, Spot},
    tiled::json::too_deep,
};

const DRACO: &str = "KHR_draco_mesh_compression";
/// A file that only uses this, and does not require it, would still look wrong without it.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// The beginnings of the names of the extensions that a file may require.
const KNOWN: [&str; 5] = [
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_lights_punctual",
    "EXT_texture_webp",
];
/// The most numbers that one file's accessors may give in all.
const MOST_NUMBERS: u64 = 1 << 27;
const MARKS: Marks = Marks(&[(b'{', 1000), (b'[', 160), (b',', 96)]);

pub struct File<'a> {
    pub root: Root,
    /// The same as it was written, for the extensions that `root` leaves out.
    pub json: Value,
    pub numbers_left: Cell<u64>,
    pub reader: &'a Reader<'a>,
    spot: Spot,
    buffers: Vec<Vec<u8>>,
}

/// Where a URI's bytes are.
pub enum Location {
    Inline(Vec<u8>),
    File(Link),
}

impl<'a> File<'a> {
    pub fn open(reader: &'a Reader<'a>, link: &Link) -> Option<Self> {
        let (bytes, spot) = (reader.bytes(link)?, reader.whole(&link.path));
        let is_binary = bytes.starts_with(b"glTF");
        let (text, mut binary) = match is_binary {
            true => unpack(&bytes).map_err(|cause| reader.report(spot, cause)).ok()?,
            false => (bytes.as_slice(), None),
        };
        let report =
            |(line, cause)| reader.report(spot.on_line(if is_binary { 0 } else { line }), cause);
        reader.arrive(spot);
        reader.afford_text(text, &MARKS)?;
        let (root, json) = parse(text).map_err(report).ok()?;
        let numbers_left = Cell::new(MOST_NUMBERS);
        let mut file = Self { root, json, numbers_left, reader, spot, buffers: Vec::new() };
        file.check_extensions()?;
        let buffers = file.root.buffers.iter().enumerate();
        let buffers: Vec<_> = buffers.map(|(at, it)| file.buffer(at, it, &mut binary)).collect();
        file.buffers = buffers.into_iter().collect::<Option<_>>()?;
        reader.arrive(spot);
        Some(file)
    }

    /// Reports a problem with a part of the file, and gives nothing.
    pub fn fault<T>(&self, part: impl Display, cause: impl Display) -> Option<T> {
        self.reader.report(self.spot, format!("{part}: {cause}"));
        None
    }

    /// The thing of a `kind` that a `part` of the file points at.
    pub fn get<T>(&self, part: impl Display, kind: &str, index: Index<T>) -> Option<&T>
    where
        Root: Get<T>,
    {
        let missing = || self.fault(part, format!("{kind} {index} is out of range"));
        self.root.get(index).or_else(missing)
    }

    /// A buffer view's bytes, and its stride.
    pub fn view(
        &self,
        part: impl Display,
        index: Index<json::buffer::View>,
    ) -> Option<(&[u8], Option<usize>)> {
        let (view, part) = (self.get(part, "buffer view", index)?, format!("buffer view {index}"));
        self.get(&part, "buffer", view.buffer)?;
        let (buffer, start) =
            (&self.buffers[view.buffer.value()], view.byte_offset.unwrap_or_default().0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let (number, length) = (view.buffer, buffer.len());
            let cause = format!("it ends at byte {end}, but buffer {number} has only {length}");
            return self.fault(part, cause);
        }
        Some((&buffer[start as usize..end as usize], view.byte_stride.map(|stride| stride.0)))
    }

    pub fn locate(&self, part: &str, uri: &str) -> Option<Location> {
        if let Some(bytes) = encoded::data_uri(uri) {
            return bytes.map_or_else(|it| self.fault(part, it), |it| Some(Location::Inline(it)));
        }
        if uri.contains("://") {
            return self.fault(part, format!("{uri:?} is not a file: save it beside the model"));
        }
        let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        Some(Location::File(self.reader.link(self.spot, &path)))
    }

    /// Refuses a file whose vertices are only there in compressed form.
    pub fn check_compression(&self, has_plain_data: bool) -> Option<()> {
        match !has_plain_data && self.root.extensions_used.iter().any(|name| name == DRACO) {
            true => self.refuse(DRACO),
            false => Some(()),
        }
    }

    fn check_extensions(&self) -> Option<()> {
        let is_known = |name: &&String| KNOWN.iter().any(|known| name.starts_with(known));
        let unknown = self.root.extensions_required.iter().find(|name| !is_known(name));
        let unknown = unknown.or(self.root.extensions_used.iter().find(|name| *name == INSTANCING));
        unknown.map_or(Some(()), |name| self.refuse(name))
    }

    fn refuse(&self, extension: &str) -> Option<()> {
        let what = if extension == DRACO { "Draco compression" } else { "this extension" };
        self.fault(extension, format!("{what} is not supported: export the model without it"))
    }

    fn buffer(
        &self,
        index: usize,
        buffer: &json::Buffer,
        binary: &mut Option<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let mut part = format!("buffer {index}");
        let bytes = match buffer.uri.as_ref().map(|uri| self.locate(&part, uri)) {
            Some(location) => match location? {
                Location::Inline(bytes) => bytes,
                Location::File(link) => {
                    part += &format!(" ({})", link.path.display());
                    let missing = || self.fault(format!("buffer {index}"), "its file is missing");
                    self.reader.bytes(&link).or_else(missing)?
                }
            },
            None if index == 0 && binary.is_some() => binary.take()?,
            // It stands in for compressed data, of which there may be a plain copy too.
            None if !self.json["buffers"][index]["extensions"].is_null() => return Some(Vec::new()),
            None => return self.fault(part, "it is missing: it has no `uri` and no binary chunk"),
        };
        let (has, needs) = (bytes.len() as u64, buffer.byte_length.0);
        match has < needs {
            true => self.fault(part, format!("it is cut off: it has {has} of its {needs} bytes")),
            false => Some(bytes),
        }
    }
}

/// The JSON and the binary chunk of a `.glb`.
fn unpack(bytes: &[u8]) -> Result<(&[u8], Option<Vec<u8>>), String> {
    const HEADER: usize = 12;
    let number = |at: &[u8]| at.first_chunk().map(|&four| u32::from_le_bytes(four) as usize);
    let header = bytes.get(4..HEADER).and_then(|it| number(it).zip(number(&it[4..])));
    let (version, needs) = header.ok_or("the file is cut off within its header")?;
    if version != 2 {
        return Err(outdated(version));
    }
    if bytes.len() < needs {
        return Err(format!("the file is cut off: it has {} of its {needs} bytes", bytes.len()));
    }
    let damaged = || format!("the file is damaged: its chunks do not fill its {needs} bytes");
    let (mut rest, mut json, mut binary) =
        (bytes.get(HEADER..needs).ok_or_else(damaged)?, None, None);
    while let Some((head, body)) = rest.split_first_chunk::<8>() {
        let chunk;
        (chunk, rest) =
            number(head).and_then(|it| body.split_at_checked(it)).ok_or_else(damaged)?;
        // Chunks of other kinds belong to extensions.
        match &head[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((json.ok_or("the file is damaged: it has no JSON chunk")?, binary.map(Vec::from)))
}

fn outdated(version: impl Display) -> String {
    format!("this is glTF {version}: export it as glTF 2.0")
}

/// The error is a line and a cause.
fn parse(bytes: &[u8]) -> Result<(Root, Value), (usize, String)> {
    let text = std::str::from_utf8(bytes)
        .map_err(|_| (0, "this is neither binary glTF nor UTF-8 text: save it as UTF-8".into()))?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    let describe = |error: serde_json::Error| {
        let what = if error.is_eof() { "the file is cut off" } else { "this is not valid glTF" };
        (error.line(), too_deep(&error).unwrap_or_else(|| format!("{what}: {error}")))
    };
    let mut json: Value = serde_json::from_str(text).map_err(describe)?;
    if let Some(version) = json["asset"]["version"].as_str().filter(|it| !it.starts_with("2.")) {
        return Err((0, outdated(version)));
    }
    if let Some(least) = json["asset"]["minVersion"].as_str().filter(|&it| it != "2.0") {
        return Err((0, outdated(least)));
    }
    conform(&mut json);
    // Reading the text again gives the same error a line.
    let root =
        Root::deserialize(&json).or_else(|_| serde_json::from_str(text).map_err(describe))?;
    Ok((root, json))
}

/// What an error calls a part of the file.
pub fn label(kind: &str, index: usize, name: &Option<String>) -> String {
    match name.as_deref().filter(|name| !name.is_empty()) {
        Some(name) => format!("{kind} {name:?}"),
        None => format!("{kind} {index}"),
    }
}
