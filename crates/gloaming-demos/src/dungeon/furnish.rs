//! What stands in the hall and hangs on its wall.

use gloaming_scene::{
    Occluder, Scene,
    glam::{Vec2, vec2, vec3},
};

use super::hall::WALL;
use crate::{
    art::{fire, furniture, masonry, paint_all},
    props::{self, Stage},
};

/// A crate's width, depth and height.
const CRATE: (i32, i32, i32) = (54, 28, 40);

/// Each holds a torch.
const BUTTRESSES: [f32; 5] = [-900.0, -290.0, 250.0, 590.0, 900.0];

pub fn furnish(scene: &mut Scene) {
    let stage = &mut Stage::new(scene);
    fires(stage);
    crates(stage);
    stonework(stage);
    finery(stage);
}

fn fires(stage: &mut Stage) {
    paint_all! {
        flame = fire::flame(), sconce = furniture::sconce(),
        brazier = furniture::brazier(), candles = furniture::candles(),
    }
    let flame = flame.sprite(stage.scene).upright().lit(false);
    let sconce = sconce.sprite(stage.scene).upright();
    for x in BUTTRESSES {
        stage.scene.add(sconce.clone().at(x, WALL - 20.0).z(92.0));
        let mut flame = flame.clone().at(x, WALL - 21.0).z(138.0).scale(Vec2::splat(0.62));
        flame.art.animation.iter_mut().for_each(|animation| animation.start = x.into());
        stage.scene.add(flame);
        let light = props::firelight(340.0, vec3(x, WALL - 50.0, 150.0));
        stage.scene.add(light.intensity(4.6).glow(0.012));
    }

    let (x, y) = (-210.0, -226.0);
    let brazier = stage.prop(brazier);
    stage.stand(&brazier, 80.0, &[(x, y, 1.0)]);
    stage.scene.add(flame.at(x, y - 1.0).z(82.0));
    stage.scene.add(props::embers(vec3(x, y - 2.0, 102.0)));
    stage.scene.add(props::firelight(340.0, vec3(x, y - 6.0, 104.0)).intensity(5.5).glow(0.015));

    let candles = stage.prop(candles);
    for (x, y, scale) in [(-584.0, -116.0, 0.9), (-574.0, -250.0, -1.0), (-376.0, -110.0, -0.75)] {
        stage.stand(&candles, 50.0, &[(x, y, scale)]);
        let light = props::firelight(100.0, vec3(x, y - 4.0, 30.0));
        stage.scene.add(light.intensity(2.0).glow(0.02).shadows(false));
    }
}

/// A crate is an upright front and a flat lid, so each takes the light as it should.
fn crates(stage: &mut Stage) {
    paint_all! {
        front = furniture::crate_face(CRATE.0, CRATE.2, true),
        lid = furniture::crate_face(CRATE.0, CRATE.1, false),
        barrel = furniture::barrel(),
    }
    let (width, depth, height) = (CRATE.0 as f32, CRATE.1 as f32, CRATE.2 as f32);
    let solid = Occluder::rectangle(width, depth).at(0.0, depth / 2.0).height(height - 0.5);
    let (front, lid) = (stage.prop(front).blocking(solid), lid.sprite(stage.scene));
    let places =
        [(-116.0, -276.0), (-316.0, -226.0), (306.0, -30.0), (548.0, -20.0), (250.0, -110.0)];
    for (x, y) in places {
        stage.stand(&front, 100.0, &[(x, y, 1.0)]);
        stage.scene.add(lid.clone().at(x, y + depth / 2.0).z(height));
    }
    let barrel = stage.prop(barrel).round(18.0, 50.0);
    stage.stand(
        &barrel,
        76.0,
        &[
            (530.0, 62.0, 1.0),
            (618.0, 10.0, -1.0),
            (-232.0, 66.0, 1.0),
            (304.0, -104.0, 1.0),
            (-276.0, -140.0, 1.0),
        ],
    );
}

fn stonework(stage: &mut Stage) {
    paint_all! {
        buttress = masonry::buttress(), balustrade = masonry::balustrade(),
        chips = masonry::rubble(1), bones = masonry::rubble(2),
    }
    let buttress = stage.prop(buttress).blocking(Occluder::rectangle(38.0, 18.0).at(0.0, 10.0));
    stage.stand(&buttress, 110.0, &BUTTRESSES.map(|x| (x, WALL - 18.0, 1.0)));
    let balustrade = stage.prop(balustrade);
    for length in (-12..12).filter(|&length| length != 3) {
        balustrade.place(stage.scene, (length as f32 * 128.0 + 40.0, -384.0), 1.0);
    }
    let (chips, bones) = (chips.sprite(stage.scene), bones.sprite(stage.scene));
    for (x, y) in [(-250.0, 70.0), (30.0, -290.0), (570.0, -230.0), (-610.0, 60.0)] {
        stage.scene.add(chips.clone().at(x, y).flip_x(x > 0.0));
    }
    for (x, y) in [(-520.0, 10.0), (-390.0, -270.0)] {
        stage.scene.add(bones.clone().at(x, y).flip_x(y > 0.0));
    }
}

fn finery(stage: &mut Stage) {
    paint_all! {
        banner = furniture::banner(), door = furniture::door(),
        carpet = furniture::carpet(), treasure = furniture::treasure(),
    }
    let [banner, door] = [banner, door].map(|hung| hung.sprite(stage.scene).upright());
    for x in [-208.0, 168.0] {
        stage.scene.add(banner.clone().at(x, WALL - 2.0).z(80.0));
    }
    stage.scene.add(door.at(424.0, WALL - 1.0));
    let carpet = carpet.sprite(stage.scene).pivot(vec2(0.5, 1.0));
    for y in [WALL, WALL - 512.0] {
        stage.scene.add(carpet.clone().at(424.0, y));
    }
    let chest = Occluder::rectangle(64.0, 30.0).at(0.0, 26.0).height(50.0);
    let treasure = stage.prop(treasure).blocking(chest);
    stage.stand(&treasure, 150.0, &[(200.0, 34.0, 1.0)]);
}
