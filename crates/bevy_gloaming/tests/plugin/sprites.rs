//! Sprites with `SpriteLighting`, among Bevy's own.

use bevy::sprite::{Anchor, BorderRect, TextureSlicer};

use crate::*;

/// Maps, stances, silhouettes and plain sprites, in an order that interleaves them.
pub fn busy_scene(rig: &mut Rig) -> gs::Scene {
    let mut scene = dark_floor();
    rig.insert_resource(Sky::default().ambient(Color::srgb_u8(40, 40, 60)));
    scene.sky.ambient = Some(gs::Color::hex(0x28283c));
    rig.insert_resource(Sun::new(230.0, 40.0).intensity(0.3));
    scene.sun = Some(gs::Sun::new(230.0, 40.0).intensity(0.3));
    lamp_and_post(rig, &mut scene);
    let [rug, normals, plain, hero, glow] =
        [noise(100, 80, 1), bumps(50, 40), noise(24, 24, 2), blob(20, 36, 3), blob(10, 18, 4)]
            .map(|image| twice(rig, &mut scene, image));

    rig.spawn((
        Sprite::from_image(rug.0),
        SpriteLighting::default().normal_map(normals.0.clone()),
        at(0.0, 0.0, -2.0),
    ));
    scene.add(gs::Sprite::new(rug.1).normal_map(normals.1));
    rig.spawn((Sprite::from_image(plain.0.clone()), at(10.0, 0.0, -1.0)));
    scene.add(gs::Sprite::new(plain.1).at(10.0, 0.0));

    // The nearer one has the lower z.
    let upright = SpriteLighting::upright().normal_map(normals.0).shadow(true);
    let sprite = Sprite { flip_x: true, ..Sprite::from_image(hero.0.clone()) };
    rig.spawn((sprite, upright.clone(), Occluder::cylinder(4.0).height(30.0), at(20.0, 4.0, 1.0)));
    let near = scene.add(
        gs::Sprite::new(hero.1)
            .upright()
            .normal_map(normals.1)
            .shadow(true)
            .flip_x(true)
            .at(20.0, -14.0),
    );
    scene.add(gs::Occluder::cylinder(4.0).height(30.0).attach(near));
    rig.spawn((
        Sprite::from_image(hero.0.clone()),
        Anchor::BOTTOM_CENTER,
        upright.emissive_map(glow.0),
        at(30.0, -4.0, 2.0),
    ));
    scene.add(
        gs::Sprite::new(hero.1)
            .upright()
            .normal_map(normals.1)
            .emissive_map(glow.1)
            .shadow(true)
            .at(30.0, -4.0),
    );

    rig.spawn((Sprite::from_image(plain.0), at(44.0, 30.0, 3.0)));
    scene.add(gs::Sprite::new(plain.1).at(44.0, 30.0).sorting(gs::Sorting::Overhead));
    rig.spawn((Sprite::from_image(hero.0), SpriteLighting::unlit(), at(10.0, 30.0, 4.0)));
    scene.add(gs::Sprite::new(hero.1).at(10.0, 30.0).lit(false).sorting(gs::Sorting::Overhead));
    scene
}

#[test]
fn opaque_art_gives_the_librarys_picture() {
    test(|rig| {
        rig.camera(());
        let scene = busy_scene(rig);
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn under_white_light_a_sprite_is_where_bevy_draws_it() {
    test(|rig| {
        let camera = rig.camera(());
        rig.insert_resource(Sky::default().ambient(Color::WHITE));
        let image = rig.image(&noise(16, 8, 5));
        let layout =
            rig.world_mut().add_asset(TextureAtlasLayout::from_grid(uvec2(8, 4), 2, 2, None, None));
        let sized =
            |image_mode| Sprite { image_mode, custom_size: Some(vec2(48.0, 48.0)), ..default() };
        let mut sprites = vec![
            Sprite::default(),
            Sprite {
                rect: Some(Rect::new(2.0, 1.0, 6.0, 3.0)),
                texture_atlas: Some(TextureAtlas { layout, index: 3 }),
                ..default()
            },
            Sprite { custom_size: Some(vec2(-32.0, 24.0)), ..default() },
            sized(SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 }),
            sized(SpriteImageMode::Sliced(TextureSlicer {
                border: BorderRect::all(2.0),
                sides_scale_mode: SliceScaleMode::Tile { stretch_value: 1.0 },
                center_scale_mode: SliceScaleMode::Tile { stretch_value: 1.0 },
                ..default()
            })),
        ];
        use SpriteScalingMode::*;
        sprites.extend(
            [FillStart, FillCenter, FillEnd, FitStart, FitCenter, FitEnd]
                .map(|mode| sized(SpriteImageMode::Scale(mode))),
        );
        let mut random = fastrand::Rng::with_seed(1);
        rig.draw();
        for sprite in sprites.iter().flat_map(|sprite| [sprite; 3]) {
            let sprite = Sprite {
                image: image.clone(),
                flip_x: random.bool(),
                flip_y: random.bool(),
                ..sprite.clone()
            };
            let anchor =
                random.choice([Anchor::CENTER, Anchor::TOP_LEFT, Anchor::BOTTOM_RIGHT]).unwrap();
            let scale = Vec3::from([(); 3].map(|()| random.choice([-1.0, 1.0, 2.0]).unwrap()));
            let turn =
                Quat::from_rotation_z(f32::from(random.u8(..4)) * std::f32::consts::FRAC_PI_2);
            let lighting = SpriteLighting::default()
                .stance(random.choice([Stance::Flat, Stance::Upright]).unwrap());
            let case = format!("{sprite:?} {anchor:?} {scale} {turn} {:?}", lighting.stance);
            let entity = rig.spawn((
                sprite,
                anchor,
                lighting,
                at(3.0, -2.0, 0.0).with_scale(scale).with_rotation(turn),
            ));
            rig.entity(camera).remove::<Lighting>();
            let bevys = rig.until(|_, _| true);
            rig.entity(camera).insert(Lighting::default());
            assert_eq!(difference(&rig.until(|_, _| true), &bevys), None, "{case}");
            rig.entity(entity).despawn();
        }
    });
}

#[test]
fn a_translucent_upright_sprite_and_the_ground_behind_it_are_each_lit_where_they_are() {
    test(|rig| {
        rig.camera(());
        rig.spawn((Light::point(1e6), at(0.0, 40.0, 0.0)));
        let ghost = Sprite::from_color(Color::WHITE.with_alpha(0.25), vec2(20.0, 40.0));
        rig.spawn((ghost, SpriteLighting::upright()));
        // The lamp is behind it, so it is black over a white floor.
        assert_near(
            shown(&rig.draw(), 0, 0),
            Srgba::from(LinearRgba::gray(0.0).mix(&LinearRgba::WHITE, 0.75)).to_u8_array(),
        );
    });
}

#[test]
fn an_opaque_mesh_hides_a_sprite_by_its_z() {
    test(|rig| {
        rig.camera(());
        rig.insert_resource(Sky::default().ambient(Color::WHITE));
        let world = rig.world_mut();
        let mesh = Mesh2d(world.add_asset(Rectangle::new(20.0, 20.0)));
        let red = MeshMaterial2d(world.add_asset::<ColorMaterial>(Color::srgb(1.0, 0.0, 0.0)));
        world.spawn_batch(
            [at(-20.0, 0.0, 0.9), at(20.0, 0.0, 1.1)]
                .map(|place| (mesh.clone(), red.clone(), place)),
        );
        rig.spawn((
            Sprite::from_color(Color::BLACK, vec2(80.0, 8.0)),
            SpriteLighting::upright(),
            at(0.0, 0.0, 1.0),
        ));
        let picture = rig.until(|_, picture| shown(picture, -20, 8) != WHITE);
        assert_eq!([shown(&picture, -20, 0), shown(&picture, 20, 0)], [BLACK, [255, 0, 0, 255]]);
    });
}

#[test]
fn a_silhouette_blocks_lamps_and_follows_its_frame() {
    test(|rig| {
        rig.camera(());
        rig.spawn((Light::point(400.0), at(-60.0, 0.0, 0.0)));
        // Only the second frame has a gap.
        let sheet = rig.image(&gs::Image::from_fn(8, 40, |x, y| {
            [255 * u8::from(x < 4 || !(15..25).contains(&y)); 4]
        }));
        let layout = rig.world_mut().add_asset(TextureAtlasLayout::from_grid(
            uvec2(4, 40),
            2,
            1,
            None,
            None,
        ));
        let gate = rig.spawn((Sprite::from_atlas_image(sheet, layout.into()), Occluder::alpha()));
        let shut = rig.draw();
        assert!(shown(&shut, 40, 0) == BLACK && shown(&shut, 0, 10)[0] > 200);
        rig.entity(gate).get_mut::<Sprite>().unwrap().texture_atlas.as_mut().unwrap().index = 1;
        let open = rig.next().unwrap();
        assert!(shown(&open, 40, 0)[0] > 200 && shown(&open, 40, 20) == BLACK);
    });
}

#[test]
fn multisampling_leaves_no_fringe_round_a_sprite() {
    test(|rig| {
        rig.camera(Msaa::Sample4);
        rig.insert_resource(Sky::default().ambient(Color::WHITE));
        let turned = at(0.3, 0.4, 0.0).with_rotation(Quat::from_rotation_z(0.3));
        rig.spawn((
            Sprite::from_color(Color::WHITE, vec2(40.0, 40.0)),
            SpriteLighting::upright(),
            turned,
        ));
        assert_alike(&rig.draw(), &gs::Image::from_fn(SIZE.x, SIZE.y, |_, _| WHITE));
    });
}
