//! Several cameras in one file, and models that are framed unasked.

use gloaming_formats::{Loaded, Options};
use gloaming_scene::{
    Bounds, Model, Projection,
    glam::{Vec2, uvec2, vec2},
};

use crate::{
    gltf::{Gltf, corners},
    kit::*,
};

const TWO: &str = "
    [[camera]]\nname = 'map'\nsize = [80, 60]\ncenter = [5, 6]
    [[camera]]\nname = 'ground'\nprojection = 'perspective'\neye = [0, -50, 9]\nfov = 60";

fn through(name: &str) -> Options {
    Options { camera: Some(name.into()), ..Options::default() }
}

/// Every vertex is in the picture, and together they fill a fair part of it.
#[track_caller]
pub fn assert_framed(Loaded { scene, camera, .. }: &Loaded) {
    let size = camera.size.as_vec2();
    let drawn = Bounds::of(corners(scene).iter().map(|&it| camera.screen_from_world(it) / size));
    let is_inside = Bounds { min: Vec2::ZERO, max: Vec2::ONE }.grown(1e-4).covers(drawn);
    assert!(is_inside && drawn.size().max_element() > 0.25, "{drawn:?} under {camera:?}");
}

#[test]
fn a_camera_is_chosen_by_name_or_else_the_first_is() {
    let files = Files::new().with("a.toml", TWO);
    let first = files.load("a.toml");
    assert_eq!((first.camera.size, first.camera.center), (uvec2(80, 60), vec2(5.0, 6.0)));
    let chosen = files.try_load("a.toml", &through("ground")).unwrap();
    assert_eq!((chosen.camera.fov, chosen.camera.eye.y), (60.0, -50.0));
    assert_eq!(chosen.cameras, [("ground".into(), chosen.camera), ("map".into(), first.camera)]);
}

#[test]
fn mistakes_in_any_camera_are_named() {
    for (text, options, wanted) in [
        (TWO.into(), through("grond"), "there is no camera \"grond\": did you mean \"ground\"?"),
        (TWO.replace("fov = 60", "fov = 0"), through("map"), ":10: camera \"ground\": `fov`"),
        (TWO.replace("'ground'", "'map'"), through("map"), "already that of another camera"),
        (TWO.replace("name = 'ground'", ""), through("map"), "camera: `name` is missing"),
    ] {
        let said = Files::new().with("a.toml", text).try_load("a.toml", &options).err().unwrap();
        assert!(said.to_string().contains(wanted), "{said}");
    }
}

#[test]
fn a_model_by_itself_is_framed_and_lit_whatever_its_size() {
    for scale in [1e-3, 1.0, 1e5] {
        let mut file = Gltf::puppet();
        file.json["nodes"][2]["scale"] = [scale; 3].to_vec().into();
        file.json["nodes"][2]["translation"] = [scale * 70.0; 3].to_vec().into();
        let files = Files::new().with("m.glb", file.glb());
        for (projection, size) in
            [(None, None), (None, Some(uvec2(50, 300))), (Some(Projection::Oblique), None)]
        {
            let options = Options { projection, size, time: 0.99, ..Options::default() };
            let loaded = files.try_load("m.glb", &options).unwrap();
            assert_framed(&loaded);
            assert!(
                loaded.scene.sun.is_some() && named::<Model>(&loaded, "model").animation.is_some()
            );
        }
    }
}

#[test]
fn a_scene_of_meshes_is_fitted_under_every_camera() {
    for projection in ["oblique", "top-down", "isometric", "perspective"] {
        let mesh = "[[mesh]]\nsize = [40, 30, 90]\nposition = [500, -300]";
        assert_framed(&scene(&format!("[camera]\nprojection = '{projection}'\n{mesh}")));
    }
}
