//! Outlines to paint, in pixels right of and *down* from a canvas's origin, as in SVG.

use std::f32::consts::{PI, TAU};

use gloaming_scene::glam::{FloatExt, Vec2, vec2};
use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke};

use super::Dice;

/// An outline, or nothing if it has no size.
#[derive(Clone)]
pub struct Shape(pub(super) Option<Path>);

/// Reads SVG path data, as far as its first error, as browsers do.
impl From<&str> for Shape {
    fn from(data: &str) -> Self {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
            match segment {
                Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                Segment::Quadratic { x1, y1, x, y } => {
                    path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
                }
                Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
                }
                Segment::ClosePath => path.close(),
            }
        }
        Self(path.finish())
    }
}

impl Shape {
    /// A pen's stroke along the outline.
    pub fn stroked(self, width: f32) -> Self {
        let pen = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        Self(self.0.and_then(|path| path.stroke(&pen, 1.0)))
    }
}

fn trace(points: impl IntoIterator<Item = Vec2>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for Vec2 { x, y } in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

/// A closed outline through points.
pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Shape {
    let mut path = trace(points);
    path.close();
    Shape(path.finish())
}

/// A stroke through points.
pub fn polyline(points: impl IntoIterator<Item = Vec2>, width: f32) -> Shape {
    Shape(trace(points).finish()).stroked(width)
}

/// A stroke along SVG path data.
pub fn line(data: &str, width: f32) -> Shape {
    Shape::from(data).stroked(width)
}

/// A rectangle.
pub fn rect(left: f32, top: f32, width: f32, height: f32) -> Shape {
    Shape(tiny_skia::Rect::from_xywh(left, top, width, height).map(PathBuilder::from_rect))
}

/// An ellipse, from its two radii.
pub fn oval(center: impl Into<Vec2>, across: f32, down: f32) -> Shape {
    let Vec2 { x, y } = center.into();
    let bounds = tiny_skia::Rect::from_ltrb(x - across, y - down, x + across, y + down);
    Shape(bounds.and_then(PathBuilder::from_oval))
}

/// A filled circle.
pub fn disc(center: impl Into<Vec2>, radius: f32) -> Shape {
    oval(center, radius, radius)
}

/// An uneven oval with straight sides.
pub fn lump(center: Vec2, radii: Vec2, corners: u32, dice: &mut Dice) -> Shape {
    let start = dice.range(0.0, TAU);
    polygon((0..corners).map(|corner| {
        let angle = start + (corner as f32 + dice.spread(0.3)) * TAU / corners as f32;
        center + Vec2::from_angle(angle) * radii * dice.range(0.85, 1.1)
    }))
}

/// A rectangle with chipped corners and worn sides.
pub fn block(corner: Vec2, size: Vec2, wear: f32, dice: &mut Dice) -> Shape {
    worn([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| corner + unit * size), wear, dice)
}

/// As [`block`], from any four corners in clockwise order.
pub fn worn(corners: [Vec2; 4], wear: f32, dice: &mut Dice) -> Shape {
    polygon((0..4).flat_map(|side| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let along = (to - from).normalize();
        let mut chip = || along * wear * (0.6 + 2.5 * dice.range(0.0, 1.0).powi(4));
        [from + chip(), from.lerp(to, 0.35), from.lerp(to, 0.65), to - chip()]
            .map(|point| point + along.perp() * dice.range(0.0, wear * 0.45))
    }))
}

/// A pointed leaf from `base`, along `reach`.
pub fn leaf(base: Vec2, reach: Vec2, width: f32) -> Shape {
    let (belly, side) = (base + reach * 0.42, reach.perp().normalize_or_zero() * width);
    let mut path = trace([base]);
    for (control, end) in [(belly + side, base + reach), (belly - side, base)] {
        path.quad_to(control.x, control.y, end.x, end.y);
    }
    Shape(path.finish())
}

/// A point on the curve that leaves the first of three for the second, and ends on the third.
pub fn along([from, bend, to]: [Vec2; 3], t: f32) -> Vec2 {
    from.lerp(bend, t).lerp(bend.lerp(to, t), t)
}

/// A curve whose half-width is `width(t)`.
pub fn ribbon(curve: [Vec2; 3], width: impl Fn(f32) -> f32) -> Shape {
    let steps = (curve[0].distance(curve[2]) / 5.0).clamp(4.0, 24.0) as u32;
    let edge = |step: u32, side: f32| {
        let t = step as f32 / steps as f32;
        let heading = (curve[1] - curve[0]).lerp(curve[2] - curve[1], t).normalize_or_zero();
        along(curve, t) + heading.perp() * side * width(t)
    };
    let (left, right) = ((0..=steps).map(|step| edge(step, 1.0)), (0..=steps).rev());
    polygon(left.chain(right.map(|step| edge(step, -1.0))))
}

/// A curve that tapers from one half-width to another.
pub fn limb(curve: [Vec2; 3], from: f32, to: f32) -> Shape {
    ribbon(curve, |t| from.lerp(to, t))
}

/// A brush stroke that is pointed at both ends.
pub fn streak(curve: [Vec2; 3], width: f32) -> Shape {
    ribbon(curve, |t| width * (t * PI).sin())
}

/// A blade of grass, whose tip leans over.
pub fn blade(root: Vec2, lean: f32, height: f32, width: f32) -> Shape {
    limb([root, root + vec2(lean * 0.15, -height * 0.7), root + vec2(lean, -height)], width, 0.1)
}
