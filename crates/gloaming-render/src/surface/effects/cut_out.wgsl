fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    s.alpha *= step(param(0).x, mask_level(extra_map_0(inset(in.uv, extra_0))));
    return s;
}
