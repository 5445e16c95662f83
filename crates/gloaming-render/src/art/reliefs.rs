//! Reliefs, baked once into images for the atlas and shared by all art of the same form.

use std::{
    hash::{Hash, Hasher},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use gloaming_scene::{
    Blueprint, Bounds, Handle, Image, Occluder, Projection, Relief, ReliefPoint, Roof, Shape,
    Sprite, Stance,
    glam::{UVec2, Vec2, Vec3, vec2},
    world::World,
};
use rustc_hash::{FxHashMap, FxHasher};

use super::facets::{self, Facet};

/// The side of a patch, in points.
pub(super) const PATCH: u32 = 8;
/// The most that a height differs within one point, in points. It is also in WGSL.
const STEEPEST: f32 = 2.0;
/// A relief is forgotten after this many frames out of view.
const MEMORY: u64 = 600;
/// Or after this many, if it has been used on only one.
const TRIAL: u64 = 4;

/// A box round some of a relief's points.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Where they are drawn, in a square from the art's bottom-left corner to its top right.
    pub unit: Bounds,
    /// The span of how far up the picture their ground is (x), and of their heights (y).
    pub feet_and_heights: Bounds,
    /// Whether any is spared by its own volumes.
    pub spared: bool,
}

pub(super) struct Baked {
    /// No other has it.
    pub id: u64,
    /// Red and green are a height in `step`s above `base`. Blue and alpha are `pack_normal`'s
    /// code, and whether it is upright, fades, and is spared.
    pub image: Image,
    pub base: f32,
    pub step: f32,
    /// The height of one point in the picture.
    pub point: f32,
    /// Those of its area.
    pub bottom_and_height: Vec2,
    pub patches: Vec<Patch>,
    pub whole: Patch,
    /// Whether any point faces neither up nor south.
    pub turns: bool,
    /// For the perspective camera alone.
    pub facets: Vec<Facet>,
}

/// As `pack_wall` and `unpack_normal` in WGSL.
fn pack_normal(point: &ReliefPoint) -> u32 {
    let Vec3 { x, y, .. } = point.normal;
    let signed = |value: f32, mask: i32| (value.round() as i32 & mask) as u32;
    match point.is_upright() {
        true => signed((1.0 + y / (x.abs() + y.abs())).copysign(x) * 1024.0, 0xfff),
        false => signed(x * 31.0, 63) | signed(y * 31.0, 63) << 6,
    }
}

impl Baked {
    fn new(relief: &Relief, projection: Projection) -> Self {
        static IDS: AtomicU64 = AtomicU64::new(1);
        let heights = relief.points.iter().map(|point| point.z);
        let (base, top) =
            heights.fold((0f32, 0f32), |(low, high), z| (low.min(z.floor()), high.max(z)));
        let step = ((top - base) / 65_535.0).log2().ceil().exp2().max(1.0 / 32.0);
        let image = Image::from_fn(relief.size.x, relief.size.y, |x, y| {
            let point = relief.point((x, y).into());
            let traits = pack_normal(&point)
                | u32::from(point.is_upright()) << 12
                | u32::from(point.fades) << 13
                | u32::from(point.spared) << 14;
            (((point.z - base) / step).round().min(65_535.0) as u32 | traits << 16 | 1 << 31)
                .to_le_bytes()
        });

        let point = relief.area.size().y / relief.size.y as f32;
        let count = relief.size.map(|side| side.div_ceil(PATCH));
        let empty = Patch { unit: Bounds::EMPTY, feet_and_heights: Bounds::EMPTY, spared: false };
        let mut patches = vec![empty; count.element_product() as usize];
        for at in relief.cells() {
            let place = relief.place(at);
            let foot = place.y * projection.up_per_north();
            let mut span = Bounds::around(vec2(foot, place.z), (STEEPEST + 0.5) * point + step);
            span.min.y = span.min.y.max(base);
            let corner =
                |at: UVec2| vec2(0.0, 1.0) + vec2(1.0, -1.0) * at.as_vec2() / relief.size.as_vec2();
            let patch = &mut patches[(at.y / PATCH * count.x + at.x / PATCH) as usize];
            *patch = patch.union(&Patch {
                unit: Bounds::of([corner(at), corner(at + 1)]),
                spared: relief.point(at).spared,
                feet_and_heights: span,
            });
        }
        Self {
            id: IDS.fetch_add(1, Ordering::Relaxed),
            image,
            base,
            step,
            point,
            bottom_and_height: vec2(relief.area.min.y, relief.area.size().y),
            whole: patches.iter().fold(empty, |all, patch| all.union(patch)),
            patches,
            facets: if projection == Projection::Perspective { facets::of(relief) } else { vec![] },
            turns: relief.points.iter().any(|point| pack_normal(point) != 0),
        }
    }
}

impl Patch {
    fn union(&self, other: &Self) -> Self {
        Self {
            unit: self.unit.union(other.unit),
            feet_and_heights: self.feet_and_heights.union(other.feet_and_heights),
            spared: self.spared || other.spared,
        }
    }
}

struct Kept {
    baked: Option<Arc<Baked>>,
    /// The frame after which it is forgotten.
    expires: u64,
}

#[derive(Default)]
pub(super) struct Reliefs {
    /// By blueprint, frame size, whether it is the inside, and projection. Holding the blueprint
    /// keeps its id from being used again.
    buildings: FxHashMap<(usize, UVec2, bool, u8), (Kept, Blueprint)>,
    /// By a hash of all that they come from.
    sprites: FxHashMap<u64, Kept>,
    frame: u64,
}

impl Reliefs {
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.buildings.retain(|_, (kept, _)| kept.expires >= self.frame);
        self.sprites.retain(|_, kept| kept.expires >= self.frame);
    }

    pub fn of_building(
        &mut self,
        blueprint: &Blueprint,
        size: UVec2,
        inside: bool,
        projection: Projection,
    ) -> Option<Arc<Baked>> {
        let key = (blueprint.id(), size, inside, projection as u8);
        let (kept, _) = self.buildings.entry(key).or_insert_with(|| {
            let relief = blueprint.relief(size.as_vec2(), inside, projection);
            let baked = Some(Arc::new(Baked::new(&relief, projection)));
            (Kept { baked, expires: 0 }, blueprint.clone())
        });
        kept.expires = self.frame + MEMORY;
        kept.baked.clone()
    }

    /// Gives nothing for a sprite that keeps its own stance.
    #[inline]
    pub fn of_sprite(
        &mut self,
        world: &World<'_>,
        handle: Handle<Sprite>,
        sprite: &Sprite,
        projection: Projection,
    ) -> Option<Arc<Baked>> {
        let is_upright = sprite.stance == Stance::Upright;
        let is_turned =
            sprite.rotation != 0.0 || sprite.flip_y || sprite.scale.y < 0.0 || sprite.repeat.any();
        if !projection.shows_height() || sprite.drape == Some(false) || is_turned {
            return None;
        }
        let volumes = || {
            let all = world.occluders_on(handle).map(|(_, occluder)| occluder);
            all.filter(|it| it.height.is_some() || is_upright || sprite.drape.is_some())
        };
        volumes().next()?;
        let scene = world.scene();
        let frame = sprite.art.first_frame(scene);
        let area = sprite.unscaled_area(frame.map_or(Vec2::ZERO, |frame| frame.1.size.as_vec2()));
        let mut hasher = FxHasher::default();
        // Unless it is told to, whether it is draped depends on its pixels.
        let pixels = frame.filter(|_| sprite.drape.is_none()).map(|frame| frame.0.version());
        let shows = (pixels, frame.map(|frame| frame.1));
        (shows, is_upright, sprite.drape, projection as u8, sprite.thickness.to_bits())
            .hash(&mut hasher);
        bytemuck::bytes_of(&[area.min, area.max]).hash(&mut hasher);
        volumes().for_each(|volume| hash_form(volume, &mut hasher));
        // An occluder that moves on its sprite leaves a relief behind on every frame, so only one
        // that has lasted is kept for long.
        let kept = self.sprites.entry(hasher.finish()).or_insert_with(|| {
            let volumes: Vec<_> = volumes().cloned().collect();
            let relief = Relief::of_sprite(sprite, frame, &volumes, projection);
            let baked = relief.map(|relief| Arc::new(Baked::new(&relief, projection)));
            Kept { baked, expires: self.frame + TRIAL }
        });
        if kept.expires != self.frame + TRIAL {
            kept.expires = self.frame + MEMORY;
        }
        kept.baked.clone()
    }
}

/// Hashes all of an occluder that art is draped by.
fn hash_form(occluder: &Occluder, hasher: &mut FxHasher) {
    let Occluder { shape, position, rotation, height, hollow, .. } = occluder;
    let mut add = |numbers: &[f32]| bytemuck::cast_slice::<_, u8>(numbers).hash(hasher);
    add(&[
        position.x,
        position.y,
        position.z,
        *rotation,
        height.unwrap_or(-1.0),
        f32::from(*hollow),
    ]);
    match shape {
        Shape::Box { size } => add(size.as_ref()),
        Shape::Cylinder { radius } => add(&[*radius]),
        Shape::Roof(Roof { size, ridge, hip, flat }) => {
            add(&[size.x, size.y, *ridge as u8 as f32, *hip, *flat])
        }
        Shape::Chain { points } => add(bytemuck::cast_slice(points)),
        Shape::Polygon { points, holes } => {
            holes.iter().chain([points]).for_each(|ring| add(bytemuck::cast_slice(ring)))
        }
    }
    std::mem::discriminant(shape).hash(hasher);
}
