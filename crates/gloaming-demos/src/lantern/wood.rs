//! Everything in the wood that stays where it is.

use gloaming_scene::{
    Color, Light, Occluder, Scene,
    glam::{Vec2, vec2, vec3},
};

use crate::{
    art::{Dice, TILE, camp, fire, paint_all, palette::*, plants, pond, trees},
    props::{self, Stage},
    walker,
};

/// The loop that the hero walks.
pub const PATH: [(f32, f32); 9] = [
    (-50.0, -84.0),
    (110.0, -128.0),
    (270.0, -104.0),
    (340.0, -10.0),
    (266.0, 62.0),
    (90.0, 90.0),
    (-110.0, 100.0),
    (-266.0, 58.0),
    (-236.0, -50.0),
];
const CAMP_FIRE: Vec2 = vec2(-452.0, -104.0);
const POND: Vec2 = vec2(356.0, -258.0);
const SPIRIT: Color = Color::hex(0x48b4f0);
const GATEWAY: Vec2 = vec2(452.0, 104.0);
/// Half of the wood's size: enough to fill a window that is larger than the camera's.
const EXTENT: Vec2 = vec2(1408.0, 832.0);

pub fn plant(scene: &mut Scene) {
    let spur =
        |from: Vec2, to: Vec2| (0..24).map(|step| from.lerp(to, step as f32 / 23.0)).collect();
    let paths = [
        walker::route(&PATH),
        spur(vec2(320.0, 30.0), GATEWAY + vec2(10.0, 40.0)),
        spur(vec2(-250.0, -24.0), CAMP_FIRE + vec2(40.0, 10.0)),
    ];
    paint_all! {
        turf = plants::turf(),
        trail = plants::trail(1152, 448, &paths),
    }
    for (ground, half) in [(turf, EXTENT), (trail, vec2(576.0, 224.0))] {
        let layer = ground.tiled(scene, (half * 2.0 / TILE).as_ivec2());
        scene.add(layer.at(-half.x, half.y));
    }

    let stage = &mut Stage::new(scene);
    stage.taken = paths.concat();
    camp(stage);
    ruin(stage);
    pond(stage);
    trees(stage);
    undergrowth(stage);
}

fn camp(stage: &mut Stage) {
    paint_all! {
        hearth = camp::hearth(), flame = fire::flame(), tent = camp::tent(), log = camp::log(),
    }
    let Vec2 { x, y } = CAMP_FIRE;
    let (hearth, flame) = (hearth.sprite(stage.scene), flame.sprite(stage.scene));
    stage.scene.add(hearth.at(x, y));
    stage.scene.add(flame.upright().lit(false).at(x, y - 6.0));
    let light = props::firelight(300.0, vec3(x, y, 38.0));
    stage.scene.add(light.intensity(3.4).source_radius(10.0).glow(0.015));
    stage.taken.extend([-30.0, 0.0, 30.0].map(|step| vec2(x + step, y)));

    let pegs = [(-34.0, 4.0), (76.0, 4.0), (0.0, 60.0), (-84.0, 30.0)];
    let tent = stage.prop(tent).blocking(Occluder::polygon(pegs.map(Vec2::from)).height(70.0));
    stage.stand(&tent, 260.0, &[(x - 62.0, y + 76.0, 1.0)]);
    let log = stage.prop(log).blocking(Occluder::rectangle(96.0, 18.0).at(0.0, 9.0).height(20.0));
    stage.stand(&log, 150.0, &[(x + 30.0, y - 86.0, 0.9), (226.0, 150.0, -0.9)]);
}

fn ruin(stage: &mut Stage) {
    paint_all! { arch = camp::arch(), tall = camp::stump(3), short = camp::stump(1) }
    let pier = |x, height| Occluder::rectangle(34.0, 24.0).at(x, 12.0).height(height);
    let Vec2 { x, y } = GATEWAY;
    let arch = stage.prop(arch).blocking(pier(-58.0, 190.0)).blocking(pier(58.0, 190.0));
    stage.stand(&arch, 0.0, &[(x, y, 1.0)]);
    let tall = stage.prop(tall).blocking(pier(0.0, 84.0));
    stage.stand(&tall, 90.0, &[(x + 84.0, y - 130.0, 1.0)]);
    let short = stage.prop(short).blocking(pier(0.0, 40.0));
    stage.stand(&short, 90.0, &[(x - 28.0, y - 150.0, -1.0)]);

    let wisp = props::spark(stage.scene).color(WISP.color(0.9)).scale(Vec2::splat(3.4));
    let wisp = stage.scene.add(wisp.at(x, y + 34.0).z(64.0));
    let light = Light::point(300.0).color(SPIRIT).falloff(props::blaze());
    stage.scene.add(light.intensity(5.0).source_radius(6.0).glow(0.03).attach(wisp));
}

fn pond(stage: &mut Stage) {
    paint_all! { pond = pond::pond(), reeds = pond::reeds() }
    let (pond, reeds) = (pond.sprite(stage.scene), stage.prop(reeds));
    let Vec2 { x, y } = POND;
    stage.scene.add(pond.at(x, y));
    stage.taken.extend(
        (0..15).map(|cell| POND + vec2((cell % 5 - 2) as f32 * 60.0, (cell / 5 - 1) as f32 * 44.0)),
    );
    let clumps = [
        (-150.0, 14.0, 0.9),
        (-128.0, -52.0, -1.0),
        (132.0, 40.0, 1.0),
        (156.0, 10.0, -0.8),
        (40.0, -76.0, 0.9),
    ];
    stage.stand(&reeds, 50.0, &clumps.map(|(east, north, scale)| (x + east, y + north, scale)));
}

fn trees(stage: &mut Stage) {
    paint_all! {
        oak = trees::oak(1), fir = trees::fir(3), birch = trees::birch(2),
        aspen = trees::birch(5), snag = trees::snag(4), litter = plants::litter(),
    }
    let oak = stage.prop(oak).round(20.0, 240.0);
    let fir = stage.prop(fir).round(12.0, 240.0);
    let birch = stage.prop(birch).round(9.0, 240.0);
    let aspen = stage.prop(aspen).round(9.0, 240.0);
    let snag = stage.prop(snag).round(13.0, 150.0);
    let birches = [(-190.0, 12.0, 1.0), (-352.0, 130.0, -0.9), (720.0, -110.0, 1.0)];
    let aspens = [(-78.0, 30.0, 0.86), (226.0, -36.0, -0.98)];
    stage.stand(&oak, 170.0, &[(86.0, 2.0, 1.06), (-600.0, 150.0, -1.0), (-560.0, -600.0, 1.1)]);
    stage.stand(&birch, 70.0, &birches);
    stage.stand(&aspen, 70.0, &aspens);
    stage.stand(&snag, 100.0, &[(-196.0, -210.0, 0.95), (112.0, -214.0, -0.8)]);
    let behind = [
        (-450.0, 220.0, 1.0),
        (-250.0, 214.0, -0.9),
        (-40.0, 200.0, 1.0),
        (170.0, 240.0, -1.0),
        (330.0, 250.0, 0.9),
        (600.0, 190.0, -1.0),
        (480.0, 280.0, 1.0),
        (-140.0, 300.0, 1.0),
    ];
    stage.stand(&fir, 130.0, &behind);
    stage.stand(&fir, 130.0, &[(620.0, -540.0, -1.1)]);

    let litter = litter.sprite(stage.scene);
    for (x, y, scale) in birches.into_iter().chain(aspens) {
        stage.scene.add(litter.clone().at(x, y).flip_x(scale < 0.0));
    }

    // The deep wood, which stands where it cannot hide the clearing.
    let (mut dice, kinds) = (Dice::new(12), [&fir, &fir, &oak, &birch]);
    for _ in 0..700 {
        let at = dice.within(EXTENT * 2.0 + vec2(0.0, 300.0)) - EXTENT - vec2(0.0, 300.0);
        let clearing = at.x.abs() < 760.0 && (-760.0..340.0).contains(&at.y);
        if !clearing && stage.is_free(at, 170.0) {
            stage.stand(dice.pick(&kinds), 130.0, &[(at.x, at.y, dice.range(0.85, 1.15))]);
        }
    }
}

fn undergrowth(stage: &mut Stage) {
    paint_all! {
        boulder = plants::boulder(1), rock = plants::boulder(6), bush = trees::bush(1),
        fern = plants::fern(1), grass = plants::tuft(1, None), sedge = plants::tuft(2, None),
        bells = plants::tuft(3, Some(&VIOLET)), daisies = plants::tuft(4, Some(&BONE)),
        toadstools = plants::mushrooms(&RED, 0.0), glowcaps = plants::mushrooms(&WISP, 0.85),
    }
    let boulder = stage.prop(boulder).round(26.0, 30.0);
    let places = [(-24.0, -208.0, 0.7), (-346.0, 26.0, -0.8), (470.0, -186.0, 1.0)];
    stage.stand(&boulder, 130.0, &places);
    let rock = stage.prop(rock).round(26.0, 30.0);
    stage.stand(&rock, 130.0, &[(-6.0, 22.0, 0.55), (-300.0, -160.0, 0.7), (70.0, 190.0, -1.0)]);
    let bush = stage.prop(bush);
    let hedge = [
        (-590.0, -250.0, 1.1),
        (-190.0, 190.0, 1.0),
        (150.0, 170.0, -0.9),
        (600.0, 70.0, 1.0),
        (-130.0, -384.0, 1.3),
        (110.0, -392.0, -1.2),
        (-350.0, -380.0, -1.5),
        (-360.0, 220.0, 1.1),
        (400.0, 220.0, 1.0),
    ];
    stage.stand(&bush, 150.0, &hedge);
    let toadstools = stage.prop(toadstools);
    let places = [(128.0, -8.0, 0.7), (-160.0, -218.0, -0.6), (-152.0, 2.0, 0.5)];
    stage.stand(&toadstools, 60.0, &places);

    let glowcaps = stage.prop(glowcaps);
    let colonies = [
        (420.0, -188.0, 0.9),
        (530.0, -210.0, -0.6),
        (-420.0, 130.0, 0.8),
        (560.0, -40.0, 0.6),
        (-330.0, -270.0, -0.9),
    ];
    stage.stand(&glowcaps, 60.0, &colonies);
    for (x, y, _) in colonies {
        let light = Light::point(130.0).at(x, y - 8.0).z(24.0).falloff(props::blaze());
        stage.scene.add(light.color(SPIRIT).intensity(2.0).glow(0.04).shadows(false));
    }

    let [fern, grass, sedge, bells, daisies] =
        [fern, grass, sedge, bells, daisies].map(|plant| stage.prop(plant));
    let (mut dice, kinds) =
        (Dice::new(13), [&fern, &fern, &grass, &grass, &sedge, &sedge, &bells, &daisies]);
    for _ in 0..1500 {
        let at = dice.within(EXTENT * 2.0) - EXTENT;
        // Plants thin out towards the middle, where shadows need room to show.
        let wild = (at / vec2(560.0, 330.0)).length();
        if dice.chance(0.35 + wild * 0.6) && stage.is_free(at, 42.0) {
            let scale = dice.range(0.6, 0.8 + 0.3 * wild.min(1.0)) * dice.spread(1.0).signum();
            dice.pick(&kinds).place(stage.scene, at.round(), scale);
        }
    }
}
