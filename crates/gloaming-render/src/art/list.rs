//! A frame's quads, in batches for each pass.

use std::ops::Range;

use gloaming_scene::{
    Bounds,
    glam::{Vec2, vec2},
};

use super::{
    cores,
    mixing::Wave,
    quad::{Flags, Quad, QuadRecords},
    reliefs::{Baked, PATCH},
};
use crate::{
    features::Features,
    light::{Receiver, Receivers},
    view::View,
};

/// A quad of more pixels than this is worth a draw of its own, with a cheaper pipeline.
const LARGE: f32 = 80.0 * 80.0;
/// Past this many, standees are batched with whatever stands among them.
const MOST_BATCHES: usize = 1024;
/// What a frame needs only for art that is placed.
const OF_PLACES: Features =
    Features::WIDE_PLACES.union(Features::PLACES).union(Features::RELIEF).union(Features::FACINGS);

/// The stages of painting, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Scenery, and flat sprites on the ground.
    Ground,
    /// Flat sprites above the ground, from the lowest.
    Raised,
    /// Upright sprites, from the furthest.
    Standing,
    /// Raised sprites that mix. They have no depth to hide what stands behind them, so come later.
    Floating,
    Overhead,
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub quads: Range<u32>,
    pub sampling: Features,
    pub blends: bool,
    /// Whether they have blend modes. Those are painted, but never placed.
    pub mixes: bool,
    /// Whether what is nearer hides it.
    pub sorted: bool,
    /// Whether its first quad is opaque and covers every pixel.
    pub fills_view: bool,
    /// Whether they are plain upright sprites, which have a quicker way to be drawn.
    pub standees: bool,
    large: bool,
}

/// Quads in the order in which they are drawn.
#[derive(Default)]
pub(super) struct Run {
    /// Where each one's records are.
    pub quads: Vec<u32>,
    pub batches: Vec<Batch>,
    /// Those of the batches that mix.
    pub waves: Vec<Wave>,
}

impl Run {
    #[inline]
    pub fn push(&mut self, quad: u32, batch: &Batch) {
        let index = self.quads.len() as u32;
        self.quads.push(quad);
        let alike = |last: &Batch| (last.sampling, last.blends) == (batch.sampling, batch.blends);
        match self.batches.last_mut() {
            Some(last)
                if (last.sorted, last.standees, last.mixes)
                    == (batch.sorted, batch.standees, batch.mixes)
                    && (alike(last) || !(last.large || batch.large)) =>
            {
                last.quads.end = index + 1;
                last.sampling |= batch.sampling;
                last.blends |= batch.blends;
                last.large |= batch.large;
            }
            _ => self.batches.push(Batch { quads: index..index + 1, ..batch.clone() }),
        }
    }

    /// Where the records of one of its batches are.
    pub fn of(&self, batch: &Batch) -> &[u32] {
        &self.quads[batch.quads.start as usize..batch.quads.end as usize]
    }

    /// Adds a batch of just the first quad.
    pub fn add_blank(&mut self, sampling: Features, blends: bool, sorted: bool) -> &mut Batch {
        let quads = self.quads.len() as u32..self.quads.len() as u32 + 1;
        self.quads.push(0);
        let (mixes, fills_view, standees, large) = (false, false, false, true);
        self.batches.push_mut(Batch {
            quads,
            sampling,
            blends,
            mixes,
            sorted,
            fills_view,
            standees,
            large,
        })
    }

    fn clear(&mut self) {
        self.quads.clear();
        self.batches.clear();
    }
}

/// A quad in view, which waits for its turn.
#[derive(Clone, Copy)]
struct Entry {
    /// One of the list's `samplings`.
    sampling: u16,
    stage: Stage,
    sorted: bool,
    /// Whether its pixels are anything but plain ground.
    special: bool,
    stands: bool,
    is_standee: bool,
    /// Whether anything shows through it. Above the ground, mere holes do not count.
    blends: bool,
    mixes: bool,
    fills_view: bool,
    large: bool,
}

/// Quads are pushed as they are found, which reads a large scene's memory in order, and then
/// entered in painting order.
#[derive(Default)]
pub(super) struct DrawList {
    pub records: Vec<QuadRecords>,
    entries: Vec<Entry>,
    samplings: Vec<Features>,
    /// Everything of [`Stage::Ground`], to paint.
    pub ground: Run,
    /// Those of them that lie flat but are not plain ground, and those that stand, to place.
    pub flat_places: Run,
    pub standing_places: Run,
    /// The next three stages, to paint and to place.
    pub sorted: Run,
    /// Those of them that have translucent pixels, and all that mixes over those.
    pub veiled: Run,
    pub overhead: Run,
    pub features: Features,
    /// Whether a sprite could be hidden by something that is painted before it.
    pub needs_depth: bool,
    /// Whether meshes need that depth, whatever else is drawn.
    pub shares_depth: bool,
    /// Where there are sprites above the ground with translucent pixels.
    pub translucent_above: Vec<Bounds>,
    pub translucent: bool,
    /// Whether any quad has a blend mode.
    pub mixes: bool,
    /// How many of the quads are only the borders of a core.
    pub borders: usize,
    pub standees: usize,
    has_raised: bool,
    /// The span of what `depth_from_foot` takes.
    feet: (f32, f32),
}

impl DrawList {
    pub fn clear(&mut self) {
        (self.borders, self.standees, self.shares_depth) = (0, 0, false);
        for run in [
            &mut self.ground,
            &mut self.flat_places,
            &mut self.standing_places,
            &mut self.sorted,
            &mut self.veiled,
            &mut self.overhead,
        ] {
            run.clear();
        }
        self.records.clear();
        self.entries.clear();
        self.samplings.clear();
        self.translucent_above.clear();
        (self.needs_depth, self.translucent, self.mixes, self.has_raised) = Default::default();
        (self.features, self.feet) = (Features::empty(), (0.0, 1.0));
    }

    /// In the order in which they are uploaded.
    pub fn runs(&self) -> [&Run; 6] {
        let Self { ground, flat_places, standing_places, sorted, veiled, overhead, .. } = self;
        [ground, flat_places, standing_places, sorted, veiled, overhead]
    }

    /// Whether any pixel is anything but plain ground.
    pub fn has_places(&self) -> bool {
        self.features.contains(Features::PLACES)
    }

    pub fn share_depth(&mut self, (low, high): (f32, f32)) {
        self.feet = (self.feet.0.min(low), self.feet.1.max(high));
        let above = [&self.standing_places, &self.sorted, &self.overhead];
        self.shares_depth = above.iter().any(|run| !run.quads.is_empty());
        self.needs_depth |= self.shares_depth;
    }

    pub fn limit_depth(&mut self, tallest: f32) {
        self.feet = (self.feet.0.max(-tallest), self.feet.1.min(tallest));
    }

    pub fn depth_from_foot(&self) -> Vec2 {
        let scale = 0.98 / (self.feet.1 - self.feet.0);
        vec2(scale, 0.01 - self.feet.0 * scale)
    }

    /// Takes note of a quad if it is in view. `sorted` says whether standing scenery may hide it.
    #[inline]
    pub fn push(
        &mut self,
        view: &View,
        receivers: &mut Receivers,
        mut quad: Quad,
        stage: Stage,
        sorted: bool,
    ) {
        let seen = quad.bounds().intersection(view.area);
        if seen.is_empty() || !seen.size().is_finite() || quad.tint.a == 0.0 {
            return;
        }
        let translucent = quad.tint.a < 1.0 || quad.shown.is_translucent() || quad.fading;
        let glows = quad.effects.intersects(Features::WINDOWS | Features::DISSOLVE);
        let has_holes = quad.effects.intersects(Features::RELIEF | Features::DISSOLVE);
        let is_draped = quad.flags.contains(Flags::DRAPED);
        quad.flags.set(Flags::IN_PLAN, !view.camera.projection.shows_height());
        let features = quad.shown.look.features
            | quad.effects
            | Features::EMISSIVE.when(glows)
            | Features::MASKS.when(quad.mask != u32::MAX)
            | Features::UNLIT.when(quad.flags.contains(Flags::SELF_LIT));
        let elsewhere = quad.height > 0.0 || quad.z != 0.0 || quad.owner != 0;
        let special = elsewhere || features.intersects(Features::WIDE_PLACES);
        let mixes = !quad.blend.is_normal();
        self.features |= (features | Features::PLACES.when(special)) - OF_PLACES.when(mixes);
        self.translucent |= translucent;
        self.mixes |= mixes;
        if elsewhere && !is_draped && !mixes {
            self.mark(view, receivers, &quad, seen);
        }
        quad.flags.set(Flags::ON_GROUND, stage == Stage::Ground && quad.height == 0.0);
        quad.flags.set(Flags::OVERHEAD, stage == Stage::Overhead);
        let sampling = quad.shown.sampling() | quad.effects;
        let known = self.samplings.iter().position(|&known| known == sampling);
        let sampling = known.unwrap_or(self.samplings.len()) as u16;
        self.samplings.extend(known.is_none().then(|| quad.shown.sampling() | quad.effects));
        let entry = Entry {
            sampling,
            stage,
            sorted,
            special,
            stands: quad.height > 0.0,
            is_standee: stage == Stage::Standing
                && quad.flags.contains(Flags::UPRIGHT)
                && quad.effects.is_empty()
                && !mixes,
            blends: translucent || stage == Stage::Ground && (has_holes || !quad.shown.is_opaque()),
            mixes,
            fills_view: seen == view.area
                && !mixes
                && quad.right.y == 0.0
                && quad.up.x == 0.0
                && !translucent
                && !has_holes
                && quad.shown.is_opaque(),
            large: seen.size().element_product() * view.camera.zoom.powi(2) > LARGE,
        };
        let mut add = |quad: &Quad, entry| {
            self.records.push(quad.records());
            self.entries.push(entry);
        };
        if !translucent || mixes || !matches!(stage, Stage::Raised | Stage::Standing) {
            return add(&quad, entry);
        }
        self.translucent_above.push(seen);
        let veiled = Quad { flags: quad.flags | Flags::VEILED, ..quad };
        match quad.core.filter(|_| quad.tint.a >= 1.0 && !quad.fading) {
            Some(core) => {
                add(&quad.part(core), Entry { blends: false, ..entry });
                let borders = cores::around(core).map(|border| add(&veiled.part(border), entry));
                self.borders += borders.len();
            }
            None => add(&veiled, entry),
        }
    }

    /// How many quads have been pushed.
    #[inline]
    pub fn pushed(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline]
    pub fn are_standees(&self, entries: &Range<u32>) -> bool {
        let entries = &self.entries[entries.start as usize..entries.end as usize];
        self.sorted.batches.len() < MOST_BATCHES && entries.iter().all(|entry| entry.is_standee)
    }

    /// Reads a quad that is soon to be entered. Memory answers many reads at once, if nothing
    /// comes between them.
    #[inline]
    pub fn fetch(&self, entry: u32) {
        std::hint::black_box(self.entries.get(entry as usize).map(|it| it.large));
    }

    /// Has some of the quads that were pushed drawn next. The first's records are uploaded after
    /// `before` others of their size.
    #[inline]
    pub fn enter(&mut self, entries: Range<u32>, standees: bool, before: u32) {
        for index in entries {
            let entry @ Entry { stage, mixes, fills_view, large, .. } =
                self.entries[index as usize];
            let (records, sampling) =
                ((before + index) * 5, self.samplings[usize::from(entry.sampling)]);
            let has_scenery = !self.standing_places.quads.is_empty();
            let sorted = entry.sorted && (stage != Stage::Ground || has_scenery);
            let blends = entry.blends || stage != Stage::Ground;
            let batch =
                Batch { quads: 0..0, sampling, blends, mixes, sorted, fills_view, standees, large };
            self.standees += usize::from(standees);
            if mixes && !self.veiled.quads.is_empty() {
                self.veiled.push(records, &batch);
            }
            match stage {
                Stage::Ground => {
                    self.features |= Features::OPAQUE_ART.when(fills_view && !sorted);
                    self.ground.push(records, &batch);
                    self.needs_depth |= sorted;
                    if mixes {
                        continue;
                    }
                    let batch = Batch { blends: false, sorted: false, ..batch };
                    if entry.stands {
                        self.standing_places.push(records, &batch);
                    } else if entry.special || !self.flat_places.quads.is_empty() {
                        self.flat_places.push(records, &batch);
                    }
                }
                Stage::Raised | Stage::Standing | Stage::Floating => {
                    self.sorted.push(records, &batch);
                    if entry.blends && !mixes {
                        self.veiled.push(records, &batch);
                    }
                    self.has_raised |= stage == Stage::Raised;
                    self.needs_depth |= has_scenery
                        || sampling.contains(Features::RELIEF)
                        || stage == Stage::Standing && self.has_raised
                        || stage == Stage::Floating;
                }
                Stage::Overhead => self.overhead.push(records, &batch),
            }
        }
    }

    /// As `mark`, patch by patch. `stretch` multiplies the relief's heights.
    pub fn mark_relief(
        &mut self,
        view: &View,
        receivers: &mut Receivers,
        quad: &Quad,
        relief: &Baked,
        stretch: f32,
    ) {
        let lift = if view.camera.projection.shows_height() { quad.z } else { 0.0 };
        let origin = vec2(quad.origin.y - lift, quad.z);
        let placed = |span: Bounds| {
            Bounds { min: span.min * stretch, max: span.max * stretch }.moved(origin)
        };
        let whole = placed(relief.whole.feet_and_heights);
        let furthest = whole.max.x + lift - quad.z;
        self.feet = (self.feet.0.min(whole.min.x - whole.max.y), self.feet.1.max(furthest));
        let is_small = relief.point * stretch * view.camera.zoom * (PATCH as f32) < 4.0;
        // A building that is turned, or has a size or pivot, is not drawn where it was draped.
        let bottom_and_height = vec2(quad.corner.y, quad.up.y);
        let is_moved = quad.right.y != 0.0
            || !bottom_and_height.abs_diff_eq(relief.bottom_and_height * stretch, 0.01);
        let drawn = |unit: Vec2| quad.origin + quad.corner + quad.right * unit.x + quad.up * unit.y;
        for patch in if is_small { std::slice::from_ref(&relief.whole) } else { &relief.patches } {
            let seen = Bounds::of(patch.unit.corners().map(drawn));
            if seen.touches(view.area) {
                let span = placed(patch.feet_and_heights);
                let (mut feet, heights) = ((span.min.x, span.max.x), (span.min.y, span.max.y));
                if is_moved {
                    feet = (seen.min.y - heights.1.max(0.0), seen.max.y - heights.0.min(0.0));
                    self.feet = (self.feet.0.min(feet.0 - heights.1), self.feet.1.max(feet.1));
                }
                receivers.add_box(
                    view,
                    seen,
                    feet,
                    heights,
                    if patch.spared { quad.owner } else { 0 },
                );
            }
        }
    }

    /// Notes the part of the world that a quad's pixels are in.
    fn mark(&mut self, view: &View, receivers: &mut Receivers, quad: &Quad, seen: Bounds) {
        let feet = quad.feet();
        let (low, high) = match quad.height > 0.0 {
            true => (feet.0.min(seen.min.y), feet.1.max(seen.max.y)),
            false => (seen.min.y, seen.max.y),
        };
        self.feet = (self.feet.0.min(low - quad.z), self.feet.1.max(high - quad.z));
        let all_upright = quad.flags.contains(Flags::UPRIGHT);
        receivers.add(
            view,
            &Receiver {
                seen,
                feet,
                z: quad.z,
                height: quad.height,
                all_upright,
                owner: quad.owner,
            },
        );
    }
}
