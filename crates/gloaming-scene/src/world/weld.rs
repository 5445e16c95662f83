//! Joins solids that share an edge into groups, and buries the sides that lie within a group.
//! Each solid keeps its own outline, so a change redoes only its neighbours.

use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;
use slotmap::{DefaultKey, SecondaryMap};
use smallvec::SmallVec;

use super::{Edge, Form, Solid, index::Index, solid::Edges};
use crate::{Bounds, Handle, Occluder, Scene};

/// Things nearer than this touch.
const TOUCH: f32 = 0.01;

#[derive(Default)]
pub(super) struct Solids {
    all: SecondaryMap<DefaultKey, Solid>,
    index: Index<Occluder>,
    /// Placed since the last weld.
    fresh: Vec<Handle<Occluder>>,
    /// Gained or lost a neighbour since the last weld.
    stale: Vec<Handle<Occluder>>,
    pub revision: u64,
    pub groups_revision: u64,
}

impl Solids {
    #[inline]
    pub fn get(&self, handle: Handle<Occluder>) -> Option<&Solid> {
        self.all.get(handle.0)
    }

    #[inline]
    pub fn visit<'s>(&'s self, area: Bounds, mut visit: impl FnMut(&'s Solid)) {
        self.index.visit(area, |handle, _| visit(&self.all[handle.0]));
    }

    /// Catches up with one occluder. Call [`Self::weld`] after the last.
    pub fn place(&mut self, scene: &Scene, handle: Handle<Occluder>, now: u64) {
        let before = self.all.remove(handle.0);
        for &neighbour in before.iter().flat_map(|before| &before.neighbours) {
            if let Some(solid) = self.all.get_mut(neighbour.0) {
                solid.neighbours.retain(|&other| other != handle);
                self.stale.push(neighbour);
            }
        }
        let solid = Solid::place(scene, handle, before.as_ref(), now);
        if before.as_ref().map(Solid::owner) != solid.as_ref().map(Solid::owner) {
            self.groups_revision = now;
        }
        self.index.set(handle, solid.as_ref().map(Solid::bounds));
        if let Some(solid) = solid {
            self.all.insert(handle.0, solid);
            self.fresh.push(handle);
        }
        self.revision = now;
    }

    pub fn weld(&mut self, now: u64) {
        for handle in std::mem::take(&mut self.fresh) {
            self.meet_neighbours(handle);
        }
        let mut stale = std::mem::take(&mut self.stale);
        stale.sort_unstable();
        stale.dedup();
        stale.retain(|handle| self.all.contains_key(handle.0));
        let mut grouped = FxHashSet::default();
        for handle in stale {
            let edges = self.exposed_edges(&self.all[handle.0]);
            let solid = &mut self.all[handle.0];
            (solid.edges, solid.revision) = (edges, now);
            self.regroup(handle, &mut grouped, now);
        }
    }

    fn meet_neighbours(&mut self, handle: Handle<Occluder>) {
        let Some(solid) = self.get(handle).filter(|solid| solid.form == Form::Polygon) else {
            return;
        };
        let mut met = SmallVec::<[_; 8]>::new();
        self.visit(solid.bounds().grown(TOUCH), |other| {
            let unmet = other.handle != handle && !solid.neighbours.contains(&other.handle);
            if unmet && solid.is_like(other) && share_an_edge(solid, other) {
                met.push(other.handle);
            }
        });
        for other in met {
            self.all[handle.0].neighbours.push(other);
            self.all[other.0].neighbours.push(handle);
            self.stale.extend([handle, other]);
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
                (solid.group, solid.revision, self.groups_revision) = (group, now, now);
            }
        }
    }

    fn exposed_edges(&self, solid: &Solid) -> Edges {
        let mut exposed = Edges::new();
        for &edge in &solid.outline {
            let near = solid
                .neighbours
                .iter()
                .map(|other| &self.all[other.0])
                .map(|other| (other, other.origin - solid.origin));
            let near: SmallVec<[_; 8]> = near
                .filter(|(other, offset)| {
                    other.extent.moved(*offset).grown(TOUCH).touches(edge.bounds())
                })
                .collect();
            let others = near.iter().flat_map(|&(other, offset)| {
                other.outline.iter().map(move |edge| edge.moved(offset))
            });
            let outwards = -(edge.b - edge.a).normalize().perp() * 2.0 * TOUCH;
            let mut joins_last = false;
            for piece in cut(edge, others) {
                let middle = piece.a.midpoint(piece.b);
                // Where two outlines run together, the earlier solid keeps the side.
                let buried = near.iter().any(|&(other, offset)| {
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
            if solid.form == Form::Chain || point.z <= solid.bottom || point.z >= solid.top {
                return;
            }
            let place = point.truncate() - solid.origin;
            let lies_on = |edges: &Edges| {
                edges.iter().any(|edge| edge.distance_squared(place) < TOUCH * TOUCH)
            };
            if lies_on(&solid.edges) {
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

/// How far along `edge` a point is, and how far to its left.
fn measure(edge: Edge) -> (f32, impl Fn(Vec2) -> Vec2) {
    let (forwards, length) = (edge.b - edge.a).normalize_and_length();
    (length, move |point: Vec2| {
        Vec2::new(forwards.dot(point - edge.a), forwards.perp_dot(point - edge.a))
    })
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
    cuts.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    cuts.dedup_by(|later, earlier| later.0 - earlier.0 < TOUCH);
    let ends = cuts.into_iter().map(|cut| cut.1).chain([edge.b]);
    ends.scan(edge.a, |a, b| Some(Edge { a: std::mem::replace(a, b), b }))
}
