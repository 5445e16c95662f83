//! A material as the shaders take it: WGSL, numbers and images.

use std::{fmt::Write, sync::Arc};

use bytemuck::{Pod, Zeroable};
use gloaming_scene::{
    AlphaMode, Filter, Handle, Image, MeshMaterial, NormalY, Scene, Wrap,
    glam::{Affine2, Vec3, Vec4},
};

use crate::{features::Features, surface::defines};

/// How many rows of parameters a material may have.
pub(crate) const PARAMETERS: usize = 32;

/// What each map is called in WGSL, in the order of [`Coat::maps`].
const MAP_NAMES: [(&str, &str); MAPS] = [
    ("base_image", "base_map"),
    ("normal_image", "normal_map"),
    ("emissive_image", "emissive_map"),
    ("specular_image", "specular_map"),
    ("window_image", "window_map"),
    ("extra_0", "extra_map_0"),
    ("extra_1", "extra_map_1"),
];
const COLORS: [&str; 2] = ["base_image", "emissive_image"];
pub(super) const MAPS: usize = 7;

/// A function that a material may define.
pub(crate) struct Hook {
    pub name: &'static str,
    /// What follows its name.
    signature: &'static str,
    /// What it returns otherwise.
    plain: &'static str,
}

pub(crate) const HOOKS: [Hook; 3] = [
    Hook { name: "surface", signature: "(in: SurfaceInput) -> Surface", plain: "textured(in)" },
    Hook { name: "displace", signature: "(vertex: Vertex) -> Vertex", plain: "vertex" },
    SHADE,
];
pub(super) const SHADE: Hook = Hook {
    name: "shade",
    signature: "(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f",
    plain: "diffuse(s, toward) + select(vec3f(0.0), highlight(s, in, toward), GLOSSY)",
};

impl Hook {
    pub fn header(&self) -> String {
        format!("fn {}{}", self.name, self.signature)
    }

    pub(super) fn plain_wgsl(&self) -> String {
        format!("{} {{\n    return {};\n}}\n", self.header(), self.plain)
    }
}

/// WGSL that defines any of `surface`, `displace` and `shade`.
#[derive(Clone)]
pub(crate) struct Source {
    /// The same for the same text, and for no other.
    pub id: u64,
    pub text: Arc<str>,
    /// Whether it is our own, so that its loops are known to end.
    pub trusted: bool,
}

/// A mipmapped texture.
#[derive(Clone)]
pub(crate) struct Map {
    /// It changes with the pixels, and no other image has it.
    pub id: u64,
    pub image: Image,
    /// Whether it holds colours, which its mipmaps mix as light.
    pub srgb: bool,
    pub filter: Filter,
    pub wrap: [Wrap; 2],
}

impl Map {
    /// One of a scene's images, repeated and smooth, unless it is gone.
    pub fn of(scene: &Scene, image: Handle<Image>, srgb: bool) -> Option<Self> {
        let image = scene.get(image)?.clone();
        let id = image.version();
        Some(Self { id, image, srgb, filter: Filter::Linear, wrap: [Wrap::Repeat; 2] })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Opacity {
    #[default]
    Opaque,
    /// What is less opaque than the cutoff is left out, of shadows too.
    Cutout,
    Translucent,
}

#[derive(Clone)]
pub(crate) struct Coat {
    pub source: Option<Source>,
    pub parameters: Vec<[f32; 4]>,
    pub base: Option<Map>,
    pub normals: Option<Map>,
    pub emissive: Option<Map>,
    pub speculars: Option<Map>,
    pub windows: Option<Map>,
    pub extra: [Option<Map>; 2],
    pub opacity: Opacity,
    pub cutoff: f32,
    pub casts: bool,
    pub double_sided: bool,
    pub lit: bool,
    /// How far `displace` may move a vertex, in units.
    pub sway: f32,
    /// Whether it reads `behind`.
    pub sees_behind: bool,
    /// Linear, with its opacity.
    pub color: Vec4,
    pub emission: Vec3,
    pub specular: f32,
    pub shininess: f32,
    pub normal_strength: f32,
    pub normal_y: NormalY,
    pub painterly: bool,
    pub uv_transform: Affine2,
}

/// `Coat` in WGSL, padded to where the next may start.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct CoatUniform {
    settings: [[f32; 4]; 5],
    parameters: [[f32; 4]; PARAMETERS],
    padding: [[f32; 4]; 11],
}

impl Coat {
    /// A material without its effect.
    pub fn plain(scene: &Scene, material: &MeshMaterial) -> Self {
        let MeshMaterial { filter, wrap, color, .. } = *material;
        let map =
            |image: Option<_>, srgb| Some(Map { filter, wrap, ..Map::of(scene, image?, srgb)? });
        let opacity = match material.alpha_mode() {
            AlphaMode::Opaque => Opacity::Opaque,
            AlphaMode::Mask => Opacity::Cutout,
            AlphaMode::Blend => Opacity::Translucent,
        };
        let (specular, shininess) = material.highlight();
        Self {
            source: None,
            parameters: Vec::new(),
            base: map(material.image, true),
            normals: map(material.normal_map, false),
            emissive: map(material.emissive_map, true),
            speculars: None,
            windows: None,
            extra: [None, None],
            opacity,
            cutoff: material.least_opacity(),
            casts: material.casts_shadows(),
            double_sided: material.shows_backs(),
            lit: material.lit,
            sway: 0.0,
            sees_behind: false,
            color: super::items::linear(color),
            emission: material.emission(),
            specular,
            shininess,
            normal_strength: material.normal_strength,
            normal_y: material.normal_y,
            painterly: false,
            uv_transform: material.uv_transform(),
        }
    }

    pub(super) fn maps(&self) -> [Option<&Map>; MAPS] {
        let Self { base, normals, emissive, speculars, windows, extra: [one, other], .. } = self;
        [base, normals, emissive, speculars, windows, one, other].map(Option::as_ref)
    }

    pub(super) fn maps_mut(&mut self) -> [&mut Option<Map>; MAPS] {
        let Self { base, normals, emissive, speculars, windows, extra: [one, other], .. } = self;
        [base, normals, emissive, speculars, windows, one, other]
    }

    /// A bit for each map that it has.
    pub(super) fn map_bits(&self) -> u8 {
        (0..).zip(self.maps()).map(|(bit, map)| u8::from(map.is_some()) << bit).sum()
    }

    pub(super) fn features(&self) -> Features {
        // A material's own `surface` may give highlights that its settings know nothing of.
        Features::GLOSSY.when(self.specular > 0.0 || self.source.is_some())
            | Features::EMISSIVE.when(self.emission != Vec3::ZERO)
            | Features::CUTOUT.when(self.opacity == Opacity::Cutout)
            | (Features::TRANSLUCENT | Features::BLENDED).when(self.opacity == Opacity::Translucent)
    }

    pub(super) fn uniform(&self) -> CoatUniform {
        let green = if self.normal_y == NormalY::Up { 1.0 } else { -1.0 };
        let offset = self.uv_transform.translation;
        let mut uniform = CoatUniform::zeroed();
        uniform.settings = [
            self.color.to_array(),
            self.emission.extend(self.cutoff).to_array(),
            [self.specular, self.shininess, self.normal_strength, green],
            self.uv_transform.matrix2.to_cols_array(),
            [offset.x, offset.y, 0.0, f32::from(self.painterly)],
        ];
        uniform.parameters.iter_mut().zip(&self.parameters).for_each(|(to, from)| *to = *from);
        uniform
    }

    /// Its maps' declarations, the hooks that it leaves plain, and last its own text.
    pub(super) fn wgsl(&self) -> String {
        let mut text = format!(
            "const HAS_NORMAL_MAP = {};\nconst HAS_WINDOW_MAP = {};\n",
            self.normals.is_some(),
            self.windows.is_some()
        );
        for (index, ((name, function), map)) in MAP_NAMES.iter().zip(self.maps()).enumerate() {
            let (texture, sampler) = (1 + 2 * index, 2 + 2 * index);
            let texel = match (map, name.starts_with("extra")) {
                (None, _) => "vec4f(1.0)".into(),
                (_, true) => format!("textureSample({name}, {name}_sampler, uv)"),
                _ if COLORS.contains(name) => {
                    format!("decoded(texel_of({name}, {name}_sampler, uv))")
                }
                _ => format!("texel_of({name}, {name}_sampler, uv)"),
            };
            if map.is_some() {
                let _ = writeln!(
                    text,
                    "@group(2) @binding({texture}) var {name}: texture_2d<f32>;
                    @group(2) @binding({sampler}) var {name}_sampler: sampler;"
                );
            }
            let _ = writeln!(text, "fn {function}(uv: vec2f) -> vec4f {{ return {texel}; }}");
        }
        let own = self.source.as_ref().map_or("", |source| &source.text);
        text.extend(HOOKS.iter().filter(|hook| !defines(own, hook.name)).map(Hook::plain_wgsl));
        text + own
    }
}
