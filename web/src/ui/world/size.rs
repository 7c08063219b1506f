//! The size of the canvas. Asking for it in each frame would lay the page out an extra time.

use glassmind::Point;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::Callback;

pub fn size_of_element(element: &Element) -> Point {
    Point::new(element.client_width().into(), element.client_height().into())
}

/// Reports each new size of an element, until it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _report: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: &Element, send: Callback<Point>) -> Option<Self> {
        let watched = element.clone();
        let report = Closure::<dyn Fn()>::new(move || send.emit(size_of_element(&watched)));
        let observer = ResizeObserver::new(report.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _report: report })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
