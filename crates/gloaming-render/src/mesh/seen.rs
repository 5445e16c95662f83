//! Finds what the camera sees, and the parts of the world and the screen that it is in.

use gloaming_scene::{
    Bounds, Bounds3,
    glam::{Vec2, Vec3},
    world::{Placed, World, sort_by_rank},
};

use super::{Forward, Lens, Needs, Opacity, items::Gathering, lists::Lists};
use crate::{art::Panel, features::Features, resources::Resources, sun::Space, view::View};

/// How far past its bounds a material may move a model and still be found, in units.
const SWAY: f32 = 32.0;
/// What reaches further under the ground than this is hidden by the art there.
const SUNK: f32 = -0.05;

/// What the camera sees, as indices of items.
#[derive(Default)]
pub(super) struct Seen {
    /// Art that lies on the ground, in painting order.
    pub ground: Vec<u32>,
    pub solid: Vec<u32>,
    pub translucent: Vec<u32>,
    /// A box round each thing that takes light, and its owner.
    pub lit: Vec<Bounds3>,
    pub owners: Vec<u16>,
    /// The part of the screen that each thing covers, and that all the opaque ones do.
    pub patches: Vec<Bounds>,
    pub solid_patch: Option<Bounds>,
    /// The same for the translucent meshes that reach under the ground.
    pub sunk_patch: Option<Bounds>,
    pub solid_is_sunk: bool,
    pub all: Bounds3,
    pub has_masks: bool,
    /// The part of the screen that `behind` may be asked for.
    pub behind: Option<Bounds>,
}

impl Seen {
    /// Gives the part of the screen that it covers.
    fn add(&mut self, lens: &Lens, bounds: Bounds3, needs: Needs, owner: u16) -> Bounds {
        self.all = self.all.union(bounds);
        if needs.lit {
            self.lit.push(bounds);
            self.owners.push(owner);
        }
        if lens.is_perspective() {
            return Bounds { min: Vec2::ZERO, max: lens.size };
        }
        let patch = lens.on_screen(bounds);
        self.patches.push(patch);
        patch
    }
}

impl Forward {
    /// Finds the models and panels that are in view. Guests reserve their places after this.
    pub fn gather(
        &mut self,
        gpu: &mut Resources,
        world: &World<'_>,
        view: &View,
        panels: &[Panel],
    ) {
        (self.lens, self.seen, self.lists) = (Lens::new(view), Seen::default(), Lists::default());
        self.items.clear(world.scene());
        self.lamp_maps.clear();
        self.grid.clear();
        let Self { lens, stock, items, .. } = self;
        let mut gathering = Gathering { world, origin: lens.origin, gpu, stock, items };
        let mut found = gathering.panels(panels);
        if !world.models_bounds().is_empty() {
            let all = lens.relative(world.models_bounds()).grown(SWAY);
            let ground = lens.ground(view, (all.min.z, all.max.z), lens.distances(all).1.max(0.0));
            let mut models: Vec<&Placed> = Vec::new();
            world.models_over(view.in_world(ground.grown(SWAY)), |placed| {
                let is_near = lens.frustum.touches(lens.relative(placed.bounds).grown(SWAY));
                models.extend(is_near.then_some(placed));
            });
            // Where two are equally near, the same one must win on every frame.
            sort_by_rank(&mut models, |it| world.scene().sequence(it.handle).unwrap_or_default());
            found.extend(
                models.into_iter().flat_map(|it| gathering.model(it)).map(|at| (at, false)),
            );
        }
        found.into_iter().for_each(|(at, on_ground)| self.see(at, on_ground));
    }

    fn see(&mut self, at: u32, on_ground: bool) {
        let (item, seen) = (&self.items.all[at as usize], &mut self.seen);
        if !self.lens.frustum.touches(item.bounds) {
            return;
        }
        let (coat, is_sunk) = (&self.items.coats[item.coat as usize], item.bounds.min.z < SUNK);
        let is_panel = item.features.contains(Features::PANEL);
        let owner = if is_panel { item.instance.detail as u16 } else { 0 };
        let needs =
            Needs { lit: !item.features.contains(Features::UNLIT), sees_behind: coat.sees_behind };
        let patch = seen.add(&self.lens, item.bounds, needs, owner);
        if coat.sees_behind {
            seen.behind = Some(Bounds { min: Vec2::ZERO, max: self.lens.size });
        }
        seen.has_masks |= item.instance.mask != u32::MAX;
        let widen =
            |all: &mut Option<Bounds>| *all = Some(all.map_or(patch, |all| all.union(patch)));
        if coat.opacity == Opacity::Translucent {
            seen.translucent.push(at);
            if is_sunk && !is_panel {
                widen(&mut seen.sunk_patch);
            }
        } else {
            if on_ground { &mut seen.ground } else { &mut seen.solid }.push(at);
            widen(&mut seen.solid_patch);
            seen.solid_is_sunk |= is_sunk && !is_panel;
        }
    }

    /// Makes ready for guests to be drawn in a box of the world, and says whether it is in view.
    pub fn reserve(&mut self, min: Vec3, max: Vec3, needs: Needs) -> bool {
        let bounds = self.lens.relative(Bounds3 { min, max });
        let is_seen = !bounds.is_empty() && self.lens.frustum.touches(bounds);
        if is_seen {
            let patch = self.seen.add(&self.lens, bounds, needs, 0);
            if needs.sees_behind {
                self.seen.behind = Some(self.seen.behind.map_or(patch, |all| all.union(patch)));
            }
            self.seen.has_masks = true;
        }
        is_seen
    }

    /// Whether it has anything to draw.
    pub fn is_seen(&self) -> bool {
        self.lens.is_perspective() || !self.seen.all.is_empty()
    }

    /// Under a flat camera: the span of what `depth_from_foot` must take, if there is anything.
    pub fn feet(&self, view: &View) -> Option<(f32, f32)> {
        let Bounds3 { min, max } = self.seen.all;
        (min.z <= max.z)
            .then(|| (view.area.min.y - max.z.max(0.0), view.area.max.y - min.z.min(0.0)))
    }

    /// Under a flat camera: where it takes the sun.
    pub fn spaces(&self, view: &View) -> impl Iterator<Item = Space> {
        let in_view = |bounds: Bounds3| self.lens.ground(view, (bounds.min.z, bounds.max.z), 0.0);
        self.seen.lit.iter().filter_map(move |&bounds| Space::of(bounds, in_view(bounds)))
    }

    /// The ground under all that takes light, measured from the view's centre.
    pub(super) fn lit_ground(&self, view: &View) -> Bounds {
        let all = self.seen.lit.iter().copied().fold(Bounds3::EMPTY, Bounds3::union);
        if all.is_empty() {
            return Bounds::EMPTY;
        }
        let far = self.lens.distances(all).1.max(0.0);
        all.ground().intersection(self.lens.ground(view, (all.min.z, all.max.z), far))
    }
}
