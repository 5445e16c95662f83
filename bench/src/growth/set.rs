//! So many of one feature, said once for every way in.

use std::{fs, path::Path};

use fastrand::Rng;
use gloaming_formats::encode_png;
use gloaming_scene::{
    Image,
    glam::{UVec2, Vec2, uvec2, vec2},
};

use crate::{Fallible, contestant::SOURCE_RADIUS, loading::inputs};

pub const SIZE: UVec2 = uvec2(640, 360);
pub const HOUR: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum Thing {
    Lamp {
        range: f32,
        source_radius: f32,
    },
    Post,
    Walker,
    Hut,
    Rock,
    /// These two are single things with so many parts.
    Map(u32),
    Snow(u32),
}

use Thing::*;

/// Things, and how many of each.
type Cast = fn(u32) -> [(Thing, u32); 2];

const FEW_LAMPS: (Thing, u32) = (Lamp { range: 120.0, source_radius: 0.0 }, 8);

/// Each feature, and how many of it are a large input. A small one has a tenth of that.
pub const FEATURES: [(&str, u32, Cast); 8] = [
    ("Lamps", 100, |count| [(Lamp { range: 60.0, source_radius: 0.0 }, count), (Post, 200)]),
    ("Soft lamps", 100, |count| {
        [(Lamp { range: 60.0, source_radius: SOURCE_RADIUS }, count), (Post, 200)]
    }),
    ("Occluders", 500, |count| [(Post, count), FEW_LAMPS]),
    ("Sprites", 2000, |count| [(Walker, count), FEW_LAMPS]),
    ("Tiles", 10_000, |count| [(Map(count), 1), FEW_LAMPS]),
    ("Buildings", 100, |count| [(Hut, count), FEW_LAMPS]),
    ("Meshes", 100, |count| [(Rock, count), (Post, 0)]),
    ("Particles", 10_000, |count| [(Snow(count), 1), FEW_LAMPS]),
];

const HUT: &str = "image = 'hut.png'\n[[occluder]]\nposition = [0, 4]\nsize = [20, 8]\nheight = 8
[[occluder]]\nshape = 'roof'\nposition = [0, 4, 8]\nsize = [20, 8]\nheight = 6\n";

pub struct Set {
    pub things: Vec<(Thing, Vec2)>,
    /// The camera draws back to take in a map.
    pub zoom: f32,
}

impl Set {
    pub fn new(seed: u32, feature: u32, count: u32) -> Option<Self> {
        let (mut random, mut zoom) = (Rng::with_seed(seed.into()), 1.0);
        let kinds = FEATURES.get(feature as usize)?.2(count).into_iter();
        let things = kinds.flat_map(|(thing, count)| std::iter::repeat_n(thing, count as usize));
        let placed = things.map(|thing| match thing {
            Map(cells) => {
                let side = 16.0 * cells.isqrt() as f32;
                zoom = SIZE.y as f32 / side;
                (thing, vec2(-side, side) / 2.0)
            }
            Snow(_) => (thing, Vec2::ZERO),
            _ => (thing, (vec2(random.f32(), random.f32()) - 0.5) * SIZE.as_vec2()),
        });
        Some(Self { things: placed.collect(), zoom })
    }

    /// Writes `scene.toml`, and all that it and Bevy load.
    pub fn write(&self, folder: &Path) -> Fallible {
        let art = |side| Image::from_fn(side, side, |x, y| [(x * y * 7) as u8, 160, 90, 255]);
        for (name, image) in [("walker", art(8)), ("hut", art(20)), ("sheet", art(64))] {
            fs::write(folder.join(name).with_extension("png"), encode_png(&image))?;
        }
        fs::write(folder.join("hut.building.toml"), HUT)?;
        fs::write(folder.join("rock.glb"), inputs::glb(16, 1))?;
        let mut text = format!(
            "[camera]\nsize = {SIZE}\ncenter = [0, 0]\nzoom = {}\n[sky]\nhour = {HOUR}
            [[sprite]]\nsize = [2000, 2000]\norder = -100\n",
            self.zoom
        );
        for &(thing, at) in &self.things {
            let (table, keys) = match thing {
                Lamp { range, source_radius } => {
                    ("light", format!("range = {range}\nsource_radius = {source_radius}"))
                }
                Post => ("occluder", "size = [4, 4]\nheight = 12".into()),
                Walker => ("sprite", "image = 'walker.png'\nstance = 'upright'".into()),
                Hut => ("building", "file = 'hut.building.toml'".into()),
                Rock => ("model", "file = 'rock.glb'\nscale = 4".into()),
                Map(cells) => {
                    fs::write(folder.join("map.tmx"), inputs::tmx(cells, true, ""))?;
                    ("map", "file = 'map.tmx'\norder = 0".into())
                }
                Snow(count) => (
                    "emitter",
                    format!("preset = 'snow'\nextent = [640, 260, 100]\ncount = {count}"),
                ),
            };
            text += &match thing {
                Lamp { .. } => format!("[[{table}]]\n{keys}\nposition = {}\n", at.extend(20.0)),
                _ => format!("[[{table}]]\n{keys}\nposition = {at}\n"),
            };
        }
        Ok(fs::write(folder.join("scene.toml"), text)?)
    }
}
