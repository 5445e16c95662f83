// `extra_0` holds the height's slopes along u and v, and the height.

fn surface(before: SurfaceInput) -> Surface {
    // The depth, the steepest slope, and the steps that follow the view.
    let relief = param(0);
    var in = before;
    let u = gradient_of(in.uv.x, in);
    let v = gradient_of(in.uv.y, in);
    let depth = relief.x * inverseSqrt(max(dot(u, u), 1e-30));
    if SHIFTS {
        let sideways = in.to_eye * (-depth / max(dot(in.to_eye, in.normal), 0.15));
        let whole = vec2f(dot(u, sideways), dot(v, sideways));
        in.uv += whole * sunk_to(in.uv, whole, relief.z);
    }
    var s = textured(in);
    let slopes = (extra_map_0(in.uv).xy * 255.0 - 128.0) * (relief.y / 127.0);
    s.normal = normalize(s.normal - (u * slopes.x + v * slopes.y) * depth);
    return s;
}

// How deep, from 0 to 1, a view that moves by `whole` on its way to the bottom meets the surface.
fn sunk_to(uv: vec2f, whole: vec2f, steps: f32) -> f32 {
    var sunk = 0.0;
    var gaps = vec2f(0.0);
    loop {
        gaps = vec2f(gaps.y, 1.0 - textureSampleLevel(extra_0, extra_0_sampler, uv + whole * sunk, 0.0).z - sunk);
        if gaps.y <= 1e-3 || sunk >= 1.0 {
            break;
        }
        sunk += 1.0 / steps;
    }
    return max(sunk + gaps.y / max(gaps.x - gaps.y, 1e-4) / steps, 0.0) * f32(sunk > 0.0);
}
