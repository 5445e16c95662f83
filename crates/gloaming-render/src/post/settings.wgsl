// The layout is that of `Settings`.

struct Post {
    // The tone map is c (x c + y) / (c (z c + w) + curve.x), and then a shoulder from curve.y.
    ratio: vec4f,
    // Those two, the exposure, and the share of direct light that occlusion dims.
    curve: vec4f,
    // From a colour to its place in the LUT's cube. The first w is the grade's strength. The second
    // is 0 while bloom and tone map are both off, so that their code leaves clipped light out.
    cube_scale: vec4f,
    cube_offset: vec4f,
    // The pixels that the reduced textures span, and the side of their largest cell.
    cells: vec4f,
    // Threshold, emissive share and intensity.
    bloom: vec4f,
    // Strength, radius in pixels, units for each pixel, and 1 if the camera shows heights.
    occlusion: vec4f,
}

@group(0) @binding(1) var<uniform> post_uniform: Post;

var<private> post: Post;

// Pixels along a side of the smallest cell.
const CELL = 4;
// The light that a texture on its way to being bloom holds as 1.
const BLOOM_RANGE = 2.0;

// How far before the view the reduced textures start. Their cells are fixed to the world, so that
// nothing crawls as the camera pans.
fn cell_phase() -> vec2f {
    return frame.dither_phase - floor(frame.dither_phase / post.cells.z) * post.cells.z;
}

fn first_pixel_of(cell: vec2f) -> vec2i {
    return vec2i(cell) * CELL - vec2i(cell_phase());
}

// What lies beyond the view is taken to mirror it.
fn mirrored(pixel: vec2i) -> vec2i {
    let last = vec2i(frame.size) - 1;
    return max(last - abs(last - abs(pixel)), vec2i(0));
}

// `max(color - level, 0)` without its care for NaN, which triples its cost in software.
fn above(color: vec3f, level: f32) -> vec3f {
    return select(vec3f(0.0), color - level, color > vec3f(level));
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}
