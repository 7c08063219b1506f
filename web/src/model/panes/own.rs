//! What the list of the user's scenarios is told.

use glassmind::Project;
use serde::{Deserialize, Serialize};

use crate::model::{Model, Record, label};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnScenario {
    pub id: String,
    pub title: String,
    /// Of the file that it came from, or empty.
    pub name: String,
    pub project: Project,
    /// Milliseconds since it was edited. None if the browser refused to store it.
    pub age: Option<f64>,
    pub is_open: bool,
}

impl Model {
    /// The last edited first.
    pub fn brief_own(&self) -> Option<Vec<OwnScenario>> {
        let describe = |(id, Record { name, project, edited, .. }): (String, _)| OwnScenario {
            title: label(project.text(), &name),
            age: self.collection.is_saved(&id).then(|| self.shelf.now() - edited),
            is_open: self.is_open(&id),
            id,
            name,
            project,
        };
        Some(self.collection.list().into_iter().map(describe).collect())
    }
}
