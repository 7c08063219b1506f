//! The page's end of the line to `bin/importer.rs`.

use glassmind_import::session::{Reply, Request};
use gloo::events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use crate::ui::script;

pub enum WorkerEvent {
    Started,
    Replied(Box<Reply>),
    Failed,
}

pub struct Importer {
    worker: Worker,
    /// What is to be sent once it has started.
    starting: Option<Vec<Request>>,
    _listeners: [EventListener; 2],
}

impl Importer {
    pub fn new(tell: &Callback<WorkerEvent>) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&script::address("import-worker"), &options).ok()?;
        let listen = |name, read: fn(&web_sys::Event) -> WorkerEvent| {
            let tell = tell.clone();
            let options = gloo::events::EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, name, options, move |event| {
                // The worker's failure would otherwise count as the page's.
                event.prevent_default();
                tell.emit(read(event));
            })
        };
        let _listeners = [listen("message", read), listen("error", |_| WorkerEvent::Failed)];
        Some(Self { worker, starting: Some(Vec::new()), _listeners })
    }

    pub fn is_starting(&self) -> bool {
        self.starting.is_some()
    }

    pub fn started(&mut self) {
        for request in self.starting.take().into_iter().flatten() {
            self.send(request);
        }
    }

    pub fn send(&mut self, request: Request) {
        if let Some(waiting) = &mut self.starting {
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

fn read(event: &web_sys::Event) -> WorkerEvent {
    let data = event.unchecked_ref::<MessageEvent>().data();
    if data.is_null() {
        return WorkerEvent::Started;
    }
    postcard::from_bytes(&Uint8Array::new(&data).to_vec())
        .map_or(WorkerEvent::Failed, WorkerEvent::Replied)
}
