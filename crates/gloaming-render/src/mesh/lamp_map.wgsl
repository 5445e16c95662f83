// What meshes hide of a lamp. The records are those of `LampMap::records`.

@group(0) @binding(9) var lamp_maps: texture_2d<f32>;

// Of the light that Chebyshev's bound lets through, this much is taken to be bleeding.
const BLEEDING = 0.3;

struct LampMap {
    is_cube: bool,
    // Its faces' side in texels and how many lie in a row, and the first of them.
    side: f32,
    across: u32,
    first: u32,
    // The width of its blur in texels. It is 0 for a map that holds plain distances.
    blur: f32,
    inverse_range: f32,
    axis: vec3f,
    // Of a face: half its side over its distance.
    slope: f32,
}

// Where a direction is in the map, in texels, and the corner of its face.
fn lamp_texel(map: LampMap, to: vec3f) -> vec4f {
    let size = abs(to);
    let major = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let along = select(vec3f(0.0), vec3f(1.0), vec3(major) == vec3u(0u, 1u, 2u));
    let is_back = dot(along, to) < 0.0;
    let axis = select(map.axis, select(along, -along, is_back), map.is_cube);
    let face = map.first + select(0u, 2u * major + u32(is_back), map.is_cube);
    let right = normalize(select(vec3f(axis.y, -axis.x, 0.0), vec3f(-axis.z, 0.0, axis.x), abs(axis.z) > 0.9));
    let seen = vec2f(dot(to, right), dot(to, cross(axis, right))) / max(dot(to, axis) * map.slope, 1e-9);
    let corner = vec2f(vec2i(vec2u(face & ((1u << map.across) - 1u), face >> map.across))) * map.side;
    return vec4f((clamp(seen, vec2f(-1.0), vec2f(1.0)) * 0.5 + 0.5) * map.side, corner);
}

// The moments round a texel of one level, and in w the share of them that are nearer than `distance`.
fn lamp_taps(map: LampMap, texel: vec4f, level: f32, width: f32, distance: f32) -> vec4f {
    let scale = exp2(-level);
    let start = clamp(texel.xy * scale - width * 0.5, vec2f(0.0), vec2f(map.side * scale - width - 1e-3));
    let first = floor(start);
    let corner = vec2i(first + texel.zw * scale);
    var sum = vec4f(0.0);
    var tap = vec2f(0.0);
    loop {
        // See `lists.wgsl` for why it may test here.
        if FORWARD && (tap.y > width || map.side == 0.0) {
            break;
        }
        let weights = saturate(min(first + tap + 1.0 - start, start + width - first - tap));
        let stored = textureLoad(lamp_maps, corner + vec2i(tap), i32(level));
        sum += vec4f(unpack_moments(stored), select(0.0, stored.a, mean_distance(stored) < distance)) * (weights.x * weights.y);
        continuing {
            tap = select(vec2f(tap.x + 1.0, tap.y), vec2f(0.0, tap.y + 1.0), tap.x >= width);
            break if !FORWARD && (tap.y > width || map.side == 0.0);
        }
    }
    return sum / (width * width);
}

fn hidden_by_meshes(map: LampMap, to: vec3f, normal: vec3f) -> f32 {
    let distance = length(to) + 1e-6;
    let texel = 2.0 * map.slope * distance / max(map.side, 1.0);
    let is_blurred = VARIANCE && map.blur > 0.0;
    let level = select(0.0, clamp(log2(frame.light_pixel / texel), 0.0, 3.0), is_blurred);
    // A step out of the surface keeps the taps off it, and over the ground that a low lamp grazes.
    let cosine = min(abs(dot(normal, to)) / distance, 1.0);
    let grazing = (1.0 - cosine) * (1.0 - cosine);
    let lifted = to + normal * (texel * (1.8 * sqrt(1.0 - cosine * cosine) + 2.0 * map.blur * grazing * grazing));
    let at = lamp_texel(map, lifted);
    let depth = (length(lifted) - texel) * map.inverse_range - 2e-5;

    var taps = lamp_taps(map, at, floor(level), select(2.0, 1.0, is_blurred), depth);
    if !VARIANCE {
        return taps.w;
    }
    let sharp = taps.w;
    taps = mix(taps, lamp_taps(map, at, min(floor(level) + 1.0, 3.0), 1.0, depth), fract(level));
    let means = taps.yz / max(taps.x, 1e-6);
    let least = texel * map.inverse_range;
    let variance = max(means.y - means.x * means.x, least * least + 1e-7);
    let gap = max(depth - means.x, 0.0);
    let through = saturate((variance / (variance + gap * gap) - BLEEDING) / (1.0 - BLEEDING));
    return select(sharp, taps.x * (1.0 - through), is_blurred);
}

// The share of a lamp that is left for each pixel of a row.
fn past_meshes(lamp: Lamp, row: Row) -> vec4f {
    let words = record(lamp.address + 6u);
    let aim = floats(lamp.address + 7u);
    let amounts = unpack2x16float(words.z);
    let map = LampMap(
        (words.x >> 16u & 1u) != 0u, f32(i32(words.x & 0xfffu)), words.x >> 12u & 15u, words.y,
        amounts.x, bitcast<f32>(words.w), aim.xyz, aim.w,
    );
    let to = transpose(row.place - spread(lamp.position));
    let normal = transpose(row.plain);
    var hidden = ZERO;
    if FORWARD {
        hidden = vec4f(hidden_by_meshes(map, to[0], normal[0]));
    } else {
        // A loop, so that the code is compiled once and not four times.
        var pixel = vec4f(1.0, 0.0, 0.0, 0.0);
        loop {
            hidden += pixel * hidden_by_meshes(map, to * pixel, normal * pixel);
            continuing {
                pixel = vec4f(0.0, pixel.xyz);
                break if all(pixel == ZERO) || map.side == 0.0;
            }
        }
    }
    return select(max(1.0 - hidden * (amounts.y * 1.0005), ZERO), ONE, map.side == 0.0);
}
