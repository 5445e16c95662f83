//! The formulas of the light. The renderer's shaders hold the same ones.

use glam::{Vec2, Vec3, Vec4, vec2};
use smallvec::SmallVec;

use super::{eye::Eye, is_in_the_world};
use crate::{
    Blend, Bounds, Color, Handle, Image, Light, LightKind, Parent, Zone,
    math::ease,
    world::{ChainPath, Edge, Lamp, World, rank_of, rank_of_pair, sort_by_rank},
};

/// A flat white surface.
#[derive(Clone, Copy)]
struct Receiver {
    point: Vec3,
    mask: u32,
    /// No part of this shades it.
    owner: Option<Parent>,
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

    /// As [`Self::light_at`], at the origin of a sprite, a model or a model's node, and with its
    /// mask. Its own occluders and meshes do not shade it. One that is gone has none, and nor has
    /// a hidden model.
    pub fn light_on(&self, body: impl Into<Parent>) -> Option<Vec3> {
        let (scene, body) = (self.scene(), body.into());
        let (point, mask) = match body {
            Parent::Sprite(sprite) => self.sprite(sprite).map(|it| (it.position, it.mask))?,
            Parent::Model(model) | Parent::Node(model, _) => {
                (self.frame(body, scene.time)?.translation.into(), scene.get(model)?.mask)
            }
        };
        Some(self.light(Receiver { point, mask, owner: Some(body) }))
    }

    /// The linear light that one lamp gives a point, before it is blended with the rest.
    pub fn light_from(&self, light: Handle<Light>, point: Vec3) -> Vec3 {
        let lamp = self.lamp(light).filter(|_| is_in_the_world(point));
        lamp.map_or(Vec3::ZERO, |lamp| self.lamp_light(lamp, &Receiver::at(point)))
    }

    /// Whether any of a lamp's light arrives at a point.
    pub fn reaches(&self, light: Handle<Light>, point: Vec3) -> bool {
        self.light_from(light, point) != Vec3::ZERO
    }

    /// The lamps that reach a point, each with the light that it gives there, the brightest first.
    /// The handle of an emitter's lamp names nothing.
    pub fn lamps_reaching(&self, point: Vec3) -> Vec<(Handle<Light>, Vec3)> {
        let mut found = Vec::new();
        if !is_in_the_world(point) {
            return found;
        }
        self.lamps_over(Bounds::around(point.truncate(), 0.0), |lamp| {
            found.push((lamp.handle, self.lamp_light(lamp, &Receiver::at(point))));
        });
        found.retain(|(_, light)| *light != Vec3::ZERO);
        sort_by_rank(&mut found, |(lamp, light)| {
            rank_of_pair((rank_of(-light.element_sum()), lamp.index() as u32))
        });
        found
    }

    fn light(&self, receiver: Receiver) -> Vec3 {
        if !is_in_the_world(receiver.point) {
            return Vec3::ZERO;
        }
        let ground = receiver.point.truncate();
        let place = Bounds::around(ground, 0.0);
        let sky = self.ambient() + self.sunlight(receiver.point, receiver.mask, receiver.owner);
        let mut light = self.zones_over(place).iter().fold(sky, |light, zone| {
            light.lerp(zone.ambient.to_linear(), zone_share(zone, ground))
        });
        let mut later = SmallVec::<[(Blend, Vec3); 4]>::new();
        // Finding them all first keeps both loops tight.
        let mut lamps = SmallVec::<[&Lamp; 32]>::new();
        self.lamps_over(place, |lamp| lamps.push(lamp));
        for &lamp in &lamps {
            match (lamp.light.blend, self.lamp_light(lamp, &receiver)) {
                (Blend::Sum, lamp) => light += lamp,
                other => later.push(other),
            }
        }
        sort_by_rank(&mut later, |(blend, _)| *blend as u8);
        later.into_iter().fold(light, |light, (blend, lamp)| match blend {
            Blend::Sum => light + lamp,
            Blend::Max => light.max(lamp),
            Blend::Screen => light + (1.0 - light).max(Vec3::ZERO) * lamp.min(Vec3::ONE),
            Blend::Subtract => (light - lamp).max(Vec3::ZERO),
        })
    }

    #[inline(always)]
    fn lamp_light(&self, lamp: &Lamp, receiver: &Receiver) -> Vec3 {
        let (light, point) = (&lamp.light, receiver.point);
        if light.mask & receiver.mask == 0 {
            return Vec3::ZERO;
        }
        if let Some(path) = &lamp.path {
            return self.chain_light(lamp, path, receiver);
        }
        let offset = point - light.position;
        if offset.length_squared() >= lamp.reach().powi(2) {
            return Vec3::ZERO;
        }
        let mut strength = lamp.power * self.fade(lamp, offset.length());
        if !matches!(light.kind, LightKind::Point) {
            strength *= self.pattern(lamp, offset);
            if strength == Vec3::ZERO {
                return strength;
            }
        }
        let seen = if !lamp.casts_shadows() {
            return strength;
        } else if light.source_radius == 0.0
            && receiver.owner.is_none()
            && let Some(sweep) = self.sweeps().of(self, lamp)
            && point.z <= sweep.ceiling
        {
            let seen = sweep.visibility(self, lamp, point);
            let is_hidden = || Eye::of(self, lamp, Vec2::ZERO).is_behind_a_mesh(point);
            if self.has_models() && seen != Vec3::ZERO && is_hidden() { Vec3::ZERO } else { seen }
        } else {
            self.seen_from(lamp, Vec2::ZERO, receiver)
        };
        strength * Vec3::ONE.lerp(seen, light.shadow_strength)
    }

    #[inline(never)]
    fn chain_light(&self, lamp: &Lamp, path: &ChainPath, receiver: &Receiver) -> Vec3 {
        let offset = receiver.point - lamp.light.position;
        let nearest = path.nearest(offset.truncate());
        let distance = offset.distance(nearest.point.extend(0.0));
        if !nearest.lit || distance >= lamp.reach() {
            return Vec3::ZERO;
        }
        let strength = lamp.power * self.fade(lamp, distance);
        if !lamp.casts_shadows() {
            return strength;
        }
        let node = (nearest.node as u32).min(path.last_node() - 1);
        let [before, after] =
            [node, node + 1].map(|node| self.seen_from(lamp, path.node(node), receiver));
        let seen = before.lerp(after, (nearest.node - node as f32).min(1.0));
        strength * Vec3::ONE.lerp(seen, lamp.light.shadow_strength)
    }

    /// What falloff and flicker leave of a lamp.
    #[inline]
    fn fade(&self, lamp: &Lamp, distance: f32) -> f32 {
        let Light { falloff, flicker, inner_radius, .. } = &lamp.light;
        falloff.at((distance - inner_radius) / (lamp.reach() - inner_radius))
            * flicker.at(self.scene().time)
            * self.daylight().share_of(&lamp.light)
    }

    /// The share of a lamp's source that is seen, with its middle moved by `offset`.
    #[inline(never)]
    fn seen_from(&self, lamp: &Lamp, offset: Vec2, receiver: &Receiver) -> Vec3 {
        Eye::of(self, lamp, offset)
            .past(receiver.owner)
            .visibility(receiver.point, lamp.light.source_radius)
    }

    /// What a cone or an image multiplies a lamp by, at a place measured from it.
    #[inline(never)]
    fn pattern(&self, lamp: &Lamp, offset: Vec3) -> Vec3 {
        let place = offset.truncate();
        match lamp.light.kind {
            LightKind::Point | LightKind::Chain { .. } => Vec3::ONE,
            LightKind::Cone { .. } => {
                Vec3::splat(lamp.cone_cosines().map_or(1.0, |(edge, full)| {
                    let cosine = match lamp.round_beam() {
                        Some((middle, _)) => offset.normalize_or(middle).dot(middle),
                        None => place.normalize_or(lamp.facing).dot(lamp.facing),
                    };
                    smoothstep(edge, full, cosine)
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
    ease((value - from) / (to - from))
}
