//! glTF's materials and textures, as ours.

use glam::{Vec2, Vec3};
use gloaming_scene::{AlphaMode, Color, Filter, Handle, Image, MeshMaterial, Wrap};
use gltf::json::{
    self, Index,
    extensions::texture::TextureTransform,
    texture::{MagFilter, WrappingMode},
    validation::Checked::{self, Valid},
};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::file::{File, Location, label};
use crate::{
    images::{self, Way},
    stage::Stage,
};

/// The share of light that a non-metal reflects head-on, and that a polished metal is given.
const REFLECTANCE: [f32; 2] = [0.04, 0.3];

/// A material, and which of a mesh's sets of texture coordinates it reads.
pub struct Finish {
    pub material: Handle<MeshMaterial>,
    pub uv_set: u32,
}

struct Textures<'a, 'b> {
    file: &'a File<'a>,
    stage: &'a mut Stage<'b>,
    images: FxHashMap<usize, Handle<Image>>,
}

pub fn read_all(file: &File, stage: &mut Stage) -> Option<Vec<Finish>> {
    let mut textures = Textures { file, stage, images: FxHashMap::default() };
    let all: Vec<_> = (0..file.root.materials.len()).map(|at| textures.material(at)).collect();
    all.into_iter().collect()
}

impl Textures<'_, '_> {
    fn material(&mut self, index: usize) -> Option<Finish> {
        let given = &self.file.root.materials[index];
        let (part, base) = (label("material", index, &given.name), &given.pbr_metallic_roughness);
        let mut image = |texture: Option<Index<json::Texture>>| match texture {
            Some(texture) => self.image(&part, texture).map(Some),
            None => Some(None),
        };
        let [r, g, b, opacity] = base.base_color_factor.0;
        let extensions = given.extensions.clone().unwrap_or_default();
        let mut material = MeshMaterial {
            color: Color::from_linear(Vec3::new(r, g, b)).alpha(opacity),
            image: image(base.base_color_texture.as_ref().map(|it| it.index))?,
            normal_map: image(given.normal_texture.as_ref().map(|it| it.index))?,
            normal_strength: given
                .normal_texture
                .as_ref()
                .map_or(1.0, |it| it.scale.clamp(0.0, 4.0)),
            emissive: Some(Color::from_linear(given.emissive_factor.0.into())),
            emissive_map: image(given.emissive_texture.as_ref().map(|it| it.index))?,
            emissive_strength: extensions
                .emissive_strength
                .map_or(1.0, |it| it.emissive_strength.0),
            alpha: match given.alpha_mode {
                Valid(json::material::AlphaMode::Mask) => AlphaMode::Mask,
                Valid(json::material::AlphaMode::Blend) => AlphaMode::Blend,
                _ => AlphaMode::Opaque,
            },
            cutoff: given.alpha_cutoff.unwrap_or_default().0.min(1.0),
            double_sided: given.double_sided,
            lit: extensions.unlit.is_none(),
            ..MeshMaterial::default()
        };
        let map = image(base.metallic_roughness_texture.as_ref().map(|it| it.index))?;
        let mean = map.and_then(|map| self.stage.scene.get(map)).map_or(Vec3::ONE, mean_color);
        let (specular, shininess) =
            highlight(base.roughness_factor.0 * mean.y, base.metallic_factor.0 * mean.z);
        (material.specular, material.shininess) = (Some(specular), Some(shininess));
        let uv_set = self.read_mapping(index, &part, &mut material)?;
        if let Err(invalid) = material.validate() {
            return self.file.fault(part, invalid);
        }
        Some(Finish { material: self.stage.add("", material), uv_set })
    }

    /// A material has one sampler, transform and set of coordinates: those of its main texture.
    fn read_mapping(&self, index: usize, part: &str, material: &mut MeshMaterial) -> Option<u32> {
        let places =
            ["/pbrMetallicRoughness/baseColorTexture", "/emissiveTexture", "/normalTexture"];
        let written = places.iter().find_map(|at| self.file.json["materials"][index].pointer(at));
        let Some(info) = written.and_then(|it| json::texture::Info::deserialize(it).ok()) else {
            return Some(0);
        };
        if let Some(sampler) = self.file.get(part, "texture", info.index)?.sampler {
            let sampler = self.file.get(format!("texture {}", info.index), "sampler", sampler)?;
            material.wrap = [sampler.wrap_s, sampler.wrap_t].map(wrap);
            if sampler.mag_filter == Some(Valid(MagFilter::Nearest)) {
                material.filter = Filter::Nearest;
            }
        }
        let transform = info.extensions.and_then(|it| it.texture_transform).unwrap_or_default();
        let TextureTransform { offset, rotation, scale, tex_coord, .. } = transform;
        (material.uv_offset, material.uv_scale) = (Vec2::from(offset.0), Vec2::from(scale.0));
        material.uv_rotation = rotation.0.to_degrees();
        Some(tex_coord.unwrap_or(info.tex_coord))
    }

    fn image(&mut self, user: &str, texture: Index<json::Texture>) -> Option<Handle<Image>> {
        let (file, index) = (self.file, self.file.get(user, "texture", texture)?.source);
        if let Some(&known) = self.images.get(&index.value()) {
            return Some(known);
        }
        let image = file.get(format!("texture {texture}"), "image", index)?;
        let part = label("image", index.value(), &image.name);
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => file.view(&part, view)?.0.to_vec(),
            (None, Some(uri)) => match file.locate(&part, uri)? {
                Location::Inline(bytes) => bytes,
                Location::File(link) => return self.stage.stored_image(&link),
            },
            (None, None) => return file.fault(part, "it has neither a `uri` nor a `bufferView`"),
        };
        let image = images::decode(file.reader, &bytes, Way::Stored);
        let image = image.map_or_else(|cause| file.fault(part, cause), Some)?;
        let handle = self.stage.add("", image);
        self.images.insert(index.value(), handle);
        Some(handle)
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

fn mean_color(image: &Image) -> Vec3 {
    let some = image.pixels().iter().step_by((image.pixels().len() / 4096) | 1);
    let count = some.len() as f32;
    some.map(|&pixel| Color::from_bytes(pixel).to_vec4().truncate()).sum::<Vec3>() / count
}

/// The Blinn-Phong highlight that is as wide as glTF's, and holds as much light.
fn highlight(roughness: f32, metallic: f32) -> (f32, f32) {
    let roughness = roughness.clamp(0.01, 1.0);
    let shininess = (2.0 / roughness.powi(4) - 2.0).clamp(2.0, 256.0);
    let [plain, metal] = REFLECTANCE;
    let reflectance = plain + (metal - plain) * metallic.clamp(0.0, 1.0) * (1.0 - roughness);
    ((reflectance * (shininess + 2.0) / 8.0).min(1.0), shininess)
}
