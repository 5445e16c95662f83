// Dark rock, with cracks that glow and drift.
fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    let size = param(0).x;
    let rock = noise_slope(NOISE_TURN * in.local / size + vec3f(0.0, 0.0, 0.1 * in.time));
    let grit = noise_slope(in.local / size * 4.0);
    let crack = 1.0 - smoothstep(0.0, 0.16, abs(rock.w + 0.12 * grit.w));
    s.color = vec3f(0.1, 0.085, 0.08) * (1.0 - crack);
    s.normal = normalize(s.normal - along_surface(0.4 * sign(rock.w) * rock.xyz + 0.2 * grit.xyz, s.normal));
    s.emission = vec3f(2.0, 0.45, 0.04) * crack * crack;
    return s;
}
