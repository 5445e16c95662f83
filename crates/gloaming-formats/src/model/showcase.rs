//! A model file by itself, as a scene: scaled, stood on the origin and lit.

use glam::Vec3;
use gloaming_scene::{Camera, Color, Light, MeshMaterial, Model, Playback, Projection, Sun};

use crate::{
    Options,
    reader::Link,
    stage::Stage,
    things::model::{find_clip, usual_clip},
};

/// How long its longest side becomes, in units. Files come in metres, centimetres and worse.
const SPAN: f32 = 200.0;
const AMBIENT: Color = Color::hex(0x8c909c);

/// Gives the camera that it starts from.
pub fn read(stage: &mut Stage, link: &Link, options: &Options) -> Option<Camera> {
    let prefab = super::read(stage, link)?.prefab;
    let clip = match (&options.animation, stage.scene.get(prefab)?) {
        (Some(wish), prefab) => {
            let refuse = |rule| stage.reader.refuse(link, format!("`animation` {rule}"));
            Some(find_clip(prefab, wish).map_err(refuse).ok()?)
        }
        (None, prefab) => usual_clip(prefab),
    };
    // What has no material is often a scan or a script's work, whose faces may look either way.
    let plain = stage.add("", MeshMaterial::default().double_sided(true));
    stage.scene.edit(prefab, |prefab| {
        *prefab = prefab.with_primitives(|it| it.material = it.material.or(Some(plain)));
    });
    let model = stage.add("model", Model::prefab(prefab));
    let bounds = stage.scene.world().model(model).map(|placed| placed.bounds).unwrap_or_default();
    // A flat camera keeps sizes, and shows height and depth one above the other.
    let is_flat = options.projection.is_some_and(|it| it != Projection::Perspective);
    let span =
        options.size.filter(|_| is_flat).map_or(SPAN, |size| size.min_element() as f32 / 2.0);
    let scale = span / bounds.size().max_element();
    let model = stage.scene.get_mut(model)?;
    model.animation = clip.map(Playback::new);
    if scale > 0.0 && scale.is_finite() {
        model.scale = Vec3::splat(scale);
        model.position = -bounds.center().with_z(bounds.min.z) * scale;
    }
    if options.hour.is_none() {
        stage.scene.sky.ambient = Some(AMBIENT);
        stage.scene.sun = Some(Sun::default().azimuth(172.0).elevation(48.0).intensity(0.75));
        stage.add(
            "fill",
            Light::point(1e5).at(900.0, -400.0).z(300.0).intensity(0.2).shadows(false),
        );
    }
    Some(Camera { fov: 30.0, ..Camera::new(640, 480).projection(Projection::Perspective) })
}
