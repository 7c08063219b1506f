//! The one undo history, which every editor shares because each only changes the files.

use glassmind_lang::base::{Patch, Project};

/// How a change was made. One that follows another of a flowing kind may join it as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A paste, a completion, a choice from a menu: a step of its own, which nothing joins.
    Whole,
    Typing,
    Dragging,
}

/// Only what differs is kept of each step, since a text may hold a large map.
#[derive(Default)]
pub struct History {
    past: Vec<Patch>,
    future: Vec<Patch>,
    /// How the last step was made, while it can still grow.
    open: Option<Stroke>,
}

impl History {
    pub fn record(&mut self, before: &Project, after: &Project, stroke: Stroke) {
        let change = Patch::between(before, after);
        // Both start from `before`.
        let goes_on_from = |last: &Patch| {
            change.splices().zip(last.splices()).any(|((path, change), (last_path, last))| {
                let length = before.get(path).unwrap_or_default().len();
                let touches =
                    (last.before + change.after).max(change.before + last.after) <= length;
                path == last_path && touches && !change.inserted.contains('\n')
            })
        };
        let joined = self.past.pop_if(|last| match stroke {
            _ if self.open != Some(stroke) => false,
            Stroke::Whole => false,
            Stroke::Typing => goes_on_from(last),
            Stroke::Dragging => true,
        });
        let origin = joined.and_then(|last| last.applied_to(before));
        let origin = origin.as_ref().unwrap_or(before);
        self.open = (origin != after).then_some(stroke);
        self.past.extend(self.open.map(|_| Patch::between(after, origin)));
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

    pub fn undo(&mut self, project: &Project) -> Option<Project> {
        self.close();
        travel(project, &mut self.past, &mut self.future)
    }

    pub fn redo(&mut self, project: &Project) -> Option<Project> {
        travel(project, &mut self.future, &mut self.past)
    }
}

fn travel(project: &Project, from: &mut Vec<Patch>, to: &mut Vec<Patch>) -> Option<Project> {
    let reached = from.pop()?.applied_to(project)?;
    to.push(Patch::between(&reached, project));
    Some(reached)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts that undoing goes back through.
    fn undone(stroke: Stroke, texts: &[&str]) -> Vec<String> {
        let mut history = History::default();
        texts.windows(2).for_each(|pair| history.record(&pair[0].into(), &pair[1].into(), stroke));
        undone_from(history, texts[texts.len() - 1])
    }

    fn undone_from(mut history: History, last: &str) -> Vec<String> {
        let all = std::iter::successors(Some(last.into()), |project| history.undo(project));
        all.skip(1).map(|project| project.text().into()).collect()
    }

    #[test]
    fn typing_in_another_file_is_another_step() {
        let (mut history, first) = (History::default(), Project::from("").with("b.glass", ""));
        let (second, third) = (first.with_text("a"), first.with_text("a").with("b.glass", "b"));
        history.record(&first, &second, Stroke::Typing);
        history.record(&second, &third, Stroke::Typing);
        assert_eq!(history.undo(&third).as_ref(), Some(&second));
        assert_eq!(history.undo(&second), Some(first));
    }

    #[test]
    fn typing_is_undone_a_line_or_a_place_at_a_time() {
        let texts = ["é", "éa", "éab", "éab\n", "éab\nc", "xéab\nc"];
        assert_eq!(undone(Stroke::Typing, &texts), ["éab\nc", "éab", "é"]);
    }

    #[test]
    fn typing_joins_neither_a_paste_nor_a_step_that_was_closed() {
        let mut history = History::default();
        history.record(&"".into(), &"a".into(), Stroke::Typing);
        history.record(&"a".into(), &"a pasted".into(), Stroke::Whole);
        history.record(&"a pasted".into(), &"a pasted b".into(), Stroke::Typing);
        history.close();
        history.record(&"a pasted b".into(), &"a pasted bc".into(), Stroke::Typing);
        assert_eq!(undone_from(history, "a pasted bc"), ["a pasted b", "a pasted", "a", ""]);
    }

    #[test]
    fn a_drag_is_one_step_and_none_if_it_comes_back() {
        assert_eq!(undone(Stroke::Dragging, &["hp 1", "hp 2", "hp 30"]), ["hp 1"]);
        assert!(undone(Stroke::Dragging, &["hp 1", "hp 2", "hp 1"]).is_empty());
    }
}
