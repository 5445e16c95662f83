//! Times the mirroring of so many sprites, with no renderer:
//! `cargo run --release -p bevy_gloaming --example speed -- 1000 10000 100000`.

use std::time::Instant;

use bevy::prelude::*;
use bevy_gloaming::prelude::*;

/// The milliseconds that the frame after a change takes.
fn time(app: &mut App, change: impl FnOnce(&mut World)) -> f64 {
    change(app.world_mut());
    let start = Instant::now();
    app.update();
    start.elapsed().as_secs_f64() * 1e3
}

fn each(change: fn(&mut GlobalTransform), most: usize) -> impl FnOnce(&mut World) {
    move |world| {
        let mut sprites = world.query_filtered::<&mut GlobalTransform, With<Sprite>>();
        sprites.iter_mut(world).take(most).for_each(|mut transform| change(&mut transform));
    }
}

fn main() -> Result {
    println!("| Sprites | Spawn | Still | Move one | Move all | Turn all | Despawn |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    for count in std::env::args().skip(1) {
        let (count, mut app) = (count.parse::<usize>()?, App::new());
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), GloamingPlugin))
            .init_asset::<Image>();
        let image: Handle<Image> = app.world_mut().add_asset(Image::default());
        app.update();
        // One in ten has a lamp and an occluder, and z follows y.
        let spawn = |world: &mut World| {
            for index in 0..count {
                let (x, y) = ((index % 300) as f32 * 30.0, (index / 300) as f32 * 30.0);
                let place = GlobalTransform::from_xyz(x, y, -y - x / 1e4);
                let mut sprite = world.spawn((
                    Sprite::from_image(image.clone()),
                    SpriteLighting::upright(),
                    place,
                ));
                if index % 10 == 0 {
                    sprite.insert((Light::point(60.0), Occluder::cylinder(4.0)));
                }
            }
        };
        let slide = |it: &mut GlobalTransform| *it = Transform::from_xyz(0.0, 1.0, -1.0) * *it;
        let turn = |it: &mut GlobalTransform| {
            *it = *it * Transform::from_rotation(Quat::from_rotation_z(0.1))
        };
        let despawn = |world: &mut World| {
            let sprites =
                Vec::from_iter(world.query_filtered::<Entity, With<Sprite>>().iter(world));
            sprites.into_iter().for_each(|sprite| _ = world.despawn(sprite));
        };
        let times = [
            time(&mut app, spawn),
            time(&mut app, |_| {}),
            time(&mut app, each(slide, 1)),
            time(&mut app, each(slide, count)),
            time(&mut app, each(turn, count)),
            time(&mut app, despawn),
        ];
        let cells: String = times.iter().map(|time| format!(" {time:.2} |")).collect();
        println!("| {count} |{cells}");
    }
    Ok(())
}
