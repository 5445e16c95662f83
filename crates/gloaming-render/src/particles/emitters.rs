//! An emitter's records, as `emitter.wgsl` reads them. Nothing here depends on its count.

use gloaming_scene::{
    Color, Emitter, EmitterPose, Volley,
    glam::{DVec4, Vec3, Vec4},
    world::{Emitting, Swarm},
};
use half::f16;
use smallvec::SmallVec;

use super::{EMITTED, Gathering, guest};
use crate::{
    features::Features,
    mesh::Needs,
    resources::{Record, floats},
};

/// A moving stream's way is known at this many moments of a life, and is straight between them.
const TRAIL_STEPS: u8 = 32;
/// The rates of the straying that particles share, for each axis. `emitter.wgsl` has them too.
const SHARED_RATES: DVec4 = DVec4::new(1.0, 0.77, 1.31, 0.0);

/// Where a volley's particles were born.
struct Births {
    /// Back in time from the present.
    poses: SmallVec<[EmitterPose; 1]>,
    /// The seconds from the first pose to the second, and between any later two.
    steps: [f32; 2],
}

impl Births {
    fn new(emitting: &Emitting<'_>, volley: Volley, now: f64) -> Self {
        let (emitter, present) = (emitting.emitter, emitting.pose(now));
        let ago = |age: f64| emitting.pose(now - age).lerp(present, emitter.follow);
        let step = f64::from(emitter.life) / f64::from(TRAIL_STEPS);
        if emitter.burst || emitting.is_still() {
            let age = if emitter.burst { f64::from(volley.youngest) } else { 0.0 };
            // An age is rounded, and must not reach back to before a move that came with the burst.
            return Self { poses: [ago(age * (1.0 - 1e-6))].into(), steps: [0.0; 2] };
        }
        // The moments are fixed in time, so that particles keep their places as it passes.
        let latest = now.rem_euclid(step);
        let earlier = (0..=TRAIL_STEPS + 1).map(|back| ago(latest + f64::from(back) * step));
        Self {
            poses: [present].into_iter().chain(earlier).collect(),
            steps: [latest as f32, step as f32],
        }
    }
}

impl Gathering<'_> {
    pub(super) fn add_emitter(&mut self, emitting: Emitting<'_>) {
        let (scene, emitter, opacity) = (self.world.scene(), emitting.emitter, emitting.opacity());
        let (mut course, shift) = (None, self.shift(emitter));
        for volley in emitter.volleys(scene.time).filter(|_| opacity > 0.0) {
            let mut births = Births::new(&emitting, volley, scene.time);
            births.poses.iter_mut().for_each(|pose| pose.position += shift);
            let swarm = self.swarm(emitter, &births.poses);
            let needs = Needs { lit: emitter.style.lit, sees_behind: false };
            if !(births.poses.iter().any(|pose| pose.emits) && self.reserve(swarm, needs)) {
                continue;
            }
            let Some(style) = self.style(&emitter.style, emitter.largest(), opacity) else {
                return;
            };
            let course = *course.get_or_insert_with(|| self.write_course(&emitting));
            let poses = self.write_poses(&births.poses);

            let when = self.turn_of(births.poses[0].position);
            let records = &mut self.particles.records;
            let draw = guest(
                &EMITTED,
                "show",
                style.features | Features::TRAILS.when(births.poses.len() > 1),
                records.len(),
                (volley.count, style.corners),
                when,
            );
            records.extend(style.records);
            records.push([volley.first, volley.count, course, poses]);
            records.push(floats([volley.youngest, volley.step, births.steps[0], births.steps[1]]));
            let sequence = scene.sequence(emitting.handle).unwrap_or_default();
            self.particles.draws.push((sequence, draw, None));
        }
    }

    /// How far from its place in the world this camera shows an emitter. It scrolls with its sprite,
    /// and from the side a chimney is as far up the picture as it is high.
    fn shift(&self, emitter: &Emitter) -> Vec3 {
        let Some(sprite) = emitter.attach.and_then(|it| self.world.sprite(it)) else {
            return Vec3::ZERO;
        };
        let is_folded = emitter.roof && self.is_side_on();
        let height = if is_folded { sprite.carry(emitter.position).z } else { 0.0 };
        sprite.parallax.shift(&self.view.camera) + Vec3::new(0.0, height, -height)
    }

    /// Where its particles are under this camera. From the side, what rises goes up the picture.
    fn swarm(&self, emitter: &Emitter, poses: &[EmitterPose]) -> Swarm {
        if !self.is_side_on() {
            return emitter.swarm(poses.iter().copied());
        }
        let level =
            |pose: &EmitterPose| EmitterPose { position: pose.position.with_z(0.0), ..*pose };
        let mut swarm = emitter.swarm(poses.iter().map(level));
        let (min, max) = (&mut swarm.middles.min, &mut swarm.middles.max);
        (min.y, max.y) = (min.y + min.z, max.y + max.z);
        let heights = || poses.iter().map(|pose| pose.position.z);
        (min.z, max.z) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        swarm
    }

    /// Gives their address.
    fn write_poses(&mut self, poses: &[EmitterPose]) -> u32 {
        let address = self.particles.records.len() as u32;
        for &EmitterPose { position, axes, emits } in poses {
            let parts = [self.place(position), axes.x_axis, axes.y_axis, axes.z_axis];
            self.particles.records.extend(parts.map(|part| beside(part, f32::from(emits))));
        }
        address
    }

    /// Writes what all of its volleys share, and gives the address.
    fn write_course(&mut self, emitting: &Emitting<'_>) -> u32 {
        let (it, side_on) = (emitting.emitter, f32::from(self.is_side_on()));
        let (seed, scale) = (it.seed_in(emitting.handle), it.scale);
        let turns = self.world.scene().time * f64::from(it.wander_speed);
        let phases = SHARED_RATES * turns + f64::from(seed) * 0.618_034;
        let records = &mut self.particles.records;
        let address = records.len() as u32;
        let [sizes, colors, glows] =
            [it.size.len(), it.color.len(), it.glow.len()].map(|values| values.max(2) as u32 - 1);
        records.extend([
            [sizes, colors, glows, seed],
            beside(it.direction.normalize(), (it.spread.to_radians() / 2.0).cos()),
            beside(it.extent * scale, f32::from(it.shape as u8)),
            beside(it.gravity * scale, it.drag),
            beside(it.wind * scale, it.speed * scale),
            floats([it.narrow, it.wander * scale, it.wander_speed, side_on]),
            floats([it.speed_variety, it.size_variety, it.life_variety, it.life]),
            floats([it.tumble / 360.0, it.stretch, it.twinkle, it.style.frames as f32]),
            floats(phases.fract().as_vec4().to_array()),
        ]);
        records
            .extend(steps(&it.size).map(|[from, to]| floats([from * scale, to * scale, 0.0, 0.0])));
        records.extend(steps(&it.color).map(|ends| bytemuck::cast::<_, Record>(ends.map(halves))));
        records.extend(steps(&it.glow).map(|[from, to]| floats([from, to, 0.0, 0.0])));
        address
    }
}

fn beside(vector: Vec3, number: f32) -> Record {
    floats(vector.extend(number).to_array())
}

fn halves(color: Color) -> [u16; 4] {
    color.to_vec4().min(Vec4::ONE).to_array().map(|part| f16::from_f32(part).to_bits())
}

/// The values at both ends of each step. A single value is one step.
fn steps<T: Copy>(values: &[T]) -> impl Iterator<Item = [T; 2]> {
    let last = values.len() - 1;
    (0..last.max(1)).map(move |step| [values[step], values[last.min(step + 1)]])
}
