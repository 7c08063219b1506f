//! The page's end of the line to `bin/importer.rs`.

use glassmind::unstable::import::session::{Reply, Request};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

const SCRIPT: &str = "importer_loader.js";
/// A worker whose WebAssembly cannot be fetched raises no error: it only never starts.
const START_MS: u32 = 60_000;

pub enum News {
    Started,
    Replied(Box<Reply>),
    Failed,
}

pub struct Importer {
    worker: Worker,
    /// Until it has started: what is to be sent, and when to give up.
    starting: Option<(Vec<Request>, Timeout)>,
    _listeners: [EventListener; 2],
}

impl Importer {
    pub fn new(tell: &Callback<News>) -> Option<Self> {
        let worker = Worker::new(SCRIPT).ok()?;
        let listen = |name, news: fn(&web_sys::Event) -> News| {
            let tell = tell.clone();
            let options = gloo::events::EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, name, options, move |event| {
                // The worker's failure would otherwise count as the page's.
                event.prevent_default();
                tell.emit(news(event));
            })
        };
        let _listeners = [listen("message", read), listen("error", |_| News::Failed)];
        let tell = tell.clone();
        let deadline = Timeout::new(START_MS, move || tell.emit(News::Failed));
        Some(Self { worker, starting: Some((Vec::new(), deadline)), _listeners })
    }

    pub fn started(&mut self) {
        for request in self.starting.take().into_iter().flat_map(|(waiting, _)| waiting) {
            self.send(request);
        }
    }

    pub fn send(&mut self, request: Request) {
        if let Some((waiting, _)) = &mut self.starting {
            return waiting.push(request);
        }
        let bytes = postcard::to_allocvec(&request).expect("plain data serialises");
        let _ = self.worker.post_message(&Uint8Array::from(&*bytes));
    }
}

impl Drop for Importer {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn read(event: &web_sys::Event) -> News {
    let data = event.unchecked_ref::<MessageEvent>().data();
    if data.is_null() {
        return News::Started;
    }
    postcard::from_bytes(&Uint8Array::new(&data).to_vec()).map_or(News::Failed, News::Replied)
}
