//! The kinds of light in a repertoire, and the rounds that they may come to take.

use gloaming_scene::{
    Blend, Emitter, Light, LightKind, Model, Occluder, Shape, Sprite, TileLayer, Zone, glam::Vec3,
    world::World,
};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::{
    Lighting, SIMPLE, blending, lamp_records::needs_of, lists::Round, pass::SOFT, shared_features,
};
use crate::{
    art::{Atlas, Layer},
    features::Features,
    resources::{DepthRule, Record, Resources, Texture},
    sun::{SILHOUETTES, SOLIDS},
    view::View,
};

const SHADOWS: Features = Features::HARD_SHADOWS.union(Features::SOFT_SHADOWS);
const APART: Features = Features::CHAINS.union(Features::IMAGE_LIGHTS);

#[derive(Clone, Default, PartialEq)]
pub(crate) struct LightKinds {
    /// What the lamps of each blend need: the plain ones, images, and chains.
    lamps: [[Features; 3]; 4],
    /// What the faces of the occluders need, if there are any.
    faces: Option<Features>,
    /// The sun's features, and `ZONES`.
    sky: Features,
    has_models: bool,
}

const BLENDS: [Blend; 4] = [Blend::Sum, Blend::Max, Blend::Screen, Blend::Subtract];

impl LightKinds {
    pub fn add(&mut self, world: &World<'_>) {
        let scene = world.scene();
        let carried = scene.iter::<Emitter>().filter_map(|(_, emitter)| emitter.light.as_ref());
        scene.iter::<Light>().map(|it| it.1).chain(carried).for_each(|it| self.add_lamp(it));
        for (handle, occluder) in scene.iter::<Occluder>() {
            let carrier = occluder.attach.and_then(|sprite| scene.get(sprite));
            let may_rise = |it: &Sprite| it.on_platforms || it.motion.is_some();
            let is_raised = occluder.position.z > 0.0
                || occluder.motion.is_some()
                || carrier.is_some_and(|it| it.position.z > 0.0 || may_rise(it))
                || world.solid(handle).is_some_and(|solid| solid.bottom.is_finite());
            let is_draped = carrier.is_some() || scene.count::<TileLayer>() > 0;
            *self.faces.get_or_insert_default() |=
                faces_of(occluder, is_raised) | Features::OWNERS.when(is_draped);
        }
        let has_sun = scene.sun.is_some() || scene.sky.hour.is_some();
        self.sky |= (Features::SUN | Features::SUN_SHADOWS).when(has_sun)
            | Features::CLOUDS.when(has_sun && scene.sky.clouds.is_some())
            | Features::ZONES.when(scene.count::<Zone>() > 0);
        self.has_models |= scene.count::<Model>() > 0;
    }

    fn add_lamp(&mut self, light: &Light) {
        let (needs, is_soft) = (needs_of(light), light.source_radius > 0.0);
        let is_blurred = is_soft || matches!(light.kind, LightKind::Cone { .. });
        let shadows = Features::SOFT_SHADOWS.when(is_soft)
            | Features::HARD_SHADOWS.when(!is_soft)
            | Features::FAINT_SHADOWS.when(light.shadow_strength < 1.0)
            | Features::VARIANCE.when(is_blurred);
        let kind = match light.kind {
            LightKind::Point | LightKind::Cone { .. } => 0,
            LightKind::Image { .. } => 1,
            LightKind::Chain { .. } => 2,
        };
        self.lamps[light.blend as usize][kind] |=
            Features::CLEAR_LAMPS | needs | shadows.when(light.shadows);
    }

    fn all_lamps(&self) -> Features {
        self.lamps.as_flattened().iter().copied().collect()
    }

    /// Lamps' needs, with those of the occluders and, if `mapped`, the meshes that shade them.
    fn shaded(&self, lamps: Features, mapped: bool) -> Features {
        let casts = lamps.intersects(SHADOWS);
        let lamps = match self.faces.filter(|_| casts) {
            Some(faces) => {
                lamps | faces | Features::FAR_WEDGES.when(lamps.contains(Features::SOFT_SHADOWS))
            }
            None => lamps - SHADOWS - Features::FAINT_SHADOWS,
        };
        match mapped && casts && self.has_models {
            true => lamps | Features::MESH_SHADOWS,
            false => lamps - Features::VARIANCE,
        }
    }

    fn sky(&self) -> Features {
        let (faces, sun) = (self.faces.unwrap_or_default(), self.sky.contains(Features::SUN));
        self.sky
            | Features::SUN_GLASS.when(sun && faces.contains(Features::GLASS))
            | Features::SUN_PENETRATION.when(sun && faces.contains(Features::PENETRATION))
    }

    /// All that its lamps and its sky need, and `SHEEN` if `art` will.
    pub fn features(&self, art: Features) -> Features {
        let all = self.shaded(self.all_lamps(), true) | self.sky();
        all | Features::SHEEN.when(art.contains(Features::SPECULAR) && !all.is_empty())
    }

    /// Whether any lamp does not simply add.
    pub fn mixes_blends(&self) -> bool {
        self.lamps[1..].as_flattened().iter().any(|needs| !needs.is_empty())
    }

    /// What a round of each kind of lamp needs. The first is plain lamps', even if there are none.
    fn rounds(&self) -> Vec<Features> {
        let mut rounds = vec![self.shaded(self.lamps[0][0], false)];
        for (blend, [plain, images, chains]) in BLENDS.into_iter().zip(self.lamps) {
            let kinds = match blend {
                Blend::Sum | Blend::Subtract => [plain, images | chains, Features::empty()],
                Blend::Max | Blend::Screen => [plain, images, chains],
            };
            for lamps in kinds.into_iter().filter(|lamps| !lamps.is_empty()) {
                for mapped in [false, true] {
                    let round = self.shaded(lamps, mapped) | blending(blend);
                    crate::repertoire::include(&mut rounds, round);
                }
            }
        }
        rounds
    }

    /// Draws into the sun's maps.
    pub fn rehearse_sun(&self, gpu: &mut Resources, encoder: &mut CommandEncoder, art: Features) {
        let draws = [
            (Features::SUN, &SOLIDS, "solid", TextureFormat::R32Uint),
            (Features::SUN, &SILHOUETTES, "silhouette", TextureFormat::R32Uint),
            (Features::SUN_GLASS, &SOLIDS, "solid", TextureFormat::Rg32Uint),
        ];
        for (_, program, entry, format) in draws.into_iter().filter(|it| self.sky().contains(it.0))
        {
            let shader = (program, entry, art & Features::SPLIT_IMAGES);
            gpu.try_out(encoder, shader, format, Some(DepthRule::HIDES));
        }
    }

    /// Lights a layer by each kind of round, first and after others, and gives its light map.
    /// `art` is what the art uses, and `THREE_TAPS` if the sun's shadows most likely will.
    pub fn rehearse(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (atlas, view): (&Atlas, &View),
        (layer, art): (&Layer, Features),
        lamp_maps: Option<&TextureView>,
    ) -> Option<Texture> {
        let all = Some(self.features(art)).filter(|all| !all.is_empty())?;
        let shared = shared_features(view, art, all.contains(Features::SHEEN));
        let taps = (art & Features::THREE_TAPS).when(all.contains(Features::SUN));
        let mut lighting = Lighting::default();
        let mut add = |features, classes| {
            let records = vec![Record::default(); view.tiles().element_product() as usize];
            lighting.rounds.push(Round { records, features, classes, ..Round::default() });
        };
        for (index, lamps) in self.rounds().into_iter().enumerate() {
            let split = (art & Features::SPLIT_IMAGES).when(lamps.contains(Features::IMAGE_LIGHTS));
            let (lamps, turns) = (lamps | split, [self.sky(), Features::RESUME]);
            for turn in turns.into_iter().take(if index == 0 { 1 } else { 2 }) {
                // A class that has no pipeline of its own is drawn with that of a higher one.
                if index == 0 {
                    add(shared | lamps | turn | taps, [1; 4]);
                }
                let is_resumed = u32::from(turn == Features::RESUME);
                add(shared | lamps | turn, [is_resumed, is_resumed, 0, 1]);
                if SIMPLE.contains(shared) && !lamps.intersects(APART | Features::MESH_SHADOWS) {
                    let simple = shared | lamps & (SIMPLE | Features::BLENDS) | turn;
                    add((simple - SOFT) | Features::COMPACT, [0; 4]);
                    if simple.intersects(SOFT) {
                        add(simple | Features::COMPACT, [1; 4]);
                    }
                }
            }
        }
        lighting.draw(gpu, encoder, view, atlas, layer, lamp_maps)
    }
}

fn faces_of(occluder: &Occluder, is_raised: bool) -> Features {
    let has_facets = occluder.hollow || matches!(occluder.shape, Shape::Roof(_));
    let of_height = Features::HEIGHTS
        | Features::LIDS.when(has_facets || is_raised || occluder.self_shadow)
        | Features::UNDERSIDES.when(has_facets || is_raised);
    let is_glass = occluder.color.a < 1.0 || occluder.color.to_linear() != Vec3::ZERO;
    of_height.when(occluder.height.is_some() || has_facets)
        | Features::GLASS.when(is_glass)
        | Features::PENETRATION.when(occluder.self_shadow && occluder.penetration > 0.0)
}

impl Lighting {
    /// Lays its rounds out from now on as it would for a repertoire with these features.
    pub fn expect(&mut self, features: Features) {
        (self.expected, self.inputs) = (features, None);
    }

    /// A round's features, with those that give its lists the layout that is expected.
    pub(super) fn as_expected(&self, round: Features) -> Features {
        let faces = self.expected & Features::FACES;
        let faces = if round.contains(Features::COMPACT) { faces & SIMPLE } else { faces };
        let far =
            (self.expected & Features::FAR_WEDGES).when(round.contains(Features::SOFT_SHADOWS));
        round.with_any(faces.when(round.intersects(SHADOWS))) | far
    }
}
