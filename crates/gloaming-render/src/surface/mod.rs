//! The effects of materials, and the sky box. Each effect is WGSL on the hook that users have, and
//! is compiled when something in view first uses it.

mod balls;
mod custom;
mod heights;
mod names;
mod nesting;
mod parameters;
mod polynomial;
mod shader;
pub(crate) mod sky;

use std::sync::atomic::{AtomicU64, Ordering};

use gloaming_scene::{
    Effect, Filter, Handle, Image, MeshMaterial, Scene, Wrap,
    glam::{Vec3, uvec3},
    world::World,
};

pub use self::custom::{ShaderError, check_shaders, check_wgsl};
pub(crate) use self::names::defines;
#[cfg(test)]
pub(crate) use self::shader::every_coat;
use self::{
    heights::Heights,
    polynomial::Packed,
    shader::Shader,
    sky::{Recipe, Sky, SkyColors},
};
use crate::{
    mesh::{Coat, Guests, Kept, Map, Opacity, PARAMETERS, Source},
    resources::Resources,
};

const NOISE: &str = include_str!("noise.wgsl");
/// The sky's colours are the last of a material's parameters.
const SKY_ROW: usize = PARAMETERS - SkyColors::ROWS;

#[derive(Default)]
pub(crate) struct Surfaces {
    /// Whether the sky box is made and kept before anything reflects it.
    pub keeps_sky: bool,
    sources: Kept<Shader, Result<Source, ShaderError>>,
    /// By the height map's revision, and its wrapping.
    heights: Kept<(u64, [Wrap; 2]), Heights>,
    /// By the address of the map's texels.
    polynomials: Kept<usize, Packed>,
    sky: Sky,
    frame: Frame,
}

/// What this frame's materials share.
#[derive(Default)]
struct Frame {
    sky_colors: Option<SkyColors>,
    is_sky_reflected: bool,
    balls: Option<Vec<balls::Traced>>,
    error: Option<ShaderError>,
}

impl Surfaces {
    /// Says whether a sky box was freed ahead of its time.
    pub fn begin_frame(&mut self) -> bool {
        self.sources.begin_frame();
        self.heights.begin_frame();
        self.polynomials.begin_frame();
        self.sky.cubes.begin_frame();
        self.frame = Frame::default();
        self.heights.trim(|heights| heights.map.image.bytes().len() as u64);
        self.polynomials.trim(|packed| packed.map.image.bytes().len() as u64);
        self.sky.cubes.trim(|cube| cube.as_ref().map_or(0, |cube| cube.1.bytes))
    }

    /// A material with its effect, unless it breaks a rule. `origin` is the view's centre.
    pub fn dress(
        &mut self,
        world: &World<'_>,
        origin: Vec3,
        material: &MeshMaterial,
    ) -> Option<Coat> {
        material.validate().ok()?;
        let mut coat = Coat::plain(world.scene(), material);
        self.apply(world, origin, material, &mut coat);
        Some(coat)
    }

    fn apply(&mut self, world: &World<'_>, origin: Vec3, material: &MeshMaterial, coat: &mut Coat) {
        let scene = world.scene();
        let Some(effect) = &material.effect else { return };
        coat.parameters = parameters::rows(effect, scene.time);
        self.add_maps(scene, material, effect, coat);
        match effect {
            Effect::Sand(sand) => {
                coat.parameters.push(self.sky_colors(scene).mean.extend(sand.sky).into());
            }
            Effect::Water(water) => coat.sees_behind = water.refraction > 0.0,
            Effect::Cloth(cloth) => coat.sway = cloth.amplitude,
            Effect::Ball(_) => {
                let all = self.frame.balls.get_or_insert_with(|| balls::gather(world, origin));
                balls::add_rows(all, material, &mut coat.parameters);
                (coat.opacity, coat.sees_behind) = (Opacity::Translucent, true);
            }
            Effect::Custom(custom) => {
                if defines(&custom.source, "displace") {
                    coat.sway = custom.sway.max(f32::MIN_POSITIVE);
                }
                coat.sees_behind = names::calls(&custom.source, "behind");
            }
            _ => {}
        }
        let Some(shader) = Shader::of(effect, coat, Recipe::of(scene)) else { return };
        if shader.reflects_sky() {
            coat.parameters.resize(SKY_ROW, [0.0; 4]);
            coat.parameters.extend(self.sky_colors(scene).rows());
            self.frame.is_sky_reflected = true;
        }
        let compose = || match effect {
            Effect::Custom(custom) => {
                custom::check_with(custom, coat.extra.clone()).map(|()| shader.source())
            }
            _ => Ok(shader.source()),
        };
        match self.sources.get(shader.clone(), compose) {
            Ok(source) => coat.source = Some(source.clone()),
            Err(error) => self.frame.error = Some(error.clone()),
        }
    }

    /// The fault of a custom effect that is in view.
    pub fn check(&mut self) -> Result<(), ShaderError> {
        self.frame.error.take().map_or(Ok(()), Err)
    }

    /// Whether any material of this frame does.
    pub fn reflect_sky(&self) -> bool {
        self.frame.is_sky_reflected
    }

    /// Adds the sky box, if this frame shows or reflects it.
    pub fn add_sky(
        &mut self,
        guests: &mut Guests,
        (gpu, queue): (&mut Resources, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        is_seen: bool,
    ) {
        if is_seen || self.keeps_sky || self.reflect_sky() {
            self.sky.add_to(guests, (gpu, queue), encoder, scene, is_seen);
        }
    }

    fn sky_colors(&mut self, scene: &Scene) -> &SkyColors {
        self.frame.sky_colors.get_or_insert_with(|| SkyColors::of(scene))
    }

    /// Sets the coat's extra maps, and adds the parameters that decode them.
    fn add_maps(
        &mut self,
        scene: &Scene,
        material: &MeshMaterial,
        effect: &Effect,
        coat: &mut Coat,
    ) {
        let MeshMaterial { filter, wrap, .. } = *material;
        let raw = |image: Option<Handle<Image>>| {
            Some(Map { filter, wrap, ..Map::of(scene, image?, false)? })
        };
        let mut add_heights = |height_map: Option<Map>| {
            let Map { id, image, .. } = height_map?;
            let heights = self.heights.get((id, wrap), || Heights::new(&image, wrap));
            coat.parameters[0][1] = heights.steepest;
            Some(Map { filter, wrap, ..heights.map.clone() })
        };
        coat.extra = match effect {
            Effect::Bump(bump) => [add_heights(raw(bump.height_map)), None],
            Effect::Parallax(bump) => [add_heights(raw(bump.height_map)), None],
            Effect::CutOut(cut_out) => [raw(cut_out.mask), None],
            Effect::Polynomial(polynomial) => {
                let packed = polynomial.map.as_ref().map(|map| {
                    let address = std::ptr::from_ref(map.texels()).addr();
                    let packed = self.polynomials.get(address, || Packed::new(map));
                    coat.parameters.extend(packed.rows);
                    Map { filter, ..packed.map.clone() }
                });
                [packed, raw(polynomial.mask)]
            }
            Effect::Custom(custom) => [0, 1].map(|at| raw(custom.images.get(at).copied())),
            _ => [None, None],
        };
    }
}

/// An image of numbers that is in no scene.
pub(crate) fn made_map(image: Image) -> Map {
    // Above the revisions of every scene.
    static NEXT: AtomicU64 = AtomicU64::new(1 << 63);
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    Map { id, image, srgb: false, filter: Filter::Linear, wrap: [Wrap::Clamp; 2] }
}

/// Where in the noise a seed starts.
fn seed_offset(seed: u32) -> Vec3 {
    let bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b1);
    (uvec3(bits, bits >> 11, bits >> 22) % 1024).as_vec3() * 0.173
}

/// The level that a share of a bell curve about 0 lies above.
fn level_exceeded_by(share: f32, deviation: f32) -> f32 {
    // The logistic curve is within a hundredth of the normal one.
    (((1.0 - share) / share).ln() * deviation / 1.702).clamp(-4.0, 4.0)
}
