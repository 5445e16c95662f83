//! An occluder's keys.

use glam::Vec2;
use gloaming_bake::Silhouette;
use gloaming_scene::{Handle, Occluder, Opening, Projection, Ridge, Roof, Scene, Shape, Sprite};

use crate::{
    keys::{Keys, set_fields},
    values::{self, words},
};

const ROOF_KEYS: [&str; 3] = ["ridge", "hip", "flat"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Box,
    Roof,
    Cylinder,
    Polygon,
    Chain,
    Alpha,
}

words!(Kind {
    "box" => Box, "roof" => Roof, "cylinder" => Cylinder, "polygon" => Polygon, "chain" => Chain,
    "alpha" => Alpha,
});
words!(Ridge { "x" => X, "y" => Y });

/// Reads all but an occluder's name, shape and place.
pub fn read_substance(keys: &Keys, occluder: &mut Occluder) {
    set_fields!(keys, occluder; height, self_shadow, penetration, silhouette, merge, hollow, color, mask, enabled);
    if let Some(node) = keys.node("opening") {
        let list = values::items(node).unwrap_or_else(|| std::slice::from_ref(node).into());
        let tables = list.iter().filter_map(|node| Keys::of(keys.reader, "opening", node));
        occluder.openings = tables.filter_map(|keys| read_opening(&keys)).collect();
    }
    keys.check(occluder.validate());
}

fn read_opening(keys: &Keys) -> Option<Opening> {
    let (position, size) = (keys.need("position"), keys.need("size"));
    keys.refuse_unknown();
    let opening = Opening { position: position?, size: size? };
    keys.check(opening.validate());
    opening.validate().is_ok().then_some(opening)
}

/// A roof of a given size.
pub fn read_roof(keys: &Keys, size: Vec2) -> Shape {
    let mut roof = Roof { size, ..Roof::default() };
    set_fields!(keys, roof; ridge, hip, flat);
    Shape::Roof(roof)
}

/// Reads all but an occluder's name and carrier.
pub fn read(
    keys: &Keys,
    scene: &Scene,
    attach: Option<Handle<Sprite>>,
    projection: Projection,
) -> Vec<Occluder> {
    let mut model = Occluder { attach, ..Occluder::cylinder(1.0) };
    set_fields!(keys, model; position, rotation);
    read_substance(keys, &mut model);
    read_shape(keys, scene, &model, projection)
}

/// Gives `model` its shape. That makes several occluders where a sprite's alpha has several parts.
pub fn read_shape(
    keys: &Keys,
    scene: &Scene,
    model: &Occluder,
    projection: Projection,
) -> Vec<Occluder> {
    let one = |shape: Option<Shape>| {
        Vec::from_iter(shape.map(|shape| Occluder { shape, ..model.clone() }))
    };
    let occluders = match keys.get_or("shape", Kind::Box) {
        Some(Kind::Box) => one(keys.need("size").map(|size| Shape::Box { size })),
        Some(Kind::Roof) => {
            keys.skip(&ROOF_KEYS);
            one(keys.need("size").map(|size| read_roof(keys, size)))
        }
        Some(Kind::Cylinder) => one(keys.need("radius").map(|radius| Shape::Cylinder { radius })),
        Some(Kind::Polygon) => {
            let holes = keys.get("holes").unwrap_or_default();
            one(keys.need("points").map(|points| Shape::Polygon { points, holes }))
        }
        Some(Kind::Chain) => one(keys.need("points").map(|points| Shape::Chain { points })),
        Some(Kind::Alpha) => trace(keys, scene, model.clone(), projection),
        None => {
            keys.skip(&["size", "radius", "points", "holes", "threshold", "tolerance"]);
            keys.skip(&ROOF_KEYS);
            Vec::new()
        }
    };
    keys.refuse(&["size"], "is only for shape = \"box\" or \"roof\"");
    keys.refuse(&ROOF_KEYS, "is only for shape = \"roof\"");
    keys.refuse(&["radius"], "is only for shape = \"cylinder\"");
    keys.refuse(&["points"], "is only for shape = \"polygon\" or \"chain\"");
    keys.refuse(&["holes"], "is only for shape = \"polygon\"");
    keys.refuse(&["threshold", "tolerance"], "is only for shape = \"alpha\"");
    occluders.iter().for_each(|occluder| keys.check(occluder.validate()));
    occluders
}

fn trace(keys: &Keys, scene: &Scene, template: Occluder, projection: Projection) -> Vec<Occluder> {
    let mut silhouette = Silhouette { projection, template, ..Silhouette::default() };
    set_fields!(keys, silhouette; threshold, tolerance);
    if silhouette.tolerance < 0.0 {
        keys.fault("tolerance", "must not be negative");
    }
    match silhouette.template.attach.and_then(|sprite| scene.get(sprite)) {
        Some(sprite) => silhouette.occluders(scene, sprite),
        None => {
            keys.fault("shape", "\"alpha\" needs a sprite: use [[sprite.occluder]] or `attach`");
            Vec::new()
        }
    }
}
