// Rectangles over the picture: a glyph's texels, or a panel with round corners.

@group(0) @binding(0) var glyphs: texture_2d<f32>;

struct Quad {
    // Two opposite corners, in clip space.
    @location(0) corners: vec4f,
    // A glyph's size in texels and its first one, or a panel's size in pixels and its radius.
    @location(1) shape: vec4f,
    @location(2) color: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, quad: Quad) -> Point {
    let share = vec2f(vec2u(index & 1u, index >> 1u));
    let clip = mix(quad.corners.xy, quad.corners.zw, share);
    return Point(vec4f(clip, 0.0, 1.0), share * quad.shape.xy, quad.shape, quad.color);
}

@fragment
fn glyph(in: Point) -> @location(0) vec4f {
    return in.color * textureLoad(glyphs, vec2i(in.shape.zw + in.within), 0).r;
}

// The quad is half a pixel larger all round than the panel, to hold its soft edge.
@fragment
fn panel(in: Point) -> @location(0) vec4f {
    let half = in.shape.xy / 2.0;
    let past = abs(in.within - half) - (half - 0.5) + in.shape.z;
    let distance = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - in.shape.z;
    return in.color * saturate(0.5 - distance);
}
