//! Aseprite's own files.

mod blend;

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunk::Chunk,
        chunks::{
            cel::CelContent,
            layer::{LayerChunk, LayerType},
        },
        color_depth::ColorDepth,
        raw_file::parse_raw_file,
    },
    loader::{AsepriteFile, LayerSelection},
};
use image::RgbaImage;

use crate::{images, limits, reader::Reader};

const DAMAGED: &str = "the image is damaged or cut off";
/// The bits of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The first frame, with its visible layers blended.
pub fn decode(reader: &Reader, bytes: &[u8]) -> Result<RgbaImage, String> {
    check(reader, bytes)?;
    let mut file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    let (width, height) = file.size();
    let shown = shown(&file.file.layers);
    let cels = &file.file.frames[0].cels;
    file.frames[0].cels.retain(|cel| shown[cel.layer_index]);
    let lift = |layer: usize| cels[layer].as_ref().map_or(0, |cel| isize::from(cel.z_index));
    file.frames[0].cels.sort_by_key(|cel| {
        (cel.layer_index as isize + lift(cel.layer_index), lift(cel.layer_index))
    });
    for (layer, cel) in file.layers.iter_mut().zip(cels) {
        let opacity = cel.as_ref().map_or(255, |cel| u16::from(cel.opacity));
        layer.opacity = ((u16::from(layer.opacity) * opacity + 127) / 255) as u8;
    }
    let mut sizes = file.frames[0].cels.iter().map(|cel| cel.size).chain([(width, height)]);
    sizes.try_for_each(|(width, height)| images::reserve(reader, width.into(), height.into()))?;
    // Blending takes it for granted that each cel can be unpacked.
    for cel in &file.frames[0].cels {
        let mut pixels = RgbaImage::new(cel.size.0.into(), cel.size.1.into());
        file.load_image(cel.image_index, &mut pixels)
            .map_err(|error| format!("{DAMAGED} ({error})"))?;
    }
    // In a background layer, the palette's transparent entry is a colour like any other.
    let is_backed =
        shown.first() == Some(&true) && file.file.layers[0].flags.bits() & BACKGROUND != 0;
    let backing = file.file.palette.as_ref().filter(|_| is_backed).map_or([0; 4], |palette| {
        let color = palette.colors[usize::from(file.file.header.transparent_index)];
        [color.red, color.green, color.blue, 255]
    });
    let mut pixels = RgbaImage::from_pixel(width.into(), height.into(), backing.into());
    for cel in std::mem::take(&mut file.frames[0].cels) {
        file.frames[0].cels = vec![cel];
        let mode = &mut file.layers[cel.layer_index].blend_mode;
        let Some(blend) = blend::of(*mode) else {
            file.render_frame(0, &mut pixels, &LayerSelection::All).map_err(|_| DAMAGED)?;
            continue;
        };
        *mode = BlendMode::Normal;
        images::reserve(reader, pixels.width(), pixels.height())?;
        let mut layer = RgbaImage::new(pixels.width(), pixels.height());
        file.render_frame(0, &mut layer, &LayerSelection::All).map_err(|_| DAMAGED)?;
        blend::paint(&mut pixels, &layer, blend);
    }
    Ok(pixels)
}

/// Refuses what the loader would draw wrongly, or stumble over.
fn check(reader: &Reader, bytes: &[u8]) -> Result<(), String> {
    let file = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
    let mut layers = 0;
    for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(LayerChunk { layer_type: LayerType::Tilemap, name, .. }) => {
                return Err(format!(
                    "its layer {name:?} is a tilemap: convert that to a plain layer"
                ));
            }
            Chunk::Layer(
                LayerChunk { layer_type: LayerType::Unknown(_), name, .. }
                | LayerChunk { blend_mode: BlendMode::Unknown(_), name, .. },
            ) => return Err(format!("its layer {name:?} is of an unknown kind")),
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers => return Err(DAMAGED.into()),
            Chunk::Cel(cel) => {
                if let CelContent::Image(image) = &cel.content
                    && !image.compressed
                    && file.header.color_depth == ColorDepth::Rgba
                    && image.data.len() != usize::from(image.width) * usize::from(image.height) * 4
                {
                    return Err(DAMAGED.into());
                }
            }
            _ => {}
        }
    }
    // The loader keeps a place for each layer in each frame.
    let places = limits::times(layers, limits::times(file.frames.len(), 64));
    reader.afford(places, "so many frames and layers").ok_or(DAMAGED.into())
}

/// Whether each layer is a part of the picture: it and its groups are visible, and it is not just
/// there to be traced.
fn shown(layers: &[LayerChunk]) -> Vec<bool> {
    let mut groups = Vec::new();
    let is_shown = |layer: &LayerChunk| {
        groups.truncate(layer.child_level.into());
        groups.push(layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE);
        groups.iter().all(|&is_shown| is_shown)
    };
    layers.iter().map(is_shown).collect()
}
