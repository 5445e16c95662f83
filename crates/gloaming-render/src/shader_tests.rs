//! Checks of the WGSL that need no GPU.

use std::mem::offset_of;

use gloaming_scene::{Image, MeshMaterial, Scene};
use naga::back::glsl;

use crate::{
    art, composite,
    features::Features,
    light, mesh, particles, post,
    resources::{Program, dialects},
    sun, surface,
    view::FrameUniform,
};

static PROGRAMS: &[&Program] = &[
    &art::PROGRAM,
    &art::MIXING,
    &art::FLATTEN,
    &crate::channels::PROGRAM,
    &sun::SOLIDS,
    &light::PROGRAM,
    &composite::PROGRAM,
    &composite::SOFTEN,
    &post::blur::PROGRAM,
    &post::reduced::PROGRAM,
    &mesh::SOFTEN,
    &mesh::FILTER,
    &mesh::VEIL,
    &surface::sky::LANDSCAPE,
];

/// Those of the programs, of a mesh with every map, and of guests.
fn sources(features: Features) -> impl Iterator<Item = String> {
    let mut scene = Scene::new();
    let image = scene.add(Image::from_fn(1, 1, |_, _| [0; 4]));
    let material = MeshMaterial::default().image(image).normal_map(image).emissive_map(image);
    let coat = mesh::Coat::plain(&scene, &material);
    let coat = mesh::Coat { speculars: coat.base.clone(), windows: coat.base.clone(), ..coat };
    let guests = [&mesh::IMPORT, &particles::EMITTED, &particles::GIVEN, &particles::FLUID];
    let guests = guests.map(|guest| mesh::guest_source(guest, features));
    let forward = guests.into_iter().chain([mesh::coat_source(&coat, features)]);
    PROGRAMS.iter().map(move |program| program.wgsl(features)).chain(forward)
}

fn parse(source: String) -> naga::Module {
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

#[test]
fn any_features_make_valid_shaders_for_webgl2() {
    let mut random = fastrand::Rng::with_seed(1);
    let some = (0..6).map(|_| Features::from_bits_truncate(random.u128(..)));
    for features in some.chain([Features::empty(), Features::all()]) {
        sources(features).for_each(assert_fit_for_webgl2);
    }
}

#[test]
fn every_effect_and_the_sky_make_valid_shaders_for_webgl2() {
    let features = Features::FORWARD | Features::PLACES | Features::IN_PERSPECTIVE;
    let coats = surface::every_coat().map(|coat| mesh::coat_source(&coat, features));
    coats
        .chain([mesh::guest_source(&surface::sky::BACKDROP, features)])
        .for_each(assert_fit_for_webgl2);
}

fn assert_fit_for_webgl2(source: String) {
    let module = parse(source.clone());
    let info = dialects::validator().validate(&module).unwrap();
    let selects = dialects::selects_of_words(&module, &info);
    let lines = selects.iter().map(|span| span.location(&source).line_number as usize - 1);
    let lines: Vec<_> = lines.filter_map(|line| source.lines().nth(line)).collect();
    assert!(lines.is_empty(), "these need `select_words`: {lines:#?}");
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    for entry in &module.entry_points {
        let is_kept = !entry.name.ends_with(|last: char| last.is_ascii_digit());
        assert!(is_kept, "naga would rename {} for WebGPU", entry.name);
        let stage = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        let mut text = String::new();
        let writer =
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default());
        writer
            .and_then(|mut writer| writer.write())
            .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
    }
}

/// Holds the fields of a Rust struct to those of a WGSL one.
macro_rules! assert_layout {
    ($source:expr, $name:literal, $type:ty: $($field:ident)*) => {
        let module = parse($source);
        let found = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some($name));
        let naga::TypeInner::Struct { members, span } = &found.unwrap().1.inner else {
            panic!("not a struct")
        };
        assert_eq!(*span as usize, size_of::<$type>());
        $(
            let member = members.iter().find(|it| it.name.as_deref() == Some(stringify!($field)));
            assert_eq!(member.unwrap().offset as usize, offset_of!($type, $field));
        )*
    };
}

#[test]
fn the_frame_has_one_layout_in_rust_and_wgsl() {
    assert_layout!(art::PROGRAM.wgsl(Features::empty()), "Frame", FrameUniform:
        screen_from_picture picture_from_screen background ambient north_per_up size target_origin
        grid_phase dither_phase depth_from_foot light_step light_pixel bands band_dither
        tiles_across atlas_side painterly over_host);
}

#[test]
fn the_stage_has_one_layout_in_rust_and_wgsl() {
    assert_layout!(mesh::guest_source(&mesh::IMPORT, Features::empty()), "Stage", mesh::StageUniform:
        clip_from_view eye away right up rays depth_scale floor_plane origins grid tiles
        sun_direction sun_color cascades cascade_heights);
}
