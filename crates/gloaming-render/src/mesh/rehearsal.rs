//! Takes a stand-in for each role of a repertoire through every pass.

use bytemuck::Zeroable;
use gloaming_scene::{
    Bounds, Bounds3, Hull, Mesh, MeshData, Morph, Scene,
    glam::{Affine3A, UVec2, Vec2, Vec3, Vec4},
};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::{
    Behind, Forward, Guest, Layers, Opacity, Roles, StageUniform, Wants, When,
    batches::{Purpose, Sight},
    items::{Instance, Item},
    lens::Frustum,
    moments::{Moments, SOFTEN},
    painter::all,
    roles::Role,
    seen::Seen,
    shadows::{IN_LAMP, IN_SUN},
    shapes::Shape,
};
use crate::{art::Layer, features::Features, resources::Resources, surface::sky};

/// A triangle of no area, with the attributes that some features read.
fn stand_in(features: Features) -> Mesh {
    let count = |needs| if features.contains(needs) { 3 } else { 0 };
    let data = MeshData {
        positions: vec![Vec3::ZERO; 3],
        colors: vec![Vec4::ONE; count(Features::VERTEX_COLORS)],
        joints: vec![[0; 4]; count(Features::SKINNED)],
        weights: vec![Vec4::X; count(Features::SKINNED)],
        morphs: vec![Morph::default(); count(Features::MORPHED)],
        ..MeshData::default()
    };
    Mesh::new(data).expect("a triangle is a mesh")
}

impl Forward {
    /// Lays its frames out from now on as it would for a repertoire whose light has these features.
    pub fn expect(&mut self, roles: Option<&Roles>, light: Features) {
        self.expected = roles.map(|_| light);
        self.stock.surfaces.keeps_sky = roles.is_some_and(|roles| roles.reflects_sky);
        self.grid.expect(light - Features::SHEEN);
        self.painter.pipelines.shelf.forget_prepared();
    }

    /// Blurs the lamps' maps, if lamps may have any, and gives their texture.
    pub fn rehearse_lamp_maps(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
    ) -> Option<TextureView> {
        self.expected.filter(|light| light.contains(Features::MESH_SHADOWS))?;
        for entry in ["blur", "halve"] {
            let shader = (&SOFTEN, entry, Features::empty());
            gpu.try_out(encoder, shader, TextureFormat::Rgba8Unorm, None);
        }
        let moments = self.moments.get_or_insert_with(|| Moments::new(gpu, UVec2::splat(128)));
        Some(moments.view.clone())
    }

    /// Call it after a frame, whose items it replaces. `light` is what the lamps' grid and the sun
    /// may need. Gives each mix of layers that the last pass may be handed.
    pub fn rehearse(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (roles, light): (&Roles, Features),
        wants: &Wants<'_>,
        (art, veil): (&Layer, Option<&Layer>),
    ) -> Vec<Layers> {
        let in_perspective = self.lens.is_perspective();
        let skies = roles.skies.iter().filter(|_| in_perspective).map(|&it| sky::guest(it, None));
        let guests: Vec<Guest> = wants.guests.iter().cloned().chain(skies).collect();
        let wants = &Wants { guests: &guests, ..*wants };
        self.cast(gpu, roles.all.iter().filter(|role| in_perspective || !role.needs_perspective));
        if self.items.all.is_empty() && guests.is_empty() {
            return vec![Layers::default()];
        }
        self.features = self.lit_by(light | Features::MASKS);
        self.rehearse_shadows(gpu, encoder, light);

        let has_solid = in_perspective || !self.seen.solid.is_empty();
        let whole = Bounds { min: Vec2::ZERO, max: self.lens.size };
        self.seen.solid_patch = has_solid.then_some(whole);
        self.seen.sunk_patch = (!in_perspective).then_some(whole);
        let depths = [art.depth.clone(), None].map(|depth| Layer { depth, ..art.clone() });
        for (art, mut places) in depths.iter().zip([art.places.clone(), None]) {
            for is_sunk in [false, !in_perspective] {
                self.seen.solid_is_sunk = is_sunk;
                let mut layers = self.draw_opaque(gpu, encoder, wants, art, true);
                self.draw_heights(gpu, encoder, wants, &mut layers, &mut places);
                let behind = Behind { art, veil, backdrop: None };
                self.draw_translucent(gpu, encoder, wants, &mut layers, behind);
            }
        }

        let has_solid = has_solid || guests.iter().any(|it| matches!(it.when, When::Under(_)));
        let has_clear = !self.seen.translucent.is_empty()
            || guests.iter().any(|it| matches!(it.when, When::Translucent(_)));
        let mixes = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        mixes
            .filter(|&(solid, clear)| solid <= has_solid && clear <= has_clear)
            .filter(|&(solid, _)| solid || !in_perspective)
            .map(|mix| Layers::blank(gpu, wants, mix))
            .collect()
    }

    /// Whether any item reads what is behind it.
    pub fn any_sees_behind(&self) -> bool {
        self.items.coats.iter().any(|coat| coat.sees_behind)
    }

    /// Makes the frame's items one of each role, with each hull.
    fn cast<'r>(&mut self, gpu: &mut Resources, roles: impl Iterator<Item = &'r Role>) {
        let bounds = Bounds3::of([Vec3::ZERO, Vec3::ONE]);
        self.items.clear(&Scene::new());
        self.grid.clear();
        self.seen = Seen { all: bounds, patches: vec![bounds.ground()], ..Seen::default() };
        (self.stage, self.sun, self.lens.frustum) =
            (StageUniform::default(), Default::default(), Frustum::default());
        let Self { items, seen, stock, .. } = self;
        for &Role { ref coat, features, is_mirrored, on_ground, .. } in roles {
            let Some(shape) = Shape::new(gpu, &stock.queue, &stand_in(features)) else { continue };
            let list = match (coat.opacity, on_ground) {
                (Opacity::Translucent, _) => &mut seen.translucent,
                (_, true) => &mut seen.ground,
                (_, false) => &mut seen.solid,
            };
            list.push(items.all.len() as u32);
            items.all.extend([Hull::Closed, Hull::Ground, Hull::Open].map(|hull| Item {
                coat: items.coats.len() as u32,
                shape: items.shapes.len() as u32,
                features,
                hull,
                view_from_mesh: Affine3A::from_scale(Vec3::ONE - 2.0 * f32::from(is_mirrored)),
                bounds,
                instance: Instance::zeroed(),
            }));
            items.coats.push(coat.clone());
            items.shapes.push(shape.into());
        }
        self.list_draws();
    }

    /// Uploads the items, and draws those that cast shadows as a sun's or a lamp's map would.
    fn rehearse_shadows(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        light: Features,
    ) {
        let Self { items, painter, stock, stage, .. } = self;
        let casts = |it: &Item| items.casts(it) && !it.features.contains(Features::PANEL);
        let casters = (0..).zip(&items.all).filter(|it| casts(it.1));
        let casters: Vec<u32> = casters.map(|it| it.0).collect();
        let maps = [
            (Features::SUN, Purpose::Sun, IN_SUN),
            (Features::MESH_SHADOWS, Purpose::Lamp, IN_LAMP),
        ];
        let maps =
            maps.into_iter().filter(|it| light.contains(it.0)).map(|(_, purpose, stroke)| {
                (
                    items.batches(&casters, Sight { purpose, frustum: Frustum::default(), aim: 0 }),
                    stroke,
                )
            });
        let maps: Vec<_> = maps.collect();
        painter.upload(gpu, encoder, items, &mut stock.maps, &[]);
        painter.set_stage(gpu, encoder, stage);
        for (batches, stroke) in maps {
            let Some(format) = stroke.formats[0] else { continue };
            let mut pass = gpu.trial_pass(encoder, format, 1, true);
            painter.begin(gpu, &mut pass, &[]);
            painter.draw(gpu, &mut pass, items, all(&batches), stroke);
        }
    }
}
