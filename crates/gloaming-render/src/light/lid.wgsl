// The share of a lamp, hard or soft, that a level or sloping face hides.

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
    let rows = bottommost(select(1.0 - share, share, is_low), 0.5) ^ select_words(~vec4u(), vec4u(), is_low);
    let columns = leftmost(select(1.0 - share, share, is_left), 0.5) ^ select_words(~vec4u(), vec4u(), is_left);
    let touched = select_words(rows, columns | select(vec4u(), rows, edge.z == 0.0), is_steep);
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
        return hide_parts(shade, share * PARTS, Parts(touched, vec4u()), share > ZERO);
    }
    return hide(shade, face, share, vec4u(), false);
}
