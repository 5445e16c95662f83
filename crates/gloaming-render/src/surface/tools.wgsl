// What several effects use, and what custom ones may.

// The sky box's light from a unit direction, at a mipmap level.
fn sky_at(direction: vec3f, level: f32) -> vec3f {
    let sky = SkyColors(param(25), param(26), param(27), param(28), param(29), param(30), param(31));
    return sky_seen(sky, direction, level);
}

// The sky box's light from a unit direction, smoothed over this pixel.
fn sky_color(direction: vec3f) -> vec3f {
    return sky_at(direction, sky_level(length(fwidth(direction)) * 0.5));
}

// 1 where a pattern that repeats `cycles` times a pixel can be seen, and 0 where it would shimmer.
fn resolved(cycles: f32) -> f32 {
    return saturate(1.5 - 2.5 * cycles);
}

fn along_surface(vector: vec3f, normal: vec3f) -> vec3f {
    return vector - normal * dot(vector, normal);
}

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// How much a value grows for each unit along the surface, in the world's axes.
fn gradient_of(value: f32, in: SurfaceInput) -> vec3f {
    let across = dpdx(in.position);
    let right = cross(dpdy(in.position), in.normal);
    let area = dot(across, right);
    return (right * dpdx(value) + cross(in.normal, across) * dpdy(value)) * area / max(area * area, 1e-30);
}

// The share of light that a clear surface reflects, by Fresnel's equations.
fn fresnel(cosine: f32, index: f32) -> f32 {
    let inside = sqrt(max(index * index - 1.0 + cosine * cosine, 1e-12));
    let outside = vec2f(cosine, cosine * index * index);
    let amplitudes = (outside - inside) / (outside + inside);
    return 0.5 * dot(amplitudes, amplitudes);
}

// Heidrich and Seidel's highlight on strands that run along `strand`. It fades out towards the
// terminator, where the surface shades them.
fn strand_highlight(s: Surface, in: SurfaceInput, toward: vec3f, strand: vec3f) -> vec3f {
    let cosines = vec2f(dot(toward, strand), dot(in.to_eye, strand));
    let sines = sqrt(max(1.0 - cosines * cosines, vec2f(0.0)));
    let aligned = max(sines.x * sines.y - cosines.x * cosines.y, 1e-6);
    return s.specular * pow(aligned, s.shininess) * saturate(dot(s.normal, toward));
}

// Where a texture is shown just once, keeps its far edge from showing along the near one.
fn inset(uv: vec2f, half_texel: vec2f) -> vec2f {
    let margin = min(max(fwidth(uv), half_texel), vec2f(0.5));
    return select(uv, clamp(uv, margin, 1.0 - margin), abs(uv - 0.5) < 0.5 + fwidth(uv));
}

// How bright and opaque a mask is.
fn mask_level(texel: vec4f) -> f32 {
    return dot(texel.rgb, vec3f(1.0 / 3.0)) * texel.a;
}
