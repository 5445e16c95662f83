//! The sky, the sun and whatever else a scene has only one of.

use bevy::{ecs::system::SystemParam, prelude::*};
use gloaming_scene as gs;

use super::Mirror;
use crate::{Day, Painterly, PixelArt, Post, Sky, Sun};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Settings {
    sky: gs::Sky,
    sun: Option<gs::Sun>,
    sky_box: Option<gs::SkyBox>,
    day: gs::Day,
    post: gs::Post,
    pixel_art: gs::PixelArt,
    painterly: gs::Painterly,
}

#[cfg(feature = "formats")]
impl Settings {
    /// Leaves the defaults in their place.
    pub fn take(scene: &mut gs::Scene) -> Self {
        use std::mem::take;
        Self {
            sky: take(&mut scene.sky),
            sun: take(&mut scene.sun),
            sky_box: take(&mut scene.sky_box),
            day: take(&mut scene.day),
            post: take(&mut scene.post),
            pixel_art: take(&mut scene.pixel_art),
            painterly: take(&mut scene.painterly),
        }
    }

    /// Takes on each value of `later` that is not the default.
    pub fn overlay(mut self, later: &Self) -> Self {
        let plain = Self::default();
        macro_rules! pick {
            ($($($field:ident).+),*) => {$(
                if later$(.$field)+ != plain$(.$field)+ {
                    self$(.$field)+.clone_from(&later$(.$field)+);
                }
            )*};
        }
        pick!(sky.ambient, sky.hour, sky.windows, sky.clouds, sun, sky_box, day);
        pick!(post.ambient_occlusion, post.exposure, post.bloom, post.tonemap);
        pick!(post.lut, post.lut_strength, painterly.shade, painterly.light);
        pick!(pixel_art.snap, pixel_art.bands, pixel_art.dither);
        self
    }
}

/// The game's sky, with what it leaves unsaid from its files'. An hour says all but the clouds.
fn filled_in(own: gs::Sky, files: gs::Sky) -> gs::Sky {
    let rest = if own.hour.is_some() { own } else { files };
    gs::Sky {
        ambient: own.ambient.or(rest.ambient),
        hour: rest.hour,
        windows: own.windows.or(rest.windows),
        clouds: own.clouds.or(files.clouds),
    }
}

#[derive(SystemParam)]
pub(super) struct Resources<'w> {
    sky: Option<Res<'w, Sky>>,
    sun: Option<Res<'w, Sun>>,
    day: Option<Res<'w, Day>>,
    post: Option<Res<'w, Post>>,
    pixel_art: Option<Res<'w, PixelArt>>,
    painterly: Option<Res<'w, Painterly>>,
    time: Option<Res<'w, Time<Virtual>>>,
}

pub(super) fn mirror(mut mirror: ResMut<Mirror>, given: Resources) {
    for stage in mirror.stages() {
        let (scene, files) = (&mut stage.scene, &stage.from_files);
        scene.time = given.time.as_ref().map_or(0.0, |time| time.elapsed_secs_f64());
        scene.sky =
            given.sky.as_deref().map_or(files.sky, |sky| filled_in(sky.shared(), files.sky));
        scene.sun = given.sun.as_deref().map(Sun::shared).or(files.sun);
        scene.post = given.post.as_deref().map_or(files.post, Post::shared);
        (scene.post.lut, scene.sky_box) = (files.post.lut, files.sky_box);
        scene.pixel_art = given.pixel_art.as_deref().map_or(files.pixel_art, PixelArt::shared);
        scene.painterly = given.painterly.as_deref().map_or(files.painterly, Painterly::shared);
        let day = given.day.as_ref().map_or(&files.day, |day| &day.0);
        if scene.day != *day {
            scene.day = day.clone();
        }
    }
}
