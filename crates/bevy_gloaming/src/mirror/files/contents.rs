//! The items of one scene file or map, which move, turn, scale and hide together.

use std::sync::Arc;

use bevy::prelude::*;
use gloaming_formats::{Items, Options};
use gloaming_scene::{self as gs, Item, Scene};

use super::tiles::Tiles;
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
    /// The frame and the order that it was last given.
    placed: Option<(Frame, i32)>,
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
    layers: Vec<Layer>,
    /// There is no copy until they are first scaled.
    tiles: Option<Tiles>,
    tile_scale: f32,
    /// The orders that its art has, from the lowest.
    orders: Vec<i32>,
}

/// What of a tile layer its file's entity changes, short of scaling it.
struct Layer {
    handle: gs::Handle<gs::TileLayer>,
    position: Vec3,
    parallax: gs::Parallax,
    order: i32,
    visible: bool,
}

#[derive(Deref)]
pub(super) struct Originals<T>(Vec<(gs::Handle<T>, T)>);

impl<T: Item + Clone> Originals<T> {
    pub fn new(scene: &Scene, items: &Items) -> Self {
        Self(items.all().iter().filter_map(|&it| Some((it, scene.get::<T>(it)?.clone()))).collect())
    }

    pub fn place(&self, scene: &mut Scene, place: impl Fn(T) -> T) {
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
        let layers = items.all::<gs::TileLayer>().iter().filter_map(|&handle| {
            let &gs::TileLayer { position, parallax, order, visible, .. } = scene.get(handle)?;
            Some(Layer { handle, position, parallax, order, visible })
        });
        let layers: Vec<_> = layers.collect();
        let sprites = Originals::<gs::Sprite>::new(scene, &items);
        let mut orders: Vec<_> =
            layers.iter().map(|it| it.order).chain(sprites.0.iter().map(|it| it.1.order)).collect();
        orders.sort_unstable();
        orders.dedup();
        Some(Self {
            placed: None,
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
            tiles: None,
            tile_scale: 1.0,
            orders,
            items,
            settings,
        })
    }

    pub fn place(&mut self, scene: &mut Scene, mut frame: Frame, order: i32) {
        if self.placed.replace((frame, order)) == Some((frame, order)) {
            return;
        }
        let size = decompose(frame.axes).1.element_product().abs().sqrt();
        (frame.lift, frame.visible) = (size, frame.visible && size > 0.0);
        // What is hidden keeps sizes that are valid.
        let size = if frame.visible { size } else { 1.0 };
        self.place_lighting(scene, &frame, size);
        self.place_particles(scene, &frame, size);
        self.scale_tiles(scene, &frame, size);
        self.place_art(scene, &frame, size, order);
    }

    fn place_lighting(&self, scene: &mut Scene, frame: &Frame, size: f32) {
        self.lights.place(scene, |mut it| {
            it.range *= size;
            it.inner_radius *= size;
            it.source_radius *= size;
            if is_carried(it.attach, &it.motion) { it } else { it.framed(frame) }
        });
        self.occluders.place(scene, |mut it| {
            it.penetration *= size;
            if is_carried(it.attach, &it.motion) { it } else { it.framed(frame) }
        });
        self.platforms.place(scene, |it| if it.attach.is_some() { it } else { it.framed(frame) });
        self.zones.place(scene, |it| gs::Zone { softness: it.softness * size, ..it }.framed(frame));
    }

    fn place_particles(&self, scene: &mut Scene, frame: &Frame, size: f32) {
        self.emitters.place(scene, |it| match is_carried(it.attach, &it.motion) {
            true => it,
            false => gs::Emitter { scale: it.scale * size, ..it }.framed(frame),
        });
        self.debris.place(scene, |mut debris| {
            for piece in &mut debris.pieces {
                (piece.position, piece.size) = (frame.point(piece.position), piece.size * size);
            }
            gs::Debris { visible: debris.visible && frame.visible, ..debris }
        });
        self.fluids.place(scene, |mut fluid| {
            fluid.points.iter_mut().for_each(|point| *point = frame.point(point.extend(0.0)).xy());
            fluid.radius *= size;
            fluid.z *= size;
            fluid.refraction *= size;
            gs::Fluid { visible: fluid.visible && frame.visible, ..fluid }
        });
    }

    fn scale_tiles(&mut self, scene: &mut Scene, frame: &Frame, size: f32) {
        if self.layers.is_empty() || !frame.visible {
            return;
        }
        if !frame.axes.abs_diff_eq(Mat2::IDENTITY * size, 1e-4 * size) {
            warn_once!(
                "a `SceneFile`'s tiles cannot be turned, mirrored or stretched: do that to the camera"
            );
        }
        if std::mem::replace(&mut self.tile_scale, size) != size {
            self.tiles.get_or_insert_with(|| Tiles::new(scene, &self.items)).scale(scene, size);
        }
    }

    fn place_art(&self, scene: &mut Scene, frame: &Frame, size: f32, order: i32) {
        let (rotation, scale) = decompose(frame.axes);
        // Each step is the least that a float can take, so the art stays at its entity's z.
        let ordered =
            |own| order.saturating_add(self.orders.partition_point(|&it| it < own) as i32);
        let scrolled = |own: gs::Parallax| gs::Parallax {
            origin: frame.point(own.origin.extend(0.0)).xy(),
            ..own
        };
        self.models.place(scene, |mut model| {
            if !is_carried(None, &model.motion) {
                (model.position, model.scale) = (frame.point(model.position), model.scale * size);
                model.rotation += rotation;
                model.visible &= frame.visible;
            }
            model
        });
        self.sprites.place(scene, |mut sprite| {
            (sprite.order, sprite.parallax) = (ordered(sprite.order), scrolled(sprite.parallax));
            sprite.thickness *= size;
            if is_carried(None, &sprite.motion) {
                return sprite;
            }
            let turn = if sprite.stance == gs::Stance::Flat { rotation } else { 0.0 };
            gs::Sprite {
                position: frame.point(sprite.position),
                rotation: sprite.rotation * scale.element_product().signum() + turn,
                scale: sprite.scale * scale,
                visible: sprite.visible && frame.visible,
                ..sprite
            }
        });
        for &Layer { handle, position, parallax, order, visible } in &self.layers {
            scene.edit(handle, |layer| {
                (layer.position, layer.parallax) = (frame.point(position), scrolled(parallax));
                (layer.order, layer.visible) = (ordered(order), visible && frame.visible);
            });
        }
    }
}

/// Whether an item is placed by a sprite or a parent, which the frame moves in its stead.
fn is_carried(attach: Option<gs::Handle<gs::Sprite>>, motion: &Option<Arc<gs::Motion>>) -> bool {
    attach.is_some() || motion.as_ref().is_some_and(|motion| motion.parent.is_some())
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
