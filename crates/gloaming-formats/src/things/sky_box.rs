//! The keys of `[sky_box]`.

use gloaming_scene::{Handle, Image, Landscape, SkyBox, SkyPicture};

use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
};

pub fn read(keys: &Keys, stage: &mut Stage) -> Option<SkyBox> {
    let picture = match (keys.node("faces"), keys.node("panorama")) {
        (None, None) => {
            let mut land = Landscape::default();
            set_fields!(keys, land; zenith, horizon, ground, mountains, clouds, seed);
            Some(SkyPicture::Generated(land))
        }
        (Some(_), None) => read_faces(keys, stage).map(SkyPicture::Faces),
        (None, Some(_)) => stage.image(keys, "panorama").map(SkyPicture::Panorama),
        (Some(_), Some(_)) => {
            keys.fault("panorama", "cannot go with `faces`");
            None
        }
    };
    let generated = ["zenith", "horizon", "ground", "mountains", "clouds", "seed"];
    keys.refuse(&generated, "is for a generated sky, which has no `faces` or `panorama`");
    let mut sky_box = picture.map(SkyBox::new).unwrap_or_default();
    set_fields!(keys, sky_box; rotation, intensity);
    keys.check(sky_box.validate());
    keys.refuse_unknown();
    picture.and(sky_box.validate().ok()).map(|()| sky_box)
}

fn read_faces(keys: &Keys, stage: &mut Stage) -> Option<[Handle<Image>; 6]> {
    let rule = "must list six images: east, west, up, down, north and south";
    stage.images(keys, "faces")?.try_into().map_err(|_| keys.fault("faces", rule)).ok()
}
