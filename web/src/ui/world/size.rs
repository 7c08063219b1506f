//! The size of the canvas, and what covers it. Asking in each frame would lay the page out an extra time.

use glassmind::Point;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::Callback;

use crate::canvas::Plot;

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

/// The chips and buttons that float over the canvas, for its text to keep clear of.
pub fn floating_over(canvas: &Element) -> Vec<Plot> {
    let (frame, mut plots) = (canvas.get_bounding_client_rect(), Vec::new());
    let find = |selector| canvas.parent_element()?.query_selector(selector).ok()?;
    let chips = std::iter::successors(find(".heads-up > .chip"), Element::next_element_sibling);
    for element in chips.chain(find(".zoom")) {
        // The row of notices is as wide as the view, even while it is empty.
        if element.class_name() != "notices" {
            let it = element.get_bounding_client_rect();
            let size = Point::new(it.width(), it.height());
            let corner = Point::new(it.left() - frame.left(), it.top() - frame.top());
            plots.push(Plot { centre: corner + size * 0.5, size });
        }
    }
    plots
}
