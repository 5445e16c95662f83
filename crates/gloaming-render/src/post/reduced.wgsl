// The passes that bloom and ambient occlusion take at a reduced size.

@group(0) @binding(2) var places: texture_2d<u32>;
@group(0) @binding(3) var near: texture_2d<f32>;
@group(0) @binding(4) var far: texture_2d<f32>;
@group(0) @binding(5) var shade: texture_2d<f32>;
@group(0) @binding(6) var smoothly: sampler;

const PAIRS = 5u;

@fragment
fn halve(in: Covered) -> @location(0) vec4f {
    return textureSampleLevel(near, smoothly, in.position.xy * 2.0 / vec2f(textureDimensions(near)), 0.0);
}

// Beyond the view there is nothing to go by, and a mirrored slope would be a crease.
fn in_view(pixel: vec2i) -> bool {
    return all(bitcast<vec2u>(pixel) < vec2u(frame.size));
}

// How deep a crease the pixel lies in along one line through it. Slopes on its two sides cancel on
// any plane, so no normal is needed.
fn crease(pixel: vec2i, height: f32, reach: vec2i) -> f32 {
    let last = vec2i(frame.size) - 1;
    let words = vec2u(
        textureLoad(places, clamp(pixel + reach, vec2i(0), last), 0).x,
        textureLoad(places, clamp(pixel - reach, vec2i(0), last), 0).x,
    );
    let rise = (unpack_height(words.xyxy).xy - height) / post.occlusion.z;
    let slope = clamp(rise * inverseSqrt(max(f32(dot(reach, reach)), 1.0)), vec2f(-1.0), vec2f(1.0));
    // Where height is drawn up the picture, what is much higher is also far in front.
    let leans = select((words & vec2u(255u)) != vec2u(0u), vec2<bool>(true), post.occlusion.w > 0.0);
    let near = select(vec2f(1.0), saturate(2.0 - 1.5 * abs(rise) / post.occlusion.y), leans);
    let known = in_view(pixel + reach) && in_view(pixel - reach);
    return select(0.0, saturate(slope.x + slope.y) * near.x * near.y, known);
}

// Lines on a spiral, which the four cells of a square share out and the blur brings together.
fn spoke(pair: u32, turn: vec2f, share: f32) -> vec2i {
    let angle = f32(pair) * 1.2566371;
    let along = vec2f(cos(angle), sin(angle));
    let out = (f32(pair) + share) / f32(PAIRS);
    return vec2i(round(transform(vec4f(turn, -turn.y, turn.x), along) * (out * post.occlusion.y)));
}

@fragment
fn occlusion(in: Covered) -> @location(0) vec4f {
    let cell = enter(in);
    post.cells = post_uniform.cells;
    post.occlusion = post_uniform.occlusion;
    let pixel = mirrored(first_pixel_of(cell) + CELL / 2);
    let height = unpack_height(textureLoad(places, pixel, 0).xxxx).x;
    let odd = (vec2u(cell) & vec2u(1u)) != vec2u(0u);
    let slanted = select(vec2f(1.0, 0.0), vec2f(0.70710678), odd.x);
    let turn = select(slanted, vec2f(-slanted.y, slanted.x), odd.x != odd.y);
    let share = 0.25 + select(0.0, 0.5, odd.x) + select(0.0, 0.25, odd.y);
    let sum = crease(pixel, height, spoke(0u, turn, share))
        + crease(pixel, height, spoke(1u, turn, share))
        + crease(pixel, height, spoke(2u, turn, share))
        + crease(pixel, height, spoke(3u, turn, share))
        + crease(pixel, height, spoke(4u, turn, share));
    return vec4f(saturate(sum * (2.0 / f32(PAIRS))) * post.occlusion.x);
}

// The root of the bloom, and the occlusion, for the last pass to take in one tap.
@fragment
fn merge(in: Covered) -> @location(0) vec4f {
    var merged = vec4f(0.0);
    if BLOOM {
        let at = in.position.xy * f32(CELL) / post_uniform.cells.xy;
        let spread = mix(textureSampleLevel(near, smoothly, at, 0.0), textureSampleLevel(far, smoothly, at, 0.0), 0.6);
        let light = spread.rgb * (BLOOM_RANGE * post_uniform.bloom.z);
        merged = vec4f(sqrt(light / max(peak(light), 1.0)), 0.0);
    }
    if OCCLUSION {
        merged.a = textureLoad(shade, vec2i(in.position.xy), 0).r;
    }
    return merged;
}
