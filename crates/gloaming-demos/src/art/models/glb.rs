//! Writes a prop as a binary glTF file.

use gloaming_scene::{
    Bounds3,
    glam::{Vec3, vec3},
};
use serde_json::{Value, json};

use super::{Kit, kit::Finish};

const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add<T: bytemuck::Pod>(&mut self, elements: &[T], kind: &str, component: u32) -> usize {
        let (bytes, index): (&[u8], _) = (bytemuck::cast_slice(elements), self.views.len());
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.accessors.push(json!({
            "bufferView": index, "componentType": component, "type": kind, "count": elements.len(),
        }));
        self.bytes.extend(bytes);
        index
    }
}

impl Finish {
    fn material(self) -> Value {
        let (roughness, metallic) = match self {
            Self::Matt | Self::Skin => (1.0, 0.0),
            Self::Paint => (0.5, 0.0),
            Self::Metal => (0.55, 1.0),
            Self::Glass => (0.35, 0.0),
        };
        json!({
            "name": format!("{self:?}").to_lowercase(),
            "pbrMetallicRoughness": { "roughnessFactor": roughness, "metallicFactor": metallic },
        })
    }
}

impl Kit {
    pub fn glb(&self) -> Vec<u8> {
        let y_up = |all: &[Vec3]| all.iter().map(|it| vec3(it.x, it.z, -it.y)).collect::<Vec<_>>();
        let (mut buffer, mut primitives) = (Buffer::default(), Vec::new());
        for (material, part) in self.parts.values().enumerate() {
            let positions = y_up(&part.positions);
            let index = buffer.add(&positions, "VEC3", FLOAT);
            let Bounds3 { min, max } = Bounds3::of(positions);
            buffer.accessors[index]["min"] = json!(min.to_array());
            buffer.accessors[index]["max"] = json!(max.to_array());
            let attributes = json!({
                "POSITION": index,
                "NORMAL": buffer.add(&y_up(&part.normals), "VEC3", FLOAT),
                "TEXCOORD_0": buffer.add(&part.uvs, "VEC2", FLOAT),
                "COLOR_0": buffer.add(&part.colors, "VEC4", FLOAT),
            });
            let indices = buffer.add(&part.indices, "SCALAR", UNSIGNED);
            primitives.push(
                json!({ "attributes": attributes, "indices": indices, "material": material }),
            );
        }
        let materials: Vec<_> = self.parts.keys().map(|finish| finish.material()).collect();
        let mut text = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": primitives }], "materials": materials,
            "accessors": buffer.accessors, "bufferViews": buffer.views,
            "buffers": [{ "byteLength": buffer.bytes.len() }],
        })
        .to_string()
        .into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (bytes, whole) = (buffer.bytes, 28 + text.len());
        let parts: [&[u8]; 9] = [
            b"glTF",
            &word(2),
            &word(whole + bytes.len()),
            &word(text.len()),
            b"JSON",
            &text,
            &word(bytes.len()),
            b"BIN\0",
            &bytes,
        ];
        parts.concat()
    }
}
