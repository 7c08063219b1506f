//! Inputs as a link holds them. An edit holds a whole scenario, so only what it changed is kept.

use serde::{Deserialize, Serialize};

use crate::timeline::Stamped;
use glassmind::sim::Input;
use glassmind_lang::base::{Patch, Project, Splice, limits};

#[derive(Serialize, Deserialize)]
pub struct Change {
    step: u64,
    input: Input,
    /// For an edit of the opened file, how many bytes of its last text come before and after the
    /// input's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    between: Option<(usize, usize)>,
    /// For an edit of the whole project, which the input then only stands in for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    patch: Option<Patch>,
}

pub fn write(first: &Project, inputs: &[Stamped]) -> Vec<Change> {
    let mut project = first.clone();
    let change = |Stamped { step, input }: &Stamped| {
        let (short, between, patch) = match input {
            Input::Edit(new) => {
                let Splice { before, after, inserted } = Splice::between(project.text(), new);
                (Input::Edit(inserted), Some((before, after)), None)
            }
            Input::EditProject(new) => {
                (Input::Edit(String::new()), None, Some(Patch::between(&project, new)))
            }
            other => (other.clone(), None, None),
        };
        project = input.edited(&project).unwrap_or_else(|| project.clone());
        Change { step: *step, input: short, between, patch }
    };
    inputs.iter().map(change).collect()
}

/// The scenario after each edit.
pub fn projects(first: &Project, inputs: &[Stamped]) -> impl Iterator<Item = Project> {
    let mut project = first.clone();
    inputs.iter().filter_map(move |stamped| {
        project = stamped.input.edited(&project)?;
        Some(project.clone())
    })
}

pub fn read(first: &Project, changes: Vec<Change>) -> Result<Vec<Stamped>, String> {
    const MISFIT: &str = "it is damaged: an edit does not fit its text";
    let (mut project, mut bytes, mut inputs) = (first.clone(), 0, Vec::new());
    for Change { step, mut input, between, patch } in changes {
        if let Some(patch) = patch {
            input = Input::EditProject(patch.applied_to(&project).ok_or(MISFIT)?);
        } else if let Input::Edit(new) = &mut input {
            let (before, after) = between.unwrap_or_default();
            let splice = Splice { before, after, inserted: std::mem::take(new) };
            *new = splice.applied_to(project.text()).ok_or(MISFIT)?;
        }
        if let Some(edited) = input.edited(&project) {
            bytes += edited.bytes();
            project = edited;
        }
        if bytes > limits::LINK_BYTES {
            return Err(super::packing::too_large());
        }
        inputs.push(Stamped { step, input });
    }
    Ok(inputs)
}
