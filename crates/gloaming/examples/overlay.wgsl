// The host's own shaders. They know nothing of Gloaming.

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index / 2u) * 4.0 - 1.0, f32(index % 2u) * 4.0 - 1.0, 0.0, 1.0);
}

// A paved floor, and a round pillar in the middle of each 160×180 pixels.
@fragment
fn courtyard(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let paving = (pixel.xy + vec2f(floor(pixel.y / 20.0) * 20.0, 0.0)) / vec2f(40.0, 20.0);
    let wear = fract(sin(dot(floor(paving), vec2f(12.9, 78.2))) * 437.5);
    let is_joint = any(fract(paving) * vec2f(40.0, 20.0) < vec2f(2.0));
    let paved = vec3f(0.80, 0.76, 0.68) * select(0.85 + 0.15 * wear, 0.6, is_joint);

    let from_pillar = length(pixel.xy % vec2f(160.0, 180.0) - vec2f(80.0, 90.0));
    let pillar = mix(vec3f(0.95, 0.92, 0.85), vec3f(0.5, 0.42, 0.36), saturate(from_pillar - 14.0));
    return vec4f(mix(pillar, paved, saturate(from_pillar - 17.5)), 1.0);
}

@group(0) @binding(0) var light_map: texture_2d<f32>;

// Shows the linear light under the courtyard, roughly as sRGB.
@fragment
fn show_light(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = textureLoad(light_map, vec2u(pixel.xy) % textureDimensions(light_map), 0).rgb;
    return vec4f(pow(light, vec3f(1.0 / 2.2)), 1.0);
}
