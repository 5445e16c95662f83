// The stages of every pass that draws meshes.

// For each vertex, each morph's offset to its position and then to its normal.
@group(3) @binding(0) var morphs: texture_2d<f32>;

// `Instance` in Rust.
struct Copy {
    @location(7) x: vec4f,
    @location(8) y: vec4f,
    @location(9) z: vec4f,
    @location(10) tint: vec4f,
    // Its mask, its pose's address, how many morphs that starts with, and its aim's address.
    @location(11) traits: vec4u,
}

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) place: vec3f,
    // Past the edge of a thin triangle, a normal would point anywhere.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    @location(5) local: vec3f,
    @location(6) local_normal: vec3f,
    // For a shadow map: the place as that measures it.
    @location(7) measure: vec3f,
    // The mask, and a panel's owner and thickness.
    @location(8) @interpolate(flat, either) traits: vec3u,
    @location(9) @interpolate(flat, either) region: vec4f,
    @location(10) @interpolate(flat, either) windows: vec4f,
    @location(11) mesh_uv: vec2f,
}

fn morph_offset(index: u32) -> vec3f {
    return textureLoad(morphs, vec2u(index & 2047u, index >> 11u), 0).xyz;
}

fn morphed(before: Vertex, index: u32, copy: Copy) -> Vertex {
    var vertex = before;
    for (var at = 0u; at < copy.traits.z; at++) {
        // Its weight, its number, and how many the mesh has.
        let morph = extra(copy.traits.y + at);
        let first = 2u * (index * u32(morph.z) + u32(morph.y));
        vertex.position += morph_offset(first) * morph.x;
        vertex.normal += morph_offset(first + 1u) * morph.x;
    }
    return vertex;
}

// The columns are the rows of its transform.
fn joint(copy: Copy, index: u32) -> mat3x4f {
    let address = copy.traits.y + copy.traits.z + 3u * index;
    return mat3x4f(extra(address), extra(address + 1u), extra(address + 2u));
}

fn moved(vertex: Vertex, rows: mat3x4f) -> Vertex {
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    let hand = select(1.0, -1.0, dot(cofactors[0], rows[0].xyz) < 0.0);
    let tangent = vec4f(vertex.tangent.xyz, 0.0) * rows;
    return Vertex(vec4f(vertex.position, 1.0) * rows, unit(vertex.normal * cofactors * hand), vec4f(unit(tangent), vertex.tangent.w * hand), vertex.uv, vertex.scale);
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn posed(attributes: Attributes, copy: Copy) -> Varyings {
    enter_stage();
    let rows = mat3x4f(copy.x, copy.y, copy.z);
    var out: Varyings;
    let scale = sqrt(copy.x.xyz * copy.x.xyz + copy.y.xyz * copy.y.xyz + copy.z.xyz * copy.z.xyz);
    var vertex = Vertex(attributes.position, attributes.normal, attributes.tangent, attributes.uv, dot(scale, vec3f(1.0 / 3.0)));
    out.local = vertex.position * scale;
    out.local_normal = unit(vertex.normal / max(scale, vec3f(1e-9)));
    out.color = color_of(attributes) * copy.tint;
    out.traits.x = copy.traits.x;
    if MORPHED {
        vertex = morphed(vertex, attributes.index, copy);
    }
    vertex = displace(vertex);
    if SKINNED {
        let joints = joints_of(attributes);
        let weights = weights_of(attributes);
        vertex = moved(vertex, joint(copy, joints.x) * weights.x + joint(copy, joints.y) * weights.y + joint(copy, joints.z) * weights.z + joint(copy, joints.w) * weights.w);
    }
    vertex = moved(vertex, rows);
    out.place = vertex.position;
    out.normal = vertex.normal;
    out.tangent = vertex.tangent;
    out.mesh_uv = vertex.uv;
    out.uv = transform(coat.uv_axes, vertex.uv) + coat.uv_offset.xy;
    out.position = clip_of(out.place);
    if PANEL {
        // Its records are those of `Gathering::panel`.
        let start = extra(copy.traits.y + 1u);
        let frame_axes = extra(copy.traits.y);
        out.uv = transform(frame_axes, attributes.position.xy) + start.xy;
        out.traits = vec3u(copy.traits.x, copy.traits.z, bitcast<u32>(start.z));
        out.normal = vec4f(0.0, 0.0, 1.0, 0.0) * rows;
        // The image's right and up, wherever the panel's own axes run in it.
        let hand = sign(frame_axes.x * frame_axes.w - frame_axes.y * frame_axes.z);
        let right = unit(vec4f(frame_axes.w, -frame_axes.y, 0.0, 0.0) * rows) * hand;
        let up = vec4f(frame_axes.z, -frame_axes.x, 0.0, 0.0) * rows * hand;
        out.tangent = vec4f(right, sign(dot(cross(out.normal, right), up)));
        out.region = extra(copy.traits.y + 2u);
        out.mesh_uv = (out.uv - out.region.xy) / (out.region.zw - out.region.xy);
        out.windows = extra(copy.traits.y + 3u);
        // Art in one plane is kept in order by a share of its distance.
        out.position.z += select(0.0, (out.position.w - out.position.z) * start.w, IN_PERSPECTIVE);
    }
    return out;
}

@vertex
fn seen(attributes: Attributes, copy: Copy) -> Varyings {
    return posed(attributes, copy);
}

// An aim is a matrix, and then an offset and a scale that give `measure`.
@vertex
fn aimed(attributes: Attributes, copy: Copy) -> Varyings {
    var out = posed(attributes, copy);
    let aim = copy.traits.w;
    out.position = mat4x4f(extra(aim), extra(aim + 1u), extra(aim + 2u), extra(aim + 3u)) * vec4f(out.place, 1.0);
    let measure = extra(aim + 4u);
    out.measure = (out.place - measure.xyz) * measure.w;
    return out;
}

fn input_of(in: Varyings, front: bool) -> SurfaceInput {
    enter_stage();
    light_mask = in.traits.x;
    panel_region = in.region;
    panel_windows = in.windows;
    let side = select(-1.0, 1.0, front || PANEL);
    let normal = unit(in.normal);
    let tangent = unit(in.tangent.xyz - normal * dot(normal, in.tangent.xyz));
    let steps = mat2x3f(dpdx(in.place), dpdy(in.place));
    return SurfaceInput(
        in.place, normal * side, tangent, cross(normal, tangent) * in.tangent.w, to_eye(in.place),
        in.local, unit(in.local_normal) * side, in.uv, in.mesh_uv, in.color, screen_at(in.position),
        sqrt(max(dot(steps[0], steps[0]), dot(steps[1], steps[1]))), time(), front || PANEL,
    );
}

fn is_hole(in: Varyings, s: Surface) -> bool {
    let is_outside = PANEL && any(abs(in.uv - (in.region.xy + in.region.zw) * 0.5) > (in.region.zw - in.region.xy) * 0.52);
    return CUTOUT && (s.alpha < coat.emission.w || is_outside);
}

fn cut_holes(in: Varyings, front: bool) {
    if CUTOUT {
        if is_hole(in, surface(input_of(in, front))) {
            discard;
        }
    }
}

fn light_of(in: Varyings, input: SurfaceInput, s: Surface) -> vec3f {
    var row = row_at(in.place, input.normal);
    if PANEL {
        let thickness = bitcast<f32>(in.traits.z);
        row.upright = vec4(thickness > 0.0);
        row.inverse_thickness = select(slope_thinness(row.plain), vec4f(1.0 / max(thickness, 1e-6)), row.upright);
        row.owner = vec4u(in.traits.y);
        row.normal = spread(s.normal);
        row.strength = vec4f(coat.finish.z);
        row.painterly = vec4(coat.uv_offset.w > 0.0);
    }
    lit.is_bare = false;
    lit.surface = s;
    lit.input = input;
    return gather_light(row);
}

@fragment
fn shown(in: Varyings, @builtin(front_facing) front: bool) -> Shown {
    let input = input_of(in, front);
    var s = surface(input);
    if is_hole(in, s) || (TRANSLUCENT && in.position.z > depth_at(input.screen) - select(0.0, 2e-7, PANEL && IN_PERSPECTIVE)) {
        discard;
    }
    if HOSTED {
        // The host's picture may be of any format, so it is bound in place of the depth.
        let texel = textureLoad(opaque_depth, vec2i(input.screen + frame.target_origin), 0).rgb;
        s = Surface(select(linear_from_srgb(texel), texel, LINEAR_PICTURE), s.alpha, s.normal, vec3f(0.0), s.specular, s.shininess, 1.0, vec3f(0.0));
    }
    if LIGHT_ALONE {
        s = Surface(vec3f(1.0), s.alpha, s.normal, vec3f(0.0), vec3f(0.0), 16.0, 1.0, vec3f(0.0));
    }
    var light = s.color;
    var added = s.reflected;
    if !UNLIT {
        light = light_of(in, input, s);
        added += lit.added;
        if BANDS {
            light = s.color * banded(light / max(s.color, vec3f(1e-4)), ambient(), input.screen);
        }
    }
    light += s.emission;
    if BLENDED {
        // What is added needs some opacity to show in.
        let own = saturate(s.alpha);
        let total = light * own + added;
        let alpha = clamp(max(added.r, max(added.g, added.b)), own, 1.0);
        return covering(total / max(alpha, 1e-6), alpha, s.emission * (own / max(alpha, 1e-6)));
    }
    return dithered(covering(light + added, 1.0, s.emission), input.screen + frame.dither_phase);
}

@fragment
fn in_depth(in: Varyings, @builtin(front_facing) front: bool) {
    cut_holes(in, front);
}

// For ambient occlusion, as the first word of a place. In perspective, nearer counts as higher.
@fragment
fn in_heights(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    cut_holes(in, front);
    let nearness = stage.tiles.w / max(distance_of(in.place), 1e-6);
    return vec4u(pack_height(select(in.place.z, nearness, IN_PERSPECTIVE)) | PLACED, 0u, 0u, 0u);
}

// Faces that the sun lights are lowered clear of themselves.
@fragment
fn in_sun(in: Varyings, @builtin(front_facing) front: bool) -> Stored {
    let slope = fwidth(in.measure.z);
    cut_holes(in, front);
    return store(in.measure.z - select(0.0, slope * 0.5, LIT_FACES), vec4u());
}

@fragment
fn in_lamp(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    cut_holes(in, front);
    let distance = min(length(in.measure), 1.0);
    return pack_moments(vec3f(1.0, distance, distance * distance));
}
