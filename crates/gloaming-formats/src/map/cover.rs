//! Which occluder a part of the picture is drawn over.

use glam::{Vec2, vec2};
use gloaming_scene::{
    Bounds, Handle, Occluder, Projection,
    world::{Form, Solid, World},
};

/// How art stands: on a foot in the picture, up to a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub foot: f32,
    pub height: f32,
    pub occluder: Option<Handle<Occluder>>,
}

/// The fixed occluders that stand on the ground.
pub struct Footprints<'a> {
    pub world: &'a World<'a>,
    pub projection: Projection,
}

impl Footprints<'_> {
    /// Visits those whose bounds touch a part of the picture, with their bounds in the picture.
    pub fn over(&self, area: Bounds, mut visit: impl FnMut(&Solid, Bounds)) {
        let squash = vec2(1.0, self.projection.up_per_north());
        self.world.solids_over(
            Bounds { min: area.min / squash, max: area.max / squash },
            |solid| {
                if solid.attach.is_none() && solid.bottom <= 0.0 && solid.top > 0.0 {
                    let bounds = solid.bounds();
                    visit(solid, Bounds { min: bounds.min * squash, max: bounds.max * squash });
                }
            },
        );
    }

    pub fn any_over(&self, area: Bounds) -> bool {
        let mut found = false;
        self.over(area, |_, _| found = true);
        found
    }

    /// The wall of art that fills `area`, if it covers an occluder.
    pub fn wall_under(&self, area: Bounds) -> Option<Wall> {
        let mut wall = None;
        self.over(area, |solid, bounds| self.cover(solid, bounds, area, &mut wall));
        wall
    }

    /// Stands `wall` on a solid, if `area` covers that and has none further south.
    pub fn cover(&self, solid: &Solid, bounds: Bounds, area: Bounds, wall: &mut Option<Wall>) {
        let common = bounds.intersection(area);
        // A shape that was drawn a little too large does not claim the next cell.
        let least = (area.size() / 4.0).min(bounds.size() / 2.0);
        if common.size().cmplt(least).any()
            || wall.is_some_and(|wall| {
                (wall.foot, wall.occluder) <= (common.min.y, Some(solid.handle))
            })
        {
            return;
        }
        let local = |point: Vec2| self.projection.ground_from_picture(point) - solid.origin;
        let mut samples =
            [0.5, 0.2, 0.8].into_iter().flat_map(|y| [0.5, 0.2, 0.8].map(|x| vec2(x, y)));
        let covers = match solid.form {
            // A line on the side between two cells belongs to the one north or east of it.
            Form::Chain => {
                common.min.cmplt(area.max).all()
                    && solid.edges.iter().any(|edge| {
                        edge.distance_squared(local(area.center()))
                            <= (area.size().min_element() / 2.0).powi(2)
                    })
            }
            _ => samples.any(|share| solid.holds(local(common.min + common.size() * share))),
        };
        if covers {
            *wall =
                Some(Wall { foot: common.min.y, height: solid.top, occluder: Some(solid.handle) });
        }
    }
}
