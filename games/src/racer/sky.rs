//! The sky and the far ridges. They are unlit, and take their colours from the hour.

use std::f32::consts::PI;

use gloaming::prelude::*;

use super::{LARGEST_VIEW, art};

/// An hour, and the colours of the zenith, the horizon and the nearest ridge.
const HOURS: [(f32, [u32; 3]); 10] = [
    (0.0, [0x080c26, 0x28346a, 0x0e1634]),
    (4.2, [0x0a1030, 0x303a74, 0x101838]),
    (5.8, [0x34407c, 0xf0967c, 0x3c3660]),
    (7.5, [0x5c94d4, 0xffe0b4, 0x4c7484]),
    (12.0, [0x4890dc, 0xc8e8f4, 0x4a8088]),
    (16.5, [0x5488cc, 0xfce4b8, 0x507880]),
    (18.4, [0x4c4c94, 0xffa868, 0x584468]),
    (19.5, [0x242456, 0xd8606c, 0x2c2448]),
    (20.8, [0x0a1030, 0x303a74, 0x101838]),
    (24.0, [0x080c26, 0x28346a, 0x0e1634]),
];
const ROWS: u32 = 128;

pub struct Sky {
    gradient: Handle<Image>,
    stars: Handle<Sprite>,
    sun: Handle<Sprite>,
    moon: Handle<Sprite>,
    clouds: Handle<Sprite>,
    /// Each with its share of the nearest ridge's colour. The rest is the horizon's haze.
    ridges: Vec<(Handle<Sprite>, f32)>,
}

impl Sky {
    pub fn new(scene: &mut Scene) -> Self {
        let art = art::Distance::new(scene);
        let gradient = scene.add(Image::from_fn(1, ROWS, |_, _| [0; 4]));
        let mut add = |sprite: Sprite| scene.add(sprite.lit(false).order(art::SKY));
        add(Sprite::new(gradient)
            .size(LARGEST_VIEW + 8.0)
            .filter(Filter::Linear)
            .parallax(0.0, 0.0));
        let stars = add(art.stars.repeat(true, true).parallax(0.004, 0.0));
        let [sun, moon] = [art.sun, art.moon].map(|disc| add(disc.parallax(0.0, 0.0)));
        let clouds = add(art.clouds.at(0.0, 135.0).repeat(true, false).parallax(0.03, 0.02));

        let mut ridges = Vec::new();
        let layers = [(0.06, -35.0, 0.24), (0.16, -62.0, 0.52), (0.36, -92.0, 0.82)];
        for (ridge, (speed, foot, share)) in art.ridges.into_iter().zip(layers) {
            let far =
                |it: Sprite| it.at(0.0, foot).repeat(true, false).parallax(speed, speed / 3.0);
            // Each ridge goes on down behind the next, and the last to the bottom of the view.
            let skirt = Sprite::rectangle(1024.0, if share > 0.8 { 500.0 } else { 90.0 });
            ridges.push((add(far(skirt.pivot(vec2(0.5, 0.995)))), share));
            ridges.push((add(far(ridge.pivot(vec2(0.5, 0.0)))), share));
        }
        Self { gradient, stars, sun, moon, clouds, ridges }
    }

    pub fn show(&self, scene: &mut Scene, hour: f32) {
        scene.sky.hour = Some(hour);
        let [zenith, horizon, ridge] = colors(hour % 24.0);
        scene.edit(self.gradient, |image| {
            for (row, pixel) in image.pixels_mut().iter_mut().enumerate() {
                let height = (0.5 - row as f32 / ROWS as f32) * LARGEST_VIEW.y;
                *pixel = zenith.mix(horizon, (-(height - 10.0) / 95.0).exp()).to_bytes();
            }
        });
        for &(sprite, share) in &self.ridges {
            scene.edit(sprite, |it| it.color = horizon.mix(zenith, 0.3).mix(ridge, share));
        }
        let night = (1.0 - zenith.b * 2.2).clamp(0.0, 0.5) * 2.0;
        scene.edit(self.stars, |it| (it.color.a, it.visible) = (night, night > 0.0));
        let cloud = horizon.mix(Color::WHITE, 0.5 * (1.0 - night).powi(3)).alpha(0.6);
        scene.edit(self.clouds, |it| it.color = cloud);

        // Each rises behind the ridges on the left, and sets behind them on the right.
        let arc = |rises: f32, hours: f32| {
            let angle = ((hour - rises).rem_euclid(24.0) / hours).min(1.3) * PI;
            vec3(-angle.cos() * 210.0, angle.sin() * 175.0 - 25.0, 0.0)
        };
        let glare = horizon.mix(Color::hex(0xfff4d0), 0.75);
        scene.edit(self.sun, |it| (it.position, it.color) = (arc(4.4, 16.2), glare));
        scene.edit(self.moon, |it| (it.position, it.color.a) = (arc(18.6, 11.5), night));
    }
}

fn colors(hour: f32) -> [Color; 3] {
    let next = HOURS.iter().position(|key| key.0 > hour).unwrap_or(1).max(1);
    let ((from, before), (to, after)) = (HOURS[next - 1], HOURS[next]);
    let share = (hour - from) / (to - from);
    [0, 1, 2].map(|part| Color::hex(before[part]).mix(Color::hex(after[part]), share))
}
