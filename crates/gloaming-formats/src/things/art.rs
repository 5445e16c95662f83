//! The keys that say what a sprite or tile shows, and how it answers to light.

use glam::{BVec2, UVec2};
use gloaming_bake::Normals;
use gloaming_scene::{Art, Handle, Image, Region};

use super::frames;
use crate::{
    auto_normals,
    keys::{Keys, set_fields},
    stage::Stage,
    tree::Value,
};

/// Reads the filter, and the maps for the light.
pub fn read_surface(keys: &Keys, stage: &mut Stage, art: &mut Art) {
    read_surface_with(keys, stage, art, |stage, key| stage.image(keys, key));
}

fn read_surface_with(
    keys: &Keys,
    stage: &mut Stage,
    art: &mut Art,
    read_map: impl Fn(&mut Stage, &'static str) -> Option<Handle<Image>>,
) {
    set_fields!(keys, art; filter);
    let material = &mut art.material;
    set_fields!(keys, material; normal_y, normal_strength, specular, shininess, painterly);
    let normal_map = match auto_normals::read(keys) {
        Some(recipe) => Some(stage.auto_normals(recipe)),
        None => read_map(stage, "normal_map"),
    };
    material.normal_map = normal_map.or(material.normal_map);
    for (key, map) in
        [("specular_map", &mut material.specular_map), ("emissive_map", &mut material.emissive_map)]
    {
        *map = read_map(stage, key).or(*map);
    }
}

/// Reads an image, the part of it that is shown, and its surface.
/// `adapt` suits a normal map that is to be made to the art's use.
pub fn read(keys: &Keys, stage: &mut Stage, adapt: impl FnOnce(&mut Normals)) -> Art {
    let is_tagged = keys.peek("frames").is_some_and(|node| node.text().is_some());
    let mut art = if is_tagged { read_animated(keys, stage) } else { read_cut(keys, stage) };
    keys.refuse(&["fps", "looping", "start"], "needs `frames`");
    stage.claim_normals(&mut art, adapt);
    art
}

/// Art whose frames, if it has any, are parts of one picture.
fn read_cut(keys: &Keys, stage: &mut Stage) -> Art {
    let mut art = Art { image: stage.image(keys, "image"), ..Art::default() };
    read_surface(keys, stage, &mut art);
    check_has_image(keys);
    let image = art.image.and_then(|image| stage.scene.get(image));
    let size = image.map(Image::size);
    art.region = read_region(keys, size);
    if let Some(listed) = keys.node("frames").map(|node| matches!(node.value, Value::List(_))) {
        let regions = match listed {
            true => keys.get("frames"),
            false => image.and_then(|image| frames::count_off(keys, image, art.region)),
        };
        regions.iter().flatten().for_each(|&region| _ = check_fit(keys, "frames", region, size));
        if regions.as_ref().is_some_and(Vec::is_empty) {
            keys.fault("frames", "needs at least one frame");
        }
        art.animation = Some(frames::of_regions(keys, regions.unwrap_or_default()));
    }
    art
}

/// Art whose frames are those of its file. Its maps are laid out in the same way.
fn read_animated(keys: &Keys, stage: &mut Stage) -> Art {
    let sheet = stage.sheet(keys, "image", None);
    let mut art = Art { image: sheet.as_ref().map(|it| it.image), ..Art::default() };
    let count = sheet.as_ref().map(|it| it.seconds.len());
    read_surface_with(keys, stage, &mut art, |stage, key| {
        Some(stage.sheet(keys, key, count)?.image)
    });
    check_has_image(keys);
    let part = read_region(keys, sheet.as_ref().map(|it| it.frame_size));
    art.animation = sheet.and_then(|it| it.play(keys, part));
    if art.animation.is_none() {
        keys.skip(&["frames", "fps", "looping", "start"]);
    }
    art
}

fn check_has_image(keys: &Keys) {
    if !keys.has("image") {
        keys.refuse(&["region", "frames"], "needs an `image`");
        if auto_normals::is_asked_for(keys) {
            keys.fault("normal_map", "needs an `image` to be made from");
        }
    }
}

fn read_region(keys: &Keys, image_size: Option<UVec2>) -> Option<Region> {
    keys.get("region").filter(|&region| check_fit(keys, "region", region, image_size))
}

fn check_fit(keys: &Keys, key: &str, region: Region, image_size: Option<UVec2>) -> bool {
    let too_small = image_size.filter(|&size| !region.lies_within(size));
    if let Some(UVec2 { x, y }) = too_small {
        keys.fault(key, format!("must have an area and lie within the {x}×{y} image"));
    }
    too_small.is_none()
}

/// Art that repeats has no outline at the sides where it meets itself.
pub fn adapt_to_repeat(recipe: &mut Normals, repeat: BVec2) {
    recipe.seamless |= repeat.all();
    recipe.open_edges |= repeat.any();
}
