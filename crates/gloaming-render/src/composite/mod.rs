//! The last pass: art times light, into the target.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::{
    Target,
    art::Layer,
    features::Features,
    resources::{Binding, Cover, Output, Program, Resources, Start, Texture},
    view::View,
};

const LIGHT_MAP: &str = include_str!("../shaders/light_map.wgsl");

pub(crate) static PROGRAM: Program = Program {
    name: "composite",
    sources: &[LIGHT_MAP, include_str!("composite.wgsl")],
    vertex: "cover",
    bindings: {
        use Binding::*;
        &[
            Frame,
            Colors,
            Colors,
            Colors,
            WordLayers,
            Colors,
            Colors,
            Colors,
            WordLayers,
            FilterableLayers,
            Sampler,
        ]
    },
};

pub(crate) static SOFTEN: Program = Program {
    name: "soften",
    sources: &[LIGHT_MAP, include_str!("soften.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::WordLayers, Binding::FilterableLayers, Binding::Sampler],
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
    Light,
}

/// A layer with its light map.
#[derive(Default)]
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
    /// `SHEEN`, `BANDS` and `DITHER`.
    pub features: Features,
}

impl Composite<'_> {
    pub fn draw(self, gpu: &mut Resources, encoder: &mut CommandEncoder) {
        let Self { view, product, target, art, veil, mut features } = self;
        let reduced = art.light.as_ref().filter(|_| view.light_step > 1);
        let softened =
            reduced.map(|light| soften(gpu, encoder, view, light, features & Features::SHEEN));
        features |= target.features()
            | Features::LIGHT_MAP.when(art.light.is_some())
            | Features::SOFTENED.when(softened.is_some())
            | Features::EMISSIVE.when(art.layer.emissive.is_some())
            | Features::UNLIT.when(art.layer.unlit.is_some())
            | Features::VEIL.when(veil.is_some());
        let copy = matches!(product, Product::InPlace)
            .then(|| copy_viewport(gpu, encoder, target, view.size));
        let picture = match product {
            Product::Overlay(picture) => Some(picture),
            _ => copy.as_ref().map(|copy| Target::new(&copy.view)),
        };
        let (entry, extra) = match product {
            Product::Picture { straight_alpha } => {
                ("picture", Features::STRAIGHT_ALPHA.when(straight_alpha))
            }
            Product::Light => ("light_alone", Features::empty()),
            _ => (
                "overlay",
                Features::LINEAR_PICTURE.when(picture.is_some_and(|picture| picture.is_linear())),
            ),
        };
        let veil = veil.unwrap_or_default();
        let mut inputs = [art.inputs(), veil.inputs()].concat();
        inputs[0] = picture.map(|picture| picture.view).or(inputs[0]);
        inputs.push(softened.as_ref().map(|softened| &softened.view));
        let start = if view.size == target.size() { Start::Overwritten } else { Start::Kept };
        let outputs = &[Some(Output {
            view: target.view,
            format: target.format,
            resolve: target.resolve,
            start,
        })];
        let (origin, size) = (target.origin, view.size);
        gpu.cover(
            encoder,
            Cover {
                program: &PROGRAM,
                entry,
                features: features | extra,
                inputs: &inputs,
                outputs,
                origin,
                size,
            },
        );
    }
}

/// A pass cannot read the texture that it draws into.
fn copy_viewport(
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

fn soften(
    gpu: &mut Resources,
    encoder: &mut CommandEncoder,
    view: &View,
    light: &Texture,
    features: Features,
) -> Texture {
    let size = view.light_size();
    let [unpacked, blurred] = ["unpacked light", "blurred light"]
        .map(|name| gpu.scratch(name, size, TextureFormat::Rgb10a2Unorm, 2));
    let steps = [
        ("unpack", [Some(&light.view), None], &unpacked),
        ("blur", [None, Some(&unpacked.view)], &blurred),
    ];
    for (entry, inputs, output) in steps {
        let outputs = &[output.output(0, Start::Overwritten), output.output(1, Start::Overwritten)]
            [..1 + usize::from(!features.is_empty())];
        gpu.cover(
            encoder,
            Cover {
                program: &SOFTEN,
                entry,
                features,
                inputs: &inputs,
                outputs,
                origin: UVec2::ZERO,
                size,
            },
        );
    }
    blurred
}
