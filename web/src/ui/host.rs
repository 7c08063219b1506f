//! The page's side of the line to each guest: it fetches the guest when that is first shown, lends
//! it a node, briefs it, and turns its answers into actions. `guests.rs` is the other side.

use std::rc::Rc;

use glassmind_lang::base::words::capital;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::Node;
use yew::prelude::*;

use super::script::{Script, load_failure, loading, use_script};
use super::{Store, use_store};
use crate::model::{Action, Model, PaneAction, View};

pub struct Invitation {
    /// Made from a file in `web/ts/guests`.
    script: &'static str,
    /// The name under which that exports the guest.
    export: &'static str,
    /// What the user is told is loading.
    what: &'static str,
    /// Of what stands in until it has come.
    class: &'static str,
    brief: fn(&mut Model) -> Vec<u8>,
    action: fn(&[u8]) -> Action,
}

static EDITORS: Invitation = Invitation {
    script: "editors-guest",
    export: "guest",
    what: "the Map and Goals views",
    class: "editor-panel",
    brief: |model| write(&model.brief_editor()),
    action: |answer| Action::FromEditor(read(answer)),
};

static IMPORTER: Invitation = Invitation {
    script: "importer-guest",
    export: "guest",
    what: "the importer",
    class: "import",
    brief: |model| write(&(&model.map_files, &model.draft.project)),
    action: |answer| match read(answer) {
        (Some(name), project) => Action::CreateOnMap { name, project },
        (None, project) => Action::TakeLevel(project),
    },
};

static LAB: Invitation = Invitation {
    script: "lab-guest",
    export: "guest",
    what: "the Tests view",
    class: "tests-panel",
    brief: |model| write(&model.brief_lab()),
    action: |answer| Action::FromLab(read(answer)),
};

static SYLLABUS: Invitation = Invitation {
    script: "lab-guest",
    export: "syllabus",
    what: "the lessons",
    class: "syllabus",
    brief: |model| write(&model.brief_syllabus()),
    action: study,
};

static TUTOR: Invitation = Invitation {
    script: "lab-guest",
    export: "tutor",
    what: "the lesson",
    class: "lesson-awaited",
    brief: |model| write(&model.brief_tutor()),
    action: study,
};

pub static DEBUG: Invitation = Invitation {
    script: "panes-guest",
    export: "debug",
    what: "the Debug view",
    class: "pane",
    brief: |model| write(&model.brief_debug()),
    action: from_pane,
};

pub static WHY: Invitation = Invitation {
    script: "panes-guest",
    export: "why",
    what: "the Why tab",
    class: "pane",
    brief: |model| write(&model.brief_why()),
    action: from_pane,
};

pub static SENSES: Invitation = Invitation {
    script: "panes-guest",
    export: "senses",
    what: "the Senses tab",
    class: "pane",
    brief: |model| write(&model.brief_senses()),
    action: from_pane,
};

pub static MEMORY: Invitation = Invitation {
    script: "panes-guest",
    export: "memory",
    what: "the Memory tab",
    class: "pane",
    brief: |model| write(&model.brief_memory()),
    action: from_pane,
};

pub static SOCIAL: Invitation = Invitation {
    script: "panes-guest",
    export: "social",
    what: "the Social tab",
    class: "pane",
    brief: |model| write(&model.brief_social()),
    action: from_pane,
};

pub static WANTS: Invitation = Invitation {
    script: "panes-guest",
    export: "wants",
    what: "the Wants tab",
    class: "pane",
    brief: |model| write(&model.brief_wants()),
    action: from_pane,
};

pub static OWN: Invitation = Invitation {
    script: "panes-guest",
    export: "own",
    what: "your scenarios",
    class: "pane",
    brief: |model| write(&model.brief_own()),
    action: from_pane,
};

pub static SHORTCUTS: Invitation = Invitation {
    script: "panes-guest",
    export: "shortcuts",
    what: "the list of keys",
    class: "pane",
    brief: |model| write(&Some(model.layout)),
    action: from_pane,
};

fn from_pane(answer: &[u8]) -> Action {
    read::<PaneAction>(answer).into()
}

fn study(answer: &[u8]) -> Action {
    Action::Study(read(answer))
}

pub fn syllabus(store: &Store) -> Html {
    html! { <Host invitation={&SYLLABUS} is_shown=true version={store.version} /> }
}

pub fn tutor(store: &Store) -> Html {
    let model = store.model();
    let is_coming = model.course.wanted.is_some() || model.course.unread.is_some();
    let is_shown = is_coming || model.sitting().is_some() && model.view == View::Run;
    html! { <Host invitation={&TUTOR} {is_shown} version={store.version} /> }
}

pub fn editors(store: &Store) -> Html {
    let is_shown = store.model().is_editing_visually();
    html! { <Host invitation={&EDITORS} {is_shown} version={store.version} /> }
}

pub fn pane(store: &Store, invitation: &'static Invitation) -> Html {
    html! { <Host key={invitation.export} {invitation} is_shown=true version={store.version} /> }
}

pub fn importer(store: &Store) -> Html {
    // Each brief adds its files to those before, so there is one only when they are new.
    let version = Rc::as_ptr(&store.model().map_files).addr() as u64;
    html! { <Host invitation={&IMPORTER} is_shown=true {version} /> }
}

#[component]
pub fn LabHost() -> Html {
    let store = use_store();
    let model = store.model();
    let is_shown = model.view == View::Tests;
    // The last keys in the Code view may not have been checked yet.
    let check = store.on(Action::Check);
    use_effect_with(is_shown.then(|| model.draft.project.clone()), move |shown| {
        shown.iter().for_each(|_| check.emit(()));
    });
    html! { <Host invitation={&LAB} {is_shown} version={store.version} /> }
}

fn write(brief: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(brief).expect("plain data serialises")
}

fn read<T: DeserializeOwned>(answer: &[u8]) -> T {
    postcard::from_bytes(answer).expect("the guest wrote it")
}

#[wasm_bindgen]
extern "C" {
    type GuestScript;
    #[wasm_bindgen(method, indexing_getter)]
    fn guest(this: &GuestScript, export: &str) -> GuestHandle;

    /// The other program's `GuestProgram`.
    type GuestHandle;
    #[wasm_bindgen(method)]
    fn mount(this: &GuestHandle, node: Option<Node>, answer: &Closure<dyn Fn(Vec<u8>)>);
    #[wasm_bindgen(method)]
    fn unmount(this: &GuestHandle);
    #[wasm_bindgen(method)]
    fn brief(this: &GuestHandle, serials: &[u32], brief: &[u8]);
}

impl PartialEq for Invitation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, PartialEq, Properties)]
struct HostProps {
    invitation: &'static Invitation,
    is_shown: bool,
    /// The guest is briefed whenever this changes.
    version: u64,
}

/// Once shown, a guest stays mounted, since it may have work under way.
#[component]
fn Host(props: &HostProps) -> Html {
    let was_shown = use_mut_ref(|| false);
    *was_shown.borrow_mut() |= props.is_shown;
    html! { if *was_shown.borrow() { <Lodging ..props.clone() /> } }
}

#[component]
fn Lodging(&HostProps { invitation, is_shown, version }: &HostProps) -> Html {
    let (store, node, script) = (use_store(), use_node_ref(), use_script(invitation.script));
    let guest = move |script: &Script| match script {
        Script::Loaded(script) => {
            Some(script.unchecked_ref::<GuestScript>().guest(invitation.export))
        }
        _ => None,
    };
    use_effect_with(script.clone(), {
        let (store, node) = (store.clone(), node.clone());
        move |script| {
            let answer = Closure::new(move |it: Vec<u8>| store.send((invitation.action)(&it)));
            let guest = guest(script).inspect(|guest| guest.mount(node.get(), &answer));
            move || drop((guest.inspect(GuestHandle::unmount), answer))
        }
    });
    use_effect_with((script.clone(), version), move |(script, _)| {
        if let Some(guest) = guest(script) {
            let brief = (invitation.brief)(&mut store.model.borrow_mut());
            let serials = store.model().serials();
            guest.brief(&serials, &brief);
        }
    });
    let stand_in = match &script {
        Script::Loaded(_) => return html! { <div key="guest" class="guest" ref={node} /> },
        _ if !is_shown => return html! {},
        Script::Loading => loading(invitation.what),
        Script::Failed(retry) => {
            load_failure(&format!("{} could not be loaded.", capital(invitation.what)), retry)
        }
    };
    html! { <div class={invitation.class}>{ stand_in }</div> }
}
