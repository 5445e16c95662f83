// Shears casters along the sun's rays into its map. Of a solid, only the faces that are turned from
// the sun are drawn, so that whatever is in it or on it stays lit.

@group(0) @binding(4) var sun_records: Records;

const ENDLESS = 4e9;
const SELF_SHADOW = 0x4000u;
const NO_IMAGE = 0xffffffffu;

struct Sheared {
    @builtin(position) position: vec4f,
    // The height in the map's levels, and a silhouette's pixel.
    @location(0) level: f32,
    @location(1) pixel: vec2f,
    // The tag, the light that passes, and a silhouette's slot.
    @location(2) @interpolate(flat, either) words: vec4u,
    // A silhouette's bias and foot in levels, its opacity, and `Frame::atlas_side`.
    @location(3) @interpolate(flat, either) cutout: vec4f,
    @location(4) @interpolate(flat, either) region: vec4f,
}

fn on_ground(rays: Rays, point: vec3f) -> vec2f {
    return point.xy - rays.towards * (rays.stretch * point.z);
}

fn shear(rays: Rays, point: vec3f) -> Sheared {
    let share = (on_ground(rays, point) - rays.corner) * rays.texels_per_unit / rays.size;
    var out: Sheared;
    out.position = vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
    out.level = (point.z - rays.floor_) * rays.levels_per_unit;
    return out;
}

// Which of a quad's four corners a vertex is.
fn corner_of(vertex: u32) -> u32 {
    return 0xe24u >> (vertex % 6u * 2u) & 3u;
}

// What has no end is made just long enough to cross the map.
fn ended(rays: Rays, words: vec4u, origin: vec2f) -> vec3f {
    let point = bitcast<vec3f>(words.xyz) + vec3f(origin, 0.0);
    let enough = max(dot(point.xy, rays.towards) - rays.far_end, 0.0) / max(rays.stretch, 1e-4) + 1.0;
    return vec3f(point.xy, select(select(point.z, rays.floor_, point.z <= -ENDLESS), enough, point.z >= ENDLESS));
}

@vertex
fn face(@builtin(vertex_index) vertex: u32) -> Sheared {
    let rays = read_rays();
    let first = vertex / 6u * 4u;
    let words = array(record(first), record(first + 1u), record(first + 2u), record(first + 3u));
    let origin = bitcast<vec2f>(vec2u(words[0].w, words[1].w));
    let corners = array(ended(rays, words[0], origin), ended(rays, words[1], origin), ended(rays, words[2], origin), ended(rays, words[3], origin));
    let one = on_ground(rays, corners[2] - corners[0]);
    let other = on_ground(rays, corners[3] - corners[1]);
    let shades_itself = (words[2].w & SELF_SHADOW) != 0u;

    var out = shear(rays, corners[corner_of(vertex)]);
    if (one.x * other.y > one.y * other.x) != shades_itself {
        out.position = vec4f(0.0, 0.0, 0.0, 1.0);
    }
    // Any contact with it blocks, so it stands a little above whatever lies on it.
    out.level += select(0.0, 0.1 * rays.levels_per_unit, shades_itself);
    out.words = vec4u(words[2].w & (OWNER | PENETRATES), words[3].w, 0u, 0u);
    return out;
}

@vertex
fn cutout(@builtin(vertex_index) vertex: u32) -> Sheared {
    let rays = read_rays();
    let first = SETTINGS + vertex / 6u * 5u;
    let corner = corner_of(vertex);
    let traits = sun_record(first + 4u);
    let start = halves(sun_record(first + 2u).w);
    let end = start + halves(sun_record(first + 3u).w);

    var out = shear(rays, sun_floats(first + corner).xyz);
    out.pixel = select(start, end, vec2(corner == 1u || corner == 2u, corner < 2u));
    out.region = vec4f(start + 0.5, end - 0.5);
    out.words = vec4u(traits.z, 0u, sun_record(first).w, sun_record(first + 1u).w);
    let numbers = bitcast<vec4f>(traits);
    out.cutout = vec4f(vec2f(numbers.x, numbers.y + 0.1 - rays.floor_) * rays.levels_per_unit, numbers.w, frame_uniform.atlas_side);
    return out;
}

@fragment
fn solid(in: Sheared) -> Stored {
    return store(in.level, in.words);
}

@fragment
fn silhouette(in: Sheared) -> Stored {
    frame.atlas_side = in.cutout.w;
    let alpha = atlas_nearest(in.words.zw, clamp(in.pixel, in.region.xy, in.region.zw)).a;
    if select(alpha, 1.0, in.words.z == NO_IMAGE) * in.cutout.z < 0.5 || in.level < in.cutout.y {
        discard;
    }
    // However far it is lowered, it stays above what it stands on.
    return store(max(in.level - in.cutout.x, in.cutout.y), in.words);
}
