// Where a pixel is in the world and how it faces, in four words. All zeros is plain ground.
//   x: height (23 bits of a float), whether there is art to light (1), thickness if upright (8)
//   y: owner (16), its unmapped normal (12), shininess (4). Where the view shows no heights, an
//      upright pixel faces south and has the height of its foot in place of the normal.
//   z: the inverse of its mask
//   w: normal x and y in the picture's axes (8 each), their strength (8), specular (7),
//      whether it is painterly (1)

const PLACED = 0x100u;
const PAINTED = 0x80000000u;

// A small float from 1 to 252. Code 1 stands for anything thinner.
fn pack_thickness(thickness: f32) -> u32 {
    return clamp((bitcast<u32>(max(thickness, 1.0)) - 0x3f7e0000u) >> 18u, 1u, 255u);
}

fn unpack_thickness(code: vec4u) -> vec4f {
    return select(bitcast<vec4f>((code << vec4u(18u)) + 0x3f800000u), vec4f(0.02), code == vec4u(1u));
}

fn pack_height(z: f32) -> u32 {
    return (bitcast<u32>(z) + 0x100u) & ~0x1ffu;
}

fn unpack_height(word: vec4u) -> vec4f {
    return bitcast<vec4f>(word & vec4u(~0x1ffu));
}

fn pack_facing(normal: vec2f, strength: f32, specular: f32) -> u32 {
    let tilt = vec2u(vec2i(round(normal * 127.0))) & vec2u(255u);
    let amounts = vec2u(vec2f(strength * 63.0, specular * 127.0) + 0.5);
    return tilt.x | tilt.y << 8u | amounts.x << 16u | amounts.y << 24u;
}

fn bits(words: vec4u, first: u32, count: u32) -> vec4f {
    return vec4f(vec4i(words >> vec4u(first) & vec4u((1u << count) - 1u)));
}

fn signed_byte(words: vec4u, first: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(words << vec4u(24u - first)) >> vec4u(24u));
}

// The way that a wall faces, as a signed distance from south round the diamond |x| + |y| = 1.
fn pack_wall(normal: vec2f) -> u32 {
    let round_diamond = 1.0 + normal.y / max(abs(normal.x) + abs(normal.y), 1e-9);
    return bitcast<u32>(i32(round(round_diamond * sign(normal.x) * 1024.0))) & 0xfffu;
}

// A wall's code is that of `pack_wall`, and any other is a signed x and y of six bits each. So 0
// is south for a wall, and up for the rest. A wall's normal is not of unit length.
fn unpack_normal(codes: vec4u, upright: vec4<bool>) -> mat3x4f {
    let turn = vec4f(bitcast<vec4i>(codes << vec4u(20u)) >> vec4u(20u)) * (1.0 / 1024.0);
    let north = abs(turn) - 1.0;
    let across = 1.0 - abs(north);
    let x = vec4f(bitcast<vec4i>(codes << vec4u(26u)) >> vec4u(26u)) * (1.0 / 31.0);
    let y = vec4f(bitcast<vec4i>(codes << vec4u(20u)) >> vec4u(26u)) * (1.0 / 31.0);
    return mat3x4f(
        select(x, select(across, -across, turn < vec4f(0.0)), upright),
        select(y, north, upright),
        select(sqrt(max(1.0 - x * x - y * y, vec4f(0.0))), vec4f(0.0), upright),
    );
}

// Swaps east and west.
fn mirror_normal(code: u32, upright: bool) -> u32 {
    let negated = 0u - code;
    return select(code & 0xfc0u | negated & 63u, negated & 0xfffu, upright);
}
