//! The zones in each tile, as `add_zones` in WGSL reads them.

use gloaming_scene::{
    Zone,
    glam::{Vec2, Vec3},
    world::Edge,
};

use super::reach::Stage;
use crate::resources::{Record, floats};

/// Where a tile's known point is from its centre: off every line that a map's grid would draw.
const NUDGE: Vec2 = Vec2::new(0.0137, 0.0291);

/// Marks a tile that is wholly inside a zone, where the sky counts for nothing.
const COVERED: u32 = 1 << 31;

/// For each tile: the ambient of a zone that covers it, and how many borders it has, then each border.
pub(super) fn tile_lists(stage: &Stage<'_>, zones: &[&Zone]) -> Vec<Vec<Record>> {
    let start = |ambient: Vec3| floats(ambient.extend(0.0).to_array());
    let mut lists = vec![vec![Record::default()]; stage.receivers.tiles.len()];
    for zone in zones {
        let origin = stage.view.ground(zone.position);
        let edges: Vec<Edge> = Edge::ring(&zone.points).map(|edge| edge.moved(origin)).collect();
        let (ambient, blur) = (
            zone.ambient.to_linear().min(Vec3::splat(64.0)),
            zone.softness.max(stage.view.light_pixel()) / 2.0,
        );
        let bounds = gloaming_scene::Bounds::of(edges.iter().map(|edge| edge.a)).grown(blur);
        stage.receivers.visit(stage.view, bounds, |index, tile| {
            let (list, known) = (&mut lists[index as usize], tile.ground.center() + NUDGE);
            let inside = Edge::enclose(edges.iter().copied(), known);
            let reach = tile.ground.size().length() / 2.0 + NUDGE.length() + blur;
            let near = edges.iter().filter(|edge| edge.distance_squared(known) < reach * reach);
            let count = near.clone().count() as u32;
            if count > 0 {
                list[0][3] += 1;
                list.push(floats(ambient.extend(zone.softness).to_array()));
                list.push([known.x.to_bits(), known.y.to_bits(), inside.into(), count]);
                list.extend(
                    near.map(|edge| edge.moved(-known))
                        .map(|Edge { a, b }| floats([a.x, a.y, b.x, b.y])),
                );
            } else if inside {
                list.clear();
                list.push(start(ambient));
                list[0][3] = COVERED;
            }
        });
    }
    lists
}
