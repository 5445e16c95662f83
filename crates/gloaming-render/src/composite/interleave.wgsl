// The scene's art shows through the holes that its stencil has left in the host's picture.

// The veil's emissive light that shows, and the share of the art beneath it that does.
var<private> uncovered: vec4f;

// Premultiplied linear light.
fn interleaved(screen: vec2f) -> vec4f {
    let pixel = vec2i(screen);
    let light = occluded(read_light(art_light, screen));
    let sheen = read_sheen(art_light, screen);
    let under = lit(art, art_emissive, art_unlit, light, sheen, pixel);
    var over = Seen();
    if VEIL {
        let shaded_under = shaded;
        over = lit(veil, veil_emissive, veil_unlit, read_light(veil_light, screen), read_sheen(veil_light, screen), pixel);
        shaded = select(shaded_under, shaded, over.veil_alpha > 0.0);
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

    let linear = select(linear_from_srgb(own.rgb / max(own.a, 1e-6)) * own.a, own.rgb, LINEAR_PICTURE);
    let sum = vec4f(linear * light + sheen * (1.0 - share) + linear_from_srgb(color) * share + excess, own.a + share);
    // A multisampled hole may be a little wider than its art.
    return sum / select(1.0, sum.a, frame.background.a >= 1.0 && sum.a > 0.0);
}
