// Gives the depth of the veil's pixels, as `locate_in_world` does.

@group(0) @binding(1) var places: texture_2d<u32>;

@fragment
fn veil_depth(in: Covered) -> @builtin(frag_depth) f32 {
    let screen = enter(in);
    let word = textureLoad(places, vec2i(screen), 0).x;
    let foot = picture_from_screen(screen).y - unpack_height(vec4u(word)).x;
    return select(1.0, saturate(dot(frame_uniform.depth_from_foot, vec2f(foot, 1.0))), (word & PLACED) != 0u);
}
