//! The hall's floor and walls, and the light that comes in through them.

use gloaming_scene::{
    Color, Filter, Light, Occluder, Scene, Sprite, Stand, Zone,
    glam::{Vec2, ivec2, vec2, vec3},
};

use crate::{
    art::{
        TILE, fire,
        masonry::{self, BARS, PANE, PANES},
        paint_all,
        palette::*,
    },
    props,
};

/// The y of the north wall's foot.
pub const WALL: f32 = 112.0;
/// The moon's mask.
pub const MOON: u32 = 2;
const COLUMNS: i32 = 48;
const HALF_WIDTH: f32 = COLUMNS as f32 * TILE / 2.0;
const WINDOWS: [f32; 3] = [-112.0, -20.0, 72.0];
const SILL: f32 = 66.0;
const GATE: f32 = -470.0;

pub fn build(scene: &mut Scene) {
    paint_all! {
        floor = masonry::floor(), wall = masonry::wall(),
        window = masonry::window(), gate = masonry::gate(),
    }
    let floor = floor.tiled(scene, ivec2(COLUMNS, 16));
    scene.add(floor.at(-HALF_WIDTH, WALL));

    let mut wall = wall.tiled(scene, ivec2(COLUMNS, 4)).at(-HALF_WIDTH, WALL + 4.0 * TILE);
    for cell in (-8..4).flat_map(|row| (0..COLUMNS).map(move |column| ivec2(column, row))) {
        if cell.y < 0 {
            wall.set(cell, wall.get(cell.with_y(cell.y.rem_euclid(3))));
        }
        // Every tile stands on the bottom of row 3.
        wall.set_stand(cell, Stand::upright((cell.y - 3) as f32 * TILE));
    }
    scene.add(wall);

    // Little light gets into the angle between wall and floor.
    let gloom =
        Sprite::new(scene.add(fire::gloom())).filter(Filter::Linear).color(Color::hex(0x060818));
    let gloom = gloom.size(vec2(2.0 * HALF_WIDTH, 60.0)).pivot(vec2(0.5, 1.0));
    scene.add(gloom.at(0.0, WALL).order(1));

    let (window, gate) = (window.sprite(scene).upright(), gate.sprite(scene).upright());
    scene.add(gate.at(GATE, WALL - 1.0));
    let mut solid_from = pierce(scene, -2.0 * HALF_WIDTH, GATE, 104.0, 0.0, 140.0);
    for x in WINDOWS {
        scene.add(window.clone().at(x, WALL - 1.0).z(SILL - 14.0));
        let head = SILL + PANE.y * PANES.len() as f32;
        solid_from = pierce(scene, solid_from, x, 3.0 * PANE.x, SILL, head);
        glaze(scene, x, head);
    }
    scene.add(stretch(solid_from, 2.0 * HALF_WIDTH));

    moon(scene);
    crypt(scene);
}

/// A part of the north wall, between two values of x.
fn stretch(west: f32, east: f32) -> Occluder {
    Occluder::rectangle(east - west, 2.0).at(west.midpoint(east), WALL + 2.0)
}

/// Builds the wall from `start` to an opening at `x`, and round it. Gives where that ends.
fn pierce(scene: &mut Scene, start: f32, x: f32, width: f32, sill: f32, head: f32) -> f32 {
    let (west, east) = (x - width / 2.0, x + width / 2.0);
    scene.add(stretch(start, west));
    scene.add(stretch(west, east).z(head).height(1000.0));
    if sill > 0.0 {
        scene.add(stretch(west, east).height(sill));
    }
    east
}

/// Each pane is an occluder of its own colour, so the window's pattern falls on the floor.
fn glaze(scene: &mut Scene, x: f32, head: f32) {
    for (row, panes) in PANES.iter().enumerate() {
        for (column, pane) in panes.iter().enumerate() {
            let west = x + (column as f32 - 1.5) * PANE.x;
            let color = pane.map_or(Color::BLACK, |glass| glass.color(0.64));
            let bottom = head - (row + 1) as f32 * PANE.y;
            scene.add(stretch(west, west + PANE.x).z(bottom).height(PANE.y).color(color));
        }
    }
}

fn moon(scene: &mut Scene) {
    let moon = Light::cone(1300.0, -80.0, 44.0).at(-120.0, WALL + 520.0).z(620.0);
    let moon = moon.color(Color::hex(0xdce6ff)).intensity(3.6).inner_radius(1100.0);
    scene.add(moon.source_radius(7.0).glow(0.015).mask(MOON));
}

/// The west end is darker, and lit from behind the gate's bars.
fn crypt(scene: &mut Scene) {
    let corners = [(-2000.0, 500.0), (-330.0, 500.0), (-330.0, -1100.0), (-2000.0, -1100.0)];
    scene.add(Zone::new(corners.map(Vec2::from), Color::hex(0x183a48)).softness(180.0));
    for x in BARS {
        scene.add(Occluder::cylinder(2.5).at(GATE + x, WALL + 2.0));
    }
    let glow = props::firelight(560.0, vec3(GATE - 12.0, WALL + 100.0, 70.0));
    scene.add(glow.color(WISP.color(0.62)).intensity(8.0).source_radius(2.5).glow(0.01));

    let sigil = masonry::sigil().sprite(scene).at(-480.0, -170.0).scale(vec2(1.0, 0.8));
    let sigil = scene.add(sigil);
    let light = Light::point(190.0).z(24.0).color(WISP.color(0.5)).falloff(props::blaze());
    scene.add(light.intensity(1.6).shadows(false).attach(sigil));
}
