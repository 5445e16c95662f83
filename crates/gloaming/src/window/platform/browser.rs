//! A canvas on a page.

use std::{cell::Cell, rc::Rc};

use web_sys::{
    Event, HtmlCanvasElement, WebGl2RenderingContext,
    wasm_bindgen::{JsCast, closure::Closure},
};
use winit::{
    dpi::LogicalSize,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys},
    window::{Window, WindowAttributes},
};

use super::{WindowError, runner::Runner};
use crate::{glam::UVec2, wgpu};

const CANVAS_ID: &str = "gloaming";

/// What an update must be besides a function: `'static`, since it outlives `main`.
pub trait Lasting: 'static {}

impl<T: 'static> Lasting for T {}

/// Says why no window could be opened, where that can be known beforehand.
pub fn check_display() -> Result<(), WindowError> {
    document().map(drop).ok_or_else(|| WindowError::NoDisplay("there is no page".into()))
}

fn document() -> Option<web_sys::Document> {
    web_sys::window()?.document()
}

fn page_canvas() -> Option<HtmlCanvasElement> {
    document()?.get_element_by_id(CANVAS_ID)?.dyn_into().ok()
}

pub(super) fn run(events: EventLoop<()>, runner: Runner<'static>) -> Result<(), WindowError> {
    events.spawn_app(runner);
    Ok(())
}

/// Puts the failure in the canvas's place, as text.
pub(super) fn report(failure: &WindowError) {
    let message = failure.to_string();
    web_sys::console::error_1(&message.as_str().into());
    page_canvas().map(|canvas| canvas.replace_with_with_str_1(&message));
}

pub(super) fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// WebGPU if the browser has an adapter for it, else WebGL2. A canvas keeps the first that it is
/// given, and `data-backend="webgl2"` on it chooses.
pub(super) async fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    match page_canvas().and_then(|canvas| canvas.get_attribute("data-backend")).as_deref() {
        Some("webgl2") => descriptor.backends = wgpu::Backends::GL,
        Some("webgpu") => descriptor.backends = wgpu::Backends::BROWSER_WEBGPU,
        _ => {}
    }
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

/// The page's own canvas keeps the size that its style gives it.
pub(super) fn attributes(_: &ActiveEventLoop, size: UVec2) -> WindowAttributes {
    let attributes = Window::default_attributes();
    match page_canvas() {
        Some(canvas) => attributes.with_canvas(Some(canvas)),
        None => attributes.with_append(true).with_inner_size(LogicalSize::new(size.x, size.y)),
    }
}

/// The WebGL2 context, whose loss wgpu does not notice.
pub(super) struct Context {
    canvas: HtmlCanvasElement,
    gl: Option<WebGl2RenderingContext>,
    was_lost: Rc<Cell<bool>>,
}

impl Context {
    pub fn watch(window: &Window) -> Self {
        let canvas = window.canvas().expect("this is the main thread");
        canvas.set_id(CANVAS_ID);
        let was_lost = Rc::new(Cell::new(false));
        let flag = was_lost.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // This is how a page asks for the context back.
            event.prevent_default();
            flag.set(true);
        });
        let listener = listener.into_js_value();
        drop(canvas.add_event_listener_with_callback("webglcontextlost", listener.unchecked_ref()));
        Self { canvas, gl: None, was_lost }
    }

    pub fn started(&mut self, backend: wgpu::Backend) {
        let is_gl = backend == wgpu::Backend::Gl;
        drop(self.canvas.set_attribute("data-backend", if is_gl { "webgl2" } else { "webgpu" }));
        let context = is_gl.then(|| self.canvas.get_context("webgl2").ok()?);
        self.gl = context.flatten().map(JsCast::unchecked_into);
    }

    /// Whether it has been away since this was last asked.
    pub fn was_lost(&self) -> bool {
        self.was_lost.take() || self.is_away()
    }

    pub fn is_away(&self) -> bool {
        self.gl.as_ref().is_some_and(WebGl2RenderingContext::is_context_lost)
    }
}
