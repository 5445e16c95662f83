// Draws the sky box wherever nothing else is.

const HAS_SKY = true;
const SKY_HAS_SHAPES = GENERATED_SKY;

@group(2) @binding(0) var sky_rows: texture_2d<u32>;

struct SkyFragment {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
    @location(1) @interpolate(flat, either) zenith: vec4f,
    @location(2) @interpolate(flat, either) horizon: vec4f,
    @location(3) @interpolate(flat, either) glow: vec4f,
    @location(4) @interpolate(flat, either) sun: vec4f,
    @location(5) @interpolate(flat, either) shade: vec4f,
    @location(6) @interpolate(flat, either) lit: vec4f,
    @location(7) @interpolate(flat, either) cloud: vec4f,
    @location(8) @interpolate(flat, either) level: f32,
}

fn sky_row(index: i32) -> vec4f {
    return bitcast<vec4f>(textureLoad(sky_rows, vec2i(index, 0), 0));
}

@vertex
fn far_away(@builtin(vertex_index) corner: u32) -> SkyFragment {
    enter_stage();
    let share = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0;
    return SkyFragment(
        vec4f((share * 2.0 - 1.0) * vec2f(1.0, -1.0), 1.0, 1.0),
        (stage.rays * vec3f(1.0, share * frame.size)).xyz,
        sky_row(0), sky_row(1), sky_row(2), sky_row(3), sky_row(4), sky_row(5), sky_row(6),
        // A whole level is half the work of a blend of two.
        floor(sky_level(stage.right.w)),
    );
}

@fragment
fn sky_box(in: SkyFragment) -> Shown {
    let sky = SkyColors(in.zenith, in.horizon, in.glow, in.sun, in.shade, in.lit, in.cloud);
    return dithered(covering(sky_seen(sky, normalize(in.ray), in.level), 1.0, vec3f(0.0)), in.position.xy);
}
