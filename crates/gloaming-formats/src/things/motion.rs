//! The keys that give a thing a parent and move it.

use std::sync::Arc;

use glam::Vec3;
use gloaming_scene::{
    Body, Handle, Model, Motion, Orbit, Parent, Path, Repeat, Scene, Spin, Sprite,
};

use crate::{
    keys::{Keys, set_fields},
    problems::hint,
    stage::Stage,
    tree::{Node, Value},
    values::{FromNode, choose, words},
};

words!(Repeat { "loop" => Loop, "bounce" => Bounce, "once" => Once });

/// `"x"`, `"y"`, `"z"` or a direction.
struct Axis(Vec3);

impl FromNode for Axis {
    fn from_node(node: &Node) -> Result<Self, String> {
        match node.text() {
            Some(word) => choose(word, &[("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z)]),
            None => Vec3::from_node(node),
        }
        .map(Self)
    }
}

/// Reads a thing's motion, once every model and sprite has been added.
pub fn read(keys: &Keys, stage: &Stage) -> Option<Arc<Motion>> {
    let mut motion = Motion { parent: parent(keys, stage), ..Motion::default() };
    motion.spin = match keys.node("spin").map(|node| &node.value) {
        Some(Value::Table(_)) => part(keys, "spin", read_spin),
        _ => keys.get("spin").map(Spin::new),
    };
    motion.orbit = part(keys, "orbit", read_orbit);
    motion.path = part(keys, "path", read_path);
    set_fields!(keys, motion; on_ground);
    if motion.on_ground {
        set_fields!(keys, motion; wheelbase);
    }
    keys.refuse(&["wheelbase"], "needs `on_ground = true`");
    keys.check(motion.validate());
    (motion != Motion::default()).then(|| Arc::new(motion))
}

/// The same for a light or an occluder. If its parent is a sprite, it is attached to that.
pub fn read_attached(
    keys: &Keys,
    stage: &Stage,
    mut attach: Option<Handle<Sprite>>,
) -> (Option<Handle<Sprite>>, Option<Arc<Motion>>) {
    let Some(mut motion) = read(keys, stage).map(Arc::unwrap_or_clone) else {
        return (attach, None);
    };
    if let (None, Some(Parent::Sprite(sprite)), false) = (attach, motion.parent, motion.on_ground) {
        (attach, motion.parent) = (Some(sprite), None);
    }
    keys.check(motion.validate_beside(attach));
    (attach, (motion != Motion::default()).then(|| Arc::new(motion)))
}

/// Gives each model and sprite its motion, which may name any other as its parent.
pub fn connect<'k, 'a: 'k>(
    things: impl Iterator<Item = (Parent, &'k Keys<'a>)> + Clone,
    stage: &mut Stage,
) {
    for (thing, keys) in things.clone() {
        let Some(motion) = read(keys, stage) else { continue };
        match thing {
            Parent::Sprite(sprite) => stage.scene.edit(sprite, |it| it.motion = Some(motion)),
            Parent::Model(model) | Parent::Node(model, _) => {
                stage.scene.edit(model, |it| it.motion = Some(motion));
            }
        }
    }
    for (thing, keys) in things {
        let mut line = std::iter::successors(Some(thing), |it| it.motion(stage.scene)?.parent);
        if line.nth(Motion::MOST_PARENTS).is_some() {
            keys.fault("parent", "leads round in a loop, or through 64 parents or more");
        }
    }
}

fn parent(keys: &Keys, stage: &Stage) -> Option<Parent> {
    if !keys.has("parent") {
        keys.refuse(&["parent_node"], "needs a `parent`");
    }
    let node: Option<String> = keys.get("parent_node");
    let name: String = keys.get("parent")?;
    let parent = match (stage.items.find::<Model>(&name), stage.items.find::<Sprite>(&name)) {
        (Some(model), None) => Parent::Model(model),
        (None, Some(sprite)) => Parent::Sprite(sprite),
        (Some(_), Some(_)) => {
            keys.fault("parent", format!("could be the model or the sprite {name:?}: rename one"));
            return None;
        }
        (None, None) => {
            let hint =
                hint(&name, stage.items.names::<Model>().chain(stage.items.names::<Sprite>()));
            keys.fault("parent", format!("names no model, mesh, group or sprite {name:?}{hint}"));
            return None;
        }
    };
    node.map_or(Some(parent), |node| node_of(keys, stage.scene, parent, &node))
}

fn node_of(keys: &Keys, scene: &Scene, parent: Parent, name: &str) -> Option<Parent> {
    if let Parent::Model(model) = parent
        && let Body::Prefab(prefab) = scene.get(model)?.body
    {
        // A file that could not be read has been reported.
        let prefab = scene.get(prefab)?;
        if prefab.node(name).is_none() {
            let hint = hint(name, prefab.nodes().iter().map(|node| node.name.as_str()));
            keys.fault("parent_node", format!("names no node {name:?} of its parent{hint}"));
        }
        return Some(Parent::Node(model, prefab.node(name)?));
    }
    keys.fault("parent_node", "needs a parent that is a [[model]]");
    None
}

/// Reads a table within a thing's, whose problems name that thing.
fn part<T>(keys: &Keys, key: &'static str, read: fn(&Keys) -> Option<T>) -> Option<T> {
    let mut table = keys.table(key)?;
    table.label = format!("{}: {key}", keys.label);
    let part = read(&table);
    table.refuse_unknown();
    part
}

fn axis(keys: &Keys) -> Vec3 {
    keys.get("axis").map_or(Vec3::Z, |Axis(axis)| axis)
}

fn read_spin(keys: &Keys) -> Option<Spin> {
    let mut spin = Spin::new(keys.need("speed").unwrap_or_default()).axis(axis(keys));
    set_fields!(keys, spin; phase);
    Some(spin)
}

fn read_orbit(keys: &Keys) -> Option<Orbit> {
    let [radius, speed] = ["radius", "speed"].map(|key| keys.need(key).unwrap_or_default());
    let mut orbit = Orbit::new(radius, speed).axis(axis(keys));
    set_fields!(keys, orbit; phase, face, bank);
    Some(orbit)
}

fn read_path(keys: &Keys) -> Option<Path> {
    let (points, speed) =
        (keys.need::<Vec<Vec3>>("points"), keys.need("speed").unwrap_or_default());
    let make = if keys.get("smooth") == Some(true) { Path::smooth } else { Path::straight };
    let mut path = make(points.clone().unwrap_or_default(), speed);
    set_fields!(keys, path; start, repeat, face);
    points.and(Some(path))
}
