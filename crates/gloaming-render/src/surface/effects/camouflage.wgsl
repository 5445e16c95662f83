fn surface(in: SurfaceInput) -> Surface {
    // The cells in a unit, a line's width and the noise.
    let grid = param(2);
    let at = in.local * grid.x;
    let bent = NOISE_TURN * at * 0.9;
    let warp = vec3f(noise(bent), noise(bent + 31.4), noise(bent - 17.7));
    let cells = at + grid.z * (warp + 0.12 * noise_slope(bent * 2.7).xyz) * 0.6;
    let blur = max(fwidth(cells), vec3f(1e-4));
    let sharp = saturate((0.5 * grid.y - abs(fract(cells + 0.5) - 0.5)) / blur + 0.5);
    // Planes that lie along the surface would paint all of it.
    let crossing = 1.0 - smoothstep(vec3f(0.75), vec3f(0.85), abs(normalize(in.local_normal)));
    let gaps = 1.0 - mix(sharp, vec3f(grid.y), saturate(2.0 * blur - 0.5)) * crossing;
    let line = param(0);
    let fill = param(1);
    let color = mix(vec4f(line.rgb * line.a, line.a), vec4f(fill.rgb * fill.a, fill.a), gaps.x * gaps.y * gaps.z);
    var s = textured(in);
    s.color *= color.rgb / max(color.a, 1e-4);
    s.alpha *= color.a;
    return s;
}
