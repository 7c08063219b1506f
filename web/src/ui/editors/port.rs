//! The dot on a state from which an arrow is dragged to another.

use std::rc::Rc;

use glassmind::Point;
use glassmind_ide::edit::{Chart, MenuTarget};
use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

use super::parts::{Sender, anchor};
use crate::model::Change;
use crate::ui::flings::use_drag_handle;
use crate::ui::widgets::icon;

/// A pointer that moves fewer pixels than this is clicking.
const SLOP: f64 = 6.0;

#[derive(Properties, PartialEq)]
pub struct PortProps {
    pub chart: Rc<Chart>,
    pub from: usize,
    pub send: Sender,
    /// Told which box the arrow is held over.
    pub aim: Callback<Option<usize>>,
}

#[component]
pub fn Port(PortProps { chart, from, send, aim }: &PortProps) -> Html {
    let (band, was_dragged) =
        (use_state(|| None::<[Point; 2]>), use_ref(std::cell::Cell::<bool>::default));
    let handle = use_drag_handle();
    let source = chart.boxes[*from].node.clone();
    let pointer = Callback::from({
        let (band, was_dragged, send, aim) =
            (band.clone(), was_dragged.clone(), send.clone(), aim.clone());
        let (chart, from) = (chart.clone(), *from);
        move |event: PointerEvent| {
            let at = Point::new(event.client_x().into(), event.client_y().into());
            let target = || box_at(at).filter(|&to| to != from && to > 0);
            match (&*event.type_(), *band) {
                ("pointerdown", _) if event.button() == 0 => {
                    let _ = event
                        .target_unchecked_into::<Element>()
                        .set_pointer_capture(event.pointer_id());
                    was_dragged.set(false);
                    band.set(Some([at, at]));
                }
                ("pointermove", Some([start, _])) => {
                    was_dragged.set(was_dragged.get() || start.distance(at) > SLOP);
                    band.set(Some([start, at]));
                    aim.emit(target());
                }
                (name, Some(_)) => {
                    band.set(None);
                    aim.emit(None);
                    if let Some(to) = target().filter(|_| name == "pointerup") {
                        let link = MenuTarget::Link(
                            chart.boxes[from].node.clone(),
                            chart.boxes[to].node.clone(),
                        );
                        send.send(Change::Ask(link, at));
                    }
                }
                _ => {}
            }
        }
    });
    let onclick = Callback::from({
        let send = send.clone();
        move |event: MouseEvent| {
            if !was_dragged.take() {
                send.send(Change::Ask(MenuTarget::LinkFrom(source.clone()), anchor(&event)));
            }
        }
    });
    let name = if *from == 0 { "any state" } else { &chart.boxes[*from].name };
    html! {
        <>
            <button ref={handle} class="port" aria-label={format!("Add a transition from {name}")}
                title="Drag to another state to make a transition" {onclick} onpointerdown={&pointer}
                onpointermove={&pointer} onpointerup={&pointer} onpointercancel={pointer}>
                { icon("arrow") }
            </button>
            if let Some([start, end]) = *band {
                <svg class="band" aria-hidden="true"><path d={arrow(start, end)} /></svg>
            }
        </>
    }
}

fn box_at(pixel: Point) -> Option<usize> {
    let under = document().element_from_point(pixel.x as f32, pixel.y as f32)?;
    under.closest("[data-state]").ok()??.get_attribute("data-state")?.parse().ok()
}

fn arrow(start: Point, end: Point) -> String {
    let back = end.heading_to(start).unwrap_or(0.0);
    let points = [start, end, end.offset(back + 25.0, 11.0), end, end.offset(back - 25.0, 11.0)];
    format!("M{}", points.map(|point| format!("{} {}", point.x, point.y)).join("L"))
}
