// What a lamp gives where nothing blocks it. The records are those of `lamp_records`.

const FALLOFF_LINEAR = 1u;
const FALLOFF_QUADRATIC = 2u;
const FALLOFF_CURVE = 3u;

struct Lamp {
    position: vec3f,
    power: vec3f,
    // One over the distance across which it falls off.
    inverse_span: f32,
    inner_radius: f32,
    source_radius: f32,
    mask: u32,
    // Its falloff and the length of its curve, that curve's address, its shadow strength and glow.
    style: vec4u,
    // Where its other records are.
    address: u32,
    // How many of the records that follow it in a tile's list are its faces.
    length: u32,
    has_lids: bool,
}

fn read_lamp(entry: vec4u) -> Lamp {
    var lamp: Lamp;
    lamp.position = vec3f(bitcast<vec2f>(entry.xy), 0.0);
    if COMPACT {
        let rest = vec4f(unpack2x16float(entry.z), unpack2x16float(entry.w));
        lamp.power = rest.rgb;
        lamp.inverse_span = rest.a;
        return lamp;
    }
    let first = floats(entry.z);
    let second = record(entry.z + 1u);
    lamp.power = first.rgb;
    lamp.position.z = first.a;
    lamp.inverse_span = bitcast<f32>(second.x);
    lamp.inner_radius = bitcast<f32>(second.y);
    lamp.source_radius = bitcast<f32>(second.z);
    lamp.mask = second.w;
    if FALLOFFS || FAINT_SHADOWS || SHEEN {
        lamp.style = record(entry.z + 2u);
    }
    lamp.address = entry.z;
    lamp.length = entry.w >> 1u;
    lamp.has_lids = (entry.w & 1u) != 0u;
    return lamp;
}

fn on_curve(lamp: Lamp, t: f32) -> f32 {
    let along = min(t, 1.0) * f32(lamp.style.x >> 2u);
    let ends = floats(lamp.style.y + u32(along));
    return mix(ends.x, ends.y, fract(along));
}

fn falloff(lamp: Lamp, distance_squared: vec4f) -> vec4f {
    if !FALLOFFS {
        let left = max(1.0 - distance_squared * (lamp.inverse_span * lamp.inverse_span), ZERO);
        return left * left;
    }
    let t = max((sqrt(distance_squared) - lamp.inner_radius) * lamp.inverse_span, ZERO);
    let kind = lamp.style.x & 3u;
    let quadratic = 1.0 - t * t;
    var left = select(select(quadratic * quadratic, quadratic, kind == FALLOFF_QUADRATIC), 1.0 - t, kind == FALLOFF_LINEAR);
    if CURVES && kind == FALLOFF_CURVE {
        left = vec4f(on_curve(lamp, t.x), on_curve(lamp, t.y), on_curve(lamp, t.z), on_curve(lamp, t.w));
    }
    return select(left, ZERO, t >= ONE);
}

// `cone` is its facing, and the cosines at which it ends and is full.
fn within_cone(cone: vec4f, to: mat3x4f) -> vec4f {
    let ahead = dots_2d(cone.xy, to);
    let cosine = ahead * inverseSqrt(to[0] * to[0] + to[1] * to[1] + 1e-12);
    let from_edge = ahead * sqrt(max(1.0 - cone.z * cone.z, 0.0)) - abs(crosses(cone.xy, to)) * cone.z;
    let sharp = saturate(from_edge / frame.light_pixel + 0.5);
    return select(ease((cosine - cone.z) / (cone.w - cone.z)), sharp, cone.w - cone.z < 2e-6);
}

fn image_at(image: vec4u, pixel: vec2f) -> vec3f {
    let size = halves(image.z);
    let texel = atlas_linear(image.xy, clamp(pixel, vec2f(0.5), size - 0.5));
    let within = all(pixel >= vec2f(0.0)) && all(pixel <= size);
    return linear_from_srgb(texel.rgb) * texel.a * f32(within);
}

// `image` is its slot, its size, and its pixels a unit.
fn through_image(image: vec4u, facing: vec2f, to: mat3x4f) -> mat3x4f {
    let middle = halves(image.z) * 0.5;
    let x = middle.x + dots_2d(facing, to) * bitcast<f32>(image.w);
    let y = middle.y - crosses(facing, to) * bitcast<f32>(image.w);
    return transpose(mat4x3f(
        image_at(image, vec2f(x.x, y.x)),
        image_at(image, vec2f(x.y, y.y)),
        image_at(image, vec2f(x.z, y.z)),
        image_at(image, vec2f(x.w, y.w)),
    ));
}

struct FromChain {
    to: mat3x4f,
    // The share of the chain's light that this node casts.
    share: vec4f,
}

// As `ChainPath::nearest`. `chain` is the address and count of its corners, the node, and the side.
fn from_chain(chain: vec4u, place: mat3x4f, z: vec4f) -> FromChain {
    var nearest = FromChain(mat3x4f(ZERO, ZERO, z), ZERO);
    var best = vec4f(3e38);
    var start = floats(chain.x);
    for (var corner = 1u; corner < chain.y; corner++) {
        let end = floats(chain.x + corner);
        let length = max(distance(start.xy, end.xy), 1e-9);
        let forwards = (end.xy - start.xy) / length;
        let offset = place - spread(vec3f(start.xy, 0.0));
        let along = clamp(dots_2d(forwards, offset), ZERO, vec4f(length));
        let left = crosses(forwards, offset);
        let x = offset[0] - forwards.x * along;
        let y = offset[1] - forwards.y * along;
        let score = x * x + y * y - 1e-3 * left * left;
        let node = start.z + (end.z - start.z) * along / length;
        let side = bitcast<f32>(chain.w);
        let lit = select(saturate(left * side / frame.light_pixel + 0.5), ONE, side == 0.0);
        let nearer = score < best;
        best = min(best, score);
        nearest.to[0] = select(nearest.to[0], x, nearer);
        nearest.to[1] = select(nearest.to[1], y, nearer);
        nearest.share = select(nearest.share, lit * max(1.0 - abs(node - bitcast<f32>(chain.z)), ZERO), nearer);
        start = end;
    }
    return nearest;
}

struct Arriving {
    light: mat3x4f,
    // From where it left the lamp.
    to: mat3x4f,
}

fn arriving(lamp: Lamp, row: Row) -> Arriving {
    var to = row.place - spread(lamp.position);
    var strength = ONE;
    if CHAINS {
        let chain = record(lamp.address + 5u);
        if chain.y != 0u {
            let nearest = from_chain(chain, row.place, to[2]);
            to = nearest.to;
            strength = nearest.share;
        }
    }
    strength *= falloff(lamp, select(dots(to, to), to[0] * to[0] + to[1] * to[1], COMPACT));
    var color = spread(lamp.power);
    if CONES || IMAGE_LIGHTS {
        let cone = floats(lamp.address + 3u);
        if CONES {
            var within = within_cone(cone, to);
            if SPOTS {
                let climb = floats(lamp.address + 4u);
                let cosine = (dots_2d(cone.xy, to) * climb.x + to[2] * climb.y) * inverseSqrt(dots(to, to) + 1e-12);
                within = select(within, ease((cosine - cone.z) / (cone.w - cone.z)), climb.w > 0.5 && bitcast<u32>(climb.z) == 0u);
            }
            strength *= select(within, ONE, cone.z < -1.5);
        }
        if IMAGE_LIGHTS {
            let image = record(lamp.address + 4u);
            if image.z != 0u {
                color = times(color, through_image(image, cone.xy, to));
            }
        }
    }
    return Arriving(scaled(color, strength), to);
}

// The round is one chain, whose nodes are summed and then blended.
const ONE_CHAIN = CHAINS && (BLEND_MAX || BLEND_SCREEN);

fn blend(light: mat3x4f, lamp: mat3x4f) -> mat3x4f {
    let white = spread(vec3f(1.0));
    if BLEND_MAX {
        return greater(light, lamp);
    }
    if BLEND_SCREEN {
        return light + times(greater(white - light, mat3x4f()), white - greater(white - lamp, mat3x4f()));
    }
    if BLEND_SUBTRACT {
        return greater(light - lamp, mat3x4f());
    }
    return light + lamp;
}

// How far behind each pixel a lamp is, in thicknesses.
fn lamp_behind(row: Row, to: mat3x4f) -> vec4f {
    return (select(-to[1], dots(to, row.plain), FACINGS) - 0.01) * row.inverse_thickness;
}

// Whether a lamp could give a row anything. A tile's box is much larger than the art in it.
fn may_light(lamp: Lamp, row: Row, to: mat3x4f) -> bool {
    let reach = 1.0 / lamp.inverse_span + lamp.inner_radius;
    return any((dots(to, to) < vec4f(reach * reach)) & ((lamp_behind(row, to) < ONE) | vec4(SHEEN)));
}

// Adds what a row's surfaces take of a lamp, of which they see `seen`.
fn shine(before: Row, lamp: Lamp, seen: mat3x4f) -> Row {
    var row = before;
    let arrives = arriving(lamp, row);
    let to = arrives.to;
    var through = seen;
    if FAINT_SHADOWS {
        let white = spread(vec3f(1.0));
        through = white - (white - seen) * bitcast<f32>(lamp.style.z);
    }
    if MESH_SHADOWS {
        through = scaled(through, past_meshes(lamp, row));
    }
    let light = times(arrives.light, through);

    var taken = select(ONE, 1.0 - ease(lamp_behind(row, to)), PLACES);
    if MASKS {
        taken = select(taken, ZERO, (row.mask & vec4u(lamp.mask)) == vec4u());
    }
    let to_lamp = scaled(to, -inverseSqrt(dots(to, to) + 1e-12));
    if SHEEN && !BLEND_SUBTRACT {
        var sheen = vec4f(bitcast<f32>(lamp.style.w));
        if SPECULAR {
            sheen += taken * row_highlight(row, to_lamp);
        }
        row.sheen += scaled(light, sheen);
    }
    let given = times(light, takes(row, to_lamp, taken));
    if ONE_CHAIN {
        row.chain += given;
    } else {
        row.light = blend(row.light, given);
    }
    return row;
}
