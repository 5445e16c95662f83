//! Aseprite's own files. The loader only parses them: its drawing knows no tilemaps or groups, gets
//! some blends wrong, and panics on damage.

mod blend;
mod cel;

use aseprite_loader::binary::{
    chunk::Chunk,
    chunks::{
        cel::{CelChunk, CelContent},
        layer::{LayerChunk, LayerType},
        tags::AnimationDirection::{PingPong, PingPongReverse, Reverse},
    },
    color_depth::ColorDepth,
    palette::{Palette, create_palette},
    raw_file::{RawFile, parse_raw_file},
};
use glam::{I64Vec2, UVec2, i64vec2, uvec2};
use gloaming_scene::Image;
use rustc_hash::FxHashMap;

use self::{
    blend::Blend,
    cel::{Cel, Tileset, Unpacker},
};
use crate::{
    images, limits,
    reader::Reader,
    reel::{Reel, Tag},
    tree::MAX_DEPTH,
};

const DAMAGED: &str = "the image is damaged or cut off";
/// The bits of a file's flags.
const HAS_OPACITIES: u32 = 1;
const BLENDS_GROUPS: u32 = 2;
/// The bits of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// At `most` so many frames, with their visible layers blended.
pub fn decode(reader: &Reader, bytes: &[u8], most: usize) -> Result<Reel, String> {
    let file = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
    let (painter, count) = (Painter::new(reader, &file)?, file.frames.len().min(most));
    let places = limits::times(painter.layers.len(), limits::times(count, 64));
    reader.spend(places, "so many frames and layers").ok_or(DAMAGED)?;
    let frames = (0..count).map(|frame| {
        let pixels = painter.paint(frame, None)?.into_flattened();
        let image = Image::new(painter.size.x, painter.size.y, pixels).map_err(|_| DAMAGED)?;
        Ok((image, f32::from(file.frames[frame].duration) / 1000.0))
    });
    let tags = chunks(&file).flat_map(|chunk| match chunk {
        Chunk::Tags(chunk) => &chunk.tags[..],
        _ => &[],
    });
    let tags = tags.map(|tag| Tag {
        name: tag.name.into(),
        frames: usize::from(*tag.frames.start())..=usize::from(*tag.frames.end()),
        is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
        bounces: matches!(tag.animation_direction, PingPong | PingPongReverse),
        passes: Some(tag.animation_repeat.into()).filter(|&passes| passes > 0),
    });
    Ok(Reel { frames: frames.collect::<Result<_, String>>()?, tags: tags.collect() })
}

fn chunks<'a>(file: &'a RawFile<'a>) -> impl Iterator<Item = &'a Chunk<'a>> {
    file.frames.iter().flat_map(|frame| &frame.chunks)
}

struct Painter<'a> {
    size: UVec2,
    unpacker: Unpacker<'a>,
    layers: Vec<&'a LayerChunk<'a>>,
    /// The layers that are seen, by the group that they are blended within.
    members: Members,
    tilesets: FxHashMap<u32, Tileset>,
    /// By frame and layer.
    cels: FxHashMap<(usize, usize), &'a CelChunk<'a>>,
    /// What lies behind every layer.
    backing: [u8; 4],
}

impl<'a> Painter<'a> {
    fn new(reader: &'a Reader<'a>, file: &'a RawFile<'a>) -> Result<Self, String> {
        let header = &file.header;
        let palette = match header.color_depth {
            ColorDepth::Indexed => create_palette(header, &file.frames).map_err(|_| DAMAGED)?,
            _ => Palette::default(),
        };
        let clear = palette.colors[usize::from(header.transparent_index)];
        let unpacker = Unpacker { reader, depth: header.color_depth, palette };
        let (mut layers, mut tilesets) = (Vec::new(), FxHashMap::default());
        for chunk in chunks(file) {
            match chunk {
                Chunk::Layer(layer) => layers.push(layer),
                Chunk::Tileset(set) => drop(tilesets.insert(set.id, unpacker.tileset(set)?)),
                _ => {}
            }
        }
        let cels = file.frames.iter().enumerate().flat_map(|(index, frame)| {
            frame.cels().map(move |cel| ((index, cel.layer_index.into()), cel))
        });
        // In a background layer, the palette's transparent entry is a colour like any other.
        let is_backed = header.color_depth == ColorDepth::Indexed
            && layers.first().is_some_and(|it| is_shown(it) && it.flags.bits() & BACKGROUND != 0);
        Ok(Self {
            size: uvec2(header.width.into(), header.height.into()),
            members: members(&layers, header.flags)?,
            cels: cels.collect(),
            backing: if is_backed { [clear.red, clear.green, clear.blue, 255] } else { [0; 4] },
            unpacker,
            layers,
            tilesets,
        })
    }

    /// The layers of a group, or all of them.
    fn paint(&self, frame: usize, group: Option<usize>) -> Result<Vec<[u8; 4]>, String> {
        images::reserve(self.unpacker.reader, self.size.x, self.size.y)?;
        let blank = if group.is_none() { self.backing } else { [0; 4] };
        let mut canvas = vec![blank; self.size.element_product() as usize];
        let mut members = self.members.get(&group).cloned().unwrap_or_default();
        members.sort_by_cached_key(|&(layer, _)| {
            let lift = self.cels.get(&(frame, layer)).map_or(0, |cel| isize::from(cel.z_index));
            (layer as isize + lift, lift)
        });
        for (layer, blend) in members {
            if self.layers[layer].layer_type == LayerType::Group {
                let cel = Cel::Pixels { size: self.size, pixels: self.paint(frame, Some(layer))? };
                self.stamp(&mut canvas, &cel, I64Vec2::ZERO, blend)?;
            } else if let Some(chunk) = self.cels.get(&(frame, layer)) {
                let corner = i64vec2(chunk.x.into(), chunk.y.into());
                self.stamp(
                    &mut canvas,
                    &self.cel(chunk, layer)?,
                    corner,
                    blend.faded(chunk.opacity),
                )?;
            }
        }
        Ok(canvas)
    }

    fn cel(&self, chunk: &CelChunk, layer: usize) -> Result<Cel<'_>, String> {
        let tileset = self.layers[layer].tileset_index.and_then(|id| self.tilesets.get(&id));
        match chunk.content {
            CelContent::LinkedCel { frame_position } => {
                let linked = self.cels.get(&(frame_position.into(), layer)).ok_or(DAMAGED)?;
                self.unpacker.cel(&linked.content, tileset)
            }
            _ => self.unpacker.cel(&chunk.content, tileset),
        }
    }

    fn stamp(
        &self,
        canvas: &mut [[u8; 4]],
        cel: &Cel,
        corner: I64Vec2,
        blend: Blend,
    ) -> Result<(), String> {
        let [first, end] = [corner, corner + cel.size().as_i64vec2()]
            .map(|at| at.clamp(I64Vec2::ZERO, self.size.as_i64vec2()));
        if let Cel::Tiles { .. } = cel {
            images::spend_pixels(self.unpacker.reader, (end - first).element_product() as u64)?;
        }
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| i64vec2(x, y))) {
            let pixel = &mut canvas[(at.y * i64::from(self.size.x) + at.x) as usize];
            *pixel = blend.apply(*pixel, cel.pixel((at - corner).as_uvec2()));
        }
        Ok(())
    }
}

/// Layers and their blends, by the index of their group.
type Members = FxHashMap<Option<usize>, Vec<(usize, Blend)>>;

/// A reference layer is only there to be traced.
fn is_shown(layer: &LayerChunk) -> bool {
    layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE
}

/// The layers that are seen, by the group that they are blended within. Unless the file's `flags`
/// say otherwise, a group only hides or shows its layers.
fn members(layers: &[&LayerChunk], flags: u32) -> Result<Members, String> {
    let (mut members, mut groups) = (Members::default(), Vec::<usize>::new());
    let blends_groups = flags & BLENDS_GROUPS != 0;
    for (index, layer) in layers.iter().enumerate() {
        groups.truncate(layer.child_level.into());
        let is_group = layer.layer_type == LayerType::Group;
        let is_seen = is_shown(layer) && groups.iter().all(|&group| is_shown(layers[group]));
        if is_seen && (blends_groups || !is_group) {
            let opacity = if flags & HAS_OPACITIES == 0 { 255 } else { layer.opacity };
            let blend = Blend::new(layer.blend_mode, opacity)
                .filter(|_| !matches!(layer.layer_type, LayerType::Unknown(_)))
                .ok_or_else(|| format!("its layer {:?} is of an unknown kind", layer.name))?;
            let group = groups.last().copied().filter(|_| blends_groups);
            members.entry(group).or_default().push((index, blend));
        }
        groups.extend(is_group.then_some(index));
        if groups.len() > MAX_DEPTH {
            return Err(format!("its groups nest more than {MAX_DEPTH} deep"));
        }
    }
    Ok(members)
}
