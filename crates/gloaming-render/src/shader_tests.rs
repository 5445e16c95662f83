//! Checks of the WGSL that need no GPU.

use std::mem::offset_of;

use naga::{back::glsl, valid};

use crate::{
    art, composite, features::Features, light, mesh, post, resources::Program, sun, surface,
    view::FrameUniform,
};

static PROGRAMS: &[&Program] = &[
    &art::PROGRAM,
    &art::FLATTEN,
    &crate::channels::PROGRAM,
    &sun::SOLIDS,
    &light::PROGRAM,
    &composite::PROGRAM,
    &composite::SOFTEN,
    &post::blur::PROGRAM,
    &post::reduced::PROGRAM,
    &mesh::SOFTEN,
    &surface::sky::LANDSCAPE,
];

fn parse(program: &Program, features: Features) -> naga::Module {
    let source = program.wgsl(features);
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

#[test]
fn any_features_make_valid_shaders_for_webgl2() {
    let mut random = fastrand::Rng::with_seed(1);
    let some = (0..6).map(|_| Features::from_bits_truncate(random.u128(..)));
    for features in some.chain([Features::empty(), Features::all()]) {
        for module in PROGRAMS.iter().map(|program| parse(program, features)) {
            let capabilities = valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32;
            let info = valid::Validator::new(valid::ValidationFlags::all(), capabilities)
                .validate(&module)
                .unwrap();
            let options = glsl::Options {
                version: glsl::Version::Embedded { version: 300, is_webgl: true },
                ..Default::default()
            };
            for entry in &module.entry_points {
                let stage = glsl::PipelineOptions {
                    shader_stage: entry.stage,
                    entry_point: entry.name.clone(),
                    multiview: None,
                };
                let mut text = String::new();
                let writer = glsl::Writer::new(
                    &mut text,
                    &module,
                    &info,
                    &options,
                    &stage,
                    Default::default(),
                );
                writer
                    .and_then(|mut writer| writer.write())
                    .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
            }
        }
    }
}

#[test]
fn the_frame_has_one_layout_in_rust_and_wgsl() {
    let module = parse(&art::PROGRAM, Features::empty());
    let frame =
        module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some("Frame")).unwrap().1;
    let naga::TypeInner::Struct { members, span } = &frame.inner else { panic!("not a struct") };
    assert_eq!(*span as usize, size_of::<FrameUniform>());
    macro_rules! check {
        ($($field:ident)*) => {$(
            let member = members.iter().find(|member| member.name.as_deref() == Some(stringify!($field)));
            assert_eq!(member.unwrap().offset as usize, offset_of!(FrameUniform, $field));
        )*};
    }
    check!(screen_from_picture picture_from_screen background ambient north_per_up size target_origin);
    check!(grid_phase dither_phase depth_from_foot light_step light_pixel bands band_dither tiles_across atlas_side painterly);
}
