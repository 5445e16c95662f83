//! Small glTF files of our own: what they become, and what is said when they are damaged.

use std::path::Path;

use base64::{Engine, engine::general_purpose::STANDARD};
use gloaming_formats::{Loaded, Options, add_model};
use gloaming_scene::{
    AlphaMode, Mesh, MeshMaterial, Model, Scene, Wrap,
    glam::{Vec2, Vec3, Vec4, vec2, vec3},
};
use serde_json::{Value, json};

use crate::kit::*;

/// A file that is being written.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Gltf {
    /// One triangle that faces +Z, with corners at the origin, +X and +Y.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "name": "flag", "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [], "bufferViews": [],
        });
        let mut file = Self { json, bytes: Vec::new() };
        file.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        file.accessor("SCALAR", 5121, 3, &[0, 1, 2]);
        file
    }

    /// The triangle with all that a file can have. In one second a joint named `hand` takes its
    /// second corner 4 along +X, and a morph takes its third 2 along +Y.
    pub fn puppet() -> Self {
        let mut file = Self::triangle();
        let (joints, weights) = ([0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], [255, 0, 0, 0].repeat(3));
        file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 3, &joints).into();
        file.normalized("WEIGHTS_0", "VEC4", &weights);
        file.normalized("COLOR_0", "VEC3", &[255, 0, 0, 0, 255, 0, 0, 0, 51]);
        file.normalized("TEXCOORD_1", "VEC2", &[0, 255, 255, 255, 0, 0]);
        let (place, step) =
            (file.view(&[2]), file.view(&[0.0_f32, 2.0, 0.0].map(f32::to_le_bytes).concat()));
        let morph = file.push("accessors", json!({
            "type": "VEC3", "componentType": 5126, "count": 3,
            "sparse": { "count": 1, "indices": { "bufferView": place, "componentType": 5121 }, "values": { "bufferView": step } },
        }));
        file.primitive()["targets"] = json!([{ "POSITION": morph }]);
        file.primitive()["material"] = 0.into();
        let (times, moves) = (
            file.floats("SCALAR", &[0.0, 1.0]),
            file.floats("VEC3", &[0.0, 0.0, 0.0, 4.0, 0.0, 0.0]),
        );
        let transform = json!({ "offset": [0.5, 0], "scale": [2, 3], "texCoord": 1 });
        let more = json!({
            "scenes": [{ "nodes": [0, 2] }, { "extras": "an empty one" }],
            "nodes": [{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "name": "hand" }, { "children": [1] }, { "mesh": 0 }],
            "skins": [{ "joints": [2, 1] }],
            "animations": [{
                "name": "wave",
                "samplers": [{ "input": times, "output": moves }, { "input": times, "output": times }],
                "channels": [
                    { "sampler": 0, "target": { "node": 1, "path": "translation" } },
                    { "sampler": 1, "target": { "node": 0, "path": "weights" } },
                ],
            }],
            "materials": [{
                "name": "cloth", "alphaMode": "MASK", "doubleSided": true, "emissiveFactor": [1, 0, 0],
                "pbrMetallicRoughness": {
                    "baseColorFactor": [0.214, 1, 1, 1],
                    "baseColorTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } },
                },
            }],
            "textures": [{ "source": 0, "sampler": 0 }], "samplers": [{ "wrapS": 33071 }],
            "images": [{ "uri": "sh%65et.png" }],
        });
        file.json.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        file
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, value: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(value);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }),
        )
    }

    fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let bytes: Vec<u8> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(kind, 5126, numbers.len() / if kind == "VEC3" { 3 } else { 1 }, &bytes)
    }

    fn normalized(&mut self, attribute: &str, kind: &str, bytes: &[u8]) {
        let index = self.accessor(kind, 5121, 3, bytes);
        self.json["accessors"][index]["normalized"] = true.into();
        self.primitive()["attributes"][attribute] = index.into();
    }

    fn with(mut self, pointer: &str, value: Value) -> Self {
        let (holder, key) = pointer.rsplit_once('/').unwrap();
        self.json.pointer_mut(holder).unwrap()[key] = value;
        self
    }

    pub fn text(&self, uri: &str) -> String {
        format!("{:#}", self.clone().with("/buffers/0/uri", uri.into()).json)
    }

    pub fn glb(&self) -> Vec<u8> {
        let header = ::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = self.json.to_string().into_bytes().into();
        ::gltf::Glb { header, json, bin: Some(self.bytes.as_slice().into()) }.to_vec().unwrap()
    }
}

fn files(name: &str, bytes: impl Into<Vec<u8>>) -> Files {
    Files::new().with("a.toml", format!("[[model]]\nfile = '{name}'")).with(name, bytes)
}

fn load(file: &Gltf) -> Loaded {
    files("m.glb", file.glb()).load("a.toml")
}

/// The corners of every triangle in the world, worked out the long way.
pub fn corners(scene: &Scene) -> Vec<Vec3> {
    let (world, mut all) = (scene.world(), Vec::new());
    for placed in world.models() {
        world.parts(placed, |part| {
            let mesh: &Mesh = scene.get(part.mesh).unwrap();
            let positions = mesh.morphed(part.weights).0;
            for at in mesh.indices().iter().map(|&at| at as usize) {
                let pull = |it: usize| {
                    let joint = part.joints[usize::from(mesh.joints()[at][it])];
                    joint.transform_point3(positions[at]) * mesh.weights()[at][it]
                };
                let bent =
                    if part.joints.is_empty() { positions[at] } else { (0..4).map(pull).sum() };
                all.push(part.world_from_mesh.transform_point3(bent));
            }
        });
    }
    all
}

#[track_caller]
fn assert_corners(scene: &Scene, wanted: &[[f32; 3]]) {
    let found = corners(scene);
    let is_near = |(found, &wanted): (&Vec3, &[f32; 3])| found.abs_diff_eq(wanted.into(), 1e-4);
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(is_near), "{found:?}");
}

#[test]
fn y_is_up_and_z_is_south_however_the_bytes_are_kept() {
    let file = Gltf::triangle();
    let inline = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&file.bytes));
    let marked = format!("\u{feff}{}", file.text("b%20c é.bin").replace('\n', "\r\n"));
    for files in [
        files("m.glb", file.glb()),
        files("m.gltf", file.text(&inline)),
        files("in/M.GLTF", marked).with("in/b c é.bin", file.bytes.clone()),
    ] {
        let loaded = files.load("a.toml");
        assert_corners(&loaded.scene, &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
        assert_eq!(all::<Mesh>(&loaded)[0].normals(), [Vec3::NEG_Y; 3]);
    }
}

#[test]
fn a_matrix_and_its_parts_place_a_child_alike() {
    // A quarter turn about +Y takes +X to -Z, which is north.
    let half = 0.5_f32.sqrt();
    for mut parent in [
        json!({ "translation": [1, 2, 3], "rotation": [0, half, 0, half], "scale": [2, 5, 1] }),
        json!({ "matrix": [0, 0, -2, 0, 0, 5, 0, 0, 1, 0, 0, 0, 1, 2, 3, 1] }),
    ] {
        parent["children"] = json!([0]);
        let nodes = json!([{ "mesh": 0, "translation": [0, 0, 1] }, parent]);
        let file = Gltf::triangle().with("/nodes", nodes).with("/scenes/0/nodes", json!([1]));
        assert_corners(&load(&file).scene, &[[2.0, -3.0, 2.0], [2.0, -1.0, 2.0], [2.0, -3.0, 7.0]]);
    }
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = Gltf::triangle();
        let square = file.floats("VEC3", &[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]);
        let indices = file.accessor("SCALAR", 5121, 4, &indices);
        *file.primitive() =
            json!({ "attributes": { "POSITION": square }, "indices": indices, "mode": mode });
        assert_eq!(all::<Mesh>(&load(&file))[0].normals(), [Vec3::NEG_Y; 6]);
    }
}

#[test]
fn a_skin_and_a_sparse_morph_play_by_the_time() {
    let mut loaded = load(&Gltf::puppet());
    for (time, share) in [(0.0, 0.0), (0.25, 0.25), (3.5, 0.5)] {
        loaded.scene.time = time;
        assert_corners(
            &loaded.scene,
            &[[0.0; 3], [1.0 + 4.0 * share, 0.0, 0.0], [0.0, 0.0, 1.0 + 2.0 * share]],
        );
    }
}

#[test]
fn materials_colours_and_texture_transforms_carry_over() {
    let loaded = load(&Gltf::puppet());
    let (material, mesh) = (all::<MeshMaterial>(&loaded)[0], all::<Mesh>(&loaded)[0]);
    assert_eq!(material.color.to_bytes(), [127, 255, 255, 255], "glTF's factors are linear");
    assert!(material.emission().abs_diff_eq(Vec3::X, 1e-5));
    assert_eq!((material.alpha, material.double_sided), (AlphaMode::Mask, true));
    assert_eq!(material.wrap, [Wrap::Clamp, Wrap::Repeat]);
    assert_eq!(loaded.scene.get(material.image.unwrap()).unwrap().pixel(3, 4), sheet_pixel(3, 4));
    assert_eq!(material.uv_transform().transform_point2(Vec2::ONE), vec2(2.5, 3.0));
    assert_eq!(mesh.uvs(), [Vec2::Y, Vec2::ONE, Vec2::ZERO]);
    assert_eq!(mesh.colors()[2], vec3(0.0, 0.0, 0.2).extend(1.0));
    assert_eq!(mesh.tangents()[0], Vec4::new(1.0, 0.0, 0.0, 1.0));
}

#[test]
fn whole_numbers_may_have_a_point_and_unknown_chunks_are_passed_over() {
    let pointed =
        Gltf::triangle().with("/nodes/0/mesh", json!(0.0)).with("/accessors/0/count", json!(3.0));
    assert!(pointed.json.to_string().contains("\"count\":3.0"));
    let mut file = Gltf::triangle();
    file.json["buffers"][0]["uri"] = "b.bin".into();
    let mut chunked = file.glb();
    let kind = chunked.len() - file.bytes.len() - 4;
    chunked[kind..][..4].copy_from_slice(b"MINE");
    for glb in [pointed.glb(), chunked] {
        let loaded = files("m.glb", glb).with("b.bin", file.bytes.clone()).load("a.toml");
        assert_corners(&loaded.scene, &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    }
}

#[test]
fn a_specular_and_glossy_material_keeps_its_colours() {
    let old = json!({ "diffuseFactor": [0.214, 0, 1, 1], "diffuseTexture": { "index": 0 } });
    let materials = json!([{ "extensions": { "KHR_materials_pbrSpecularGlossiness": old } }]);
    let loaded = load(&Gltf::puppet().with("/materials", materials));
    let material = all::<MeshMaterial>(&loaded)[0];
    assert_eq!(material.color.to_bytes(), [127, 0, 255, 255]);
    assert_eq!(loaded.scene.get(material.image.unwrap()).unwrap().pixel(3, 4), sheet_pixel(3, 4));
}

#[test]
fn damage_is_named() {
    let (file, puppet) = (Gltf::triangle(), Gltf::puppet());
    let changed = |pointer, value| files("m.glb", puppet.clone().with(pointer, value).glb());
    let (text, draco) = (file.text("b.bin"), json!(["KHR_draco_mesh_compression"]));
    let unlisted = file
        .clone()
        .with("/extensionsUsed", draco.clone())
        .with("/accessors/0/bufferView", Value::Null);
    for (files, wanted) in [
        (files("m.glb", &file.glb()[..200]), "m.glb: the file is cut off: it has 200 of its"),
        (files("m.gltf", &text[..100]), "m.gltf:7: the file is cut off"),
        (
            files("m.gltf", text.clone()),
            "m.gltf: buffer 0: its file is missing\nm.gltf: cannot read b.bin",
        ),
        (
            files("m.gltf", text.clone()).with("b.bin", [0; 9]),
            "buffer 0 (b.bin): it is cut off: it has 9 of its 40",
        ),
        (files("m.gltf", file.json.to_string()), "buffer 0: it is missing"),
        (files("m.gltf", file.text("https://example.org/b.bin")), "is not a file"),
        (files("m.gltf", "hello"), "m.gltf:1: this is not valid glTF"),
        (files("m.glb", unlisted.glb()), "Draco compression is not supported"),
        (changed("/extensionsRequired", draco), "KHR_draco_mesh_compression: Draco"),
        (changed("/asset/minVersion", json!("2.1")), "this is glTF 2.1"),
        (changed("/asset/version", json!("1.0")), "this is glTF 1.0"),
        (
            changed("/accessors/0/count", json!(2)),
            "mesh \"flag\", primitive 0: index 2 is out of range: there are 2",
        ),
        (
            changed("/accessors/0/count", json!(4)),
            "accessor 0: it is out of range: it ends at byte 48",
        ),
        (changed("/accessors/6/count", json!(2)), "accessor 6: sparse index 2 is out of range"),
        (changed("/accessors/6/count", json!(1_u64 << 40)), "the model is too large"),
        (changed("/bufferViews/0/byteOffset", json!(999)), "buffer view 0: it ends at byte 1035"),
        (changed("/nodes/0/mesh", json!(7)), "node 0: mesh 7 is out of range"),
        (changed("/nodes/1/children", json!([2])), "its parents go round in a loop"),
        (
            changed("/skins/0/joints", json!([2])),
            "its mesh's joint 1 is out of range: skin 0 has 1",
        ),
        (changed("/textures/0/source", json!(3)), "texture 0: image 3 is out of range"),
        (changed("/images/0/uri", json!("gone.png")), "m.glb: cannot read gone.png"),
        (
            changed("/animations/0/samplers/0/output", json!(0)),
            "animation \"wave\", channel 0: `values`",
        ),
        (changed("/meshes/0/primitives/0/mode", json!(1)), "it has no triangles"),
    ] {
        let said = files.problems("a.toml");
        assert!(said.contains(wanted), "expected {wanted:?}, found:\n{said}");
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(it) => {
            it.iter().for_each(|(key, it)| pointers(it, format!("{at}/{key}"), all))
        }
        Value::Array(it) => {
            it.iter().enumerate().for_each(|(key, it)| pointers(it, format!("{at}/{key}"), all))
        }
        _ => {}
    }
    all.push(at);
}

#[test]
fn no_value_or_byte_makes_it_panic() {
    let (puppet, mut places) = (Gltf::puppet(), Vec::new());
    let mut files = files("m.glb", []);
    let mut loads = |bytes: Vec<u8>| {
        files.0.insert("m.glb".into(), bytes);
        let loaded = files.try_load("a.toml", &Options { time: 0.5, ..Options::default() });
        loaded.map(|it| corners(&it.scene)).is_ok()
    };
    pointers(&puppet.json, String::new(), &mut places);
    let odd = json!([0, 1, 3, -1, 4_294_967_295_u32, u64::MAX, 1e38, null, "VEC4", [], {}]);
    let mut refused = 0;
    for (place, value) in
        places.iter().flat_map(|it| odd.as_array().unwrap().iter().map(move |odd| (it, odd)))
    {
        let mut file = puppet.clone();
        *file.json.pointer_mut(place).unwrap() = value.clone();
        refused += usize::from(!loads(file.glb()));
    }
    assert!(refused > places.len() * 5, "{refused}");
    let whole = puppet.glb();
    assert!((0..whole.len()).step_by(7).all(|length| !loads(whole[..length].to_vec())));
    for at in (0..20).chain(whole.len() - puppet.bytes.len() - 8..whole.len()) {
        for byte in [0, 0x7f, 0xff] {
            loads([&whole[..at], &[byte], &whole[at + 1..]].concat());
        }
    }
}

#[test]
fn a_program_adds_a_file_whole_or_not_at_all() {
    let (mut scene, puppet) = (Scene::new(), Gltf::puppet());
    let files = files("bad.glb", puppet.clone().with("/nodes/0/skin", json!(1)).glb())
        .with("m.glb", puppet.glb());
    assert!(add_model(&mut scene, &files.0, Path::new("bad.glb")).is_err());
    assert_eq!(scene.count::<Mesh>() + scene.count::<MeshMaterial>(), 0);
    let added = add_model(&mut scene, &files.0, Path::new("m.glb")).unwrap();
    assert_eq!((added.materials[0].0.as_str(), added.files.len()), ("cloth", 2));
    scene.add(Model::prefab(added.prefab).rotation(90.0).at(5.0, 0.0));
    assert_corners(&scene, &[[5.0, 0.0, 0.0], [5.0, 1.0, 0.0], [5.0, 0.0, 1.0]]);
}
