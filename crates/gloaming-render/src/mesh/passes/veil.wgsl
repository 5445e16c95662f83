// What the veil does to meshes and particles.

@group(0) @binding(1) var places: texture_2d<u32>;
@group(0) @binding(2) var colors: texture_2d<f32>;
@group(0) @binding(3) var nearer_excess: texture_2d<f32>;
@group(0) @binding(4) var nearer_emitted: texture_2d<f32>;

// As `locate_in_world` gives it.
@fragment
fn veil_depth(in: Covered) -> @builtin(frag_depth) f32 {
    let screen = enter(in);
    let word = textureLoad(places, vec2i(screen), 0).x;
    let foot = picture_from_screen(screen).y - unpack_height(vec4u(word)).x;
    return select(1.0, saturate(dot(frame_uniform.depth_from_foot, vec2f(foot, 1.0))), (word & PLACED) != 0u);
}

struct VeiledLight {
    @location(0) excess: vec4f,
    @location(1) emitted: vec4f,
}

// To blend over the layers: on the veil's share of a pixel, only what is nearer shows.
@fragment
fn veiled_light(in: Covered) -> VeiledLight {
    let pixel = vec2i(in.position.xy);
    let share = textureLoad(colors, pixel, 0).a;
    return VeiledLight(
        vec4f(textureLoad(nearer_excess, pixel, 0).rgb, 1.0) * share,
        vec4f(textureLoad(nearer_emitted, pixel, 0).rgb, 1.0) * share,
    );
}
