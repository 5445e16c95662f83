// What the CPU wrote for this frame's particles. A draw's instance is the address of its own.

@group(2) @binding(0) var particle_records: Records;

fn words_at(address: u32) -> vec4u {
    return load_record(particle_records, address);
}

fn floats_at(address: u32) -> vec4f {
    return bitcast<vec4f>(words_at(address));
}

// One of the six corners of a square's two triangles, from 0 to 1.
fn square_corner(corner: u32) -> vec2f {
    return vec2f(vec2u(0x16u >> corner, 0x34u >> corner) & vec2u(1u));
}

// Particles test their own depth, so theirs only has to be within what is drawn.
fn unsorted_clip(place: vec3f) -> vec4f {
    let clip = clip_of(place);
    return vec4f(clip.xy, 0.5 * clip.w, clip.w);
}

// Nearly a sine, of angles in turns.
fn sway(turns: vec4f) -> vec4f {
    let t = fract(turns) * 2.0 - 1.0;
    let bow = 4.0 * t * (abs(t) - 1.0);
    return bow * (0.775 + 0.225 * abs(bow));
}
