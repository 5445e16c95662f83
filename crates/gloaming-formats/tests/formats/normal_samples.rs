//! Generated normals against artists' own. `--nocapture` prints the manual's table.

use gloaming_bake::{Normals, decode_normal};
use gloaming_formats::{Disk, load_image};
use gloaming_scene::glam::{Vec3, vec3};

use crate::kit::samples;

/// The art, its map, and which way that map's green points.
const PAIRS: [(&str, &str, f32); 9] = [
    ("defold/bopz_walk_diffuse_001", "defold/bopz_walk_normal_001", 1.0),
    ("defold/bopz_walk_diffuse_005", "defold/bopz_walk_normal_005", 1.0),
    ("gdquest/Sprites/azagaya", "gdquest/Sprites/azagaya_n", -1.0),
    ("gdquest/Sprites/spritesheet", "gdquest/Sprites/spritesheet_n", -1.0),
    ("gdquest/TileSets/tile", "gdquest/TileSets/tile_n", -1.0),
    ("pixi-lights/block", "pixi-lights/blockNormalMap", 1.0),
    ("firefly/crate", "firefly/crate_normal", 1.0),
    ("light-world/cube/base", "light-world/cube/normal", 1.0),
    ("light-world/cylinder/base", "light-world/cylinder/normal", 1.0),
];

#[test]
fn generated_normals_are_nearer_to_the_artists_than_flat_ones() {
    let Some(folder) = samples("sprites") else { return };
    let mut sums = [0.0; 2];
    for (name, theirs, green) in PAIRS {
        let [art, theirs] =
            [name, theirs].map(|it| load_image(&Disk, &folder.join(format!("{it}.png"))).unwrap());
        let ours = Normals::default().normal_map(&art);
        // A black outline is no normal.
        let pixels = (art.pixels().iter().zip(theirs.pixels()).zip(ours.pixels()))
            .filter(|((art, theirs), _)| art[3] >= 128 && theirs[2] >= 120);
        let angles: Vec<_> = pixels
            .map(|((_, &theirs), &ours)| {
                let theirs = decode_normal(theirs) * vec3(1.0, green, 1.0);
                [decode_normal(ours), Vec3::Z]
                    .map(|it| f64::from(it.angle_between(theirs).to_degrees()))
            })
            .collect();
        let [made, flat] =
            [0, 1].map(|at| angles.iter().map(|it| it[at]).sum::<f64>() / angles.len() as f64);
        println!("| {name} | {made:.1}° | {flat:.1}° |");
        sums = [sums[0] + made, sums[1] + flat];
    }
    let [made, flat] = sums.map(|sum| sum / PAIRS.len() as f64);
    println!("| Mean | {made:.1}° | {flat:.1}° |");
    assert!(made < 0.85 * flat);
}
