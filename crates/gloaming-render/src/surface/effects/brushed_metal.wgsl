var<private> scratch: vec3f;

fn surface(in: SurfaceInput) -> Surface {
    let axis = param(0);
    // 1 for rings or 0 for lines, and how much the scratches show.
    let brush = param(1);
    let height = dot(in.local, axis.xyz);
    let spoke = in.local - axis.xyz * height;
    let radius = length(spoke);
    // A scratch runs where these stay the same: both for rings, and the spoke for lines.
    let across = select(spoke, vec3f(radius, height, 0.0), brush.x > 0.5) * axis.w;
    let ring = gradient_of(radius, in) * -dot(in.local_normal, axis.xyz)
        + gradient_of(height, in) * dot(in.local_normal, unit_or_zero(spoke));
    var s = textured(in);
    let strand = select(gradient_of(height, in), cross(in.normal, ring), brush.x > 0.5);
    scratch = unit_or_zero(along_surface(strand, s.normal));

    let cycles = in.pixel * axis.w * 0.4;
    let marks = noise(across) * resolved(cycles) + 0.7 * noise(across * 0.23 + 9.0) * resolved(cycles * 0.23);
    // Lines have no way to run on a face that their axis goes through.
    let bright = 1.0 + brush.y * marks * saturate(4.0 * dot(strand, strand));
    s.specular *= mix(s.color, vec3f(1.0), 0.5) * bright;
    // Metal owes its colour to what is round it, which the scratches smear out.
    s.reflected += 0.25 * s.color * bright * s.alpha * sky_at(reflect(-in.to_eye, s.normal), 99.0);
    s.color *= 0.4 * mix(1.0, bright, 0.6);
    return s;
}

fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    return diffuse(s, toward) + strand_highlight(s, in, toward, scratch);
}
