//! A tree of meshes with its skins and clips, and its pose at a moment.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::{Clip, Playback, Property, Track};
use crate::{
    Handle, Mesh, MeshMaterial,
    invalid::{self, Checked, Invalid},
};

/// A tree of meshes that any number of [`Model`](crate::Model)s can show, each in its own pose.
/// Clones share everything.
#[derive(Clone, Debug)]
pub struct Prefab {
    /// The way that it faces, in degrees. This side leads along a path or an orbit.
    pub front: f32,
    nodes: Arc<[Node]>,
    skins: Arc<[Skin]>,
    clips: Arc<[Clip]>,
    seconds: Arc<[f32]>,
    rest: Arc<Pose>,
}

/// A part or a joint of a [`Prefab`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// What it is called.
    pub name: String,
    /// The index of the node that it moves with, which must come before it.
    pub parent: Option<usize>,
    /// Where it is in its parent, at rest.
    pub transform: Transform,
    /// What it shows.
    pub primitives: Vec<Primitive>,
    /// The index of the skin that moves its meshes, in place of the node itself.
    pub skin: Option<usize>,
    /// The weights of its meshes' morphs, at rest.
    pub weights: Vec<f32>,
}

/// Scales, then turns, then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The move.
    pub translation: Vec3,
    /// The turn.
    pub rotation: Quat,
    /// The factor along each axis.
    pub scale: Vec3,
}

/// A mesh and its material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Primitive {
    /// The mesh.
    pub mesh: Handle<Mesh>,
    /// Without one it is plain white.
    pub material: Option<Handle<MeshMaterial>>,
}

/// The joints that bend a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// For each joint: the index of its node, and what takes the mesh at rest into that node's
    /// space.
    pub joints: Vec<(usize, Affine3A)>,
}

/// Where a prefab's nodes are at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// For each node, what takes its space into the model's.
    pub nodes: Vec<Affine3A>,
    /// For each joint of each skin, what takes the mesh at rest into the model's space.
    pub skins: Vec<Vec<Affine3A>>,
    /// Each node's morph weights.
    pub weights: Vec<Vec<f32>>,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Transform {
    fn matrix(&self) -> Affine3A {
        let rotation = Quat::from_vec4(Vec4::from(self.rotation).normalize_or(Vec4::W));
        Affine3A::from_scale_rotation_translation(self.scale, rotation, self.translation)
    }

    fn follow(&mut self, track: &Track, moment: f32) {
        match track.property {
            Property::Translation => track.sample(moment, self.translation.as_mut()),
            Property::Scale => track.sample(moment, self.scale.as_mut()),
            Property::Rotation => {
                let mut parts = [0.0; 4];
                track.sample(moment, &mut parts);
                self.rotation = Quat::from_array(parts);
            }
            Property::Weights => {}
        }
    }
}

impl Prefab {
    /// From its parts, if they fit together. It faces east.
    pub fn new(nodes: Vec<Node>, skins: Vec<Skin>, clips: Vec<Clip>) -> Result<Self, Invalid> {
        validate(&nodes, &skins, &clips)?;
        let mut prefab = Self {
            front: 0.0,
            seconds: clips.iter().map(Clip::seconds).collect(),
            nodes: nodes.into(),
            skins: skins.into(),
            clips: clips.into(),
            rest: Arc::default(),
        };
        prefab.rest = Arc::new(prefab.posed(&[], 0.0));
        Ok(prefab)
    }

    /// Its nodes. Each comes after its parent.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Its skins.
    pub fn skins(&self) -> &[Skin] {
        &self.skins
    }

    /// Its animations.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The index of the first node of a name.
    pub fn node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The index of the first clip of a name.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    /// The same prefab, with each primitive passed through `change`: for other materials, say.
    pub fn with_primitives(&self, mut change: impl FnMut(&mut Primitive)) -> Self {
        let mut nodes = self.nodes.to_vec();
        nodes.iter_mut().flat_map(|node| &mut node.primitives).for_each(&mut change);
        Self { nodes: nodes.into(), ..self.clone() }
    }

    /// Its pose at a time. With no playback, or none of a clip that it has, it is at rest.
    pub fn pose(&self, playback: Option<&Playback>, time: f64) -> Arc<Pose> {
        match self.playing(playback, time) {
            Some((tracks, moment)) => Arc::new(self.posed(tracks, moment)),
            None => self.rest.clone(),
        }
    }

    /// One node of [`Self::pose`], for less than the cost of all.
    pub fn node_at(&self, node: usize, playback: Option<&Playback>, time: f64) -> Option<Affine3A> {
        let at_rest = *self.rest.nodes.get(node)?;
        let Some((tracks, moment)) = self.playing(playback, time) else { return Some(at_rest) };
        let line = std::iter::successors(Some(node), |&at| self.nodes[at].parent);
        Some(line.fold(Affine3A::IDENTITY, |below, at| {
            let mut transform = self.nodes[at].transform;
            for track in tracks.iter().filter(|track| track.node == at) {
                transform.follow(track, moment);
            }
            transform.matrix() * below
        }))
    }

    fn playing(&self, playback: Option<&Playback>, time: f64) -> Option<(&[Track], f32)> {
        let playback = playback?;
        let clip = self.clips.get(playback.clip)?;
        Some((&clip.tracks, playback.moment(time, self.seconds[playback.clip])))
    }

    fn posed(&self, tracks: &[Track], moment: f32) -> Pose {
        let mut transforms: Vec<_> = self.nodes.iter().map(|node| node.transform).collect();
        let mut weights: Vec<_> = self.nodes.iter().map(|node| node.weights.clone()).collect();
        for track in tracks {
            match track.property {
                Property::Weights => track.sample(moment, &mut weights[track.node]),
                _ => transforms[track.node].follow(track, moment),
            }
        }
        let mut nodes: Vec<Affine3A> = Vec::with_capacity(transforms.len());
        for (node, transform) in self.nodes.iter().zip(&transforms) {
            nodes.push(node.parent.map_or(Affine3A::IDENTITY, |at| nodes[at]) * transform.matrix());
        }
        let bend = |skin: &Skin| skin.joints.iter().map(|&(at, bind)| nodes[at] * bind).collect();
        Pose { skins: self.skins.iter().map(bend).collect(), nodes, weights }
    }
}

fn validate(nodes: &[Node], skins: &[Skin], clips: &[Clip]) -> Checked {
    for (at, node) in nodes.iter().enumerate() {
        let is_after = node.parent.is_none_or(|parent| parent < at);
        invalid::require(is_after, "parent", "must be an earlier node")?;
        let has_skin = node.skin.is_none_or(|skin| skin < skins.len());
        invalid::require(has_skin, "skin", "must be one of the skins")?;
        invalid::finite("translation", node.transform.translation.to_array())?;
        invalid::finite("rotation", node.transform.rotation.to_array())?;
        invalid::finite("scale", node.transform.scale.to_array())?;
        invalid::finite("weights", node.weights.iter().copied())?;
    }
    for (node, bind) in skins.iter().flat_map(|skin| &skin.joints) {
        invalid::require(*node < nodes.len(), "joints", "must be among the nodes")?;
        invalid::finite("joints", bind.to_cols_array())?;
    }
    clips.iter().flat_map(|clip| &clip.tracks).try_for_each(|track| track.validate(nodes))
}
