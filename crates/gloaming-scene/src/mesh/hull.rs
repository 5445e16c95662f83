//! Which of a mesh's faces cast shadows. Pictures and queries both go by this.

use glam::{Affine3A, Vec3};

use super::{Mesh, MeshData};
use crate::{Bounds3, world::World};

/// What reaches under a sheet by less than this share of its width is taken to be sunk in it.
const SHALLOW: f32 = 0.03;

/// The form of a mesh, as far as its shadow goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hull {
    /// It has an inside, which a lamp shines out of.
    Closed,
    /// It is terrain or a level sheet with nothing under it, so only its underside casts.
    Ground,
    /// Every face casts.
    Open,
}

impl Hull {
    /// The faces of a closed mesh cancel, and hold a volume.
    pub(super) fn of(MeshData { positions, indices, .. }: &MeshData) -> Self {
        let (mut facing, mut area, mut volume) = (Vec3::ZERO, 0.0, 0.0);
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| positions[at as usize]);
            let face = (b - a).cross(c - a);
            (facing, area) = (facing + face, area + face.length());
            volume += face.dot(a - positions[0]);
        }
        match facing.length() < 1e-3 * area && volume > 0.0 {
            true => Self::Closed,
            false if facing.z > 0.999 * area => Self::Ground,
            false => Self::Open,
        }
    }
}

impl World<'_> {
    /// The hull of a mesh once `transform` has put it within `bounds`. A sheet is no ground if it
    /// is tilted, is above something or `sways`.
    #[inline]
    pub fn hull(&self, mesh: &Mesh, transform: Affine3A, bounds: Bounds3, sways: bool) -> Hull {
        let is_ground = || {
            let is_level = transform.z_axis.normalize_or_zero().z > 0.999;
            let lowest = self.models_bounds().min.z.min(0.0);
            let is_lowest = bounds.min.z - lowest <= SHALLOW * bounds.ground().size().min_element();
            is_level && is_lowest && !sways && bounds.min.z < 0.05
        };
        match mesh.0.hull {
            Hull::Ground if !is_ground() => Hull::Open,
            hull => hull,
        }
    }
}
