// Gives the meshes' pass the depth of the art. `backdrop` holds the art's colours.

@vertex
fn whole(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

struct Imported {
    @location(0) color: vec4f,
    @location(1) excess: vec4f,
    @location(2) emitted: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Art on the ground has no depth of its own, but hides what is under it.
@fragment
fn art_depth(@builtin(position) position: vec4f) -> Imported {
    enter_stage();
    let screen = screen_at(position);
    var depth = depth_at(screen);
    if BURIES {
        let under = picture_from_screen(screen).y + 0.05 + 0.03 * stage.right.w;
        let is_ground = HOSTED || textureLoad(backdrop, vec2i(screen), 0).a >= 0.5;
        depth = select(depth, saturate(dot(frame.depth_from_foot, vec2f(under, 1.0))), is_ground && depth >= 1.0);
    }
    return Imported(vec4f(), vec4f(), vec4f(), depth);
}
