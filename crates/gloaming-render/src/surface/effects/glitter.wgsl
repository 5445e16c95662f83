var<private> flake_normal: vec3f;
var<private> flake_color: vec3f;

fn surface(in: SurfaceInput) -> Surface {
    let flash = param(0);
    // Flakes that are too small to see give way to fewer and larger ones.
    let coarseness = max(ceil(log2(in.pixel * flash.w * 1.2)), 0.0);
    var at = NOISE_TURN * in.local * flash.w * exp2(-coarseness);
    at += 0.6 * noise(at * 0.7);
    let chance = random(at);
    let from_middle = length(fract(at) - 0.5);
    var s = textured(in);
    flake_normal = normalize(s.normal + along_surface(chance.xyz, s.normal) * (0.1 + 0.9 * abs(chance.w)) * param(1).x);
    flake_color = flash.rgb * smoothstep(0.62, 0.35, from_middle);
    s.color *= 1.0 + 0.4 * chance.w;
    return s;
}

fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    let off = 1.0 - dot(flake_normal, unit_or_zero(toward + in.to_eye));
    let flash = saturate(1.0 - off * 60.0);
    return diffuse(s, toward) + highlight(s, in, toward)
        + flake_color * flash * flash * flash * saturate(4.0 * dot(s.normal, toward));
}
