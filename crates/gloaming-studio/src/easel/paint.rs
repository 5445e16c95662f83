//! What the tools do to a map's pixels. Places are in pixels of the art, from its top left.

use eframe::egui::{Pos2, Rect, pos2};
use glam::{IVec2, UVec2, Vec3, Vec4, ivec2};
use gloaming_bake::{decode_normal, encode_normal};
use gloaming_scene::{Image, Region};

use super::sheet::{MapKind, Sheet};
use crate::layout::{distance_to, holds};

#[derive(Clone, Copy)]
pub struct Brush {
    /// Its width.
    pub size: f32,
    /// The share of its radius that is at full strength.
    pub hardness: f32,
    pub opacity: f32,
}

#[derive(Clone, Copy)]
pub enum Ink {
    Color([u8; 4]),
    /// The mean of the normals nearby.
    Smooth,
}

/// One drag of a brush. Going over a place again within it adds nothing.
pub struct Stroke {
    before: Image,
    cover: Vec<u8>,
    last: Pos2,
}

impl Stroke {
    pub fn new(map: &Image, at: Pos2) -> Self {
        Self { before: map.clone(), cover: vec![0; map.pixels().len()], last: at }
    }

    pub fn go_to(&mut self, to: Pos2, map: &mut Image, sheet: &Sheet, brush: Brush, ink: Ink) {
        let (line, size) = ([std::mem::replace(&mut self.last, to), to], map.size());
        if size != self.before.size() {
            return;
        }
        let pixel = sheet.art.size().as_vec2() / size.as_vec2();
        // The finest brush still covers the pixel that it is in.
        let radius = (brush.size / 2.0).max(0.5 * pixel.max_element());
        let line = if brush.size <= pixel.max_element() {
            line.map(|at| middle(pixel_at(at, sheet, size), sheet, size))
        } else {
            line
        };
        let reach = (brush.size / pixel.x / 4.0).clamp(1.0, 6.0) as i32;
        map.paint(covering(Rect::from_points(&line).expand(radius), sheet, size), |at, pixel| {
            let inside = (radius - distance_to(line, middle(at, sheet, size))) / radius;
            let share = if inside < 0.0 {
                0.0
            } else {
                ((inside + 1e-4) / (1.0 - brush.hardness + 1e-4)).min(1.0)
            };
            let share = share * share * (3.0 - 2.0 * share) * brush.opacity;
            let cover = &mut self.cover[(at.y * size.x + at.x) as usize];
            if (share * 255.0) as u8 > *cover && sheet.art_under(at, size)[3] > 0 {
                *cover = (share * 255.0) as u8;
                let color = match ink {
                    Ink::Color(color) => color,
                    Ink::Smooth => smoothed(&self.before, sheet, at, reach),
                };
                *pixel = mixed(sheet.kind, self.before.pixel(at.x, at.y), color, share);
            }
        });
    }
}

/// The pixel of a map of some size that is under a place.
pub fn pixel_at(at: Pos2, sheet: &Sheet, size: UVec2) -> UVec2 {
    (glam::vec2(at.x, at.y) * size.as_vec2() / sheet.art.size().as_vec2()).as_uvec2()
}

fn middle(pixel: UVec2, sheet: &Sheet, size: UVec2) -> Pos2 {
    let at = (pixel.as_vec2() + 0.5) * sheet.art.size().as_vec2() / size.as_vec2();
    pos2(at.x, at.y)
}

fn covering(area: Rect, sheet: &Sheet, size: UVec2) -> Region {
    let [corner, last] = [area.min, area.max].map(|at| pixel_at(at, sheet, size));
    Region { corner, size: last - corner + 1 }
}

fn mixed(kind: MapKind, under: [u8; 4], over: [u8; 4], share: f32) -> [u8; 4] {
    let parts = |color: [u8; 4]| Vec4::from(color.map(f32::from));
    let plain = parts(under).lerp(parts(over), share).round().to_array().map(|part| part as u8);
    if kind == MapKind::Windows || share >= 1.0 {
        return plain;
    }
    let [r, g, b, _] =
        encode_normal(decode_normal(under).lerp(decode_normal(over), share).normalize_or(Vec3::Z));
    [r, g, b, plain[3]]
}

fn smoothed(map: &Image, sheet: &Sheet, at: UVec2, reach: i32) -> [u8; 4] {
    let steps = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y)));
    let near = steps.map(|step| (at.as_ivec2() + step).max(IVec2::ZERO).as_uvec2());
    let on_art = near.filter(|&at| sheet.art_under(at, map.size())[3] > 0);
    let sum: Vec3 = on_art.map(|at| decode_normal(map.pixel(at.x, at.y))).sum();
    encode_normal(sum.normalize_or(Vec3::Z))
}

pub fn fill_polygon(map: &mut Image, sheet: &Sheet, corners: &[Pos2], color: [u8; 4]) {
    let size = map.size();
    map.paint(covering(Rect::from_points(corners), sheet, size), |at, pixel| {
        if holds(corners, middle(at, sheet, size)) && sheet.art_under(at, size)[3] > 0 {
            *pixel = color;
        }
    });
}

/// Fills the map where the art has the colour that it has under a press.
pub struct Flood {
    seed: [u8; 4],
    /// The most levels by which a channel may differ.
    tolerance: u8,
    /// For each pixel of the art.
    filled: Vec<bool>,
    last: Pos2,
}

impl Flood {
    pub fn new(sheet: &Sheet, at: Pos2, tolerance: u8) -> Self {
        let seed = sheet.art.pixel(at.x as u32, at.y as u32);
        Self { seed, tolerance, filled: vec![false; sheet.art.pixels().len()], last: at }
    }

    fn is_like(&self, pixel: [u8; 4]) -> bool {
        pixel[3] > 0 && pixel.iter().zip(self.seed).all(|(a, b)| a.abs_diff(b) <= self.tolerance)
    }

    /// Fills each patch of that colour on the way to a place.
    pub fn go_to(&mut self, to: Pos2, map: &mut Image, sheet: &Sheet, color: [u8; 4]) {
        let (from, size) = (std::mem::replace(&mut self.last, to), sheet.art.size());
        let steps = from.distance(to).ceil().max(1.0);
        let way = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps).floor());
        let mut waiting: Vec<_> =
            way.map(|at| ivec2(at.x as i32, at.y as i32).as_uvec2()).collect();
        let mut reached = Rect::NOTHING;
        while let Some(at) = waiting.pop() {
            let index = || (at.y * size.x + at.x) as usize;
            if at.cmplt(size).all()
                && !self.filled[index()]
                && self.is_like(sheet.art.pixels()[index()])
            {
                self.filled[index()] = true;
                reached.extend_with(middle(at, sheet, size));
                let steps = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
                waiting.extend(steps.map(|step| at.wrapping_add_signed(step)));
            }
        }
        if reached.is_finite() {
            let map_size = map.size();
            map.paint(covering(reached.expand(0.5), sheet, map_size), |at, pixel| {
                let at = pixel_at(middle(at, sheet, map_size), sheet, size).min(size - 1);
                if self.filled[(at.y * size.x + at.x) as usize] {
                    *pixel = color;
                }
            });
        }
    }

    pub fn everywhere(&self, map: &mut Image, sheet: &Sheet, color: [u8; 4]) {
        let size = map.size();
        map.paint(map.whole(), |at, pixel| {
            if self.is_like(sheet.art_under(at, size)) {
                *pixel = color;
            }
        });
    }
}
