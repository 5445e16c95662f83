//! How far a building stands open for whoever is inside.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::{
    Bounds, Handle, Occluder, Platform, Sprite,
    math::ease,
    relief::Role,
    turn,
    world::{Form, Solid, World},
};

/// A building is fully open once a visitor is this far past its door.
const THRESHOLD: f32 = 6.0;

type Room<'a> = (&'a Occluder, &'a Solid);

impl World<'_> {
    /// How far a building's roof and front wall have gone, from 0 to 1: its sprite's
    /// [`open`](field@Sprite::open), or else 1 while a [`visitor`](field@Sprite::visitor) is in
    /// one of its rooms. That eases in over the first steps past a door.
    pub fn openness(&self, building: Handle<Sprite>) -> f32 {
        let Some(sprite) = self.sprite(building) else { return 0.0 };
        let Some(blueprint) = &sprite.building else { return 0.0 };
        if let Some(open) = sprite.open {
            return open;
        }
        if blueprint.interior.is_none() && !blueprint.occluders.iter().any(|it| it.hollow) {
            return 0.0;
        }
        let rooms: SmallVec<[Room<'_>; 2]> = self
            .occluders_on(building)
            .filter(|(_, occluder)| Role::of(occluder, blueprint) == Role::Room)
            .filter_map(|(handle, occluder)| Some((occluder, self.solid(handle)?)))
            .collect();
        let ground = rooms.iter().fold(Bounds::EMPTY, |all, room| all.union(room.1.bounds()));
        let mut open = 0f32;
        if !ground.is_empty() {
            self.sprites_over(ground, |_, other| {
                if other.visitor && rooms.iter().any(|room| holds(room.1, other.position)) {
                    let past = past_doors(sprite, &rooms, other.position.truncate());
                    open = open.max(ease(past / THRESHOLD));
                }
            });
        }
        open
    }
}

fn holds(room: &Solid, foot: Vec3) -> bool {
    let place = foot.truncate() - room.origin;
    let is_within = room.holds(place) || room.covers(place, 0.01);
    is_within && (room.bottom - Platform::STRIDE..room.top).contains(&foot.z)
}

/// How far a place is from the nearest door that leads outside.
fn past_doors(building: &Sprite, rooms: &[Room<'_>], place: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    for &(occluder, room) in rooms {
        let at = place - room.origin;
        let from_wall = match room.form {
            Form::Disc { radius } => (radius - at.length()).abs(),
            _ => room
                .edges
                .iter()
                .map(|edge| edge.distance_squared(at))
                .fold(f32::MAX, f32::min)
                .sqrt(),
        };
        for door in occluder.openings.iter().filter(|it| it.position.z < Platform::STRIDE) {
            let sill =
                building.carrying() * turn(occluder.rotation).rotate(door.position.truncate());
            let beyond = room.origin + sill + sill.normalize_or_zero() * 2.0;
            let is_other = |other: &&Room<'_>| other.1.handle != room.handle;
            if !rooms.iter().filter(is_other).any(|other| other.1.holds(beyond - other.1.origin)) {
                let aside = at.distance(sill) - door.size.x * building.scale.x.abs() / 2.0;
                nearest = nearest.min(from_wall.max(aside));
            }
        }
    }
    nearest
}
