//! The root: it owns the model, runs the clock, and lays the panels out.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::utils::window;
use yew::prelude::*;

use super::about::About;
use super::address::AddressBar;
use super::code::CodePanel;
use super::course::{self, Fetcher};
use super::dead_end::DeadEnd;
use super::dialogs::Dialogs;
use super::embed_bar::EmbedBar;
use super::event_log::EventLog;
use super::files::Files;
use super::gallery::ExampleFetcher;
use super::inspector::Inspector;
use super::player_bar::PlayerBar;
use super::profile::ProfileTable;
use super::roller::Roller;
use super::roster::Roster;
use super::share::LinkUnpacker;
use super::top_bar::TopBar;
use super::transport::Transport;
use super::widgets::release_focus;
use super::world::WorldView;
use super::{Store, address, host, keyboard};
use crate::{browser, rescue};

use crate::model::{Action, Model, Shelf, View};

/// The simulation's share of a frame, in milliseconds.
const FRAME_BUDGET: f64 = 10.0;
/// The same during a seek, when arriving matters more than a smooth picture on the way.
const SEEK_BUDGET: f64 = 80.0;
/// While the world runs, the panels are drawn again once in this many frames, so that they give way
/// to the picture when frames are slow. The wait is kept within these milliseconds.
const PANEL_FRAMES: f64 = 5.0;
const PANEL_INTERVAL: (f64, f64) = (90.0, 300.0);

/// How often persistent memory is stored while it changes, in case the page dies without warning.
const KEEP_INTERVAL: f64 = 3000.0;

pub struct App {
    store: Store,
    address_bar: AddressBar,
    last_frame: f64,
    last_panels: f64,
    /// The time at which persistent memory was last kept, and the store's version then.
    last_kept: (f64, u64),
    /// Whether ticks have run that the panels do not show yet.
    is_stale: bool,
    frame: Option<AnimationFrame>,
    _listeners: Vec<EventListener>,
}

pub enum AppMessage {
    Frame(f64),
    Action(Action),
}

impl Component for App {
    type Message = AppMessage;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let is_embedded = address::is_embedded();
        let shelf: &dyn Shelf = if is_embedded { &browser::NoShelf } else { &browser::LocalShelf };
        let mut model = Model::new(shelf, browser::prefers_dark());
        model.is_embedded = is_embedded;
        model.playback.is_calm = browser::prefers_calm();
        model.playback.is_playing = !model.playback.is_calm;
        browser::show_theme(model.is_dark);
        address::follow(&mut model);
        let mut address_bar = AddressBar::default();
        address_bar.show(&model);

        rescue::hold(model.file_name(), &model.draft.project);
        let store = Store {
            model: Rc::new(RefCell::new(model)),
            dispatch: context.link().callback(AppMessage::Action),
            version: 0,
        };
        let mut listeners = keyboard::listen(&store);
        listeners.push(address::listen(store.clone()));
        listeners.push(warn_before_losing_edits(store.clone()));
        listeners.push(keep_memories_on_leaving(store.clone()));
        context.link().send_message(AppMessage::Frame(browser::now()));
        Self {
            store,
            address_bar,
            last_frame: browser::now(),
            last_panels: 0.0,
            last_kept: (0.0, 0),
            is_stale: false,
            frame: None,
            _listeners: listeners,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: AppMessage) -> bool {
        let is_changed = match message {
            AppMessage::Action(action) => self.act(action),
            AppMessage::Frame(time) => {
                let next = context.link().callback(AppMessage::Frame);
                self.frame = Some(request_animation_frame(move |time| next.emit(time)));
                self.run_frame(time)
            }
        };
        self.store.version += u64::from(is_changed);
        is_changed
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let is_postponed = self.store.model().navigation.postponed.is_some();
        if is_postponed || self.store.model().navigation.dead_end.is_some() {
            return html! {
                <ContextProvider<Store> context={self.store.clone()}>
                    if !is_postponed {
                        <DeadEnd />
                    } else if self.store.model().postponed_link().is_some() {
                        <main class="dead-end"><LinkUnpacker /></main>
                    } else {
                        <main class="dead-end"><ExampleFetcher /></main>
                    }
                </ContextProvider<Store>>
            };
        }
        let (view, is_embedded) = (self.store.model().view, self.store.model().is_embedded);
        html! {
            <ContextProvider<Store> context={self.store.clone()}>
                <div class={classes!("app", course::layout(&self.store.model()), if is_embedded { "embedded" } else if view == View::Run { "" } else { "with-editor" })}
                    onclick={release_focus}>
                    if is_embedded { <EmbedBar /> } else { <TopBar /><Files /> }
                    { match view {
                        _ if is_embedded => html! {},
                        View::Run if self.store.model().sitting().is_some() => html! {},
                        View::Run => html! { <Roster /> },
                        View::Code => html! { <CodePanel /> },
                        View::Debug => html! {
                            <section class="debug-panel" aria-label="Debugger">
                                { host::pane(&self.store, &host::DEBUG) }
                                <details open=true><summary>{ "Profile" }</summary><ProfileTable /></details>
                            </section>
                        },
                        View::Map | View::Goals | View::Tests => html! {},
                    } }
                    if !is_embedded { { host::tutor(&self.store) }{ host::editors(&self.store) }<host::LabHost /> }
                    <main class="stage">
                        <About />
                        <WorldView />
                        if view != View::Map { <PlayerBar /> }
                    </main>
                    <Transport />
                    if view != View::Map {
                        <aside class="side" aria-label="Inspector">
                            <Inspector />
                            <EventLog />
                        </aside>
                    }
                    <Dialogs />
                    <Fetcher />
                    <Roller />
                </div>
            </ContextProvider<Store>>
        }
    }
}

impl App {
    fn act(&mut self, action: Action) -> bool {
        let mut model = self.store.model.borrow_mut();
        let was_dark = model.is_dark;
        self.address_bar.hear(&action);
        model.act(action);
        model.autosave();
        self.address_bar.show(&model);
        rescue::hold(model.file_name(), &model.draft.project);
        if model.is_dark != was_dark {
            browser::show_theme(model.is_dark);
            browser::remember_theme(model.is_dark);
        }
        true
    }

    fn run_frame(&mut self, time: f64) -> bool {
        let mut model = self.store.model.borrow_mut();
        let is_seeking = model.playback.seeking.is_some()
            || model.replay.is_some()
            || model.is_hurrying_through_recording();
        let budget = if is_seeking { SEEK_BUDGET } else { FRAME_BUDGET };
        let deadline = browser::now() + budget;
        let elapsed = (time - std::mem::replace(&mut self.last_frame, time)).max(0.0);
        self.is_stale |= model.advance(elapsed, || browser::now() < deadline);
        if time - self.last_kept.0 >= KEEP_INTERVAL && self.last_kept.1 != self.store.version {
            self.last_kept = (time, self.store.version);
            model.keep_memories();
        }
        let interval = (PANEL_FRAMES * elapsed).clamp(PANEL_INTERVAL.0, PANEL_INTERVAL.1);
        let is_due =
            self.is_stale && (!model.playback.is_playing || time - self.last_panels >= interval);
        if is_due {
            (self.is_stale, self.last_panels) = (false, time);
        }
        is_due
    }
}

fn keep_memories_on_leaving(store: Store) -> EventListener {
    EventListener::new(&window(), "pagehide", move |_| {
        store.model.borrow_mut().keep_memories();
    })
}

fn warn_before_losing_edits(store: Store) -> EventListener {
    EventListener::new_with_options(
        &window(),
        "beforeunload",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if store.model().collection.has_unsaved() {
                event.prevent_default();
            }
        },
    )
}
