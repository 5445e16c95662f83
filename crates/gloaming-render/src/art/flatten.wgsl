// What a host has drawn over the scene's art does not take that art's place or normals, and what it
// has drawn over meshes and particles hides them.

@group(0) @binding(1) var host: texture_2d<f32>;

@fragment
fn flatten(in: Covered) -> @location(0) vec4u {
    let screen = enter(in);
    if textureLoad(host, vec2i(screen + frame.target_origin), 0).a < 254.5 / 255.0 {
        discard;
    }
    return vec4u();
}

@fragment
fn opacity(in: Covered) -> @location(0) vec4f {
    let screen = enter(in);
    return vec4f(saturate(textureLoad(host, vec2i(screen + frame.target_origin), 0).a));
}
