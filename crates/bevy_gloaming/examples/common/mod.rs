//! What the examples share, none of which is about light: their assets, walk cycles and routes.

use std::path::Path;

use bevy::{
    asset::io::{
        AssetSourceBuilder, AssetSourceId,
        memory::{Dir, MemoryAssetReader},
    },
    camera::ScalingMode,
    prelude::*,
};
use gloaming_demos::kit::{File, Files};

/// An app whose `assets` folder is these files, which are painted at start-up.
pub fn app(files: Files) -> App {
    let root = Dir::default();
    for (name, file) in files {
        let bytes = match file {
            File::Image(image) => gloaming_formats::encode_png(&image),
            File::Text(text) => text.into_bytes(),
        };
        root.insert_asset(Path::new(&name), bytes);
    }
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, source);
    app.add_systems(Update, (animate, stroll, steer, toggle_gizmos));
    app
}

/// Fills the window with 1280 by 720 units, or with as much of them as fits.
pub fn framing() -> Projection {
    let scaling_mode = ScalingMode::AutoMax { max_width: 1280.0, max_height: 720.0 };
    OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }.into()
}

/// A line of text in the top-left corner.
pub fn caption(text: &str) -> impl Bundle {
    let node =
        Node { position_type: PositionType::Absolute, left: px(12), top: px(8), ..default() };
    (
        Text::new(text),
        TextFont::from_font_size(15.0),
        TextShadow { offset: Vec2::ONE, ..default() },
        node,
    )
}

/// Plays this many frames, which lie side by side in the sprite's image.
#[derive(Component)]
pub struct Frames(pub u32);

fn animate(
    time: Res<Time>,
    images: Res<Assets<Image>>,
    mut sprites: Query<(&mut Sprite, &Frames)>,
) {
    for (mut sprite, &Frames(count)) in &mut sprites {
        let Some(image) = images.get(&sprite.image) else { continue };
        let size = image.size_f32() / vec2(count as f32, 1.0);
        let min = Vec2::X * size.x * ((time.elapsed_secs() * 12.0) as u32 % count) as f32;
        sprite.rect = Some(Rect { min, max: min + size });
    }
}

/// Walks from stop to stop at a speed, round and round.
#[derive(Component)]
pub struct Stroll(pub f32, pub Vec<Vec2>);

/// The arrow keys take it off its stroll.
#[derive(Component)]
pub struct Player;

fn walk(transform: &mut Transform, step: Vec2) {
    transform.translation += step.extend(0.0);
    if step.x != 0.0 {
        transform.scale.x = transform.scale.x.copysign(step.x);
    }
}

fn stroll(time: Res<Time>, mut walkers: Query<(&mut Transform, &mut Stroll)>) {
    for (mut transform, mut stroll) in &mut walkers {
        let (way, reach) = (stroll.1[0] - transform.translation.xy(), stroll.0 * time.delta_secs());
        walk(&mut transform, way.clamp_length_max(reach));
        if way.length() <= reach {
            stroll.1.rotate_left(1);
        }
    }
}

fn steer(
    mut commands: Commands,
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut player: Single<(Entity, &mut Transform), With<Player>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = vec2(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    if let Some(way) = way.try_normalize() {
        commands.entity(player.0).remove::<Stroll>();
        walk(&mut player.1, way * 110.0 * time.delta_secs());
    }
}

fn toggle_gizmos(
    keys: Res<ButtonInput<KeyCode>>,
    mut lighting: Single<&mut bevy_gloaming::Lighting>,
) {
    lighting.gizmos ^= keys.just_pressed(KeyCode::KeyG);
}
