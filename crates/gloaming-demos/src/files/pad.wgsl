// A landing pad: a painted ring and an H, and lamps round the edge that light in turn.
fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    let at = in.local.xy / param(0).x;
    let blur = in.pixel / param(0).x;
    let away = abs(at);
    let posts = max(abs(away.x - 0.24) - 0.06, away.y - 0.4);
    let bar = max(away.x - 0.24, away.y - 0.06);
    let ring = abs(length(at) - 0.7) - 0.04;
    s.color = mix(s.color, vec3f(0.85, 0.8, 0.68), 1.0 - smoothstep(-blur, blur, min(min(posts, bar), ring)));

    let lamp = round(atan2(at.y, at.x) / 0.5236);
    let glass = distance(at, 0.88 * vec2f(cos(lamp * 0.5236), sin(lamp * 0.5236))) - 0.05;
    let pulse = 0.15 + pow(fract(lamp / 6.0 - in.time), 3.0);
    s.emission = vec3f(3.0, 0.9, 0.15) * pulse * (1.0 - smoothstep(-blur, blur, glass));
    return s;
}
