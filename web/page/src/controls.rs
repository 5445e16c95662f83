//! The page's controls: what the visitor has asked for, and what they are told.

use std::{cell::RefCell, rc::Rc};

use gloaming::formats::format_hour;
use web_sys::{
    Element, HtmlElement, HtmlInputElement, HtmlOptionElement, HtmlSelectElement,
    HtmlTextAreaElement, UrlSearchParams,
};

use crate::{
    OWN,
    dom::{self, element, listen},
    drops::{self, Dropped},
};

pub enum Order {
    /// A demo, a game or the visitor's own scene.
    Choose(String),
    Reset,
    Hour(f32),
    Edit,
    Open(Dropped),
}

pub struct Controls {
    orders: Rc<RefCell<Vec<Order>>>,
    choice: HtmlSelectElement,
    hour: HtmlInputElement,
    playing: HtmlInputElement,
    text: HtmlTextAreaElement,
}

impl Controls {
    /// The address chooses what is shown, as in `?paused&backend=webgl2#dungeon`.
    pub fn new() -> Self {
        let controls = Self {
            orders: Rc::new(vec![Order::Choose(addressed())].into()),
            choice: element("choice"),
            hour: element("hour"),
            playing: element("playing"),
            text: element("text"),
        };
        list("demos", gloaming_demos::NAMES);
        list("games", &gloaming_games::NAMES);
        let search = dom::window().location().search().unwrap_or_default();
        if let Ok(options) = UrlSearchParams::new_with_str(&search) {
            controls.playing.set_checked(!options.has("paused"));
            let backend = options.get("backend").unwrap_or_default();
            drop(element::<Element>("gloaming").set_attribute("data-backend", &backend));
        }
        controls.connect();
        controls
    }

    fn connect(&self) {
        let (orders, stage) = (self.orders.clone(), element::<Element>("stage"));
        let give = move |order| {
            drop(stage.set_attribute("aria-busy", "true"));
            orders.borrow_mut().push(order);
        };
        let on = |target: &web_sys::EventTarget, kind, order: Box<dyn Fn() -> Order>| {
            let give = give.clone();
            listen(target, kind, move |_| give(order()));
        };
        let (choice, hour) = (self.choice.clone(), self.hour.clone());
        on(&self.choice, "change", Box::new(move || Order::Choose(choice.value())));
        on(&dom::window(), "hashchange", Box::new(|| Order::Choose(addressed())));
        on(&self.hour, "input", Box::new(move || Order::Hour(hour.value_as_number() as f32)));
        on(&self.text, "input", Box::new(|| Order::Edit));
        on(&element::<Element>("reset"), "click", Box::new(|| Order::Reset));
        drops::accept(move |files| give(Order::Open(files)));
    }

    pub fn take_orders(&self) -> Vec<Order> {
        self.orders.take()
    }

    pub fn is_playing(&self) -> bool {
        self.playing.checked()
    }

    pub fn text(&self) -> String {
        self.text.value()
    }

    /// A game has no scene file, and takes the whole page and the keys.
    pub fn show_choice(&self, name: &str, text: Option<&str>) {
        self.choice.set_value(name);
        if let Ok(history) = dom::window().history() {
            drop(history.replace_state_with_url(&"".into(), "", Some(&format!("#{name}"))));
        }
        for id in ["controls", "editor"] {
            element::<HtmlElement>(id).set_hidden(text.is_none());
        }
        match text {
            Some(text) => self.text.set_value(text),
            None => drop(element::<HtmlElement>("gloaming").focus()),
        }
    }

    pub fn show_hour(&self, hour: Option<f32>) {
        self.hour.set_value_as_number(hour.unwrap_or(12.0).into());
        dom::write("clock", &hour.map_or("–".into(), format_hour));
    }

    pub fn show_errors(&self, errors: &str) {
        dom::write("errors", errors);
    }

    /// Says whether the picture has yet to catch up with the controls.
    pub fn show_busy(&self, is_busy: bool) {
        drop(element::<Element>("stage").set_attribute("aria-busy", &is_busy.to_string()));
    }
}

fn list(group: &str, names: &[&str]) {
    for option in names.iter().flat_map(|name| HtmlOptionElement::new_with_text(name)) {
        drop(element::<Element>(group).append_child(&option));
    }
}

/// What the address names, or else the first demo.
fn addressed() -> String {
    let hash = dom::window().location().hash().unwrap_or_default();
    let mut names = gloaming_demos::NAMES.iter().chain(&gloaming_games::NAMES).chain(&[OWN]);
    let named = names.find(|&&name| hash.strip_prefix('#') == Some(name));
    named.unwrap_or(&gloaming_demos::NAMES[0]).to_string()
}
