// Works out an emitter's particles from their numbers and ages. The records are those of
// `emitters.rs`: the style's, the volley's, and then the emitter's own, wherever the volley says.

const DISC = 0u;
const BALL = 2u;
const COURSE_RECORDS = 9u;

struct Birthplace {
    position: vec3f,
    emits: bool,
    axes: mat3x3f,
}

fn pose_part(address: u32, share: f32) -> vec4f {
    if !TRAILS {
        return floats_at(address);
    }
    return mix(floats_at(address), floats_at(address + select(0u, 4u, share > 0.0)), share);
}

// Poses go back in time from the present, by `steps.x` seconds and then by `steps.y` each.
fn birthplace(poses: u32, steps: vec2f, age: f32) -> Birthplace {
    var back = 0.0;
    if TRAILS && steps.y > 0.0 {
        back = select(1.0 + (age - steps.x) / steps.y, age / max(steps.x, 1e-9), age < steps.x);
    }
    let address = poses + 4u * u32(back);
    let place = pose_part(address, fract(back));
    let axes = mat3x3f(pose_part(address + 1u, fract(back)).xyz, pose_part(address + 2u, fract(back)).xyz, pose_part(address + 3u, fract(back)).xyz);
    return Birthplace(place.xyz, place.w > 0.5, axes);
}

// An even choice among the directions within a cone.
fn within_spread(aim: vec3f, least_cosine: f32, chance: vec2f) -> vec3f {
    let cosine = mix(1.0, least_cosine, chance.x);
    let aside = unit_at(chance.y) * sqrt(max(1.0 - cosine * cosine, 0.0));
    let one = normalize(cross(aim, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(aim.z) > 0.7)));
    return aim * cosine + one * aside.x + cross(aim, one) * aside.y;
}

// An even choice among the points of a shape whose extent is 1.
fn within_shape(shape: u32, chance: vec3f) -> vec3f {
    let round_ = unit_at(chance.x) * 0.5;
    let height = chance.z * 2.0 - 1.0;
    let ball = vec3f(round_ * sqrt(1.0 - height * height), height * 0.5) * pow(chance.y + 1e-9, 1.0 / 3.0);
    let footprint = select(chance.xy - 0.5, round_ * sqrt(chance.y), shape == DISC);
    return select(vec3f(footprint, chance.z), ball, shape == BALL);
}

// All that sets one particle's way through the air.
struct Course {
    start: vec3f,
    velocity: vec3f,
    gravity: vec3f,
    wind: vec3f,
    drag: f32,
    life: f32,
    narrow: f32,
    wander: f32,
    // It strays in a way of its own, and in one that it shares with those born about the same time.
    own_phases: vec4f,
    own_rates: vec4f,
    shared_phases: vec4f,
    shared_rate: f32,
}

// `Emitter`'s formula. Where drag is slight, its series keeps the digits that it would lose.
fn flown(course: Course, age: f32) -> vec3f {
    let slowed = course.drag * age;
    let coasting = (1.0 - exp(-slowed)) / max(slowed, 1e-9);
    let series = 0.5 - slowed * (1.0 / 6.0 - slowed * (1.0 / 24.0));
    let falling = select((1.0 - coasting) / max(slowed, 1e-9), series, slowed < 0.1);
    let share = age / course.life;
    let straying = 0.6 * sway(course.own_phases + course.own_rates * age) + 0.4 * sway(course.shared_phases + course.shared_rate * age);
    return course.start * (1.0 - course.narrow * share)
        + (course.wind + course.velocity * (1.0 - falling * slowed) + course.gravity * (falling * age)) * age
        + straying.xyz * vec3f(1.0, 1.0, 0.5) * (course.wander * smoothstep(0.0, 0.5, share));
}

struct Step {
    ends: vec4u,
    share: f32,
}

// Each record of a list over a life holds the values at both ends of one step.
fn step_of(list: u32, length_: u32, share: f32) -> Step {
    let along = min(share, 0.99999) * f32(length_);
    return Step(words_at(list + u32(along)), fract(along));
}

fn number_of(step: Step) -> f32 {
    return mix(bitcast<f32>(step.ends.x), bitcast<f32>(step.ends.y), step.share);
}

// From the side, what rises goes up the picture.
fn folded(step: vec3f, side_on: f32) -> vec3f {
    return step + vec3f(0.0, step.z, -step.z) * side_on;
}

@vertex
fn emitted(@builtin(vertex_index) vertex: u32, @builtin(instance_index) address: u32) -> Billboard {
    enter_stage();
    let corner = corner_of(address, vertex);
    let volley = words_at(address + STYLE_RECORDS);
    let timing = floats_at(address + STYLE_RECORDS + 1u);
    let own = volley.z;
    let counts = words_at(own);
    let aim = floats_at(own + 1u);
    let extent = floats_at(own + 2u);
    let gravity = floats_at(own + 3u);
    let wind = floats_at(own + 4u);
    let straying = floats_at(own + 5u);
    let variety = floats_at(own + 6u);
    let showing = floats_at(own + 7u);
    let phases = floats_at(own + 8u);

    let number = volley.x + corner.particle;
    let age = timing.x + f32(volley.y - 1u - corner.particle) * timing.y;
    let placing = dice(number, counts.w, 0u);
    let throwing = dice(number, counts.w, 1u);
    let looking = dice(number, counts.w, 2u);
    let whims = dice(number, counts.w, 3u);
    let born = birthplace(volley.w, timing.zw, age);
    let life = variety.w * max(1.0 - variety.z * placing.w, 1e-3);
    let share = age / life;

    let speed = wind.w * (1.0 - variety.x * throwing.z);
    let course = Course(
        born.axes * (within_shape(u32(extent.w), placing.xyz) * extent.xyz),
        born.axes * within_spread(aim.xyz, aim.w, throwing.xy) * speed,
        gravity.xyz, wind.xyz, gravity.w, life, straying.x, straying.y,
        whims, straying.z * (0.6 + 0.8 * fract(whims * 61.0)),
        phases - vec4f(1.0, 0.77, 1.31, 0.0) * (straying.z * age), straying.z * 0.35,
    );
    let head = folded(flown(course, age), straying.w);
    let tail = folded(flown(course, max(age - showing.y, 0.0)), straying.w);

    let sizes = own + COURSE_RECORDS;
    let tints = step_of(sizes + counts.x, counts.y, share);
    let before = vec4f(unpack2x16float(tints.ends.x), unpack2x16float(tints.ends.y));
    let after = vec4f(unpack2x16float(tints.ends.z), unpack2x16float(tints.ends.w));
    let blink = smoothstep(-0.7, 0.5, sway(vec4f(looking.w + age * (0.35 + 0.3 * throwing.w))).x);

    var particle: Particle;
    particle.middle = born.position + (head + tail) * 0.5;
    particle.streak = head - tail;
    particle.size = number_of(step_of(sizes, counts.x, share)) * (1.0 - variety.y * looking.x);
    particle.angle = select(0.0, looking.y, !HAS_IMAGE || showing.x > 0.0) + showing.x * (looking.z * 2.0 - 1.0) * age;
    particle.color = mix(before, after, tints.share);
    particle.color.a *= select(0.0, mix(1.0, blink, showing.z), share < 1.0 && born.emits);
    particle.glow = number_of(step_of(sizes + counts.x + counts.y, counts.z, share));
    particle.frame = u32(min(share, 0.99999) * showing.w);
    particle.seed = u32(throwing.w * 16777216.0);
    return billboard(address, particle, corner.at);
}
