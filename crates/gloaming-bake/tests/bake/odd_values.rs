//! Each field of each recipe, and of what it is applied to, is made odd in turn.

#[expect(dead_code, reason = "the tests of three crates share it")]
#[path = "../../../gloaming-scene/tests/scene/spoil.rs"]
mod spoil;

use fastrand::Rng;
use glam::{UVec2, Vec2, uvec2, vec2};
use gloaming_bake::*;
use gloaming_scene::{Bounds, Image, Occluder, Projection, Region, Roof, Scene, Shape, Sprite};

use self::spoil::{Spoil, Spoiler, spoilt};
use crate::blots;

fn art() -> Image {
    blots(&mut Rng::with_seed(1), 16, 12)
}

/// Tries each odd copy of a value, and names those that panic.
fn each<T: Spoil + Clone>(sound: T, mut work: impl FnMut(T)) {
    let faults = spoilt(&sound).into_iter().filter_map(|odd| {
        // A test that hangs shows the last of these.
        println!("{}", odd.name);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(odd.value)));
        outcome.is_err().then_some(odd.name)
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

impl Spoil for Normals {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        spoiler.field("strength", &mut self.strength);
        spoiler.field("bevel", &mut self.bevel);
        spoiler.field("detail", &mut self.detail);
        spoiler.field("smoothness", &mut self.smoothness);
        spoiler.field("depth", &mut self.depth);
        match &mut self.frames {
            Frames::Whole => {}
            Frames::Grid { size, margin, spacing } => {
                spoiler.field("size", size);
                spoiler.field("margin", margin);
                spoiler.field("spacing", spacing);
            }
            Frames::Regions(regions) => spoiler.field("regions", regions),
        }
    }
}

#[test]
fn odd_recipes_make_maps_of_the_right_size() {
    let (art, sound) =
        (art(), Normals { bevel: Some(3.0), smoothness: Some(1.0), ..Normals::default() });
    let recipes = [
        Normals {
            frames: Frames::grid(uvec2(8, 6)),
            heights: Some((&art).into()),
            ..sound.clone()
        },
        Normals { frames: Frames::Regions(vec![Region::new(1, 1, 9, 9)]), seamless: true, ..sound },
    ];
    for recipe in recipes {
        each(recipe, |recipe| assert_eq!(recipe.maps(&art).occlusion.size(), art.size()));
    }
    each(uvec2(4, 4), |size| assert!(shrink_normals(&art, size).size().cmpge(UVec2::ONE).all()));
    each(0.5, |depth| _ = ptm_from_heights(&art, depth));
    each(glam::Vec3::Z, |odd| {
        let sides = (0..7).map(|at| gloaming_scene::turn(at as f32 * 50.0).extend(0.5 + at as f32));
        let photos = sides.chain([odd]).map(|light| Photo { image: art.clone(), light });
        _ = fit_ptm(&photos.collect::<Vec<_>>(), PtmFormat::Lrgb);
    });
}

#[test]
fn odd_sprites_and_tolerances_have_outlines() {
    let (mut scene, art) = (Scene::new(), art());
    each(art.whole(), |region| _ = outline(&art, region, 128, 0.5));
    each(0.5, |tolerance| _ = outline(&art, art.whole(), 128, tolerance));
    let flat = Sprite::new(scene.add(art)).size(vec2(8.0, 8.0)).region(Region::new(1, 1, 12, 9));
    for sprite in [flat.clone(), flat.upright()] {
        each(0.5, |tolerance| {
            Silhouette { tolerance, ..Silhouette::default() }.occluders(&scene, &sprite);
        });
        each(sprite, |sprite| {
            let (mut scene, ball) = (Scene::new(), Shape::Cylinder { radius: 3.0 });
            // It gets the handle that it has in the other scene.
            scene.add(self::art());
            let sprite = scene.add(sprite);
            Silhouette::default().attach(&mut scene, sprite);
            if let Some(canvas) = Canvas::of(&scene, sprite, Projection::default()) {
                let mut terrain = Terrain::new();
                _ = terrain.add_canvas(&mut scene, canvas, 128, 0.5);
                _ = terrain.cut(&mut scene, &ball, Vec2::ZERO, 0.0);
            }
        });
    }
}

#[test]
fn odd_shapes_leave_distant_terrain_as_it_was() {
    let square = |half: f32| Bounds::around(Vec2::ZERO, half).corners().to_vec();
    let slab = Shape::Box { size: vec2(9.0, 9.0) };
    let edit = |shape: &Shape, at: Vec2, rotation, chain_width, template: Occluder| {
        let (mut scene, mut terrain) = (Scene::new(), Terrain::with(template, 16));
        let is_laid = terrain.add(&mut scene, &slab, vec2(500.0, 300.0), 0.0).is_ok();
        terrain.chain_width = chain_width;
        _ = terrain.add(&mut scene, shape, at, rotation);
        assert_eq!(terrain.contains(vec2(500.0, 300.0)), is_laid);
        _ = terrain.cut(&mut scene, shape, at, rotation);
        terrain.contains(at);
        assert!(scene.validate().is_ok());
    };
    let (plain, chain) = (|| Occluder::cylinder(1.0), Shape::Chain { points: square(2.0) });
    let holed = Shape::Polygon { points: square(3.0), holes: vec![square(1.0)] };
    let round = Shape::Cylinder { radius: 2.0 };
    for shape in [slab.clone(), round, holed, chain.clone(), Shape::Roof(Roof::new(6.0, 4.0))] {
        each(shape, |shape| edit(&shape, Vec2::ONE, 10.0, 1.0, plain()));
    }
    each(Vec2::ONE, |at| edit(&chain, at, 10.0, 1.0, plain()));
    each(10.0, |number| edit(&chain, Vec2::ONE, number, number, plain()));
    each(plain().height(3.0), |template| edit(&slab, Vec2::ONE, 10.0, 1.0, template));
    each(square(2.0), |ring| _ = polygons::union([polygons::rounded(&ring, 1.0), ring]));
    each(1.0, |radius| _ = polygons::rounded(&square(2.0), radius));
}
