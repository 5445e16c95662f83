//! The items of one scene file or map, which move, turn, scale and hide together.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};
use gloaming_formats::{Items, Options};
use gloaming_scene::{self as gs, Item, Scene};

use crate::{
    SceneAsset, SceneFile,
    mirror::{
        Stage,
        frame::{Frame, Framed, decompose},
        settings::Settings,
    },
};

pub(super) struct Contents {
    pub items: Items,
    pub settings: Settings,
    lamps: HashSet<gs::Handle<gs::Light>>,
    /// Each item as the file has it.
    lights: Originals<gs::Light>,
    occluders: Originals<gs::Occluder>,
    platforms: Originals<gs::Platform>,
    zones: Originals<gs::Zone>,
    emitters: Originals<gs::Emitter>,
    debris: Originals<gs::Debris>,
    fluids: Originals<gs::Fluid>,
    sprites: Originals<gs::Sprite>,
    models: Originals<gs::Model>,
    /// Each tile layer's position and order, and whether it is visible.
    layers: Vec<(gs::Handle<gs::TileLayer>, Vec3, i32, bool)>,
    /// The orders that its art has, from the lowest.
    orders: Vec<i32>,
}

struct Originals<T>(Vec<(gs::Handle<T>, T)>);

impl<T: Item + Clone> Originals<T> {
    fn new(scene: &Scene, items: &Items) -> Self {
        Self(items.all().iter().filter_map(|&it| Some((it, scene.get::<T>(it)?.clone()))).collect())
    }

    fn place(&self, scene: &mut Scene, place: impl Fn(T) -> T) {
        for (handle, original) in &self.0 {
            scene.edit(*handle, |item| *item = place(original.clone()));
        }
    }
}

impl Contents {
    pub fn new(stage: &mut Stage, asset: &SceneAsset, file: &SceneFile) -> Option<Self> {
        let options =
            Options { occluders: file.occluders.clone(), level: file.level.clone(), ..default() };
        let (items, settings) = super::read(stage, asset, options)?;
        let scene = &mut stage.scene;
        if !file.art {
            remove_art(scene, &items);
        }
        let layers =
            items.all::<gs::TileLayer>().iter().filter_map(|&it| Some((it, scene.get(it)?)));
        let layers: Vec<_> =
            layers.map(|(at, it)| (at, it.position, it.order, it.visible)).collect();
        let sprites = Originals::<gs::Sprite>::new(scene, &items);
        let mut orders: Vec<_> =
            layers.iter().map(|it| it.2).chain(sprites.0.iter().map(|it| it.1.order)).collect();
        orders.sort_unstable();
        orders.dedup();
        Some(Self {
            lamps: items.all::<gs::Light>().iter().copied().collect(),
            lights: Originals::new(scene, &items),
            occluders: Originals::new(scene, &items),
            platforms: Originals::new(scene, &items),
            zones: Originals::new(scene, &items),
            emitters: Originals::new(scene, &items),
            debris: Originals::new(scene, &items),
            fluids: Originals::new(scene, &items),
            models: Originals::new(scene, &items),
            sprites,
            layers,
            orders,
            items,
            settings,
        })
    }

    pub fn holds(&self, lamp: gs::Handle<gs::Light>) -> bool {
        self.lamps.contains(&lamp)
    }

    pub fn place(&self, scene: &mut Scene, mut frame: Frame, order: i32) {
        let (rotation, scale) = decompose(frame.axes);
        let size = scale.element_product().abs().sqrt();
        (frame.lift, frame.visible) = (size, frame.visible && size > 0.0);
        // Each step is the least that a float can take, so the art stays at its entity's z.
        let ordered =
            |own| order.saturating_add(self.orders.partition_point(|&it| it < own) as i32);
        self.lights.place(scene, |mut light| {
            if frame.visible {
                light.range *= size;
                light.inner_radius *= size;
                light.source_radius *= size;
            }
            if light.attach.is_some() || has_parent(&light.motion) {
                light
            } else {
                light.framed(&frame)
            }
        });
        self.occluders.place(scene, |it| match it.attach.is_some() || has_parent(&it.motion) {
            true => it,
            false => it.framed(&frame),
        });
        self.platforms.place(scene, |it| if it.attach.is_some() { it } else { it.framed(&frame) });
        self.zones.place(scene, |zone| zone.framed(&frame));
        self.emitters.place(scene, |it| match it.attach.is_some() || has_parent(&it.motion) {
            true => it,
            false => {
                gs::Emitter { scale: it.scale * size.max(f32::MIN_POSITIVE), ..it }.framed(&frame)
            }
        });
        self.debris.place(scene, |mut debris| {
            debris.pieces.iter_mut().for_each(|piece| piece.position = frame.point(piece.position));
            gs::Debris { visible: debris.visible && frame.visible, ..debris }
        });
        self.fluids.place(scene, |mut fluid| {
            fluid.points.iter_mut().for_each(|point| *point = frame.point(point.extend(0.0)).xy());
            gs::Fluid { visible: fluid.visible && frame.visible, ..fluid }
        });
        self.models.place(scene, |mut model| {
            if !has_parent(&model.motion) {
                (model.position, model.scale) = (frame.point(model.position), model.scale * size);
                model.rotation += rotation;
                model.visible &= frame.visible;
            }
            model
        });
        self.sprites.place(scene, |sprite| {
            if has_parent(&sprite.motion) {
                return gs::Sprite { order: ordered(sprite.order), ..sprite };
            }
            let turn = if sprite.stance == gs::Stance::Flat { rotation } else { 0.0 };
            gs::Sprite {
                position: frame.point(sprite.position),
                rotation: sprite.rotation * scale.element_product().signum() + turn,
                scale: sprite.scale * scale,
                order: ordered(sprite.order),
                visible: sprite.visible && frame.visible,
                ..sprite
            }
        });
        if !self.layers.is_empty() && frame.visible && frame.axes != Mat2::IDENTITY {
            warn_once!("a `SceneFile`'s tiles cannot be scaled or turned: do that to the camera");
        }
        for &(handle, position, order, visible) in &self.layers {
            scene.edit(handle, |layer| {
                (layer.position, layer.order) = (frame.point(position), ordered(order));
                layer.visible = visible && frame.visible;
            });
        }
    }
}

fn has_parent(motion: &Option<Arc<gs::Motion>>) -> bool {
    motion.as_ref().is_some_and(|motion| motion.parent.is_some())
}

/// Sprites and models stay, to carry their lights and occluders.
fn remove_art(scene: &mut Scene, items: &Items) {
    for &layer in items.all::<gs::TileLayer>() {
        scene.remove(layer);
    }
    for &sprite in items.all::<gs::Sprite>() {
        scene.edit(sprite, |it| (it.art, it.size, it.building) = default());
    }
    for &model in items.all::<gs::Model>() {
        scene.edit(model, |model| model.body = gs::Body::Group);
    }
    for &occluder in items.all::<gs::Occluder>() {
        scene.edit(occluder, |occluder| occluder.silhouette = false);
    }
}
