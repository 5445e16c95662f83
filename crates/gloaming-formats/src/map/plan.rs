//! What each layer is for, once names, properties and defaults have had their say.

use glam::Vec2;
use gloaming_scene::{Bounds, Occluder, Parallax, Projection, Sorting, Sprite};

use super::{
    Site,
    settings::{Role, read_own_substance, read_stance},
};
use crate::{
    keys::set_fields,
    reader::Reader,
    tiled::{Cells, Content, Figure, Layer, Part},
};

pub struct Plan {
    /// The picture point that the layer's own are measured from.
    pub offset: Vec2,
    /// Its colour, blend, order, sorting, parallax, mask, thickness and switches.
    pub look: Sprite,
    /// `Upright` or `Flat`, where that is not left to each tile.
    pub stance: Option<Role>,
    /// If all of it blocks light: the classes that do, or none for every class.
    pub blocks: Option<Vec<String>>,
    /// Whether its tiles' collision shapes block light.
    pub tile_shapes: bool,
    pub substance: Occluder,
}

impl Plan {
    /// Whether what is in it with this class blocks light.
    pub fn picks(&self, class: &str) -> bool {
        self.blocks.as_ref().is_some_and(|classes| {
            classes.is_empty() || classes.iter().any(|picked| picked == class)
        })
    }

    pub fn scrolls(&self) -> bool {
        self.look.parallax.factor != Vec2::ONE
    }

    /// Whether its art shows as things of its own, and does not just shade what is under it.
    pub fn covers(&self) -> bool {
        self.look.visible && self.look.blend.is_normal()
    }
}

pub fn plan_layers(site: &Site, reader: &Reader) -> Vec<Plan> {
    let layers = &site.map.layers;
    let mut plans: Vec<_> =
        layers.iter().zip(0..).map(|(layer, index)| plan(site, layer, index, reader)).collect();

    let painted = |layer: &Layer, plan: &Plan| {
        let count = match layer.cells().filter(|_| layer.header.part != Part::Marks) {
            Some(cells) => {
                let share = cells.layer.grid.cell_size / site.map.grid.cell_size;
                cells.count as f64 * f64::from(share.element_product())
            }
            None => layer.objects().iter().filter(|object| object.cell.is_some()).count() as f64,
        };
        Some(count).filter(|&count| count > 0.0 && plan.covers() && !plan.scrolls())
    };
    let lowest =
        layers.iter().zip(&mut plans).find_map(|(layer, plan)| Some((painted(layer, plan)?, plan)));
    if let Some((_, ground)) = lowest.filter(|(count, _)| count * 2.0 > site.map.area as f64) {
        ground.stance.get_or_insert(Role::Flat);
    }

    lay_floors(layers, &mut plans);

    // The editor's order always wins, so what it paints over an overhead layer is overhead too.
    for later in 0..layers.len() {
        let mut overhead = (0..later).filter(|&earlier| {
            plans[earlier].look.sorting == Sorting::Overhead && plans[earlier].look.visible
        });
        if site.map.tiles.is_whole()
            && overhead.any(|earlier| overlap(site, [&layers[earlier], &layers[later]]))
        {
            plans[later].look.sorting = Sorting::Overhead;
        }
    }
    plans
}

/// Where all that blocks light is cells that lay their own tiles, those tiles are the walls. So what
/// is painted beneath them is floor, however well it seems to continue them.
fn lay_floors(layers: &[Layer], plans: &mut [Plan]) {
    let blocking = || (0..layers.len()).filter(|&index| plans[index].blocks.is_some());
    let has_own_tiles =
        |index: usize| layers.get(index + 1).is_some_and(|it| it.header.part == Part::Art);
    let lowest = blocking().next().filter(|_| blocking().all(has_own_tiles)).unwrap_or(0);
    for (_, plan) in layers.iter().zip(&mut plans[..lowest]).filter(|it| it.0.cells().is_some()) {
        plan.stance.get_or_insert(Role::Flat);
    }
}

fn plan(site: &Site, layer: &Layer, index: i32, reader: &Reader) -> Plan {
    let Site { map, settings, .. } = site;
    let (header, keys) = (&layer.header, layer.header.keys(reader));
    let named = |role| settings.picks(role, layer, map);
    let asked = read_stance(&keys);
    let scrolls = header.parallax != Vec2::ONE;
    let mut look = Sprite {
        color: header.color,
        blend: header.blend,
        visible: header.visible,
        order: settings.order.saturating_add(index),
        sorting: match named(Role::Overhead).is_some()
            || asked == Some(Role::Overhead)
            || keys.get("overhead") == Some(true)
        {
            true => Sorting::Overhead,
            false => Sorting::Scenery,
        },
        parallax: Parallax { factor: header.parallax, origin: site.ground(map.parallax_origin) },
        mask: if scrolls && settings.projection == Projection::Side { 0 } else { u32::MAX },
        shadow: !scrolls,
        ..Sprite::default()
    };
    set_fields!(keys, look; thickness, mask, lit, shadow);
    keys.check(look.validate());
    let mut substance = settings.substance.clone();
    read_own_substance(&keys, &mut substance);
    let blocks_by_itself = keys
        .get("occluder")
        .or(keys.get("occluders"))
        .unwrap_or(header.class.eq_ignore_ascii_case("occluder"));
    let mut stances = [Role::Upright, Role::Flat].into_iter();
    Plan {
        offset: header.offset,
        look,
        stance: (!header.blend.is_normal())
            .then_some(Role::Flat)
            .or(stances.find(|&role| named(role).is_some()))
            .or(asked.filter(|&role| role != Role::Overhead))
            .or(scrolls.then_some(Role::Flat)),
        blocks: named(Role::Occluders)
            .map(|classes| classes.into_iter().map(Into::into).collect())
            .or(blocks_by_itself.then(Vec::new))
            .filter(|_| header.part != Part::Art),
        tile_shapes: keys.get("tile_shapes").unwrap_or(
            settings.tile_shapes
                && header.visible
                && header.blend.is_normal()
                && !scrolls
                && keys.get("occluder") != Some(false),
        ),
        substance,
    }
}

/// Whether two layers may paint the same pixel.
fn overlap(site: &Site, [under, over]: [&Layer; 2]) -> bool {
    let (map, reach) = (site.map, super::tiles::reach(&site.map.tiles.drawn));
    let covers = |area: Bounds| match &under.content {
        Content::Tiles(cells) => {
            let area = area.moved(-map.origin - under.header.offset).grown(-0.5);
            super::tiles::drawn_over(&cells.layer, &map.tiles.drawn, reach, area).next().is_some()
        }
        _ => drawn_parts(site, under).any(|part| part.grown(-0.5).touches(area)),
    };
    drawn_parts(site, over).any(covers)
}

/// The rectangle of each thing that a layer draws.
fn drawn_parts<'a>(site: &'a Site, layer: &'a Layer) -> impl Iterator<Item = Bounds> {
    let map = site.map;
    let cells = layer.cells().filter(|_| layer.header.part != Part::Marks);
    let tiles = cells.into_iter().flat_map(|Cells { layer, .. }| {
        layer.cells().map(|(at, cell)| {
            super::tiles::placing(layer.grid, at, cell, &map.tiles.drawn[cell.tile as usize])
        })
    });
    let objects = layer.objects().iter().filter_map(|object| match object.figure {
        Figure::Tile { .. } => super::objects::placing(map, object),
        _ => None,
    });
    let image = matches!(layer.content, Content::Image { .. }).then_some(map.frame.grown(1e6));
    let tiles = tiles.map(|placing| super::tiles::span(placing).moved(map.origin));
    tiles
        .chain(objects.map(super::tiles::span))
        .chain(image)
        .map(|part| part.moved(layer.header.offset))
}
