//! Emitters in the world: where they are and have been, and their lamps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::{Affine3A, Mat2, Vec2};
use slotmap::{DefaultKey, SecondaryMap};

use super::{Lamp, Swarm, World, index::Index, kinematics::Kinematics};
use crate::{Bounds, Emitter, EmitterPose, Handle, Light, Parent, Sprite, particles::Trail};

#[derive(Default)]
pub(super) struct Emitters {
    /// The poses that they would have at time 0, so that only what the game does leaves a mark.
    trails: SecondaryMap<DefaultKey, Trail>,
    index: Index<Emitter>,
    /// Those on roofs that their buildings change.
    adapted: SecondaryMap<DefaultKey, Emitter>,
    lamps: SecondaryMap<DefaultKey, Lamp>,
    lamp_index: Index<Emitter>,
    /// The bits of the time of the last frame, inverted so that none is NaN.
    drawn: AtomicU64,
}

fn pose(kinematics: Kinematics<'_>, emitter: &Emitter) -> Option<EmitterPose> {
    let own = match &emitter.motion {
        Some(motion) => kinematics.moved(emitter.position, motion)?,
        None => Affine3A::from_translation(emitter.position),
    };
    let carried = |sprite| Some(kinematics.frame(Parent::Sprite(sprite))? * own);
    EmitterPose::new(emitter.attach.map_or(Some(own), carried)?, emitter.enabled)
}

/// Whether its pose may depend on the time.
fn is_driven(kinematics: Kinematics<'_>, emitter: &Emitter) -> bool {
    let carrier = emitter.attach.and_then(|sprite| kinematics.scene.get(sprite));
    [Some(&emitter.motion), carrier.map(|sprite| &sprite.motion)]
        .into_iter()
        .any(|motion| kinematics.is_moving(motion.and_then(Option::as_deref)))
}

/// An emitter as the building that it is a part of changes it, if that does.
fn on_roof(emitter: &Emitter, building: &Sprite) -> Option<Emitter> {
    let is_plain = building.stretch() == 1.0 && building.lit && building.mask == u32::MAX;
    (emitter.roof && !is_plain).then(|| {
        let scaled = emitter.clone().scale(emitter.scale * building.stretch());
        scaled.lit(emitter.style.lit && building.lit).mask(emitter.style.mask & building.mask)
    })
}

impl Emitters {
    /// Catches up with one emitter, and says whether a lamp may have changed.
    pub fn place(&mut self, kinematics: Kinematics<'_>, handle: Handle<Emitter>, now: u64) -> bool {
        let (scene, before) = (kinematics.scene, self.lamps.remove(handle.0));
        self.adapted.remove(handle.0);
        let placed = scene.get(handle).filter(|it| it.validate().is_ok()).and_then(|emitter| {
            Some((emitter, pose(kinematics, emitter)?, pose(kinematics.at(0.0), emitter)?))
        });
        let Some((emitter, present, at_rest)) = placed else {
            self.trails.remove(handle.0);
            self.index.set(handle, None);
            self.lamp_index.set(handle, None);
            return before.is_some();
        };
        let drawn = f64::from_bits(!*self.drawn.get_mut());
        match self.trails.get_mut(handle.0) {
            Some(trail) => trail.record(drawn, scene.time, at_rest, emitter.life),
            None => drop(self.trails.insert(handle.0, Trail::new(scene.time, at_rest))),
        }
        let carrier = emitter.attach.and_then(|sprite| kinematics.footing.sprite(scene, sprite));
        let adapted = carrier.and_then(|building| on_roof(emitter, building));
        self.adapted.extend(adapted.map(|adapted| (handle.0, adapted)));
        let emitter = self.adapted.get(handle.0).unwrap_or(emitter);
        let scrolls = carrier.is_some_and(|sprite| sprite.parallax.factor != Vec2::ONE);
        let ground = match scrolls || is_driven(kinematics, emitter) {
            true => Bounds::EVERYWHERE,
            false => emitter.swarm(self.trails[handle.0].poses()).ground(),
        };
        self.index.set(handle, Some(ground));

        let lamp = emitter.light.as_ref().filter(|light| light.enabled && emitter.enabled);
        let lamp = lamp.and_then(|light| {
            let mut light = Light {
                position: present.position + present.axes * light.position * emitter.scale,
                range: light.range * emitter.scale,
                inner_radius: light.inner_radius * emitter.scale,
                source_radius: light.source_radius * emitter.scale,
                intensity: light.intensity * emitter.brightness(scene.time),
                attach: emitter.attach,
                ..light.clone()
            };
            light.flicker.seed ^= emitter.seed_in(handle);
            let (east, north) = (present.axes.x_axis.truncate(), present.axes.y_axis.truncate());
            let carrying = Mat2::from_cols(east, north) * emitter.scale;
            let burns = light.intensity > 0.0 && light.validate().is_ok();
            let source = (Handle::default(), scene.sequence(handle)?);
            burns.then(|| Lamp::new(source, light, carrying, before.as_ref(), now))?
        });
        self.lamp_index.set(handle, lamp.as_ref().map(Lamp::bounds));
        let has_changed = before.is_some() || lamp.is_some();
        self.lamps.extend(lamp.map(|lamp| (handle.0, lamp)));
        has_changed
    }

    #[inline]
    pub fn lamps_over<'s>(&'s self, ground: Bounds, mut visit: impl FnMut(&'s Lamp)) {
        self.lamp_index.visit(ground, |handle| visit(&self.lamps[handle.0]));
    }
}

/// An emitter that is in the world.
#[derive(Clone, Copy)]
pub struct Emitting<'a> {
    /// Its handle.
    pub handle: Handle<Emitter>,
    /// The emitter.
    pub emitter: &'a Emitter,
    world: &'a World<'a>,
    trail: &'a Trail,
}

impl Emitting<'_> {
    /// Where it is at a time: now, or within a `life` before.
    pub fn pose(&self, time: f64) -> EmitterPose {
        let (by_hand, at_rest) = (self.trail.at(time), self.trail.latest());
        let kinematics = self.world.kinematics(time);
        let driven = is_driven(kinematics, self.emitter).then(|| pose(kinematics, self.emitter));
        driven.flatten().map_or(by_hand, |driven| EmitterPose {
            position: driven.position + (by_hand.position - at_rest.position),
            axes: by_hand.axes * at_rest.axes.transpose() * driven.axes,
            ..by_hand
        })
    }

    /// Whether it has had one pose for all of the last `life`.
    pub fn is_still(&self) -> bool {
        let time = self.world.scene.time;
        !self.trail.changes_after(time - f64::from(self.emitter.life))
            && !is_driven(self.world.kinematics(time), self.emitter)
    }

    /// What its particles' opacity is multiplied by: those on a [`roof`](field@Emitter::roof) fade
    /// with their building.
    pub fn opacity(&self) -> f32 {
        let building = self.emitter.attach.filter(|_| self.emitter.roof);
        let left = |handle| {
            let sprite = self.world.sprite(handle)?;
            let shut = (1.0 - 4.0 * self.world.openness(handle)).max(0.0);
            Some(shut * (1.0 - sprite.dissolve.amount) * sprite.color.a.min(1.0))
        };
        building.and_then(left).unwrap_or(1.0)
    }
}

impl World<'_> {
    /// Visits, in no particular order, every emitter whose particles may be over a part of the
    /// ground, or be drawn over it. This marks a frame: an emitter that is moved once the scene's
    /// time has run on from here leaves its particles behind.
    pub fn emitters_to_draw<'s>(&'s self, ground: Bounds, mut visit: impl FnMut(Emitting<'s>)) {
        let Emitters { trails, index, adapted, drawn, .. } = &self.derived.emitters;
        drawn.store(!self.scene.time.to_bits(), Relaxed);
        index.visit(ground, |handle| {
            let Some(emitter) = adapted.get(handle.0).or(self.scene.get(handle)) else { return };
            visit(Emitting { handle, emitter, world: self, trail: &trails[handle.0] });
        });
    }

    /// The particles of each emitter, if it stood still where it is now.
    pub(super) fn emitter_swarms(&self) -> impl Iterator<Item = Swarm> {
        let valid = self.scene.iter::<Emitter>().filter(|(_, it)| it.validate().is_ok());
        valid.filter_map(|(_, it)| Some(it.swarm([pose(self.kinematics(self.scene.time), it)?])))
    }
}
