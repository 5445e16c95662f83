//! The CPU's half of a frame.

use gloaming_scene::{Bounds, Day, MAX_PARTICLES, Scene, Sky, SkyBox, Sun};

use super::Passes;
use crate::{RenderError, mesh::Flat, resources::RecordTexture, view::View};

/// More would keep a GPU so long that its driver would reset it.
const MOST_PARTICLES_IN_VIEW: u64 = 8 * MAX_PARTICLES as u64;
/// Each is a pass, which a driver keeps in memory until the frame is done.
const MOST_WAVES: usize = 4096;

/// All that [`Passes::prepare`] reads.
#[derive(PartialEq)]
pub(super) struct Prepared {
    view: View,
    revision: u64,
    time: f64,
    sky: (Sky, Option<Sun>, Option<SkyBox>, Day),
}

impl Prepared {
    pub fn new(scene: &Scene, view: &View) -> Self {
        let sky = (scene.sky, scene.sun, scene.sky_box, scene.day.clone());
        Self { view: *view, revision: scene.latest_revision(), time: scene.time, sky }
    }
}

impl Passes {
    /// Everything that the CPU works out for a view. With `hosted`, the ground is the host's.
    pub(super) fn prepare(
        &mut self,
        scene: &Scene,
        view: &View,
        hosted: bool,
    ) -> Result<(), RenderError> {
        let Self { gpu, atlas, art, receivers, lighting, forward, particles, rehearsed, .. } = self;
        let (world, largest) = (&scene.world(), gpu.device.limits().max_texture_dimension_2d);
        atlas.begin_frame();
        forward.begin_frame();
        loop {
            receivers.reset(view);
            art.prepare(world, view, atlas, receivers);
            rehearsed.kinds().inspect(|kinds| art.expect(&kinds.art));
            art.cut_panels(world, view, hosted);
            forward.gather(gpu, world, view, &art.panels);
            particles.prepare(world, view, atlas, forward);
            if view.camera.is_perspective() {
                forward.map_lamps(gpu, world, view, Bounds::EMPTY);
                lighting.rest();
            } else {
                forward.feet(view).into_iter().for_each(|feet| art.share_depth(feet));
                art.limit_depth(view.tallest());
                lighting.mapped.clone_from(forward.map_lamps(
                    gpu,
                    world,
                    view,
                    receivers.ground(view),
                ));
                lighting.more_spaces = forward.spaces(view).collect();
                lighting.prepare(world, view, receivers, art.features(), atlas, largest);
            }
            let (sun, has_ground) = (&lighting.sun, hosted || art.has_ground());
            let flat = Flat { sun, depth_from_foot: art.depth_from_foot(), has_ground };
            forward.finish(gpu, (world, view), atlas, flat)?;
            forward.surfaces().check().map_err(RenderError::Shader)?;
            if !atlas.make_room(scene)? {
                break;
            }
        }
        atlas.end_frame();
        let capacity = RecordTexture::capacity(&gpu.device);
        if art.record_count() > capacity {
            return Err(RenderError::TooMany("sprites and tiles"));
        }
        if art.wave_count() > MOST_WAVES {
            return Err(RenderError::Limit(
                MOST_WAVES as u64,
                "passes of overlapping art with a blend mode",
            ));
        }
        if particles.record_count() > capacity {
            return Err(RenderError::TooMany("pieces of debris"));
        }
        if particles.count() > MOST_PARTICLES_IN_VIEW {
            return Err(RenderError::Limit(MOST_PARTICLES_IN_VIEW, "particles"));
        }
        if lighting.longest_round() > capacity {
            return Err(RenderError::TooMany("shadows of one lamp"));
        }
        Ok(())
    }
}
