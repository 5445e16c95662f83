//! A level of an LDtk project, read into the same model as a Tiled map.

mod background;
mod entities;
mod fields;
mod file;
mod fit;
mod int_grid;
mod stack;
mod tiles;

use std::rc::Rc;

use glam::{Vec2, vec2};
use gloaming_scene::{Bounds, Color, Grid, Handle, Image, Region};

pub use self::file::Project;
use self::file::{Definitions, LayerKind, Tileset};
use crate::{
    limits,
    problems::hint_among,
    reader::{Link, Spot},
    stage::Stage,
    tiled::{Content, Header, Layer, Map, Orientation, Tiles, upwards},
    tree::Node,
    values::FromNode,
};

/// A level's name, or its place from 0.
pub struct Level(pub String);

impl FromNode for Level {
    fn from_node(node: &Node) -> Result<Self, String> {
        u32::from_node(node)
            .map(|place| place.to_string())
            .or_else(|_| String::from_node(node))
            .map(Self)
    }
}

/// Whether a `.json` file is a project, which the editor also saves under that ending. It writes its
/// version near the start.
pub fn is_project(bytes: &[u8]) -> bool {
    const KEY: &[u8] = b"\"jsonVersion\"";
    bytes.windows(KEY.len()).take(4096).any(|word| word == KEY)
}

/// Reads the level with this name, or the first. Only its images go into the scene. `bytes` are the
/// project's, if they have been read.
pub fn read(
    stage: &mut Stage,
    link: &Link,
    bytes: Option<Vec<u8>>,
    level: Option<&str>,
) -> Option<Map> {
    let reader = stage.reader;
    if !stage.projects.contains_key(&link.path) {
        let project =
            reader.parse(&bytes.or_else(|| reader.bytes(link))?, link, &file::syntax())?;
        stage.projects.insert(link.path.clone(), Rc::new(project));
    }
    let project = stage.projects[&link.path].clone();
    let home = reader.whole(&link.path);
    let found =
        find(&project, level).map_err(|cause| reader.report(link.named_at.unwrap_or(home), cause));
    let (mut level, mut spot) = (found.ok()?, home);
    let separate: file::Level;
    if let Some(path) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none())
    {
        let link = reader.link(home, path);
        separate = reader.tree(&link, &file::syntax())?;
        if separate.layer_instances.is_none() && separate.external_rel_path.is_some() {
            reader.refuse(&link, "it has no layers, but names a file, which could be itself");
        }
        (level, spot) = (&separate, reader.whole(&link.path));
    }
    reader.arrive(spot);
    let size = vec2(level.px_wid as f32, level.px_hei as f32);
    let mut builder = Builder {
        stage,
        defs: &project.defs,
        home,
        spot,
        tiles: Tiles::default(),
        layers: Vec::new(),
    };
    builder.add_background(level);
    level.layer_instances.iter().flatten().rev().for_each(|layer| builder.add_layer(layer));

    let sides = || level.layer_instances.iter().flatten().map(|layer| layer.grid_size);
    let side = f32::from(project.default_grid_size.or_else(|| sides().max()).unwrap_or(1).max(1));
    Some(Map {
        spot,
        orientation: Orientation::Orthogonal,
        grid: Grid::orthogonal(side, side),
        origin: Vec2::ZERO,
        frame: Bounds::of([Vec2::ZERO, upwards(size)]),
        area: (size / side).ceil().element_product() as usize,
        background: level.bg_color.as_ref().and_then(|color| builder.color("the level", color)),
        parallax_origin: upwards(size / 2.0),
        properties: fields::properties(&level.field_instances, home, spot),
        tiles: builder.tiles,
        layers: builder.layers,
    })
}

/// A level by its name, as `World/Level`, by its world's name, by its iid, or by its place.
fn find<'a>(project: &'a Project, wanted: Option<&str>) -> Result<&'a file::Level, String> {
    let in_worlds = project
        .worlds
        .iter()
        .flat_map(|world| world.levels.iter().map(|level| (world.identifier.as_str(), level)));
    let all: Vec<_> = project.levels.iter().map(|level| ("", level)).chain(in_worlds).collect();
    let Some(wanted) = wanted else {
        return all.first().map(|first| first.1).ok_or("the project has no levels".into());
    };
    let path = |(world, level): &(&str, &file::Level)| format!("{world}/{}", level.identifier);
    let answers = |it: &&(&str, &file::Level)| {
        it.1.identifier == wanted || it.1.iid.as_deref() == Some(wanted) || path(it) == wanted
    };
    if let [one, other, ..] = all.iter().filter(answers).collect::<Vec<_>>()[..] {
        let (one, other) = (path(one), path(other));
        return Err(format!("several levels are called {wanted:?}: write {one:?} or {other:?}"));
    }
    let found = (all.iter().find(answers))
        .or_else(|| all.iter().find(|it| !wanted.is_empty() && it.0 == wanted))
        .or_else(|| all.get(wanted.parse::<usize>().ok()?));
    found.map(|found| found.1).ok_or_else(|| {
        let names = all.iter().map(|it| it.1.identifier.as_str()).collect();
        format!("the project has no level {wanted:?}: {}", hint_among(wanted, names))
    })
}

/// A level's tiles and layers, in the making.
struct Builder<'a, 'b> {
    stage: &'a mut Stage<'b>,
    defs: &'a Definitions,
    /// The project's file, which all paths start from.
    home: Spot,
    /// The level's file.
    spot: Spot,
    tiles: Tiles,
    layers: Vec<Layer>,
}

/// A layer, and what all of its parts share.
struct Source<'a> {
    layer: &'a file::Layer,
    kind: &'a LayerKind,
    header: Header,
    /// How much smaller a far layer is drawn.
    scale: f32,
}

impl Source<'_> {
    fn grid(&self) -> Grid {
        let side = f32::from(self.layer.grid_size) * self.scale;
        Grid::orthogonal(side, side)
    }
}

impl<'a> Builder<'a, '_> {
    fn add_layer(&mut self, layer: &file::Layer) {
        let report =
            |this: &Self, cause: &str| this.report(&format!("layer {:?}", layer.identifier), cause);
        let Some(kind) = self.defs.layers.iter().find(|kind| kind.uid == layer.layer_def_uid)
        else {
            return report(self, "the project does not define it");
        };
        if self.stage.reader.spend(limits::ITEM, "this layer").is_none() {
            return;
        }
        if layer.grid_size == 0 {
            return report(self, "its grid size must be above 0");
        }
        let parallax = 1.0 - vec2(kind.parallax_factor_x, kind.parallax_factor_y);
        let scale = if kind.parallax_scaling { parallax.x.clamp(0.01, 2.0) } else { 1.0 };
        let header = Header {
            names: vec![layer.identifier.clone()],
            properties: fields::written(kind.doc.as_deref(), self.home),
            visible: layer.visible.unwrap_or(true),
            offset: upwards(vec2(layer.offset_x as f32, layer.offset_y as f32)) * scale,
            color: Color::WHITE.alpha(layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0)),
            parallax,
            ..Header::root(self.spot)
        };
        let source = Source { layer, kind, header, scale };
        let added = match layer.kind.as_str() {
            "Entities" => self.add_entities(&source),
            "IntGrid" => self.add_int_grid(&source).and_then(|()| self.add_tiles(&source)),
            "Tiles" | "AutoLayer" => self.add_tiles(&source),
            other => Err(format!(
                "its type must be Entities, IntGrid, Tiles or AutoLayer, not {other:?}"
            )),
        };
        added.unwrap_or_else(|cause| report(self, &cause));
        // An empty layer can still be named.
        if self.layers.last().is_none_or(|last| last.header.names != source.header.names) {
            self.layers
                .push(Layer { header: source.header, content: Content::Objects(Vec::new()) });
        }
    }

    fn report(&self, what: &str, cause: &str) {
        self.stage.reader.report(self.spot, format!("{what}: {cause}"));
    }

    fn color(&self, what: &str, text: &str) -> Option<Color> {
        text.parse().map_err(|error| self.report(what, &format!("{error}"))).ok()
    }

    fn tileset(&self, uid: i64) -> Result<&'a Tileset, String> {
        let found = self.defs.tilesets.iter().find(|tileset| tileset.uid == uid);
        found.ok_or_else(|| format!("the project has no tileset {uid}"))
    }

    fn image(&mut self, path: Option<&str>) -> Option<Handle<Image>> {
        let link = self.stage.reader.link(self.home, path.filter(|path| !path.is_empty())?);
        self.stage.stored_image(&link)
    }

    fn check_fit(
        &self,
        region: Region,
        image: Handle<Image>,
        tileset: &Tileset,
    ) -> Result<(), String> {
        match self.stage.scene.get(image).filter(|image| !region.fits(image)).map(Image::size) {
            Some(size) => Err(format!(
                "the tile at {}, {} of tileset {:?} is not within its {}×{} image",
                region.corner.x, region.corner.y, tileset.identifier, size.x, size.y
            )),
            None => Ok(()),
        }
    }
}
