//! Where the roads and the open places are.

use gloaming_scene::glam::{Vec2, vec2};

use crate::{
    art::village::ground::{Patch, Plan},
    walker,
};

pub const TEMPLE: Vec2 = vec2(0.0, 66.0);
pub const WINDMILL: Vec2 = vec2(528.0, 128.0);
pub const POND: Patch = Patch::new(-432.0, -266.0, 150.0, 66.0);
pub const FIELD: Patch = Patch::new(570.0, 72.0, 100.0, 30.0);
pub const GARDEN: Patch = Patch::new(296.0, -282.0, 48.0, 36.0);

/// The half-width of each road, and the points that it passes.
const ROADS: [(f32, &[(f32, f32)]); 12] = [
    (21.0, &[(-690.0, 4.0), (-540.0, 30.0), (-360.0, 20.0), (-200.0, 14.0), (-100.0, 0.0)]),
    (21.0, &[(100.0, 0.0), (240.0, 20.0), (400.0, 20.0), (540.0, 4.0), (690.0, -6.0)]),
    (19.0, &[(0.0, -90.0), (-8.0, -170.0), (14.0, -270.0), (0.0, -400.0)]),
    (
        13.0,
        &[(0.0, -196.0), (-130.0, -182.0), (-270.0, -166.0), (-410.0, -176.0), (-560.0, -150.0)],
    ),
    (13.0, &[(0.0, -200.0), (130.0, -186.0), (280.0, -180.0), (400.0, -196.0), (504.0, -188.0)]),
    (10.0, &[(388.0, -190.0), (392.0, -90.0), (376.0, 10.0)]),
    (10.0, &[(430.0, 20.0), (442.0, 96.0), (484.0, 120.0), (528.0, 124.0)]),
    (8.0, &[(-408.0, 60.0), (-404.0, 30.0)]),
    (8.0, &[(252.0, 58.0), (250.0, 30.0)]),
    (8.0, &[(352.0, 64.0), (350.0, 30.0)]),
    (9.0, &[(128.0, 20.0), (140.0, 90.0), (150.0, 146.0)]),
    (9.0, &[(-530.0, 34.0), (-540.0, 60.0), (-544.0, 90.0)]),
];

pub fn ground(footings: Vec<Patch>) -> Plan {
    let road = |&(half, stops): &(f32, _)| walker::way(stops).into_iter().map(move |at| (at, half));
    Plan {
        roads: ROADS.iter().flat_map(road).collect(),
        square: Patch::new(0.0, -16.0, 158.0, 96.0),
        pond: POND,
        field: FIELD,
        garden: GARDEN,
        footings,
    }
}
