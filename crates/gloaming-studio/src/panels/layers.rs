//! A map's layers to tick, so that their names need not be known.

use eframe::egui::{ComboBox, Ui};
use gloaming_formats::map_layers;
use toml_edit::Value;

use crate::{
    document::{Address, values::written},
    theme,
    work::Work,
};

/// Whether a key lists layers.
pub fn are_listed_by(address: &Address, key: &str) -> bool {
    address.kind() == "map" && ["occluders", "upright", "flat", "overhead"].contains(&key)
}

/// Gives the new list, once one is ticked.
pub fn choose(ui: &mut Ui, work: &Work, map: &Address, key: &str) -> Option<Value> {
    let keys = work.markup().get(map);
    let listed = keys.value(key).and_then(Value::as_array).into_iter().flatten();
    let mut chosen: Vec<_> = listed.filter_map(Value::as_str).chain(keys.text(key)).collect();
    let (id, before) = (ui.id().with("layers"), chosen.len());
    let read = || {
        let level = keys.text("level").map(String::from).or(keys.value("level").map(written));
        let (file, source) = (work.document.file(map, "file")?, work.document.source(""));
        map_layers(&source, &file, level.as_deref()).ok()
    };
    let summary = if chosen.is_empty() { "No layers".into() } else { chosen.join(", ") };
    let list =
        ComboBox::from_id_salt(id).width(ui.available_width()).truncate().selected_text(summary);
    let shown = list.show_ui(ui, |ui| {
        // The map is read once each time that the list is opened.
        let mut all: Vec<String> =
            ui.data(|data| data.get_temp(id)).or_else(read).unwrap_or_default();
        ui.data_mut(|data| data.insert_temp(id, all.clone()));
        all.extend(
            chosen
                .iter()
                .filter(|it| !all.contains(&it.to_string()))
                .map(|it| it.to_string())
                .collect::<Vec<_>>(),
        );
        all.into_iter()
            .filter(|name| ui.checkbox(&mut chosen.contains(&name.as_str()), name).clicked())
            .last()
    });
    theme::named(shown.response, key);
    let Some(ticked) = shown.inner else {
        ui.data_mut(|data| data.remove::<Vec<String>>(id));
        return None;
    };
    let ticked = ticked?;
    chosen.retain(|name| *name != ticked);
    chosen.extend((chosen.len() == before).then_some(ticked.as_str()));
    Some(chosen.into_iter().collect())
}
