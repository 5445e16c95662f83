// What blocks a lamp. Everything here is measured from the lamp, and `to` leads to the pixels.
//
// Each face gives the share of the pixel, or of the source, that it hides. Shares are added, so
// faces that meet leave no seam.

// Heights nearer than this are the same.
const TOUCH = 0.02;
// As in Rust.
const ENDLESS = 1e12;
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
    // For a soft lamp: how many parts the opaque faces hide, and which. Overlaps count twice in the sum.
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

// A lamp's surroundings in the picture's pixels. They are worked out once for all of its faces.
struct Pictured {
    // How far each pixel is from the lamp, plus a half.
    out: vec4f,
    // What a square unit of ground covers, and how much a step north counts in a square of a length.
    per_area: f32,
    squash: f32,
}

fn pictured(to: mat3x4f) -> Pictured {
    let up_per_north = 1.0 / frame.north_per_up;
    let per_unit = 1.0 / frame.light_pixel;
    let up = to[1] * up_per_north;
    return Pictured(sqrt(to[0] * to[0] + up * up) * per_unit + 0.5, per_unit * per_unit * up_per_north, up_per_north * up_per_north);
}

// The share of each pixel that is behind a face. Where the lamp looks nearly along it, its line
// runs on within a pixel of its wedge, so its corners' distances have the last word.
fn share_behind(row: Row, lamp: Pictured, a: vec2f, b: vec2f, past: vec4f) -> vec4f {
    let along = (b - a) * vec2f(1.0, lamp.squash);
    let corners = vec2f(per_pixel(a).x, per_pixel(b).x) * lamp.per_area;
    let sorted = select(corners.yx, corners, corners.x < corners.y);
    let near = select(-1.0, sorted.x - 0.5, dot(a, along) * dot(b, along) > 0.0);
    let across = past * by_stance(row, 1.0 / per_pixel(b - a)) + 0.5;
    return saturate(least(most(across, lamp.out - sorted.y), lamp.out - near));
}

// How many pixels a unit is, of the height above the plane through the lamp and a level edge at height `z`.
fn pixels_of_plane(row: Row, edge: vec2f, area: f32, z: f32) -> vec4f {
    return by_stance(row, 1.0 / (min(abs(z), 1e4) * per_pixel(edge) + vec2f(0.0, abs(area) * frame.light_pixel) + 1e-9));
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
    return max(min(after_a, vec4f(0.5)) - max(after_b, vec4f(-0.5)), ZERO);
}

// The share of each pixel whose ray passes below a level edge at height `z`. Just outside a wedge
// that is thinner than a pixel, the ray never meets the face's plane, so endless edges must not ask.
fn share_below(row: Row, edge: vec2f, area: f32, past: vec4f, heights: vec4f, z: f32) -> vec4f {
    return saturate((z * (past + area) - heights * area) * pixels_of_plane(row, edge, area, z) + 0.5);
}

fn cast_hard(shade: Shade, row: Row, to: mat3x4f, source: Source, a: vec2f, b: vec2f, face: Face) -> Shade {
    let edge = b - a;
    let area = cross_2d(a, b);
    let past = crosses(a, to) - crosses(b, to) - area;
    var share = share_between(row, to, a, b);
    if HEIGHTS {
        var within = select(share_below(row, edge, area, past, to[2] - 1e-3, face.top), ONE, face.top >= ENDLESS);
        if UNDERSIDES {
            let below = share_below(row, edge, area, past, to[2] + 1e-3, face.bottom);
            within = max(within - select(below, ZERO, face.bottom <= -ENDLESS), ZERO);
        }
        // A product may fall short at a corner, and leave a speck of light where three faces meet.
        share = select(share * within, least(share, within), LIDS && face.meets_lid);
    }
    share *= share_behind(row, source.pictured, a, b, past);
    return hide(shade, face, share * weight(row, to, face, past, area), vec4u(), false);
}

// A share that is raised to 1 if it is within `gap` of that, and left alone from twice as far.
fn closed(share: vec4f, gap: vec4f) -> vec4f {
    return most(share, 2.0 * (share + gap) - 1.0);
}

fn visibility(shade: Shade, soft: bool) -> mat3x4f {
    var hidden = shade.hidden;
    if SOFT_SHADOWS && soft {
        var touched = count_bits(shade.parts.touched) / PARTS;
        if LIDS {
            // Lids' parts are rounded to the nearest, so a few may be missed, and more at their corners.
            touched = closed(touched, least(shade.seamed, vec4f(2.0 / PARTS)) + least(shade.cornered, vec4f(4.0 / PARTS)));
        }
        hidden += least(shade.summed * (1.0 / PARTS), touched);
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
