//! Lights, occluders and the like, which stand alone or ride on a sprite.

use bevy::{ecs::system::SystemParam, prelude::*};
use gloaming_bake::Silhouette;
use gloaming_scene::{self as gs, Scene};
use smallvec::{SmallVec, smallvec};

use super::{
    Stage,
    changes::{Changes, Found, Notes},
    frame::{Frame, Framed},
    images::{Content, Images},
    stage::Held,
};
use crate::{Emitter, Light, Occluder, Platform, Shape, SpriteLighting, Zone};

type Items<R> = SmallVec<[<R as Rider>::Item; 1]>;

pub(super) trait Rider: Component {
    type Item: Framed;
    const RIDES: bool = true;

    fn held(stage: &mut Stage) -> (&mut Held<Self::Item>, &mut Scene);

    /// Its items, in its entity's space.
    fn items(&self, stage: &mut Stage, entity: Entity, sources: &Sources) -> Items<Self>;

    fn images(&self) -> [Option<&Handle<Image>>; 2] {
        [None; 2]
    }

    /// Whether its items are made in its sprite's space, at a cost.
    fn is_traced(&self) -> bool {
        false
    }
}

#[derive(SystemParam)]
pub(super) struct Sources<'w> {
    images: Images<'w>,
    time: Option<Res<'w, Time<Virtual>>>,
}

type Rides = Or<(With<Light>, With<Occluder>, With<Platform>, With<Emitter>)>;
#[cfg(feature = "avian")]
type MayRide = Or<(Rides, With<avian2d::prelude::Collider>)>;
#[cfg(not(feature = "avian"))]
type MayRide = Rides;

#[derive(SystemParam)]
pub(super) struct Riders<'w, 's> {
    all: Query<'w, 's, (), MayRide>,
    children: Query<'w, 's, &'static Children>,
}

impl Riders<'_, '_> {
    /// Has those on these entities mirrored again, and those on their descendants.
    pub fn touch(&self, carriers: Vec<Entity>, notes: &mut Notes) {
        for carrier in carriers {
            let family = self.children.iter_descendants(carrier).chain([carrier]);
            notes.touched.extend(family.filter(|&entity| self.all.contains(entity)));
        }
    }
}

pub(super) fn mirror<R: Rider>(
    mut changes: Changes<R, Or<(Changed<R>, Changed<ChildOf>)>>,
    parents: Query<&ChildOf>,
    sources: Sources,
) {
    changes.each(
        |rider, _, assets| {
            rider.images().iter().flatten().any(|it| assets.contains(&it.id().untyped()))
        },
        |stage, entity, found| {
            let mut items = Items::<R>::new();
            if let Some(Found { component, transform, visible, is_same, .. }) = found {
                if is_same && component.is_traced() {
                    return;
                }
                let own = Frame::of(transform, stage.projection, visible);
                let frame = match stage.carrier(entity) {
                    _ if !R::RIDES => own,
                    Some(sprite) => Frame::of_sprite(sprite, visible),
                    None => own.riding(stage, entity, &parents),
                };
                let made = component.items(stage, entity, &sources);
                items.extend(made.into_iter().map(|item| item.framed(&frame)));
            }
            let (held, scene) = R::held(stage);
            held.put(scene, entity, items);
        },
    );
}

/// A silhouette is traced from the library's copy of a sprite.
pub(super) fn light_traced_sprites(
    mut commands: Commands,
    occluders: Query<
        (Entity, &Occluder),
        (Or<(Changed<Occluder>, Added<Sprite>)>, With<Sprite>, Without<SpriteLighting>),
    >,
) {
    for (entity, _) in occluders.iter().filter(|(_, occluder)| occluder.is_traced()) {
        commands.entity(entity).try_insert_if_new(SpriteLighting::default());
    }
}

fn lamp(light: &Light, stage: &mut Stage, entity: Entity, sources: &Sources) -> gs::Light {
    light.item(sources.images.copy(stage, entity, light.picture(), Content::Colors))
}

impl Rider for Light {
    type Item = gs::Light;

    fn held(stage: &mut Stage) -> (&mut Held<gs::Light>, &mut Scene) {
        (&mut stage.lights, &mut stage.scene)
    }

    fn items(&self, stage: &mut Stage, entity: Entity, sources: &Sources) -> Items<Self> {
        smallvec![lamp(self, stage, entity, sources)]
    }

    fn images(&self) -> [Option<&Handle<Image>>; 2] {
        [self.picture(), None]
    }
}

impl Rider for Occluder {
    type Item = gs::Occluder;

    fn held(stage: &mut Stage) -> (&mut Held<gs::Occluder>, &mut Scene) {
        (&mut stage.occluders, &mut stage.scene)
    }

    fn items(&self, stage: &mut Stage, entity: Entity, _: &Sources) -> Items<Self> {
        let Shape::Alpha { threshold, tolerance } = self.shape else {
            return self.footprint().map(|shape| self.with_footprint(shape)).into_iter().collect();
        };
        let template = self.with_footprint(Silhouette::default().template.shape);
        let silhouette =
            Silhouette { threshold, tolerance, projection: stage.projection, template };
        let pieces = stage.sprites.of(entity).iter().filter_map(|&piece| stage.scene.get(piece));
        pieces.flat_map(|piece| silhouette.occluders(&stage.scene, piece)).collect()
    }

    fn is_traced(&self) -> bool {
        matches!(self.shape, Shape::Alpha { .. })
    }
}

impl Rider for Platform {
    type Item = gs::Platform;

    fn held(stage: &mut Stage) -> (&mut Held<gs::Platform>, &mut Scene) {
        (&mut stage.platforms, &mut stage.scene)
    }

    fn items(&self, _: &mut Stage, _: Entity, _: &Sources) -> Items<Self> {
        smallvec![gs::Platform { position: self.position.extend(self.elevation), ..self.shared() }]
    }
}

impl Rider for Zone {
    type Item = gs::Zone;
    const RIDES: bool = false;

    fn held(stage: &mut Stage) -> (&mut Held<gs::Zone>, &mut Scene) {
        (&mut stage.zones, &mut stage.scene)
    }

    fn items(&self, _: &mut Stage, _: Entity, _: &Sources) -> Items<Self> {
        smallvec![self.shared()]
    }
}

impl Rider for Emitter {
    type Item = gs::Emitter;

    fn held(stage: &mut Stage) -> (&mut Held<gs::Emitter>, &mut Scene) {
        (&mut stage.emitters, &mut stage.scene)
    }

    fn items(&self, stage: &mut Stage, entity: Entity, sources: &Sources) -> Items<Self> {
        let mut emitter = self.shared();
        emitter.position = self.position.extend(self.elevation);
        emitter.light = self.light.as_ref().map(|light| lamp(light, stage, entity, sources));
        emitter.style.image =
            sources.images.copy(stage, entity, self.image.as_ref(), Content::Colors);
        if self.image.is_some() && emitter.style.image.is_none() {
            emitter.count = 0;
        }
        if self.burst && self.start.is_none() {
            let before = stage.emitters.first(entity).and_then(|it| stage.scene.get(it)?.start);
            emitter.start = before.or(sources.time.as_ref().map(|time| time.elapsed_secs_f64()));
        }
        smallvec![emitter]
    }

    fn images(&self) -> [Option<&Handle<Image>>; 2] {
        [self.image.as_ref(), self.light.as_ref().and_then(Light::picture)]
    }
}
