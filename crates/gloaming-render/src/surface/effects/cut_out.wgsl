fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    let uv = inset(in.uv, 0.5 / vec2f(textureDimensions(extra_0)));
    s.alpha *= step(param(0).x, mask_level(extra_map_0(uv)));
    return s;
}
