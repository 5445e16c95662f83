//! The faces by which roofs and hollow shells cast shadows.

use gloaming_scene::{
    glam::{Vec2, Vec3, vec3},
    world::{Edge, Facet, Form, Solid},
};

use super::{
    casters::{Casters, Source},
    face::{Face, TOUCH},
    lid::Lid,
};

/// The way to a viewer, under any projection.
const TO_VIEWER: Vec3 = vec3(0.0, -1.0, 2.0);
/// The share of its distance from the lamp by which a shell is moved off art that lies on it.
const CLEARANCE: f32 = 2e-3;

impl Casters {
    /// Adds a roof that the lamp is outside, or a shell. `offset` leads to the solid's origin.
    pub fn add_facets(&mut self, source: &Source, solid: &Solid, offset: Vec2) {
        let offset = offset.extend(-source.anchor.z);
        let mut face = Face { meets_lid: true, ..Face::of(solid, source.anchor.z) };
        if solid.hollow && solid.encloses(-offset, 0.0) {
            face.owner = Face::NO_OWNER;
        }
        let is_alike = |one: &Facet, other: &Facet| {
            one.is_wall()
                && other.is_wall()
                && (one.bottom, one.top) == (other.bottom, other.top)
                && (one.low.a.x < one.low.b.x) == (other.low.a.x < other.low.b.x)
        };
        for run in solid.facets.chunk_by(is_alike) {
            let first = run[0].moved(offset);
            if source.clears(first.bottom, first.top) {
                continue;
            }
            let normal = first.normal();
            // Art on a shell is its side that faces the viewer, and takes light from there alone.
            let nudge = CLEARANCE * normal.dot(TO_VIEWER).signum() * f32::from(solid.hollow);
            let (exits, entries) = (!solid.self_shadow, solid.self_shadow || solid.hollow);
            if !first.is_wall() {
                let distance = normal.dot(first.anchor());
                if if distance > 0.0 { exits } else { entries } && distance.abs() < source.reach {
                    let nudge =
                        nudge * (2.0 * TOUCH / CLEARANCE / distance.abs()).clamp(1.0, 100.0);
                    self.lids.extend(Lid::new(first.scaled(1.0 - nudge * distance.signum()), face));
                }
                continue;
            }
            // A line along the eaves touches a wall and a slope, but glass must tint it once.
            let is_under_glass = face.glass != 0 && solid.form == Form::Roof;
            let top = if is_under_glass { first.top - TOUCH } else { first.top };
            let mut add = |scale: f32, edges: &mut dyn Iterator<Item = Edge>| {
                let placed = |edge: Edge| edge.moved(offset.truncate()).scaled(scale);
                let mut outline = std::mem::take(&mut self.outline);
                outline.clear();
                outline.extend(edges.map(placed));
                let face = face.between(first.bottom * scale, top * scale);
                self.add_runs(source, outline.iter().copied(), face);
                self.outline = outline;
            };
            if exits {
                add(1.0 - nudge, &mut run.iter().map(|wall| wall.low));
            }
            if entries {
                add(1.0 + nudge, &mut run.iter().rev().map(|wall| wall.low.reversed()));
            }
        }
    }
}
