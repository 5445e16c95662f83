//! The images and materials that a frame's art uses, each written once.

use gloaming_scene::{Art, Filter, Handle, Image, Material, NormalY, Region, Scene, glam::UVec2};
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Slot};
use crate::{features::Features, resources::Record};

const NO_IMAGE: u32 = u32::MAX;

/// The image, the normal map, the specular map and the emissive map, padded to a quad's length.
pub(super) type LookRecords = [Record; 5];

/// An image with a material.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub address: u32,
    pub features: Features,
    image: Option<Slot>,
}

/// What a piece of art shows on this frame.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub look: Look,
    pub region: Region,
    pub smooth: bool,
}

impl Shown {
    pub fn is_opaque(&self) -> bool {
        self.look.image.is_none_or(|image| image.opaque)
    }

    pub fn is_translucent(&self) -> bool {
        self.look.image.is_some_and(|image| image.translucent || self.smooth && !image.opaque)
    }

    pub fn image_size(&self) -> UVec2 {
        self.look.image.map_or(UVec2::ONE, |image| image.size)
    }

    /// How it is sampled, and which maps it has.
    pub fn sampling(&self) -> Features {
        let filter = if self.smooth { Features::LINEAR } else { Features::NEAREST };
        let maps = self.look.features - Features::SPLIT_IMAGES;
        filter.when(self.look.image.is_some() || !maps.is_empty()) | maps
    }
}

type Key = ([Option<Handle<Image>>; 4], [u32; 4]);

#[derive(Default)]
pub(super) struct Looks {
    pub records: Vec<LookRecords>,
    known: FxHashMap<Key, Option<Look>>,
    last: Option<(Option<Handle<Image>>, Material, Option<Look>)>,
}

impl Looks {
    pub fn clear(&mut self) {
        self.records.clear();
        self.known.clear();
        self.last = None;
    }

    /// Art whose image is gone, or whose region is not within it, shows nothing.
    #[inline]
    pub fn show(&mut self, scene: &Scene, atlas: &mut Atlas, art: &Art) -> Option<Shown> {
        let (image, region) = art.frame(scene.time);
        if !self.last.as_ref().is_some_and(|last| last.0 == image && last.1 == art.material) {
            self.last = Some((image, art.material, self.find(scene, atlas, image, &art.material)));
        }
        let look = self.last.as_ref()?.2.as_ref()?;
        let region = match (&look.image, region) {
            (Some(slot), Some(region)) => region.lies_within(slot.size).then_some(region)?,
            (slot, _) => {
                Region { corner: UVec2::ZERO, size: slot.map_or(UVec2::ONE, |slot| slot.size) }
            }
        };
        Some(Shown { look: *look, region, smooth: art.filter == Filter::Linear })
    }

    /// Which of the quads, whose records are uploaded after these, has an address.
    pub fn quad_at(&self, address: u32) -> usize {
        address as usize / 5 - self.records.len()
    }

    /// Gives their number, which is never 0, because a look comes before them.
    pub fn add_extras(&mut self, extras: LookRecords) -> u32 {
        self.records.push(extras);
        self.records.len() as u32 - 1
    }

    fn find(
        &mut self,
        scene: &Scene,
        atlas: &mut Atlas,
        image: Option<Handle<Image>>,
        material: &Material,
    ) -> Option<Look> {
        let Material {
            normal_map,
            specular_map,
            emissive_map,
            normal_y,
            normal_strength,
            specular,
            shininess,
            painterly,
        } = *material;
        let switches = normal_y as u32 | u32::from(painterly) << 1;
        let numbers =
            [normal_strength.to_bits(), specular.to_bits(), shininess.to_bits(), switches];
        let key = ([image, normal_map, specular_map, emissive_map], numbers);
        *self.known.entry(key).or_insert_with(|| {
            let slots = key.0.map(|image| atlas.place(scene, image?));
            (image.is_some() == slots[0].is_some())
                .then(|| write(&mut self.records, slots, material))
        })
    }
}

/// An image that covers art of `art_size`, with 16 bits of settings.
pub(super) fn map_record(slot: Option<Slot>, art_size: UVec2, settings: u32) -> Record {
    let [corner, page] = slot.map_or([NO_IMAGE, 0], |slot| slot.words());
    let scale = slot.map_or(art_size, |slot| slot.size).as_vec2() / art_size.as_vec2();
    [corner, page | settings << 16, scale.x.to_bits(), scale.y.to_bits()]
}

fn write(records: &mut Vec<LookRecords>, slots: [Option<Slot>; 4], material: &Material) -> Look {
    let [image, normals, specular_map, emissive] = slots;
    let art_size = image.map_or(UVec2::ONE, |image| image.size);
    let record = |slot, settings| map_record(slot, art_size, settings);
    let specular =
        if specular_map.is_some() && material.specular == 0.0 { 1.0 } else { material.specular };
    let shininess = ((material.shininess.log2() - 1.0) * 2.0).round() as u32;
    let green_down = u32::from(material.normal_y == NormalY::Down);
    let address = (records.len() * size_of::<LookRecords>() / size_of::<Record>()) as u32;
    records.push([
        record(image, 0),
        record(normals, (material.normal_strength * 4096.0) as u32 | green_down << 15),
        record(
            specular_map,
            (specular * 255.0).round() as u32
                | shininess << 8
                | u32::from(material.painterly) << 15,
        ),
        record(emissive, 0),
        Record::default(),
    ]);
    let features = Features::NORMALS.when(normals.is_some())
        | Features::SPECULAR.when(specular > 0.0)
        | Features::PAINTERLY.when(material.painterly)
        | Features::EMISSIVE.when(emissive.is_some())
        | Features::SPLIT_IMAGES.when(slots.iter().flatten().any(Slot::is_split));
    Look { address, features, image }
}
