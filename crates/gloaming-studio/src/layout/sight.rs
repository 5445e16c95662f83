//! What is seen at a place in the window.

use eframe::egui::Pos2;
use glam::Vec3;

use super::thing::Thing;
use crate::lens::Lens;

/// The point of a solid thing that is seen at a place in the window, and that thing.
pub fn seen<'a>(
    things: impl Iterator<Item = &'a Thing>,
    lens: &Lens,
    at: Pos2,
) -> Option<(Vec3, &'a Thing)> {
    let (low, up) = (lens.under(at, 0.0), lens.under(at, 1.0) - lens.under(at, 0.0));
    let hit = |face: Vec<Vec3>| {
        let normal = (face[2] - face[0]).cross(face[face.len() - 1] - face[1]);
        let point = low + up * (face[0] - low).dot(normal) / up.dot(normal);
        let outline: Vec<_> = face.iter().map(|&corner| lens.show(corner)).collect();
        (point.is_finite() && holds(&outline, at)).then_some(point)
    };
    let hits = things
        .filter(|it| it.is_solid())
        .flat_map(|it| it.faces().into_iter().filter_map(hit).map(move |at| (at, it)));
    hits.max_by(|one, other| one.0.z.total_cmp(&other.0.z))
}

/// Whether a point is within an outline.
pub fn holds(outline: &[Pos2], at: Pos2) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Pos2, &Pos2)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides.filter(crosses).count() % 2 == 1
}

pub fn distance_to([start, end]: [Pos2; 2], at: Pos2) -> f32 {
    let along = (at - start).dot(end - start) / start.distance_sq(end).max(1e-9);
    at.distance(start.lerp(end, along.clamp(0.0, 1.0)))
}
