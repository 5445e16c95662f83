// Turns a fluid's blurred density into a body of water. It is drawn in the square patches that
// hold any, and lit at their corners. The records are those of `fluid.rs`.

@group(2) @binding(1) var field: texture_2d<f32>;

const BODY_RECORDS = 5u;
// The density at the water's edge, where that of water at rest is 1.
const SHORE = 0.4;

struct Water {
    @builtin(position) position: vec4f,
    // Where it is in the field, and how far away it is.
    @location(0) at: vec3f,
    @location(1) light: vec3f,
    // The way to the light, along the surface.
    @location(2) lean: vec2f,
    @location(3) ripples: vec4f,
    @location(4) @interpolate(flat, either) depth_scale: vec4f,
    @location(5) @interpolate(flat, either) floor_: vec3f,
    // Linear, with straight alpha.
    @location(6) @interpolate(flat, either) color: vec4f,
    // What turns the field into density and slope, and how much it ripples and shines.
    @location(7) @interpolate(flat, either) style: vec4f,
    // The pixels that a full slope east, and one north, shift what is behind it.
    @location(8) @interpolate(flat, either) bend: vec4f,
    @location(9) @interpolate(flat, either) glow: f32,
    // Its size, and where it is in the backdrop.
    @location(10) @interpolate(flat, either) viewport: vec4f,
}

@vertex
fn water_patch(@builtin(vertex_index) vertex: u32, @builtin(instance_index) address: u32) -> Water {
    enter_stage();
    let grid = floats_at(address);
    let sizes = floats_at(address + 1u);
    let cell = floats_at(address + BODY_RECORDS + vertex / 6u);
    let cells = cell.xy + square_corner(vertex % 6u) * cell.z;
    let place = grid.xyz + vec3f(cells * grid.w, 0.0);
    let pixel = pixel_at(place);

    var out: Water;
    out.position = unsorted_clip(place);
    // Art that is level with it is seen through it.
    out.at = vec3f(cells / vec2f(textureDimensions(field)), distance_of(place) - 0.1 * pixel - 0.05);
    out.light = light_at(place + vec3f(0.0, 0.0, 0.05));
    out.lean = light_lean.xy / max(dot(out.light, vec3f(1.0 / 3.0)), 1e-4) + vec2f(-0.15, 0.3);
    let waves = cells * sizes.x;
    let turns = floats_at(address + 4u) + RIPPLES_EAST * waves.x + RIPPLES_NORTH * waves.y;
    out.ripples = turns + 0.15 * sway(turns.wzxy * 0.5);
    out.depth_scale = depth_scale();
    out.floor_ = floor_plane();
    out.color = floats_at(address + 2u);
    out.style = floats_at(address + 3u);
    let screen = screen_of(place);
    out.bend = vec4f(screen_of(place + vec3f(sizes.y, 0.0, 0.0)) - screen, screen_of(place + vec3f(0.0, sizes.y, 0.0)) - screen);
    out.glow = sizes.z;
    out.viewport = vec4f(frame.size, frame.target_origin);
    return out;
}

// The turns that four waves take in a radius. `RIPPLES` in Rust.
const RIPPLES_EAST = vec4f(0.043, -0.061, 0.022, 0.087);
const RIPPLES_NORTH = vec4f(0.071, 0.052, -0.113, 0.019);

@fragment
fn water(in: Water) -> Shown {
    let texel = textureSampleLevel(field, smoothly, in.at.xy, 0.0).rgb;
    let depth = texel.r * in.style.x - SHORE;
    let inside = saturate(depth / max(length(vec2f(dpdx(depth), dpdy(depth))), 1e-5) + 0.5);
    let is_seen = opaque_distance_by(in.position.xy, in.depth_scale, in.floor_) >= in.at.z;
    let cover = select(0.0, inside, is_seen);

    // It slopes outwards by about 1 at its edge.
    let swell = sway(in.ripples) * in.style.z;
    var slope = (texel.gb - 512.0 / 1023.0) * in.style.y + vec2f(dot(swell, RIPPLES_EAST), dot(swell, RIPPLES_NORTH)) * 7.0;
    slope *= inverseSqrt(max(dot(slope, slope), 1.0));

    let toward = in.lean * inverseSqrt(dot(in.lean, in.lean) + 0.02);
    let off_glint = slope - toward * 0.62;
    let glint = saturate(1.0 - dot(off_glint, off_glint) * 7.0);
    let rim = saturate(1.0 - depth * 6.0);
    let facing = dot(slope, toward);
    let gleam = in.light * (in.style.w * (glint * glint * 0.55 + rim * rim * (0.3 + 0.22 * facing)));
    let body = in.color.rgb * (1.0 + 0.6 * in.style.w * facing);
    let emission = body * (in.glow * in.color.a);
    var light = body * in.light * in.color.a + emission + gleam;

    // What stands in front of the water is not seen through it.
    let bent = clamp(in.position.xy - transform(in.bend, slope), vec2f(0.5), in.viewport.xy - 0.5);
    let is_under = !DEPTH || opaque_distance_by(bent, in.depth_scale, in.floor_) >= in.at.z - length(in.bend) * 2.0;
    // One texel is as good as `behind`, at a quarter of the cost, and keeps pixel art crisp.
    let under = textureLoad(backdrop, vec2i(select(in.position.xy, bent, is_under) + in.viewport.zw), 0);
    light += linear_from_srgb(under.rgb) * (1.0 - in.color.a);
    return covering(light, cover, emission);
}
