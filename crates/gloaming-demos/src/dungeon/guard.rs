//! A guard whose eyes agree with the picture.

use gloaming_scene::{
    Color, Handle, Light, LightKind, Scene, Sprite, Viewer,
    glam::{Vec2, Vec3, vec2},
};

use super::hall::MOON;
use crate::{
    art::{paint_all, people},
    props::{self, Stage},
};

const POST: Vec2 = vec2(430.0, -216.0);
const SWEEP_SECONDS: f64 = 9.0;
/// The least light, in its brightest channel, by which he sees anything.
const DIMMEST: f32 = 1.25;

pub struct Guard {
    beam: Handle<Light>,
    alarm: Handle<Sprite>,
}

impl Guard {
    pub fn new(stage: &mut Stage) -> Self {
        paint_all! { body = people::guard(), alarm = people::alarm() }
        let body = stage.prop(body).round(11.0, 96.0);
        let body = body.place(stage.scene, POST, -1.0);
        stage.shade(POST, 80.0);
        let lamp =
            |light: Light| light.at(30.0, -8.0).z(46.0).color(Color::hex(0xffd898)).attach(body);
        stage
            .scene
            .add(lamp(Light::point(190.0)).falloff(props::blaze()).intensity(2.2).glow(0.02));
        let kind = LightKind::Cone { direction: 0.0, angle: 26.0, softness: 0.45 };
        let beam = lamp(Light { kind, ..Light::point(640.0) })
            .intensity(3.0)
            .source_radius(3.0)
            .glow(0.025);
        let alarm =
            alarm.sprite(stage.scene).upright().lit(false).at(POST.x - 14.0, POST.y).z(116.0);
        Self { beam: stage.scene.add(beam), alarm: stage.scene.add(alarm) }
    }

    /// Sweeps his beam, and raises the alarm if he sees any of `targets`.
    pub fn watch(&self, scene: &mut Scene, targets: &[Vec3]) {
        let direction = swing(scene.time);
        scene.edit(self.beam, |beam| beam.aim(direction));
        // The moon is behind the hero, who stays dark against it.
        let is_lit = |target| scene.world().light_at_masked(target, !MOON).max_element() > DIMMEST;
        let noticed = targets.iter().any(|&target| could_see(scene, target) && is_lit(target));
        scene.edit(self.alarm, |alarm| alarm.visible = noticed);
    }
}

/// Degrees north of straight ahead. His sprite is flipped to face west, and flips the beam with it.
fn swing(time: f64) -> f32 {
    (8.0 + 20.0 * (time / SWEEP_SECONDS * std::f64::consts::TAU - 0.4).sin()) as f32
}

/// Whether a point is before his eyes, with nothing in the way.
fn could_see(scene: &Scene, target: Vec3) -> bool {
    let eyes = Viewer::new(900.0).at(POST.x, POST.y + 10.0).z(82.0);
    scene.world().sees(&eyes.direction(180.0 - swing(scene.time)).angle(100.0), target)
}

#[cfg(test)]
mod tests {
    use gloaming_scene::{Occluder, glam::vec3};

    use super::*;
    use crate::{Script, dungeon::Dungeon};

    fn is_alarmed(guard: &Guard, scene: &Scene) -> bool {
        scene.get(guard.alarm).unwrap().visible
    }

    #[test]
    fn he_notices_only_what_is_lit_and_in_sight() {
        let mut scene = Scene::new();
        scene.sky.ambient = Some(Color::BLACK);
        let guard = Guard::new(&mut Stage::new(&mut scene));
        let notices = |scene: &mut Scene, east: f32, north: f32| {
            guard.watch(scene, &[vec3(POST.x + east, POST.y + north, 36.0)]);
            is_alarmed(&guard, scene)
        };
        assert!(notices(&mut scene, -300.0, -20.0), "in the beam");
        assert!(!notices(&mut scene, -300.0, 120.0), "in plain view, in the dark");
        scene.time = SWEEP_SECONDS / 4.0;
        assert!(notices(&mut scene, -300.0, 120.0), "the beam has swung there");
        scene.time = 0.0;

        scene.add(Light::point(2000.0).at(POST.x - 300.0, POST.y + 200.0).z(300.0).intensity(2.0));
        assert!(notices(&mut scene, -300.0, 120.0), "under another lamp");
        assert!(!notices(&mut scene, 200.0, 0.0), "lit, behind his back");
        scene.add(Occluder::rectangle(20.0, 60.0).at(POST.x - 270.0, POST.y + 110.0).height(60.0));
        assert!(!notices(&mut scene, -300.0, 120.0), "lit, behind a crate");
    }

    #[test]
    fn the_hero_starts_caught_and_slips_away_in_the_dark() {
        let mut scene = Scene::new();
        let dungeon = Dungeon::new(&mut scene);
        let (mut caught, mut hidden_by_darkness) = (Vec::new(), 0);
        for tenth in 0..600 {
            scene.time = f64::from(tenth) / 10.0;
            dungeon.pose(&mut scene);
            let head = scene.get(dungeon.hero.sprite).unwrap().position + Vec3::Z * 80.0;
            match is_alarmed(&dungeon.guard, &scene) {
                true => caught.push(tenth),
                false => hidden_by_darkness += u32::from(could_see(&scene, head)),
            }
        }
        assert_eq!(caught[0], 0);
        assert!(
            caught.len() > 100 && hidden_by_darkness > 100,
            "{} {hidden_by_darkness}",
            caught.len()
        );
    }
}
