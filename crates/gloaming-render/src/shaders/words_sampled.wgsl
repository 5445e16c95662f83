alias Records = texture_2d<u32>;
alias WordLayers = texture_2d_array<u32>;
alias WordMap = texture_2d<u32>;

fn load_record(list: Records, address: u32) -> vec4u {
    return textureLoad(list, vec2u(address & 2047u, address >> 11u), 0);
}

fn load_layer(layers: WordLayers, texel: vec2u, layer: u32) -> vec4u {
    return textureLoad(layers, texel, layer, 0);
}

fn load_word(map: WordMap, texel: vec2i) -> u32 {
    return textureLoad(map, texel, 0).x;
}
