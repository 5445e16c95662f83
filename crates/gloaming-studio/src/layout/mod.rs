//! Laying out a scene, or the parts of a building, over the live picture.

mod badge;
mod grips;
mod guess;
mod overlay;
mod picking;
mod pointer;
mod pull;
mod rehearsal;
mod sight;
mod site;
mod thing;
mod tools;

use eframe::egui::{Pos2, Rect, Stroke, StrokeKind, Ui};
use glam::{Vec2, Vec3};
use gloaming_scene::Projection;
use rustc_hash::FxHashSet;

use self::{
    badge::badge,
    picking::Hit,
    pointer::Gesture,
    pull::Pull,
    rehearsal::{Prop, Rehearsal},
    thing::Thing,
    tools::Kind,
};
pub use self::{
    badge::label,
    overlay::{Emphasis, Overlay, REACH},
    sight::{distance_to, holds},
};
use crate::{
    document::{Address, Kin},
    lens::{Lens, Viewpoint},
    screen::{Screen, Showing},
    theme::{self, Tool, icons},
    work::Work,
};

#[derive(Default)]
pub struct Layout {
    pub viewpoint: Viewpoint,
    pub showing: Showing,
    /// The step that things snap to, or 0.
    pub grid: f32,
    pub shows_guides: bool,
    pub rehearsal: Rehearsal,
    /// Whether it is one building's parts that are laid out.
    pub is_in_building: bool,
    /// The scene's time.
    pub time: f64,
    /// As the picture was last shown.
    pub lens: Option<Lens>,
    tool: Kind,
    things: Vec<Thing>,
    /// The serial of the preview that they are from, and its count of readings.
    things_of: Option<(u64, u64)>,
    /// Where the main button went down, while it is held.
    pressed: Option<Pos2>,
    gesture: Option<Gesture>,
    /// The corners so far of an outline that is being clicked out.
    points: Vec<Vec2>,
    hovered: Option<Hit>,
}

impl Layout {
    pub fn new(work: &Work) -> Self {
        let is_in_building = work.document.is_building();
        let mut layout = Self { grid: 1.0, shows_guides: true, is_in_building, ..Self::default() };
        let rehearsal = &mut layout.rehearsal;
        (rehearsal.is_outdoors, rehearsal.has_figure, rehearsal.hour) =
            (is_in_building, is_in_building, 16.0);
        rehearsal.gather(Vec2::ZERO, work.preview.camera.size.x.div_euclid(3) as f32);
        layout
    }

    fn tools(&self) -> &'static [Tool<Kind>] {
        if self.is_in_building { tools::BUILDING } else { tools::SCENE }
    }

    pub fn enter(&mut self, is_in_building: bool) {
        if std::mem::replace(&mut self.is_in_building, is_in_building) != is_in_building {
            (self.tool, self.gesture) = (Kind::Select, None);
            self.points.clear();
        }
    }

    pub fn toolbox(&mut self, ui: &mut Ui, work: &mut Work) {
        if theme::toolbox(ui, self.tools(), &mut self.tool) {
            self.points.clear();
        }
        let Some(building) = work.building().filter(|_| self.is_in_building) else { return };
        let help = "Replaces the volumes with walls and roofs that fit the image's outline.";
        if theme::wide_button(ui, icons::MAGIC_WAND, "Guess the volumes")
            .on_hover_text(help)
            .clicked()
        {
            guess::replace_volumes(work, &building);
            self.tool = Kind::Select;
        }
    }

    /// The switches of the test figure and lamp.
    pub fn props(&mut self, ui: &mut Ui) {
        let before = self.rehearsal.props().count();
        theme::toggle(ui, &mut self.rehearsal.has_figure, icons::PERSON_SIMPLE_WALK, "Figure")
            .on_hover_text("Someone to drag about. They are not saved.");
        theme::toggle(ui, &mut self.rehearsal.has_lamp, icons::LAMP_PENDANT, "Lamp")
            .on_hover_text("A lamp to drag about. It is not saved.");
        let Some(lens) = self.lens.filter(|_| self.rehearsal.props().count() > before) else {
            return;
        };
        if self.rehearsal.props().any(|prop| !lens.rect.contains(lens.show(prop.1))) {
            self.rehearsal.gather(self.middle().truncate(), 24.0);
        }
    }

    /// The ground in the middle of the view.
    pub fn middle(&self) -> Vec3 {
        self.lens.map_or(Vec3::ZERO, |lens| lens.under(lens.rect.center(), 0.0).round())
    }

    pub fn hint(&self, work: &Work) -> &'static str {
        let is_bare = || self.is_in_building && !self.in_reach(work).any(|it| it.1.is_solid());
        let is_oblique = work.preview.camera.projection == Projection::Oblique;
        match (self.hovered, self.tool) {
            (Some(Hit::Grip(_, grip)), _) => grip.hint(),
            (Some(Hit::Prop(_)), _) => "Drag it round the building, and through it.",
            (Some(Hit::Thing(_)), _) => {
                "Drag to move it, with Alt to copy it, with Shift along one axis, and with Ctrl off the grid."
            }
            (_, Kind::Select) if is_bare() => {
                "Start with Guess the volumes, or draw a Box over the front wall."
            }
            (_, Kind::Box | Kind::Roof | Kind::Gable | Kind::Cylinder) if !is_oblique => {
                "Drag over the ground that it covers."
            }
            _ => {
                self.tools().iter().find(|tool| tool.kind == self.tool).map_or("", |tool| tool.hint)
            }
        }
    }

    fn catch_up(&mut self, work: &mut Work) {
        work.preview.refresh(&work.document, true);
        let now = (work.preview.serial, work.preview.readings);
        match (self.things_of.replace(now), work.preview.moving()) {
            (Some(before), _) if before == now => return,
            (Some((_, readings)), Some(moving)) if readings == now.1 => {
                thing::renew(work, moving, &mut self.things)
            }
            _ => self.things = thing::all(work),
        }
        self.hovered = None;
    }

    /// The things that can be picked: a building's parts, or else a scene's own things and the
    /// parts of its selected sprites.
    fn in_reach<'a>(&'a self, work: &'a Work) -> impl Iterator<Item = (usize, &'a Thing)> {
        let building = work.building().filter(|_| self.is_in_building);
        let tops: FxHashSet<_> = work.selection.iter().map(Address::top).collect();
        let parts: FxHashSet<_> = work.selection.iter().filter(|it| it.depth() > 1).collect();
        self.things.iter().enumerate().filter(move |(_, Thing { address, .. })| match &building {
            Some(building) => address.is_in(building) && address != building,
            None if address.depth() == 1 => true,
            None if !tops.contains(&address.top()) => false,
            None => address.top().kind() != "building" || parts.contains(address),
        })
    }

    pub fn select_all(&self, work: &mut Work) {
        let all = self
            .in_reach(work)
            .map(|it| it.1.address.clone())
            .filter(|it| it.kind() != "map")
            .collect();
        self.select(work, all, false);
    }

    /// The selected things that do not move with another of them.
    fn movable(&self, work: &Work) -> Vec<Thing> {
        let (outermost, kin) = (work.outermost(), Kin::of(work.markup()));
        let riders = outermost.iter().flat_map(|it| kin.riders(it)).map(|rider| rider.0.clone());
        let carried = kin.with_riders(riders);
        let things = self.things.iter().filter(|it| outermost.binary_search(&it.address).is_ok());
        things.filter(|it| !carried.contains(&it.address)).cloned().collect()
    }

    /// Moves the selection by steps of the grid.
    pub fn nudge(&self, work: &mut Work, steps: Vec2) {
        let Some(lens) = &self.lens else { return };
        let moved = |thing: &Thing| {
            let [from, to] = [Vec2::ZERO, steps * self.grid.max(1.0)]
                .map(|it| lens.show(thing.anchor() + it.extend(0.0)));
            thing.moved(&Pull { lens, from, to, grid: 0.0 })
        };
        let things = self.movable(work);
        work.document.set_each(things.iter().map(|it| (&it.address, moved(it))));
    }

    pub fn turn(&self, work: &mut Work, degrees: f32) {
        let Some(lens) = &self.lens else { return };
        let things = self.movable(work);
        work.document.set_each(things.iter().map(|it| (&it.address, it.turned(degrees, lens))));
    }

    pub fn picture(&mut self, ui: &mut Ui, work: &mut Work, screen: &mut Screen) {
        self.catch_up(work);
        let room = if work.document.is_building() { 0.8 } else { 1.0 };
        let (lens, response) = self.viewpoint.steer(ui, &work.preview.camera, room);
        self.lens = Some(lens);
        self.follow_pointer(ui, work, &lens, &response);
        self.catch_up(work);

        if screen.is_behind((
            work.preview.serial,
            lens.camera,
            self.showing,
            self.rehearsal,
            self.time,
        )) {
            work.preview.scene.time = self.time;
            self.rehearsal.staged(&mut work.preview.scene, |scene| {
                screen.draw(scene, &lens.camera, self.showing)
            });
        }
        let painter = ui.painter_at(lens.rect);
        screen.paint(&painter, &lens);
        let overlay = Overlay { painter: &painter, lens: &lens };
        if self.showing == Showing::Volumes {
            overlay.volumes(&work.preview.scene);
        }
        if self.shows_guides {
            self.guides(&overlay, work);
        }
        self.sketch(&overlay, work, ui.input(|input| input.pointer.latest_pos()));
    }

    fn guides(&self, overlay: &Overlay, work: &Work) {
        if !work.document.is_building() {
            overlay.frame(&work.preview.camera);
        }
        let selection: FxHashSet<_> = work.selection.iter().collect();
        for (index, thing) in self.in_reach(work) {
            let emphasis = match self.hovered == Some(Hit::Thing(index)) {
                _ if selection.contains(&thing.address) => Emphasis::Selected,
                true => Emphasis::Hovered,
                false => Emphasis::Plain,
            };
            let (icon, color) = badge(&thing.address, work.markup().get(&thing.address));
            overlay.thing(thing, icon, color, emphasis);
        }
        for (_, at) in self.rehearsal.props().filter(|prop| prop.0 == Prop::Lamp) {
            overlay.stalk(at, theme::ACCENT);
            overlay.marker(
                overlay.lens.show(at),
                icons::LAMP_PENDANT,
                theme::ACCENT,
                Emphasis::Hovered,
            );
        }
        for (hit, at) in self.grips(work, overlay.lens) {
            if let Hit::Grip(_, grip) = hit {
                overlay.grip(grip, at, self.hovered == Some(hit));
            }
        }
    }

    /// The rectangle or the outline that is being drawn.
    fn sketch(&self, overlay: &Overlay, work: &Work, pointer: Option<Pos2>) {
        let stroke = Stroke::new(1.5, theme::ACCENT);
        if let (Some(Gesture::Marquee), Some(from), Some(to)) =
            (&self.gesture, self.pressed, pointer)
        {
            let fill = theme::ACCENT.gamma_multiply(0.1);
            overlay.painter.rect(
                Rect::from_two_pos(from, to),
                0.0,
                fill,
                stroke,
                StrokeKind::Middle,
            );
        }
        if !self.points.is_empty() {
            let axes = self.site(work).world_from_parent;
            let points = self
                .points
                .iter()
                .map(|it| overlay.lens.show(axes.transform_point3(it.extend(0.0))));
            overlay.unfinished(points.collect(), pointer);
        }
    }
}
