//! The map that is being painted, and the art that it belongs to.

use std::path::PathBuf;

use glam::{UVec2, Vec3};
use gloaming_bake::{decode_normal, encode_normal};
use gloaming_scene::{Art, Image};

use crate::{document::Address, work::Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    Normals,
    Windows,
}

impl MapKind {
    pub fn key(self) -> &'static str {
        if self == Self::Normals { "normal_map" } else { "window_map" }
    }

    /// What changes nothing.
    pub fn blank(self) -> [u8; 4] {
        if self == Self::Normals { encode_normal(Vec3::Z) } else { [0, 0, 0, 255] }
    }
}

pub struct Sheet {
    pub kind: MapKind,
    /// The table that names the art and its maps.
    pub table: Address,
    pub art: Image,
    pub art_file: PathBuf,
    pub is_green_down: bool,
}

impl Sheet {
    /// That of the selection, if it has an image.
    pub fn of(work: &Work, kind: MapKind) -> Option<Self> {
        let subject = if kind == MapKind::Normals { work.subject() } else { work.building() }?;
        let interior = subject.table("interior");
        let is_inside =
            kind == MapKind::Normals && work.selection.iter().any(|it| it.is_in(&interior));
        let table = if is_inside { interior } else { subject };
        let art_file = work.document.file(&table, "image")?;
        let is_green_down = work.markup().get(&table).text("normal_y") == Some("down");
        Some(Self { kind, art: work.document.image(&art_file)?, art_file, is_green_down, table })
    }

    /// The art as the scene has it.
    pub fn in_scene<'a>(&self, work: &'a Work) -> Option<&'a Art> {
        let sprite = work.preview.sprite(&work.subject()?)?;
        let interior = sprite.building.as_ref().and_then(|it| it.interior.as_ref());
        Some(interior.filter(|_| self.table.kind() == "interior").map_or(&sprite.art, |it| &it.art))
    }

    /// The map, from its file or as it was generated on loading.
    pub fn map(&self, work: &Work) -> Option<Image> {
        let from_file = work
            .document
            .file(&self.table, self.kind.key())
            .and_then(|it| work.document.image(&it));
        from_file.or_else(|| {
            let generated =
                self.in_scene(work).filter(|_| self.kind == MapKind::Normals)?.material.normal_map;
            work.preview.scene.get(generated?).cloned()
        })
    }

    /// The map's file. One that is not a PNG of its own is left alone, and a copy is named instead.
    pub fn file(&self, work: &mut Work) -> PathBuf {
        let is_ours = |file: &PathBuf| {
            let is_png = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
            is_png && *file != self.art_file && work.document.image(file).is_some()
        };
        work.document.file(&self.table, self.kind.key()).filter(is_ours).unwrap_or_else(|| {
            let size = self.art.size();
            let start = self
                .map(work)
                .unwrap_or_else(|| Image::from_fn(size.x, size.y, |_, _| self.kind.blank()));
            let ending = if self.kind == MapKind::Normals { "_n.png" } else { "_windows.png" };
            let file = work.document.name_for(&self.art_file, ending, false);
            work.document.put_image(&file, start);
            let name = work.document.naming(&file);
            work.document.edit(|markup| markup.set(&self.table, self.kind.key(), name));
            file
        })
    }

    pub fn paint<'a>(&self, work: &'a mut Work) -> &'a mut Image {
        let file = self.file(work);
        work.document.paint(&file, || Image::from_fn(1, 1, |_, _| self.kind.blank()))
    }

    /// The pixel of the art that lies under one of a map's.
    pub fn art_under(&self, at: UVec2, map_size: UVec2) -> [u8; 4] {
        let at = (2 * at + 1) * self.art.size() / (2 * map_size);
        self.art.pixel(at.x, at.y)
    }

    fn either_way(&self, normal: Vec3) -> Vec3 {
        if self.is_green_down { normal.with_y(-normal.y) } else { normal }
    }

    pub fn encode(&self, normal: Vec3) -> [u8; 4] {
        encode_normal(self.either_way(normal))
    }

    pub fn decode(&self, pixel: [u8; 4]) -> Vec3 {
        self.either_way(decode_normal(pixel))
    }
}
