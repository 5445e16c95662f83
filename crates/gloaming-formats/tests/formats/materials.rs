//! Materials, effects, the sky box and `.ptm` files.

use std::path::Path;

use gloaming_formats::load_ptm;
use gloaming_scene::{
    AlphaMode, Color, Effect, Image, MeshMaterial, SkyBox, SkyPicture, Sprite, Wood, Wrap,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::kit::{Files, all, named, scene};

fn problems(text: &str) -> String {
    Files::new().with("a.toml", text).problems("a.toml")
}

#[test]
fn a_material_s_keys_are_its_fields() {
    let loaded = scene(
        "[[material]]\nname = 'pine'\ncolor = '#80402080'\nspecular = 0.5\nuv_scale = 3\n\
         wrap = ['clamp', 'mirror']\neffect = { kind = 'wood', ring = 3, axis = [0, 0, 1] }",
    );
    let wanted = MeshMaterial::new(Color::from_bytes([0x80, 0x40, 0x20, 0x80]))
        .alpha(AlphaMode::Blend)
        .specular(0.5)
        .uv_scale(Vec2::splat(3.0))
        .wrap([Wrap::Clamp, Wrap::Mirror])
        .effect(Wood { ring: 3.0, axis: Vec3::Z, ..Wood::default() });
    assert_eq!(named::<MeshMaterial>(&loaded, "pine"), &wanted);
}

#[test]
fn an_effect_s_name_alone_gives_its_defaults() {
    let needs_files = ["parallax", "ptm", "custom"];
    for effect in Effect::all().into_iter().filter(|it| !needs_files.contains(&it.kind())) {
        let loaded = scene(&format!("[[material]]\nname = 'a'\neffect = '{}'", effect.kind()));
        assert_eq!(named::<MeshMaterial>(&loaded, "a").effect, Some(effect));
    }
}

#[test]
fn a_sprite_names_a_material_or_holds_one_or_just_an_effect() {
    let sprite = |keys| format!("[[sprite]]\nsize = [8, 8]\n{keys}\n");
    let ways = ["material = 'lake'", "material = { effect = 'water' }", "effect = 'water'"];
    let loaded =
        scene(&(ways.map(sprite).concat() + "[[material]]\nname = 'lake'\neffect = 'water'"));
    for sprite in all::<Sprite>(&loaded) {
        assert_eq!(loaded.scene.get(sprite.material.unwrap()), Some(named(&loaded, "lake")));
    }
}

#[test]
fn a_sky_box_is_generated_unless_it_has_pictures() {
    assert_eq!(scene("[sky_box]").scene.sky_box, Some(SkyBox::default()));
    let picture = |keys: &str| scene(&format!("[sky_box]\n{keys}")).scene.sky_box.unwrap().picture;
    assert!(matches!(picture("panorama = 'sheet.png'"), SkyPicture::Panorama(_)));
    assert!(matches!(picture(&format!("faces = {:?}", ["white.png"; 6])), SkyPicture::Faces(_)));
}

#[test]
fn a_wrong_key_is_named_with_its_line() {
    let effect = |keys| format!("[[material]]\nname = 'a'\n[material.effect]\n{keys}");
    let cases = [
        (effect("kind = 'wod'"), "a.toml:4:", "did you mean \"wood\""),
        (effect("kind = 'wood'\nrings = 2"), "a.toml:5:", "did you mean `ring`"),
        (effect("kind = 'wood'\nring = 0"), "a.toml:5:", "`ring` must be"),
        (effect("kind = 'wood'\naxis = [0, 0]"), "a.toml:5:", "`axis` must not be"),
        (effect("kind = 'noise-paint'\ncolors = ['#ffffff']"), "a.toml:5:", "from 2 to 6"),
        (effect("kind = 'mandelbrot'\niterations = 100000"), "a.toml:5:", "from 1 to 1024"),
        (effect("kind = 'parallax'"), "a.toml:3:", "`height_map` is missing"),
        (effect("kind = 'ptm'"), "a.toml:3:", "just one of"),
        (effect("kind = 'ptm'\nfile = 'white.png'"), "a.toml:5:", "white.png: it does not begin"),
        (
            effect("kind = 'ptm'\nphoto = [{ image = 'white.png', light = [0, 0, 1] }]"),
            "a.toml:5:",
            "six",
        ),
        (effect("kind = 'custom'\nfile = 'gone.wgsl'"), "a.toml:5:", "gone.wgsl"),
        (effect("size = 3"), "a.toml:3:", "`kind` is missing"),
        ("[[material]]\nname = 'a'\nshininess = 1".into(), "a.toml:3:", "from 2 to 256"),
        ("[[sprite]]\nsize = [1, 1]\nmaterial = 'b'".into(), "a.toml:3:", "names no material"),
        ("[[sprite]]\nsize = [1, 1]\neffect = 'cloth'".into(), "a.toml:3:", "needs a mesh"),
        ("[sky_box]\nfaces = ['white.png']".into(), "a.toml:2:", "six images"),
        ("[sky_box]\npanorama = 'white.png'\nclouds = 1".into(), "a.toml:3:", "generated"),
        ("[sky_box]\nmountains = 80".into(), "a.toml:2:", "from 0 to 45"),
    ];
    for (text, place, words) in cases {
        let said = problems(&text);
        assert!(said.starts_with(place) && said.contains(words) && !said.contains('\n'), "{said}");
    }
}

#[test]
fn a_ptm_is_fitted_to_photographs_or_a_height_map() {
    let mut files = Files::new();
    let mut text = String::from("[[material]]\nname = 'a'\n[material.effect]\nkind = 'ptm'\n");
    for (at, [u, v]) in
        [[0, 0], [6, 0], [0, 6], [-6, 0], [0, -6], [4, 4], [-3, 4]].into_iter().enumerate()
    {
        files = files
            .image(&format!("{at}.png"), &Image::from_fn(2, 2, |_, _| [(128 + 10 * u) as u8; 4]));
        let up = f64::from(100 - u * u - v * v).sqrt();
        text +=
            &format!("[[material.effect.photo]]\nimage = '{at}.png'\nlight = [{u}, {v}, {up}]\n");
    }
    text += "[[material]]\nname = 'b'\neffect = { kind = 'ptm', height_map = 'white.png' }";
    let loaded = files.with("a.toml", text).load("a.toml");
    let red = |name, light| match &named::<MeshMaterial>(&loaded, name).effect {
        Some(Effect::Polynomial(it)) => it.map.as_ref().unwrap().color(1, 1, light).x * 255.0,
        other => panic!("{other:?}"),
    };
    assert!((red("a", vec2(-0.3, -0.2)) - 98.0).abs() < 0.5);
    assert!(red("b", Vec2::ZERO) > 245.0 && red("b", vec2(0.9, 0.0)) < 190.0);
}

/// One column of two texels. The file has the lower one first.
fn ptm_file(version: &str, format: &str, line_end: &str, body: &[&[u8]]) -> Vec<u8> {
    let header =
        format!("PTM_{version}\nPTM_FORMAT_{format}\n1\n2\n2 1 1 0.5 1 1 \n10 0 0 100 0 0 \n");
    [header.replace('\n', line_end).as_bytes(), &body.concat()].concat()
}

#[test]
fn ptm_files_are_read_in_each_layout() {
    // A texel may begin with the bytes of white space.
    let (low, high): (&[u8], &[u8]) = (&[10, 32, 0, 0, 0, 200], &[60, 0, 40, 200, 80, 100]);
    let (blue, white): (&[u8], &[u8]) = (&[0, 51, 255], &[255; 3]);
    let light = vec2(0.5, -0.25);
    let (low_level, high_level) =
        ((2.0 - 25.0 + 200.0) / 255.0, (25.0 - 5.0 + 25.0 - 20.0 + 100.0) / 255.0);
    let lrgb = [Vec3::splat(high_level), vec3(0.0, 0.2, 1.0) * low_level];
    let rgb = [vec3(high_level, low_level, high_level), vec3(low_level, high_level, low_level)];
    let cases = [
        (ptm_file("1.2", "LRGB", "\n", &[low, high, blue, white]), lrgb),
        (ptm_file("1.2", "LRGB", "\r\n", &[low, high, blue, white]), lrgb),
        (ptm_file("1.1", "LRGB", "\n", &[low, blue, high, white]), lrgb),
        (ptm_file("1.2", "RGB", "\n", &[low, high, high, low, low, high]), rgb),
    ];
    for (file, colors) in cases {
        let read =
            |bytes: &[u8]| load_ptm(&Files::new().with("a.ptm", bytes).0, Path::new("a.ptm"));
        let map = read(&file).unwrap();
        for (row, wanted) in (0..).zip(colors) {
            assert!(map.color(0, row, light).abs_diff_eq(wanted, 1e-5), "row {row} of {file:?}");
        }
        for length in 0..file.len() {
            assert!(read(&file[..length]).unwrap_err().to_string().starts_with("a.ptm: "));
        }
    }
}

#[test]
fn a_ptm_of_jpeg_planes_gives_what_the_plain_one_does() {
    // Flat blocks of 8×8 pass through JPEG unharmed. The lower block comes first.
    let jpeg = |[low, high]: [u8; 2]| {
        let levels =
            image::GrayImage::from_fn(8, 16, |_, y| [if y < 8 { low } else { high }].into());
        let mut file = Vec::new();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 100)
            .encode_image(&levels)
            .unwrap();
        file
    };
    let read = |bytes: &[u8]| load_ptm(&Files::new().with("a.ptm", bytes).0, Path::new("a.ptm"));
    for (format, count) in [("LRGB", 9_usize), ("RGB", 18)] {
        let levels = Vec::from_iter((0..count as u8).map(|plane| [plane * 9, 240 - plane * 7]));
        let header = |jpeg| {
            format!("PTM_1.2\nPTM_FORMAT_{jpeg}{format}\n8 16\n1 1 1 1 1 1\n0 9 0 9 0 0\n")
                .into_bytes()
        };
        let mut plain = Vec::new();
        for block in levels.chunks(6) {
            plain.extend((0..128).flat_map(|at| block.iter().map(move |plane| plane[at / 64])));
        }
        plain[3 * 6 + 5] = 77;

        // Plane 0 differs from plane 2, and plane 1 from the inverse of plane 0. Plane 5 is corrected.
        let less =
            |own: [u8; 2], other: [u8; 2]| [0, 1].map(|at| own[at].wrapping_sub(other[at]) ^ 128);
        let mut stored = levels.clone();
        stored[..2].copy_from_slice(&[
            less(levels[0], levels[2]),
            less(levels[1], levels[0].map(|it| 255 - it)),
        ]);
        let mut planes = Vec::from_iter(stored.into_iter().map(jpeg));
        let line = |first: &[i64], rest: &dyn Fn(usize) -> i64| -> String {
            let number = |at| format!("{} ", first.get(at).copied().unwrap_or_else(|| rest(at)));
            (0..count).map(number).chain(["\n".into()]).collect()
        };
        let lines = [
            "100\n".into(),
            line(&[0, 1], &|_| 0),
            line(&[], &|_| 0).repeat(2),
            line(&[1, 2, 0], &|at| at as i64),
            line(&[2, 0], &|_| -1),
            line(&[], &|at| planes[at].len() as i64),
            line(&[0, 0, 0, 0, 0, 5], &|_| 0),
        ];
        planes[5].extend([0, 0, 0, 3, 77]);
        let file = [header("JPEG_"), lines.concat().into(), planes.concat()].concat();
        let [ours, plain] = [&file, &[header(""), plain].concat()].map(|it| read(it).unwrap());
        for (x, y) in (0..128).map(|at| (at % 8, at / 8)) {
            let light = vec2(0.3, -0.2);
            assert_eq!(ours.color(x, y, light), plain.color(x, y, light), "{format} at {x}, {y}");
        }
        assert!(read(&file[..file.len() - 1]).unwrap_err().to_string().contains("cut off"));
    }
}

#[test]
fn a_ptm_file_that_is_of_no_use_says_why() {
    let cases = [
        ("PTM_1.2\nPTM_FORMAT_JPEGLS_LRGB\n", "save it as LRGB or RGB, plain or JPEG"),
        ("PTM_1.2\nPTM_FORMAT_RGB\n90000 90000\n", "from 1 to 8192"),
        ("PTM_1.2\nPTM_FORMAT_RGB\n8000 8000\n1 1 1 1 1 1\n0 0 0 0 0 0\nabc", "cut off"),
        ("PTM_1.2\nPTM_FORMAT_LRGB\n1 1\n1 1 one", "\"one\" for a scale"),
        ("PTM_1.2\nPTM_FORMAT_LRGB\n1 1\n1 1 1 1 1 NaN\n0 0 0 0 0 0\n123456789", "finite"),
    ];
    for (file, words) in cases {
        let said = load_ptm(&Files::new().with("a.ptm", file).0, Path::new("a.ptm")).unwrap_err();
        assert!(said.to_string().contains(words), "{said}");
    }
}

#[test]
fn a_sprite_cannot_have_both_an_effect_and_a_blend_mode() {
    let text = "[[sprite]]\nsize = [8, 8]\neffect = 'water'\nblend = 'add'";
    let problem = Files::new().with("a.toml", text).problems("a.toml");
    assert!(problem.starts_with("a.toml:4: ") && problem.contains("must be normal"), "{problem}");
}
