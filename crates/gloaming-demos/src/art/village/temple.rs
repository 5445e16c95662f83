//! The temple, outside and in.

use gloaming_scene::{
    Occluder,
    glam::{Vec2, vec2},
};

use super::{
    fittings::*,
    roofs::Cover,
    site::{Block, Design, Site, seen},
    walls::{Wall, beam},
};
use crate::art::{Canvas, Ink, Painting, palette::*, shape::*};

const PODIUM: Block = Block::new(184.0, 128.0, 12.0).at(0.0, 19.0, 0.0);
pub const HALL: Block = Block::new(160.0, 100.0, 64.0).at(0.0, 42.0, PODIUM.top());
/// Its width and height.
pub const DOOR: Vec2 = vec2(26.0, 36.0);
const PULPIT: Block = Block::new(44.0, 28.0, 16.0).at(0.0, 112.0, HALL.floor);
/// How far the candle stands are to each side.
const CANDLES: f32 = 66.0;

/// The podium, the pulpit and the steps up to each, from the back and the bottom.
pub fn floors() -> [Vec<Block>; 2] {
    let step = |up: f32| Block::new(116.0 - 8.0 * up, 6.0, 3.0 * up).at(0.0, 6.0 * up - 5.0, 0.0);
    let stair = |side: f32, up: f32| Block {
        x: side * (22.0 + 8.0 * (3.5 - up)),
        front: PULPIT.front + 6.0,
        width: 8.0,
        depth: 22.0,
        height: 4.0 * up,
        ..PULPIT
    };
    let stairs = [1.0, 2.0, 3.0].into_iter().flat_map(|up| [stair(-1.0, up), stair(1.0, up)]);
    [vec![PODIUM, step(3.0), step(2.0), step(1.0)], stairs.chain([PULPIT]).collect()]
}

fn pews() -> impl Iterator<Item = Block> {
    let pew = |x, front| Block::new(40.0, 6.0, 9.0).at(x, front, HALL.floor);
    [88.0, 71.0, 54.0].into_iter().flat_map(move |front| [pew(-36.0, front), pew(36.0, front)])
}

fn marble(tone: f32) -> Ink {
    LIME.ink(tone).round(1.0).grain(0.03)
}

fn dais(site: &mut Site, block: Block) {
    site.face(block, Wall::Stone(&ASHLAR));
    site.on(block, |c, _| {
        let riser = rect(-block.width / 2.0, -block.height, block.width, block.height);
        c.paint(riser, ASHLAR.ink(0.2).opacity(0.3));
    });
    site.lid(block, ASHLAR.ink(0.8).round(1.0).grain(0.05).outlined());
}

fn grounds() -> Site {
    let mut site = Site::new(200, 290, 11);
    let [outside, _] = floors();
    outside.into_iter().for_each(|block| dais(&mut site, block));
    site
}

pub fn outside() -> Design {
    let mut site = grounds();
    site.face(HALL, Wall::Stone(&LIME));
    site.volumes.extend(pews().map(Block::volume));
    site.on(HALL, |c, _| {
        c.paint(arch(DOOR.x / 2.0 + 3.0, DOOR.y + 3.0), GOLD.ink(0.6).outlined());
        c.paint(arch(DOOR.x / 2.0, DOOR.y), RED.ink(0.1).emits(0.12).outlined());
        // A glimpse of the aisle and its lights, between two open leaves.
        c.paint(oval((0.0, -15.0), 5.0, 11.0), RED.ink(0.2).emits(0.9).soft(4.0));
        c.paint("M-8 0L-3 -9H3L8 0Z", RED.ink(0.42).emits(0.45));
        c.paint("M-13 0V-24L-9 -27V-3ZM13 0V-24L9 -27V-3Z", beam(0.55));
        for x in [-62.0, -36.0, 36.0, 62.0] {
            lancet(c, x, 9.0, 4.0, 24.0);
        }
    });
    for x in [-76.0, -49.0, -23.0, 23.0, 49.0, 76.0] {
        let column = Block::new(10.0, 10.0, HALL.height).at(x, 23.0, HALL.floor);
        site.volumes.push(column.place(Occluder::cylinder(5.0)));
        site.on(column, |c, _| {
            c.paint("M-7 -3V-8H7V-3Q0 3 -7 -3Z", marble(0.7).outlined());
            c.paint("M-5 -6L-4.4 -64H4.4L5 -6Q0 -2 -5 -6Z", marble(0.88).shadow(0.4).outlined());
            c.paint("M-2.5 -58h1V-6h-1ZM1.5 -58h1V-6h-1Z", marble(0.6));
            c.paint("M-7 -63H7V-59L4 -56H-4L-7 -59Z", GOLD.ink(0.7).round(1.0).outlined());
        });
    }
    let frieze = Block::new(168.0, 122.0, 9.0).at(0.0, 22.0, HALL.top());
    site.volumes.push(frieze.volume());
    site.on(frieze, |c, _| {
        c.paint(rect(-84.0, -9.0, 168.0, 9.0), marble(0.8).round(3.0).shadow(0.8).outlined());
        for x in (-9..=9).map(|index| index as f32 * 9.0) {
            c.paint(rect(x - 2.0, -5.0, 4.0, 3.0), COPPER.ink(0.5));
        }
    });
    let roof = Block { front: frieze.front - 1.0, depth: 126.0, ..frieze.under(38.0, 6.0) };
    site.gabled(roof, Cover::Tiles(&COPPER), Wall::Plaster(&LIME), None);
    site.on(roof, |c, _| {
        for side in [-1.0, 1.0] {
            for (reach, lift) in [(42.0, 5.0), (32.0, 11.0), (22.0, 17.0)] {
                let ray = leaf(
                    vec2(side * 13.0, -9.0 - lift * 0.4),
                    vec2(side * reach, 8.0 - lift * 0.6),
                    3.0,
                );
                c.paint(ray, GOLD.ink(0.66).round(1.0).shadow(0.3));
            }
        }
        oculus(c, 17.0, 9.0, GOLD.ink(0.7).round(1.0));
        c.paint(line("M-88 -1L0 -38L88 -1Z", 3.6), marble(0.86).shadow(0.4).outlined());
    });
    let belfry = Block::new(28.0, 24.0, 32.0).at(0.0, 66.0, roof.top() - 6.0);
    site.walls(belfry, Wall::Stone(&LIME));
    site.on(belfry, |c, _| {
        c.posed((0.0, -6.0), 0.0, 1.0, |c| c.paint(arch(7.0, 19.0), SLATE.ink(0.08).outlined()));
        c.paint("M-5 -10Q-4 -21 0 -21Q4 -21 5 -10Z", GOLD.ink(0.7).round(2.0));
    });
    site.hipped(
        Block { width: 36.0, depth: 36.0, ..belfry.under(36.0, 4.0) },
        Cover::Tiles(&COPPER),
    );
    site.finish()
}

/// What shows when the roof and the front have gone.
pub fn inside() -> Painting {
    let mut site = grounds();
    let back = Block { front: HALL.front + HALL.depth, ..HALL };
    let floor = Block { height: 0.0, ..HALL };
    site.lid(floor, ASHLAR.ink(0.4));
    site.on(floor, |c, dice| {
        for (column, row) in (0..16).flat_map(|column| (0..10).map(move |row| (column, row))) {
            let slab =
                if (column + row) % 2 == 0 { marble(0.74) } else { ASHLAR.ink(0.6).round(1.0) };
            let corner = vec2(column as f32 * 10.0 - 80.0, row as f32 * 10.0 - 100.0);
            c.paint(block(corner, Vec2::splat(10.0), 0.5, dice), slab);
        }
        c.paint(rect(-11.0, -70.0, 22.0, 70.0), RED.ink(0.48).grain(0.05).outlined());
        c.paint("M-9 -70h1V0h-1ZM8 -70h1V0h-1Z", GOLD.ink(0.66));
    });
    site.face(back, Wall::Stone(&LIME));
    site.on(back, |c, dice| {
        for (x, foot, half, height) in
            [(0.0, 26.0, 10.0, 33.0), (-54.0, 22.0, 6.0, 32.0), (54.0, 22.0, 6.0, 32.0)]
        {
            c.posed((x, -foot), 0.0, 1.0, |c| {
                c.paint(arch(half + 2.0, height + 2.0), marble(0.9).outlined());
                c.paint(arch(half, height), BLUE.ink(0.3).emits(0.7).outlined());
                for _ in 0..(half * 5.0) as u32 {
                    let at = vec2(dice.spread(half - 2.5), -dice.range(3.0, height - half * 0.7));
                    let pane = dice.pick(&[&RED, &GOLD, &WISP, &BLUE]).ink(0.7).emits(0.9);
                    c.paint(lump(at, Vec2::splat(2.4), 4, dice), pane);
                }
            });
        }
        banner(c, -29.0, 57.0, &RED);
        banner(c, 29.0, 57.0, &RED);
    });
    site.on(floor, |c, _| {
        let cut = line("M-15 -1H-78V-163H78V-1H15", 3.0);
        c.paint(cut, ASHLAR.ink(0.3).round(3.0).depth(0.0).shadow(0.4).outlined());
    });
    let [_, pulpit] = floors();
    pulpit.into_iter().for_each(|block| dais(&mut site, block));
    site.on(PULPIT, |c, _| {
        c.paint("M-9 -44H9V-4L0 -1L-9 -4Z", RED.ink(0.5).round(1.0).outlined());
        c.paint("M1 -14a4.5 4.5 0 1 0 3 6.5a4 4 0 0 1 -3 -6.5Z", GOLD.ink(0.8));
    });
    for x in [-CANDLES, CANDLES] {
        site.canvas.posed(seen(back.point(x / 80.0, -0.02, 0.0)), 0.0, 1.0, candles);
    }
    for pew in pews() {
        site.lid(pew, beam(0.72).outlined());
        site.on(pew, |c, _| {
            c.paint("M-20 0V-9H20V0H17V-3H-17V0Z", beam(0.48).round(2.0).shadow(0.5).outlined());
        });
    }
    site.canvas.finish().crisp(1)
}

fn candles(c: &mut Canvas) {
    c.paint(line("M0 0V-15M-3 0H3M-5 -16Q0 -9 5 -16", 1.4), GOLD.ink(0.45).outlined());
    for x in [-5.0, 0.0, 5.0] {
        c.paint(rect(x - 1.0, -20.0, 2.0, 5.0), LIME.ink(1.0).emits(0.5));
        c.paint(leaf(vec2(x, -20.0), vec2(0.0, -6.0), 3.0), FLAME.ink(0.8).emits(1.0));
    }
}
