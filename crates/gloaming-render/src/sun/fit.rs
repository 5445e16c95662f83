//! What part of the sheared ground the sun's map covers, and how finely.

use gloaming_scene::{
    Bounds, Projection, Sunlight,
    glam::{UVec2, Vec2, vec2},
};

use crate::view::View;

/// Textures' sides are multiples of this.
pub(super) const SIZE_STEP: u32 = 128;
/// A longer side would cost more memory than a shadow's edge is worth.
const LARGEST_SIDE: u32 = 4096;
/// A map tells this many heights apart.
const LEVELS: f32 = (1 << 18) as f32;
/// A soft edge spans from two to six texels, each about this many units wide.
const SOFT_TEXEL: f32 = 1.5;
/// Heights are kept up to this far above every receiver, for the taps round one on a slope.
const HEADROOM: f32 = 512.0;

/// A box in the world, measured from the ground at the view's centre.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub ground: Bounds,
    pub lowest: f32,
    pub highest: f32,
}

pub(crate) struct Fit {
    /// A ray goes `stretch` along `towards` for each unit that it rises.
    pub towards: Vec2,
    pub stretch: f32,
    /// Under the side camera every solid is endlessly tall and every pixel is on the ground.
    pub is_side: bool,
    /// The sheared ground that the map covers. Its corner is on a grid that is fixed to the world,
    /// and whose size depends on neither the view nor the sun's place, so that nothing crawls.
    pub area: Bounds,
    pub size: UVec2,
    pub texels_per_unit: Vec2,
    /// The width of a shadow's edge in texels.
    pub edge: Vec2,
    /// Nothing lower than this matters.
    pub floor: f32,
    /// The height of the highest receiver that it was fitted to.
    pub top: f32,
    /// A power of two, with the floor on a level, so that heights round alike in every view.
    pub levels_per_unit: f32,
    /// Walls reach this far under a pixel, to mark the taps of a soft edge that fall inside a solid.
    pub footing: f32,
}

impl Fit {
    pub fn new(
        sun: &Sunlight,
        view: &View,
        receivers: impl Iterator<Item = Space>,
        largest_side: u32,
    ) -> Self {
        let (towards, stretch) = sun.rays(view.camera.projection);
        let is_side = view.camera.projection == Projection::Side;
        let (stretch, rises) = if is_side { (1.0, 0.0) } else { (stretch, 1.0) };
        let (mut needed, mut lowest, mut highest) = (Bounds::EMPTY, 0.0_f32, 0.0_f32);
        let tallest = view.tallest();
        for mut space in receivers {
            if space.highest.max(-space.lowest) > tallest {
                (space.lowest, space.highest) = (0.0, 0.0);
            }
            needed = needed.union(space.sheared(towards * stretch * rises));
            (lowest, highest) = (lowest.min(space.lowest), highest.max(space.highest));
        }

        let pixels_per_unit = view.camera.zoom / view.light_step as f32;
        let finest = if view.snap { pixels_per_unit.min(1.0) } else { pixels_per_unit };
        let taps = (sun.softness / SOFT_TEXEL).ceil().clamp(2.0, 6.0);
        let mut texels_per_unit = (vec2(1.0, view.camera.projection.up_per_north()) * finest)
            .min(Vec2::splat(taps / sun.softness));
        // Room for a soft edge's taps, and for the step that a wall's pixels take away from it.
        let margin = |texels_per_unit: Vec2| {
            (sun.softness + 2.0 / texels_per_unit.min_element() + 2.0) * 2.0
        };
        let room = (largest_side.min(LARGEST_SIDE) / SIZE_STEP * SIZE_STEP - 2) as f32;
        // A low sun shears tall receivers far. Each halving is as good as a view can have.
        for _ in 0..128 {
            let texels = needed.grown(margin(texels_per_unit)).size() * texels_per_unit;
            if texels.max_element() <= room {
                break;
            }
            let finer = texels_per_unit.min_element() * 8.0;
            texels_per_unit = Vec2::select(
                texels.cmpgt(Vec2::splat(room)),
                texels_per_unit / 2.0,
                texels_per_unit,
            )
            .min(Vec2::splat(finer));
        }
        let needed = needed.grown(margin(texels_per_unit));

        let center = view.camera.center.as_dvec2() - view.ground(view.camera.center).as_dvec2();
        let scale = texels_per_unit.as_dvec2();
        let min = (((center + needed.min.as_dvec2()) * scale).floor() / scale - center).as_vec2();
        let size =
            ((needed.max - min) * texels_per_unit).ceil().clamp(Vec2::ONE, Vec2::splat(room + 2.0));
        let footing = 1.0 + (margin(texels_per_unit) / stretch).min(HEADROOM / 2.0);
        // It sinks in steps, since moving a wall's lower corners may move a texel of its edge.
        let floor = -footing - power_of_two_from((-lowest * rises).max(1.0));
        let levels_per_unit = LEVELS / power_of_two_from(highest * rises + HEADROOM - floor);
        Self {
            towards,
            stretch,
            is_side,
            area: Bounds { min, max: min + size / texels_per_unit },
            size: size.as_uvec2(),
            texels_per_unit,
            edge: (texels_per_unit * sun.softness).clamp(Vec2::ONE, Vec2::splat(taps)),
            floor: (floor * levels_per_unit).floor() / levels_per_unit,
            top: highest * rises,
            levels_per_unit,
            footing,
        }
    }

    /// How far towards the sun the side of the map that is furthest from it lies.
    pub fn far_end(&self) -> f32 {
        self.area.center().dot(self.towards) - self.area.size().dot(self.towards.abs()) / 2.0
    }

    /// The heights that a caster is taken to have.
    pub fn heights(&self, bottom: f32, top: f32) -> (f32, f32) {
        if self.is_side { (f32::NEG_INFINITY, f32::INFINITY) } else { (bottom, top) }
    }

    /// The height above which what is over some ground casts past the map.
    pub fn tallest(&self, ground: Bounds) -> f32 {
        let endless = (ground.corners().map(|corner| corner.dot(self.towards)))
            .into_iter()
            .fold(0.0, |most: f32, along| most.max(along - self.far_end()));
        endless / self.stretch.max(1e-6) + 1.0
    }

    /// Whether something may cast into the map.
    pub fn takes(&self, mut space: Space) -> bool {
        space.lowest = space.lowest.max(self.floor);
        space.highest = space.highest.min(self.tallest(space.ground));
        space.lowest <= space.highest
            && space.sheared(self.towards * self.stretch).touches(self.area)
    }

    /// The ground on which something up to `height` tall may cast into the map.
    pub fn ground_of_casters(&self, height: f32) -> Bounds {
        let space = Space { ground: self.area, lowest: 0.0, highest: height };
        space.sheared(-self.towards * self.stretch)
    }

    /// How far from a pixel its taps reach, in units.
    pub fn tap_reach(&self) -> f32 {
        ((self.edge + 1.0) / 2.0 / self.texels_per_unit).max_element()
    }
}

fn power_of_two_from(least: f32) -> f32 {
    least.log2().ceil().exp2()
}

impl Space {
    /// The ground that it falls on when each unit of height moves it back by `shear`.
    fn sheared(self, shear: Vec2) -> Bounds {
        self.ground.moved(-shear * self.lowest).union(self.ground.moved(-shear * self.highest))
    }
}
