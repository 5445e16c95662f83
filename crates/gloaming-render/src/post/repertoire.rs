//! The post effects in a repertoire, and the passes that they may come to take.

use gloaming_scene::{AmbientOcclusion, Bloom, Lut, Post, Scene, Tonemap};
use wgpu::CommandEncoder;

use super::{Cells, Effects, Kernel};
use crate::{features::Features, repertoire::include, resources::Resources, view::View};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Finishes {
    /// `BLOOM`, `OCCLUSION` and `TONEMAP`, and `EFFECTS` if there is any effect.
    pub features: Features,
    /// The tables that each grade looks colours up in.
    grades: Vec<Features>,
}

impl Finishes {
    pub fn add(&mut self, scene: &Scene) {
        let Post { bloom, ambient_occlusion, tonemap, exposure, .. } = scene.post;
        self.features |= Features::BLOOM.when(bloom.is_some())
            | Features::OCCLUSION.when(ambient_occlusion.is_some())
            | Features::TONEMAP.when(tonemap != Tonemap::None || exposure != 1.0);
        if scene.sky.hour.is_some() {
            include(&mut self.grades, Features::LUT_CUBE);
        }
        for (_, lut) in scene.iter::<Lut>() {
            let curves = Features::LUT_CURVES.when(lut.curves().is_some());
            include(&mut self.grades, curves | Features::LUT_CUBE.when(lut.cube().is_some()));
        }
        let is_any = !(self.features.is_empty() && self.grades.is_empty());
        self.features |= Features::EFFECTS.when(is_any);
    }

    /// Every effect at once, for each grade.
    pub fn effects(&self, view: &View) -> impl Iterator<Item = Effects> {
        let (cells, none) = (self.cells(view), self.grades.is_empty().then(Features::empty));
        let grades = self.grades.iter().copied().chain(none);
        grades.map(move |it| Effects { features: self.features | it, cells, ..Effects::default() })
    }

    fn cells(&self, view: &View) -> Cells {
        // The widest bloom takes every pass that a narrower one does, but for its blurs.
        let bloom = self.features.contains(Features::BLOOM).then(Bloom::default);
        let bloom = bloom.map(|bloom| bloom.radius(f32::MAX));
        let shade = self.features.contains(Features::OCCLUSION).then(AmbientOcclusion::default);
        Cells::new(&Post { bloom, ambient_occlusion: shade, ..Post::default() }, view)
    }

    pub fn rehearse_blurs(&self, gpu: &mut Resources, encoder: &mut CommandEncoder, view: &View) {
        if self.features.contains(Features::BLOOM) {
            let bright = self.cells(view).bright(gpu);
            Kernel::EACH.iter().for_each(|it| it.blur_in_place(gpu, encoder, &bright.view));
        }
    }
}
