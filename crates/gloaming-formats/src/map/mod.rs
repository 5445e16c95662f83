//! Puts a map into a scene: its art, what blocks light, how its tiles stand, and its lamps.

mod blocking;
mod cover;
mod drape;
mod lamp_places;
mod lamps;
mod objects;
mod open;
mod plan;
mod runs;
mod settings;
mod silhouettes;
mod site;
mod tiles;

use glam::Vec2;
use gloaming_scene::{
    Bounds, Handle, Occluder, Projection, Sprite, Stance, Stand, Tile, TileLayer, Tileset,
};

use self::{
    cover::Footprints,
    drape::Sheet,
    lamps::Lamp,
    plan::Plan,
    site::{MAX_ITEMS, Site},
};
pub use self::{
    open::open,
    settings::{MapOptions, Role, Settings},
};
use crate::{
    limits,
    reader::Reader,
    stage::Stage,
    tiled::{Cells, Content, Layer, Map, Orientation, Part},
};

/// The most layers in a map, without its groups.
const MAX_LAYERS: usize = 16_384;

/// The camera that a map asks for.
pub fn projection(map: &Map, reader: &Reader) -> Projection {
    map.keys(reader).get("projection").unwrap_or(match map.orientation {
        Orientation::Isometric | Orientation::Staggered => Projection::Isometric,
        Orientation::Orthogonal | Orientation::Hexagonal | Orientation::Oblique => {
            Projection::Oblique
        }
    })
}

/// Adds a map, and gives the part of the picture that frames it. `settings.order` moves on past
/// its layers.
pub fn place(mut map: Map, settings: &mut Settings, stage: &mut Stage) -> Bounds {
    let reader = stage.reader;
    if map.layers.len() > MAX_LAYERS {
        reader.stop::<()>(map.spot, format!("the map has more than {MAX_LAYERS} layers"));
    }
    if reader.is_stopped() {
        return Bounds::EMPTY;
    }
    settings.check(&map, reader);
    set_stands(&mut map, stage);
    claim_normals(&mut map, settings, stage);

    let site = Site::new(&map, settings);
    site.check(reader, "map", settings.substance.validate());
    let plans = plan::plan_layers(&site, reader);
    let (mut lamps, mut props) = (Vec::new(), Vec::new());
    for (layer, plan) in map.layers.iter().zip(&plans) {
        add_all_but_tiles(&site, layer, plan, &mut lamps, &mut props, stage);
    }
    lamps.extend(settings.lights.iter().copied().map(Lamp::plain));
    if !site.has_room(reader, lamps.len(), "lights") {
        return Bounds::EMPTY;
    }

    let mut grids = Vec::new();
    for (layer, plan) in std::mem::take(&mut map.layers).into_iter().zip(&plans) {
        if let Content::Tiles(cells) = layer.content
            && layer.header.part != Part::Marks
        {
            grids.push((layer.header.name().to_owned(), *cells, plan));
        }
    }
    let site = Site::new(&map, settings);
    if settings.projection.shows_height() && reader.is_sound() {
        stand_up(&site, &mut grids, props, stage);
    }
    let layers = add_tiles(&site, grids, stage);
    if stage.scene.count::<Occluder>() > 0 {
        silhouettes::mark(&layers, &map.tiles.drawn, stage.scene);
    }
    if !reader.is_stopped() {
        lamps::add(&site, lamps, &layers, stage);
    }
    let frame = map.frame.moved(site.picture_origin());
    settings.order = settings.order.saturating_add(plans.len() as i32);
    frame
}

/// Says how tiles stand where their size alone would not.
fn set_stands(map: &mut Map, stage: &Stage) {
    let (cell, is_square) = (map.grid.cell_size, map.has_rectangles());
    for index in 0..map.tiles.drawn.len() {
        let markup = map.tiles.markup(index as u32);
        let asked = markup.and_then(|markup| settings::read_stance(&markup.keys(stage.reader)));
        let tile = &mut map.tiles.drawn[index];
        // A diamond floor's image is often taller than the grid, for its thickness or a few blades.
        let is_low = || {
            let top =
                tiles::Pixels::of(&tile.art, stage.scene).map_or(1.0, |art| art.solid_part().max.y);
            tile.offset.y + top * tile.size.y <= 1.25 * cell.y
        };
        tile.stand = match asked {
            Some(Role::Upright) => Some(Stand::upright(if is_square { 0.0 } else { cell.y / 2.0 })),
            Some(Role::Flat) => Some(Stand::FLAT),
            _ => (!is_square && tile.size.y > cell.y && is_low()).then_some(Stand::FLAT),
        };
    }
}

/// A tile that fits its cell may go on in the next one, so its sides are no outline.
fn claim_normals(map: &mut Map, settings: &Settings, stage: &mut Stage) {
    let is_square = map.has_rectangles();
    let by_default = settings.normal_map.clone().map(|recipe| stage.auto_normals(recipe));
    for Tile { art, size, .. } in map.tiles.drawn.iter_mut().filter(|it| it.art.image.is_some()) {
        art.material.normal_map = art.material.normal_map.or(by_default);
        let is_piece = size.y <= map.grid.cell_size.y || !is_square;
        stage.claim_normals(art, |recipe| recipe.open_edges |= is_piece);
    }
}

fn add_all_but_tiles(
    site: &Site,
    layer: &Layer,
    plan: &Plan,
    lamps: &mut Vec<Lamp>,
    props: &mut Vec<Handle<Sprite>>,
    stage: &mut Stage,
) {
    let reader = stage.reader;
    reader.arrive(layer.header.spot);
    match &layer.content {
        _ if reader.is_stopped() => {}
        // Cells may name the tiles of a tileset that could not be read.
        Content::Tiles(_) if !site.map.tiles.is_whole() => {}
        Content::Tiles(cells) => {
            blocking::add_cells(site, layer, cells, plan, stage);
            if site.has_room(stage.reader, lamps.len(), "lights") {
                lamps.extend(lamps::of_cells(site, layer, cells, plan, stage));
            }
        }
        Content::Objects(objects) => {
            for object in objects.iter().take_while(|_| !reader.is_stopped()) {
                props.extend(objects::add(site, object, plan, stage));
                lamps.extend(lamps::of_object(site, object, plan, stage));
            }
        }
        &Content::Image { image: Some(image), repeat } => {
            objects::add_image(site, &layer.header, image, repeat, plan, stage);
        }
        Content::Image { .. } => {}
    }
}

/// A tile layer's name, tiles and plan.
type Grid<'a> = (String, Cells, &'a Plan);

/// Stands tiles, and the small tile objects in `props`, on the occluders that they cover.
fn stand_up(site: &Site, grids: &mut [Grid], mut props: Vec<Handle<Sprite>>, stage: &mut Stage) {
    let upright = grids.iter().filter(|grid| grid.2.stance == Some(Role::Upright));
    let stands = limits::times(upright.map(|grid| grid.1.count).sum(), limits::STAND);
    if stage.reader.afford(stands, "so many standing tiles").is_none() {
        return;
    }
    let (world, projection) = (stage.scene.world(), site.settings.projection);
    let footprints = Footprints { world: &world, projection };
    let (mut sheets, mut ground) = (Vec::new(), None);
    for (_, Cells { layer, used, .. }, plan) in grids.iter_mut().filter(|grid| grid.2.covers()) {
        let origin = site.picture_origin() + site.map.origin + plan.offset;
        match (plan.stance, *used) {
            (_, None) => {}
            (Some(Role::Flat), _) => ground = ground.or(Some(&*layer)),
            (stance, Some(used)) => {
                sheets.push(Sheet { layer, origin, used, upright: stance.is_some() })
            }
        }
    }
    let side = |sheet: &Sheet| sheet.layer.grid.cell_size.y.to_bits();
    sheets.sort_by_key(side);
    for sheets in sheets.chunk_by_mut(|one, other| side(one) == side(other)) {
        let ground = ground.filter(|ground| ground.grid == sheets[0].layer.grid);
        drape::drape(sheets, ground, &site.map.tiles.drawn, &footprints, stage.reader);
    }
    props.retain(|&prop| {
        stage.scene.get(prop).is_some_and(|sprite| {
            let area = tiles::span(sprite.picture_from_unit(Vec2::ZERO));
            footprints
                .wall_under(area.moved(projection.picture_from_world(sprite.position)))
                .is_some()
        })
    });
    drop(world);
    props
        .into_iter()
        .for_each(|prop| stage.scene.edit(prop, |sprite| sprite.stance = Stance::Upright));
}

fn add_tiles(site: &Site, grids: Vec<Grid>, stage: &mut Stage) -> Vec<Handle<TileLayer>> {
    let tileset = Tileset { tiles: site.map.tiles.drawn.clone() };
    site.check(stage.reader, "a tileset", tileset.validate());
    let tileset = stage.add("", tileset);
    let add = |(name, Cells { mut layer, .. }, plan): Grid| {
        let look = &plan.look;
        (layer.tileset, layer.position) =
            (tileset, site.ground(site.map.origin + plan.offset).extend(0.0));
        (layer.color, layer.order, layer.sorting, layer.parallax) =
            (look.color, look.order, look.sorting, look.parallax);
        (layer.mask, layer.lit, layer.visible, layer.thickness) =
            (look.mask, look.lit, look.visible, look.thickness);
        (layer.shadow, layer.blend) = (look.shadow, look.blend);
        layer.stand = (plan.stance == Some(Role::Flat) || !site.settings.projection.shows_height())
            .then_some(Stand::FLAT);
        site.check(stage.reader, &format!("layer {name:?}"), layer.validate());
        stage.add(&name, layer)
    };
    grids.into_iter().map(add).collect()
}
