//! The records of particles that the game moves, as `debris.wgsl` reads them.

use gloaming_scene::{
    Debris, Handle,
    glam::Vec3,
    world::{Swarm, rank_of, sort_by_rank},
};

use super::{GIVEN, Gathering, guest};
use crate::{mesh::Needs, resources::floats};

impl Gathering<'_> {
    pub(super) fn add_debris(&mut self, handle: Handle<Debris>, swarm: Swarm) {
        let scene = self.world.scene();
        let Some(debris) = scene.get(handle) else { return };
        if !self.reserve(swarm, Needs { lit: debris.style.lit, sees_behind: false }) {
            return;
        }
        let Some(style) = self.style(&debris.style, swarm.margin / debris.style.reach(), 1.0)
        else {
            return;
        };
        let address = self.particles.records.len();
        self.particles.records.extend(style.records);
        let camera = &self.view.camera;
        // Of two that overlap under a flat camera, the higher is the nearer.
        let distance =
            |at: Vec3| if camera.is_perspective() { at.distance(camera.eye) } else { -at.z };
        let valid = (0u32..).zip(&debris.pieces).filter(|(_, piece)| piece.validate().is_ok());
        let mut order: Vec<_> = valid.map(|(index, it)| (distance(it.position), index)).collect();
        sort_by_rank(&mut order, |it| rank_of(-it.0));
        for &(_, index) in &order {
            let piece = &debris.pieces[index as usize];
            let place = floats(self.place(piece.position).extend(piece.size).to_array());
            let (turns, color) =
                (piece.rotation / 360.0, u32::from_le_bytes(piece.color.to_bytes()));
            let look =
                [turns.to_bits(), color, debris.glow.to_bits(), piece.frame.unwrap_or(index)];
            self.particles.records.extend([place, look]);
        }
        let (shapes, when) =
            ((order.len() as u32, style.corners), self.turn_of(swarm.middles.center()));
        let draw = guest(&GIVEN, "show", style.features, address, shapes, when);
        self.particles.draws.push((scene.sequence(handle).unwrap_or_default(), draw, None));
    }
}
