//! The waste: salva moves its drops, a [`Fluid`] shows them, and a lamp rides on each clump.

use gloaming::{Pool, prelude::*};
use salva2d::{
    LiquidWorld,
    math::Vector,
    object::{self, Boundary, BoundaryHandle, FluidHandle},
    solver::{DFSPHSolver, DfsphParameters, XSPHViscosity},
};

use super::ground::Ground;
use crate::TICK;

/// Half of the distance between drops at rest.
pub const RADIUS: f32 = 4.0;
/// It is thick, so it falls more slowly than a stone.
const GRAVITY: f32 = 300.0;
/// Salva is stable while no drop goes much more than half its radius in a tick.
const TOP_SPEED: f32 = 150.0;
const LAMP_SPACING: f32 = 100.0;

pub struct Waste {
    world: LiquidWorld,
    liquid: FluidHandle,
    shore: BoundaryHandle,
    shown: Handle<Fluid>,
    lamps: Pool<Light>,
    /// Drops that are sealed in the rock. They lie still, and cost nothing until a blast is near.
    pockets: Vec<Vec<Vec2>>,
}

fn to_salva(vector: Vec2) -> Vector<f32> {
    vector.to_array().into()
}

fn from_salva(vector: Vector<f32>) -> Vec2 {
    Vec2::from_array(vector.into())
}

impl Waste {
    pub fn new(scene: &mut Scene) -> Self {
        let solver: DFSPHSolver = DFSPHSolver::with_parameters(DfsphParameters {
            min_pressure_iter: 2,
            max_pressure_iter: 6,
            max_density_error: 0.01,
            max_divergence_iter: 1,
            ..DfsphParameters::default()
        });
        let mut world = LiquidWorld::new(solver, RADIUS, 2.0, 1.0);
        let mut liquid = object::Fluid::new(Vec::new(), RADIUS, 1000.0, Default::default());
        liquid.nonpressure_forces.push(Box::new(XSPHViscosity::new(0.3, 0.15)));
        let slime = Fluid::new([], RADIUS * 1.08).color(Color::hex(0x58b420).alpha(0.78)).glow(0.4);
        Self {
            liquid: world.add_fluid(liquid),
            shore: world.add_boundary(Boundary::new(Vec::new(), Default::default())),
            shown: scene.add(slime.refraction(3.0)),
            lamps: Pool::default(),
            pockets: Vec::new(),
            world,
        }
    }

    /// Where each drop is that flows.
    pub fn drops(&self) -> impl Iterator<Item = Vec2> {
        let liquid = &self.world.fluids()[self.liquid];
        let kept =
            liquid.positions.iter().zip(&liquid.deleted_particles).filter(|(_, gone)| !**gone);
        kept.map(|(&at, _)| from_salva(at))
    }

    /// How many drops touch a miner.
    pub fn touching(&self, miner: Vec2) -> usize {
        self.drops().filter(|&at| ((at - miner) / vec2(11.0, 16.0)).length_squared() < 1.0).count()
    }

    pub fn add(&mut self, at: Vec2, velocity: Vec2) {
        let liquid = &mut self.world.fluids_mut()[self.liquid];
        liquid.add_particles(&[to_salva(at)], Some(&[to_salva(velocity)]));
    }

    /// Fills a pocket.
    pub fn seal(&mut self, outline: &[Vec2]) {
        // Salva's drops rest a little closer than their width.
        let mut pool = Fluid::new([], RADIUS * 0.92);
        if pool.fill(outline).is_ok() {
            self.pockets.push(pool.points);
        }
    }

    /// Lets some pockets flow.
    pub fn wake(&mut self, is_woken: impl Fn(Bounds) -> bool) {
        let woken = self.pockets.extract_if(.., |pocket| is_woken(Bounds::of(pocket.clone())));
        for drop in woken.flatten().collect::<Vec<_>>() {
            self.add(drop, Vec2::ZERO);
        }
    }

    pub fn drain(&mut self, is_drained: impl Fn(Vec2) -> bool) {
        let liquid = &mut self.world.fluids_mut()[self.liquid];
        for drop in 0..liquid.num_particles() {
            if is_drained(from_salva(liquid.positions[drop])) {
                liquid.delete_particle_at_next_timestep(drop);
            }
        }
    }

    /// Boils away what is near a blast, and throws what is a little further off.
    pub fn blast(&mut self, at: Vec2, radius: f32) {
        self.wake(|pocket| pocket.distance_squared(at).sqrt() < radius * 1.5);
        self.drain(|drop| drop.distance(at) < radius * 0.7);
        let liquid = &mut self.world.fluids_mut()[self.liquid];
        for (&drop, velocity) in liquid.positions.iter().zip(&mut liquid.velocities) {
            let away = from_salva(drop) - at;
            if away.length() < radius * 1.6 {
                *velocity = to_salva(away.normalize_or_zero() * TOP_SPEED);
            }
        }
    }

    /// Lets a tick pass.
    pub fn flow(&mut self, scene: &mut Scene, ground: &Ground) {
        self.drain(|drop| !(ground.bottom()..ground.top()).contains(&drop.y));
        self.pockets.retain(|pocket| pocket.iter().all(|drop| drop.y < ground.top()));
        let before: Vec<Vec2> = self.drops().collect();
        let shore = ground.shore_near(&before, self.world.h()).map(to_salva).collect();
        self.world.boundaries_mut()[self.shore] = Boundary::new(shore, Default::default());
        self.world.step(TICK, &to_salva(Vec2::NEG_Y * GRAVITY));

        let liquid = &mut self.world.fluids_mut()[self.liquid];
        let drops = liquid.positions.iter_mut().zip(&mut liquid.velocities);
        for ((position, velocity), before) in drops.zip(before) {
            let after =
                before + (from_salva(*position) - before).clamp_length_max(TOP_SPEED * TICK);
            // Pressure alone lets a fast drop through a thin wall.
            let (after, speed) = match ground.contains(after) {
                true => (before, 0.0),
                false => (after, TOP_SPEED),
            };
            *position = to_salva(after);
            *velocity = to_salva(from_salva(*velocity).clamp_length_max(speed));
        }
        self.show(scene);
    }

    fn show(&mut self, scene: &mut Scene) {
        let Some(fluid) = scene.get_mut(self.shown) else { return };
        fluid.points = self.drops().chain(self.pockets.iter().flatten().copied()).collect();
        let lamps = fluid.clumps(LAMP_SPACING).into_iter().map(|(at, drops)| {
            let lamp = Light::point(112.0).position(at).z(18.0).color(Color::hex(0x8cff5c));
            lamp.intensity(drops as f32 / (drops as f32 + 12.0))
        });
        self.lamps.show(scene, lamps);
    }
}
