// The slope of a ripple, which is gentle into the wind and steep behind.
fn ripple_slope(phase: f32) -> f32 {
    let t = fract(phase);
    let x = mix(t, t * t, 0.5) * 2.0 - 1.0;
    return 4.0 * x * (abs(x) - 1.0) * (0.5 + t);
}

fn surface(in: SurfaceInput) -> Surface {
    let light = param(0);
    let dark = param(1);
    // The ripples that pass for each unit east and north, their strength and their warp.
    let wind = param(2);
    let sky = param(3);
    let broad = noise(in.local * light.w);
    let bends = noise(NOISE_TURN * in.local * (0.3 * length(wind.xy)));
    let grains = noise(in.local.yzx * dark.w) * resolved(in.pixel * dark.w * 0.35);

    // Ripples fork where one train of them gives way to another.
    let ahead = dot(in.local.xy, wind.xy);
    let aside = dot(in.local.xy, vec2f(-wind.y, wind.x));
    let one = ahead + wind.w * (0.7 * broad + 0.2 * bends);
    let other = 1.17 * ahead + 0.16 * aside + wind.w * (0.8 * broad + 0.1 * bends);
    let share = smoothstep(-0.3, 0.3, bends + 0.3 * broad);
    let strength = wind.z * resolved(1.4 * fwidth(one)) * saturate(0.7 - 0.7 * broad + 0.35 * bends);
    let slope = mix(ripple_slope(one), ripple_slope(other), share) * strength;

    var s = textured(in);
    let downwind = unit_or_zero(gradient_of(ahead, in));
    s.normal = normalize(s.normal - downwind * (slope + 0.1 * grains));
    s.color *= mix(dark.rgb, light.rgb, saturate(0.55 + 0.55 * broad + 0.14 * bends)) * (1.0 + 0.13 * grains + 0.12 * slope);
    let glance = 1.0 - saturate(dot(s.normal, in.to_eye));
    let sheen = sky.w * (0.15 + 0.85 * glance * glance * glance);
    s.color *= 1.0 - sheen;
    s.reflected += sky.rgb * sheen * s.alpha;
    return s;
}
