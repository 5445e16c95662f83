//! What a player and a guard can see: `cargo run --example fog_of_war` writes `fog_of_war.png`.

use gloaming::{Area, Viewer, formats::encode_png, prelude::*};

const VIEW: Vec2 = vec2(640.0, 360.0);
const PLAN: [&str; 9] = [
    "################",
    "#.....#........#",
    "#.o...#......o.#",
    "#.......c......#",
    "#..c..#........#",
    "#.....#.....o..#",
    "###.####.#######",
    "#..............#",
    "################",
];

/// Adds a room, and the occluders of its walls, pillars and low crates.
fn furnish(scene: &mut Scene) {
    let bordered = |side: u32, face: u32, joint: u32| {
        let is_joint = move |at: u32| at == 0 || at == side - 1;
        Image::from_fn(side, side, move |x, y| {
            Color::hex(if is_joint(x) || is_joint(y) { joint } else { face }).to_bytes()
        })
    };
    let paving = scene.add(bordered(20, 0xb9b1a0, 0xaaa291));
    let stone = scene.add(bordered(40, 0x6a7186, 0x5c6377));
    let wood = scene.add(bordered(22, 0xb5793f, 0x7d4e26));
    let pillar = scene.add(disc(13, Color::hex(0x6a7186)));
    scene.add(Sprite { repeat: [true; 2].into(), ..Sprite::new(paving).pivot(Vec2::ZERO) });
    for (row, line) in PLAN.iter().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let (image, occluder) = match symbol {
                '#' => (stone, Occluder::rectangle(40.0, 40.0)),
                'o' => (pillar, Occluder::cylinder(13.0)),
                'c' => (wood, Occluder::rectangle(22.0, 22.0).height(7.0)),
                _ => continue,
            };
            let at = (vec2(column as f32, row as f32) * 40.0 + 20.0 - VIEW / 2.0) * vec2(1.0, -1.0);
            scene.add(Sprite::new(image).at(at.x, at.y));
            scene.add(occluder.at(at.x, at.y));
        }
    }
}

fn disc(radius: u32, color: Color) -> Image {
    Image::from_fn(2 * radius, 2 * radius, |x, y| {
        let distance = (uvec2(x, y).as_vec2() + 0.5 - radius as f32).length();
        color.alpha((radius as f32 - distance).clamp(0.0, 1.0)).to_bytes()
    })
}

/// Paints an area over the view. A game would draw `area.triangles()` into a mask instead.
fn veil(area: &Area, inside: Color, outside: Color) -> Image {
    Image::from_fn(VIEW.x as u32, VIEW.y as u32, |x, y| {
        let at = (uvec2(x, y).as_vec2() + 0.5 - VIEW / 2.0) * vec2(1.0, -1.0);
        let steps =
            [vec2(0.125, 0.375), vec2(0.375, -0.125), vec2(-0.125, -0.375), vec2(-0.375, 0.125)];
        let share = steps.iter().filter(|&&step| area.contains(at + step)).count() as f32 / 4.0;
        let [r, g, b, a] = outside.to_vec4().lerp(inside.to_vec4(), share).to_array();
        Color { r, g, b, a }.to_bytes()
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    furnish(&mut scene);
    let player = Viewer::new(600.0).at(-140.0, 35.0).z(20.0);
    let guard = Viewer::new(190.0).at(70.0, 115.0).z(20.0).direction(-45.0).angle(44.0);
    let [seen, watched] = [player, guard].map(|viewer| scene.world().visible_area(&viewer, 0.0));

    let (fog, alarm) = (Color::hex(0x141828), Color::hex(0xff6a4a));
    let veils = [
        veil(&seen, fog.alpha(0.0), fog.alpha(0.78)),
        veil(&watched, alarm.alpha(0.4), alarm.alpha(0.0)),
    ];
    for veil in veils {
        let image = scene.add(veil);
        scene.add(Sprite::new(image));
    }
    for (viewer, color) in [(player, Color::hex(0x2f6fd0)), (guard, alarm)] {
        let image = scene.add(disc(7, color));
        scene.add(Sprite::new(image).at(viewer.position.x, viewer.position.y));
    }
    let picture = Headless::new()?.render(&scene, &Camera::new(VIEW.x as u32, VIEW.y as u32))?;
    Ok(std::fs::write("fog_of_war.png", encode_png(&picture))?)
}
