//! Occluders that match a sprite's picture.

use std::ops::Range;

use glam::{Affine2, BVec2, IVec2, Vec2, ivec2, vec2};
use gloaming_scene::{
    Bounds, Handle, Image, Occluder, Projection, Region, Scene, Shape, Sprite, Stance,
};

use crate::{
    outline::{Mask, outline},
    polygons::mapped,
};

/// How to make occluders from a sprite's alpha.
///
/// A flat sprite's outline, with its holes, is its footprint. An upright sprite's is its front: it
/// becomes a stack of boxes, each as deep as it is wide up to the sprite's `thickness`. So a lamp on
/// the ground sees only a tree's trunk, and a high one throws the crown's shape. The lowest boxes
/// reach down to the sprite's foot.
///
/// The occluders match the frame that is shown when they are made, and then move, turn, scale and
/// flip with the sprite. Make them again after changing its frame, size or pivot, or flipping it
/// about a pivot that is off centre. An upright sprite's rotation is left out.
///
/// ```
/// use gloaming_bake::Silhouette;
/// use gloaming_scene::{Image, Scene, Sprite};
///
/// let mut scene = Scene::new();
/// let ring = scene.add(Image::from_fn(3, 3, |x, y| [255 * u8::from((x, y) != (1, 1)); 4]));
/// let well = scene.add(Sprite::new(ring).at(40.0, 0.0));
/// let occluders = Silhouette::default().attach(&mut scene, well);
/// assert_eq!(occluders.len(), 1);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    /// The least alpha that blocks light.
    pub threshold: u8,
    /// How many pixels of the image the occluders may stray from it, rounded up for a stack of
    /// boxes. More makes them simpler.
    pub tolerance: f32,
    /// The projection under which they match the picture. Where it shows no height, all are flat.
    pub projection: Projection,
    /// Every field but the shape and the carrier. Its position is an offset, and its height cuts
    /// an upright silhouette short.
    pub template: Occluder,
}

impl Default for Silhouette {
    fn default() -> Self {
        Self {
            threshold: 128,
            tolerance: 0.75,
            projection: Projection::default(),
            template: Occluder::rectangle(1.0, 1.0),
        }
    }
}

impl Silhouette {
    /// Adds the sprite's occluders to the scene, attached to it. There are none if the sprite or
    /// its image is gone, or if it is clear all over.
    pub fn attach(&self, scene: &mut Scene, sprite: Handle<Sprite>) -> Vec<Handle<Occluder>> {
        let occluders = scene.get(sprite).map(|sprite| self.occluders(scene, sprite));
        occluders.into_iter().flatten().map(|occluder| scene.add(occluder.attach(sprite))).collect()
    }

    /// The occluders to attach to a sprite, or to any that is like it.
    pub fn occluders(&self, scene: &Scene, sprite: &Sprite) -> Vec<Occluder> {
        let plain = Image::from_fn(1, 1, |_, _| [255; 4]);
        let (image, region) = sprite.art.frame(scene.time);
        let plain = sprite.size.and(Some(&plain));
        let Some(image) = image.map_or(plain, |image| scene.get(image)) else {
            return Vec::new();
        };
        let region = region.unwrap_or(image.whole());
        // A sprite that is about to grow from nothing still has a shape.
        let scale = Vec2::select(sprite.scale.cmpeq(Vec2::ZERO), Vec2::ONE, sprite.scale);
        let sprite = sprite.clone().scale(scale);
        match sprite.stance {
            Stance::Upright if self.projection.shows_height() => {
                self.stack(image, region, &sprite.rotation(0.0))
            }
            _ => self.footprints(image, region, &sprite),
        }
    }

    fn footprints(&self, image: &Image, region: Region, sprite: &Sprite) -> Vec<Occluder> {
        let (picture, uncarry) = (picture_from_pixel(sprite, region), sprite.carrying().inverse());
        let place =
            |pixel| uncarry * self.projection.ground_from_picture(picture.transform_point2(pixel));
        let shapes = outline(image, region, self.threshold, self.tolerance);
        shapes
            .iter()
            .map(|shape| Occluder { shape: mapped(shape, place), ..self.template.clone() })
            .collect()
    }

    fn stack(&self, image: &Image, region: Region, sprite: &Sprite) -> Vec<Occluder> {
        let mask = Mask::new(image, region, self.threshold);
        let picture = picture_from_pixel(sprite, region);
        let carrying = vec2(sprite.carrying().x_axis.x, sprite.scale.y.abs());
        let place = |at: IVec2| picture.transform_point2(at.as_vec2() + mask.origin) / carrying;
        let fronts: Vec<_> =
            slabs(&mask, self.tolerance).iter().map(|slab| Bounds::of(slab.map(place))).collect();
        let lowest = fronts.iter().fold(f32::INFINITY, |lowest, front| lowest.min(front.min.y));
        let boxes = fronts.into_iter().filter_map(|front| {
            let bottom = if front.min.y == lowest { lowest.min(0.0) } else { front.min.y };
            let top = front.max.y.min(self.template.height.unwrap_or(f32::INFINITY));
            let width = front.size().x;
            (top > bottom).then(|| Occluder {
                shape: Shape::Box { size: vec2(width, width.min(sprite.thickness)) },
                position: self.template.position + glam::vec3(front.center().x, 0.0, bottom),
                height: Some(top - bottom),
                ..self.template.clone()
            })
        });
        boxes.collect()
    }
}

/// From a point of the frame, in pixels from its bottom left, to where the sprite draws it.
pub(crate) fn picture_from_pixel(sprite: &Sprite, frame: Region) -> Affine2 {
    let flips = Vec2::from(BVec2::new(sprite.flip_x, sprite.flip_y));
    let size = frame.size.as_vec2();
    let unit = Affine2::from_scale_angle_translation((1.0 - 2.0 * flips) / size, 0.0, flips);
    sprite.picture_from_unit(size) * unit
}

/// Runs of solid pixels, in rows that follow one another, whose ends nearly agree.
struct Slab {
    /// The least and the greatest left end, and the same for the right.
    least: IVec2,
    most: IVec2,
    rows: Range<i32>,
}

/// Opposite corners of rectangles that cover the solid pixels.
fn slabs(mask: &Mask, tolerance: f32) -> Vec<[IVec2; 2]> {
    let slack = tolerance.ceil().max(0.0) as i32;
    let (mut done, mut growing) = (Vec::new(), Vec::<Slab>::new());
    for y in 0..mask.size.y {
        let solid = |x: i32| mask.is_solid(ivec2(x, y));
        let mut below = std::mem::take(&mut growing).into_iter().peekable();
        for left in (0..mask.size.x).filter(|&x| solid(x) && !solid(x - 1)) {
            let run = ivec2(left, (left..).find(|&x| !solid(x)).unwrap_or(left));
            let fits =
                |slab: &Slab| (slab.most.max(run) - slab.least.min(run)).max_element() <= slack;
            while let Some(passed) = below.next_if(|slab| !fits(slab) && slab.least.x <= left) {
                done.push(passed);
            }
            let slab = below.next_if(fits).unwrap_or(Slab { least: run, most: run, rows: y..y });
            let rows = slab.rows.start..y + 1;
            growing.push(Slab { least: slab.least.min(run), most: slab.most.max(run), rows });
        }
        done.extend(below);
    }
    let corners =
        |slab: Slab| [ivec2(slab.least.x, slab.rows.start), ivec2(slab.most.y, slab.rows.end)];
    done.into_iter().chain(growing).map(corners).collect()
}
