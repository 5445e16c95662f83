// Rays meet balls exactly, and the rest of the scene where its picture and depth show it.

const BOUNCES = 3;
const MARCH_STEPS = 14;

struct TracedBall {
    center: vec3f,
    radius: f32,
    color: vec3f,
    glass: f32,
    // The refractive index, the reflection, and the highlight's brightness and exponent.
    finish: vec4f,
}

struct TracedRay {
    start: vec3f,
    direction: vec3f,
    // How much of what it finds reaches the eye.
    weight: vec3f,
    bounces: i32,
}

var<private> own_ball: TracedBall;
var<private> waiting: array<TracedRay, 4>;
var<private> waiting_count: i32;

// The ball that is being drawn is number -1, and has no rows.
fn ball_row(number: i32) -> u32 {
    return u32(1 + 3 * max(number, 0));
}

fn ball_numbered(number: i32) -> TracedBall {
    let row = ball_row(number);
    let place = param(row);
    let color = param(row + 1);
    if number < 0 {
        return own_ball;
    }
    return TracedBall(place.xyz, place.w, color.rgb, color.a, param(row + 2));
}

// How far along a ray the nearest ball is, and its number. A ray misses the ball that it leaves.
fn nearest_ball(start: vec3f, direction: vec3f) -> vec2f {
    var nearest = vec2f(1e30, -2.0);
    for (var number = -1; number < i32(param(0).w); number++) {
        let ball = select(param(ball_row(number)), vec4f(own_ball.center, own_ball.radius), number < 0);
        let to_center = ball.xyz - start;
        let ahead = dot(to_center, direction);
        let inside = ball.w * ball.w - dot(to_center, to_center) + ahead * ahead;
        let far = ahead - sqrt(max(inside, 0.0));
        let is_twin = number >= 0 && distance(ball.xyz, own_ball.center) < 0.05 * ball.w;
        if inside > 0.0 && far > 0.0 && far < nearest.x && !is_twin {
            nearest = vec2f(far, f32(number));
        }
    }
    return nearest;
}

fn send(ray: TracedRay) {
    if ray.bounces <= BOUNCES && any(ray.weight > vec3f(0.004)) {
        waiting[waiting_count] = ray;
        waiting_count++;
    }
}

// Sends on the rays that a hit reflects and lets through, and gives the share that is matt.
fn scatter(ray: TracedRay, ball: TracedBall, normal: vec3f) -> f32 {
    let hit = ball.center + normal * ball.radius;
    let cosine = saturate(-dot(ray.direction, normal));
    let mirrored = mix(ball.glass * fresnel(cosine, ball.finish.x), 1.0, ball.finish.y);
    // A solid ball tints what it reflects, or the sky would wash out its colour.
    let tint = mix(sqrt(ball.color), vec3f(1.0), ball.glass);
    send(TracedRay(hit, reflect(ray.direction, normal), ray.weight * tint * mirrored, ray.bounces + 1));
    let within = refract(ray.direction, normal, 1.0 / ball.finish.x);
    let exit = normal - 2.0 * dot(normal, within) * within;
    // A sphere is symmetric about the middle of the path through it.
    let leaving = -reflect(ray.direction, within);
    let passed = ray.weight * ball.color * ball.glass * (1.0 - mirrored);
    send(TracedRay(ball.center + exit * ball.radius, leaving, passed, ray.bounces + 1));
    return (1.0 - mirrored) * (1.0 - ball.glass);
}

// What a ray that has left the balls finds: the scene where it passes just behind the picture's
// surface, and else the sky.
fn beyond_balls(ray: TracedRay, level: f32) -> vec3f {
    var span = vec2f(0.0, own_ball.radius * 0.25);
    var seen = vec2f(0.0);
    var has_crossed = false;
    for (var step = 0; step < MARCH_STEPS; step++) {
        let far = select(span.y, 0.5 * (span.x + span.y), has_crossed);
        let place = ray.start + ray.direction * far;
        let screen = screen_of(place);
        let gap = distance_of(place) - opaque_distance(screen);
        if gap > 0.0 && gap < 2.0 * (span.y - span.x) + own_ball.radius {
            span.y = far;
            seen = screen;
            has_crossed = true;
        } else {
            span = vec2f(far, select(far * 1.8, span.y, has_crossed));
        }
    }
    return select(sky_at(ray.direction, level), behind(seen), has_crossed);
}

fn surface(in: SurfaceInput) -> Surface {
    var s = textured(in);
    let material = param(0);
    let radius = length(in.local);
    let finish = vec4f(material.yz, s.specular.g, s.shininess);
    own_ball = TracedBall(in.position - in.normal * radius, radius, s.color, material.x, finish);
    let level = sky_level(2.0 * in.pixel / radius);
    // Lamps light what is seen in the ball as evenly as they do the place where it stands.
    let around = mix(ambient(), light_at(in.position) - sunlight_at(in.position, in.normal), 0.5);

    s.color *= scatter(TracedRay(vec3f(), -in.to_eye, vec3f(1.0), 0), own_ball, in.normal);
    var light = vec3f(0.0);
    while waiting_count > 0 {
        waiting_count--;
        let ray = waiting[waiting_count];
        let hit = nearest_ball(ray.start, ray.direction);
        if hit.y < -1.5 {
            light += ray.weight * beyond_balls(ray, level);
            continue;
        }
        let ball = ball_numbered(i32(hit.y));
        let place = ray.start + ray.direction * hit.x;
        let normal = normalize(place - ball.center);
        let facing = saturate(dot(normal, sun_direction()));
        let sun = sun_color() * f32(facing > 0.0 && nearest_ball(place, sun_direction()).y < -1.5);
        let halfway = max(dot(normal, unit_or_zero(sun_direction() - ray.direction)), 1e-6);
        let matt = ball.color * scatter(ray, ball, normal);
        light += ray.weight * (matt * (around + sun * facing) + sun * ball.finish.z * pow(halfway, ball.finish.w));
    }
    // Translucent things are not multisampled, so the outline is smoothed here.
    let cosine = dot(in.normal, in.to_eye);
    s.alpha *= saturate((0.5 * cosine * cosine - 0.004) * radius / in.pixel);
    s.reflected += light * s.alpha;
    return s;
}
