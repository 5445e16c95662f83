//! Everything in the wood that stays where it is.

use gloaming_scene::{
    Cell, Grid, Light, Occluder, Scene, Sprite, TileLayer,
    glam::{IVec2, Vec2, ivec2, vec2, vec3},
};

use crate::{
    art::{Dice, camp, fire, paint_all, palette::*, plants, trees},
    painting::Painting,
    props::{self, Prop},
    route::Route,
};

/// The loop that the hero walks.
pub const PATH: [(f32, f32); 9] = [
    (-50.0, -84.0),
    (110.0, -128.0),
    (270.0, -104.0),
    (340.0, -10.0),
    (262.0, 84.0),
    (90.0, 116.0),
    (-110.0, 122.0),
    (-262.0, 56.0),
    (-222.0, -52.0),
];
const CAMP_FIRE: Vec2 = vec2(-452.0, -104.0);
const GATEWAY: Vec2 = vec2(452.0, 104.0);
const TILE: u32 = 64;
/// Half of the wood's size: enough to fill a window that is larger than the camera's.
const EXTENT: Vec2 = vec2(1408.0, 832.0);

pub fn plant(scene: &mut Scene, route: &Route) {
    let spur =
        |from: Vec2, to: Vec2| (0..24).map(|step| from.lerp(to, step as f32 / 23.0)).collect();
    let paths = [
        route.points().to_vec(),
        spur(vec2(320.0, 30.0), GATEWAY + vec2(10.0, 10.0)),
        spur(vec2(-250.0, -24.0), CAMP_FIRE + vec2(40.0, 10.0)),
    ];
    paint_all! {
        turf = plants::turf(),
        trail = plants::trail(1152, 448, &paths),
    }
    lay(scene, turf, (EXTENT * 2.0).as_ivec2() / TILE as i32);
    lay(scene, trail, ivec2(18, 7));

    let mut wood = Wood { shade: props::contact_shade(scene), scene, taken: paths.concat() };
    wood.camp();
    wood.ruin();
    wood.trees();
    wood.undergrowth();
}

/// Repeats a picture over a tile layer with this many columns and rows, centred on the origin.
fn lay(scene: &mut Scene, painting: Painting, cells: IVec2) {
    let (tileset, sheet) = painting.tileset(scene, TILE);
    let corner = cells.as_vec2() * TILE as f32 / 2.0;
    let grid = Grid::orthogonal(TILE as f32, TILE as f32);
    let mut layer = TileLayer::new(tileset, grid).at(-corner.x, corner.y);
    for cell in (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| ivec2(column, row))) {
        let tile = cell.as_uvec2() % sheet;
        layer.set(cell, Cell::new(tile.y * sheet.x + tile.x));
    }
    scene.add(layer);
}

struct Wood<'a> {
    scene: &'a mut Scene,
    shade: Sprite,
    /// Where nothing more should grow.
    taken: Vec<Vec2>,
}

impl Wood<'_> {
    fn prop(&mut self, painting: Painting) -> Prop {
        Prop::new(painting.sprite(self.scene))
    }

    /// Stands a prop at each x, y and scale, on a patch of shade that is `width` across.
    fn stand(&mut self, prop: &Prop, width: f32, places: &[(f32, f32, f32)]) {
        for &(x, y, scale) in places {
            prop.place(self.scene, (x, y), scale);
            self.scene
                .add(self.shade.clone().at(x, y + 5.0).scale(Vec2::splat(width * scale.abs())));
            self.taken.push(vec2(x, y));
        }
    }

    fn is_free(&self, at: Vec2, room: f32) -> bool {
        self.taken.iter().all(|taken| taken.distance(at) > room)
    }

    fn camp(&mut self) {
        paint_all! {
            hearth = camp::hearth(), flame = fire::flame(), tent = camp::tent(), log = camp::log(),
        }
        let Vec2 { x, y } = CAMP_FIRE;
        let (hearth, flame) = (hearth.sprite(self.scene), flame.sprite(self.scene));
        self.scene.add(hearth.at(x, y));
        self.scene.add(flame.upright().lit(false).at(x, y - 6.0));
        let light = props::firelight(330.0, vec3(x, y, 38.0));
        self.scene.add(light.intensity(3.4).source_radius(10.0).glow(0.015));
        self.taken.extend([-30.0, 0.0, 30.0].map(|step| vec2(x + step, y)));

        let tent =
            self.prop(tent).blocking(Occluder::rectangle(120.0, 60.0).at(10.0, 32.0).height(70.0));
        self.stand(&tent, 260.0, &[(x - 62.0, y + 76.0, 1.0)]);
        let log =
            self.prop(log).blocking(Occluder::rectangle(96.0, 18.0).at(0.0, 9.0).height(20.0));
        self.stand(&log, 150.0, &[(x - 46.0, y - 84.0, 0.9), (250.0, 190.0, -1.0)]);
    }

    fn ruin(&mut self) {
        paint_all! { arch = camp::arch(), tall = camp::stump(3), short = camp::stump(1) }
        let pier = |x, height| Occluder::rectangle(34.0, 24.0).at(x, 12.0).height(height);
        let Vec2 { x, y } = GATEWAY;
        let arch = self.prop(arch).blocking(pier(-58.0, 190.0)).blocking(pier(58.0, 190.0));
        self.stand(&arch, 0.0, &[(x, y, 1.0)]);
        let tall = self.prop(tall).blocking(pier(0.0, 84.0));
        self.stand(&tall, 90.0, &[(x + 122.0, y - 96.0, 1.0)]);
        let short = self.prop(short).blocking(pier(0.0, 40.0));
        self.stand(&short, 90.0, &[(x + 14.0, y - 168.0, -1.0)]);

        let wisp = props::spark(self.scene).color(WISP.color(0.9)).scale(Vec2::splat(2.6));
        let wisp = self.scene.add(wisp.at(x, y - 16.0).z(96.0));
        let light = Light::point(340.0).color(WISP.color(0.62)).falloff(props::blaze());
        self.scene.add(light.intensity(3.0).source_radius(8.0).glow(0.03).attach(wisp));
    }

    fn trees(&mut self) {
        paint_all! {
            oak = trees::oak(1), fir = trees::fir(3), birch = trees::birch(2),
            aspen = trees::birch(5), snag = trees::snag(4), litter = plants::litter(),
        }
        let oak = self.prop(oak).round(20.0, 240.0);
        let fir = self.prop(fir).round(12.0, 240.0);
        let birch = self.prop(birch).round(9.0, 240.0);
        let aspen = self.prop(aspen).round(9.0, 240.0);
        let snag = self.prop(snag).round(13.0, 150.0);
        let birches = [(-128.0, 8.0, 0.9), (-352.0, 130.0, -0.9), (590.0, -170.0, 1.0)];
        let aspens = [(-176.0, 34.0, 0.76), (214.0, -8.0, -0.8)];
        self.stand(&oak, 170.0, &[(66.0, -6.0, 1.0), (-600.0, 150.0, -1.0), (-560.0, -640.0, 1.1)]);
        self.stand(&birch, 70.0, &birches);
        self.stand(&aspen, 70.0, &aspens);
        self.stand(&snag, 100.0, &[(-150.0, -216.0, 0.95), (196.0, -250.0, -0.8)]);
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
        self.stand(&fir, 130.0, &behind);
        self.stand(
            &fir,
            130.0,
            &[(470.0, -610.0, 1.0), (610.0, -540.0, -1.1), (-330.0, -680.0, 1.0)],
        );

        let litter = litter.sprite(self.scene);
        for (x, y, scale) in birches.into_iter().chain(aspens) {
            self.scene.add(litter.clone().at(x, y).flip_x(scale < 0.0));
        }

        // The deep wood, which stands where it cannot hide the clearing.
        let (mut dice, kinds) = (Dice::new(12), [&fir, &fir, &oak, &birch]);
        for _ in 0..700 {
            let at = dice.within(EXTENT * 2.0 + vec2(0.0, 300.0)) - EXTENT - vec2(0.0, 300.0);
            let clearing = at.x.abs() < 760.0 && (-760.0..340.0).contains(&at.y);
            if !clearing && self.is_free(at, 170.0) {
                self.stand(dice.pick(&kinds), 130.0, &[(at.x, at.y, dice.range(0.85, 1.15))]);
            }
        }
    }

    fn undergrowth(&mut self) {
        paint_all! {
            boulder = plants::boulder(1), rock = plants::boulder(6), bush = trees::bush(1),
            fern = plants::fern(1), grass = plants::tuft(1, None), sedge = plants::tuft(2, None),
            bells = plants::tuft(3, Some(&VIOLET)), daisies = plants::tuft(4, Some(&BONE)),
            toadstools = plants::mushrooms(&RED, 0.0), glowcaps = plants::mushrooms(&WISP, 0.85),
        }
        let boulder = self.prop(boulder).round(26.0, 30.0);
        self.stand(
            &boulder,
            130.0,
            &[(30.0, -232.0, 0.9), (-330.0, 26.0, -0.8), (420.0, -220.0, 1.2)],
        );
        let rock = self.prop(rock).round(26.0, 30.0);
        self.stand(&rock, 130.0, &[(-36.0, 30.0, 0.6), (-280.0, -200.0, 0.7), (70.0, 190.0, -1.0)]);
        let bush = self.prop(bush);
        let hedge = [
            (-590.0, -250.0, 1.1),
            (-190.0, 190.0, 1.0),
            (150.0, 30.0, -0.8),
            (600.0, 70.0, 1.0),
            (-40.0, -370.0, 1.3),
            (300.0, -350.0, -1.2),
            (-360.0, 220.0, 1.1),
            (400.0, 220.0, 1.0),
        ];
        self.stand(&bush, 150.0, &hedge);
        let toadstools = self.prop(toadstools);
        self.stand(
            &toadstools,
            60.0,
            &[(108.0, -24.0, 0.7), (-108.0, -168.0, -0.6), (-190.0, 4.0, 0.5)],
        );

        let glowcaps = self.prop(glowcaps);
        let colonies = [
            (356.0, -226.0, 1.0),
            (486.0, -246.0, -0.7),
            (-286.0, 176.0, 0.8),
            (540.0, 10.0, 0.6),
            (-236.0, -306.0, -0.9),
        ];
        self.stand(&glowcaps, 60.0, &colonies);
        for (x, y, _) in colonies {
            let light = Light::point(130.0).at(x, y - 8.0).z(24.0).falloff(props::blaze());
            self.scene.add(light.color(WISP.color(0.55)).intensity(2.2).glow(0.03).shadows(false));
        }

        let [fern, grass, sedge, bells, daisies] =
            [fern, grass, sedge, bells, daisies].map(|plant| self.prop(plant));
        let (mut dice, kinds) =
            (Dice::new(13), [&fern, &fern, &grass, &grass, &sedge, &sedge, &bells, &daisies]);
        for _ in 0..1500 {
            let at = dice.within(EXTENT * 2.0) - EXTENT;
            // Plants thin out towards the middle, where shadows need room to show.
            let wild = (at / vec2(560.0, 330.0)).length();
            if dice.chance(0.35 + wild * 0.6) && self.is_free(at, 42.0) {
                let scale = dice.range(0.6, 0.8 + 0.3 * wild.min(1.0)) * dice.spread(1.0).signum();
                dice.pick(&kinds).place(self.scene, at.round(), scale);
            }
        }
    }
}
