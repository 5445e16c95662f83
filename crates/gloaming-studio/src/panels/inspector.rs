//! Every key of the selected table, from the description of the format.

use eframe::egui::{self, CollapsingHeader, RichText, Ui};
use glam::Vec3;
use gloaming_formats::schema::{Form, Key, Table};
use toml_edit::{Item, Value};

use super::{
    fields::{self, Outcome},
    layers,
};
use crate::{
    document::{Address, values},
    layout::label,
    theme::{self, icons},
    work::{Purpose, Request, Work},
};

/// What comes first in a long table. Its other keys show once they are set, or asked for.
const FAVOURITES: &str = "name file image preset kind shape stance position size radius height \
    rotation scale flip_x range direction angle color intensity source_radius flicker ridge hip \
    hollow level occluders occluder_height upright overhead normal_map window_map shadow interior";
const LONG: usize = 14;

#[derive(Default)]
pub struct Inspector {
    /// The table that is shown, and the keys that it had when it was selected.
    shown: (Address, Vec<String>),
    /// Where a new thing goes.
    middle: Vec3,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, middle: Vec3) {
        let address = work.selection.last().cloned().unwrap_or_default();
        if self.shown.0 != address || self.shown.1.is_empty() {
            self.shown = (
                address.clone(),
                work.markup().get(&address).entries().map(|it| it.0.into()).collect(),
            );
        }
        self.middle = middle;
        heading(ui, work, &address);
        if !work.markup().get(&address).exists() {
            return;
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.push_id(&address, |ui| self.table(ui, work, &address));
        });
    }

    /// Just those of a table's keys whose names begin alike.
    pub fn some_keys(&self, ui: &mut Ui, work: &mut Work, address: &Address, prefix: &str) {
        let schema = work.document.schema(address).map_or(&[][..], |table| &table.keys);
        for key in schema.iter().filter(|key| key.name.starts_with(prefix)) {
            ui.push_id(&key.name, |ui| self.key(ui, work, address, key));
        }
    }

    fn table(&self, ui: &mut Ui, work: &mut Work, address: &Address) {
        let keys = work.markup().get(address);
        let schema = work.document.schema(address).map_or(&[][..], |table| &table.keys);
        let is_known = |name: &str| schema.iter().any(|key| key.name == name);
        let unknown: Vec<String> =
            keys.entries().map(|it| it.0.into()).filter(|it: &String| !is_known(it)).collect();
        let applies = |key: &&Key| {
            keys.has(&key.name) || key.name != "version" && key.applies(|it| keys.word(it))
        };
        let (lists, plain): (Vec<_>, Vec<_>) = schema
            .iter()
            .filter(applies)
            .partition(|key| is_list(key, address, keys.item(&key.name)));
        let rank = |key: &Key| FAVOURITES.split(' ').position(|name| name == key.name);
        let is_long = plain.len() > LONG;
        let was_set = |key: &Key| *address == self.shown.0 && self.shown.1.contains(&key.name);
        let is_first = |key: &&Key| !is_long || rank(key).is_some() || key.needed || was_set(key);
        let (mut first, rest): (Vec<_>, Vec<_>) = plain.into_iter().partition(is_first);
        first.sort_by_key(|key| rank(key).filter(|_| is_long).unwrap_or(usize::MAX));

        for name in unknown {
            theme::row(
                ui,
                RichText::new(&name).color(theme::WARNING),
                "There is no such key.",
                |ui| {
                    if theme::button(ui, icons::TRASH, "Remove").clicked() {
                        work.document.edit(|markup| markup.unset(address, &name));
                    }
                },
            );
        }
        let mut rows = |ui: &mut Ui, keys: Vec<&Key>| {
            keys.into_iter()
                .for_each(|key| drop(ui.push_id(&key.name, |ui| self.key(ui, work, address, key))));
        };
        rows(ui, first);
        if !rest.is_empty() {
            let more = CollapsingHeader::new(RichText::new("More").color(theme::FAINT));
            more.show_unindented(ui, |ui| rows(ui, rest));
        }
        if !lists.is_empty() {
            ui.add_space(4.0);
            let menu = ui.menu_button(format!("{}  Add", icons::PLUS), |ui| {
                for key in lists {
                    if ui.button(theme::titled(&key.name)).on_hover_text(&key.help).clicked() {
                        self.add(work, address, key);
                    }
                }
            });
            theme::named(menu.response, "Add");
        }
    }

    fn add(&self, work: &mut Work, parent: &Address, list: &Key) {
        let has = |name| list.table().is_some_and(|table: &Table| table.key(name).is_some());
        let is_in_scene = parent.depth() == 0 && !work.document.is_building();
        match list.name.as_str() {
            "sprite" if is_in_scene => {
                return work.request = Some(Request::Browse(Purpose::Place("sprite", self.middle)));
            }
            "building" | "map" | "model" if is_in_scene => {
                return work.request =
                    Some(Request::Browse(Purpose::Place("building", self.middle)));
            }
            _ => {}
        }
        let mut keys = Vec::from_iter(
            (has("position") && is_in_scene).then(|| ("position", values::place(self.middle))),
        );
        keys.extend((list.name == "occluder").then(|| ("height", values::number(32))));
        keys.extend((list.name == "material").then(|| {
            (
                "name",
                format!("material {}", work.markup().list(parent, "material").len() + 1).into(),
            )
        }));
        work.add(parent, &list.name, keys);
    }

    fn key(&self, ui: &mut Ui, work: &mut Work, address: &Address, key: &Key) {
        let item = work.markup().get(address).item(&key.name).cloned();
        let is_table = matches!(key.forms[..], [Form::Table(_) | Form::Tables(_), ..]);
        if key.table().is_some() && item.as_ref().map_or(is_table, Item::is_table_like) {
            return self.inner_table(ui, work, address, key);
        }
        let name = RichText::new(theme::titled(&key.name)).color(if item.is_some() {
            theme::TEXT
        } else {
            theme::FAINT
        });
        let value = item.clone().and_then(|item| item.into_value().ok());
        let value = value.or_else(|| key.default.as_ref()?.parse().ok()).or_else(|| blank(key));
        let outcome = theme::row(ui, name, &format!("{}\n{}", key.name, key.help), |ui| {
            let room = egui::vec2(ui.available_width() - 26.0, 22.0);
            let field = ui.allocate_ui(room, |ui| {
                ui.set_width(room.x);
                match &value {
                    _ if layers::are_listed_by(address, &key.name) => {
                        layers::choose(ui, work, address, &key.name).map(Outcome::Set)
                    }
                    Some(value) => fields::show(ui, key, value),
                    None => {
                        let set = ui.add_sized(
                            room,
                            egui::Button::new(RichText::new("Set").color(theme::FAINT)),
                        );
                        theme::named(set, &format!("Set {}", key.name))
                            .clicked()
                            .then(|| key.sample().parse().ok().map(Outcome::Set))?
                    }
                }
            });
            other_ways(ui, work, address, key, item.is_some()).or(field.inner)
        });
        match outcome {
            Some(Outcome::Browse) => {
                let is_image = key.forms.contains(&Form::Image);
                work.request = Some(Request::Browse(Purpose::Key {
                    table: address.clone(),
                    key: key.name.clone(),
                    is_image,
                }));
            }
            Some(Outcome::Set(value)) if key.name == "name" => {
                work.rename(address, value.as_str().unwrap_or_default())
            }
            Some(Outcome::Set(value)) => {
                let is_blank = value.as_str() == Some("");
                let is_table = value.is_inline_table();
                work.document.edit(|markup| match is_blank && value_is_typed(key) {
                    true => markup.unset(address, &key.name),
                    false => markup.set(address, &key.name, value),
                });
                work.tidy(address);
                is_table.then(|| work.tidy(&address.table(&key.name)));
            }
            None => {}
        }
    }

    fn inner_table(&self, ui: &mut Ui, work: &mut Work, parent: &Address, key: &Key) {
        let address = parent.table(&key.name);
        let is_there = work.markup().get(&address).exists();
        let title = RichText::new(theme::titled(&key.name)).color(if is_there {
            theme::TEXT
        } else {
            theme::FAINT
        });
        let section = CollapsingHeader::new(title).default_open(key.name == "sky").show(ui, |ui| {
            self.table(ui, work, &address);
            let (icon, verb) =
                if is_there { (icons::TRASH, "Remove") } else { (icons::PLUS, "Add") };
            match theme::button(ui, icon, &format!("{verb} the {}", key.name.replace('_', " ")))
                .clicked()
            {
                true if is_there => {
                    work.document.edit(|markup| markup.remove(std::slice::from_ref(&address)))
                }
                true => {
                    work.document.edit(|markup| markup.make(&address));
                    work.tidy(&address);
                }
                false => {}
            }
        });
        (!key.help.is_empty()).then(|| section.header_response.on_hover_text(&key.help));
    }
}

/// Of those that may be one table or many, a scene's are one until they are written as many.
fn is_list(key: &Key, holder: &Address, item: Option<&Item>) -> bool {
    let has_many = key.forms.iter().any(|form| matches!(form, Form::Tables(_)));
    let may_be_one = key.forms.iter().any(|form| matches!(form, Form::Table(_)));
    has_many && !(may_be_one && item.map_or(holder.depth() == 0, Item::is_table_like))
}

/// Whether emptying its field takes it out.
fn value_is_typed(key: &Key) -> bool {
    !key.needed
        && key.forms.iter().any(|form| matches!(form, Form::Text | Form::Image | Form::File))
}

/// An empty field, for a key that is typed.
fn blank(key: &Key) -> Option<Value> {
    (key.forms.first() == Some(&Form::Text)
        || key.forms.iter().any(|form| matches!(form, Form::Image | Form::File)))
    .then(|| "".into())
}

/// The button at the end of a line, that resets a key or writes it in another form.
fn other_ways(
    ui: &mut Ui,
    work: &mut Work,
    address: &Address,
    key: &Key,
    is_set: bool,
) -> Option<Outcome> {
    ui.spacing_mut().button_padding.x = 2.0;
    let can_reset = is_set && !key.needed;
    let has_forms = key.forms.len() > 1
        && !layers::are_listed_by(address, &key.name)
        && !key.forms.iter().all(|form| matches!(form, Form::Numbers(_)));
    let mut is_reset = false;
    let mut outcome = None;
    if has_forms {
        let button = theme::icon_button(
            ui,
            icons::DOTS_THREE_VERTICAL,
            &format!("Ways to give {}", key.name),
        );
        egui::Popup::menu(&button).show(|ui| {
            for form in key
                .forms
                .iter()
                .filter(|form| ui.button(fields::name_of(form)).clicked())
                .collect::<Vec<_>>()
            {
                let value = form.sample().parse().ok().map(Outcome::Set);
                outcome = if matches!(form, Form::Image | Form::File) {
                    Some(Outcome::Browse)
                } else {
                    value
                };
            }
            is_reset = can_reset && ui.button("Reset").clicked();
        });
    } else if can_reset {
        is_reset =
            theme::icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, &format!("Reset {}", key.name))
                .clicked();
    }
    if is_reset {
        work.document.edit(|markup| markup.unset(address, &key.name));
        work.tidy(address);
    }
    outcome
}

fn heading(ui: &mut Ui, work: &mut Work, address: &Address) {
    let (icon, color, name) = label(&work.document, address, "Scene");
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon).heading().color(color));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if address.depth() > 0 {
                theme::icon_button(ui, icons::TRASH, "Delete").clicked().then(|| work.delete());
                theme::icon_button(ui, icons::COPY, "Duplicate")
                    .clicked()
                    .then(|| work.duplicate(crate::work::ASIDE));
            }
            (work.selection.len() > 1)
                .then(|| ui.weak(format!("and {} more", work.selection.len() - 1)));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(name).heading()).truncate());
            });
        });
    });
    if let Some(file) = work.document.file(address, "file").filter(|_| address.kind() == "building")
        && theme::wide_button(ui, icons::PENCIL_SIMPLE, "Edit this building").clicked()
    {
        work.request = Some(Request::Visit(file));
    }
    ui.separator();
}
