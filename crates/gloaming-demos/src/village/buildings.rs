//! Each kind of building is defined once and placed wherever it is wanted.

use gloaming_scene::{
    Blueprint, Building, Chimney, Color, Interior, Light, Model, Opening, Platform, Scene, Spin,
    glam::{Vec3, vec2, vec3},
};
use rayon::prelude::*;

use super::plan::{TEMPLE, WINDMILL};
use crate::art::{
    models::windmill::sails,
    palette::*,
    village::{Design, ground::Patch, houses::*, temple},
};

/// How fast the windmill turns.
const DEGREES_A_SECOND: f32 = 24.0;

/// A building's x and y, and whether it is mirrored.
type Plot = (f32, f32, bool);
/// What paints a building, and where its copies stand.
type Kind = (fn() -> Design, &'static [Plot]);

const MILL: Plot = (WINDMILL.x, WINDMILL.y, false);

/// Their order is that of placing, which decides whose windows light first.
const KINDS: [Kind; 15] = [
    (well, &[(0.0, -44.0, false)]),
    (|| stall(&BLUE, 9), &[(100.0, -62.0, true)]),
    (bakery, &[(288.0, -152.0, false)]),
    (inn, &[(-226.0, 52.0, false)]),
    (|| stall(&RED, 8), &[(-104.0, -52.0, false)]),
    (tower, &[(150.0, 146.0, false)]),
    (barn, &[(504.0, -166.0, false)]),
    (windmill, &[MILL]),
    (|| cottage(&COPPER, 1), &[(-540.0, 92.0, false), (150.0, -334.0, true)]),
    (|| cottage(&RED, 2), &[(344.0, 228.0, false)]),
    (|| house(&SLATE, &LIME, 3), &[(-268.0, -140.0, false)]),
    (|| house(&CLAY, &ROSE, 4), &[(-420.0, 236.0, true)]),
    (|| townhouse(&SLATE, &ROSE, 5), &[(-392.0, 58.0, false)]),
    (|| townhouse(&CLAY, &LIME, 6), &[(236.0, 56.0, true), (-490.0, -138.0, false)]),
    (|| manor(&SLATE, 7), &[(352.0, 62.0, false), (-132.0, -336.0, true)]),
];

/// Gives the ground that each building covers.
pub fn raise(scene: &mut Scene, outskirts: usize) -> Vec<Patch> {
    let sails = Model::mesh(scene.add(sails().mesh()));
    let sails = sails.spin(Spin::new(DEGREES_A_SECOND).axis(Vec3::Y).phase(-32.0));
    scene.add(sails.position(WINDMILL.extend(0.0) + HUB));
    let mut footings = vec![Patch::new(TEMPLE.x, TEMPLE.y + 80.0, 112.0, 90.0)];

    let designs: Vec<Design> = KINDS.par_iter().map(|(design, _)| design()).collect();
    let mut blueprints = Vec::new();
    for (design, (_, plots)) in designs.into_iter().zip(KINDS) {
        let half = design.painting.color.size().x as f32 / 2.0;
        let mut building = marked(scene, design);
        if plots == [MILL] {
            // Its windows are too high to light the ground, and the sails would need shadow maps.
            building.window_light = 0.0;
        }
        let blueprint = define(scene, building);
        for &(x, y, flip_x) in plots {
            let placed = scene.place(&blueprint, vec3(x, y, 0.0));
            scene.edit(placed, |placed| placed.flip_x = flip_x);
            footings.push(Patch::new(x, y + half * 0.4, half * 1.1, half * 0.6));
        }
        blueprints.push(blueprint);
        // In this turn, the temple is among the first to light up.
        if blueprints.len() == 1 {
            raise_temple(scene);
        }
    }

    let side = outskirts.isqrt() + 1;
    for (index, blueprint) in blueprints.iter().cycle().take(outskirts).enumerate() {
        let cell = vec2((index % side) as f32, (index / side) as f32);
        scene.place(blueprint, (cell * 240.0 + 4000.0).extend(0.0));
    }
    footings
}

fn marked(scene: &mut Scene, Design { painting, volumes, chimneys }: Design) -> Building {
    let mut building = Building::new(scene.add(painting.color));
    building.art.material.normal_map = painting.normal_map.map(|map| scene.add(map));
    building.window_map = painting.emissive_map.map(|map| scene.add(map));
    building.occluders = volumes;
    let smoke = |mouth| Chimney::from(mouth).size(32.0).drift(vec3(34.0, 0.0, 62.0));
    chimneys.into_iter().map(smoke).fold(building, Building::chimney)
}

fn define(scene: &mut Scene, building: Building) -> Blueprint {
    scene.define(building).expect("the village's buildings are valid")
}

fn raise_temple(scene: &mut Scene) {
    let (outside, inside) = rayon::join(temple::outside, temple::inside);
    let door = Opening::new(temple::DOOR.x, temple::DOOR.y).at(0.0, -temple::HALL.depth / 2.0);
    let candles = Light::point(150.0).position(temple::HALL.point(0.0, 0.5, 0.6));
    let mut building = marked(scene, outside)
        .occluder(temple::HALL.volume().opening(door))
        .interior(Interior { art: inside.nearest(scene).art, surfaces: Vec::new() })
        .light(candles.color(Color::hex(0xffc070)).intensity(1.0));
    for floor in temple::floors().into_iter().flatten() {
        let platform =
            Platform::rectangle(floor.width, floor.depth).position(floor.point(0.0, 0.5, 1.0));
        building = building.platform(platform).occluder(floor.volume());
    }
    let blueprint = define(scene, building);
    scene.place(&blueprint, TEMPLE.extend(0.0));
}
