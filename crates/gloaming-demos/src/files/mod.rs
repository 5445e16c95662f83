//! The demos that are scene files, and the models and images that those name.

use std::{io, path::Path};

use gloaming_formats::{Source, encode_png};
use gloaming_scene::Image;

use crate::art::{
    furniture,
    models::{Kit, aircraft, arms, chess, desert, textures, works},
};

enum File {
    Text(&'static str),
    Model(fn() -> Kit),
    Picture(fn() -> Image),
}

const FILES: &[(&str, File)] = &[
    ("battlefield.toml", File::Text(include_str!("battlefield.toml"))),
    ("spotlight.toml", File::Text(include_str!("spotlight.toml"))),
    ("pad.wgsl", File::Text(include_str!("pad.wgsl"))),
    ("bomb.glb", File::Model(arms::bomb)),
    ("bridge_frame.glb", File::Model(works::bridge_frame)),
    ("field_gun.glb", File::Model(arms::field_gun)),
    ("gate.glb", File::Model(works::gate)),
    ("grenade.glb", File::Model(arms::grenade)),
    ("hearth.glb", File::Model(desert::hearth)),
    ("helicopter.glb", File::Model(aircraft::helicopter)),
    ("jet.glb", File::Model(aircraft::jet)),
    ("king.glb", File::Model(chess::king)),
    ("knight.glb", File::Model(chess::knight)),
    ("oil_tank.glb", File::Model(works::oil_tank)),
    ("palm.glb", File::Model(desert::palm)),
    ("pawn.glb", File::Model(chess::pawn)),
    ("plane.glb", File::Model(aircraft::plane)),
    ("propeller.glb", File::Model(aircraft::propeller)),
    ("queen.glb", File::Model(chess::queen)),
    ("reeds.glb", File::Model(desert::reeds)),
    ("rifles.glb", File::Model(arms::rifles)),
    ("rocks.glb", File::Model(desert::rocks)),
    ("rook.glb", File::Model(chess::rook)),
    ("rotor.glb", File::Model(aircraft::rotor)),
    ("sandbags.glb", File::Model(arms::sandbags)),
    ("saw_horse.glb", File::Model(works::saw_horse)),
    ("tablet.glb", File::Model(works::tablet)),
    ("tank.glb", File::Model(arms::tank)),
    ("tent.glb", File::Model(works::tent)),
    ("water_tower.glb", File::Model(works::water_tower)),
    ("brick_heights.png", File::Picture(textures::brick_heights)),
    ("bricks.png", File::Picture(textures::bricks)),
    ("chessboard.png", File::Picture(textures::chessboard)),
    ("crate.png", File::Picture(|| furniture::crate_face(64, 64, true).color)),
    ("desert.png", File::Picture(desert::height_map)),
    ("drum.png", File::Picture(textures::drum)),
    ("drum_glow.png", File::Picture(textures::drum_glow)),
    ("drum_normals.png", File::Picture(textures::drum_normals)),
    ("flag.png", File::Picture(textures::flag)),
    ("girders.png", File::Picture(textures::girders)),
    ("grenade_normals.png", File::Picture(textures::grenade_normals)),
    ("gunmetal.png", File::Picture(textures::gunmetal)),
    ("planks.png", File::Picture(textures::planks)),
    ("tablet_heights.png", File::Picture(textures::tablet_heights)),
    ("tablet_mask.png", File::Picture(textures::tablet_mask)),
];

/// Gives `battlefield.toml`, `spotlight.toml` and all that they name. Each is made when it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files;

impl Files {
    /// The name of every file.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|file| file.0)
    }
}

impl Source for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = FILES.iter().find(|file| path == Path::new(file.0));
        Ok(match found.ok_or(io::ErrorKind::NotFound)?.1 {
            File::Text(text) => text.into(),
            File::Model(model) => model().glb(),
            File::Picture(paint) => encode_png(&paint()),
        })
    }
}
