//! Joins solids that share an edge into groups, and buries the sides that lie within a group.
//! Each solid keeps its own outline, so a change redoes only its neighbours.

use std::ops::ControlFlow;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;
use slotmap::{DefaultKey, SecondaryMap};
use smallvec::SmallVec;

use super::{Edge, Form, Solid, index::Index, kinematics::Kinematics, solid::Edges};
use crate::{
    Bounds, Handle, Occluder,
    world::{rank_of, sort_by_rank},
};

/// Things nearer than this touch.
pub(crate) const TOUCH: f32 = 0.01;

#[derive(Default)]
pub(super) struct Solids {
    all: SecondaryMap<DefaultKey, Solid>,
    index: Index<Occluder>,
    /// Placed since the last weld.
    fresh: Vec<Handle<Occluder>>,
    /// Gained or lost a neighbour since the last weld.
    stale: Vec<Handle<Occluder>>,
    /// May have other sides buried than at the last weld.
    uncovered: Vec<Handle<Occluder>>,
    pub revision: u64,
}

impl Solids {
    #[inline]
    pub fn get(&self, handle: Handle<Occluder>) -> Option<&Solid> {
        self.all.get(handle.0)
    }

    #[inline]
    pub fn visit<'s>(&'s self, area: Bounds, mut visit: impl FnMut(&'s Solid)) {
        self.index.visit(area, |handle| visit(&self.all[handle.0]));
    }

    #[inline]
    pub fn visit_along<'s>(
        &'s self,
        line: Edge,
        margin: f32,
        mut visit: impl FnMut(&'s Solid) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.index.visit_along(line, margin, |handle| visit(&self.all[handle.0]))
    }

    /// Catches up with one occluder. Call [`Self::weld`] after the last.
    pub fn place(&mut self, kinematics: Kinematics<'_>, handle: Handle<Occluder>, now: u64) {
        let before = self.all.remove(handle.0);

        let solid = Solid::place(kinematics, handle, before.as_ref(), now);
        self.index.set(handle, solid.as_ref().map(Solid::bounds));
        if let Some(solid) = solid {
            self.all.insert(handle.0, solid);
            self.fresh.push(handle);
        }
        if let Some(before) = before.filter(Solid::is_welded) {
            self.stale.extend(&before.neighbours);
            self.uncovered.extend(self.overlapped(&before));
        }
        self.revision = now;
    }

    pub fn weld(&mut self, now: u64) {
        // Until the groups are named again, only the fresh solids have this revision.
        self.stale = living(&mut self.stale, &self.all);
        for &handle in &self.stale {
            let mut neighbours = std::mem::take(&mut self.all[handle.0].neighbours);
            neighbours
                .retain(|other| self.all.get(other.0).is_some_and(|other| other.revision != now));
            self.all[handle.0].neighbours = neighbours;
        }
        for handle in living(&mut self.fresh, &self.all) {
            self.meet_neighbours(handle, now);
        }
        let mut grouped = FxHashSet::default();
        for handle in living(&mut self.stale, &self.all) {
            self.regroup(handle, &mut grouped, now);
            self.uncover(handle);
        }
        for handle in living(&mut self.uncovered, &self.all) {
            let edges = self.exposed_edges(&self.all[handle.0]);
            let solid = &mut self.all[handle.0];
            if solid.edges != edges {
                (solid.edges, solid.revision) = (edges, now);
            }
        }
    }

    /// The like solids whose bounds reach into this one's, if it is known to overlap any.
    fn overlapped(&self, solid: &Solid) -> SmallVec<[Handle<Occluder>; 8]> {
        let mut found = SmallVec::new();
        if solid.overlaps {
            self.visit(solid.bounds(), |other| {
                found.extend(solid.is_like(other).then_some(other.handle))
            });
        }
        found
    }

    fn uncover(&mut self, handle: Handle<Occluder>) {
        self.uncovered.push(handle);
        self.uncovered.extend(self.overlapped(&self.all[handle.0]));
    }

    fn meet_neighbours(&mut self, handle: Handle<Occluder>, now: u64) {
        let solid = &self.all[handle.0];
        if solid.form != Form::Polygon || solid.hollow {
            return;
        }
        let mut met = SmallVec::<[_; 8]>::new();
        self.visit(solid.bounds().grown(TOUCH), |other| {
            // Of two fresh solids, the later meets the earlier.
            if (other.revision != now || other.handle < handle) && solid.is_like(other) {
                let inner = other.extent.moved(other.origin - solid.origin).grown(-TOUCH);
                let joins = share_an_edge(solid, other)
                    || solid.merge && other.merge && touch(solid, other);
                met.extend((joins || inner.touches(solid.extent)).then_some((other.handle, joins)));
            }
        });
        for (other, joins) in met {
            for (one, other) in [(handle, other), (other, handle)] {
                let solid = &mut self.all[one.0];
                solid.overlaps |= !joins;
                if joins {
                    solid.neighbours.push(other);
                    self.stale.push(one);
                }
            }
        }
    }

    /// Names the group that `start` is in after its least member.
    fn regroup(
        &mut self,
        start: Handle<Occluder>,
        grouped: &mut FxHashSet<Handle<Occluder>>,
        now: u64,
    ) {
        if !grouped.insert(start) {
            return;
        }
        let (mut members, mut next) = (vec![start], 0);
        while let Some(member) = members.get(next) {
            members.extend(
                self.all[member.0].neighbours.iter().filter(|&&other| grouped.insert(other)),
            );
            next += 1;
        }
        let group =
            members.iter().fold(start.index(), |least, member| least.min(member.index())) as u32;
        for member in members {
            let solid = &mut self.all[member.0];
            if solid.group != group {
                (solid.group, solid.revision) = (group, now);
                if solid.overlaps {
                    self.uncover(member);
                }
            }
        }
    }

    fn exposed_edges(&self, solid: &Solid) -> Edges {
        if !solid.is_welded() {
            return solid.outline.clone();
        }
        // The rest of the group that is near a part of this solid, each with its offset.
        let near = |part: Bounds| {
            let (mut found, part) = (SmallVec::<[_; 8]>::new(), part.grown(3.0 * TOUCH));
            self.visit(part.moved(solid.origin), |other| {
                if other.group == solid.group && other.handle != solid.handle {
                    found.push((other, other.origin - solid.origin));
                }
            });
            found
        };
        let mut exposed = Edges::new();
        for &edge in &solid.outline {
            let along = near(edge.bounds());
            let others = along.iter().flat_map(|&(other, offset)| {
                other.outline.iter().map(move |edge| edge.moved(offset))
            });
            let outwards = -(edge.b - edge.a).normalize().perp() * 2.0 * TOUCH;
            let mut joins_last = false;
            for piece in cut(edge, others) {
                let middle = piece.a.midpoint(piece.b);
                // Where two outlines run together, the earlier solid keeps the side.
                let fewer = (along.len() > 32).then(|| near(Bounds::around(middle, 0.0)));
                let buried = fewer.as_ref().unwrap_or(&along).iter().any(|&(other, offset)| {
                    other.holds(middle + outwards - offset)
                        || other.handle < solid.handle && other.holds(middle - outwards - offset)
                });
                match exposed.last_mut() {
                    _ if buried => {}
                    Some(last) if joins_last => last.b = piece.b,
                    _ => exposed.push(piece),
                }
                joins_last = !buried;
            }
        }
        exposed
    }

    pub fn groups_around(&self, point: Vec3) -> SmallVec<[u32; 2]> {
        let (mut inside, mut on_surface) =
            (SmallVec::<[u32; 2]>::new(), SmallVec::<[u32; 2]>::new());
        self.visit(Bounds::around(point.truncate(), TOUCH), |solid| {
            if solid.is_thin() || point.z <= solid.bottom || point.z >= solid.top {
                return;
            }
            let place = point.truncate() - solid.origin;
            if solid.form == Form::Roof {
                return inside.extend(solid.encloses(place.extend(point.z), TOUCH).then_some(solid.group));
            }
            let lies_on = |edges: &Edges| {
                edges.iter().any(|edge| edge.distance_squared(place) < TOUCH * TOUCH)
            };
            let on_rim = matches!(solid.form, Form::Disc { radius } if (place.length() - radius).abs() < TOUCH);
            if on_rim || lies_on(&solid.edges) {
                on_surface.push(solid.group);
            } else if (solid.holds(place) || lies_on(&solid.outline))
                && !inside.contains(&solid.group)
            {
                inside.push(solid.group);
            }
        });
        inside.retain(|group| !on_surface.contains(group));
        inside
    }
}

/// Empties a list, and gives back once each of the solids in it that still exist.
fn living(
    list: &mut Vec<Handle<Occluder>>,
    all: &SecondaryMap<DefaultKey, Solid>,
) -> Vec<Handle<Occluder>> {
    let mut list = std::mem::take(list);
    list.sort_unstable();
    list.dedup();
    list.retain(|handle| all.contains_key(handle.0));
    list
}

/// How far along `edge` a point is, and how far to its left.
fn measure(edge: Edge) -> (f32, impl Fn(Vec2) -> Vec2) {
    let (forwards, length) = (edge.b - edge.a).normalize_and_length();
    (length, move |point: Vec2| {
        Vec2::new(forwards.dot(point - edge.a), forwards.perp_dot(point - edge.a))
    })
}

/// Whether two footprints have a point in common.
fn touch(solid: &Solid, other: &Solid) -> bool {
    let offset = other.origin - solid.origin;
    let apart = |edge: Edge, their: Edge| {
        let side = |line: Edge, point: Vec2| (line.b - line.a).perp_dot(point - line.a);
        let straddles = |line: Edge, other: Edge| side(line, other.a) * side(line, other.b) < 0.0;
        edge.distance_squared(their.a).min(their.distance_squared(edge.a)) >= TOUCH * TOUCH
            && !(straddles(edge, their) && straddles(their, edge))
    };
    let theirs = || other.outline.iter().map(|edge| edge.moved(offset));
    solid.outline.iter().any(|&edge| theirs().any(|their| !apart(edge, their)))
        || theirs().take(1).any(|their| solid.holds(their.a))
        || solid.outline.iter().take(1).any(|edge| other.holds(edge.a - offset))
}

fn share_an_edge(solid: &Solid, other: &Solid) -> bool {
    let offset = other.origin - solid.origin;
    let common = solid.extent.grown(TOUCH).intersection(other.extent.moved(offset).grown(TOUCH));
    let near = |edge: &Edge| edge.bounds().touches(common);
    let theirs: SmallVec<[Edge; 8]> =
        other.outline.iter().map(|edge| edge.moved(offset)).filter(near).collect();
    solid.outline.iter().copied().filter(near).any(|edge| {
        let (length, measure) = measure(edge);
        theirs.iter().any(|their| {
            let (a, b) = (measure(their.a), measure(their.b));
            let (from, to) = (a.x.min(b.x).max(0.0), a.x.max(b.x).min(length));
            let beside =
                |along: f32| (a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x)).abs() < TOUCH;
            // Sides that merely cross at a slant are also near each other for a short way.
            to - from > 4.0 * TOUCH
                && beside(from)
                && beside(to)
                && (b.y - a.y).abs() < 1e-3 * (b.x - a.x).abs()
        })
    })
}

/// Cuts an edge wherever the others meet it.
fn cut(edge: Edge, others: impl Iterator<Item = Edge>) -> impl Iterator<Item = Edge> {
    let (length, measure) = measure(edge);
    let mut cuts = SmallVec::<[(f32, Vec2); 8]>::new();
    for other in others {
        let (a, b) = (measure(other.a), measure(other.b));
        if a.y.abs() < TOUCH {
            cuts.push((a.x, other.a));
        } else if a.y * b.y < 0.0 && b.y.abs() >= TOUCH {
            let share = a.y / (a.y - b.y);
            cuts.push((a.lerp(b, share).x, other.a.lerp(other.b, share)));
        }
    }
    cuts.retain(|cut| cut.0 > TOUCH && cut.0 < length - TOUCH);
    sort_by_rank(&mut cuts, |cut| rank_of(cut.0));
    cuts.dedup_by(|later, earlier| later.0 - earlier.0 < TOUCH);
    let ends = cuts.into_iter().map(|cut| cut.1).chain([edge.b]);
    ends.scan(edge.a, |a, b| Some(Edge { a: std::mem::replace(a, b), b }))
}
