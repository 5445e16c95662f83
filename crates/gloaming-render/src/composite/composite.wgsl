// pixel = art × light + emissive + sheen, for the art and then for the veil over it.

@group(0) @binding(1) var art: texture_2d<f32>;
@group(0) @binding(2) var art_emissive: texture_2d<f32>;
@group(0) @binding(3) var art_unlit: texture_2d<f32>;
@group(0) @binding(4) var art_light: texture_2d_array<u32>;
@group(0) @binding(5) var veil: texture_2d<f32>;
@group(0) @binding(6) var veil_emissive: texture_2d<f32>;
@group(0) @binding(7) var veil_unlit: texture_2d<f32>;
@group(0) @binding(8) var veil_light: texture_2d_array<u32>;
@group(0) @binding(9) var softened: texture_2d_array<f32>;
@group(0) @binding(10) var smoothly: sampler;

// Whether the light here is anything but the ambient.
var<private> shaded: bool;

fn read_root(map: texture_2d_array<u32>, screen: vec2f, sheen: u32) -> vec3f {
    if SOFTENED {
        let pixel = min(screen / frame.light_step, ceil(frame.size / frame.light_step) - 0.5);
        return textureSampleLevel(softened, smoothly, pixel / vec2f(textureDimensions(softened)), sheen, 0.0).rgb / SOFT_CODE;
    }
    return root_at(map, bitcast<vec2u>(vec2i(screen)), sheen);
}

// The threshold of a 4×4 ordered dither.
fn bayer(cell: vec2u) -> f32 {
    let mixed = cell.x ^ cell.y;
    return (f32((mixed & 1u) << 3u | (cell.y & 1u) << 2u | mixed & 2u | (cell.y & 2u) >> 1u) + 0.5) / 16.0;
}

// Steps the brightest channel of what lamps add to the ambient, and keeps its hue.
fn banded(light: vec3f, floor_: vec3f, screen: vec2f) -> vec3f {
    let added = light - floor_;
    let most = max(max(abs(added.r), abs(added.g)), max(abs(added.b), 1e-9));
    let cell = floor(picture_from_screen(screen - 1.0 / 128.0) + frame.grid_phase);
    let threshold = 0.5 + (bayer(bitcast<vec2u>(vec2i(cell))) - 0.5) * frame.band_dither;
    // Steps of the square root look even.
    let stepped = floor(sqrt(most) * frame.bands + threshold) / frame.bands;
    return max(floor_ + added * (stepped * stepped / most), vec3f(0.0));
}

fn read_light(map: texture_2d_array<u32>, screen: vec2f) -> vec3f {
    if !LIGHT_MAP {
        return frame.ambient;
    }
    let root = read_root(map, screen, 0u);
    shaded |= any(abs(root * root - frame.ambient) > root * (2.0 / WHITE_CODE));
    if BANDS {
        return banded(root * root, frame.ambient, screen);
    }
    return root * root;
}

fn read_sheen(map: texture_2d_array<u32>, screen: vec2f) -> vec3f {
    if !SHEEN {
        return vec3f(0.0);
    }
    let root = read_root(map, screen, 1u);
    shaded |= any(root > vec3f(0.0));
    if BANDS {
        return banded(root * root, vec3f(0.0), screen);
    }
    return root * root;
}

fn clipped(light: vec3f) -> vec3f {
    return srgb_from_linear(min(light, vec3f(1.0)));
}

// One layer, lit, in premultiplied sRGB.
fn lit(colors: texture_2d<f32>, emissive: texture_2d<f32>, unlit: texture_2d<f32>, map: texture_2d_array<u32>, screen: vec2f) -> vec4f {
    let pixel = vec2i(screen);
    let color = textureLoad(colors, pixel, 0);
    let straighten = 1.0 / max(color.a, 1e-6);
    var own = vec3f(0.0);
    if UNLIT {
        own = min(textureLoad(unlit, pixel, 0).rgb, color.rgb);
    }
    var linear = linear_from_srgb((color.rgb - own) * straighten) * read_light(map, screen);
    if SHEEN {
        linear += read_sheen(map, screen);
    }
    if EMISSIVE {
        linear += linear_from_srgb(textureLoad(emissive, pixel, 0).rgb * straighten);
    }
    if UNLIT {
        return vec4f(min(clipped(linear) * color.a + own, vec3f(color.a)), color.a);
    }
    return vec4f(clipped(linear), 1.0) * color.a;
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
fn picture(in: Covered) -> @location(0) vec4f {
    let position = enter(in);
    let screen = position - frame.target_origin;
    var background = frame.background;
    if SHEEN {
        let glowing = clipped(linear_from_srgb(background.rgb) + read_sheen(art_light, screen));
        background = vec4f(glowing, max(max(background.a, glowing.r), max(glowing.g, glowing.b)));
    }
    var color = lit(art, art_emissive, art_unlit, art_light, screen);
    color += background * (1.0 - color.a);
    if VEIL {
        let over = lit(veil, veil_emissive, veil_unlit, veil_light, screen);
        color = over + color * (1.0 - over.a);
    }
    if STRAIGHT_ALPHA {
        color = vec4f(color.rgb / max(color.a, 1e-6), color.a);
    }
    return encode(color, screen);
}

// Lights the host's picture, which is in `art` and lies as it does in the target.
@fragment
fn overlay(in: Covered) -> @location(0) vec4f {
    let position = enter(in);
    let screen = position - frame.target_origin;
    let color = textureLoad(art, vec2i(position), 0);
    let linear = select(linear_from_srgb(color.rgb), color.rgb, LINEAR_PICTURE);
    let light = linear * read_light(art_light, screen) + read_sheen(art_light, screen);
    if LINEAR_TARGET && FINE_TARGET {
        return vec4f(light, color.a);
    }
    return encode(vec4f(clipped(max(light, vec3f(0.0))), color.a), screen);
}

@fragment
fn light_alone(in: Covered) -> @location(0) vec4f {
    let position = enter(in);
    return vec4f(read_light(art_light, position - frame.target_origin), 1.0);
}
