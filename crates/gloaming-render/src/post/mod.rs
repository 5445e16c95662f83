//! Post effects. Bloom and ambient occlusion are worked out here at a reduced size. The last pass
//! takes them in, with the tone map and the grade, through `finish.wgsl`.

pub(crate) mod blur;
mod grade;
pub(crate) mod reduced;
mod repertoire;

use bytemuck::{Pod, Zeroable};
use gloaming_scene::{Camera, Post, Scene, Tonemap};
use wgpu::CommandEncoder;

pub use self::blur::Blur;
use self::grade::Grade;
pub(crate) use self::{blur::Kernel, grade::Grades, reduced::Cells, repertoire::Finishes};
use crate::{features::Features, resources::Resources, view::View};

pub(crate) const SETTINGS: &str = include_str!("settings.wgsl");
pub(crate) const FINISH: &str = include_str!("finish.wgsl");

/// `Post` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ratio: [f32; 4],
    curve: [f32; 4],
    cube_scale: [f32; 4],
    cube_offset: [f32; 4],
    cells: [f32; 4],
    bloom: [f32; 4],
    occlusion: [f32; 4],
}

/// The effects of one frame.
#[derive(Default)]
pub(crate) struct Effects {
    pub features: Features,
    pub cells: Cells,
    pub grade: Grade,
}

impl Effects {
    /// Uploads the scene's settings and its grade. Without `has_places` all is level ground. They are
    /// uploaded even with no effect on, if `expected` has `EFFECTS`.
    pub fn new(
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        grades: &mut Grades,
        scene: &Scene,
        view: &View,
        has_places: bool,
        expected: Features,
    ) -> Self {
        let Post { exposure, tonemap, lut_strength, bloom, ambient_occlusion, .. } = scene.post;
        let (cells, grade) = (Cells::new(&scene.post, view), grades.of(gpu, encoder, scene));
        let features = Features::BLOOM.when(cells.blooms())
            | Features::OCCLUSION.when(cells.occludes() && has_places)
            | Features::TONEMAP.when(tonemap != Tonemap::None || exposure != 1.0)
            | Features::LUT_CURVES.when(grade.curves.is_some())
            | Features::LUT_CUBE.when(grade.cube.is_some());
        let features = features | Features::EFFECTS.when(!(features | expected).is_empty());
        if !features.is_empty() {
            let is_toned = features.intersects(Features::BLOOM | Features::TONEMAP);
            let is_graded = features.intersects(Features::LUT_CURVES | Features::LUT_CUBE);
            let (bloom, shade) = (bloom.unwrap_or_default(), ambient_occlusion.unwrap_or_default());
            let (ratio, constant, shoulder) = curve(tonemap);
            let [width, height] = cells.span.as_vec2().to_array();
            let shows_height = view.camera.projection.shows_height();
            let settings = Settings {
                ratio,
                curve: [constant, shoulder, exposure, shade.direct],
                cube_scale: grade
                    .scale
                    .extend(if is_graded { lut_strength } else { 0.0 })
                    .to_array(),
                cube_offset: grade.offset.extend(f32::from(is_toned)).to_array(),
                cells: [width, height, cells.largest() as f32, 0.0],
                bloom: [bloom.threshold, bloom.emissive * exposure, bloom.intensity, 0.0],
                occlusion: [
                    shade.strength,
                    cells.occlusion_radius,
                    view.camera.zoom.recip(),
                    f32::from(shows_height),
                ],
            };
            gpu.set_settings(encoder, bytemuck::bytes_of(&settings));
        }
        Self { features, cells, grade }
    }

    /// How many pixels away a scene's effects can carry anything.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only `Headless` asks"))]
    pub fn reach(scene: &Scene, camera: &Camera) -> u32 {
        Cells::new(&scene.post, &View::new(camera, Default::default(), camera.size, 1, false))
            .reach()
    }
}

/// A tone map as `Post::ratio` and the first half of `Post::curve`.
fn curve(tonemap: Tonemap) -> ([f32; 4], f32, f32) {
    const STRAIGHT: [f32; 4] = [0.0, 1.0, 0.0, 0.0];
    const NO_SHOULDER: f32 = 1e18;
    match tonemap {
        Tonemap::None => (STRAIGHT, 1.0, NO_SHOULDER),
        Tonemap::Neutral => (STRAIGHT, 1.0, 0.7),
        Tonemap::Reinhard => ([0.0, 1.0, 0.0, 1.0], 1.0, NO_SHOULDER),
        Tonemap::Aces => ([2.51, 0.03, 2.43, 0.59], 0.14, NO_SHOULDER),
    }
}
