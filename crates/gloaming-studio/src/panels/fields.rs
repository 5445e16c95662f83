//! A control for each form that a value may have.

use eframe::egui::{self, ComboBox, DragValue, Response, Slider, TextEdit, Ui};
use gloaming_formats::schema::{Form, Key};
use gloaming_scene::Color;
use toml_edit::Value;

use crate::{
    document::values::{self, as_number, as_numbers, written},
    theme::{self, icons},
};

const HEIGHT: f32 = 22.0;

pub enum Outcome {
    Set(Value),
    Browse,
}

/// Whether a value is written in a form.
fn fits(form: &Form, value: &Value) -> bool {
    match form {
        Form::Bool => value.is_bool(),
        Form::Whole | Form::Number => as_number(value).is_some(),
        Form::Color => value.as_str().is_some_and(|text| text.parse::<Color>().is_ok()),
        Form::Choice(words) => words.iter().any(|word| value.as_str() == Some(word)),
        Form::Text | Form::Image | Form::File => value.is_str(),
        Form::Numbers(count) | Form::Wholes(count) => {
            as_numbers(value).is_some_and(|it| it.len() == *count)
        }
        Form::List(_) | Form::Tables(_) => value.is_array(),
        Form::Table(_) => value.is_inline_table(),
        Form::Any => true,
    }
}

pub fn name_of(form: &Form) -> String {
    match form {
        Form::Bool => "On or off".into(),
        Form::Whole | Form::Number => "One number".into(),
        Form::Numbers(count) | Form::Wholes(count) => format!("{count} numbers"),
        Form::Text | Form::Any => "Text".into(),
        Form::Color => "A colour".into(),
        Form::Image | Form::File => "A file".into(),
        Form::Choice(words) if words.len() == 1 => theme::titled(&words[0]),
        Form::Choice(_) => "A choice".into(),
        Form::List(_) | Form::Tables(_) => "A list".into(),
        Form::Table(_) => "Settings of its own".into(),
    }
}

/// Shows a value in the rest of a line. One in no known form is shown as it is written.
pub fn show(ui: &mut Ui, key: &Key, value: &Value) -> Option<Outcome> {
    let width = ui.available_width();
    let form = key.forms.iter().find(|form| fits(form, value)).unwrap_or(&Form::Any);
    let text = value.as_str().unwrap_or_default();
    let changed = match form {
        Form::Bool => {
            let mut is_on = value.as_bool()?;
            labelled(ui.checkbox(&mut is_on, ""), &key.name).changed().then(|| is_on.into())
        }
        Form::Whole | Form::Number => {
            number(ui, key, &key.name, as_number(value)?, *form == Form::Whole, width)
                .map(values::number)
        }
        Form::Numbers(_) | Form::Wholes(_) => {
            numbers(ui, key, as_numbers(value)?, matches!(form, Form::Wholes(_)))
        }
        Form::Color => {
            let mut bytes = text.parse::<Color>().ok()?.to_bytes();
            let picked = ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed();
            let typed =
                typed(ui, &key.name, text, ui.available_width()).and_then(|it| it.parse().ok());
            picked.then(|| Color::from_bytes(bytes)).or(typed).map(values::color)
        }
        Form::Choice(words) => {
            let list = |ui: &mut Ui| {
                words
                    .iter()
                    .filter(|&word| ui.selectable_label(word == text, word).clicked())
                    .last()
            };
            let shown = ComboBox::from_id_salt("choice")
                .width(width)
                .height(400.0)
                .selected_text(text)
                .show_ui(ui, list);
            labelled(shown.response, &key.name);
            shown.inner.flatten().map(Value::from)
        }
        Form::Text => typed(ui, &key.name, text, width).map(Value::from),
        Form::Image | Form::File => {
            let typed = typed(ui, &key.name, text, width - 34.0);
            if theme::icon_button(
                ui,
                icons::FOLDER_OPEN,
                &format!("Choose the {}", key.name.replace('_', " ")),
            )
            .clicked()
            {
                return Some(Outcome::Browse);
            }
            typed.map(Value::from)
        }
        _ => typed(ui, &key.name, &written(value), width).and_then(|it| it.trim().parse().ok()),
    };
    changed.map(Outcome::Set)
}

fn labelled(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

fn number(
    ui: &mut Ui,
    key: &Key,
    name: &str,
    mut number: f64,
    is_whole: bool,
    width: f32,
) -> Option<f64> {
    let range =
        key.min.unwrap_or(-1e9)..=key.max.unwrap_or(if is_whole { u32::MAX.into() } else { 1e9 });
    let response = if key.forms.len() == 1
        && !is_whole
        && range.end() - range.start() <= 8.0
        && width > 100.0
    {
        ui.spacing_mut().slider_width = width - 52.0;
        ui.add(
            Slider::new(&mut number, range).clamping(egui::SliderClamping::Edits).max_decimals(2),
        )
    } else {
        let usual = key.default.as_ref().and_then(|default| default.parse::<f64>().ok());
        let speed = if !is_whole && usual.is_some_and(|usual| usual > 0.0 && usual <= 2.0) {
            0.01
        } else {
            0.5
        };
        let shown = |number: f64, _| written(&values::number(number));
        let field =
            DragValue::new(&mut number).speed(speed).range(range).clamp_existing_to_range(false);
        ui.add_sized([width, HEIGHT], field.custom_formatter(shown))
    };
    labelled(response, name).changed().then(|| if is_whole { number.round() } else { number })
}

fn numbers(ui: &mut Ui, key: &Key, mut parts: Vec<f64>, is_whole: bool) -> Option<Value> {
    let takes_z = key.forms.contains(&Form::Numbers(3))
        && key.forms.contains(&Form::Numbers(2))
        && !key.forms.contains(&Form::Number);
    let count = parts.len();
    parts.resize(if takes_z { 3 } else { count }, 0.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let width = ((ui.available_width() + 3.0) / parts.len() as f32 - 3.0).floor();
    ui.spacing_mut().interact_size.x = width;
    let mut is_changed = false;
    for (part, axis) in parts.iter_mut().zip("xyzw".chars().cycle()) {
        let new = number(ui, key, &format!("{} {axis}", key.name), *part, is_whole, width);
        (*part, is_changed) = (new.unwrap_or(*part), is_changed || new.is_some());
    }
    let has_z = parts.get(count).is_some_and(|&z| z != 0.0);
    is_changed
        .then(|| parts.into_iter().take(count + usize::from(has_z)).map(values::number).collect())
}

/// Gives the text whenever it changes. What is being typed stays, even while it is no valid value.
fn typed(ui: &mut Ui, name: &str, shown: &str, width: f32) -> Option<String> {
    let id = ui.id().with("text");
    let draft = ui.memory(|memory| memory.data.get_temp(id).filter(|_| memory.has_focus(id)));
    let mut text: String = draft.unwrap_or_else(|| shown.into());
    let response = ui.add_sized(
        [width, HEIGHT],
        TextEdit::singleline(&mut text).id(id).vertical_align(egui::Align::Center),
    );
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    labelled(response, name).changed().then_some(text)
}
