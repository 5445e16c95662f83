//! When windows are lit, and the lamps that stand for the light that they throw.

use glam::{Vec2, Vec3};

use super::turn_of;
use crate::{
    Bounds, Building, Daylight, Handle, Light, LightKind, Occluder, Platform, Region, Relief,
    Scene, Sprite, math::ease, world::World,
};

const MOST_LAMPS: usize = 4;
/// Window pixels this near to one another in a wall share a lamp.
const ONE_WINDOW: f32 = 16.0;
/// Lamps this near to one another become one.
const ONE_POOL: f32 = 26.0;
/// How far outside its wall a lamp stands.
const CLEARANCE: f32 = 1.5;
/// How far a middling window's light reaches.
const THROW: f32 = 50.0;
/// No lamp is higher above the ground or platform that it lights.
const LAMP_HEIGHT: f32 = 12.0;
/// How far a lamp is moved to find the outside.
const MOST_DEPTH: u32 = 512;
/// The part of dusk that one house takes to light up.
const KINDLING: f32 = 0.12;

impl Daylight {
    /// How brightly one building's windows are lit, from 0 to 1. Each has its own moment at dusk.
    #[inline]
    pub fn windows_of(&self, building: Handle<Sprite>) -> f32 {
        match self.windows {
            1.0.. => 1.0,
            share => ease((share - turn_of(building) * (1.0 - KINDLING)) / KINDLING),
        }
    }
}

/// Some of a wall's white pixels.
#[derive(Clone, Copy)]
struct Window {
    middle: Vec3,
    facing: Vec2,
    /// How far out along `facing` the wall comes.
    front: f32,
    area: f32,
}

impl Window {
    fn apartness(&self, other: &Self) -> f32 {
        self.middle.distance(other.middle)
            + 4.0 * ONE_WINDOW * (1.0 - self.facing.dot(other.facing))
    }

    fn join(&mut self, other: &Self) {
        self.area += other.area;
        self.middle = self.middle.lerp(other.middle, other.area / self.area);
        if self.facing.dot(other.facing) > 0.7 {
            let ahead = other.front - (other.facing - self.facing).dot(other.middle.truncate());
            self.front = self.front.max(ahead);
        }
    }

    /// Brings it down to the ground outside whatever is beneath it, as a dormer's light falls.
    fn come_down(&mut self, parts: &World<'_>) {
        let is_inside = |point: Vec3| {
            let mut inside = false;
            parts.solids_over(Bounds::around(point.truncate(), 0.0), |solid| {
                inside |= solid.encloses(point - solid.origin.extend(0.0), 0.0);
            });
            inside
        };
        let ahead = |out: f32| {
            let point = self.middle + self.facing.extend(0.0) * out;
            point.with_z(point.z.min(parts.elevation_under(point) + LAMP_HEIGHT))
        };
        let outside = (1..MOST_DEPTH).map(|out| ahead(out as f32)).find(|&at| !is_inside(at));
        self.middle = outside.unwrap_or(self.middle);
        self.front = self.front.max(self.facing.dot(self.middle.truncate()) - 1.0);
    }

    fn lamp(&self, building: &Building) -> Light {
        let out = self.front - self.facing.dot(self.middle.truncate()) + CLEARANCE;
        let direction = self.facing.to_angle().to_degrees();
        let kind = LightKind::Cone { direction, angle: 184.0, softness: 0.55 };
        let position = self.middle + self.facing.extend(0.0) * out;
        let strength = (self.area / 80.0).sqrt().clamp(0.6, 1.3);
        Light { kind, position, window: true, ..Light::point(THROW * strength.sqrt()) }
            .color(building.window_color)
            .intensity(building.window_light * strength)
    }
}

/// A few lamps outside the walls that have windows. Skylights only glow.
pub(super) fn lamps(scene: &Scene, building: &Building) -> Vec<Light> {
    let map = building.window_map.and_then(|map| scene.get(map));
    let map = map.filter(|_| building.window_light > 0.0);
    let (Some(map), Some((image, region))) = (map, building.art.first_frame(scene)) else {
        return Vec::new();
    };
    let size = region.size.as_vec2();
    let relief = Relief::of_building(building, size, false, building.projection);
    let scaled = |pixels: glam::UVec2| pixels * map.size() / image.size();
    let region = Region { corner: scaled(region.corner), size: scaled(region.size) };
    let near = ONE_WINDOW.max(size.max_element() / 16.0);
    let mut windows: Vec<Window> = Vec::new();
    for at in relief.cells() {
        let [red, green, blue, alpha] = relief.pixel_over(at, map, region);
        let area = f32::from(red.min(green).min(blue)) * f32::from(alpha) / (255.0 * 255.0);
        let point = relief.point(at);
        if area < 0.25 || !point.is_upright() && building.projection.shows_height() {
            continue;
        }
        let middle = relief.place(at);
        let facing = if point.is_upright() { point.normal.truncate() } else { Vec2::NEG_Y };
        let pixel = Window { middle, facing, front: facing.dot(middle.truncate()), area };
        match windows.iter_mut().find(|window| window.apartness(&pixel) < near) {
            Some(window) => window.join(&pixel),
            None => windows.push(pixel),
        }
    }
    let mut parts = Scene::new();
    building.occluders.iter().for_each(|it| _ = parts.add(Occluder { attach: None, ..it.clone() }));
    building.platforms.iter().for_each(|it| _ = parts.add(Platform { attach: None, ..it.clone() }));
    windows.iter_mut().for_each(|window| window.come_down(&parts.world()));
    loop {
        let pairs = (0..windows.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
        let apartness = |&(first, last): &(usize, usize)| windows[first].apartness(&windows[last]);
        let nearest = pairs.min_by(|one, other| apartness(one).total_cmp(&apartness(other)));
        let joins =
            |pair: &(usize, usize)| windows.len() > MOST_LAMPS || apartness(pair) < ONE_POOL;
        let Some((first, last)) = nearest.filter(joins) else { break };
        let last = windows.swap_remove(last);
        windows[first].join(&last);
    }
    windows.iter().map(|window| window.lamp(building)).collect()
}
