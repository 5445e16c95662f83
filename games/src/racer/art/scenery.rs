//! Plants and buildings. Each stands on its bottom centre.

use std::sync::LazyLock;

use gloaming::{
    paint::{
        Canvas, Dice, Painting,
        palette::{
            AMBER, ASHLAR, BARK, BLOSSOM, BONE, CLAY, FIR, FLAME, IRON, LIME, ORCHARD, RED, Ramp,
            SLATE, STRAW, WISP,
        },
        shape::{blade, disc, limb, line, lump, oval, polygon, rect},
    },
    prelude::*,
};

use super::{TREES, sprite};

const DETAIL: f32 = 2.0;
/// The leaves of each season.
static LEAVES: [Ramp; 4] = [ORCHARD, AMBER, FIR, BLOSSOM];

/// Painted once, since a restart should be instant.
static PLANTS: LazyLock<[[Painting; 6]; 4]> = LazyLock::new(|| {
    let dice = &mut Dice::new(5);
    LEAVES.each_ref().map(|leaves| {
        let (oak, poplar) =
            (tree(leaves, vec2(62.0, 52.0), dice), tree(leaves, vec2(26.0, 78.0), dice));
        [oak, poplar, fir(dice), bush(leaves, dice), flowers(leaves, dice), boulder(dice)]
            .map(Canvas::finish)
    })
});

pub struct Scenery {
    pub plants: [Plants; 4],
    pub cottage: Sprite,
    pub mill: Sprite,
    pub sails: Sprite,
    pub lamp: Sprite,
    pub gate: Sprite,
}

pub struct Plants {
    pub trees: [Sprite; 3],
    pub shrubs: [Sprite; 3],
}

impl Scenery {
    pub fn new(scene: &mut Scene) -> Self {
        let mut stand = |it: Painting| sprite(it, DETAIL, scene).pivot(vec2(0.5, 0.0)).order(TREES);
        let plants = PLANTS.clone().map(|paintings| {
            let [oak, poplar, fir, shrubs @ ..] = paintings.map(&mut stand);
            Plants { trees: [oak, poplar, fir], shrubs }
        });
        let [cottage, mill, sails, lamp, gate] =
            [cottage(), mill(), sails(), lamp(), gate()].map(Canvas::finish).map(stand);
        Self { plants, cottage, mill, sails: sails.pivot(Vec2::splat(0.5)), lamp, gate }
    }
}

/// A trunk under a crown of overlapping discs, lighter towards the top.
fn tree(leaves: &'static Ramp, radii: Vec2, dice: &mut Dice) -> Canvas {
    let (mut canvas, crown) = (Canvas::standing(200, 270), vec2(0.0, -70.0 - radii.y));
    for side in [-0.6, 0.0, 0.6] {
        let bough = [Vec2::ZERO, vec2(dice.spread(5.0), -70.0), crown + Vec2::X * side * radii.x];
        canvas.paint(limb(bough, 6.5, 1.5), BARK.ink(0.42).round(3.0));
    }
    canvas.paint(oval(crown, radii.x + 6.0, radii.y + 6.0), leaves.ink(0.42).fade(0.2));
    for puff in 0..26 {
        let height = 1.0 - puff as f32 / 12.5;
        let at = crown
            + vec2((puff as f32 * 2.4).sin() * (1.05 - height * height).sqrt(), height) * radii;
        let ink = leaves.ink(0.56 - height * 0.17 + dice.spread(0.04)).round(8.0).depth(0.5);
        canvas.paint(disc(at, dice.range(0.8, 1.1) * (10.0 + radii.x * 0.25)), ink.shadow(0.08));
    }
    canvas
}

fn fir(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::standing(140, 270);
    canvas.paint(rect(-5.0, -50.0, 10.0, 50.0), BARK.ink(0.38).round(3.0));
    for tier in (0..7).map(|tier| tier as f32) {
        let (foot, half) = (-34.0 - tier * 28.0, 60.0 - tier * 7.2 + dice.spread(2.0));
        let skirt = [(-half, foot), (0.0, foot - 62.0), (half, foot), (0.0, foot + 7.0)];
        let ink = FIR.ink(0.45 + tier * 0.04).round(6.0).depth(0.5).shadow(0.14);
        canvas.paint(polygon(skirt.map(Vec2::from)), ink);
    }
    canvas
}

fn bush(leaves: &'static Ramp, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::standing(84, 48);
    for (x, radius) in [(-6.0, 20.0), (12.0, 16.0), (-24.0, 13.0), (27.0, 10.0), (0.0, 11.0)] {
        let ink = leaves.ink(dice.range(0.4, 0.58)).round(6.0).depth(0.5).shadow(0.1);
        canvas.paint(disc((x, -radius * 0.85), radius), ink);
    }
    canvas
}

fn flowers(leaves: &'static Ramp, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::standing(64, 40);
    for stem in (-4..=4).map(|stem| stem as f32) {
        let (lean, height) = (stem * 3.0 + dice.spread(3.0), dice.range(16.0, 33.0));
        canvas.paint(
            blade(vec2(stem * 3.0, 0.0), lean, height, 1.8),
            leaves.ink(dice.range(0.3, 0.5)),
        );
        if dice.chance(0.5) {
            let petals = dice.pick(&[&BONE, &FLAME]).ink(0.8);
            canvas.paint(disc((stem * 3.0 + lean, -height), 3.0), petals);
        }
    }
    canvas
}

fn boulder(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::standing(64, 32);
    for (x, size) in [(-5.0, 17.0), (15.0, 9.0)] {
        let stone = lump(vec2(x, -size * 0.45), vec2(1.2, 0.9) * size, 7, dice);
        canvas.paint(stone, ASHLAR.ink(0.48).round(4.0).fade(0.2).shadow(0.15));
    }
    canvas
}

fn window(canvas: &mut Canvas, x: f32, y: f32) {
    canvas.paint(rect(x - 11.0, y - 12.0, 22.0, 24.0), BARK.ink(0.3));
    for pane in [(-9.0, -10.0), (1.0, -10.0), (-9.0, 1.0), (1.0, 1.0)] {
        canvas.paint(rect(x + pane.0, y + pane.1, 8.0, 9.0), FLAME.ink(0.7).emits(0.6));
    }
}

fn cottage() -> Canvas {
    let mut canvas = Canvas::standing(200, 180);
    canvas.paint(rect(36.0, -172.0, 18.0, 50.0), ASHLAR.ink(0.5).round(2.0));
    canvas.paint(rect(-78.0, -96.0, 156.0, 96.0), LIME.ink(0.72).round(3.0));
    canvas.paint(rect(-80.0, -28.0, 160.0, 28.0), ASHLAR.ink(0.5).round(2.0).grain(0.06));
    canvas.paint("M-94 -88L-62 -150H62L94 -88Z", CLAY.ink(0.58).round(5.0).fade(0.2).shadow(0.3));
    canvas.paint(line("M-90 -103H90M-90 -118H90M-90 -134H90", 1.5), CLAY.ink(0.4).inlay());
    canvas.paint("M-12 -22V-62Q0 -78 12 -62V-22Z", SLATE.ink(0.45).round(2.0));
    [-46.0, 46.0].into_iter().for_each(|x| window(&mut canvas, x, -58.0));
    canvas
}

fn mill() -> Canvas {
    let mut canvas = Canvas::standing(110, 240);
    canvas.paint("M-44 0L-24 -196H24L44 0Z", LIME.ink(0.7).round(14.0).depth(0.6).fade(0.15));
    canvas.paint(
        "M-31 -192Q-26 -224 0 -234Q26 -224 31 -192Z",
        SLATE.ink(0.4).round(8.0).shadow(0.25),
    );
    canvas.paint("M-11 -14V-50Q0 -64 11 -50V-14Z", BARK.ink(0.4).round(2.0));
    window(&mut canvas, 0.0, -104.0);
    canvas
}

fn sails() -> Canvas {
    let mut canvas = Canvas::centered(240, 240);
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        canvas.posed((0.0, 0.0), degrees, 1.0, |canvas| {
            canvas.paint("M26 2H114V27L26 19Z", BONE.ink(0.82));
            canvas.paint(line("M48 0V30M70 0V30M92 0V30", 1.5), STRAW.ink(0.3).inlay());
            canvas.paint(line("M0 0H116", 4.0), BARK.ink(0.4));
        });
    }
    canvas.paint(disc((0.0, 0.0), 7.0), BARK.ink(0.3).round(3.0));
    canvas
}

fn lamp() -> Canvas {
    let mut canvas = Canvas::standing(96, 180);
    canvas.paint(line("M0 0V-150Q0 -172 18 -172Q30 -172 30 -164", 4.0), IRON.ink(0.3).round(2.0));
    canvas.paint(line("M0 0V-26", 8.0), IRON.ink(0.25).round(3.0));
    canvas.paint(oval((30.0, -155.0), 7.0, 5.0), FLAME.ink(0.9).emits(1.0));
    canvas.paint("M18 -156Q20 -166 30 -166Q40 -166 42 -156Z", IRON.ink(0.3).round(2.0));
    canvas
}

/// A chequered banner between two poles, with a string of bulbs.
fn gate() -> Canvas {
    let mut canvas = Canvas::standing(200, 240);
    canvas.paint(line("M-84 0V-228M84 0V-228", 8.0), RED.ink(0.6).round(3.0));
    for square in 0..42 {
        let (column, row) = (square % 14, square / 14);
        let ink = if (column + row) % 2 == 0 { BONE.ink(0.9) } else { IRON.ink(0.1) };
        canvas.paint(rect(column as f32 * 12.0 - 84.0, row as f32 * 12.0 - 222.0, 12.0, 12.0), ink);
    }
    for bulb in (-4..=4).map(|bulb| bulb as f32) {
        let ramp = if bulb % 2.0 == 0.0 { &FLAME } else { &WISP };
        canvas
            .paint(disc((bulb * 19.0, -166.0 - bulb * bulb * 0.9), 3.5), ramp.ink(0.8).emits(1.0));
    }
    canvas
}
