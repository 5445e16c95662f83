//! The `frames` of art: regions of its image, a count of them, or those of an animated file.

use glam::{UVec2, uvec2};
use gloaming_scene::{Animation, Frame, Handle, Image, Region};

use crate::{
    images::Way,
    keys::{Keys, set_fields},
    limits,
    problems::hint_among,
    reader::{Link, Reader},
    reel::{self, Reel, Tag},
    source::extension,
};

const DEFAULT_FPS: f32 = 10.0;
const MAX_FRAMES: u32 = 65_536;
/// Stands for every frame of a file that has no tag of this name.
const ALL: &str = "all";

/// An animated file, whose frames have been laid out in one image.
pub struct Sheet {
    pub image: Handle<Image>,
    pub frame_size: UVec2,
    /// How long each frame lasts.
    pub seconds: Vec<f32>,
    tags: Vec<Tag>,
}

impl Sheet {
    /// For a map of other art, `count` is how many frames that has.
    pub fn read(
        reader: &Reader,
        link: &Link,
        count: Option<usize>,
        add: impl FnOnce(Image) -> Handle<Image>,
    ) -> Option<Self> {
        let refuse = |cause| reader.refuse(link, cause);
        let reel = match count.and_then(|_| held_still(reader, link)) {
            Some(still) => still,
            None => {
                Reel::decode(reader, &reader.bytes(link)?, Way::seen(link)).map_err(refuse).ok()?
            }
        };
        let image = reel.sheet(reader, count.unwrap_or(reel.frames.len())).map_err(refuse).ok()?;
        let seconds = reel.frames.iter().map(|frame| frame.1).collect();
        Some(Self { image: add(image), frame_size: reel.frame_size(), seconds, tags: reel.tags })
    }

    /// Plays the tag that `frames` names, showing a `part` of each frame or else all of it.
    pub fn play(&self, keys: &Keys, part: Option<Region>) -> Option<Animation> {
        let (name, count) = (keys.get::<String>("frames")?, self.seconds.len());
        let frames = 0..=count - 1;
        let all =
            Tag { name: ALL.into(), frames, is_reversed: false, bounces: false, passes: None };
        let tags = || self.tags.iter().chain([&all]);
        let Some(tag) = tags().find(|tag| tag.name == name) else {
            let hint = hint_among(&name, tags().map(|tag| tag.name.as_str()).collect());
            keys.fault("frames", format!("names no tag {name:?} of the image: {hint}"));
            return None;
        };
        if *tag.frames.end() >= count || tag.order().nth(MAX_FRAMES as usize).is_some() {
            let rule =
                format!("names a tag that runs past the image's end, or {MAX_FRAMES} frames");
            keys.fault("frames", rule);
            return None;
        }
        let frames = tag.order().map(|index| {
            let whole = reel::place(index, count, self.frame_size);
            let within = |part: Region| Region { corner: whole.corner + part.corner, ..part };
            (part.map_or(whole, within), self.seconds[index])
        });
        Some(animate(keys, frames.collect(), tag.passes.is_none()))
    }
}

/// A PNG that the source holds may be one that an editor has not saved yet.
fn held_still(reader: &Reader, link: &Link) -> Option<Reel> {
    let image = reader.held_image(link).filter(|_| extension(&link.path) == "png")?;
    Some(Reel { frames: vec![(image, 0.0)], tags: Vec::new() })
}

/// Plays regions of an image.
pub fn of_regions(keys: &Keys, regions: Vec<Region>) -> Animation {
    animate(keys, regions.into_iter().map(|region| (region, 1.0 / DEFAULT_FPS)).collect(), true)
}

/// A number of frames from `first` rightwards, and on from the left of the next row.
pub fn count_off(keys: &Keys, image: &Image, first: Option<Region>) -> Option<Vec<Region>> {
    let count: u32 = keys.get("frames")?;
    if !(1..=MAX_FRAMES).contains(&count) {
        keys.fault("frames", format!("must be from 1 to {MAX_FRAMES}"));
        return None;
    }
    let UVec2 { x: width, y: height } = image.size();
    if first.is_none() && width % count != 0 {
        keys.fault(
            "frames",
            format!("must divide the image's width of {width}, or come with a `region`"),
        );
        return None;
    }
    let first = Some(first.unwrap_or(Region::new(0, 0, width / count, height)))
        .filter(|first| first.fits(image));
    let next = |&Region { corner, size }: &Region| {
        let wraps = corner.x + 2 * size.x > width;
        let corner = if wraps { uvec2(0, corner.y + size.y) } else { corner + size.with_y(0) };
        Some(Region { corner, size })
    };
    Some(std::iter::successors(Some(first?), next).take(count as usize).collect())
}

/// Each frame has its seconds, unless there is an `fps`.
fn animate(keys: &Keys, frames: Vec<(Region, f32)>, looping: bool) -> Animation {
    let fps: Option<f32> = keys.get("fps");
    if fps.is_some_and(|fps| fps < 1e-6) {
        keys.fault("fps", "must be above 0");
    }
    keys.reader.spend(limits::times(frames.len(), size_of::<Frame>() as u64), "these frames");
    let frames = frames.into_iter().map(|(region, own)| Frame {
        image: None,
        region,
        seconds: fps.map_or(own, |fps| 1.0 / fps.max(1e-6)),
    });
    let mut animation = Animation { looping, ..Animation::new(frames) };
    set_fields!(keys, animation; looping, start);
    animation
}
