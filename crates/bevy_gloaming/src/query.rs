//! What a game asks of the light.

use bevy::{ecs::system::SystemParam, prelude::*};
use gloaming_scene::{Area, Daylight, Parent, Viewer, world::World};

use crate::mirror::{Mirror, Stage};

/// Answers on the CPU, at once, by the rules that the picture follows. Like `GlobalTransform`, it
/// knows the world as it was at the end of the last frame.
///
/// ```no_run
/// # use {bevy::prelude::*, bevy_gloaming::prelude::*};
/// # #[derive(Component)] struct Thief;
/// fn sneak(query: LightQuery, thief: Single<&Transform, With<Thief>>) {
///     let light = query.lights().light_at(thief.translation.with_z(0.0));
///     if light.luminance() > 0.2 {
///         info!("seen!");
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct LightQuery<'w> {
    mirror: Res<'w, Mirror>,
}

impl LightQuery<'_> {
    /// The lights on the `RenderLayers` of the first lit camera, or with none, on the default layer.
    pub fn lights(&self) -> Lights<'_> {
        Lights::new(self.mirror.first())
    }

    /// The lights on the `RenderLayers` of a camera, if it has [`Lighting`](crate::Lighting).
    pub fn seen_by(&self, camera: Entity) -> Option<Lights<'_>> {
        Some(Lights::new(self.mirror.camera(camera)?.0))
    }
}

/// The answers of a [`LightQuery`]. A point's x and y are a `Transform`'s, and its z is its height.
pub struct Lights<'a> {
    stage: &'a Stage,
    world: World<'a>,
}

impl<'a> Lights<'a> {
    fn new(stage: &'a Stage) -> Self {
        Self { stage, world: stage.scene.world().under(stage.projection) }
    }

    /// The light on a flat white surface at a point. It is not clipped at white.
    pub fn light_at(&self, point: Vec3) -> LinearRgba {
        LinearRgba::from_vec3(self.world.light_at(self.ground(point)))
    }

    /// As [`Self::light_at`], from only the lamps whose mask shares a bit with `mask`.
    pub fn light_at_masked(&self, point: Vec3, mask: u32) -> LinearRgba {
        LinearRgba::from_vec3(self.world.light_at_masked(self.ground(point), mask))
    }

    /// The light at the foot of a body: a building, a model or a
    /// [`SpriteLighting`](crate::SpriteLighting) sprite. It does not shade itself.
    pub fn light_on(&self, body: Entity) -> Option<LinearRgba> {
        self.world.light_on(self.body(body)?).map(LinearRgba::from_vec3)
    }

    /// The light that one [`Light`](crate::Light) gives a point.
    pub fn light_from(&self, light: Entity, point: Vec3) -> LinearRgba {
        let given =
            self.stage.lights.first(light).map(|it| self.world.light_from(it, self.ground(point)));
        LinearRgba::from_vec3(given.unwrap_or_default())
    }

    /// Whether any of a [`Light`](crate::Light)'s light arrives at a point.
    pub fn reaches(&self, light: Entity, point: Vec3) -> bool {
        self.light_from(light, point) != LinearRgba::BLACK
    }

    /// The lamps that reach a point, the brightest first. Those of a building or a file are given
    /// as its entity.
    pub fn lamps_reaching(&self, point: Vec3) -> Vec<(Entity, LinearRgba)> {
        let lamps = self.world.lamps_reaching(self.ground(point)).into_iter();
        let owned = |(lamp, light)| Some((self.stage.owner(lamp)?, LinearRgba::from_vec3(light)));
        lamps.filter_map(owned).collect()
    }

    /// Whether nothing opaque stands between two points.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.world.line_of_sight(self.ground(from), self.ground(to))
    }

    /// As [`Self::line_of_sight`], past only the occluders whose masks share a bit with `mask`.
    pub fn line_of_sight_masked(&self, from: Vec3, to: Vec3, mask: u32) -> bool {
        self.world.line_of_sight_masked(self.ground(from), self.ground(to), mask)
    }

    /// A viewer that is the eyes of a body, so that the body and what rides on it do not block
    /// its view. Bodies are as for [`Self::light_on`].
    pub fn eyes_of(&self, body: Entity, viewer: Viewer) -> Viewer {
        Viewer { carrier: self.stage.carrier(body), body: self.stage.model(body), ..viewer }
    }

    /// Whether a point is in a viewer's range, cone and line of sight. Like a lamp's, that range
    /// and cone are measured on the ground.
    pub fn sees(&self, viewer: &Viewer, point: Vec3) -> bool {
        self.world.sees(&self.grounded(viewer), self.ground(point))
    }

    /// As [`Self::sees`], for a point on or in a body, no part of which hides it. Bodies are as for
    /// [`Self::light_on`].
    pub fn sees_on(&self, viewer: &Viewer, body: Entity, point: Vec3) -> bool {
        match self.body(body) {
            Some(body) => self.world.sees_on(&self.grounded(viewer), body, self.ground(point)),
            None => self.sees(viewer, point),
        }
    }

    /// The points at a height that a viewer sees.
    pub fn visible_area(&self, viewer: &Viewer, height: f32) -> Area {
        self.drawn(self.world.visible_area(&self.grounded(viewer), height))
    }

    /// The points at a height that a [`Light`](crate::Light) reaches.
    pub fn lit_area(&self, light: Entity, height: f32) -> Area {
        let area = self.stage.lights.first(light).map(|light| self.world.lit_area(light, height));
        self.drawn(area.unwrap_or_default())
    }

    /// The height of the highest platform at a place, or 0 where there is none.
    pub fn elevation(&self, place: Vec2) -> f32 {
        let Vec2 { x, y } = self.stage.projection.ground_from_picture(place);
        self.world.elevation(x, y)
    }

    /// How far a building's roof and front wall have gone, from 0 to 1.
    pub fn openness(&self, building: Entity) -> f32 {
        self.stage.carrier(building).map_or(0.0, |building| self.world.openness(building))
    }

    /// The ambient light, the sun and the windows that are in force.
    pub fn daylight(&self) -> &Daylight {
        self.world.daylight()
    }

    /// The library's own view of the scene.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    fn body(&self, entity: Entity) -> Option<Parent> {
        self.stage.carrier(entity).map(Parent::from).or(self.stage.model(entity).map(Parent::from))
    }

    fn ground(&self, point: Vec3) -> Vec3 {
        self.stage.projection.ground_from_picture(point.truncate()).extend(point.z)
    }

    fn grounded(&self, viewer: &Viewer) -> Viewer {
        Viewer { position: self.ground(viewer.position), ..*viewer }
    }

    fn drawn(&self, mut area: Area) -> Area {
        let squash = self.stage.projection.up_per_north();
        area.parts.iter_mut().flatten().flatten().for_each(|point| point.y *= squash);
        area
    }
}
