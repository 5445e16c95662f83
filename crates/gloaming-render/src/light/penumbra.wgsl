// The share of a soft lamp's disc that a wedge hides.

// The share of the unit disc that lies left of `u`.
fn disc_share(u: vec4f) -> vec4f {
    return 0.5 + parts_from_middle(clamp(u, -ONE, ONE)) * (1.0 / PARTS);
}

// How many of its parts lie between its middle and a `u` from -1 to 1.
fn parts_from_middle(u: vec4f) -> vec4f {
    let square = u * u;
    return u * (0.63 * PARTS - square * (0.069 * PARTS + square * (0.061 * PARTS)));
}

fn count_bits(words: vec4u) -> vec4f {
    let pairs = words - (words >> vec4u(1u) & vec4u(0x55555555u));
    let nibbles = (pairs & vec4u(0x33333333u)) + (pairs >> vec4u(2u) & vec4u(0x33333333u));
    let bytes = (nibbles + (nibbles >> vec4u(4u))) & vec4u(0x0f0f0f0fu);
    return vec4f(bitcast<vec4i>(bytes * 0x01010101u >> vec4u(24u)));
}

// The disc of a soft lamp, as each pixel sees it. Its u axis is level, and its v axis points up.
struct Source {
    radius: f32,
    pictured: Pictured,
    // The direction to the pixel on the ground, times the radius.
    toward: mat3x4f,
    // The radius times the distance on the ground.
    span: vec4f,
    // The cosine and sine of the climb to the pixel.
    level: vec4f,
    climb: vec4f,
}

fn see_source(to: mat3x4f, radius: f32) -> Source {
    let flat_squared = to[0] * to[0] + to[1] * to[1] + 1e-12;
    let distance = sqrt(flat_squared);
    let inverse = inverseSqrt(flat_squared + to[2] * to[2]);
    return Source(radius, pictured(to), scaled(to, radius / distance), distance * radius, distance * inverse, to[2] * inverse);
}

// A part of the source, as how much of its width is cut off on the left and on the right.
struct Cuts {
    left: vec4f,
    right: vec4f,
}

// Keeps the u for which `at_centre + slope * u` is not negative, blurred to at least `blur`.
fn narrow(cuts: Cuts, at_centre: vec4f, slope: vec4f, blur: vec4f) -> Cuts {
    let cut = 1.0 - at_centre / most(abs(slope), blur);
    let rises = slope > ZERO;
    return Cuts(most(cuts.left, select(ZERO, cut, rises)), most(cuts.right, select(cut, ZERO, rises)));
}

// The share of the source, within `across`, whose light passes under a level edge at height `z`.
fn share_under(row: Row, to: mat3x4f, source: Source, across: Cuts, edge: vec2f, past: vec4f, area: f32, z: f32) -> vec4f {
    let over = to[2] - z;
    let per_u = -over * dots_2d(edge, source.toward);
    let per_v = over * source.climb * crosses(edge, source.toward) - past * source.level * source.radius;
    let slant = per_u * (2.0 - across.left - across.right) * 0.5;
    let sharpest = 2.0 * pixels_of_plane(row, edge, area, z);
    let at_middle = z * past - over * area + per_u * (across.left - across.right) * 0.5;
    return disc_share(at_middle * least(inverseSqrt(per_v * per_v + slant * slant + 1e-30), sharpest));
}

// The source has this many parts of equal area. Part i is the ith from the left, and the
// (i % 5 * 6 + i / 5)th from the bottom.
const PARTS = 30.0;
const EVERY_FIFTH = 0x2108421u;

// The parts that lie left of a share of the source. `more` is 0 to count whole ones, and nearly 1
// to count any that it touches.
fn leftmost(share: vec4f, more: f32) -> vec4u {
    return part_at(share * PARTS, more) - 1u;
}

// Rounds down. A float from 2^15 to 2^16 has its whole number above its lowest byte, and reading
// that spares the clamps of a conversion.
fn part_at(count: vec4f, more: f32) -> vec4u {
    return vec4u(1u) << (bitcast<vec4u>(count + (32768.0 + more)) >> vec4u(8u) & vec4u(31u));
}

// The same, from the bottom.
fn bottommost(share: vec4f, more: f32) -> vec4u {
    let count = floor(share * PARTS + more);
    let rows = floor((count + 0.5) * (1.0 / 6.0));
    let rest = (vec4u(1u) << bitcast<vec4u>(vec4i((count - rows * 6.0) * 5.0))) - 1u;
    let next_row = vec4u(EVERY_FIFTH) << bitcast<vec4u>(vec4i(rows));
    return next_row - EVERY_FIFTH | next_row & rest;
}

const ANY = 0.99;
const WHOLE = 0.01;

// Both are as `parts_from_middle` gives them, and `right` must not be the lesser.
fn parts_across(left: vec4f, right: vec4f) -> Parts {
    let half = PARTS / 2.0;
    let whole = part_at(right, half + WHOLE) - 1u & 0u - part_at(left, half + ANY);
    return Parts(part_at(right, half + ANY) - part_at(left, half), whole);
}

fn hide_parts(before: Shade, count: vec4f, parts: Parts, wanted: vec4<bool>) -> Shade {
    var shade = before;
    shade.summed += count;
    shade.parts.touched |= select_words(vec4u(), parts.touched, wanted);
    if GLASS {
        shade.parts.whole |= select_words(vec4u(), parts.whole, wanted);
    }
    return shade;
}

// Where on the source a pixel sees a corner that is well clear of it. Within the corner's penumbra
// the three are so nearly in line that their distances simply add up.
fn corner_on_source(row: Row, to: mat3x4f, source: Source, corner: vec2f) -> vec4f {
    let u = crosses(corner, to) / least(length(corner) * source.radius - source.span, -sharpest(row, corner));
    return parts_from_middle(clamp(u, -ONE, ONE));
}

// A far wedge is opaque, blocks at every height, and has every pixel of the tile behind it.
fn cast_far(before: Shade, row: Row, to: mat3x4f, source: Source, a: vec2f, b: vec2f) -> Shade {
    let left = corner_on_source(row, to, source, a);
    let right = most(corner_on_source(row, to, source, b), left);
    return hide_parts(before, right - left, parts_across(left, right), vec4(true));
}

// The least slope for a corner's penumbra, which keeps it about a pixel wide.
fn sharpest(row: Row, corner: vec2f) -> vec4f {
    let level = 0.48 * (abs(corner.y) + abs(corner.x) * frame.north_per_up);
    return by_stance(row, vec2f(level, 0.6 * abs(corner.y)) * frame.light_pixel + 1e-9);
}

fn cast_soft(before: Shade, row: Row, to: mat3x4f, source: Source, a: vec2f, b: vec2f, face: Face) -> Shade {
    let edge = b - a;
    let area = cross_2d(a, b);
    let after_a = crosses(a, to);
    let after_b = crosses(b, to);
    let past = after_a - after_b - area;
    let slope_a = source.span - dots_2d(a, source.toward);
    let slope_b = dots_2d(b, source.toward) - source.span;

    // The hidden part of the source is between the face's two ends, and on its far side.
    var across = narrow(Cuts(ZERO, ZERO), after_a, slope_a, sharpest(row, a));
    across = narrow(across, -after_b, slope_b, sharpest(row, b));
    across = narrow(across, vec4f(area), slope_a + slope_b, vec4f(1e-9));
    let left = parts_from_middle(min(across.left, 2.0 * ONE) - 1.0);
    let right = parts_from_middle(1.0 - min(across.right, 2.0 * ONE));
    var count = max(right - left, ZERO);
    var parts = parts_across(left, right);
    if HEIGHTS {
        let top = share_under(row, to, source, across, edge, past, area, face.top);
        let bottom = select(ZERO, share_under(row, to, source, across, edge, past, area, face.bottom), UNDERSIDES);
        count *= max(top - bottom, ZERO);
        parts.touched &= bottommost(top, ANY) & ~bottommost(bottom, 0.0);
        parts.whole &= bottommost(top, WHOLE) & ~bottommost(bottom, ANY);
    }

    let counts = share_behind(row, source.pictured, a, b, past) * weight(row, to, face, past, area);
    var shade = before;
    let is_glass = GLASS && face.is_glass;
    if GLASS {
        parts.whole = select_words(vec4u(), parts.whole, (counts >= ONE) & (count > ZERO));
        let uncovered = min(count, count_bits(parts.touched & ~before.parts.whole));
        let pane = select(uncovered, count, before.parts.whole == vec4u()) * counts * (1.0 / PARTS);
        shade = hide(before, face, select(ZERO, pane, is_glass), parts.whole & ~before.parts.whole, true);
    }
    count = select(count * counts, ZERO, is_glass);
    if LIDS {
        shade.seamed += select(ZERO, count * (1.0 / PARTS), face.meets_lid);
    }
    return hide_parts(shade, count, parts, count > ZERO);
}
