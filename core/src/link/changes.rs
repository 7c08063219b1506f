//! Inputs as a link holds them. An edit holds a whole scenario, so only what it changed is kept.

use serde::{Deserialize, Serialize};

use crate::base::{Splice, limits};
use crate::sim::Input;
use crate::timeline::Stamped;

#[derive(Serialize, Deserialize)]
pub struct Change {
    step: u64,
    input: Input,
    /// For an edit, how many bytes of the last text come before and after the input's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    between: Option<(usize, usize)>,
}

pub fn write<'a>(mut text: &'a str, inputs: &'a [Stamped]) -> Vec<Change> {
    let change = |Stamped { step, input }: &'a Stamped| {
        let Input::Edit(new) = input else {
            return Change { step: *step, input: input.clone(), between: None };
        };
        let Splice { before, after, inserted } = Splice::between(text, new);
        text = new;
        Change { step: *step, input: Input::Edit(inserted), between: Some((before, after)) }
    };
    inputs.iter().map(change).collect()
}

/// What the edits take once they are whole again.
pub fn expanded_bytes(inputs: &[Stamped]) -> usize {
    let bytes = |stamped: &Stamped| match &stamped.input {
        Input::Edit(text) => text.len(),
        _ => 0,
    };
    inputs.iter().map(bytes).sum()
}

pub fn read(first_text: &str, changes: Vec<Change>) -> Result<Vec<Stamped>, String> {
    let (mut text, mut bytes, mut inputs) = (first_text.to_owned(), 0, Vec::new());
    for Change { step, mut input, between } in changes {
        if let Input::Edit(new) = &mut input {
            let (before, after) = between.unwrap_or_default();
            let splice = Splice { before, after, inserted: std::mem::take(new) };
            text =
                splice.applied_to(&text).ok_or("it is damaged: an edit does not fit its text")?;
            new.clone_from(&text);
            bytes += text.len();
            if bytes > limits::LINK_BYTES {
                return Err(super::packing::too_large());
            }
        }
        inputs.push(Stamped { step, input });
    }
    Ok(inputs)
}
