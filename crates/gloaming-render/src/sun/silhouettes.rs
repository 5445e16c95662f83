//! Upright sprites and tiles that cast their own shape.

use gloaming_scene::{
    Art, Bounds, Region, Sprite, Stance, Sunlight, TileLayer,
    glam::{UVec2, Vec2, Vec3},
    world::{Solid, World, sort_by_rank},
};

use super::{
    fit::{Fit, Space},
    solids::{leaves_it_to_art, owner_tag},
};
use crate::{
    art::{Atlas, orient},
    resources::Record,
    view::View,
};

/// A silhouette's records: four corners, whose last words are its image's slot and region, and then
/// its bias, its foot's height, its tag and its opacity.
pub(super) const RECORDS: usize = 5;

/// A sprite that is no wider than this for its height is taken for something round, such as a
/// person or a tree, and turns to face the sun. A wider one is a wall or a fence, and stays put.
const ROUND: f32 = 1.25;

/// A shadow reaches at least this share of its caster's height north or south of it.
const THINNEST: f32 = 0.4;

/// A parallelogram of art that stands on the ground.
struct Cutout {
    /// Where it stands, from the view's centre.
    foot: Vec3,
    /// Its image's bottom-left corner and two axes in the picture, from the foot.
    shape: (Vec2, Vec2, Vec2),
    turns: bool,
    /// How far north or south of the foot its own pixels may be.
    depth: f32,
    opacity: f32,
    owner: u16,
}

struct Gathering<'a> {
    world: &'a World<'a>,
    view: &'a View,
    fit: &'a Fit,
    atlas: &'a mut Atlas,
    records: &'a mut Vec<Record>,
    has_split_images: bool,
}

/// Adds those that may cast into the map, and says whether any image spans pages of the atlas.
pub(super) fn gather(
    world: &World<'_>,
    view: &View,
    sun: &Sunlight,
    fit: &Fit,
    atlas: &mut Atlas,
    records: &mut Vec<Record>,
) -> bool {
    if fit.is_side || sun.stretch == 0.0 {
        return false;
    }
    let mut gathering = Gathering { world, view, fit, atlas, records, has_split_images: false };
    let tallest = world.skyline().silhouettes;
    if tallest > 0.0 {
        let mut sprites = Vec::new();
        let ground = view.in_world(fit.ground_of_casters(tallest).grown(tallest));
        world.sprites_over(ground, |handle, sprite| {
            let casts = sprite.shadow && sprite.blend.is_normal();
            sprites.extend(
                (casts && sprite.stance == Stance::Upright && sprite.building.is_none())
                    .then_some((handle, sprite)),
            );
        });
        sort_by_rank(&mut sprites, |(handle, _)| handle.index() as u32);
        for (handle, sprite) in sprites {
            gathering.add_sprite(sprite, world.sprite_owner(handle).unwrap_or(0));
        }
    }
    for (_, layer) in world.scene().iter::<TileLayer>() {
        if layer.shadow && layer.blend.is_normal() && layer.visible && layer.validate().is_ok() {
            gathering.add_layer(layer);
        }
    }
    gathering.has_split_images
}

/// An image's place in the atlas, and the part of it that is shown.
type Shown = ([u32; 2], Region);

impl Gathering<'_> {
    fn show(&mut self, art: &Art) -> Option<Shown> {
        let scene = self.world.scene();
        let (Some(image), region) = art.frame(scene.time) else {
            return Some(([u32::MAX, 0], Region { corner: UVec2::ZERO, size: UVec2::ONE }));
        };
        let slot = self.atlas.place(scene, image)?;
        self.has_split_images |= slot.is_split();
        let region = region.unwrap_or(Region { corner: UVec2::ZERO, size: slot.size });
        region.fits(scene.get(image)?).then_some((slot.words(), region))
    }

    fn add_sprite(&mut self, sprite: &Sprite, owner: u16) -> Option<()> {
        let shown = self.show(&sprite.art)?;
        let shape = crate::art::sprite_shape(sprite, shown.1.size.as_vec2());
        let position = sprite.position + sprite.parallax.shift(&self.view.camera);
        let cutout = Cutout {
            foot: self.view.ground(position.truncate()).extend(position.z),
            shape,
            turns: shape.1.length() <= ROUND * shape.2.length(),
            depth: 0.0,
            opacity: sprite.color.a,
            owner,
        };
        self.add(&cutout, shown);
        Some(())
    }

    fn add_layer(&mut self, layer: &TileLayer) -> Option<()> {
        let (view, tileset) = (self.view, self.world.scene().get(layer.tileset)?);
        let position = layer.position + layer.parallax.shift(&view.camera);
        let origin = view.picture(position.with_z(0.0));
        let largest = tileset.tiles.iter().map(|tile| tile.size + tile.offset.abs());
        let largest = largest.fold(Vec2::ZERO, Vec2::max).max_element();
        let tallest = largest + layer.tallest_stand(tileset);
        let ground = self.fit.ground_of_casters(position.z.max(0.0) + tallest);
        let up = Vec2::new(1.0, view.camera.projection.up_per_north());
        let picture =
            Bounds { min: ground.min * up - largest, max: ground.max * up + Vec2::Y * tallest };
        let (first, last) = layer.grid.cells_touching(picture.moved(-origin));
        let mut is_valid = None;
        for (at, cell) in layer.cells_within(first, last) {
            let Some(tile) = tileset.tiles.get(cell.tile as usize) else { continue };
            let stand = layer.stand_at(at, tile);
            let owner = match stand.occluder {
                None if stand.height.is_infinite() => Some(0),
                Some(it) if leaves_it_to_art(self.world, it) => {
                    self.world.solid(it).map(Solid::owner)
                }
                _ => None,
            };
            let Some(owner) = owner else { continue };
            is_valid.get_or_insert_with(|| tileset.validate().is_ok()).then_some(())?;
            let Some(shown) = self.show(&tile.art) else { continue };
            // A tile far above the wall that it continues is the next post of a fence that runs north.
            let runs_north = -stand.foot[1] > 1.5 * stand.height;
            let [left, foot, right] = if runs_north { [0.0; 3] } else { stand.foot };
            let (start, across, up) = orient(cell, tile.size);
            let drawn = origin + layer.grid.corner(at) + Vec2::Y * foot;
            let cutout = Cutout {
                foot: view.camera.projection.ground_from_picture(drawn).extend(position.z),
                shape: (start + tile.offset - Vec2::Y * foot, across, up),
                turns: false,
                depth: (left - foot).abs().max((right - foot).abs()) * view.north_per_up(),
                opacity: layer.color.a,
                owner,
            };
            self.add(&cutout, shown);
        }
        Some(())
    }

    fn add(&mut self, cutout: &Cutout, ([slot, page], region): Shown) {
        let (fit, (start, right, up)) = (self.fit, cutout.shape);
        let corners = [start, start + right, start + right + up, start + up];
        // Its right stays on the east, so that a figure's shadow looks the way the figure does.
        let facing = fit.towards.perp() * if fit.towards.y > 0.0 { -1.0 } else { 1.0 };
        let across = if cutout.turns { facing } else { Vec2::X };
        // One that stays put leans away from a sun that is nearly in its plane.
        let northwards = -fit.towards.y * fit.stretch;
        let thinnest = THINNEST * fit.stretch.min(1.0);
        let lean = match cutout.turns || northwards.abs() >= thinnest {
            true => Vec2::ZERO,
            false => Vec2::Y * (if northwards < 0.0 { -thinnest } else { thinnest } - northwards),
        };
        let place = |corner: Vec2| (across * corner.x + lean * corner.y).extend(corner.y);
        let placed = corners.map(|corner| cutout.foot + place(corner));
        let picture = Bounds::of(corners);
        let ground = Bounds::of(placed.map(Vec3::truncate));
        if !fit.takes(Space {
            ground,
            lowest: cutout.foot.z,
            highest: cutout.foot.z + picture.max.y,
        }) {
            return;
        }
        // It is lowered along the rays until it is behind all of its own pixels.
        let aside = picture.min.x.abs().max(picture.max.x.abs()) * across.y.abs();
        let rise_per_unit = across.perp_dot(fit.towards * fit.stretch - lean).abs();
        let bias = (aside + cutout.depth + 2.0 * fit.tap_reach() + 1.0) / rise_per_unit.max(1e-4);
        let pair = |pair: UVec2| pair.x | pair.y << 16;
        let words = [slot, page, pair(region.corner), pair(region.size)];
        self.records.extend(placed.into_iter().zip(words).map(|(corner, word)| {
            let [x, y, z] = corner.to_array().map(f32::to_bits);
            [x, y, z, word]
        }));
        let [bias, foot, opacity] = [bias, cutout.foot.z, cutout.opacity].map(f32::to_bits);
        self.records.push([bias, foot, owner_tag(cutout.owner), opacity]);
    }
}
