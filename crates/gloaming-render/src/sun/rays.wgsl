// How the sun's map is laid out: `Fit` in Rust. A word of the map holds a height in its top 18
// bits, and below that an owner, or with `PENETRATES` one over a penetration. 0 is no caster.

const SETTINGS = 14u;
const TAG_BITS = 14u;
const OWNER = 0x1fffu;
const PENETRATES = 0x2000u;

struct Rays {
    corner: vec2f,
    texels_per_unit: vec2f,
    size: vec2f,
    // The width of a shadow's edge in texels.
    edge: vec2f,
    towards: vec2f,
    stretch: f32,
    // 0 under the side camera, where heights do not count.
    rises: f32,
    floor_: f32,
    levels_per_unit: f32,
    far_end: f32,
    footing: f32,
}

fn sun_record(address: u32) -> vec4u {
    return load_record(sun_records, address);
}

fn sun_floats(address: u32) -> vec4f {
    return bitcast<vec4f>(sun_record(address));
}

fn read_rays() -> Rays {
    let place = sun_floats(0u);
    let sizes = sun_floats(1u);
    let slant = sun_floats(2u);
    let heights = sun_floats(3u);
    return Rays(place.xy, place.zw, sizes.xy, sizes.zw, slant.xy, slant.z, slant.w, heights.x, heights.y, heights.z, heights.w);
}

struct Stored {
    @location(0) words: vec4u,
    @builtin(frag_depth) depth: f32,
}

// The depth goes on telling heights apart above the last level.
fn store(level: f32, words: vec4u) -> Stored {
    let kept = bitcast<u32>(i32(clamp(level + 0.5, 1.0, 262143.0)));
    return Stored(vec4u(kept << TAG_BITS | words.x, words.y, 0u, 0u), 1e5 / (1e5 + max(level, 0.0)));
}
