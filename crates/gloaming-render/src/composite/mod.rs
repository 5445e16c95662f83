//! The last pass: art times light, into the target.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::{
    Target,
    art::Layer,
    features::Features,
    mesh::{self, Layers},
    post::{self, Effects, Kernel},
    resources::{Binding, Cover, Patch, Program, Resources, Start, Texture},
    view::View,
};

const LIGHT_MAP: &str = include_str!("../shaders/light_map.wgsl");

/// The σ of the blur of a light map of reduced size, in its pixels.
const SOFTNESS: f32 = 0.62;

pub(crate) static PROGRAM: Program = Program {
    name: "composite",
    sources: &[
        LIGHT_MAP,
        include_str!("../shaders/bands.wgsl"),
        post::SETTINGS,
        include_str!("composite.wgsl"),
        include_str!("interleave.wgsl"),
        post::FINISH,
        mesh::RANGES,
        mesh::LAYERS,
    ],
    vertex: "compose",
    bindings: {
        use Binding::*;
        &[
            Frame,
            Settings,
            Colors,
            Colors,
            Colors,
            WordLayers,
            Colors,
            Colors,
            Colors,
            WordLayers,
            Filterable,
            Filterable,
            Sampler,
            Filterable,
            Volume,
            Words,
            Colors,
            FilterableLayers,
            Colors,
        ]
    },
};

pub(crate) static SOFTEN: Program = Program {
    name: "soften",
    sources: &[LIGHT_MAP, include_str!("soften.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::WordLayers],
};

/// What goes into the target.
#[derive(Clone, Copy)]
pub(crate) enum Product<'a> {
    Picture {
        straight_alpha: bool,
    },
    /// The host's picture, lit.
    Overlay(Target<'a>),
    /// The target's own picture, lit.
    InPlace,
    /// The host's picture, which may be the target's, with the scene's art in its holes.
    Interleaved {
        picture: Target<'a>,
        /// Whether the art lies over the picture instead, which has no holes for it.
        over_host: bool,
    },
    Light,
    /// Places, which need neither light nor this pass.
    Channel(crate::Channel),
}

impl<'a> Product<'a> {
    /// The host's picture, if it has one. `copy` is that of a target that it is in.
    pub fn picture(self, target: Target<'_>, copy: Option<&'a Texture>) -> Option<Target<'a>> {
        match (self, copy) {
            (_, Some(copy)) => Some(Target::new(&copy.view).linear(target.is_linear())),
            (Self::Overlay(picture) | Self::Interleaved { picture, .. }, _) => Some(picture),
            _ => None,
        }
    }

    /// Whether it reads the texture that it writes.
    pub fn is_in(&self, target: Target<'_>) -> bool {
        match self {
            Self::Overlay(picture) | Self::Interleaved { picture, .. } => {
                picture.view.texture() == target.view.texture()
            }
            other => matches!(other, Self::InPlace),
        }
    }
}

/// A layer with its light map.
#[derive(Clone, Default)]
pub(crate) struct Lit {
    pub layer: Layer,
    pub light: Option<Texture>,
}

impl Lit {
    fn inputs(&self) -> [Option<&TextureView>; 4] {
        let Layer { colors, emissive, unlit, .. } = &self.layer;
        [colors, emissive, unlit, &self.light]
            .map(|texture| texture.as_ref().map(|texture| &texture.view))
    }
}

pub(crate) struct Composite<'a> {
    pub view: &'a View,
    pub product: Product<'a>,
    pub target: Target<'a>,
    pub art: Lit,
    pub veil: Option<Lit>,
    pub meshes: &'a Layers,
    /// `SHEEN`, `OPAQUE_ART`, `BANDS` and `DITHER`.
    pub features: Features,
    pub effects: Effects,
}

impl Composite<'_> {
    /// Gives the picture so far, for what sees through itself, and leaves the target alone.
    pub fn draw_backdrop(
        self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        within: Patch,
    ) -> TextureView {
        let Self { product, target, view: &View { size, .. }, .. } = self;
        let backdrop = gpu.scratch("backdrop", target.origin + size, TextureFormat::Rgba8Unorm, 1);
        if !self.meshes.copy_if_opaque(encoder, &backdrop, target.origin) {
            let copy = product.is_in(target).then(|| copy_viewport(gpu, encoder, target, size));
            let product = match (product, product.picture(target, copy.as_ref())) {
                (Product::Interleaved { over_host, .. }, Some(picture)) => {
                    Product::Interleaved { picture, over_host }
                }
                (_, Some(picture)) => Product::Overlay(picture),
                _ => Product::Picture { straight_alpha: false },
            };
            let target = Target::new(&backdrop.view).at(target.origin.x, target.origin.y);
            Composite { product, target, ..self }.draw(gpu, encoder, within);
        }
        backdrop.view
    }

    /// The rest of the viewport than `within` is left as anything at all.
    pub fn draw(self, gpu: &mut Resources, encoder: &mut CommandEncoder, within: Patch) {
        let Self { view, product, target, art, veil, meshes, mut features, effects } = self;
        let reduced = art.light.as_ref().filter(|_| view.light_step > 1);
        let softened =
            reduced.map_or(Vec::new(), |light| soften(gpu, encoder, view, light, features));
        features |= Features::LIGHT_MAP.when(art.light.is_some())
            | Features::SOFTENED.when(reduced.is_some())
            | Features::EMISSIVE.when(art.layer.emissive.is_some())
            | Features::UNLIT.when(art.layer.unlit.is_some());
        let veiled = Features::VEIL.when(veil.is_some());
        let copy = product.is_in(target).then(|| copy_viewport(gpu, encoder, target, view.size));
        let picture = product.picture(target, copy.as_ref());
        features |= Features::INTERLEAVED.when(picture.is_some() && art.layer.colors.is_some());
        features |= Features::LINEAR_PICTURE.when(picture.is_some_and(|it| it.is_linear()));
        let veil = veil.unwrap_or_default();
        let mut inputs = [art.inputs(), veil.inputs()].concat();
        inputs.extend([0, 1].map(|index| softened.get(index).map(|softened| &softened.view)));
        let host = picture.map(|picture| picture.view);
        let [layers, excess, emitted] = meshes.views();

        if effects.features.contains(Features::BLOOM) {
            let entry = if picture.is_some() { "bright_of_overlay" } else { "bright_of_picture" };
            let bright = effects.cells.bright(gpu);
            gpu.fill(
                encoder,
                &PROGRAM,
                entry,
                (features | veiled | meshes.features()) - Features::DITHER,
                &[&inputs[..], &[emitted, None, None, host, layers, excess]].concat(),
                &bright,
            );
        }
        let places = art.layer.places.as_ref().map(|places| &places.view);
        let merged = effects.cells.draw(gpu, encoder, effects.features, places);
        inputs.push(merged.as_ref().map(|merged| &merged.view));
        inputs.extend([
            effects.grade.cube.as_ref(),
            effects.grade.curves.as_ref(),
            host,
            layers,
            excess,
        ]);

        let is_opaque = view.camera.background.a >= 1.0 && !effects.features.is_empty();
        let (entry, straight_alpha) = match product {
            Product::Picture { .. } if is_opaque => ("opaque_picture", false),
            Product::Picture { straight_alpha } => ("picture", straight_alpha),
            Product::Light => ("light_alone", false),
            _ => ("overlay", false),
        };
        features |= target.features() | effects.features;
        features |= Features::STRAIGHT_ALPHA.when(straight_alpha);
        let (origin, size) = (target.origin, view.size);
        let (inputs, outputs) = (&inputs, &[Some(target.output(size))]);
        let cover = Cover { program: &PROGRAM, entry, features, inputs, outputs, origin, size };
        let more = [(veiled, &veil.layer.patches[..]), (meshes.features(), meshes.patches())];
        gpu.cover_and_patch(encoder, cover, within, &more);
    }
}

/// A pass cannot read the texture that it draws into.
pub(crate) fn copy_viewport(
    gpu: &mut Resources,
    encoder: &mut CommandEncoder,
    target: Target<'_>,
    size: UVec2,
) -> Texture {
    let copy = gpu.scratch("picture", target.size(), target.format, 1);
    let origin = wgpu::Origin3d { x: target.origin.x, y: target.origin.y, z: 0 };
    let [from, to] = [target.view, &copy.view]
        .map(|view| wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() });
    encoder.copy_texture_to_texture(
        from,
        to,
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
    copy
}

/// Gives the light, and then the sheen if there is any.
fn soften(
    gpu: &mut Resources,
    encoder: &mut CommandEncoder,
    view: &View,
    light: &Texture,
    features: Features,
) -> Vec<Texture> {
    let (origin, size, features) = (UVec2::ZERO, view.light_size(), features & Features::SHEEN);
    let names = &["soft light", "soft sheen"][..1 + usize::from(!features.is_empty())];
    let scratch = |name: &&'static str| gpu.scratch(name, size, TextureFormat::Rgb10a2Unorm, 1);
    let soft: Vec<_> = names.iter().map(scratch).collect();
    let outputs = &soft.iter().map(|it| it.output(0, Start::Overwritten)).collect::<Vec<_>>();
    let (entry, inputs) = ("unpack", &[Some(&light.view)]);
    gpu.cover(encoder, Cover { program: &SOFTEN, entry, features, inputs, outputs, origin, size });
    soft.iter().for_each(|it| Kernel::new(SOFTNESS).blur_in_place(gpu, encoder, &it.view));
    soft
}
