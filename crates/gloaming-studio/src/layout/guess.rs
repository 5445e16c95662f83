//! A first guess at a building's volumes, from the outline of its image.
//!
//! Columns that stand on one line are a wing. Its eaves are where the outline juts out or the
//! colour changes most, and the outline above them says what kind of roof it has.

use std::ops::Range;

use glam::{Vec3, vec2};
use gloaming_scene::{Bounds, Image, Projection};

use super::site::footprint;
use crate::{
    document::{
        Address,
        values::{Changes, measure, table},
    },
    work::Work,
};

/// Shadows that are painted under a building are no more opaque than this.
const SOLID: u8 = 200;

pub fn replace_volumes(work: &mut Work, building: &Address) {
    let frame =
        work.preview.sprite(building).and_then(|it| it.art.first_frame(&work.preview.scene));
    let projection = work.preview.camera.projection;
    let volumes =
        frame.map(|(image, region)| guess(&image.crop(region), projection)).unwrap_or_default();
    if volumes.is_empty() {
        return work.notice = "The image has no solid outline to guess from.".into();
    }
    work.notice = "Drag the handles until the outlines fit the art.".into();
    work.selection = Vec::from_iter((building.depth() > 0).then(|| building.clone()));
    work.document.edit(|markup| {
        markup.remove(&markup.list(building, "occluder"));
        volumes.into_iter().for_each(|keys| drop(markup.add(building, "occluder", table(keys))));
    });
}

/// The image with its rows counted from the bottom, as a building's picture is.
struct Outline<'a> {
    image: &'a Image,
    /// The solid rows of each column, from the lowest to the highest.
    columns: Vec<Range<u32>>,
}

fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

impl<'a> Outline<'a> {
    fn new(image: &'a Image) -> Self {
        let mut outline = Self { image, columns: Vec::new() };
        let span = |x| {
            let mut solid = (0..image.size().y).filter(|&y| outline.pixel(x, y)[3] >= SOLID);
            solid.next().map_or(0..0, |first| first..solid.next_back().unwrap_or(first) + 1)
        };
        outline.columns = (0..image.size().x).map(span).collect();
        outline
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.image.pixel(x, (self.image.size().y - 1).saturating_sub(y))
    }

    fn over(&self, columns: &Range<u32>) -> impl Iterator<Item = &Range<u32>> {
        self.columns[columns.start as usize..columns.end as usize].iter()
    }

    fn foot(&self, columns: &Range<u32>) -> u32 {
        median(self.over(columns).map(|rows| rows.start))
    }

    fn top(&self, columns: &Range<u32>) -> u32 {
        median(self.over(columns).map(|rows| rows.end))
    }

    /// Runs of columns whose feet are level. Steps and barrels do not part one, and eaves are none.
    fn wings(&self) -> Vec<Range<u32>> {
        let size = self.image.size();
        let (least, slack) = ((size.x / 8).max(3), (size.y / 10).max(2));
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (x, rows) in (0..).zip(&self.columns).filter(|(_, rows)| !rows.is_empty()) {
            match runs.last_mut() {
                Some(run)
                    if run.end == x
                        && self.columns[x as usize - 1].start.abs_diff(rows.start) <= slack =>
                {
                    run.end += 1
                }
                _ => runs.push(x..x + 1),
            }
        }
        runs.retain(|run| run.end - run.start >= least);
        runs.dedup_by(|next, run| {
            let is_one =
                next.start - run.end < least && self.foot(next).abs_diff(self.foot(run)) <= slack;
            is_one.then(|| run.end = next.end).is_some()
        });
        runs
    }

    /// The columns beside a wing that hang over nothing, and the row that they start on.
    fn overhang(&self, wing: &Range<u32>, others: &[Range<u32>]) -> (Range<u32>, Option<u32>) {
        let (foot, top) = (self.foot(wing), self.top(wing));
        let juts = |x: &u32| {
            let start = self.columns[*x as usize].start;
            (foot + (top - foot) / 8..foot + (top - foot) * 3 / 4).contains(&start)
                && !others.iter().any(|it| it.contains(x))
        };
        let left: Vec<_> = (0..wing.start).rev().take_while(juts).collect();
        let right: Vec<_> = (wing.end..self.image.size().x).take_while(juts).collect();
        let columns = wing.start - left.len() as u32..wing.end + right.len() as u32;
        let starts = left.iter().chain(&right).map(|&x| self.columns[x as usize].start);
        (columns, Some(median(starts)).filter(|&row| row > foot))
    }

    /// The row at which the mean colour below differs most from that above.
    fn change_of_color(&self, wing: &Range<u32>) -> u32 {
        let (foot, top) = (self.foot(wing), self.top(wing));
        let row = |y| {
            let solid = wing.clone().map(|x| self.pixel(x, y)).filter(|pixel| pixel[3] >= SOLID);
            solid
                .map(|[r, g, b, _]| glam::Vec4::new(r.into(), g.into(), b.into(), 1.0))
                .sum::<glam::Vec4>()
        };
        let rows: Vec<_> = (foot..top).map(row).collect();
        let mean = |rows: &[glam::Vec4]| -> Vec3 {
            let sum: glam::Vec4 = rows.iter().sum();
            sum.truncate() / sum.w.max(1.0)
        };
        let depth = rows.len() / 5;
        let contrast =
            |&at: &usize| mean(&rows[at - depth..at]).distance(mean(&rows[at..at + depth])) as u32;
        foot + (depth..rows.len() * 2 / 3).max_by_key(contrast).unwrap_or(rows.len() / 2) as u32
    }

    fn volumes(&self, wing: &Range<u32>, wings: &[Range<u32>]) -> [Changes; 2] {
        let (columns, jutting) = self.overhang(wing, wings);
        let eaves = jutting.unwrap_or_else(|| self.change_of_color(wing)) as f32;
        let width = columns.end - columns.start;
        let band = |at: u32| {
            columns.start + width * at / 16..columns.start + (width * (at + 1)).div_ceil(16)
        };
        let skyline: Vec<_> =
            (0..16).map(|at| (self.top(&band(at)) as f32 - eaves).max(2.0)).collect();
        // Each side is measured where it is lower, which leaves out a chimney.
        let [end, quarter, shoulder, middle] =
            [0, 3, 5, 7].map(|at| skyline[at].min(skyline[15 - at]));
        let middle = middle.min(shoulder + 1.5 * (shoulder - quarter).max(0.0) + 1.0);
        let is_level = middle - end <= (0.04 * middle).max(2.0);
        let is_gable = !is_level && middle - shoulder > 0.15 * (middle - end);

        let depth =
            if is_level { 0.9 * middle } else { (end - (quarter - end) / 6.0).max(0.5 * middle) }
                .round();
        let height = if is_gable {
            middle + (middle - shoulder) / 4.0 - depth
        } else {
            middle - depth / 2.0
        };
        let jut =
            (wing.start - columns.start).max(columns.end - wing.end).min(depth as u32 / 6) as f32;
        let foot = self.foot(wing) as f32;
        let wall = (eaves - foot + jut).max(1.0);
        let ground = |columns: &Range<u32>, south: f32, north: f32| {
            Bounds { min: vec2(columns.start as f32, south), max: vec2(columns.end as f32, north) }
                .moved(vec2(self.image.size().x as f32 / -2.0, 0.0))
        };

        let mut walls = footprint(ground(wing, foot, foot + (depth - 2.0 * jut).max(1.0)), 0.0);
        walls.push(("height", measure(wall)));
        let mut roof = vec![("shape", "roof".into())];
        roof.extend(footprint(ground(&columns, foot - jut, foot - jut + depth), wall));
        roof.push(("height", measure(height.round().max(2.0))));
        if is_gable {
            roof.push(("ridge", "y".into()));
        } else if !is_level {
            let sloping =
                (0..8).take_while(|&at| skyline[at].min(skyline[15 - at]) < middle - 1.0).count();
            roof.push(("hip", measure((sloping as f32 * width as f32 / 16.0).round())));
        }
        [walls, roof]
    }

    /// Isometric art shows a corner: its lowest point, between a left and a right wall.
    fn diamond(&self) -> Option<[Changes; 2]> {
        let solid = || (0..).zip(&self.columns).filter(|(_, rows)| !rows.is_empty());
        let (left, right): ((u32, _), _) = (solid().next()?, solid().last()?);
        let lowest = solid().map(|it| it.1.start).min()?;
        let corner = median(solid().filter(|it| it.1.start == lowest).map(|it| it.0)) as f32;
        let (west, east) =
            ((corner - left.0 as f32).max(1.0), (right.0 as f32 + 1.0 - corner).max(1.0));
        let middle = vec2(
            corner + (east - west - self.image.size().x as f32) / 2.0,
            2.0 * lowest as f32 + (east + west) / 2.0,
        );
        let rise = solid().map(|it| it.1.end).max()? as f32 - middle.y / 2.0;
        let wall = (left.1.end as f32 - lowest as f32 - west / 2.0)
            .clamp(0.3 * rise.abs(), rise.abs())
            .round()
            .max(1.0);
        let half = vec2(east, west) / 2.0_f32.sqrt();
        let volume = |z, height: f32| {
            let turned =
                vec![("rotation", measure(45.0)), ("height", measure(height.round().max(2.0)))];
            [footprint(Bounds { min: middle - half, max: middle + half }, z), turned].concat()
        };
        Some([
            volume(0.0, wall),
            [vec![("shape", "roof".into())], volume(wall, rise - wall)].concat(),
        ])
    }
}

fn guess(image: &Image, projection: Projection) -> Vec<Changes> {
    let outline = Outline::new(image);
    let wings = outline.wings();
    match projection {
        Projection::Isometric => outline.diamond().into_iter().flatten().collect(),
        _ if projection.shows_height() => {
            wings.iter().flat_map(|wing| outline.volumes(wing, &wings)).collect()
        }
        _ => {
            let plan = |wing: &Range<u32>| {
                let corners = [(wing.start, outline.foot(wing)), (wing.end, outline.top(wing))];
                let area = Bounds::of(
                    corners.map(|(x, y)| vec2(x as f32 - image.size().x as f32 / 2.0, y as f32)),
                );
                [footprint(area, 0.0), vec![("height", measure(32.0))]].concat()
            };
            wings.iter().map(plan).collect()
        }
    }
}
