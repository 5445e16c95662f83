use gloaming::{Pool, prelude::*};

fn ranges(scene: &Scene) -> Vec<u32> {
    let mut ranges: Vec<_> = scene.iter::<Light>().map(|(_, light)| light.range as u32).collect();
    ranges.sort();
    ranges
}

#[test]
fn a_pool_shows_just_its_list_and_touches_only_what_changed() {
    let (mut scene, mut pool) = (Scene::new(), Pool::default());
    scene.add(Light::point(99.0));
    for list in [&[1, 2, 3][..], &[4], &[], &[5, 6]] {
        pool.show(&mut scene, list.iter().map(|&range| Light::point(range as f32)));
        assert_eq!(ranges(&scene), [list, &[99]].concat());
    }
    let revision = scene.kind_revision::<Light>();
    pool.show(&mut scene, [5.0, 6.0].map(Light::point));
    assert_eq!(scene.kind_revision::<Light>(), revision);

    let (taken, _) = scene.iter::<Light>().find(|(_, light)| light.range == 5.0).unwrap();
    scene.remove(taken);
    pool.show(&mut scene, [5.0, 6.0].map(Light::point));
    assert_eq!(ranges(&scene), [5, 6, 99], "one that was removed comes back");
}
