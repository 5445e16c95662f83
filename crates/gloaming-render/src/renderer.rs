//! A frame, from start to finish: gather on the CPU, then record the passes.

use gloaming_scene::{Bounds, Camera, Scene, Tonemap, glam::UVec2};
use wgpu::{CommandEncoder, TextureFormat, TextureUsages};

use crate::{
    Antialiasing, Channel, RenderError, Stencil, Target, Tier,
    art::{self, Art, Atlas, Layer, Plan},
    composite::{Composite, Lit, Product, copy_viewport},
    features::Features,
    light::{Lighting, Receivers},
    mesh::{Flat, Forward, Guests, Layers, Wants},
    particles::Particles,
    post::{Effects, Grades},
    resources::{Patch, RecordTexture, Resources},
    view::{FrameUniform, View},
};

/// How finely light is worked out. Art is always drawn at full resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// At every pixel.
    #[default]
    Full,
    /// At half the width and height, and blurred.
    Half,
    /// At a quarter of the width and height, and blurred.
    Quarter,
}

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Sprites and tiles in view.
    pub quads: usize,
    /// Lamps that may reach the view.
    pub lamps: usize,
    /// Those of them whose shadows had to be worked out again.
    pub lamps_recast: usize,
    /// The length of the lists that the light pass read, in 16-byte records.
    pub light_records: usize,
    /// Meshes in view, counting each copy.
    pub meshes: usize,
    /// The draws that they took in all passes, shadows too, with those of art in perspective.
    pub mesh_draws: usize,
    /// How many pipelines for meshes, the sky and particles this renderer has ever built.
    pub mesh_pipelines: usize,
    /// Buffers, scratch textures, bind groups and pipelines that had to be made.
    pub resources_created: u64,
    /// Pixels of images that were new or had changed.
    pub pixels_uploaded: u64,
}

/// Draws scenes into the host's encoder. One renderer serves any number of scenes and cameras.
pub struct Renderer {
    /// How finely light is worked out.
    pub quality: Quality,
    /// How the edges of meshes are smoothed. Without this, that is up to the device.
    pub antialiasing: Option<Antialiasing>,
    gpu: Resources,
    atlas: Atlas,
    art: Art,
    receivers: Receivers,
    lighting: Lighting,
    forward: Forward,
    particles: Particles,
    grades: Grades,
    stats: Stats,
}

/// One call's worth of drawing.
pub(crate) struct Job<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    /// The top-left pixel and the size of the part of the camera's picture that is wanted.
    pub piece: (UVec2, UVec2),
    pub product: Product<'a>,
    pub target: Target<'a>,
}

impl<'a> Job<'a> {
    fn new(scene: &'a Scene, camera: &'a Camera, product: Product<'a>, target: Target<'a>) -> Self {
        Self { scene, camera, piece: (UVec2::ZERO, camera.size), product, target }
    }

    fn check(&self) -> Result<(), RenderError> {
        let size = self.piece.1;
        self.target.check(size, TextureUsages::RENDER_ATTACHMENT)?;
        match self.product {
            Product::InPlace => self.target.check(size, TextureUsages::COPY_SRC),
            Product::Interleaved(picture) if self.product.is_in(self.target) => {
                picture.check(size, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING)
            }
            Product::Overlay(_) if self.product.is_in(self.target) => {
                Err(RenderError::Texture("the picture and the target must be different textures"))
            }
            Product::Overlay(picture) | Product::Interleaved(picture) => {
                picture.check(size, TextureUsages::TEXTURE_BINDING)
            }
            _ => Ok(()),
        }
    }

    /// Checks everything, and gives the view unless it is of no size.
    fn view(&self, quality: Quality) -> Result<Option<View>, RenderError> {
        let Self { scene, camera, piece: (corner, size), .. } = *self;
        camera.validate().map_err(RenderError::Camera)?;
        scene.validate().map_err(RenderError::Scene)?;
        if size.min_element() == 0 {
            return Ok(None);
        }
        self.check()?;
        Ok(Some(View::new(camera, corner, size, 1 << quality as u32, scene.pixel_art.snap)))
    }
}

impl Renderer {
    /// A renderer on the host's device, which needs no features and only WebGL2's limits.
    pub fn new(adapter: &wgpu::Adapter, device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            quality: Quality::Full,
            antialiasing: None,
            gpu: Resources::new(adapter, device),
            atlas: Atlas::new(device, queue),
            art: Art::default(),
            receivers: Receivers::default(),
            lighting: Lighting::default(),
            forward: Forward::new(device, queue),
            particles: Particles::default(),
            grades: Grades::new(queue),
            stats: Stats::default(),
        }
    }

    /// Uses no more of the device than a lower tier has, to see what its players will.
    pub fn limited_to(mut self, tier: Tier) -> Self {
        self.gpu.draws_floats &= tier >= Tier::Float;
        self
    }

    /// The tier that it draws on.
    pub fn tier(&self) -> Tier {
        if self.gpu.draws_floats { Tier::Float } else { Tier::Baseline }
    }

    /// Moves to another device, after one is lost. Its settings stay, and the next frame rebuilds
    /// all else from the scene.
    pub fn renew(&mut self, adapter: &wgpu::Adapter, device: &wgpu::Device, queue: &wgpu::Queue) {
        let fresh = Self::new(adapter, device, queue).limited_to(self.tier());
        *self = Self { quality: self.quality, antialiasing: self.antialiasing, ..fresh };
    }

    /// Records the scene's picture. A camera of no size records nothing.
    pub fn render(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(
            encoder,
            Job::new(scene, camera, Product::Picture { straight_alpha: false }, target),
        )
    }

    /// Lights what the host has drawn in the target, which needs the usage `COPY_SRC`. The scene's
    /// own art is not shown, but gives the pixels that it covers their heights and normals.
    pub fn overlay(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::InPlace, target))
    }

    /// As [`Self::overlay`], but reads the same viewport of another texture, and so copies nothing.
    pub fn overlay_from(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        picture: Target<'_>,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let picture = picture.at(target.origin.x, target.origin.y);
        self.draw(encoder, Job::new(scene, camera, Product::Overlay(picture), target))
    }

    /// The first half of mixing the scene's art with the host's own, in any order. The host draws
    /// into `target` from back to front, and [cuts](Stencil::cut) each piece of the scene's art out
    /// when its turn comes. If that pass has a `Depth32Float` attachment, `depth` is its test.
    /// There is no stencil when no art is in view.
    pub fn stencil(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
        depth: Option<wgpu::CompareFunction>,
    ) -> Result<Option<Stencil>, RenderError> {
        let job = Job::new(scene, camera, Product::Light, target);
        let Some(view) = job.view(self.quality)? else { return Ok(None) };
        self.prepare(scene, &view, true)?;
        let Self { gpu, atlas, art, .. } = self;
        Ok((art.quad_count() > 0).then(|| {
            let depth_from_foot = art.depth_from_foot();
            let frame =
                FrameUniform::new(scene, &view, target.origin, depth_from_foot, atlas.side());
            gpu.begin_frame(encoder, &frame);
            art.stencil(gpu, encoder, atlas, (target, view.size), depth)
        }))
    }

    /// The second half: lights the host's picture as plain ground, and fills the holes that the
    /// [stencil](Self::stencil) has left with the scene's art. The picture may be the target. The
    /// camera's background is not drawn, but says whether the host cleared to an opaque colour.
    pub fn interleave(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        picture: Target<'_>,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        let picture = picture.at(target.origin.x, target.origin.y);
        self.draw(encoder, Job::new(scene, camera, Product::Interleaved(picture), target))
    }

    /// Writes the linear light that each pixel takes, for the host's own shaders. A float target
    /// keeps what is above white.
    pub fn light_map(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::Light, target))
    }

    /// Shows the normal or the height that each pixel has, as a colour.
    pub fn channel(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        encoder: &mut CommandEncoder,
        target: Target<'_>,
        channel: Channel,
    ) -> Result<(), RenderError> {
        self.draw(encoder, Job::new(scene, camera, Product::Channel(channel), target))
    }

    /// What the last frame took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        job: Job<'_>,
    ) -> Result<(), RenderError> {
        let Job { scene, camera, piece: (_, size), product, target } = job;
        let Some(view) = job.view(self.quality)? else { return Ok(()) };
        let (created, is_light) = (self.gpu.created, matches!(product, Product::Light));
        let hosted = !(is_light || matches!(product, Product::Picture { .. }));
        self.prepare(scene, &view, hosted || is_light)?;

        let Self { gpu, atlas, art, lighting, forward, particles, .. } = self;
        gpu.begin_frame(
            encoder,
            &FrameUniform::new(scene, &view, target.origin, art.depth_from_foot(), atlas.side()),
        );
        let mut guests = Guests::default();
        forward.surfaces().add_sky(&mut guests, gpu, encoder, scene, camera.projection);
        particles.draw(gpu, encoder, &mut guests);
        forward.cast_shadows(gpu, encoder, atlas, &mut lighting.sun, guests.sky);

        let paints = matches!(product, Product::Picture { .. }) && !camera.is_perspective()
            || matches!(product, Product::Interleaved(_)) && art.quad_count() > 0;
        let straight = matches!(product, Product::Picture { straight_alpha: true });
        let plan = Plan {
            size,
            lit: lighting.varies() || scene.post.ambient_occlusion.is_some(),
            paints,
            allows_veil: paints && view.light_step == 1,
            keeps_precision: straight && camera.background.a < 1.0 && gpu.draws_floats,
        };
        if let Product::Channel(channel) = product {
            let plan = Plan { lit: true, ..plan };
            let (layer, _) = art.draw(gpu, encoder, atlas, &view, plan, |_, _, _, _| {});
            let features = art.features() & Features::NORMALS
                | Features::SHOWS_HEIGHT.when(camera.projection.shows_height());
            channel.draw(gpu, encoder, (&layer, features), target, size);
            return Ok(());
        }
        let copy = (camera.is_perspective() && product.is_in(target))
            .then(|| copy_viewport(gpu, encoder, target, size));
        let blooms = scene.post.bloom.is_some() && !is_light;
        let is_dear = gpu.is_software && camera.is_perspective();
        let usual = if is_dear { Antialiasing::Filter } else { Antialiasing::Multisample };
        let wants = Wants {
            antialiasing: (camera.antialias && !view.snap)
                .then(|| self.antialiasing.unwrap_or(usual)),
            banded: scene.pixel_art.bands > 0,
            view: &view,
            atlas,
            guests: &guests.draws,
            excess: blooms
                || scene.post.tonemap != Tonemap::None
                || scene.post.exposure < 1.0
                || (hosted || is_light) && target.features().contains(Features::FINE_TARGET),
            emitted: blooms,
            heights: scene.post.ambient_occlusion.is_some() && !is_light,
            light_alone: is_light,
            hosted,
            picture: product.picture(target, copy.as_ref()).filter(|_| camera.is_perspective()),
        };
        let mut meshes = Layers::default();
        let (layer, veil) =
            art.draw(gpu, encoder, atlas, &view, plan, |gpu, encoder, art, veiled| {
                meshes = forward.draw_opaque(gpu, encoder, &wants, art, veiled);
            });
        if let (Product::Interleaved(picture), Some(places)) = (product, &layer.places) {
            art::flatten(gpu, encoder, picture, places, size);
        }
        let mut light = |layer: Layer| {
            let light = lighting.draw(gpu, encoder, &view, atlas, &layer, forward.lamp_maps());
            Lit { layer, light }
        };
        let (mut lit_art, veil) = (light(layer), veil.map(light));
        let banded = wants.banded;
        let features = lighting.sheen()
            | (art.features() & Features::OPAQUE_ART)
                .when(matches!(product, Product::Picture { .. }))
            | Features::BANDS.when(banded)
            | Features::DITHER.when(!banded && !view.snap);

        forward.draw_heights(gpu, encoder, &wants, &mut meshes, &mut lit_art.layer.places);
        let backdrop = forward.sees_behind().filter(|_| !is_light).map(|within| {
            let backdrop =
                gpu.scratch("backdrop", target.origin + size, TextureFormat::Rgba8Unorm, 1);
            if meshes.copy_if_opaque(encoder, &backdrop, target.origin) {
                return backdrop.view;
            }
            let copy = product.is_in(target).then(|| copy_viewport(gpu, encoder, target, size));
            let product = match (product, product.picture(target, copy.as_ref())) {
                (Product::Interleaved(_), Some(picture)) => Product::Interleaved(picture),
                (_, Some(picture)) => Product::Overlay(picture),
                _ => Product::Picture { straight_alpha: false },
            };
            let target = Target::new(&backdrop.view).at(target.origin.x, target.origin.y);
            let (art, meshes, effects) = (lit_art.clone(), &meshes, Effects::default());
            Composite { view: &view, product, target, art, veil: None, meshes, features, effects }
                .draw(gpu, encoder, within);
            backdrop.view
        });
        forward.draw_translucent(
            gpu,
            encoder,
            &wants,
            &mut meshes,
            (&lit_art.layer, backdrop.as_ref()),
        );

        let has_places = lit_art.layer.places.is_some();
        let effects = match product {
            Product::Light => Effects::default(),
            _ => Effects::new(gpu, encoder, &mut self.grades, scene, &view, has_places),
        };
        let meshes = &meshes;
        Composite { view: &view, product, target, art: lit_art, veil, meshes, features, effects }
            .draw(gpu, encoder, Patch::whole(size));
        self.stats = forward.add_to(Stats {
            quads: art.quad_count(),
            resources_created: gpu.created - created,
            pixels_uploaded: atlas.uploaded,
            ..lighting.stats()
        });
        Ok(())
    }

    /// Everything that the CPU works out for a view. With `hosted`, the ground is the host's.
    fn prepare(&mut self, scene: &Scene, view: &View, hosted: bool) -> Result<(), RenderError> {
        let Self { gpu, atlas, art, receivers, lighting, forward, particles, .. } = self;
        let (world, largest) = (&scene.world(), gpu.device.limits().max_texture_dimension_2d);
        atlas.begin_frame();
        forward.begin_frame();
        loop {
            receivers.reset(view);
            art.prepare(world, view, atlas, receivers);
            art.cut_panels(world, view, hosted);
            forward.gather(gpu, world, view, &art.panels);
            particles.prepare(world, view, atlas, forward);
            if view.camera.is_perspective() {
                forward.map_lamps(gpu, world, view, Bounds::EMPTY);
                lighting.rest();
            } else {
                forward.feet(view).into_iter().for_each(|feet| art.share_depth(feet));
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
            if !atlas.make_room()? {
                break;
            }
        }
        let capacity = RecordTexture::capacity(&gpu.device);
        if art.record_count() > capacity {
            return Err(RenderError::TooMany("sprites and tiles"));
        }
        if particles.record_count() > capacity {
            return Err(RenderError::TooMany("pieces of debris"));
        }
        if lighting.longest_round() > capacity {
            return Err(RenderError::TooMany("shadows of one lamp"));
        }
        Ok(())
    }
}
