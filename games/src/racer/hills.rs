//! The line of the road, and the picture of the land under it.

use std::f32::consts::TAU;

use gloaming::{
    Bounds,
    paint::{
        Dice,
        palette::{ASHLAR, BONE, COPPER, MEADOW, ORCHARD, Ramp, STRAW},
    },
    prelude::*,
};

/// The length of a stage. Each is in another season, and hillier than the last.
pub const STAGE: f32 = 5120.0;
/// The road is drawn this far above and below the line that wheels run on.
pub const VERGE: f32 = 7.0;
/// The colour that the land fades to, far below the road.
pub const DEEP: Color = Color::hex(0x1c3038);
const DEPTH: f32 = 150.0;
const PIXELS_A_UNIT: f32 = 2.0;
const TURF: [Ramp; 4] = [MEADOW, STRAW, COPPER, ORCHARD];
/// The height and about the length of each wave in the road.
const WAVES: [(f32, f32); 3] = [(165.0, 2900.0), (30.0, 830.0), (3.5, 270.0)];

pub struct Hills {
    waves: [Wave; 3],
}

struct Wave {
    height: f32,
    length: f32,
    phase: f32,
}

/// Which of the four seasons it is at a place.
pub fn season(x: f32) -> usize {
    (x / STAGE) as usize % TURF.len()
}

impl Hills {
    pub fn new(dice: &mut Dice) -> Self {
        let wave = |(height, length): (f32, f32)| Wave {
            height,
            length: length * dice.range(0.95, 1.3),
            phase: dice.range(0.0, TAU),
        };
        Self { waves: WAVES.map(wave) }
    }

    /// The road is level at the start.
    pub fn height(&self, x: f32) -> f32 {
        let waves = self.waves.iter().map(|it| it.height * (x / it.length * TAU + it.phase).sin());
        let onset = ((x.abs() - 120.0) / 1300.0).clamp(0.0, 1.0);
        let roughness = (0.7 + 0.08 * x / STAGE).min(1.1);
        waves.sum::<f32>() * onset * onset * (3.0 - 2.0 * onset) * roughness
    }

    /// A picture of the land under a part of the road, and where it lies.
    pub fn picture(&self, road: &[Vec2]) -> (Image, Bounds) {
        let Bounds { min, max } = Bounds::of(road.iter().copied());
        let area = Bounds {
            min: min.with_y((min.y - DEPTH).floor()),
            max: max.with_y((max.y + VERGE + 2.0).ceil()),
        };
        let size = (area.size() * PIXELS_A_UNIT).as_uvec2();
        let middle = |pixel: u32| (pixel as f32 + 0.5) / PIXELS_A_UNIT;
        let columns: Vec<_> = (0..size.x).map(|x| self.bands(area.min.x + middle(x))).collect();
        let image = Image::from_fn(size.x, size.y, |x, y| {
            let (bands, y) = (&columns[x as usize], area.max.y - middle(y));
            let Some(band) = bands.iter().rposition(|band| y < band.0 + 0.25) else {
                return [0; 4];
            };
            let (top, color) = bands[band];
            let above = if band == 0 { color.alpha(0.0) } else { bands[band - 1].1 };
            match (top - y) * PIXELS_A_UNIT + 0.5 {
                1.0.. => color,
                cover => above.mix(color, cover),
            }
            .to_bytes()
        });
        (image, area)
    }

    /// The top and the colour of each band of the land at a place, from the highest down.
    fn bands(&self, x: f32) -> [(f32, Color); 11] {
        let road = self.height(x);
        let change = (x % STAGE - STAGE + 400.0) / 400.0;
        let turf =
            |tone| TURF[season(x)].color(tone).mix(TURF[season(x + 400.0)].color(tone), change);
        let field = |depth: f32, tone, fade| {
            let sway = (x / (31.0 + depth) + depth).sin() + 0.4 * (x / 23.0 + depth * 2.0).sin();
            (road - depth + sway * depth * 0.09, turf(tone).mix(DEEP, fade))
        };
        let tarmac = ASHLAR.color(0.34);
        let dash = if x.rem_euclid(40.0) < 18.0 { BONE.color(0.75) } else { tarmac };
        [
            (road + VERGE, turf(0.7)),
            (road + VERGE - 1.5, tarmac),
            (road + 0.5, dash),
            (road - 0.5, tarmac),
            (road - VERGE + 1.0, ASHLAR.color(0.6)),
            (road - VERGE - 0.5, turf(0.66)),
            field(22.0, 0.54, 0.0),
            field(42.0, 0.44, 0.12),
            field(66.0, 0.36, 0.35),
            field(94.0, 0.3, 0.65),
            field(126.0, 0.0, 1.0),
        ]
    }
}
