//! Which tiles stand, and on what.

use gloaming_formats::{Loaded, Options};
use gloaming_scene::{
    Color, Image, Sorting, Sprite, Stance, Stand, TileLayer,
    glam::{IVec2, ivec2, vec2},
};

use crate::kit::*;

/// The row boundary that the topmost standing tile in a cell has its foot on, and its stand.
pub fn wall(loaded: &Loaded, at: IVec2) -> Option<(f32, Stand)> {
    all::<TileLayer>(loaded).into_iter().rev().find_map(|layer| {
        let tile = &loaded.scene.get(layer.tileset)?.tiles[layer.get(at)?.tile as usize];
        let stand = Some(layer.stand_at(at, tile)).filter(|stand| !stand.is_flat())?;
        Some(((at.y + 1) as f32 - stand.foot[1] / layer.grid.cell_size.y, stand))
    })
}

/// Eight by three tiles. In the top row: 1 grass, 2 wall, 3 roof, 4 door, 5 path, 6 flowers.
/// Columns 7 and 8 hold a pine, three tiles high: tips 7 and 8, crown f and g, trunk n and o.
fn village_art() -> Image {
    Image::from_fn(128, 48, |x, y| match (x / 16, y / 16) {
        (6.., _) => {
            let half_width = if y < 8 {
                0.0
            } else if y < 42 {
                (y - 7) as f32 * 0.4
            } else {
                2.0
            };
            if (x as f32 - 111.5).abs() < half_width { [20, 90, 40, 255] } else { CLEAR }
        }
        (0, 0) => [60, 160 + (x * y % 3) as u8 * 20, 70, 255],
        (5, 0) if (4..12).contains(&(x % 16)) && (4..12).contains(&y) => [250, 80, 120, 255],
        (1..5, 0) => WHITE,
        _ => CLEAR,
    })
}

/// A lawn with layers over it, and collision rectangles as [left, top, width, height] in cells.
pub fn village_files(layers: &[&str], rectangles: &[[f32; 4]], more: &str) -> Files {
    let rows: Vec<_> = layers[0].split_whitespace().collect();
    let (width, height) = (rows[0].len(), rows.len());
    let mut body = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='village.png'/></tileset>".to_owned();
    body += &layer("Lawn", width, &vec![1; width * height]);
    body.extend(layers.iter().enumerate().map(|(index, rows)| drawn(&format!("L{index}"), rows)));
    body += "<objectgroup name='Solid'>";
    for [x, y, width, height] in rectangles.iter().map(|cells| cells.map(|count| count * 16.0)) {
        body += &format!("<object x='{x}' y='{y}' width='{width}' height='{height}'/>");
    }
    Files::new()
        .image("village.png", &village_art())
        .with("a.tmx", tmx(width, height, &format!("{body}</objectgroup>{more}")))
}

fn village(layers: &[&str], rectangles: &[[f32; 4]]) -> Loaded {
    village_files(layers, rectangles, "").try_load("a.tmx", &blocked_by("Solid")).unwrap()
}

/// `expected` has each cell's foot as a digit, or `.` where all is flat.
#[track_caller]
fn assert_feet(loaded: &Loaded, expected: &str) {
    let expected: Vec<_> = expected.split_whitespace().collect();
    let foot = |x, y| {
        wall(loaded, ivec2(x as i32, y as i32)).map_or(".".into(), |wall| wall.0.to_string())
    };
    let found: Vec<String> =
        (0..expected.len()).map(|y| (0..expected[0].len()).map(|x| foot(x, y)).collect()).collect();
    assert_eq!(found, expected);
}

#[test]
fn a_house_stands_on_one_foot_across_layers_rectangles_and_its_doorway() {
    for (front, feet) in [
        (".22422.", [[1., 4., 2., 1.], [4., 4., 2., 1.]]),
        (".42222.", [[2., 4., 1., 1.], [3., 4., 3., 1.]]),
    ] {
        let walls = format!("....... ....... .33333. .22222. {front} .......");
        let roof = "....... .33333. ....... ....... ....... .......";
        let house = village(&[&walls, roof], &[[1., 2., 5., 2.], feet[0], feet[1]]);
        assert_feet(&house, "....... .55555. .55555. .55555. .55555. .......");
        assert_eq!(wall(&house, ivec2(3, 1)).unwrap().1.height, 32.0);
    }
}

#[test]
fn paths_and_flowers_by_a_house_stay_flat() {
    let street = "5555555 ..333.. .62226. ..555.. .......";
    assert_feet(
        &village(&[street], &[[2., 1., 3., 2.]]),
        "....... ..333.. ..333.. ....... .......",
    );
    let lane = "..5.. ..5.. ..5.. ..5.. .65.. .333. .222. ..5..";
    assert_feet(
        &village(&[lane], &[[1., 5., 3., 2.]]),
        "..... ..... ..... ..... ..... .777. .777. .....",
    );
}

#[test]
fn a_patch_of_the_ground_under_an_occluder_stays_flat() {
    assert_feet(&village(&["111 111 ...", "... .2. ..."], &[[0., 0., 3., 2.]]), "... .2. ...");
}

#[test]
fn neighbouring_houses_keep_their_own_feet() {
    let in_line = village(&["333 222 333 222 222"], &[[0., 1., 3., 1.], [0., 3., 3., 2.]]);
    assert_feet(&in_line, "222 222 555 555 555");
    let terrace = village(&["333333 222333 ...222"], &[[0., 0., 3., 2.], [3., 0., 3., 3.]]);
    assert_feet(&terrace, "222333 222333 ...333");
}

#[test]
fn each_tree_of_a_wood_stands_on_its_own_trunk_and_has_no_roof() {
    let wood =
        village(&[".... fgfg nono fgfg nono", "7878 .... 7878 .... ...."], &[[0., 1., 4., 4.]]);
    assert_feet(&wood, "3333 3333 5555 5555 5555");
    let rear = named::<TileLayer>(&wood, "L0");
    assert_eq!(
        rear.stand_at(ivec2(0, 2), &wood.scene.get(rear.tileset).unwrap().tiles[22]).foot,
        [0.0; 3]
    );
    assert_eq!(wall(&wood, ivec2(0, 0)).unwrap().1.height, 48.0);
}

#[test]
fn all_of_a_tree_stands_if_an_occluder_covers_part_of_it() {
    for part in [[0., 2., 1., 1.], [1., 1., 1., 1.]] {
        assert_feet(&village(&["78. fg. no."], &[part]), "33. 33. 33.");
    }
    assert_feet(&village(&["78. fg. no."], &[]), "... ... ...");
}

#[test]
fn a_house_of_overlapping_shapes_does_not_shade_its_own_roof() {
    let files = village_files(
        &["...... .3333. .3333. .2222. .2222. ...... ......"],
        &[[1., 2., 2.2, 3.], [2.9, 2.1, 2.1, 2.8]],
        "",
    );
    let lit = |lamp| {
        let mut night = files
            .try_load("a.tmx", &Options { lights: vec![lamp], ..blocked_by("Solid") })
            .unwrap();
        night.scene.sky.ambient = Some(Color::BLACK);
        picture(&night)
    };
    let (before, behind) = (lit(vec2(8.0, 100.0)), lit(vec2(90.0, 4.0)));
    for x in 16..80 {
        assert!((16..80).all(|y| before.pixel(x, y)[0] > 150), "column {x}, from the front");
        assert!(
            (16..46).all(|y| behind.pixel(x, y)[0] > 150),
            "the roof in column {x}, from behind"
        );
        assert!(
            (50..78).all(|y| behind.pixel(x, y)[0] == 0),
            "the wall in column {x}, from behind"
        );
    }
    assert_eq!(before.pixel(88, 24), [0, 0, 0, 255], "the lawn behind the house");
}

#[test]
fn actors_pass_before_and_behind_a_house() {
    let mut house = village(&["... 333 333 222 ..."], &[[0., 2., 3., 2.]]);
    let red = Color::hex(0xff0000);
    for (x, y) in [(12.0, -28.0), (36.0, -70.0)] {
        house.scene.add(Sprite::rectangle(8.0, 24.0).upright().color(red).at(x, y));
    }
    let seen = picture(&house);
    assert_eq!(
        [seen.pixel(12, 10), seen.pixel(12, 22), seen.pixel(36, 55)],
        [red.to_bytes(), WHITE, red.to_bytes()]
    );
}

#[test]
fn keys_and_properties_override_the_stance() {
    let files = village_files(&["333 222 ...", "... ... .6."], &[[0., 1., 1., 1.]], "");
    let with = |keys: &str| {
        files.clone().with("a.toml", format!("[[map]]\nfile = 'a.tmx'\n{keys}")).load("a.toml")
    };
    assert_feet(&with(""), "... ... ...");
    assert_feet(&with("upright = ['L0']"), "222 222 ...");
    assert_feet(&with("occluders = ['Solid']\nflat = ['L0']"), "... ... ...");
    let sorting = |loaded: &Loaded| {
        all::<TileLayer>(loaded)
            .iter()
            .map(|layer| layer.sorting == Sorting::Overhead)
            .collect::<Vec<_>>()
    };
    assert_eq!(sorting(&with("overhead = ['L0']")), [false, true, false]);
    assert_eq!(sorting(&with("overhead = ['Lawn']")), [true; 3], "the editor's order wins");

    let standing = format!("<tile id='1'>{}</tile>", properties(&[("stance", "upright")]));
    let body = sheet(&standing) + &drawn("Lawn", "111") + &drawn("Posts", "2.3");
    assert_feet(&map(&tmx(3, 1, &body)), "1..");
}

#[test]
fn tall_tiles_stand_unless_they_are_the_ground() {
    let tall = "<tileset firstgid='1' tilewidth='16' tileheight='32'><image source='sheet.png'/></tileset>";
    assert_feet(
        &map(&tmx(2, 2, &(tall.to_owned() + &drawn("A", "11 1.") + &drawn("B", ".. .1")))),
        ".. .2",
    );
    assert_feet(&map(&tmx(2, 2, &(tall.to_owned() + &drawn("A", "1. ..")))), "1. ..");
    let objects = "<objectgroup><object name='tall' gid='1' x='0' y='32'/><object name='low' gid='1' x='0' y='32' width='8' height='16'/></objectgroup>";
    let props = map(&tmx(2, 2, &(tall.to_owned() + objects)));
    assert_eq!(
        ["tall", "low"].map(|name| named::<Sprite>(&props, name).stance),
        [Stance::Upright, Stance::Flat]
    );
}

#[test]
fn a_wide_tall_tile_stands_on_its_own_collision_shape() {
    let tree = "<tileset firstgid='1' tilewidth='48' tileheight='32'><image source='sheet.png'/>
        <tile id='0'><objectgroup><object x='20' y='20' width='8' height='8'/></objectgroup></tile></tileset>";
    let (foot, stand) =
        wall(&map(&tmx(3, 2, &(tree.to_owned() + &drawn("A", "... 1..")))), ivec2(0, 1)).unwrap();
    assert_eq!((foot, stand.height, stand.occluder.is_some()), (1.75, f32::INFINITY, true));
}

#[test]
fn an_isometric_block_has_two_faces_and_a_top() {
    let art = Image::from_fn(64, 32, |x, y| if x < 32 || y >= 16 { WHITE } else { CLEAR });
    let body =
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='cubes.png'/></tileset>"
            .to_owned()
            + &drawn("Walls", "1.. ... ...") + &drawn("Rugs", "... .2. ...");
    let text = shaped_tmx("orientation='isometric' tilewidth='32' tileheight='16'", 3, 3, &body);
    let loaded = Files::new()
        .image("cubes.png", &art)
        .with("a.tmx", text)
        .try_load("a.tmx", &blocked_by("Walls"))
        .unwrap();
    let (_, stand) = wall(&loaded, ivec2(0, 0)).unwrap();
    assert_eq!((stand.foot, stand.height), ([8.0, 0.0, 8.0], 16.0));
    assert!(wall(&loaded, ivec2(1, 1)).is_none(), "a floor in a tall image");
}

#[test]
fn a_tree_casts_its_own_shape_in_the_sun_and_a_house_its_block() {
    let loaded = village(&["33.78 33.fg 22.no"], &[[0.0, 1.0, 2.0, 2.0], [3.0, 2.0, 2.0, 1.0]]);
    let occluders = all::<gloaming_scene::Occluder>(&loaded);
    assert_eq!(occluders.iter().map(|it| it.silhouette).collect::<Vec<_>>(), [false, true]);
}
