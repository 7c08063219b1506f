//! Inputs as a link holds them. An edit holds a whole scenario, so only what it changed is kept.

use serde::{Deserialize, Serialize};

use crate::base::limits;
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
        let before = common_bytes(text.chars(), new.chars());
        let after = common_bytes(text[before..].chars().rev(), new[before..].chars().rev());
        text = new;
        let input = Input::Edit(new[before..new.len() - after].into());
        Change { step: *step, input, between: Some((before, after)) }
    };
    inputs.iter().map(change).collect()
}

fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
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
            let parts = text.split_at_checked(before).and_then(|(start, rest)| {
                Some([start, new, rest.get(rest.len().checked_sub(after)?..)?])
            });
            text = parts.ok_or("it is damaged: an edit does not fit its text")?.concat();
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
