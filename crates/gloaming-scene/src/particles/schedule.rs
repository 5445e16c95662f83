//! Which of an emitter's particles are in the air at a time, and how far they can get.

use glam::{Mat3, Vec3};

use super::{Emitter, EmitterPose, EmitterShape};
use crate::{Bounds3, Handle, world::Swarm};

/// A run of an emitter's particles that were born at even steps, or all at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    /// The number of the oldest. The others count on from it.
    pub first: u32,
    /// How many there are.
    pub count: u32,
    /// The age of the youngest, in seconds.
    pub youngest: f32,
    /// The seconds from one birth to the next.
    pub step: f32,
}

/// The share of a life over which a burst's flash fades, and a stream's lamp comes up.
const FLASH: f64 = 0.45;

impl Emitter {
    /// The particles that are in the air at a time, from the oldest: one volley for a stream, and
    /// one for each burst. It takes no heed of `enabled`.
    pub fn volleys(&self, time: f64) -> impl Iterator<Item = Volley> + use<> {
        let (life, count, burst) = (f64::from(self.life), self.count, self.burst);
        let step = match (burst, self.period) {
            (false, _) => life / f64::from(count.max(1)),
            (true, period) => period.map_or(life, f64::from),
        };
        // Births are numbered from the one at the start.
        let start = self.start.unwrap_or(0.0);
        let number = |time: f64| ((time - start) / step).floor() as i64;
        let mut last = number(self.stop.map_or(time, |stop| stop.min(time)));
        let mut first = number(time - life).saturating_add(1);
        let is_single = burst && self.period.is_none();
        if self.start.is_some() || is_single {
            first = first.max(0);
        }
        if is_single {
            last = last.min(0);
        }
        let births = if count == 0 { 0 } else { last.saturating_sub(first).saturating_add(1) };
        let age = move |number: i64| (time - start - number as f64 * step).max(0.0) as f32;
        (0..births.min(if burst { i64::MAX } else { 1 })).map(move |later| match burst {
            true => Volley {
                first: ((first + later) as u32).wrapping_mul(count),
                count,
                youngest: age(first + later),
                step: 0.0,
            },
            false => {
                let count = births.min(count.into());
                let first = (last - count + 1) as u32;
                Volley { first, count: count as u32, youngest: age(last), step: step as f32 }
            }
        })
    }

    /// What its lamp's intensity is multiplied by at a time, from 0 to 1.
    pub fn brightness(&self, time: f64) -> f32 {
        let span = f64::from(self.life) * FLASH;
        if self.burst {
            let age = self.volleys(time).last().map_or(span, |burst| burst.youngest.into());
            return (1.0 - age / span).max(0.0).powi(2) as f32;
        }
        let rising = self.start.map_or(1.0, |start| (time - start) / span);
        let sinking = self.stop.map_or(1.0, |stop| 1.0 - (time - stop) / span);
        rising.min(sinking).clamp(0.0, 1.0) as f32
    }

    /// The time by which its last particle has died, unless it goes on for ever.
    pub fn end(&self) -> Option<f64> {
        let once = (self.burst && self.period.is_none()).then(|| self.start.unwrap_or(0.0));
        Some(once.or(self.stop)? + f64::from(self.life))
    }

    /// Whether it has a lamp whose [`Self::brightness`] depends on the time.
    pub(crate) fn flashes(&self) -> bool {
        self.light.is_some() && (self.burst || self.start.is_some() || self.stop.is_some())
    }

    /// What sets its particles apart from those of other emitters.
    pub fn seed_in(&self, handle: Handle<Self>) -> u32 {
        self.seed.unwrap_or(!(handle.index() as u32))
    }

    /// Where the particles may be that are born in some poses, or between them.
    pub fn swarm(&self, poses: impl IntoIterator<Item = EmitterPose>) -> Swarm {
        let (mut places, mut turns) = (Bounds3::EMPTY, (Mat3::IDENTITY, false));
        for EmitterPose { position, axes, .. } in poses {
            turns = (axes, turns.1 || !places.is_empty() && axes != turns.0);
            places = places.union(Bounds3 { min: position, max: position });
        }
        let (least, most) = self.offsets(turns.0, turns.1);
        let middles = Bounds3 { min: places.min + least, max: places.max + most };
        Swarm { middles, margin: self.margin() }
    }

    /// The least and the greatest offset of a particle from where the emitter was at its birth, if
    /// that was turned by `axes`, or in any way.
    fn offsets(&self, axes: Mat3, any_way: bool) -> (Vec3, Vec3) {
        let half = self.extent / 2.0;
        let lift = if self.shape == EmitterShape::Ball { 0.0 } else { half.z };
        let (middle, half, spread) = match any_way {
            true => (Vec3::ZERO, Vec3::splat(half.length() + lift), 360.0),
            false => (axes.z_axis * lift, axes.abs() * half, self.spread),
        };
        let (mut least, mut most) = (middle - half, middle + half);
        if self.narrow > 0.0 {
            (least, most) = (least.min(Vec3::ZERO), most.max(Vec3::ZERO));
        }

        // The furthest that the cone of throws goes along each axis of the world.
        let aim = (axes * self.direction).normalize_or_zero();
        let furthest = |along: Vec3| {
            let off = |cosine: f32| cosine.clamp(-1.0, 1.0).acos() - f32::to_radians(spread) / 2.0;
            along.map(|cosine| off(cosine).max(0.0).cos())
        };
        let slowest = 1.0 - self.speed_variety;
        let [back, forth] =
            [-aim, aim].map(furthest).map(|far| far.max(far * slowest) * self.speed);

        // Each course is a smooth curve, which strays little from the line between two steps.
        const STEPS: u8 = 8;
        let (mut low, mut high) = (Vec3::ZERO, Vec3::ZERO);
        for step in 1..=STEPS {
            let age = self.life * f32::from(step) / f32::from(STEPS);
            let (coasted, fallen) = self.flight(age);
            let carried = self.wind * age + self.gravity * fallen;
            (low, high) = (low.min(carried - back * coasted), high.max(carried + forth * coasted));
        }
        let (coasted, fallen) = self.flight(self.life / f32::from(STEPS));
        let bulge = back.max(forth) * (coasted - 2.0 * self.flight(self.life / 16.0).0).abs()
            + self.gravity.abs() * fallen / 2.0;
        let slack = bulge + self.wander * Vec3::new(1.0, 1.0, 0.5);
        ((least + low - slack) * self.scale, (most + high + slack) * self.scale)
    }

    /// What a particle's first velocity and the gravity are multiplied by at an age.
    fn flight(&self, age: f32) -> (f32, f32) {
        let (age, drag) = (f64::from(age), f64::from(self.drag).max(1e-6));
        let coasted = -(-drag * age).exp_m1() / drag;
        (coasted as f32, ((age - coasted) / drag) as f32)
    }

    /// The width of its largest particle.
    pub fn largest(&self) -> f32 {
        self.size.iter().copied().fold(0.0, f32::max) * self.scale
    }

    fn margin(&self) -> f32 {
        let straying = self.wander * self.wander_speed * 16.0;
        let falling = self.gravity.length() * self.flight(self.life).0;
        let fastest = self.speed + self.wind.length() + falling + straying;
        self.largest() * self.style.reach() + fastest * self.scale * self.stretch / 2.0
    }
}
