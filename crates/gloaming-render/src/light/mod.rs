//! The light map: the sky, zones and lamps. The CPU culls shadows to short lists for each tile of 16 pixels, and one pass
//! tests those exactly at every pixel.

mod bearing;
mod cast;
mod casters;
mod depths;
mod enclosing;
mod face;
mod facets;
mod grid;
mod horizon;
mod lamp_records;
mod lid;
mod lists;
mod pass;
mod picking;
mod reach;
mod receivers;
mod repertoire;
mod round;
mod strips;
mod wedge;
mod zones;

use std::sync::atomic::{AtomicUsize, Ordering};

use gloaming_scene::{
    Blend, Daylight, Zone,
    world::{Lamp, World},
};

#[cfg(test)]
pub(crate) use self::pass::PROGRAM;
pub(crate) use self::{
    grid::Grid,
    pass::SOURCES,
    receivers::{Receiver, Receivers},
    repertoire::LightKinds,
};
use self::{
    lamp_records::Shining,
    lists::Round,
    reach::{Emitter, Stage},
    receivers::Volume,
    round::Beam,
};
use crate::{
    Stats,
    art::Atlas,
    features::Features,
    mesh::{Mapped, MappedLamps},
    resources::RecordTexture,
    sun::{Space, SunPass},
    threads,
    view::View,
};

/// All that a frame's rounds come from, besides the tiles' volumes.
#[derive(PartialEq)]
struct Inputs {
    view: View,
    revisions: [u64; 5],
    daylight: Daylight,
    art: Features,
    sun: Features,
    mapped: MappedLamps,
}

#[derive(Default)]
pub(crate) struct Lighting {
    pub sun: SunPass,
    /// Where meshes and particles take the sun, besides the art.
    pub more_spaces: Vec<Space>,
    /// The lamps that meshes shade.
    pub mapped: MappedLamps,
    /// Whether it is a [`Grid`]'s, which has no sun and one round.
    is_grid: bool,
    /// The features of the repertoire's light.
    expected: Features,
    /// For each lamp in view.
    emitters: Vec<Vec<Emitter>>,
    rounds: Vec<Round>,
    inputs: Option<Inputs>,
    volumes: Vec<Volume>,
    /// The time that the rounds are for, if a lamp flickers.
    time: Option<f64>,
    records: RecordTexture,
    stats: Stats,
}

impl Lighting {
    /// `art` is what the art in view uses.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        view: &View,
        receivers: &Receivers,
        art: Features,
        atlas: &mut Atlas,
        largest_texture: u32,
    ) {
        let scene = world.scene();
        let spaces = receivers.tiles.iter().map(|&Volume { ground, lowest, highest, .. }| Space {
            ground,
            lowest,
            highest,
        });
        if !self.is_grid {
            let spaces = spaces.chain(self.more_spaces.iter().copied());
            self.sun.prepare(world, view, spaces, atlas, largest_texture);
        }
        let (sun, mapped) = (self.sun.features, self.mapped.clone());
        let inputs = |atlas: &Atlas| {
            let (zones, images) =
                (scene.kind_revision::<Zone>(), scene.kind_revision::<gloaming_scene::Image>());
            let revisions = [scene.id(), world.light_revision(), zones, images, atlas.generation];
            let (daylight, mapped) = (*world.daylight(), mapped.clone());
            Some(Inputs { view: *view, revisions, daylight, art, sun, mapped })
        };
        self.stats.lamps_recast = 0;
        if self.inputs == inputs(atlas)
            && self.time.is_none_or(|time| time == scene.time)
            && self.volumes == receivers.tiles
        {
            return;
        }

        let ground = view.in_world(receivers.ground(view));
        let mut lamps = Vec::with_capacity(self.emitters.len());
        world.lamps_over(ground, |lamp| lamps.push(lamp));
        // The order in which they were added, so that rounding is the same however they moved.
        let map_of = |lamp: &Lamp| mapped.get(&lamp.sequence);
        lamps.sort_by_cached_key(|lamp| {
            (round::kind(lamp, Mapped::needs(map_of(lamp))), lamp.sequence)
        });
        self.time = lamps.iter().any(|lamp| lamp.light.flicker.amount > 0.0).then_some(scene.time);
        let lamps: Vec<_> = lamps
            .into_iter()
            .filter_map(|lamp| Shining::new(world, lamp, map_of(lamp), atlas))
            .collect();

        let stage = Stage { world, view, receivers };
        self.emitters.resize_with(lamps.len(), Vec::new);
        let recast = AtomicUsize::new(0);
        threads::share(&mut self.emitters, |index, emitters| {
            if stage.cast_lamp(lamps[index].lamp, emitters) {
                recast.fetch_add(1, Ordering::Relaxed);
            }
        });
        self.stats.lamps_recast = recast.into_inner();
        self.stats.lamps = lamps.len();
        self.fill_rounds(&stage, &lamps, &world.zones_over(ground), art);
        self.inputs = inputs(atlas);
        self.volumes.clone_from(&receivers.tiles);
    }

    fn fill_rounds(
        &mut self,
        stage: &Stage<'_>,
        lamps: &[Shining<'_>],
        zones: &[&Zone],
        art: Features,
    ) {
        let emitters = lamps
            .iter()
            .zip(&self.emitters)
            .flat_map(|(shining, all)| all.iter().map(move |emitter| (shining, emitter)));
        let beams: Vec<_> =
            emitters.flat_map(|(shining, emitter)| Beam::all(shining, emitter)).collect();
        let zones = match zones {
            [] if !self.expected.contains(Features::ZONES) => Vec::new(),
            _ => zones::tile_lists(stage, zones),
        };
        let mut needs = beams.iter().map(|beam| beam.shining.needs).chain([self.expected]);
        let shared = shared_features(stage.view, art, needs.any(|it| it.contains(Features::SHEEN)));
        let (tile_count, mut beams, mut zones, mut count) =
            (stage.receivers.tiles.len(), &beams[..], &zones[..], 0);
        let sun = self.sun.features;
        while !(beams.is_empty() && zones.is_empty())
            || count == 0 && !(sun | self.expected).is_empty()
        {
            let now;
            let reserved = tile_count + zones.iter().map(Vec::len).sum::<usize>();
            (now, beams) = beams.split_at(if self.is_grid {
                beams.len()
            } else {
                round::fitting(beams, reserved)
            });
            let mixes =
                self.is_grid && now.iter().any(|it| it.shining.lamp.light.blend != Blend::Sum);
            let features = shared
                | features_of(now, shared)
                | round::far_loop(now)
                | Features::MIXED_BLENDS.when(mixes)
                | Features::ZONES.when(!zones.is_empty())
                | sun.when(count == 0)
                | Features::RESUME.when(count > 0);
            if self.rounds.len() == count {
                self.rounds.push(Round::default());
            }
            let features = self.as_expected(features);
            self.rounds[count].fill(tile_count, now, zones, features);
            (zones, count) = (&[], count + 1);
        }
        self.rounds.truncate(count);
    }

    /// Leaves the light even, for a view with no art of its own.
    pub fn rest(&mut self) {
        (self.inputs, self.stats, self.sun.features) = Default::default();
        self.rounds.clear();
    }

    /// Whether light differs from place to place.
    pub fn varies(&self) -> bool {
        !self.rounds.is_empty()
    }

    /// `SHEEN`, if the light map has it.
    pub fn sheen(&self) -> Features {
        self.rounds.first().map_or(Features::empty(), |round| round.features & Features::SHEEN)
    }

    pub fn longest_round(&self) -> usize {
        self.rounds
            .iter()
            .map(|round| round.records.len())
            .fold(self.sun.longest_list(), usize::max)
    }

    pub fn stats(&self) -> Stats {
        Stats {
            light_records: self.rounds.iter().map(|round| round.records.len()).sum(),
            ..self.stats
        }
    }
}

/// All that a round may need and still give each lamp one record.
const SIMPLE: Features = Features::CLEAR_LAMPS
    .union(Features::HARD_SHADOWS)
    .union(Features::SOFT_SHADOWS)
    .union(Features::FAR_WEDGES)
    .union(Features::GLASS)
    .union(Features::PENETRATION)
    .union(Features::SNAP);

/// What every round needs, for art that uses `art`.
fn shared_features(view: &View, art: Features, glows: bool) -> Features {
    art & (Features::PLACES | Features::WIDE_PLACES | Features::FACINGS)
        | Features::SHEEN.when(glows || art.contains(Features::SPECULAR))
        | Features::SHOWS_HEIGHT
            .when(art.contains(Features::PLACES) && view.camera.projection.shows_height())
        | Features::SNAP.when(view.snap)
}

/// What a round of beams needs beyond the `shared` features.
fn features_of(beams: &[Beam<'_>], shared: Features) -> Features {
    let needs = beams.iter().fold(Features::empty(), |needs, beam| needs | beam.needs());
    let compact = SIMPLE.contains(needs | shared)
        && beams.iter().all(|beam| beam.shining.fits_one_record(beam.emitter));
    let blend = beams.first().map_or(Blend::Sum, |beam| beam.shining.lamp.light.blend);
    needs | Features::COMPACT.when(compact) | blending(blend)
}

fn blending(blend: Blend) -> Features {
    match blend {
        Blend::Sum => Features::empty(),
        Blend::Max => Features::BLEND_MAX,
        Blend::Screen => Features::BLEND_SCREEN,
        Blend::Subtract => Features::BLEND_SUBTRACT,
    }
}
