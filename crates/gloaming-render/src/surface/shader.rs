//! Each effect's WGSL.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use gloaming_scene::{Effect, PtmTexels};

use super::{NOISE, sky::Recipe};
use crate::mesh::{Coat, Source};

/// All that an effect's text depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shader {
    body: Body,
    /// Constants that the body tests.
    switches: Vec<(&'static str, bool)>,
    /// If it reflects the sky: whether there is a sky box, and whether that is generated.
    sky: Option<(bool, bool)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Body {
    BuiltIn(&'static str),
    Custom(Arc<str>),
}

impl Shader {
    /// None if the plain material does all that the effect asks, with the maps that it has.
    pub fn of(effect: &Effect, coat: &Coat, sky: Option<Recipe>) -> Option<Self> {
        macro_rules! file {
            ($name:literal) => {
                Body::BuiltIn(include_str!(concat!("effects/", $name, ".wgsl")))
            };
        }
        let has_map = coat.extra[0].is_some();
        let (body, switches) = match effect {
            Effect::Sand(_) => (file!("sand"), vec![]),
            Effect::NoisePaint(_) => (file!("noise_paint"), vec![]),
            Effect::Mirror(_) => (file!("mirror"), vec![]),
            Effect::Water(water) => {
                let refracts = ("REFRACTS", coat.sees_behind);
                (file!("water"), vec![refracts, ("HAS_SHORE", water.shore > 0.0)])
            }
            Effect::Bump(_) | Effect::Parallax(_) if has_map => {
                (file!("bump"), vec![("SHIFTS", matches!(effect, Effect::Parallax(_)))])
            }
            Effect::Cloth(_) => (file!("cloth"), vec![]),
            Effect::BrushedMetal(_) => (file!("brushed_metal"), vec![]),
            Effect::Glitter(_) => (file!("glitter"), vec![]),
            Effect::Wood(_) => (file!("wood"), vec![]),
            Effect::Camouflage(_) => (file!("camouflage"), vec![]),
            Effect::CutOut(_) if has_map => (file!("cut_out"), vec![]),
            Effect::Polynomial(polynomial) => {
                let is_rgb = matches!(polynomial.map.as_ref()?.texels(), PtmTexels::Rgb(_));
                (file!("polynomial"), vec![("PER_CHANNEL", is_rgb)])
            }
            Effect::Mandelbrot(_) => (file!("mandelbrot"), vec![]),
            Effect::Ball(_) => (file!("ball"), vec![]),
            Effect::Custom(custom) => {
                let images = [("HAS_EXTRA_0", has_map), ("HAS_EXTRA_1", coat.extra[1].is_some())];
                (Body::Custom(custom.source.clone()), images.into())
            }
            Effect::Bump(_) | Effect::Parallax(_) | Effect::CutOut(_) => return None,
        };
        let reflects = ["sky_color", "sky_at"].iter().any(|name| body.text().contains(name));
        let sky = reflects.then_some((sky.is_some(), sky.is_some_and(Recipe::is_generated)));
        Some(Self { body, switches, sky })
    }

    pub fn custom(text: &Arc<str>) -> Self {
        Self { body: Body::Custom(text.clone()), switches: Vec::new(), sky: None }
    }

    pub fn reflects_sky(&self) -> bool {
        self.sky.is_some()
    }

    /// The body comes last.
    pub fn source(&self) -> Source {
        let (has_sky, is_generated) = self.sky.unwrap_or_default();
        let sky = [("HAS_SKY", has_sky), ("SKY_HAS_SHAPES", is_generated)];
        let declare = |(name, value): &(&str, bool)| format!("const {name} = {value};\n");
        let constants: String = self.switches.iter().chain(&sky).map(declare).collect();
        let tools = include_str!("tools.wgsl");
        let body = match &self.body {
            Body::BuiltIn(text) => (*text).into(),
            Body::Custom(text) => super::custom::set_apart(text),
        };
        Source {
            id: BuildHasherDefault::<DefaultHasher>::default().hash_one(self),
            text: [&constants, NOISE, super::sky::WGSL, tools, &body].concat().into(),
            trusted: matches!(self.body, Body::BuiltIn(_)),
        }
    }
}

impl Body {
    fn text(&self) -> &str {
        match self {
            Self::BuiltIn(text) => text,
            Self::Custom(text) => text,
        }
    }
}

/// A coat for each effect, with every map that it can have.
#[cfg(test)]
pub(crate) fn every_coat() -> impl Iterator<Item = Coat> {
    use gloaming_scene::{Image, MeshMaterial, Ptm, Scene, glam::UVec2};

    Effect::all().into_iter().map(|mut effect| {
        if let Effect::Polynomial(polynomial) = &mut effect {
            polynomial.map = Ptm::new(UVec2::ONE, PtmTexels::Rgb(vec![[[0.0; 6]; 3]])).ok();
        }
        let mut coat = Coat::plain(&Scene::new(), &MeshMaterial::default());
        coat.extra.fill(Some(super::made_map(Image::from_fn(1, 1, |_, _| [0; 4]))));
        let shader = Shader::of(&effect, &coat, Some(Recipe::Generated(0, 0)));
        Coat { source: Some(shader.unwrap().source()), ..coat }
    })
}
