//! The one undo history, which every editor shares because each only changes the text.

use crate::base::Splice;

/// How a change was made. One that follows another of a flowing kind may join it as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Whole,
    Typing,
    Dragging,
}

/// Only what differs is kept of each step, since a text may hold a large map.
#[derive(Default)]
pub struct History {
    past: Vec<Splice>,
    future: Vec<Splice>,
    /// How the last step was made, while it can still grow.
    open: Option<Stroke>,
}

impl History {
    pub fn record(&mut self, before: &str, after: &str, stroke: Stroke) {
        let change = Splice::between(before, after);
        // Both start from `before`.
        let touches = |last: &Splice| {
            last.before + change.after <= before.len() && change.before + last.after <= before.len()
        };
        let joined = self.past.pop_if(|last| match stroke {
            _ if self.open != Some(stroke) => false,
            Stroke::Whole => false,
            Stroke::Typing => touches(last) && !change.inserted.contains('\n'),
            Stroke::Dragging => true,
        });
        let origin = joined.and_then(|last| last.applied_to(before));
        let origin = origin.as_deref().unwrap_or(before);
        self.open = (origin != after).then_some(stroke);
        self.past.extend(self.open.map(|_| Splice::between(after, origin)));
        self.future.clear();
    }

    /// Makes the next change a step of its own.
    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, text: &str) -> Option<String> {
        self.close();
        travel(text, &mut self.past, &mut self.future)
    }

    pub fn redo(&mut self, text: &str) -> Option<String> {
        travel(text, &mut self.future, &mut self.past)
    }
}

fn travel(text: &str, from: &mut Vec<Splice>, to: &mut Vec<Splice>) -> Option<String> {
    let reached = from.pop()?.applied_to(text)?;
    to.push(Splice::between(&reached, text));
    Some(reached)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts that undoing goes back through.
    fn undone(stroke: Stroke, texts: &[&str]) -> Vec<String> {
        let mut history = History::default();
        texts.windows(2).for_each(|pair| history.record(pair[0], pair[1], stroke));
        let last = texts.last().map(|text| text.to_string());
        std::iter::successors(last, |text| history.undo(text)).skip(1).collect()
    }

    #[test]
    fn typing_is_undone_a_line_or_a_place_at_a_time() {
        let texts = ["é", "éa", "éab", "éab\n", "éab\nc", "xéab\nc"];
        assert_eq!(undone(Stroke::Typing, &texts), ["éab\nc", "éab", "é"]);
    }

    #[test]
    fn a_drag_is_one_step_and_none_if_it_comes_back() {
        assert_eq!(undone(Stroke::Dragging, &["hp 1", "hp 2", "hp 30"]), ["hp 1"]);
        assert!(undone(Stroke::Dragging, &["hp 1", "hp 2", "hp 1"]).is_empty());
    }
}
