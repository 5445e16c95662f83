//! Outlines of what the light is worked out from.

use bevy::{gizmos::GizmoPlugin, prelude::*};
use gloaming_scene::{
    self as gs, Bounds, turn,
    world::{Form, Lamp, Solid},
};

use crate::mirror::Mirror;

/// The colours of the outlines that [`Lighting::gizmos`](crate::Lighting::gizmos) turns on. It is a
/// group in Bevy's `GizmoConfigStore`.
#[derive(Reflect, GizmoConfigGroup, Clone, Debug)]
#[reflect(Default)]
pub struct LightingGizmos {
    /// Lamps' ranges. Without this, each has its lamp's colour.
    pub lamps: Option<Color>,
    /// Occluders that block at every height.
    pub occluders: Color,
    /// Occluders with a height, such as buildings' volumes.
    pub volumes: Color,
    /// Platforms.
    pub platforms: Color,
}

impl Default for LightingGizmos {
    fn default() -> Self {
        Self {
            lamps: None,
            occluders: Color::srgb(1.0, 0.3, 0.3),
            volumes: Color::srgb(0.3, 0.9, 1.0),
            platforms: Color::srgb(0.4, 1.0, 0.4),
        }
    }
}

#[derive(Resource)]
struct Joined;

pub(crate) fn join(app: &mut App) {
    if app.is_plugin_added::<GizmoPlugin>() && !app.world().contains_resource::<Joined>() {
        app.insert_resource(Joined).init_gizmo_group::<LightingGizmos>();
        app.add_systems(Update, outline);
    }
}

fn outline(
    mut gizmos: Gizmos<LightingGizmos>,
    mirror: Res<Mirror>,
    cameras: Query<(Entity, &Camera, &GlobalTransform), With<crate::Lighting>>,
) {
    let colors = gizmos.config_ext;
    for (entity, camera, transform) in &cameras {
        let Some((stage, _)) = mirror.camera(entity).filter(|(_, lighting)| lighting.gizmos) else {
            continue;
        };
        let corners = Bounds { min: Vec2::NEG_ONE, max: Vec2::ONE }.corners().into_iter();
        let corners =
            corners.filter_map(|corner| camera.ndc_to_world(transform, corner.extend(0.5)));
        let view =
            Bounds::of(corners.map(|it| stage.projection.ground_from_picture(it.truncate())));
        // What stands south of the view may rise into it.
        let ground = view.union(view.moved(Vec2::NEG_Y * view.size()));
        let (world, mut pen) =
            (stage.scene.world(), Pen { gizmos: &mut gizmos, projection: stage.projection });
        world.lamps_over(view, |lamp| {
            let gs::Color { r, g, b, .. } = lamp.light.color;
            pen.lamp(lamp, colors.lamps.unwrap_or(Color::srgb(r, g, b)));
        });
        world.solids_over(ground, |solid| {
            pen.solid(solid, if solid.top.is_finite() { colors.volumes } else { colors.occluders })
        });
        for (_, platform) in stage.scene.iter::<gs::Platform>().filter(|it| it.1.enabled) {
            let carrier = platform.attach.and_then(|sprite| world.sprite(sprite));
            if carrier.is_none_or(|sprite| sprite.visible && sprite.dissolve.amount < 1.0) {
                pen.platform(platform, carrier, colors.platforms);
            }
        }
    }
}

struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, LightingGizmos>,
    projection: gs::Projection,
}

fn arc(middle: Vec3, radius: f32, from: f32, angle: f32) -> impl Iterator<Item = Vec3> {
    (0..=48)
        .map(move |step| middle + (turn(from + angle * step as f32 / 48.0) * radius).extend(0.0))
}

impl Pen<'_, '_, '_> {
    fn line(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let drawn = points.into_iter().map(|point| self.projection.picture_from_world(point));
        self.gizmos.linestrip_2d(drawn, color);
    }

    fn lamp(&mut self, lamp: &Lamp, color: Color) {
        let gs::Light { position, range, source_radius, .. } = lamp.light;
        let foot = position.with_z(0.0);
        self.line(arc(position, source_radius.max(2.0), 0.0, 360.0), color);
        self.line([foot, position], color);
        let reach = (range * range - position.z * position.z).max(0.0).sqrt();
        if let Some((middle, half_angle)) = lamp.round_beam() {
            return self.round_beam(position, middle * range, half_angle, color);
        }
        match (&lamp.light.kind, &lamp.path) {
            (&gs::LightKind::Cone { angle, .. }, _) => {
                let rim =
                    arc(foot, reach, lamp.facing.to_angle().to_degrees() - angle / 2.0, angle);
                self.line([foot].into_iter().chain(rim).chain([foot]), color);
            }
            (_, Some(_)) => {
                let [a, b, c, d] = lamp.bounds().corners();
                self.line([a, b, c, d, a].map(|corner| corner.extend(0.0)), color);
            }
            _ => self.line(arc(foot, reach, 0.0, 360.0), color),
        }
    }

    /// Each ray of its rim ends on the ground, or else at the length of `middle`.
    fn round_beam(&mut self, source: Vec3, middle: Vec3, half_angle: f32, color: Color) {
        let (across, up) = middle.normalize_or(Vec3::X).any_orthonormal_pair();
        let end = |round: Vec3| {
            let ray = middle * half_angle.cos() + across * round.x + up * round.y;
            source + ray * if ray.z < 0.0 { (source.z / -ray.z).clamp(0.0, 1.0) } else { 1.0 }
        };
        let rim = || arc(Vec3::ZERO, middle.length() * half_angle.sin(), 0.0, 360.0).map(end);
        self.line(rim(), color);
        rim().step_by(12).skip(1).for_each(|end| self.line([source, end], color));
    }

    fn solid(&mut self, solid: &Solid, color: Color) {
        let (bottom, top) = match solid.top.is_finite() {
            // One that stands on the ground has no bottom.
            true => (if solid.bottom.is_finite() { solid.bottom } else { 0.0 }, solid.top),
            false => (0.0, 0.0),
        };
        let at = |place: Vec2, z: f32| (solid.origin + place).extend(z);
        if let Form::Disc { radius } = solid.form {
            for (z, side) in [(bottom, Vec2::X * radius), (top, Vec2::NEG_X * radius)] {
                self.line(arc(at(Vec2::ZERO, z), radius, 0.0, 360.0), color);
                self.line([at(side, bottom), at(side, top)], color);
            }
        } else if solid.facets.is_empty() {
            for edge in &solid.edges {
                let corners = [(edge.b, bottom), (edge.a, bottom), (edge.a, top), (edge.b, top)];
                self.line(corners.map(|(place, z)| at(place, z)), color);
            }
        }
        for facet in &solid.facets {
            let [a, b, c, d] =
                facet.corners().map(|corner| corner.with_z(corner.z.max(bottom).min(top)));
            self.line([a, b, c, d, a].map(|corner| at(corner.truncate(), corner.z)), color);
        }
    }

    fn platform(&mut self, platform: &gs::Platform, carrier: Option<&gs::Sprite>, color: Color) {
        let [a, b, c, d] = Bounds { min: -platform.size / 2.0, max: platform.size / 2.0 }.corners();
        let placed = |corner: Vec2| {
            let sunk = if corner.y < 0.0 { -platform.rise } else { 0.0 };
            let offset = platform.position + turn(platform.rotation).rotate(corner).extend(sunk);
            carrier.map_or(offset, |sprite| sprite.position + sprite.carry(offset))
        };
        self.line([a, b, c, d, a].map(placed), color);
    }
}
