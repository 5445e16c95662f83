// Each pixel's place, as a colour.

@group(0) @binding(1) var places: texture_2d<u32>;

fn place_under(in: Covered) -> vec4u {
    let pixel = enter(in) - in.viewport.zw;
    if !PLACES {
        return vec4u();
    }
    return textureLoad(places, vec2i(pixel), 0);
}

fn for_target(color: vec3f) -> vec4f {
    return vec4f(select(color, linear_from_srgb(color), LINEAR_TARGET), 1.0);
}

@fragment
fn show_normals(in: Covered) -> @location(0) vec4f {
    let place = place_under(in);
    let upright = (place.x & 255u) != 0u;
    let code = select(place.y >> 16u, 0u, upright && !SHOWS_HEIGHT);
    let plain = normalize(transpose(unpack_normal(vec4u(code), vec4(upright)))[0]);
    if !NORMALS {
        return for_target(plain * 0.5 + 0.5);
    }
    let tilt = vec2f(signed_byte(place.wwww, 0u).x, signed_byte(place.wwww, 8u).x) / 127.0;
    let right = select(normalize(vec3f(plain.z + 1e-6, 0.0, -plain.x)), vec3f(-plain.y, plain.x, 0.0), upright);
    let mapped = right * tilt.x + cross(plain, right) * tilt.y + plain * sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    return for_target(normalize(mix(plain, mapped, bits(place.wwww, 16u, 8u).x / 63.0)) * 0.5 + 0.5);
}

@fragment
fn show_heights(in: Covered) -> @location(0) vec4f {
    let z = max(unpack_height(place_under(in).xxxx).x, 0.0);
    let share = z / (z + 48.0);
    let low = mix(vec3f(0.08, 0.09, 0.26), vec3f(0.86, 0.3, 0.36), min(share * 2.0, 1.0));
    let color = mix(low, vec3f(1.0, 0.96, 0.62), saturate(share * 3.0 - 1.5));
    return for_target(color * select(1.0, 0.88, fract(z / 16.0) >= 0.5));
}
