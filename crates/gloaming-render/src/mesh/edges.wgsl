// Smooths the steps in a picture of one sample a pixel, in the manner of FXAA. A pixel on an edge
// follows it to both ends of its step, and takes as much of its neighbour as the true line would.

@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

// The least contrast that counts as an edge, and how many strides are taken along one.
const CONTRAST = 0.06;
const STRIDES = 6.0;

struct Edged {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) size: vec2f,
}

@vertex
fn over_all(@builtin(vertex_index) corner: u32) -> Edged {
    let position = vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    return Edged(position, vec2f(textureDimensions(picture)));
}

// Opacity counts too, so that a dark mesh has an edge against nothing.
fn tone(color: vec4f) -> f32 {
    return dot(color, vec4f(0.36, 0.48, 0.16, 0.25));
}

fn texel(at: vec2f, size: vec2f) -> vec4f {
    return textureLoad(picture, vec2i(clamp(at, vec2f(0.0), size - 1.0)), 0);
}

@fragment
fn smoothed(in: Edged) -> @location(0) vec4f {
    let at = in.position.xy;
    let own = texel(at, in.size);
    let left = texel(at - vec2f(1.0, 0.0), in.size);
    let right = texel(at + vec2f(1.0, 0.0), in.size);
    let above = texel(at - vec2f(0.0, 1.0), in.size);
    let below = texel(at + vec2f(0.0, 1.0), in.size);
    let rises = vec4f(tone(left), tone(right), tone(above), tone(below)) - tone(own);

    // The edge lies between this pixel and the neighbour that is least like it.
    let is_level = abs(rises.z + rises.w) >= abs(rises.x + rises.y);
    let pair = select(rises.xy, rises.zw, is_level);
    let is_after = abs(pair.y) > abs(pair.x);
    let rise = select(pair.x, pair.y, is_after);
    let other = select(select(left, right, is_after), select(above, below, is_after), is_level);
    let along = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), is_level) / in.size;
    let start = (at + select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), is_level) * select(-0.5, 0.5, is_after)) / in.size;
    let middle = tone(own) + rise * 0.5;

    var reach = vec2f(0.0);
    var changes = vec2f(0.0);
    var goes_on = vec2(abs(rise) > CONTRAST);
    var stride = 1.0;
    loop {
        reach += select(vec2f(0.0), vec2f(max(stride - 2.0, 1.0)), goes_on);
        let before = textureSampleLevel(picture, smoothly, start - along * reach.x, 0.0);
        let after = textureSampleLevel(picture, smoothly, start + along * reach.y, 0.0);
        changes = vec2f(tone(before), tone(after)) - middle;
        goes_on &= abs(changes) < vec2f(0.25 * abs(rise));
        continuing {
            stride += 1.0;
            break if !any(goes_on) || stride > STRIDES;
        }
    }
    // Only the half of a step that ends in the neighbour's colour is mixed.
    let change = select(changes.y, changes.x, reach.x < reach.y) * sign(rise);
    let stepped = 0.5 - (min(reach.x, reach.y) - 0.5) / max(reach.x + reach.y - 1.0, 1.0);
    let share = select(0.0, stepped, change > 0.25 * abs(rise));
    // A corner, or a speck, has no step to follow.
    let lone = saturate(abs(dot(rises, vec4f(0.25))) / max(abs(rise), 1e-6) * 2.0 - 0.5);
    let mixed = mix(mix(own, other, share), (left + right + above + below) * 0.25, lone * 0.4 * (1.0 - 2.0 * share));
    return select(own, mixed, abs(rise) > CONTRAST);
}
