// What the sun gives a row of pixels. The records are those of `SunPass::write_settings`.

@group(0) @binding(6) var sun_records: Records;
@group(0) @binding(7) var sun_map: WordMap;
@group(0) @binding(8) var sun_glass: texture_2d<u32>;

// Where a row is in the sun's map. Each tap is tested at the height that the pixel's own surface
// has there, so that a slope does not shade itself.
struct Lookup {
    x: vec4f,
    y: vec4f,
    level: vec4f,
    lowest: vec4f,
    // How far down walls go depends on the view, so what is under this does not count.
    footing: vec4f,
    // Levels for each texel.
    rise_x: vec4f,
    rise_y: vec4f,
}

// Below about this cosine, a surface is too nearly edge on to the sun for its plane to be followed.
const GRAZING = 0.12;

fn look_up(row: Row, rays: Rays) -> Lookup {
    var place = mat3x4f(row.place[0], row.place[1], row.place[2] * rays.rises);
    let shear = rays.towards * rays.stretch;
    var rise = array(ZERO, ZERO);
    if PLACES {
        let normal = row.plain;
        let per_length = inverseSqrt(1.0 + rays.stretch * rays.stretch);
        let cosine = (dots_2d(shear, normal) + normal[2]) * per_length;
        let inverse = 1.0 / (cosine * cosine + GRAZING * GRAZING);
        let slope = -cosine * inverse * per_length * rays.levels_per_unit;
        rise = array(normal[0] * slope / rays.texels_per_unit.x, normal[1] * slope / rays.texels_per_unit.y);
        // A step out of the surface makes up for what is not followed. One that is turned from the
        // sun steps clear of its own solid, so that all of its pixels agree.
        let reach = max((rays.edge + 1.0) / 2.0 / rays.texels_per_unit, vec2f(1.0));
        let tilt = abs(normal[0]) * reach.x + abs(normal[1]) * reach.y;
        place += scaled(normal, tilt * select(GRAZING * GRAZING * inverse + 0.03, ONE, cosine < ZERO));
    }
    let level = (place[2] + 0.03 - rays.floor_) * rays.levels_per_unit + 1.0;
    return Lookup(
        (place[0] - shear.x * place[2] - rays.corner.x) * rays.texels_per_unit.x,
        (place[1] - shear.y * place[2] - rays.corner.y) * rays.texels_per_unit.y,
        level,
        least(level, vec4f((0.25 - rays.floor_) * rays.levels_per_unit)),
        most(level - rays.footing * rays.levels_per_unit, ONE),
        rise[0],
        rise[1],
    );
}

fn casters_at(x: vec4i, y: vec4i) -> vec4u {
    return vec4u(
        load_word(sun_map, vec2i(x.x, y.x)),
        load_word(sun_map, vec2i(x.y, y.y)),
        load_word(sun_map, vec2i(x.z, y.z)),
        load_word(sun_map, vec2i(x.w, y.w)),
    );
}

fn glass_at(x: vec4i, y: vec4i) -> array<vec4u, 2> {
    let a = textureLoad(sun_glass, vec2i(x.x, y.x), 0);
    let b = textureLoad(sun_glass, vec2i(x.y, y.y), 0);
    let c = textureLoad(sun_glass, vec2i(x.z, y.z), 0);
    let d = textureLoad(sun_glass, vec2i(x.w, y.w), 0);
    return array(vec4u(a.x, b.x, c.x, d.x), vec4u(a.y, b.y, c.y, d.y));
}

// How much the casters in four words shade what is at `level`. `depth` turns levels into the units
// of penetration.
fn shade_of(words: vec4u, level: vec4f, owner: vec4u, depth: f32) -> vec4f {
    let top = bits(words, TAG_BITS, 18u);
    let faded = min((top - level) * depth * bits(words, 0u, 13u), ONE);
    let shade = select(ONE, faded, ((words & vec4u(PENETRATES)) != vec4u()) & vec4(SUN_PENETRATION));
    return select(ZERO, shade, (top > level) & ((words & vec4u(OWNER | PENETRATES)) != owner));
}

// How much of a texel lies in a span that is at least as wide. `ends` are how far the first texel's
// far side is past the span's start, and how far its near side is before the span's end.
fn overlap(ends: mat2x4f, tap: f32) -> vec4f {
    return saturate(least(ends[0] + tap, ends[1] - tap));
}

// Weighted sums over the taps so far.
struct Taps {
    shaded: vec4f,
    // Those whose caster is below the pixel.
    buried: vec4f,
    tinted: mat3x4f,
}

struct TapLine {
    left: vec4i,
    y: vec4i,
    weight: vec4f,
    level: vec4f,
    owner: vec4u,
    depth: f32,
}

fn add_tap(before: Taps, at: Lookup, line: TapLine, tap: i32, across: vec4f) -> Taps {
    var taps = before;
    let weight = line.weight * across;
    let level = select(at.level, most(line.level + at.rise_x * f32(tap), at.lowest), PLACES);
    let words = casters_at(line.left + tap, line.y);
    let shade = shade_of(words, level, line.owner, line.depth);
    taps.shaded += weight * shade;
    let top = bits(words, TAG_BITS, 18u);
    taps.buried += select(weight, ZERO, (top <= at.footing) | (top > level));
    if SUN_GLASS {
        let glass = glass_at(line.left + tap, line.y);
        let stopped = spread(vec3f(1023.0)) - mat3x4f(bits(glass[1], 0u, 10u), bits(glass[1], 10u, 10u), bits(glass[1], 20u, 10u));
        taps.tinted += scaled(stopped, shade_of(glass[0], level, line.owner, line.depth) * (1.0 - shade) * weight);
    }
    return taps;
}

// The mean over a square as wide as a shadow's edge.
fn sun_seen(row: Row, rays: Rays) -> mat3x4f {
    let at = look_up(row, rays);
    let owner = select_words(row.owner & vec4u(OWNER), vec4u(0xffffu), row.owner == vec4u());
    let depth = rays.stretch / (rays.levels_per_unit * f32(OWNER));
    let start_x = at.x - rays.edge.x / 2.0;
    let start_y = at.y - rays.edge.y / 2.0;
    let first_x = floor(start_x);
    let first_y = floor(start_y);
    let ends_x = mat2x4f(first_x + 1.0 - start_x, start_x + rays.edge.x - first_x);
    let ends_y = mat2x4f(first_y + 1.0 - start_y, start_y + rays.edge.y - first_y);
    let first_level = at.level + at.rise_x * (first_x + 0.5 - at.x) + at.rise_y * (first_y + 0.5 - at.y);
    let left = vec4i(first_x);
    let top = vec4i(first_y);
    let last = vec2i(ceil(rays.edge - 1e-3));
    let three = mat3x4f(ends_x[0], overlap(ends_x, 1.0), max(ends_x[1] - 2.0, ZERO));

    var taps: Taps;
    var down = 0;
    loop {
        let line = TapLine(left, top + down, overlap(ends_y, f32(down)), first_level + at.rise_y * f32(down), owner, depth);
        if THREE_TAPS {
            taps = add_tap(add_tap(add_tap(taps, at, line, 0, three[0]), at, line, 1, three[1]), at, line, 2, three[2]);
        } else {
            var tap = 0;
            loop {
                taps = add_tap(taps, at, line, tap, overlap(ends_x, f32(tap)));
                continuing {
                    tap++;
                    break if tap > last.x;
                }
            }
        }
        continuing {
            down++;
            break if down > last.y;
        }
    }
    let per_area = 1.0 / (rays.edge.x * rays.edge.y);
    let shaded = taps.shaded * per_area;
    let buried = taps.buried * per_area;
    // A shadow is sharp where it meets its solid on the ground: taps inside that do not count.
    let sharpness = max(rays.edge.x / rays.texels_per_unit.x / frame.light_pixel, 1.0);
    let sharp = least(shaded / most(1.0 - buried, vec4f(0.01)), ONE) * saturate((0.5 - buried) * sharpness + 0.5);
    let seen = 1.0 - select(shaded, sharp, (at.level == at.lowest) & !row.upright);
    return mat3x4f(seen, seen, seen) - taps.tinted * (per_area / 1023.0);
}

// Nearly a sine, of an angle in turns.
fn wave(turns: vec4f) -> vec4f {
    let t = fract(turns) * 2.0 - 1.0;
    return 4.0 * t * (abs(t) - 1.0);
}

// As `CloudWaves::sunshine`.
fn sunshine(row: Row, rays: Rays) -> vec4f {
    let shear = rays.towards * rays.stretch * rays.rises;
    let x = row.place[0] - shear.x * row.place[2];
    let y = row.place[1] - shear.y * row.place[2];
    let bends = mat3x4f(sun_floats(7u), sun_floats(8u), sun_floats(9u));
    let swells = mat3x4f(sun_floats(10u), sun_floats(11u), sun_floats(12u));
    let thickness = vec4f(
        cloud(bends, swells, vec3f(x.x, y.x, 1.0)),
        cloud(bends, swells, vec3f(x.y, y.y, 1.0)),
        cloud(bends, swells, vec3f(x.z, y.z, 1.0)),
        cloud(bends, swells, vec3f(x.w, y.w, 1.0)),
    );
    let sky = sun_floats(6u);
    return 1.0 - sky.y * ease((thickness - sky.x) / 0.4 + 0.5);
}

fn cloud(bends: mat3x4f, swells: mat3x4f, place: vec3f) -> f32 {
    return dot(wave(swells * place + 0.2 * wave(bends * place)), vec4f(0.38, 0.32, 0.2, 0.1));
}

fn shine_sun(before: Row, rays: Rays) -> Row {
    // A pipeline that was prepared for the sun serves while there is none.
    if all(rays.towards == vec2f(0.0)) {
        return before;
    }
    var row = before;
    let power = sun_floats(4u);
    let aim = sun_record(5u);
    let toward = bitcast<vec3f>(aim.xyz);
    var light = spread(power.rgb);
    if SUN_SHADOWS {
        let white = spread(vec3f(1.0));
        light = times(light, greater(white - (white - sun_seen(row, rays)) * power.a, mat3x4f()));
    }
    if CLOUDS {
        light = scaled(light, sunshine(row, rays));
    }
    if MASKS {
        light = scaled(light, select(ONE, ZERO, (row.mask & vec4u(aim.w)) == vec4u()));
    }
    light = times(light, takes_from_sun(row, toward));
    if SHEEN && SPECULAR {
        row.sheen += scaled(light, row_highlight(row, spread(toward)));
    }
    row.light += light;
    return row;
}
