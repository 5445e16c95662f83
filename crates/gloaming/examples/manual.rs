//! The manual's snippets, each among what it takes for granted. This is compiled, and not run.

#![expect(dead_code, unused_variables, reason = "a snippet leaves the rest to its reader")]

use gloaming::{prelude::*, *};

type Done = Result<(), Box<dyn std::error::Error>>;

struct Fragment {
    position: Vec3,
    angle: f32,
}

mod readme {
    use gloaming::{formats::encode_png, prelude::*};

    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let mut scene = Scene::new();
        scene.add(Sprite::rectangle(640.0, 360.0));
        scene.add(Light::point(300.0).color(Color::hex(0xffc880)).z(40.0).source_radius(6.0));
        scene.add(Occluder::cylinder(12.0).height(20.0).at(70.0, 30.0));
        let picture = Headless::new()?.render(&scene, &Camera::new(640, 360))?;
        Ok(std::fs::write("light.png", encode_png(&picture))?)
    }
}

#[rustfmt::skip]
fn buildings(mut scene: Scene, image: Handle<Image>) -> Done {
    let walls = Occluder::rectangle(64.0, 48.0).at(0.0, 24.0).height(32.0);
    let inn = scene.define(Building::new(image).occluder(walls).chimney(vec3(20.0, 30.0, 50.0)))?;
    let house = scene.place(&inn, vec3(200.0, 40.0, 0.0));
    Ok(())
}

#[rustfmt::skip]
fn library_scene(width: u32, height: u32, rgba: Vec<u8>) -> Done {
    let mut scene = Scene::new();
    let art = scene.add(Image::new(width, height, rgba)?);
    let hero = scene.add(Sprite::new(art).upright().at(40.0, 10.0));
    scene.add(Light::point(180.0).z(20.0).attach(hero));

    scene.edit(hero, |hero| hero.position.x += 2.0);
    scene.time += 1.0 / 60.0; // animation and flicker
    scene.remove(hero); // and the lamp that it carries
    Ok(())
}

#[rustfmt::skip]
fn library_tiles(mut scene: Scene, sheet: Handle<Image>) {
    let tileset = scene.add(Tileset::sheet(sheet, uvec2(16, 16), uvec2(8, 8)));
    let mut layer = TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0));
    layer.set(ivec2(3, 5), Cell { flip_x: true, ..Cell::new(12) });
    scene.add(layer);
}

#[rustfmt::skip]
fn library_drawing(scene: Scene, camera: Camera, gpu: Gpu, view: wgpu::TextureView) -> Done {
    let Gpu { adapter, device, queue, .. } = gpu;
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut renderer = Renderer::new(&adapter, &device, &queue);
    // On each frame:
    renderer.render(&scene, &camera, &mut encoder, Target::new(&view))?;
    queue.submit([encoder.finish()]);
    Ok(())
}

#[rustfmt::skip]
fn maps(mut scene: Scene) -> Done {
    use std::path::Path;

    use gloaming::formats::{Disk, MapOptions, add_map};

    let options = MapOptions { occluders: vec!["Collisions".into()], ..MapOptions::default() };
    let town = add_map(&mut scene, &Disk, Path::new("town.tmx"), &options)?;
    let lamp = town.items.find::<Light>("inn lamp");
    town.items.remove_from(&mut scene);
    Ok(())
}

#[rustfmt::skip]
fn materials(mut scene: Scene, plank: Handle<Mesh>) {
    let pine = scene.add(MeshMaterial::default().specular(0.2).effect(Wood { ring: 3.0, ..Wood::default() }));
    scene.add(Model::mesh(plank).material(pine));
}

#[rustfmt::skip]
fn models(mut scene: Scene) -> Done {
    let fox = formats::add_model(&mut scene, &formats::Disk, "fox.glb".as_ref())?.prefab;
    let walk = scene.get(fox).and_then(|fox| fox.clip("Walk")).unwrap_or(0);
    scene.add(Model::prefab(fox).scale(0.5).animation(Playback::new(walk)));

    let drum = scene.add(Mesh::cylinder(12.0, 40.0, Mesh::SEGMENTS)?);
    scene.add(Model::mesh(drum).color(Color::hex(0xc8483a)));
    Ok(())
}

#[rustfmt::skip]
fn normal_maps(mut scene: Scene, sheet: Image) {
    use gloaming::bake::{Frames, Maps, Normals};

    let recipe = Normals { frames: Frames::grid(uvec2(32, 48)), ..Normals::default() };
    let normal_map = scene.add(recipe.normal_map(&sheet));
    let Maps { normal, height, specular, occlusion } = recipe.maps(&sheet);
}

#[rustfmt::skip]
fn particles(mut scene: Scene, (x, y): (f32, f32), tank: Handle<Model>, bodies: Vec<Fragment>) {
    scene.add(Emitter::fire().at(40.0, 0.0).scale(0.5));
    scene.set_off(Emitter::explosion().at(x, y)); // goes off now, and needs no removing
    scene.add(Emitter::dust().parent(tank));

    let rubble = scene.add(Debris::default());
    // On each frame:
    scene.edit(rubble, |rubble| {
        rubble.pieces = bodies.iter().map(|it| Piece::new(it.position, 6.0).rotation(it.angle)).collect();
    });
}

#[rustfmt::skip]
fn physics(mut scene: Scene) {
    const CRATE: u128 = 1;
    const WINDOW: u128 = 2;
    const BULLET: u128 = 3;
    use gloaming::rapier::{Mirror, rapier2d::prelude::*};

    let mut physics = PhysicsWorld::new();
    let (cart, _) = physics.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::cuboid(1.0, 0.5));

    let mut mirror = Mirror::new(32.0); // pixels a metre
    let carrier = mirror.carrier(&mut scene, cart);
    scene.add(Light::cone(300.0, 0.0, 40.0).attach(carrier));

    // Each frame:
    physics.step();
    mirror.sync(&mut scene, &physics.bodies, &physics.colliders);

    mirror.sync_with(&mut scene, &physics.bodies, &physics.colliders, |_, collider, occluder| {
        match collider.user_data {
            CRATE => occluder.height = Some(12.0),
            WINDOW => occluder.color = Color::hex(0x80c0ff),
            BULLET => occluder.enabled = false,
            _ => {}
        }
    });
}

#[rustfmt::skip]
fn post_blur(gpu: Gpu, source: wgpu::TextureView, blurred: wgpu::TextureView) -> Done {
    let Gpu { adapter, device, .. } = gpu;
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut blur = Blur::new(&adapter, &device);
    blur.draw(&mut encoder, &source, Target::new(&blurred), 2.0)?;
    Ok(())
}

#[rustfmt::skip]
fn queries(scene: Scene, hero: Handle<Sprite>, hero_position: Vec3, raise_the_alarm: fn()) {
    let world = scene.world();
    let guard = Viewer::new(250.0).at(-40.0, -25.0).z(20.0).direction(22.0).angle(44.0);
    let is_lit = world.light_on(hero).is_some_and(|light| light.max_element() > 0.3);
    if is_lit && world.sees(&guard, hero_position) {
        raise_the_alarm();
    }
}

#[rustfmt::skip]
fn scene_files() -> Done {
    let mut loaded = formats::load(&formats::Disk, "night.toml".as_ref(), &Default::default())?;
    if let Some(hero) = loaded.find::<Sprite>("hero") {
        loaded.scene.edit(hero, |hero| hero.position.x += 1.0);
    }
    Ok(())
}

#[rustfmt::skip]
fn silhouettes(mut scene: Scene, image: Handle<Image>) {
    use gloaming::bake::Silhouette;

    let tree = scene.add(Sprite::new(image).upright().at(40.0, 0.0));
    Silhouette::default().attach(&mut scene, tree);
}

#[rustfmt::skip]
fn terrain(mut scene: Scene, hill_sprite: Handle<Sprite>, impact: Vec2) -> Done {
    let rebuild_collider = |_, _| {};
    use gloaming::bake::{Canvas, Terrain};

    let canvas = Canvas::of(&scene, hill_sprite, Projection::Side).ok_or("no image")?;
    let mut terrain = Terrain::new();
    terrain.add_canvas(&mut scene, canvas, 128, 0.75)?;

    // A shell lands.
    for chunk in terrain.cut(&mut scene, &Shape::Cylinder { radius: 34.0 }, impact, 0.0)? {
        rebuild_collider(chunk, terrain.area(chunk));
    }
    Ok(())
}

#[rustfmt::skip]
fn pool(mut scene: Scene, shots: &[Vec2]) {
    let mut lamps = Pool::default();
    // On each frame:
    lamps.show(&mut scene, shots.iter().map(|shot| Light::point(90.0).position(*shot)));
}

#[rustfmt::skip]
fn painting(mut scene: Scene) {
    use gloaming::paint::{Canvas, palette::*, shape::*};

    let mut canvas = Canvas::centered(64, 64);
    canvas.paint(disc((0.0, 0.0), 28.0), GOLD.ink(0.6).round(6.0).outlined());
    canvas.paint("M0 -14L12 0L0 14L-12 0Z", RED.ink(0.7).round(4.0).emits(0.5));
    let brooch = canvas.finish().sprite(&mut scene);
    scene.add(brooch.at(40.0, 0.0));
}
