use std::sync::{Arc, OnceLock};

use glam::{Mat2, Vec2, Vec3, vec2};
use smallvec::SmallVec;

use super::{
    Edge, Facet,
    kinematics::Kinematics,
    outline::{self, Parts},
    surface::Gap,
};
use crate::{Bounds, Handle, Occluder, Roof, Shape, Sprite, turn};

/// A cylinder that is hollow, or that a sprite stretches, becomes a polygon with this many sides.
const ELLIPSE_SIDES: usize = 48;

pub(super) type Edges = SmallVec<[Edge; 4]>;

/// What kind of footprint a [`Solid`] has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Closed outlines.
    Polygon,
    /// A disc about the origin, which has no edges.
    Disc {
        /// Its radius.
        radius: f32,
    },
    /// Edges with no inside, which block from both sides.
    Chain,
    /// Four edges at the eaves. Its slopes are among its [`Solid::facets`].
    Roof,
}

/// An occluder that is on, placed in the world. Its points are measured from `origin`, so that
/// they stay exact far from the world's.
#[derive(Clone, Debug)]
pub struct Solid {
    /// The occluder that it came from.
    pub handle: Handle<Occluder>,
    /// Where its points are measured from.
    pub origin: Vec2,
    /// The rectangle round its footprint, measured from `origin`.
    pub extent: Bounds,
    /// What kind of footprint it has.
    pub form: Form,
    /// Its sides, less what is buried in the other solids of its group.
    pub edges: Edges,
    /// Whether it is only a shell, which blocks every line that crosses one of its `facets`.
    pub hollow: bool,
    /// The surface of a roof or of a hollow solid, less its openings. Others have none.
    pub facets: Box<[Facet]>,
    /// Where it starts. One that stands on the ground goes down for ever, so no light gets under.
    pub bottom: f32,
    /// Where it ends, which may be infinitely high.
    pub top: f32,
    /// Whether any contact blocks.
    pub self_shadow: bool,
    /// With `self_shadow`, the distance over which light fades out inside it. Otherwise 0.
    pub penetration: f32,
    /// The linear light that passes through it.
    pub transmits: Vec3,
    /// It blocks the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// The sprite that it moves with.
    pub attach: Option<Handle<Sprite>>,
    /// Shared by the solids that count as one.
    pub group: u32,
    /// A number that changes whenever it may have.
    pub revision: u64,
    /// All of its sides.
    pub(super) outline: Edges,
    /// The solids that it shares an edge with.
    pub(super) neighbours: Vec<Handle<Occluder>>,
    /// Whether it may overlap a like solid that it shares no edge with. Others may yet join the two.
    pub(super) overlaps: bool,
    pub(super) merge: bool,
    is_box: bool,
    pub(super) placing: Mat2,
    polygon: Option<Arc<Polygon>>,
}

/// A polygon's tidy form, which is kept while its occluder only moves.
#[derive(Debug)]
struct Polygon {
    shape: Shape,
    parts: Parts,
    quads: OnceLock<Vec<[Vec2; 4]>>,
}

pub(super) fn sprite_owner(sprite: Handle<Sprite>) -> u16 {
    (sprite.index() % 0x7fff) as u16 * 2 + 1
}

impl Solid {
    pub(super) fn place(
        kinematics: Kinematics<'_>,
        handle: Handle<Occluder>,
        before: Option<&Self>,
        revision: u64,
    ) -> Option<Self> {
        let Kinematics { scene, footing, .. } = kinematics;
        let occluder =
            scene.get(handle).filter(|occluder| occluder.enabled && occluder.validate().is_ok())?;
        let right = turn(occluder.rotation);
        let (mut position, moved, mut stretch) =
            kinematics.level(occluder.position, occluder.motion.as_deref())?;
        let mut placing = moved * Mat2::from_cols(right, right.perp());
        if let Some(sprite) = footing.carrier(scene, occluder.attach)? {
            position = sprite.position + sprite.carry(position);
            placing = sprite.carrying() * placing;
            stretch *= sprite.stretch();
        }
        let height = occluder.height.map(|height| height * stretch);
        let roof = match &occluder.shape {
            Shape::Roof(roof) if height.is_some_and(|height| position.z + height > position.z) => {
                Some(roof)
            }
            _ => None,
        };
        let self_shadow = occluder.self_shadow && !occluder.hollow;
        let transmits =
            Vec3::ONE.lerp(occluder.color.to_linear(), occluder.color.a.min(1.0)).min(Vec3::ONE);
        let mut solid = Self {
            handle,
            origin: position.truncate(),
            extent: Bounds::EMPTY,
            form: Form::Polygon,
            edges: Edges::new(),
            hollow: occluder.hollow,
            facets: Box::default(),
            bottom: if height.is_some() && position.z > 0.0 {
                position.z
            } else {
                f32::NEG_INFINITY
            },
            top: height.map_or(f32::INFINITY, |height| position.z + height),
            self_shadow,
            penetration: if self_shadow && roof.is_none() && transmits == Vec3::ZERO {
                occluder.penetration
            } else {
                0.0
            },
            transmits,
            mask: occluder.mask,
            merge: occluder.merge,
            is_box: matches!(occluder.shape, Shape::Box { .. }) && !occluder.hollow,
            attach: occluder.attach,
            group: handle.index() as u32,
            revision,
            outline: Edges::new(),
            neighbours: Vec::new(),
            overlaps: false,
            placing,
            polygon: None,
        };
        solid.trace(&occluder.shape, before.and_then(|before| before.polygon.as_ref()));
        solid.edges = solid.outline.clone();
        let roof = roof.filter(|_| solid.outline.len() == 4);
        if roof.is_some() {
            solid.form = Form::Roof;
        }
        if roof.is_some() || solid.hollow {
            let gap = |opening| Gap::new(opening, placing, position.z, stretch);
            let gaps: Vec<_> = occluder.openings.iter().map(gap).collect();
            solid.build_surface(roof.map(|roof| (position.z, solid.crown(roof))), &gaps);
        }
        solid.extent = match solid.form {
            Form::Disc { radius } => Bounds::around(Vec2::ZERO, radius),
            _ => solid.outline.iter().fold(Bounds::EMPTY, |all, edge| all.union(edge.bounds())),
        };
        let size = solid.extent.size();
        (size.max_element() > 0.0 && size.max_element() < 1e15).then_some(solid)
    }

    fn trace(&mut self, shape: &Shape, known: Option<&Arc<Polygon>>) {
        let (across, along) = (self.placing.x_axis.length(), self.placing.y_axis.length());
        let round = (across - along).abs() + self.placing.x_axis.dot(self.placing.y_axis).abs()
            < 1e-4 * across;
        match shape {
            Shape::Box { size } if size.min_element() == 0.0 => {
                self.trace_chain(&[-size / 2.0, size / 2.0])
            }
            Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
                self.trace_ring(&Bounds { min: -size / 2.0, max: size / 2.0 }.corners())
            }
            Shape::Cylinder { radius } if round && !self.hollow => {
                self.form = Form::Disc { radius: radius * across }
            }
            Shape::Cylinder { radius } => {
                let corner = |index| turn(index as f32 * 360.0 / ELLIPSE_SIDES as f32) * radius;
                self.trace_ring(&std::array::from_fn::<_, ELLIPSE_SIDES, _>(corner));
            }
            Shape::Chain { points } => self.trace_chain(points),
            Shape::Polygon { points, holes } => {
                let polygon =
                    known.filter(|known| known.shape == *shape).cloned().unwrap_or_else(|| {
                        Arc::new(Polygon {
                            shape: shape.clone(),
                            parts: outline::tidy(points, holes),
                            quads: OnceLock::new(),
                        })
                    });
                polygon.parts.iter().flatten().for_each(|ring| self.trace_ring(ring));
                if polygon.parts.is_empty() && holes.is_empty() {
                    self.trace_chain(points);
                }
                self.polygon = Some(polygon);
            }
        }
    }

    fn trace_ring(&mut self, points: &[Vec2]) {
        let start = self.outline.len();
        self.trace_edges(Edge::ring(points));
        if self.placing.determinant() < 0.0 {
            self.outline[start..].reverse();
            self.outline[start..].iter_mut().for_each(|edge| *edge = edge.reversed());
        }
    }

    fn trace_chain(&mut self, points: &[Vec2]) {
        self.form = Form::Chain;
        self.trace_edges(Edge::ring(points).take(points.len() - 1));
    }

    fn trace_edges(&mut self, edges: impl Iterator<Item = Edge>) {
        let placed = edges.map(|edge| Edge { a: self.placing * edge.a, b: self.placing * edge.b });
        self.outline.extend(placed.filter(|edge| edge.a != edge.b));
    }

    /// The rectangle round its footprint.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.extent.moved(self.origin)
    }

    /// The four sides of a plain box.
    #[inline]
    pub(crate) fn box_sides(&self) -> Option<&[Edge; 4]> {
        self.outline.as_array().filter(|_| self.is_box)
    }

    /// Whether it has no inside: it is a chain or a shell.
    #[inline]
    pub fn is_thin(&self) -> bool {
        self.hollow || self.form == Form::Chain
    }

    /// Whether no light passes through it.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.transmits == Vec3::ZERO
    }

    /// Whether its footprint holds a point that is measured from `origin`.
    pub fn holds(&self, point: Vec2) -> bool {
        match self.form {
            Form::Polygon | Form::Roof => {
                self.extent.contains(point) && Edge::enclose(self.outline.iter().copied(), point)
            }
            Form::Disc { radius } => point.length_squared() < radius * radius,
            Form::Chain => false,
        }
    }

    /// Whether its footprint comes within `slack` of a point that is measured from `origin`.
    pub(crate) fn covers(&self, point: Vec2, slack: f32) -> bool {
        let is_near = |edge: &Edge| edge.distance_squared(point) <= slack * slack;
        match self.form {
            Form::Polygon if self.extent.grown(slack).contains(point) => {
                self.holds(point) || self.outline.iter().any(is_near)
            }
            Form::Disc { radius } => point.length() <= radius + slack,
            _ => false,
        }
    }

    /// Whether it shares its group with another solid.
    #[inline]
    pub(crate) fn is_welded(&self) -> bool {
        !self.neighbours.is_empty()
    }

    /// A tag, never 0, that the art which it must not shade also carries.
    #[inline]
    pub fn owner(&self) -> u16 {
        self.attach.map_or((self.group % 0x7fff) as u16 * 2 + 2, sprite_owner)
    }

    /// Visits counter-clockwise convex quadrilaterals that tile a polygon's footprint.
    pub fn quadrilaterals(&self, visit: impl FnMut([Vec2; 4])) {
        let Some(polygon) = &self.polygon else {
            let ring: SmallVec<[Vec2; 4]> = self.outline.iter().map(|edge| edge.a).collect();
            return outline::convex_quadrilaterals(&ring).for_each(visit);
        };
        let quads = polygon.quads.get_or_init(|| outline::quadrilaterals(&polygon.parts));
        let mirrored = self.placing.determinant() < 0.0;
        let placed = quads.iter().map(|quad| quad.map(|corner| self.placing * corner));
        placed
            .map(|[a, b, c, d]| if mirrored { [d, c, b, a] } else { [a, b, c, d] })
            .for_each(visit);
    }

    /// Whether the two would count as one if they shared an edge.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let traits = |solid: &Self| {
            (
                (solid.form, solid.hollow),
                vec2(solid.bottom, solid.top),
                solid.self_shadow,
                solid.penetration,
                solid.transmits,
                solid.mask,
                solid.attach,
            )
        };
        self.form == Form::Polygon && traits(self) == traits(other)
    }
}
