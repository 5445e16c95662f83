//! What the pointer does in the picture.

use eframe::egui::{self, CursorIcon, Key, Modifiers, Pos2, Rect, Response, Ui, pos2};
use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{
    Layout,
    grips::Grip,
    overlay::REACH,
    picking::Hit,
    pull::Pull,
    rehearsal::Prop,
    site::Site,
    thing::{self, Body, Thing},
    tools::Kind,
};
use crate::{
    document::{Address, values},
    lens::{Lens, Touch, touches},
    theme,
    work::{Purpose, Request, Work},
};

/// How far the pointer may stray in a click.
const TREMBLE: f32 = 3.0;

/// A drag that is under way, with what it began from.
pub enum Gesture {
    Move(Vec<Thing>),
    Pull(Thing, Grip),
    Carry(Prop, Vec2),
    Marquee,
    Draw(Site, Option<Address>),
}

impl Layout {
    pub(super) fn site(&self, work: &Work) -> Site {
        let building = work.building().filter(|_| self.is_in_building);
        let world_from_parent =
            building.as_ref().map(|it| thing::axes_of(work, it)).unwrap_or_default();
        let mut parent = building.clone().unwrap_or_default();
        let interior = parent.table("interior");
        if self.tool == Kind::Surface && work.selection.iter().any(|it| it.is_in(&interior)) {
            parent = interior;
        }
        let solids =
            self.in_reach(work).map(|it| it.1).filter(|it| building.is_some() && it.is_solid());
        let image = building.as_ref().and_then(|_| thing::image_size(work, &parent));
        Site { world_from_parent, image, solids: solids.cloned().collect(), parent }
    }

    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        work: &mut Work,
        lens: &Lens,
        response: &Response,
    ) {
        let is_pressed = |key| theme::takes_keys(ui) && ui.input(|input| input.key_pressed(key));
        is_pressed(Key::Escape).then(|| self.escape(work));
        is_pressed(Key::Enter).then(|| self.close_outline(work, lens));
        for touch in touches(ui, lens) {
            match touch {
                Touch::Down(at, _) => self.pressed = Some(at),
                Touch::Move(_) => {}
                Touch::Up(at, modifiers) => {
                    self.hold(work, lens, at, modifiers);
                    match (self.pressed.take(), self.gesture.take()) {
                        (Some(from), Some(gesture)) => {
                            self.finish(&gesture, work, lens, Rect::from_two_pos(from, at))
                        }
                        (Some(_), None) => {
                            self.click(work, &self.pull(lens, at, at, modifiers), modifiers.shift)
                        }
                        (None, _) => {}
                    }
                    self.catch_up(work);
                }
            }
        }
        self.hovered = None;
        let (modifiers, Some(at)) = ui.input(|it| (it.modifiers, it.pointer.latest_pos())) else {
            return;
        };
        if self.pressed.is_some() {
            self.hold(work, lens, at, modifiers);
        } else if response.hovered() && self.tool == Kind::Select {
            self.hovered = self.hit(work, lens, at, false);
            if let Some(Hit::Grip(..) | Hit::Prop(_)) = self.hovered {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
            response.secondary_clicked().then(|| self.remove_point(work));
        } else if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    fn pull<'a>(&self, lens: &'a Lens, from: Pos2, to: Pos2, modifiers: Modifiers) -> Pull<'a> {
        Pull { lens, from, to, grid: if modifiers.command { 0.0 } else { self.grid } }
    }

    /// Begins a drag once the pointer has left where it was pressed, and goes on with it.
    fn hold(&mut self, work: &mut Work, lens: &Lens, mut to: Pos2, modifiers: Modifiers) {
        let Some(from) = self.pressed else { return };
        if self.gesture.is_none() && from.distance(to) > TREMBLE {
            self.gesture = self.begin(work, lens, from, modifiers);
        }
        let Some(mut gesture) = self.gesture.take() else { return };
        if modifiers.shift && !matches!(gesture, Gesture::Marquee | Gesture::Draw(..)) {
            let step = (to - from).abs();
            to = if step.x > step.y { pos2(to.x, from.y) } else { pos2(from.x, to.y) };
        }
        self.drag(&mut gesture, work, &self.pull(lens, from, to, modifiers));
        self.gesture = Some(gesture);
    }

    fn escape(&mut self, work: &mut Work) {
        if self.gesture.take().is_some() {
            work.document.cancel();
        } else if self.tool != Kind::Select {
            self.tool = Kind::Select;
        } else {
            self.select_none(work);
        }
        self.points.clear();
        self.pressed = None;
    }

    /// Within a building, that building is what is left.
    pub fn select_none(&self, work: &mut Work) {
        work.selection =
            Vec::from_iter(work.building().filter(|it| self.is_in_building && it.depth() > 0));
    }

    fn begin(
        &mut self,
        work: &mut Work,
        lens: &Lens,
        at: Pos2,
        modifiers: Modifiers,
    ) -> Option<Gesture> {
        match self.tool {
            Kind::Select => {}
            Kind::Sprite | Kind::Building => return None,
            tool => return (!tool.takes_points()).then(|| Gesture::Draw(self.site(work), None)),
        }
        Some(match self.hit(work, lens, at, true) {
            Some(Hit::Grip(index, grip)) => Gesture::Pull(self.things[index].clone(), grip),
            Some(Hit::Prop(prop)) => Gesture::Carry(prop, *self.rehearsal.foot(prop)),
            Some(Hit::Thing(index)) => {
                if !work.selection.contains(&self.things[index].address) {
                    work.selection = vec![self.things[index].address.clone()];
                }
                if modifiers.alt {
                    work.duplicate(glam::Vec3::ZERO);
                    self.catch_up(work);
                }
                Gesture::Move(self.movable(work))
            }
            None => {
                (!modifiers.shift).then(|| self.select_none(work));
                Gesture::Marquee
            }
        })
    }

    fn drag(&mut self, gesture: &mut Gesture, work: &mut Work, pull: &Pull) {
        match gesture {
            Gesture::Move(things) => {
                work.document.set_each(things.iter().map(|it| (&it.address, it.moved(pull))))
            }
            Gesture::Pull(thing, grip) => {
                work.document.set_each([(&thing.address, thing.pulled(*grip, pull))])
            }
            Gesture::Carry(prop, start) => {
                let step = pull.lens.under(pull.to, 0.0) - pull.lens.under(pull.from, 0.0);
                *self.rehearsal.foot(*prop) = (*start + step.truncate()).round();
            }
            Gesture::Draw(site, Some(address)) => {
                work.document.set_each([(&*address, site.drawn(self.tool, pull))])
            }
            Gesture::Draw(site, address) => *address = self.add(work, site, pull),
            Gesture::Marquee => {}
        }
    }

    fn add(&self, work: &mut Work, site: &Site, pull: &Pull) -> Option<Address> {
        let Some(holder) = site.holder(self.tool, pull) else {
            work.notice = "An opening is cut in a volume. Draw a box over the wall first.".into();
            return None;
        };
        if self.tool == Kind::Opening {
            work.document.edit(|markup| markup.set(&holder, "hollow", true.into()));
        }
        Some(work.add(&holder, self.tool.list(), site.drawn(self.tool, pull)))
    }

    fn finish(&mut self, gesture: &Gesture, work: &mut Work, lens: &Lens, swept: Rect) {
        match gesture {
            Gesture::Draw(_, Some(_)) => self.tool = Kind::Select,
            Gesture::Marquee => {
                let is_within = |it: &&Thing| {
                    it.rings()
                        .concat()
                        .into_iter()
                        .chain([it.anchor()])
                        .all(|at| swept.contains(lens.show(at)))
                };
                let found: Vec<_> = self
                    .in_reach(work)
                    .map(|it| it.1)
                    .filter(is_within)
                    .map(|it| it.address.clone())
                    .collect();
                self.select(work, found, true);
            }
            _ => {}
        }
    }

    pub fn select(&self, work: &mut Work, more: Vec<Address>, keeps_the_rest: bool) {
        if let Some(first) = more.first() {
            let added: FxHashSet<_> = more.iter().collect();
            work.selection.retain(|it| keeps_the_rest && !added.contains(it) && !first.is_in(it));
            work.selection.extend(more);
        }
    }

    fn click(&mut self, work: &mut Work, pull: &Pull, adds: bool) {
        let (site, lens) = (self.site(work), pull.lens);
        let ground = site.ground(pull, pull.to, 0.0);
        match self.tool {
            Kind::Select => match self.hit(work, lens, pull.to, false) {
                Some(Hit::Thing(index)) => match &self.things[index].address {
                    it if adds && work.selection.len() > 1 && work.selection.contains(it) => {
                        work.selection.retain(|other| other != it)
                    }
                    it => self.select(work, vec![it.clone()], adds),
                },
                None => self.select_none(work),
                _ => {}
            },
            tool if tool.takes_points() => {
                let is_here = |it: &Vec2| {
                    lens.show(site.world_from_parent.transform_point3(it.extend(0.0)))
                        .distance(pull.to)
                        < REACH
                };
                if self.points.first().is_some_and(is_here)
                    || self.points.last().is_some_and(is_here)
                {
                    self.close_outline(work, lens);
                } else {
                    self.points.push(ground.truncate());
                }
            }
            Kind::Sprite | Kind::Building => {
                work.request = Some(Request::Browse(Purpose::Place(self.tool.list(), ground)));
                self.tool = Kind::Select;
            }
            tool => {
                let usual = match tool {
                    Kind::Light | Kind::Cone => {
                        egui::vec2(if self.is_in_building { 70.0 } else { 140.0 }, 0.0)
                    }
                    Kind::Cylinder if !self.is_in_building => egui::vec2(12.0, 0.0),
                    _ => egui::vec2(24.0, -24.0),
                };
                if self
                    .add(work, &site, &Pull { to: pull.to + usual * lens.unit(), ..*pull })
                    .is_some()
                {
                    self.tool = Kind::Select;
                }
            }
        }
    }

    fn close_outline(&mut self, work: &mut Work, lens: &Lens) {
        if self.points.len() >= if self.tool == Kind::Wall { 2 } else { 3 } {
            let site = self.site(work);
            let keys =
                site.outlined(self.tool, &std::mem::take(&mut self.points), lens.shows_height());
            work.add(&site.parent, self.tool.list(), keys);
            self.tool = Kind::Select;
        }
    }

    fn remove_point(&self, work: &mut Work) {
        if let Some(Hit::Grip(index, Grip::Point(point))) = self.hovered
            && let Thing { address, body: Body::Outline { points, is_closed }, .. } =
                &self.things[index]
            && points.len() > 2 + usize::from(*is_closed)
        {
            let rest = [&points[..point], &points[point + 1..]].concat();
            work.document.edit(|markup| markup.set(address, "points", values::points(&rest)));
        }
    }
}
