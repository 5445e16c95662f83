//! The frame in which something new first shows, with and without a repertoire.

use std::time::Instant;

use gloaming_scene::{
    Bloom, Camera, Color, Emitter, Light, Occluder, Scene, Sprite, Sun,
    glam::{UVec2, uvec2},
};

use crate::{Fallible, stage::Stage, timing::take_turns};

const SIZE: UVec2 = uvec2(640, 360);

type Addition = fn(&mut Scene);

const STEPS: [(&str, Addition); 7] = [
    ("The first: a floor, a lamp and a wall", |scene| {
        scene.add(Sprite::rectangle(2000.0, 2000.0).color(Color::hex(0x607080)));
        scene.add(Light::point(300.0).z(30.0));
        scene.add(Occluder::rectangle(40.0, 10.0).at(0.0, 60.0));
    }),
    ("A cone lamp", |scene| _ = scene.add(Light::cone(200.0, 0.0, 50.0).at(-200.0, 0.0).z(20.0))),
    ("A pane of glass", |scene| {
        scene.add(Occluder::rectangle(4.0, 40.0).at(60.0, 0.0).color(Color::hex(0xff8080)));
    }),
    ("An upright sprite", |scene| _ = scene.add(Sprite::rectangle(20.0, 40.0).upright())),
    ("Fire", |scene| _ = scene.add(Emitter::fire().at(100.0, -60.0))),
    ("The sun", |scene| scene.sun = Some(Sun::default())),
    ("Bloom", |scene| scene.post.bloom = Some(Bloom::default())),
];

pub fn print() -> Fallible {
    let (mut stages, camera) =
        ([Stage::new(SIZE)?, Stage::new(SIZE)?], Camera::new(SIZE.x, SIZE.y));
    let mut everything = Scene::new();
    STEPS.iter().for_each(|(_, add)| add(&mut everything));
    stages[1].renderer.repertoire.add(&everything);

    println!("| New in the frame | Its ms | Prepared | Later frames' ms | Prepared |");
    println!("|---|--:|--:|--:|--:|");
    let mut scene = Scene::new();
    for (name, add) in STEPS {
        add(&mut scene);
        print!("| {name} |");
        for stage in &mut stages {
            let start = Instant::now();
            stage.step(&scene, &camera)?;
            print!(" {:.1} |", start.elapsed().as_secs_f64() * 1000.0);
        }
        let [bare, prepared] = take_turns(15, |at, _| stages[at].step(&scene, &camera).map(drop))?;
        println!(" {bare:.1} | {prepared:.1} |");
    }
    Ok(())
}
