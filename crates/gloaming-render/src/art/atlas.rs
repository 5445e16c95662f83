//! Every image that is drawn, in the pages of one texture array, so that no draw is ever split.

use etagere::{AtlasAllocator, size2};
use gloaming_scene::{
    Handle, Image, Region, Scene,
    glam::{IVec2, UVec2, uvec2},
};
use rustc_hash::FxHashMap;

use crate::{
    RenderError,
    resources::{bytes_of, create_texture},
};

/// A page is a little over a power of two, which sheets often are. Rows of just that length would
/// also all fall on the same few lines of a processor's cache.
const LEAST_SIDE: u32 = 258;
const LARGEST_SIDE: u32 = LEAST_SIDE * 8;
/// The largest on a device that has no more than WebGL2 promises.
const PROMISED_SIDE: u32 = 2032;
/// GL takes a texture of one layer for no array, and one of a multiple of six for cubes.
const PAGE_COUNTS: [u32; 14] = [2, 4, 8, 11, 16, 22, 32, 44, 64, 88, 128, 160, 200, 256];
/// When the atlas is packed afresh, it makes room for what was drawn within this many frames.
const RECENT_FRAMES: u64 = 300;
/// It then has as much room again as those images take, up to this many pixels.
const MOST_SLACK: u64 = 1 << 25;

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub size: UVec2,
    corner: UVec2,
    page: u32,
    /// How many pages it spans, across and down.
    parts: UVec2,
    pub opaque: bool,
    /// Whether any pixel is neither opaque nor clear.
    pub translucent: bool,
}

impl Slot {
    /// What `locate` takes in WGSL. The top half of the second word is left free.
    pub fn words(&self) -> [u32; 2] {
        [self.corner.x | self.corner.y << 16, self.page | self.parts.x << 12]
    }

    pub fn is_split(&self) -> bool {
        self.parts != UVec2::ONE
    }
}

/// An image of a scene, or one that the renderer made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Scene(u64, Handle<Image>),
    Made(u64),
}

struct Entry {
    slot: Option<Slot>,
    size: UVec2,
    version: u64,
    used: u64,
}

pub(crate) struct Atlas {
    device: wgpu::Device,
    queue: wgpu::Queue,
    side: u32,
    largest_side: u32,
    page_count: u32,
    pages: Vec<AtlasAllocator>,
    texture: Option<wgpu::TextureView>,
    entries: FxHashMap<Source, Entry>,
    /// Which entry holds each version of a scene's image.
    holders: FxHashMap<u64, Source>,
    frame: u64,
    /// The frame on which it was last packed afresh.
    repacked: u64,
    full: bool,
    /// Changes whenever an image may have moved.
    pub generation: u64,
    /// The pixels that were uploaded in this frame.
    pub uploaded: u64,
    /// How many textures it has ever made.
    pub created: u64,
}

impl Atlas {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (device, queue) = (device.clone(), queue.clone());
        let (pages, entries, holders) = Default::default();
        let has_room = device.limits().max_texture_dimension_2d >= LARGEST_SIDE;
        Self {
            largest_side: if has_room { LARGEST_SIDE } else { PROMISED_SIDE },
            device,
            queue,
            side: LEAST_SIDE,
            page_count: PAGE_COUNTS[0],
            pages,
            texture: None,
            entries,
            holders,
            frame: 0,
            repacked: 0,
            full: false,
            generation: 0,
            uploaded: 0,
            created: 0,
        }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// Whether an image of a size may span pages.
    pub fn splits(size: UVec2) -> bool {
        size.max_element() >= PROMISED_SIDE
    }

    pub fn bytes(&self) -> u64 {
        self.texture.as_ref().map_or(0, |view| bytes_of(view.texture()))
    }

    pub fn view(&self) -> Option<&wgpu::TextureView> {
        self.texture.as_ref()
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.uploaded = 0;
    }

    /// Lets the GPU fill a new texture while the frame's pipelines are built.
    pub fn end_frame(&self) {
        if self.repacked == self.frame {
            self.queue.submit([]);
        }
    }

    /// Uploads an image if it is new or has changed. It gives `None` for one that is gone, or that
    /// does not fit until [`Self::make_room`].
    pub fn place(&mut self, scene: &Scene, handle: Handle<Image>) -> Option<Slot> {
        let image = scene.get(handle)?;
        self.keep(Source::Scene(scene.id(), handle), image.version(), image)
    }

    /// As [`Self::place`], for an image that never changes and that alone has this `id`.
    pub fn place_made(&mut self, id: u64, image: &Image) -> Option<Slot> {
        self.keep(Source::Made(id), 0, image)
    }

    fn keep(&mut self, key: Source, version: u64, image: &Image) -> Option<Slot> {
        let known = self.entries.get_mut(&key);
        if let Some(entry) = known.filter(|entry| entry.version == version) {
            entry.used = self.frame;
            return entry.slot;
        }
        let before = self.entries.remove(&key).or_else(|| self.take_over(image));
        before.as_ref().map(|before| self.holders.remove(&before.version));
        let slot = match before {
            Some(Entry { slot, version: held, .. }) if held == version => slot,
            _ => self.renew(before, image),
        };
        if matches!(key, Source::Scene(..)) {
            self.holders.insert(version, key);
        }
        self.entries.insert(key, Entry { slot, size: image.size(), version, used: self.frame });
        slot
    }

    /// The entry that a clone of an image had until now, as in a scene that has been read again.
    fn take_over(&mut self, image: &Image) -> Option<Entry> {
        let holder = self.holders.get(&image.version())?;
        self.entries.get(holder).filter(|entry| entry.used < self.frame)?;
        self.entries.remove(holder)
    }

    /// Uploads what differs from an earlier entry.
    fn renew(&mut self, before: Option<Entry>, image: &Image) -> Option<Slot> {
        self.generation += 1;
        let kept = before
            .filter(|before| before.size == image.size())
            .and_then(|before| Some((before.slot?, image.changed_since(before.version))));
        let placed = kept.or_else(|| Some((self.allocate(image.size())?, image.whole())));
        self.full |= placed.is_none();
        placed.filter(|_| !self.full).map(|(slot, changed)| self.upload(slot, image, changed))
    }

    /// If an image did not fit, starts afresh with enough room and says so. The frame must then
    /// place its images again.
    pub fn make_room(&mut self, scene: &Scene) -> Result<bool, RenderError> {
        if !std::mem::take(&mut self.full) {
            return Ok(false);
        }
        let memory = |source: &Source| match *source {
            Source::Scene(id, image) if id == scene.id() => {
                if scene.get(image).is_some() {
                    RECENT_FRAMES
                } else {
                    0
                }
            }
            // Scenes may take turns, or be made anew for each frame.
            Source::Scene(..) => 16,
            // What the renderer makes may be of use for one frame only.
            Source::Made(_) => 2,
        };
        let recent =
            self.entries.iter().filter(|(source, entry)| self.frame - entry.used < memory(source));
        let (area, longest) = recent.fold((0, 0), |(area, longest), (_, Entry { size, .. })| {
            (area + size.as_u64vec2().element_product(), size.max_element().max(longest))
        });
        self.entries.clear();
        self.holders.clear();
        self.pages.clear();
        self.texture = None;
        self.generation += 1;

        let room = |(side, pages): (u32, u32)| u64::from(side.pow(2)) * u64::from(pages);
        // Many a renderer draws one picture, or one level, and never needs more room.
        let slack = if self.frame == 1 { area / 4 } else { area.min(MOST_SLACK) };
        let has_failed = std::mem::replace(&mut self.repacked, self.frame) == self.frame;
        // It shrinks only to a quarter or less, so that it does not swing between two sizes.
        let (before, least) = (room((self.side, self.page_count)), area + slack);
        let least = match has_failed {
            true => least.max(before + 1),
            false if least < before / 4 => least,
            false => least.max(before),
        };
        let most_pages = self.device.limits().max_texture_array_layers;
        let small = [1, 2, 4].map(|times| (LEAST_SIDE * times, PAGE_COUNTS[0]));
        let large = PAGE_COUNTS.into_iter().filter(|&pages| pages <= most_pages);
        let mut shapes = (small.into_iter().filter(|shape| longest < shape.0))
            .chain(large.map(|pages| (self.largest_side, pages)));
        let largest = shapes.clone().last().filter(|_| !has_failed);
        let shape = shapes.find(|&shape| room(shape) >= least).or(largest);
        (self.side, self.page_count) = shape.unwrap_or(small[0]);
        shape.map(|_| true).ok_or(RenderError::TooMany("images"))
    }

    fn allocate(&mut self, size: UVec2) -> Option<Slot> {
        // The last row and column of a page are for images that go on in the next.
        let stride = self.side - 1;
        let parts = size.map(|side| side.div_ceil(stride));
        let slot = |corner, page: usize| Slot {
            size,
            corner,
            page: page as u32,
            parts,
            opaque: false,
            translucent: false,
        };
        let wanted = size2(size.x as i32, size.y as i32);
        if parts == UVec2::ONE {
            let mut places = self.pages.iter_mut().enumerate();
            if let Some((page, found)) =
                places.find_map(|(page, room)| Some((page, room.allocate(wanted)?)))
            {
                return Some(slot(IVec2::from(found.rectangle.min.to_array()).as_uvec2(), page));
            }
        } else if self.side < self.largest_side {
            return None;
        }
        let first = self.pages.len();
        if first as u32 + parts.element_product() > self.page_count {
            return None;
        }
        for (_, size) in split(size, stride) {
            // Whatever is left of a page serves smaller images.
            let mut room = AtlasAllocator::new(size2(stride as i32, stride as i32));
            let taken = size.min(UVec2::splat(stride)).as_ivec2();
            room.allocate(size2(taken.x, taken.y));
            self.pages.push(room);
        }
        Some(slot(UVec2::ZERO, first))
    }

    fn upload(&mut self, mut slot: Slot, image: &Image, changed: Region) -> Slot {
        // A pixel bleeds into its neighbours, which take their colours from theirs.
        let (written, read) = (changed.grown(1, image), changed.grown(2, image));
        let is_whole = read == image.whole();
        let image = if is_whole { image } else { &image.crop(read) };
        let so_far = if is_whole { (true, false) } else { (slot.opaque, slot.translucent) };
        let alphas = image.pixels().iter().map(|pixel| pixel[3]);
        (slot.opaque, slot.translucent) = alphas.fold(so_far, |(opaque, translucent), alpha| {
            (opaque & (alpha == 255), translucent | (alpha.wrapping_add(1) > 1))
        });
        let bled = (!slot.opaque).then(|| bleed(image));
        let bytes = bled.as_deref().map_or(image.bytes(), bytemuck::cast_slice);
        let format = wgpu::TextureFormat::Rgba8Unorm;
        self.created += u64::from(self.texture.is_none());
        let create = || {
            create_texture(&self.device, "atlas", UVec2::splat(self.side), format, self.page_count)
                .view
        };
        let texture = self.texture.get_or_insert_with(create).texture();
        for (page, (part, size)) in (slot.page..).zip(split(slot.size, self.side - 1)) {
            let first = part * (self.side - 1);
            let start = first.max(written.corner);
            let size = (first + size).min(written.end()).saturating_sub(start);
            if size.min_element() == 0 {
                continue;
            }
            self.uploaded += u64::from(size.element_product());
            let (from, to) = (start - read.corner, slot.corner + start - first);
            let origin = wgpu::Origin3d { x: to.x, y: to.y, z: page };
            let layout = wgpu::TexelCopyBufferLayout {
                offset: u64::from(from.y * read.size.x + from.x) * 4,
                bytes_per_row: Some(read.size.x * 4),
                rows_per_image: None,
            };
            let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                bytes,
                layout,
                extent,
            );
        }
        slot
    }
}

/// The column, row and size of each page's part of an image. Neighbours share a line of pixels.
fn split(size: UVec2, stride: u32) -> impl Iterator<Item = (UVec2, UVec2)> {
    let parts = size.map(|side| side.div_ceil(stride));
    let places = (0..parts.y).flat_map(move |y| (0..parts.x).map(move |x| uvec2(x, y)));
    places.map(move |part| (part, (size - part * stride).min(UVec2::splat(stride + 1))))
}

/// Gives clear pixels the colour of a neighbour, so that filtering draws no dark fringe.
pub(crate) fn bleed(image: &Image) -> Vec<[u8; 4]> {
    let (source, width) = (image.pixels(), image.size().x as usize);
    let mut pixels = source.to_vec();
    let rows: Vec<_> = source.chunks(width).collect();
    let has_art = Vec::from_iter(rows.iter().map(|row| row.iter().any(|pixel| pixel[3] != 0)));
    for (y, bled) in pixels.chunks_mut(width).enumerate() {
        if bled.iter().all(|pixel| pixel[3] != 0) {
            continue;
        }
        for near in (y.saturating_sub(1)..rows.len().min(y + 2)).filter(|&near| has_art[near]) {
            // From the left, the middle and the right, with no branch, so that it is vectorised.
            for (to, from) in [(1, 0), (0, 0), (0, 1)] {
                for (pixel, &beside) in bled[to..].iter_mut().zip(&rows[near][from..]) {
                    let [own, beside] = [u32::from_le_bytes(*pixel), u32::from_le_bytes(beside)];
                    let takes = (own >> 24 == 0) & (beside >> 24 != 0);
                    *pixel = if takes { beside & 0xff_ffff } else { own }.to_le_bytes();
                }
            }
        }
    }
    pixels
}
