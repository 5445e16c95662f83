// Value noise, from -1 to 1. Hashing its corners costs less than fetching them from a texture.

const NOISE_STEPS = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
const NOISE_SCALE = 1.0 / 2147483648.0;
// A turn that takes the next octave's grid off the last one's axes.
const NOISE_TURN = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

fn noise_key(cell: vec3f) -> u32 {
    return dot(bitcast<vec3u>(vec3i(cell)), NOISE_STEPS) + 0x632be5abu;
}

fn noise_hash(keys: vec4u) -> vec4f {
    return vec4f(bitcast<vec4i>((keys ^ keys >> vec4u(15u)) * 0x2c1b3c6du));
}

// The corners of a cell's lower and upper faces, not yet scaled.
fn noise_corners(cell: vec3f) -> mat2x4f {
    let keys = noise_key(cell) + vec4u(0u, 0x9e3779b1u, 0x85ebca77u, 0x24234428u);
    return mat2x4f(noise_hash(keys), noise_hash(keys + NOISE_STEPS.z));
}

// Four numbers from -1 to 1 for the cell that a point is in.
fn random(at: vec3f) -> vec4f {
    let keys = noise_key(floor(at)) * vec4u(1u, 0x297a2d39u, 0x846ca68bu, 0x7feb352du);
    return noise_hash((keys ^ keys >> vec4u(16u)) * 0x21f0aaadu) * NOISE_SCALE;
}

fn noise(at: vec3f) -> f32 {
    let corners = noise_corners(floor(at));
    let f = fract(at);
    let t = f * f * (3.0 - 2.0 * f);
    let face = mix(corners[0], corners[1], t.z);
    let edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x) * NOISE_SCALE;
}

// Its gradient, and then its value.
fn noise_slope(at: vec3f) -> vec4f {
    let corners = noise_corners(floor(at));
    let f = fract(at);
    let t = f * f * (3.0 - 2.0 * f);
    let face = mix(corners[0], corners[1], t.z);
    let edge = mix(face.xy, face.zw, t.y);
    let north = face.zw - face.xy;
    let up = corners[1] - corners[0];
    let up_edge = mix(up.xy, up.zw, t.y);
    let slope = vec3f(edge.y - edge.x, mix(north.x, north.y, t.x), mix(up_edge.x, up_edge.y, t.x));
    return vec4f(slope * 6.0 * f * (1.0 - f), mix(edge.x, edge.y, t.x)) * NOISE_SCALE;
}
