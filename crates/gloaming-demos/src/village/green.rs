//! The ground, and the trees, fences and lamps that stand on it.

use gloaming_scene::{
    Color, Light, Scene, Sprite,
    glam::{IVec2, ivec2, vec2},
};

use super::plan::{self, FIELD, GARDEN, POND};
use crate::art::{
    Dice, Painting, TILE, furniture, paint_all,
    palette::*,
    plants, pond, trees,
    village::{
        folk,
        ground::{self, Patch},
        yard,
    },
};

/// How many tiles of plain meadow lie round the village: whole repeats of its picture.
const BORDER: i32 = 3 * ground::MEADOW_SIDE / TILE as i32;

/// Where oaks, maples, cherries, apples, firs and birches stand.
const TREES: [&[(i32, i32)]; 6] = [
    &[(-616, -110), (-300, 226), (626, -126), (-670, 150), (-280, -410)],
    &[(-570, 216), (650, -430)],
    &[(-170, -156), (-604, -226), (176, -150)],
    &[(-372, -110), (-240, -280), (436, 216)],
    &[
        (-206, 262),
        (-630, 280),
        (-500, 310),
        (238, 270),
        (640, 250),
        (424, 300),
        (-340, 320),
        (-630, -400),
        (104, 320),
        (590, 330),
    ],
    &[(-130, 226), (-466, 120)],
];

pub fn plant(scene: &mut Scene, mut footings: Vec<Patch>) {
    footings.extend(
        TREES.concat().iter().map(|&(x, y)| Patch::new(x as f32, y as f32 + 6.0, 30.0, 15.0)),
    );
    let plan = &plan::ground(footings);
    paint_all! {
        land = ground::land(plan), meadow = ground::meadow(),
        oak = yard::tree(1, 104.0, &ORCHARD, None), maple = yard::tree(7, 88.0, &AMBER, None),
        cherry = yard::tree(4, 68.0, &BLOSSOM, None), apple = yard::tree(9, 70.0, &ORCHARD, Some(&RED)),
        fir = trees::fir(3).crisp(3), birch = trees::birch(2).crisp(3),
    }
    lay(scene, land, meadow);
    let trees = [oak, maple, cherry, apple, fir, birch].map(|tree| caster(scene, tree));
    trees.iter().zip(TREES).for_each(|(tree, places)| stand(scene, tree, places));

    // The wood, for a window that is larger than the camera's.
    let [oak, maple, _, _, fir, birch] = &trees;
    let (mut dice, kinds) = (Dice::new(60), [fir, fir, oak, oak, birch, maple]);
    for cell in (-14..=14).flat_map(|x| (-10..=10).map(move |y| ivec2(x, y))) {
        let at = cell * 100 + (dice.in_disc() * 40.0).as_ivec2();
        if at.x.abs() > 740 || !(-520..400).contains(&at.y) {
            stand(scene, dice.pick(&kinds), &[at.into()]);
        }
    }
    yards(scene);
    lamps(scene);
}

/// The meadow has a hole for the land, so that no pixel is painted twice.
fn lay(scene: &mut Scene, land: Painting, meadow: Painting) {
    let (cells, corner) = ((ground::SIZE / TILE).as_ivec2(), ground::SIZE * vec2(-0.5, 0.5));
    let land = land.tiled(scene, cells);
    scene.add(land.position(corner));
    let mut meadow = meadow.tiled(scene, cells + 2 * BORDER);
    for cell in (0..cells.x).flat_map(|x| (0..cells.y).map(move |y| ivec2(x, y))) {
        meadow.set(cell + BORDER, None);
    }
    let border = BORDER as f32 * TILE;
    scene.add(meadow.at(corner.x - border, corner.y + border));
}

/// An upright sprite that casts its silhouette.
pub fn caster(scene: &mut Scene, painting: Painting) -> Sprite {
    painting.nearest(scene).upright().thickness(24.0).shadow(true)
}

/// Adds copies, about half of them mirrored.
fn stand(scene: &mut Scene, sprite: &Sprite, places: &[(i32, i32)]) {
    for &(x, y) in places {
        scene.add(sprite.clone().at(x as f32, y as f32).flip_x((x + y) / 2 % 2 == 0));
    }
}

fn yards(scene: &mut Scene) {
    paint_all! {
        fence = yard::fence(), haystack = yard::haystack(), wheat = yard::wheat(1),
        shrub = yard::shrub(1, None), roses = yard::shrub(2, Some(&BLOSSOM)),
        barrel = furniture::barrel().crisp(3), boulder = plants::boulder(1).crisp(3),
        cart = yard::cart(), washing = yard::washing(),
        reeds = pond::reeds().crisp(2), sheep = folk::sheep(), duck = folk::duck(),
    }
    let fence = caster(scene, fence);
    let garden = (GARDEN.center - GARDEN.half).as_ivec2();
    let fences = [
        (garden.x + 16, garden.y - 14, 3),
        (420, -226, 7),
        (404, -338, 6),
        (-628, 62, 2),
        (-500, 66, 2),
    ];
    for (x, y, lengths) in fences {
        let row: Vec<_> = (0..lengths).map(|index| (x + index * yard::FENCE as i32, y)).collect();
        stand(scene, &fence, &row);
    }
    let (wheat, field) = (wheat.nearest(scene).upright(), (FIELD.center - FIELD.half).as_ivec2());
    for cell in (0..18).map(|index| ivec2(index % 3, index / 3)) {
        stand(
            scene,
            &wheat,
            &[(field + cell * ivec2(64, 11) + ivec2(34 + cell.y % 2 * 3, 0)).into()],
        );
    }
    let by_the_pond = |places: &[(i32, i32)]| -> Vec<(i32, i32)> {
        places.iter().map(|&at| (POND.center.as_ivec2() + IVec2::from(at)).into()).collect()
    };
    for (painting, places) in [
        (haystack, &[(590, -160), (432, -120), (610, 130)][..]),
        (
            shrub,
            &[
                (-104, 84),
                (-334, 60),
                (-602, 84),
                (-204, -330),
                (216, -340),
                (364, -150),
                (-545, -132),
                (290, 214),
                (-350, 230),
                (190, 140),
                (-330, -350),
                (70, -250),
            ],
        ),
        (
            roses,
            &[(104, 70), (-336, -142), (84, -338), (-60, -338), (-472, 84), (420, 66), (-60, -236)],
        ),
        (
            barrel,
            &[
                (-136, 46),
                (-124, 42),
                (-306, 48),
                (-140, -58),
                (136, -70),
                (438, -168),
                (276, 50),
                (574, 136),
            ],
        ),
        (boulder, &[(-300, -300), (-610, -310), (-580, -20)]),
        (
            reeds,
            &by_the_pond(&[(-132, 10), (-116, 30), (-104, -48), (128, -26), (112, -44), (-40, 56)]),
        ),
        (cart, &[(588, -204), (-176, -44)]),
        (washing, &[(96, -150)]),
        (sheep, &[(448, -272), (502, -304), (540, -262), (420, -312)]),
        (duck, &by_the_pond(&[(-20, -6), (2, -16), (70, -22)])),
    ] {
        let sprite = caster(scene, painting);
        stand(scene, &sprite, places);
    }
}

fn lamps(scene: &mut Scene) {
    let post = caster(scene, yard::street_lamp());
    let flame = |range| {
        Light::point(range)
            .at(0.0, -1.0)
            .z(yard::FLAME_HEIGHT)
            .color(Color::hex(0xffb864))
            .night(true)
    };
    let (glow, glare) = (flame(120.0).intensity(1.5), flame(9.0).intensity(6.0).shadows(false));
    for at in [
        (-88, 40),
        (88, 40),
        (-330, -8),
        (-52, -212),
        (196, -10),
        (400, -216),
        (-380, -200),
        (60, -96),
    ] {
        let post = scene.add(post.clone().position(IVec2::from(at).as_vec2()));
        scene.add(glow.clone().attach(post));
        scene.add(glare.clone().attach(post));
    }
}
