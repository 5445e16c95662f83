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

    /// Takes on those of `later` that are not the default.
    pub fn overlay(mut self, later: &Self) -> Self {
        fn pick<T: Clone + Default + PartialEq>(own: &mut T, later: &T) {
            if *later != T::default() {
                own.clone_from(later);
            }
        }
        pick(&mut self.sky, &later.sky);
        pick(&mut self.sun, &later.sun);
        pick(&mut self.sky_box, &later.sky_box);
        pick(&mut self.day, &later.day);
        pick(&mut self.post, &later.post);
        pick(&mut self.pixel_art, &later.pixel_art);
        pick(&mut self.painterly, &later.painterly);
        self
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
        scene.sky = given.sky.as_deref().map_or(files.sky, Sky::shared);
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
