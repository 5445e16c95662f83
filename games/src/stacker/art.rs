//! Stained glass, and the stonework round it.

use gloaming::{
    paint::{Canvas, Dice, Ink, Painting, palette::*, shape, shape::*},
    prelude::*,
};

use super::{cells::Cell, well::CELL};

/// The glass of each kind of block.
pub const GLASS: [&Ramp; 7] = [&WISP, &GOLD, &VIOLET, &ORCHARD, &RED, &BLUE, &AMBER];
pub const PILLAR: f32 = 52.0;

/// Each cell is a pane in a lead frame, so a cut one has a new frame along its cut.
pub fn block(kind: usize, cells: &[Cell]) -> Painting {
    let reach =
        cells.iter().flat_map(|cell| &cell.0).fold(Vec2::ZERO, |most, it| most.max(it.abs()));
    let size = ((reach * CELL).as_ivec2() + 2) * 2;
    let (mut c, glass) = (Canvas::centered(size.x, size.y), GLASS[kind]);
    for cell in cells {
        let (middle, pixels) = (cell.middle(), vec2(CELL, -CELL));
        let inset = |share| polygon(cell.0.iter().map(|it| it.lerp(middle, share) * pixels));
        c.paint(inset(-0.02), STEEL.ink(0.14).round(2.0));
        c.paint(inset(0.08), glass.ink(0.54).round(9.0).depth(1.3).shine(0.9).emits(0.42));
        let facet = glass.ink(0.7).round(3.0).depth(0.5).fade(0.2).grain(0.05).grain_size(3.0, 1.0);
        c.paint(inset(0.4), facet.shine(1.0).emits(0.55));
    }
    c.finish()
}

/// Masonry that repeats both ways.
pub fn wall() -> Painting {
    let (mut c, dice) = (Canvas::seamless(512, 256), &mut Dice::new(3));
    c.paint(rect(0.0, 0.0, 512.0, 256.0), ASHLAR.ink(0.3));
    let size = vec2(512.0 / 5.0, 256.0 / 6.0);
    for (row, column) in (0..6).flat_map(|row| (0..5).map(move |column| (row, column))) {
        let corner = vec2(column as f32 + row as f32 * 0.5, row as f32) * size;
        let stone = ASHLAR.ink(dice.range(0.46, 0.54)).tilt(dice.in_disc() * 0.08).grain(0.05);
        c.paint(shape::block(corner, size - 1.5, 2.5, dice), stone.round(4.0).depth(0.7));
    }
    c.finish()
}

fn dressed(tone: f32) -> Ink {
    STONE.ink(tone).round(5.0).grain(0.07).outlined()
}

/// One row's length of the well's side, with a socket for its gauge.
pub fn pillar() -> Painting {
    let mut c = Canvas::centered(PILLAR as i32, CELL as i32);
    c.paint(rect(-PILLAR / 2.0, -CELL / 2.0, PILLAR, CELL), STONE.ink(0.08));
    c.paint(rect(1.0 - PILLAR / 2.0, 1.0 - CELL / 2.0, PILLAR - 2.0, CELL - 2.0), dressed(0.5));
    c.paint(rect(-8.0, -22.0, 16.0, 44.0), GOLD.ink(0.42).round(2.0));
    c.paint(rect(-6.0, -20.0, 12.0, 40.0), STONE.ink(0.03));
    c.finish()
}

/// The top of a side.
pub fn finial() -> Painting {
    let mut c = Canvas::centered(72, 120);
    c.paint("M-20 40Q-16 4 -8 -8H8Q16 4 20 40Z", dressed(0.5));
    c.paint(rect(-32.0, 38.0, 64.0, 20.0), dressed(0.58));
    c.paint(
        "M0 -52L17 -26L0 -2L-17 -26Z",
        RED.ink(0.66).round(8.0).shine(1.0).emits(0.6).outlined(),
    );
    c.finish()
}

/// The ground, which repeats sideways.
pub fn floor() -> Painting {
    let (mut c, dice) = (Canvas::seamless(384, 512), &mut Dice::new(4));
    c.paint(rect(0.0, 0.0, 384.0, 512.0), STONE.ink(0.05));
    for (row, column) in (0..8).flat_map(|row| (0..3).map(move |column| (row, column))) {
        let (top, height) = if row == 0 { (1.0, 30.0) } else { (row as f32 * 68.0 - 35.0, 66.0) };
        let corner = vec2(column as f32 * 128.0 + row as f32 * 64.0, top);
        let tone = if row == 0 { 0.55 } else { dice.range(0.2, 0.26) };
        c.paint(shape::block(corner, vec2(126.0, height), 2.5, dice), dressed(tone));
    }
    c.finish()
}

/// A lancet window with the night behind it.
pub fn window() -> Painting {
    const ARCH: &str = "M-78 270V-110Q-78 -215 0 -272Q78 -215 78 -110V270Z";
    let (mut c, dice) = (Canvas::centered(220, 600), &mut Dice::new(5));
    c.paint(ARCH, BLUE.ink(0.2).emits(0.5));
    for (row, column) in (0..15).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let middle = vec2((column * 2 + row % 2) as f32 * 26.0 - 78.0, row as f32 * 40.0 - 280.0);
        let corners = [vec2(24.0, 0.0), vec2(0.0, 37.0), vec2(-24.0, 0.0), vec2(0.0, -37.0)];
        let glass = dice.pick(&[&BLUE, &BLUE, &BLUE, &SLATE, &WISP, &VIOLET]);
        let pane = glass.ink(dice.range(0.3, 0.5) + (14 - row) as f32 * 0.012).fade(0.15);
        c.paint(polygon(corners.map(|it| middle + it)), pane.emits(0.62).inlay().outlined());
    }
    c.paint(
        "M14 -176A34 34 0 1 0 32 -122A29 29 0 0 1 14 -176Z",
        BONE.ink(0.9).emits(0.85).outlined(),
    );
    c.paint(line("M-78 -70H78M-78 100H78M0 -70V270", 9.0), dressed(0.4).round(3.0));
    c.paint(line(ARCH, 24.0), dressed(0.5));
    c.paint(rect(-106.0, 266.0, 212.0, 26.0), dressed(0.56));
    c.finish()
}

pub fn lantern() -> Painting {
    let (mut c, brass) = (Canvas::centered(72, 128), GOLD.ink(0.36).round(3.0).outlined());
    c.paint(disc((0.0, -52.0), 7.0).stroked(4.0), brass);
    c.paint("M-24 -22H24L17 34H-17Z", FLAME.ink(0.58).fade(-0.2).emits(0.9));
    c.paint("M0 -12Q16 16 0 26Q-16 16 0 -12Z", FLAME.ink(1.0).emits(1.0));
    c.paint(line("M-24 -22L-17 34M24 -22L17 34", 4.0), brass);
    c.paint("M-32 -20Q-12 -28 -6 -46H6Q12 -28 32 -20Z", brass);
    c.paint("M-22 32H22Q10 44 0 58Q-10 44 -22 32Z", brass);
    c.finish()
}

/// A short length, to be stretched.
pub fn cord() -> Painting {
    let mut c = Canvas::centered(8, 2);
    c.paint(rect(-2.0, -1.0, 4.0, 2.0), BARK.ink(0.2));
    c.finish()
}
