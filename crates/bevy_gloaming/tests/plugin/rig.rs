//! One windowless app for all tests, with pipelined rendering and WebGL2's limits. So each test
//! also follows whatever came before it.

use std::{
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::Path,
    sync::{LazyLock, Mutex, OnceLock, mpsc},
    time::{Duration, Instant},
};

use bevy::{
    app::{PluginsState, TerminalCtrlCHandlerPlugin},
    asset::io::{
        AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher,
        memory::{Dir, MemoryAssetReader},
    },
    camera::RenderTarget,
    log::{DEFAULT_FILTER, Level, LogPlugin, tracing_subscriber},
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        settings::{WgpuSettings, WgpuSettingsPriority},
        texture::GpuImage,
    },
    sprite_render::Material2dPlugin,
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_gloaming::{prelude::*, scene as gs};
use gloaming_render::Headless;

pub const SIZE: UVec2 = uvec2(160, 120);

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static WATCHER: OnceLock<Box<dyn Fn(AssetSourceEvent) + Send + Sync>> = OnceLock::new();

struct Logged;

impl Write for Logged {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl AssetWatcher for Logged {}

/// The image that cameras draw into.
#[derive(Resource, ExtractResource, Clone, Default)]
struct Screen(Handle<Image>);

/// What a frame left on the screen, if every pipeline was ready.
#[derive(Resource)]
struct Frames(mpsc::Sender<Option<gs::Image>>);

#[derive(Deref, DerefMut)]
pub struct Rig {
    #[deref]
    app: App,
    frames: mpsc::Receiver<Option<gs::Image>>,
    files: Dir,
    library: Headless,
}

/// Runs a test on an empty world. It fails if it leaves a warning or an error in the log.
pub fn test(body: impl FnOnce(&mut Rig) + Send + 'static) {
    type Job = Box<dyn FnOnce(&mut Rig) + Send>;
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        // An app cannot move between threads.
        let thread = std::thread::Builder::new().stack_size(16 << 20);
        let serve = || {
            let mut rig = Rig::new(false);
            jobs.into_iter().for_each(|job| job(&mut rig));
        };
        thread.spawn(serve).unwrap();
        sender
    });
    let (sender, outcome) = mpsc::channel();
    let job = move |rig: &mut Rig| {
        let run = AssertUnwindSafe(|| {
            rig.reset();
            body(rig);
            assert_eq!(rig.log(), "");
        });
        sender.send(catch_unwind(run)).unwrap();
    };
    JOBS.send(Box::new(job)).unwrap();
    if let Err(panic) = outcome.recv().unwrap() {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        eprintln!("{}", text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default());
        resume_unwind(panic);
    }
}

impl Rig {
    /// `is_early` adds the plugin before Bevy's own, and is for a second app.
    pub fn new(is_early: bool) -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(|events| {
            WATCHER.get_or_init(|| Box::new(move |event| events.try_send(event).unwrap()));
            Some(Box::new(Logged))
        });
        let settings = WgpuSettings { priority: WgpuSettingsPriority::WebGL2, ..default() };
        let settings = WgpuSettings { limits: WgpuLimits::downlevel_webgl2_defaults(), ..settings };
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                render_creation: settings.into(),
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(AssetPlugin { watch_for_changes_override: Some(true), ..default() })
            .set(ImagePlugin::default_nearest())
            .set(LogPlugin {
                level: Level::WARN,
                // Bevy's clock minds that a frame is read before it has quite ended.
                filter: format!("bevy_time=error,{DEFAULT_FILTER}"),
                fmt_layer: |_| {
                    Some(Box::new(tracing_subscriber::fmt::layer().with_writer(|| Logged)))
                },
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        app.register_asset_source(AssetSourceId::Default, source);
        match is_early {
            // A process has one logger.
            true => app.add_plugins((GloamingPlugin, plugins.disable::<LogPlugin>())),
            false => app.add_plugins((plugins, GloamingPlugin)),
        };
        app.add_plugins((
            bevy_ecs_tilemap::TilemapPlugin,
            Material2dPlugin::<crate::art::Stripes>::default(),
        ));
        app.add_plugins(ExtractResourcePlugin::<Screen>::default()).init_resource::<Screen>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let (sender, frames) = mpsc::channel();
        let render = app.sub_app_mut(RenderApp).insert_resource(Frames(sender));
        render.add_systems(Render, read_screen.in_set(RenderSystems::Cleanup));
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        Self { app, frames, files, library: Headless::new().unwrap() }
    }

    /// Leaves black ambient, a white clear colour and nothing else.
    pub fn reset(&mut self) {
        let world = self.world_mut();
        let mut spawned = world.query_filtered::<Entity, (
            Or<(With<Transform>, With<Node>)>,
            bevy::ecs::query::Allow<bevy::ecs::entity_disabling::Disabled>,
        )>();
        for entity in spawned.iter(world).collect::<Vec<_>>() {
            world.try_despawn(entity).ok();
        }
        world.remove_resource::<Sun>();
        world.remove_resource::<Post>();
        world.remove_resource::<PrepareLighting>();
        world.remove_resource::<SceneProjection>();
        world.insert_resource(Sky::default().ambient(Color::BLACK));
        world.insert_resource(ClearColor(Color::WHITE));
        #[cfg(feature = "avian")]
        world.insert_resource(ColliderShadows::default());
        self.screen(SIZE, TextureFormat::Rgba8UnormSrgb);
        self.next();
        self.log();
    }

    /// Makes a new image the screen.
    pub fn screen(&mut self, size: UVec2, format: TextureFormat) -> Handle<Image> {
        let mut image = Image::new_target_texture(size.x, size.y, format, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let screen = self.world_mut().add_asset(image);
        self.insert_resource(Screen(screen.clone()));
        screen
    }

    /// A lit camera on the screen, with no MSAA unless `more` has it.
    pub fn camera(&mut self, more: impl Bundle) -> Entity {
        let target = RenderTarget::from(self.world().resource::<Screen>().0.clone());
        self.world_mut().spawn((Camera2d, Lighting::default(), target, Msaa::Off)).insert(more).id()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn image(&mut self, image: &gs::Image) -> Handle<Image> {
        self.world_mut().add_asset(crate::bevy_image(image))
    }

    /// Saves a file among the assets, and says so as a watcher would.
    pub fn save(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        let is_new = self.files.get_asset(Path::new(path)).is_none();
        self.files.insert_asset(Path::new(path), bytes.into());
        if !is_new {
            WATCHER.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
        }
    }

    pub fn load<A: Asset>(&self, path: &'static str) -> Handle<A> {
        self.world().resource::<AssetServer>().load(path)
    }

    /// Runs exactly one frame.
    pub fn next(&mut self) -> Option<gs::Image> {
        self.update();
        assert_eq!(self.should_exit(), None, "{}", self.log());
        self.frames.recv_timeout(Duration::from_secs(300)).unwrap()
    }

    /// Runs until Bevy has compiled its pipelines, and gives the picture.
    pub fn draw(&mut self) -> gs::Image {
        let mut ready = 0;
        self.until(|_, _| {
            ready += 1;
            ready == 3
        })
    }

    /// Runs until a frame passes a check.
    pub fn until(&mut self, mut check: impl FnMut(&mut Self, &gs::Image) -> bool) -> gs::Image {
        let start = Instant::now();
        for frame in 0.. {
            match self.next() {
                Some(picture) if check(self, &picture) => return picture,
                _ if frame > 100 && start.elapsed().as_secs() > 60 => break,
                _ => {}
            }
        }
        panic!("no frame was as expected. {}", self.log());
    }

    /// Runs until the log has some words, and gives all of it.
    pub fn until_logged(&mut self, words: &str) -> String {
        self.until(|_, _| String::from_utf8_lossy(&LOG.lock().unwrap()).contains(words));
        self.log()
    }

    /// Takes the warnings and errors.
    pub fn log(&self) -> String {
        String::from_utf8(std::mem::take(&mut *LOG.lock().unwrap())).unwrap()
    }

    /// The library's own picture.
    pub fn expect(&mut self, scene: &gs::Scene, camera: &gs::Camera) -> gs::Image {
        self.library.render(scene, camera).unwrap()
    }

    pub fn ask<T>(&mut self, question: impl FnOnce(LightQuery) -> T) -> T {
        let mut state = bevy::ecs::system::SystemState::<LightQuery>::new(self.world_mut());
        question(state.get(self.world()).unwrap())
    }
}

fn read_screen(
    (screen, frames): (Res<Screen>, Res<Frames>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    images: Res<RenderAssets<GpuImage>>,
    cache: Res<PipelineCache>,
) {
    // Within these limits, Bevy's compute pipelines never are ready.
    let is_ready = |pipeline: &CachedPipeline| {
        matches!(pipeline.state, CachedPipelineState::Ok(_))
            || matches!(pipeline.descriptor, PipelineDescriptor::ComputePipelineDescriptor(_))
    };
    let image = images.get(&screen.0).filter(|_| cache.pipelines().all(is_ready));
    let picture = image.map(|GpuImage { texture, .. }| {
        let format = texture.format();
        let row = (texture.width() * format.block_copy_size(None).unwrap()) as usize;
        let stride = RenderDevice::align_copy_bytes_per_row(row);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: stride as u64 * u64::from(texture.height()),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let destination = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        queue.submit([encoder.finish()]);
        let (sender, mapped) = mpsc::channel();
        buffer.slice(..).map_async(MapMode::Read, move |result| sender.send(result).unwrap());
        device.poll(PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        let bytes = buffer
            .slice(..)
            .get_mapped_range()
            .chunks(stride)
            .flat_map(|line| &line[..row])
            .copied()
            .collect();
        let image = Image::new(texture.size(), TextureDimension::D2, bytes, format, default());
        let pixel = |x, y| image.get_color_at(x, y).unwrap().to_srgba().to_u8_array();
        gs::Image::from_fn(texture.width(), texture.height(), pixel)
    });
    frames.0.send(picture).unwrap();
}
