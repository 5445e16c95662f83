//! The keys that a drag with each tool stands for.

use eframe::egui::Pos2;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use gloaming_scene::Bounds;

use super::{
    pull::{Pull, rect_within},
    sight::seen,
    thing::{Body, Thing, draws_fronts},
    tools::Kind,
};
use crate::document::{
    Address,
    values::{self, Changes, measure, measures, place},
};

/// How high a new lamp hangs, and a new volume is.
const LAMP_HEIGHT: f32 = 16.0;
const VOLUME_HEIGHT: f32 = 32.0;

/// What a new thing is drawn over.
#[derive(Clone)]
pub struct Site {
    pub parent: Address,
    pub world_from_parent: Affine3A,
    /// The size of its image, if the parent is a building.
    pub image: Option<Vec2>,
    /// The building's volumes and platforms.
    pub solids: Vec<Thing>,
}

impl Site {
    fn local(&self, point: Vec3) -> Vec3 {
        self.world_from_parent.inverse().transform_point3(point)
    }

    /// The point at a height that is under a place in the window, on the grid.
    pub fn ground(&self, pull: &Pull, at: Pos2, z: f32) -> Vec3 {
        let height = self.world_from_parent.transform_point3(Vec3::Z * z).z;
        pull.snapped(self.local(pull.lens.under(at, height)).truncate()).extend(z)
    }

    /// The ground that is dragged over, at a height.
    fn area(&self, pull: &Pull, z: f32) -> Bounds {
        let area = Bounds::of([pull.from, pull.to].map(|at| self.ground(pull, at, z).truncate()));
        Bounds { max: area.min + area.size().map(|side| pull.extent(side)), ..area }
    }

    /// The point of the building that is seen at a place, or above it that in line with its middle.
    fn on_building(&self, pull: &Pull, at: Pos2) -> Vec3 {
        let drawn = self.ground(pull, at, 0.0);
        let highest =
            self.solids.iter().max_by(|one, other| one.position.z.total_cmp(&other.position.z));
        let up_per_north = pull.lens.camera.projection.up_per_north();
        let in_line = (drawn.y - highest.map_or(0.0, |it| it.position.y)).max(0.0) * up_per_north;
        let z = seen(self.solids.iter(), pull.lens, at).map(|seen| self.local(seen.0).z);
        self.ground(
            pull,
            at,
            z.or(pull.lens.shows_height().then_some(in_line)).unwrap_or(0.0).round(),
        )
    }

    /// The table that a drag adds to. An opening is cut in the volume that it is drawn on.
    pub fn holder(&self, kind: Kind, pull: &Pull) -> Option<Address> {
        match kind {
            Kind::Opening => Some(self.pierced(pull)?.address.clone()),
            _ => Some(self.parent.clone()),
        }
    }

    fn pierced(&self, pull: &Pull) -> Option<&Thing> {
        let volumes = || self.solids.iter().filter(|it| it.address.kind() == "occluder");
        let at = [pull.from.lerp(pull.to, 0.5), pull.from];
        at.into_iter().find_map(|at| seen(volumes(), pull.lens, at)).map(|seen| seen.1)
    }

    pub fn drawn(&self, kind: Kind, pull: &Pull) -> Changes {
        let fronts = self.image.filter(|_| draws_fronts(pull.lens.camera.projection));
        let hung = match self.image {
            Some(_) => {
                self.on_building(pull, pull.from)
                    + if fronts.is_some() { vec3(0.0, -4.0, 4.0) } else { Vec3::ZERO }
            }
            None => self.ground(
                pull,
                pull.from,
                if pull.lens.shows_height() { LAMP_HEIGHT } else { 0.0 },
            ),
        };
        let reach =
            (self.ground(pull, pull.to, 0.0) - self.ground(pull, pull.from, 0.0)).truncate();
        let height = (self.image.is_some() || pull.lens.shows_height())
            .then(|| ("height", measure(VOLUME_HEIGHT)));
        let mut keys = match (kind, fronts) {
            (Kind::Light | Kind::Cone, _) => {
                let mut keys = vec![
                    ("position", place(hung)),
                    ("range", measure(pull.extent(reach.length()))),
                ];
                keys.extend([("color", "#ffc878".into()), ("source_radius", measure(2.0))]);
                if kind == Kind::Cone {
                    keys.insert(0, ("kind", "cone".into()));
                    keys.push(("direction", measure(pull.angle(reach.to_angle().to_degrees()))));
                }
                return keys;
            }
            (Kind::Emitter, _) => {
                return vec![
                    ("preset", "fire".into()),
                    ("position", place(self.ground(pull, pull.from, 0.0))),
                ];
            }
            (Kind::Chimney, _) => {
                return vec![("position", place(self.on_building(pull, pull.from)))];
            }
            (Kind::Platform, _) => return footprint(self.area(pull, 6.0), 6.0),
            (Kind::Surface, _) => return self.surface(pull),
            (Kind::Opening, _) => return self.opening(pull).unwrap_or_default(),
            (Kind::Box | Kind::Cylinder, Some(image)) => self.front(kind, pull, image),
            (Kind::Roof | Kind::Gable, Some(_)) => self.roof(pull, kind == Kind::Gable),
            (Kind::Cylinder, None) => {
                let radius = ("radius", measure(pull.extent(reach.length())));
                [("position", place(self.ground(pull, pull.from, 0.0))), radius]
                    .into_iter()
                    .chain(height)
                    .collect()
            }
            _ => {
                let tops = self.solids.iter().filter(|it| {
                    matches!(kind, Kind::Roof | Kind::Gable) && matches!(it.body, Body::Box { .. })
                });
                let z = tops.map(top_of).fold(0.0, f32::max);
                footprint(self.area(pull, z), z).into_iter().chain(height).collect()
            }
        };
        match kind {
            Kind::Roof | Kind::Gable => keys.insert(0, ("shape", "roof".into())),
            Kind::Cylinder => keys.insert(0, ("shape", "cylinder".into())),
            _ => {}
        }
        keys.extend((kind == Kind::Gable).then(|| ("ridge", "y".into())));
        keys
    }

    /// A box or a cylinder from its front, which stands on the ground or on a roof.
    fn front(&self, kind: Kind, pull: &Pull, image: Vec2) -> Changes {
        let area = self.area(pull, 0.0);
        let foot = Pos2::new(pull.from.x.midpoint(pull.to.x), pull.from.y.max(pull.to.y));
        let footing = seen(self.solids.iter(), pull.lens, foot)
            .map(|(at, under)| (self.local(at).z.round(), under));
        // What is drawn in front of a wall does not hang on it.
        let z = footing
            .filter(|(z, under)| {
                *z >= top_of(under) - 1.0 || matches!(under.body, Body::Roof { .. })
            })
            .map_or(0.0, |it| it.0);
        let (size, front) = (area.size(), area.min.y - z);
        if kind == Kind::Cylinder {
            let position = place(vec3(area.center().x, front + size.x / 2.0, z));
            let height = measure((size.y - size.x).max(size.y / 2.0));
            return vec![
                ("position", position),
                ("radius", measure(size.x / 2.0)),
                ("height", height),
            ];
        }
        let depth =
            pull.extent((0.6 * size.x).min(0.9 * (image.y - area.max.y)).max(0.25 * size.x));
        let ground = Bounds { min: area.min.with_y(front), max: area.max.with_y(front + depth) };
        [footprint(ground, z), vec![("height", measure(size.y))]].concat()
    }

    /// A roof from its picture, which sits squarely on the box whose top is nearest its eaves.
    fn roof(&self, pull: &Pull, is_gable: bool) -> Changes {
        let area = self.area(pull, 0.0);
        let walls = self.solids.iter().filter_map(|it| {
            let Body::Box { size } = it.body else { return None };
            let eaves = vec2(it.position.x, it.position.y - size.y / 2.0 + top_of(it));
            Some((eaves.distance(area.center().with_y(area.min.y)), it, size))
        });
        let walls =
            walls.filter(|it| it.0 < area.size().x).min_by(|one, other| one.0.total_cmp(&other.0));
        let z = walls.map_or(0.0, |it| top_of(it.1));
        let (front, back) = (area.min.y - z, area.max.y - z);
        let middle = walls
            .map_or(front + (back - front) / 3.0, |it| it.1.position.y.max(front + it.2.y / 2.0));
        let ground =
            Bounds { min: area.min.with_y(front), max: area.max.with_y(2.0 * middle - front) };
        let peak = if is_gable { ground.max.y } else { middle };
        [footprint(ground, z), vec![("height", measure((back - peak).max(4.0)))]].concat()
    }

    fn surface(&self, pull: &Pull) -> Changes {
        let drawn = |at| {
            pull.lens.camera.projection.picture_from_world(
                self.local(pull.lens.under(at, self.world_from_parent.translation.z)),
            )
        };
        let area = Bounds::of([pull.from, pull.to].map(drawn));
        vec![
            ("rect", rect_within(area, self.image.unwrap_or(Vec2::ONE))),
            ("stance", "upright".into()),
        ]
    }

    fn opening(&self, pull: &Pull) -> Option<Changes> {
        let volume = self.pierced(pull)?;
        let area = self.area(pull, volume.position.z).moved(-volume.position.truncate());
        let south = match volume.body {
            Body::Box { size } | Body::Roof { size, .. } => -size.y / 2.0,
            Body::Disc { radius } => -radius,
            _ => area.min.y,
        };
        // One that is drawn about as low as the floor is a door.
        let sill = Some(area.min.y - south).filter(|&sill| sill > 2.0).unwrap_or(0.0);
        let size = measures([area.size().x, (area.max.y - south - sill).max(1.0)]);
        Some(vec![("position", place(vec3(area.center().x, south, sill))), ("size", size)])
    }

    /// A polygon, chain or zone through points, measured from their middle.
    pub fn outlined(&self, kind: Kind, points: &[Vec2], has_height: bool) -> Changes {
        let middle = Bounds::of(points.iter().copied()).center().round();
        let points: Vec<_> = points.iter().map(|point| point - middle).collect();
        let mut keys =
            vec![("position", place(middle.extend(0.0))), ("points", values::points(&points))];
        if kind == Kind::Zone {
            keys.push(("ambient", "#303048".into()));
        } else {
            keys.insert(0, ("shape", if kind == Kind::Wall { "chain" } else { "polygon" }.into()));
            keys.extend(
                (has_height || self.image.is_some()).then(|| ("height", measure(VOLUME_HEIGHT))),
            );
        }
        keys
    }
}

fn top_of(solid: &Thing) -> f32 {
    solid.position.z + solid.height.unwrap_or(0.0)
}

pub fn footprint(area: Bounds, z: f32) -> Changes {
    vec![("position", place(area.center().extend(z))), ("size", measures(area.size().to_array()))]
}
