//! Art as flat panels in the world, for the mesh renderer: all of it in perspective, and under the
//! other cameras the sprites that have a material. Panels are lit before they are blended, so art
//! with a blend mode has none.

use gloaming_scene::{
    Art as Picture, Bounds, Bounds3, Color, Filter, Handle, Image, Material, MeshMaterial,
    Projection, Sprite, Stance, Stand, TileLayer,
    glam::{Affine2, Vec2, Vec3, vec2, vec3},
    world::{Form, Solid, World, rank_of_pair, sort_by_rank},
};

use super::{Art, Piece, facets::Facet, orient, reliefs::Reliefs, sprite_shape};
use crate::{mesh::Lens, view::View};

/// In perspective, a layer ends where its tiles would be this many pixels wide.
const SMALLEST_TILE: f32 = 3.0;
/// Nor are sprites looked for further under the ground, or from the eye, than these.
pub(super) const LOWEST: f32 = -512.0;
pub(super) const FURTHEST: f32 = 1e7;
/// A sprite repeats this many times each way from the camera's target.
const REPEATS: i32 = 48;
/// The share of its distance by which art is put before earlier art in the same plane.
const STEP: f32 = 5e-5;
/// The share by which the ground is put behind whatever lies on it.
const GROUND_LAG: f32 = 5e-4;

/// All that panels must share to be drawn together.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PanelLook {
    pub image: Option<Handle<Image>>,
    pub window_map: Option<Handle<Image>>,
    pub coat: Option<Handle<MeshMaterial>>,
    pub material: Material,
    pub filter: Filter,
}

/// A parallelogram of art, measured from the ground at the view's centre.
#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub look: PanelLook,
    pub corner: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub normal: Vec3,
    /// Maps its own unit square to pixels of its image. What is outside `region` is not drawn.
    pub pixels: Affine2,
    pub region: Bounds,
    pub tint: Color,
    /// The windows' colour, with how brightly they are lit as its alpha.
    pub windows: Color,
    pub mask: u32,
    pub lit: bool,
    pub owner: u16,
    /// 0 unless it is upright.
    pub thickness: f32,
    /// Whether it is painted in order, before all else.
    pub on_ground: bool,
    /// The share of its distance that is added to its depth.
    pub lag: f32,
}

/// A picture in its place, to cut panels from.
#[derive(Clone, Copy)]
struct Sheet {
    /// What its panels share.
    panel: Panel,
    position: Vec3,
    /// Maps the image's unit square, from its bottom left, to the picture round `position`.
    drawn: Affine2,
}

impl Sheet {
    /// Maps the unit square of a part of the picture to the image's pixels.
    fn pixels(&self, part: Affine2) -> Affine2 {
        let Bounds { min, max } = self.panel.region;
        let size = max - min;
        let in_image = Affine2::from_cols(size * Vec2::X, size * Vec2::NEG_Y, vec2(min.x, max.y));
        in_image * self.drawn.inverse() * part
    }
}

struct Cutting<'a> {
    world: &'a World<'a>,
    view: &'a View,
    lens: Lens,
    panels: &'a mut Vec<Panel>,
}

impl Art {
    /// Fills [`Self::panels`]. With `hosted`, the colours will be those of the host's picture.
    pub fn cut_panels(&mut self, world: &World<'_>, view: &View, hosted: bool) {
        self.panels.clear();
        let mut cutting = Cutting { world, view, lens: Lens::new(view), panels: &mut self.panels };
        if hosted && view.camera.is_perspective() {
            cutting.add_endless_ground();
        }
        let (mut layers, mut alike, mut last) = (0.0, 0.0, None);
        for &((stage, depth, ..), piece) in &self.panel_pieces {
            match piece {
                Piece::Layer(handle) => {
                    layers += 1.0;
                    cutting.add_layer(handle, -layers * STEP);
                }
                Piece::Sprite(handle) => {
                    let is_level = last.replace((stage, depth)) == Some((stage, depth));
                    alike = if is_level { (alike + 1.0) % 32.0 } else { 1.0 };
                    cutting.add_sprite(&mut self.reliefs, handle, -(layers + alike) * STEP);
                }
            }
        }
    }
}

impl Cutting<'_> {
    /// Its `drawn` is left for the caller. It gives the size of the frame too.
    fn sheet(&self, art: &Picture, position: Vec3) -> Option<(Sheet, Vec2)> {
        let scene = self.world.scene();
        let (image, region) = art.frame(scene.time);
        let region = match image {
            Some(image) => {
                let image = scene.get(image)?;
                let region = Some(region.unwrap_or(image.whole())).filter(|it| it.fits(image))?;
                Bounds {
                    min: region.corner.as_vec2(),
                    max: (region.corner + region.size).as_vec2(),
                }
            }
            None => Bounds { min: Vec2::ZERO, max: Vec2::ONE },
        };
        let panel = Panel {
            look: PanelLook {
                image,
                material: art.material,
                filter: art.filter,
                ..Default::default()
            },
            corner: Vec3::ZERO,
            right: Vec3::X,
            up: Vec3::Y,
            normal: Vec3::Z,
            pixels: Affine2::IDENTITY,
            region,
            tint: Color::WHITE,
            windows: Color::TRANSPARENT,
            mask: u32::MAX,
            lit: true,
            owner: 0,
            thickness: 0.0,
            on_ground: false,
            lag: 0.0,
        };
        let position = position - self.lens.origin;
        Some((Sheet { panel, position, drawn: Affine2::IDENTITY }, region.size()))
    }

    /// Adds the part of a sheet that is drawn in a parallelogram of the picture. `rise` gives the
    /// height of a point there, and must be a plane.
    fn cut(&mut self, sheet: &Sheet, part: Affine2, normal: Vec3, rise: impl Fn(Vec2) -> f32) {
        let projection = self.view.camera.projection;
        let place = |unit: Vec2| {
            let (at, z) = (part.transform_point2(unit), rise(part.transform_point2(unit)));
            projection
                .ground_from_picture(at - projection.picture_from_world(Vec3::Z * z))
                .extend(z)
        };
        let [corner, right, up] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(place);
        let (right, up, corner) = (right - corner, up - corner, corner + sheet.position);
        let pixels = sheet.pixels(part);
        let on_ground = self.lens.is_perspective() && [corner.z, right.z, up.z] == [0.0; 3];
        let panel = Panel {
            corner,
            right,
            up,
            normal,
            pixels,
            thickness: if normal.z == 0.0 { sheet.panel.thickness.max(0.02) } else { 0.0 },
            on_ground,
            lag: if on_ground { GROUND_LAG } else { sheet.panel.lag },
            ..sheet.panel
        };
        self.panels.extend((pixels.is_finite() && sheet.panel.tint.a > 0.0).then_some(panel));
    }

    /// Where the host's picture shows none of the scene's art, it is taken for the ground.
    fn add_endless_ground(&mut self) {
        let Some((mut sheet, _)) = self.sheet(&Picture::default(), self.lens.origin) else {
            return;
        };
        let reach = 64.0 * self.lens.eye.truncate().length();
        sheet.drawn =
            Affine2::from_cols(Vec2::X * 2.0 * reach, Vec2::Y * 2.0 * reach, Vec2::splat(-reach));
        self.cut(&sheet, sheet.drawn, Vec3::Z, |_| 0.0);
    }

    fn add_sprite(
        &mut self,
        reliefs: &mut Reliefs,
        handle: Handle<Sprite>,
        lag: f32,
    ) -> Option<()> {
        let (world, camera) = (self.world, &self.view.camera);
        let (sprite, projection) =
            (world.sprite(handle).filter(|it| it.blend.is_normal())?, camera.projection);
        let position = sprite.position + sprite.parallax.shift(camera);
        let dress = |(mut sheet, size): (Sheet, Vec2), outside: Vec2| {
            let (corner, right, up) = sprite_shape(sprite, outside);
            let larger = size / outside;
            let corner = corner + right * (1.0 - larger.x) / 2.0;
            sheet.drawn = Affine2::from_cols(right * larger.x, up * larger.y, corner);
            sheet.panel = Panel {
                look: PanelLook { coat: sprite.material, ..sheet.panel.look },
                tint: sprite.color.alpha(sprite.color.a * (1.0 - sprite.dissolve.amount)),
                mask: sprite.mask,
                lit: sprite.lit,
                owner: world.sprite_owner(handle).unwrap_or(0),
                thickness: sprite.thickness,
                lag,
                ..sheet.panel
            };
            sheet
        };
        let (outside, size) = self.sheet(&sprite.art, position)?;
        let mut sheet = dress((outside, size), size);
        let reach = sheet.drawn.x_axis.length()
            + 2.0 * sheet.drawn.y_axis.length()
            + sheet.drawn.translation.length();
        if !(sprite.repeat.any()
            || self.lens.frustum.touches(Bounds3::of([sheet.position]).grown(reach)))
        {
            return None;
        }
        let (mut open, stretch) = (0.0, sprite.scale.y.abs());
        let relief = match &sprite.building {
            _ if !camera.is_perspective() => None,
            None => reliefs.of_sprite(world, handle, sprite, projection),
            Some(blueprint) => {
                open = world.openness(handle);
                let inside = blueprint.interior.as_ref().filter(|_| open > 0.0);
                if let Some(inside) = inside.and_then(|it| self.sheet(&it.art, position)) {
                    let relief =
                        reliefs.of_building(blueprint, inside.1.as_uvec2(), true, projection)?;
                    self.drape(&dress(inside, size), &relief.facets, stretch, 0.0);
                    sheet.panel.lag -= STEP;
                }
                let glow = blueprint.window_color.a * world.daylight().windows_of(handle);
                sheet.panel.look.window_map = blueprint.window_map.filter(|_| sprite.lit);
                sheet.panel.windows = blueprint.window_color.alpha(glow);
                reliefs.of_building(blueprint, size.as_uvec2(), false, projection)
            }
        };
        if let Some(relief) = relief {
            self.drape(&sheet, &relief.facets, stretch, open);
            sheet.panel.tint.a *= 1.0 - open;
            let solids = world.occluders_on(handle).filter_map(|(it, _)| world.solid(it));
            solids.for_each(|solid| self.add_hidden_walls(&sheet, solid));
            return Some(());
        }
        let is_upright = sprite.stance == Stance::Upright && projection != Projection::Side;
        let step = sheet.drawn.x_axis.abs() + sheet.drawn.y_axis.abs();
        let middle = (-projection.picture_from_world(sheet.position) / step).round();
        let copies = |repeats: bool, middle: f32| {
            (-REPEATS..=REPEATS)
                .filter(move |&at| repeats || at == 0)
                .map(move |at| if repeats { middle + at as f32 } else { 0.0 })
        };
        for y in copies(sprite.repeat.y && !is_upright, middle.y) {
            for x in copies(sprite.repeat.x, middle.x) {
                let drawn = Affine2::from_translation(vec2(x, y) * step) * sheet.drawn;
                let normal = if is_upright { Vec3::NEG_Y } else { Vec3::Z };
                self.cut(&Sheet { drawn, ..sheet }, drawn, normal, |at| {
                    if is_upright { at.y } else { 0.0 }
                });
            }
        }
        Some(())
    }

    /// `stretch` multiplies the facets' heights, and those that fade have gone by `faded`.
    fn drape(&mut self, whole: &Sheet, facets: &[Facet], stretch: f32, faded: f32) {
        let (unit, mirror) = (whole.drawn.inverse(), whole.drawn.x_axis.x.signum());
        for facet in facets {
            let mut sheet = *whole;
            sheet.panel.tint.a *= if facet.fades { 1.0 - faded } else { 1.0 };
            sheet.panel.owner *= u16::from(facet.spared);
            let part =
                Affine2::from_scale_angle_translation(facet.unit.size(), 0.0, facet.unit.min);
            let rise = |at| facet.plane.dot(unit.transform_point2(at).extend(1.0)) * stretch;
            self.cut(&sheet, sheet.drawn * part, facet.normal * vec3(mirror, 1.0, 1.0), rise);
        }
    }

    /// A picture shows only the walls that face south. A solid's others wear the same art.
    fn add_hidden_walls(&mut self, sheet: &Sheet, solid: &Solid) {
        // One that stands on the ground goes down for ever.
        let bottom = if solid.bottom.is_finite() { solid.bottom } else { sheet.position.z };
        let height = solid.top - bottom;
        if solid.form != Form::Polygon || !height.is_finite() {
            return;
        }
        let origin = solid.origin - self.lens.origin.truncate();
        let front = (origin + solid.extent.min).extend(bottom) - sheet.position;
        let (width, start) = (solid.extent.size().x, Projection::Oblique.picture_from_world(front));
        for edge in solid.edges.iter().filter(|edge| edge.b.x - edge.a.x < 1e-3) {
            // A short wall takes the front's left end, and a long one stretches it.
            let along = edge.b - edge.a;
            let part =
                Affine2::from_cols(Vec2::X * along.length().min(width), Vec2::Y * height, start);
            self.panels.push(Panel {
                corner: (origin + edge.a).extend(bottom),
                right: along.extend(0.0),
                up: Vec3::Z * height,
                normal: -along.perp().normalize_or_zero().extend(0.0),
                pixels: sheet.pixels(part),
                // Whatever the picture does show comes first.
                lag: GROUND_LAG,
                ..sheet.panel
            });
        }
    }

    fn add_layer(&mut self, handle: Handle<TileLayer>, lag: f32) -> Option<()> {
        let (world, view) = (self.world, self.view);
        let layer = world.scene().get(handle).filter(|it| it.blend.is_normal())?;
        let tileset = world.scene().get(layer.tileset).filter(|it| it.validate().is_ok())?;
        let largest = tileset.tiles.iter().map(|tile| tile.size.length() + tile.offset.length());
        let (largest, z) = (largest.fold(0.0, f32::max), layer.position.z);
        let tallest = largest + layer.tallest_stand(tileset);
        let cell = (layer.grid.corner((2, 2).into()) - layer.grid.corner((0, 0).into())).abs();
        let far = cell.max_element() / 2.0 / (SMALLEST_TILE * self.lens.pixel);
        let far = far.max(2.0 * view.camera.eye.distance(view.camera.target));
        let ground = view.in_world(self.lens.ground(view, (z, z + tallest), far));
        let picture =
            Bounds { min: ground.min - largest, max: ground.max + vec2(largest, tallest) };
        let picture = picture.moved(-layer.position.truncate()).intersection(layer.cell_bounds());
        if picture.is_empty() {
            return None;
        }
        let (first, last) = layer.grid.cells_touching(picture);
        let mut cells: Vec<_> = layer.cells_within(first, last).collect();
        sort_by_rank(&mut cells, |cell| rank_of_pair(layer.grid.paint_key(cell.0)));
        for (at, cell) in cells {
            let Some(tile) = tileset.tiles.get(cell.tile as usize) else { continue };
            let position = layer.position + layer.grid.corner(at).extend(0.0);
            let Some((mut sheet, _)) = self.sheet(&tile.art, position) else { continue };
            let ((start, right, up), stand) = (orient(cell, tile.size), layer.stand_at(at, tile));
            sheet.drawn = Affine2::from_cols(right, up, tile.offset + start);
            let owner = stand.occluder.and_then(|it| world.solid(it)).map_or(0, |it| it.owner());
            let TileLayer { color: tint, mask, lit, thickness, .. } = *layer;
            sheet.panel = Panel { tint, mask, lit, thickness, owner, lag, ..sheet.panel };
            match stand.height > 0.0 {
                true => self.stand(&sheet, &stand),
                false => self.cut(&sheet, sheet.drawn, Vec3::Z, |_| 0.0),
            }
        }
        Some(())
    }

    /// Folds a tile into ground, wall and roof, along each straight part of its foot.
    fn stand(&mut self, sheet: &Sheet, stand: &Stand) {
        let square = Bounds { min: Vec2::ZERO, max: Vec2::ONE }.corners();
        let area = Bounds::of(square.map(|corner| sheet.drawn.transform_point2(corner)));
        let xs = [area.min.x, area.center().x, area.max.x];
        let [left, middle, right] = [0, 1, 2].map(|at| vec2(xs[at], stand.foot[at]));
        let parts: &[_] = if stand.foot == [middle.y; 3] {
            &[(left, right)]
        } else {
            &[(left, middle), (middle, right)]
        };
        for &(a, b) in parts {
            let above = |at: Vec2| at.y - a.y - (at.x - a.x) * (b.y - a.y) / (b.x - a.x);
            let (lowest, highest) = (area.min.y - a.y.max(b.y), area.max.y - a.y.min(b.y));
            let wall = -(b - a).perp().normalize().extend(0.0);
            let ends = [lowest, 0.0, stand.height, highest].map(|end| end.clamp(lowest, highest));
            for (band, pair) in ends.windows(2).enumerate().filter(|(_, pair)| pair[0] < pair[1]) {
                let part =
                    Affine2::from_cols(b - a, Vec2::Y * (pair[1] - pair[0]), a + Vec2::Y * pair[0]);
                let rise = |at| [0.0, above(at), stand.height][band];
                self.cut(sheet, part, if band == 1 { wall } else { Vec3::Z }, rise);
            }
        }
    }
}
