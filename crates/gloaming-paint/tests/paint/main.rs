//! Holds a painting's maps to the shapes that were painted.

use gloaming_paint::{Canvas, Painting, palette::*, shape::*};
use gloaming_scene::{
    Cell, Image, Scene,
    glam::{ivec2, uvec2},
};

fn dome() -> Painting {
    let mut canvas = Canvas::centered(64, 64);
    canvas.paint(disc((0.0, 0.0), 24.0), RED.ink(0.5).round(8.0));
    canvas.paint("M-4 -4H4V4H-4Z", RED.ink(0.75).emits(1.0));
    canvas.finish()
}

#[test]
fn a_dome_faces_outwards_and_only_its_mark_glows() {
    let Painting { color, normal_map, specular_map, emissive_map, .. } = dome();
    let area: f32 = color.pixels().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum();
    assert!((area / (24.0 * 24.0) - std::f32::consts::PI).abs() < 0.03);
    let (normals, glow) = (normal_map.unwrap(), emissive_map.unwrap());
    assert!(normals.pixel(10, 32)[0] < 100 && normals.pixel(53, 32)[0] > 156, "red is right");
    assert!(normals.pixel(32, 10)[1] > 156 && normals.pixel(32, 53)[1] < 100, "green is up");
    assert_eq!(glow.pixel(32, 32), RED.color(0.75).to_bytes());
    assert_eq!((glow.pixel(20, 32), specular_map), ([0, 0, 0, 255], None));
}

#[test]
fn odd_sizes_and_broken_paths_paint_what_they_can() {
    assert_eq!(Canvas::centered(0, -5).finish().color.size(), uvec2(1, 1));
    assert_eq!(Canvas::strip(0, |_| Canvas::standing(2, 3)).color.size(), uvec2(2, 3));
    let mut canvas = Canvas::seamless(8, 8);
    canvas.paint("M6 0H10V1H6Z oops", RED.ink(0.5));
    canvas.paint(disc((f32::NAN, 0.0), 4.0), RED.ink(0.5));
    let painted = canvas.finish().color;
    let opaque = (0..64).filter(|at| painted.pixels()[*at][3] == 255);
    assert!(opaque.eq([0, 1, 6, 7]), "it goes round the edge");
}

#[test]
fn erasing_a_sprite_leaves_no_image_behind() {
    let mut scene = Scene::new();
    let sprite = dome().sprite(&mut scene);
    let sprite = scene.add(sprite);
    assert_eq!(scene.count::<Image>(), 3);
    Painting::erase(&mut scene, sprite);
    assert!(scene.get(sprite).is_none() && scene.count::<Image>() == 0);
}

fn filled(width: i32, height: i32) -> Canvas {
    let mut canvas = Canvas::centered(width, height);
    canvas.paint("M-99 -99H99V99H-99Z", RED.ink(0.5));
    canvas
}

#[test]
fn frames_take_the_size_of_the_first() {
    let sizes = [(2, 2), (1, 1), (3, 3), (1, 2)];
    let strip = Canvas::strip(4, |turn| {
        let (width, height) = sizes[(turn * 4.0) as usize];
        filled(width, height)
    });
    let opaque: Vec<u8> = strip.color.pixels().iter().map(|pixel| pixel[3] / 255).collect();
    assert_eq!(opaque, [[1, 1, 1, 0, 1, 1, 1, 0], [1, 1, 0, 0, 1, 1, 1, 0]].concat());
}

#[test]
fn shrinking_stops_at_a_pixel_and_never_enlarges() {
    for (shrink, size) in [(0, uvec2(8, 4)), (2, uvec2(4, 2)), (99, uvec2(2, 1))] {
        let painting = Painting { frames: 0, ..filled(8, 4).finish() };
        assert_eq!(painting.crisp(shrink).color.size(), size);
    }
}

#[test]
fn a_picture_smaller_than_a_tile_repeats_at_its_own_size() {
    let layer = filled(16, 128).finish().tiled(&mut Scene::new(), ivec2(2, 3));
    assert_eq!(layer.grid, gloaming_scene::Grid::orthogonal(16.0, 64.0));
    let cells = [ivec2(1, 1), ivec2(1, 2)].map(|cell| layer.get(cell));
    assert_eq!(cells, [Some(Cell::new(1)), Some(Cell::new(0))]);
}
