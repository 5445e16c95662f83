//! What is asked of a map: by its own properties, by a scene file's keys, or by the caller.

use glam::Vec2;
use gloaming_bake::Normals;
use gloaming_scene::{Occluder, Projection};

use crate::{
    auto_normals,
    keys::Keys,
    problems::hint_among,
    reader::{Reader, Spot},
    tiled::{Layer, Map},
    tree::Node,
    values::{FromNode, Names, words},
};

/// How a map is added to a scene. Each has the meaning of the `[[map]]` key of the same name.
#[derive(Clone, Debug, Default)]
pub struct MapOptions {
    /// Where the editor's pixel (0, 0) is on the ground.
    pub position: Vec2,
    /// The camera that it is placed for. Without one, the map's own.
    pub projection: Option<Projection>,
    /// Layers that block light, each as `Layer` or `Layer:class,class`.
    pub occluders: Vec<String>,
    /// How high its occluders are, which may be infinite.
    pub occluder_height: Option<f32>,
    /// Layers whose tiles stand.
    pub upright: Vec<String>,
    /// Layers whose tiles lie flat.
    pub flat: Vec<String>,
    /// Layers that are drawn over actors.
    pub overhead: Vec<String>,
    /// The `order` of its lowest layer. Without one it lies under sprites of order 0.
    pub order: Option<i32>,
    /// Which level of an LDtk project. Without one, the first.
    pub level: Option<String>,
    /// Makes normal maps for its tiles that have none.
    pub normal_map: Option<Normals>,
}

/// What a layer can be named for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Occluders,
    Upright,
    Flat,
    Overhead,
}

words!(Role { "upright" => Upright, "flat" => Flat, "overhead" => Overhead });

const ROLES: [(&str, Role); 4] = [
    ("occluders", Role::Occluders),
    ("upright", Role::Upright),
    ("flat", Role::Flat),
    ("overhead", Role::Overhead),
];

struct Selector {
    role: Role,
    text: String,
    spot: Spot,
}

/// A layer's name, and the classes to pick from it.
fn split<'a>(text: &'a str, map: &Map) -> (&'a str, Vec<&'a str>) {
    match text.rsplit_once(':') {
        Some((name, classes)) if !map.layers.iter().any(|layer| layer.header.answers_to(text)) => {
            (name, classes.split(',').map(str::trim).collect())
        }
        _ => (text, Vec::new()),
    }
}

pub struct Settings {
    pub position: Vec2,
    pub projection: Projection,
    /// The `order` of the next layer.
    pub order: i32,
    /// What its occluders are made of.
    pub substance: Occluder,
    pub tile_shapes: bool,
    pub normal_map: Option<Normals>,
    /// Lamps to add, in the editor's pixels.
    pub lights: Vec<Vec2>,
    selectors: Vec<Selector>,
}

impl Settings {
    /// Far enough below 0 for the layers of many maps.
    pub const LOWEST_ORDER: i32 = -1_000_000;

    /// The defaults for a projection, and what the map's properties say.
    pub fn new(map: &Map, reader: &Reader, projection: Projection) -> Self {
        let cell = map.grid.cell_size;
        let substance = Occluder {
            height: projection.shows_height().then_some(2.0 * cell.y),
            self_shadow: projection == Projection::Side,
            penetration: if projection == Projection::Side {
                cell.min_element() / 2.0
            } else {
                0.0
            },
            merge: true,
            ..Occluder::rectangle(1.0, 1.0)
        };
        let mut settings = Self {
            position: Vec2::ZERO,
            projection,
            order: Self::LOWEST_ORDER,
            substance,
            tile_shapes: true,
            normal_map: None,
            lights: Vec::new(),
            selectors: Vec::new(),
        };
        settings.read(&map.keys(reader));
        settings
    }

    /// Reads the keys that a `[[map]]` and a map's properties share.
    pub fn read(&mut self, keys: &Keys) {
        for (key, role) in ROLES {
            if let (Some(Names(names)), Some(node)) = (keys.get(key), keys.node(key)) {
                self.select(role, &names, node.spot);
            }
        }
        keys.set("tile_shapes", &mut self.tile_shapes);
        match auto_normals::read(keys) {
            Some(recipe) => self.normal_map = Some(recipe),
            None if keys.has("normal_map") => {
                keys.fault(
                    "normal_map",
                    "must be \"auto\" or a table: name an image on its tileset",
                );
            }
            None => {}
        }
        read_substance(keys, &mut self.substance);
    }

    pub fn apply(&mut self, options: &MapOptions, spot: Spot) {
        let lists = [&options.occluders, &options.upright, &options.flat, &options.overhead];
        ROLES.iter().zip(lists).for_each(|(&(_, role), names)| self.select(role, names, spot));
        if let Some(height) = options.occluder_height {
            self.substance.height = Some(height).filter(|&height| height != f32::INFINITY);
        }
        self.normal_map = options.normal_map.clone().or(self.normal_map.take());
        (self.position, self.order) = (options.position, options.order.unwrap_or(self.order));
    }

    pub fn select(&mut self, role: Role, names: &[String], spot: Spot) {
        self.selectors.extend(names.iter().map(|text| Selector { role, text: text.clone(), spot }));
    }

    /// If a layer is named for a role: the classes picked from it, or none for all of it.
    pub fn picks<'a>(&'a self, role: Role, layer: &Layer, map: &Map) -> Option<Vec<&'a str>> {
        let named = self
            .selectors
            .iter()
            .filter(|selector| selector.role == role)
            .map(|selector| split(&selector.text, map));
        let picks =
            named.filter(|(name, _)| layer.header.answers_to(name)).map(|(_, classes)| classes);
        picks.reduce(|one, other| {
            if one.is_empty() || other.is_empty() { Vec::new() } else { [one, other].concat() }
        })
    }

    /// Reports the names of layers and classes that the map lacks.
    pub fn check(&self, map: &Map, reader: &Reader) {
        for Selector { role, text, spot } in &self.selectors {
            let (name, classes) = if *role == Role::Occluders {
                split(text, map)
            } else {
                (text.as_str(), Vec::new())
            };
            let layers: Vec<_> =
                map.layers.iter().filter(|layer| layer.header.answers_to(name)).collect();
            if layers.is_empty() {
                let names =
                    map.layers.iter().flat_map(|layer| &layer.header.names).map(String::as_str);
                reader.report(
                    *spot,
                    format!("the map has no layer {name:?}: {}", hint_among(name, names.collect())),
                );
                continue;
            }
            let mut known: Vec<_> = layers
                .iter()
                .flat_map(|layer| layer.objects())
                .map(|object| object.class.as_str())
                .collect();
            if layers.iter().any(|layer| layer.cells().is_some()) {
                known.extend(map.tiles.marked().flat_map(|(_, markup)| markup.classes()));
            }
            for class in
                classes.into_iter().filter(|class| class.is_empty() || !known.contains(class))
            {
                reader.report(
                    *spot,
                    format!(
                        "layer {name:?} has no class {class:?}: {}",
                        hint_among(class, known.clone())
                    ),
                );
            }
        }
    }
}

/// A height, or "none" for no limit.
struct Height(Option<f32>);

impl FromNode for Height {
    fn from_node(node: &Node) -> Result<Self, String> {
        match f32::from_node(node) {
            _ if node.text() == Some("none") => Ok(Self(None)),
            Ok(..0.0) => Err("must not be negative".into()),
            height => height.map(|height| Self(Some(height))),
        }
    }
}

/// Reads what a map, layer, tile or object says about the occluders that come from it.
fn read_substance(keys: &Keys, substance: &mut Occluder) {
    if let Some(Height(height)) = keys.get("occluder_height") {
        substance.height = height;
    }
    keys.set("occluder_color", &mut substance.color);
    keys.set("occluder_mask", &mut substance.mask);
    keys.set("self_shadow", &mut substance.self_shadow);
    keys.set("penetration", &mut substance.penetration);
    keys.check(substance.validate());
}

/// The stance that properties ask for, as `stance = "upright"` or as `upright = true`.
pub fn read_stance(keys: &Keys) -> Option<Role> {
    let switched_on = ROLES[1..].iter().find(|role| keys.get(role.0) == Some(true));
    keys.get("stance").or(switched_on.map(|role| role.1))
}

/// The same for a layer, tile or object, where plain `height` will do if it is a number.
pub fn read_own_substance(keys: &Keys, substance: &mut Occluder) {
    if keys.node("height").and_then(Node::number).is_some() {
        keys.set("height", &mut substance.height);
    }
    read_substance(keys, substance);
}
