//! Other people's maps, against pictures from Tiled's own rasteriser. These run when
//! `GLOAMING_SAMPLES` names their folder.

use gloaming_formats::{Disk, Loaded, Options, load, load_image};
use gloaming_scene::{
    Color, Image, Sprite, TileLayer,
    glam::{Vec2, ivec2, vec2},
};

use crate::kit::*;

/// Where something translucent, tinted, scaled or turned shows: those pixels are not `marker`.
fn inexact_parts(loaded: &mut Loaded) -> Image {
    let Loaded { scene, items, .. } = loaded;
    for &image in items.all::<Image>() {
        for pixel in
            scene.get_mut(image).unwrap().pixels_mut().iter_mut().filter(|pixel| pixel[3] > 0)
        {
            *pixel = if pixel[3] == 255 { WHITE } else { [0, 0, 0, 255] };
        }
    }
    for &layer in items.all::<TileLayer>() {
        scene.edit(layer, |layer| {
            layer.color = if layer.color == Color::WHITE { Color::WHITE } else { Color::BLACK }
        });
    }
    for &sprite in items.all::<Sprite>() {
        let sprite = scene.get_mut(sprite).unwrap();
        let is_scaled = sprite.size != sprite.art.region.map(|region| region.size.as_vec2());
        if is_scaled || sprite.rotation != 0.0 || sprite.color != Color::WHITE {
            sprite.color = Color::BLACK;
        }
    }
    loaded.camera.background = Color::WHITE;
    picture(loaded)
}

#[test]
fn every_map_matches_its_reference() {
    let Some(folder) = samples("tiled") else { return };
    let mut compared = 0;
    for path in files_in(&folder, &["tmx", "tmj"]) {
        let mut loaded = load(&Disk, &path, &Options::default()).unwrap();
        let Ok(theirs) = load_image(&Disk, &path.with_extension("reference.png")) else { continue };
        loaded.camera.background = Color::TRANSPARENT;
        let ours = picture(&loaded);
        assert_eq!(ours.size(), theirs.size(), "{path:?}");
        let inexact = inexact_parts(&mut loaded);
        let mut far = 0;
        for (at, (ours, theirs)) in ours.pixels().iter().zip(theirs.pixels()).enumerate() {
            if ours == theirs || ours[3] == 0 && theirs[3] == 0 {
                continue;
            }
            far += usize::from(
                ours.iter().zip(theirs).any(|(ours, theirs)| ours.abs_diff(*theirs) > 3),
            );
            // The edge of scaled or turned art may fall a pixel to either side.
            let (x, y) = (at as u32 % inexact.size().x, at as u32 / inexact.size().x);
            let mut near = (0..9).map(|step| {
                inexact.pixel((x + step % 3).saturating_sub(1), (y + step / 3).saturating_sub(1))
            });
            assert!(near.any(|pixel| pixel != WHITE), "{path:?} differs at {x},{y}");
        }
        assert!(far * 100 <= ours.pixels().len(), "{path:?} has {far} pixels out by over 3");
        compared += 1;
    }
    assert!(compared >= 18, "only {compared} maps have references");
}

/// The light on each pixel of an area, as a share of its unlit red, green and blue.
fn light(
    lit: &Image,
    unlit: &Image,
    [left, top, right, bottom]: [u32; 4],
) -> impl Iterator<Item = f32> {
    let sum = |image: &Image, x, y| Color::from_bytes(image.pixel(x, y)).to_linear().element_sum();
    let pixels = (top..bottom).flat_map(move |y| (left..right).map(move |x| (x, y)));
    pixels
        .filter(move |&(x, y)| sum(unlit, x, y) > 0.3)
        .map(move |(x, y)| sum(lit, x, y) / sum(unlit, x, y))
}

fn town(name: &str, lights: Vec<Vec2>) -> Option<Loaded> {
    let path = samples("tiled")?.join("tuxemon/maps").join(name);
    Some(load(&Disk, &path, &Options { lights, ..blocked_by("Collisions") }).unwrap())
}

#[test]
fn a_lamp_in_a_street_lights_the_fronts_that_face_it_and_both_roofs() {
    let Some(night) = town("cotton_town.tmx", vec![vec2(330.0, 290.0)]) else { return };
    let (lit, unlit) = (picture(&night), picture(&town("cotton_town.tmx", Vec::new()).unwrap()));
    assert!(
        light(&lit, &unlit, [324, 244, 396, 270]).all(|light| light > 0.5),
        "the front before the lamp"
    );
    assert!(
        light(&lit, &unlit, [308, 340, 380, 366]).all(|light| light < 0.1),
        "the front with its back to it"
    );
    for roof in [[324, 216, 396, 238], [308, 312, 380, 334]] {
        assert!(light(&lit, &unlit, roof).all(|light| light > 0.3), "the roof at {roof:?}");
    }
}

#[test]
fn each_house_has_one_foot_and_one_solid() {
    for (name, [left, top, right, bottom]) in [
        ("cotton_town.tmx", [20, 13, 25, 17]),
        ("cotton_town.tmx", [19, 19, 24, 23]),
        ("cotton_town.tmx", [18, 0, 27, 10]),
        ("spyder_paper_town.tmx", [17, 2, 22, 5]),
        ("taba_town.tmx", [40, 49, 46, 53]),
    ] {
        let Some(town) = town(name, Vec::new()) else { return };
        let mut groups = Vec::new();
        for at in (top..bottom).flat_map(|y| (left..right).map(move |x| ivec2(x, y))) {
            let (foot, stand) =
                crate::stance::wall(&town, at).unwrap_or_else(|| panic!("{name}: {at} is flat"));
            assert_eq!(foot, bottom as f32, "{name}: {at}");
            groups.push(town.scene.world().solid(stand.occluder.unwrap()).unwrap().group);
        }
        assert!(groups.iter().all(|&group| group == groups[0]), "{name}: {left},{top}");
    }
}
