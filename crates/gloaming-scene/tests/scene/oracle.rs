//! A brute-force ray cast on the raw occluders, in double precision. It cuts a line wherever it
//! could meet a surface, and asks of the middle of each piece whether that is inside.

use gloaming_scene::{
    Occluder, Opening, Ridge, Roof, Scene, Shape,
    glam::{DVec2, DVec3, Vec2, Vec3, dvec2},
};

type Side = [DVec2; 2];

struct Body {
    occluder: Occluder,
    /// The outline or the chain, then the holes.
    rings: Vec<Vec<Side>>,
    heights: [f64; 2],
}

/// Bodies, gathered into the solids that they make.
pub struct Oracle(Vec<Vec<Body>>);

impl Body {
    fn new(occluder: &Occluder) -> Self {
        let turn = DVec2::from_angle(f64::from(occluder.rotation).to_radians());
        let place =
            |point: Vec2| turn.rotate(point.as_dvec2()) + occluder.position.truncate().as_dvec2();
        let line = |points: &[Vec2]| {
            points.windows(2).map(|pair| [place(pair[0]), place(pair[1])]).collect()
        };
        let ring = |points: &Vec<Vec2>| line(&[&points[..], &points[..1]].concat());
        let rings = match &occluder.shape {
            Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
                let signs = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
                vec![ring(&signs.map(|sign| Vec2::from(sign) * *size).to_vec())]
            }
            Shape::Cylinder { radius } if occluder.hollow => {
                let corner = |index: u8| Vec2::from_angle((f32::from(index) * 7.5).to_radians());
                vec![ring(&(0..48).map(|index| corner(index) * radius).collect())]
            }
            Shape::Cylinder { .. } => Vec::new(),
            Shape::Polygon { points, holes } => {
                [points].into_iter().chain(holes).map(ring).collect()
            }
            Shape::Chain { points } => vec![line(points)],
        };
        let z = f64::from(occluder.position.z);
        let heights = match occluder.height {
            Some(height) => [if z > 0.0 { z } else { -1e9 }, z + f64::from(height)],
            None => [-1e9, 1e9],
        };
        Self { occluder: occluder.clone(), rings, heights }
    }

    fn is_chain(&self) -> bool {
        matches!(self.occluder.shape, Shape::Chain { .. })
    }

    fn spans(&self, z: f64) -> bool {
        (self.heights[0]..=self.heights[1]).contains(&z)
    }

    fn holds(&self, point: DVec3) -> bool {
        let outside = point.truncate() + dvec2(12345.678, 9876.543);
        let within = |ring: &Vec<Side>| {
            ring.iter().filter_map(|&side| crossing(point.truncate(), outside, side)).count() % 2
                == 1
        };
        self.spans(point.z)
            && self.under_slopes(point).iter().all(|&depth| depth > 0.0)
            && match self.occluder.shape {
                Shape::Cylinder { radius } if !self.occluder.hollow => {
                    (point - self.occluder.position.as_dvec3()).truncate().length() < radius.into()
                }
                Shape::Chain { .. } => false,
                _ => within(&self.rings[0]) && !self.rings[1..].iter().any(within),
            }
    }

    /// A point in its own axes.
    fn local(&self, point: DVec3) -> DVec3 {
        let back = DVec2::from_angle(-f64::from(self.occluder.rotation).to_radians());
        let point = point - self.occluder.position.as_dvec3();
        back.rotate(point.truncate()).extend(point.z)
    }

    /// How far a point is in from the south, east, north and west slopes of a roof, on the level.
    fn under_slopes(&self, point: DVec3) -> Vec<f64> {
        let (Shape::Roof(roof), Some(height)) = (&self.occluder.shape, self.occluder.height) else {
            return Vec::new();
        };
        let (half, at) = (roof.size / 2.0, self.local(point));
        let hip = |half: f32| roof.hip.min(half);
        let slope = |half: f32| (half - roof.flat / 2.0).max(0.0);
        let run = match roof.ridge {
            Ridge::X => Vec2::new(hip(half.x), slope(half.y)),
            Ridge::Y => Vec2::new(slope(half.x), hip(half.y)),
        };
        let room = half.as_dvec2() - run.as_dvec2() * at.z / f64::from(height);
        vec![room.y + at.y, room.x - at.x, room.y - at.y, room.x + at.x]
    }

    /// Where the line meets the planes of a roof's slopes.
    fn slope_crossings(&self, from: DVec3, to: DVec3) -> Vec<f64> {
        let depths = self.under_slopes(from).into_iter().zip(self.under_slopes(to));
        depths.map(|(from, to)| from / (from - to)).collect()
    }

    /// Whether a point of its surface is in an opening. Those that are tested lie on one side of
    /// a box or a roof, or on a cylinder.
    fn is_open_at(&self, point: DVec3) -> bool {
        let at = self.local(point);
        let is_level = self.heights.iter().any(|z| (z - point.z).abs() < 1e-9);
        let is_open = |opening: &Opening| {
            let (middle, size) = (opening.position.as_dvec3(), opening.size.as_dvec2());
            let aside = match self.occluder.shape {
                Shape::Cylinder { radius } => {
                    middle.truncate().angle_to(at.truncate()) * f64::from(radius)
                }
                Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
                    let side = |depths: [f64; 4]| {
                        (0..4).min_by(|&a, &b| depths[a].abs().total_cmp(&depths[b].abs())).unwrap()
                    };
                    let half = size.as_dvec2() / 2.0;
                    let walls =
                        |at: DVec3| [half.y + at.y, half.x - at.x, half.y - at.y, half.x + at.x];
                    let slopes = self.under_slopes(point).try_into().ok().filter(|_| at.z > 0.0);
                    match side(slopes.unwrap_or(walls(at))) {
                        hit if hit != side(walls(middle)) => return false,
                        0 | 2 => at.x - middle.x,
                        _ => at.y - middle.y,
                    }
                }
                _ => unreachable!("no other shape is given openings"),
            };
            let is_door = f64::from(self.occluder.position.z) + middle.z <= 0.0;
            aside.abs() < size.x / 2.0 && at.z < middle.z + size.y && (is_door || at.z > middle.z)
        };
        !is_level && self.occluder.openings.iter().any(is_open)
    }

    /// Where the line meets its sides.
    fn crossings(&self, from: DVec2, to: DVec2) -> Vec<f64> {
        let (&Shape::Cylinder { radius }, false) = (&self.occluder.shape, self.occluder.hollow)
        else {
            return self
                .rings
                .iter()
                .flatten()
                .filter_map(|&side| crossing(from, to, side))
                .collect();
        };
        let (step, start) = (to - from, from - self.occluder.position.truncate().as_dvec2());
        let (a, b) = (step.length_squared(), start.dot(step));
        let root = (b * b - a * (start.length_squared() - f64::from(radius).powi(2))).sqrt();
        vec![(-b - root) / a, (-b + root) / a]
    }

    fn joins(&self, other: &Self) -> bool {
        let traits = |body: &Self| {
            let Occluder { self_shadow, penetration, color, mask, .. } = body.occluder;
            (
                body.heights,
                self_shadow,
                (self_shadow && color.to_linear() == Vec3::ZERO).then_some(penetration),
                color,
                mask,
            )
        };
        let run_together = |&[a, b]: &Side, &[c, d]: &Side| {
            let (forwards, length) = (b - a).normalize_and_length();
            let [c, d] = [c, d].map(|end| dvec2(forwards.dot(end - a), forwards.perp_dot(end - a)));
            c.y.abs().max(d.y.abs()) < 1e-3
                && c.x.max(d.x).min(length) - c.x.min(d.x).max(0.0) > 0.1
        };
        let mut sides = self.rings.iter().flatten();
        let is_alone = |body: &Self| {
            let is_roof = matches!(body.occluder.shape, Shape::Roof(_));
            body.is_chain() || body.occluder.hollow || is_roof && body.occluder.height.is_some()
        };
        !is_alone(self)
            && !is_alone(other)
            && traits(self) == traits(other)
            && sides
                .any(|one| other.rings.iter().flatten().any(|another| run_together(one, another)))
    }
}

/// How far along the line it crosses a side.
fn crossing(from: DVec2, to: DVec2, [a, b]: Side) -> Option<f64> {
    let across = (to - from).perp_dot(b - a);
    let shares = [(a - from).perp_dot(b - a) / across, (a - from).perp_dot(to - from) / across];
    shares.iter().all(|share| (0.0..1.0).contains(share)).then_some(shares[0])
}

impl Oracle {
    /// Of the occluders that block a mask.
    pub fn new(scene: &Scene, mask: u32, keep: impl Fn(&Occluder) -> bool) -> Self {
        let mut solids: Vec<Vec<Body>> = Vec::new();
        for (_, occluder) in scene.iter::<Occluder>() {
            if occluder.enabled && occluder.mask & mask != 0 && keep(occluder) {
                let body = Body::new(occluder);
                let joined =
                    solids.extract_if(.., |solid| solid.iter().any(|other| body.joins(other)));
                let mut solid: Vec<_> = joined.flatten().collect();
                solid.push(body);
                solids.push(solid);
            }
        }
        Self(solids)
    }

    pub fn visibility(&self, from: Vec3, to: Vec3) -> Vec3 {
        self.cast(from.as_dvec3(), from.as_dvec3(), to.as_dvec3())
    }

    /// Whether the answer is right for the line, or for one that is a hair's breadth away.
    pub fn allows(&self, from: Vec3, to: Vec3, answer: Vec3) -> bool {
        let nudges = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
        let mut nudged =
            nudges.into_iter().map(|nudge| self.visibility(from + nudge * 0.02, to + nudge * 0.02));
        nudged.any(|expected| expected.abs_diff_eq(answer, 0.01))
    }

    /// The mean over a grid of points on a disc that faces the point.
    pub fn soft_visibility(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        let (right, up) = (to - from).normalize().any_orthonormal_pair();
        let grid = (0..32 * 32).map(|at| (dvec2((at % 32).into(), (at / 32).into()) - 15.5) / 16.0);
        let disc = grid.filter(|at| at.length() < 1.0).map(|at| DVec2::from_angle(0.4).rotate(at));
        let starts: Vec<_> =
            disc.map(|at| from + (right * at.x + up * at.y) * f64::from(radius)).collect();
        starts.iter().map(|&start| self.cast(from, start, to)).sum::<Vec3>() / starts.len() as f32
    }

    fn cast(&self, middle: DVec3, from: DVec3, to: DVec3) -> Vec3 {
        self.0.iter().map(|solid| through(solid, middle, from, to)).product()
    }
}

fn through(solid: &[Body], middle: DVec3, from: DVec3, to: DVec3) -> Vec3 {
    let Body { occluder, heights, .. } = &solid[0];
    let glass = occluder.color.to_linear();
    let mut cuts: Vec<_> =
        solid.iter().flat_map(|body| body.crossings(from.truncate(), to.truncate())).collect();
    if solid[0].is_chain() {
        let count = cuts.iter().filter(|&&cut| solid[0].spans(from.lerp(to, cut).z)).count();
        return glass.powf(count as f32);
    }
    let caps = heights.map(|z| (z - from.z) / (to.z - from.z));
    cuts.extend(solid[0].slope_crossings(from, to));
    cuts.extend(caps.into_iter().chain([0.0, 1.0]));
    cuts.retain(|cut| (0.0..=1.0).contains(cut));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < 1e-5);
    let holds = |point: DVec3| solid.iter().any(|body| body.holds(point));
    if occluder.hollow {
        let inside = |from_cut: f64, to_cut: f64| holds(from.lerp(to, from_cut.midpoint(to_cut)));
        let crossings = cuts.windows(3).filter(|cuts| {
            inside(cuts[0], cuts[1]) != inside(cuts[1], cuts[2])
                && !solid[0].is_open_at(from.lerp(to, cuts[1]))
        });
        return glass.powf(crossings.count() as f32);
    }
    let (mut exits, mut entry) = (0, None);
    for piece in cuts.windows(2) {
        match holds(from.lerp(to, piece[0].midpoint(piece[1]))) {
            true => entry = entry.or(Some(piece[0])),
            false => exits += i32::from(entry.take().is_some()),
        }
    }
    if !occluder.self_shadow {
        return glass.powf((exits - i32::from(holds(middle))).max(0) as f32);
    }
    if holds(middle) && exits == 0 {
        return glass;
    }
    let shade = entry.map_or(0.0, |entry| {
        let is_roof = !solid[0].under_slopes(from).is_empty();
        match entry == 0.0 || glass != Vec3::ZERO || caps.contains(&entry) || is_roof {
            true => 1.0,
            false => ((1.0 - entry) * (to - from).truncate().length()
                / f64::from(occluder.penetration))
            .min(1.0),
        }
    });
    glass.powf(exits as f32) * Vec3::ONE.lerp(glass, shade as f32)
}
