// The effects that the last pass applies to each pixel.

@group(0) @binding(13) var merged: texture_2d<f32>;
@group(0) @binding(14) var cube: texture_3d<f32>;
@group(0) @binding(15) var curves: texture_2d<u32>;

const LAST_OF_CURVE = 1020.0;

var<private> bloom: vec3f;
var<private> occlusion: f32;

fn read_effects(screen: vec2f) {
    if BLOOM || OCCLUSION {
        let both = textureSampleLevel(merged, smoothly, (screen + cell_phase()) / post.cells.xy, 0.0);
        bloom = both.rgb * both.rgb;
        occlusion = both.a;
        shaded |= dot(both, vec4f(1.0)) > 0.0;
    }
}

fn occluded(light: vec3f) -> vec3f {
    if !OCCLUSION {
        return light;
    }
    return light - mix(select(light, frame.ambient, frame.ambient < light), light, post.curve.w) * occlusion;
}

// Linear light, as it is to be shown.
fn toned(light: vec3f) -> vec3f {
    if !TONEMAP {
        return light + bloom;
    }
    let c = light * post.curve.z + bloom;
    let curved = c * (post.ratio.x * c + post.ratio.y) / (c * (post.ratio.z * c + post.ratio.w) + post.curve.x);
    // Each channel nears white by itself, so that firelight runs from orange through yellow.
    let over = above(curved, post.curve.y);
    let room = max(1.0 - post.curve.y, 1e-3);
    return curved - over * over / (over + room);
}

// Takes and gives sRGB values with straight alpha.
fn graded(color: vec3f) -> vec3f {
    if !(LUT_CURVES || LUT_CUBE) {
        return color;
    }
    var looked_up = color;
    if LUT_CURVES {
        let at = vec3i(saturate(color) * LAST_OF_CURVE + 0.5);
        looked_up = bitcast<vec3f>(vec3u(
            textureLoad(curves, vec2i(at.r, 0), 0).r,
            textureLoad(curves, vec2i(at.g, 0), 0).g,
            textureLoad(curves, vec2i(at.b, 0), 0).b,
        ));
    }
    if LUT_CUBE {
        looked_up = textureSampleLevel(cube, smoothly, looked_up * post.cube_scale.xyz + post.cube_offset.xyz, 0.0).rgb;
    }
    return mix(color, saturate(looked_up), post.cube_scale.w);
}

// The linear light of a pixel's colour, with what was clipped off it.
fn unclipped(seen: Seen) -> vec3f {
    let straighten = 1.0 / max(seen.color.a, 1e-6);
    let is_all_excess = OPAQUE_ART && !(VEIL || UNLIT || LAYERS);
    return linear_from_srgb(seen.color.rgb * straighten) + seen.excess * (straighten * select(post.cube_offset.w, 1.0, is_all_excess));
}

// Gives premultiplied sRGB.
fn finished(seen: Seen, is_opaque: bool) -> vec4f {
    var color = seen.color;
    if BLOOM || TONEMAP {
        color = vec4f(clipped(toned(unclipped(seen))), 1.0) * color.a;
    }
    if BLOOM && !is_opaque {
        // Light spreads over a clear background too.
        let rgb = color.rgb + clipped(bloom) * (1.0 - color.a);
        color = vec4f(rgb, max(color.a, peak(rgb)));
    }
    if LUT_CURVES || LUT_CUBE {
        color = vec4f(graded(color.rgb / max(color.a, 1e-6)), 1.0) * color.a;
    }
    return color;
}

// The part of some light that is above the bloom's threshold, in its own hue.
fn too_bright(light: vec3f) -> vec3f {
    let most = max(peak(light), 1e-9);
    return light * (max(most * post.curve.z - post.bloom.x, 0.0) / most);
}

// What one pixel gives to the bloom, with the emissive light of the art in its cell.
fn bright_at(pixel: vec2i, emitted: vec3f, is_overlay: bool) -> vec3f {
    let screen = vec2f(mirrored(pixel)) + 0.5;
    if is_overlay {
        let light = overlaid(screen).rgb;
        return too_bright(light) + (uncovered.rgb + emitted * uncovered.a) * post.bloom.y;
    }
    let seen = layered(screen);
    return too_bright(unclipped(seen)) * seen.color.a
        + (seen.veil_emissive + emitted * (1.0 - seen.veil_alpha)) * post.bloom.y;
}

// A cubic within 1% of sRGB's curve, which is enough for a halo.
fn emissive_at(column: i32, row: i32) -> vec3f {
    let c = textureLoad(art_emissive, vec2i(column, row), 0).rgb;
    return c * c * (0.26 * c + 0.74);
}

fn emissive_row(columns: vec4i, row: i32) -> vec3f {
    return emissive_at(columns.x, row) + emissive_at(columns.y, row) + emissive_at(columns.z, row) + emissive_at(columns.w, row);
}

// Light changes slowly, so one pixel stands for a cell. A spark of emissive art would flicker that
// way, so each pixel of that is read.
fn bright_cell(in: Composed, is_overlay: bool) -> vec4f {
    enter_composite(in);
    let first = first_pixel_of(in.position.xy);
    var emitted = vec3f(0.0);
    if EMISSIVE {
        let low = vec4i(mirrored(first), mirrored(first + 1));
        let high = vec4i(mirrored(first + 2), mirrored(first + 3));
        let columns = vec4i(low.xz, high.xz);
        emitted = (emissive_row(columns, low.y) + emissive_row(columns, low.w)
            + emissive_row(columns, high.y) + emissive_row(columns, high.w)) / 16.0;
    }
    let light = (bright_at(first + CELL / 2, emitted, is_overlay) + emitted_in_cell(first) * post.bloom.y) / BLOOM_RANGE;
    return vec4f(light / max(peak(light), 1.0), 1.0);
}

@fragment
fn bright_of_picture(in: Composed) -> @location(0) vec4f {
    return bright_cell(in, false);
}

@fragment
fn bright_of_overlay(in: Composed) -> @location(0) vec4f {
    return bright_cell(in, true);
}
