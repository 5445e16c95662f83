//! LDtk levels against a plain painter that follows the format's own description.

use std::path::Path;

use gloaming_formats::{Disk, Options, Source, load, load_image};
use gloaming_scene::{
    Color, Image,
    glam::{IVec2, UVec2, Vec2, Vec4, ivec2, vec2},
};
use serde_json::Value;

use crate::kit::*;

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn number(json: &Value) -> f32 {
    json.as_f64().unwrap_or(1.0) as f32
}

fn pair(json: &Value) -> Vec2 {
    vec2(number(&json[0]), number(&json[1]))
}

fn color(json: &Value) -> [u8; 4] {
    json.as_str().unwrap().parse::<Color>().unwrap().to_bytes()
}

/// Paints a level's background, cells and tiles one after another. `nudge` moves the place where
/// a scaled background is sampled.
pub fn paint(
    source: &dyn Source,
    folder: &Path,
    project: &Value,
    level: &Value,
    nudge: f32,
) -> Image {
    let size = ivec2(number(&level["pxWid"]) as i32, number(&level["pxHei"]) as i32);
    let mut canvas = vec![
        Color::from_bytes(color(&level["__bgColor"])).to_vec4();
        size.element_product() as usize
    ];
    let mut stamp = |corner: Vec2, span: IVec2, opacity: f32, pixel: &dyn Fn(UVec2) -> [u8; 4]| {
        for step in (0..span.element_product()).map(|at| ivec2(at % span.x, at / span.x)) {
            let (at, over) =
                (corner.as_ivec2() + step, Color::from_bytes(pixel(step.as_uvec2())).to_vec4());
            if at.min_element() >= 0 && at.cmplt(size).all() {
                let under: &mut Vec4 = &mut canvas[(at.y * size.x + at.x) as usize];
                *under = under.lerp(over.with_w(1.0), over.w * opacity);
            }
        }
    };
    let image = |path: &Value| Some(load_image(source, &folder.join(path.as_str()?)).unwrap());
    if let Some(image) = image(&level["bgRelPath"]) {
        let (placing, crop) = (&level["__bgPos"], &level["__bgPos"]["cropRect"]);
        let (scale, span) = (pair(&placing["scale"]), vec2(number(&crop[2]), number(&crop[3])));
        stamp(pair(&placing["topLeftPx"]), (span * scale).round().as_ivec2(), 1.0, &|at| {
            let at = pair(crop) + (at.as_vec2() + 0.5) / scale + nudge;
            image.pixel(at.x as u32, at.y as u32)
        });
    }
    let find =
        |all: &'_ Value, key: &str, id: &Value| list(all).iter().find(|it| it[key] == *id).cloned();
    for layer in list(&level["layerInstances"]).iter().rev().filter(|it| it["visible"] != false) {
        let offset = vec2(number(&layer["__pxTotalOffsetX"]), number(&layer["__pxTotalOffsetY"]));
        let (opacity, side) = (number(&layer["__opacity"]), number(&layer["__gridSize"]));
        let Some(tileset) = find(&project["defs"]["tilesets"], "uid", &layer["__tilesetDefUid"])
        else {
            let kind = find(&project["defs"]["layers"], "uid", &layer["layerDefUid"]).unwrap();
            let columns = number(&layer["__cWid"]) as i32;
            for (at, value) in (0..).zip(list(&layer["intGridCsv"])) {
                if let Some(value) = find(&kind["intGridValues"], "value", value) {
                    let corner = offset + ivec2(at % columns, at / columns).as_vec2() * side;
                    stamp(corner, IVec2::splat(side as i32), opacity, &|_| color(&value["color"]));
                }
            }
            continue;
        };
        let (sheet, side) =
            (image(&tileset["relPath"]).unwrap(), number(&tileset["tileGridSize"]) as u32);
        for tile in list(&layer["autoLayerTiles"]).iter().chain(list(&layer["gridTiles"])) {
            let (flips, corner) = (number(&tile["f"]) as u32, pair(&tile["src"]).as_uvec2());
            stamp(
                offset + pair(&tile["px"]),
                IVec2::splat(side as i32),
                opacity * number(&tile["a"]),
                &|at| {
                    let flip = |at, bit| if flips & bit == 0 { at } else { side - 1 - at };
                    sheet.pixel(corner.x + flip(at.x, 1), corner.y + flip(at.y, 2))
                },
            );
        }
    }
    Image::from_fn(size.x as u32, size.y as u32, |x, y| {
        canvas[(y * size.x as u32 + x) as usize].to_array().map(|part| (part * 255.0 + 0.5) as u8)
    })
}

/// How many pixels differ from all of `theirs` by more than rounding.
pub fn differences(ours: &Image, theirs: &[Image]) -> usize {
    assert_eq!(ours.size(), theirs[0].size());
    let differs = |&(at, ours): &(usize, &[u8; 4])| {
        theirs.iter().all(|it| ours.iter().zip(it.pixels()[at]).any(|(a, b)| a.abs_diff(b) > 2))
    };
    ours.pixels().iter().enumerate().filter(differs).count()
}

#[test]
fn every_level_of_every_project_is_drawn_as_it_is_written() {
    let Some(folder) = samples("ldtk") else { return };
    let read =
        |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let mut compared = 0;
    for path in files_in(&folder, &["ldtk"]) {
        let (project, folder) = (read(&path), path.parent().unwrap());
        let worlds = [&project].into_iter().chain(list(&project["worlds"]));
        for level in worlds.flat_map(|world| list(&world["levels"])) {
            let name = level["identifier"].as_str().map(String::from);
            let separate = level["externalRelPath"].as_str().map(|file| read(&folder.join(file)));
            let level = separate.as_ref().unwrap_or(level);
            // An edge between a scaled background's pixels may fall to either side.
            let theirs = [-0.01, 0.01].map(|nudge| paint(&Disk, folder, &project, level, nudge));
            let loaded =
                load(&Disk, &path, &Options { level: name.clone(), ..Options::default() }).unwrap();
            assert_eq!(differences(&picture(&loaded), &theirs), 0, "{path:?} {name:?}");
            compared += 1;
        }
    }
    assert!(compared >= 39, "only {compared} levels");
}
