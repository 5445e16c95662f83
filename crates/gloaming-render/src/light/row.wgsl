// Four pixels side by side, which are lit together so that they share each record that is read.
// A `mat3x4f` holds a vector or a colour for each: its columns are x, y and z, or red, green, blue.

@group(0) @binding(4) var places: texture_2d<u32>;

const ZERO = vec4f(0.0);
const ONE = vec4f(1.0);

struct Row {
    // Measured from the ground at the view's centre.
    place: mat3x4f,
    upright: vec4<bool>,
    inverse_thickness: vec4f,
    owner: vec4u,
    mask: vec4u,
    normal: mat3x4f,
    // The unmapped normal.
    plain: mat3x4f,
    strength: vec4f,
    specular: vec4f,
    shininess: vec4f,
    painterly: vec4<bool>,
    has_art: bool,
    light: mat3x4f,
    sheen: mat3x4f,
    chain: mat3x4f,
}

fn spread(value: vec3f) -> mat3x4f {
    return mat3x4f(value.xxxx, value.yyyy, value.zzzz);
}

fn times(a: mat3x4f, b: mat3x4f) -> mat3x4f {
    return mat3x4f(a[0] * b[0], a[1] * b[1], a[2] * b[2]);
}

fn scaled(a: mat3x4f, by: vec4f) -> mat3x4f {
    return mat3x4f(a[0] * by, a[1] * by, a[2] * by);
}

// `min` and `max`, without their care for NaN, which triples their cost in software.
fn least(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a < b);
}

fn most(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a > b);
}

// `select` for integers, which WebGL2 cannot choose among as vectors.
fn select_words(no: vec4u, yes: vec4u, is: vec4<bool>) -> vec4u {
    return vec4u(select(no.x, yes.x, is.x), select(no.y, yes.y, is.y), select(no.z, yes.z, is.z), select(no.w, yes.w, is.w));
}

fn greater(a: mat3x4f, b: mat3x4f) -> mat3x4f {
    return mat3x4f(most(a[0], b[0]), most(a[1], b[1]), most(a[2], b[2]));
}

fn dots(a: mat3x4f, b: mat3x4f) -> vec4f {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// On the ground.
fn dots_2d(a: vec2f, b: mat3x4f) -> vec4f {
    return a.x * b[0] + a.y * b[1];
}

fn crosses(a: vec2f, b: mat3x4f) -> vec4f {
    return a.x * b[1] - a.y * b[0];
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn ease(t: vec4f) -> vec4f {
    let clamped = saturate(t);
    return clamped * clamped * (3.0 - 2.0 * clamped);
}

// Turns a normal map's right, up and out to lie on a row's surfaces.
fn on_surface(row: Row, across: vec4f, along: vec4f, out: vec4f) -> mat3x4f {
    if !FACINGS {
        return mat3x4f(across, select(along, -out, row.upright), select(out, along, row.upright));
    }
    let n = row.plain;
    // A slope's axes are the ground's, tipped the shortest way. A wall's right is level.
    let leaning = n[0] * across + n[1] * along;
    let outwards = out - select(leaning / (1.0 + n[2]), ZERO, row.upright);
    return mat3x4f(
        select(across, -n[1] * across, row.upright) + n[0] * outwards,
        select(along, n[0] * across, row.upright) + n[1] * outwards,
        select(n[2] * out - leaning, along, row.upright),
    );
}

// `first` is the leftmost pixel in the light map.
fn load_row(first: vec2u) -> Row {
    let columns = (f32(i32(first.x)) + vec4f(0.5, 1.5, 2.5, 3.5)) * frame.light_step;
    let line = (f32(i32(first.y)) + 0.5) * frame.light_step;
    let start = picture_from_screen(vec2f(0.0, line));
    var right = start.x + frame.picture_from_screen.x * columns;
    var up = start.y + frame.picture_from_screen.y * columns;
    var snapped_by = ZERO;
    if SNAP {
        // The nudge is that of the art's texels, so that the two grids agree.
        let phase = frame.grid_phase - transform(frame.picture_from_screen, vec2f(1.0 / 128.0));
        right = floor(right + phase.x) + 0.5 - frame.grid_phase.x;
        snapped_by = floor(up + phase.y) + 0.5 - frame.grid_phase.y - up;
        up += snapped_by;
    }

    var row: Row;
    row.mask = ~vec4u();
    row.plain = spread(vec3f(0.0, 0.0, 1.0));
    var z = ZERO;
    if PLACES {
        let x = vec4i(min(columns, vec4f(frame.size.x - 1.0)));
        let y = i32(min(line, frame.size.y - 1.0));
        let a = textureLoad(places, vec2i(x.x, y), 0);
        let b = textureLoad(places, vec2i(x.y, y), 0);
        let c = textureLoad(places, vec2i(x.z, y), 0);
        let d = textureLoad(places, vec2i(x.w, y), 0);
        let heights = vec4u(a.x, b.x, c.x, d.x);
        let traits = vec4u(a.y, b.y, c.y, d.y);
        let facings = vec4u(a.w, b.w, c.w, d.w);

        row.has_art = ((a.x | b.x | c.x | d.x) & PLACED) != 0u;
        row.upright = (heights & vec4u(255u)) != vec4u();
        row.inverse_thickness = select(ZERO, 1.0 / unpack_thickness(heights & vec4u(255u)), row.upright);
        row.owner = traits & vec4u(0xffffu);
        z = unpack_height(heights) + select(ZERO, snapped_by, row.upright);
        up -= select(select(ZERO, z - bits(traits, 16u, 12u), row.upright), z, SHOWS_HEIGHT);
        if MASKS {
            row.mask = ~vec4u(a.z, b.z, c.z, d.z);
        }
        row.plain = mat3x4f(ZERO, select(ZERO, -ONE, row.upright), select(ONE, ZERO, row.upright));
        if FACINGS {
            let codes = select_words(traits >> vec4u(16u), vec4u(), row.upright & vec4(!SHOWS_HEIGHT));
            let facing = unpack_normal(codes, row.upright);
            row.plain = scaled(facing, inverseSqrt(dots(facing, facing)));
            row.inverse_thickness = select(slope_thinness(facing), row.inverse_thickness, row.upright);
        }
        if NORMALS || SPECULAR || PAINTERLY {
            let across = signed_byte(facings, 0u) / 127.0;
            let along = signed_byte(facings, 8u) / 127.0;
            let out = sqrt(max(1.0 - across * across - along * along, ZERO));
            row.normal = on_surface(row, across, along, out);
            row.painterly = facings >= vec4u(PAINTED);
            row.strength = bits(facings, 16u, 8u) / 63.0;
            row.specular = bits(facings, 24u, 7u) / 127.0;
            row.shininess = exp2(bits(traits, 28u, 4u) * 0.5 + 1.0);
        }
    }
    row.place = mat3x4f(right, up * frame.north_per_up, z);
    return row;
}

// How much a slope counts as a normal map on flat art. Drawn roofs have some shading already.
const SLOPE_STRENGTH = 0.7;
const SLOPE_THICKNESS = 12.0;

// A slope loses a lamp that is behind its plane, as a wall does. A gentle one is slow to.
fn slope_thinness(facing: mat3x4f) -> vec4f {
    let steepness = least((abs(facing[0]) + abs(facing[1])) * 2.0, ONE);
    return steepness * steepness / SLOPE_THICKNESS;
}

// The rule of surfaces, for lamps and the sun alike. `toward` is the unit vector to the light, and
// `faced` the share that upright art takes for the side that the light is on.
fn takes(row: Row, toward: mat3x4f, faced: vec4f) -> mat3x4f {
    var taken = ONE;
    let squarely = dots(row.plain, toward);
    if FACINGS {
        taken = select(most(1.0 + SLOPE_STRENGTH * (squarely - toward[2]), ZERO), ONE, row.upright);
    }
    var mapped = ZERO;
    if NORMALS {
        mapped = row.strength * (dots(row.normal, toward) - squarely);
        taken *= most(1.0 + mapped, ZERO);
    }
    if !PAINTERLY {
        return mat3x4f(taken * faced, taken * faced, taken * faced);
    }
    let shade = unpack4x8unorm(frame.painterly.x).rgb;
    let light = unpack4x8unorm(frame.painterly.y).rgb;
    let ramp = spread(shade * shade) + scaled(spread(light * light - shade * shade), ease((squarely + mapped - 0.2) / 0.6));
    let chosen = mat3x4f(select(taken, ramp[0], row.painterly), select(taken, ramp[1], row.painterly), select(taken, ramp[2], row.painterly));
    return scaled(chosen, faced);
}

// The share of a light that glints. `toward` is the unit vector to it.
fn row_highlight(row: Row, toward: mat3x4f) -> vec4f {
    let halfway = toward + row.plain;
    let cosine = dots(row.normal, halfway) * inverseSqrt(dots(halfway, halfway) + 1e-12);
    return row.specular * pow(clamp(cosine, vec4f(1e-6), ONE), row.shininess);
}

// A wall loses the sun over the first 15° that it is behind it.
fn takes_from_sun(row: Row, toward: vec3f) -> mat3x4f {
    if !PLACES {
        return spread(vec3f(1.0));
    }
    let bearing = toward.xy * inverseSqrt(max(dot(toward.xy, toward.xy), 1e-8));
    let sine = -dots_2d(bearing, row.plain);
    let behind = (sine + sine * sine * sine * (1.0 / 6.0)) * (1.0 / radians(15.0));
    return takes(row, spread(toward), select(ONE, 1.0 - ease(behind), row.upright));
}
