// pixel = art × light + emissive + sheen, for the art and then for the veil over it.

@group(0) @binding(2) var art: texture_2d<f32>;
@group(0) @binding(3) var art_emissive: texture_2d<f32>;
@group(0) @binding(4) var art_unlit: texture_2d<f32>;
@group(0) @binding(5) var art_light: WordLayers;
@group(0) @binding(6) var veil: texture_2d<f32>;
@group(0) @binding(7) var veil_emissive: texture_2d<f32>;
@group(0) @binding(8) var veil_unlit: texture_2d<f32>;
@group(0) @binding(9) var veil_light: WordLayers;
@group(0) @binding(10) var softened_light: texture_2d<f32>;
@group(0) @binding(11) var softened_sheen: texture_2d<f32>;
@group(0) @binding(12) var smoothly: sampler;
@group(0) @binding(16) var host: texture_2d<f32>;

// What these passes need of `Frame` and `Post`. See `frame` for why it comes from the vertices.
struct Composed {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) picture_from_screen: vec4f,
    @location(1) @interpolate(flat, either) background: vec4f,
    @location(2) @interpolate(flat, either) ambient: vec3f,
    @location(3) @interpolate(flat, either) viewport: vec4f,
    @location(4) @interpolate(flat, either) phases: vec4f,
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) ratio: vec4f,
    @location(7) @interpolate(flat, either) curve: vec4f,
    @location(8) @interpolate(flat, either) cube_scale: vec4f,
    @location(9) @interpolate(flat, either) cube_offset: vec4f,
    @location(10) @interpolate(flat, either) cells: vec4f,
    @location(11) @interpolate(flat, either) bloom: vec4f,
}

@vertex
fn compose(@builtin(vertex_index) corner: u32) -> Composed {
    frame = frame_uniform;
    post = post_uniform;
    return Composed(
        vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0),
        frame.picture_from_screen,
        frame.background,
        frame.ambient,
        vec4f(frame.size, frame.target_origin),
        vec4f(frame.grid_phase, frame.dither_phase),
        vec4f(frame.light_step, frame.bands, frame.band_dither, frame.over_host),
        post.ratio, post.curve, post.cube_scale, post.cube_offset, post.cells, post.bloom,
    );
}

// Sets `frame` and `post`, and gives the fragment's place in the viewport.
fn enter_composite(in: Composed) -> vec2f {
    frame.picture_from_screen = in.picture_from_screen;
    frame.background = in.background;
    frame.ambient = in.ambient;
    frame.size = in.viewport.xy;
    frame.target_origin = in.viewport.zw;
    frame.grid_phase = in.phases.xy;
    frame.dither_phase = in.phases.zw;
    frame.light_step = in.light.x;
    frame.bands = in.light.y;
    frame.band_dither = in.light.z;
    frame.over_host = in.light.w;
    post = Post(in.ratio, in.curve, in.cube_scale, in.cube_offset, in.cells, in.bloom, vec4f());
    return in.position.xy - frame.target_origin;
}

// Whether the light here is anything but the ambient.
var<private> shaded: bool;

fn read_root(map: WordLayers, softened: texture_2d<f32>, screen: vec2f, sheen: u32) -> vec3f {
    if SOFTENED {
        let at = screen / (frame.light_step * ceil(frame.size / frame.light_step));
        return textureSampleLevel(softened, smoothly, at, 0.0).rgb / SOFT_CODE;
    }
    return root_at(map, bitcast<vec2u>(vec2i(screen)), sheen);
}

fn read_light(map: WordLayers, screen: vec2f) -> vec3f {
    if !LIGHT_MAP {
        return frame.ambient;
    }
    let root = read_root(map, softened_light, screen, 0u);
    shaded |= any(abs(root * root - frame.ambient) > root * (2.0 / WHITE_CODE));
    if BANDS {
        return banded(root * root, frame.ambient, screen);
    }
    return root * root;
}

fn read_sheen(map: WordLayers, screen: vec2f) -> vec3f {
    if !SHEEN {
        return vec3f(0.0);
    }
    let root = read_root(map, softened_sheen, screen, 1u);
    shaded |= any(root > vec3f(0.0));
    if BANDS {
        return banded(root * root, vec3f(0.0), screen);
    }
    return root * root;
}

fn clipped(light: vec3f) -> vec3f {
    return srgb_from_linear(min(light, vec3f(1.0)));
}

// A pixel before post effects.
struct Seen {
    // Premultiplied sRGB, and the linear light that was clipped off it.
    color: vec4f,
    excess: vec3f,
    // Of the topmost layer, for the bloom.
    veil_alpha: f32,
    veil_emissive: vec3f,
}

fn lit(colors: texture_2d<f32>, emissive: texture_2d<f32>, unlit: texture_2d<f32>, light: vec3f, sheen: vec3f, pixel: vec2i) -> Seen {
    var color = textureLoad(colors, pixel, 0);
    color.a = select(color.a, 1.0, OPAQUE_ART && !VEIL);
    let straighten = 1.0 / max(color.a, 1e-6);
    var own = vec3f(0.0);
    if UNLIT {
        own = min(textureLoad(unlit, pixel, 0).rgb, color.rgb);
    }
    var linear = linear_from_srgb((color.rgb - own) * straighten) * light;
    if SHEEN {
        linear += sheen;
    }
    var emitted = vec3f(0.0);
    if EMISSIVE {
        emitted = linear_from_srgb(textureLoad(emissive, pixel, 0).rgb * straighten);
        linear += emitted;
    }
    if OPAQUE_ART && !(VEIL || UNLIT || LAYERS) && (BLOOM || TONEMAP) {
        // Nothing is blended with it, and the effects want it linear, so all of it counts as excess.
        return Seen(vec4f(0.0, 0.0, 0.0, 1.0), linear, 1.0, emitted);
    }
    var shown = vec4f(clipped(linear), 1.0) * color.a;
    if UNLIT {
        shown = vec4f(min(shown.rgb + own, vec3f(color.a)), color.a);
    }
    return Seen(shown, above(linear, 1.0) * color.a, color.a, emitted * color.a);
}

fn lit_veil(screen: vec2f) -> Seen {
    let shaded_under = shaded;
    let over = lit(veil, veil_emissive, veil_unlit, read_light(veil_light, screen), read_sheen(veil_light, screen), vec2i(screen));
    shaded = select(shaded_under, shaded, over.veil_alpha > 0.0);
    return over;
}

// The background, the art, the meshes and the veil.
fn layered(screen: vec2f) -> Seen {
    let pixel = vec2i(screen);
    if IN_PERSPECTIVE {
        // The art is among the meshes.
        let solid = with_solid_layer(Seen(frame.background, vec3f(0.0), 0.0, vec3f(0.0)), pixel);
        return with_excess_layer(with_clear_layer(solid, pixel), pixel);
    }
    let sheen = read_sheen(art_light, screen);
    let under = lit(art, art_emissive, art_unlit, occluded(read_light(art_light, screen)), sheen, pixel);
    var seen = Seen(frame.background, under.excess, 0.0, vec3f(0.0));
    if SHEEN {
        let glow = linear_from_srgb(seen.color.rgb) + sheen;
        let glowing = clipped(glow);
        seen.color = vec4f(glowing, max(seen.color.a, peak(glowing)));
        seen.excess += above(glow, 1.0) * (1.0 - under.color.a);
    }
    seen.color = under.color + seen.color * (1.0 - under.color.a);
    seen = with_clear_layer(with_solid_layer(seen, pixel), pixel);
    if VEIL {
        var over = with_nearer_layer(lit_veil(screen), pixel);
        over.excess += seen.excess * (1.0 - over.veil_alpha);
        over.color = min(over.color + seen.color * (1.0 - over.veil_alpha), vec4f(1.0));
        over.veil_alpha += seen.veil_alpha * (1.0 - over.veil_alpha);
        seen = over;
    }
    return with_excess_layer(seen, pixel);
}

// The linear light of the host's picture, which lies as it does in the target.
fn overlaid(screen: vec2f) -> vec4f {
    if INTERLEAVED {
        return interleaved_with_layers(screen);
    }
    let color = textureLoad(host, vec2i(screen + frame.target_origin), 0);
    let linear = select(linear_from_srgb(color.rgb), color.rgb, LINEAR_PICTURE);
    let light = linear * occluded(read_light(art_light, screen)) + read_sheen(art_light, screen);
    return with_layers(vec4f(light, color.a), vec2i(screen));
}

// Turns sRGB values into what the target holds. Where light varies, rounding by noise leaves no
// rings. The noise is fixed to the world, so that it does not crawl.
fn encode(color: vec4f, screen: vec2f) -> vec4f {
    var rgb = color.rgb;
    if !FINE_TARGET {
        let cell = fract((screen + frame.dither_phase) / 64.0);
        let noise = fract(dot(cell, vec2f(0.7548777, 0.5698403) * 64.0));
        rgb = floor(rgb * 255.0 + select(0.5, 0.1 + 0.8 * noise, DITHER && shaded)) * (1.0 / 255.0);
    }
    if LINEAR_TARGET {
        rgb = linear_from_srgb(rgb);
    }
    return vec4f(rgb, color.a);
}

@fragment
fn picture(in: Composed) -> @location(0) vec4f {
    let screen = enter_composite(in);
    read_effects(screen);
    var color = finished(layered(screen), false);
    if STRAIGHT_ALPHA {
        color = vec4f(color.rgb / max(color.a, 1e-6), color.a);
    }
    return encode(color, screen);
}

// As `picture`, for effects over an opaque background, which need not mind alpha.
@fragment
fn opaque_picture(in: Composed) -> @location(0) vec4f {
    let screen = enter_composite(in);
    read_effects(screen);
    var seen = layered(screen);
    seen.color.a = 1.0;
    return encode(finished(seen, true), screen);
}

@fragment
fn overlay(in: Composed) -> @location(0) vec4f {
    let screen = enter_composite(in);
    read_effects(screen);
    let color = overlaid(screen);
    let light = toned(color.rgb);
    if LINEAR_TARGET && FINE_TARGET && !(LUT_CURVES || LUT_CUBE) {
        return vec4f(light, color.a);
    }
    let shown = encode(vec4f(graded(clipped(max(light, vec3f(0.0)))), color.a), screen);
    // A grade leaves what is above white to the host's own bloom and tone map.
    return shown + vec4f(select(vec3f(0.0), above(light, 1.0), LINEAR_TARGET && FINE_TARGET), 0.0);
}

@fragment
fn light_alone(in: Composed) -> @location(0) vec4f {
    let screen = enter_composite(in);
    return with_layers(vec4f(read_light(art_light, screen), 1.0), vec2i(screen));
}
