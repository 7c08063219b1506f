//! Has workers run each batch that is under way, whichever view is open.

use std::rc::Rc;

use glassmind::unstable::lab::Job;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::model::{Action, LabAction, Slot};
use crate::ui::script::{Script, glue, use_script};
use crate::ui::{Store, use_store};

type Listener = Closure<dyn Fn(String)>;

#[wasm_bindgen]
extern "C" {
    /// `web/ts/pool.ts`
    type Module;
    #[wasm_bindgen(method, catch)]
    fn start(
        this: &Module,
        glue: &str,
        module: JsValue,
        job: &str,
        parts: usize,
        report: &Listener,
        fail: &Listener,
    ) -> Result<Function, JsValue>;
}

pub fn pools(store: &Store) -> Html {
    let model = store.model();
    let pools = model.lab.running().map(|batch| {
        html! { <Pool key={batch.id} id={batch.id} slot={batch.slot} job={batch.job.clone()} /> }
    });
    pools.collect()
}

#[derive(Properties)]
struct Props {
    id: u32,
    slot: Slot,
    job: Rc<Job>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Its workers last as long as it does.
#[component]
fn Pool(props: &Props) -> Html {
    let (store, id, slot, job) = (use_store(), props.id, props.slot, props.job.clone());
    let script = use_script("pool");
    use_effect_with(script, move |script| {
        let (send, crash) = (
            store.with(Action::Lab),
            store.with(move |why| Action::Lab(LabAction::Crash(slot, why))),
        );
        let report = Listener::new(move |outcomes: String| {
            send.emit(serde_json::from_str(&outcomes).map_or_else(
                |error| LabAction::Crash(slot, error.to_string()),
                |outcomes| LabAction::Report(id, outcomes),
            ));
        });
        let fail = Listener::new({
            let crash = crash.clone();
            move |why| crash.emit(why)
        });
        let started = match script {
            Script::Loading => None,
            Script::Failed => Some(Err(JsValue::NULL)),
            Script::Loaded(script) => {
                let (script, text) = (
                    script.unchecked_ref::<Module>(),
                    serde_json::to_string(&*job).unwrap_or_default(),
                );
                Some(script.start(
                    &glue(),
                    wasm_bindgen::module(),
                    &text,
                    job.parts(),
                    &report,
                    &fail,
                ))
            }
        };
        let stop = started
            .and_then(|it| it.map_err(|_| crash.emit("no worker could be started".into())).ok());
        move || {
            stop.map(|stop| stop.call0(&JsValue::NULL));
            drop((report, fail));
        }
    });
    html! {}
}
