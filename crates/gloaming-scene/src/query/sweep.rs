//! What lies in each direction from a lamp, so that most points need no line cast at all.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use glam::{Vec2, Vec3};

use super::{cast::slack, eye::Eye};
use crate::{
    Bounds, Handle, Occluder,
    world::{Edge, Form, Lamp, Solid, TOUCH, World},
};

const SECTORS: usize = 128;
/// A sweep costs about as much as this many lines, so a lamp gets one after as many.
const WORTH_A_SWEEP: u32 = 24;
/// Distances are this much on the safe side.
const MARGIN: f32 = 4.0 * TOUCH;

/// The sweeps of the lamps that have often been asked about since anything changed.
#[derive(Default)]
pub(crate) struct Sweeps {
    by_lamp: Vec<Slot>,
    used: Mutex<Vec<usize>>,
}

#[derive(Default)]
struct Slot {
    asked: AtomicU32,
    sweep: OnceLock<Box<Sweep>>,
}

impl Sweeps {
    /// Starts afresh, for lamps whose indices go up to `last`.
    pub fn forget(&mut self, last: usize) {
        for index in self.used.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            self.by_lamp[index] = Slot::default();
        }
        self.by_lamp.resize_with(last + 1, Slot::default);
    }

    /// The sweep from a lamp's middle, once that is worth having.
    #[inline]
    pub(super) fn of(&self, world: &World<'_>, lamp: &Lamp) -> Option<&Sweep> {
        let index = lamp.handle.index();
        let Slot { asked, sweep } = self.by_lamp.get(index)?;
        if let Some(sweep) = sweep.get() {
            return Some(sweep);
        }
        let count = asked.fetch_add(1, Relaxed);
        if count == 0 {
            self.used.lock().unwrap_or_else(PoisonError::into_inner).push(index);
        }
        let make = || Box::new(Sweep::new(&Eye::of(world, lamp, Vec2::ZERO), lamp.reach()));
        (count >= WORTH_A_SWEEP).then(|| &**sweep.get_or_init(make))
    }
}

/// The ground round an eye, cut into sectors.
pub(super) struct Sweep {
    /// It holds for points up to this height.
    pub ceiling: f32,
    /// In each sector, everything is seen up to the first distance, and nothing past the second.
    limits: [[f32; 2]; SECTORS],
    /// Each sector's first link. 0 ends a list.
    heads: [u32; SECTORS],
    links: Vec<Link>,
}

/// A solid that may matter in a sector, from some distance on.
#[derive(Clone, Copy, Default)]
struct Link {
    solid: Handle<Occluder>,
    near: f32,
    next: u32,
}

/// The sectors from one direction counter-clockwise to another, as fractions.
#[derive(Clone, Copy)]
struct Span {
    from: f32,
    to: f32,
}

/// A direction's place among the sectors. It grows with the angle, a little unevenly.
#[inline]
fn bearing(direction: Vec2) -> f32 {
    let north = direction.y / direction.abs().element_sum().max(f32::MIN_POSITIVE);
    // A whole turn is added so that no margin makes it negative.
    (if direction.x < 0.0 { 7.0 - north } else { 5.0 + north }) * (SECTORS / 4) as f32
}

impl Span {
    const ALL: Self = Self { from: 0.0, to: SECTORS as f32 - 0.5 };

    /// Of an edge that has the eye on its left.
    #[inline]
    fn of(edge: Edge) -> Self {
        let (from, to, turn) = (bearing(edge.a), bearing(edge.b), SECTORS as f32);
        let width = to - from + if to < from { turn } else { 0.0 };
        Self { from, to: if width < 0.75 * turn { from + width } else { from } }
    }

    /// Wider by enough to take in what a line touches at a distance.
    #[inline]
    fn grown(self, slack: f32, distance: f32) -> Self {
        match distance > MARGIN {
            true => {
                let margin = (slack / distance + 1e-5) * (SECTORS / 2) as f32;
                Self { from: self.from - margin, to: self.to + margin }
            }
            false => Self::ALL,
        }
    }
}

impl Sweep {
    pub fn new(eye: &Eye<'_>, reach: f32) -> Self {
        let mut sweep = Self {
            ceiling: f32::INFINITY,
            limits: [[f32::INFINITY; 2]; SECTORS],
            heads: [0; SECTORS],
            links: Vec::with_capacity(2 * SECTORS),
        };
        let (position, mut found) = (eye.position(), Vec::with_capacity(SECTORS));
        let area = Bounds::around(position.truncate(), reach + MARGIN + position.length() * 1e-6);
        eye.world.solids_over(area, |solid| {
            let extent = solid.extent.moved(eye.offset_to(solid));
            let near = extent.distance_squared(Vec2::ZERO).sqrt();
            if near <= reach + MARGIN && eye.is_blocked_by(solid) {
                found.push((near, solid));
            }
        });
        // From near to far, so that most of what is hidden is known to be when its turn comes.
        found.sort_unstable_by_key(|(near, _)| near.to_bits());
        sweep.links.push(Link::default());
        found.into_iter().for_each(|(near, solid)| sweep.add(eye, solid, near));
        sweep
    }

    fn add(&mut self, eye: &Eye<'_>, solid: &Solid, near: f32) {
        let offset = eye.offset_to(solid);
        let round_extent = match near > MARGIN {
            true => Span::of(silhouette(solid.extent.moved(offset))).grown(slack(solid), near),
            false => Span::ALL,
        };
        let sectors = round_extent.from as usize..round_extent.to as usize + 1;
        if sectors.into_iter().all(|sector| self.limits[sector % SECTORS][1] < near) {
            return;
        }
        // Up to the ceiling, a wall stops exactly the lines that leave it by a side.
        let is_wall = solid.is_opaque()
            && solid.bottom == f32::NEG_INFINITY
            && solid.top >= eye.at.z
            && !eye.is_inside(solid);
        let is_simple = is_wall && !solid.self_shadow;
        if !is_simple || solid.form != Form::Polygon {
            self.list(solid, round_extent, near);
        }
        if !is_wall {
            return;
        }
        self.ceiling = self.ceiling.min(solid.top);
        if let Form::Disc { radius } = solid.form
            && offset.length() > radius + MARGIN
        {
            let across = offset.normalize().perp() * radius;
            self.darken(
                Span::of(Edge { a: offset - across, b: offset + across }),
                offset.length() + radius,
            );
        }
        let mut before: Option<(Vec2, Span, f32)> = None;
        // The first edge comes round again, to be joined to the last.
        for edge in solid.edges.iter().chain(solid.edges.first()) {
            let mut edge = edge.moved(offset);
            match edge.a.perp_dot(edge.b) < 0.0 {
                true if solid.form == Form::Chain => edge = edge.reversed(),
                // A line may seem to leave by an edge that it nearly follows.
                true if edge.a.perp_dot(edge.b) < -1e-5 * edge.a.length_squared() => continue,
                _ => {}
            }
            let (span, near) = (Span::of(edge), edge.distance_squared(Vec2::ZERO).sqrt());
            if is_simple && solid.form == Form::Polygon {
                self.list(solid, span.grown(slack(solid), near), near);
            }
            let far = edge.a.length_squared().max(edge.b.length_squared()).sqrt();
            if near > MARGIN {
                self.darken(span, far);
                if let Some((_, first, other)) = before.filter(|before| before.0 == edge.a) {
                    let from = span.from - (first.to - first.from).min(1.0);
                    self.darken(Span { from, to: span.to.min(span.from + 1.0) }, far.max(other));
                }
                before = Some((edge.b, span, far));
            }
        }
    }

    /// Notes that a solid may matter in every sector that the span touches.
    #[inline]
    fn list(&mut self, solid: &Solid, span: Span, near: f32) {
        let near = near - MARGIN;
        for sector in (span.from as usize..span.to as usize + 1).map(|sector| sector % SECTORS) {
            let ([clear, dark], head) = (&mut self.limits[sector], &mut self.heads[sector]);
            if near > *dark {
                continue;
            }
            *clear = clear.min(near);
            match &mut self.links[*head as usize] {
                link if link.solid == solid.handle => link.near = link.near.min(near),
                _ => {
                    let next = std::mem::replace(head, self.links.len() as u32);
                    self.links.push(Link { solid: solid.handle, near, next });
                }
            }
        }
    }

    /// Notes that nothing is seen past a distance in the sectors that the span wholly covers.
    #[inline]
    fn darken(&mut self, span: Span, far: f32) {
        for sector in (span.from + 1.001) as usize..(span.to - 0.001) as usize {
            let dark = &mut self.limits[sector % SECTORS][1];
            *dark = dark.min(far * 1.001 + MARGIN);
        }
    }

    /// The share of each channel of its lamp that reaches a point.
    #[inline]
    pub fn visibility(&self, world: &World<'_>, lamp: &Lamp, point: Vec3) -> Vec3 {
        let offset = (point - lamp.light.position).truncate();
        let (sector, distance) = (bearing(offset) as usize % SECTORS, offset.length());
        let [clear, dark] = self.limits[sector];
        if (distance < clear) | (distance > dark) {
            return Vec3::splat(f32::from(u8::from(distance <= dark)));
        }
        let near = self.links_of(sector).filter(|link| link.near <= distance);
        Eye::of(world, lamp, Vec2::ZERO)
            .cast(point)
            .through(near.filter_map(|link| world.solid(link.solid)))
    }

    #[inline]
    fn links_of(&self, sector: usize) -> impl Iterator<Item = &Link> {
        let follow = |index: u32| (index != 0).then(|| &self.links[index as usize]);
        std::iter::successors(follow(self.heads[sector]), move |link| follow(link.next))
    }

    /// Every solid that is not hidden behind others.
    pub fn solids(&self) -> Vec<Handle<Occluder>> {
        let mut solids: Vec<_> = self.links[1..].iter().map(|link| link.solid).collect();
        solids.dedup();
        solids
    }
}

/// The line between the outermost corners of a rectangle, as seen from the origin outside it.
#[inline]
fn silhouette(bounds: Bounds) -> Edge {
    let [first, rest @ ..] = bounds.corners();
    rest.into_iter().fold(Edge { a: first, b: first }, |edge, corner| Edge {
        a: if corner.perp_dot(edge.a) > 0.0 { corner } else { edge.a },
        b: if edge.b.perp_dot(corner) > 0.0 { corner } else { edge.b },
    })
}
