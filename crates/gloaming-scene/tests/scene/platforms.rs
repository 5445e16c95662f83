use gloaming_scene::{
    Bounds, Handle, Light, Occluder, Platform, Scene, Sprite,
    glam::{vec2, vec3},
};

fn actor(scene: &mut Scene, x: f32, y: f32) -> Handle<Sprite> {
    scene.add(Sprite::rectangle(8.0, 16.0).upright().at(x, y).on_platforms(true))
}

fn z(scene: &Scene, sprite: Handle<Sprite>) -> f32 {
    scene.world().sprite(sprite).unwrap().position.z
}

#[test]
fn elevation_is_that_of_the_highest_floor_ramp_or_step() {
    let mut scene = Scene::new();
    scene.add(Platform::rectangle(40.0, 20.0).z(6.0));
    scene.add(Platform::rectangle(10.0, 10.0).at(5.0, 0.0).z(9.0));
    scene.add(Platform::rectangle(10.0, 10.0).at(0.0, 50.0).z(-3.0));
    scene.add(Platform::ramp(10.0, 12.0, 6.0).at(0.0, -16.0).steps(3));
    scene.add(Platform::ramp(10.0, 20.0, 6.0).at(30.0, 0.0).rotation(90.0));
    scene.add(Platform::rectangle(500.0, 500.0).z(99.0).enabled(false));
    let world = scene.world();
    let floors = [(-20.0, 10.0, 6.0), (-20.1, 0.0, 0.0), (5.0, 0.0, 9.0), (0.0, 50.0, -3.0)];
    let steps = [(-22.5, 0.0), (-22.0, 2.0), (-19.0, 2.0), (-17.0, 4.0), (-13.0, 6.0)];
    let ramp = [(40.0, 0.0), (35.0, 1.5), (30.0, 3.0), (21.0, 5.7)];
    let all = floors.into_iter().chain(steps.map(|(y, z)| (0.0, y, z)));
    for (x, y, z) in all.chain(ramp.map(|(x, z)| (x, 0.0, z))) {
        assert!((world.elevation(x, y) - z).abs() < 1e-4, "{} at {x}, {y}", world.elevation(x, y));
    }
    assert_eq!(world.elevation_under(vec3(5.0, 0.0, 8.0)), 6.0);
    assert_eq!(world.elevation(f32::NAN, 0.0), 0.0);
}

#[test]
fn a_platform_is_mirrored_scaled_and_removed_with_its_sprite() {
    let mut scene = Scene::new();
    let house = scene.add(Sprite::default().upright().at(100.0, 0.0).flip_x(true));
    scene.add(Platform::ramp(10.0, 20.0, 8.0).at(30.0, 0.0).rotation(90.0).attach(house));
    assert_eq!([65.0, 75.0, 125.0].map(|x| scene.world().elevation(x, 0.0)), [2.0, 6.0, 0.0]);
    scene.edit(house, |house| house.scale = vec2(2.0, 2.0));
    assert_eq!(scene.world().elevation(50.0, 0.0), 12.0);
    scene.remove(house);
    assert_eq!((scene.count::<Platform>(), scene.world().elevation(50.0, 0.0)), (0, 0.0));
}

#[test]
fn a_sprite_and_its_riders_follow_the_platform_under_it() {
    let mut scene = Scene::new();
    let hero = actor(&mut scene, 0.0, 0.0);
    let lamp = scene.add(Light::point(50.0).z(10.0).attach(hero));
    let body = scene.add(Occluder::cylinder(3.0).height(16.0).attach(hero));
    let lift = scene.add(Platform::rectangle(20.0, 20.0).z(6.0));
    let heights = |scene: &Scene| {
        let (foot, world) = (z(scene, hero), scene.world());
        [foot, world.lamp(lamp).unwrap().light.position.z, world.solid(body).unwrap().top]
    };
    assert_eq!(heights(&scene), [6.0, 16.0, 22.0]);
    scene.edit(lift, |lift| lift.position.z = 200.0);
    assert_eq!(heights(&scene), [200.0, 210.0, 216.0]);
    let mut drawn = Vec::new();
    let above = Bounds::around(vec2(0.0, 208.0), 1.0);
    scene.world().sprites_over(above, |_, sprite| drawn.push(sprite.position.z));
    assert_eq!(drawn, [200.0]);
    scene.edit(hero, |hero| hero.position.z = 3.0);
    scene.remove(lift);
    assert_eq!(heights(&scene), [3.0, 13.0, 19.0]);
}

#[test]
fn an_actor_walks_under_a_bridge_or_climbs_onto_it() {
    let mut scene = Scene::new();
    let [below, above, placed] =
        [(-30.0, 0.0), (0.0, -60.0), (0.0, 0.0)].map(|(x, y)| actor(&mut scene, x, y));
    scene.add(Platform::rectangle(20.0, 40.0).z(30.0).bridge(true));
    scene.add(Platform::ramp(20.0, 30.0, 30.0).at(0.0, -35.0).steps(5));
    assert_eq!(z(&scene, placed), 30.0);
    for _ in 0..30 {
        scene.edit(below, |actor| actor.position.x += 1.0);
        scene.edit(above, |actor| actor.position.y += 2.0);
        assert_eq!(z(&scene, below), 0.0);
    }
    assert_eq!(z(&scene, above), 30.0);
}

#[test]
fn carts_carry_actors_but_neither_themselves_nor_each_other() {
    let mut scene = Scene::new();
    let [hero, carts @ ..] = [0.0; 3].map(|x| actor(&mut scene, x, 0.0));
    for cart in carts {
        scene.add(Platform::rectangle(20.0, 20.0).z(5.0).attach(cart));
    }
    scene.add(Platform::rectangle(90.0, 90.0).z(2.0));
    assert_eq!([hero, carts[0], carts[1]].map(|sprite| z(&scene, sprite)), [7.0, 2.0, 2.0]);
}
