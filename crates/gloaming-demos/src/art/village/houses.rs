//! The buildings, but for the temple.

use gloaming_scene::{
    Ridge,
    glam::{Vec2, Vec3, vec2, vec3},
};

use super::{
    fittings::*,
    roofs::Cover,
    site::{Block, Design, Site, seen},
    walls::{Wall, beam, stone},
};
use crate::art::{palette::*, shape::*};

/// Where the windmill's sails are fixed.
pub const HUB: Vec3 = vec3(0.0, -10.0, 122.0);

/// A stack that rises from the south slope of a roof to a little over its ridge.
fn stack(roof: Block, across: f32) -> Block {
    let foot = roof.point(across, 0.36, 0.72).round();
    Block::new(12.0, 8.0, roof.top() + 9.0 - foot.z).at(foot.x, foot.y, foot.z)
}

/// A window with its own roof, on the south slope of a larger one.
fn dormer(site: &mut Site, roof: Block, across: f32, cover: Cover, wall: Wall) {
    let foot = roof.point(across, 0.08, 0.16).round();
    let cheeks = Block::new(20.0, 12.0, 18.0).at(foot.x, foot.y, foot.z);
    site.walls(cheeks, wall);
    site.on(cheeks, |c, _| window(c, 0.0, 1.0, None));
    let cap = Block { depth: roof.depth * 0.42, ..cheeks.under(11.0, 4.0) };
    site.gabled(Block { front: foot.y - 1.0, ..cap }, cover, wall, Some(roof));
}

/// Low and long, under deep thatch.
pub fn cottage(shutters: &'static Ramp, seed: u64) -> Design {
    let (mut site, body) = (Site::new(140, 150, seed), Block::new(100.0, 52.0, 44.0));
    site.walls(body, Wall::Plaster(&LIME));
    site.on(body, |c, dice| {
        door(c, -4.0, shutters);
        for x in [-32.0, 28.0] {
            window(c, x, 16.0, Some(shutters));
            flowers(c, x, 16.0, &RED, dice);
        }
        creeper(c, 45.0, 36.0, dice);
        weeds(c, -50.0, -16.0, dice);
    });
    let roof = body.under(40.0, 6.0);
    site.hipped(roof, Cover::Thatch);
    site.chimney(stack(roof, -0.3));
    site.finish()
}

/// Half-timbered, with its ridge along the street and a dormer.
pub fn house(tiles: &'static Ramp, plaster: &'static Ramp, seed: u64) -> Design {
    let (mut site, body) = (Site::new(140, 150, seed), Block::new(104.0, 52.0, 46.0));
    site.walls(body, Wall::Framed(plaster));
    site.on(body, |c, dice| {
        door(c, 13.0, &BARK);
        for x in [-38.0, -13.0, 38.0] {
            window(c, x, 18.0, None);
        }
        flowers(c, -13.0, 18.0, &BLOSSOM, dice);
        weeds(c, -52.0, 0.0, dice);
    });
    let roof = body.under(40.0, 5.0);
    site.pitched(roof, Cover::Tiles(tiles));
    dormer(&mut site, roof, -0.35, Cover::Tiles(tiles), Wall::Plaster(plaster));
    site.chimney(stack(roof, 0.6));
    site.finish()
}

/// Two floors, with its gable to the street.
pub fn townhouse(tiles: &'static Ramp, plaster: &'static Ramp, seed: u64) -> Design {
    let (mut site, body) = (Site::new(110, 190, seed), Block::new(70.0, 56.0, 38.0));
    site.walls(body, Wall::Stone(&ASHLAR));
    site.on(body, |c, dice| {
        door(c, -16.0, &RED);
        window(c, 16.0, 12.0, Some(&COPPER));
        weeds(c, 0.0, 35.0, dice);
    });
    let upper = body.under(30.0, 3.0);
    site.jetty(upper, plaster);
    site.on(upper, |c, dice| {
        for x in [-24.0, 0.0, 24.0] {
            window(c, x, 9.0, None);
        }
        flowers(c, 0.0, 9.0, &AMBER, dice);
    });
    let roof = Block { front: upper.front - 1.0, ..upper.under(34.0, 5.0) };
    site.gabled(roof, Cover::Tiles(tiles), Wall::Framed(plaster), None);
    site.on(roof, |c, _| oculus(c, 14.0, 4.0, beam(0.4)));
    let foot = roof.point(0.45, 0.55, 0.42).round();
    site.chimney(Block::new(12.0, 8.0, 22.0).at(foot.x, foot.y, foot.z));
    site.finish()
}

/// Square and of stone, under a hipped roof.
pub fn manor(tiles: &'static Ramp, seed: u64) -> Design {
    let (mut site, body) = (Site::new(140, 160, seed), Block::new(108.0, 56.0, 48.0));
    site.walls(body, Wall::Stone(&ASHLAR));
    site.on(body, |c, dice| {
        door(c, 0.0, &BLUE);
        for x in [-32.0, 32.0] {
            window(c, x, 16.0, Some(&BLUE));
            flowers(c, x, 16.0, &BLOSSOM, dice);
        }
        creeper(c, -49.0, 44.0, dice);
        weeds(c, 14.0, 54.0, dice);
    });
    let roof = body.under(38.0, 5.0);
    site.hipped(roof, Cover::Tiles(tiles));
    dormer(&mut site, roof, 0.0, Cover::Tiles(tiles), Wall::Plaster(&LIME));
    site.chimney(stack(roof, 0.42));
    site.finish()
}

/// A shop with a gabled wing that stands forward.
pub fn bakery() -> Design {
    let mut site = Site::new(160, 170, 5);
    let (body, tiles) = (Block::new(120.0, 52.0, 46.0).at(0.0, 17.0, 0.0), Cover::Tiles(&CLAY));
    site.walls(body, Wall::Plaster(&ROSE));
    site.on(body, |c, dice| {
        door(c, 44.0, &COPPER);
        window(c, 14.0, 16.0, Some(&COPPER));
        flowers(c, 14.0, 16.0, &BONE, dice);
    });
    let roof = body.under(38.0, 5.0);
    site.pitched(roof, tiles);
    site.chimney(stack(roof, 0.5));
    let wing = Block::new(56.0, 16.0, 46.0).at(-32.0, 1.0, 0.0);
    site.walls(wing, Wall::Plaster(&ROSE));
    let cap = Block { front: 0.0, depth: 42.0, ..wing.under(30.0, 5.0) };
    site.gabled(cap, tiles, Wall::Framed(&LIME), Some(roof));
    site.on(cap, |c, _| oculus(c, 12.0, 4.0, beam(0.4)));
    site.on(wing, |c, _| {
        for x in [-14.0, 0.0, 14.0] {
            window(c, x, 11.0, None);
            c.paint(oval((x, -14.0), 4.5, 2.4), AMBER.ink(0.66).round(1.0).outlined());
        }
        awning(c, 0.0, 30.0, 9, 9.0, &RED);
    });
    site.finish()
}

pub fn inn() -> Design {
    let mut site = Site::new(230, 220, 6);
    let (body, tiles) = (Block::new(180.0, 60.0, 40.0).at(0.0, 9.0, 0.0), Cover::Tiles(&CLAY));
    site.walls(body, Wall::Stone(&ASHLAR));
    site.on(body, |c, dice| {
        for x in [-72.0, -46.0, 46.0, 72.0] {
            window(c, x, 12.0, None);
        }
        creeper(c, -86.0, 40.0, dice);
    });
    let upper = body.under(38.0, 3.0);
    site.jetty(upper, &LIME);
    site.on(upper, |c, dice| {
        for x in [-78.0, -52.0, 52.0, 78.0] {
            window(c, x, 12.0, None);
            flowers(c, x, 12.0, &RED, dice);
        }
    });
    let roof = upper.under(46.0, 5.0);
    site.pitched(roof, tiles);
    for side in [-1.0, 1.0] {
        dormer(&mut site, roof, side * 0.6, tiles, Wall::Plaster(&LIME));
        site.chimney(stack(roof, side * 0.86));
    }
    let porch = Block::new(60.0, 8.0, 40.0);
    site.walls(porch, Wall::Stone(&ASHLAR));
    site.on(porch, |c, _| {
        door(c, 0.0, &RED);
        lancet(c, -20.0, 12.0, 3.0, 15.0);
        lancet(c, 20.0, 12.0, 3.0, 15.0);
    });
    let bay = porch.under(42.0, 3.0);
    site.jetty(bay, &LIME);
    site.on(bay, |c, _| {
        window(c, -21.0, 17.0, None);
        window(c, 21.0, 17.0, None);
        window(c, 0.0, 17.0, None);
        c.paint(rect(-15.0, -11.0, 30.0, 15.0), GOLD.ink(0.62).round(2.0).shadow(0.7).outlined());
        c.paint(rect(-14.0, -10.0, 28.0, 13.0), COPPER.ink(0.2));
        c.paint("M-5 -7H3V1H-5ZM3 -6h4v5h-4v-1.4h2.6v-2.2h-2.6Z", GOLD.ink(0.78));
        c.paint(oval((-1.0, -7.0), 5.0, 1.9), LIME.ink(1.0));
    });
    let cap = Block { front: bay.front - 1.0, depth: 40.0, ..bay.under(36.0, 5.0) };
    site.gabled(cap, tiles, Wall::Framed(&LIME), Some(roof));
    site.on(cap, |c, _| oculus(c, 15.0, 5.0, beam(0.4)));
    site.finish()
}

pub fn barn() -> Design {
    let (mut site, body) = (Site::new(140, 180, 7), Block::new(104.0, 70.0, 48.0));
    site.walls(body, Wall::Boards(&CLAY));
    let trim = LIME.ink(0.8).round(1.0).shadow(0.4);
    site.on(body, |c, dice| {
        c.paint(rect(-22.0, -38.0, 44.0, 38.0), CLAY.ink(0.34).grain(0.1).grain_size(0.2, 3.0));
        c.paint(
            line("M-22 -1V-38H22V-1ZM0 -1V-38L-22 -1M0 -38L22 -1M-51 -8V-47M51 -8V-47", 2.4),
            trim,
        );
        window(c, -37.0, 19.0, None);
        window(c, 37.0, 19.0, None);
        weeds(c, 24.0, 52.0, dice);
        weeds(c, -52.0, -24.0, dice);
    });
    let roof = Block { front: 0.0, ..body.under(42.0, 6.0) };
    site.gabled(roof, Cover::Tiles(&EARTH), Wall::Boards(&CLAY), None);
    site.on(roof, |c, dice| {
        c.paint(rect(-9.0, -23.0, 18.0, 19.0), BARK.ink(0.1));
        c.paint(line("M-9 -4V-23H9V-4ZM-50 -1H50", 2.2), trim);
        for _ in 0..50 {
            let wisp = leaf(
                vec2(dice.spread(7.0), dice.range(-12.0, -6.0)),
                vec2(dice.spread(3.0), 6.0),
                1.5,
            );
            c.paint(wisp, STRAW.ink(dice.range(0.5, 0.9)));
        }
    });
    site.finish()
}

/// Round, with battlements and a turret.
pub fn tower() -> Design {
    let (mut site, shaft) = (Site::new(90, 230, 8), Block::new(60.0, 60.0, 96.0));
    site.drum(shaft, Wall::Stone(&ASHLAR));
    site.on(shaft, |c, dice| {
        creeper(c, -17.0, 50.0, dice);
        c.posed((0.0, -1.0), 0.0, 1.0, |c| door(c, 0.0, &BARK));
        lancet(c, 0.0, 42.0, 3.0, 14.0);
        lancet(c, -18.0, 74.0, 2.0, 12.0);
        lancet(c, 18.0, 74.0, 2.0, 12.0);
    });
    let crown = shaft.under(13.0, 5.0);
    site.drum(crown, Wall::Stone(&ASHLAR));
    site.on(crown, |c, _| banner(c, 0.0, 2.0, &RED));
    let middle = crown.point(0.0, 0.5, 1.0);
    let floor = ASHLAR.ink(0.46).round(5.0).depth(-0.6).grain(0.08);
    site.canvas.paint(disc(seen(middle), 28.0), floor);
    merlons(&mut site, middle, 0..6);
    let turret = Block::new(30.0, 30.0, 24.0).at(0.0, middle.y - 15.0, middle.z);
    site.walls(turret, Wall::Plaster(&LIME));
    site.on(turret, |c, _| {
        lancet(c, -7.0, 4.0, 2.5, 12.0);
        lancet(c, 7.0, 4.0, 2.5, 12.0);
    });
    site.hipped(turret.under(36.0, 4.0), Cover::Tiles(&SLATE));
    merlons(&mut site, middle, 6..12);
    site.finish()
}

/// Some of the twelve blocks round the top of the tower, counted from the east by the north.
fn merlons(site: &mut Site, middle: Vec3, which: std::ops::Range<u32>) {
    for index in which {
        let at =
            middle.truncate() + Vec2::from_angle((index as f32 * 30.0 + 15.0).to_radians()) * 30.5;
        let merlon = Block::new(9.0, 7.0, 6.0).at(at.x, at.y - 3.5, middle.z);
        site.volumes.push(merlon.volume());
        site.on(merlon, |c, dice| {
            c.paint(rect(-4.5, -6.0, 9.0, 6.0), stone(&ASHLAR, dice).outlined())
        });
        site.lid(merlon, ASHLAR.ink(0.85).round(1.0).outlined());
    }
}

/// Without its sails.
pub fn windmill() -> Design {
    let (mut site, base) = (Site::new(100, 220, 9), Block::new(76.0, 76.0, 36.0));
    site.drum(base, Wall::Stone(&ASHLAR));
    site.on(base, |c, dice| {
        c.posed((0.0, -1.0), 0.0, 1.0, |c| door(c, 0.0, &RED));
        c.posed((0.0, -8.0), 0.0, 1.0, |c| creeper(c, 24.0, 24.0, dice));
    });
    let shaft = base.under(64.0, -5.0);
    site.drum(shaft, Wall::Plaster(&LIME));
    site.on(shaft, |c, _| {
        window(c, 0.0, 10.0, Some(&RED));
        lancet(c, -19.0, 42.0, 2.0, 11.0);
        lancet(c, 19.0, 42.0, 2.0, 11.0);
    });
    let cap = Block::new(72.0, 68.0, 34.0).at(0.0, shaft.front - 1.0, shaft.top());
    site.gabled(cap, Cover::Tiles(&CLAY), Wall::Boards(&BARK), None);
    site.finish()
}

pub fn well() -> Design {
    let (mut site, ring) = (Site::new(60, 90, 10), Block::new(32.0, 32.0, 11.0));
    site.drum(ring, Wall::Stone(&ASHLAR));
    let water = disc(seen(ring.point(0.0, 0.5, 1.0)), 11.0);
    site.canvas.paint(water, WATER.ink(0.3).fade(-0.5).outlined());
    posts(&mut site, Block::new(30.0, 3.0, 28.0).at(0.0, 15.0, 11.0));
    site.canvas.paint(line("M0 -48V-38", 1.0), SAND.ink(0.8));
    site.canvas.paint("M-3.5 -39h7l-1 6h-5Z", beam(0.7).outlined());
    site.pitched(Block::new(42.0, 20.0, 12.0).at(0.0, 7.0, 39.0), Cover::Tiles(&SLATE));
    site.finish()
}

/// A market stall.
pub fn stall(cloth: &'static Ramp, seed: u64) -> Design {
    let (mut site, counter) = (Site::new(70, 80, seed), Block::new(48.0, 12.0, 10.0));
    site.volumes.push(counter.volume());
    site.lid(counter, beam(0.35).outlined());
    site.on(counter, |c, dice| {
        Wall::Boards(&SAND).paint(c, counter.height, |_| 24.0, dice);
        for (x, fruit) in [(-15.0, &RED), (0.0, &ORCHARD), (15.0, &AMBER)] {
            for _ in 0..16 {
                let at = vec2(x + dice.spread(5.0), dice.spread(3.5) - 16.0);
                c.paint(disc(at, 2.0), fruit.ink(dice.range(0.55, 0.8)).round(1.0).shadow(0.3));
            }
        }
    });
    posts(&mut site, Block::new(48.0, 2.0, 34.0));
    let roof = Block::new(54.0, 24.0, 9.0).at(0.0, 0.0, 33.0);
    site.volumes.push(roof.roof(Ridge::X, 0.0));
    site.on(roof, |c, _| awning(c, 0.0, 0.0, 9, 21.0, cloth));
    site.finish()
}

/// One at each end of a block.
fn posts(site: &mut Site, span: Block) {
    for side in [-1.0, 1.0] {
        let post = Block { x: side * span.width / 2.0, width: 3.0, ..span };
        site.volumes.push(post.volume());
        site.on(post, |c, _| {
            c.paint(rect(-1.0, -span.height, 2.0, span.height), beam(0.6).outlined())
        });
    }
}

impl Site {
    /// An upper floor that juts out on the ends of its joists.
    fn jetty(&mut self, block: Block, plaster: &'static Ramp) {
        let half = block.width / 2.0;
        self.on(block, |c, _| {
            c.paint(rect(-half, -3.0, block.width, 3.0), beam(0.3).round(4.0).shadow(0.9));
            for joist in 0..=(block.width / 10.0) as u32 {
                c.paint(rect(joist as f32 * 10.0 + 1.5 - half, 0.0, 3.0, 3.0), beam(0.55));
            }
        });
        self.walls(block, Wall::Framed(plaster));
    }
}
