// Draws a particle, wherever it came from. The records are those of `Style::records`.

const STYLE_RECORDS = 3u;
const TAU = 6.2831853;
const PUFF_KINDS = 4u;
const HAS_IMAGE = (NEAREST || LINEAR) && !PUFFS;

struct Particle {
    middle: vec3f,
    // The step from its tail to its head.
    streak: vec3f,
    size: f32,
    // In turns.
    angle: f32,
    // sRGB, with straight alpha.
    color: vec4f,
    glow: f32,
    frame: u32,
    // Picks its puff or chip.
    seed: u32,
}

struct Billboard {
    @builtin(position) position: vec4f,
    // Where in its look, from -1 to 1, how far away it would be if it lay level, and its opacity.
    @location(0) at: vec4f,
    @location(1) color: vec3f,
    @location(2) excess: vec3f,
    @location(3) emitted: vec3f,
    @location(4) @interpolate(flat, either) depth_scale: vec4f,
    // `floor_plane`, and how far away it would be if it stood upright.
    @location(5) @interpolate(flat, either) floor_: vec4f,
    // One over the depth that it fades across, how much it covers, and where the light is in its look.
    @location(6) @interpolate(flat, either) blending: vec4f,
    // Its radius in pixels, and `Frame::atlas_side`.
    @location(7) @interpolate(flat, either) sizes: vec2f,
    // A frame's middle and half of its size, or the x of a chip's four sides.
    @location(8) @interpolate(flat, either) shape: vec4f,
    @location(9) @interpolate(flat, either) sides_y: vec4f,
    @location(10) @interpolate(flat, either) slot: vec2u,
}

// Four numbers from 0 to 1: Jarzynski and Olano's pcg4d.
fn dice(number: u32, seed: u32, cast_: u32) -> vec4f {
    var v = vec4u(number, seed, cast_, number ^ seed) * 1664525u + 1013904223u;
    v.x += v.y * v.w;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v.w += v.y * v.z;
    v ^= v >> vec4u(16u);
    v.x += v.y * v.w;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v.w += v.y * v.z;
    return vec4f(bitcast<vec4i>(v >> vec4u(8u))) * (1.0 / 16777216.0);
}

fn unit_at(turns: f32) -> vec2f {
    let angle = fract(turns) * TAU;
    return vec2f(cos(angle), sin(angle));
}

fn turned(by: vec2f, point: vec2f) -> vec2f {
    return by * point.x + vec2f(-by.y, by.x) * point.y;
}

// A step in the world, as it is drawn at a place: right and up, in units.
fn as_drawn(step: vec3f, place: vec3f) -> vec2f {
    var across = step;
    if IN_PERSPECTIVE {
        let eye = to_eye(place);
        let away = cross(billboard_up(), billboard_right());
        across -= eye * (dot(step, away) / min(dot(eye, away), -1e-3));
    }
    let up = billboard_up();
    return vec2f(dot(across, billboard_right()), dot(across, up) / dot(up, up));
}

struct Corner {
    particle: u32,
    // Round a circle of radius 1.
    at: vec2f,
}

// A small round particle is one triangle, and any other is two.
fn corner_of(address: u32, vertex: u32) -> Corner {
    let is_speck = words_at(address + 1u).w == 3u;
    let particle = select(vertex / 6u, vertex / 3u, is_speck);
    let corner = vertex - particle * select(6u, 3u, is_speck);
    let side = f32(corner) - 1.0;
    let of_triangle = vec2f(side * 1.7320508, 2.0 - 3.0 * abs(side));
    return Corner(particle, select(square_corner(corner) * 2.0 - 1.0, of_triangle, is_speck));
}

fn billboard(address: u32, particle: Particle, corner: vec2f) -> Billboard {
    let image = words_at(address);
    let lighting = words_at(address + 1u);
    let style = floats_at(address + 2u);
    let middle = particle.middle;
    let pixel = pixel_at(middle);
    var out: Billboard;

    // One that would slip between pixels is drawn larger and fainter, so that it does not flicker.
    let radius = max(particle.size * 0.5, pixel * select(1.2, 0.7, HAS_IMAGE || CHIPS || DISCS));
    let shrunk = particle.size * 0.5 / radius;
    let streak = as_drawn(particle.streak, middle);
    let length_ = length(streak);
    let half_length = radius + length_ * 0.5;
    var opacity = saturate(particle.color.a) * bitcast<f32>(lighting.y) * shrunk * (1.0 - radius * (1.0 - shrunk) / half_length);
    if IN_PERSPECTIVE {
        opacity *= saturate(distance_of(middle) / radius - 1.0);
    }

    // An image turns with its square. A round look turns within it.
    let along = select(vec2f(1.0, 0.0), streak / max(length_, 1e-9), length_ > 1e-3 * radius);
    let spin = unit_at(particle.angle);
    let frame_size = max(halves(image.z), vec2f(1.0));
    var within = corner;
    var look_from_square = vec2f(spin.x, -spin.y);
    if HAS_IMAGE {
        within = turned(spin, corner * frame_size / max(frame_size.x, frame_size.y));
        look_from_square = vec2f(1.0, 0.0);
    }
    let offset = turned(along, within * vec2f(half_length, radius));
    let step = billboard_right() * offset.x + billboard_up() * offset.y;
    out.position = select(vec4f(0.0, 0.0, 0.0, 1.0), unsorted_clip(middle + step), opacity > 0.0);

    // It is in front of whatever it is above or south of, so it lies and stands at once.
    let distance = distance_of(middle);
    var level = distance;
    var upright = distance;
    if !IN_PERSPECTIVE {
        level = distance_of(middle + vec3f(offset.x, offset.y * frame.north_per_up, 0.0));
        upright = select(FAR_AWAY, distance, billboard_up().z > 0.0);
    }
    out.at = vec4f(turned(look_from_square, corner), level, opacity);
    out.depth_scale = depth_scale();
    out.floor_ = vec4f(floor_plane(), upright);

    var light = vec3f(1.0);
    var lean = vec2f(0.0, 0.3);
    if TAKES_LIGHT {
        let sample = middle + step * (0.7 * inverseSqrt(dot(corner, corner)));
        light_mask = lighting.x;
        light = light_at(vec3f(sample.xy, max(sample.z, min(middle.z, 0.0) + 0.05)));
        lean += as_drawn(light_lean, middle) / max(dot(light, vec3f(1.0 / 3.0)), 1e-4);
    }
    lean *= style.z * 0.6 / max(length(lean), 1.0);
    lean = turned(vec2f(spin.x, -spin.y), turned(vec2f(along.x, -along.y), lean));
    out.blending = vec4f(1.0 / max(style.y * 2.0 * radius, 0.25), 1.0 - style.x, lean);

    let color = linear_from_srgb(saturate(particle.color.rgb));
    let shown = covering(color * (light + particle.glow), 1.0, color * particle.glow);
    out.color = shown.color.rgb;
    out.excess = shown.excess.rgb;
    out.emitted = shown.emitted.rgb;

    out.sizes = vec2f(radius / pixel, frame.atlas_side);
    out.slot = image.xy;
    let column = select(particle.frame % max(image.w, 1u), particle.seed % PUFF_KINDS, PUFFS);
    out.shape = vec4f(frame_size * vec2f(f32(column) + 0.5, 0.5), frame_size * 0.5);
    if CHIPS {
        let angles = (vec4f(0.0, 0.25, 0.5, 0.75) + 0.16 * dice(particle.seed, 0u, 4u)) * TAU;
        let nearness = 1.0 / (vec4f(0.3, 0.5, 0.3, 0.5) + 0.3 * dice(particle.seed, 0u, 5u));
        out.shape = cos(angles) * nearness;
        out.sides_y = sin(angles) * nearness;
    }
    return out;
}

struct Look {
    // sRGB, with straight alpha.
    color: vec4f,
    // The way that it slopes there.
    tilt: vec2f,
}

fn texel_of(in: Billboard) -> vec4f {
    frame.atlas_side = in.sizes.y;
    let reach = in.shape.zw - 0.5;
    let pixel = in.shape.xy + clamp(in.at.xy * vec2f(1.0, -1.0) * in.shape.zw, -reach, reach);
    if NEAREST {
        return atlas_nearest(in.slot, pixel);
    }
    return atlas_linear(in.slot, pixel);
}

fn look_of(in: Billboard) -> Look {
    let at = in.at.xy;
    if PUFFS {
        let texel = texel_of(in);
        return Look(vec4f(texel.bbb, texel.a), texel.rg * 2.0 - 1.0);
    }
    if HAS_IMAGE {
        return Look(texel_of(in), at * 0.7);
    }
    let left = saturate(1.0 - dot(at, at));
    if !(CHIPS || DISCS) {
        return Look(vec4f(1.0, 1.0, 1.0, left * left), at);
    }
    let in_disc = saturate(left * 0.5 * in.sizes.x);
    if DISCS {
        return Look(vec4f(1.0, 1.0, 1.0, in_disc), at);
    }
    // Its four faces rise from its sides to a flat top.
    let out = in.shape * at.x + in.sides_y * at.y;
    let furthest = max(max(out.x, out.y), max(out.z, out.w));
    let face = select(vec4f(0.0), vec4f(0.5), out >= vec4f(max(furthest, 0.45)));
    let inside = saturate((1.0 - furthest) * 0.55 * in.sizes.x + 0.5);
    return Look(vec4f(1.0, 1.0, 1.0, min(inside, in_disc)), vec2f(dot(face, in.shape), dot(face, in.sides_y)));
}

@fragment
fn show(in: Billboard) -> Shown {
    let look = look_of(in);
    let surface = opaque_distance_by(in.position.xy, in.depth_scale, in.floor_.xyz);
    let own = select(in.floor_.w, in.at.z, in.at.z < in.floor_.w);
    let clear = saturate(1.1 + (surface - own) * in.blending.x);
    let alpha = look.color.a * in.at.w * clear * clear * (3.0 - 2.0 * clear);
    let tint = look.color.rgb * alpha;
    let covered = alpha * in.blending.y;
    return Shown(
        vec4f(saturate(in.color * (1.0 + dot(look.tilt, in.blending.zw))) * tint, covered),
        vec4f(in.excess * tint, covered),
        vec4f(in.emitted * tint, covered),
    );
}
