//! What lies in each direction from a lamp, so that most points need no line cast at all.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::{cast::slack, eye::Eye};
use crate::{
    Bounds, Handle, Occluder,
    world::{Edge, Form, Lamp, Solid, TOUCH, World, quarter_turns},
};

const SECTORS: usize = 64;
/// A sweep costs about as much as this many lines, so a lamp gets one after as many.
const WORTH_A_SWEEP: u32 = 48;
/// A solid's bit in [`Sector::solids`] is its number, or this, which stands for all the rest.
const LAST_BIT: usize = 63;

/// The sweeps of the lamps that have often been asked about since anything changed.
#[derive(Default)]
pub(crate) struct Sweeps {
    by_lamp: Vec<Slot>,
    used: Mutex<Vec<usize>>,
}

#[derive(Default)]
struct Slot {
    asked: AtomicU32,
    /// It was worth a sweep last time, so it gets one at once.
    was_busy: bool,
    sweep: OnceLock<Box<Sweep>>,
}

impl Sweeps {
    /// Starts afresh, for lamps whose indices go up to `last`.
    pub fn forget(&mut self, last: usize) {
        for index in self.used.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let slot = &mut self.by_lamp[index];
            *slot = Slot { was_busy: *slot.asked.get_mut() >= WORTH_A_SWEEP, ..Slot::default() };
        }
        self.by_lamp.resize_with(last + 1, Slot::default);
    }

    /// The sweep from a lamp's middle, once that is worth having.
    #[inline]
    pub(super) fn of(&self, world: &World<'_>, lamp: &Lamp) -> Option<&Sweep> {
        let index = lamp.handle.index();
        let Slot { asked, was_busy, sweep } = self.by_lamp.get(index)?;
        if asked.load(Relaxed) < WORTH_A_SWEEP {
            if asked.fetch_add(1, Relaxed) == 0 {
                self.used.lock().unwrap_or_else(PoisonError::into_inner).push(index);
            }
            was_busy.then_some(())?;
        }
        Some(
            sweep.get_or_init(|| {
                Box::new(Sweep::new(&Eye::of(world, lamp, Vec2::ZERO), lamp.reach()))
            }),
        )
    }
}

/// The ground round an eye, cut into sectors.
pub(super) struct Sweep {
    /// It holds for points up to this height.
    pub ceiling: f32,
    /// Every solid that is not hidden behind others, from near to far.
    pub solids: Vec<Handle<Occluder>>,
    /// What is nearer than this to an edge is left to a line cast.
    margin: f32,
    sectors: [Sector; SECTORS],
    /// The ends of edges that stop every line through them. The first stops none.
    edges: Vec<Vec4>,
}

#[derive(Clone, Copy)]
struct Sector {
    /// Up to this distance, nothing but `edges` stops a line.
    known: f32,
    /// Nothing past this is seen.
    dark: f32,
    /// Four indices, of 16 bits each.
    edges: u64,
    /// A bit for each solid that may matter.
    solids: u64,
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
    quarter_turns(direction) * (SECTORS / 4) as f32
}

#[inline]
fn wrapped(sector: i32) -> usize {
    sector as usize % SECTORS
}

impl Span {
    const ALL: Self = Self { from: 0.0, to: SECTORS as f32 - 0.5 };

    /// Of an edge that has the eye on its left.
    #[inline]
    fn of(edge: Edge) -> Self {
        let (from, turn) = (bearing(edge.a), SECTORS as f32);
        let width = bearing(edge.b) - from;
        let width =
            width + turn * (f32::from(width < -0.25 * turn) - f32::from(width > 0.75 * turn));
        Self { from: from + width.min(0.0), to: from + width.max(0.0) }
    }

    /// Wider by enough to take in what a line touches at a distance.
    #[inline]
    fn grown(self, slack: f32, distance: f32) -> Self {
        let margin = (slack / distance + 1e-5) * (SECTORS / 2) as f32;
        Self { from: self.from - margin, to: self.to + margin }
    }

    #[inline]
    fn touched(self) -> impl Iterator<Item = usize> {
        (self.from as i32..self.to as i32 + 1).map(wrapped)
    }

    #[inline]
    fn covered(self) -> impl Iterator<Item = usize> {
        ((self.from + 1.001) as i32..(self.to - 0.001) as i32).map(wrapped)
    }
}

impl Sweep {
    pub fn new(eye: &Eye<'_>, reach: f32) -> Self {
        let mut sweep = Self {
            ceiling: f32::INFINITY,
            solids: Vec::with_capacity(SECTORS / 2),
            margin: 4.0 * TOUCH + reach * 1e-5,
            sectors: [Sector { known: f32::INFINITY, dark: f32::INFINITY, edges: 0, solids: 0 };
                SECTORS],
            edges: Vec::with_capacity(SECTORS),
        };
        sweep.edges.push(Vec4::new(1e12, -1.0, 1e12, 1.0));
        let (position, mut found) = (eye.position(), Vec::with_capacity(SECTORS));
        let reach = reach + sweep.margin;
        let area = Bounds::around(position.truncate(), reach + position.length() * 1e-6);
        eye.world.solids_over(area, |solid| {
            let near = solid.extent.moved(eye.offset_to(solid)).distance_squared(Vec2::ZERO).sqrt();
            if near <= reach && eye.is_blocked_by(solid) {
                found.push((near, solid));
            }
        });
        // From near to far, so that most of what is hidden is known to be when its turn comes.
        found.sort_unstable_by_key(|(near, _)| near.to_bits());
        found.into_iter().for_each(|(near, solid)| sweep.add(eye, solid, near));
        sweep
    }

    fn add(&mut self, eye: &Eye<'_>, solid: &Solid, near: f32) {
        let offset = eye.offset_to(solid);
        let whole = match near > self.margin {
            true => Span::of(silhouette(solid.extent.moved(offset))).grown(slack(solid), near),
            false => Span::ALL,
        };
        if whole.touched().all(|sector| self.sectors[sector].dark < near) {
            return;
        }
        let bit = 1 << self.solids.len().min(LAST_BIT);
        self.solids.push(solid.handle);
        // Up to the ceiling, a wall stops every line that leaves it by a side.
        let is_wall = solid.is_opaque()
            && solid.bottom == f32::NEG_INFINITY
            && solid.top >= eye.at.z
            && solid.facets.is_empty()
            && !solid.hollow
            && !eye.is_inside(solid);
        let mut is_just_edges = is_wall && !solid.self_shadow;
        if is_wall {
            self.ceiling = self.ceiling.min(solid.top);
            is_just_edges &= self.add_wall(solid, offset);
        }
        let known = if is_just_edges { f32::INFINITY } else { near - self.margin };
        for sector in whole.touched() {
            let sector = &mut self.sectors[sector];
            (sector.known, sector.solids) = (sector.known.min(known), sector.solids | bit);
        }
    }

    /// Says whether the edges that were added are all of the wall's far side.
    fn add_wall(&mut self, solid: &Solid, offset: Vec2) -> bool {
        if let Form::Disc { radius } = solid.form {
            if offset.length() > radius + self.margin {
                let across = offset.normalize().perp() * radius;
                let chord = Edge { a: offset - across, b: offset + across };
                self.darken(Span::of(chord), offset.length() + radius);
            }
            return false;
        }
        let (mut is_whole, mut before) = (true, None::<(Vec2, Span, f32)>);
        for mut edge in solid.edges.iter().map(|edge| edge.moved(offset)) {
            let area = edge.a.perp_dot(edge.b);
            if area < 0.0 && solid.form == Form::Chain {
                edge = edge.reversed();
            } else if area < 0.0 {
                // A line may seem to leave by a near side that it almost follows.
                is_whole &= area < -TOUCH * (edge.b - edge.a).abs().element_sum();
                continue;
            }
            let near = edge.distance_squared(Vec2::ZERO).sqrt();
            if near <= self.margin || self.edges.len() > usize::from(u16::MAX) {
                is_whole = false;
                continue;
            }
            let span = Span::of(edge);
            self.add_edge(edge, span.grown(slack(solid), near), near - self.margin);
            let far = edge.a.length_squared().max(edge.b.length_squared()).sqrt();
            // The sector where two edges meet is covered by them between them.
            match before.filter(|before| before.0 == edge.a && area > 0.0) {
                Some((_, first, other)) => {
                    let from = span.from - (first.to - first.from).min(1.0);
                    self.darken(Span { from, ..span }, far.max(other));
                }
                None => self.darken(span, far),
            }
            before = (area > 0.0).then_some((edge.b, span, far));
        }
        is_whole
    }

    #[inline]
    fn add_edge(&mut self, edge: Edge, span: Span, near: f32) {
        let index = self.edges.len() as u64;
        self.edges.push(Vec4::new(edge.a.x, edge.a.y, edge.b.x, edge.b.y));
        for sector in span.touched() {
            let sector = &mut self.sectors[sector];
            let (matters, is_full) = (near <= sector.dark, sector.edges >> 48 != 0);
            sector.edges =
                if matters & !is_full { sector.edges << 16 | index } else { sector.edges };
            sector.known = sector.known.min(if is_full { near } else { f32::INFINITY });
        }
    }

    #[inline]
    fn darken(&mut self, span: Span, far: f32) {
        for sector in span.covered() {
            let dark = &mut self.sectors[sector].dark;
            *dark = dark.min(far + self.margin);
        }
    }

    /// The share of each channel of its lamp that reaches a point.
    #[inline]
    pub fn visibility(&self, world: &World<'_>, lamp: &Lamp, point: Vec3) -> Vec3 {
        let to = (point - lamp.light.position).truncate();
        let (sector, distance) = (&self.sectors[wrapped(bearing(to) as i32)], to.length());
        let edge = |shift: u32| self.edges[usize::from((sector.edges >> shift) as u16)];
        let Mat4 { x_axis: ax, y_axis: ay, z_axis: bx, w_axis: by } =
            Mat4::from_cols(edge(0), edge(16), edge(32), edge(48)).transpose();
        // For all four edges at once: how far the line is within their ends, and ends past them.
        let within = (ax * to.y - ay * to.x).min(by * to.x - bx * to.y);
        let past = (by - ay) * (to.x - ax) - (bx - ax) * (to.y - ay);
        let (aside, deep) = (
            Vec4::splat(self.margin * distance),
            ((bx - ax).abs() + (by - ay).abs()) * self.margin,
        );
        let is_dark = (within.cmpgt(aside) & past.cmpgt(deep)).any() | (distance > sector.dark);
        let is_clear = (within.cmplt(-aside) | past.cmplt(-deep)).all() & (distance < sector.known);
        if is_dark | is_clear {
            return Vec3::splat([1.0, 0.0][usize::from(is_dark)]);
        }
        self.cast(world, lamp, sector.solids, point)
    }

    #[inline(never)]
    fn cast(&self, world: &World<'_>, lamp: &Lamp, solids: u64, point: Vec3) -> Vec3 {
        let eye = Eye::of(world, lamp, Vec2::ZERO);
        if solids >> LAST_BIT != 0 {
            return eye.visibility(point, 0.0);
        }
        let rests = std::iter::successors(Some(solids), |rest| Some(rest & rest.wrapping_sub(1)));
        let handles = rests
            .take_while(|&rest| rest != 0)
            .map(|rest| self.solids[rest.trailing_zeros() as usize]);
        eye.cast(point).through(handles.filter_map(|solid| world.solid(solid)))
    }
}

/// The line between the outermost corners of a rectangle, as seen from the origin outside it.
#[inline]
fn silhouette(Bounds { min, max }: Bounds) -> Edge {
    let (east, west) = (min.x > 0.0, max.x < 0.0);
    let (north, south) = (min.y > 0.0, max.y < 0.0);
    let corner = |x: bool, y: bool| Vec2::select(glam::bvec2(x, y), max, min);
    Edge {
        a: corner(north | west & !south, west | south & !east),
        b: corner(south | west & !north, east | south & !west),
    }
}
