//! Between the display's own pixels and the logical ones that a game sees.

use crate::{
    Camera,
    glam::{UVec2, Vec2},
};

/// A window's size in the display's pixels, and how many of those make a logical one.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub size: UVec2,
    pub scale: f32,
}

impl Viewport {
    pub fn is_empty(self) -> bool {
        self.size.min_element() == 0
    }

    /// The same view, in fewer pixels if a side would be longer than the device can draw.
    pub fn within(self, longest_side: u32) -> Self {
        let share = (longest_side as f32 / self.size.max_element() as f32).min(1.0);
        let size = (self.size.as_vec2() * share).round().as_uvec2().max(UVec2::ONE);
        Self { size, scale: self.scale * share }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.min_element() >= 0.0 && point.cmplt(self.size.as_vec2()).all()
    }

    pub fn logical_size(self) -> UVec2 {
        (self.size.as_vec2() / self.scale).round().as_uvec2().max(UVec2::ONE)
    }

    /// Measured from the middle, as a camera does, since the logical size is rounded.
    pub fn logical_point(self, point: Vec2) -> Vec2 {
        (point - self.size.as_vec2() / 2.0) / self.scale + self.logical_size().as_vec2() / 2.0
    }

    /// The camera that draws a logical camera's view in the display's pixels.
    pub fn physical_camera(self, camera: Camera) -> Camera {
        // A field of view spans the picture at any size.
        let zoom = camera.zoom * if camera.is_perspective() { 1.0 } else { self.scale };
        Camera { size: self.size, zoom, ..camera }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::{uvec2, vec2};

    #[test]
    fn the_pointer_finds_what_is_drawn_under_it_at_any_size_and_scale() {
        for size in [uvec2(640, 360), uvec2(333, 777), uvec2(1, 1)] {
            for scale in [1.0, 1.25, 1.5, 2.0, 3.0] {
                let viewport = Viewport { size, scale };
                let UVec2 { x: width, y: height } = viewport.logical_size();
                let camera = Camera::new(width, height).at(30.0, -7.0).zoom(2.5).rotation(20.0);
                let pointer = vec2(101.0, 57.0);
                let seen = viewport.physical_camera(camera).world_from_screen(pointer, 0.0);
                let told = camera.world_from_screen(viewport.logical_point(pointer), 0.0);
                assert!(seen.distance(told) < 1e-3, "{size} at {scale}: {seen} and {told}");
                let deep = camera.in_perspective();
                let top = |it: Camera| it.ray(vec2(it.size.x as f32 / 2.0, 0.0)).1;
                assert!(top(viewport.physical_camera(deep)).abs_diff_eq(top(deep), 1e-5));
            }
        }
    }
}
