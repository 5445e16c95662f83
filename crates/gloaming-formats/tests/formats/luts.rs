//! LUT files, and the keys of `[post]`.

use gloaming_formats::{LutLayout, encode_png, load_lut};
use gloaming_scene::{
    AmbientOcclusion, Bloom, Image, Lut, Post, Tonemap,
    glam::{Vec3, vec3},
};

use crate::kit::*;

/// Takes (r, g, b) to (g, b, r).
const TURNING: &str = "0 0 0\n0 0 1\n1 0 0\n1 0 1\n0 1 0\n0 1 1\n1 1 0\n1 1 1\n";
const PROBE: Vec3 = vec3(0.2, 0.5, 0.9);

fn read(name: &str, bytes: impl Into<Vec<u8>>, layout: Option<LutLayout>) -> Result<Lut, String> {
    let files = Files::new().with(name, bytes);
    load_lut(&files.0, name.as_ref(), layout).map_err(|problems| problems.to_string())
}

#[track_caller]
fn assert_gives(lut: Result<Lut, String>, expected: Vec3) {
    let found = lut.unwrap().apply(PROBE);
    assert!(found.abs_diff_eq(expected, 0.003), "{found} is not {expected}");
}

#[test]
fn cubes_are_read_in_each_dialect() {
    let halves = "0 0 0\n.5 5e-1 +0.5\n";
    for (text, expected) in [
        (format!("TITLE \"No. #1\"\nLUT_3D_SIZE 2\n{TURNING}"), vec3(0.5, 0.9, 0.2)),
        (format!("LUT_1D_SIZE 2\n{halves}"), PROBE / 2.0),
        (format!("title Mine\nCREATOR me\nlut_3d_size 2\n{TURNING}"), vec3(0.5, 0.9, 0.2)),
        (format!("LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n{halves}"), (PROBE * 876.0 + 64.0) / 2046.0),
        (format!("LUT_1D_SIZE 2\nLUT_OUT_VIDEO_RANGE\n{halves}"), (PROBE * 511.5 - 64.0) / 876.0),
        (
            format!(
                "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n{halves}{TURNING}"
            ),
            vec3(0.5, 0.9, 0.2) / 2.0 - 32.0 / 876.0,
        ),
        (format!("LUT_1D_SIZE 2\nLUT_1D_SIZE 2\n{halves}"), PROBE / 2.0),
        ("LUT_1D_SIZE 3\nDOMAIN_MAX 2 2 2\n0 0 0\n1 1 1\n1e37 1e37 1e37\n".into(), PROBE),
        (format!("DOMAIN_MAX 2 1 3\nLUT_3D_SIZE 2\n{TURNING}"), vec3(0.5, 0.3, 0.1)),
        (format!("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 1\n{halves}"), (PROBE + 1.0) / 4.0),
        (
            format!("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n{halves}\n{TURNING}"),
            vec3(0.5, 0.9, 0.2) / 4.0,
        ),
    ] {
        let untidy =
            format!("\u{feff}# é\n\n{}", text.replace(' ', " \t").replace('\n', " # x\r\n"));
        for text in [untidy, text.replace('\n', "\r"), text] {
            assert_gives(read("a.CUBE", text, None), expected);
        }
    }
}

#[test]
fn a_bad_cube_is_refused_with_its_line() {
    for (text, message) in [
        ("", "a.cube: it has no LUT_1D_SIZE or LUT_3D_SIZE"),
        ("LUT_3D_SIZE 2\n0 0 0", "a.cube: its size asks for 8 rows of colours, and it has 1"),
        ("LUT_3D_SIZE 99999", "a.cube:1: LUT_3D_SIZE must be a whole number from 2 to 256"),
        ("LUT_1D_SIZE 2\n0 0\n1 1 1", "a.cube:2: this needs 3 numbers, and has 2"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 nan 1", "a.cube:3: \"nan\" is not a finite number"),
        ("LUT_1D_SIZE 2\n0,5 0 0\n1 1 1", "a.cube:2: \"0,5\" is not a finite number: write 0.5"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1", "a domain that ends above its start"),
        ("DOMAIN_MAX 1 1 1\nDOMAIN_MAX 2 2 2", "a.cube:2: DOMAIN_MAX has been given already"),
        ("DOMIAN_MAX 2 2 2", "\"DOMIAN_MAX\" is neither"),
        ("LUT_1D_SIZE 2\n0 0 0\ninf 1 1", "a.cube:3: \"inf\" is neither"),
        ("LUT_4D_SIZE 2", "a.cube:1: \"LUT_4D_SIZE\" is neither a number nor a .cube keyword"),
    ] {
        let found = read("a.cube", text, None).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
}

/// A cube of 16 that takes (r, g, b) to (g, b, r), from the entry at each pixel.
fn image(width: u32, entry: impl Fn(u32, u32) -> [u32; 3]) -> Vec<u8> {
    encode_png(&Image::from_fn(width, 4096 / width, |x, y| {
        let [r, g, b] = entry(x, y).map(|part| (part % 16 * 17) as u8);
        [g, b, r, 255]
    }))
}

#[test]
fn strips_grids_and_hald_images_are_told_apart() {
    let slices = |width| image(width, |x, y| [x, y, x / 16 + y / 16 * (width / 16)]);
    let hald = image(64, |x, y| [x, (y * 64 + x) / 16, y / 4]);
    for file in [slices(256), slices(16), slices(128), slices(64), hald.clone()] {
        assert_gives(read("a.png", file, None), vec3(0.5, 0.9, 0.2));
    }
    let [as_hald, as_grid] =
        [LutLayout::Hald, LutLayout::Strip].map(|layout| read("a.png", hald.clone(), Some(layout)));
    assert_ne!(as_hald, as_grid);
    assert_gives(as_hald, vec3(0.5, 0.9, 0.2));
    assert!(read("a.png", slices(256), Some(LutLayout::Hald)).unwrap_err().contains("no square"));
}

#[test]
fn an_image_that_could_be_either_names_the_key_that_settles_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Image::from_fn(64, 64, |_, _| [random.u8(..), random.u8(..), random.u8(..), 255]);
    let files = Files::new().image("noise.png", &noise);
    let with = |keys: &str| files.clone().with("a.toml", format!("[post]\n{keys}"));
    assert!(with("lut = 'noise.png'").problems("a.toml").contains("set `lut_layout`"));
    assert!(with("lut = 'noise.png'\nlut_layout = 'hald'").load("a.toml").scene.post.lut.is_some());
    assert!(with("lut = 'sheet.png'").problems("a.toml").contains("at 64×32 it is no LUT"));
}

#[test]
fn post_keys_have_the_names_of_the_fields() {
    let text = "[post]\ntonemap = 'aces'\nexposure = 2\nambient_occlusion = true\n\
                [post.bloom]\nradius = 9";
    let expected = Post {
        tonemap: Tonemap::Aces,
        exposure: 2.0,
        ambient_occlusion: Some(AmbientOcclusion::default()),
        bloom: Some(Bloom::default().radius(9.0)),
        ..Post::default()
    };
    assert_eq!(scene(text).scene.post, expected);
    assert_eq!(scene("[post]\ntonemap = 'none'\nbloom = false").scene.post, Post::default());
    for (keys, message) in [
        ("tonemap = 'acs'", "did you mean \"aces\""),
        ("bloom = { radius = 0 }", "`radius` must be above 0"),
        ("bloom = 1", "`bloom` must be true, false or a table"),
        ("lut_layout = 'hald'", "`lut_layout` needs a `lut`"),
        ("ssao = true", "did you mean `ambient_occlusion`"),
    ] {
        let found = Files::new().with("a.toml", format!("[post]\n{keys}")).problems("a.toml");
        assert!(found.starts_with("a.toml:2:") && found.contains(message), "{found}");
    }
}
