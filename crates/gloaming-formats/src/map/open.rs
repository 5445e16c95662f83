//! Reads a map of any format.

use crate::{ldtk, reader::Link, source::extension, stage::Stage, tiled::Map};

/// Only its images go into the scene.
pub fn open(stage: &mut Stage, link: &Link, level: Option<&str>) -> Option<Map> {
    let cause = match extension(&link.path).as_str() {
        end @ ("tmx" | "tmj" | "json" | "ldtk") => {
            if end == "ldtk" || stage.projects.contains_key(&link.path) {
                return ldtk::read(stage, link, None, level);
            }
            let bytes = stage.reader.bytes(link)?;
            match level {
                _ if end == "json" && ldtk::is_project(&bytes) => {
                    return ldtk::read(stage, link, Some(bytes), level);
                }
                Some(_) => "a Tiled map has no levels to choose from",
                None => return Map::read(stage, link, bytes),
            }
        }
        "ldtkl" => "it is one level's file: open its .ldtk project, and choose the level",
        "gltf" | "glb" => "it is a model and not a map: use [[model]]",
        _ if link.named_at.is_some() => "a map's name must end in .tmx, .tmj, .json or .ldtk",
        _ => {
            "its name must end in .toml for a scene, .tmx, .tmj, .json or .ldtk for a map, or .gltf or .glb for a model"
        }
    };
    stage.reader.refuse(link, cause);
    None
}
