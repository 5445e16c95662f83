// What blocks a lamp. Everything here is measured from the lamp, and `to` leads to the pixels.
//
// Each face gives the share of the pixel, or of the source, that it hides. Shares are added, so
// faces that meet leave no seam.

// Heights nearer than this are the same.
const TOUCH = 0.02;
// The tag of a face that shades all art.
const NO_OWNER = 0xffffu;

// The second record of a wedge, and the third of a lid: `Face::record`.
struct Face {
    top: f32,
    bottom: f32,
    owner: u32,
    penetration: f32,
    transmits: vec3f,
    is_glass: bool,
    // It counts only for pixels within its heights, or only for those above or below.
    within_only: bool,
    without_only: bool,
    meets_lid: bool,
}

fn unpack_face(words: vec4u) -> Face {
    let roots = vec3f(vec3i(vec3u(words.w, words.w >> 9u, words.w >> 18u) & vec3u(511u))) / 511.0;
    return Face(
        bitcast<f32>(words.x),
        bitcast<f32>(words.y),
        words.z & 0xffffu,
        unpack2x16float(words.z).y,
        roots * roots,
        (words.w & 0x7ffffffu) != 0u,
        (words.w >> 30u & 1u) != 0u,
        words.w >> 31u != 0u,
        (words.w >> 27u & 1u) != 0u,
    );
}

// Some of a soft lamp's source: which of its parts it touches, and which it holds whole.
struct Parts {
    touched: vec4u,
    whole: vec4u,
}

struct Shade {
    hidden: vec4f,
    // For a soft lamp: what whole faces hide. Overlaps count twice in the share, but once in the parts.
    summed: vec4f,
    parts: Parts,
    // The share that is behind glass, the parts that it holds, and the light that comes through it.
    tinted: vec4f,
    tinted_parts: vec4u,
    through: mat3x4f,
    // The last lid, and what it and those of the same solid before it hide.
    lid: vec2u,
    under_lids: vec4f,
    // For a soft lamp: what the lids hide, and how near the pixel is to a corner of their shadows.
    lidded: vec4f,
    cornered: vec4f,
    // What they and the wedges that meet them hide.
    seamed: vec4f,
}

// How much `cross_2d(along, place)` changes over a pixel of level ground, and of upright art.
fn per_pixel(along: vec2f) -> vec2f {
    let slope = vec2f(along.y, along.x * frame.north_per_up);
    return vec2f(sqrt(dot(slope, slope)), abs(along.y)) * frame.light_pixel + 1e-9;
}

fn by_stance(row: Row, values: vec2f) -> vec4f {
    return select(values.xxxx, values.yyyy, row.upright);
}

// How far each pixel is from the lamp in the picture, in pixels, plus a half.
fn pixels_out(to: mat3x4f) -> vec4f {
    let up = to[1] * (1.0 / frame.north_per_up);
    return sqrt(to[0] * to[0] + up * up) * (1.0 / frame.light_pixel) + 0.5;
}

// The share of each pixel that is behind a face. Where the lamp looks nearly along it, its line
// runs on within a pixel of its wedge, so its corners' distances have the last word.
fn share_behind(row: Row, out: vec4f, a: vec2f, b: vec2f, past: vec4f) -> vec4f {
    let squash = vec2f(1.0, 1.0 / (frame.north_per_up * frame.north_per_up));
    let looks_along = dot(a, (b - a) * squash) * dot(b, (b - a) * squash) > 0.0;
    let corners = vec2f(per_pixel(a).x, per_pixel(b).x) * (1.0 / (frame.light_pixel * frame.light_pixel * frame.north_per_up));
    let near = select(-1.0, min(corners.x, corners.y) - 0.5, looks_along);
    let across = past * by_stance(row, 1.0 / per_pixel(b - a)) + 0.5;
    return saturate(least(most(across, out - max(corners.x, corners.y)), out - near));
}

// How many pixels a unit is, of the height above the plane through the lamp and a level edge at height `z`.
fn pixels_of_plane(row: Row, edge: vec2f, area: f32, z: f32) -> vec4f {
    return by_stance(row, 1.0 / (min(abs(z), 1e4) * per_pixel(edge) + vec2f(0.0, abs(area) * frame.light_pixel) + 1e-9));
}

// The share of the unit disc that lies left of `u`.
fn disc_share(u: vec4f) -> vec4f {
    return share_of_disc(clamp(u, -ONE, ONE));
}

// The same, for a `u` from -1 to 1.
fn share_of_disc(u: vec4f) -> vec4f {
    let square = u * u;
    return 0.5 + u * (0.63 - square * (0.069 + square * 0.061));
}

fn count_bits(words: vec4u) -> vec4f {
    let pairs = words - (words >> vec4u(1u) & vec4u(0x55555555u));
    let nibbles = (pairs & vec4u(0x33333333u)) + (pairs >> vec4u(2u) & vec4u(0x33333333u));
    let bytes = (nibbles + (nibbles >> vec4u(4u))) & vec4u(0x0f0f0f0fu);
    return vec4f(bitcast<vec4i>(bytes * 0x01010101u >> vec4u(24u)));
}

// How much of a face counts for each pixel. `past` and `area` are as in `cast_hard`.
fn weight(row: Row, to: mat3x4f, face: Face, past: vec4f, area: f32) -> vec4f {
    var counts = ONE;
    if OWNERS {
        // A roof of tiles is only guessed to be level, so nothing that it overtops may shade it.
        let is_roof = !row.upright & (row.owner != vec4u()) & ((row.owner & vec4u(1u)) == vec4u());
        let overtops = is_roof & (to[2] >= vec4f(face.top - TOUCH)) & vec4(face.owner != NO_OWNER);
        counts = select(counts, ZERO, (row.owner == vec4u(face.owner)) | overtops);
    }
    if HEIGHTS {
        let without = (to[2] > vec4f(face.top + TOUCH)) | (to[2] < vec4f(face.bottom - TOUCH)) & vec4(UNDERSIDES);
        counts = select(select(counts, ZERO, face.without_only), select(counts, ZERO, face.within_only), without);
    }
    if PENETRATION {
        let depth = sqrt(to[0] * to[0] + to[1] * to[1]) * past / max(past + area, vec4f(1e-12));
        counts *= select(ONE, saturate(depth / max(face.penetration, 1e-6)), face.penetration > 0.0);
    }
    return counts;
}

// Glass comes after the opaque faces. Where parts do not say otherwise, faces are taken to abut.
fn hide(before: Shade, face: Face, share: vec4f, whole_parts: vec4u, soft: bool) -> Shade {
    var shade = before;
    let is_glass = GLASS && face.is_glass;
    shade.hidden += select(share, ZERO, is_glass);
    if GLASS {
        let pane = select(ZERO, share, is_glass);
        var fresh = min(pane, 1.0 - shade.tinted);
        if soft {
            fresh = clamp(pane - count_bits(whole_parts & shade.tinted_parts) / PARTS, ZERO, max(fresh, ZERO));
            shade.tinted_parts |= select(vec4u(), whole_parts, is_glass);
        }
        let again = min((pane - fresh) / max(shade.tinted, vec4f(1e-6)), ONE);
        shade.through += scaled(spread(face.transmits), fresh) - scaled(times(shade.through, spread(1.0 - face.transmits)), again);
        shade.tinted += fresh;
    }
    return shade;
}

// A wedge is what lies behind an upright face that runs counter-clockwise from `a` to `b`. This is
// the share of each pixel that is between its sides, which smooths them.
fn share_between(row: Row, to: mat3x4f, a: vec2f, b: vec2f) -> vec4f {
    let after_a = crosses(a, to) * by_stance(row, 1.0 / per_pixel(a));
    let after_b = crosses(b, to) * by_stance(row, 1.0 / per_pixel(b));
    return max(clamp(after_a, vec4f(-0.5), vec4f(0.5)) - clamp(after_b, vec4f(-0.5), vec4f(0.5)), ZERO);
}

fn cast_hard(shade: Shade, row: Row, to: mat3x4f, source: Source, a: vec2f, b: vec2f, face: Face) -> Shade {
    let edge = b - a;
    let area = cross_2d(a, b);
    let past = crosses(a, to) - crosses(b, to) - area;
    var share = share_between(row, to, a, b);
    if HEIGHTS {
        let under_top = face.top * (past + area) - (to[2] - 1e-3) * area;
        var within = saturate(under_top * pixels_of_plane(row, edge, area, face.top) + 0.5);
        if UNDERSIDES {
            let under_bottom = face.bottom * (past + area) - (to[2] + 1e-3) * area;
            within = max(within - saturate(under_bottom * pixels_of_plane(row, edge, area, face.bottom) + 0.5), ZERO);
        }
        // A product may fall short at a corner, and leave a speck of light where three faces meet.
        share = select(share * within, least(share, within), LIDS && face.meets_lid);
    }
    share *= share_behind(row, source.out, a, b, past);
    return hide(shade, face, share * weight(row, to, face, past, area), vec4u(), false);
}

// The disc of a soft lamp, as each pixel sees it. Its u axis is level, and its v axis points up.
struct Source {
    radius: f32,
    out: vec4f,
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
    return Source(radius, pixels_out(to), scaled(to, radius / distance), distance * radius, distance * inverse, to[2] * inverse);
}

struct Span {
    low: vec4f,
    high: vec4f,
}

// Keeps the u for which `at_centre + slope * u` is not negative, blurred to at least `blur`.
fn narrow(span: Span, at_centre: vec4f, slope: vec4f, blur: vec4f) -> Span {
    let limit = at_centre / most(abs(slope), blur);
    let rises = slope > ZERO;
    return Span(most(span.low, select(-ONE, -limit, rises)), least(span.high, select(limit, ONE, rises)));
}

// The share of the source, within `across`, whose light passes under a level edge at height `z`.
fn share_under(row: Row, to: mat3x4f, source: Source, across: Span, edge: vec2f, past: vec4f, area: f32, z: f32) -> vec4f {
    let over = to[2] - z;
    let per_u = -over * dots_2d(edge, source.toward);
    let per_v = over * source.climb * crosses(edge, source.toward) - past * source.level * source.radius;
    let slant = per_u * (across.high - across.low) * 0.5;
    let sharpest = 2.0 * pixels_of_plane(row, edge, area, z);
    let at_middle = z * past - over * area + per_u * (across.low + across.high) * 0.5;
    return disc_share(at_middle * least(inverseSqrt(per_v * per_v + slant * slant + 1e-30), sharpest));
}

// The source has this many parts of equal area. Part i is the ith from the left, and the
// (i % 5 * 6 + i / 5)th from the bottom.
const PARTS = 30.0;
const EVERY_FIFTH = 0x2108421u;

// The parts that lie left of a share of the source. `more` is 0 to count whole ones, and nearly 1
// to count any that it touches.
fn leftmost(share: vec4f, more: f32) -> vec4u {
    return (vec4u(1u) << bitcast<vec4u>(vec4i(share * PARTS + more))) - 1u;
}

// The same, from the bottom.
fn bottommost(share: vec4f, more: f32) -> vec4u {
    let count = floor(share * PARTS + more);
    let rows = floor((count + 0.5) * (1.0 / 6.0));
    let rest = (vec4u(1u) << bitcast<vec4u>(vec4i((count - rows * 6.0) * 5.0))) - 1u;
    let next_row = vec4u(EVERY_FIFTH) << bitcast<vec4u>(vec4i(rows));
    return next_row - EVERY_FIFTH | next_row & rest;
}

const ANY = 0.999;
const WHOLE = 0.001;

fn parts_across(left: vec4f, right: vec4f) -> Parts {
    return Parts(leftmost(right, ANY) & ~leftmost(left, 0.0), leftmost(right, WHOLE) & ~leftmost(left, ANY));
}

fn hide_parts(before: Shade, share: vec4f, parts: Parts, wanted: vec4<bool>) -> Shade {
    var shade = before;
    shade.summed += select(ZERO, share, wanted);
    shade.parts.touched |= select(vec4u(), parts.touched, wanted);
    if GLASS {
        shade.parts.whole |= select(vec4u(), parts.whole, wanted);
    }
    return shade;
}

// A far wedge is opaque, blocks at every height, and lies well before every pixel of the tile.
fn cast_far(before: Shade, to: mat3x4f, source: Source, a: vec2f, b: vec2f) -> Shade {
    let left = disc_share(crosses(a, to) / (dots_2d(a, source.toward) - source.span));
    let right = disc_share(crosses(b, to) / (dots_2d(b, source.toward) - source.span));
    return hide_parts(before, right - left, parts_across(left, right), right > left);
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
    var across = narrow(Span(-ONE, ONE), after_a, slope_a, by_stance(row, 0.6 * per_pixel(a)));
    across = narrow(across, -after_b, slope_b, by_stance(row, 0.6 * per_pixel(b)));
    across = narrow(across, vec4f(area), slope_a + slope_b, vec4f(1e-9));
    let left = share_of_disc(min(across.low, ONE));
    let right = share_of_disc(max(across.high, -ONE));
    var share = select(ZERO, right - left, across.high > across.low);
    var parts = parts_across(left, right);
    if HEIGHTS {
        let top = share_under(row, to, source, across, edge, past, area, face.top);
        let bottom = select(ZERO, share_under(row, to, source, across, edge, past, area, face.bottom), UNDERSIDES);
        share *= max(top - bottom, ZERO);
        parts.touched &= bottommost(top, ANY) & ~bottommost(bottom, 0.0);
        parts.whole &= bottommost(top, WHOLE) & ~bottommost(bottom, ANY);
    }

    let counts = share_behind(row, source.out, a, b, past) * weight(row, to, face, past, area);
    let is_glass = GLASS && face.is_glass;
    let in_full = (counts >= ONE) & (share > ZERO);
    if is_glass {
        parts.whole &= ~before.parts.whole;
        share = select(min(share, count_bits(parts.touched & ~before.parts.whole) / PARTS), share, before.parts.whole == vec4u());
    }
    let by_parts = in_full & vec4(!is_glass);
    var shade = hide(before, face, select(share * counts, ZERO, by_parts), select(vec4u(), parts.whole, in_full), true);
    if LIDS {
        shade.seamed += select(ZERO, share, by_parts & vec4(face.meets_lid));
    }
    return hide_parts(shade, share, parts, by_parts);
}

// The plane through the lamp and one edge of a lid.
struct Side {
    // The share of the light that passes on the lid's side of it.
    share: vec4f,
    inwards: vec3f,
    // The parts of a soft lamp's source that are on that side.
    touched: vec4u,
}

fn lid_side(row: Row, to: mat3x4f, radius: f32, a: vec3f, b: vec3f) -> Side {
    let edge = b - a;
    let normal = cross(a, edge);
    let inside = normal.x * to[0] + normal.y * to[1] + normal.z * to[2] + 1e-6;
    let slopes = vec2f(length(vec2f(normal.x, normal.y * frame.north_per_up)), abs(normal.x) + abs(normal.z));
    let pixels = by_stance(row, 1.0 / (slopes * frame.light_pixel + 1e-9));
    let inwards = normal * inverseSqrt(dot(normal, normal) + 1e-30);
    if radius == 0.0 {
        return Side(saturate(inside * pixels + 0.5), inwards, vec4u());
    }
    let slope = spread(normal) + mat3x4f(edge.y * to[2] - edge.z * to[1], edge.z * to[0] - edge.x * to[2], crosses(edge.xy, to));
    let squared = dots(slope, slope) - inside * inside / (dots(to, to) + 1e-12);
    let share = disc_share(inside * least(inverseSqrt(most(squared * (radius * radius), vec4f(1e-30))), 2.0 * pixels));

    // As for a wedge, a level edge cuts the source into rows. One that looks steep cuts columns.
    let per_v = slope[2] * dots(to, to) - inside * to[2];
    let per_u = to[0] * slope[1] - to[1] * slope[0];
    let is_steep = 2.0 * per_u * per_u > squared * (to[0] * to[0] + to[1] * to[1]);
    let is_low = per_v > ZERO;
    let is_left = per_u > ZERO;
    let rows = bottommost(select(1.0 - share, share, is_low), 0.5) ^ select(~vec4u(), vec4u(), is_low);
    let columns = leftmost(select(1.0 - share, share, is_left), 0.5) ^ select(~vec4u(), vec4u(), is_left);
    let touched = select(rows, columns | select(vec4u(), rows, edge.z == 0.0), is_steep);
    return Side(share, inwards, touched & vec4u((1u << u32(PARTS)) - 1u));
}

// 0 in full light or full shadow, and 1 half way.
fn blur(share: vec4f) -> vec4f {
    return 4.0 * share * (1.0 - share);
}

// How blunt the corner between two sides is: 0 if they face each other, 2 if they are in line.
fn bluntness(one: Side, other: Side) -> f32 {
    return length(one.inwards + other.inwards);
}

// The share that is within both of two sides. It errs upwards, so that the faces round a corner
// never add up to less than 1.
fn within_both(one: vec4f, other: vec4f, blunt: vec4f) -> vec4f {
    let product = one * other;
    let sharp = most(one + other - 1.0, ZERO);
    return mix(mix(sharp, product, saturate(blunt)), least(one, other), saturate(blunt - 1.0));
}

// A lid is a flat, convex face. Its corners go counter-clockwise as seen from behind it: two at
// its bottom and then two at its top.
fn cast_lid(before: Shade, row: Row, to: mat3x4f, radius: f32, ab: vec4f, cd: vec4f, face: Face) -> Shade {
    let a = vec3f(ab.xy, face.bottom);
    let b = vec3f(ab.zw, face.bottom);
    let c = vec3f(cd.xy, face.top);
    let d = vec3f(cd.zw, face.top);
    let low = lid_side(row, to, radius, a, b);
    let right = lid_side(row, to, radius, b, c);
    let high = lid_side(row, to, radius, c, d);
    let left = lid_side(row, to, radius, d, a);
    // A corner may look much blunter in the picture than it does from the lamp.
    let gain = select(1.1, 4.0, radius == 0.0);
    let upwards = within_both(low.share, high.share, vec4f(bluntness(low, high) * gain));
    let across = within_both(left.share, right.share, vec4f(bluntness(left, right) * gain));
    let to_high = (1.0 - high.share) / (2.000001 - low.share - high.share);
    let to_right = (1.0 - right.share) / (2.000001 - left.share - right.share);
    let at_low = mix(vec4f(bluntness(low, left)), vec4f(bluntness(low, right)), to_right);
    let at_high = mix(vec4f(bluntness(high, left)), vec4f(bluntness(high, right)), to_right);
    var share = within_both(upwards, across, mix(at_low, at_high, to_high) * gain);

    let away = normalize(cross(c - a, d - b));
    let past = away.x * to[0] + away.y * to[1] + away.z * to[2] - dot(away, a);
    share = select(ZERO, share * weight(row, to, face, ONE, 1.0), past > vec4f(TOUCH));
    var shade = before;
    if GLASS {
        // The parts of one level lid may overlap, but tint once.
        shade.lid = vec2u(face.owner, bitcast<u32>(face.top));
        let so_far = select(ZERO, before.under_lids, all(shade.lid == before.lid) && face.top == face.bottom);
        share = min(share, 1.0 - so_far);
        shade.under_lids = so_far + share;
    }
    if radius != 0.0 && !(GLASS && face.is_glass) {
        let cut = array(blur(low.share), blur(right.share), blur(high.share), blur(left.share));
        let second_most = cut[0] + cut[1] + cut[2] + cut[3] - most(most(cut[0], cut[1]), most(cut[2], cut[3]));
        shade.cornered += least(second_most, 4.0 * share);
        shade.lidded += share;
        shade.seamed += share;
        let touched = low.touched & right.touched & high.touched & left.touched;
        return hide_parts(shade, share, Parts(touched, vec4u()), share > ZERO);
    }
    return hide(shade, face, share, vec4u(), false);
}

// A share that is raised to 1 if it is within `gap` of that, and left alone from twice as far.
fn closed(share: vec4f, gap: vec4f) -> vec4f {
    return most(share, 2.0 * (share + gap) - 1.0);
}

fn visibility(shade: Shade, soft: bool) -> mat3x4f {
    var hidden = shade.hidden;
    if soft {
        var touched = count_bits(shade.parts.touched) / PARTS;
        if LIDS {
            // Lids' parts are rounded to the nearest, and at their corners are too rough to be a limit.
            touched = closed(touched + shade.cornered, least(shade.seamed, vec4f(2.0 / PARTS)));
        }
        hidden += least(shade.summed, touched);
        if LIDS {
            // Lids and wedges measure a slanting edge differently, so their seam is closed by force.
            let both = least(3.0 * least(shade.lidded, shade.seamed - shade.lidded), vec4f(0.12));
            hidden = closed(hidden, most(both, least(shade.seamed, vec4f(0.025))));
        }
    }
    // Shares that should add up to 1 may fall a little short of it.
    let seen = max(1.0 - hidden * 1.0005, ZERO);
    if !GLASS {
        return mat3x4f(seen, seen, seen);
    }
    let open = max(seen - shade.tinted * 1.0005, ZERO);
    return mat3x4f(open, open, open) + scaled(shade.through, min(seen / max(shade.tinted, vec4f(1e-6)), ONE));
}
