//! A camera's keys. A file has one `[camera]`, or several `[[camera]]`, each with a name.

use glam::UVec2;
use gloaming_scene::{Bounds, Bounds3, Camera, Projection, Scene};

use crate::{
    Options, framing,
    keys::{Keys, set_fields},
    problems::hint,
    tree::Value,
};

/// A file's cameras, as far as they can be read before its content.
pub struct Cameras<'a> {
    all: Vec<(String, Keys<'a>, Camera)>,
    chosen: usize,
}

/// What a camera shows where it is not told where to look.
pub struct Content<'a> {
    pub scene: &'a Scene,
    /// The part of the picture that the art spans, under a projection.
    pub art: &'a dyn Fn(Projection) -> Bounds,
    pub has_map: bool,
}

impl<'a> Cameras<'a> {
    /// `usual` gives the values of the keys that are left out.
    pub fn read(file: &Keys<'a>, usual: Camera, options: &Options) -> Self {
        let mut tables: Vec<_> = match file.node("camera").map(|node| &node.value) {
            Some(Value::List(_)) => file.tables("camera", "camera").collect(),
            _ => file.table("camera").into_iter().collect(),
        };
        tables.extend(tables.is_empty().then(|| file.with(&[])));
        let mut all: Vec<(String, Keys, Camera)> = Vec::new();
        for keys in tables {
            let name = if all.is_empty() { keys.get("name") } else { keys.need("name") };
            if all.iter().any(|other| Some(&other.0) == name.as_ref()) {
                keys.fault("name", "is already that of another camera");
            }
            let mut camera = usual;
            set_fields!(keys, camera; projection, background);
            camera.projection = options.projection.unwrap_or(camera.projection);
            all.push((name.unwrap_or_default(), keys, camera));
        }
        let chosen = options.camera.as_ref().and_then(|name| {
            let found = all.iter().position(|camera| camera.0 == *name);
            if found.is_none() {
                let hint = hint(name, all.iter().map(|camera| camera.0.as_str()));
                file.report(format!("there is no camera {name:?}{hint}"));
            }
            found
        });
        Self { all, chosen: chosen.unwrap_or(0) }
    }

    /// That of the chosen one, which maps and buildings are placed for.
    pub fn projection(&self) -> Projection {
        self.all[self.chosen].2.projection
    }

    /// Each with its name, starting from the chosen one.
    pub fn aim(mut self, content: &Content, options: &Options) -> Vec<(String, Camera)> {
        self.all.rotate_left(self.chosen);
        let aimed = |(name, keys, mut camera)| {
            aim(&keys, &mut camera, content, options);
            (name, camera)
        };
        self.all.into_iter().map(aimed).collect()
    }
}

/// Sets all but the camera's projection and background.
fn aim(view: &Keys, camera: &mut Camera, content: &Content, options: &Options) {
    set_fields!(view, camera; zoom, rotation, center);
    let own_size: Option<UVec2> = view.get("size");
    view.check(camera.validate());
    camera.zoom = options.zoom.unwrap_or(camera.zoom);
    view.check(camera.validate());
    let (size, usual_size) = (options.size.or(own_size), camera.size);
    if [own_size, size].iter().flatten().any(|size| size.min_element() == 0) {
        view.fault("size", "must be above 0");
    }
    // A map lies to one side of the origin, which is no place to look at it from.
    if view.has("center") || own_size.is_some() && !content.has_map {
        camera.size = size.unwrap_or(usual_size);
    } else if camera.validate().is_ok() {
        let art = (content.art)(camera.projection);
        framing::fit(camera, framing::content(content.scene, art, camera.projection), size);
    }
    set_fields!(view, camera; parallax, antialias, fov);
    view.check(camera.validate());
    if camera.is_perspective() && camera.validate().is_ok() {
        let models = content.scene.world().models().map(|it| it.bounds).reduce(Bounds3::union);
        let is_placed = ["eye", "target", "center"].iter().any(|key| view.has(key));
        let models = models.filter(|_| !is_placed && !content.has_map);
        if view.has("eye") || models.is_some() {
            camera.size = size.unwrap_or(usual_size);
        }
        match models {
            Some(models) => framing::show_whole(camera, models),
            None => {
                let over_center = camera.in_perspective();
                camera.target = view.get("target").unwrap_or(over_center.target);
                camera.eye = camera.target + over_center.eye - over_center.target;
            }
        }
    }
    set_fields!(view, camera; eye, target);
    view.check(camera.validate());
    view.refuse_unknown();
}
