use gloaming_render::{RenderError, check_shaders, check_wgsl};
use gloaming_scene::{AlphaMode, Custom, Light, Occluder, Sprite};

use super::*;

const PAINT: &str = "
fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    s.color = param(0).rgb;
    s.emission = param(1).rgb;
    return s;
}";

#[test]
fn custom_meshes_and_sprites_take_all_lights_and_shadows() {
    let (color, glow) = (Color::hex(0xc08040), Color::hex(0x000040));
    let params =
        [color.to_linear().extend(0.0), glow.to_linear().extend(0.0)].map(<[f32; 4]>::from);
    let custom = with(Custom::new(PAINT).params(params.as_flattened()));
    for on_sprite in [false, true] {
        let picture = |material: MeshMaterial| {
            let mut scene = sunlit(90.0, 30.0);
            scene.add(Light::point(120.0).at(-20.0, 20.0).z(15.0));
            scene.add(Occluder::cylinder(5.0).height(30.0));
            if on_sprite {
                let material = scene.add(material);
                scene.add(Sprite::rectangle(96.0, 96.0).material(material));
            } else {
                add(&mut scene, square(96.0), material, Vec3::ZERO);
            }
            draw(&scene, &from_above(96))
        };
        let painted = picture(custom.clone());
        assert_alike(&painted, &picture(MeshMaterial::new(color).emissive(glow)), 1);
        let red = |x, y| shown(&painted, &from_above(96), x, y)[0];
        assert!(red(-20.0, 0.0) + 10 < red(-20.0, -9.0) && red(15.0, -15.0) + 3 < red(20.0, 6.0));
    }
}

#[test]
fn a_compile_error_names_the_user_s_line() {
    let surface = |line: &str| {
        format!(
            "// A test.\nfn surface(in: SurfaceInput) -> Surface {{\nvar s = textured(in);\n{line}\nreturn s;\n}}\n"
        )
    };
    let cases = [
        (surface("s.color = vec3f(1.0"), 5, "expected"),
        (surface("s.colour = vec3f(1.0);"), 4, "colour"),
        (surface("s.color = tint;"), 4, "tint"),
        (surface("s.color = in.uv;"), 4, ""),
        (surface("s.alpha = in.uv.x + in.front;"), 4, ""),
        (surface("") + "const a = 1; const a = 2;", 7, "redefinition of `a`"),
        (surface("") + "@group(3) @binding(9) var<uniform> mine: vec4f;", 7, "params"),
        (surface("let size = textureDimensions(extra_0);"), 4, "extra_0"),
        (surface("") + "override level: f32;", 7, "params"),
        (surface("") + "\n@fragment fn main() {}", 8, "entry points"),
        ("\nfn surface(in: SurfaceInput) -> vec4f { return vec4f(); }".into(), 2, "-> Surface"),
        ("\n\nfn shade(s: Surface) -> vec3f { return s.color; }".into(), 3, "toward"),
        (
            "\nfn displace(v: Vertex) -> Vertex { let x = dpdx(v.uv); return v; }".into(),
            2,
            "vertices",
        ),
        ("fn surface(in: SurfaceInput) -> Surface {\r\n// é\r\nreturn 1.0;\r\n}".into(), 3, ""),
        ("fn main() {}".into(), 1, "fn surface"),
        (String::new(), 1, "fn surface"),
    ];
    for (text, line, words) in cases {
        let error = check_wgsl(&Custom::new(text.as_str())).unwrap_err();
        assert!(error.line == line && error.message.contains(words), "{error} for {text}");
    }
    check_wgsl(&Custom::new(surface("s.color *= noise(in.local) * sky_color(in.normal);")))
        .unwrap();
}

#[test]
fn a_frame_with_broken_wgsl_is_an_error_and_the_next_is_drawn() {
    let broken =
        Custom { file: "lava.wgsl".into(), ..Custom::new(PAINT.replace("param(1)", "parm(1)")) };
    let error =
        crate::rig::headless().render(&swatch(8.0, with(broken)).0, &from_above(8)).unwrap_err();
    assert!(
        matches!(error, RenderError::Shader(_)) && error.to_string().starts_with("lava.wgsl:5: ")
    );
    assert_eq!(draw(&swatch(8.0, with(Custom::default())).0, &from_above(8)).pixel(4, 4), [255; 4]);
}

#[test]
fn a_text_may_use_any_name_for_its_own_things() {
    let text = "
    /* fn displace { /* } */ */
    struct Frame { color: vec3f, noise: f32 } // }
    var<private> frame: Frame;
    const color = vec3f(0.0, 1.0, 0.0);
    fn noise(at: vec2f) -> f32 { return 0.25; }
    fn surface(in: SurfaceInput) -> Surface {
        frame = Frame(color, noise(in.uv));
        var s = textured(in);
        s.color = frame.color * frame.noise;
        return s;
    }";
    let picture = draw(&swatch(8.0, with(Custom::new(text))).0, &from_above(8));
    assert!(error(picture.pixel(4, 4), vec3(0.0, 0.25, 0.0)) <= 1);
}

#[test]
fn every_hook_can_read_the_frame_and_its_images_in_every_pass() {
    let text = "
    fn displace(vertex: Vertex) -> Vertex {
        var lifted = vertex;
        lifted.position.z += 40.0 * textureSampleLevel(extra_0, extra_0_sampler, vertex.uv, 0.0).r;
        return lifted;
    }
    fn surface(in: SurfaceInput) -> Surface {
        var s = textured(in);
        let all = behind(in.screen) + sky_color(in.normal) + light_at(in.position) + opaque_distance(in.screen);
        s.alpha *= step(0.0, all.x) * extra_map_1(in.uv).a;
        return s;
    }
    fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f { return vec3f(0.0, 0.5, 0.0); }";
    for alpha in [AlphaMode::Mask, AlphaMode::Blend] {
        let mut scene = sunlit(270.0, 45.0);
        let images = vec![scene.add(Image::from_fn(1, 1, |_, _| grey(255)))];
        let custom = Custom { images, sway: 40.0, ..Custom::new(text) };
        add(&mut scene, square(200.0), MeshMaterial::default(), Vec3::ZERO);
        add(&mut scene, square(20.0), with(custom).alpha(alpha), vec3(-20.0, 0.0, 0.0));
        let camera = from_above(64);
        let picture = draw(&scene, &camera);
        assert!(error(shown(&picture, &camera, -20.0, 0.0), vec3(0.0, 0.5, 0.0)) <= 1);
        assert_eq!(shown(&picture, &camera, 20.0, 0.0)[0] == 0, alpha == AlphaMode::Mask);
    }
}

#[test]
fn what_is_behind_is_seen_however_the_call_is_spaced() {
    for call in ["behind(in.screen)", "behind (in.screen)", "behind /* it */\n(in.screen)"] {
        let text = PAINT.replace("param(1).rgb", &format!("{call}.bgr"));
        let mut scene = Scene::new();
        scene.add(Sprite::rectangle(16.0, 16.0).color(Color::hex(0xff0000)));
        add(&mut scene, square(16.0), with(Custom::new(text)).alpha(AlphaMode::Blend), Vec3::Z);
        assert_eq!(draw(&scene, &from_above(8)).pixel(4, 4), [0, 0, 255, 255], "{call}");
    }
}

#[test]
fn a_check_finds_the_one_material_that_lacks_an_image_which_a_shared_text_names() {
    let text = PAINT.replace("param(1)", "textureSample(extra_0, extra_0_sampler, in.uv)");
    let mut scene = Scene::new();
    let images = vec![scene.add(Image::from_fn(1, 1, |_, _| grey(255)))];
    scene.add(with(Custom { images, ..Custom::new(text.as_str()) }));
    assert_eq!(check_shaders(&scene), []);
    scene.add(with(Custom::new(text)));
    assert_eq!(Vec::from_iter(check_shaders(&scene).iter().map(|error| error.line)), [5]);
}
