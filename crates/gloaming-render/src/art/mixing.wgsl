// Art with a blend mode. It reads copies of the layer that it is drawn into, and replaces pixels.

@group(0) @binding(4) var under_colors: texture_2d<f32>;
@group(0) @binding(5) var under_emissive: texture_2d<f32>;
@group(0) @binding(6) var under_unlit: texture_2d<f32>;

// `BlendMode` in Rust.
const ADD = 1u;
const MULTIPLY = 2u;
const SCREEN = 3u;
const OVERLAY = 4u;
const DARKEN = 5u;
const LIGHTEN = 6u;
const COLOR_DODGE = 7u;
const COLOR_BURN = 8u;
const HARD_LIGHT = 9u;
const SOFT_LIGHT = 10u;
const DIFFERENCE = 11u;

// It is never placed, so its mode goes for its mask, and an opaque background for its axes.
@vertex
fn mixing_quad(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Fragment {
    let address = address_at(first + vertex / 6u);
    var out = corner_of(address, vertex % 6u);
    out.traits.x = record(address + 3u).y;
    out.axes = frame.background * f32(frame.background.a >= 1.0 && !ATOP);
    return out;
}

fn hard_light(back: vec3f, front: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - back) * (1.0 - front), 2.0 * back * front, front <= vec3f(0.5));
}

fn soft_light(back: vec3f, front: vec3f) -> vec3f {
    let lifted = select(sqrt(back), ((16.0 * back - 12.0) * back + 4.0) * back, back <= vec3f(0.25));
    return back + (2.0 * front - 1.0) * select(lifted - back, back * (1.0 - back), front <= vec3f(0.5));
}

// The least divisor is far below a level, and far above what rounding leaves of nothing.
fn dodge(back: vec3f, front: vec3f) -> vec3f {
    return saturate(back / max(1.0 - front, vec3f(1e-4)));
}

fn by_mode(mode: u32, back: vec3f, front: vec3f) -> vec3f {
    switch mode {
        case MULTIPLY: { return back * front; }
        case SCREEN: { return back + front - back * front; }
        case OVERLAY: { return hard_light(front, back); }
        case DARKEN: { return min(back, front); }
        case LIGHTEN: { return max(back, front); }
        case COLOR_DODGE: { return dodge(back, front); }
        case COLOR_BURN: { return 1.0 - dodge(1.0 - back, 1.0 - front); }
        case HARD_LIGHT: { return hard_light(back, front); }
        case SOFT_LIGHT: { return soft_light(back, front); }
        case DIFFERENCE: { return abs(back - front); }
        default: { return back + front - 2.0 * back * front; }
    }
}

fn straight(color: vec4f) -> vec3f {
    return saturate(color.rgb / max(color.a, 1e-6));
}

// All three are premultiplied.
fn laid_on(in: Fragment, back: vec4f, front: vec4f) -> vec4f {
    if in.traits.x == ADD {
        // Tiled clips the sum before it applies the layer's opacity.
        return mix(back, saturate(back + front / in.tint.a), in.tint.a);
    }
    let own = straight(front);
    return mix(back, vec4f(mix(own, by_mode(in.traits.x, straight(back), own), back.a), 1.0), front.a);
}

fn mixed(in: Fragment, relief: Draped) -> Paint {
    let front = painted(in, relief);
    let pixel = vec2i(in.position.xy);
    let under = textureLoad(under_colors, pixel, 0);
    // Atop, it mixes with the share of the pixel that is covered, as though that were all.
    let share = select(1.0, under.a, ATOP);
    if front.color.a * share <= 0.0 {
        discard;
    }
    let background = in.axes * (1.0 - under.a);
    let back = under / share + background;
    let color = laid_on(in, back, front.color);
    var out = Paint(color * share, vec4f(), vec4f());
    if EMISSIVE {
        out.emissive = textureLoad(under_emissive, pixel, 0) + front.emissive * share;
    }
    if UNLIT {
        var unlit = textureLoad(under_unlit, pixel, 0).rgb / share + background.rgb;
        if (in.image.z & SELF_LIT) != 0u {
            // It shows in the dark as it would over what else shows there.
            unlit = laid_on(in, vec4f(unlit, back.a), front.color).rgb;
        } else {
            // What it takes comes from both parts alike, and what it adds is lit.
            unlit *= saturate(color.rgb / max(back.rgb, vec3f(1e-6)));
        }
        out.unlit = vec4f(min(unlit, color.rgb), color.a) * share;
    }
    return out;
}

@fragment
fn paint_mixed(in: Fragment) -> Paint {
    return mixed(in, draped(in));
}

@fragment
fn paint_mixed_sorted(in: Fragment) -> SortedPaint {
    let relief = draped(in);
    return sorted_paint(in, relief, mixed(in, relief));
}
