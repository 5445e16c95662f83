//! Occluders from maps.

use fastrand::Rng;
use gloaming_formats::{Loaded, Options};
use gloaming_scene::{
    Color, Occluder, Projection, Shape, Sprite, TileLayer, Zone,
    glam::{Vec2, ivec2, vec2, vec3},
};

use crate::kit::*;

fn load(text: &str, options: &Options) -> Loaded {
    Files::new().with("a.tmx", text).try_load("a.tmx", options).unwrap()
}

#[test]
fn a_named_layer_is_solid_in_just_its_cells_on_every_grid() {
    let mut random = Rng::with_seed(7);
    for shape in [
        "orientation='orthogonal'",
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='12'",
        "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='8'",
    ] {
        let gids: Vec<u32> = (0..144).map(|_| random.u32(0..3)).collect();
        let text = shaped_tmx(
            &format!("{shape} tilewidth='32' tileheight='16'"),
            12,
            12,
            &(sheet("") + &layer("Walls", 12, &gids)),
        );
        let loaded = load(&text, &blocked_by("Walls"));
        let walls: &TileLayer = named(&loaded, "Walls");
        for (index, gid) in (0..).zip(gids) {
            let middle = walls.grid.corner(ivec2(index % 12, index / 12))
                + vec2(16.0 + walls.position.x, 8.0);
            let near = vec2(random.f32() * 14.0 - 7.0, random.f32() * 7.0 - 3.5);
            assert_eq!(
                is_solid(&loaded, middle.with_y(-middle.y) + near),
                gid != 0,
                "{shape}: cell {index}"
            );
        }
    }
}

#[test]
fn solid_cells_merge_into_few_rectangles_and_leak_nothing() {
    let room = load(
        &tmx(5, 4, &(sheet("") + &drawn("Walls", "12121 1...1 2...2 11111"))),
        &blocked_by("Walls"),
    );
    assert_eq!(room.scene.count::<Occluder>(), 4);
    assert!(
        all::<Occluder>(&room).iter().all(|wall| wall.height == Some(32.0) && !wall.self_shadow)
    );
    for step in 0..720 {
        let outside =
            vec2(32.0, -32.0) + Vec2::from_angle((step as f32 / 2.0).to_radians()) * 100.0;
        assert!(
            !room.scene.world().line_of_sight(vec3(32.0, -32.0, 0.0), outside.extend(0.0)),
            "{outside}"
        );
    }
}

#[test]
fn collision_shapes_block_by_default_and_follow_flips() {
    let corner = "<tile id='0'><objectgroup><object x='0.2' y='0' width='7.8' height='4'/></objectgroup></tile>";
    let gids: Vec<u32> = (0..8).map(|flips| 1 | flips << 29).collect();
    let text = tmx(8, 1, &(sheet(corner) + &layer("A", 8, &gids)));
    let loaded = map(&text);
    for (flips, x, y) in (0..8).flat_map(|flips| (0..256).map(move |at| (flips, at % 16, at / 16)))
    {
        let (u, v) =
            (if flips & 4 != 0 { 15 - x } else { x }, if flips & 2 != 0 { 15 - y } else { y });
        let (u, v) = if flips & 1 != 0 { (v, u) } else { (u, v) };
        // Just inside the pixel's corner, where the shape was drawn a little short.
        let pixel = vec2((flips * 16 + x) as f32, y as f32) + 0.1;
        assert_eq!(is_solid(&loaded, pixel), u < 8 && v < 4, "flips {flips} at {x},{y}");
    }
    let without = Files::new()
        .with("a.tmx", text)
        .with("a.toml", "[[map]]\nfile = 'a.tmx'\ntile_shapes = false")
        .load("a.toml");
    assert_eq!(without.scene.count::<Occluder>(), 0);
}

#[test]
fn objects_keep_their_shapes_and_properties() {
    let glass = properties(&[("height", "5"), ("color", "#ff0000"), ("z", "3")]);
    let post = properties(&[("shape", "cylinder"), ("radius", "3")]);
    let loaded = map(&tmx(4, 4, &format!(
        "<objectgroup><object name='turned' type='occluder' x='10' y='10' width='20' height='4' rotation='90'>{glass}</object>
         <object name='round' type='occluder' x='30' y='30' width='10' height='10'><ellipse/></object>
         <object type='occluder' x='100' y='0' width='40' height='10'><ellipse/></object>
         <object type='occluder' x='50' y='0'><polygon points='0,0 10,0 0,10'/></object>
         <object name='line' type='occluder' x='0' y='60'><polyline points='0,0 9,3'/></object>
         <object name='post' type='occluder' x='70' y='70'>{post}<point/></object>
         <object type='spawn' x='200' y='0' width='9' height='9'/>
         <object name='cave' type='zone' x='0' y='0' width='8' height='8'>{}</object></objectgroup>",
        properties(&[("ambient", "#102030")])
    )));
    for (x, y, solid) in [
        (8, 28, true),
        (12, 12, false),
        (35, 35, true),
        (102, 5, true),
        (102, 1, false),
        (52, 2, true),
        (58, 8, false),
        (204, 4, false),
    ] {
        assert_eq!(is_solid(&loaded, ivec2(x, y).as_vec2()), solid, "{x},{y}");
    }
    let turned: &Occluder = named(&loaded, "turned");
    assert_eq!(
        (turned.height, turned.color, turned.position.z),
        (Some(5.0), Color::hex(0xff0000), 3.0)
    );
    assert_eq!(named::<Occluder>(&loaded, "round").shape, Shape::Cylinder { radius: 5.0 });
    assert_eq!(named::<Occluder>(&loaded, "post").shape, Shape::Cylinder { radius: 3.0 });
    assert_eq!(
        named::<Occluder>(&loaded, "line").shape,
        Shape::Chain { points: vec![Vec2::ZERO, vec2(9.0, -3.0)] }
    );
    assert_eq!(named::<Zone>(&loaded, "cave").ambient, Color::hex(0x102030));
}

#[test]
fn classes_pick_from_a_layer_even_a_hidden_one() {
    let body = sheet(
        "<tile id='0' type='dirt'/><tile id='1' class='stone'/><tile id='2' type='water'/>",
    ) + &format!("<group name='Rules' visible='0'>{}", drawn("Cells", "1234"))
        + "<objectgroup name='Shapes'><object type='stone' y='16' width='16' height='16'/><object x='16' y='16' width='16' height='16'/></objectgroup></group>";
    for (pick, expected) in [
        ("Cells:dirt, stone", "##......"),
        ("Rules:stone", ".#..#..."),
        ("Rules/Shapes", "....##.."),
        ("Cells", "####...."),
    ] {
        let loaded = load(&tmx(4, 2, &body), &blocked_by(pick));
        let found: String = (0..8)
            .map(|at| {
                if is_solid(&loaded, ivec2(at % 4, at / 4).as_vec2() * 16.0 + 8.0) {
                    '#'
                } else {
                    '.'
                }
            })
            .collect();
        assert_eq!(found, expected, "{pick}");
    }
}

#[test]
fn a_flipped_tile_object_carries_its_shape() {
    let trunk = "<tile id='0'><objectgroup><object x='0' y='12' width='4' height='4'/></objectgroup></tile>";
    let object = format!(
        "<objectgroup><object name='tree' gid='{}' x='10' y='50' width='32' height='32'/></objectgroup>",
        1 | 1_u32 << 31
    );
    let loaded = map(&tmx(4, 4, &(sheet(trunk) + &object)));
    assert!(
        is_solid(&loaded, vec2(38.0, 46.0))
            && !is_solid(&loaded, vec2(14.0, 46.0))
            && !is_solid(&loaded, vec2(38.0, 40.0))
    );
    assert_eq!(named::<Occluder>(&loaded, "tree").attach, loaded.find::<Sprite>("tree"));
}

#[test]
fn heights_follow_the_camera_and_side_view_terrain_shades_itself() {
    let far = drawn("Far", "11").replace("<layer", "<layer parallaxx='0.5'");
    let text = tmx(2, 1, &(sheet("") + &far + &drawn("Rock", "1.")));
    let under =
        |projection| load(&text, &Options { projection: Some(projection), ..blocked_by("Rock") });
    let (side, above) = (under(Projection::Side), under(Projection::TopDown));
    let traits = |loaded: &Loaded| {
        let rock = all::<Occluder>(loaded)[0];
        (rock.height, rock.self_shadow, rock.penetration, named::<TileLayer>(loaded, "Far").mask)
    };
    assert_eq!(
        [traits(&side), traits(&above)],
        [(None, true, 8.0, 0), (None, false, 0.0, u32::MAX)]
    );

    let files = Files::new().with(
        "a.tmx",
        text.replace(
            "<tileset",
            &(properties(&[("occluders", "Rock"), ("occluder_height", "9")]) + "<tileset"),
        ),
    );
    assert_eq!(all::<Occluder>(&files.load("a.tmx"))[0].height, Some(9.0));
    let keyed =
        files.with("a.toml", "[[map]]\nfile = 'a.tmx'\noccluder_height = 24").load("a.toml");
    assert_eq!(all::<Occluder>(&keyed)[0].height, Some(24.0));
}
