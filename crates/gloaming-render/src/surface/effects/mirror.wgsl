fn surface(in: SurfaceInput) -> Surface {
    let strength = param(0).x;
    var s = textured(in);
    s.reflected += sky_color(reflect(-in.to_eye, s.normal)) * s.color * strength * s.alpha;
    s.color *= 1.0 - strength;
    return s;
}
