//! Models, placed and indexed.

use std::{collections::hash_map::Entry, ops::ControlFlow};

use glam::{Affine3A, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::{DefaultKey, SecondaryMap};

use super::{Change, Derived, Edge, World, index::Index, kinematics::Kinematics};
use crate::{Body, Bounds, Bounds3, Handle, Mesh, MeshMaterial, Model, Playback, Primitive, Scene};

/// How many poses a second of a clip is measured at, for its bounds.
const POSES_A_SECOND: f32 = 60.0;
/// The share of its size by which a prefab may stray between those poses.
const STRAY: f32 = 0.03;

/// A model that is shown, placed in the world at the scene's time.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// The model that it came from.
    pub handle: Handle<Model>,
    /// What takes its space into the world.
    pub world_from_model: Affine3A,
    /// A box in the world that holds it, in every pose of its clip.
    pub bounds: Bounds3,
    /// A number that changes whenever it may have.
    pub revision: u64,
}

/// One mesh of a model, posed.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// The mesh.
    pub mesh: Handle<Mesh>,
    /// Its material. Without one it is plain white.
    pub material: Option<Handle<MeshMaterial>>,
    /// What takes the mesh into the world, after any morphs and joints. It may mirror.
    pub world_from_mesh: Affine3A,
    /// What each joint does to the mesh. It is empty, or has every joint that the mesh names.
    pub joints: &'a [Affine3A],
    /// The weights of the mesh's morphs. It may be empty.
    pub weights: &'a [f32],
}

#[derive(Default)]
pub(super) struct Models {
    placed: SecondaryMap<DefaultKey, Placed>,
    index: Index<Model>,
    /// What each body that has been placed spans in its own space, at rest or over a clip.
    spans: FxHashMap<Body, FxHashMap<Option<usize>, Bounds3>>,
    meshes: FxHashMap<Handle<Mesh>, Measured>,
    reshaped: FxHashSet<Body>,
    all: Bounds3,
    /// Whether a model that was the lowest of all has risen or gone.
    has_risen: bool,
}

/// A mesh that spans have been worked out from.
struct Measured {
    outline: Option<Bounds3>,
    bodies: FxHashSet<Body>,
}

impl Models {
    /// Catches up with one model.
    pub fn place(&mut self, kinematics: Kinematics<'_>, handle: Handle<Model>, now: u64) {
        let scene = kinematics.scene;
        let placed = scene.get(handle).filter(|it| it.body != Body::Group).and_then(|model| {
            let world_from_model = kinematics.model(model)?;
            let span = self.span(scene, model.body, model.animation.map(|it| it.clip));
            let bounds = span.transformed(world_from_model);
            let is_there = !bounds.is_empty() && bounds.size().is_finite();
            is_there.then_some(Placed { handle, world_from_model, bounds, revision: now })
        });
        self.index.set(handle, placed.map(|placed| placed.bounds.ground()));
        let before = match placed {
            Some(placed) => self.placed.insert(handle.0, placed),
            None => self.placed.remove(handle.0),
        };
        let is_lowest = |it: Placed| it.bounds.min.z <= self.all.min.z;
        self.has_risen |= before.is_some_and(is_lowest) && !placed.is_some_and(is_lowest);
        self.all = placed.map_or(self.all, |placed| self.all.union(placed.bounds));
    }

    /// Marks the end of one round of changes.
    pub fn rest(&mut self) {
        if std::mem::take(&mut self.has_risen) {
            self.all = self.placed.values().fold(Bounds3::EMPTY, |all, it| all.union(it.bounds));
        }
    }

    /// Catches up with one mesh.
    pub fn reshape(&mut self, scene: &Scene, handle: Handle<Mesh>) {
        let Entry::Occupied(known) = self.meshes.entry(handle) else { return };
        let is_alike =
            |mesh: &Mesh| outline(mesh) == known.get().outline && outline(mesh).is_some();
        if !scene.get(handle).is_some_and(is_alike) {
            known.remove().bodies.into_iter().for_each(|body| self.forget(body));
        }
    }

    /// Notes that the models of a body must be measured and placed again.
    pub fn forget(&mut self, body: Body) {
        self.reshaped.extend(self.spans.remove(&body).map(|_| body));
    }

    /// Lists those models, in one search however many bodies have changed.
    #[inline]
    pub fn list_reshaped(&mut self, scene: &Scene, changes: &mut Vec<Change>) {
        if !self.reshaped.is_empty() {
            let models = scene.iter::<Model>().filter(|it| self.reshaped.contains(&it.1.body));
            changes.extend(models.map(|(handle, _)| Change::Model(handle)));
            if self.reshaped.iter().any(|body| matches!(body, Body::Prefab(_))) {
                // A mesh may outlast any number of prefabs.
                let bodies = self.meshes.values_mut().map(|mesh| &mut mesh.bodies);
                bodies.for_each(|all| all.retain(|body| self.spans.contains_key(body)));
            }
            self.reshaped.clear();
        }
    }

    fn span(&mut self, scene: &Scene, body: Body, clip: Option<usize>) -> Bounds3 {
        // Nothing would ever forget a body that is gone.
        let is_there = match body {
            Body::Group => false,
            Body::Mesh(mesh) => scene.get(mesh).is_some(),
            Body::Prefab(prefab) => scene.get(prefab).is_some(),
        };
        if !is_there {
            return Bounds3::EMPTY;
        }
        *self.spans.entry(body).or_default().entry(clip).or_insert_with(|| {
            let at_rest = Model { body, ..Model::group() };
            visit_parts(scene, &at_rest, Affine3A::IDENTITY, 0.0, |part| {
                let Some(mesh) = scene.get(part.mesh) else { return };
                let unknown = || Measured { outline: outline(mesh), bodies: FxHashSet::default() };
                self.meshes.entry(part.mesh).or_insert_with(unknown).bodies.insert(body);
            });
            span(scene, body, clip)
        })
    }
}

impl Derived {
    pub(super) fn place_model(
        &mut self,
        scene: &Scene,
        handle: Handle<Model>,
        now: u64,
        changes: &mut Vec<Change>,
    ) {
        let (change, model) = (Change::Model(handle), scene.get(handle));
        let is_animated = model.is_some_and(|model| model.animation.is_some());
        self.family.enrol(change, model.and_then(|it| it.motion.as_deref()), is_animated);
        if self.grounds.place(scene, handle) {
            changes.extend(&self.family.on_ground);
        }
        let kinematics = Kinematics::new(scene, &self.footing, &self.grounds);
        self.models.place(kinematics, handle, now);
        self.family.spread(change, || model.and_then(|it| kinematics.model(it)).is_some(), changes);
    }
}

/// A mesh's bounds, if nothing else about it bears on where its models are.
fn outline(mesh: &Mesh) -> Option<Bounds3> {
    let is_rigid = mesh.joint_count() == 0 && mesh.morphs().is_empty();
    (is_rigid && mesh.field().is_none()).then(|| mesh.bounds())
}

fn span(scene: &Scene, body: Body, clip: Option<usize>) -> Bounds3 {
    let at = |playback: Option<Playback>, time: f32| {
        let model = Model { body, animation: playback, ..Model::group() };
        let mut all = Bounds3::EMPTY;
        visit_parts(scene, &model, Affine3A::IDENTITY, time.into(), |part| {
            let bounds =
                scene.get(part.mesh).map(|mesh| mesh.posed_bounds(part.joints, part.weights));
            all = all.union(bounds.unwrap_or_default().transformed(part.world_from_mesh));
        });
        all
    };
    let played = match body {
        Body::Prefab(prefab) => scene.get(prefab).and_then(|it| it.clips().get(clip?)),
        _ => None,
    };
    let Some(seconds) = played.map(crate::Clip::seconds) else { return at(None, 0.0) };
    let playback = clip.map(|clip| Playback::new(clip).looping(false));
    let steps = (seconds * POSES_A_SECOND).clamp(32.0, 2048.0) as u32;
    // Even steps could find a fast wheel at the same angle every time.
    let shares = (0..steps).map(|step| (step as f32 * std::f32::consts::GOLDEN_RATIO).fract());
    let poses = shares.chain([1.0]).map(|share| at(playback, seconds * share));
    let all = poses.fold(Bounds3::EMPTY, Bounds3::union);
    all.grown(all.size().max_element().max(0.0) * STRAY)
}

fn visit_parts(
    scene: &Scene,
    model: &Model,
    world_from_model: Affine3A,
    time: f64,
    mut visit: impl FnMut(Part<'_>),
) {
    let whole = |Primitive { mesh, material }| Part {
        mesh,
        material: model.material.or(material),
        world_from_mesh: world_from_model,
        joints: &[],
        weights: &[],
    };
    let prefab = match model.body {
        Body::Group => None,
        Body::Mesh(mesh) => return visit(whole(Primitive { mesh, material: None })),
        Body::Prefab(prefab) => scene.get(prefab),
    };
    let Some(prefab) = prefab else { return };
    let pose = prefab.pose(model.animation.as_ref(), time);
    for (at, node) in prefab.nodes().iter().enumerate() {
        for &primitive in &node.primitives {
            let Some(mesh) = scene.get(primitive.mesh) else { continue };
            let mut part = Part { weights: &pose.weights[at], ..whole(primitive) };
            match node.skin.map(|skin| &pose.skins[skin]) {
                Some(joints) if (1..=joints.len()).contains(&mesh.joint_count()) => {
                    part.joints = joints;
                }
                _ => part.world_from_mesh = world_from_model * pose.nodes[at],
            }
            visit(part);
        }
    }
}

impl World<'_> {
    /// A model that shows something, placed.
    #[inline]
    pub fn model(&self, model: Handle<Model>) -> Option<&Placed> {
        self.derived.models.placed.get(model.0)
    }

    /// Every model that shows something, in no particular order.
    pub fn models(&self) -> impl Iterator<Item = &Placed> {
        self.derived.models.placed.values()
    }

    /// Visits, in no particular order, every model whose bounds are over a part of the ground.
    pub fn models_over<'s>(&'s self, ground: Bounds, mut visit: impl FnMut(&'s Placed)) {
        let models = &self.derived.models;
        models.index.visit(ground, |handle| visit(&models.placed[handle.0]));
    }

    /// Visits every model whose bounds come within `margin` of a line, until told to stop.
    pub(crate) fn models_along<'s>(
        &'s self,
        line: Edge,
        margin: f32,
        mut visit: impl FnMut(&'s Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let models = &self.derived.models;
        models.index.visit_along(line, margin, |handle| visit(&models.placed[handle.0]))
    }

    #[inline]
    pub(crate) fn has_models(&self) -> bool {
        !self.derived.models.placed.is_empty()
    }

    /// Visits each mesh of a model, in its pose at the scene's time.
    #[inline]
    pub fn parts(&self, placed: &Placed, visit: impl FnMut(Part<'_>)) {
        if let Some(model) = self.scene.get(placed.handle) {
            visit_parts(self.scene, model, placed.world_from_model, self.scene.time, visit);
        }
    }

    /// A box that holds every model. Its bottom is exact, but its other sides may be where models
    /// have been.
    pub fn models_bounds(&self) -> Bounds3 {
        self.derived.models.all
    }

    /// The height of the highest height field at a place, if there is one. Those count that are
    /// visible, level and without motion.
    pub fn ground(&self, x: f32, y: f32) -> Option<f32> {
        self.derived.grounds.height(Vec2::new(x, y))
    }
}
