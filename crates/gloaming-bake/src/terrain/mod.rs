//! Ground that can be cut and added to, kept as occluders in square chunks.

mod canvas;
mod patch;
mod raster;

use glam::{DVec2, IVec2, Vec2};
use gloaming_scene::{
    Area, Bounds, Handle, Image, Invalid, MAX_IMAGE_SIDE, MAX_NUMBER, Occluder, Scene, Shape, turn,
};
use i_overlay::core::overlay_rule::OverlayRule;
use rustc_hash::FxHashMap;

pub use self::canvas::{Canvas, Paint};
use self::patch::Patch;
use crate::polygons::polygon;

/// The most chunks that the rectangle round one addition may span.
const MOST_CHUNKS: i64 = 1 << 18;

/// Destructible ground. It keeps occluders in a scene, a few for each square chunk, and an edit
/// redoes only the chunks that it changes. The scene welds them, so no seam shows.
///
/// ```
/// use gloaming_bake::Terrain;
/// use gloaming_scene::{Scene, Shape, glam::vec2};
///
/// let (mut scene, mut terrain) = (Scene::new(), Terrain::new());
/// terrain.add(&mut scene, &Shape::Box { size: vec2(4000.0, 400.0) }, vec2(0.0, -200.0), 0.0)?;
/// let changed = terrain.cut(&mut scene, &Shape::Cylinder { radius: 20.0 }, vec2(64.0, 0.0), 0.0)?;
/// assert_eq!(changed.len(), 1);
/// assert!(!terrain.contains(vec2(64.0, -10.0)));
/// # Ok::<(), gloaming_scene::Invalid>(())
/// ```
#[derive(Debug)]
pub struct Terrain {
    /// The image that is erased and painted along with it, if any.
    pub canvas: Option<Canvas>,
    /// How wide a strip a [`Shape::Chain`] cuts or adds.
    pub chain_width: f32,
    template: Occluder,
    chunk_size: u32,
    chunks: FxHashMap<IVec2, Chunk>,
}

#[derive(Debug, Default)]
struct Chunk {
    ground: Patch,
    /// The same, measured from the chunk's least corner.
    area: Area,
    occluders: Vec<Handle<Occluder>>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new()
    }
}

impl Terrain {
    /// No ground yet, in chunks 128 wide. Light fades out over the first 8 units inside it.
    pub fn new() -> Self {
        Self::with(Occluder::rectangle(1.0, 1.0).self_shadow(true).penetration(8.0), 128)
    }

    /// No ground yet. Its occluders are like `template` but for their shape, x, y and rotation.
    /// `chunk_size` is brought within 8 to 8192.
    pub fn with(template: Occluder, chunk_size: u32) -> Self {
        let (template, chunk_size) = (template.rotation(0.0), chunk_size.clamp(8, 8192));
        Self { canvas: None, chain_width: 4.0, template, chunk_size, chunks: FxHashMap::default() }
    }

    /// Adds the ground that a canvas shows, as [`outline`](crate::outline) finds it, and keeps that
    /// canvas in step from now on. Gives the chunks that changed.
    ///
    /// # Errors
    /// As [`Self::add`].
    pub fn add_canvas(
        &mut self,
        scene: &mut Scene,
        canvas: Canvas,
        threshold: u8,
        tolerance: f32,
    ) -> Result<Vec<IVec2>, Invalid> {
        let changed =
            self.apply(scene, OverlayRule::Union, &canvas.patch(scene, threshold, tolerance))?;
        self.canvas = Some(canvas);
        Ok(changed)
    }

    /// Adds a shape that is turned by `rotation` degrees and moved to `at`. Gives the chunks that
    /// changed.
    ///
    /// # Errors
    /// If the shape, its place or the template breaks a rule, or the rectangle round the shape spans
    /// more than 262,144 chunks. Nothing has changed then.
    pub fn add(
        &mut self,
        scene: &mut Scene,
        shape: &Shape,
        at: Vec2,
        rotation: f32,
    ) -> Result<Vec<IVec2>, Invalid> {
        self.edit(scene, OverlayRule::Union, self.patch(shape, at, rotation)?)
    }

    /// Cuts out a shape that is turned by `rotation` degrees and moved to `at`. Gives the chunks
    /// that changed.
    ///
    /// # Errors
    /// If the shape, its place or the template breaks a rule. Nothing has changed then.
    pub fn cut(
        &mut self,
        scene: &mut Scene,
        shape: &Shape,
        at: Vec2,
        rotation: f32,
    ) -> Result<Vec<IVec2>, Invalid> {
        self.edit(scene, OverlayRule::Difference, self.patch(shape, at, rotation)?)
    }

    /// Takes all of its ground and occluders away, and leaves its canvas as it is.
    pub fn clear(&mut self, scene: &mut Scene) {
        for occluder in self.chunks.drain().flat_map(|(_, chunk)| chunk.occluders) {
            scene.remove(occluder);
        }
    }

    /// The column and row of each chunk that has ground, in no particular order.
    pub fn chunks(&self) -> impl Iterator<Item = IVec2> {
        self.chunks.keys().copied()
    }

    /// The ground in one chunk, in the world's x and y: outlines and triangles for its colliders.
    pub fn area(&self, chunk: IVec2) -> Area {
        Area {
            parts: self
                .chunks
                .get(&chunk)
                .map(|chunk| chunk.ground.parts(DVec2::ZERO))
                .unwrap_or_default(),
        }
    }

    /// Whether there is ground at a point.
    pub fn contains(&self, point: Vec2) -> bool {
        let key = self.chunk_at(point);
        // On a chunk's very border, an outline would leave it to neither side.
        let inside = (point - self.bounds(key).min)
            .clamp(Vec2::splat(1e-4), Vec2::splat((self.chunk_size as f32).next_down()));
        point.is_finite() && self.chunks.get(&key).is_some_and(|it| it.area.contains(inside))
    }

    /// The column and row of the chunk that holds a point.
    pub fn chunk_at(&self, point: Vec2) -> IVec2 {
        (point.as_dvec2() / f64::from(self.chunk_size)).floor().as_ivec2()
    }

    /// The square that a chunk covers.
    pub fn bounds(&self, chunk: IVec2) -> Bounds {
        let corner = |step: f64| ((chunk.as_dvec2() + step) * f64::from(self.chunk_size)).as_vec2();
        Bounds { min: corner(0.0), max: corner(1.0) }
    }

    /// A picture of a chunk's [`bounds`](Self::bounds), `side` pixels wide, for ground that is too
    /// large for one canvas. `paint` gives the colour at a point of the world. The ground's edges
    /// are smooth, and the rest is clear.
    pub fn picture(&self, chunk: IVec2, side: u32, paint: impl FnMut(Vec2) -> [u8; 4]) -> Image {
        let empty = Area::default();
        let area = self.chunks.get(&chunk).map_or(&empty, |chunk| &chunk.area);
        raster::picture(area, self.bounds(chunk), side.clamp(1, MAX_IMAGE_SIDE), paint)
    }

    fn patch(&self, shape: &Shape, at: Vec2, rotation: f32) -> Result<Patch, Invalid> {
        Occluder::new(shape.clone()).at(at.x, at.y).rotation(rotation).validate()?;
        if !(0.0..=MAX_NUMBER).contains(&self.chain_width) {
            return Err(Invalid { key: "chain_width", rule: "must be from 0 to 1e9" });
        }
        let (right, at) = (turn(rotation).as_dvec2(), at.as_dvec2());
        Ok(Patch::of(std::slice::from_ref(shape), self.chain_width, |point| {
            right.rotate(point) + at
        }))
    }

    fn edit(
        &mut self,
        scene: &mut Scene,
        rule: OverlayRule,
        patch: Patch,
    ) -> Result<Vec<IVec2>, Invalid> {
        let changed = self.apply(scene, rule, &patch)?;
        if let Some(canvas) = &self.canvas {
            canvas.draw(scene, &patch, rule == OverlayRule::Difference);
        }
        Ok(changed)
    }

    fn apply(
        &mut self,
        scene: &mut Scene,
        rule: OverlayRule,
        patch: &Patch,
    ) -> Result<Vec<IVec2>, Invalid> {
        self.template.validate()?;
        let Some(block @ [first, last]) = patch.chunk_range(self.chunk_size) else {
            return Ok(Vec::new());
        };
        let count = (last - first + 1).as_i64vec2().element_product();
        let mut pieces = Vec::new();
        if rule == OverlayRule::Difference && count > self.chunks.len() as i64 {
            let near = self.chunks().filter(|key| key.cmpge(first).all() && key.cmple(last).all());
            pieces.extend(near.map(|key| (key, patch.within([key, key], self.chunk_size))));
        } else if rule == OverlayRule::Difference || count <= MOST_CHUNKS {
            patch
                .clone()
                .split(block, self.chunk_size, &mut |key, piece| pieces.push((key, piece)));
        } else {
            return Err(Invalid { key: "shape", rule: "must not span more than 262,144 chunks" });
        }
        pieces.sort_unstable_by_key(|(key, _)| (key.y, key.x));
        pieces.retain(|(key, piece)| self.apply_to_chunk(scene, *key, rule, piece));
        Ok(pieces.into_iter().map(|(key, _)| key).collect())
    }

    /// Says whether the chunk changed.
    fn apply_to_chunk(
        &mut self,
        scene: &mut Scene,
        key: IVec2,
        rule: OverlayRule,
        piece: &Patch,
    ) -> bool {
        let mut chunk = self.chunks.remove(&key).unwrap_or_default();
        let ground = chunk.ground.with(rule, piece);
        let changed = ground.measure() != chunk.ground.measure();
        if changed {
            for occluder in chunk.occluders {
                scene.remove(occluder);
            }
            let corner = self.bounds(key).min;
            let area = Area { parts: ground.parts(corner.as_dvec2()) };
            let shapes = area.parts.iter().filter_map(|part| polygon(part.iter().cloned()));
            let occluders = shapes
                .map(|shape| Occluder { shape, ..self.template.clone().at(corner.x, corner.y) });
            chunk = Chunk {
                occluders: occluders.map(|occluder| scene.add(occluder)).collect(),
                ground,
                area,
            };
        }
        if !chunk.ground.is_empty() {
            self.chunks.insert(key, chunk);
        }
        changed
    }
}
