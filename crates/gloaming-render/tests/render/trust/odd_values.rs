//! Each field of each kind of item, setting and camera is made odd in turn. What is invalid must
//! leave no trace, and what is valid must neither blacken the picture nor disturb the rest of it.

use gloaming_scene::{
    glam::{BVec2, Vec2, Vec3, ivec2, uvec2, vec2},
    *,
};

use super::{
    prepared,
    trial::{PALE, THERE, Trial, removal},
};
use crate::{dome, rig};

macro_rules! item {
    () => {
        |scene, item| (item.validate().is_ok(), removal(scene.add(item)))
    };
}

/// Every way to move, about a sprite.
fn motion(carrier: Handle<Sprite>) -> Option<std::sync::Arc<Motion>> {
    let path = Path::straight([Vec3::ZERO, Vec3::X], 1.0);
    let (spin, orbit) = (Some(Spin::new(20.0)), Some(Orbit::new(1.0, 40.0).face(true).bank(5.0)));
    let parent = Some(carrier.into());
    Some(Motion { parent, spin, orbit, path: Some(path), on_ground: true, wheelbase: 2.0 }.into())
}

#[test]
fn odd_sprites_and_tiles() {
    let mut headless = prepared();
    let mut trial = Trial::new(&mut headless);
    let (image, normals) = (trial.image, trial.scene.add(dome(8)));
    let plain = Sprite { position: THERE, ..Sprite::new(image) }.size(vec2(8.0, 8.0));
    let strip = Animation::strip(Region::new(0, 0, 6, 6), 2, 4.0);
    let rich = plain.clone().upright().animation(strip).normal_map(normals).emissive_map(image);
    trial.each("sprite", rich.shadow(true).pivot(vec2(0.5, 0.0)).dissolve(0.1), item!());
    let backdrop = Sprite { repeat: BVec2::new(false, true), ..plain.clone() };
    trial.each("backdrop", backdrop.region(Region::new(0, 0, 6, 6)), item!());
    trial.each("draped sprite", plain.clone().upright().drape(true), |scene, sprite| {
        let (is_valid, sprite) = (sprite.validate().is_ok(), scene.add(sprite));
        scene.add(Occluder::rectangle(6.0, 3.0).height(4.0).attach(sprite));
        (is_valid, removal(sprite))
    });

    let mut tileset = Tileset::sheet(image, uvec2(4, 6), uvec2(2, 1));
    tileset.tiles[0].stand = Some(Stand { height: 4.0, ..Stand::upright(1.0) });
    let layout = Layout::Staggered { columns: false, odd: true, side: 1.0 };
    let grid = Grid { cell_size: vec2(4.0, 4.0), layout };
    let mut layer =
        TileLayer::new(trial.scene.add(tileset.clone()), grid).shadow(true).at(18.0, 0.0);
    [ivec2(0, 0), ivec2(1, 1), glam::IVec2::MAX]
        .into_iter()
        .for_each(|at| layer.set(at, Cell::new(0)));
    trial.each("layer", layer.clone().stand(Stand::upright(1.0)), item!());
    trial.each("tileset", tileset, |scene, tileset| {
        let (is_valid, tileset) = (tileset.validate().is_ok(), scene.add(tileset));
        let mut layer = layer.clone();
        layer.tileset = tileset;
        (is_valid, removal(scene.add(layer)))
    });
    trial.end();
}

#[test]
fn odd_lamps_and_zones() {
    let mut headless = prepared();
    let mut trial = Trial::new(&mut headless);
    trial.scene.add(Occluder::rectangle(2.0, 2.0).at(25.0, 2.0).height(5.0));
    trial.scene.add(Model::mesh(trial.mesh).at(16.0, 8.0));
    let at = |light| Light { position: THERE.with_z(4.0), ..light };
    let point = Light::point(16.0).flicker(Flicker::new(0.3, 1));
    trial.each("lamp", at(point.clone()), item!());
    trial.each("soft cone", at(Light::cone(16.0, 40.0, 120.0).source_radius(1.0)), item!());
    let chain = Light::chain(12.0, [Vec2::ZERO, vec2(4.0, 1.0), vec2(5.0, 4.0)], Side::Left);
    trial.each("chain", at(chain.shadows(false)), item!());
    let zone = Zone::new([Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 9.0)], PALE).softness(2.0);
    trial.each("zone", zone.position(THERE.truncate()), item!());
    trial.end();
}

#[test]
fn odd_lamps_of_the_rarer_kinds() {
    let mut headless = rig::fresh();
    let mut trial = Trial::bare(&mut headless);
    let spot = Light::cone(16.0, 40.0, 120.0).tilt(30.0).falloff(Falloff::Curve(vec![1.0, 0.2]));
    let spot = Light { motion: motion(trial.carrier), ..spot.inner_radius(2.0).glow(0.1).z(4.0) };
    trial.each("spotlight", spot, item!());
    trial.each("image lamp", Light::image(10.0, trial.image).attach(trial.carrier), item!());
    trial.end();
}

#[test]
fn odd_occluders_platforms_and_buildings() {
    let mut headless = prepared();
    let mut trial = Trial::new(&mut headless);
    trial.scene.add(Light::point(16.0).at(14.0, -8.0).z(3.0).source_radius(1.0));
    let square = |half: f32| Bounds::around(Vec2::ZERO, half).corners().to_vec();
    let shapes = [
        Shape::Box { size: vec2(4.0, 3.0) },
        Shape::Cylinder { radius: 2.0 },
        Shape::Polygon { points: square(3.0), holes: vec![square(1.0)] },
        Shape::Chain { points: square(2.0) },
        Shape::Roof(Roof::new(6.0, 4.0).hip(1.0).flat(1.0)),
    ];
    for shape in shapes {
        trial.each("shape", shape, |scene, shape| {
            let occluder = Occluder { position: THERE, ..Occluder::new(shape) }.height(4.0);
            (occluder.validate().is_ok(), removal(scene.add(occluder)))
        });
    }
    let walls = Occluder::rectangle(8.0, 4.0).height(5.0);
    trial.each(
        "shell",
        walls.clone().opening(Opening::new(2.0, 3.0).at(0.0, -2.0)).attach(trial.carrier),
        item!(),
    );

    let walker = Sprite::rectangle(4.0, 4.0).on_platforms(true).color(Color::hex(0x9090ff));
    trial.scene.add(Sprite { position: THERE, ..walker });
    trial.each(
        "platform",
        Platform { position: THERE.with_z(4.0), ..Platform::ramp(8.0, 8.0, 4.0) }.steps(2),
        item!(),
    );

    let house = Building::new(trial.image).occluder(walls.at(0.0, 2.0)).window_map(trial.image);
    let house = house.surface(Surface::sloped(Region::new(0, 0, 12, 3), 2.0)).window_light(0.0);
    let house =
        house.platform(Platform::rectangle(4.0, 2.0).z(1.0)).interior(Interior::new(trial.image));
    trial.each("building", house, |scene, building| match scene.define(building) {
        Ok(house) => (true, removal(scene.place(&house, THERE))),
        Err(_) => (false, Box::new(|_| {})),
    });
    trial.end();
}

#[test]
fn odd_models_and_particles() {
    let mut headless = prepared();
    let mut trial = Trial::new(&mut headless);
    let primitives = vec![Primitive { mesh: trial.mesh, material: None }];
    let (times, values) = (vec![0.0, 1.0], vec![0.0, 0.0, 0.0, 1.0, 0.0, 1.0]);
    let (property, interpolation) = (Property::Translation, Interpolation::Linear);
    let tracks = vec![Track { node: 0, property, interpolation, times, values }];
    let clips = vec![Clip { tracks, ..Clip::default() }];
    let prefab = Prefab::new(vec![Node { primitives, ..Node::default() }], vec![], clips).unwrap();
    let model = Model::prefab(trial.scene.add(prefab)).animation(Playback::new(0));
    let material = trial.scene.add(MeshMaterial::new(PALE));
    let model = Model { motion: motion(trial.carrier), ..model }.material(material);
    trial.each("model", model.clone().shadow(false), item!());
    // Shadow maps are fitted to all that casts, so the edges of other shadows shift a little.
    trial.leeway = 12;
    trial.each("caster", model, item!());
    trial.leeway = 0;

    let emitter = Emitter { position: THERE, ..Emitter::default() }.count(6).life(1.0).speed(6.0);
    let emitter =
        emitter.size([3.0, 4.0]).gravity(Vec3::NEG_Z).drag(0.5).wander(1.0).stretch(0.1).seed(1);
    trial.each("stream", emitter.clone().start(-5.0).stop(5.0), item!());
    trial.each("burst", emitter.burst(true).period(0.7), item!());
    let pieces = [Piece::new(THERE.with_z(2.0), 5.0).frame(1), Piece::new(THERE + 3.0, 4.0)];
    trial.each("debris", Debris::new(pieces).lit(false), item!());
    let drops = (0..6).map(|at| THERE.truncate() + ivec2(at % 3, at / 3).as_vec2() * 3.0);
    trial.each("fluid", Fluid::new(drops, 1.5).color(PALE.alpha(0.5)), item!());
    trial.end();
}

#[test]
fn odd_materials() {
    let mut headless = rig::fresh();
    let mut trial = Trial::bare(&mut headless);
    let (mesh, image) = (trial.mesh, trial.image);
    let wear = |scene: &mut Scene, material: MeshMaterial| {
        let (is_valid, material) = (material.validate().is_ok(), scene.add(material));
        let model = Model { position: THERE, ..Model::mesh(mesh) }.material(material).shadow(false);
        (is_valid, removal(scene.add(model)))
    };
    let maps = MeshMaterial::new(PALE).image(image).normal_map(image).emissive(PALE);
    trial.each("material", maps.specular(0.5).shininess(20.0), wear);
    for mut effect in Effect::all() {
        match &mut effect {
            Effect::Bump(it) => it.height_map = Some(image),
            Effect::Parallax(it) => it.height_map = Some(image),
            Effect::CutOut(it) => it.mask = Some(image),
            Effect::Mandelbrot(it) => (it.inside, it.colors) = (PALE, vec![PALE, Color::WHITE]),
            Effect::NoisePaint(it) => it.colors = vec![PALE, Color::WHITE],
            Effect::Camouflage(it) => it.line = PALE,
            Effect::Custom(it) => it.params = vec![1.0],
            _ => {}
        }
        trial.each(effect.kind(), effect, |scene, effect| {
            wear(scene, MeshMaterial::default().effect(effect))
        });
    }
    trial.end();
}

#[test]
fn odd_settings_and_cameras() {
    let mut headless = prepared();
    let mut trial = Trial::new(&mut headless);
    trial.scene.add(Emitter::fire().scale(0.2).at(20.0, 0.0).burst(true).period(0.5).seed(1));
    trial.scene.add(Fluid::new([vec2(9.0, 9.0)], 3.0).color(PALE));
    trial.each_setting("time", 0.5, |it, time| it.scene.time = time);
    trial.each_setting("camera", trial.camera, |it, camera| it.camera = camera);
    let sun = Sun::new(250.0, 50.0).color(PALE).intensity(0.2).shading_azimuth(200.0);
    trial.each_setting("sun", sun, |it, sun| it.scene.sun = Some(sun));
    let sky = Sky { hour: Some(10.0), clouds: Some(Clouds::default()), ..trial.scene.sky };
    trial.each_setting("sky", sky, |it, sky| it.scene.sky = sky);
    trial.scene.sun = None;
    let frames = [9.0, 12.0].map(|hour| KeyFrame { hour, ..KeyFrame::default() }).into();
    trial.each_setting("day", Day { frames }, |it, day| it.scene.day = day);
    trial.each_setting("painterly", Painterly::default(), |it, all| it.scene.painterly = all);
    let (bloom, ambient_occlusion) = (Some(Bloom::default()), Some(AmbientOcclusion::default()));
    let lut = Some(trial.scene.add(Lut::neutral(3)));
    let post = Post { bloom, ambient_occlusion, lut, ..Post::default() };
    trial.each_setting("post", post, |it, post| it.scene.post = post);
    trial.end();
}

#[test]
fn odd_values_in_perspective_and_in_pixel_art() {
    let mut headless = rig::fresh();
    let mut trial = Trial::bare(&mut headless);
    let bands = PixelArt { snap: true, bands: 4, dither: 0.5 };
    trial.each_setting("pixel art", bands, |it, style| it.scene.pixel_art = style);
    trial.scene.pixel_art = PixelArt::default();
    let camera = trial.camera.in_perspective().antialias(false);
    trial.scene.sun = Some(Sun::new(250.0, 50.0).intensity(0.2));
    trial.each_setting("camera", camera, |it, camera| it.camera = camera);
    let tiled = Sprite { repeat: BVec2::new(false, true), ..Sprite::rectangle(3.0, 400.0) };
    trial.each("sprite", tiled.at(20.0, 0.0), item!());
    trial.each(
        "model",
        Model { position: THERE, ..Model::mesh(trial.mesh) }.shadow(false),
        item!(),
    );
    trial.each("fluid", Fluid::new([vec2(20.0, 0.0), vec2(22.0, 0.0)], 2.0).color(PALE), item!());
    let mut layer = TileLayer::new(
        trial.scene.add(Tileset::sheet(trial.image, uvec2(4, 4), uvec2(1, 1))),
        Grid::orthogonal(4.0, 4.0),
    );
    layer.set(ivec2(0, 0), Cell::new(0));
    trial.each("layer", layer.at(18.0, 0.0), item!());
    let sky = SkyBox::new(SkyPicture::Panorama(trial.image));
    trial.each_setting("sky box", sky, |it, sky| it.scene.sky_box = Some(sky));
    trial.end();
}
