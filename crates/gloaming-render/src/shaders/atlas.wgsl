@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var smoothly: sampler;

struct AtlasPoint {
    at: vec2f,
    page: u32,
}

// `slot` is `Slot::words`. An image larger than a page goes on in the next, with one pixel shared.
fn locate(slot: vec2u, pixel: vec2f) -> AtlasPoint {
    var point = AtlasPoint(pixel + halves(slot.x), slot.y & 0xfffu);
    if SPLIT_IMAGES {
        let stride = frame.atlas_side - 1.0;
        let part = floor((point.at - 0.5) / stride);
        point.at -= part * stride;
        point.page += u32(part.x) + u32(part.y) * (slot.y >> 12u & 15u);
    }
    return point;
}

fn atlas_nearest(slot: vec2u, pixel: vec2f) -> vec4f {
    let point = locate(slot, floor(pixel) + 0.5);
    return textureLoad(atlas, vec2i(point.at), point.page, 0);
}

fn atlas_linear(slot: vec2u, pixel: vec2f) -> vec4f {
    let point = locate(slot, pixel);
    return textureSampleLevel(atlas, smoothly, point.at / frame.atlas_side, point.page, 0.0);
}
