// The threshold of a 4×4 ordered dither.
fn bayer(cell: vec2u) -> f32 {
    let mixed = cell.x ^ cell.y;
    return (f32((mixed & 1u) << 3u | (cell.y & 1u) << 2u | mixed & 2u | (cell.y & 2u) >> 1u) + 0.5) / 16.0;
}

// Steps the brightest channel of what lamps add to the ambient, and keeps its hue.
fn banded(light: vec3f, floor_: vec3f, screen: vec2f) -> vec3f {
    let added = light - floor_;
    let most = max(max(abs(added.r), abs(added.g)), max(abs(added.b), 1e-9));
    let cell = floor(picture_from_screen(screen - 1.0 / 128.0) + frame.grid_phase);
    let threshold = 0.5 + (bayer(bitcast<vec2u>(vec2i(cell))) - 0.5) * frame.band_dither;
    // Steps of the square root look even.
    let stepped = floor(sqrt(most) * frame.bands + threshold) / frame.bands;
    return max(floor_ + added * (stepped * stepped / most), vec3f(0.0));
}
