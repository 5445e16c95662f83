//! When particles are born, where an emitter has been, and its lamp.

use gloaming_scene::{
    Bounds, Emitter, EmitterPose, Flicker, Fluid, Handle, Light, Preset, Scene, Sprite,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::{assert_near, dark_scene, even_lamp, ground};

/// The ages of its particles, from the oldest.
fn ages(emitter: &Emitter, time: f64) -> Vec<f32> {
    let of = |volley: gloaming_scene::Volley| {
        (0..volley.count).rev().map(move |back| volley.youngest + back as f32 * volley.step)
    };
    emitter.volleys(time).flat_map(of).collect()
}

#[test]
fn volleys_hold_just_the_particles_that_were_born_within_a_life() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut emitter = Emitter::default().count(rng.u32(0..9)).life(0.5 + rng.f32() * 3.0);
        emitter.burst = rng.bool();
        emitter.period = rng.bool().then(|| 0.3 + rng.f32() * 4.0);
        emitter.start = rng.bool().then(|| rng.f64() * 6.0 - 3.0);
        emitter.stop = rng.bool().then(|| rng.f64() * 6.0);
        let (time, life) = (rng.f64() * 12.0 - 4.0, f64::from(emitter.life));

        let (step, each) = match emitter.burst {
            true => (emitter.period.map_or(1e6, f64::from), emitter.count),
            false => (life / f64::from(emitter.count), emitter.count.min(1)),
        };
        let births = (-400..400).map(|n| emitter.start.unwrap_or(0.0) + f64::from(n) * step);
        let expected: Vec<_> = births
            .filter(|&born| emitter.start.is_none_or(|start| born >= start))
            .filter(|&born| emitter.stop.is_none_or(|stop| born <= stop))
            .filter(|&born| (0.0..life).contains(&(time - born)))
            .flat_map(|born| vec![(time - born) as f32; each as usize])
            .collect();
        let found = ages(&emitter, time);
        assert_eq!(found.len(), expected.len(), "{emitter:?} at {time}");
        assert!(found.iter().zip(expected).all(|(found, age)| (found - age).abs() < 1e-4));
    }
}

#[test]
fn every_preset_is_valid_at_any_time() {
    for emitter in Preset::ALL.map(Emitter::from) {
        assert_eq!(emitter.validate(), Ok(()));
        for time in [-1e300, -3.5, 0.0, 1e9, 1e300] {
            assert!(ages(&emitter, time).len() <= emitter.count as usize);
            assert!((0.0..=1.0).contains(&emitter.brightness(time)));
        }
    }
}

#[test]
fn a_bad_value_is_named() {
    let plain = Emitter::default;
    for (emitter, key) in [
        (plain().life(0.0), "life"),
        (plain().count(u32::MAX), "count"),
        (plain().direction(Vec3::ZERO), "direction"),
        (plain().size([]), "size"),
        (plain().glow([f32::NAN]), "glow"),
        (plain().burst(true).period(0.01), "period"),
        (plain().burst(true).period(0.1).count(1_000_000), "count"),
        (plain().light(Light::point(0.0)), "range"),
        (plain().additive(2.0), "additive"),
    ] {
        assert_eq!(emitter.validate().unwrap_err().key, key);
    }
}

/// As a renderer does on each frame.
fn pose_drawn(scene: &Scene, time: f64) -> Option<EmitterPose> {
    let mut pose = None;
    scene.world().emitters_to_draw(Bounds::EVERYWHERE, |it| pose = Some(it.pose(time)));
    pose
}

fn walk(scene: &mut Scene, sprite: Handle<Sprite>, frames: std::ops::Range<u16>) {
    for frame in frames {
        scene.time = f64::from(frame) / 10.0;
        scene.edit(sprite, |sprite| sprite.position.x = f32::from(frame.saturating_sub(30)) * 4.0);
        pose_drawn(scene, 0.0);
    }
}

#[test]
fn an_emitter_remembers_where_the_game_has_put_it() {
    let mut scene = Scene::new();
    let sprite = scene.add(Sprite::default());
    let emitter = scene.add(Emitter::default().at(0.0, 5.0).attach(sprite));
    walk(&mut scene, sprite, 0..41);
    for (time, x) in [(2.5, 0.0), (3.0, 0.0), (3.25, 10.0), (4.0, 40.0)] {
        assert_near(pose_drawn(&scene, time).unwrap().position, ground(x, 5.0));
    }

    scene.time = 4.1;
    scene.edit(emitter, |emitter| emitter.enabled = false);
    assert_eq!([4.05, 4.1].map(|time| pose_drawn(&scene, time).unwrap().emits), [true, false]);

    // With the clock stopped, all of it moves.
    scene.edit(sprite, |sprite| sprite.position.x = -70.0);
    assert_near(pose_drawn(&scene, 3.25).unwrap().position, ground(-70.0, 5.0));
    scene.remove(sprite);
    assert_eq!((pose_drawn(&scene, 4.1), scene.count::<Emitter>()), (None, 0));
}

#[test]
fn a_lamp_is_scaled_and_carried_and_flashes_with_each_burst() {
    let mut scene = dark_scene();
    let sprite = scene.add(Sprite::default().at(100.0, 0.0).flip_x(true));
    let lamp = even_lamp(20.0).at(10.0, 0.0);
    let emitter = scene.add(Emitter::default().light(lamp).scale(2.0).attach(sprite));
    let light = |scene: &Scene, x| scene.world().light_at(ground(x, 0.0)).x;
    assert_eq!([39.0, 41.0, 119.0, 121.0].map(|x| light(&scene, x)), [0.0, 1.0, 1.0, 0.0]);

    scene.edit(emitter, |it| (it.burst, it.start, it.period) = (true, Some(1.0), Some(3.0)));
    for (time, share) in [(0.9, 0.0), (1.0, 1.0), (1.45, 0.25), (2.0, 0.0), (4.45, 0.25)] {
        scene.time = time;
        assert!((light(&scene, 80.0) - share).abs() < 1e-4, "at {time}");
    }
    scene.remove(emitter);
    assert_eq!(light(&scene, 80.0), 0.0);
}

#[test]
fn two_fires_flicker_out_of_step() {
    let mut scene = dark_scene();
    let fire = Emitter::default().light(even_lamp(10.0).flicker(Flicker::new(0.5, 0)));
    scene.add(fire.clone());
    scene.add(fire.at(50.0, 0.0));
    let world = scene.world();
    assert_ne!(world.light_at(Vec3::ZERO), world.light_at(vec3(50.0, 0.0, 0.0)));
}

#[test]
fn a_fill_has_a_particle_for_each_cell_of_its_area() {
    let mut fluid = Fluid::new([], 2.0);
    fluid.fill(&[Vec2::ZERO, vec2(400.0, 0.0), vec2(0.0, 200.0)]).unwrap();
    let (cells, along_slope) = (400 * 200 / 2 / 16, 100);
    assert!((cells..cells + along_slope).contains(&fluid.points.len()));
    assert!(fluid.points.iter().all(|at| at.min_element() > 0.0 && at.x + 2.0 * at.y < 400.0));
    let vast = [Vec2::ZERO, vec2(1e9, 0.0), vec2(0.0, 1e9)];
    assert_eq!(fluid.fill(&vast).unwrap_err().key, "fill");
}

#[test]
fn emitters_that_are_set_off_go_once_they_are_spent() {
    let mut scene = Scene::new();
    let (kept, endless) = (scene.add(Emitter::explosion()), scene.set_off(Emitter::fire()));
    for second in 0..100 {
        scene.time = second.into();
        let blast = scene.set_off(Emitter::explosion().life(2.5));
        assert_eq!(ages(scene.get(blast).unwrap(), scene.time)[0], 0.0);
    }
    assert!(scene.get(kept).is_some() && scene.get(endless).is_some());
    assert_eq!(scene.count::<Emitter>(), 2 + 3, "those of the last 2.5 seconds");
}

#[test]
fn a_fluids_clumps_are_the_means_of_its_squares() {
    let points = [vec2(1.0, 2.0), vec2(-1.0, 2.0), Vec2::NAN, vec2(9.0, 4.0), vec2(5.0, 9.0)];
    assert_eq!(Fluid::new(points, 4.0).clumps(10.0), [(vec2(-1.0, 2.0), 1), (vec2(5.0, 5.0), 3)]);
    assert_eq!(Fluid::default().clumps(10.0), []);
}
