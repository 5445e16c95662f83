// Where a pixel is in the world and how it faces, in four words. All zeros is plain ground.
//   x: height (23 bits of a float), whether there is art (1), thickness if upright (8)
//   y: owner (16), the height of an upright sprite's foot (12), shininess (4)
//   z: the inverse of its mask
//   w: normal x and y in the picture's axes (8 each), their strength (8), specular (8)

const PLACED = 0x100u;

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
    let amounts = vec2u(vec2f(strength * 63.0, specular * 255.0) + 0.5);
    return tilt.x | tilt.y << 8u | amounts.x << 16u | amounts.y << 24u;
}

fn bits(words: vec4u, first: u32, count: u32) -> vec4f {
    return vec4f(vec4i(words >> vec4u(first) & vec4u((1u << count) - 1u)));
}

fn signed_byte(words: vec4u, first: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(words << vec4u(24u - first)) >> vec4u(24u));
}
