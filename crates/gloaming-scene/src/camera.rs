//! Three spaces: the *world* (x east, y north, z up), the *picture* (right and up, in units of
//! art) and the *screen* (pixels right and down from the viewport's top-left corner).

use glam::{Mat2, Mat3, UVec2, Vec2, Vec3, uvec2, vec2, vec3};

use crate::{
    Bounds, Color, MAX_NUMBER, Projection,
    invalid::{self, Invalid},
    turn,
};

/// How far off the horizon is taken to be.
const HORIZON: f32 = 1e7;

/// What part of a scene is drawn, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The viewport's width and height in pixels.
    pub size: UVec2,
    /// The point on the ground that is drawn in the middle, except in perspective.
    pub center: Vec2,
    /// Pixels a unit. Multiply it by a window's scale factor. In perspective it magnifies instead.
    pub zoom: f32,
    /// Multiplies the zoom down the screen, for pixels that are not square. Below 0 the picture is
    /// upside down. Perspective has no use for it.
    pub stretch: f32,
    /// The camera turns counter-clockwise by this many degrees, so the picture turns clockwise.
    pub rotation: f32,
    /// How the world is flattened.
    pub projection: Projection,
    /// What shows where there is no art. It is not lit.
    pub background: Color,
    /// Whether art with a parallax factor follows it.
    pub parallax: bool,
    /// In perspective: where it looks from.
    pub eye: Vec3,
    /// In perspective: the point that is drawn in the middle.
    pub target: Vec3,
    /// In perspective: the angle from the bottom of the picture to its top, in degrees.
    pub fov: f32,
    /// Whether the edges of meshes are smoothed.
    pub antialias: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(640, 360)
    }
}

impl Camera {
    /// An oblique camera over the origin, at zoom 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height),
            center: Vec2::ZERO,
            zoom: 1.0,
            stretch: 1.0,
            rotation: 0.0,
            projection: Projection::Oblique,
            background: Color::TRANSPARENT,
            parallax: true,
            eye: vec3(0.0, -300.0, 300.0),
            target: Vec3::ZERO,
            fov: 45.0,
            antialias: true,
        }
    }

    /// Looks at a point on the ground.
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { center: vec2(x, y), ..self }
    }

    /// Looks in perspective from one point at another.
    pub fn looking(self, eye: Vec3, target: Vec3) -> Self {
        Self { eye, target, projection: Projection::Perspective, ..self }
    }

    /// Looks in perspective at `center` from the south and 45° up, from just so far that things
    /// there keep their size.
    pub fn in_perspective(self) -> Self {
        let target = self.center.extend(0.0);
        let distance = Self { zoom: 1.0, ..self }.focal_length().max(1.0);
        self.looking(target + vec3(0.0, -1.0, 1.0).normalize() * distance, target)
    }

    /// Looks in perspective at the middle of a box, along the same line as before, from just so far
    /// that all of it shows.
    pub fn framing(self, min: Vec3, max: Vec3) -> Self {
        let (axes, half) = (self.axes(), (max - min) / 2.0);
        let slopes = self.size.as_vec2().max(Vec2::ONE) / 2.0 / self.focal_length().max(1e-6);
        let sides = [axes.x_axis / slopes.x, axes.y_axis / slopes.y];
        let reaches = sides.into_iter().flat_map(|side| [side, -side]);
        let distance = reaches.map(|side| (side - axes.z_axis).abs().dot(half)).fold(0.0, f32::max);
        let target = min + half;
        self.looking(target - axes.z_axis * if distance > 0.0 { distance } else { 1.0 }, target)
    }

    /// Centres a part of the picture, and zooms until it just fits the viewport. Call it on each
    /// frame to suit any window. It does nothing if either has no size, or in perspective.
    pub fn fit(&mut self, area: Bounds) {
        let turned = Self { zoom: 1.0, ..*self }.screen_from_picture().abs() * area.size();
        let zoom = (self.size.as_vec2() / turned).min_element();
        if !area.is_empty() && zoom.is_normal() && !self.is_perspective() {
            self.center = self.projection.ground_from_picture(area.center());
            self.zoom = zoom;
        }
    }

    crate::builders::setters! {
        zoom: f32, rotation: f32, projection: Projection, background: Color, fov: f32,
        antialias: bool,
    }

    /// Names the first field that breaks a rule. A size of zero is allowed, and draws nothing.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("center", self.center.to_array())?;
        invalid::positive("zoom", self.zoom)?;
        invalid::require((1e-6..=1e6).contains(&self.zoom), "zoom", "must be from 1e-6 to 1e6")?;
        let fits = (1e-3..=1e3).contains(&self.stretch.abs());
        invalid::require(fits, "stretch", "must be from 0.001 to 1000, or as far below 0")?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::finite("eye", self.eye.to_array())?;
        invalid::finite("target", self.target.to_array())?;
        let has_line = !self.is_perspective() || self.eye.distance(self.target) >= 1e-6;
        invalid::require(has_line, "eye", "must not be at the `target`")?;
        invalid::require((0.1..=179.0).contains(&self.fov), "fov", "must be from 0.1 to 179")?;
        invalid::color("background", self.background)
    }

    /// Whether it has the perspective projection.
    #[inline]
    pub fn is_perspective(&self) -> bool {
        self.projection == Projection::Perspective
    }

    /// In perspective: the unit vectors to the picture's right, up it, and into it. Looking
    /// straight down, north is up.
    pub fn axes(&self) -> Mat3 {
        let forwards = (self.target - self.eye).normalize_or(Vec3::Y);
        let level = forwards.cross(Vec3::Z).normalize_or(Vec3::X);
        let (upright, Vec2 { x: cos, y: sin }) = (level.cross(forwards), turn(self.rotation));
        Mat3::from_cols(level * cos + upright * sin, upright * cos - level * sin, forwards)
    }

    /// In perspective: how far ahead of the eye a unit is drawn one pixel large.
    pub fn focal_length(&self) -> f32 {
        self.size.y as f32 / 2.0 / (self.fov / 2.0).to_radians().tan() * self.zoom
    }

    /// The points that are drawn at `screen`: one of them, and the unit vector along them away
    /// from the viewer. The point is the eye in perspective, and else on the ground.
    pub fn ray(&self, screen: Vec2) -> (Vec3, Vec3) {
        if !self.is_perspective() {
            let back = self.projection.picture_from_world(Vec3::Z);
            let along = self.projection.ground_from_picture(back).extend(-1.0);
            return (self.world_from_screen(screen, 0.0), along.normalize());
        }
        let aside = (screen - self.size.as_vec2() / 2.0) * vec2(1.0, -1.0);
        (self.eye, (self.axes() * aside.extend(self.focal_length())).normalize_or(Vec3::Y))
    }

    /// Turns a step in the picture into a step on the screen.
    pub fn screen_from_picture(&self) -> Mat2 {
        let Vec2 { x: cos, y: sin } = turn(self.rotation) * self.zoom;
        Mat2::from_cols(vec2(cos, sin * self.stretch), vec2(sin, -cos * self.stretch))
    }

    /// Where `center` is in the picture.
    pub fn picture_center(&self) -> Vec2 {
        self.projection.picture_from_world(self.center.extend(0.0))
    }

    /// Where a point is drawn. The first pixel's centre is (0.5, 0.5). What is behind the eye is
    /// put far outside the viewport.
    pub fn screen_from_world(&self, point: Vec3) -> Vec2 {
        if self.is_perspective() {
            let seen = self.axes().transpose() * (point - self.eye);
            let aside = match seen.z > 1e-6 {
                true => seen.truncate() / seen.z * self.focal_length(),
                false => seen.truncate().normalize_or(Vec2::NEG_Y) * MAX_NUMBER,
            };
            return aside * vec2(1.0, -1.0) + self.size.as_vec2() / 2.0;
        }
        let picture = self.projection.picture_from_world(point - self.center.extend(0.0));
        self.screen_from_picture() * picture + self.size.as_vec2() / 2.0
    }

    /// The point at height `z` that is drawn at `screen`. Past the horizon, it is one that lies
    /// far off that way.
    pub fn world_from_screen(&self, screen: Vec2, z: f32) -> Vec3 {
        if self.is_perspective() {
            let (eye, along) = self.ray(screen);
            let distance = Some((z - eye.z) / along.z).filter(|it| (0.0..HORIZON).contains(it));
            return (eye + along * distance.unwrap_or(HORIZON)).with_z(z);
        }
        let picture = self.screen_from_picture().inverse() * (screen - self.size.as_vec2() / 2.0);
        let rise = self.projection.picture_from_world(Vec3::Z * z);
        (self.center + self.projection.ground_from_picture(picture - rise)).extend(z)
    }

    /// The part of the picture that is in view, measured from [`Self::picture_center`].
    pub fn view(&self) -> Bounds {
        let picture_from_screen = self.screen_from_picture().inverse();
        let half = self.size.as_vec2() / 2.0;
        Bounds::of(Bounds { min: -half, max: half }.corners().map(|at| picture_from_screen * at))
    }
}
