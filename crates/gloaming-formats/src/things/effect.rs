//! The keys of the effects that materials and sprites can have.

use gloaming_bake::{Photo, PtmFormat, fit_ptm, ptm_from_heights};
use gloaming_scene::{Bump, Custom, Effect, Grain, Pinned, Ptm};

use crate::{
    images::{self, Way},
    keys::{Keys, set_fields},
    limits::Marks,
    ptm,
    reader::Syntax,
    stage::Stage,
    tree::{Node, Value},
    values::{FromNode, choose, words},
};

const MAX_WGSL_BYTES: usize = 1 << 20;
/// The renderer parses it.
const WGSL: Syntax<String> = Syntax {
    parse: |text, file| match text.len() <= MAX_WGSL_BYTES {
        true => Ok(text.into()),
        false => Err(vec![(file, "a shader must not be over the limit of 1 MiB".into())]),
    },
    marks: Marks(&[]),
};

words!(Pinned { "left" => Left, "right" => Right, "top" => Top, "bottom" => Bottom });
words!(Grain { "rings" => Rings, "lines" => Lines });
words!(PtmFormat { "lrgb" => Lrgb, "rgb" => Rgb });

/// An effect with its defaults, by its name.
impl FromNode for Effect {
    fn from_node(node: &Node) -> Result<Self, String> {
        let all: Vec<_> = Self::all().into_iter().map(|effect| (effect.kind(), effect)).collect();
        choose(&String::from_node(node)?, &all)
    }
}

/// Reads a table's `effect`: a kind, or a table of a `kind` and its parameters.
pub fn read(holder: &Keys, stage: &mut Stage) -> Option<Effect> {
    let node = holder.node("effect")?;
    let (keys, mut effect) = match node.value {
        Value::Table(_) => {
            let keys = holder.table("effect")?;
            let effect = keys.need("kind")?;
            (keys, effect)
        }
        _ => (Keys::new(holder.reader, node.spot, "effect".into(), &[]), holder.get("effect")?),
    };
    read_parameters(&keys, stage, &mut effect);
    keys.check(effect.validate());
    keys.refuse_unknown();
    Some(effect).filter(|effect| effect.validate().is_ok())
}

fn read_parameters(keys: &Keys, stage: &mut Stage, effect: &mut Effect) {
    match effect {
        Effect::Sand(it) => {
            set_fields!(
                keys, it; light, dark, size, grain, ripple, ripple_strength, direction, warp, sky,
            );
        }
        Effect::NoisePaint(it) => {
            set_fields!(keys, it; colors, size, density, softness, seed);
        }
        Effect::Mirror(it) => keys.set("strength", &mut it.strength),
        Effect::Water(it) => {
            set_fields!(keys, it; color, size, waves, velocity, index, refraction, shore);
        }
        Effect::Bump(it) => {
            it.height_map = stage.image(keys, "height_map");
            set_fields!(keys, it; depth);
        }
        Effect::Parallax(it) => {
            it.height_map =
                keys.need::<String>("height_map").and_then(|_| stage.image(keys, "height_map"));
            set_fields!(keys, it; depth, steps);
        }
        Effect::Cloth(it) => {
            set_fields!(keys, it; pinned, amplitude, waves, speed);
        }
        Effect::BrushedMetal(it) => {
            set_fields!(keys, it; grain, axis, size, scratches);
        }
        Effect::Glitter(it) => {
            set_fields!(keys, it; color, size, spread, intensity);
        }
        Effect::Wood(it) => {
            set_fields!(keys, it; light, dark, axis, center, ring, noise);
        }
        Effect::Camouflage(it) => {
            set_fields!(keys, it; line, fill, size, width, noise);
        }
        Effect::CutOut(it) => {
            it.mask = stage.image(keys, "mask");
            set_fields!(keys, it; threshold);
        }
        Effect::Polynomial(it) => {
            it.map = read_ptm(keys, stage);
            it.mask = stage.image(keys, "mask");
        }
        Effect::Mandelbrot(it) => {
            set_fields!(keys, it; center, zoom, iterations, inside, colors);
        }
        Effect::Ball(it) => {
            set_fields!(keys, it; glass, index, reflection);
        }
        Effect::Custom(it) => read_custom(keys, stage, it),
    }
}

fn read_ptm(keys: &Keys, stage: &mut Stage) -> Option<Ptm> {
    const SOURCES: [&str; 3] = ["file", "height_map", "photo"];
    let given: Vec<_> = SOURCES.into_iter().filter(|key| keys.node(key).is_some()).collect();
    let reserve = |key, size, format| {
        let room = ptm::reserve(keys.reader, size, format == PtmFormat::Rgb);
        room.map_err(|cause| keys.fault(key, format!("is too large: {cause}"))).ok()
    };
    let fitted = match given[..] {
        ["file"] => return ptm::read(stage.reader, &keys.link("file")?),
        ["height_map"] => {
            let depth = keys.get("depth").unwrap_or(Bump::default().depth);
            let heights = images::read_heights(stage.reader, &keys.image_link("height_map")?)?;
            reserve("height_map", heights.size(), PtmFormat::Lrgb)?;
            ptm_from_heights(heights, depth)
        }
        ["photo"] => {
            let format = keys.get("format").unwrap_or_default();
            let photos: Vec<_> =
                keys.tables("photo", "photo").map(|keys| read_photo(&keys, stage)).collect();
            let photos: Vec<_> = photos.into_iter().collect::<Option<_>>()?;
            photos
                .first()
                .map_or(Some(()), |first| reserve("photo", first.image.size(), format))?;
            fit_ptm(&photos, format)
        }
        _ => {
            keys.skip(&["depth", "format"]);
            keys.report("a \"ptm\" needs just one of `file`, `height_map` and `photo`");
            return None;
        }
    };
    fitted.map_err(|invalid| keys.check(Err(invalid))).ok()
}

fn read_photo(keys: &Keys, stage: &Stage) -> Option<Photo> {
    let link = keys.need_link("image");
    let light = keys.need("light");
    keys.refuse_unknown();
    let link = link?;
    Some(Photo { image: images::read(stage.reader, &link, Way::seen(&link))?, light: light? })
}

fn read_custom(keys: &Keys, stage: &mut Stage, custom: &mut Custom) {
    if let Some(link) = keys.need_link("file")
        && let Some(source) = stage.reader.tree(&link, &WGSL)
    {
        custom.source = source.into();
        custom.file = link.path.display().to_string().into();
    }
    set_fields!(keys, custom; params, sway);
    custom.images = stage.images(keys, "images").unwrap_or_default();
}
