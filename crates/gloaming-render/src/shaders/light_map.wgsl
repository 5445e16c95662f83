// The light map holds a pixel in a word: the square roots of red, green and blue in 10 bits each,
// and a shared power of two. A texel is four pixels in a row. Its two layers are the even and the
// odd rows or, with SHEEN, the light and what is added on top of the art.

const WHITE_CODE: f32 = 1016.0;

fn pack_light(light: mat3x4f) -> vec4u {
    let red = sqrt(light[0]);
    let green = sqrt(light[1]);
    let blue = sqrt(light[2]);
    // Positive floats sort as their bits do. A root just over 1 still fits in ten bits.
    let brightest = max(bitcast<vec4i>(red), max(bitcast<vec4i>(green), bitcast<vec4i>(blue))) - 0x4000;
    let power = clamp(brightest >> vec4u(23u), vec4i(126), vec4i(129)) - 126;
    let scale = bitcast<vec4f>(bitcast<i32>(WHITE_CODE) - (power << vec4u(23u)));
    return pack_root(red * scale) | pack_root(green * scale) << vec4u(10u)
        | pack_root(blue * scale) << vec4u(20u) | bitcast<vec4u>(power) << vec4u(30u);
}

fn pack_root(code: vec4f) -> vec4u {
    return bitcast<vec4u>(vec4i(min(code + 0.5, vec4f(1023.0))));
}

fn unpack_root(word: u32) -> vec3f {
    let codes = vec3u(word, word >> 10u, word >> 20u) & vec3u(1023u);
    return vec3f(bitcast<vec3i>(codes << vec3u(word >> 30u))) * (1.0 / WHITE_CODE);
}

// The square root of a pixel's light, or with `sheen` 1, of its sheen.
fn root_at(map: WordLayers, pixel: vec2u, sheen: u32) -> vec3f {
    let row = select(vec2u(pixel.y >> 1u, pixel.y & 1u), vec2u(pixel.y, sheen), SHEEN);
    let words = load_layer(map, vec2u(pixel.x >> 2u, row.x), row.y);
    let pair = select(words.xy, words.zw, (pixel.x & 2u) != 0u);
    return unpack_root(select(pair.x, pair.y, (pixel.x & 1u) != 0u));
}

// A light map that can be filtered holds this share of each root.
const SOFT_CODE = 1.0 / 3.0;
