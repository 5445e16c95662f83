// Lays meshes and particles over the art, in the last pass. The layers are those of `Shown`.

// What is solid, what is clear, and the part of that which is nearer than the veil.
@group(0) @binding(17) var mesh_layers: texture_2d_array<f32>;
@group(0) @binding(18) var excess_layer: texture_2d<f32>;
// The pass that reads this has no use for `merged`, and a stage may bind only sixteen textures.
@group(0) @binding(13) var emitted_layer: texture_2d<f32>;

const LAYERS = SOLID_LAYER || CLEAR_LAYER;

fn laid_over(under: Seen, layer: vec4f) -> Seen {
    var seen = under;
    let rgb = min(layer.rgb + under.color.rgb * (1.0 - layer.a), vec3f(1.0));
    // Light that is only added needs some opacity to show in.
    seen.color = vec4f(rgb, max(layer.a + under.color.a * (1.0 - layer.a), peak(rgb)));
    seen.excess *= 1.0 - layer.a;
    seen.veil_emissive *= 1.0 - layer.a;
    seen.veil_alpha = layer.a + under.veil_alpha * (1.0 - layer.a);
    return seen;
}

fn with_solid_layer(under: Seen, pixel: vec2i) -> Seen {
    if !SOLID_LAYER {
        return under;
    }
    var layer = textureLoad(mesh_layers, pixel, 0, 0);
    if OCCLUSION {
        // Its ambient and direct light are mixed by now, and are taken to be equal.
        layer = vec4f(layer.rgb * sqrt(1.0 - occlusion * (0.5 + 0.5 * post.curve.w)), layer.a);
    }
    return laid_over(under, layer);
}

fn with_clear_layer(under: Seen, pixel: vec2i) -> Seen {
    if !CLEAR_LAYER {
        return under;
    }
    return laid_over(under, textureLoad(mesh_layers, pixel, 1, 0));
}

// What is nearer is under the veil already, so it is laid over the veil's own share alone.
fn with_nearer_layer(veil: Seen, pixel: vec2i) -> Seen {
    var seen = veil;
    if CLEAR_LAYER {
        let nearer = textureLoad(mesh_layers, pixel, 2, 0);
        let rgb = nearer.rgb * veil.color.a + veil.color.rgb * (1.0 - nearer.a);
        seen.color = vec4f(rgb, veil.color.a);
        seen.excess *= 1.0 - nearer.a;
        seen.veil_emissive *= 1.0 - nearer.a;
    }
    return seen;
}

fn with_excess_layer(under: Seen, pixel: vec2i) -> Seen {
    var seen = under;
    if EXCESS_LAYER {
        seen.excess += textureLoad(excess_layer, pixel, 0).rgb * (EXCESS_RANGE * select(post.cube_offset.w, 1.0, FINE_TARGET || !EFFECTS));
    }
    return seen;
}

// Both layers over linear light, which is left exactly as it is where they are clear.
fn with_layers(light: vec4f, pixel: vec2i) -> vec4f {
    if !LAYERS {
        return light;
    }
    let under = Seen(vec4f(clipped(max(light.rgb, vec3f(0.0))), light.a), above(light.rgb, 1.0), 0.0, vec3f(0.0));
    let seen = with_excess_layer(with_clear_layer(with_solid_layer(under, pixel), pixel), pixel);
    let is_same = all(seen.color.rgb == under.color.rgb) && all(seen.excess == under.excess) && seen.veil_alpha == 0.0;
    return select(vec4f(linear_from_srgb(seen.color.rgb) + seen.excess, seen.color.a), light, is_same);
}

// The mean of the light that the layers emit in a cell.
fn emitted_in_cell(first: vec2i) -> vec3f {
    if !LAYERS {
        return vec3f(0.0);
    }
    let near = (vec2f(first) + 1.0) / frame.size;
    let far = (vec2f(first) + 3.0) / frame.size;
    let sum = textureSampleLevel(emitted_layer, smoothly, near, 0.0) + textureSampleLevel(emitted_layer, smoothly, far, 0.0)
        + textureSampleLevel(emitted_layer, smoothly, vec2f(near.x, far.y), 0.0) + textureSampleLevel(emitted_layer, smoothly, vec2f(far.x, near.y), 0.0);
    return sum.rgb * (EMITTED_RANGE / 4.0);
}
