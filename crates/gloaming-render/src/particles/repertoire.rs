//! The kinds of particle in a repertoire, and the draws that they may come to take.

use gloaming_scene::{Debris, Emitter, Fluid, ParticleStyle, Scene, glam::Vec3};
use wgpu::CommandEncoder;

use super::{EMITTED, FLUID, GIVEN, field, guest, style::features_of};
use crate::{
    features::Features,
    mesh::{Guest, When},
    post::Kernel,
    repertoire::include,
    resources::{Program, Resources, create_texture},
};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Looks {
    styles: Vec<(&'static Program, Features)>,
    pub has_fluid: bool,
}

impl Looks {
    pub fn add(&mut self, scene: &Scene) {
        let mut add = |program, style: &ParticleStyle, more: Features| {
            for is_small in [false, true] {
                include(&mut self.styles, (program, features_of(style, is_small) | more));
            }
        };
        scene.iter::<Emitter>().for_each(|(_, it)| add(&EMITTED, &it.style, Features::TRAILS));
        scene.iter::<Debris>().for_each(|(_, it)| add(&GIVEN, &it.style, Features::empty()));
        self.has_fluid |= scene.count::<Fluid>() > 0;
    }

    /// Blurs a fluid's field, and gives a draw of each kind that shows nothing. `art` is what the
    /// art uses.
    pub fn rehearse(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        art: Features,
    ) -> Vec<Guest> {
        let (split, when) = (art & Features::SPLIT_IMAGES, When::Translucent(Vec3::ZERO));
        let show = |&(program, features)| guest(program, "show", split | features, 0, (1, 3), when);
        let mut guests: Vec<_> = self.styles.iter().map(show).collect();
        if self.has_fluid {
            let field = create_texture(&gpu.device, "fluid", field::LEAST_SIZE, field::FORMAT, 1);
            Kernel::EACH.iter().for_each(|it| it.blur_in_place(gpu, encoder, &field.view));
            let water = guest(&FLUID, "water", Features::TAKES_LIGHT, 0, (1, 3), When::Under(0.0));
            guests.push(Guest { inputs: vec![None, Some(field.view)], ..water });
        }
        guests
    }
}
