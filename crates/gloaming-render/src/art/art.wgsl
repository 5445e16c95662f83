// Sprites and tiles. `paint` gives pixels their colours, and `place` their places in the world.
// The records are those of `Quad` and `Look`.

const UPRIGHT = 1u;
const STANDS = 2u;
const ON_GROUND = 4u;
const OVERHEAD = 8u;
const SMOOTH = 16u;
const SELF_LIT = 32u;
const VEILED = 64u;
const DRAPED = 128u;
const IN_PLAN = 256u;
const PART = 512u;
// Above the flags is where its extras are.
const FLAG_BITS = 10u;

// Above a look's address is the gain of the tint.
const LOOK_BITS = 25u;
const LOOK_ADDRESS = (1u << LOOK_BITS) - 1u;

const NO_IMAGE = 0xffffffffu;
// At least this opaque, art hides what is behind it altogether.
const OPAQUE = 254.5 / 255.0;

struct Fragment {
    @builtin(position) @invariant position: vec4f,
    // The pixel of the image and of the relief, and how far up the picture it is from the origin.
    @location(0) pixel: vec4f,
    @location(1) local: vec2f,
    @location(2) @interpolate(flat, either) region: vec4f,
    @location(3) @interpolate(flat, either) tint: vec4f,
    // The image's slot, the quad's flags and the look's address.
    @location(4) @interpolate(flat, either) image: vec4u,
    // The mask, the owner, the thickness, and how the left and the right of its wall face.
    @location(5) @interpolate(flat, either) traits: vec4u,
    // The height of the origin, how far up the picture it is, and `Frame::depth_from_foot`.
    @location(6) @interpolate(flat, either) origin: vec4f,
    @location(7) @interpolate(flat, either) stand: vec4f,
    @location(8) @interpolate(flat, either) axes: vec4f,
    // For `paint`, the window map.
    @location(9) @interpolate(flat, either) normal_map: vec4u,
    // The specular map for `place`, and the emissive map for `paint`.
    @location(10) @interpolate(flat, either) other_map: vec4u,
    // How far up the picture a point of the screen is, and `Frame::atlas_side`.
    @location(11) @interpolate(flat, either) view: vec4f,
    @location(12) @interpolate(flat, either) relief: vec4u,
    @location(13) @interpolate(flat, either) effects: vec4u,
}

@vertex
fn quad(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Fragment {
    return corner_of(address_at(first + vertex / 6u), vertex % 6u);
}

// Quads lie as they were found, and each run lists their addresses in its own order.
fn address_at(word: u32) -> u32 {
    let four = record(word >> 2u);
    let two = select(four.xy, four.zw, (word & 2u) != 0u);
    return select(two.x, two.y, (word & 1u) != 0u);
}

fn tint_of(bytes: u32, gain: u32) -> vec4f {
    return unpack4x8unorm(bytes) * vec4f(vec3f(1.0 + f32(i32(gain >> LOOK_BITS)) * 0.125), 1.0);
}

fn corner_of(address: u32, corner: u32) -> Fragment {
    frame = frame_uniform;
    var unit = vec2f(vec2u(0x16u >> corner, 0x34u >> corner) & vec2u(1u));
    let where_ = floats(address);
    let axes = floats(address + 1u);
    let art = record(address + 2u);
    let traits = record(address + 3u);
    var stand = floats(address + 4u);
    if (traits.w & PART) != 0u {
        let ends = vec2u(stand.xy);
        let part = vec4f(vec4u(ends.x, ends.x >> 12u, ends.y, ends.y >> 12u) & vec4u(4095u)) / 2048.0;
        unit = select(part.xy, part.zw, unit > vec2f(0.5));
        stand = vec4f(0.0, 0.0, 0.0, stand.w);
    }

    // The offset comes last, so that neighbouring tiles' corners come out the very same.
    var local = where_.xy + transform(axes, unit);
    var screen = transform(frame.screen_from_picture, local + where_.zw);
    if (traits.w & SMOOTH) == 0u {
        // Settles which texel a pixel takes when its centre falls exactly between two.
        screen += 1.0 / 128.0;
    }
    var clip = screen / frame.size * vec2f(2.0, -2.0);
    // One triangle that must be clipped slows a software rasteriser for the thousand around it, so
    // a quad that is square to the screen is cut to it here.
    let spans = vec4f(transform(frame.screen_from_picture, axes.xy), transform(frame.screen_from_picture, axes.zw));
    if spans.y == 0.0 && spans.z == 0.0 && any(abs(clip) > vec2f(1.0)) {
        unit += (clamp(screen, frame.size * -0.5, frame.size * 0.5) - screen) / spans.xw;
        local = where_.xy + transform(axes, unit);
        clip = clamp(clip, vec2f(-1.0), vec2f(1.0));
    }

    var out: Fragment;
    out.position = vec4f(clip, 0.0, 1.0);
    // A halo would take the place of the soft edges behind it, so it has a turn before theirs.
    if VEIL && PLACING && ((traits.w & SELF_LIT) != 0u) != UNLIT {
        out.position = vec4f(0.0, 0.0, 0.0, 1.0);
    }
    out.view = vec4f(frame.picture_from_screen.yw, picture_from_screen(vec2f()).y, frame.atlas_side);
    let look = art.z & LOOK_ADDRESS;
    out.tint = tint_of(art.w, art.z);
    out.image = vec4u(0u, 0u, traits.w, look);
    out.region = vec4f(halves(art.x), halves(art.x) + halves(art.y));
    out.pixel = vec4f(mix(out.region.xw, out.region.zy, unit), 0.0, 0.0);
    if NEAREST || LINEAR {
        out.image = vec4u(record(look).xy, out.image.zw);
    }
    if DEPTH || PLACING {
        let left = where_.x + min(axes.x, 0.0) + min(axes.z, 0.0);
        out.local = vec2f((local.x - left) / (abs(axes.x) + abs(axes.z)), local.y);
        out.origin = vec4f(bitcast<f32>(traits.x), where_.w, frame.depth_from_foot);
        out.stand = stand;
        out.traits = vec4u(traits.y, traits.z & 0xffffu, pack_thickness(unpack2x16float(traits.z).y), 0u);
        let half_width = (abs(axes.x) + abs(axes.z)) * 0.5;
        let north = (out.stand.yz - out.stand.xy) * frame.north_per_up;
        let walls = pack_wall(vec2f(north.x, -half_width)) | pack_wall(vec2f(north.y, -half_width)) << 16u;
        let foot = u32(clamp(out.origin.x + 0.5, 0.0, 4095.0)) * 0x10001u;
        out.traits.w = select(select(0u, walls, FACINGS), foot, (traits.w & IN_PLAN) != 0u);
    }
    if PLACING && NORMALS {
        out.axes = vec4f(normalize(axes.xy), normalize(axes.zw));
        out.normal_map = record(look + 1u);
    }
    if PLACING && (SPECULAR || PAINTERLY) || EMISSIVE {
        out.other_map = record(look + select(3u, 2u, PLACING));
    }
    if RELIEF || WINDOWS || DISSOLVE {
        return read_extras(out, unit);
    }
    return out;
}

// `scale` is the size of the map over that of the art's own image.
fn sample_image(in: Fragment, slot: vec2u, scale: vec2f, linear: bool, nearest: bool) -> vec4f {
    frame.atlas_side = in.view.w;
    let first = in.region.xy * scale + 0.5;
    let pixel = clamp(in.pixel.xy * scale, first, max(in.region.zw * scale - 0.5, first));
    if linear && (!nearest || (in.image.z & SMOOTH) != 0u) {
        return atlas_linear(slot, pixel);
    }
    return atlas_nearest(slot, pixel);
}

fn sample_map(in: Fragment, map: vec4u, absent: vec4f) -> vec4f {
    let value = sample_image(in, map.xy, bitcast<vec2f>(map.zw), LINEAR, NEAREST || !LINEAR);
    return select(value, absent, map.x == NO_IMAGE);
}

fn art_color(in: Fragment) -> vec4f {
    if !(NEAREST || LINEAR) {
        return in.tint;
    }
    let texel = sample_image(in, in.image.xy, vec2f(1.0), LINEAR, NEAREST);
    return select(texel, vec4f(1.0), in.image.x == NO_IMAGE) * in.tint;
}

// Whether a pixel of this opacity belongs in the layer that is being drawn.
fn belongs(in: Fragment, alpha: f32, least: f32) -> bool {
    if VEIL {
        return alpha > 0.0 && alpha < OPAQUE;
    }
    return alpha >= select(least, OPAQUE, CUTOUT && (in.image.z & VEILED) != 0u);
}

struct Place {
    z: f32,
    upright: bool,
    depth: f32,
    // What goes beside the owner: see `unpack_normal`.
    facing: u32,
}

fn locate_in_world(in: Fragment, relief: Draped) -> Place {
    let flags = in.image.z;
    let side = in.local.x * 2.0 - 1.0;
    let foot = in.stand.y + (select(in.stand.z, in.stand.x, side < 0.0) - in.stand.y) * abs(side);
    let above = in.local.y - foot;
    var upright = (flags & UPRIGHT) != 0u || (flags & STANDS) != 0u && above > 0.0 && above < in.stand.w;
    var rise = select(clamp(above, 0.0, in.stand.w), above, upright);
    var facing = select(0u, select(in.traits.w >> 16u, in.traits.w & 0xfffu, side < 0.0), upright);
    // Art in one plane must get the very same depth, so neither term is interpolated.
    let drawn = dot(in.view.xyz, vec3f(in.position.xy, 1.0));
    var up = select(drawn - rise, in.origin.y + foot, upright);
    if RELIEF && (flags & DRAPED) != 0u {
        rise = relief.rise;
        upright = relief.upright;
        facing = relief.facing;
        up = drawn - rise + RELIEF_BIAS;
    }
    var depth = saturate(dot(in.origin.zw, vec2f(up - in.origin.x, 1.0)));
    if (flags & ON_GROUND) != 0u || (flags & STANDS) != 0u && above <= 0.0 {
        depth = 1.0;
    }
    return Place(in.origin.x + rise, upright, select(depth, 0.0, (flags & OVERHEAD) != 0u), facing);
}

struct Paint {
    @location(0) color: vec4f,
    @location(1) emissive: vec4f,
    @location(2) unlit: vec4f,
}

fn painted(in: Fragment, relief: Draped) -> Paint {
    let left = remains(in, relief.fades);
    var color = min(art_color(in), vec4f(1.0)) * vec4f(1.0, 1.0, 1.0, left.opacity);
    if CUTOUT && !belongs(in, color.a, 0.0) {
        discard;
    }
    var emissive = vec3f(0.0);
    if EMISSIVE {
        let glow = sample_map(in, in.other_map, vec4f(0.0));
        emissive = glow.rgb * glow.a;
    }
    if WINDOWS || DISSOLVE {
        let glow = glow_over(in, left.heat);
        emissive = emissive * (1.0 - glow.a) + glow.rgb;
        color = vec4f(color.rgb * (1.0 - glow.a), color.a);
    }
    let unlit = color.rgb * f32((in.image.z & SELF_LIT) != 0u);
    return Paint(vec4f(color.rgb, 1.0) * color.a, vec4f(emissive, 1.0) * color.a, vec4f(unlit, 1.0) * color.a);
}

@fragment
fn paint(in: Fragment) -> Paint {
    return painted(in, draped(in));
}

struct SortedPaint {
    @location(0) color: vec4f,
    @location(1) emissive: vec4f,
    @location(2) unlit: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn sorted_paint(in: Fragment, relief: Draped, paint: Paint) -> SortedPaint {
    // Two shaders may round one formula differently, and art must pass its own depth.
    return SortedPaint(paint.color, paint.emissive, paint.unlit, max(locate_in_world(in, relief).depth - 4e-7, 0.0));
}

@fragment
fn paint_sorted(in: Fragment) -> SortedPaint {
    let relief = draped(in);
    return sorted_paint(in, relief, painted(in, relief));
}

fn placed(in: Fragment, place: Place, relief: Draped) -> vec4u {
    if !belongs(in, art_color(in).a * remains(in, relief.fades).opacity, 0.5) {
        discard;
    }
    var tilt = vec2f(0.0);
    var strength = 0.0;
    if NORMALS {
        let texel = sample_map(in, in.normal_map, vec4f(0.0));
        let normal = (texel.xyz * 255.0 - 128.0) * vec3f(1.0, select(1.0, -1.0, in.normal_map.y >> 31u != 0u), 1.0);
        // What faces away, such as a black outline, is no normal.
        if normal.z >= -4.0 {
            tilt = transform(in.axes, normal.xy) * inverseSqrt(max(dot(normal, normal), 1.0));
            strength = texel.a * f32(in.normal_map.y >> 16u & 0x7fffu) / 4096.0;
        }
    }
    var specular = 0.0;
    if SPECULAR {
        let texel = sample_map(in, in.other_map, vec4f(1.0));
        specular = dot(texel.rgb, vec3f(1.0 / 3.0)) * texel.a * f32(in.other_map.y >> 16u & 255u) / 255.0;
    }
    return vec4u(
        pack_height(place.z) | select(PLACED, 0u, VEIL && UNLIT) | select(0u, in.traits.z, place.upright),
        select(in.traits.y, 0u, relief.shaded) | place.facing << 16u | in.other_map.y >> 24u << 28u,
        ~in.traits.x,
        pack_facing(tilt, strength, specular) | in.other_map.y & PAINTED,
    );
}

@fragment
fn place(in: Fragment) -> @location(0) vec4u {
    let relief = draped(in);
    return placed(in, locate_in_world(in, relief), relief);
}

struct SortedPlace {
    @location(0) place: vec4u,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn place_sorted(in: Fragment) -> SortedPlace {
    let relief = draped(in);
    let place = locate_in_world(in, relief);
    return SortedPlace(placed(in, place, relief), place.depth);
}
