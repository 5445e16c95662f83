//! The flat faces that art is draped over.

use glam::{Vec3, vec2};

use crate::{Building, Occluder, Platform, Scene, Shape, turn};

/// How far a cylinder's faces may stray from it.
const ROUNDNESS: f32 = 0.02;
/// More steps than this are draped as a ramp.
const MOST_STEPS: u32 = 256;

/// A convex face, counter-clockwise as it is seen.
pub(super) struct Face {
    pub corners: [Vec3; 4],
    pub normal: Vec3,
    /// How far in front of it its art lies. A solid's art lies just within it, where no line from
    /// a light has left it again, and a shell's just without, where no line has crossed it.
    pub margin: f32,
    pub fades: bool,
    pub is_open_top: bool,
}

impl Face {
    fn new(corners: [Vec3; 4]) -> Self {
        let [a, b, c, d] = corners;
        let mut normal = (c - a).cross(d - b).normalize_or_zero();
        if normal.z.abs() < 1e-3 {
            normal = normal.with_z(0.0).normalize_or_zero();
        }
        // Shadows' edges are smoothed over a pixel, which spans some depth of all but two kinds.
        let margin = match normal {
            Vec3 { x: 0.0, y: 0.0, .. } => 0.0,
            Vec3 { x, z: 0.0, .. } => -0.125 - 0.7 * x.abs(),
            _ => -0.5,
        };
        Self { corners, normal, margin, fades: false, is_open_top: false }
    }

    /// The same face of a shell.
    pub fn thin(self) -> Self {
        Self { margin: self.margin.abs().max(0.25), ..self }
    }

    /// The same face of a shell, from within.
    fn inner(self) -> Self {
        let [a, b, c, d] = self.corners;
        let face = Self::new([d, c, b, a]);
        Self { margin: face.margin.abs(), ..face }
    }
}

/// What a volume is to someone who goes into its building.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// They can be in it.
    Room,
    /// It is over a room, and goes with that room's walls.
    Cover,
    /// It stays, as a column or a table does.
    Fixture,
}

impl Role {
    /// Without a hollow volume, every one but the roofs is a room.
    pub fn of(volume: &Occluder, building: &Building) -> Self {
        let is_roof = |volume: &Occluder| matches!(volume.shape, Shape::Roof(_));
        let hollow = || building.occluders.iter().filter(|volume| volume.hollow);
        let ceilings = hollow().map(|room| room.position.z + room.height.unwrap_or_default());
        let ceiling = ceilings.fold(f32::INFINITY, f32::min);
        let is_walled = hollow().any(|room| !is_roof(room));
        match (is_roof(volume), volume.hollow) {
            (true, true) if !is_walled => Self::Room,
            (true, _) => Self::Cover,
            (false, true) => Self::Room,
            (false, false) if volume.position.z >= ceiling - 1.0 => Self::Cover,
            (false, false) if hollow().next().is_some() => Self::Fixture,
            (false, false) if volume.position.z > 0.0 => Self::Cover,
            (false, false) => Self::Room,
        }
    }
}

/// Visits the outer faces of volumes, with no openings. One with no height ends at `tallest`.
pub(super) fn of_volumes(
    volumes: &[Occluder],
    tallest: f32,
    mut visit: impl FnMut(&Occluder, Face),
) {
    for volume in volumes {
        // Each is placed alone, so that none loses a side to its neighbour.
        let mut scene = Scene::new();
        let closed = Occluder { hollow: false, openings: Vec::new(), ..volume.clone() };
        let handle = scene.add(Occluder { attach: None, enabled: true, ..closed });
        if let Some(solid) = scene.world().solid(handle) {
            let origin = solid.origin.extend(0.0);
            let heights =
                volume.position.z.min(0.0)..=tallest + origin.y.abs() + solid.extent.size().y;
            solid.faces(heights, ROUNDNESS, |corners| {
                let face = Face::new(corners.map(|corner| corner + origin));
                let is_open_top = face.normal.z > 0.0 && volume.position.z <= 0.0 && !volume.hollow;
                visit(volume, Face { is_open_top, ..face });
            });
        }
    }
}

/// Visits what is seen of a building from outside, or from `inside` once its roof has gone.
pub(super) fn of_building(building: &Building, inside: bool, mut visit: impl FnMut(Face)) {
    of_volumes(&building.occluders, 0.0, |volume, face| {
        match (Role::of(volume, building), inside) {
            (Role::Fixture, _) => visit(face),
            (Role::Room, true) => visit(face.inner()),
            (Role::Cover, true) => {}
            (_, false) => {
                visit(Face { fades: true, ..if volume.hollow { face.thin() } else { face } })
            }
        }
    });
    building.platforms.iter().for_each(|platform| of_platform(platform, &mut visit));
}

/// Each step, or the whole of a ramp or floor, is a slab that goes down to the ground.
fn of_platform(platform: &Platform, visit: &mut impl FnMut(Face)) {
    let Platform { position, size, rise, steps, .. } = *platform;
    let count = if steps <= MOST_STEPS { steps } else { 0 };
    let slabs = count.max(1) as f32;
    for slab in (0..count.max(1)).map(|slab| slab as f32) {
        let corner = |across: f32, along: f32| {
            let climbed = if count == 0 { along } else { (slab + 1.0) / slabs };
            let at = vec2(across, (slab + along) / slabs - 0.5) * size;
            position + turn(platform.rotation).rotate(at).extend(rise * (climbed - 1.0))
        };
        let top = [corner(-0.5, 0.0), corner(0.5, 0.0), corner(0.5, 1.0), corner(-0.5, 1.0)];
        visit(Face { margin: 0.0, ..Face::new(top) });
        for (a, b) in (0..4).map(|at| (top[at], top[(at + 1) % 4])).filter(|_| !platform.bridge) {
            visit(Face::new([a.with_z(a.z.min(0.0)), b.with_z(b.z.min(0.0)), b, a]));
        }
    }
}
