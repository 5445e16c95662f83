//! Files of any size in each format.

use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use gloaming_formats::{LutLayout, encode_png, lut_image};
use gloaming_scene::{Image, Lut};
use serde_json::json;

pub struct Format {
    pub name: &'static str,
    pub file: &'static str,
    /// How many of `unit` a large one has.
    pub large: u32,
    pub unit: &'static str,
    pub write: fn(u32) -> Vec<u8>,
}

const fn format(
    name: &'static str,
    file: &'static str,
    (large, unit): (u32, &'static str),
    write: fn(u32) -> Vec<u8>,
) -> Format {
    Format { name, file, large, unit, write }
}

pub const FORMATS: [Format; 15] = [
    format("Scene", "a.toml", (10_000, "things"), scene),
    format("Buildings", "a.toml", (2000, "buildings"), buildings),
    format("TMX, CSV", "a.tmx", (500_000, "cells"), |count| tmx(count, false, "")),
    format("TMX, zlib", "a.tmx", (500_000, "cells"), |count| tmx(count, true, "")),
    format("TMX, with walls", "a.tmx", (100_000, "cells"), |count| tmx(count, true, "occluder")),
    format("TMX, objects", "a.tmx", (10_000, "objects"), objects),
    format("TMJ", "a.tmj", (500_000, "cells"), tmj),
    format("LDtk", "a.ldtk", (50_000, "cells"), ldtk),
    format("glTF, one mesh", "a.glb", (100_000, "vertices"), |count| glb(count, 1)),
    format("glTF, many nodes", "a.glb", (10_000, "nodes"), |count| glb(9, count)),
    format("Cube", "lut.cube", (64 * 64 * 64, "entries"), cube),
    format("LUT image", "lut.png", (50 * 50 * 50, "entries"), strip),
    format("PTM", "a.ptm", (1_000_000, "texels"), ptm),
    format("PNG", "a.png", (4_000_000, "pixels"), |count| encode_png(&painting(count))),
    format("JPEG", "a.jpg", (4_000_000, "pixels"), jpeg),
];

pub const BUILDING: &str = "image = 'sheet.png'\n[[occluder]]\nsize = [60, 30]\nheight = 20
[[occluder]]\nshape = 'roof'\nposition = [0, 0, 20]\nsize = [60, 30]\nheight = 12\n[[light]]\n";

/// Sixteen tiles of 16 pixels.
pub fn sheet() -> Image {
    Image::from_fn(64, 64, |x, y| {
        [x as u8 * 4, y as u8 * 4, 90, if x % 16 + y > 8 { 255 } else { 0 }]
    })
}

/// Writes so many things, scattered as densely whatever their number.
fn scatter(count: u32, apart: u32, thing: impl Fn(u32, u32, u32) -> String) -> String {
    let (mut random, side) = (fastrand::Rng::with_seed(1), count.isqrt() * apart);
    (0..count).map(|at| thing(at, random.u32(..side), random.u32(..side))).collect()
}

fn scene(count: u32) -> Vec<u8> {
    let kinds = [
        "[[sprite]]\nimage = 'sheet.png'\nstance = 'upright'",
        "[[light]]\nrange = 90.5\ncolor = '#ffc878'",
        "[[occluder]]\nsize = [20, 12]\nheight = 16",
    ];
    scatter(count, 40, |at, x, y| format!("{}\nposition = [{x}, {y}]\n", kinds[at as usize % 3]))
        .into()
}

fn buildings(count: u32) -> Vec<u8> {
    let place =
        |_, x, y| format!("[[building]]\nfile = 'inn.building.toml'\nposition = [{x}, {y}]\n");
    scatter(count, 120, place).into()
}

/// The side of a square map, its ground, and a layer with blocks of two by two tiles here and there.
fn cells(count: u32) -> (u32, [Vec<u32>; 2]) {
    let (mut random, side) = (fastrand::Rng::with_seed(1), count.isqrt());
    let block = |at: u32| {
        let (x, y) = (at % side, at / side);
        let is_there = fastrand::Rng::with_seed((y / 2 * side + x / 2).into()).u8(..8) == 0;
        u32::from(is_there) * (9 + x % 2 + y % 2 * 4)
    };
    let all = || 0..side * side;
    (side, [all().map(|_| random.u32(1..=8)).collect(), all().map(block).collect()])
}

fn map(side: u32, body: &str) -> Vec<u8> {
    format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>{body}</map>"
    )
    .into()
}

pub fn tmx(count: u32, is_packed: bool, class: &str) -> Vec<u8> {
    let (side, layers) = cells(count);
    let layer = |(gids, class): (&Vec<u32>, &str)| {
        let data = if is_packed {
            let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
            let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
            let packed = packer.write_all(&bytes).and(packer.finish()).expect("it is in memory");
            format!("encoding='base64' compression='zlib'>{}", STANDARD.encode(packed))
        } else {
            format!("encoding='csv'>{}", json!(gids).to_string().trim_matches(['[', ']']))
        };
        format!("<layer class='{class}' width='{side}' height='{side}'><data {data}</data></layer>")
    };
    map(side, &layers.iter().zip(["", class]).map(layer).collect::<String>())
}

fn objects(count: u32) -> Vec<u8> {
    let kinds =
        ["gid='3' width='16' height='32'", "type='light'", "type='occluder' width='20' height='9'"];
    let object =
        |at, x, y| format!("<object id='{at}' x='{x}' y='{y}' {}/>\n", kinds[at as usize % 3]);
    map(count.isqrt() * 3, &format!("<objectgroup>{}</objectgroup>", scatter(count, 48, object)))
}

fn tmj(count: u32) -> Vec<u8> {
    let (side, layers) = cells(count);
    let layers =
        layers.map(|it| json!({ "type": "tilelayer", "width": side, "height": side, "data": it }));
    let map = json!({
        "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16 }],
        "layers": layers,
    });
    map.to_string().into()
}

fn ldtk(count: u32) -> Vec<u8> {
    let (side, [ground, blocks]) = cells(count);
    let tile = |(at, id): (u32, u32)| {
        let (x, y, left, top) = (at % side * 16, at / side * 16, id % 4 * 16, id / 4 * 16);
        format!(r#"{{"px":[{x},{y}],"src":[{left},{top}],"f":0,"t":{id},"d":[7,{at}],"a":1}}"#)
    };
    let layer = json!({
        "__identifier": "Cave", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": 16,
        "layerDefUid": 1, "__tilesetDefUid": 2, "autoLayerTiles": "TILES",
        "intGridCsv": Vec::from_iter(blocks.iter().map(|&gid| gid.min(1))),
    });
    let project = json!({
        "defaultGridSize": 16,
        "levels": [{ "identifier": "A", "pxWid": side * 16, "pxHei": side * 16, "layerInstances": [layer] }],
        "defs": {
            "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "color": "#804000" }] }],
            "tilesets": [{ "uid": 2, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16 }],
        },
    });
    let tiles = Vec::from_iter((0..).zip(ground).map(tile)).join(",");
    project.to_string().replace("\"TILES\"", &format!("[{tiles}]")).into()
}

/// A square of vertices with normals, which every node shows.
pub fn glb(vertices: u32, nodes: u32) -> Vec<u8> {
    let side = vertices.isqrt();
    let points =
        (0..side * side).flat_map(|at| [at % side, at * 7 % 3, at / side].map(|it| it as f32));
    let normals = (0..side * side).flat_map(|_| [0.0, 1.0, 0.0]);
    let mut bytes = Vec::from_iter(points.chain(normals).flat_map(f32::to_le_bytes));
    let (vectors, squares) =
        (bytes.len(), (0..side * (side - 1)).filter(|at| at % side + 1 < side));
    let corners = squares.flat_map(|at| [0, side, 1, 1, side, side + 1].map(|step| at + step));
    bytes.extend(corners.flat_map(u32::to_le_bytes));
    let accessor = |kind, component, count, start| json!({ "bufferView": 0, "type": kind, "componentType": component, "count": count, "byteOffset": start });
    let node = |at| json!({ "name": format!("part {at}"), "mesh": 0, "translation": [at % 100 * 3, 0, at / 100 * 3] });
    let mut text = json!({
        "asset": { "version": "2.0" }, "nodes": Vec::from_iter((0..nodes).map(node)),
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
        "accessors": [
            accessor("VEC3", 5126, vectors / 24, 0),
            accessor("VEC3", 5126, vectors / 24, vectors / 2),
            accessor("SCALAR", 5125, (bytes.len() - vectors) / 4, vectors),
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }], "buffers": [{ "byteLength": bytes.len() }],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [version, all, first, second] = [2, 28 + text.len() + bytes.len(), text.len(), bytes.len()]
        .map(|it| (it as u32).to_le_bytes());
    [&b"glTF"[..], &version, &all, &first, b"JSON", &text, &second, b"BIN\0", &bytes].concat()
}

fn lut(count: u32) -> (u32, Lut) {
    let size = f64::from(count).cbrt().round() as u32;
    (size, Lut::from_fn(size, |color| color.powf(0.8)))
}

fn cube(count: u32) -> Vec<u8> {
    let (size, lut) = lut(count);
    let entries = lut.cube().into_iter().flat_map(|cube| cube.entries());
    let rows: String = entries.map(|it| format!("{:.6} {:.6} {:.6}\n", it.x, it.y, it.z)).collect();
    format!("LUT_3D_SIZE {size}\n{rows}").into()
}

fn strip(count: u32) -> Vec<u8> {
    let (size, lut) = lut(count);
    encode_png(&lut_image(&lut, size, LutLayout::Strip).expect("a strip may have 128 slices"))
}

fn ptm(count: u32) -> Vec<u8> {
    let (mut random, side) = (fastrand::Rng::with_seed(1), count.isqrt());
    let mut texels = vec![0; (side * side * 9) as usize];
    random.fill(&mut texels);
    let header =
        format!("PTM_1.2\nPTM_FORMAT_LRGB\n{side}\n{side}\n2 2 2 1 1 1\n99 99 99 99 99 0\n");
    [header.into_bytes(), texels].concat()
}

fn painting(count: u32) -> Image {
    let (mut random, side) = (fastrand::Rng::with_seed(1), count.isqrt());
    Image::from_fn(side, side, |x, y| [(x / 8) as u8, (y / 8) as u8, 100 + random.u8(..8), 255])
}

fn jpeg(count: u32) -> Vec<u8> {
    let (painting, mut file) = (painting(count), Cursor::new(Vec::new()));
    let color = |x, y| image::Rgb(std::array::from_fn(|at| painting.pixel(x, y)[at]));
    let pixels = image::RgbImage::from_fn(painting.size().x, painting.size().y, color);
    pixels.write_to(&mut file, image::ImageFormat::Jpeg).expect("it is in memory");
    file.into_inner()
}
