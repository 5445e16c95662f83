//! An occluder's keys.

use glam::Vec2;
use gloaming_scene::{Handle, Occluder, Projection, Scene, Shape, Sprite};

use crate::{
    keys::{Keys, set_fields},
    values::words,
};

#[derive(Clone, Copy)]
enum Kind {
    Box,
    Cylinder,
    Polygon,
    Chain,
    Alpha,
}

words!(Kind {
    "box" => Box, "cylinder" => Cylinder, "polygon" => Polygon, "chain" => Chain, "alpha" => Alpha,
} later "roof");

/// Reads all but an occluder's name, shape and place.
pub fn read_substance(keys: &Keys, occluder: &mut Occluder) {
    set_fields!(keys, occluder; height, self_shadow, penetration, color, mask, enabled);
    keys.check(occluder.validate());
}

/// Reads an occluder, which is several where a sprite's alpha has several parts.
pub fn read(
    keys: &Keys,
    scene: &Scene,
    attach: Option<Handle<Sprite>>,
    projection: Projection,
) -> Vec<Occluder> {
    let mut model = Occluder { attach, ..Occluder::cylinder(1.0) };
    set_fields!(keys, model; position, rotation);
    read_substance(keys, &mut model);
    let one = |shape: Option<Shape>| Vec::from_iter(shape);
    let shapes = match keys.get("shape").or((!keys.has("shape")).then_some(Kind::Box)) {
        Some(Kind::Box) => one(keys.need("size").map(|size| Shape::Box { size })),
        Some(Kind::Cylinder) => one(keys.need("radius").map(|radius| Shape::Cylinder { radius })),
        Some(Kind::Polygon) => {
            let holes = keys.get("holes").unwrap_or_default();
            one(keys.need("points").map(|points| Shape::Polygon { points, holes }))
        }
        Some(Kind::Chain) => one(keys.need("points").map(|points| Shape::Chain { points })),
        Some(Kind::Alpha) => trace(keys, scene, attach, projection).unwrap_or_default(),
        None => {
            keys.skip(&["size", "radius", "points", "holes", "threshold", "tolerance"]);
            Vec::new()
        }
    };
    keys.refuse(&["size"], "is only for shape = \"box\"");
    keys.refuse(&["radius"], "is only for shape = \"cylinder\"");
    keys.refuse(&["points"], "is only for shape = \"polygon\" or \"chain\"");
    keys.refuse(&["holes"], "is only for shape = \"polygon\"");
    keys.refuse(&["threshold", "tolerance"], "is only for shape = \"alpha\"");
    let occluders = shapes.into_iter().map(|shape| Occluder { shape, ..model.clone() });
    occluders.inspect(|occluder| keys.check(occluder.validate())).collect()
}

/// The outlines of a sprite's first frame, placed so that they lie under its picture.
fn trace(
    keys: &Keys,
    scene: &Scene,
    attach: Option<Handle<Sprite>>,
    projection: Projection,
) -> Option<Vec<Shape>> {
    let threshold: u8 = keys.get("threshold").unwrap_or(128);
    let tolerance: f32 = keys.get("tolerance").unwrap_or(0.5);
    if tolerance < 0.0 {
        keys.fault("tolerance", "must not be negative");
    }
    let Some(sprite) =
        attach.and_then(|sprite| scene.get(sprite)).filter(|sprite| sprite.art.image.is_some())
    else {
        keys.fault(
            "shape",
            "\"alpha\" needs a sprite with an image: use [[sprite.occluder]] or `attach`",
        );
        return None;
    };
    let (image, region) =
        sprite.art.frame(sprite.art.animation.as_ref().map_or(0.0, |animation| animation.start));
    let image = scene.get(image?)?;
    let region = Some(region.unwrap_or(image.whole())).filter(|region| region.fits(image))?;
    let frame_size = region.size.as_vec2();
    let picture_from_unit = sprite.picture_from_unit(frame_size);
    let uncarry = sprite.carrying().try_inverse()?;
    let place = |pixel: &mut Vec2| {
        let unit = *pixel / frame_size;
        let unit = Vec2::select(glam::BVec2::new(sprite.flip_x, sprite.flip_y), 1.0 - unit, unit);
        *pixel = uncarry * projection.ground_from_picture(picture_from_unit.transform_point2(unit));
    };
    let mut shapes = gloaming_bake::outline(image, region, threshold, tolerance.max(0.0));
    for shape in &mut shapes {
        if let Shape::Polygon { points, holes } = shape {
            points.iter_mut().chain(holes.iter_mut().flatten()).for_each(place);
        }
    }
    Some(shapes)
}
