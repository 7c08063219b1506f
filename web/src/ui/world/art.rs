//! Fetches the artwork that the shown text names. `web/ts/artwork.ts` keeps and draws it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glassmind::Project;
use glassmind::save::to_json;
use glassmind_import::link;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::canvas::Drawing;
use crate::model::{Action, Art};
use crate::ui::{Store, script};

#[wasm_bindgen]
extern "C" {
    type ArtworkScript;
    #[wasm_bindgen(method, catch)]
    async fn open(
        this: &ArtworkScript,
        line: &str,
        sources: Option<String>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn forget(this: &ArtworkScript, project: &str);
}

async fn artwork_script() -> Option<ArtworkScript> {
    Some(script::fetch("artwork").await?.unchecked_into())
}

/// Frees the room that a deleted scenario's level took, unless another has the same.
pub fn forget(project: &Project) {
    if link::line(project, link::SOURCES).is_some() {
        let project = to_json(project);
        spawn_local(async move { _ = artwork_script().await.map(|it| it.forget(&project)) });
    }
}

#[derive(Default)]
pub struct ArtWatch {
    project: Project,
    /// The open document's serial, and its line that names the artwork.
    wanted: Option<(u32, String)>,
    /// Counts the requests, so that only the last is heeded.
    asked: Rc<Cell<u32>>,
    arrived: Rc<RefCell<Option<Option<Drawing>>>>,
}

impl ArtWatch {
    /// What to draw from now on, if that has changed.
    pub fn poll(&mut self, store: &Store) -> Option<Option<Drawing>> {
        let model = store.model();
        let (project, serial) = (model.world().program().project(), model.document.serial);
        if *project != self.project || self.wanted.as_ref().is_some_and(|it| it.0 != serial) {
            let line = link::line(project, link::ART).filter(|_| !model.is_embedded);
            let wanted = line.map(|line| (serial, line.to_owned()));
            if wanted != self.wanted {
                self.wanted = wanted;
                self.fetch(link::line(project, link::SOURCES).map(Into::into), store.clone());
            }
        }
        self.project = project.clone();
        self.arrived.take()
    }

    fn fetch(&self, sources: Option<String>, store: Store) {
        let (line, asked, arrived) =
            (self.wanted.clone(), self.asked.clone(), self.arrived.clone());
        let number = asked.get() + 1;
        asked.set(number);
        arrived.replace(Some(None));
        spawn_local(async move {
            let open = async {
                let line = &line.as_ref()?.1;
                artwork_script().await?.open(line, sources).await.ok()
            };
            let drawing = open.await.map(Drawing::unchecked_from_js);
            if asked.get() == number {
                store.send(Action::FindArt(match &drawing {
                    Some(drawing) if drawing.is_saved() => Art::Saved,
                    Some(_) => Art::Unsaved,
                    None if line.is_some() => Art::Missing,
                    None => Art::None,
                }));
                arrived.replace(Some(drawing));
            }
        });
    }
}
