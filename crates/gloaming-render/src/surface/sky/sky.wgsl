// The sky box's light. A generated one's map holds its shapes, and is coloured here, so that the
// hour costs nothing to change.

// As `SkyColors` in Rust.
struct SkyColors {
    // For a picture, its intensity. The fourth is how bright stars are.
    zenith: vec4f,
    // The fourth is the density at which clouds begin.
    horizon: vec4f,
    // Round the sun. The fourth is how bright its disc is.
    glow: vec4f,
    // The way to the sun, and how far its glow spreads along the horizon.
    sun: vec4f,
    // The land under the ambient light and under the sun. The fourths undo the box's rotation.
    shade: vec4f,
    lit: vec4f,
    cloud: vec4f,
}

// The mipmap level whose texels span an angle.
fn sky_level(radians: f32) -> f32 {
    return max(log2(radians * 0.5 * f32(textureDimensions(sky_map).x)), 0.0);
}

fn sky_stars(direction: vec3f) -> f32 {
    let at = direction * 110.0;
    let chance = random(at);
    let offset = fract(at) - 0.5 - 0.25 * chance.xyz;
    return saturate(1.0 - 22.0 * dot(offset, offset)) * saturate(chance.w * 5.0 - 4.0);
}

fn sky_seen(sky: SkyColors, direction: vec3f, level: f32) -> vec3f {
    if !HAS_SKY {
        return mix(sky.shade.rgb, sky.zenith.rgb, smoothstep(-0.3, 0.2, direction.z));
    }
    let own = vec3f(direction.x * vec2f(sky.shade.w, -sky.lit.w) + direction.y * vec2f(sky.lit.w, sky.shade.w), direction.z);
    let texel = textureSampleLevel(sky_map, sky_sampler, own.xzy, level);
    if !SKY_HAS_SHAPES {
        return linear_from_srgb(texel.rgb) * sky.zenith.rgb;
    }

    let low = 1.0 - saturate(direction.z);
    let haze = low * low * low * low;
    let cosine = dot(direction, sky.sun.xyz);
    let near_sun = 0.02 / (1.02 - cosine);
    let sunward = saturate(0.5 + 0.5 * cosine);
    let glow = sky.glow.rgb * (0.5 * near_sun + sky.sun.w * haze * (0.12 + sunward * sunward * sunward));
    let air = mix(sky.zenith.rgb, sky.horizon.rgb, haze * mix(vec3f(0.3, 0.65, 0.7), vec3f(1.0), haze)) + glow;
    let sharp = saturate(2.0 - level);
    let disc = saturate((cosine - 0.9997) * 1.2e4) * sky.glow.w;
    var color = air + sharp * (disc * (sky.glow.rgb + 0.3 * sky.glow.r) + sky_stars(own) * sky.zenith.w * (1.0 - haze));

    // In the sky, blue is how a cloud's surface faces up. On land, it is how that faces sideways.
    let facing = texel.b * 2.0 - 1.0;
    let density = texel.a - sky.horizon.w;
    let cloud = mix(mix(air, sky.horizon.rgb, 0.5) * 0.8, sky.cloud.rgb + glow, saturate(0.85 + 0.7 * facing - 1.3 * density));
    color = mix(color, cloud, smoothstep(0.0, 0.2, density) * saturate(direction.z * 9.0 - 0.2));

    let steep = saturate(direction.z * 60.0 + 0.6);
    let outward = direction.xy * steep;
    let normal = normalize(vec3f(vec2f(-outward.y, outward.x) * facing * 1.6 - 0.5 * outward, 1.0));
    let land = (sky.shade.rgb + sky.lit.rgb * saturate(dot(normal, sky.sun.xyz))) * (1.0 - 0.35 * steep);
    let distance = mix(air, sky.zenith.rgb, 0.22 * steep);
    return mix(color, mix(distance, land, texel.g), saturate((texel.r - 0.5) * mix(1.0, 5.0, sharp) + 0.5));
}
