//! The GPU's half of a frame: its passes, in order.

use gloaming_scene::Tonemap;
use wgpu::CommandEncoder;

use super::{Job, Passes};
use crate::{
    Antialiasing, Channel,
    art::{self, Layer, Plan},
    composite::{Composite, Lit, Product, copy_viewport},
    features::Features,
    mesh::{Behind, Guests, Layers, Style, Wants},
    post::Effects,
    resources::Patch,
    view::View,
};

pub(super) struct Recording<'a> {
    pub passes: &'a mut Passes,
    pub encoder: &'a mut CommandEncoder,
    pub job: Job<'a>,
    pub view: &'a View,
    pub antialiasing: Option<Antialiasing>,
}

impl Recording<'_> {
    pub fn record(&mut self) {
        let Self { job: job @ Job { scene, product, target, .. }, view, .. } = *self;
        let (guests, plan, style) = (self.cast_shadows(), self.plan(), self.style());
        if let Product::Channel(channel) = product {
            return self.show_channel(channel);
        }
        let features = self.last_features();
        let Passes { gpu, atlas, art, lighting, forward, grades, rehearsed, .. } = self.passes;
        let (encoder, in_perspective) = (&mut *self.encoder, view.camera.is_perspective());

        let copy = (in_perspective && product.is_in(target))
            .then(|| copy_viewport(gpu, encoder, target, view.size));
        let picture = product.picture(target, copy.as_ref());
        let wants = Wants { view, atlas, guests: &guests.draws, style, picture };
        let mut meshes = Layers::default();
        let (layer, veil) =
            art.draw(gpu, encoder, atlas, view, plan, |gpu, encoder, art, veiled| {
                meshes = forward.draw_opaque(gpu, encoder, &wants, art, veiled);
            });
        if let (Product::Interleaved { picture, over_host: false }, Some(places)) =
            (product, &layer.places)
        {
            art::flatten(gpu, encoder, picture, places, view.size);
        }

        let mut light = |layer: Layer| {
            let light = lighting.draw(gpu, encoder, view, atlas, &layer, forward.lamp_maps());
            Lit { layer, light }
        };
        let (mut art, veil) = (light(layer), veil.map(light));
        forward.draw_heights(gpu, encoder, &wants, &mut meshes, &mut art.layer.places);

        let backdrop = forward.sees_behind().filter(|_| !job.is_light_alone()).map(|within| {
            let (art, meshes, effects) = (art.clone(), &meshes, Effects::default());
            Composite { view, product, target, art, veil: None, meshes, features, effects }
                .draw_backdrop(gpu, encoder, within)
        });
        let behind = Behind {
            art: &art.layer,
            veil: veil.as_ref().map(|veil| &veil.layer),
            backdrop: backdrop.as_ref(),
        };
        forward.draw_translucent(gpu, encoder, &wants, &mut meshes, behind);
        if let Some(cover) = job.cover {
            meshes.hide_under(gpu, encoder, cover, view.size);
        }

        let effects = match product {
            Product::Light => Effects::default(),
            _ => {
                let has_places = art.layer.places.is_some();
                Effects::new(gpu, encoder, grades, scene, view, has_places, rehearsed.effects())
            }
        };
        Composite { view, product, target, art, veil, meshes: &meshes, features, effects }.draw(
            gpu,
            encoder,
            Patch::whole(view.size),
        );
    }

    /// Draws every shadow map, and gives what is to be drawn among the meshes.
    fn cast_shadows(&mut self) -> Guests {
        let Passes { gpu, atlas, lighting, forward, particles, .. } = self.passes;
        let mut guests = Guests::default();
        forward.add_sky(&mut guests, gpu, self.encoder, self.job.scene);
        particles.draw(gpu, self.encoder, &mut guests);
        forward.cast_shadows(gpu, self.encoder, atlas, &mut lighting.sun, guests.sky.take());
        guests
    }

    pub fn plan(&self) -> Plan {
        let (Job { scene, camera, product, .. }, passes) = (self.job, &*self.passes);
        let paints = self.job.is_ours() && !camera.is_perspective()
            || matches!(product, Product::Interleaved { .. }) && passes.art.quad_count() > 0;
        let is_straight = matches!(product, Product::Picture { straight_alpha: true });
        Plan {
            size: self.view.size,
            lit: passes.lighting.varies()
                || scene.post.ambient_occlusion.is_some()
                || passes.art.has_veil() && passes.forward.is_seen(),
            paints,
            hosted: !self.job.is_ours(),
            allows_veil: paints && self.view.light_step == 1,
            keeps_precision: is_straight && camera.background.a < 1.0 && passes.gpu.draws_floats,
        }
    }

    pub fn style(&self) -> Style {
        let (Job { scene, camera, target, .. }, light_alone) =
            (self.job, self.job.is_light_alone());
        let expects = |effect| self.passes.rehearsed.effects().contains(effect);
        let blooms = (scene.post.bloom.is_some() || expects(Features::BLOOM)) && !light_alone;
        let is_dear = self.passes.gpu.is_software && camera.is_perspective();
        let usual = if is_dear { Antialiasing::Filter } else { Antialiasing::Multisample };
        Style {
            antialiasing: (camera.antialias && !self.view.snap)
                .then(|| self.antialiasing.unwrap_or(usual)),
            banded: scene.pixel_art.bands > 0,
            excess: blooms
                || expects(Features::TONEMAP)
                || scene.post.tonemap != Tonemap::None
                || scene.post.exposure != 1.0
                || !self.job.is_ours() && target.features().contains(Features::FINE_TARGET),
            emitted: blooms,
            heights: scene.post.ambient_occlusion.is_some() && !light_alone,
            light_alone,
            hosted: !(self.job.is_ours() || light_alone),
        }
    }

    /// What the last pass needs, besides what it can tell from its layers.
    pub fn last_features(&self) -> Features {
        let is_banded = self.job.scene.pixel_art.bands > 0;
        self.passes.lighting.sheen()
            | (self.passes.art.features() & Features::OPAQUE_ART).when(self.job.is_ours())
            | Features::BANDS.when(is_banded)
            | Features::DITHER.when(!is_banded && !self.view.snap)
    }

    fn show_channel(&mut self, channel: Channel) {
        let (plan, view) = (Plan { lit: true, ..self.plan() }, self.view);
        let Passes { gpu, atlas, art, .. } = self.passes;
        let (layer, _) = art.draw(gpu, self.encoder, atlas, view, plan, |_, _, _, _| {});
        let features = art.features() & Features::NORMALS
            | Features::SHOWS_HEIGHT.when(view.camera.projection.shows_height());
        channel.draw(gpu, self.encoder, (&layer, features), self.job.target, view.size);
    }
}
