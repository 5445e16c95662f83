//! The few things that the page asks of the browser. Text only ever goes in as text.

use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Document, Element, Event, EventTarget, Window, js_sys};

pub fn window() -> Window {
    web_sys::window().expect("this runs on a page")
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

/// One of `index.html`'s elements.
pub fn element<T: JsCast>(id: &str) -> T {
    let found = document().get_element_by_id(id).and_then(|element| element.dyn_into().ok());
    found.unwrap_or_else(|| panic!("the page lacks #{id}"))
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, kind: &str, listener: impl FnMut(Event) + 'static) {
    let listener = Closure::<dyn FnMut(Event)>::new(listener).into_js_value();
    drop(target.add_event_listener_with_callback(kind, listener.unchecked_ref()));
}

/// Leaves the same text alone, so that a selection in it lasts.
pub fn write(id: &str, text: &str) {
    let element: Element = element(id);
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

pub fn report_crash(message: &str) {
    web_sys::console::error_1(&message.into());
    write("errors", &format!("Gloaming has stopped. Reload the page.\n{message}"));
}

pub fn seed() -> u64 {
    js_sys::Math::random().to_bits()
}
