//! The canvas, and what floats over it.

pub mod art;
mod cursor;
mod gestures;
mod heads_up;
mod mapping;
mod narration;
mod size;
mod sketching;
mod stamp;

use glassmind::Point;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;
use yew::context::ContextHandle;
use yew::prelude::*;

use super::flings::prevent_flings;
use super::widgets::{icon, icon_button};
use super::{Store, keyboard};
use crate::browser::now;
use crate::canvas::{Camera, Painter, Plot, Scene};
use crate::keys::Shortcut;
use crate::model::Action;
use art::ArtWatch;
use cursor::Cursor;
use gestures::{Gesture, Gestures};
use mapping::Mapping;
use narration::Narration;
use size::{SizeWatch, floating_over, size_of_element};
use sketching::Sketcher;
use stamp::Stamp;

const ZOOM_STEP: f64 = 1.4;
/// While the world runs, what floats over the canvas is measured only this often.
const MEASURE_MS: f64 = 500.0;

pub struct WorldView {
    store: Store,
    canvas: NodeRef,
    painter: Option<Painter>,
    art: ArtWatch,
    /// The canvas's, as the page was last laid out.
    size: Point,
    size_watch: Option<SizeWatch>,
    /// None while the whole map is fitted to the view.
    camera: Option<Camera>,
    /// The open document's, since another map wants the camera fitted afresh.
    serial: u32,
    gestures: Gestures,
    sketcher: Sketcher,
    cursor: Cursor,
    mapping: Mapping,
    /// What floats over the canvas, and when that was measured.
    covered: (Vec<Plot>, f64),
    /// What the canvas shows: the store's version, the camera, and whether things were moving.
    painted: Option<(u64, Camera, bool)>,
    frame: Option<AnimationFrame>,
    listeners: Vec<EventListener>,
    _subscription: ContextHandle<Store>,
}

pub enum WorldMessage {
    Store(Store),
    Frame,
    Resize(Point),
    Pointer(PointerEvent),
    Cursor(Event),
    /// By a factor, about a pixel or else the middle.
    Zoom(f64, Option<Point>),
    Fit,
}

impl Component for WorldView {
    type Message = WorldMessage;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let (store, _subscription) = context
            .link()
            .context(context.link().callback(WorldMessage::Store))
            .expect("the app provides the store");
        let (canvas, painter, camera, gestures, painted, frame, listeners) = Default::default();
        Self {
            store,
            canvas,
            painter,
            art: ArtWatch::default(),
            size: Point::default(),
            size_watch: None,
            camera,
            serial: 0,
            sketcher: Sketcher::default(),
            cursor: Cursor::default(),
            mapping: Mapping::default(),
            covered: Default::default(),
            gestures,
            painted,
            frame,
            listeners,
            _subscription,
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>().filter(|_| is_first) {
            self.listeners = listen_for_zoom(
                &canvas,
                self.store.clone(),
                context.link().callback(std::convert::identity),
            );
            self.listeners.push(prevent_flings(&canvas));
            self.size = size_of_element(&canvas);
            self.size_watch =
                SizeWatch::new(&canvas, context.link().callback(WorldMessage::Resize));
            self.painter = Painter::new(canvas);
            context.link().send_message(WorldMessage::Frame);
        }
    }

    fn update(&mut self, context: &Context<Self>, message: WorldMessage) -> bool {
        // The cursor has to stay over its cell.
        let is_zoom =
            matches!(message, WorldMessage::Zoom(..) | WorldMessage::Fit | WorldMessage::Resize(_));
        match message {
            WorldMessage::Store(store) => {
                let serial = store.model().document.serial;
                self.camera.take_if(|_| self.serial != serial);
                (self.store, self.serial) = (store, serial);
                return true;
            }
            WorldMessage::Frame => {
                let next = context.link().callback(|()| WorldMessage::Frame);
                self.frame = Some(request_animation_frame(move |_| next.emit(())));
                self.paint();
            }
            WorldMessage::Resize(size) => {
                self.size = size;
                self.paint();
            }
            WorldMessage::Pointer(event) => self.point(&event),
            WorldMessage::Cursor(event) => {
                let Some(canvas) = self.canvas.cast() else { return false };
                let moved = self.cursor.follow(&event, &canvas, self.camera(), &self.store.model());
                self.camera = moved.or(self.camera);
                return true;
            }
            WorldMessage::Zoom(factor, pixel) => {
                let camera = self.camera();
                self.camera = Some(camera.zoomed(factor, pixel.unwrap_or(camera.size * 0.5)));
            }
            WorldMessage::Fit => self.camera = None,
        }
        is_zoom
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, model) = (context.link(), self.store.model());
        let pointer = link.callback(WorldMessage::Pointer);
        let grid = &model.reader().state.grid;
        html! {
            <div class={classes!("world", (model.tool.is_some() || model.is_drawing()).then_some("aiming"))}>
                <canvas ref={&self.canvas} role="img"
                    aria-label={format!("The world, {} by {} cells", grid.width(), grid.height())}
                    onpointerdown={&pointer} onpointermove={&pointer} onpointerup={&pointer}
                    onpointercancel={pointer} />
                { self.cursor.view(&model, || self.camera(), &link.callback(WorldMessage::Cursor)) }
                <Narration />
                { heads_up::view(&self.store) }
                <Stamp />
                <div class="zoom">
                    <button class="icon-button" aria-label="The world as it believes it"
                        title="Show only what the selected actor believes (B)"
                        aria-pressed={model.shows_belief.to_string()}
                        onclick={self.store.on(Action::ToggleBelief)}>
                        { icon("eye") }
                    </button>
                    { icon_button("plus", "Zoom in", "+",
                        link.callback(|_| WorldMessage::Zoom(ZOOM_STEP, None))) }
                    { icon_button("minus", "Zoom out", "-",
                        link.callback(|_| WorldMessage::Zoom(1.0 / ZOOM_STEP, None))) }
                    { icon_button("fit", "Fit the map", "0", link.callback(|_| WorldMessage::Fit)) }
                </div>
            </div>
        }
    }
}

impl WorldView {
    fn camera(&self) -> Camera {
        self.camera_of_size(self.canvas.cast().map_or(self.size, |it| size_of_element(&it)))
    }

    fn camera_of_size(&self, size: Point) -> Camera {
        self.camera.map_or_else(
            || Camera::fitting(&self.store.model().reader().state.grid, size),
            |camera| Camera { size, ..camera },
        )
    }

    fn paint(&mut self) {
        if let Some(painter) = &mut self.painter
            && let Some(art) = self.art.poll(&self.store)
        {
            (painter.art, self.painted) = (art, None);
        }
        let (camera, model) = (self.camera_of_size(self.size), self.store.model());
        let showing = Some((self.store.version, camera, model.playback.is_moving()));
        if let Some(painter) =
            self.painter.as_mut().filter(|_| model.playback.is_moving() || self.painted != showing)
        {
            let (playback, journal) = (&model.playback, &model.journal);
            let search = model.sitting().and_then(|it| it.sweep.as_ref()?.now(model.world()).ok());
            let is_stale = !playback.is_moving() || now() > self.covered.1 + MEASURE_MS;
            if let Some(canvas) = self.canvas.cast().filter(|_| is_stale) {
                self.covered = (floating_over(&canvas), now());
            }
            let scene = Scene {
                watched: self.mapping.follow(&model, self.store.version, camera.cells()),
                covered: &self.covered.0,
                search: search.as_ref().map(|(search, _)| &**search),
                ways: Some(model.way_drawing()),
                reader: model.reader(),
                playback,
                journal,
                overlays: model.overlays,
                selected: model.selected,
                believer: model.selected.filter(|_| model.shows_belief),
                old_run: model.timeline.old_run().map(|(old, _)| old.reader()),
            };
            painter.paint(scene, camera, model.is_dark);
            painter.paint_blueprint(&model, camera);
            self.painted = showing;
        }
    }

    fn point(&mut self, event: &PointerEvent) {
        let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>() else { return };
        if event.type_() == "pointerdown" {
            let _ = canvas.set_pointer_capture(event.pointer_id());
        }
        let (camera, pixel) = (self.camera(), pixel_of(event, &canvas));
        let gesture = (self.sketcher.follow(event, pixel, camera, &self.store.model()))
            .or_else(|| self.gestures.follow(event, pixel, camera, &self.store.model()));
        match gesture {
            // The cursor keeps itself in view.
            Some(Gesture::Look(_)) if event.pointer_type() == cursor::KEYS => {}
            Some(Gesture::Look(camera)) => self.camera = Some(camera),
            Some(Gesture::Action(action)) => self.store.send(action),
            Some(Gesture::Hover(is_over_body)) => {
                drop(canvas.toggle_attribute_with_force("data-over-body", is_over_body));
            }
            None => {}
        }
    }
}

fn pixel_of(event: &MouseEvent, canvas: &HtmlCanvasElement) -> Point {
    let bounds = canvas.get_bounding_client_rect();
    Point::new(
        f64::from(event.client_x()) - bounds.left(),
        f64::from(event.client_y()) - bounds.top(),
    )
}

/// Yew's own wheel listeners are passive, and could not keep the page from scrolling.
fn listen_for_zoom(
    canvas: &HtmlCanvasElement,
    store: Store,
    send: Callback<WorldMessage>,
) -> Vec<EventListener> {
    let (element, on_wheel) = (canvas.clone(), send.clone());
    let wheel = EventListener::new_with_options(
        canvas,
        "wheel",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            let event: &WheelEvent = event.unchecked_ref();
            // In a frame, the wheel belongs to the page around it. A pinch comes with Ctrl.
            if !event.ctrl_key() && super::address::is_embedded() {
                return;
            }
            event.prevent_default();
            let pixels = event.delta_y()
                * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
            on_wheel
                .emit(WorldMessage::Zoom((-pixels / 500.0).exp(), Some(pixel_of(event, &element))));
        },
    );
    let keys = EventListener::new(&window(), "keydown", move |event| {
        let shortcut = event.dyn_ref().and_then(|key| keyboard::shortcut(key, &store.model()));
        match shortcut {
            Some(Shortcut::ZoomIn) => send.emit(WorldMessage::Zoom(ZOOM_STEP, None)),
            Some(Shortcut::ZoomOut) => send.emit(WorldMessage::Zoom(1.0 / ZOOM_STEP, None)),
            Some(Shortcut::Fit) => send.emit(WorldMessage::Fit),
            _ => {}
        }
    });
    vec![wheel, keys]
}
