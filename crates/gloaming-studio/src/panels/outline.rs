//! A list of all that the file holds.

use eframe::egui::{self, Align2, FontId, Sense, Ui, vec2};
use rustc_hash::FxHashSet;

use crate::{
    document::{Address, Markup},
    layout::{Layout, label},
    theme,
    work::Work,
};

const ROW: f32 = 22.0;

/// The tables of lists, and interiors. Those within another show while it is `open`.
fn rows(markup: &Markup, parent: &Address, open: &FxHashSet<Address>, found: &mut Vec<Address>) {
    let is_listed =
        |it: &Address| it.index().is_some() && it.kind() != "day" || it.kind() == "interior";
    for address in markup.children(parent).into_iter().filter(is_listed) {
        found.push(address.clone());
        if open.contains(&address) {
            rows(markup, &address, open, found);
        }
    }
}

pub fn show(ui: &mut Ui, work: &mut Work, layout: &Layout) {
    let mut all = vec![Address::ROOT];
    let outwards = |it: &Address| {
        std::iter::successors(Some(it.clone()), |it| (it.depth() > 1).then(|| it.parent()))
    };
    let open = work.selection.iter().flat_map(outwards).collect();
    rows(work.markup(), &Address::ROOT, &open, &mut all);
    ui.spacing_mut().item_spacing.y = 1.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, all.len(), |ui, shown| {
        for address in &all[shown] {
            let (icon, color, name) = label(&work.document, address, "Scene settings");
            let is_selected =
                work.selection.contains(address) || address.depth() + work.selection.len() == 0;
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
            if is_selected || response.hovered() {
                ui.painter().rect_filled(
                    rect,
                    4.0,
                    if is_selected { theme::CHOSEN } else { theme::RAISED },
                );
            }
            let left = rect.left_center()
                + vec2(6.0 + 14.0 * address.depth().saturating_sub(1) as f32, 0.0);
            let painter = ui.painter_at(rect);
            painter.text(left, Align2::LEFT_CENTER, icon, FontId::proportional(14.0), color);
            painter.text(
                left + vec2(21.0, 0.0),
                Align2::LEFT_CENTER,
                &name,
                FontId::proportional(13.5),
                theme::TEXT,
            );
            match theme::named(response, &name).clicked() {
                true if address.depth() == 0 => work.selection.clear(),
                true => layout.select(
                    work,
                    vec![address.clone()],
                    ui.input(|it| it.modifiers.shift || it.modifiers.command),
                ),
                false => {}
            }
        }
    });
}
