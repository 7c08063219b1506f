//! Adding and removing states, and the transitions between them.

use super::scope::is_named;
use super::steps::{is_declaration, is_transition};
use super::values::{Value, Values, is_ending};
use super::want::Want;
use super::{Act, Edit, Offer, Sheet, Topic, block_of, bytes, enclosing, lines_of, name_of};
use crate::syntax::{Node, NodeExt, Syntax};

pub fn of(goal: &Node) -> Vec<Node> {
    lines_of(goal).into_iter().filter(|line| line.kind() == Syntax::State).collect()
}

impl Sheet {
    /// The steps of a goal that has no states yet become one, so that they can be left and repeated.
    pub(super) fn add_state(&self, goal: &Node, name: &str) -> Edit {
        let (lines, state) = (lines_of(goal), format!("state {name} {{ }}"));
        let first_step =
            lines.iter().find(|line| !is_declaration(line) && line.kind() != Syntax::Let);
        match first_step.zip(lines.last()).filter(|_| of(goal).is_empty()) {
            Some((first, last)) => {
                let (steps, tab) = (bytes(first).start..bytes(last).end, self.tab());
                let indent = self.indent(steps.start);
                let inner = self.text()[steps.clone()].replace('\n', &format!("\n{tab}"));
                let main = self.fresh_name("main");
                let wrapped =
                    format!("state {main} {{\n{indent}{tab}{inner}\n{indent}}}\n{indent}{state}");
                Edit::put(steps, &wrapped)
            }
            None => self.append(goal, &state),
        }
    }

    /// The transitions to it go too.
    pub(super) fn remove_state(&self, state: &Node) -> Edit {
        let all = enclosing(state, &[Syntax::Goal]).into_iter().flat_map(|goal| goal.descendants());
        let gotos = all.filter(|it| it.kind() == Syntax::Goto && is_named(it, &name_of(state)));
        let outside = gotos.filter(|goto| goto.ancestors().all(|outer| outer != *state));
        let lines = outside.map(|goto| enclosing(&goto, &[Syntax::When]).unwrap_or(goto));
        lines.fold(self.remove(state), |edit, line| edit.and(self.remove(&line)))
    }

    pub(super) fn link_targets(&self, from: &Node) -> Vec<Offer> {
        let all = enclosing(from, &[Syntax::Goal]).map(|goal| of(&goal)).unwrap_or_default();
        let offer =
            |to: Node| Offer::new("", &name_of(&to), Act::Ask(Topic::Link(from.clone(), to)));
        all.into_iter().filter(|to| to != from).map(offer).collect()
    }

    pub(super) fn links(&self, from: &Node, to: &Node) -> Vec<Offer> {
        let at = block_of(from).unwrap_or(from.clone());
        let (values, lines) = (Values::steady(self, &at), lines_of(from));
        let goto = values.goto(to);
        let mut offers = Vec::new();
        if from.kind() == Syntax::State {
            let edit = match lines.iter().find(|line| is_transition(line)) {
                Some(ending) => self.replace(ending, &goto),
                None => self.append(from, &goto),
            };
            offers.push(Offer::edit("", "Its steps are done", edit));
        }
        for step in lines.iter().filter(|line| line.kind() == Syntax::Do) {
            let edit = match step.after("else").map(|it| (it.children().find(is_transition), it)) {
                Some((Some(ending), _)) => self.replace(&ending, &goto),
                Some((None, otherwise)) => self.append(&otherwise, &goto),
                None => self.add_clause(step, &format!("else {{ {goto} }}")),
            };
            offers.push(Offer::edit("", &format!("{} fails", name_of(step)), edit));
        }
        let (common, rest): (Vec<_>, _) =
            values.all(Want::Condition).into_iter().partition(|it| it.group == "Common");
        let when = |condition: Value| {
            let edit = self.link_when(from, to, &condition.text);
            Offer::of(condition, edit)
        };
        offers.extend(common.into_iter().map(when));
        for event in values.all(Want::Event) {
            let name = event.text.split('(').next().unwrap_or_default();
            if is_ending(name) {
                continue;
            }
            let name = format!("on {name}");
            let edit = self.add_line(from, &format!("{name} {{ {goto} }}"));
            offers.push(Offer::of(Value { text: name, ..event }, edit));
        }
        offers.extend(rest.into_iter().map(when));
        offers
    }

    pub(super) fn link_when(&self, from: &Node, to: &Node, condition: &str) -> Edit {
        self.add_line(from, &format!("when {condition} {}", Values::at(self, from).goto(to)))
    }

    pub(super) fn endings(&self, state: &Node) -> Vec<Offer> {
        let offer = |ending: Value| {
            let edit = self.append(state, &ending.text);
            Offer::of(ending, edit)
        };
        Values::at(self, state).all(Want::Transition).into_iter().map(offer).collect()
    }
}
