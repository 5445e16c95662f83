use glam::Vec3;

use crate::{Chimney, Emitter};

impl Chimney {
    /// Its smoke, as [`Scene::place`](crate::Scene::place) attaches it to a building.
    pub fn emitter(&self) -> Emitter {
        /// The share of the rise that comes from leaving the chimney warm.
        const THROWN: f32 = 0.3;
        let (drag, thrown) = (4.0 / self.seconds, self.drift.z.max(0.0) * THROWN);
        let fading = [0.0, 0.85, 0.75, 0.6, 0.45, 0.3, 0.15, 0.0];
        Emitter { position: self.position, ..Emitter::smoke() }
            .extent(Vec3::ZERO)
            .count(12)
            .life(self.seconds)
            .speed(thrown * drag)
            .drag(drag)
            .wind((self.drift - Vec3::Z * thrown) / self.seconds)
            .wander(self.size * 0.2)
            .size([0.3, 0.7, 0.95, 1.1, 1.2].map(|share| share * self.size))
            .color(fading.map(|share| self.color.alpha(self.color.a * share)))
            .roof(true)
    }
}
