//! Has workers run each batch that is under way, whichever view is open.

use std::rc::Rc;

use glassmind_studio::lab::Job;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::model::{Batch, LabAction, Slot};
use crate::ui::script::{Script, glue, use_script};

const UNLOADED: &str = "its code could not be loaded. Check the connection, and run it again";

type Listener = Closure<dyn Fn(String)>;

#[wasm_bindgen]
extern "C" {
    /// `web/ts/pool.ts`
    type PoolScript;
    #[wasm_bindgen(method, catch)]
    fn start(
        this: &PoolScript,
        glue: &str,
        module: JsValue,
        job: &str,
        parts: usize,
        most_workers: usize,
        report: &Listener,
        fail: &Listener,
    ) -> Result<Function, JsValue>;
}

pub fn pools<'a>(batches: impl Iterator<Item = &'a Batch>, send: &Callback<LabAction>) -> Html {
    let pools = batches.map(|Batch { id, slot, job, .. }| {
        html! { <Pool key={*id} id={*id} slot={*slot} job={job.clone()} send={send.clone()} /> }
    });
    pools.collect()
}

#[derive(Properties)]
struct PoolProps {
    id: u32,
    slot: Slot,
    job: Rc<Job>,
    send: Callback<LabAction>,
}

impl PartialEq for PoolProps {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Its workers last as long as it does.
#[component]
fn Pool(props: &PoolProps) -> Html {
    let (send, id, slot, job) = (props.send.clone(), props.id, props.slot, props.job.clone());
    let script = use_script("pool");
    use_effect_with(script, move |script| {
        let crash = send.reform(move |why| LabAction::Crash(slot, why));
        let report = Listener::new(move |outcomes: String| {
            send.emit(serde_json::from_str(&outcomes).map_or_else(
                |error| LabAction::Crash(slot, error.to_string()),
                |outcomes| LabAction::Report(id, outcomes),
            ));
        });
        let fail = Listener::new({
            let crash = crash.clone();
            move |why: String| crash.emit(if why.is_empty() { UNLOADED.into() } else { why })
        });
        let started = match script {
            Script::Loading => None,
            Script::Failed(_) => Some(Err(JsValue::NULL)),
            Script::Loaded(script) => {
                let (script, text) = (
                    script.unchecked_ref::<PoolScript>(),
                    serde_json::to_string(&*job).unwrap_or_default(),
                );
                Some(script.start(
                    &glue(),
                    wasm_bindgen::module(),
                    &text,
                    job.parts(),
                    job.most_benches(),
                    &report,
                    &fail,
                ))
            }
        };
        let stop = started.and_then(|it| it.map_err(|_| crash.emit(UNLOADED.into())).ok());
        move || {
            stop.map(|stop| stop.call0(&JsValue::NULL));
            drop((report, fail));
        }
    });
    html! {}
}
