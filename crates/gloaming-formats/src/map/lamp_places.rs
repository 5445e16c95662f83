//! Where a lamp is in the world, given where it is drawn: on the ground, before a wall or over a roof.

use glam::{Affine2, Vec2, Vec3};
use gloaming_scene::{Bounds, Cell, Handle, Scene, Sorting, Sprite, Stance, Stand, TileLayer};

use super::{
    Site,
    tiles::{self, Pixels},
};

/// How far a lamp is kept from the wall or roof that it is drawn on.
const CLEARANCE: f32 = 2.0;

pub struct Finder<'a> {
    pub site: &'a Site<'a>,
    pub scene: &'a Scene,
    pub layers: &'a [Handle<TileLayer>],
    pub reach: Bounds,
}

impl Finder<'_> {
    /// For a lamp that is drawn at a point of the map, and may have been given a height.
    pub fn place(&self, drawn: Vec2, z: Option<f32>) -> Vec3 {
        let projection = self.site.settings.projection;
        let ground = self.site.ground(drawn);
        let raised = |z: f32| {
            (ground - projection.ground_from_picture(projection.picture_from_world(Vec3::Z * z)))
                .extend(z)
        };
        if let Some(z) = z {
            return raised(z);
        }
        let point = projection.picture_from_world(ground.extend(0.0));
        let Some((foot, height)) = projection.shows_height().then(|| self.wall_at(point)).flatten()
        else {
            return raised(0.0);
        };
        // Raising a lamp moves it towards the viewer, and keeps it on its pixel.
        let z = (point.y - foot).min(height) + CLEARANCE;
        let world = self.scene.world();
        let mut steps = (0..=self.site.map.grid.cell_size.y.min(256.0) as u32)
            .map(|step| raised(z + step as f32));
        steps.find(|&place| world.groups_around(place).is_empty()).unwrap_or(raised(z))
    }

    /// The foot and the height of the topmost standing art at a point of the picture.
    fn wall_at(&self, point: Vec2) -> Option<(f32, f32)> {
        let projection = self.site.settings.projection;
        // A flame is often drawn just clear of its torch's own pixels.
        let shows = |pixels: Option<Pixels>, placing: Affine2, point: Vec2| {
            let (unit_from_picture, near) =
                (placing.inverse(), [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y]);
            pixels.is_some_and(|pixels| {
                near.iter()
                    .any(|&step| pixels.is_solid(unit_from_picture.transform_point2(point + step)))
            })
        };
        let mut walls = Vec::new();
        for layer in self.layers.iter().filter_map(|&layer| self.scene.get(layer)) {
            if !layer.visible || layer.stand.is_some_and(|stand| stand.is_flat()) {
                continue;
            }
            let origin = projection.picture_from_world(layer.position);
            let area = Bounds::around(point - origin, 0.0);
            for (at, tile, placing) in
                tiles::drawn_over(layer, &self.site.map.tiles.drawn, self.reach, area)
            {
                let stand = layer.stand_at(at, tile);
                if !stand.is_flat() && shows(Pixels::of(&tile.art, self.scene), placing, area.min) {
                    let span = tiles::span(placing);
                    let foot = foot_at(stand, (area.min.x - span.min.x) / span.size().x);
                    let foot = origin.y + layer.grid.corner(at).y + foot;
                    walls.push(((layer.order, layer.grid.paint_key(at)), foot, stand.height));
                }
            }
        }
        let under = Bounds::around(projection.ground_from_picture(point), 0.0);
        self.scene.world().sprites_over(under, |handle, sprite: &Sprite| {
            let origin = projection.picture_from_world(sprite.position);
            let flips = Cell { flip_x: sprite.flip_x, flip_y: sprite.flip_y, ..Default::default() };
            let placing = sprite.picture_from_unit(Vec2::ZERO) * tiles::flipping(flips);
            let is_scenery = sprite.sorting != Sorting::Depth && sprite.size.is_some();
            if is_scenery
                && sprite.stance == Stance::Upright
                && shows(Pixels::of(&sprite.art, self.scene), placing, point - origin)
            {
                let sequence = self.scene.sequence(handle).unwrap_or_default() as i64;
                walls.push((
                    (sprite.order, (sequence, 0)),
                    origin.y - sprite.position.z,
                    f32::INFINITY,
                ));
            }
        });
        let (_, foot, height) = walls.into_iter().max_by_key(|wall| wall.0)?;
        (point.y >= foot).then_some((foot, height))
    }
}

/// A stand's foot, a share of the way across its tile.
fn foot_at(stand: Stand, across: f32) -> f32 {
    let [left, middle, right] = stand.foot;
    let side = if across < 0.5 { left } else { right };
    middle + (side - middle) * (across * 2.0 - 1.0).abs()
}
