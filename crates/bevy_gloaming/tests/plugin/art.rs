//! Whatever Bevy draws is lit, with no component of ours on it.

use bevy::{
    asset::uuid_handle,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{Material2d, TileData, TilemapChunk, TilemapChunkTileData},
};
use bevy_ecs_tilemap::prelude as tiles;
use bevy_gloaming::LightingGizmos;

use crate::*;

const STRIPES: Handle<Shader> = uuid_handle!("6f0c5b0e-3c53-4b0b-9d57-1d1f4f1f7a11");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Stripes {}

impl Material2d for Stripes {
    fn fragment_shader() -> ShaderRef {
        STRIPES.into()
    }
}

fn spawn_every_kind(rig: &mut Rig) {
    let source = "@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4f(fract(at.xy / 8.0), 0.5, 1.0);
    }";
    let (sheet, world) = (rig.image(&noise(16, 16, 1)), rig.world_mut());
    world
        .resource_mut::<Assets<Shader>>()
        .insert(&STRIPES, Shader::from_wgsl(source, "stripes"))
        .unwrap();
    let layout = world.add_asset(TextureAtlasLayout::from_grid(uvec2(8, 8), 2, 2, None, None));
    let (disc, stripes) =
        (world.add_asset(Circle::new(12.0)), world.add_asset::<Stripes>(Stripes {}));
    let mut layers = bevy_image(&noise(8, 16, 2));
    layers.reinterpret_stacked_2d_as_array(2).unwrap();
    let tileset = world.add_asset(layers);

    world.spawn((Sprite::from_image(sheet.clone()), at(-60.0, 30.0, 0.0)));
    world.spawn((
        Sprite::from_atlas_image(sheet.clone(), TextureAtlas { layout, index: 3 }),
        at(-30.0, 30.0, 0.0),
    ));
    world.spawn((Text2d::new("M"), TextColor(Color::srgb(0.9, 0.1, 0.1)), at(0.0, 30.0, 0.0)));
    world.spawn((Mesh2d(disc), MeshMaterial2d(stripes), at(30.0, 30.0, 0.0)));
    world.spawn((
        Sprite::from_color(Color::srgba(0.0, 0.3, 1.0, 0.5), vec2(20.0, 20.0)),
        at(60.0, 30.0, 0.0),
    ));
    world.spawn((
        TilemapChunk {
            chunk_size: uvec2(2, 2),
            tile_display_size: uvec2(8, 8),
            tileset,
            ..default()
        },
        TilemapChunkTileData(
            [0, 1, 1, 0].map(|index| Some(TileData::from_tileset_index(index))).into(),
        ),
        at(0.0, -10.0, 0.0),
    ));
    let (map, size) = (world.spawn_empty().id(), tiles::TilemapSize { x: 1, y: 1 });
    let mut storage = tiles::TileStorage::empty(size);
    storage.set(
        &default(),
        world
            .spawn(tiles::TileBundle { tilemap_id: tiles::TilemapId(map), ..default() })
            .insert(Transform::default())
            .id(),
    );
    let tile_size = tiles::TilemapTileSize { x: 16.0, y: 16.0 };
    world.entity_mut(map).insert(tiles::TilemapBundle {
        grid_size: tile_size.into(),
        texture: tiles::TilemapTexture::Single(sheet),
        transform: at(30.0, -10.0, 0.0),
        size,
        storage,
        tile_size,
        ..default()
    });
}

#[test]
fn every_kind_of_bevys_art_is_lit_as_the_library_lights_that_picture() {
    test(|rig| {
        let camera = rig.camera(());
        rig.entity(camera).remove::<Lighting>();
        spawn_every_kind(rig);
        let places = [(-60, 30), (-30, 30), (0, 30), (30, 30), (60, 30), (0, -10), (30, -10)];
        let is_drawn =
            |picture: &gs::Image, (x, y)| (-4..4).any(|step| shown(picture, x + step, y) != WHITE);
        let plain = rig.until(|_, picture| places.iter().all(|&place| is_drawn(picture, place)));

        let mut scene = dark_floor();
        let plain = scene.add(plain);
        scene.add(gs::Sprite::new(plain));
        lamp_and_post(rig, &mut scene);
        rig.entity(camera).insert(Lighting::default());
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn ui_gizmos_and_unlit_text_keep_their_colours_in_the_dark() {
    for msaa in [Msaa::Off, Msaa::Sample4] {
        test(move |rig| {
            let camera = rig.camera((msaa, Lighting { gizmos: true, ..default() }));
            let node = Node { width: px(10), height: px(10), ..default() };
            rig.spawn((node, BackgroundColor(Color::srgb(0.0, 1.0, 0.0)), UiTargetCamera(camera)));
            let text = (
                Text2d::new("MM"),
                TextFont::from_font_size(40.0),
                TextColor(Color::srgb(0.0, 0.0, 1.0)),
            );
            rig.spawn((text, SpriteLighting::unlit(), at(0.0, -30.0, 0.0)));
            rig.spawn((Sprite::from_color(Color::WHITE, vec2(10.0, 10.0)), at(-60.0, 0.0, 5.0)));
            rig.spawn((Occluder::rectangle(40.0, 40.0), at(40.0, 30.0, 0.0)));
            rig.spawn((Occluder::rectangle(20.0, 10.0).height(30.0), at(-40.0, 20.0, 0.0)));
            let picture = rig.until(|_, picture| picture.pixels().contains(&[0, 0, 255, 255]));
            assert_eq!(picture.pixel(5, 5), [0, 255, 0, 255]);
            assert_eq!([shown(&picture, -60, 0), shown(&picture, 40, 30)], [BLACK; 2]);
            let (picture, colors) = (rig.draw(), LightingGizmos::default());
            for (x, y, color) in
                [(20, 30, colors.occluders), (-40, 15, colors.volumes), (-40, 55, colors.volumes)]
            {
                assert_near(shown(&picture, x, y), color.to_srgba().to_u8_array());
            }
        });
    }
}

#[test]
fn gizmos_show_where_a_tilted_cone_falls_and_no_platform_of_a_hidden_sprite() {
    test(|rig| {
        rig.camera(Lighting { gizmos: true, ..default() });
        rig.insert_resource(SceneProjection::TopDown);
        // Straight down from 30 up, it lights a disc of that radius.
        let cone = Light::cone(70.0, 0.0, 90.0).tilt(90.0).elevation(30.0).intensity(0.0);
        rig.spawn((cone.color(Color::srgb(0.0, 0.0, 1.0)), at(-40.0, 0.0, 0.0)));
        let raft = Sprite::from_color(Color::BLACK, vec2(4.0, 4.0));
        let raft = rig.spawn((raft, SpriteLighting::default(), at(40.0, 0.0, 0.0)));
        rig.entity(raft).insert(Platform::rectangle(20.0, 20.0));
        let picture = rig.draw();
        for way in [20.0, 110.0, 200.0, 290.0] {
            let IVec2 { x, y } = (vec2(-40.0, 0.0) + gs::turn(way) * 30.0).floor().as_ivec2();
            assert_eq!(shown(&picture, x, y), [0, 0, 255, 255], "{way}");
        }
        assert_ne!(shown(&picture, 30, 0), BLACK);
        rig.entity(raft).get_mut::<SpriteLighting>().unwrap().dissolve = 1.0;
        assert_eq!(shown(&rig.draw(), 30, 0), BLACK);
    });
}
