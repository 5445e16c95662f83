//! Any camera as a matrix, and what lies within one's sight.

use gloaming_scene::{
    Bounds, Bounds3,
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec4},
};

use crate::{resources::Patch, view::View};

/// Nothing is drawn nearer to the eye than this share of the way to its target.
const NEAR: f32 = 1.0 / 256.0;
/// Nor need that be further than this, in units.
const FURTHEST_NEAR: f32 = 2.0;

/// The planes that bound what a matrix draws, apart from its depth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frustum([Vec4; 5]);

impl Frustum {
    pub fn new(clip_from_view: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_view.row(row));
        Self([w + x, w - x, w + y, w - y, w])
    }

    /// Whether any of a box may be within it.
    #[inline]
    pub fn touches(&self, bounds: Bounds3) -> bool {
        let (center, half) = (bounds.center().extend(1.0), bounds.size() / 2.0);
        self.0.iter().all(|plane| plane.dot(center) + plane.truncate().abs().dot(half) >= 0.0)
    }
}

/// A view, as meshes need it. Places are measured from the ground at its centre.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lens {
    pub clip_from_view: Mat4,
    pub frustum: Frustum,
    /// Where the view's centre is in the world.
    pub origin: Vec3,
    /// With a w of 0, the direction to the viewer.
    pub eye: Vec4,
    /// Gives a place's distance along the view.
    pub away: Vec4,
    /// The steps that are drawn one unit right and one unit up.
    pub billboard: [Vec3; 2],
    /// The ray through the screen's corner, and what a pixel right and a pixel down add to it.
    pub rays: [Vec3; 3],
    /// The units in a pixel: in perspective, one unit from the eye.
    pub pixel: f32,
    /// Turns a depth into a distance, as (x depth + y) / (z depth + w).
    pub depth_scale: Vec4,
    pub size: Vec2,
    /// Under a flat camera: gives what `depth_from_foot` takes.
    foot: Vec4,
}

impl Lens {
    pub fn new(view: &View) -> Self {
        let origin = -view.ground(Vec2::ZERO).extend(0.0);
        let mut lens = Self { origin, size: view.size.as_vec2(), ..Self::default() };
        if view.camera.is_perspective() {
            lens.look(view);
        } else {
            lens.flatten(view);
        }
        Self { frustum: Frustum::new(lens.clip_from_view), ..lens }
    }

    fn look(&mut self, view: &View) {
        let (camera, half) = (&view.camera, self.size / 2.0);
        let (axes, focal, eye) = (camera.axes(), camera.focal_length(), camera.eye - self.origin);
        let along = |axis: Vec3| axis.extend(-axis.dot(eye));
        let near = (camera.eye.distance(camera.target) * NEAR).min(FURTHEST_NEAR);
        // A piece of a large picture looks off to one side.
        let aside = (view.corner.as_vec2() + half - camera.size.as_vec2() / 2.0) * vec2(1.0, -1.0);
        let w = along(axes.z_axis);
        let x = (along(axes.x_axis) * focal - w * aside.x) / half.x;
        let y = (along(axes.y_axis) * focal - w * aside.y) / half.y;
        self.clip_from_view = Mat4::from_cols(x, y, w - Vec4::W * near, w).transpose();
        (self.eye, self.away, self.pixel) = (eye.extend(1.0), w, focal.recip());
        self.billboard = [axes.x_axis, axes.y_axis];
        let corner = axes * ((aside + half * vec2(-1.0, 1.0)) / focal).extend(1.0);
        self.rays = [corner, axes.x_axis / focal, -axes.y_axis / focal];
        self.depth_scale = vec4(0.0, near, -1.0, 1.0);
    }

    fn flatten(&mut self, view: &View) {
        let projection = view.camera.projection;
        let up = Vec3::AXES.map(|axis| projection.picture_from_world(axis).y);
        let up = Vec3::from_array(up);
        let clip = |picture: Vec2| view.screen_from_picture * picture / self.size * vec2(2.0, -2.0);
        let column = |picture: Vec2| clip(picture).extend(0.0).extend(0.0);
        let [x, y, z] = [Vec2::X, Vec2::Y * up.y, Vec2::Y * up.z].map(column);
        self.clip_from_view = Mat4::from_cols(x, y, z, Vec4::W);
        let (_, ray) = view.camera.ray(Vec2::ZERO);
        self.foot = (up - Vec3::Z).extend(0.0);
        (self.eye, self.away) = (-ray.extend(0.0), self.foot / -ray.z);
        self.billboard = [Vec3::X, up / up.length_squared()];
        (self.rays, self.pixel) = ([ray, Vec3::ZERO, Vec3::ZERO], view.camera.zoom.recip());
    }

    pub fn is_perspective(&self) -> bool {
        self.eye.w > 0.0
    }

    /// Under a flat camera, makes depths the same as the art's.
    pub fn share_depth(&mut self, depth_from_foot: Vec2) {
        if self.is_perspective() {
            return;
        }
        let mut rows = self.clip_from_view.transpose();
        rows.z_axis = self.foot * depth_from_foot.x + Vec4::W * depth_from_foot.y;
        self.clip_from_view = rows.transpose();
        let per_depth = self.eye.z.recip() / depth_from_foot.x;
        self.depth_scale = vec4(per_depth, -depth_from_foot.y * per_depth, 0.0, 1.0);
    }

    /// The least and the greatest distance of a box along the view.
    #[inline]
    pub fn distances(&self, bounds: Bounds3) -> (f32, f32) {
        span(self.away, bounds)
    }

    /// A box of the world, measured from the view's centre.
    #[inline]
    pub fn relative(&self, bounds: Bounds3) -> Bounds3 {
        Bounds3 { min: bounds.min - self.origin, max: bounds.max - self.origin }
    }

    /// The part of the screen that holds a box.
    pub fn on_screen(&self, bounds: Bounds3) -> Bounds {
        let whole = Bounds { min: Vec2::ZERO, max: self.size };
        if self.is_perspective() && self.distances(bounds).0 <= 0.0 {
            return whole;
        }
        let screen = |corner| {
            let clip = self.clip_from_view.project_point3(corner).truncate();
            (clip * vec2(0.5, -0.5) + 0.5) * self.size
        };
        Bounds::of(bounds.corners().map(screen)).grown(1.0).intersection(whole)
    }

    /// Whole pixels that hold a part of the screen. Their size is rounded up to `step`, so that it
    /// seldom changes.
    pub fn patch(&self, screen: Bounds, step: u32) -> Patch {
        let (whole, origin) = (self.size.as_uvec2(), screen.min.as_uvec2() & !1);
        let size = screen.max.ceil().as_uvec2().saturating_sub(origin);
        let size = size.map(|side| side.max(1).next_multiple_of(step)).min(whole);
        Patch { origin: origin.min(whole - size), size }
    }

    /// The ground under what is in view between two heights, and in perspective no further than `far`.
    pub fn ground(&self, view: &View, (low, high): (f32, f32), far: f32) -> Bounds {
        if !self.is_perspective() {
            let lift = self.foot.z + 1.0;
            let at = |z: f32| view.area.moved(Vec2::NEG_Y * z * lift);
            return view.ground_under(at(low).union(at(high)));
        }
        let eye = self.eye.truncate();
        let [start, right, down] = self.rays;
        let corners = Bounds { min: Vec2::ZERO, max: self.size }.corners();
        let ends = corners.map(|at| eye + (start + right * at.x + down * at.y) * far);
        let edges = (0..4).flat_map(|at| [(eye, ends[at]), (ends[at], ends[(at + 1) % 4])]);
        let between = |(a, b): (Vec3, Vec3)| {
            let [from, to] = [a, b].map(|end| end.z.max(low).min(high));
            let cut = |end: Vec3, z: f32| match z == end.z {
                true => end.truncate(),
                false => a.lerp(b, (z - a.z) / (b.z - a.z)).truncate(),
            };
            (a.z.max(b.z) >= low && a.z.min(b.z) <= high).then(|| [cut(a, from), cut(b, to)])
        };
        Bounds::of(edges.filter_map(between).flatten())
    }
}

/// The least and the greatest that a linear function is in a box.
#[inline]
fn span(function: Vec4, bounds: Bounds3) -> (f32, f32) {
    let middle = function.dot(bounds.center().extend(1.0));
    let reach = function.truncate().abs().dot(bounds.size()) / 2.0;
    (middle - reach, middle + reach)
}
