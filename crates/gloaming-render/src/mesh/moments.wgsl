// A texel of a lamp's shadow map holds moments: the share of it that meshes cover, and that share
// times their mean distance and their mean squared distance, in ranges of the lamp. It keeps them
// as the mean (16 bits), the root of the deviation, and the share, so they are unpacked to be mixed.

fn pack_moments(moments: vec3f) -> vec4f {
    let means = moments.yz / max(moments.x, 1e-9);
    let code = floor(saturate(means.x) * 65535.0 + 0.5);
    let high = floor(code / 256.0);
    let deviation = sqrt(max(means.y - means.x * means.x, 0.0));
    return vec4f(high / 255.0, (code - high * 256.0) / 255.0, sqrt(2.0 * deviation), moments.x);
}

fn mean_distance(texel: vec4f) -> f32 {
    return dot(texel.rg, vec2f(256.0, 1.0) / 257.0);
}

fn unpack_moments(texel: vec4f) -> vec3f {
    let mean = mean_distance(texel);
    let deviation = 0.5 * texel.b * texel.b;
    return vec3f(1.0, mean, mean * mean + deviation * deviation) * texel.a;
}
