// Lists that the CPU wrote, in a texture, because WebGL2 has no storage buffers.

@group(0) @binding(1) var records: texture_2d<u32>;

fn record(address: u32) -> vec4u {
    return textureLoad(records, vec2u(address & 2047u, address >> 11u), 0);
}

fn floats(address: u32) -> vec4f {
    return bitcast<vec4f>(record(address));
}

fn halves(word: u32) -> vec2f {
    return vec2f(vec2i(vec2u(word & 0xffffu, word >> 16u)));
}
