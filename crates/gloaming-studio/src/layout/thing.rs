//! The shape of each table that has a place, as far as the pointer is concerned.

use std::{collections::BTreeSet, f32::consts::TAU};

use glam::{Affine2, Affine3A, Mat3, Vec2, Vec3, vec2};
use gloaming_scene::{Bounds, Projection, Sprite, Stance, turn};

use crate::{
    document::{Address, Kin, values::Keys},
    work::Work,
};

#[derive(Clone)]
pub struct Thing {
    pub address: Address,
    /// From the axes that its keys are in.
    pub world_from_parent: Affine3A,
    pub position: Vec3,
    /// Where it can be turned.
    pub rotation: Option<f32>,
    pub height: Option<f32>,
    pub body: Body,
}

#[derive(Clone, PartialEq)]
pub enum Body {
    Point,
    /// An emitter, whose `aim` is in degrees from the picture's right.
    Spray {
        aim: f32,
    },
    Lamp {
        range: f32,
        direction: Option<f32>,
        angle: Option<f32>,
    },
    Box {
        size: Vec2,
    },
    /// `top` is the size of the ridge.
    Roof {
        size: Vec2,
        top: Vec2,
    },
    Platform {
        size: Vec2,
        rise: f32,
    },
    Disc {
        radius: f32,
    },
    Outline {
        points: Vec<Vec2>,
        is_closed: bool,
    },
    /// A door or a window, whose `size` is its width and height.
    Opening {
        size: Vec2,
        along: Vec2,
    },
    /// A sprite or a building. `key` is what resizes it, and `value` that key's.
    Picture {
        corners: [Vec3; 4],
        key: &'static str,
        value: Vec2,
    },
    /// A rectangle of a building's image, whose top left `origin` is drawn from its position.
    Surface {
        area: Bounds,
        origin: Vec2,
        stands: bool,
    },
}

/// Every thing of the document.
pub fn all(work: &Work) -> Vec<Thing> {
    let (markup, mut things) = (work.markup(), Vec::new());
    let root = work.preview.sprite(&Address::ROOT).map_or(Affine3A::IDENTITY, carried_by);
    gather(work, &Kin::of(markup), markup.children(&Address::ROOT), root, &mut things);
    things
}

/// Reads again the things of some of a scene's outermost tables, whose kin are all among them.
pub fn renew(work: &Work, tables: &BTreeSet<Address>, things: &mut Vec<Thing>) {
    let (list, mut fresh) = (Vec::from_iter(tables.iter().cloned()), Vec::new());
    gather(work, &Kin::among(work.markup(), &list), list, Affine3A::IDENTITY, &mut fresh);
    things.retain(|thing| {
        !tables.range(..=&thing.address).next_back().is_some_and(|it| thing.address.is_in(it))
    });
    things.extend(fresh);
}

fn gather(
    work: &Work,
    kin: &Kin,
    tables: Vec<Address>,
    world_from_parent: Affine3A,
    things: &mut Vec<Thing>,
) {
    for address in tables {
        let carrier = kin.carrier(&address).map(|carrier| axes_of(work, carrier));
        let outer = carrier.unwrap_or(world_from_parent);
        things.extend(read(work, &address, outer));
        let inner = outer * axes_of(work, &address);
        gather(work, kin, work.markup().children(&address), inner, things);
    }
}

/// From the axes that a table's own tables are measured in, to its parent's.
pub fn axes_of(work: &Work, address: &Address) -> Affine3A {
    let keys = work.markup().get(address);
    work.preview.sprite(address).map_or_else(
        || {
            Affine3A::from_translation(keys.position())
                * Affine3A::from_rotation_z(keys.number("rotation").unwrap_or(0.0).to_radians())
        },
        carried_by,
    )
}

fn carried_by(sprite: &Sprite) -> Affine3A {
    let [x, y, z] = Vec3::AXES.map(|axis| sprite.carry(axis));
    Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), sprite.position)
}

fn read(work: &Work, address: &Address, world_from_parent: Affine3A) -> Option<Thing> {
    let (keys, schema) = (work.markup().get(address), work.document.schema(address)?);
    let kind = address.kind();
    address.index().filter(|_| kind == "surface" || schema.key("position").is_some())?;
    let body = match kind {
        "sprite" | "building" => picture(work, address),
        "surface" => Some(surface(work, address)?),
        "opening" => opening(keys, work.markup().get(&address.parent())),
        _ => shape(kind, keys),
    };
    let can_turn = kind != "building" && schema.key("rotation").is_some();
    Some(Thing {
        address: address.clone(),
        world_from_parent,
        position: keys.position(),
        rotation: can_turn.then(|| keys.number("rotation").unwrap_or(0.0)),
        height: keys.number("height"),
        body: body.unwrap_or(Body::Point),
    })
}

fn shape(kind: &str, keys: Keys) -> Option<Body> {
    let size = || keys.numbers("size").map(Vec2::from);
    let outline = |is_closed| Some(Body::Outline { points: keys.points()?, is_closed });
    let number = |key, default| keys.number(key).unwrap_or(default);
    match (kind, keys.text("shape").or(keys.text("kind")).unwrap_or_default()) {
        ("light" | "occluder", "chain") => outline(false),
        ("occluder", "polygon") | ("zone", _) => outline(true),
        ("light", sort) => Some(Body::Lamp {
            range: number("range", 200.0),
            direction: ["cone", "image"].contains(&sort).then(|| number("direction", 0.0)),
            angle: (sort == "cone").then(|| number("angle", 60.0)),
        }),
        ("emitter", _) => {
            let [x, y, z] = keys.numbers("direction").unwrap_or([0.0, 0.0, 1.0]);
            Some(Body::Spray { aim: (y + z).atan2(x).to_degrees() })
        }
        ("occluder", "cylinder") => Some(Body::Disc { radius: keys.number("radius")? }),
        ("occluder", "roof") => {
            let (size, hip, flat) = (size()?, 2.0 * number("hip", 0.0), number("flat", 0.0));
            let top = if keys.text("ridge") == Some("y") {
                vec2(flat, size.y - hip)
            } else {
                vec2(size.x - hip, flat)
            };
            Some(Body::Roof { size, top: top.max(Vec2::ZERO).min(size) })
        }
        ("occluder", _) => Some(Body::Box { size: size()? }),
        ("platform", _) => {
            let from_the_ground = if number("steps", 0.0) > 0.0 { keys.position().z } else { 0.0 };
            Some(Body::Platform { size: size()?, rise: number("rise", from_the_ground) })
        }
        _ => None,
    }
}

fn opening(keys: Keys, volume: Keys) -> Option<Body> {
    let share = keys.position().truncate() / volume.numbers("size").map_or(Vec2::ONE, Vec2::from);
    let along = if share.x.abs() > share.y.abs() { Vec2::Y } else { Vec2::X };
    Some(Body::Opening { size: keys.numbers("size")?.into(), along })
}

fn picture(work: &Work, address: &Address) -> Option<Body> {
    let (sprite, projection) = (work.preview.sprite(address)?, work.preview.camera.projection);
    let frame = sprite.art.first_frame(&work.preview.scene).map(|frame| frame.1.size.as_vec2());
    let picture_from_unit: Affine2 = sprite.picture_from_unit(frame.or(sprite.size)?);
    let stands = sprite.stance == Stance::Upright && projection.shows_height();
    let corners = Bounds { min: Vec2::ZERO, max: Vec2::ONE }.corners().map(|corner| {
        let drawn = picture_from_unit.transform_point2(corner);
        if stands {
            Vec3::new(drawn.x, 0.0, drawn.y)
        } else {
            projection.ground_from_picture(drawn).extend(0.0)
        }
    });
    let (key, value) = sprite.size.map_or(("scale", sprite.scale), |size| ("size", size));
    Some(Body::Picture { corners, key, value })
}

/// The size of the image that a table's surfaces are parts of.
pub fn image_size(work: &Work, holder: &Address) -> Option<Vec2> {
    let building = if work.document.is_building() { Address::ROOT } else { holder.top() };
    let building = work.preview.sprite(&building)?.building.as_ref()?;
    let inside = building.interior.as_ref().filter(|_| holder.kind() == "interior");
    let frame =
        inside.map_or(&building.art, |inside| &inside.art).first_frame(&work.preview.scene)?;
    Some(frame.1.size.as_vec2())
}

fn surface(work: &Work, address: &Address) -> Option<Body> {
    let [left, top, width, height] = work.markup().get(address).numbers("rect")?;
    let origin = image_size(work, &address.parent())? * vec2(-0.5, 1.0);
    let area = Bounds::of([vec2(left, -top), vec2(left + width, -top - height)]).moved(origin);
    Some(Body::Surface { area, origin, stands: work.preview.camera.projection.shows_height() })
}

/// A point of a building's picture, in that building's axes.
pub fn on_picture(drawn: Vec2, stands: bool) -> Vec3 {
    if stands { Vec3::new(drawn.x, 0.0, drawn.y) } else { drawn.extend(0.0) }
}

pub fn circle(radius: f32) -> Vec<Vec2> {
    (0..48).map(|step| Vec2::from_angle(step as f32 / 48.0 * TAU) * radius).collect()
}

impl Thing {
    /// Where a point is, that is measured from its position and turned with it.
    pub fn at(&self, offset: Vec2, z: f32) -> Vec3 {
        let turned = turn(self.rotation.unwrap_or(0.0)).rotate(offset);
        self.world_from_parent.transform_point3(self.position + turned.extend(z))
    }

    pub fn anchor(&self) -> Vec3 {
        match self.body {
            Body::Surface { area, stands, .. } => {
                self.world_from_parent.transform_point3(on_picture(area.center(), stands))
            }
            _ => self.at(Vec2::ZERO, 0.0),
        }
    }

    /// Its lower and upper outlines in the world. A flat thing has no upper one.
    pub fn rings(&self) -> [Vec<Vec3>; 2] {
        let corners = |size: Vec2| Bounds { min: -size / 2.0, max: size / 2.0 }.corners();
        let ring = |points: &[Vec2], z: f32| {
            points.iter().map(|&point| self.at(point, z)).collect::<Vec<_>>()
        };
        let prism = |low: &[Vec2], high: &[Vec2]| {
            [ring(low, 0.0), self.height.map_or(Vec::new(), |it| ring(high, it))]
        };
        let flat = |points: [Vec3; 4]| {
            [
                points
                    .map(|point| self.world_from_parent.transform_point3(self.position + point))
                    .into(),
                Vec::new(),
            ]
        };
        match self.body {
            Body::Point | Body::Spray { .. } | Body::Lamp { .. } => Default::default(),
            Body::Box { size } => prism(&corners(size), &corners(size)),
            Body::Roof { size, top } => prism(&corners(size), &corners(top)),
            Body::Disc { radius } => prism(&circle(radius), &circle(radius)),
            Body::Outline { ref points, .. } => prism(points, points),
            Body::Platform { size, rise } => {
                let top = corners(size)
                    .map(|corner| self.at(corner, if corner.y < 0.0 { -rise } else { 0.0 }));
                [ring(&corners(size), -self.position.z), top.into()]
            }
            Body::Opening { size, along } => {
                flat(corners(size).map(|corner| (along * corner.x).extend(corner.y + size.y / 2.0)))
            }
            Body::Picture { corners, .. } => flat(corners),
            Body::Surface { area, stands, .. } => {
                flat(area.corners().map(|it| on_picture(it, stands)))
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self.body, Body::Outline { is_closed: false, .. })
    }

    /// Its flat faces, each as an outline.
    pub fn faces(&self) -> Vec<Vec<Vec3>> {
        let [low, high] = self.rings();
        let sides = high.len().saturating_sub(usize::from(!self.is_closed()));
        let side = |one: usize| {
            let next = (one + 1) % high.len();
            vec![low[one], low[next], high[next], high[one]]
        };
        let mut faces: Vec<_> = (0..sides).map(side).collect();
        faces.extend([low, high].into_iter().filter(|ring| self.is_closed() && ring.len() > 2));
        faces
    }

    pub fn is_solid(&self) -> bool {
        ["occluder", "platform"].contains(&self.address.kind())
    }
}

/// Whether drawing over a wall, and not on the ground, is the way to give a building's volumes.
pub fn draws_fronts(projection: Projection) -> bool {
    projection == Projection::Oblique
}
