//! A scene of random items that is edited at random, and can be built again from its recipes.

use std::{any::Any, collections::BTreeMap};

use fastrand::Rng;
use gloaming_scene::{
    glam::{BVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3},
    *,
};

use crate::{dome, noise};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[rustfmt::skip]
pub enum Kind {
    Image, Sprite, Light, Occluder, Tileset, Layer, Platform, Zone, Lut, Mesh, Material, Prefab,
    Model, Emitter, Debris, Fluid, Settings,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Self; 17] = [
        Self::Image, Self::Sprite, Self::Light, Self::Occluder, Self::Tileset, Self::Layer,
        Self::Platform, Self::Zone, Self::Lut, Self::Mesh, Self::Material, Self::Prefab, Self::Model,
        Self::Emitter, Self::Debris, Self::Fluid, Self::Settings,
    ];

    fn slots(self) -> u8 {
        match self {
            Self::Sprite => 6,
            Self::Image | Self::Light | Self::Occluder | Self::Model => 4,
            Self::Settings | Self::Fluid | Self::Lut => 1,
            _ => 2,
        }
    }
}

type Slot = (Kind, u8);

/// All that an item comes from.
#[derive(Clone, Copy)]
struct Recipe {
    seed: u64,
    /// How often it has been moved, or for an image painted.
    nudges: u8,
    /// The steps at which it was added and last made over. It can name what was there by then.
    added: u32,
    made: u32,
}

/// A handle of any kind.
trait Held: Any {
    /// Says whether it is gone, after removing it if asked to.
    fn is_gone(&self, scene: &mut Scene, removes: bool) -> bool;
}

impl<T: Item> Held for Handle<T> {
    fn is_gone(&self, scene: &mut Scene, removes: bool) -> bool {
        removes && scene.remove(*self).is_some() || scene.get(*self).is_none()
    }
}

pub struct Toys {
    pub scene: Scene,
    recipes: BTreeMap<Slot, Recipe>,
    handles: BTreeMap<Slot, Box<dyn Held>>,
    step: u32,
    normals: Handle<Image>,
    house: Blueprint,
}

impl Toys {
    /// Only a floor.
    pub fn new() -> Self {
        let mut scene = Scene::new();
        (scene.sky.ambient, scene.sky.windows) = (Some(Color::hex(0x505868)), Some(1.0));
        scene.add(Sprite::rectangle(4000.0, 4000.0).color(Color::hex(0xd0c8c0)).order(-9));
        let (normals, walls) = (scene.add(dome(8)), scene.add(noise(14, 20, 1)));
        let house = Building::new(walls).window_map(walls).window_light(0.0);
        let house = house.occluder(Occluder::rectangle(14.0, 8.0).at(0.0, 4.0).height(12.0));
        let house = scene.define(house).unwrap();
        Self { scene, recipes: BTreeMap::new(), handles: BTreeMap::new(), step: 0, normals, house }
    }

    /// With every slot of some kinds filled.
    pub fn full(seed: u64, kinds: &[Kind]) -> Self {
        let (mut toys, mut rng) = (Self::new(), Rng::with_seed(seed));
        let slots = kinds.iter().flat_map(|&kind| (0..kind.slots()).map(move |at| (kind, at)));
        slots.for_each(|slot| toys.make_over(slot, rng.u64(..)));
        toys
    }

    /// Adds, makes over, moves or removes one item of some kinds.
    pub fn edit(&mut self, rng: &mut Rng, kinds: &[Kind]) {
        let weighted = kinds.iter().flat_map(|&kind| (0..kind.slots()).map(move |at| (kind, at)));
        let slot = rng.choice(weighted.collect::<Vec<_>>()).unwrap();
        match (self.recipes.get_mut(&slot), rng.u8(..6)) {
            (Some(_), 0) if slot.0 != Kind::Settings => {
                let Self { scene, handles, recipes, .. } = self;
                handles[&slot].is_gone(scene, true);
                handles.retain(|_, handle| !handle.is_gone(scene, false));
                recipes.retain(|slot, _| slot.0 == Kind::Settings || handles.contains_key(slot));
            }
            (Some(recipe), 1..4) => {
                recipe.nudges += 1;
                let nudge = recipe.nudges;
                match slot.0 {
                    Kind::Image => {
                        let image = self.named(slot, u32::MAX);
                        self.scene.edit(image, |image| paint(image, nudge));
                    }
                    _ => self.make(slot),
                }
            }
            _ => self.make_over(slot, rng.u64(..)),
        }
    }

    /// The same scene, with no history.
    pub fn fresh(&self) -> Scene {
        let mut fresh = Self { recipes: self.recipes.clone(), ..Self::new() };
        fresh.scene.time = self.scene.time;
        let mut slots: Vec<_> = self.recipes.keys().copied().collect();
        slots.sort_by_key(|slot| self.recipes[slot].added);
        // The second time round, each can name those that were added after it.
        slots.repeat(2).into_iter().for_each(|slot| fresh.make(slot));
        fresh.scene
    }

    fn make_over(&mut self, slot: Slot, seed: u64) {
        self.step += 1;
        let added = self.recipes.get(&slot).map_or(self.step, |recipe| recipe.added);
        self.recipes.insert(slot, Recipe { seed, nudges: 0, added, made: self.step });
        self.make(slot);
    }

    fn named<T: Item>(&self, slot: Slot, by: u32) -> Handle<T> {
        let was_there = self.recipes.get(&slot).is_some_and(|recipe| recipe.added <= by);
        let held = self.handles.get(&slot).filter(|_| was_there);
        held.and_then(|held| (&**held as &dyn Any).downcast_ref().copied()).unwrap_or_default()
    }

    fn put<T: Item>(&mut self, slot: Slot, item: T) {
        match self.scene.get_mut(self.named(slot, u32::MAX)) {
            Some(place) => *place = item,
            None => _ = self.handles.insert(slot, Box::new(self.scene.add(item))),
        }
    }

    fn make(&mut self, slot: Slot) {
        let recipe = self.recipes[&slot];
        let mut maker = Maker { toys: self, recipe, rng: Rng::with_seed(recipe.seed) };
        macro_rules! put {
            ($($kind:ident => $make:ident),*) => {
                match slot.0 {
                    $(Kind::$kind => {
                        let item = maker.$make();
                        self.put(slot, item)
                    })*
                    Kind::Settings => {
                        let settings = maker.settings();
                        (self.scene.sky.hour, self.scene.sky.clouds, self.scene.post) = settings;
                    }
                }
            };
        }
        put!(
            Image => image, Sprite => sprite, Light => light, Occluder => occluder,
            Tileset => tileset, Layer => layer, Platform => platform, Zone => zone, Lut => lut,
            Mesh => mesh, Material => material, Prefab => prefab, Model => model,
            Emitter => emitter, Debris => debris, Fluid => fluid
        );
    }
}

fn paint(image: &mut Image, nudge: u8) {
    let corner = u32::from(nudge) * 3 % 8;
    image.paint(Region::new(corner, corner / 2, 5, 4), |_, pixel| {
        *pixel = [255, nudge.wrapping_mul(50), 90, if nudge.is_multiple_of(3) { 0 } else { 255 }];
    });
}

struct Maker<'a> {
    toys: &'a Toys,
    recipe: Recipe,
    rng: Rng,
}

impl Maker<'_> {
    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.rng.f32()
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..1 << 24) | 0x404040)
    }

    fn place(&mut self) -> Vec3 {
        let nudged = turn(f32::from(self.recipe.nudges) * 100.0) * 4.0;
        (vec2(self.between(-28.0, 28.0), self.between(-22.0, 16.0)) + nudged).extend(0.0)
    }

    fn any<T: Item>(&mut self, kind: Kind) -> Handle<T> {
        self.toys.named((kind, self.rng.u8(..kind.slots())), self.recipe.made)
    }

    fn maybe<T: Item>(&mut self, odds: u8, kind: Kind) -> Option<Handle<T>> {
        self.one_in(odds).then(|| self.any(kind))
    }

    /// A place, or an offset from a sprite.
    fn mounting(&mut self) -> (Vec3, Option<Handle<Sprite>>) {
        let attach = self.maybe(3, Kind::Sprite);
        (self.place() * if attach.is_some() { 0.1 } else { 1.0 }, attach)
    }

    /// Parents may form loops.
    fn motion(&mut self) -> Option<std::sync::Arc<Motion>> {
        let motion = match self.rng.u8(..8) {
            0 => Motion { orbit: Some(Orbit::new(6.0, 90.0)), ..Motion::default() },
            1 => {
                Motion { parent: Some(Parent::Sprite(self.any(Kind::Sprite))), ..Motion::default() }
            }
            2 => Motion { parent: Some(Parent::Model(self.any(Kind::Model))), ..Motion::default() },
            _ => return None,
        };
        Some(motion.into())
    }

    fn image(&mut self) -> Image {
        // A wide one makes the atlas grow, and be packed afresh.
        let width = if self.one_in(6) { 240 } else { self.rng.u32(8..20) };
        let mut image = noise(width, self.rng.u32(8..20), self.recipe.seed);
        if self.rng.bool() {
            image.paint(Region::new(0, 0, 4, 30), |at, pixel| pixel[3] = at.x as u8 * 60);
        }
        (1..=self.recipe.nudges).for_each(|nudge| paint(&mut image, nudge));
        image
    }

    fn sprite(&mut self) -> Sprite {
        let mut sprite =
            Sprite { position: self.place(), motion: self.motion(), ..Sprite::default() };
        if self.one_in(8) {
            let house = &self.toys.house;
            return Sprite { art: house.art.clone(), building: Some(house.clone()), ..sprite }
                .upright();
        }
        sprite.art.image = (!self.one_in(3)).then(|| self.any(Kind::Image));
        sprite.art.filter = if self.one_in(3) { Filter::Linear } else { Filter::Nearest };
        sprite.art.material.normal_map = self.one_in(4).then_some(self.toys.normals);
        sprite.art.material.emissive_map = self.maybe(8, Kind::Image);
        sprite.stance = if self.rng.bool() { Stance::Upright } else { Stance::Flat };
        sprite.position.z = if self.one_in(4) { self.between(1.0, 6.0) } else { 0.0 };
        sprite.repeat = BVec2::new(self.one_in(20), false);
        sprite.dissolve.amount = if self.one_in(8) { 0.4 } else { 0.0 };
        (sprite.visible, sprite.lit) = (!self.one_in(10), !self.one_in(8));
        (sprite.shadow, sprite.on_platforms) = (self.rng.bool(), self.one_in(4));
        if self.one_in(8) {
            sprite.blend = if self.rng.bool() { BlendMode::Multiply } else { BlendMode::Add };
        }
        let opacity = if self.one_in(4) { 0.6 } else { 1.0 };
        let size = vec2(self.between(6.0, 18.0), self.between(6.0, 18.0));
        sprite.size(size).color(self.color().alpha(opacity)).order(self.rng.i32(-1..2))
    }

    fn light(&mut self) -> Light {
        let (range, (position, attach)) = (self.between(25.0, 60.0), self.mounting());
        let light = match self.rng.u8(..8) {
            0 | 1 => Light::cone(range, self.between(0.0, 360.0), 80.0),
            2 => {
                Light::chain(range / 2.0, [Vec2::ZERO, vec2(14.0, 5.0)], Side::Both).shadows(false)
            }
            3 => Light::point(range).source_radius(2.0),
            4 => Light::point(range).flicker(Flicker::new(0.5, 1)),
            _ => Light::point(range),
        };
        let motion = self.motion().filter(|_| attach.is_none());
        let light = Light { position, attach, motion, enabled: !self.one_in(8), ..light };
        light.z(self.between(2.0, 25.0)).color(self.color()).intensity(0.6)
    }

    fn occluder(&mut self) -> Occluder {
        let (position, attach) = self.mounting();
        let occluder = match self.rng.u8(..5) {
            0 => Occluder { position, attach, ..Occluder::cylinder(self.between(2.0, 4.0)) },
            1 => Occluder { position, ..Occluder::rectangle(9.0, 1.5).color(Color::hex(0x60c0ff)) },
            2 => Occluder { position, attach, ..Occluder::rectangle(7.0, 4.0).rotation(25.0) },
            // On a small grid, where they often weld.
            _ => Occluder {
                position: (position / 20.0).round() * 6.0,
                ..Occluder::rectangle(6.0, 6.0)
            },
        };
        Occluder { height: (!self.one_in(6)).then_some(9.0), ..occluder }
    }

    fn tileset(&mut self) -> Tileset {
        let mut tileset = Tileset::sheet(self.any(Kind::Image), uvec2(4, 4), uvec2(2, 2));
        tileset.tiles[0].size.y = self.between(4.0, 9.0).floor();
        tileset
    }

    fn layer(&mut self) -> TileLayer {
        let mut layer = TileLayer::new(self.any(Kind::Tileset), Grid::orthogonal(4.0, 4.0));
        for _ in 0..12 + self.recipe.nudges {
            layer
                .set(ivec2(self.rng.i32(-8..8), self.rng.i32(-6..6)), Cell::new(self.rng.u32(..4)));
        }
        layer.order(-1).shadow(self.rng.bool())
    }

    fn platform(&mut self) -> Platform {
        let (position, attach) = self.mounting();
        Platform { position, attach, ..Platform::rectangle(30.0, 24.0) }.z(self.between(2.0, 6.0))
    }

    fn zone(&mut self) -> Zone {
        let zone = Zone::new([Vec2::ZERO, vec2(24.0, 3.0), vec2(8.0, 20.0)], self.color());
        zone.position(self.place().truncate()).softness(self.between(0.0, 6.0))
    }

    fn lut(&mut self) -> Lut {
        let tint = self.color().to_linear().lerp(Vec3::ONE, 0.7);
        Lut::from_fn(3, |color| color * tint)
    }

    fn mesh(&mut self) -> Mesh {
        let size = vec3(self.between(4.0, 9.0), self.between(4.0, 9.0), self.between(4.0, 12.0));
        if self.rng.bool() { Mesh::cuboid(size) } else { Mesh::cone(size.x, 1.0, size.z, 7) }
            .unwrap()
    }

    fn material(&mut self) -> MeshMaterial {
        match self.one_in(3) {
            true => MeshMaterial::new(self.color().alpha(0.5)).alpha(AlphaMode::Blend),
            false => MeshMaterial::new(self.color()),
        }
    }

    fn prefab(&mut self) -> Prefab {
        let primitive =
            Primitive { mesh: self.any(Kind::Mesh), material: self.maybe(2, Kind::Material) };
        let track = Track {
            node: 0,
            property: Property::Translation,
            interpolation: Interpolation::Linear,
            times: vec![0.0, 1.0],
            values: vec![0.0, 0.0, 0.0, 5.0, 0.0, 3.0],
        };
        let node = Node { primitives: vec![primitive], ..Node::default() };
        Prefab::new(vec![node], vec![], vec![Clip { name: "hop".into(), tracks: vec![track] }])
            .unwrap()
    }

    fn model(&mut self) -> Model {
        let model = match self.one_in(3) {
            true => Model::prefab(self.any(Kind::Prefab)).animation(Playback::new(0)),
            false => Model {
                material: self.maybe(2, Kind::Material),
                ..Model::mesh(self.any(Kind::Mesh))
            },
        };
        let model = Model { position: self.place(), motion: self.motion(), ..model };
        let z = if self.one_in(5) { -2.0 } else { 0.0 };
        model.z(z).rotation(self.between(0.0, 90.0)).visible(!self.one_in(8))
    }

    fn emitter(&mut self) -> Emitter {
        let (position, attach) = self.mounting();
        let emitter = if self.rng.bool() { Emitter::fire() } else { Emitter::default().count(12) };
        Emitter { position, attach, ..emitter }.scale(0.2).seed(self.rng.u32(..))
    }

    fn debris(&mut self) -> Debris {
        Debris::new([0; 4].map(|_| Piece::new(self.place().with_z(3.0), 5.0))).lit(false)
    }

    fn fluid(&mut self) -> Fluid {
        let middle = self.place().truncate();
        Fluid::new((0..9).map(|at| middle + ivec2(at % 3, at / 3).as_vec2() * 4.0), 2.0)
    }

    fn settings(&mut self) -> (Option<f32>, Option<Clouds>, Post) {
        let post = Post {
            bloom: self.one_in(3).then(|| Bloom::default().radius(self.between(8.0, 40.0))),
            ambient_occlusion: self.one_in(4).then(AmbientOcclusion::default),
            tonemap: if self.one_in(4) { Tonemap::Neutral } else { Tonemap::None },
            lut: self.maybe(4, Kind::Lut),
            ..Post::default()
        };
        let hour = self.between(0.0, 24.0) + f32::from(self.recipe.nudges);
        (
            self.rng.bool().then_some(hour),
            self.one_in(3).then(|| Clouds::default().size(40.0)),
            post,
        )
    }
}
