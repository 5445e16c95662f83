//! Finds the ray-traced balls that show each other.

use gloaming_scene::{
    Effect, MeshMaterial, Model,
    glam::{Vec3, Vec4},
    world::{World, rank_of, sort_by_rank},
};

/// How many balls one ball's rays can meet. Each takes three rows, between the first and the sky's.
const MOST_BALLS: usize = (super::SKY_ROW - 1) / 3;

pub(super) struct Traced {
    /// The address of its material.
    material: usize,
    /// As `TracedBall` in WGSL.
    rows: [Vec4; 3],
}

fn address(material: &MeshMaterial) -> usize {
    std::ptr::from_ref(material).addr()
}

/// Every ball in the scene, measured from `origin`.
pub(super) fn gather(world: &World<'_>, origin: Vec3) -> Vec<Traced> {
    let (scene, mut all) = (world.scene(), Vec::new());
    for placed in world.models() {
        world.parts(placed, |part| {
            let Some(material) = part.material.and_then(|it| scene.get(it)) else { return };
            let (Some(Effect::Ball(ball)), Some(mesh)) = (&material.effect, scene.get(part.mesh))
            else {
                return;
            };
            let tint =
                scene.get::<Model>(placed.handle).map_or(Vec3::ONE, |it| it.color.to_linear());
            let radius = mesh.bounds().max.z * part.world_from_mesh.z_axis.length();
            let (specular, shininess) = material.highlight();
            let rows = [
                (Vec3::from(part.world_from_mesh.translation) - origin).extend(radius),
                (material.color.to_linear() * tint).extend(ball.glass),
                Vec4::new(ball.index, ball.reflection, specular, shininess),
            ];
            all.push(Traced { material: address(material), rows });
        });
    }
    all
}

/// Adds the balls that are nearest to the one of this material that is nearest to the view.
pub(super) fn add_rows(all: &[Traced], material: &MeshMaterial, rows: &mut Vec<[f32; 4]>) {
    let center = |ball: &Traced| ball.rows[0].truncate();
    let own = all.iter().filter(|ball| ball.material == address(material)).map(center);
    let from = own.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    let mut nearest: Vec<_> = all.iter().collect();
    sort_by_rank(&mut nearest, |ball| rank_of(center(ball).distance(from)));
    nearest.truncate(MOST_BALLS);
    rows[0][3] = nearest.len() as f32;
    rows.extend(nearest.iter().flat_map(|ball| ball.rows.map(<[f32; 4]>::from)));
}
