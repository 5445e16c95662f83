fn surface(in: SurfaceInput) -> Surface {
    // The centre, the span and the iterations.
    let window = param(0);
    let inside = param(1);
    let c = window.xy + (in.uv - 0.5) * vec2f(window.z, -window.z);
    var z = c;
    var steps = 1.0;
    loop {
        if dot(z, z) > 256.0 || steps >= window.w {
            break;
        }
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        steps += 1.0;
    }
    // How far past the bound it went gives the fraction of a step, so there are no bands.
    let escape = max(steps + 1.0 - log2(log2(max(dot(z, z), 4.0))), 0.0);
    let along = fract(sqrt(escape) * 0.17) * inside.w;
    let first = u32(along);
    let color = mix(param(2u + first).rgb, param(2u + (first + 1u) % u32(inside.w)).rgb, fract(along));
    var s = textured(in);
    s.color *= select(inside.rgb, color, dot(z, z) > 4.0);
    return s;
}
