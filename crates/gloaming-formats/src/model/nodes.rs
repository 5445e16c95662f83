//! glTF's nodes, skins and animations, as a prefab.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3};
use gloaming_scene::{Clip, Interpolation, Node, Prefab, Property, Skin, Track, Transform};
use gltf::json::{self, Index, animation, validation::Checked::Valid};

use super::{
    file::{File, label},
    meshes::Shown,
    upright,
};
use crate::limits;

/// The file's nodes, in an order in which parents come first.
struct Tree<'a> {
    file: &'a File<'a>,
    order: Vec<usize>,
    /// By the file's own numbers: each node's parent, and its place in `order`.
    parents: Vec<Option<usize>>,
    places: Vec<usize>,
}

pub fn read(file: &File, meshes: &[Shown]) -> Option<Prefab> {
    let tree = Tree::new(file)?;
    let in_scene = tree.in_scene()?;
    let nodes = tree.order.iter().map(|&at| tree.node(at, meshes, in_scene[at]));
    let nodes: Vec<Node> = nodes.collect::<Option<_>>()?;
    if nodes.iter().all(|node| node.primitives.is_empty()) {
        return file.fault("the model", "it has no triangles to show");
    }
    let skins = (0..file.root.skins.len()).map(|at| tree.skin(at)).collect::<Option<_>>()?;
    let clips =
        (0..file.root.animations.len()).map(|at| tree.clip(at, &nodes)).collect::<Option<_>>()?;
    Prefab::new(nodes, skins, clips)
        .map_or_else(|invalid| file.fault("a node or skin", invalid), Some)
}

impl<'a> Tree<'a> {
    fn new(file: &'a File<'a>) -> Option<Self> {
        let nodes = &file.root.nodes;
        let name = |at: usize| label("node", at, &nodes[at].name);
        let mut parents = vec![None; nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                file.get(name(at), "child node", child)?;
                if parents[child.value()].replace(at).is_some() {
                    return file.fault(name(child.value()), "it has more than one parent");
                }
            }
        }
        let mut order: Vec<usize> = (0..nodes.len()).filter(|&at| parents[at].is_none()).collect();
        let (mut places, mut next) = (vec![usize::MAX; nodes.len()], 0);
        while let Some(&at) = order.get(next) {
            (places[at], next) = (next, next + 1);
            order.extend(nodes[at].children.iter().flatten().map(Index::value));
        }
        match places.iter().position(|&place| place == usize::MAX) {
            Some(lost) => file.fault(name(lost), "its parents go round in a loop"),
            None => Some(Self { file, order, parents, places }),
        }
    }

    fn place(&self, part: &str, node: Index<json::Node>) -> Option<usize> {
        self.file.get(part, "node", node).map(|_| self.places[node.value()])
    }

    /// Which nodes are in the file's chosen scene, or else its first. With no scene, all are.
    fn in_scene(&self) -> Option<Vec<bool>> {
        let root = &self.file.root;
        let scene = match root.scene {
            Some(scene) => Some(self.file.get("the model", "scene", scene)?),
            None => root.scenes.first(),
        };
        let mut is_in = vec![scene.is_none(); root.nodes.len()];
        for &node in scene.iter().flat_map(|scene| &scene.nodes) {
            self.place("the scene", node)?;
            is_in[node.value()] = true;
        }
        for &at in &self.order {
            is_in[at] |= self.parents[at].is_some_and(|parent| is_in[parent]);
        }
        Some(is_in)
    }

    fn node(&self, index: usize, meshes: &[Shown], is_shown: bool) -> Option<Node> {
        let (file, given) = (self.file, &self.file.root.nodes[index]);
        let part = label("node", index, &given.name);
        let mut node = Node {
            name: given.name.clone().unwrap_or_default(),
            parent: self.parents[index].map(|parent| self.places[parent]),
            transform: transform(given),
            ..Node::default()
        };
        let Some(mesh) = given.mesh else { return Some(node) };
        let mesh = file.get(&part, "mesh", mesh).and(meshes.get(mesh.value()))?;
        let parts = limits::times(mesh.primitives.len() + mesh.weights.len(), 32);
        file.reader.spend(parts, "this model's nodes")?;
        node.primitives.extend(mesh.primitives.iter().filter(|_| is_shown));
        node.weights = given.weights.clone().unwrap_or_else(|| mesh.weights.clone());
        node.weights.resize(mesh.weights.len(), 0.0);
        if let Some(skin) = given.skin {
            let joints = file.get(&part, "skin", skin)?.joints.len();
            if mesh.joints > joints {
                let last = mesh.joints - 1;
                let cause =
                    format!("its mesh's joint {last} is out of range: skin {skin} has {joints}");
                return file.fault(part, cause);
            }
            node.skin = Some(skin.value());
        }
        Some(node)
    }

    fn skin(&self, index: usize) -> Option<Skin> {
        let given = &self.file.root.skins[index];
        let part = label("skin", index, &given.name);
        let binds = match given.inverse_bind_matrices {
            Some(accessor) => self.file.elements::<16>(&part, accessor)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); given.joints.len()],
        };
        if binds.len() < given.joints.len() {
            return self.file.fault(part, "it has fewer inverse bind matrices than joints");
        }
        let joints = given.joints.iter().zip(&binds);
        let joints = joints.map(|(&node, bind)| Some((self.place(&part, node)?, matrix(bind))));
        Some(Skin { joints: joints.collect::<Option<_>>()? })
    }

    fn clip(&self, index: usize, nodes: &[Node]) -> Option<Clip> {
        let (file, given) = (self.file, &self.file.root.animations[index]);
        let mut tracks = Vec::new();
        for (at, channel) in given.channels.iter().enumerate() {
            let part = format!("{}, channel {at}", label("animation", index, &given.name));
            let node = self.place(&part, channel.target.node)?;
            let missing =
                || file.fault(&part, format!("sampler {} is out of range", channel.sampler));
            let sampler = given.samplers.get(channel.sampler.value()).or_else(missing)?;
            let output = sampler.output;
            let (property, values) = match channel.target.path {
                Valid(animation::Property::Translation) => {
                    let all = file.elements(&part, output)?.into_iter();
                    (Property::Translation, all.flat_map(|it| upright(it).to_array()).collect())
                }
                Valid(animation::Property::Rotation) => {
                    let all = file.elements(&part, output)?.into_iter();
                    (Property::Rotation, all.flat_map(|it| rotation(it).to_array()).collect())
                }
                Valid(animation::Property::Scale) => {
                    let all = file.elements(&part, output)?.into_iter();
                    (Property::Scale, all.flat_map(|it| scale(it).to_array()).collect())
                }
                Valid(animation::Property::MorphTargetWeights)
                    if !nodes[node].weights.is_empty() =>
                {
                    (Property::Weights, file.numbers(&part, output)?.0)
                }
                _ => continue,
            };
            let interpolation = match sampler.interpolation {
                Valid(animation::Interpolation::Step) => Interpolation::Step,
                Valid(animation::Interpolation::Linear) => Interpolation::Linear,
                Valid(animation::Interpolation::CubicSpline) => Interpolation::Cubic,
                _ => return file.fault(part, "its `interpolation` is not one of glTF's"),
            };
            let times = file.elements::<1>(&part, sampler.input)?.into_flattened();
            let track = Track { node, property, interpolation, times, values };
            if let Err(invalid) = track.validate(nodes) {
                return file.fault(part, invalid);
            }
            tracks.push(track);
        }
        Some(Clip { name: given.name.clone().unwrap_or_default(), tracks })
    }
}

fn transform(node: &json::Node) -> Transform {
    if let Some(given) = &node.matrix {
        let (scale, rotation, translation) = matrix(given).to_scale_rotation_translation();
        // A scale of 0 hides a node, and leaves no rotation to find.
        let rotation = if rotation.is_finite() { rotation } else { Quat::IDENTITY };
        return Transform { translation, rotation, scale };
    }
    Transform {
        translation: node.translation.map_or(Vec3::ZERO, upright),
        rotation: node.rotation.map_or(Quat::IDENTITY, |it| rotation(it.0)),
        scale: node.scale.map_or(Vec3::ONE, scale),
    }
}

fn rotation([x, y, z, w]: [f32; 4]) -> Quat {
    Quat::from_vec4(upright([x, y, z]).extend(w))
}

fn scale([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, z, y)
}

fn matrix(columns: &[f32; 16]) -> Affine3A {
    let ours_from_theirs = Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y));
    ours_from_theirs
        * Affine3A::from_mat4(Mat4::from_cols_array(columns))
        * ours_from_theirs.inverse()
}
