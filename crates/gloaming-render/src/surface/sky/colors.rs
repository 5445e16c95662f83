//! What colour the sky is at one moment.

use gloaming_scene::{
    Color, Image, Landscape, Projection, Scene, SkyPicture,
    glam::{FloatExt, Vec2, Vec3, Vec4, vec3},
    turn,
};

use crate::surface::level_exceeded_by;

/// In linear light. WGSL's struct of this name says what the fourth parts are.
#[derive(Default)]
pub(crate) struct SkyColors {
    zenith: Vec4,
    horizon: Vec4,
    glow: Vec4,
    sun: Vec4,
    shade: Vec3,
    lit: Vec3,
    cloud: Vec3,
    turn: Vec2,
    /// Roughly the mean of its upper half.
    pub mean: Vec3,
}

impl SkyColors {
    pub const ROWS: usize = 7;

    pub fn of(scene: &Scene) -> Self {
        let Some(sky_box) = scene.sky_box.filter(|_| super::Recipe::of(scene).is_some()) else {
            return Self::bare(scene);
        };
        let intensity = sky_box.intensity;
        let pictured = |images: &[_]| {
            let means = images.iter().filter_map(|&image| scene.get(image)).map(upper_mean);
            let mean = means.sum::<Vec3>() / images.len() as f32 * intensity;
            Self { zenith: Vec4::splat(intensity), mean, ..Self::default() }
        };
        let colors = match sky_box.picture {
            SkyPicture::Faces([east, west, up, _, north, south]) => {
                pictured(&[east, west, up, north, south])
            }
            SkyPicture::Panorama(image) => pictured(&[image]),
            SkyPicture::Generated(land) => Self::generated(scene, &land, intensity),
        };
        Self { turn: turn(sky_box.rotation), ..colors }
    }

    /// What is reflected where there is no sky box: the scene's own light, bluer from above.
    fn bare(scene: &Scene) -> Self {
        let daylight = scene.daylight();
        let sun = daylight.sun.map_or(Vec3::ZERO, |sun| sun.power);
        let light = daylight.ambient.to_linear() + 0.4 * sun;
        let mean = light * vec3(0.6, 0.75, 0.95);
        Self { zenith: mean.extend(0.0), shade: light * 0.25, mean, ..Self::default() }
    }

    fn generated(scene: &Scene, land: &Landscape, intensity: f32) -> Self {
        let ambient_at = |hour| Some(scene.day.at(hour)?.ambient.to_linear());
        let beside_noon = |hour| Some(ambient_at(hour)? / ambient_at(12.0)?.max(Vec3::splat(1e-3)));
        let daytime = scene.sky.hour.and_then(beside_noon).unwrap_or(Vec3::ONE).min(Vec3::ONE);
        let night = f32::inverse_lerp(0.3, 0.18, daytime.y).clamp(0.0, 1.0);
        // The night's ambient is bright enough to play by, and its sky must be darker than that.
        let hue = Vec3::splat(daytime.y).lerp(daytime, 0.4.lerp(1.0, night));
        let dimmed = hue.powf(1.6) * intensity;
        let daylight = scene.daylight();
        let (power, toward, low) = daylight.sun.map_or((Vec3::ZERO, Vec3::Z, 0.0), |mut sun| {
            sun.shading_azimuth = sun.azimuth;
            let low = f32::inverse_lerp(36.0, 12.0, sun.elevation).clamp(0.0, 1.0) * (1.0 - night);
            (sun.power * intensity, sun.shading_direction(Projection::Oblique), low)
        });
        let [zenith, horizon] = [land.zenith, land.horizon].map(|it| it.to_linear() * dimmed);
        let (ground, glow) = (land.ground.to_linear(), power * 0.4.lerp(1.0, low));
        let clouds = 0.5 + level_exceeded_by(land.clouds, 0.175);
        Self {
            zenith: zenith.extend(night * intensity),
            horizon: horizon.extend(clouds),
            glow: glow.extend((4.0 * intensity / glow.max_element().max(1e-6)).min(60.0)),
            sun: toward.extend(1.6 * low),
            shade: ground * daylight.ambient.to_linear() * intensity,
            lit: ground * power,
            cloud: 0.85 * dimmed + (0.2 + 0.7 * low) * power,
            turn: Vec2::X,
            mean: zenith.midpoint(horizon) + 0.2 * low * glow,
        }
    }

    pub fn rows(&self) -> [[f32; 4]; Self::ROWS] {
        let (shade, lit) = (self.shade.extend(self.turn.x), self.lit.extend(self.turn.y));
        [self.zenith, self.horizon, self.glow, self.sun, shade, lit, self.cloud.extend(0.0)]
            .map(Vec4::into)
    }
}

/// From a few pixels of an image's upper half.
fn upper_mean(image: &Image) -> Vec3 {
    let size = image.size();
    let pixel =
        |at: u32| image.pixel((at % 4 * 2 + 1) * size.x / 8, (at / 4 * 2 + 1) * size.y / 12);
    (0..12).map(|at| Color::from_bytes(pixel(at)).to_linear()).sum::<Vec3>() / 12.0
}
