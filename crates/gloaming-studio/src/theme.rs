//! How the editor looks, and the few widgets that all of its panels share.

use eframe::egui::{
    self, Align2, Color32, CornerRadius, FontId, Frame, Margin, Response, RichText, Sense, Stroke,
    TextStyle, Ui, WidgetInfo, WidgetType, vec2,
};
pub use egui_phosphor::regular as icons;

pub const BACKDROP: Color32 = Color32::from_rgb(0x15, 0x15, 0x1e);
pub const PANEL: Color32 = Color32::from_rgb(0x20, 0x20, 0x2c);
pub const RAISED: Color32 = Color32::from_rgb(0x2f, 0x2f, 0x40);
pub const HOVERED: Color32 = Color32::from_rgb(0x3d, 0x3d, 0x53);
pub const TEXT: Color32 = Color32::from_rgb(0xe6, 0xe4, 0xee);
pub const FAINT: Color32 = Color32::from_rgb(0x9a, 0x98, 0xb0);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc0, 0x6a);
pub const CHOSEN: Color32 = Color32::from_rgb(0x58, 0x45, 0x36);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x8f, 0x80);

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    // Those keys zoom the picture.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(egui::Theme::Dark, |style| {
        for (name, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(name, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.indent = 14.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, BACKDROP);
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection =
            egui::style::Selection { bg_fill: CHOSEN, stroke: Stroke::new(1.0, ACCENT) };
        visuals.slider_trailing_fill = true;
        // A blinking caret would keep an idle editor drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (widget, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, HOVERED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
            widget.fg_stroke.color = TEXT;
        }
    });
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 7))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().extra_letter_spacing(0.8).color(FAINT));
}

/// A word of a file as a title: `window_map` is "Window map".
pub fn titled(word: &str) -> String {
    let mut letters = word.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A button whose name, for a screen reader, is not just what it shows.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

pub fn button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.button(format!("{icon}  {name}")), name)
}

pub fn wide_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(
        ui.add_sized([ui.available_width(), 28.0], egui::Button::new(format!("{icon}  {name}"))),
        name,
    )
}

pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.add(egui::Button::new(icon).frame_when_inactive(false)), name).on_hover_text(name)
}

pub fn toggle(ui: &mut Ui, is_on: &mut bool, icon: &str, name: &str) -> Response {
    named(ui.toggle_value(is_on, format!("{icon} {name}")), name)
}

pub fn slider(ui: &mut Ui, name: &str, slider: egui::Slider) -> Response {
    let response = ui.add(slider);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// One thing that the pointer can do.
#[derive(Clone, Copy)]
pub struct Tool<T> {
    pub kind: T,
    pub icon: &'static str,
    pub name: &'static str,
    pub key: Option<egui::Key>,
    pub hint: &'static str,
}

/// A grid of tools, which their keys choose too. Says whether one was chosen.
pub fn toolbox<T: Copy + PartialEq>(ui: &mut Ui, tools: &[Tool<T>], current: &mut T) -> bool {
    let (mut is_chosen, takes_keys) = (false, takes_keys(ui));
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    for row in tools.chunks(3) {
        ui.horizontal(|ui| {
            for tool in row {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(width.floor(), 48.0), Sense::click());
                let (fill, ink) = match tool.kind == *current {
                    true => (CHOSEN, ACCENT),
                    false => (if response.hovered() { HOVERED } else { RAISED }, TEXT),
                };
                let text = |up, text, size| {
                    ui.painter().text(
                        rect.center() - vec2(0.0, up),
                        Align2::CENTER_CENTER,
                        text,
                        FontId::proportional(size),
                        ink,
                    )
                };
                ui.painter().rect_filled(rect, 6.0, fill);
                text(8.0, tool.icon, 20.0);
                text(-13.0, tool.name, 11.5);
                let key = tool.key.map(|key| format!("  ({})", key.name())).unwrap_or_default();
                let response =
                    named(response, tool.name).on_hover_text(format!("{}{key}", tool.hint));
                let is_pressed =
                    |key| { let is_it = |event: &egui::Event| matches!(event, egui::Event::Key { key: it, pressed: true, modifiers, .. } if *it == key && modifiers.is_none()); ui.input(|input| input.events.iter().any(is_it)) };
                if response.clicked() || takes_keys && tool.key.is_some_and(is_pressed) {
                    (*current, is_chosen) = (tool.kind, true);
                }
            }
        });
    }
    is_chosen
}

/// Whether keys are for the picture, and not for a field or a question.
pub fn takes_keys(context: &egui::Context) -> bool {
    !context.text_edit_focused() && context.memory(|memory| memory.top_modal_layer().is_none())
}

/// A name on the left, and a control that fills the rest of the line.
pub fn row<T>(ui: &mut Ui, name: RichText, help: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let line = |ui: &mut Ui| {
        let width = (ui.available_width() * 0.36).round();
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(width, 22.0), layout, |ui| {
            ui.set_width(width);
            let label = ui.add(egui::Label::new(name).truncate());
            (!help.is_empty()).then(|| label.on_hover_text(help));
        });
        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).max(40.0);
        control(ui)
    };
    ui.horizontal(line).inner
}
