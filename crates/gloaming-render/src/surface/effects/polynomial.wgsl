// `extra_0` is three planes side by side, in two rows: see `polynomial.rs`.

// For red, green and blue, the factors of u², v² and uv, and those of u, v and 1.
var<private> squares: mat3x3f;
var<private> lines: mat3x3f;
var<private> map_axes: mat2x3f;
var<private> map_tint: vec3f;

fn ptm_half_texel() -> vec2f {
    return vec2f(param(0).w, param(1).w);
}

fn ptm_plane(uv: vec2f, column: f32, row: f32) -> vec3f {
    let share = vec2f(1.0 / 3.0, select(1.0, 0.5, PER_CHANNEL));
    // Keeps clear of the next plane, at whichever mipmap is read.
    let margin = min(max(ptm_half_texel(), fwidth(uv)), vec2f(0.5));
    let at = (clamp(fract(inset(uv, margin)), margin, 1.0 - margin) + vec2f(column, row)) * share;
    return textureSampleGrad(extra_0, extra_0_sampler, at, dpdx(uv) * share, dpdy(uv) * share).rgb;
}

fn ptm_color(light: vec2f) -> vec3f {
    let color = vec3f(light * light, light.x * light.y) * squares + vec3f(light, 1.0) * lines;
    return map_tint * linear_from_srgb(saturate(color));
}

fn surface(in: SurfaceInput) -> Surface {
    if PER_CHANNEL {
        for (var channel = 0; channel < 3; channel++) {
            squares[channel] = ptm_plane(in.uv, f32(channel), 0.0) * param(0).xyz + param(2).xyz;
            lines[channel] = ptm_plane(in.uv, f32(channel), 1.0) * param(1).xyz + param(3).xyz;
        }
    } else {
        let square = ptm_plane(in.uv, 0.0, 0.0) * param(0).xyz + param(2).xyz;
        let line = ptm_plane(in.uv, 1.0, 0.0) * param(1).xyz + param(3).xyz;
        let hue = ptm_plane(in.uv, 2.0, 0.0);
        squares = mat3x3f(square * hue.r, square * hue.g, square * hue.b);
        lines = mat3x3f(line * hue.r, line * hue.g, line * hue.b);
    }
    map_axes = mat2x3f(unit_or_zero(gradient_of(in.uv.x, in)), -unit_or_zero(gradient_of(in.uv.y, in)));
    var s = textured(in);
    map_tint = s.color;
    s.color = ptm_color(vec2f(0.0));
    s.alpha *= step(0.5, mask_level(extra_map_1(inset(in.uv, ptm_half_texel()))));
    return s;
}

fn shade(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    // The polynomial cannot tell a light behind the surface from one in front.
    let in_front = saturate(1.0 + 8.0 * dot(in.normal, toward));
    return ptm_color(toward * map_axes) * in_front + highlight(s, in, toward);
}
