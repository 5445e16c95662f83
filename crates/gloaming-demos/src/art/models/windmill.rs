//! The village windmill's sails.

use gloaming_scene::glam::{Vec3, vec3};

use super::kit::{Finish::*, Kit};
use crate::art::palette::*;

/// How far each sail is twisted out of the plane in which they turn, in degrees.
const WEATHER: f32 = 16.0;

/// Four sails about their hub, which face south and turn about y.
pub fn sails() -> Kit {
    Kit::build(|k| {
        k.around(Vec3::Y, 4, |k| {
            k.with(Matt, BARK.color(0.7)).beam(vec3(0.0, -1.5, 0.0), vec3(0.0, -1.5, 82.0), 3.4);
            k.turned(Vec3::ZERO, Vec3::Z, -WEATHER, |k| {
                k.with(Matt, LIME.color(1.0)).block(vec3(11.5, 0.6, 43.0), vec3(20.0, 0.4, 46.0));
                k.with(Matt, RED.color(0.7)).block(vec3(11.5, 0.6, 72.5), vec3(20.0, 0.4, 13.0));
                k.with(Matt, BARK.color(0.72));
                for rung in 0..7 {
                    let z = 20.0 + rung as f32 * 9.8;
                    k.beam(vec3(-4.5, 0.0, z), vec3(22.0, 0.0, z), 1.0);
                }
                for (x, width) in [(11.5, 0.8), (21.6, 1.4)] {
                    k.beam(vec3(x, 0.0, 20.0), vec3(x, 0.0, 79.0), width);
                }
            });
        });
        k.with(Matt, BARK.color(0.35)).rod(Vec3::ZERO, Vec3::Y * 16.0, 3.0);
        k.with(Matt, RED.color(0.55)).rod(Vec3::Y * -4.5, Vec3::Y, 5.5);
        k.with(Matt, GOLD.color(0.8)).lathe(
            Vec3::Y * -4.5,
            Vec3::NEG_Y,
            8,
            &[(2.4, 0.0), (0.0, 2.0)],
        );
    })
}
