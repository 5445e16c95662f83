//! The formulas of the light. The renderer's shaders hold the same ones.

use glam::{Vec2, Vec3, Vec4, vec2};
use smallvec::SmallVec;

use super::{eye::Eye, is_in_the_world};
use crate::{
    Blend, Bounds, Color, Handle, Image, Light, LightKind, Sprite, Zone,
    world::{Edge, Lamp, World},
};

/// A flat white surface.
#[derive(Clone, Copy)]
struct Receiver {
    point: Vec3,
    mask: u32,
    /// What is attached to this does not shade it.
    owner: Option<Handle<Sprite>>,
}

impl Receiver {
    fn at(point: Vec3) -> Self {
        Self { point, mask: u32::MAX, owner: None }
    }
}

/// Gameplay queries. A point that is not finite is in the dark, and so is all of a lamp that is
/// off or gone.
impl World<'_> {
    /// The linear light on a flat white surface, unclipped. Glow and pixel-art steps are left out.
    ///
    /// ```
    /// use gloaming_scene::{Color, Light, Occluder, Scene, glam::{Vec3, vec3}};
    ///
    /// let mut scene = Scene::new();
    /// scene.sky.ambient = Some(Color::BLACK);
    /// scene.add(Light::point(200.0));
    /// scene.add(Occluder::rectangle(10.0, 10.0).at(50.0, 0.0));
    /// let world = scene.world();
    /// assert_eq!(world.light_at(vec3(-100.0, 0.0, 0.0)), Vec3::splat(0.5625));
    /// assert_eq!(world.light_at(vec3(100.0, 0.0, 0.0)), Vec3::ZERO);
    /// ```
    pub fn light_at(&self, point: Vec3) -> Vec3 {
        self.light(Receiver::at(point))
    }

    /// As [`Self::light_at`], from only the lamps whose mask shares a bit with `mask`.
    pub fn light_at_masked(&self, point: Vec3, mask: u32) -> Vec3 {
        self.light(Receiver { mask, ..Receiver::at(point) })
    }

    /// As [`Self::light_at`], at a sprite's position and with its mask. Its own occluders do not
    /// shade it. A sprite that is gone has none.
    pub fn light_on(&self, sprite: Handle<Sprite>) -> Option<Vec3> {
        let &Sprite { position: point, mask, .. } = self.scene().get(sprite)?;
        Some(self.light(Receiver { point, mask, owner: Some(sprite) }))
    }

    /// The linear light that one lamp gives a point, before it is blended with the rest.
    pub fn light_from(&self, light: Handle<Light>, point: Vec3) -> Vec3 {
        let lamp = self.lamp(light).filter(|_| is_in_the_world(point));
        lamp.map_or(Vec3::ZERO, |lamp| self.lamp_light(lamp, Receiver::at(point)))
    }

    /// Whether any of a lamp's light arrives at a point.
    pub fn reaches(&self, light: Handle<Light>, point: Vec3) -> bool {
        self.light_from(light, point) != Vec3::ZERO
    }

    /// The lamps that reach a point, each with the light that it gives there, the brightest first.
    pub fn lamps_reaching(&self, point: Vec3) -> Vec<(Handle<Light>, Vec3)> {
        let mut found = Vec::new();
        self.lamps_over(Bounds::around(point.truncate(), 0.0), |lamp| {
            found.push((lamp.handle, self.light_from(lamp.handle, point)));
        });
        found.retain(|(_, light)| *light != Vec3::ZERO);
        found.sort_unstable_by(|one, other| {
            other.1.element_sum().total_cmp(&one.1.element_sum()).then(one.0.cmp(&other.0))
        });
        found
    }

    fn light(&self, receiver: Receiver) -> Vec3 {
        if !is_in_the_world(receiver.point) {
            return Vec3::ZERO;
        }
        let ground = receiver.point.truncate();
        let place = Bounds::around(ground, 0.0);
        let mut light = self.zones_over(place).iter().fold(self.ambient(), |light, zone| {
            light.lerp(zone.ambient.to_linear(), zone_share(zone, ground))
        });
        let mut later = SmallVec::<[(Blend, Vec3); 4]>::new();
        self.lamps_over(place, |lamp| match (lamp.light.blend, self.lamp_light(lamp, receiver)) {
            (Blend::Sum, lamp) => light += lamp,
            other => later.push(other),
        });
        later.sort_unstable_by_key(|(blend, _)| *blend);
        later.into_iter().fold(light, |light, (blend, lamp)| match blend {
            Blend::Sum => light + lamp,
            Blend::Max => light.max(lamp),
            Blend::Screen => light + (1.0 - light).max(Vec3::ZERO) * lamp.min(Vec3::ONE),
            Blend::Subtract => (light - lamp).max(Vec3::ZERO),
        })
    }

    #[inline]
    fn lamp_light(&self, lamp: &Lamp, receiver: Receiver) -> Vec3 {
        let (light, Receiver { point, mask, owner }) = (&lamp.light, receiver);
        let mut offset = point - light.position;
        let chain = lamp.path.as_ref().map(|path| (path, path.nearest(offset.truncate())));
        if let Some((_, nearest)) = chain {
            offset -= nearest.point.extend(0.0);
        }
        let (distance, reach) = (offset.length(), lamp.reach());
        if distance >= reach
            || light.mask & mask == 0
            || chain.is_some_and(|(_, nearest)| !nearest.lit)
        {
            return Vec3::ZERO;
        }
        let fade = light.falloff.at((distance - light.inner_radius) / (reach - light.inner_radius));
        let strength = lamp.power
            * (fade * light.flicker.at(self.scene().time))
            * self.pattern(lamp, offset.truncate());
        if !lamp.casts_shadows() || strength == Vec3::ZERO {
            return strength;
        }
        let seen_from = |offset: Vec2| {
            Eye::of(self, lamp, offset).ignoring(owner).visibility(point, light.source_radius)
        };
        let seen = if let Some((path, nearest)) = chain {
            let node = (nearest.node as u32).min(path.last_node() - 1);
            let [before, after] = [node, node + 1].map(|node| seen_from(path.node(node)));
            before.lerp(after, (nearest.node - node as f32).min(1.0))
        } else if light.source_radius == 0.0
            && owner.is_none()
            && let Some(sweep) = self.sweeps().of(self, lamp)
            && point.z <= sweep.ceiling
        {
            sweep.visibility(self, lamp, point)
        } else {
            seen_from(Vec2::ZERO)
        };
        strength * Vec3::ONE.lerp(seen, light.shadow_strength)
    }

    /// What a cone or an image multiplies a lamp by, at a place on the ground measured from it.
    #[inline]
    fn pattern(&self, lamp: &Lamp, place: Vec2) -> Vec3 {
        match lamp.light.kind {
            LightKind::Point | LightKind::Chain { .. } => Vec3::ONE,
            LightKind::Cone { .. } => {
                Vec3::splat(lamp.cone_cosines().map_or(1.0, |(edge, full)| {
                    smoothstep(edge, full, place.normalize_or(lamp.facing).dot(lamp.facing))
                }))
            }
            LightKind::Image { image, .. } => self.scene().get(image).map_or(Vec3::ZERO, |image| {
                let right_and_down = vec2(lamp.facing.dot(place), -lamp.facing.perp_dot(place));
                let pixels_per_unit = image.size().max_element() as f32 / (2.0 * lamp.light.range);
                sample(image, right_and_down * pixels_per_unit + image.size().as_vec2() / 2.0)
            }),
        }
    }
}

/// An image's linear colour times its alpha, at a place in pixels from its top-left corner.
fn sample(image: &Image, place: Vec2) -> Vec3 {
    if !(Bounds { min: Vec2::ZERO, max: image.size().as_vec2() }).contains(place) {
        return Vec3::ZERO;
    }
    let between = (place - 0.5).max(Vec2::ZERO);
    let (corner, share) = (between.as_uvec2(), between.fract());
    let row = |down: u32| {
        let pixel =
            |right| Color::from_bytes(image.pixel(corner.x + right, corner.y + down)).to_vec4();
        Vec4::lerp(pixel(0), pixel(1), share.x)
    };
    let [r, g, b, a] = row(0).lerp(row(1), share.y).to_array();
    Color { r, g, b, a }.to_linear() * a
}

/// How much of a zone's ambient light a place has.
fn zone_share(zone: &Zone, place: Vec2) -> f32 {
    let (place, half) = (place - zone.position, zone.softness / 2.0);
    let inside = Edge::enclose(Edge::ring(&zone.points), place);
    if half == 0.0 {
        return f32::from(u8::from(inside));
    }
    let distances = Edge::ring(&zone.points).map(|edge| edge.distance_squared(place));
    let distance = distances.fold(f32::INFINITY, f32::min).sqrt();
    smoothstep(-half, half, if inside { distance } else { -distance })
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
