//! What is particular to the village.

use gloaming_demos::{Demo, NAMES};
use gloaming_scene::{Bounds, Handle, Scene, Sprite, glam::Vec3};

fn villagers(scene: &Scene) -> Vec<Handle<Sprite>> {
    scene.iter::<Sprite>().filter(|(_, sprite)| sprite.visitor).map(|(handle, _)| handle).collect()
}

fn buildings(scene: &Scene) -> Vec<Vec3> {
    let placed = scene.iter::<Sprite>().filter(|(_, sprite)| sprite.building.is_some());
    placed.map(|(_, sprite)| sprite.position).collect()
}

#[test]
fn it_is_the_default_and_starts_at_dusk_and_a_day_takes_two_minutes() {
    let mut demo = Demo::new(NAMES[0]).unwrap();
    let dusk = demo.scene.daylight();
    assert!(dusk.sun.unwrap().stretch > 2.0, "shadows are long");
    assert!(dusk.windows > 0.0 && dusk.windows < 1.0, "some windows are lit");
    let first = demo.scene.sky.hour.unwrap();
    for (time, later) in [(5.0, 1.0), (60.0, 12.0), (120.0, 0.0), (-5.0, 23.0)] {
        demo.seek(time);
        let hour = demo.scene.sky.hour.unwrap();
        assert!((hour - (first + later) % 24.0).abs() < 1e-4, "{hour} at {time}");
    }
}

#[test]
fn villagers_walk_forwards_through_nothing_and_one_climbs_to_the_pulpit() {
    let mut demo = Demo::village(0);
    let mut walks: Vec<_> =
        villagers(&demo.scene).into_iter().map(|who| (who, Vec::new())).collect();
    for step in 0..640 {
        demo.seek(f64::from(step) / 4.0);
        let world = demo.scene.world();
        for (who, walk) in &mut walks {
            let &Sprite { position, flip_x, .. } = world.sprite(*who).unwrap();
            let stride = walk.last().map(|&last: &Vec3| (position - last).truncate());
            walk.push(position);
            let Some(stride) = stride else { continue };
            assert!((2.5..4.6).contains(&stride.length()), "a jump of {stride} to {position}");
            assert!(stride.x.abs() < 3.0 || flip_x == (stride.x < 0.0), "backwards at {position}");
            let chest = |at: Vec3| at + Vec3::Z * 8.0;
            assert!(
                world.line_of_sight(chest(walk[walk.len() - 2]), chest(position)),
                "a wall at {position}"
            );
            world.solids_over(Bounds::around(position.truncate(), 1.0), |solid| {
                assert!(
                    solid.is_thin() || !solid.encloses(chest(position), 0.0),
                    "inside something at {position}"
                );
            });
        }
    }
    let highest = |walk: &[Vec3]| walk.iter().map(|at| at.z).fold(0.0, f32::max);
    let climbs: Vec<f32> =
        walks.iter().map(|(_, walk)| highest(walk)).filter(|&z| z > 0.0).collect();
    assert_eq!((walks.len(), climbs), (9, vec![28.0]));
}

#[test]
fn the_outskirts_add_buildings_only_far_out_of_view() {
    let [village, town] = [0, 500].map(|more| buildings(&Demo::village(more).scene));
    assert!(village.len() >= 12);
    let (near, far): (Vec<Vec3>, Vec<Vec3>) = town.iter().partition(|at| at.length() < 3000.0);
    assert_eq!((near, far.len()), (village, 500));
}
