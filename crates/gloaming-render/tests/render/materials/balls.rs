use gloaming_scene::Ball;

use super::*;

const AMBIENT: Color = Color::hex(0x505050);
const SUN: Vec3 = vec3(-0.5, -0.5, std::f32::consts::FRAC_1_SQRT_2);

struct Sphere {
    center: Vec3,
    radius: f32,
    color: Color,
    ball: Ball,
}

fn first_hit(spheres: &[Sphere], start: Vec3, way: Vec3) -> Option<(&Sphere, Vec3)> {
    let hits =
        spheres.iter().filter_map(|it| Some((it, meet_sphere(start, way, it.center, it.radius)?)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(sphere, far)| (sphere, start + way * far))
}

/// A Whitted ray tracer. A ray's way through a ball is one bounce.
fn trace(spheres: &[Sphere], start: Vec3, way: Vec3, bounces_left: i32) -> Vec3 {
    if bounces_left < 0 {
        return Vec3::ZERO;
    }
    let Some((sphere, hit)) = first_hit(spheres, start, way) else {
        return compass(way).to_linear();
    };
    let Ball { glass, index, reflection } = sphere.ball;
    let (normal, color) = ((hit - sphere.center).normalize(), sphere.color.to_linear());
    let mirrored = reflection + (1.0 - reflection) * glass * reflectance(-way.dot(normal), index);
    let sun = f32::from(normal.dot(SUN) > 0.0 && first_hit(spheres, hit, SUN).is_none()) * 0.7;
    let matt = color * (AMBIENT.to_linear() + sun * normal.dot(SUN));
    let highlight = sun * 0.9 * normal.dot((SUN - way).normalize()).max(0.0).powf(90.0);
    let within = way.refract(normal, 1.0 / index).normalize();
    let exit = hit + within * 2.0 * (sphere.center - hit).dot(within);
    let leaving = within.refract((sphere.center - exit).normalize(), index).normalize_or(within);
    let through = color * trace(spheres, exit, leaving, bounces_left - 1);
    let tint = color.powf(0.5).lerp(Vec3::ONE, glass);
    let reflected = tint * trace(spheres, hit, way.reflect(normal).normalize(), bounces_left - 1);
    matt.lerp(through, glass).lerp(reflected, mirrored) + highlight
}

fn add_ball(scene: &mut Scene, Sphere { center, radius, color, ball }: &Sphere) {
    add(scene, Mesh::sphere(*radius, 96).unwrap(), with(*ball).color(*color), *center);
}

#[test]
fn balls_agree_with_a_ray_tracer() {
    let (glass, solid) = (
        Ball { glass: 0.9, reflection: 0.05, index: 1.4 },
        Ball { reflection: 0.4, ..Ball::default() },
    );
    let spheres = [
        Sphere {
            center: vec3(-9.0, -18.0, 60.0),
            radius: 15.0,
            color: Color::hex(0xffe860),
            ball: glass,
        },
        Sphere {
            center: vec3(12.0, 14.0, 56.0),
            radius: 18.0,
            color: Color::hex(0xf07820),
            ball: solid,
        },
    ];
    let mut scene = sunlit(225.0, 45.0);
    (scene.sky.ambient, scene.sun) = (Some(AMBIENT), scene.sun.map(|sun| sun.intensity(0.7)));
    add_compass_sky(&mut scene);
    spheres.iter().for_each(|sphere| add_ball(&mut scene, sphere));
    let camera = looking(128, vec3(0.0, -90.0, 70.0), vec3(0.0, 0.0, 58.0));
    let picture = draw(&scene, &camera);
    let errors: Vec<_> = pixels(camera.size)
        .filter_map(|at| {
            let (eye, way) = camera.ray(at.as_vec2() + 0.5);
            let (sphere, hit) = first_hit(&spheres, eye, way)?;
            let is_clear_of_rim = (sphere.center - hit).normalize().dot(way) > 0.35;
            is_clear_of_rim.then(|| error(picture.pixel(at.x, at.y), trace(&spheres, eye, way, 3)))
        })
        .collect();
    // The rest are on the edges of what is seen in them.
    let close = errors.iter().filter(|&&error| error <= 4).count();
    assert!(errors.len() > 4000 && close * 100 >= errors.len() * 97, "{close} of {}", errors.len());
}

/// Red in the west and blue in the east.
fn two_floors() -> Scene {
    let mut scene = Scene::new();
    for (x, color) in [(-300.0, 0xff0000), (300.0, 0x0000ff)] {
        add(&mut scene, square(600.0), MeshMaterial::new(Color::hex(color)), vec3(x, 0.0, 0.0));
    }
    scene
}

#[test]
fn index_1_bends_nothing_and_glass_turns_the_scene_round() {
    let camera = looking(96, vec3(0.0, -70.0, 110.0), vec3(4.0, 0.0, 50.0));
    let through = |ball| {
        let mut scene = two_floors();
        add_ball(
            &mut scene,
            &Sphere { center: vec3(4.0, 0.0, 50.0), radius: 16.0, color: Color::WHITE, ball },
        );
        draw(&scene, &camera)
    };
    let clear = Ball { glass: 1.0, index: 1.0, reflection: 0.0 };
    assert_alike(&through(clear), &draw(&two_floors(), &camera), 3);
    let lens = through(Ball { index: 1.5, ..clear });
    let (left, right) = (lens.pixel(36, 48), lens.pixel(60, 48));
    assert!(
        left[2] > 200 && left[0] < 90 && right[0] > 200 && right[2] < 90,
        "{left:?}, {right:?}"
    );
    // A mirror shows the floor on its own side.
    let mirror = through(Ball { glass: 0.0, reflection: 1.0, ..clear });
    let (left, right) = (mirror.pixel(36, 62), mirror.pixel(60, 62));
    assert!(
        left[0] > 200 && left[2] < 90 && right[2] > 200 && right[0] < 90,
        "{left:?}, {right:?}"
    );
}
