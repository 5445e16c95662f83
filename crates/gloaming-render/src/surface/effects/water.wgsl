// The gradient and the height of three trains of waves, which drift and change as they go.
fn water_waves(in: SurfaceInput, inverse_size: f32, drift: vec3f) -> vec4f {
    let at = (in.position + view_origin()) * inverse_size;
    let cycles = in.pixel * inverse_size;
    let first = noise_slope(NOISE_TURN * (at - drift));
    let second = noise_slope((at - drift * vec3f(0.4, -0.5, -0.7) + 0.1 * first.w) * 2.1 * NOISE_TURN);
    let third = noise_slope((at - drift * vec3f(-0.3, 0.8, 0.5) + 0.1 * second.w) * 4.3);
    return vec4f(first.xyz * NOISE_TURN, first.w) * 0.5 * resolved(cycles)
        + vec4f(NOISE_TURN * second.xyz, second.w) * 0.35 * resolved(cycles * 1.5)
        + third * 0.2 * resolved(cycles * 3.0);
}

fn surface(in: SurfaceInput) -> Surface {
    let body = param(0);
    let drift = param(1);
    // How steep the waves are, the refractive index, the refraction and the shore.
    let water = param(2);
    var s = textured(in);
    let waves = water_waves(in, drift.w, drift.xyz) * water.x;
    let tilt = along_surface(waves.xyz, s.normal);
    let level = s.normal;
    s.normal = normalize(s.normal - tilt);

    let near = distance_of(in.position);
    var cover = s.alpha;
    var deep = 1.0;
    if HAS_SHORE {
        let depth = (opaque_distance(in.screen) - near) * dot(level, in.to_eye) / water.w;
        deep = saturate(depth);
        cover *= saturate(depth * 6.0);
    }
    let cosine = clamp(dot(s.normal, in.to_eye), 0.02, 1.0);
    let mirrored = fresnel(cosine, water.y);
    // A slanting view passes through more of it.
    let path = inverseSqrt(1.0 - (1.0 - cosine * cosine) / (water.y * water.y));
    let passes = pow(max(1.0 - body.a, 1e-6), path * deep);
    let clear = (1.0 - mirrored) * passes;

    // What a wave would reflect from below the level, the next wave hides. Ripples too
    // small to draw blur the rest.
    var bounce = reflect(-in.to_eye, s.normal);
    bounce -= 2.0 * level * min(dot(bounce, level), 0.0);
    s.reflected += sky_at(bounce, 2.0 + sky_level(length(fwidth(bounce)) * 0.25)) * mirrored * cover;
    // Crests scatter more light, and gather it in bright lines.
    let net = 1.0 - saturate(abs(waves.w) / max(water.x, 1e-3) * 7.0);
    let scattered = body.rgb * (1.0 + 1.2 * waves.w) + 0.5 * sqrt(body.rgb) * water.x * net * net * net;
    s.color *= max(scattered, vec3f(0.0)) * (1.0 - mirrored - clear);
    s.specular *= cover;
    s.alpha = cover;
    if REFRACTS {
        let shifted = screen_of(in.position + tilt * water.z * deep * cover);
        let is_under = opaque_distance(shifted) >= distance_of(in.position + tilt * water.z) - water.z;
        // It dims the bed least in its own hue.
        let hue = (body.rgb + 1e-4) / (max(body.r, max(body.g, body.b)) + 1e-4);
        s.reflected += behind(select(in.screen, shifted, is_under)) * mix(hue, vec3f(1.0), passes * passes) * clear * cover;
    } else {
        s.color /= max(1.0 - clear, 1e-4);
        s.alpha *= 1.0 - clear;
    }
    return s;
}

fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    glints = highlight(s, in, toward);
    return diffuse(s, toward);
}
