// What the veil does to meshes and particles.

@group(0) @binding(1) var places: texture_2d<u32>;
@group(0) @binding(2) var colors: texture_2d<f32>;
@group(0) @binding(3) var nearer_excess: texture_2d<f32>;
@group(0) @binding(4) var nearer_emitted: texture_2d<f32>;
@group(0) @binding(5) var host: texture_2d<f32>;

// As `locate_in_world` gives it. All of the veil stands or is raised, so no word of it is 0.
@fragment
fn veil_depth(in: Covered) -> @builtin(frag_depth) f32 {
    let screen = enter(in);
    let word = textureLoad(places, vec2i(screen), 0).x;
    let foot = picture_from_screen(screen).y - unpack_height(vec4u(word)).x;
    return select(1.0, saturate(dot(frame_uniform.depth_from_foot, vec2f(foot, 1.0))), word != 0u);
}

struct VeiledLight {
    @location(0) excess: vec4f,
    @location(1) emitted: vec4f,
}

// To blend over the layers: on the veil's share of a pixel, only what is nearer shows.
@fragment
fn veiled_light(in: Covered) -> VeiledLight {
    let screen = enter(in);
    let pixel = vec2i(screen);
    var share = textureLoad(colors, pixel, 0).a;
    if INTERLEAVED {
        // It shows only through the hole in the host's picture, unless it cuts its own.
        let own = saturate(textureLoad(host, vec2i(screen + frame.target_origin), 0).a);
        share = min(share, 1.0 - own * (1.0 - frame_uniform.over_host));
    }
    return VeiledLight(
        vec4f(textureLoad(nearer_excess, pixel, 0).rgb, 1.0) * share,
        vec4f(textureLoad(nearer_emitted, pixel, 0).rgb, 1.0) * share,
    );
}
