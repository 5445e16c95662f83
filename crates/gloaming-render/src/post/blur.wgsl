// One direction of a Gaussian blur. A linear tap between two texels weighs both, so nine texels
// take five taps. The vertex stage makes every coordinate and weight.

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

struct Taps {
    @builtin(position) position: vec4f,
    @location(0) middle: vec2f,
    @location(1) near_before: vec2f,
    @location(2) near_after: vec2f,
    @location(3) far_before: vec2f,
    @location(4) far_after: vec2f,
    // Of the middle tap, each near one and each far one.
    @location(5) @interpolate(flat, either) weights: vec3f,
}

// The instance is the pass's settings, as `Kernel::instance` packs them.
@vertex
fn taps(@builtin(vertex_index) corner: u32, @builtin(instance_index) settings: u32) -> Taps {
    let along = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), (settings & 1u) != 0u);
    let reach = f32(settings >> 1u & 7u);
    let sigma = f32(settings >> 4u) / 4096.0;

    let texels = vec4f(1.0, 2.0, 3.0, 4.0);
    let falls = min(texels * texels / (2.0 * sigma * sigma), vec4f(60.0));
    let bell = select(vec4f(1e-30), exp(-falls), texels <= vec4f(reach));
    var weights = vec3f(1.0, bell.xz + bell.yw);
    var offsets = texels.xz + bell.yw / weights.yz;
    if reach == 1.0 {
        // The two near taps share the middle texel.
        weights = vec3f(0.0, bell.x + 0.5, 0.0);
        offsets.x = bell.x / weights.y;
    }

    let unit = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0;
    let texel = along / vec2f(textureDimensions(source));
    return Taps(
        vec4f(unit * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0),
        unit,
        unit - texel * offsets.x,
        unit + texel * offsets.x,
        unit - texel * offsets.y,
        unit + texel * offsets.y,
        weights / dot(weights, vec3f(1.0, 2.0, 2.0)),
    );
}

fn tap(at: vec2f) -> vec4f {
    return textureSampleLevel(source, smoothly, at, 0.0);
}

fn near(in: Taps) -> vec4f {
    return (tap(in.near_before) + tap(in.near_after)) * in.weights.y;
}

@fragment
fn three_taps(in: Taps) -> @location(0) vec4f {
    return near(in);
}

@fragment
fn five_taps(in: Taps) -> @location(0) vec4f {
    return near(in) + tap(in.middle) * in.weights.x;
}

@fragment
fn nine_taps(in: Taps) -> @location(0) vec4f {
    return near(in) + tap(in.middle) * in.weights.x + (tap(in.far_before) + tap(in.far_after)) * in.weights.z;
}
