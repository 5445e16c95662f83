//! The keys that give a `[[mesh]]` its shape.

use glam::{UVec2, Vec2, Vec3, Vec4};
use gloaming_scene::{Color, Handle, HeightField, Invalid, Mesh, MeshData};
use rustc_hash::FxHashMap;

use crate::{
    images,
    keys::{Keys, set_fields},
    limits,
    stage::Stage,
    tree::Value,
    values::{Both, words},
};

/// Each key of a shape, and the shapes that have it.
const KEYS: [(&[&str], &str); 9] = [
    (&["size"], "\"box\", \"plane\" or \"height_field\""),
    (&["radius"], "\"sphere\" or \"cylinder\""),
    (&["top_radius"], "\"cylinder\""),
    (&["height"], "\"cylinder\", or \"height_field\" with a `height_map`"),
    (&["segments"], "\"sphere\", \"cylinder\" or \"lathe\""),
    (&["cells"], "\"plane\", or \"height_field\" with a `height_map`"),
    (&["points"], "\"lathe\""),
    (&["heights", "height_map"], "\"height_field\", which takes one of `heights` and `height_map`"),
    (&["positions", "indices", "normals", "uvs", "colors", "faceted"], "\"triangles\""),
];
/// The most cells along a side that a height map is given unasked.
const DEFAULT_CELLS: u32 = 128;

#[derive(Clone, Copy)]
enum Kind {
    Box,
    Sphere,
    Cylinder,
    Plane,
    Lathe,
    HeightField,
    Triangles,
}

words!(Kind {
    "box" => Box, "sphere" => Sphere, "cylinder" => Cylinder, "plane" => Plane, "lathe" => Lathe,
    "height_field" => HeightField, "triangles" => Triangles,
});

/// Gives tables with the same shape one mesh, so that they are drawn together.
#[derive(Default)]
pub struct Meshes(FxHashMap<String, Handle<Mesh>>);

impl Meshes {
    pub fn read(&mut self, keys: &Keys, stage: &mut Stage) -> Option<Handle<Mesh>> {
        let all = || KEYS.iter().flat_map(|group| group.0).chain(&["shape"]);
        let mut recipe = String::new();
        for (key, node) in all().filter_map(|key| keys.entries.iter().find(|it| it.0 == *key)) {
            recipe += key;
            spell(&node.value, &mut recipe);
        }
        if let Some(&known) = self.0.get(&recipe) {
            all().for_each(|&key| keys.skip(&[key]));
            return Some(known);
        }
        let by_default = if keys.has("positions") { Kind::Triangles } else { Kind::Box };
        let kind = keys.get_or("shape", by_default);
        let mesh = kind.and_then(|kind| build(kind, keys));
        for (group, shapes) in KEYS {
            match mesh {
                Some(_) => keys.refuse(group, &format!("is only for shape = {shapes}")),
                None => keys.skip(group),
            }
        }
        let mesh = mesh?.map_err(|invalid| keys.check(Err(invalid))).ok()?;
        keys.reader
            .spend(limits::times(mesh.positions().len(), limits::VERTEX), "these vertices")?;
        let mesh = stage.add("", mesh);
        self.0.insert(recipe, mesh);
        Some(mesh)
    }
}

/// Writes a value without its place in the file.
fn spell(value: &Value, text: &mut String) {
    let Value::List(items) = value else { return text.push_str(&format!("{value:?}")) };
    text.push('[');
    items.iter().for_each(|item| spell(&item.value, text));
    text.push(']');
}

fn build(kind: Kind, keys: &Keys) -> Option<Result<Mesh, Invalid>> {
    let segments = || keys.get("segments").unwrap_or(Mesh::SEGMENTS);
    Some(match kind {
        Kind::Box => {
            let size: Vec3 = keys.need("size")?;
            if size.z == 0.0 {
                keys.fault("size", "needs a height above 0: write [width, depth, height]");
                return None;
            }
            Mesh::cuboid(size)
        }
        Kind::Sphere => Mesh::sphere(keys.need("radius")?, segments()),
        Kind::Cylinder => {
            let (radius, height) = (keys.need("radius"), keys.need("height"));
            Mesh::cone(radius?, keys.get("top_radius").or(radius)?, height?, segments())
        }
        Kind::Plane => Mesh::plane(keys.need("size")?, cells(keys).unwrap_or(UVec2::ONE)),
        Kind::Lathe => Mesh::lathe(&keys.need::<Vec<Vec2>>("points")?, segments()),
        Kind::HeightField => height_field(keys)?.map(|field| Mesh::height_field(&field)),
        Kind::Triangles => {
            let mut data = MeshData { positions: keys.need("positions")?, ..MeshData::default() };
            set_fields!(keys, data; indices, normals, uvs);
            let linear = |color: &Color| -> Vec4 { color.to_linear().extend(color.a) };
            data.colors = keys.get::<Vec<Color>>("colors").iter().flatten().map(linear).collect();
            let data = if keys.get("faceted") == Some(true) { data.faceted() } else { Ok(data) };
            data.and_then(Mesh::new)
        }
    })
}

fn cells(keys: &Keys) -> Option<UVec2> {
    keys.get::<Both<u32>>("cells").map(|both| both.0.into())
}

fn height_field(keys: &Keys) -> Option<Result<HeightField, Invalid>> {
    let size = keys.need("size");
    if !keys.has("height_map") {
        let rows: Vec<Vec<f32>> = keys.need("heights")?;
        let columns = rows.first().map_or(0, Vec::len);
        let is_even = rows.iter().all(|row| row.len() == columns);
        return Some(HeightField::new(size?, if is_even { columns } else { 0 }, rows.concat()));
    }
    let (height, link) = (keys.need::<f32>("height"), keys.link("height_map")?);
    let map = images::read_heights(keys.reader, &link)?;
    let (pixels, height) = (map.size(), height?);
    let cells = cells(keys).unwrap_or((pixels - 1).clamp(UVec2::ONE, UVec2::splat(DEFAULT_CELLS)));
    let sample = |at: UVec2| map.level(at.x, at.y) * height;
    Some(HeightField::resampled(size?, cells, pixels, sample))
}
