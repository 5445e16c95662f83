//! What holds for every demo, with no GPU.

use gloaming_demos::{Demo, NAMES};
use gloaming_scene::{Item, Light, Occluder, Scene, Sprite, TileLayer, Tileset, Zone};

fn all<T: Item + Clone>(scene: &Scene) -> Vec<T> {
    scene.iter::<T>().map(|(_, item)| item.clone()).collect()
}

#[test]
fn an_unknown_name_is_no_demo() {
    assert!(Demo::new("lanterns").is_none());
}

/// An item that is not valid would be left out of the picture without a word.
#[test]
fn every_item_is_valid_at_any_time() {
    for name in NAMES {
        let mut demo = Demo::new(name).unwrap();
        for time in (0..60).map(f64::from).chain([-3.5, -1e-20, 1e9, 1e300]) {
            demo.seek(time);
            let scene = &demo.scene;
            let checks = [scene.validate(), demo.camera.validate()]
                .into_iter()
                .chain(all(scene).iter().map(Sprite::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Light::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Occluder::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Zone::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Tileset::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(TileLayer::validate).collect::<Vec<_>>());
            checks.for_each(|check| assert!(check.is_ok(), "{name} at {time}: {check:?}"));
        }
    }
}

#[test]
fn a_moment_is_the_same_however_it_is_reached() {
    let state = |demo: &Demo| (all::<Sprite>(&demo.scene), all::<Light>(&demo.scene), demo.camera);
    for name in NAMES {
        let [mut forwards, mut backwards] = [(); 2].map(|()| Demo::new(name).unwrap());
        let mut seen = Vec::new();
        for step in 0..40 {
            forwards.seek(f64::from(step) * 0.8);
            assert!(seen.last() != Some(&state(&forwards)), "{name} stands still");
            seen.push(state(&forwards));
        }
        for step in (0..40).rev() {
            backwards.seek(f64::from(step) * 0.8);
            assert!(seen.pop() == Some(state(&backwards)), "{name} at step {step}");
        }
    }
}
