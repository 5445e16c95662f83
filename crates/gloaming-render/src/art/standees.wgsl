// Plain upright sprites. Each has one depth, so the GPU can pass over hidden pixels unshaded, and
// a vertex carries a third of what other art's does.

struct Standee {
    @builtin(position) @invariant position: vec4f,
    // The pixel of the image, how far it is above the foot, and `Frame::atlas_side`.
    @location(0) pixel: vec4f,
    @location(1) @interpolate(flat, either) image: vec4u,
    // Its region's corner and size, its tint, and the height of its origin.
    @location(2) @interpolate(flat, either) art: vec4u,
    // The mask, the owner with the thickness and the gain, the foot, and the quad's address.
    @location(3) @interpolate(flat, either) traits: vec4u,
}

// Less than `paint_sorted` takes off, and enough to win a tie with scenery.
const STANDEE_BIAS = 2e-7;

// The veil is blended from back to front. All else is drawn from the front, so that more is hidden.
@vertex
fn standee(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Standee {
    let address = address_at(select(first - vertex / 6u, first + vertex / 6u, VEIL));
    let in = corner_of(address, vertex % 6u);
    let art = record(address + 2u);
    let depth = saturate(dot(in.origin.zw, vec2f(in.origin.y - in.origin.x, 1.0)));
    return Standee(
        vec4f(in.position.xy, max(depth - STANDEE_BIAS, 0.0), 1.0),
        vec4f(in.pixel.xy, in.local.y, in.view.w),
        in.image,
        vec4u(art.xy, art.w, bitcast<u32>(in.origin.x)),
        vec4u(in.traits.x, in.traits.y | (in.traits.z << 16u) | (art.z & ~LOOK_ADDRESS), in.traits.w, address),
    );
}

fn unfolded(in: Standee) -> Fragment {
    var out: Fragment;
    out.pixel = in.pixel;
    out.view.w = in.pixel.w;
    out.region = vec4f(halves(in.art.x), halves(in.art.x) + halves(in.art.y));
    out.tint = tint_of(in.art.z, in.traits.y);
    out.image = in.image;
    out.effects.w = 255u;
    out.traits = vec4u(in.traits.x, in.traits.y & 0xffffu, in.traits.y >> 16u & 255u, 0u);
    return out;
}

fn standee_place(in: Standee) -> vec4u {
    var art = unfolded(in);
    if NORMALS {
        let axes = floats(in.traits.w + 1u);
        art.axes = vec4f(normalize(axes.xy), normalize(axes.zw));
        art.normal_map = record(in.image.w + 1u);
    }
    if SPECULAR || PAINTERLY {
        art.other_map = record(in.image.w + 2u);
    }
    let z = bitcast<f32>(in.art.w) + in.pixel.z;
    return placed(art, Place(z, true, 0.0, in.traits.z & 0xfffu), Draped());
}

fn standee_paint(in: Standee) -> Paint {
    var art = unfolded(in);
    if EMISSIVE {
        art.other_map = record(in.image.w + 3u);
    }
    return painted(art, Draped());
}

struct Whole {
    @location(0) place: vec4u,
    @location(1) color: vec4f,
    @location(2) emissive: vec4f,
    @location(3) unlit: vec4f,
}

// Both places and paints: their opaque pixels or, where colours alone can be blended, their veil.
@fragment
fn stand(in: Standee) -> Whole {
    let paint = standee_paint(in);
    return Whole(standee_place(in), paint.color, paint.emissive, paint.unlit);
}

@fragment
fn place_veil(in: Standee) -> @location(0) vec4u {
    return standee_place(in);
}

@fragment
fn paint_veil(in: Standee) -> Paint {
    return standee_paint(in);
}
