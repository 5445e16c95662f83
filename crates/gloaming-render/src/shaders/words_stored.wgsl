alias Records = texture_storage_2d<rgba32uint, read>;
alias WordLayers = texture_storage_2d_array<rgba32uint, read>;
alias WordMap = texture_storage_2d<r32uint, read>;

fn load_record(list: Records, address: u32) -> vec4u {
    return textureLoad(list, vec2u(address & 2047u, address >> 11u));
}

fn load_layer(layers: WordLayers, texel: vec2u, layer: u32) -> vec4u {
    return textureLoad(layers, texel, layer);
}

fn load_word(map: WordMap, texel: vec2i) -> u32 {
    return textureLoad(map, texel).x;
}
