//! The keys that say what a sprite or tile shows, and how it answers to light.

use glam::{BVec2, UVec2, uvec2};
use gloaming_bake::Normals;
use gloaming_scene::{Animation, Art, Frame, Image, Region};

use crate::{
    auto_normals,
    keys::{Keys, set_fields},
    limits,
    stage::Stage,
    tree::Value,
};

const DEFAULT_FPS: f32 = 10.0;
const MAX_FRAMES: u32 = 65_536;

/// Reads the filter, and the maps for the light.
pub fn read_surface(keys: &Keys, stage: &mut Stage, art: &mut Art) {
    set_fields!(keys, art; filter);
    let material = &mut art.material;
    set_fields!(keys, material; normal_y, normal_strength, specular, shininess, painterly);
    let normal_map = match auto_normals::read(keys) {
        Some(recipe) => Some(stage.auto_normals(recipe)),
        None => stage.image(keys, "normal_map"),
    };
    material.normal_map = normal_map.or(material.normal_map);
    for (key, map) in
        [("specular_map", &mut material.specular_map), ("emissive_map", &mut material.emissive_map)]
    {
        *map = stage.image(keys, key).or(*map);
    }
}

/// Reads an image, the part of it that is shown, and its surface.
/// `adapt` suits a normal map that is to be made to the art's use.
pub fn read(keys: &Keys, stage: &mut Stage, adapt: impl FnOnce(&mut Normals)) -> Art {
    let mut art = Art { image: stage.image(keys, "image"), ..Art::default() };
    read_surface(keys, stage, &mut art);
    if !keys.has("image") {
        keys.refuse(&["region", "frames"], "needs an `image`");
        if auto_normals::is_asked_for(keys) {
            keys.fault("normal_map", "needs an `image` to be made from");
        }
    }
    let image = art.image.and_then(|image| stage.scene.get(image));
    let check_fit = |key, region: Region| {
        if let Some(image) = image.filter(|image| !region.fits(image)) {
            let UVec2 { x, y } = image.size();
            keys.fault(key, format!("must have an area and lie within the {x}×{y} image"));
        }
    };
    set_fields!(keys, art; region);
    art.region.into_iter().for_each(|region| check_fit("region", region));
    if let Some(listed) = keys.node("frames").map(|node| matches!(node.value, Value::List(_))) {
        let regions = match listed {
            true => keys.get("frames"),
            false => image.and_then(|image| count_off(keys, image, art.region)),
        };
        regions.iter().flatten().for_each(|&region| check_fit("frames", region));
        if regions.as_ref().is_some_and(Vec::is_empty) {
            keys.fault("frames", "needs at least one frame");
        }
        art.animation = Some(animate(keys, regions.unwrap_or_default()));
    }
    keys.refuse(&["fps", "looping", "start"], "needs `frames`");
    stage.claim_normals(&mut art, adapt);
    art
}

/// Art that repeats has no outline at the sides where it meets itself.
pub fn adapt_to_repeat(recipe: &mut Normals, repeat: BVec2) {
    recipe.seamless |= repeat.all();
    recipe.open_edges |= repeat.any();
}

/// A number of frames from `first` rightwards, and on from the left of the next row.
fn count_off(keys: &Keys, image: &Image, first: Option<Region>) -> Option<Vec<Region>> {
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

fn animate(keys: &Keys, regions: Vec<Region>) -> Animation {
    let fps = keys.get("fps").unwrap_or(DEFAULT_FPS);
    if fps < 1e-6 {
        keys.fault("fps", "must be above 0");
    }
    keys.reader.spend(limits::times(regions.len(), size_of::<Frame>() as u64), "these frames");
    let seconds = 1.0 / fps.max(1e-6);
    let mut animation =
        Animation::new(regions.into_iter().map(|region| Frame { image: None, region, seconds }));
    set_fields!(keys, animation; looping, start);
    animation
}
