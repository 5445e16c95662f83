fn surface(in: SurfaceInput) -> Surface {
    // The blotches in a unit, the level of noise at which one begins, its blur, and the colours.
    let paint = param(0);
    var at = NOISE_TURN * in.local * paint.x + param(1).xyz;
    // Bending the place, and not adding octaves, leaves each colour its exact share.
    at += 0.13 * noise_slope(NOISE_TURN * at * 2.3).xyz;
    at += 0.05 * noise(at * 7.0);
    let blur = max(paint.z, in.pixel * paint.x * 0.8);
    var color = param(2).rgb;
    for (var layer = 1u; layer < u32(paint.w); layer++) {
        at = NOISE_TURN * at + 17.3;
        color = mix(color, param(2u + layer).rgb, smoothstep(-blur, blur, noise(at) - paint.y));
    }
    var s = textured(in);
    s.color *= color;
    return s;
}
