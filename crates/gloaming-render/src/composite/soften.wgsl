// Turns a light map of reduced size into a blurred one that can be filtered.

@group(0) @binding(1) var packed: texture_2d_array<u32>;
@group(0) @binding(2) var unpacked: texture_2d_array<f32>;
@group(0) @binding(3) var smoothly: sampler;

struct Roots {
    @location(0) light: vec4f,
    @location(1) sheen: vec4f,
}

@fragment
fn unpack(in: Covered) -> Roots {
    let position = enter(in);
    var roots = Roots(vec4f(root_at(packed, vec2u(position), 0u) * SOFT_CODE, 1.0), vec4f());
    if SHEEN {
        roots.sheen = vec4f(root_at(packed, vec2u(position), 1u) * SOFT_CODE, 1.0);
    }
    return roots;
}

// Four taps between pixels weigh three by three of them.
fn blurred(pixel: vec2f, layer: u32) -> vec4f {
    let size = vec2f(textureDimensions(unpacked));
    let last = ceil(frame.size / frame.light_step) - 0.5;
    let box = vec4f(pixel - 0.35, min(pixel + 0.35, last)) / size.xyxy;
    return 0.25 * (textureSampleLevel(unpacked, smoothly, box.xy, layer, 0.0)
        + textureSampleLevel(unpacked, smoothly, box.zy, layer, 0.0)
        + textureSampleLevel(unpacked, smoothly, box.xw, layer, 0.0)
        + textureSampleLevel(unpacked, smoothly, box.zw, layer, 0.0));
}

@fragment
fn blur(in: Covered) -> Roots {
    let position = enter(in);
    var roots = Roots(blurred(position, 0u), vec4f());
    if SHEEN {
        roots.sheen = blurred(position, 1u);
    }
    return roots;
}
