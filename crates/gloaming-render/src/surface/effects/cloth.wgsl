// From 0 at the pinned edge to 1 at the free one, and from 0 to 1 along those.
fn cloth_place(uv: vec2f) -> vec2f {
    let pin = param(1);
    return vec2f(dot(pin.xy, uv) + pin.z, dot(abs(pin.yx), uv));
}

// How far the cloth is pushed along its normal, after how that grows along each of the two.
fn cloth_wave(at: vec2f) -> vec3f {
    // The amplitude, the radians along it, and the phase.
    let wave = param(0);
    let rates = mat2x2f(wave.y, 1.9 * wave.y, 1.3, -3.1);
    let phases = rates * at - wave.z * vec2f(1.0, 2.0);
    let shares = wave.x * vec2f(0.8, 0.2);
    let swing = dot(shares, sin(phases));
    return vec3f(at.x * (shares * cos(phases) * rates) + vec2f(swing, 0.0), at.x * swing);
}

fn displace(vertex: Vertex) -> Vertex {
    var waved = vertex;
    waved.position += vertex.normal * cloth_wave(cloth_place(vertex.uv)).z / vertex.scale;
    return waved;
}

var<private> threads: vec3f;

fn surface(in: SurfaceInput) -> Surface {
    let at = cloth_place(in.mesh_uv);
    let along = gradient_of(at.x, in);
    let wave = cloth_wave(at);
    var s = textured(in);
    let slope = (along * wave.x + gradient_of(at.y, in) * wave.y) * select(-1.0, 1.0, in.front);
    s.normal = normalize(s.normal - slope);
    threads = unit_or_zero(along_surface(along, s.normal));
    return s;
}

fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    // Cloth is thin, and some of the light on its back comes through.
    let through = 0.35 * s.color * saturate(-dot(s.normal, toward));
    return diffuse(s, toward) + through + strand_highlight(s, in, toward, threads) * mix(s.color, vec3f(1.0), 0.4);
}
