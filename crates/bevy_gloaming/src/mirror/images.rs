//! The scene's copies of Bevy's images.

use bevy::{
    ecs::system::SystemParam,
    image::{ImageFilterMode, ImageSampler},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureFormat, TextureUsages},
};
use gloaming_scene as gs;

use super::{
    Mirror, Stage,
    changes::{Notes, changed_asset},
};

pub(super) fn plugin(app: &mut App) {
    let sampler =
        app.get_added_plugins::<ImagePlugin>().first().map(|it| it.default_sampler.mag_filter);
    app.insert_resource(DefaultFilter(sampler.unwrap_or(ImageFilterMode::Linear)));
    app.add_message::<AssetEvent<Image>>().add_message::<AssetEvent<TextureAtlasLayout>>();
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

/// Each image that has been asked for. It has no copy while it is not loaded or cannot be read.
pub(super) type Copies = HashMap<(AssetId<Image>, Content), Option<gs::Handle<gs::Image>>>;

#[derive(SystemParam)]
pub(super) struct Images<'w> {
    assets: Option<Res<'w, Assets<Image>>>,
    default_filter: Res<'w, DefaultFilter>,
}

impl Images<'_> {
    pub fn copy(
        &self,
        stage: &mut Stage,
        image: Option<&Handle<Image>>,
        content: Content,
    ) -> Option<gs::Handle<gs::Image>> {
        let id = image?.id();
        let add = || Some(stage.scene.add(self.read(id, content)?));
        *stage.images.entry((id, content)).or_insert_with(add)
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

    fn read(&self, id: AssetId<Image>, content: Content) -> Option<gs::Image> {
        let copy = pixels(self.get(id)?, content);
        copy.inspect_err(|cause| warn!("lighting cannot use the image {id}: {cause}")).ok()
    }
}

fn pixels(image: &Image, content: Content) -> Result<gs::Image, String> {
    let (UVec2 { x: width, y: height }, format) = (image.size(), image.texture_descriptor.format);
    let is_target = image.texture_descriptor.usage.contains(TextureUsages::RENDER_ATTACHMENT);
    let data = image.data.as_ref().filter(|_| {
        !is_target && image.asset_usage.contains(bevy::asset::RenderAssetUsages::MAIN_WORLD)
    });
    let data =
        data.ok_or("its pixels are only on the GPU. It needs `RenderAssetUsages::MAIN_WORLD`")?;
    let is_raw = content == Content::Data && !format.is_srgb();
    let bytes = match format {
        TextureFormat::Rgba8UnormSrgb | TextureFormat::Rgba8Unorm if is_raw || format.is_srgb() => {
            data.get(..width as usize * height as usize * 4).unwrap_or_default().to_vec()
        }
        _ => {
            let bytes = |color: Color| match is_raw {
                true => color.to_linear().to_u8_array(),
                false => color.to_srgba().to_u8_array(),
            };
            let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let all: Result<Vec<_>, _> =
                places.map(|(x, y)| image.get_color_at(x, y).map(bytes)).collect();
            all.map_err(|error| error.to_string())?.into_flattened()
        }
    };
    gs::Image::new(width, height, bytes).map_err(|error| error.to_string())
}

/// Follows the images that are in use as they arrive, change and go.
pub(super) fn refresh(
    mut mirror: ResMut<Mirror>,
    mut notes: ResMut<Notes>,
    images: Images,
    mut events: MessageReader<AssetEvent<Image>>,
    mut layouts: MessageReader<AssetEvent<TextureAtlasLayout>>,
) {
    notes.assets.extend(layouts.read().filter_map(changed_asset).map(AssetId::untyped));
    for id in events.read().filter_map(changed_asset) {
        for stage in mirror.stages() {
            for content in [Content::Colors, Content::Data] {
                let Some(copy) = stage.images.remove(&(id, content)) else { continue };
                notes.assets.insert(id.untyped());
                let Some(copy) = copy else { continue };
                match images.read(id, content) {
                    // The same handle keeps its room in the atlas.
                    Some(image) => {
                        stage.scene.edit(copy, |copy| *copy = image);
                        stage.images.insert((id, content), Some(copy));
                    }
                    None => drop(stage.scene.remove(copy)),
                }
            }
        }
    }
}
