// Lights each tile from its list. A fragment is two rows of four pixels or, with SHEEN, one.

@group(0) @binding(5) var earlier_rounds: WordLayers;

const TILE = 16u;

fn add_lamp(lamp: Lamp, seen_upper: mat3x4f, seen_lower: mat3x4f) {
    upper = shine(upper, lamp, seen_upper);
    if !SHEEN {
        lower = shine(lower, lamp, seen_lower);
    }
}

fn resume(texel: vec2u, layer: u32) -> mat3x4f {
    let words = load_layer(earlier_rounds, texel, layer);
    let roots = transpose(mat4x3f(unpack_root(words.x), unpack_root(words.y), unpack_root(words.z), unpack_root(words.w)));
    return times(roots, roots);
}

struct Layers {
    @location(0) first: vec4u,
    @location(1) second: vec4u,
}

// Loads a fragment's rows, and gives its tile's record.
fn begin(texel: vec2u) -> vec4u {
    let first = texel * vec2u(4u, select(2u, 1u, SHEEN));
    upper = load_row(first);
    if !SHEEN {
        lower = load_row(first + vec2u(0u, 1u));
    }
    return record(first.y / TILE * u32(i32(frame.tiles_across)) + first.x / TILE);
}

struct Classified {
    @location(0) first: vec4u,
    @location(1) second: vec4u,
    @builtin(frag_depth) depth: f32,
}

// Writes the index of each fragment's class in `CLASSES`, in eighths. Where the veil has no art,
// it is of none.
@fragment
fn classify(in: Covered) -> Classified {
    let list = begin(bitcast<vec2u>(vec2i(enter(in))));
    let lamps = select(select(select(0.0, 1.0, list.y > list.x), 2.0, list.z > list.y), 3.0, list.w > list.z);
    return Classified(vec4u(), vec4u(), select(lamps / 8.0, 1.0, VEIL && !(upper.has_art || lower.has_art)));
}

@fragment
fn light(in: Covered) -> Layers {
    let texel = bitcast<vec2u>(vec2i(enter(in)));
    let list = begin(texel);
    upper.light = spread(frame.ambient);
    lower.light = upper.light;
    if RESUME {
        upper.light = resume(texel, 0u);
        lower.light = resume(texel, 1u);
        upper.sheen = lower.light;
    }
    if SUN {
        let rays = read_rays();
        upper = shine_sun(upper, rays);
        if !SHEEN {
            lower = shine_sun(lower, rays);
        }
    }
    if ZONES {
        // A tile's zones are just before its lamps, and the record before those says where.
        cursor = record(list.x - 1u).x;
        ahead = record(cursor);
        add_zones();
    }
    add_listed_lamps(list);
    if ONE_CHAIN {
        upper.light = blend(upper.light, upper.chain);
        lower.light = blend(lower.light, lower.chain);
    }
    if SHEEN {
        return Layers(pack_light(upper.light), pack_light(upper.sheen));
    }
    return Layers(pack_light(upper.light), pack_light(lower.light));
}
