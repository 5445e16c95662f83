fn surface(in: SurfaceInput) -> Surface {
    let light = param(0);
    let dark = param(1);
    let axis = param(2).xyz;
    let at = (in.local - param(3).xyz) * light.w;
    let across = along_surface(at, axis);
    let along = at - across;
    let cycles = in.pixel * light.w;

    let sweep = noise(NOISE_TURN * (across * 0.22 + along * 0.06) + 3.7);
    let wobble = noise(NOISE_TURN * (across * 0.9 + along * 0.2) + 11.3);
    let fibres = noise(NOISE_TURN * (across * 7.0 + along * 0.3)) * resolved(cycles * 3.0);
    let rings = length(across) + dark.w * (1.1 * sweep + 0.22 * wobble + 0.04 * fibres);

    // A ring darkens slowly through the year, and the next begins at once.
    let year = fract(rings);
    let width = fwidth(rings);
    let late = year * year * (1.0 - smoothstep(0.85 - min(width, 0.5), 1.0, year));
    let tone = mix(0.3, 1.25 * late, resolved(width)) + min(dark.w, 1.0) * (0.16 * fibres + 0.12 * sweep);
    var s = textured(in);
    s.color *= mix(light.rgb, dark.rgb, saturate(tone));
    return s;
}
