//! Panels of art as items: copies of one square, each with its frame of an image.

use std::sync::LazyLock;

use gloaming_scene::{
    Bounds3, Hull, Material, Mesh, MeshData, MeshMaterial, Scene, Wrap,
    glam::{Affine3A, Vec2, Vec3},
};

use super::{
    Coat, Map, Opacity,
    items::{Gathering, Instance, Item, linear, rows},
};
use crate::{
    art::{Panel, PanelLook},
    features::Features,
    resources::floats,
};

/// No mesh has this revision.
const SQUARE_ID: u64 = 0;
/// At least this opaque, soft art hides what is behind it altogether.
const OPAQUE: f32 = 0.98;

static SQUARE: LazyLock<Mesh> = LazyLock::new(|| {
    let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let positions = uvs.iter().map(|corner| corner.extend(0.0)).collect();
    let data = MeshData { positions, uvs, indices: vec![0, 1, 2, 0, 2, 3], ..MeshData::default() };
    Mesh::new(data).expect("a square is a mesh")
});

/// A look's coats, and the size of its image.
#[derive(Clone, Copy)]
struct Coats {
    /// For art on the ground, which is blended in order, and whether that needs blending.
    lying: (u32, bool),
    /// For art above it: what is opaque, and the rest.
    solid: Option<u32>,
    translucent: u32,
    is_soft: bool,
    size: Vec2,
}

impl Gathering<'_> {
    /// Gives their items, each with whether it lies on the ground.
    pub fn panels(&mut self, panels: &[Panel]) -> Vec<(u32, bool)> {
        let (mut found, mut looks) = (Vec::new(), Vec::<(PanelLook, Option<Coats>)>::new());
        for panel in panels {
            // The latest look is by far the likeliest.
            let known = looks.iter().rev().find(|look| look.0 == panel.look).map(|look| look.1);
            let coats = known.unwrap_or_else(|| {
                let coats = self.coats(&panel.look);
                looks.push((panel.look, coats));
                coats
            });
            let Some((coats, shape)) = coats.zip(self.shape(SQUARE_ID, &SQUARE)) else { continue };
            let (item, is_faded) = (self.panel(panel, shape, coats.size), panel.tint.a < 1.0);
            let mut add = |coat: u32, features: Features, on_ground: bool| {
                found.push((self.items.all.len() as u32, on_ground));
                self.items.all.push(Item { coat, features: item.features | features, ..item });
            };
            match coats.solid {
                Some(_) if panel.on_ground => {
                    add(coats.lying.0, Features::BLENDED.when(coats.lying.1 || is_faded), true);
                }
                Some(solid) if !is_faded => {
                    add(solid, Features::empty(), false);
                    if coats.is_soft {
                        add(coats.translucent, Features::empty(), false);
                    }
                }
                _ => add(coats.translucent, Features::empty(), false),
            }
        }
        found
    }

    fn panel(&mut self, panel: &Panel, shape: u32, size: Vec2) -> Item {
        let Panel { corner, right, up, normal, .. } = *panel;
        let view_from_mesh =
            Affine3A::from_cols(right.into(), up.into(), normal.into(), corner.into());
        let (pixels, pose) = (panel.pixels, self.items.records.len() as u32);
        let [across, down, start] =
            [pixels.x_axis, pixels.y_axis, pixels.translation].map(|it| it / size);
        let [first, last] = [panel.region.min, panel.region.max].map(|it| it / size);
        // As `posed` reads them in WGSL.
        self.items.records.extend(
            [
                [across.x, across.y, down.x, down.y],
                [start.x, start.y, panel.thickness, panel.lag],
                [first.x, first.y, last.x, last.y],
                linear(panel.windows).to_array(),
            ]
            .map(floats),
        );
        Item {
            coat: 0,
            shape,
            features: Features::PANEL | Features::UNLIT.when(!panel.lit),
            hull: Hull::Open,
            view_from_mesh,
            bounds: Bounds3::of([corner, corner + right, corner + up, corner + right + up]),
            instance: Instance {
                rows: rows(view_from_mesh),
                tint: linear(panel.tint).to_array(),
                mask: panel.mask,
                pose,
                detail: panel.owner.into(),
                aim: 0,
            },
        }
    }

    fn coats(&mut self, look: &PanelLook) -> Option<Coats> {
        let scene = self.world.scene();
        let own = look.coat.and_then(|material| scene.get(material));
        let coat = self.dressed(own.unwrap_or(&MeshMaterial::default()))?;
        let coat = coat_of(scene, look, coat);
        let size =
            look.image.and_then(|it| scene.get(it)).map_or(Vec2::ONE, |it| it.size().as_vec2());

        let image = coat.base.as_ref().map(|base| self.stock.maps.texture(self.gpu, base));
        let (is_opaque, is_soft) = image.map_or((true, false), |it| (it.is_opaque, it.is_soft));
        // A material may give its art any opacity.
        let (is_opaque, is_soft) = (is_opaque && own.is_none(), is_soft || own.is_some());
        let (is_translucent, is_cut) =
            (coat.opacity == Opacity::Translucent, coat.opacity == Opacity::Cutout);
        let mut add = |opacity, cutoff| self.add_coat(Coat { opacity, cutoff, ..coat.clone() });
        let least = if is_cut { coat.cutoff } else { 1.0 / 255.0 };
        let lying = add(if is_opaque { Opacity::Opaque } else { Opacity::Cutout }, least);
        let is_soft = is_soft && !is_cut;
        let solid = add(
            Opacity::Cutout,
            if is_soft {
                OPAQUE
            } else if is_cut {
                least
            } else {
                0.5
            },
        );
        Some(Coats {
            lying: (lying, !is_opaque),
            solid: (!is_translucent).then_some(solid),
            translucent: add(Opacity::Translucent, least),
            is_soft,
            size,
        })
    }
}

/// A look's art on the coat of its material.
pub(super) fn coat_of(scene: &Scene, look: &PanelLook, mut coat: Coat) -> Coat {
    let map = |image: Option<_>, srgb| {
        Some(Map { filter: look.filter, wrap: [Wrap::Clamp; 2], ..Map::of(scene, image?, srgb)? })
    };
    let Material { normal_map, specular_map, emissive_map, specular, shininess, .. } =
        look.material;
    let base = map(look.image, true);
    coat.base = base.or(coat.base);
    (coat.windows, coat.speculars) = (map(look.window_map, false), map(specular_map, false));
    if coat.normals.is_none() && normal_map.is_some() {
        (coat.normal_y, coat.normal_strength) =
            (look.material.normal_y, look.material.normal_strength);
        coat.normals = map(normal_map, false);
    }
    if coat.emissive.is_none() && emissive_map.is_some() {
        (coat.emissive, coat.emission) = (map(emissive_map, true), Vec3::ONE);
    }
    if specular > 0.0 || specular_map.is_some() {
        (coat.specular, coat.shininess) = (if specular > 0.0 { specular } else { 1.0 }, shininess);
    }
    (coat.painterly, coat.double_sided) = (look.material.painterly, true);
    coat
}
