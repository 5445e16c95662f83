//! The keys of emitters, debris and fluid.

use gloaming_scene::{
    Color, Debris, Emitter, EmitterShape, Fluid, Light, ParticleLook, Piece, Preset,
    glam::{Vec3, vec2, vec3},
};

use crate::kit::{Files, all, named, scene};

#[test]
fn a_preset_is_the_emitter_of_its_name() {
    for preset in Preset::ALL {
        let word = format!("{preset:?}").to_lowercase();
        let loaded = scene(&format!("[[emitter]]\npreset = '{word}'"));
        assert_eq!(all::<Emitter>(&loaded), [&Emitter::from(preset)]);
    }
}

#[test]
fn keys_change_a_preset_and_its_lamp() {
    let loaded = scene(
        "[[sprite]]\nname = 'torch'\nsize = [4, 4]
        [[sprite.emitter]]\nname = 'flame'\npreset = 'fire'\nposition = [0, 0, 9]\nsize = 5
        color = ['#ff0000', '#0000ff00']\nshape = 'ball'\nlight = { range = 50 }
        [[emitter]]\nname = 'bang'\npreset = 'explosion'\nperiod = 3\nlight = false
        attach = 'torch'\nimage = 'sheet.png'\nframes = 4",
    );
    let torch = loaded.find("torch").unwrap();
    let lamp = Light { range: 50.0, ..Emitter::fire().light.unwrap() };
    let colors = [Color::hex(0xff0000), Color::hex(0x0000ff).alpha(0.0)];
    let flame = Emitter::fire().z(9.0).size([5.0]).color(colors).shape(EmitterShape::Ball);
    assert_eq!(named::<Emitter>(&loaded, "flame"), &flame.light(lamp).attach(torch));
    let bang = named::<Emitter>(&loaded, "bang");
    let expected = Emitter::explosion().period(3.0).attach(torch).frames(4);
    assert_eq!(bang, &Emitter { light: None, ..expected.image(bang.style.image.unwrap()) });
}

#[test]
fn debris_and_fluid_list_their_particles() {
    let loaded = scene(
        "[[debris]]\nlook = 'disc'\npieces = [{ position = [1, 2, 3], size = 4, rotation = 5 }]
        [[fluid]]\nradius = 5\npoints = [[-9, 0]]\nfill = [[0, 0], [20, 0], [20, 10], [0, 10]]",
    );
    let piece = Piece::new(vec3(1.0, 2.0, 3.0), 4.0).rotation(5.0);
    assert_eq!(all::<Debris>(&loaded), [&Debris::new([piece]).look(ParticleLook::Disc)]);
    let points = [vec2(-9.0, 0.0), vec2(5.0, 5.0), vec2(15.0, 5.0)];
    assert_eq!(all::<Fluid>(&loaded), [&Fluid::new(points, 5.0)]);
}

#[test]
fn a_scene_of_only_particles_is_framed_round_them() {
    let camera = scene("[[emitter]]\npreset = 'smoke'\nposition = [900, 0]").camera;
    for point in [vec3(900.0, 0.0, 0.0), vec3(940.0, 0.0, 110.0)] {
        let at = camera.screen_from_world(point).extend(0.0);
        assert!(at.cmpge(Vec3::ZERO).all() && at.truncate().cmplt(camera.size.as_vec2()).all());
    }
}

#[test]
fn a_bad_key_is_named_with_its_line() {
    for (text, problem) in [
        ("[[emitter]]\npreset = 'fier'", "2: emitter: `preset` must be one of"),
        ("[[emitter]]\ncount = 3000000", "2: emitter: `count` must not be more than"),
        ("[[emitter]]\nsize = []", "2: emitter: `size` needs from 1 to 256 values"),
        ("[[emitter]]\nperiod = 2", "2: emitter: `period` is only for burst = true"),
        ("[[emitter]]\nsped = 2", "2: emitter: unknown key `sped`: did you mean `speed`?"),
        ("[[emitter]]\n[emitter.light]\nrange = 0", "3: light: `range` must be above 0"),
        ("[[emitter]]\nimage = 'sheet.png'\nframes = 5", "3: emitter: `frames` must divide"),
        ("[[debris]]\npieces = [{ size = 1 }]", "2: piece: `position` is missing"),
        ("[[fluid]]\nradius = 0\nfill = [[0, 0], [9, 0], [0, 9]]", "2: fluid: `radius` must be"),
    ] {
        let problems = Files::new().with("a.toml", text).problems("a.toml");
        assert!(problems.contains(problem), "{problems}");
    }
}
