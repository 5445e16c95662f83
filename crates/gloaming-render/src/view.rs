//! What a frame sees. Everything that goes to the GPU is measured from the view's centre, so that
//! a scene far from the origin loses no precision.

use bytemuck::{Pod, Zeroable};
use gloaming_scene::{
    Bounds, Camera, Scene,
    glam::{DVec2, Mat2, UVec2, Vec2, Vec3, Vec4, vec2},
};

/// The side of a tile of the light map, in its pixels.
pub(crate) const TILE: u32 = 16;
/// Edges of light are smoothed over this much of a pixel: enough to hide steps, and still crisp.
const SMOOTHING: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub camera: Camera,
    /// In pixels. A large picture is drawn in pieces, so this may be less than the camera's.
    pub size: UVec2,
    /// The part of the picture that is in view.
    pub area: Bounds,
    pub screen_from_picture: Mat2,
    pub picture_from_screen: Mat2,
    /// Screen pixels for each pixel of the light map.
    pub light_step: u32,
    pub snap: bool,
    /// From the camera's centre to the piece's.
    pub shift: Vec2,
    /// The piece's first pixel.
    pub corner: UVec2,
    /// The units in a pixel, where the zoom does not say.
    pub pixel: Option<f32>,
}

impl View {
    /// The piece of the camera's picture that starts at the pixel `corner`.
    pub fn new(camera: &Camera, corner: UVec2, size: UVec2, light_step: u32, snap: bool) -> Self {
        // In perspective the target is the centre, and art has no grid of pixels.
        let (camera, light_step, snap) = match camera.is_perspective() {
            true => {
                (&Camera { center: camera.target.truncate(), parallax: false, ..*camera }, 1, false)
            }
            false => (camera, light_step, snap),
        };
        let screen_from_picture = camera.screen_from_picture();
        let picture_from_screen = screen_from_picture.inverse();
        let half = size.as_vec2() / 2.0;
        let shift = picture_from_screen * (corner.as_vec2() + half - camera.size.as_vec2() / 2.0);
        let shift = if camera.is_perspective() { Vec2::ZERO } else { shift };
        let area = Camera { size, ..*camera }.view();
        Self {
            camera: *camera,
            size,
            area,
            screen_from_picture,
            picture_from_screen,
            light_step,
            snap,
            shift,
            corner,
            pixel: None,
        }
    }

    /// A height that only a stray value passes. What does must not cost the rest its precision.
    pub fn tallest(&self) -> f32 {
        let Camera { eye, target, .. } = self.camera;
        let away = if self.camera.is_perspective() { eye.distance(target) } else { 0.0 };
        (16.0 * self.area.size().max_element().max(away)).max(65_536.0)
    }

    pub fn north_per_up(&self) -> f32 {
        1.0 / self.camera.projection.up_per_north()
    }

    /// Where a point of the world is drawn, from the view's centre.
    #[inline]
    pub fn picture(&self, world: Vec3) -> Vec2 {
        self.camera.projection.picture_from_world(world - self.camera.center.extend(0.0))
            - self.shift
    }

    /// A point of the world's ground, from the view's centre.
    #[inline]
    pub fn ground(&self, world: Vec2) -> Vec2 {
        world - self.camera.center - self.camera.projection.ground_from_picture(self.shift)
    }

    /// The ground that is drawn in a part of the picture.
    #[inline]
    pub fn ground_under(&self, picture: Bounds) -> Bounds {
        let scale = vec2(1.0, self.north_per_up());
        Bounds { min: picture.min * scale, max: picture.max * scale }
    }

    /// A part of the world that holds `ground`, which is measured from the view's centre.
    pub fn in_world(&self, ground: Bounds) -> Bounds {
        let center = -self.ground(Vec2::ZERO);
        ground.moved(center).grown(center.abs().max_element() * 1e-6)
    }

    /// The part of the screen that holds a part of the picture.
    #[inline]
    pub fn on_screen(&self, picture: Bounds) -> Bounds {
        let center = self.screen_from_picture * picture.center() + self.size.as_vec2() / 2.0;
        let half = self.screen_from_picture.abs() * picture.size() / 2.0;
        Bounds { min: center - half, max: center + half }
    }

    /// The light map's width and height in pixels.
    pub fn light_size(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(self.light_step))
    }

    /// How many tiles it has across and down.
    pub fn tiles(&self) -> UVec2 {
        self.light_size().map(|side| side.div_ceil(TILE))
    }

    /// The width over which edges of light are smoothed, in units.
    pub fn light_pixel(&self) -> f32 {
        if self.snap {
            1e-3
        } else {
            SMOOTHING * self.pixel.unwrap_or(self.light_step as f32 / self.camera.zoom)
        }
    }
}

/// `Frame` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct FrameUniform {
    pub screen_from_picture: [f32; 4],
    pub picture_from_screen: [f32; 4],
    pub background: [f32; 4],
    pub ambient: Vec3,
    pub north_per_up: f32,
    pub size: Vec2,
    pub target_origin: Vec2,
    pub grid_phase: Vec2,
    pub dither_phase: Vec2,
    pub depth_from_foot: Vec2,
    pub light_step: f32,
    pub light_pixel: f32,
    pub bands: f32,
    pub band_dither: f32,
    pub tiles_across: f32,
    pub atlas_side: f32,
    pub painterly: [[u8; 4]; 4],
    pub over_host: f32,
    pub padding: [f32; 3],
}

impl FrameUniform {
    pub fn new(
        scene: &Scene,
        view: &View,
        target_origin: UVec2,
        depth_from_foot: Vec2,
        atlas_side: u32,
    ) -> Self {
        let center = view.camera.picture_center().as_dvec2();
        let corner =
            view.screen_from_picture.as_dmat2() * center - view.camera.size.as_dvec2() / 2.0;
        let phase = |at: DVec2| at.map(|part| part.rem_euclid(64.0)).as_vec2();
        let roots = |color: gloaming_scene::Color| {
            color.to_linear().extend(0.0).to_array().map(|part| (part.sqrt() * 255.0 + 0.5) as u8)
        };
        let background = view.camera.background.to_vec4().min(Vec4::ONE);
        Self {
            screen_from_picture: view.screen_from_picture.to_cols_array(),
            picture_from_screen: view.picture_from_screen.to_cols_array(),
            background: (background.truncate() * background.w).extend(background.w).to_array(),
            ambient: scene.ambient().to_linear().min(Vec3::splat(64.0)),
            north_per_up: view.north_per_up(),
            size: view.size.as_vec2(),
            target_origin: target_origin.as_vec2(),
            grid_phase: phase(center + view.shift.as_dvec2()),
            dither_phase: phase((corner + 0.25).floor() + view.corner.as_dvec2()),
            depth_from_foot,
            light_step: view.light_step as f32,
            light_pixel: view.light_pixel(),
            bands: scene.pixel_art.bands as f32,
            band_dither: scene.pixel_art.dither,
            tiles_across: view.tiles().x as f32,
            atlas_side: atlas_side as f32,
            painterly: [roots(scene.painterly.shade), roots(scene.painterly.light), [0; 4], [0; 4]],
            ..Zeroable::zeroed()
        }
    }
}
