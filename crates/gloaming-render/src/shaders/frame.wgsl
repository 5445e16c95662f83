// What every pass shares. The layout is that of `FrameUniform`.

struct Frame {
    // Each 2×2 matrix is its two columns. The picture is measured from the view's centre.
    screen_from_picture: vec4f,
    picture_from_screen: vec4f,
    // Premultiplied sRGB.
    background: vec4f,
    ambient: vec3f,
    north_per_up: f32,
    size: vec2f,
    target_origin: vec2f,
    // Where the view's centre lies on the art's grid, and on the screen's, modulo 64.
    grid_phase: vec2f,
    dither_phase: vec2f,
    // Maps how far up the picture a point's foot is to its depth.
    depth_from_foot: vec2f,
    // Screen pixels for each pixel of the light map, and picture units for each.
    light_step: f32,
    light_pixel: f32,
    bands: f32,
    band_dither: f32,
    tiles_across: f32,
    atlas_side: f32,
    // The roots of the painterly shade and light, as bytes.
    painterly: vec4u,
    // 1 if the art lies over the host's picture, which has no holes for it.
    over_host: f32,
}

@group(0) @binding(0) var<uniform> frame_uniform: Frame;

// Fragments take the frame from their vertices. A software rasteriser reads a uniform anew for
// each pixel, at twenty times the cost.
var<private> frame: Frame;

fn transform(matrix: vec4f, point: vec2f) -> vec2f {
    return matrix.xy * point.x + matrix.zw * point.y;
}

fn picture_from_screen(screen: vec2f) -> vec2f {
    return transform(frame.picture_from_screen, screen - frame.size * 0.5);
}

struct Covered {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) picture_from_screen: vec4f,
    @location(1) @interpolate(flat, either) background: vec4f,
    @location(2) @interpolate(flat, either) ambient: vec4f,
    @location(3) @interpolate(flat, either) viewport: vec4f,
    @location(4) @interpolate(flat, either) phases: vec4f,
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) sizes: vec2f,
    @location(7) @interpolate(flat, either) painterly: vec4u,
}

// One triangle that covers the viewport.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Covered {
    frame = frame_uniform;
    return Covered(
        vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0),
        frame.picture_from_screen,
        frame.background,
        vec4f(frame.ambient, frame.north_per_up),
        vec4f(frame.size, frame.target_origin),
        vec4f(frame.grid_phase, frame.dither_phase),
        vec4f(frame.light_step, frame.light_pixel, frame.bands, frame.band_dither),
        vec2f(frame.tiles_across, frame.atlas_side),
        frame.painterly,
    );
}

// Sets `frame`, and gives the fragment's position.
fn enter(in: Covered) -> vec2f {
    frame = Frame(
        vec4f(), in.picture_from_screen, in.background, in.ambient.rgb, in.ambient.a,
        in.viewport.xy, in.viewport.zw, in.phases.xy, in.phases.zw, vec2f(),
        in.light.x, in.light.y, in.light.z, in.light.w, in.sizes.x, in.sizes.y, in.painterly, 0.0,
    );
    return in.position.xy;
}

// Polynomials for sRGB's powers, within 0.06 of a level. They hold from 0 to 1. Their terms
// are grouped so that few steps wait for one another.
fn linear_from_srgb(c: vec3f) -> vec3f {
    let square = c * c;
    let curve = (-0.11679453 * square + (0.52652088 * c + 0.56036484)) * square + (0.028405765 * c + 0.0010461832);
    return select(curve, c * (1.0 / 12.92), c <= vec3f(0.04045));
}

fn srgb_from_linear(light: vec3f) -> vec3f {
    let square = sqrt(light);
    let t = sqrt(square);
    let curve = (0.19613223 - 0.33550788 * square) * t + ((0.081331637 * light - 0.064610962) + 1.1226893 * square);
    return select(curve, light * 12.92, light <= vec3f(0.0031308));
}
