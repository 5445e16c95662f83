//! Models' outlines in the picture of the side camera, by which they block its sun.

use std::sync::{Arc, PoisonError, RwLock};

use glam::{DVec2, I64Vec2, Mat3A};
use i_overlay::core::fill_rule::FillRule;
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};
use smallvec::SmallVec;

use super::{Edge, Placed, World, outline};
use crate::{
    Body, Handle, Hull, Mesh, MeshMaterial, Playback, Prefab,
    world::{rank_of_pair, sort_by_rank},
};

/// Corners are rounded to this share of a model's size, so that triangles that meet share them.
const GRID: f32 = 1.0 / 65536.0;

/// All that a profile comes from. A model that only slides keeps its own.
#[derive(PartialEq)]
struct Inputs {
    body: Body,
    material: Option<Handle<MeshMaterial>>,
    pose: Option<(Playback, f64)>,
    axes: Mat3A,
    revisions: [u64; 3],
}

type Profile = (Inputs, Arc<[Edge]>);

/// Those that have been asked for.
#[derive(Default)]
pub(super) struct Profiles(RwLock<SecondaryMap<DefaultKey, Profile>>);

/// The sides of some counter-clockwise polygons, by their starts. Those that two share cancel, which
/// leaves little to be joined.
#[derive(Default)]
struct Sides(FxHashMap<I64Vec2, SmallVec<[I64Vec2; 2]>>);

impl Sides {
    fn add(&mut self, ring: &[I64Vec2]) {
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let back = self.0.entry(to).or_default();
            match back.iter().position(|&end| end == from) {
                Some(at) => _ = back.swap_remove(at),
                None => self.0.entry(from).or_default().push(to),
            }
        }
    }

    /// As many sides end at a corner as start there, so each walk comes back to its start.
    fn into_rings(mut self) -> Vec<Vec<DVec2>> {
        let starts: Vec<_> = self.0.keys().copied().collect();
        let walk = |mut at| {
            let step = || {
                at = self.0.get_mut(&at)?.pop()?;
                Some(at.as_dvec2())
            };
            std::iter::from_fn(step).collect::<Vec<_>>()
        };
        starts.into_iter().map(walk).filter(|ring| !ring.is_empty()).collect()
    }
}

impl World<'_> {
    /// The outline, in x and y, of those parts of a model that cast shadows. It is measured from
    /// the model's origin, and has the inside on its left. A cut-out has no holes in it.
    pub fn profile(&self, placed: &Placed) -> Arc<[Edge]> {
        let (scene, Profiles(known)) = (self.scene, &self.derived.profiles);
        let Some(model) = scene.get(placed.handle) else { return Arc::default() };
        let inputs = Inputs {
            body: model.body,
            material: model.material,
            pose: model.animation.map(|playback| (playback, scene.time)),
            axes: placed.world_from_model.matrix3,
            revisions: [
                scene.kind_revision::<Mesh>(),
                scene.kind_revision::<Prefab>(),
                scene.kind_revision::<MeshMaterial>(),
            ],
        };
        let key = placed.handle.0;
        if let Some(kept) = known.read().unwrap_or_else(PoisonError::into_inner).get(key)
            && kept.0 == inputs
        {
            return kept.1.clone();
        }
        let edges = self.trace(*placed);
        known.write().unwrap_or_else(PoisonError::into_inner).insert(key, (inputs, edges.clone()));
        edges
    }

    fn trace(&self, mut placed: Placed) -> Arc<[Edge]> {
        placed.world_from_model.translation = Default::default();
        let step = (placed.bounds.ground().size().max_element() * GRID).max(1e-6);
        let (mut sides, plain) = (Sides::default(), MeshMaterial::default());
        self.parts(&placed, |part| {
            let material = part.material.and_then(|it| self.scene.get(it)).unwrap_or(&plain);
            let casts = material.validate().is_ok() && material.casts_shadows();
            let Some(mesh) = self.scene.get(part.mesh).filter(|_| casts) else { return };
            let transform = part.world_from_mesh;
            let is_closed = self.hull(mesh, transform, placed.bounds, false) == Hull::Closed;
            let place = |at| (transform.transform_point3(at).truncate() / step).round();
            let posed = mesh.posed(part.joints, part.weights).into_iter();
            // No product of two of these overflows.
            let corners: Vec<_> =
                posed.map(|at| place(at).map(|it| it.clamp(-1e9, 1e9)).as_i64vec2()).collect();
            for triangle in mesh.indices().as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|at| corners[at as usize]);
                match (b - a).perp_dot(c - a) {
                    1.. => sides.add(&[a, b, c]),
                    _ if is_closed => {}
                    ..0 => sides.add(&[a, c, b]),
                    // A sheet that is seen edge on is given the least width.
                    0 => {
                        let mut line = [a, b, c];
                        sort_by_rank(&mut line, |point| rank_of_pair((point.x, point.y)));
                        let left = (line[2] - line[0]).perp().signum();
                        sides.add(&[line[0], line[2], line[2] + left, line[0] + left]);
                    }
                }
            }
        });
        let parts = outline::difference(&sides.into_rings(), &[], FillRule::NonZero, 0.0);
        let rings = outline::narrowed(&parts, Default::default()).concat();
        rings.iter().flat_map(|ring| Edge::ring(ring)).map(|edge| edge.scaled(step)).collect()
    }
}
