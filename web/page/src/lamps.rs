//! Lamps that the mouse and fingers drag about.

use gloaming::{
    hud::{Anchor, Panel},
    prelude::*,
    window::{Frame, Perch},
};

/// How near a press must come to take hold of a lamp, in pixels.
const GRASP: f32 = 28.0;
/// A new lamp's range and height, as shares of the canvas's shorter side.
const RANGE: f32 = 0.55;
const HEIGHT: f32 = 0.05;
/// In perspective, how far off a lamp may be, as a share of the distance to the target.
const FURTHEST: f32 = 2.0;
const COLORS: [u32; 4] = [0xffc880, 0x6ce8dc, 0xf4b0bc, 0xbccb6c];

#[derive(Default)]
pub struct Lamps {
    /// Each press, with the lamp that it holds and where it was last.
    held: Vec<(u64, Handle<Light>, Option<Vec2>)>,
    /// Those that have been made or moved. They are marked, as they have no art.
    marked: Vec<Handle<Light>>,
    near_pointer: Option<Handle<Light>>,
}

impl Lamps {
    /// Says whether the picture has changed.
    pub fn update(&mut self, frame: &mut Frame) -> bool {
        let Frame { scene, camera, input, hud, .. } = frame;
        self.held.retain(|held| input.presses().iter().any(|press| press.id == held.0));
        for press in input.presses().iter().filter(|press| press.is_new) {
            let is_free = |light| self.held.iter().all(|held| held.1 != light);
            let light = nearest(scene, camera, press.position).filter(|&light| is_free(light));
            let light = light.unwrap_or_else(|| scene.add(self.new_lamp(camera, press.position)));
            self.held.push((press.id, light, None));
            self.marked.extend(Some(light).filter(|light| !self.marked.contains(light)));
        }
        let mut has_moved = false;
        for (id, light, last) in &mut self.held {
            let at = input.presses().iter().find(|press| press.id == *id).map(|it| it.position);
            if let Some(at) = at.filter(|&at| last.replace(at) != Some(at)) {
                has_moved |= carry(scene, camera, *light, at).is_some();
            }
        }
        let near = input.pointer().and_then(|at| nearest(scene, camera, at));
        for &light in self.marked.iter().chain(near.iter().filter(|it| !self.marked.contains(it))) {
            let Some(place) = place(scene, light) else { continue };
            let Vec2 { x, y } = camera.screen_from_world(place);
            let disc = |side| Panel::new(side, side).radius(side).pivot(Anchor::CENTER).at(x, y);
            let halo = if near == Some(light) { 30.0 } else { 18.0 };
            hud.add(disc(halo).color(Color::WHITE.alpha(0.22)));
            hud.add(disc(8.0));
        }
        has_moved | (std::mem::replace(&mut self.near_pointer, near) != near)
    }

    fn new_lamp(&self, camera: &Camera, at: Vec2) -> Light {
        let middle = Perch::under(camera, camera.size.as_vec2() / 2.0, 0.0, 1.0);
        let side = camera.size.min_element() as f32 / middle.pixels_a_unit;
        let lamp = Light::point(side * RANGE).source_radius(side * 0.005).intensity(2.0);
        Light { position: Perch::under(camera, at, side * HEIGHT, FURTHEST).position, ..lamp }
            .color(Color::hex(COLORS[self.marked.len() % COLORS.len()]))
    }
}

fn place(scene: &Scene, light: Handle<Light>) -> Option<Vec3> {
    Some(scene.world().lamp(light)?.light.position)
}

fn nearest(scene: &Scene, camera: &Camera, at: Vec2) -> Option<Handle<Light>> {
    let (mut best, everywhere) = ((GRASP, None), Vec2::splat(gloaming::MAX_NUMBER));
    scene.world().lamps_over(Bounds { min: -everywhere, max: everywhere }, |lamp| {
        let distance = camera.screen_from_world(lamp.light.position).distance(at);
        if distance < best.0 && scene.get(lamp.handle).is_some() {
            best = (distance, Some(lamp.handle));
        }
    });
    best.1
}

/// Takes a lamp from whatever carries it, and puts it under a point of the screen.
fn carry(scene: &mut Scene, camera: &Camera, light: Handle<Light>, at: Vec2) -> Option<()> {
    let position = Perch::under(camera, at, place(scene, light)?.z, FURTHEST).position;
    let light = scene.get_mut(light)?;
    (light.position, light.attach, light.motion) = (position, None, None);
    Some(())
}
