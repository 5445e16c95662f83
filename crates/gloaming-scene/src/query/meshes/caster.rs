//! One posed mesh, and the rule for a line that meets it.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::{Affine3A, DAffine3, DVec3, Vec3};

use super::holes::Holes;
use crate::{
    AlphaMode, Bounds3, Effect, Hull, Mesh, MeshMaterial,
    mesh::Tree,
    world::{Part, Placed, TOUCH, World},
};

/// A line that misses a triangle by this share of its size meets it, so that no seam leaks.
const SEAM: f64 = 1e-5;
/// A mesh that is flatter than this, for its size, has no space of its own to take lines into.
const FLATTEST: f64 = 1e-9;

pub(in crate::query) struct Caster {
    /// A box in the world that holds it.
    pub bounds: Bounds3,
    pub hull: Hull,
    mesh: Mesh,
    /// Its vertices and their boxes, unless those are the mesh's own.
    posed: Option<(Vec<Vec3>, Tree)>,
    world_from_mesh: DAffine3,
    mesh_from_world: DAffine3,
    holes: Option<Holes>,
}

/// A stretch of a line, for finding the boxes that it comes near.
pub(super) struct Line {
    start: DVec3,
    per_step: DVec3,
    margin: f64,
}

impl Line {
    pub fn new(start: DVec3, end: DVec3, margin: f64) -> Self {
        let per_step = (end - start).recip().clamp(DVec3::splat(-1e100), DVec3::splat(1e100));
        Self { start, per_step, margin }
    }

    #[inline]
    pub fn touches(&self, bounds: Bounds3) -> bool {
        let one = (bounds.min.as_dvec3() - self.margin - self.start) * self.per_step;
        let other = (bounds.max.as_dvec3() + self.margin - self.start) * self.per_step;
        one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(1.0)
    }
}

impl Caster {
    /// There is none for a part that casts no shadow in the picture.
    pub fn new(world: &World<'_>, placed: &Placed, part: Part<'_>) -> Option<Self> {
        let (scene, plain) = (world.scene(), MeshMaterial::default());
        let mesh = scene.get(part.mesh)?;
        let material = part.material.and_then(|it| scene.get(it)).unwrap_or(&plain);
        material.validate().ok().filter(|()| material.casts_shadows())?;

        let mut transform = part.world_from_mesh;
        let is_bent = !part.joints.is_empty() || part.weights.iter().any(|&it| it != 0.0);
        let bounds = if is_bent { placed.bounds } else { mesh.bounds().transformed(transform) };
        let sways = match &material.effect {
            Some(Effect::Cloth(cloth)) => cloth.amplitude > 0.0,
            Some(Effect::Custom(custom)) => custom.sway > 0.0,
            _ => false,
        };
        let is_cut = material.alpha_mode() == AlphaMode::Mask;
        let hull = match world.hull(mesh, transform, bounds, sways) {
            Hull::Ground if bounds.size().z <= 1e-3 => return None,
            _ if is_cut => Hull::Open,
            hull => hull,
        };

        let axes = transform.matrix3.as_dmat3();
        let size = (axes.abs() * DVec3::ONE).max_element();
        let is_flat = axes.determinant().abs() <= FLATTEST * size.powi(3);
        let posed = (is_bent || is_flat).then(|| {
            let mut positions = mesh.posed(part.joints, part.weights);
            if is_flat {
                positions.iter_mut().for_each(|at| *at = transform.transform_vector3(*at));
                transform = Affine3A::from_translation(transform.translation.into());
            }
            let tree = mesh.tree().refitted(&positions);
            (positions, tree)
        });
        let opacity = scene.get(placed.handle)?.color.a;
        let world_from_mesh = transform.as_daffine3();
        Some(Self {
            bounds,
            hull,
            mesh: mesh.clone(),
            posed,
            world_from_mesh,
            mesh_from_world: world_from_mesh.inverse(),
            holes: is_cut.then(|| Holes::new(scene, material, opacity)),
        })
    }

    /// As with an occluder, a closed mesh stops a line that both enters and leaves it.
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let mut crossed = [false; 2];
        let flow = self.cross(from, to, |leaves| {
            crossed[usize::from(leaves)] = true;
            let stops = match self.hull {
                Hull::Closed => crossed == [true; 2],
                Hull::Ground => leaves,
                Hull::Open => true,
            };
            if stops { Break(()) } else { Continue(()) }
        });
        flow.is_break()
    }

    /// Whether a point is inside it.
    pub fn holds(&self, point: DVec3) -> bool {
        // No mesh is likely to have an edge along this way.
        let way_out = DVec3::new(0.327, 0.571, 1.0) * f64::from(self.bounds.size().length() + 1.0);
        let mut depth = 0;
        let _ = self.cross(point, point + way_out, |leaves| {
            depth += if leaves { 1 } else { -1 };
            Continue(())
        });
        depth > 0
    }

    /// Visits the triangles that may be in a box, counter-clockwise from their fronts.
    pub fn triangles(&self, within: Bounds3, mut visit: impl FnMut([DVec3; 3])) {
        let (positions, tree) = self.shape();
        let transform = self.world_from_mesh.as_affine3a();
        let is_mirrored = self.world_from_mesh.matrix3.determinant() < 0.0;
        let is_wanted = |bounds: Bounds3| bounds.transformed(transform).touches(within);
        let _ = tree.search(is_wanted, |triangle| {
            let place = |at: u32| positions[at as usize].as_dvec3();
            let [a, b, c] = triangle.map(|at| self.world_from_mesh.transform_point3(place(at)));
            visit(if is_mirrored { [a, c, b] } else { [a, b, c] });
            Continue(())
        });
    }

    fn shape(&self) -> (&[Vec3], &Tree) {
        match &self.posed {
            Some((positions, tree)) => (positions, tree),
            None => (self.mesh.positions(), self.mesh.tree()),
        }
    }

    /// Says for each face that a line crosses whether it does so from behind. One that starts or
    /// ends on a face does not cross it, unless it has come to there from under the ground.
    fn cross(
        &self,
        from: DVec3,
        to: DVec3,
        mut visit: impl FnMut(bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ((positions, tree), axes) = (self.shape(), self.mesh_from_world.matrix3);
        let [start, end] = [from, to].map(|at| self.mesh_from_world.transform_point3(at));
        let touch = f64::from(TOUCH);
        let line = Line::new(start, end, touch * (axes.abs() * DVec3::ONE).max_element());
        let is_terrain = self.hull == Hull::Ground || self.mesh.field().is_some();
        let meet = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|at| positions[at as usize].as_dvec3());
            let normal = (b - a).cross(c - a);
            let (before, after) = (normal.dot(start - a), normal.dot(end - a));
            let near = touch * axes.mul_transpose_vec3(normal).length();
            let (enters, leaves) = (
                before > near && after < -near,
                before < -near && after > if is_terrain { -near } else { near },
            );
            if !(enters || leaves) {
                return Continue(());
            }
            let at = start.lerp(end, (before / (before - after)).min(1.0));
            let share = |p: DVec3, q: DVec3| (q - p).cross(at - p).dot(normal);
            let shares =
                DVec3::new(share(b, c), share(c, a), share(a, b)) / normal.length_squared();
            let is_hole = |holes: &Holes| holes.has_one(&self.mesh, triangle, shares.as_vec3());
            match shares.min_element() >= -SEAM && !self.holes.as_ref().is_some_and(is_hole) {
                true => visit(leaves),
                false => Continue(()),
            }
        };
        tree.search(|bounds| line.touches(bounds), meet)
    }
}
