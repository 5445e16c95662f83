//! The scene's copies of Bevy's images.

use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    image::{ImageFilterMode, ImageSampler},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureFormat, TextureUsages},
};
use gloaming_scene as gs;

use super::{
    Errand, Errands, Mirror, Stage,
    changes::{Notes, changed_asset},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Errands>();
    app.add_message::<AssetEvent<Image>>().add_message::<AssetEvent<TextureAtlasLayout>>();
}

pub(super) fn join(app: &mut App) {
    let sampler =
        app.get_added_plugins::<ImagePlugin>().first().map(|it| it.default_sampler.mag_filter);
    app.insert_resource(DefaultFilter(sampler.unwrap_or(ImageFilterMode::Linear)));
}

#[derive(Resource)]
struct DefaultFilter(ImageFilterMode);

/// What an image's numbers mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Colors,
    /// They are taken as they are, whether or not the image is marked as sRGB.
    Data,
}

/// Each image that has been asked for.
pub(super) type Copies = HashMap<(AssetId<Image>, Content), Copied>;

#[derive(Default)]
pub(super) struct Copied {
    /// There is none while it is not loaded or cannot be read.
    handle: Option<gs::Handle<gs::Image>>,
    /// Whether it need not be read again when it is next used.
    is_fresh: bool,
    /// While the GPU is being asked for it, the entities that use it.
    waiting: Option<EntityHashSet>,
}

impl Copied {
    fn put(
        &mut self,
        scene: &mut gs::Scene,
        id: AssetId<Image>,
        pixels: Result<gs::Image, String>,
    ) {
        let pixels =
            pixels.inspect_err(|cause| warn!("lighting cannot use the image {id}: {cause}"));
        match (self.handle, pixels.ok()) {
            // The same handle keeps its room in the atlas.
            (Some(handle), Some(image)) if scene.get(handle) != Some(&image) => {
                scene.edit(handle, |copy| *copy = image)
            }
            (Some(_), Some(_)) => {}
            (None, image) => self.handle = image.map(|image| scene.add(image)),
            (Some(handle), None) => {
                scene.remove(handle);
                self.handle = None;
            }
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Images<'w> {
    assets: Option<Res<'w, Assets<Image>>>,
    default_filter: Res<'w, DefaultFilter>,
    errands: Res<'w, Errands>,
}

impl Images<'_> {
    pub fn copy(
        &self,
        stage: &mut Stage,
        user: Entity,
        image: Option<&Handle<Image>>,
        content: Content,
    ) -> Option<gs::Handle<gs::Image>> {
        let id = image?.id();
        let copied = stage.images.entry((id, content)).or_default();
        if !std::mem::replace(&mut copied.is_fresh, true)
            && let Some(image) = self.get(id)
        {
            let is_raw = content == Content::Data && !sampled_format(image).is_srgb();
            match pixels(image, is_raw) {
                Some(pixels) => copied.put(&mut stage.scene, id, pixels),
                None => {
                    self.errands.ask(Errand { image: id, content, is_raw });
                    copied.waiting.get_or_insert_default();
                }
            }
        }
        if let Some(waiting) = &mut copied.waiting {
            waiting.insert(user);
        }
        copied.handle
    }

    pub fn filter(&self, image: &Handle<Image>) -> gs::Filter {
        let filter = match self.get(image.id()).map(|image| &image.sampler) {
            Some(ImageSampler::Descriptor(sampler)) => sampler.mag_filter,
            _ => self.default_filter.0,
        };
        if filter == ImageFilterMode::Linear { gs::Filter::Linear } else { gs::Filter::Nearest }
    }

    fn get(&self, id: AssetId<Image>) -> Option<&Image> {
        self.assets.as_ref()?.get(id)
    }
}

fn sampled_format(image: &Image) -> TextureFormat {
    let viewed = image.texture_view_descriptor.as_ref().and_then(|view| view.format);
    viewed.unwrap_or(image.texture_descriptor.format)
}

fn is_target(image: &Image) -> bool {
    image.texture_descriptor.usage.contains(TextureUsages::RENDER_ATTACHMENT)
}

/// `None` if only the GPU can give them.
fn pixels(image: &Image, is_raw: bool) -> Option<Result<gs::Image, String>> {
    let (UVec2 { x: width, y: height }, format) = (image.size(), image.texture_descriptor.format);
    let data = image.data.as_ref().filter(|_| !is_target(image))?;
    let bytes = match format {
        TextureFormat::Rgba8UnormSrgb | TextureFormat::Rgba8Unorm
            if is_raw || sampled_format(image).is_srgb() =>
        {
            data.get(..width as usize * height as usize * 4).unwrap_or_default().to_vec()
        }
        _ if image.is_compressed() => return None,
        _ => {
            let bytes = |color: Color| match is_raw {
                true => color.to_linear().to_u8_array(),
                false => color.to_srgba().to_u8_array(),
            };
            let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let all = places.map(|(x, y)| image.get_color_at(x, y).map(bytes).ok());
            all.collect::<Option<Vec<_>>>()?.into_flattened()
        }
    };
    Some(gs::Image::new(width, height, bytes).map_err(|error| error.to_string()))
}

/// Follows the images that are in use as they arrive, change and go. Whatever uses one is mirrored
/// again, and so has it read.
pub(super) fn refresh(
    mut mirror: ResMut<Mirror>,
    mut notes: ResMut<Notes>,
    images: Images,
    mut events: MessageReader<AssetEvent<Image>>,
    mut layouts: MessageReader<AssetEvent<TextureAtlasLayout>>,
) {
    notes.assets.extend(layouts.read().filter_map(changed_asset).map(AssetId::untyped));
    for (Errand { image: id, content, .. }, pixels) in images.errands.answers() {
        for Stage { images: copies, scene, .. } in mirror.stages() {
            let Some(copied) = copies.get_mut(&(id, content)) else { continue };
            // A camera may have drawn something else by now.
            copied.is_fresh &= pixels.is_err() || !images.get(id).is_some_and(is_target);
            copied.put(scene, id, pixels.clone());
            // A target answers on every frame, which must not cost a search of all the entities.
            match copied.waiting.take() {
                Some(users) => notes.touched.extend(users),
                None => _ = notes.assets.insert(id.untyped()),
            }
        }
    }
    for id in events.read().filter_map(changed_asset) {
        let is_gone = images.get(id).is_none();
        if is_gone {
            images.errands.cancel(id);
        }
        for Stage { images: copies, scene, .. } in mirror.stages() {
            for key in [(id, Content::Colors), (id, Content::Data)] {
                let Some(copied) = copies.get_mut(&key) else { continue };
                copied.is_fresh = false;
                notes.assets.insert(id.untyped());
                if is_gone && let Some(handle) = copies.remove(&key).and_then(|it| it.handle) {
                    scene.remove(handle);
                }
            }
        }
    }
}
