//! A 3/4 village through the day: buildings from files, upright sprites, and a temple that opens.

mod common;

use bevy::{prelude::*, sprite::Anchor};
use bevy_gloaming::prelude::*;
use common::{Frames, Player, Stroll};

const SECONDS_AN_HOUR: f32 = 5.0;
const KEYS: &str = "Arrows: walk   Space: hurry   G: gizmos";

const HOUSES: [(&str, &[(f32, f32)]); 9] = [
    ("temple", &[(0.0, 66.0)]),
    ("inn", &[(-226.0, 52.0)]),
    ("bakery", &[(288.0, -152.0)]),
    ("barn", &[(504.0, -166.0)]),
    ("tower", &[(150.0, 146.0), (528.0, 128.0)]),
    ("well", &[(0.0, -44.0)]),
    ("cottage", &[(-540.0, 92.0), (150.0, -334.0), (344.0, 228.0)]),
    ("house", &[(-268.0, -140.0), (352.0, 62.0), (-132.0, -336.0), (-420.0, 236.0)]),
    ("townhouse", &[(-404.0, 58.0), (236.0, 56.0), (-490.0, -138.0)]),
];

const PLANTS: [(&str, &[(f32, f32)]); 6] = [
    (
        "oak",
        &[(-616.0, -110.0), (-300.0, 226.0), (626.0, -126.0), (-280.0, -400.0), (470.0, -330.0)],
    ),
    ("maple", &[(-570.0, 216.0), (590.0, -380.0), (-372.0, -110.0), (436.0, 216.0)]),
    ("cherry", &[(-170.0, -156.0), (-604.0, -226.0), (176.0, -150.0), (-240.0, -280.0)]),
    (
        "fir",
        &[
            (-206.0, 262.0),
            (-630.0, 280.0),
            (-500.0, 310.0),
            (238.0, 270.0),
            (620.0, 250.0),
            (-130.0, 230.0),
        ],
    ),
    (
        "shrub",
        &[
            (104.0, 70.0),
            (-336.0, -142.0),
            (84.0, -338.0),
            (-472.0, 84.0),
            (420.0, 66.0),
            (-60.0, -236.0),
        ],
    ),
    ("haystack", &[(590.0, -170.0), (432.0, -120.0), (610.0, 130.0)]),
];

const LAMPS: [(f32, f32); 7] = [
    (-88.0, 40.0),
    (88.0, 40.0),
    (-330.0, -8.0),
    (-52.0, -212.0),
    (196.0, -10.0),
    (400.0, -216.0),
    (-380.0, -200.0),
];

fn main() {
    common::app(gloaming_demos::kit::village())
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), GloamingPlugin))
        .insert_resource(Sky::default().hour(18.2).clouds(Clouds::default().cover(0.2).size(420.0)))
        .insert_resource(Sun::default().softness(3.0).max_shadow_length(2.6))
        .insert_resource(Post::default().ambient_occlusion(default()).bloom(default()))
        .add_systems(Startup, setup)
        .add_systems(Update, pass_the_day)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Lighting::default(), common::framing(), Msaa::Off));
    commands.spawn(common::caption(KEYS));
    commands
        .spawn((Sprite::from_image(assets.load("land.png")), Transform::from_xyz(0.0, 0.0, -1.0)));

    for (name, places) in HOUSES {
        let house = Building::new(assets.load(format!("{name}.building.toml")));
        for &(x, y) in places {
            commands.spawn((house.clone(), Transform::from_xyz(x, y, 0.0)));
        }
    }

    // Whatever stands is sorted by its foot, and throws its silhouette in the sun.
    let standing = SpriteLighting::upright().shadow(true).thickness(24.0);
    let sprite = |name: &str, (x, y)| {
        let image = assets.load(format!("{name}.png"));
        (Sprite::from_image(image), Anchor::BOTTOM_CENTER, Transform::from_xyz(x, y, 0.0))
    };
    for (name, places) in PLANTS {
        for &place in places {
            commands.spawn((sprite(name, place), standing.clone()));
        }
    }
    let flame = |range| {
        Light::point(range)
            .position(Vec2::NEG_Y)
            .elevation(43.0)
            .color(Color::srgb_u8(255, 184, 100))
            .night(true)
    };
    for place in LAMPS {
        let glass = flame(9.0).intensity(6.0).shadows(false);
        commands.spawn((
            sprite("lamp", place),
            standing.clone(),
            flame(120.0).intensity(1.5),
            children![glass],
        ));
    }
    commands.spawn((Emitter::fire().scale(0.5), Transform::from_xyz(400.0, -290.0, 0.0)));

    let walker = standing.on_platforms(true).visitor(true);
    let stroll =
        |stops: &[(f32, f32)]| Stroll(20.0, stops.iter().map(|&stop| stop.into()).collect());
    let aisle = stroll(&[(0.0, 150.0), (0.0, 20.0), (60.0, -20.0), (0.0, 30.0)]);
    commands.spawn((sprite("priest", (0.0, 50.0)), walker.clone(), Frames(12), aisle));
    let round_the_bakery =
        stroll(&[(384.0, -60.0), (392.0, -180.0), (200.0, -186.0), (200.0, -60.0)]);
    commands.spawn((sprite("baker", (230.0, -60.0)), walker.clone(), Frames(12), round_the_bakery));
    commands.spawn((
        sprite("farmer", (-120.0, 10.0)),
        walker,
        Frames(12),
        Player,
        stroll(&[(-540.0, 30.0), (-120.0, 10.0)]),
    ));
}

fn pass_the_day(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut sky: ResMut<Sky>,
    mut caption: Single<&mut Text>,
) {
    let pace = if keys.pressed(KeyCode::Space) { 10.0 } else { 1.0 };
    let hour = (sky.hour.unwrap_or(12.0) + time.delta_secs() * pace / SECONDS_AN_HOUR) % 24.0;
    sky.hour = Some(hour);
    caption.0 = format!("{:02}:{:02}   {KEYS}", hour as u32, (hour.fract() * 60.0) as u32);
}
