use std::fs;

use crate::Folder;

#[test]
fn an_image_gets_a_green_up_map_of_its_size() {
    let map = Folder::new().picture("normals tile.png");
    assert_eq!((map.dimensions(), map[(16, 16)].0), ((32, 32), [128, 128, 255, 255]));
    assert!(map[(0, 16)][0] < 80 && map[(16, 0)][1] > 176);
}

#[test]
fn options_reach_the_map() {
    let folder = Folder::new();
    assert!(
        folder
            .picture("normals tile.png --seamless")
            .pixels()
            .all(|it| it.0 == [128, 128, 255, 255])
    );
    assert!(folder.picture("normals tile.png --frames 2")[(16, 16)][0] < 80);
    folder.write(
        "inn.building.toml",
        "image = 'tile.png'\n[[occluder]]\nposition = [0, 8]\nsize = [32, 16]\nheight = 16",
    );
    let map = folder.picture("normals inn.building.toml");
    assert_eq!([map[(16, 8)].0, map[(16, 24)].0], [[128, 255, 128, 255], [128, 128, 255, 255]]);
    folder.run("normals tile.png --frames 5").failed(1, &["tile.png", "5x1 equal frames"]);
    folder.run("normals tile.png --bevel -1").failed(2, &["--bevel must be from 0 to 500"]);
}

#[test]
fn a_height_map_of_16_bits_gives_a_gentle_slope_with_no_steps() {
    let folder = Folder::new();
    // It rises by a quarter of a pixel in each, but by less than one level of 8 bits in all.
    let ramp = image::ImageBuffer::from_fn(32, 32, |x, _| image::Luma([30_000 + 4 * x as u16]));
    ramp.save(folder.path("ramp.png")).unwrap();
    for input in ["ramp.png --as-heights", "tile.png --heights ramp.png"] {
        let map = folder.picture(&format!("normals {input} --depth 4096 --smoothness 0"));
        // 128 - 127 × sin(atan(0.25)), and 128 + 127 × its cosine.
        assert!((1..31).all(|x| map[(x, 9)].0 == [97, 128, 251, 255]), "{input}");
    }
}

#[test]
fn neither_an_input_nor_a_painted_map_is_overwritten() {
    let folder = Folder::new();
    folder.paint("tile_n.png", [1, 2, 3, 255]);
    folder.write("inn.building.toml", "image = 'tile.png'");
    let before = ["tile.png", "tile_n.png"].map(|name| folder.read(name));
    for line in [
        "tile.png -o ./tile.png --force",
        "inn.building.toml -o tile.png",
        "tile.png --heights tile_n.png --force",
    ] {
        folder.run(&format!("normals {line}")).failed(1, &["Choose another name"]);
    }
    for line in ["tile.png", "tile.png -o .", ".", ". -o ."] {
        assert!(folder.run(&format!("normals {line}")).succeeded().contains("tile_n.png: kept"));
    }
    assert_eq!(["tile.png", "tile_n.png"].map(|name| folder.read(name)), before);
    folder.paint("tile_h.png", [1, 2, 3, 255]);
    let kept = folder.run("normals tile.png -o tile_n.png --also height").succeeded();
    assert!(kept.contains("tile_h.png: kept") && !kept.contains("tile_n"));
    folder.paint("tile_n.png", [1, 2, 3, 255]);
    folder.run("normals . --force").succeeded();
    assert!(folder.read("tile_n.png") != before[1] && !folder.path("tile_n_n.png").exists());
}

#[test]
fn a_folder_is_done_whole_or_not_at_all() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("art/trees")).unwrap();
    folder.paint("art/rock.png", [9, 9, 9, 255]);
    folder.paint("art/trees/oak.v2.png", [0, 99, 0, 255]);
    folder.write("art/notes.txt", "");
    folder.write("art/torn.png", "no image");
    folder.run("normals art -o maps/all").failed(1, &["torn.png"]);
    assert!(!folder.path("maps").exists());
    fs::remove_file(folder.path("art/torn.png")).unwrap();
    for _ in 0..2 {
        folder.run("normals art -o art/maps --also height,occlusion").succeeded();
    }
    for name in ["rock_n", "rock_h", "rock_o", "trees/oak.v2_n"] {
        assert!(folder.path(&format!("art/maps/{name}.png")).is_file(), "{name}");
    }
    assert!(!folder.path("art/maps/maps").exists());
}

#[test]
fn the_schemas_are_json() {
    for kind in ["", "building", "tiled", "keys"] {
        let text = Folder::new().run(&format!("schema {kind}")).succeeded();
        assert!(
            serde_json::from_str::<serde_json::Value>(&text).is_ok()
                && text.contains("source_radius")
        );
    }
}
