//! Which thing, or which handle, the pointer is over.

use eframe::egui::{Pos2, Rect};

use super::{
    Layout,
    grips::Grip,
    overlay::REACH,
    rehearsal::Prop,
    sight::{distance_to, holds},
    thing::Thing,
    tools::Kind,
};
use crate::{lens::Lens, work::Work};

/// What is under the pointer.
#[derive(Clone, Copy, PartialEq)]
pub enum Hit {
    Grip(usize, Grip),
    Prop(Prop),
    Thing(usize),
}

impl Layout {
    /// The handles, which only a lone selected thing has.
    pub(super) fn grips(&self, work: &Work, lens: &Lens) -> Vec<(Hit, Pos2)> {
        let ([alone], Kind::Select) = (&work.selection[..], self.tool) else { return Vec::new() };
        let Some(index) = self.things.iter().position(|it| it.address == *alone) else {
            return Vec::new();
        };
        self.things[index]
            .grips(lens)
            .into_iter()
            .map(|(grip, at)| (Hit::Grip(index, grip), at))
            .collect()
    }

    /// Handles come first, then markers, and then the smallest shape. To a drag, what is selected
    /// counts as the smallest.
    pub(super) fn hit(&self, work: &Work, lens: &Lens, at: Pos2, is_drag: bool) -> Option<Hit> {
        let props = self.rehearsal.props().map(|(prop, point)| (Hit::Prop(prop), lens.show(point)));
        let reach = |hit| {
            if hit == Hit::Prop(Prop::Figure) { REACH.max(11.0 * lens.unit()) } else { REACH }
        };
        let near = self
            .grips(work, lens)
            .into_iter()
            .chain(props)
            .filter(|it| it.1.distance(at) <= reach(it.0));
        if let Some((hit, _)) =
            near.min_by(|one, other| one.1.distance(at).total_cmp(&other.1.distance(at)))
        {
            return Some(hit);
        }
        let rank = |(index, thing): (usize, &Thing)| {
            let [low, high] =
                thing.rings().map(|ring| Vec::from_iter(ring.into_iter().map(|it| lens.show(it))));
            if low.is_empty() {
                let distance = lens.show(thing.anchor()).distance(at);
                return (distance <= REACH).then_some((0, distance, index));
            }
            let bounds = Rect::from_points(&low).union(Rect::from_points(&high));
            bounds.expand(REACH).contains(at).then_some(())?;
            let is_selected = work.selection.contains(&thing.address);
            let is_on_edge = || {
                low.iter()
                    .zip(low.iter().cycle().skip(1))
                    .any(|(a, b)| distance_to([*a, *b], at) < REACH / 2.0)
            };
            let is_within = || {
                thing
                    .faces()
                    .iter()
                    .any(|face| holds(&Vec::from_iter(face.iter().map(|&it| lens.show(it))), at))
            };
            // A sprite's own occluders leave it free to be dragged.
            let is_rider = !self.is_in_building && thing.address.depth() > 1;
            let is_hit = (!is_rider || is_selected) && is_within() || is_on_edge();
            // Nor does a floor that fills the view get in the way of selecting by a rectangle.
            let is_floor = is_drag
                && !is_selected
                && bounds.area() > lens.rect.area() / 3.0
                && !self.is_in_building;
            (is_hit && !is_floor).then_some((
                if is_drag && is_selected && !is_rider { 1 } else { 2 },
                bounds.area(),
                index,
            ))
        };
        let ranked = self.in_reach(work).filter_map(rank);
        ranked
            .min_by(|one, other| {
                one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)).then(other.2.cmp(&one.2))
            })
            .map(|it| Hit::Thing(it.2))
    }
}
