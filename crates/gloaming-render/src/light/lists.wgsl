// Walks a tile's lists, as `Round` lays them out. Whoever includes this defines `add_lamp`.
//
// Loops test at their ends, because a software rasteriser runs a loop's body once more otherwise.
// With FORWARD, pixels side by side may have different lists, and Mesa's then goes on changing the
// results of those that have left such a loop. So there they test at their tops.

const COVERED = 0x80000000u;
const HARD = 1;
const SOFT = 2;
// Whether pixels that a lamp cannot light pass over its faces.
const SKIPS_FACES = PLACES && HEIGHTS && !CHAINS;

var<private> upper: Row;
var<private> lower: Row;
var<private> cursor: u32;
// The record at the cursor. Reading it early hides the wait for it.
var<private> ahead: vec4u;

fn next() -> vec4u {
    let current = ahead;
    cursor++;
    ahead = record(cursor);
    return current;
}

fn next_face() -> Face {
    if HEIGHTS || OWNERS || GLASS || PENETRATION || LIDS {
        return unpack_face(next());
    }
    return Face();
}

fn cast_wedge(shade: Shade, row: Row, to: mat3x4f, source: Source, ends: vec4f, face: Face, kind: i32) -> Shade {
    if SOFT_SHADOWS && kind == SOFT {
        return cast_soft(shade, row, to, source, ends.xy, ends.zw, face);
    }
    if HARD_SHADOWS {
        return cast_hard(shade, row, to, source, ends.xy, ends.zw, face);
    }
    return shade;
}

fn add_shadowed_lamp(kind: i32) {
    var lamp = read_lamp(next());
    if COMPACT && kind == SOFT {
        lamp.source_radius = bitcast<f32>(next().x);
    }
    let to_upper = upper.place - spread(lamp.position);
    let to_lower = lower.place - spread(lamp.position);
    let source_upper = see_source(to_upper, lamp.source_radius);
    let source_lower = see_source(to_lower, lamp.source_radius);
    let after = cursor + lamp.length;
    let skips = SKIPS_FACES && !may_light(lamp, upper, to_upper) && (SHEEN || !may_light(lamp, lower, to_lower));
    var shade_upper: Shade;
    var shade_lower: Shade;
    // The lowest bit of a wedge's x marks the last of its kind, and that of its y says that no
    // other kind follows.
    var words = vec4u();
    if FAR_WEDGES && kind == SOFT {
        loop {
            if FORWARD && ((words.x & 1u) != 0u || skips) {
                break;
            }
            words = next();
            let ends = bitcast<vec4f>(words & ~vec4u(1u, 1u, 0u, 0u));
            shade_upper = cast_far(shade_upper, upper, to_upper, source_upper, ends.xy, ends.zw);
            if !SHEEN {
                shade_lower = cast_far(shade_lower, lower, to_lower, source_lower, ends.xy, ends.zw);
            }
            continuing {
                break if !FORWARD && ((words.x & 1u) != 0u || skips);
            }
        }
    }
    if (words.y & 1u) == 0u {
        words.x = 0u;
        loop {
            if FORWARD && ((words.x & 1u) != 0u || skips) {
                break;
            }
            words = next();
            let ends = bitcast<vec4f>(words & ~vec4u(1u, 1u, 0u, 0u));
            let face = next_face();
            shade_upper = cast_wedge(shade_upper, upper, to_upper, source_upper, ends, face, kind);
            if !SHEEN {
                shade_lower = cast_wedge(shade_lower, lower, to_lower, source_lower, ends, face, kind);
            }
            continuing {
                break if !FORWARD && ((words.x & 1u) != 0u || skips);
            }
        }
    }
    if LIDS && lamp.has_lids {
        let radius = select(0.0, lamp.source_radius, kind == SOFT);
        loop {
            if FORWARD && (cursor >= after || skips) {
                break;
            }
            let ab = bitcast<vec4f>(next());
            let cd = bitcast<vec4f>(next());
            let face = next_face();
            shade_upper = cast_lid(shade_upper, upper, to_upper, radius, ab, cd, face);
            if !SHEEN {
                shade_lower = cast_lid(shade_lower, lower, to_lower, radius, ab, cd, face);
            }
            continuing {
                break if !FORWARD && (cursor >= after || skips);
            }
        }
    }
    if skips {
        cursor = after;
        ahead = record(cursor);
    }
    add_lamp(lamp, visibility(shade_upper, kind == SOFT), visibility(shade_lower, kind == SOFT));
}

// A driver inlines all that a function may call, so this and the next are kept apart.
fn add_clear_lamps(end: u32) {
    if cursor < end {
        loop {
            if FORWARD && cursor >= end {
                break;
            }
            add_lamp(read_lamp(next()), spread(vec3f(1.0)), spread(vec3f(1.0)));
            continuing {
                break if !FORWARD && cursor >= end;
            }
        }
    }
}

fn add_lamps(kind: i32, end: u32) {
    if cursor < end {
        loop {
            if FORWARD && cursor >= end {
                break;
            }
            add_shadowed_lamp(kind);
            continuing {
                break if !FORWARD && cursor >= end;
            }
        }
    }
}

// `list` is a tile's record.
fn add_listed_lamps(list: vec4u) {
    cursor = list.x;
    ahead = record(cursor);
    if CLEAR_LAMPS {
        add_clear_lamps(list.y);
    }
    if HARD_SHADOWS {
        add_lamps(HARD, list.z);
    }
    if SOFT_SHADOWS {
        add_lamps(SOFT, list.w);
    }
}

// How near a zone's outline each pixel is, and whether the line from a known point crosses it.
struct Border {
    distance_squared: vec4f,
    crossed: vec4<bool>,
}

// `to` and the edge are measured from the known point.
fn approach(border: Border, to: mat3x4f, a: vec2f, b: vec2f) -> Border {
    let edge = b - a;
    let offset = to - spread(vec3f(a, 0.0));
    let along = saturate(dots_2d(edge, offset) / max(dot(edge, edge), 1e-12));
    let x = offset[0] - edge.x * along;
    let y = offset[1] - edge.y * along;
    let straddles = (crosses(a, to) > ZERO) != (crosses(b, to) > ZERO);
    let parted = (crosses(edge, offset) > ZERO) != vec4(cross_2d(a, b) > 0.0);
    return Border(min(border.distance_squared, x * x + y * y), border.crossed != (straddles & parted));
}

fn enter_zone(light: mat3x4f, border: Border, zone: vec4f, known_inside: bool) -> mat3x4f {
    let distance = sqrt(border.distance_squared);
    let inside = select(distance, -distance, border.crossed == vec4(known_inside));
    return light + scaled(spread(zone.rgb) - light, ease(inside / max(zone.a, frame.light_pixel) + 0.5));
}

fn add_zones() {
    let start = next();
    if start.w >= COVERED {
        upper.light = spread(bitcast<vec3f>(start.xyz));
        lower.light = upper.light;
    }
    for (var left = start.w & ~COVERED; left != 0u; left--) {
        let zone = bitcast<vec4f>(next());
        let known = next();
        let point = spread(vec3f(bitcast<vec2f>(known.xy), 0.0));
        var border_upper = Border(vec4f(1e30), vec4(false));
        var border_lower = border_upper;
        let end = cursor + known.w;
        loop {
            if FORWARD && cursor >= end {
                break;
            }
            let edge = bitcast<vec4f>(next());
            border_upper = approach(border_upper, upper.place - point, edge.xy, edge.zw);
            border_lower = approach(border_lower, lower.place - point, edge.xy, edge.zw);
            continuing {
                break if !FORWARD && cursor >= end;
            }
        }
        upper.light = enter_zone(upper.light, border_upper, zone, known.z != 0u);
        lower.light = enter_zone(lower.light, border_lower, zone, known.z != 0u);
    }
}
