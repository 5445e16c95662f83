// Lists that the CPU wrote, in a texture, because WebGL2 has no storage buffers.

@group(0) @binding(1) var records: Records;

fn record(address: u32) -> vec4u {
    return load_record(records, address);
}

fn floats(address: u32) -> vec4f {
    return bitcast<vec4f>(record(address));
}

fn halves(word: u32) -> vec2f {
    return vec2f(vec2i(vec2u(word & 0xffffu, word >> 16u)));
}
