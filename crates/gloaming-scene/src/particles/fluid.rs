use std::collections::BTreeMap;

use glam::{UVec2, Vec2, uvec2};

use super::check_count;
use crate::{
    Bounds, Color,
    builders::setters,
    invalid::{self, Invalid},
    world::Edge,
};

/// Particles that the game moves, drawn as one body of water: a pool on the ground or, under the
/// side camera, a wave. It takes the light that falls where it is, and bends what is seen through it.
///
/// ```
/// use gloaming_scene::{Fluid, Scene, glam::vec2};
///
/// let mut scene = Scene::new();
/// let drops = (0..100).map(|drop| vec2((drop % 10) as f32, (drop / 10) as f32) * 8.0);
/// let pool = scene.add(Fluid::new(drops, 4.0));
/// scene.edit(pool, |pool| pool.points[0].x -= 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Fluid {
    /// The particles' middles. One that is not finite is left out.
    pub points: Vec<Vec2>,
    /// A particle's radius: half of the distance between neighbours at rest.
    pub radius: f32,
    /// Its height. Art that is higher hides it, and the rest is seen through it.
    pub z: f32,
    /// Its colour, and how much it hides of what is in it.
    pub color: Color,
    /// The light of its own that it shows besides. 1 is that of white light.
    pub glow: f32,
    /// The furthest that it shifts what is seen through it, in units.
    pub refraction: f32,
    /// How much its surface ripples as time passes, from 0 to 1.
    pub ripple: f32,
    /// How bright its rim and its highlights are, from 0 to 1.
    pub shine: f32,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for Fluid {
    fn default() -> Self {
        Self::new([], 4.0)
    }
}

impl Fluid {
    /// Clear blue water.
    pub fn new(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        Self {
            points: points.into_iter().collect(),
            radius,
            z: 0.0,
            color: Color::from_bytes([0x14, 0x74, 0xb8, 0x90]),
            glow: 0.0,
            refraction: 6.0,
            ripple: 0.3,
            shine: 0.7,
            visible: true,
        }
    }

    setters! { z: f32, color: Color, glow: f32, refraction: f32, ripple: f32, shine: f32, visible: bool }

    /// Adds particles at rest all over a polygon, unless that would make too many.
    pub fn fill(&mut self, outline: &[Vec2]) -> Result<(), Invalid> {
        self.validate()?;
        invalid::outline("fill", outline)?;
        let (area, step) = (Bounds::of(outline.iter().copied()), 2.0 * self.radius);
        let count = (area.size() / step).ceil().as_uvec2().max(UVec2::ONE);
        check_count(
            "fill",
            self.points.len().saturating_add(count.x.saturating_mul(count.y) as usize),
        )?;
        let cells = (0..count.y).flat_map(|row| (0..count.x).map(move |column| uvec2(column, row)));
        let middles = cells.map(|cell| area.min + (cell.as_vec2() + 0.5) * step);
        self.points.extend(middles.filter_map(|middle| settled(middle, self.radius, outline)));
        Ok(())
    }

    /// The mean place and the number of the particles in each square of a grid that has any. A
    /// fluid's glow lights nothing else, so put a lamp at each, as bright as its number. They then
    /// change smoothly as it flows.
    pub fn clumps(&self, spacing: f32) -> Vec<(Vec2, usize)> {
        let mut clumps = BTreeMap::<[i32; 2], (Vec2, usize)>::new();
        for &point in self.points.iter().filter(|point| point.is_finite()) {
            let square = (point / spacing).floor().as_ivec2();
            let (middle, count) = clumps.entry(square.into()).or_default();
            *count += 1;
            *middle += (point - *middle) / *count as f32;
        }
        clumps.into_values().collect()
    }

    /// Names the first field that breaks a rule. It does not look into the points.
    pub fn validate(&self) -> Result<(), Invalid> {
        check_count("points", self.points.len())?;
        invalid::positive("radius", self.radius)?;
        invalid::finite("z", [self.z])?;
        invalid::color("color", self.color)?;
        invalid::not_negative("glow", self.glow)?;
        invalid::not_negative("refraction", self.refraction)?;
        invalid::share("ripple", self.ripple)?;
        invalid::share("shine", self.shine)
    }
}

/// Where the particle of a cell goes, if any of the cell is within an outline. One on the border is
/// moved in, and the further the less of it was inside, so that the water's edge has no steps.
fn settled(middle: Vec2, radius: f32, outline: &[Vec2]) -> Option<Vec2> {
    let steps = Edge::ring(outline).map(|edge| edge.step_to(middle));
    let step =
        steps.min_by(|one, other| one.length_squared().total_cmp(&other.length_squared()))?;
    let is_inside = |point| Edge::enclose(Edge::ring(outline), point);
    let sign = if is_inside(middle) { 1.0 } else { -1.0 };
    let depth = step.length() * sign;
    if depth.abs() >= radius {
        return (depth > 0.0).then_some(middle);
    }
    let sunk = radius + 0.45 * (radius - depth);
    Some(middle - step + step.normalize_or_zero() * sign * sunk).filter(|&point| is_inside(point))
}
