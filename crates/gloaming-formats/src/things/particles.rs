//! The keys of emitters, debris and fluid.

use glam::Vec2;
use gloaming_scene::{
    Debris, Emitter, EmitterShape, Fluid, Light, ParticleLook, ParticleStyle, Piece, Preset,
};

use super::light;
use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    tree::Value,
    values::{FromNode, words},
};

words!(Preset {
    "fire" => Fire, "smoke" => Smoke, "explosion" => Explosion, "jet" => Jet, "dust" => Dust,
    "sparks" => Sparks, "rain" => Rain, "snow" => Snow, "fireflies" => Fireflies,
});
words!(EmitterShape { "disc" => Disc, "box" => Box, "ball" => Ball });
words!(ParticleLook { "soft" => Soft, "puff" => Puff, "disc" => Disc, "chip" => Chip });

/// Reads all but an emitter's name, carrier and motion. Its keys change those of its preset.
pub fn read_emitter(keys: &Keys, stage: &mut Stage) -> Emitter {
    let mut emitter = keys.get::<Preset>("preset").map(Emitter::from).unwrap_or_default();
    set_fields!(
        keys, emitter; position, scale, shape, extent, count, life, burst, start, stop, direction,
        spread, speed, gravity, wind, drag, narrow, wander, wander_speed, follow,
    );
    if emitter.burst {
        set_fields!(keys, emitter; period);
    }
    keys.refuse(&["period"], "is only for burst = true");
    set_steps(keys, "size", &mut emitter.size);
    set_steps(keys, "color", &mut emitter.color);
    set_steps(keys, "glow", &mut emitter.glow);
    set_fields!(
        keys, emitter; speed_variety, size_variety, life_variety, tumble, stretch, twinkle, seed,
        enabled, roof,
    );
    read_style(keys, stage, &mut emitter.style);
    let presets = emitter.light.take();
    keys.check(emitter.validate());
    Emitter { light: read_lamp(keys, stage, presets), ..emitter }
}

/// A list of values over a particle's life, or one for all of it.
fn set_steps<T: FromNode>(keys: &Keys, key: &'static str, steps: &mut Vec<T>) {
    match keys.node(key).map(|node| &node.value) {
        Some(Value::List(_)) => keys.set(key, steps),
        _ => keys.get(key).into_iter().for_each(|only| *steps = vec![only]),
    }
}

/// `false` for none, `true` for the preset's, or a table that changes that.
fn read_lamp(keys: &Keys, stage: &mut Stage, presets: Option<Light>) -> Option<Light> {
    match keys.node("light").map(|node| &node.value) {
        None => presets,
        Some(&Value::Bool(wanted)) => wanted.then(|| presets.unwrap_or_default()),
        Some(_) => {
            let keys = keys.table("light")?;
            let mut lamp = presets.unwrap_or_default();
            set_fields!(keys, lamp; position);
            let mut lamp = light::read_over(lamp, &keys, stage, light::Drawn::default());
            // The emitter's own seed keeps it out of step with others.
            lamp.iter_mut().for_each(|it| it.flicker.seed = keys.get("flicker_seed").unwrap_or(0));
            keys.refuse_unknown();
            lamp
        }
    }
}

fn read_style(keys: &Keys, stage: &mut Stage, style: &mut ParticleStyle) {
    set_fields!(keys, style; look, lit, additive, softness, roundness, mask);
    style.image = stage.image(keys, "image");
    if keys.has("image") {
        set_fields!(keys, style; frames, filter);
    }
    keys.refuse(&["frames", "filter"], "needs an `image`");
    let width = style.image.and_then(|image| stage.scene.get(image)).map(|image| image.size().x);
    if let Some(width) = width.filter(|width| style.frames > 0 && width % style.frames != 0) {
        keys.fault("frames", format!("must divide the image's width of {width}"));
    }
}

pub fn read_debris(keys: &Keys, stage: &mut Stage) -> Debris {
    let read_piece = |keys: Keys| {
        let (position, size) = (keys.need("position"), keys.need("size"));
        let mut piece = Piece::new(position.unwrap_or_default(), size.unwrap_or_default());
        set_fields!(keys, piece; rotation, color, frame);
        keys.check(piece.validate());
        keys.refuse_unknown();
        piece
    };
    let mut debris = Debris::new(keys.tables("pieces", "piece").map(read_piece));
    set_fields!(keys, debris; glow, visible);
    read_style(keys, stage, &mut debris.style);
    keys.check(debris.validate());
    debris
}

pub fn read_fluid(keys: &Keys) -> Fluid {
    let mut fluid = Fluid::default();
    set_fields!(keys, fluid; points, radius, z, color, glow, refraction, ripple, shine, visible);
    keys.check(match keys.get::<Vec<Vec2>>("fill") {
        Some(outline) => fluid.fill(&outline),
        None => fluid.validate(),
    });
    fluid
}
