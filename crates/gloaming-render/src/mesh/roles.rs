//! The kinds of mesh and panel in a repertoire.

use gloaming_scene::{
    Art, Bounds3, Image, MeshMaterial, Model, Sprite, Stance, TileLayer,
    glam::{Affine3A, UVec2, Vec3},
    world::{Placed, World},
};
use rustc_hash::FxHashMap;

use super::{Coat, Map, Opacity, items::features_of, panels::coat_of};
use crate::{
    art::PanelLook,
    features::Features,
    repertoire::include,
    surface::{Surfaces, made_map, sky::Recipe},
};

/// All that the pipelines of an item come from, besides the light.
#[derive(Clone)]
pub(super) struct Role {
    pub coat: Coat,
    pub features: Features,
    pub is_mirrored: bool,
    pub on_ground: bool,
    /// Whether the flat cameras draw it as art instead.
    pub needs_perspective: bool,
}

impl Role {
    fn new(coat: Coat, features: Features) -> Self {
        Self { coat, features, is_mirrored: false, on_ground: false, needs_perspective: false }
    }

    fn key(&self) -> impl PartialEq + use<> {
        let Self { coat, features, is_mirrored, on_ground, needs_perspective } = self;
        let Coat { source, casts, double_sided, sway, sees_behind, painterly, .. } = coat;
        let maps = coat.maps().map(|map| map.map(|it| (likeness(it), it.filter, it.wrap)));
        let traits = [*casts, *double_sided, *sway > 0.0, *sees_behind, *painterly];
        let place = [*is_mirrored, *on_ground, *needs_perspective];
        (source.as_ref().map(|it| it.id), maps, coat.features(), *features, traits, place)
    }
}

impl PartialEq for Role {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// The least size that a software driver, which compiles for a texture's shape, takes for a map's.
fn likeness(map: &Map) -> UVec2 {
    map.image.size().map(|side| if side.is_power_of_two() { side.min(2) } else { 3 })
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Roles {
    pub(super) all: Vec<Role>,
    /// `GENERATED_SKY` or nothing, for each kind of sky box.
    pub(super) skies: Vec<Features>,
    pub(super) reflects_sky: bool,
}

impl Roles {
    pub fn add(&mut self, world: &World<'_>) {
        let (scene, mut surfaces, mut coats) =
            (world.scene(), Surfaces::default(), FxHashMap::default());
        let mut dressed = |material: Option<_>| {
            let (own, plain) = (material.and_then(|it| scene.get(it)), MeshMaterial::default());
            let dress = || surfaces.dress(world, Vec3::ZERO, own.unwrap_or(&plain));
            coats.entry(material).or_insert_with(dress).clone()
        };
        for (handle, model) in scene.iter::<Model>() {
            let world_from_model = Affine3A::from_scale(model.scale);
            let hidden = Placed { handle, world_from_model, bounds: Bounds3::EMPTY, revision: 0 };
            world.parts(world.model(handle).unwrap_or(&hidden), |part| {
                if let Some((mesh, coat)) = scene.get(part.mesh).zip(dressed(part.material)) {
                    let features = features_of(mesh, &part, coat.lit && model.lit);
                    let is_mirrored = part.world_from_mesh.matrix3.determinant() < 0.0;
                    self.include(Role { is_mirrored, ..Role::new(coat, features) });
                }
            });
        }
        let mut last = None;
        visit_looks(world, |look, lit, may_lie| {
            if last.replace((look, lit, may_lie)) != Some((look, lit, may_lie))
                && let Some(coat) = dressed(look.coat)
            {
                self.add_panel(coat_of(scene, &look, coat), look.coat.is_some(), lit, may_lie);
            }
        });
        if let Some(recipe) = Recipe::of(scene) {
            include(&mut self.skies, Features::GENERATED_SKY.when(recipe.is_generated()));
        }
        self.reflects_sky |= surfaces.reflect_sky();
    }

    /// Any art may fade, and so any panel may be of each opacity.
    fn add_panel(&mut self, coat: Coat, has_material: bool, lit: bool, may_lie: bool) {
        let (none, blended) = (Features::empty(), Features::BLENDED);
        let kinds = [
            (Opacity::Translucent, none, false),
            (Opacity::Cutout, none, false),
            (Opacity::Cutout, blended, true),
            (Opacity::Opaque, blended, true),
            (Opacity::Opaque, none, true),
        ];
        let count = match (coat.opacity, may_lie) {
            (Opacity::Translucent, _) => 1,
            (_, false) => 2,
            (_, true) => 5 - 2 * usize::from(has_material),
        };
        for (opacity, more, on_ground) in kinds.into_iter().take(count) {
            let features = Features::PANEL | Features::UNLIT.when(!lit) | more;
            let role = Role::new(Coat { opacity, ..coat.clone() }, features);
            self.include(Role { on_ground, needs_perspective: on_ground || !has_material, ..role });
        }
    }

    /// It keeps none of the scene's pixels alive.
    fn include(&mut self, mut role: Role) {
        if !self.all.contains(&role) {
            for map in role.coat.maps_mut().into_iter().flatten() {
                let (size, filter, wrap) = (likeness(map), map.filter, map.wrap);
                let blank = made_map(Image::from_fn(size.x, size.y, |_, _| [0; 4]));
                *map = Map { filter, wrap, ..blank };
            }
            self.all.push(role);
        }
    }
}

/// Visits the look of each piece of art, whether it is lit, and whether it may lie on the ground.
fn visit_looks(world: &World<'_>, mut visit: impl FnMut(PanelLook, bool, bool)) {
    let scene = world.scene();
    let look = |art: &Art| PanelLook {
        image: art.frame(scene.time).0,
        material: art.material,
        filter: art.filter,
        ..PanelLook::default()
    };
    // The ground of a host's picture.
    visit(PanelLook::default(), true, true);
    for (handle, sprite) in scene.iter::<Sprite>() {
        let building = sprite.building.as_ref();
        let window_map = building.and_then(|it| it.window_map).filter(|_| sprite.lit);
        let may_lie = sprite.stance == Stance::Flat
            || building.is_some()
            || world.sprite_owner(handle).is_some();
        let (coat, inside) = (sprite.material, building.and_then(|it| it.interior.as_ref()));
        visit(PanelLook { coat, window_map, ..look(&sprite.art) }, sprite.lit, may_lie);
        inside.inspect(|it| visit(PanelLook { coat, ..look(&it.art) }, sprite.lit, true));
    }
    for (_, layer) in scene.iter::<TileLayer>() {
        let tiles = scene.get(layer.tileset).into_iter().flat_map(|tileset| &tileset.tiles);
        tiles.for_each(|tile| visit(look(&tile.art), layer.lit, true));
    }
}
