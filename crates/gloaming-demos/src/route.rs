use gloaming_scene::{Sprite, glam::Vec2};

/// A smooth loop, to be walked at a steady pace.
pub struct Route {
    points: Vec<Vec2>,
}

impl Route {
    /// About how far apart [`Self::points`] are.
    const STEP: f32 = 8.0;

    /// Passes through each of `stops`, and back to the first.
    pub fn through(stops: &[Vec2]) -> Self {
        let mut points = vec![stops[0]];
        for leg in 0..stops.len() {
            let [a, b, c, d] =
                [stops.len() - 1, 0, 1, 2].map(|step| stops[(leg + step) % stops.len()]);
            for t in (0..500).map(|step| step as f32 / 500.0) {
                // Catmull-Rom.
                let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
                let point = b + 0.5 * t * (c - a + t * bend);
                if point.distance(points[points.len() - 1]) >= Self::STEP {
                    points.push(point);
                }
            }
        }
        points.pop_if(|last| last.distance(stops[0]) < Self::STEP / 2.0);
        Self { points }
    }

    /// Evenly spaced points all the way round.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Where a walker is after this many laps.
    pub fn at(&self, laps: f64) -> Vec2 {
        let along = laps.rem_euclid(1.0) * self.points.len() as f64;
        let point = |ahead| self.points[(along as usize + ahead) % self.points.len()];
        point(0).lerp(point(1), along.fract() as f32)
    }

    /// Which way the walker is going.
    pub fn heading(&self, laps: f64) -> Vec2 {
        let step = 1.0 / self.points.len() as f64;
        (self.at(laps + step) - self.at(laps - step)).normalize_or_zero()
    }

    /// Puts a sprite that is drawn facing east on the route, facing the way that it goes.
    pub fn carry(&self, walker: &mut Sprite, laps: f64) {
        walker.position = self.at(laps).extend(0.0);
        walker.flip_x = self.heading(laps).x < 0.0;
    }
}
