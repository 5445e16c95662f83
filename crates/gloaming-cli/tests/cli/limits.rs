//! Past each limit the command refuses by name, within 4 GiB and 10 seconds of processor time.

use std::{fs, process::Command};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compress, Compression, Crc, FlushCompress};
use serde_json::json;

use crate::{Folder, MAP, Ran};

const UNPACKED: &str = "the files unpack to more than the limit of 2 GiB";

impl Folder {
    /// Either cap ends the command by a signal, and so with no status.
    fn capped(&self, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 4194304 && ulimit -t 10 && exec "$0" "$@""#]);
        shell.arg(env!("CARGO_BIN_EXE_gloaming")).args(line.split_whitespace());
        shell.current_dir(&self.0).into()
    }

    #[track_caller]
    fn refuses(&self, name: &str, text: &str, naming: &[&str]) {
        self.write(name, text);
        self.capped(&format!("check {name}")).failed(1, naming);
    }
}

/// A zlib stream of one piece over and over. It has no end, so that it needs no checksum.
fn packed(piece: &[u8], times: usize) -> Vec<u8> {
    let mut block = Vec::with_capacity(piece.len() + 64);
    let mut packer = Compress::new(Compression::default(), false);
    packer.compress_vec(piece, &mut block, FlushCompress::Full).unwrap();
    [&[0x78, 0x9c], &block.repeat(times)[..]].concat()
}

/// A clear PNG of a thousandth of its pixels' size.
fn png(width: u32, height: u32) -> Vec<u8> {
    let row = vec![0; width as usize * 4 + 1];
    let sum = (row.len() as u64 * u64::from(height) % 65_521) << 16 | 1;
    let pixels =
        [&packed(&row, height as usize)[..], &[3, 0], &(sum as u32).to_be_bytes()].concat();
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, body) in [(b"IHDR", header), (b"IDAT", pixels), (b"IEND", Vec::new())] {
        let (named, mut sum) = ([&name[..], &body].concat(), Crc::new());
        sum.update(&named);
        file.extend(
            [&(body.len() as u32).to_be_bytes()[..], &named, &sum.sum().to_be_bytes()].concat(),
        );
    }
    file
}

fn map(body: &str) -> String {
    format!("{}{body}</map>", &MAP[..MAP.find("<layer").unwrap()])
}

/// A layer that is full of the first tile.
fn full_layer(width: usize, height: usize, rows: usize) -> String {
    let data = STANDARD.encode(packed(&1_u32.to_le_bytes().repeat(width), rows));
    format!(
        "<layer width='{width}' height='{height}'><data encoding='base64' compression='zlib'>{data}</data></layer>"
    )
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn images() {
    let folder = Folder::new();
    for (name, width, height) in
        [("wide", 16_385, 1), ("long", 8193, 1), ("a", 16_384, 16_384), ("c", 2048, 2048)]
    {
        fs::write(folder.path(&format!("{name}.png")), png(width, height)).unwrap();
    }
    fs::copy(folder.path("a.png"), folder.path("b.png")).unwrap();
    let sprite = |keys: &str| format!("[[sprite]]\n{keys}\n");
    folder.refuses("a.toml", &sprite("image = 'wide.png'"), &["wide.png", "limit of 16384 pixels"]);
    folder.capped("normals wide.png").failed(1, &["limit of 16384 pixels"]);
    let both = sprite("image = 'a.png'") + &sprite("image = 'b.png'");
    folder.refuses("a.toml", &both, &["a.toml:4: with this image", UNPACKED]);
    let bumpy = |at| {
        sprite(&format!("image = 'c.png'\nnormal_map = {{ bevel = {} }}", 1.0 + at as f32 / 100.0))
    };
    folder.refuses("a.toml", &each(200, bumpy), &["normal map", UNPACKED]);
    let fitted = sprite("size = [8, 8]\neffect = { kind = 'ptm', height_map = 'long.png' }");
    folder.refuses("a.toml", &fitted, &["from 1 to 8192"]);
    fs::File::create(folder.path("vast.png")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.refuses("a.toml", &sprite("image = 'vast.png'"), &["limit of 1 GiB"]);
    folder.refuses("a.toml", &sprite("image = '/dev/zero'"), &["not a plain file"]);
}

#[test]
fn maps() {
    let folder = Folder::new();
    let refuses = |body: &str, naming| folder.refuses("a.tmx", &map(body), naming);
    folder.refuses("a.tmx", &MAP.replacen("\"10\"", "\"32769\"", 1), &["from 0 to 32768"]);
    refuses(&full_layer(8192, 8192, 8192).repeat(5), &["more than 268435456 cells"]);
    refuses(&full_layer(4096, 2, 500_000), &["more than its 4096×2 cells"]);
    refuses(&full_layer(1, 32_768, 1).repeat(600), &["these cells", UNPACKED]);
    refuses(&"<imagelayer/>".repeat(16_385), &["more than 16384 layers"]);
    let specks =
        "<tileset firstgid='2' tilewidth='1' tileheight='1'><image source='big.png'/></tileset>";
    fs::write(folder.path("big.png"), png(2048, 1024)).unwrap();
    refuses(specks, &["must not pass 1048576"]);

    let note =
        format!("<properties><property name='note' value='{}'/></properties>", "a".repeat(1 << 20));
    folder.write("t.tx", &format!("<template><object>{note}</object></template>"));
    let copies = format!("<objectgroup>{}</objectgroup>", "<object template='t.tx'/>".repeat(5000));
    refuses(&copies, &["this template", UNPACKED]);
}

#[test]
fn what_a_map_makes() {
    let folder = Folder::new();
    let marked = |objects: &str, side: usize| {
        let tile = format!("<tile id='0'><objectgroup>{objects}</objectgroup></tile></tileset>");
        let cells = vec!["1"; side * side].join(",");
        let layer = format!(
            "<layer width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer>"
        );
        map(&layer).replace("</tileset>", &tile)
    };
    let lamps = marked(&"<object type='light'/>".repeat(100), 150);
    folder.refuses("a.tmx", &lamps, &["more than 2000000 lights"]);
    let posts = marked(&"<object width='2' height='2'/>".repeat(100), 150);
    folder.refuses("a.tmx", &posts, &["more than 2000000 occluders"]);
    let points = each(5000, |at| format!("{},{} ", at % 30, at / 200));
    let scribbles = marked(&format!("<object><polyline points='{points}'/></object>"), 150);
    folder.refuses("a.tmx", &scribbles, &["these outlines", UNPACKED]);
}

#[test]
fn nesting() {
    let folder = Folder::new();
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    folder.refuses("a.toml", &format!("a = {}", nested("[", "]")), &["more than 60 deep"]);
    folder.refuses("a.toml", &format!("{}a = 1", "a.".repeat(100_000)), &["more than 60 deep"]);
    folder.refuses("a.tmx", &map(&nested("<group>", "</group>")), &["more than 60 deep"]);
    for name in ["a.tmj", "a.gltf"] {
        folder.refuses(name, &nested("[", "]"), &["more than 127 deep"]);
    }
    let field = format!(r#"{{"levels": [{{"fieldInstances": [{{"__value": {}"#, nested("[", "]"));
    folder.refuses("a.ldtk", &field, &["more than 127 deep"]);
    let line = |at| format!("[[group]]\nname = '{at}'\nparent = '{}'\n", (at + 1) % 100);
    folder.refuses("a.toml", &each(100, line), &["64 parents"]);
}

#[test]
fn shaders() {
    let folder = Folder::new();
    let scene = "[[sprite]]\nsize = [8, 8]\neffect = { kind = 'custom', file = 'a.wgsl' }";
    let with = |outside: &str, inside: &str| {
        let body = format!("var x = 1.0; {inside} return textured(in);");
        folder.write(
            "a.wgsl",
            &format!("{outside}\nfn surface(in: SurfaceInput) -> Surface {{ {body} }}"),
        );
        folder.write("a.toml", scene);
        folder.capped("check a.toml")
    };
    let brackets = |count| format!("x = {}x{};", "(".repeat(count), ")".repeat(count));
    let sum = |count| format!("x = x{};", " + x".repeat(count));
    let choices = |count| format!("if x > 0.0 {{}}{}", " else if x < 0.0 {}".repeat(count));
    let constants = |count| {
        each(count, |at| format!("const c{at} = c{};", at + 1)) + &format!("const c{count} = 1;")
    };
    let table = format!("let a = array({});", "vec2<f32>(-1.0, 2.0),".repeat(1000));
    with(&constants(1000), &[brackets(63), sum(500), choices(250), table].concat()).succeeded();
    for inside in [brackets(100_000), sum(100_000), format!("x = {}x;", "- ".repeat(100_000))] {
        with("", &inside).failed(1, &["a.wgsl:2", "limit of 64 brackets or 512 operators"]);
    }
    with("", &choices(20_000)).failed(1, &["limit of 256"]);
    with(&constants(20_000), "").failed(1, &["a.wgsl:1", "limit of 1024"]);
    with(&" ".repeat(1 << 20), "").failed(1, &["limit of 1 MiB"]);
}

#[test]
fn values_and_problems() {
    let folder = Folder::new();
    for (name, text) in [
        ("a.toml", format!("a = [{}]", "{a=1},".repeat(2_000_000))),
        ("a.tmx", map(&"<a/>".repeat(20_000_000))),
        ("a.tmj", format!("[{}0]", "{},".repeat(11_000_000))),
        ("a.gltf", format!("[{}0]", "{},".repeat(2_000_000))),
    ] {
        folder.refuses(name, &text, &[name, "so many values", UNPACKED]);
    }
    folder.refuses("a.toml", &"[[light]]\nrnage = 1\n".repeat(5000), &["limit of 1000 problems"]);
    folder.refuses("a.cube.toml", "[post]\nlut = 'a.cube'", &["a.cube"]);
    folder.write("a.cube", "LUT_3D_SIZE 257");
    folder.capped("check a.cube.toml").failed(1, &["from 2 to 256"]);
}

#[test]
fn particles_and_vertices() {
    let folder = Folder::new();
    folder.refuses("a.toml", "[[emitter]]\ncount = 2000001", &["2,000,000 particles"]);
    folder.refuses(
        "a.toml",
        &"[[emitter]]\ncount = 2000000\n".repeat(9),
        &["a.toml:17", "16000000 particles"],
    );
    let sea = "[[fluid]]\nradius = 0.01\nfill = [[0, 0], [1e6, 0], [0, 1e6]]";
    folder.refuses("a.toml", sea, &["2,000,000 particles"]);
    folder.refuses(
        "a.toml",
        "[[mesh]]\nshape = 'sphere'\nradius = 1\nsegments = 4000000000",
        &["`segments`"],
    );
    let plane = |at| format!("[[mesh]]\nshape = 'plane'\nsize = [{}, 1]\ncells = 1024\n", at + 1);
    folder.refuses("a.toml", &each(100, plane), &["these vertices", UNPACKED]);

    let model = |count: u64, morphs: usize| {
        let primitive =
            json!({ "attributes": { "POSITION": 0 }, "targets": vec![json!({}); morphs] });
        let accessors = json!([{ "type": "VEC3", "componentType": 5126, "count": count }]);
        let meshes = json!([{ "primitives": [primitive] }]);
        json!({ "asset": { "version": "2.0" }, "meshes": meshes, "accessors": accessors })
            .to_string()
    };
    folder.refuses("a.gltf", &model(4_194_306, 0), &["at most 4194304 vertices"]);
    folder.refuses("a.gltf", &model(3_000_000_000, 0), &["limit of 2²⁷ numbers"]);
    folder.refuses("a.gltf", &model(30_000, 10_000), &["these vertices", UNPACKED]);
}

#[test]
fn pictures() {
    let folder = Folder::new();
    folder.capped("render map.tmx --size 16385x1 -o out.png").failed(2, &["from 1 to 16384"]);
    // A driver maps far more than it uses, so this one runs with no cap.
    folder.run("render map.tmx --zoom 1000 -o out.png").failed(1, &["the most is 16384 a side"]);
}

#[test]
fn files_that_include_themselves() {
    let folder = Folder::new();
    let itself = ["cannot include itself"];
    folder.refuses("a.toml", "[[building]]\nfile = './a.toml'", &itself);
    folder.refuses("a.toml", "[[map]]\nfile = 'a.toml'", &["a map's name must end in"]);
    folder.refuses("a.building.toml", "file = 'a.building.toml'", &itself);
    folder.write("b.building.toml", "file = 'a.building.toml'");
    folder.refuses(
        "a.building.toml",
        "file = 'b.building.toml'",
        &["must not be in a building's file"],
    );
    folder.refuses("a.tmx", &map("<tileset firstgid='2' source='a.tmx'/>"), &itself);
    folder.write("s.tsx", "<tileset source='s.tsx'/>");
    folder.refuses(
        "a.tmx",
        &map("<tileset firstgid='2' source='s.tsx'/>"),
        &["s.tsx:1", "include itself"],
    );
    folder.write("t.tx", "<template><object template='t.tx'/></template>");
    let object = "<objectgroup><object template='t.tx'/></objectgroup>";
    folder.refuses("a.tmx", &map(object), &["t.tx:1", "include itself"]);
    let level =
        |path| json!({ "identifier": "A", "pxWid": 8, "pxHei": 8, "externalRelPath": path });
    let project =
        |path| json!({ "defs": {}, "defaultGridSize": 8, "levels": [level(path)] }).to_string();
    folder.refuses("a.ldtk", &project("a.ldtk"), &itself);
    folder.write("a.ldtkl", &level("a.ldtkl").to_string());
    folder.refuses("a.ldtk", &project("a.ldtkl"), &["a.ldtkl", "could be itself"]);
    let model =
        json!({ "asset": { "version": "2.0" }, "buffers": [{ "uri": "a.gltf", "byteLength": 1 }] });
    folder.refuses("a.gltf", &model.to_string(), &itself);
}
