// The plain material. The layout is that of `CoatUniform`.

struct Coat {
    color: vec4f,
    // The last is the cutoff.
    emission: vec4f,
    // Specular, shininess, the normal map's strength, and the sign of its green.
    finish: vec4f,
    uv_axes: vec4f,
    // The last is 1 for painterly art.
    uv_offset: vec4f,
    parameters: array<vec4f, 32>,
}

@group(2) @binding(0) var<uniform> coat: Coat;

fn param(index: u32) -> vec4f {
    return coat.parameters[index];
}

// A panel's frame in its image, and how its windows are lit.
var<private> panel_region: vec4f;
var<private> panel_windows: vec4f;

// Colours are filtered as sRGB values, as sprites' are.
fn decoded(texel: vec4f) -> vec4f {
    return vec4f(linear_from_srgb(texel.rgb), texel.a);
}

fn texel_of(map: texture_2d<f32>, filtering: sampler, uv: vec2f) -> vec4f {
    if !PANEL {
        return textureSample(map, filtering, uv);
    }
    // A frame of a sheet must not take in its neighbours, however small it is drawn.
    let size = vec2f(textureDimensions(map));
    let steps = vec2f(length(dpdx(uv) * size), length(dpdy(uv) * size));
    let sides = (panel_region.zw - panel_region.xy) * size;
    let footprint = max(min(steps.x, steps.y), 0.35 * max(steps.x, steps.y));
    let level = floor(log2(max(min(footprint * 1.3, min(sides.x, sides.y)), 1.0)));
    let margin = min(vec2f(0.5 * exp2(level)), sides * 0.5) / size;
    return textureSampleLevel(map, filtering, clamp(uv, panel_region.xy + margin, panel_region.zw - margin), level);
}

fn textured(in: SurfaceInput) -> Surface {
    let color = coat.color * in.color * base_map(in.uv);
    var s = Surface(color.rgb, color.a, in.normal, vec3f(0.0), vec3f(0.0), 16.0, 1.0, vec3f(0.0));
    if HAS_NORMAL_MAP {
        let texel = normal_map(in.uv).xyz * 255.0 - 128.0;
        // For art, the rule of surfaces applies the strength.
        let tilt = texel.xy * vec2f(1.0, coat.finish.w) * select(coat.finish.z, 1.0, PANEL);
        s.normal = normalize(in.tangent * tilt.x + in.bitangent * tilt.y + in.normal * max(texel.z, 1.0));
    }
    if EMISSIVE {
        let texel = emissive_map(in.uv);
        s.emission = coat.emission.rgb * texel.rgb * texel.a;
    }
    if GLOSSY {
        let texel = specular_map(in.uv);
        s.specular = vec3f(coat.finish.x * dot(texel.rgb, vec3f(1.0 / 3.0)) * texel.a);
        s.shininess = coat.finish.y;
    }
    if HAS_WINDOW_MAP {
        let marks = window_map(in.uv);
        let lit_share = panel_windows.a * marks.a * min(marks.r, min(marks.g, marks.b));
        s.emission = mix(s.emission, panel_windows.rgb, lit_share);
        s.color *= 1.0 - lit_share;
    }
    return s;
}
