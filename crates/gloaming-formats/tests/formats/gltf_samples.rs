//! Other people's models. These run when `GLOAMING_SAMPLES` names their folder.

use gloaming_formats::{Disk, Options, load};
use gloaming_scene::{Bounds3, glam::Vec3};

use crate::{cameras::assert_framed, gltf::corners, kit::*};

#[test]
fn every_sample_is_framed_and_only_draco_is_refused() {
    let Some(folder) = samples("gltf") else { return };
    let models = files_in(&folder, &["gltf", "glb"]);
    assert_eq!(models.len(), 15);
    for path in models {
        match load(&Disk, &path, &Options::default()) {
            Ok(loaded) => assert_framed(&loaded),
            Err(said) => assert!(
                path.ends_with("BoxDraco.gltf") && said.to_string().contains("Draco compression"),
                "{said}"
            ),
        }
    }
}

#[test]
fn the_fox_faces_south_and_walks() {
    let Some(folder) = samples("gltf") else { return };
    let mut fox = load(&Disk, &folder.join("fox/Fox.glb"), &Options::default()).unwrap().scene;
    let mut at = |step: u32| {
        fox.time = f64::from(step) / 24.0;
        corners(&fox)
    };
    let poses: Vec<Vec<Vec3>> = (0..17).map(&mut at).collect();
    let size = Bounds3::of(poses[0].clone()).size();
    assert!(size.y > size.z * 1.5 && size.z > size.x * 2.0, "{size}");
    let travel = |vertex: usize| Bounds3::of(poses.iter().map(|pose| pose[vertex])).size().y;
    let by_height = |a: &usize, b: &usize| poses[0][*a].z.total_cmp(&poses[0][*b].z);
    let all = 0..poses[0].len();
    let (paw, ear) = (all.clone().min_by(by_height).unwrap(), all.max_by(by_height).unwrap());
    assert!(poses[0][ear].y < -size.y / 5.0, "its head is at {}", poses[0][ear]);
    assert!(
        travel(paw) > size.y / 5.0 && travel(ear) < size.y / 15.0,
        "{} and {}",
        travel(paw),
        travel(ear)
    );
}
