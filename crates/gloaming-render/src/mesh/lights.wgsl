// Lights one place by the light pass's own code: the place is spread over a `Row`, of which only
// the first pixel is read, so compilers drop the rest. Lamps' lists are on a grid over the ground.

// Only lights that share a bit with this count.
var<private> light_mask: u32 = 0xffffffffu;
// The sum of the directions to the lights, each times its brightness here.
var<private> light_lean: vec3f;

struct Lit {
    // Whether light is only summed, with no surface to take it.
    is_bare: bool,
    surface: Surface,
    input: SurfaceInput,
    sum: vec3f,
    // What is added whatever the surface's opacity.
    added: vec3f,
    // Of the lamps that do not add: the brightest, what screens leave short of white, and what is taken.
    brightest: vec3f,
    unscreened: vec3f,
    taken: vec3f,
}

var<private> lit: Lit;

fn first(rows: mat3x4f) -> vec3f {
    return vec3f(rows[0].x, rows[1].x, rows[2].x);
}

// A row that takes all of any light, as flat art does.
fn row_at(place: vec3f, normal: vec3f) -> Row {
    var row: Row;
    row.place = spread(place);
    row.plain = spread(normal);
    row.normal = row.plain;
    row.mask = vec4u(light_mask);
    frame.light_pixel = 0.8 * pixel_at(place);
    frame.north_per_up = 1.0;
    return row;
}

// The rays of the finest of the sun's maps that holds a place. They lie side by side in one texture.
fn rays_at(place: vec3f) -> Rays {
    var rays = read_rays();
    if CASCADES {
        let ground = place.xy - rays.towards * (rays.stretch * place.z);
        let heights = stage.cascade_heights;
        let is_near = all(ground > stage.cascades[0].xy) && all(ground < stage.cascades[0].zw) && place.z > heights.x && place.z < heights.y;
        let is_middle = all(ground > stage.cascades[1].xy) && all(ground < stage.cascades[1].zw) && place.z > heights.z && place.z < heights.w;
        let address = select(select(4u, 2u, is_middle), 0u, is_near);
        let area = extra(address);
        let rest = extra(address + 1u);
        rays.corner = area.xy;
        rays.texels_per_unit = area.zw;
        rays.edge = rest.xy;
        rays.floor_ = rest.z;
        rays.levels_per_unit = rest.w;
    }
    return rays;
}

fn sunlight_on(before: Row) -> vec3f {
    if !SUN {
        return vec3f(0.0);
    }
    var row = before;
    let rays = rays_at(first(row.place));
    if !PANEL {
        // A mesh's normals are smoother than its faces, so it steps clear of them.
        row.place += row.plain * (0.5 / rays.texels_per_unit.x);
    }
    return first(shine_sun(row, rays).light);
}

fn sunlight_at(place: vec3f, normal: vec3f) -> vec3f {
    return sunlight_on(row_at(place, normal));
}

// What the surface gives back of a light.
fn answer(light: vec3f, toward: vec3f) -> vec3f {
    light_lean += toward * dot(light, vec3f(1.0 / 3.0));
    if lit.is_bare {
        return light;
    }
    glints = vec3f(0.0);
    // From the side, lights are in the picture's plane, and would leave the front of a mesh dark.
    let lifted = select(normalize(toward + vec3f(0.0, 0.0, stage.tiles.z)), toward, IN_PERSPECTIVE || PANEL);
    let given = shade(lit.surface, lit.input, lifted) * light;
    lit.added += glints * light;
    return given;
}

fn add_lamp(lamp: Lamp, seen: mat3x4f, unused: mat3x4f) {
    let shone = shine(upper, lamp, seen);
    let to = first(arriving(lamp, upper).to);
    let given = answer(first(shone.light), to * -inverseSqrt(dot(to, to) + 1e-12));
    if GLOWS {
        lit.added += first(shone.sheen);
    }
    if !MIXED_BLENDS {
        lit.sum += given;
        return;
    }
    let blend = record(lamp.address + 6u).x >> 30u;
    let none = vec3f(0.0);
    lit.sum += select(none, given, blend == 0u);
    lit.brightest = max(lit.brightest, select(none, given, blend == 1u));
    lit.unscreened *= 1.0 - select(none, saturate(given / max(lit.surface.color, vec3f(1e-6))), blend == 2u);
    lit.taken += select(none, given, blend == 3u);
}

// What `lit.surface` gives back of the sky, the zones and the lamps.
fn gather_light(row: Row) -> vec3f {
    let sun = sunlight_on(row);
    let color = lit.surface.color;
    upper = row;
    upper.place -= spread(vec3f(stage.grid.xy, 0.0));
    var list = vec4u();
    if ZONES || CLEAR_LAMPS || HARD_SHADOWS || SOFT_SHADOWS {
        let at = first(upper.place).xy * vec2f(1.0, -1.0) * stage.grid.z + stage.tiles.xy * 0.5;
        let tile = floor(clamp(at, vec2f(0.0), stage.tiles.xy - 0.5));
        // A pipeline that was prepared for lamps serves while there are no lists.
        list = select(vec4u(), record(bitcast<u32>(i32(tile.y * stage.tiles.x + tile.x))), stage.grid.w > 0.0);
    }
    var indoors = vec3f(0.0);
    var sky = 1.0;
    if ZONES && list.x != 0u {
        // The second pixel starts from white, so the two differ by the share that is left of the sky.
        upper.light = mat3x4f(vec4f(0.0, 1.0, 0.0, 0.0), ZERO, ZERO);
        cursor = record(list.x - 1u).x;
        ahead = record(cursor);
        add_zones();
        indoors = first(upper.light);
        sky = upper.light[0].y - indoors.r;
        upper.light = mat3x4f();
    }
    lit.added = vec3f(0.0);
    lit.sum = color * lit.surface.occlusion * (ambient() * sky + indoors);
    if SUN {
        lit.sum += answer(sun * sky, sun_direction());
    }
    lit.brightest = vec3f(0.0);
    lit.unscreened = vec3f(1.0);
    lit.taken = vec3f(0.0);
    add_listed_lamps(list);
    if !MIXED_BLENDS {
        return lit.sum;
    }
    let light = max(lit.sum, lit.brightest);
    return max(light + max(color - light, vec3f(0.0)) * (1.0 - lit.unscreened) - lit.taken, vec3f(0.0));
}

// The light that flat white art would take at a place.
fn light_at(place: vec3f) -> vec3f {
    lit.is_bare = true;
    lit.surface.color = vec3f(1.0);
    lit.surface.occlusion = 1.0;
    light_lean = vec3f(0.0);
    return gather_light(row_at(place, vec3f(0.0, 0.0, 1.0)));
}
