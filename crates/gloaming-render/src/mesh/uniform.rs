use bytemuck::{Pod, Zeroable};
use gloaming_scene::{
    Projection,
    glam::{Mat4, Vec2, Vec3, Vec4, vec4},
    world::World,
};

use super::lens::Lens;
use crate::view::View;

/// `Stage` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct StageUniform {
    pub clip_from_view: Mat4,
    pub eye: Vec4,
    pub away: Vec4,
    pub right: Vec4,
    pub up: Vec4,
    pub rays: [Vec4; 3],
    pub depth_scale: Vec4,
    pub floor_plane: Vec4,
    pub origins: Vec4,
    pub grid: Vec4,
    pub tiles: Vec4,
    pub sun_direction: Vec4,
    pub sun_color: Vec4,
    pub cascades: [Vec4; 2],
    pub cascade_heights: Vec4,
}

impl StageUniform {
    /// All but the lamps' grid and the sun's cascades. With `has_floor`, art covers the ground.
    pub(super) fn new(world: &World<'_>, view: &View, lens: &Lens, has_floor: bool) -> Self {
        let (camera, sun) = (&view.camera, world.daylight().sun);
        let per_pixel: Vec2 = view.picture_from_screen.row(1) / lens.eye.z;
        let floor = per_pixel.extend(-per_pixel.dot(lens.size) / 2.0);
        let lift = f32::from(camera.projection == Projection::Side);
        let nearness = camera.eye.distance(camera.target) / (lens.pixel * camera.zoom);
        let direction = sun.map_or(Vec3::Z, |sun| sun.shading_direction(camera.projection));
        Self {
            clip_from_view: lens.clip_from_view,
            eye: lens.eye,
            away: lens.away,
            right: lens.billboard[0].extend(lens.pixel),
            up: lens.billboard[1].extend(world.scene().time as f32),
            rays: lens.rays.map(|ray| ray.extend(0.0)),
            depth_scale: lens.depth_scale,
            floor_plane: if has_floor { floor } else { Vec3::Z * 1e9 }.extend(0.0),
            origins: lens.origin.extend(0.0),
            tiles: vec4(1.0, 1.0, lift, nearness),
            sun_direction: direction.extend(0.0),
            sun_color: sun.map_or(Vec3::ZERO, |sun| sun.power.min(Vec3::splat(64.0))).extend(0.0),
            ..Self::default()
        }
    }
}
