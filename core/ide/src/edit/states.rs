//! Adding, removing and reordering states.

use super::nodes::{bytes, enclosing, is_named, leaving_line, name_of};
use super::offer::Offer;
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::Suggestion;
use glassmind_lang::base::words::fold;
use glassmind_lang::syntax::{Node, Role, Syntax, lines_of, states_of};

/// A name like `wanted` that is not among these.
pub fn free_name(wanted: &str, taken: &[String]) -> String {
    let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('_');
    let numbered = (2..).map(|number| format!("{}_{number}", stem.unwrap_or(wanted)));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| taken.iter().all(|it| fold(it) != fold(name))).unwrap_or_default()
}

impl OpenScenario {
    pub(super) fn add_state(&self, goal: &Node, name: &str) -> Edit {
        self.add_states(goal, &format!("state {name} {{ }}"))
    }

    /// `states` is their text, not indented. The steps of a goal that has no states yet become one,
    /// so that they can be left and repeated.
    pub(super) fn add_states(&self, goal: &Node, states: &str) -> Edit {
        let (lines, file, tab) = (Vec::from_iter(lines_of(goal)), self.file(goal), self.tab());
        let indent = match lines.last().filter(|last| file.starts_line(last)) {
            Some(last) => file.indent(bytes(last).start).to_owned(),
            None => [file.indent(bytes(goal).start), tab].concat(),
        };
        let states = states.replace('\n', &format!("\n{indent}"));
        let first_step =
            lines.iter().find(|line| !line.kind().is_standing() && line.kind() != Syntax::Let);
        match first_step.zip(lines.last()).filter(|_| states_of(goal).next().is_none()) {
            Some((first, last)) => {
                let (steps, main) = (bytes(first).start..bytes(last).end, self.fresh_name("main"));
                let inner = file.text[steps.clone()].replace('\n', &format!("\n{tab}"));
                let wrapped =
                    format!("state {main} {{\n{indent}{tab}{inner}\n{indent}}}\n{indent}{states}");
                file.put(steps, &wrapped)
            }
            None => self.append(goal, &states),
        }
    }

    /// The transitions to it go too.
    pub(super) fn remove_state(&self, state: &Node) -> Edit {
        let all = enclosing(state, &[Syntax::Goal]).into_iter().flat_map(|goal| goal.descendants());
        let gotos = all.filter(|it| it.kind() == Syntax::Goto && is_named(it, &name_of(state)));
        let outside = gotos.filter(|goto| goto.ancestors().all(|outer| outer != *state));
        let itself = self.unmark(state).and(self.remove(state));
        outside.fold(itself, |edit, goto| edit.and(self.remove(&leaving_line(&goto))))
    }

    /// Makes a state the first, and keeps the rest in order.
    pub(super) fn start_at(&self, state: &Node) -> Edit {
        let all: Vec<_> = enclosing(state, &[Syntax::Goal]).iter().flat_map(states_of).collect();
        self.rotate(&all[..=all.iter().position(|it| it == state).unwrap_or(0)])
    }

    pub(super) fn endings(&self, state: &Node) -> Vec<Offer> {
        let offer = |ending: Suggestion| {
            let edit = self.append(state, &ending.text);
            Offer::of(ending, edit)
        };
        Suggester::inside(self, state).all(Role::Transition).into_iter().map(offer).collect()
    }
}
