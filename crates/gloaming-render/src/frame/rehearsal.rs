//! Builds the pipelines of a repertoire, by running the real passes over lists that show nothing.
//!
//! Three things keep them few. A pipeline [serves](Features::serves) for frames that need less than
//! it has. Each part is told what to `expect`, and then keeps its lists and attachments in one
//! layout. The few ways in which a frame can still differ are each rehearsed.

use gloaming_scene::{Projection, glam::UVec2};
use wgpu::{CommandEncoder, CompareFunction, TextureFormat};

use super::{Job, Passes, record::Recording};
use crate::{
    Repertoire, Target,
    art::{self, Layer, Plan},
    composite::{Composite, Lit, Product},
    features::Features,
    mesh::{Style, Wants},
    post::Effects,
    repertoire::Kinds,
    resources::{Patch, create_sampled},
    view::View,
};

/// What has been built for the renderer's repertoire.
#[derive(Default)]
pub(super) struct Rehearsed {
    repertoire: Repertoire,
    setups: Vec<Setup>,
    stencils: Vec<(TextureFormat, u32, Option<CompareFunction>)>,
}

/// All that pipelines depend on, besides what is in the scene.
#[derive(PartialEq)]
pub(super) struct Setup {
    /// Whether the picture is ours, the light alone, or interleaved.
    product: [bool; 3],
    /// Whether alpha is straight, the host's picture linear, the target linear, the background
    /// opaque, and light snapped.
    switches: [bool; 5],
    target: (TextureFormat, u32),
    projection: Projection,
    light_step: u32,
    style: Style,
}

impl Rehearsed {
    pub fn kinds(&self) -> Option<&Kinds> {
        self.repertoire.0.as_deref()
    }

    /// The post effects that are expected.
    pub fn effects(&self) -> Features {
        self.kinds().map_or(Features::empty(), |kinds| kinds.post.features)
    }
}

impl Job<'_> {
    /// Whether the host's picture is linear, if there is one.
    fn picture_is_linear(&self) -> bool {
        self.product.picture(self.target, None).unwrap_or(self.target).is_linear()
    }
}

impl Passes {
    pub fn adopt(&mut self, repertoire: &Repertoire) {
        if self.rehearsed.repertoire != *repertoire {
            let kinds = repertoire.0.as_deref();
            let light = kinds.map_or(Features::empty(), |it| it.lights.features(it.art.features));
            self.lighting.expect(light);
            self.forward.expect(kinds.map(|kinds| &kinds.roles), light);
            self.gpu.forget_prepared();
            (self.rehearsed, self.stencilled) = Default::default();
        }
        self.rehearsed.repertoire.clone_from(repertoire);
    }

    pub(super) fn rehearse_stencil(
        &mut self,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
        depth: Option<CompareFunction>,
    ) {
        let (Rehearsed { repertoire, stencils, .. }, gpu) = (&mut self.rehearsed, &mut self.gpu);
        let setup = (target.format, target.samples(), depth);
        if let Some(kinds) = repertoire.0.as_ref().filter(|_| !stencils.contains(&setup)) {
            stencils.push(setup);
            gpu.prepares = true;
            kinds.art.rehearse_stencil(gpu, encoder, (&self.atlas, target), depth);
            gpu.prepares = false;
        }
    }
}

impl Recording<'_> {
    /// This frame's setup, if the repertoire has yet to be rehearsed in it.
    pub fn unrehearsed(&self) -> Option<Setup> {
        let (Self { job: job @ Job { camera, target, .. }, view, .. }, done) =
            (self, &self.passes.rehearsed);
        done.kinds().filter(|_| !matches!(job.product, Product::Channel(_)))?;
        let is_straight = matches!(job.product, Product::Picture { straight_alpha: true });
        let is_opaque = camera.background.a >= 1.0;
        let style = self.style();
        let heights = style.heights || done.effects().contains(Features::OCCLUSION);
        let setup = Setup {
            product: [
                job.is_ours(),
                job.is_light_alone(),
                matches!(job.product, Product::Interleaved { .. }),
            ],
            switches: [
                is_straight,
                job.picture_is_linear(),
                target.is_linear(),
                is_opaque,
                view.snap,
            ],
            target: (target.format, target.samples()),
            projection: camera.projection,
            light_step: view.light_step,
            style: Style { heights, ..style },
        };
        (!done.setups.contains(&setup)).then_some(setup)
    }

    /// Call it once the frame has been recorded, since it draws over that frame's scratch textures.
    pub fn rehearse(&mut self, setup: Setup) {
        let Some(kinds) = self.passes.rehearsed.repertoire.0.clone() else { return };
        let (job, view) = (self.job, self.view);
        let device = &self.passes.gpu.device;
        let [picture, target] =
            [(TextureFormat::Rgba8Unorm, 1), setup.target].map(|(format, n)| {
                create_sampled(device, "rehearsal", job.target.size(), format, (1, n)).view
            });
        let picture = Target::new(&picture).linear(job.picture_is_linear());
        let product = match job.product {
            Product::InPlace | Product::Overlay(_) => Product::Overlay(picture),
            Product::Interleaved { over_host, .. } => Product::Interleaved { picture, over_host },
            other => other,
        };
        let target = Target::new(&target).linear(job.target.is_linear());
        let (art, veil) = self.rehearse_art(&kinds, product);
        let features = self.last_features() - Features::OPAQUE_ART;

        let (Passes { gpu, atlas, forward, rehearsed, .. }, encoder) =
            (&mut *self.passes, &mut *self.encoder);
        let guests = &kinds.particles.rehearse(gpu, encoder, kinds.art.features);
        let picture = product.picture(target, None);
        let wants = Wants { view, atlas, guests, style: setup.style, picture };
        let light = forward_light(&kinds, view);
        let layers = (&art.layer, veil.as_ref().map(|veil| &veil.layer));
        let mixes = forward.rehearse(gpu, encoder, (&kinds.roles, light), &wants, layers);
        kinds.lights.rehearse_sun(gpu, encoder, kinds.art.features);
        kinds.post.rehearse_blurs(gpu, encoder, view);

        let mut arts = vec![(art.clone(), None)];
        arts.extend(veil.map(|veil| (art.clone(), Some(veil))));
        if let Product::Interleaved { picture: cover, .. } = product {
            mixes.iter().for_each(|meshes| meshes.hide_under(gpu, encoder, cover, view.size));
            arts.push((Lit { layer: Layer::default(), ..art }, None));
        }
        let sees_behind = kinds.particles.has_fluid || forward.any_sees_behind();
        let pixel = Patch::whole(UVec2::ONE);
        for ((art, veil), meshes) in arts.iter().flat_map(|it| mixes.iter().map(move |m| (it, m))) {
            let last = |effects| {
                let (art, veil) = (art.clone(), veil.clone());
                Composite { view, product, target, art, veil, meshes, features, effects }
            };
            if job.is_light_alone() {
                last(Effects::default()).draw(gpu, encoder, pixel);
                continue;
            }
            kinds.post.effects(view).for_each(|effects| last(effects).draw(gpu, encoder, pixel));
            if sees_behind && veil.is_none() && !meshes.features().contains(Features::CLEAR_LAYER) {
                last(Effects::default()).draw_backdrop(gpu, encoder, pixel);
            }
        }
        rehearsed.setups.push(setup);
    }

    /// Places, paints and lights the art and the veil.
    fn rehearse_art(&mut self, kinds: &Kinds, product: Product<'_>) -> (Lit, Option<Lit>) {
        let paints = matches!(product, Product::Picture { .. } | Product::Interleaved { .. });
        let (view, allows_veil) = (self.view, paints && self.view.light_step == 1);
        let plan = Plan { lit: true, paints, allows_veil, ..self.plan() };
        let (Passes { gpu, atlas, lighting, forward, .. }, encoder) =
            (&mut *self.passes, &mut *self.encoder);
        let lamp_maps = forward.rehearse_lamp_maps(gpu, encoder);
        if view.camera.is_perspective() {
            return Default::default();
        }
        let (layer, veil) = kinds.art.rehearse(gpu, encoder, (atlas, view), plan);
        if let (Product::Interleaved { picture, .. }, Some(places)) = (product, &layer.places) {
            art::flatten(gpu, encoder, picture, places, view.size);
        }
        // Most frames' shadows will be as soft as this one's.
        let sun = lighting.sun.features;
        let has_three = sun.contains(Features::THREE_TAPS) || !sun.contains(Features::SUN_SHADOWS);
        let art = kinds.art.features | Features::THREE_TAPS.when(has_three);
        let mut light = |layer: Layer| {
            let lit = (&layer, art);
            let light = kinds.lights.rehearse(gpu, encoder, (atlas, view), lit, lamp_maps.as_ref());
            Lit { layer, light }
        };
        (light(layer), veil.map(light))
    }
}

/// What the lamps' grid and the sun may need of all that is lit as it is drawn.
fn forward_light(kinds: &Kinds, view: &View) -> Features {
    let light = kinds.lights.features(Features::empty());
    let cascades = view.camera.is_perspective() && light.contains(Features::SUN);
    light
        | kinds.art.features & Features::SPLIT_IMAGES
        | Features::GLOWS.when(light.contains(Features::SHEEN))
        | Features::MIXED_BLENDS.when(kinds.lights.mixes_blends())
        | Features::CASCADES.when(cascades)
}
