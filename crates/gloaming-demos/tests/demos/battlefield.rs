//! The battlefield shows everything, and its vehicles keep to the land and the air.

use gloaming_demos::Files;
use gloaming_formats::{Loaded, Options, load};
use gloaming_scene::{Bounds3, Effect, MeshMaterial, Model, glam::Vec3};

const WATER_LEVEL: f32 = -5.0;

fn battlefield() -> Loaded {
    load(&Files, "battlefield.toml".as_ref(), &Options::default()).unwrap()
}

fn place(loaded: &Loaded, name: &str, time: f64) -> Vec3 {
    let model = loaded.find::<Model>(name).unwrap();
    loaded.scene.world().frame(model, time).unwrap().translation.into()
}

#[test]
fn it_has_every_effect_and_every_file_is_used() {
    let Loaded { scene, mut files, .. } = battlefield();
    let used: Vec<_> = scene.iter::<MeshMaterial>().filter_map(|it| it.1.effect.as_ref()).collect();
    for effect in Effect::all() {
        assert!(used.iter().any(|it| it.kind() == effect.kind()), "{}", effect.kind());
    }
    files.extend(load(&Files, "spotlight.toml".as_ref(), &Options::default()).unwrap().files);
    assert_eq!(files.len(), Files::names().count());
}

#[test]
fn the_tank_crosses_the_bridge_and_stays_dry() {
    let loaded = battlefield();
    let route: Vec<_> =
        (0..400).map(|tenth| place(&loaded, "tank", f64::from(tenth) / 10.0)).collect();
    assert!(route.iter().any(|it| it.distance(place(&loaded, "bridge", 0.0)) < 5.0));
    assert!(route.iter().all(|it| it.z > WATER_LEVEL + 1.0), "{:?}", Bounds3::of(route.clone()));
}

#[test]
fn the_plane_s_shadow_travels_over_the_sand_and_through_the_lake() {
    let loaded = battlefield();
    let (towards, stretch) = loaded.scene.daylight().sun.unwrap().rays(loaded.camera.projection);
    let is_wet = |&second: &u32| {
        let plane = place(&loaded, "plane", f64::from(second) / 2.0);
        let shadow = plane.truncate() - towards * stretch * plane.z;
        loaded.scene.world().ground(shadow.x, shadow.y).unwrap() < WATER_LEVEL
    };
    assert!(is_wet(&0) && (3..15).contains(&(0..30).filter(is_wet).count()));
}
