// Blurs the faces of variance shadow maps, and halves them into mipmaps.

@group(0) @binding(1) var source: texture_2d<f32>;

struct Softening {
    @builtin(position) position: vec4f,
    // The axis, the Gaussian's σ, and the side of a face.
    @location(0) @interpolate(flat, either) blur: vec4f,
}

// The instance is the pass's settings, as `Moments::soften` packs them.
@vertex
fn face(@builtin(vertex_index) corner: u32, @builtin(instance_index) settings: u32) -> Softening {
    let down = f32(settings & 1u);
    return Softening(
        vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0),
        vec4f(1.0 - down, down, f32(settings >> 13u) / 64.0, f32(settings >> 1u & 0xfffu)),
    );
}

@fragment
fn blur(in: Softening) -> @location(0) vec4f {
    let corner = floor(in.position.xy / in.blur.w) * in.blur.w;
    let reach = ceil(in.blur.z * 2.0);
    var sum = vec4f(0.0);
    var tap = -reach;
    loop {
        let at = clamp(in.position.xy + in.blur.xy * tap, corner, corner + in.blur.w - 0.5);
        sum += vec4f(unpack_moments(textureLoad(source, vec2i(at), 0)), 1.0) * exp(tap * tap / (-2.0 * in.blur.z * in.blur.z));
        continuing {
            tap += 1.0;
            break if tap > reach;
        }
    }
    return pack_moments(sum.xyz / sum.w);
}

fn moments_at(at: vec2i) -> vec3f {
    return unpack_moments(textureLoad(source, at, 0));
}

@fragment
fn halve(in: Softening) -> @location(0) vec4f {
    let at = vec2i(in.position.xy) * 2;
    return pack_moments((moments_at(at) + moments_at(at + vec2i(1, 0)) + moments_at(at + vec2i(0, 1)) + moments_at(at + 1)) / 4.0);
}
