//! Platforms, and where sprites are once they have moved and stand on them.

use glam::{Mat2, Vec2};
use slotmap::{DefaultKey, SecondaryMap};

use super::{Change, index::Index};
use crate::{Bounds, Handle, Motion, Parent, Platform, Scene, Sprite, turn};

/// A foot this near to a platform is on it, so that nothing falls through a seam.
const LEDGE: f32 = 1e-3;

#[derive(Default)]
pub(super) struct Footing {
    floors: SecondaryMap<DefaultKey, Floor>,
    index: Index<Platform>,
    standers: SecondaryMap<DefaultKey, Stander>,
    feet: Index<Sprite>,
}

/// A platform, placed.
struct Floor {
    origin: Vec2,
    /// Maps its rectangle to the square from -1 to 1.
    square_from_ground: Mat2,
    limit: Vec2,
    bounds: Bounds,
    top: f32,
    rise: f32,
    steps: f32,
    bridge: bool,
    /// Whether its sprite stands on platforms too.
    is_borne: bool,
    /// Whether a parent of that sprite does, however far up.
    is_borne_by_parent: bool,
}

/// What moves with a sprite. It ignores the platforms that it might itself be lifting, or it would
/// rise for ever.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub has_platforms: bool,
    pub is_parent: bool,
}

struct Stander {
    /// The sprite, moved, and raised by `elevation`.
    sprite: Sprite,
    elevation: f32,
    /// Its elevation before the changes that were settled at `placed_at`.
    came_from: f32,
    placed_at: u64,
    load: Load,
}

impl Floor {
    fn place(scene: &Scene, platform: &Platform, carrier: Option<&Sprite>) -> Option<Self> {
        let (right, half) = (turn(platform.rotation), platform.size / 2.0);
        let mut axes = Mat2::from_cols(right * half.x, right.perp() * half.y);
        let (mut position, mut rise) = (platform.position, platform.rise);
        if let Some(sprite) = carrier {
            position = sprite.position + sprite.carry(position);
            (axes, rise) = (sprite.carrying() * axes, rise * sprite.stretch());
        }
        let reach = axes.x_axis.abs() + axes.y_axis.abs();
        let parent = carrier.and_then(|sprite| sprite.motion.as_ref()?.parent);
        let parents = std::iter::successors(parent, |parent| parent.motion(scene)?.parent);
        let stands = |parent| match parent {
            Parent::Sprite(sprite) => scene.get(sprite).is_some_and(|it| it.on_platforms),
            Parent::Model(_) | Parent::Node(..) => false,
        };
        let floor = Self {
            origin: position.truncate(),
            square_from_ground: axes.inverse(),
            limit: 1.0 + LEDGE / Vec2::new(axes.x_axis.length(), axes.y_axis.length()),
            bounds: Bounds { min: -reach, max: reach }.grown(LEDGE).moved(position.truncate()),
            top: position.z,
            rise,
            steps: platform.steps as f32,
            bridge: platform.bridge,
            is_borne: carrier.is_some_and(|sprite| sprite.on_platforms),
            is_borne_by_parent: parents.take(Motion::MOST_PARENTS).any(stands),
        };
        (floor.square_from_ground.is_finite() && reach.is_finite()).then_some(floor)
    }

    fn height_at(&self, place: Vec2) -> Option<f32> {
        let at = self.square_from_ground * (place - self.origin);
        let mut to_climb = (0.5 - at.y / 2.0).clamp(0.0, 1.0);
        if self.steps > 0.0 {
            to_climb = (to_climb * self.steps).floor().min(self.steps - 1.0) / self.steps;
        }
        at.abs().cmple(self.limit).all().then_some(self.top - self.rise * to_climb)
    }
}

impl Footing {
    /// A sprite where it is drawn.
    #[inline]
    pub fn sprite<'s>(&'s self, scene: &'s Scene, handle: Handle<Sprite>) -> Option<&'s Sprite> {
        let sprite = scene.get(handle)?;
        match sprite.on_platforms || sprite.motion.is_some() {
            true => self.standers.get(handle.0).map(|stander| &stander.sprite).or(Some(sprite)),
            false => Some(sprite),
        }
    }

    /// The sprite that something rides on: `Some(None)` if it stands alone, and `None` if that
    /// sprite is gone, hidden or invalid.
    pub fn carrier<'s>(
        &'s self,
        scene: &'s Scene,
        attach: Option<Handle<Sprite>>,
    ) -> Option<Option<&'s Sprite>> {
        let Some(handle) = attach else { return Some(None) };
        let sprite = self.sprite(scene, handle)?;
        sprite.is_shown().then_some(Some(sprite))
    }

    /// The top of the highest platform at a place that is no higher than `limit`, or else 0.
    pub fn elevation(&self, place: Vec2, limit: f32) -> f32 {
        self.highest(place, |_, height| height <= limit)
    }

    fn highest(&self, place: Vec2, counts: impl Fn(&Floor, f32) -> bool) -> f32 {
        let mut highest: Option<f32> = None;
        self.index.visit(Bounds::around(place, 0.0), |handle| {
            let floor = &self.floors[handle.0];
            if let Some(height) = floor.height_at(place).filter(|&height| counts(floor, height)) {
                highest = Some(highest.map_or(height, |other| other.max(height)));
            }
        });
        highest.unwrap_or(0.0)
    }

    fn elevation_of(&self, stander: &Stander, now: u64) -> f32 {
        let before = if stander.placed_at == now { stander.came_from } else { stander.elevation };
        self.highest(stander.sprite.position.truncate(), |floor, height| {
            let is_overhead = floor.bridge && height > before + Platform::STRIDE;
            let Load { has_platforms, is_parent } = stander.load;
            !(is_overhead
                || floor.is_borne && has_platforms
                || floor.is_borne_by_parent && (has_platforms || is_parent))
        })
    }

    /// How far a sprite that stands on platforms is raised, or would be at another place.
    pub fn lift(&self, handle: Handle<Sprite>, place: Vec2) -> f32 {
        match self.standers.get(handle.0) {
            Some(stander) if stander.sprite.position.truncate() == place => stander.elevation,
            _ => self.elevation(place, f32::INFINITY),
        }
    }

    /// Catches up with one sprite, which is given if it has moved or stands on platforms.
    pub fn stand(&mut self, handle: Handle<Sprite>, sprite: Option<Sprite>, load: Load, now: u64) {
        let before = self.standers.remove(handle.0);
        let foot = sprite.as_ref().filter(|it| it.on_platforms && it.validate().is_ok());
        let foot = foot.map(|it| Bounds::around(it.position.truncate(), 0.0));
        if before.is_some() || foot.is_some() {
            self.feet.set(handle, foot);
        }
        let Some(sprite) = sprite else { return };
        let came_from = before.map_or(f32::INFINITY, |before| match before.placed_at == now {
            true => before.came_from,
            false => before.elevation,
        });
        let mut stander = Stander { sprite, elevation: 0.0, came_from, placed_at: now, load };
        if foot.is_some() {
            stander.elevation = self.elevation_of(&stander, now);
            stander.sprite.position.z += stander.elevation;
        }
        self.standers.insert(handle.0, stander);
    }

    /// Catches up with one platform, and lists the sprites that must stand again.
    pub fn place(
        &mut self,
        scene: &Scene,
        handle: Handle<Platform>,
        now: u64,
        changes: &mut Vec<Change>,
    ) {
        let platform = scene.get(handle).filter(|it| it.enabled && it.validate().is_ok());
        let floor =
            platform.and_then(|it| Floor::place(scene, it, self.carrier(scene, it.attach)?));
        let bounds = floor.as_ref().map(|floor| floor.bounds);
        let before = match floor {
            Some(floor) => self.floors.insert(handle.0, floor),
            None => self.floors.remove(handle.0),
        };
        self.index.set(handle, bounds);
        for area in before.map(|floor| floor.bounds).into_iter().chain(bounds) {
            self.feet.visit(area, |sprite| {
                let stander = &self.standers[sprite.0];
                if self.elevation_of(stander, now) != stander.elevation {
                    changes.push(Change::Sprite(sprite));
                }
            });
        }
    }
}
