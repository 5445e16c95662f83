//! `gloaming lut`, and grades through `gloaming render`.

use std::path::Path;

use image::Rgba;

use crate::*;

fn graded(folder: &Folder, image: &Path, lut: &Path) -> RgbaImage {
    let (image, lut) = (image.display(), lut.display());
    folder.write("graded.toml", &format!("[post]\nlut = '{lut}'\n[[sprite]]\nimage = '{image}'"));
    folder.picture("render graded.toml")
}

fn worst_difference(one: &RgbaImage, other: &RgbaImage) -> u8 {
    assert_eq!(one.dimensions(), other.dimensions());
    one.iter().zip(other.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn what_is_painted_on_a_neutral_lut_is_done_to_the_picture() {
    let folder = Folder::new();
    let paint = |mut image: RgbaImage| {
        image.pixels_mut().for_each(|it| *it = Rgba([it[1], 255 - it[2], it[0], 255]));
        image
    };
    let card =
        RgbaImage::from_fn(64, 64, |x, y| Rgba([x * 4, y * 4, x * y, 255].map(|it| it as u8)));
    card.save(folder.path("card.png")).unwrap();
    for (options, size) in
        [("", (1024, 32)), ("--size 64", (512, 512)), ("--layout hald", (512, 512))]
    {
        let neutral = folder.picture(&format!("lut {options}"));
        assert_eq!(neutral.dimensions(), size);
        paint(neutral).save(folder.path("painted.png")).unwrap();
        let picture = graded(&folder, "card.png".as_ref(), "painted.png".as_ref());
        assert!(worst_difference(&picture, &paint(card.clone())) <= 1, "{options}");
    }
}

#[test]
fn a_lut_that_cannot_be_is_not_written() {
    let folder = Folder::new();
    let before = folder.names();
    folder.run("lut -o a.png --size 1").failed(1, &["from 2 to 256"]);
    folder.run("lut -o a.png --size 33 --layout hald").failed(1, &["square number"]);
    folder.run("lut -o a.cube").failed(1, &["a.cube", "PNG"]);
    assert_eq!(folder.names(), before);
}

/// Other people's LUTs. This runs when `GLOAMING_SAMPLES` names their folder.
#[test]
fn sample_luts_match_their_references() {
    let Some(samples) = std::env::var_os("GLOAMING_SAMPLES") else { return };
    let luts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(samples).join("luts");
    let luts = luts.canonicalize().unwrap();
    let (folder, mut waiting, mut compared) = (Folder::new(), vec![luts.clone()], 0);
    while let Some(path) = waiting.pop() {
        let reference = path.with_extension("reference.png");
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if reference.exists() {
            let picture = graded(&folder, &luts.join("card.png"), &path);
            let worst = worst_difference(&picture, &image::open(reference).unwrap().into_rgba8());
            assert!(worst <= 2, "{} is {worst} levels off", path.display());
            compared += 1;
        }
    }
    assert!(compared >= 10, "only {compared} were found");
}
