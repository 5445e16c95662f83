// Reliefs, lit windows and dissolving. The records are those of `Extras`.

// As `STEEPEST` in Rust.
const STEEPEST = 2.0;
// Puts a relief a little behind an actor who stands on it or against it.
const RELIEF_BIAS = 0.06;

fn read_extras(before: Fragment, unit: vec2f) -> Fragment {
    var out = before;
    let flags = out.image.z;
    let address = (flags >> FLAG_BITS) * 5u;
    let has_extras = address != 0u;
    out.pixel = vec4f(out.pixel.xy, vec2f(unit.x, 1.0 - unit.y) * floats(address + 4u).xy);
    out.effects = select(vec4u(0u, 0u, 0u, 255u), record(address + 3u), has_extras);
    if RELIEF && (flags & DRAPED) != 0u {
        out.relief = record(address);
        out.stand = floats(address + 1u);
    }
    if WINDOWS && !PLACING {
        out.normal_map = select(vec4u(), record(address + 2u), has_extras);
    }
    return out;
}

struct Draped {
    // Above the quad's origin.
    rise: f32,
    upright: bool,
    // As `unpack_normal` takes it.
    facing: u32,
    fades: bool,
    // Whether its own volumes may shade it, as a tower does its own roof.
    shaded: bool,
}

// `in.stand` is a point's height in the picture (negative if the art is mirrored), how far up the
// picture a unit north is, and the relief's size.
fn draped(in: Fragment) -> Draped {
    if !RELIEF {
        return Draped();
    }
    frame.atlas_side = in.view.w;
    let middle = clamp(floor(in.pixel.zw), vec2f(0.0), in.stand.zw - 1.0) + 0.5;
    let texel = atlas_nearest(in.relief.xy, middle);
    let bytes = bitcast<vec4u>(vec4i(texel * 255.0 + 0.5));
    let upright = (bytes.w & 16u) != 0u;
    var facing = bytes.z | (bytes.w & 15u) << 8u;

    // Within a point, heights follow the plane that its normal gives.
    let aside = (in.pixel.zw - middle) * vec2f(1.0, -1.0);
    var climb = select(0.0, aside.y, upright);
    if FACINGS {
        let normal = unpack_normal(vec4u(facing), vec4(upright));
        let n = vec3f(normal[0].x * in.stand.y, normal[1].x, normal[2].x * in.stand.y);
        climb = clamp(dot(n.xy, aside) / min(n.y - n.z, -1e-3), -STEEPEST, STEEPEST);
        facing = select(facing, mirror_normal(facing, upright), bitcast<i32>(in.stand.x) < 0);
    }
    let above_base = f32(i32(bytes.x | bytes.y << 8u)) * bitcast<f32>(in.relief.w) + climb * abs(in.stand.x);
    let traits = select(64u, bytes.w, (in.image.z & DRAPED) != 0u);
    return Draped(bitcast<f32>(in.relief.z) + max(above_base, 0.0), upright, facing, (traits & 32u) != 0u, (traits & 64u) == 0u);
}

fn random_corners(cell: vec2f) -> vec4f {
    let at = bitcast<vec2u>(vec2i(cell));
    var bits = (at.x + vec4u(0u, 1u, 0u, 1u)) * 0x9e3779b1u + (at.y + vec4u(7u, 7u, 8u, 8u)) * 0x85ebca77u;
    bits = (bits ^ bits >> vec4u(15u)) * 0x2c1b3c6du;
    bits = (bits ^ bits >> vec4u(13u)) * 0x297a2d39u;
    return vec4f(bitcast<vec4i>(bits >> vec4u(16u))) / 65535.0;
}

fn value_noise(at: vec2f) -> f32 {
    let corners = random_corners(floor(at));
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let sides = mix(corners.xy, corners.zw, t.y);
    return mix(sides.x, sides.y, t.x);
}

// How far a dissolve has come when it takes a pixel, about evenly spread between 0 and 1.
fn dissolves_at(in: Fragment) -> f32 {
    let pixel = select(floor(in.pixel.zw) + 0.5, in.pixel.zw, (in.image.z & SMOOTH) != 0u);
    let at = pixel * unpack2x16float(in.effects.w).y;
    let blotches = 0.7 * value_noise(at) + 0.3 * value_noise(transform(vec4f(2.1, 1.2, -1.2, 2.1), at) + 64.0);
    return 0.001 + 0.998 * smoothstep(0.08, 0.92, blotches);
}

struct Remains {
    opacity: f32,
    // How near it is to dissolving, from 0 to 1.
    heat: f32,
}

fn remains(in: Fragment, fades: bool) -> Remains {
    let shares = unpack4x8unorm(in.effects.w);
    var left = Remains(select(1.0, shares.x, RELIEF && fades), 0.0);
    if DISSOLVE {
        let amounts = unpack2x16float(in.effects.z);
        let amount = max(amounts.x, select(0.0, amounts.y, fades));
        let ahead = dissolves_at(in) - amount;
        left.opacity *= f32(ahead > 0.0);
        // The edge grows from nothing, so that the first frame does not flash.
        left.heat = saturate(1.0 - ahead / max(min(shares.y, 2.0 * amount), 1e-6));
    }
    return left;
}

// The light that windows and a dissolving edge give, and how much of the art it covers.
fn glow_over(in: Fragment, heat: f32) -> vec4f {
    var glow = vec4f(0.0);
    if WINDOWS {
        let marks = sample_map(in, in.normal_map, vec4f(0.0));
        let color = unpack4x8unorm(in.effects.x);
        glow = vec4f(color.rgb, 1.0) * (color.a * marks.a * min(marks.r, min(marks.g, marks.b)));
    }
    if DISSOLVE {
        let color = unpack4x8unorm(in.effects.y);
        let hottest = mix(color.rgb, sqrt(sqrt(color.rgb)), heat * heat * heat);
        glow = mix(glow, vec4f(hottest * saturate(heat * 1.6), 1.0), color.a * saturate(heat * 3.0));
    }
    return glow;
}
