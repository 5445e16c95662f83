// The scene's art shows through the holes that its stencil has left in the host's picture.

// The veil's emissive light that shows, and the share of the art beneath it that does.
var<private> uncovered: vec4f;

// The veil's own linear light, and its share of the pixel.
var<private> veiling: vec4f;

// The art and the picture, with the meshes' layers over them but under the veil. That is mixed in
// linear light, as the host's holes are, where `layered` mixes sRGB values.
fn interleaved_with_layers(screen: vec2f) -> vec4f {
    let pixel = vec2i(screen);
    let sum = interleaved(screen);
    if VEIL && LAYERS {
        let left = max(1.0 - veiling.a, 1e-3);
        let under = with_layers((sum - vec4f(veiling.rgb, 1.0) * veiling.a) / left, pixel);
        var over = veiling.rgb;
        if CLEAR_LAYER {
            let seen = with_nearer_layer(Seen(vec4f(clipped(over), 1.0), above(over, 1.0), 1.0, vec3f(0.0)), pixel);
            over = linear_from_srgb(min(seen.color.rgb, vec3f(1.0))) + seen.excess;
        }
        // The veil has dimmed the layers' excess already, so all of that shows.
        return under * left + vec4f(over + with_excess_layer(Seen(), pixel).excess, 1.0) * veiling.a;
    }
    return with_layers(sum, pixel);
}

// Premultiplied linear light.
fn interleaved(screen: vec2f) -> vec4f {
    let pixel = vec2i(screen);
    let light = occluded(read_light(art_light, screen));
    let sheen = read_sheen(art_light, screen);
    let under = lit(art, art_emissive, art_unlit, light, sheen, pixel);
    var over = Seen();
    if VEIL {
        over = lit_veil(screen);
    }

    // Art that is over all of the picture cuts its own hole.
    let cut = frame.over_host * mix(under.color.a, 1.0, over.color.a);
    let own = textureLoad(host, vec2i(screen + frame.target_origin), 0) * (1.0 - cut);

    // The hole is filled from the top down.
    let hole = 1.0 - saturate(own.a);
    let top = min(hole, over.color.a);
    let shares = vec2f(top, min(hole - top, under.color.a * (1.0 - over.color.a)));
    let scales = shares / max(vec2f(over.color.a, under.color.a), vec2f(1e-6));
    let share = shares.x + shares.y;
    let color = (over.color.rgb * scales.x + under.color.rgb * scales.y) / max(share, 1e-6);
    let excess = over.excess * scales.x + under.excess * scales.y;
    uncovered = vec4f(over.veil_emissive * scales.x, scales.y);
    let straighten = 1.0 / max(over.color.a, 1e-6);
    veiling = vec4f(linear_from_srgb(over.color.rgb * straighten) + over.excess * straighten, top);

    let linear = select(linear_from_srgb(own.rgb / max(own.a, 1e-6)) * own.a, own.rgb, LINEAR_PICTURE);
    let sum = vec4f(linear * light + sheen * (1.0 - share) + linear_from_srgb(color) * share + excess, own.a + share);
    // A multisampled hole may be a little wider than its art.
    return sum / select(1.0, sum.a, frame.background.a >= 1.0 && sum.a > 0.0);
}
