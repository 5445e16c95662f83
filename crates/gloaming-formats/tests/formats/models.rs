//! The keys of models, meshes, parents and motion.

use gloaming_formats::Loaded;
use gloaming_scene::{
    Body, Image, Light, Mesh, MeshMaterial, Model, Occluder, Orbit, Path, Playback, Prefab, Repeat,
    Spin, Sprite,
    glam::{Vec3, vec3},
};

use crate::{gltf::Gltf, kit::*};

fn files(text: &str) -> Files {
    let slope = Image::from_fn(3, 2, |x, y| [(x * 100 + y * 55) as u8; 4]);
    Files::new().with("a.toml", text).with("m.glb", Gltf::puppet().glb()).image("slope.png", &slope)
}

fn load(text: &str) -> Loaded {
    files(text).load("a.toml")
}

#[test]
fn each_shape_has_the_size_that_it_is_given() {
    for (keys, min, max) in [
        ("size = [2, 4, 6]", [-1, -2, 0], [1, 2, 6]),
        ("shape = 'sphere'\nradius = 3", [-3; 3], [3; 3]),
        (
            "shape = 'cylinder'\nradius = 1\ntop_radius = 2\nheight = 5\nsegments = 8",
            [-2, -2, 0],
            [2, 2, 5],
        ),
        ("shape = 'plane'\nsize = [2, 4]\ncells = 3", [-1, -2, 0], [1, 2, 0]),
        ("shape = 'lathe'\npoints = [[0, 1], [4, 2], [0, 3]]", [-4, -4, 1], [4, 4, 3]),
        (
            "shape = 'height_field'\nsize = [2, 4]\nheights = [[1, 2], [3, 4]]",
            [-1, -2, 1],
            [1, 2, 4],
        ),
        (
            "shape = 'height_field'\nsize = [2, 4]\nheight_map = 'slope.png'\nheight = 9",
            [-1, -2, 0],
            [1, 2, 9],
        ),
        (
            "positions = [[0, 0], [1, 0], [0, 2, 3]]\ncolors = ['#ff0000', '#00ff00', '#0000ff']",
            [0; 3],
            [1, 2, 3],
        ),
    ] {
        let bounds = all::<Mesh>(&load(&format!("[[mesh]]\n{keys}")))[0].bounds();
        let wanted = [min, max].map(|corner| Vec3::from(corner.map(|it| it as f32)));
        assert_eq!([bounds.min, bounds.max], wanted, "{keys}");
    }
}

#[test]
fn copies_share_their_mesh_prefab_and_materials() {
    let copy =
        "[[mesh]]\nsize = [1, 1, 1]\n[[model]]\nfile = 'm.glb'\nmaterials = { cloth = 'red' }\n";
    let loaded = load(&format!("[[material]]\nname = 'red'\n{}", copy.repeat(50)));
    assert_eq!(
        [all::<Model>(&loaded).len(), all::<Mesh>(&loaded).len(), all::<Prefab>(&loaded).len()],
        [100, 2, 2]
    );
    let world = loaded.scene.world();
    let mut materials = Vec::new();
    world.parts(world.models().last().unwrap(), |part| materials.push(part.material));
    assert_eq!(materials, [loaded.find::<MeshMaterial>("red")]);
}

#[test]
fn keys_give_what_the_builders_do() {
    let loaded = load(
        "[[model]]\nname = 'a'\nfile = 'm.glb'\nposition = [1, 2, 3]\nrotation = 4\npitch = 5\nroll = 6\nscale = 7
         shadow = false\nanimation = 'wave'\nanimation_speed = 2\nstart = 1\nlooping = false\nparent = 'cart'
         spin = { speed = 8, axis = 'y', phase = 9 }\non_ground = true\nwheelbase = 10
         orbit = { radius = 11, speed = 12, phase = 13, axis = [0, 1, 1], face = true, bank = 14 }
         path = { points = [[0, 0], [9, 0, 1]], speed = 15, start = 2, smooth = true, repeat = 'once', face = false }
         [[sprite]]\nname = 'cart'\nspin = 30
         [[occluder]]\nname = 'load'\nsize = [1, 1]\nparent = 'cart'
         [[model]]\nname = 'still'\nfile = 'm.glb'\nanimation = false",
    );
    let (found, cart) = (named::<Model>(&loaded, "a"), loaded.find::<Sprite>("cart").unwrap());
    let Body::Prefab(prefab) = found.body else { panic!("{found:?}") };
    let path = Path::smooth([Vec3::ZERO, vec3(9.0, 0.0, 1.0)], 15.0);
    let wanted = Model::prefab(prefab)
        .at(1.0, 2.0)
        .z(3.0)
        .rotation(4.0)
        .pitch(5.0)
        .roll(6.0)
        .scale(7.0)
        .shadow(false)
        .animation(Playback::new(0).speed(2.0).start(1.0).looping(false))
        .parent(cart)
        .spin(Spin::new(8.0).axis(Vec3::Y).phase(9.0))
        .on_ground(10.0)
        .orbit(Orbit::new(11.0, 12.0).phase(13.0).axis(vec3(0.0, 1.0, 1.0)).face(true).bank(14.0))
        .path(path.start(2.0).repeat(Repeat::Once).face(false));
    assert_eq!(*found, wanted);
    assert_eq!(*named::<Sprite>(&loaded, "cart"), Sprite::default().spin(Spin::new(30.0)));
    assert_eq!(*named::<Occluder>(&loaded, "load"), Occluder::rectangle(1.0, 1.0).attach(cart));
    assert_eq!(named::<Model>(&loaded, "still").animation, None);
}

#[test]
fn a_model_leads_with_its_front_and_carries_a_lamp_in_its_hand() {
    let mut loaded = load(
        "[[light]]\nname = 'torch'\nparent = 'walker'\nparent_node = 'hand'\nposition = [0, -3]
         [[model]]\nname = 'walker'\nfile = 'm.glb'\npath = { points = [[0, 0], [100, 0]], speed = 10 }",
    );
    loaded.scene.time = 0.5;
    let (world, torch) = (loaded.scene.world(), loaded.find::<Light>("torch").unwrap());
    // Its south leads east, so its own east, where the hand goes, is north.
    let found = world.lamp(torch).unwrap().light.position;
    assert!(found.abs_diff_eq(vec3(5.0 + 3.0, 2.0, 0.0), 1e-4), "{found}");
}

#[test]
fn mistakes_are_named_once() {
    let ball = "[[mesh]]\nname = 'ball'\nshape = 'sphere'\nradius = 1\n";
    let model = "[[model]]\nname = 'man'\nfile = 'm.glb'\n";
    for (text, wanted) in [
        ("[[mesh]]\nsize = [1, 1]".into(), ":2: mesh: `size` needs a height"),
        ("[[mesh]]\nshape = 'spere'\nradius = 1".into(), "did you mean \"sphere\"?"),
        ("[[mesh]]\nshape = 'cylinder'\nradius = 1".into(), "`height` is missing"),
        (
            "[[mesh]]\npositions = [[0, 0], [1, 0], [0, 1]]\nindices = [0, 1, 3]".into(),
            ":3: mesh: `indices` must be less",
        ),
        (
            "[[mesh]]\nshape = 'height_field'\nsize = [1, 1]\nheights = [[1, 2], [3]]".into(),
            "equal rows",
        ),
        ("[[model]]".into(), "model: `file` is missing"),
        ("[[model]]\nfile = 'm.obj'".into(), "must end in .gltf or .glb"),
        ("[[model]]\nfile = 'x.glb'\nanimation = 'a'".into(), ":2: cannot read x.glb"),
        (format!("{ball}size = [1, 1, 1]"), "`size` is only for shape = \"box\""),
        (format!("{ball}segments = 2"), "`segments` must be from 3 to 1024"),
        (format!("{ball}scale = [1, 2]"), "`scale` must be one number, or three"),
        (format!("{ball}spn = 3"), "did you mean `spin`?"),
        (format!("{ball}spin = {{ speed = 1, axis = [0, 0] }}"), "`axis` must not be all zeros"),
        (format!("{ball}orbit = {{ speed = 1 }}"), ":5: mesh \"ball\": orbit: `radius` is missing"),
        (format!("{ball}path = {{ points = [[1, 1]], speed = 1 }}"), "needs two different points"),
        (format!("{ball}wheelbase = 3"), "needs `on_ground = true`"),
        (format!("{ball}parent = 'ball'"), ":5: mesh \"ball\": `parent` leads round in a loop"),
        (format!("{ball}[[light]]\nparent = 'bal'"), "did you mean \"ball\"?"),
        (format!("{ball}[[sprite]]\nname = 'ball'\n[[light]]\nparent = 'ball'"), "rename one"),
        (format!("{ball}[[sprite]]\n[[sprite.light]]\nparent = 'ball'"), "attached to a sprite"),
        (format!("{model}animation = 'wove'"), "among the model's 1: did you mean \"wave\"?"),
        (format!("{model}materials = {{ clot = {{}} }}"), "did you mean \"cloth\"?"),
        (
            format!("{model}[[light]]\nparent = 'man'\nparent_node = 'hnd'"),
            "did you mean \"hand\"?",
        ),
    ] {
        let said = files(&text).problems("a.toml");
        assert!(
            said.contains(wanted) && said.lines().count() == 1,
            "expected {wanted:?}, found:\n{said}"
        );
    }
}
