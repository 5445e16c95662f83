//! A light's keys.

use gloaming_scene::{Falloff, Light, LightKind, Side};

use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    values::words,
};

const DEFAULT_CONE_ANGLE: f32 = 60.0;

#[derive(Clone, Copy)]
enum Kind {
    Point,
    Cone,
    Chain,
    Image,
}

words!(Kind { "point" => Point, "cone" => Cone, "chain" => Chain, "image" => Image });

/// What a map's object says about a light by how it is drawn.
#[derive(Default)]
pub struct Drawn {
    pub direction: f32,
    pub points: Option<Vec<glam::Vec2>>,
}

/// Reads all but a light's name and place. It gives none if the light is of no use.
pub fn read(keys: &Keys, stage: &mut Stage, drawn: Drawn) -> Option<Light> {
    read_over(Light::default(), keys, stage, drawn)
}

/// As [`read`], for keys that change a light.
pub fn read_over(mut light: Light, keys: &Keys, stage: &mut Stage, drawn: Drawn) -> Option<Light> {
    let kind = read_kind(keys, stage, drawn);
    if let Some(LightKind::Image { .. }) = kind {
        light.falloff = Falloff::Curve(vec![1.0]);
    }
    set_fields!(
        keys, light; range, color, intensity, inner_radius, falloff, enabled, night, window, shadows,
        shadow_strength, source_radius, blend, glow, mask, ignore_carrier,
    );
    keys.set("flicker", &mut light.flicker.amount);
    keys.set("flicker_speed", &mut light.flicker.speed);
    light.flicker.seed = keys.get("flicker_seed").unwrap_or(stage.next_seed());
    if matches!(kind, Some(LightKind::Cone { .. }) | None) {
        light.tilt = keys.get("tilt");
    }
    keys.refuse(&["tilt"], "is only for kind = \"cone\"");
    light.kind = kind.clone().unwrap_or_default();
    keys.check(light.validate());
    kind.and(Some(light))
}

fn read_kind(keys: &Keys, stage: &mut Stage, drawn: Drawn) -> Option<LightKind> {
    let by_default = if drawn.points.is_some() { Kind::Chain } else { Kind::Point };
    let direction = || keys.get("direction").unwrap_or(drawn.direction);
    let kind = match keys.get_or("kind", by_default) {
        Some(Kind::Point) => Some(LightKind::Point),
        Some(Kind::Cone) => Some(LightKind::Cone {
            direction: direction(),
            angle: keys.get("angle").unwrap_or(DEFAULT_CONE_ANGLE),
            softness: keys.get("softness").unwrap_or(Light::CONE_SOFTNESS),
        }),
        Some(Kind::Chain) => {
            let side = keys.get("side").unwrap_or(Side::Both);
            let points =
                drawn.points.filter(|_| !keys.has("points")).or_else(|| keys.need("points"));
            points.map(|points| LightKind::Chain { points, side })
        }
        Some(Kind::Image) => {
            let direction = direction();
            let image = keys.need::<String>("image").and_then(|_| stage.image(keys, "image"));
            image.map(|image| LightKind::Image { image, direction })
        }
        None => {
            keys.skip(&["direction", "angle", "softness", "points", "side", "image"]);
            None
        }
    };
    keys.refuse(&["direction"], "is only for kind = \"cone\" or \"image\"");
    keys.refuse(&["angle", "softness"], "is only for kind = \"cone\"");
    keys.refuse(&["points", "side"], "is only for kind = \"chain\"");
    keys.refuse(&["image"], "is only for kind = \"image\"");
    kind
}
