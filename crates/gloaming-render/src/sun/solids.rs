//! The faces of the solids that may cast into the map. They do not depend on where the sun is.

use std::{
    ops::{ControlFlow, Range},
    sync::Arc,
};

use gloaming_scene::{
    Handle, Model, Occluder, Sunlight,
    glam::{Vec2, Vec3},
    world::{Edge, Solid, World, sort_by_rank},
};
use wgpu::{CommandEncoder, TextureView};

use super::fit::{Fit, Space};
use crate::{
    resources::{Record, RecordTexture, Resources},
    view::View,
};

/// A height that the shader takes for infinite: `ENDLESS` in WGSL.
const ENDLESS: f32 = 4e9;
/// The bits of a map's word that hold an owner, and the one that says they hold a penetration.
const OWNER: u32 = 0x1fff;
const PENETRATES: u32 = 0x2000;
const SELF_SHADOW: u32 = 0x4000;

pub(super) fn owner_tag(owner: u16) -> u32 {
    u32::from(owner) & OWNER
}

/// Four corners. Their last words are the solid's origin, its tag and the light that it passes.
type Face = [Record; 4];

/// All that the faces come from.
#[derive(Default, PartialEq)]
struct Inputs {
    scene: u64,
    origin: Vec2,
    tolerance: f32,
    is_side: bool,
    /// Each solid's index, revision and owner.
    solids: Vec<(usize, u64, u16)>,
    /// The groups of the solids that are left out, in order.
    torn_groups: Vec<u32>,
    /// Each model's origin and profile.
    profiles: Vec<(Vec2, Arc<[Edge]>)>,
}

#[derive(Default)]
pub(super) struct Solids {
    inputs: Inputs,
    /// The opaque ones, and the glass.
    faces: [Vec<Face>; 2],
    /// Whether light gets some way into any of them.
    pub are_penetrated: bool,
    texture: RecordTexture,
}

impl Solids {
    /// `models` are those that cast by their profiles.
    pub fn gather(
        &mut self,
        world: &World<'_>,
        view: &View,
        sun: &Sunlight,
        fit: &Fit,
        models: &[Handle<Model>],
    ) {
        let area = view.in_world(fit.area);
        let (center, margin) = (area.center(), area.size().max_element() / 2.0);
        let rays = sun.rays(view.camera.projection);
        let line = Edge {
            a: center + fit.towards * fit.stretch * fit.floor,
            b: center + fit.towards * world.skyline().reach(center, -1.0, rays),
        };
        let mut solids = Vec::with_capacity(self.inputs.solids.len());
        let _ = world.solids_along(line, margin, |solid| {
            let (lowest, highest) = fit.heights(solid.bottom, solid.top);
            let ground = solid.extent.moved(view.ground(solid.origin));
            if solid.mask & sun.mask != 0 && fit.takes(Space { ground, lowest, highest }) {
                solids.push(solid);
            }
            ControlFlow::Continue(())
        });
        let is_drawn = |solid: &&Solid| fit.is_side || !leaves_it_to_art(world, solid.handle);
        let mut torn_groups: Vec<u32> =
            solids.iter().filter(|it| !is_drawn(it)).map(|it| it.group).collect();
        sort_by_rank(&mut torn_groups, |&group| group);
        solids.retain(is_drawn);
        // Where two are equally high, the same one must win on every frame.
        sort_by_rank(&mut solids, |solid| solid.handle.index() as u32);
        // Shadows start just under a mesh, or the lit art there would show through its smoothed edge.
        let tuck = fit.towards * view.light_pixel() * 0.75;
        let profiles = models.iter().filter_map(|&model| world.model(model)).map(|placed| {
            (
                view.ground(placed.world_from_model.translation.truncate()) + tuck,
                world.profile(placed),
            )
        });
        let inputs = Inputs {
            scene: world.scene().id(),
            origin: view.ground(view.camera.center) - view.camera.center,
            tolerance: 0.05 / fit.texels_per_unit.max_element(),
            is_side: fit.is_side,
            solids: solids.iter().map(|it| (it.handle.index(), it.revision, it.owner())).collect(),
            torn_groups,
            profiles: profiles.collect(),
        };
        if inputs != self.inputs {
            (self.inputs, self.are_penetrated) = (inputs, false);
            self.faces.iter_mut().for_each(Vec::clear);
            solids.into_iter().for_each(|solid| self.add(solid, view.ground(solid.origin)));
            for (origin, edges) in &self.inputs.profiles {
                let side = |&edge| face(wall(edge, -ENDLESS, ENDLESS), *origin, [0; 2]);
                self.faces[0].extend(edges.iter().map(side));
            }
        }
    }

    fn add(&mut self, solid: &Solid, origin: Vec2) {
        let tag = match solid.penetration {
            depth if depth > 0.0 && solid.attach.is_none() => {
                PENETRATES | ((OWNER as f32 / depth.max(1.0)).round() as u32).max(1)
            }
            _ => owner_tag(solid.owner()),
        };
        self.are_penetrated |= tag & PENETRATES != 0;
        let [red, green, blue] = (solid.transmits * 1023.0).round().as_uvec3().to_array();
        let traits =
            [tag | if solid.self_shadow { SELF_SHADOW } else { 0 }, red | green << 10 | blue << 20];
        let faces = &mut self.faces[usize::from(!solid.is_opaque())];
        let mut add = |corners| faces.push(face(corners, origin, traits));
        if self.inputs.torn_groups.binary_search(&solid.group).is_ok() {
            // The sides that it shares with those are not among its faces.
            let [bottom, top] = [solid.bottom, solid.top].map(|z| z.clamp(-ENDLESS, ENDLESS));
            solid.quadrilaterals(|quad| {
                Edge::ring(&quad).for_each(|side| add(wall(side, bottom, top)))
            });
        }
        if !self.inputs.is_side {
            return solid.faces(-ENDLESS..=ENDLESS, self.inputs.tolerance, add);
        }
        // From the side, only the outline counts: the lower edges of all that is not level.
        solid.faces(-ENDLESS..=ENDLESS, self.inputs.tolerance, |[a, b, c, _]| {
            if c.z != a.z {
                add(wall(Edge { a: a.truncate(), b: b.truncate() }, -ENDLESS, ENDLESS));
            }
        });
    }

    pub fn count(&self) -> usize {
        self.glass().end as usize
    }

    pub fn opaque(&self) -> Range<u32> {
        0..self.faces[0].len() as u32
    }

    pub fn glass(&self) -> Range<u32> {
        self.opaque().end..self.opaque().end + self.faces[1].len() as u32
    }

    pub fn upload(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder) -> TextureView {
        self.texture.write(gpu, encoder, &self.faces.each_ref().map(|it| bytemuck::cast_slice(it)))
    }
}

fn face(corners: [Vec3; 4], origin: Vec2, [tag, passes]: [u32; 2]) -> Face {
    let words = [origin.x.to_bits(), origin.y.to_bits(), tag, passes];
    std::array::from_fn(|index| {
        let [x, y, z] = corners[index].to_array().map(f32::to_bits);
        [x, y, z, words[index]]
    })
}

fn wall(Edge { a, b }: Edge, bottom: f32, top: f32) -> [Vec3; 4] {
    [a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)]
}

/// Whether its art casts in its place.
pub(super) fn leaves_it_to_art(world: &World<'_>, occluder: Handle<Occluder>) -> bool {
    world.scene().get(occluder).is_some_and(|occluder| occluder.silhouette)
}
