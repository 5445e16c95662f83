//! What holds for every demo, with no GPU.

mod battlefield;
mod gallery;
mod village;

use gloaming_demos::{Demo, NAMES};
use gloaming_scene::{
    Bounds, Emitter, Item, Light, Occluder, Scene, Sprite, TileLayer, Tileset, Zone, glam::Vec3,
};

fn all<T: Item + Clone>(scene: &Scene) -> Vec<T> {
    scene.iter::<T>().map(|(_, item)| item.clone()).collect()
}

#[test]
fn an_unknown_name_is_no_demo() {
    assert!(Demo::new("lanterns").is_none());
}

/// An item that is not valid would be left out of the picture without a word.
#[test]
fn every_item_is_valid_at_any_time_that_a_scene_may_have() {
    for name in NAMES {
        let mut demo = Demo::new(name).unwrap();
        for time in (0..60).map(f64::from).chain([-3.5, -1e-20, 1e9, 1e15]) {
            demo.seek(time);
            let scene = &demo.scene;
            let checks = [scene.validate(), demo.camera.validate()]
                .into_iter()
                .chain(all(scene).iter().map(Sprite::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Light::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Occluder::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Emitter::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Zone::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(Tileset::validate).collect::<Vec<_>>())
                .chain(all(scene).iter().map(TileLayer::validate).collect::<Vec<_>>());
            checks.for_each(|check| assert!(check.is_ok(), "{name} at {time}: {check:?}"));
        }
    }
}

#[test]
fn a_moment_is_the_same_however_it_is_reached() {
    let state = |Demo { scene, camera, .. }: &Demo| {
        // A blueprint equals only itself, and each demo has its own.
        let sprites = all(scene).into_iter().map(|sprite| Sprite { building: None, ..sprite });
        let models: Vec<_> = scene.world().models().map(|it| it.world_from_model).collect();
        (sprites.collect::<Vec<_>>(), all::<Light>(scene), models, scene.sky, *camera)
    };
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

#[test]
fn the_hero_walks_forwards_both_ways_and_through_nothing() {
    for name in ["lantern", "dungeon"] {
        let mut demo = Demo::new(name).unwrap();
        let animated =
            demo.scene.iter::<Sprite>().filter(|(_, sprite)| sprite.art.animation.is_some());
        let before: Vec<_> = animated.map(|(handle, sprite)| (handle, sprite.position)).collect();
        demo.seek(0.1);
        let has_moved =
            |&(sprite, at): &(_, Vec3)| demo.scene.get::<Sprite>(sprite).unwrap().position != at;
        let (hero, mut last) = before.into_iter().find(has_moved).unwrap();
        let mut flipped = 0;
        for tenth in 1..600 {
            demo.seek(f64::from(tenth) / 10.0);
            let &Sprite { position, flip_x, .. } = demo.scene.get(hero).unwrap();
            let step = position - std::mem::replace(&mut last, position);
            assert!((4.5..5.5).contains(&step.length()), "{name} jumps by {step} at {tenth}");
            assert!(step.x.abs() < 2.5 || flip_x == (step.x < 0.0), "{name} at {tenth}");
            flipped += u32::from(flip_x);
            demo.scene.world().solids_over(Bounds::around(position.truncate(), 6.0), |solid| {
                assert_eq!(solid.attach, Some(hero), "{name} bumps at {position}");
            });
        }
        assert!((200..400).contains(&flipped), "{name} faces west for {flipped} of 600");
    }
}
