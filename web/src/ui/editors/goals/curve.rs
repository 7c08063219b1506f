//! A curve as a graph whose points are dragged, with a dot at its present input.

use std::rc::Rc;

use glassmind::Point;
use glassmind_ide::edit::{Curve, Edit, MenuAction};
use glassmind_lang::base::words::{decimals, number};
use web_sys::Element;
use yew::prelude::*;

use crate::model::{Change, Opened};
use crate::ui::editors::parts::{Sender, tool};
use crate::ui::flings::use_drag_handle;

/// The picture, and the corners of the plot in it.
const SIZE: Point = Point::new(400.0, 160.0);
const LOW: Point = Point::new(44.0, 136.0);
const HIGH: Point = Point::new(388.0, 10.0);

#[derive(Properties, PartialEq)]
pub struct CurveProps {
    pub opened: Rc<Opened>,
    pub curve: Curve,
    pub input: Option<f64>,
    pub send: Sender,
}

/// The values that one side of the plot spans: the points', and some room to drag them into.
#[derive(Clone, Copy)]
struct Axis {
    least: f64,
    most: f64,
    /// A round number that a drag or a key moves by.
    notch: f64,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let span = if most > least { most - least } else { 1.0 };
        let notch = 10_f64.powf((span / 10.0).log10().floor()).max(0.001);
        Self { least: least - span * 0.2, most: most + span * 0.2, notch }
    }

    fn share(self, value: f64) -> f64 {
        ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
    }

    fn value(self, share: f64) -> f64 {
        ((self.least + share * (self.most - self.least)) / self.notch).round() * self.notch
    }
}

#[component]
pub fn CurveEditor(CurveProps { opened, curve, input, send }: &CurveProps) -> Html {
    let (plot, dragged, touched) =
        (use_drag_handle(), use_state(|| None::<(usize, Point)>), use_state(|| 0));
    let (across, up) = (
        Axis::over(curve.points.iter().map(|it| it.x)),
        Axis::over(curve.points.iter().map(|it| it.y)),
    );
    let pixel = move |at: Point| {
        Point::new(
            LOW.x + across.share(at.x) * (HIGH.x - LOW.x),
            LOW.y + up.share(at.y) * (HIGH.y - LOW.y),
        )
    };
    let mut shown = curve.clone();
    dragged.iter().for_each(|&(index, to)| shown.points[index] = to);
    let edit = |edit: Edit| Change::Take(MenuAction::Edit(edit));

    let handle = |(index, &at): (usize, &Point)| {
        let pointer = Callback::from({
            let (plot, dragged, curve) = (plot.clone(), dragged.clone(), curve.clone());
            let (opened, send) = (opened.clone(), send.clone());
            move |event: PointerEvent| match (&*event.type_(), *dragged, plot.cast::<Element>()) {
                ("pointerdown", ..) => {
                    let _ = event
                        .target_unchecked_into::<Element>()
                        .set_pointer_capture(event.pointer_id());
                    dragged.set(Some((index, at)));
                }
                ("pointermove", Some(_), Some(plot)) => {
                    let bounds = plot.get_bounding_client_rect();
                    let scale = SIZE.x / bounds.width();
                    let x = (f64::from(event.client_x()) - bounds.left()) * scale;
                    let y = (f64::from(event.client_y()) - bounds.top()) * scale;
                    let to = Point::new(
                        across.value((x - LOW.x) / (HIGH.x - LOW.x)),
                        up.value((y - LOW.y) / (HIGH.y - LOW.y)),
                    );
                    let allowed = curve.allowed(index, to);
                    dragged.set(Some((
                        index,
                        if allowed == to { to } else { Point::new(at.x, to.y) },
                    )));
                }
                (name, Some((_, to)), _) => {
                    dragged.set(None);
                    if name == "pointerup" {
                        send.send(edit(opened.scenario.move_curve_point(&curve, index, to)));
                    }
                }
                _ => {}
            }
        });
        let onkeydown = Callback::from({
            let (opened, send, curve) = (opened.clone(), send.clone(), curve.clone());
            move |event: KeyboardEvent| {
                let moved = |x: f64, y: f64| {
                    let to = at + Point::new(x * across.notch, y * up.notch);
                    opened.scenario.move_curve_point(&curve, index, to)
                };
                send.send(edit(match &*event.key() {
                    "ArrowLeft" => moved(-1.0, 0.0),
                    "ArrowRight" => moved(1.0, 0.0),
                    "ArrowUp" => moved(0.0, 1.0),
                    "ArrowDown" => moved(0.0, -1.0),
                    "Delete" | "Backspace" => opened.scenario.remove_curve_point(&curve, index),
                    _ => return,
                }));
                event.prevent_default();
            }
        });
        let (centre, touch) = (pixel(at), touched.setter());
        html! {
            <circle class={classes!("point", "dial", (index == *touched).then_some("touched"))} r="6"
                cx={centre.x.to_string()} cy={centre.y.to_string()} tabindex="0" role="button"
                aria-label={format!("Point {}: {} gives {}. The arrow keys move it", index + 1, number(at.x), number(at.y))}
                onfocus={move |_| touch.set(index)} {onkeydown} onpointerdown={&pointer} onpointermove={&pointer}
                onpointerup={&pointer} onpointercancel={pointer} />
        }
    };
    let text = |class: &'static str, at: Point, value: f64| {
        html! { <text {class} x={at.x.to_string()} y={at.y.to_string()}>{ number(value) }</text> }
    };
    let (first, last) = (shown.points[0], shown.points[shown.points.len() - 1]);
    let corners =
        [Point::new(across.least, first.y)].into_iter().chain(shown.points.iter().copied());
    let corners = corners.chain([Point::new(across.most, last.y)]).map(pixel);
    let line: Vec<_> = corners.map(|at| format!("{},{}", at.x, at.y)).collect();
    let marked = shown.points[(*touched).min(shown.points.len() - 1)];
    let scale = |&at: &Point| {
        // The marked point's numbers are never covered by another's.
        let is_clear = |gap: f64, least: f64| at == marked || gap.abs() > least;
        let (own, gap) = (pixel(at), pixel(at) - pixel(marked));
        html! {
            <>
                if is_clear(gap.x, 36.0) { { text("below", Point::new(own.x, SIZE.y - 8.0), at.x) } }
                if is_clear(gap.y, 12.0) { { text("beside", Point::new(LOW.x - 6.0, own.y + 4.0), at.y) } }
            </>
        }
    };
    let now = input.map(|input| Point::new(input, shown.value_at(input)));
    html! {
        <section class="curve" aria-label={format!("Curve of {}", curve.input)}>
            <h2>{ "Curve" }</h2>
            <p class="why">
                { format!("Of {}", curve.input) }
                if let Some(now) = now { <strong>{ format!("Now {} gives {}", decimals(now.x, 2), decimals(now.y, 2)) }</strong> }
            </p>
            <svg ref={plot.clone()} viewBox={format!("0 0 {} {}", SIZE.x, SIZE.y)}>
                <path class="axes" d={format!("M{} {}V{}H{}", LOW.x, HIGH.y, LOW.y, HIGH.x)} />
                <polyline points={line.join(" ")} />
                <g aria-hidden="true">{ for [first, last].iter().filter(|&&it| it != marked).chain([&marked]).map(scale) }</g>
                if let Some(at) = now.map(pixel) {
                    <path class="input" d={format!("M{} {}V{}", at.x, at.y, LOW.y)} />
                    <circle class="now" r="4.5" cx={at.x.to_string()} cy={at.y.to_string()} />
                }
                if curve.is_own { { for shown.points.iter().enumerate().map(handle) } }
            </svg>
            if curve.is_own {
                <footer>
                    { tool("add", "plus", "Add a point", send.on(edit(opened.scenario.add_curve_point(curve)))) }
                    if curve.points.len() > 2 && *touched < curve.points.len() {
                        { tool("add", "minus", "Remove the marked point", send.on(edit(opened.scenario.remove_curve_point(curve, *touched)))) }
                    }
                </footer>
            }
        </section>
    }
}
