//! The demos' art as a game's assets, for the Bevy plugin's examples.
//!
//! Each picture is `NAME.png`, with `NAME_normal.png` and `NAME_emissive.png` if it has such maps.

use gloaming_scene::{Image, Occluder, Ridge, Shape, glam::vec2};
use rayon::prelude::*;

pub use crate::art::cave::floor as cave_floor;
use crate::{
    art::{
        Painting, cave, fire, furniture, masonry,
        palette::*,
        people, plants, trees,
        village::{
            Design,
            folk::{Dress, villager},
            ground, houses, temple, yard,
        },
    },
    village::plan,
};

/// What a file holds.
pub enum File {
    /// A picture.
    Image(Image),
    /// A scene or a building.
    Text(String),
}

/// Files, with their names.
pub type Files = Vec<(String, File)>;

type Named<T> = (&'static str, fn() -> T);

fn paint(all: &[Named<Painting>]) -> Files {
    all.par_iter().flat_map(|(name, painting)| images(name, painting())).collect()
}

fn images(name: &str, painting: Painting) -> Files {
    let maps = [
        ("", Some(painting.color)),
        ("_normal", painting.normal_map),
        ("_emissive", painting.emissive_map),
    ];
    let file = |(ending, image): (_, Option<_>)| {
        Some((format!("{name}{ending}.png"), File::Image(image?)))
    };
    maps.into_iter().filter_map(file).collect()
}

/// Masonry, furniture, a hero and a guard.
pub fn dungeon() -> Files {
    paint(&[
        ("floor", masonry::floor),
        ("wall", masonry::wall),
        ("sigil", masonry::sigil),
        ("bones", || masonry::rubble(2)),
        ("carpet", furniture::carpet),
        ("crate", || furniture::crate_face(48, 48, true)),
        ("barrel", furniture::barrel),
        ("treasure", furniture::treasure),
        ("brazier", furniture::brazier),
        ("flame", fire::flame),
        ("hero", || people::hero(false)),
        ("guard", people::guard),
        ("alarm", people::alarm),
    ])
}

/// Rock and what grows on it. `cave.toml` has the rock's occluders.
pub fn cave() -> Files {
    let mut files = paint(&[
        ("backdrop", cave::backdrop),
        ("terrain", cave::terrain),
        ("hero", || people::hero(true)),
        ("blue_caps", || plants::mushrooms(&WISP, 0.9)),
        ("violet_caps", || plants::mushrooms(&VIOLET, 0.9)),
        ("fern", || plants::fern(2)),
        ("boulder", || plants::boulder(1)),
        ("treasure", furniture::treasure),
    ]);
    let half = cave::SIZE / 2.0;
    let rock = |edge: fn(f32) -> f32, west: f32, east: f32, back: f32| {
        let line = (west as i32..=east as i32).step_by(4).map(|x| vec2(x as f32, edge(x as f32)));
        let points: Vec<_> =
            line.chain([vec2(east, back), vec2(west, back)]).map(|it| it.to_array()).collect();
        format!(
            "[[occluder]]\nshape = 'polygon'\npoints = {points:?}\nself_shadow = true\npenetration = 70\n"
        )
    };
    let (shaft, gap) = (cave::SHAFT.0, cave::SHAFT.1 * 0.8);
    let text = rock(cave::floor, -half.x, half.x, -900.0)
        + &rock(cave::roof, -half.x, shaft - gap, 500.0)
        + &rock(cave::roof, shaft + gap, half.x, 500.0);
    files.push(("cave.toml".into(), File::Text(text)));
    files
}

/// The village's ground, trees and folk, and a `NAME.building.toml` for each kind of house.
pub fn village() -> Files {
    let mut files = paint(&[
        ("land", || ground::land(&plan::ground(Vec::new()))),
        ("oak", || yard::tree(1, 104.0, &ORCHARD, None)),
        ("maple", || yard::tree(7, 88.0, &AMBER, None)),
        ("cherry", || yard::tree(4, 68.0, &BLOSSOM, None)),
        ("fir", || trees::fir(3).crisp(3)),
        ("shrub", || yard::shrub(2, Some(&BLOSSOM))),
        ("haystack", yard::haystack),
        ("lamp", yard::street_lamp),
        ("farmer", || villager(Dress::Farmer, &BLUE, &BARK)),
        ("baker", || villager(Dress::Goodwife, &RED, &GOLD)),
        ("priest", || villager(Dress::Priest, &VIOLET, &BONE)),
        ("temple_inside", temple::inside),
    ]);
    let kinds: [Named<Design>; 9] = [
        ("temple", temple::outside),
        ("inn", houses::inn),
        ("bakery", houses::bakery),
        ("barn", houses::barn),
        ("tower", houses::tower),
        ("well", houses::well),
        ("cottage", || houses::cottage(&COPPER, 1)),
        ("house", || houses::house(&SLATE, &LIME, 3)),
        ("townhouse", || houses::townhouse(&CLAY, &ROSE, 6)),
    ];
    files.par_extend(kinds.par_iter().flat_map(|(name, design)| building(name, design())));
    files
}

fn building(name: &str, Design { painting, volumes, chimneys }: Design) -> Files {
    let mut text = format!("image = '{name}.png'\n");
    for (key, map, ending) in [
        ("normal_map", &painting.normal_map, "normal"),
        ("window_map", &painting.emissive_map, "emissive"),
    ] {
        text.extend(map.iter().map(|_| format!("{key} = '{name}_{ending}.png'\n")));
    }
    text.extend(volumes.iter().map(volume));
    text.extend(chimneys.iter().map(|mouth| format!("[[chimney]]\nposition = {mouth}\n")));
    if name == "temple" {
        text += &temple_hall();
    }
    let mut files = images(name, painting);
    files.push((format!("{name}.building.toml"), File::Text(text)));
    files
}

fn volume(Occluder { shape, position, rotation, height, .. }: &Occluder) -> String {
    let shape = match shape {
        Shape::Box { size } => format!("size = {size}"),
        Shape::Cylinder { radius } => format!("shape = 'cylinder'\nradius = {radius}"),
        Shape::Roof(roof) => {
            let ridge = if roof.ridge == Ridge::X { 'x' } else { 'y' };
            format!(
                "shape = 'roof'\nsize = {}\nridge = '{ridge}'\nhip = {}\nflat = {}",
                roof.size, roof.hip, roof.flat
            )
        }
        _ => unreachable!("no house has such a volume"),
    };
    let height = height.unwrap_or_default();
    format!(
        "[[occluder]]\n{shape}\nposition = {position}\nrotation = {rotation}\nheight = {height}\n"
    )
}

/// Its room, its candles, and the floors to walk on.
fn temple_hall() -> String {
    let (front, door, candles) =
        (-temple::HALL.depth / 2.0, temple::DOOR, temple::HALL.point(0.0, 0.5, 0.6));
    let mut text = volume(&temple::HALL.volume());
    text += &format!("hollow = true\nopening = [{{ position = [0, {front}], size = {door} }}]\n");
    text += &format!("[[light]]\nposition = {candles}\nrange = 150\ncolor = '#ffc070'\n");
    for floor in temple::floors().into_iter().flatten() {
        let (top, size) = (floor.point(0.0, 0.5, 1.0), vec2(floor.width, floor.depth));
        text += &(volume(&floor.volume())
            + &format!("[[platform]]\nposition = {top}\nsize = {size}\n"));
    }
    text + "[interior]\nimage = 'temple_inside.png'\n"
}
