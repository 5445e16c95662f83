// Draws one face of a generated sky's shapes. Red is the distance into the land from the skyline,
// green how near that land is, blue how land or cloud faces, and alpha the density of cloud.

struct Face {
    // The direction at its middle, and the steps to its right and bottom edges.
    middle: vec4f,
    right: vec4f,
    down: vec4f,
    // An offset for the noise, and the tangent of the mountains' height.
    land: vec4f,
}

@group(0) @binding(1) var<uniform> face: Face;

const RANGES = 3;

// From 0 to 1, with sharp crests.
fn ridges(at: vec3f, octaves: i32) -> f32 {
    var sum = 0.0;
    var share = 0.56;
    var place = at;
    for (var octave = 0; octave < octaves; octave++) {
        sum += share * (1.0 - min(abs(noise(place)) * 1.7, 1.0));
        place = NOISE_TURN * place * 2.13 + 5.1;
        share *= 0.46;
    }
    return sum;
}

fn billows(at: vec3f, octaves: i32) -> f32 {
    var sum = 0.0;
    var share = 0.4;
    var place = at;
    for (var octave = 0; octave < octaves; octave++) {
        place = NOISE_TURN * place * 2.17 + 3.3;
        sum += share * noise(place);
        share *= 0.52;
    }
    return 0.5 + sum;
}

@fragment
fn landscape(in: Covered) -> @location(0) vec4f {
    let texel = face.middle.w;
    let at = in.position.xy * texel - 1.0;
    let direction = normalize(face.middle.xyz + face.right.xyz * at.x + face.down.xyz * at.y);
    let seed = face.land.xyz;
    let flat = max(length(direction.xy), 1e-4);
    let bearing = direction.xy / flat;
    let rise = direction.z / flat;

    // Clouds lie on a dome, so they crowd towards the horizon.
    let octaves = select(0, 6, direction.z > 0.0);
    let overhead = direction.xy / (abs(direction.z) + 0.22) * 0.75;
    let density = billows(vec3f(overhead, 0.0) + seed, octaves);
    let above = billows(vec3f(overhead * 0.965, 0.03) + seed, octaves - 2);
    var shapes = vec4f(-1e3, 0.0, 5.0 * (density - above), density);

    let tallest = face.land.w;
    let ranges = select(0, RANGES, rise > -0.05 && rise < tallest + 4.0 * texel);
    for (var range = 0; range < ranges; range++) {
        let nearness = f32(range) / f32(RANGES - 1);
        let scale = mix(0.34, 0.42, nearness) / max(tallest, 0.04);
        let origin = seed + f32(range) * 7.7;
        let massif = smoothstep(-0.7, 0.4, noise(vec3f(bearing * scale * 0.6, 2.5) + origin));
        let crest = ridges(vec3f(bearing * scale, 0.0) + origin, 6);
        let height = tallest * mix(1.0, 0.42, nearness) * mix(0.45, 1.0, massif) * mix(crest, crest * crest, 0.6);
        let under = height - rise;
        // Spurs run down from the peaks, wandering more the further they go.
        let slope = vec3f(bearing * scale, rise * scale * 1.3) + origin;
        let wander = (ridges(slope * 3.0, 4) - 0.55) * min(max(under, 0.0) * scale * 2.5, 0.5);
        let sideways = vec3f(-bearing.y, bearing.x, 0.0);
        let spur = vec3f(bearing * scale, 0.0) + origin + sideways * wander;
        let facing = (ridges(spur - sideways * 0.02, 4) - ridges(spur + sideways * 0.02, 4)) * 14.0;
        let clear = mix(0.32, 0.8, nearness) * mix(0.75, 1.0, saturate(rise / max(height, 1e-4)));
        // The furthest edge reaches a little into the sky, where the red cuts it off.
        let edge = saturate(under / texel + select(0.5, 2.5, shapes.x < -texel));
        shapes = vec4f(max(shapes.x, under), mix(shapes.yz, vec2f(clear, facing), edge), shapes.w);
    }
    let plain = saturate(-rise * 40.0);
    let streaks = noise(vec3f(bearing * 1.5 / (abs(rise) + 0.04), 0.5) + seed);
    let far = saturate(1.0 + rise * 7.0);
    let nearness = mix(shapes.y, 1.0 - far * far * (0.27 + 0.1 * streaks), plain);
    return vec4f(max(shapes.x, -rise) / (4.0 * texel) + 0.5, nearness, 0.5 + 0.5 * shapes.z * (1.0 - plain), shapes.w);
}
