// The camera and the frame, for all that is lit as it is drawn. Places are measured from the ground
// at the view's centre. The layout is that of `StageUniform`.

struct Stage {
    clip_from_view: mat4x4f,
    // With a w of 0, the direction to the viewer.
    eye: vec4f,
    away: vec4f,
    // Their last words are the units in a pixel (in perspective, one unit off), and the time.
    right: vec4f,
    up: vec4f,
    // The ray through the screen's corner, and what a pixel right and a pixel down add to it.
    rays: mat3x4f,
    depth_scale: vec4f,
    floor_plane: vec4f,
    // Where the view's centre is in the world, and where the pass's first pixel is on the screen.
    origins: vec4f,
    // The middle of the lamps' grid, its tiles a unit, and where `extra` records start.
    grid: vec4f,
    // Its columns and rows, how far light is lifted towards the viewer, and the scale of nearness.
    tiles: vec4f,
    sun_direction: vec4f,
    sun_color: vec4f,
    // The sheared ground and the heights that each of the two nearer sun maps holds.
    cascades: mat2x4f,
    cascade_heights: vec4f,
}

@group(1) @binding(0) var<uniform> stage: Stage;
@group(1) @binding(1) var sky_map: texture_cube<f32>;
@group(1) @binding(2) var sky_sampler: sampler;
@group(0) @binding(4) var opaque_depth: texture_2d<f32>;
@group(0) @binding(10) var depth_sampler: sampler;
@group(0) @binding(5) var backdrop: texture_2d<f32>;

const FAR_AWAY = 1e9;

fn enter_stage() {
    frame = frame_uniform;
}

// One of the frame's records that follow the lamps' lists.
fn extra(address: u32) -> vec4f {
    return floats(u32(stage.grid.w) + address);
}

fn time() -> f32 {
    return stage.up.w;
}

fn view_origin() -> vec3f {
    return vec3f(stage.origins.xy, 0.0);
}

fn ambient() -> vec3f {
    return frame_uniform.ambient;
}

fn sun_direction() -> vec3f {
    return stage.sun_direction.xyz;
}

fn sun_color() -> vec3f {
    return stage.sun_color.rgb;
}

fn to_eye(place: vec3f) -> vec3f {
    return normalize(stage.eye.xyz - place * stage.eye.w);
}

fn clip_of(place: vec3f) -> vec4f {
    return stage.clip_from_view * vec4f(place, 1.0);
}

fn screen_of(place: vec3f) -> vec2f {
    let clip = clip_of(place);
    return (clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5) * frame_uniform.size;
}

// The pixel of the viewport that a fragment is.
fn screen_at(position: vec4f) -> vec2f {
    return position.xy + stage.origins.zw;
}

// In units along the view. Only differences at one pixel have a meaning under the flat cameras.
fn distance_of(place: vec3f) -> f32 {
    return dot(stage.away, vec4f(place, 1.0));
}

// How many units a pixel spans there.
fn pixel_at(place: vec3f) -> f32 {
    return stage.right.w * select(1.0, max(distance_of(place), 1e-3), IN_PERSPECTIVE);
}

fn billboard_right() -> vec3f {
    return stage.right.xyz;
}

fn billboard_up() -> vec3f {
    return stage.up.xyz;
}

fn depth_scale() -> vec4f {
    return stage.depth_scale;
}

fn floor_plane() -> vec3f {
    return stage.floor_plane.xyz;
}

fn depth_at(screen: vec2f) -> f32 {
    if !DEPTH {
        return 1.0;
    }
    // WebGL2 reads a depth as 0 unless its sampler does not filter, and wgpu gives a texture only
    // the sampler that some line names with it.
    if false {
        return textureSampleLevel(opaque_depth, depth_sampler, screen, 0.0).x;
    }
    return textureLoad(opaque_depth, vec2i(screen), 0).x;
}

// The `distance_of` the art or opaque mesh at a pixel.
fn opaque_distance(screen: vec2f) -> f32 {
    return opaque_distance_by(clamp(screen, vec2f(0.0), frame_uniform.size - 0.5), depth_scale(), floor_plane());
}

fn opaque_distance_by(screen: vec2f, scale: vec4f, floor_: vec3f) -> f32 {
    let depth = depth_at(screen);
    let distance = (depth * scale.x + scale.y) / (depth * scale.z + scale.w);
    let found = select(select(distance, -FAR_AWAY, depth <= 0.0), FAR_AWAY, depth >= 1.0);
    return min(found, dot(floor_, vec3f(screen, 1.0)));
}

// The light of the art, opaque meshes and sky at a pixel.
fn behind(screen: vec2f) -> vec3f {
    let within = clamp(screen, vec2f(0.5), frame_uniform.size - 0.5) + frame_uniform.target_origin;
    let at = within / vec2f(textureDimensions(backdrop));
    return linear_from_srgb(textureSampleLevel(backdrop, smoothly, at, 0.0).rgb);
}

// All are premultiplied: sRGB values, the linear light that was clipped off them, and what is emitted.
struct Shown {
    @location(0) color: vec4f,
    @location(1) excess: vec4f,
    @location(2) emitted: vec4f,
}

// `light` includes the `emission`, which only says how much of it blooms.
fn covering(light: vec3f, alpha: f32, emission: vec3f) -> Shown {
    let shown = saturate(light);
    return Shown(
        vec4f(srgb_from_linear(shown), 1.0) * alpha,
        vec4f(max(light - shown, vec3f(0.0)) / EXCESS_RANGE, 1.0) * alpha,
        vec4f(emission / EMITTED_RANGE, 1.0) * alpha,
    );
}

// For what is opaque. Rounding by noise leaves no rings, and keeps a colour that is already exact.
fn dithered(shown: Shown, screen: vec2f) -> Shown {
    let noise = fract(dot(fract(screen / 64.0), vec2f(0.7548777, 0.5698403) * 64.0));
    let color = floor(shown.color.rgb * 255.0 + 0.2 + 0.6 * noise) * (1.0 / 255.0);
    return Shown(vec4f(color, 1.0), shown.excess, shown.emitted);
}

fn adding(light: vec3f) -> Shown {
    let shown = covering(light, 1.0, light);
    return Shown(vec4f(shown.color.rgb, 0.0), vec4f(shown.excess.rgb, 0.0), vec4f(shown.emitted.rgb, 0.0));
}
