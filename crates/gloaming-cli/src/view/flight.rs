//! Orbiting and flying, under the perspective camera.

use gloaming::{
    glam::Quat,
    prelude::*,
    window::{Button, Input, Key},
};

use super::steering::doublings;

const DEGREES_A_PIXEL: f32 = 0.3;
/// It never looks quite straight up or down, where there is no telling which way it faces.
const STEEPEST: f32 = 89.0;
/// How far it flies in a second, as a share of the distance to its target, and with Shift.
const PACES: [f32; 2] = [0.6, 2.4];
/// How near its target and how far from it the wheel takes it.
const DISTANCES: [f32; 2] = [1.0, 1e6];

/// Follows a scene's own camera until the user takes over.
#[derive(Default)]
pub struct Flight {
    /// The eye and the target that the user chose.
    chosen: Option<(Vec3, Vec3)>,
    is_flying: bool,
    /// The button that went down last. It may be up again by the frame that sees its drag.
    button: Option<Button>,
}

impl Flight {
    /// The camera for a window of this size, some seconds after the last.
    pub fn steer(&mut self, own: Camera, size: UVec2, input: &Input, seconds: f32) -> Camera {
        let (eye, target) = self.chosen.unwrap_or((own.eye, own.target));
        let before = Camera { size, eye, target, ..own };
        let has_shift = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
        let buttons = [Button::Left, Button::Middle, Button::Right];
        self.button = buttons.into_iter().find(|&it| input.clicked(it)).or(self.button);
        let mut camera = match input.drag() {
            Vec2::ZERO => before,
            by if has_shift || self.button == Some(Button::Middle) => panned(before, by),
            by if self.button == Some(Button::Right) => {
                Camera { target: eye + turned(target - eye, by), ..before }
            }
            by => Camera { eye: target - turned(target - eye, by), ..before },
        };
        let distance = camera.eye.distance(camera.target);
        if doublings(input) != 0.0 {
            let [nearest, farthest] = [DISTANCES[0].min(distance), DISTANCES[1].max(distance)];
            let wanted = (distance / doublings(input).exp2()).clamp(nearest, farthest);
            camera.eye = camera.target.lerp(camera.eye, wanted / distance);
        }
        let way = |ahead, back| f32::from(input.held(ahead)) - f32::from(input.held(back));
        let step = camera.axes().x_axis * way(Key::KeyD, Key::KeyA)
            + camera.axes().z_axis * way(Key::KeyW, Key::KeyS)
            + Vec3::Z * way(Key::KeyE, Key::KeyQ);
        self.is_flying = step != Vec3::ZERO;
        camera = moved(
            camera,
            step.normalize_or_zero() * distance * PACES[usize::from(has_shift)] * seconds,
        );
        if camera == before || camera.validate().is_err() {
            return before;
        }
        self.chosen = Some((camera.eye, camera.target));
        camera
    }

    /// Whether it will move on with no further input.
    pub fn is_flying(&self) -> bool {
        self.is_flying
    }
}

/// A line of sight, turned right and down as the pointer goes right and down.
fn turned(sight: Vec3, pixels: Vec2) -> Vec3 {
    let [right, down] = (pixels * DEGREES_A_PIXEL).to_array().map(f32::to_radians);
    let level = sight.truncate().normalize_or(Vec2::Y);
    let steepest = STEEPEST.to_radians();
    let climb = (sight.z.atan2(sight.truncate().length()) - down).clamp(-steepest, steepest);
    Quat::from_rotation_z(-right) * (level * climb.cos()).extend(climb.sin()) * sight.length()
}

/// What is as far away as the target stays under the pointer.
fn panned(camera: Camera, pixels: Vec2) -> Camera {
    let units_a_pixel = camera.eye.distance(camera.target) / camera.focal_length();
    moved(camera, camera.axes() * vec3(-pixels.x, pixels.y, 0.0) * units_a_pixel)
}

fn moved(camera: Camera, step: Vec3) -> Camera {
    Camera { eye: camera.eye + step, target: camera.target + step, ..camera }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pan_keeps_the_target_under_the_pointer() {
        let camera = Camera::new(640, 360).looking(vec3(90.0, -200.0, 70.0), vec3(5.0, 6.0, 7.0));
        let drawn = panned(camera, vec2(30.0, -12.0)).screen_from_world(camera.target);
        assert!(drawn.abs_diff_eq(vec2(350.0, 168.0), 1e-2), "{drawn}");
    }

    #[test]
    fn a_turn_keeps_its_length_and_stops_short_of_the_poles() {
        assert!(turned(Vec3::Y * 5.0, vec2(300.0, 0.0)).abs_diff_eq(Vec3::X * 5.0, 1e-4));
        let down = turned(Vec3::Y * 5.0, vec2(0.0, 9000.0));
        assert!(down.y > 0.0 && (-5.0..-4.99).contains(&down.z), "{down}");
    }
}
