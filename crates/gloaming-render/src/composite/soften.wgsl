// Turns a light map of reduced size into textures that can be blurred and filtered.

@group(0) @binding(1) var packed: WordLayers;

struct Roots {
    @location(0) light: vec4f,
    @location(1) sheen: vec4f,
}

@fragment
fn unpack(in: Covered) -> Roots {
    let position = enter(in);
    var roots = Roots(vec4f(root_at(packed, vec2u(position), 0u) * SOFT_CODE, 1.0), vec4f());
    if SHEEN {
        roots.sheen = vec4f(root_at(packed, vec2u(position), 1u) * SOFT_CODE, 1.0);
    }
    return roots;
}
