//! Adding and removing states, and the transitions between them.

use super::nodes::{bytes, enclosing, is_named, name_of};
use super::offer::{MenuAction, MenuTarget, Offer};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::{Group, Suggestion};
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, lines_of, states_of};

impl OpenScenario {
    /// The steps of a goal that has no states yet become one, so that they can be left and repeated.
    pub(super) fn add_state(&self, goal: &Node, name: &str) -> Edit {
        let (lines, state) = (Vec::from_iter(lines_of(goal)), format!("state {name} {{ }}"));
        let first_step =
            lines.iter().find(|line| !line.kind().is_standing() && line.kind() != Syntax::Let);
        match first_step.zip(lines.last()).filter(|_| states_of(goal).next().is_none()) {
            Some((first, last)) => {
                let (steps, tab) = (bytes(first).start..bytes(last).end, self.tab());
                let (file, indent) = (self.file(goal), self.file(goal).indent(steps.start));
                let inner = file.text[steps.clone()].replace('\n', &format!("\n{tab}"));
                let main = self.fresh_name("main");
                let wrapped =
                    format!("state {main} {{\n{indent}{tab}{inner}\n{indent}}}\n{indent}{state}");
                file.put(steps, &wrapped)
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
        let all = enclosing(from, &[Syntax::Goal]).into_iter().flat_map(|goal| states_of(&goal));
        let offer = |to: Node| {
            Offer::new("", &name_of(&to), MenuAction::Ask(MenuTarget::Link(from.clone(), to)))
        };
        all.filter(|to| to != from).map(offer).collect()
    }

    pub(super) fn links(&self, from: &Node, to: &Node) -> Vec<Offer> {
        let (mut suggester, lines) =
            (Suggester::inside(self, from), Vec::from_iter(lines_of(from)));
        suggester.scope.steady = Some("when");
        let goto = suggester.goto(to);
        let mut offers = Vec::new();
        if from.kind() == Syntax::State {
            let edit = match lines.iter().find(|line| line.kind().is_transition()) {
                Some(ending) => self.replace(ending, &goto),
                None => self.append(from, &goto),
            };
            offers.push(Offer::edit("", "Its steps are done", edit));
        }
        for step in lines.iter().filter(|line| line.kind() == Syntax::Do) {
            let edit = match step
                .after("else")
                .map(|it| (it.children().find(|it| it.kind().is_transition()), it))
            {
                Some((Some(ending), _)) => self.replace(&ending, &goto),
                Some((None, otherwise)) => self.append(&otherwise, &goto),
                None => self.add_clause(step, &format!("else {{ {goto} }}")),
            };
            offers.push(Offer::edit("", &format!("{} fails", name_of(step)), edit));
        }
        let (common, rest): (Vec<_>, _) = suggester
            .all(Role::Value(Type::Condition))
            .into_iter()
            .partition(|it| it.group == Group::Common);
        let when = |condition: Suggestion| {
            let edit = self.link_when(from, to, &condition.text);
            Offer::of(condition, edit)
        };
        offers.extend(common.into_iter().map(when));
        for (_, event) in suggester.triggers().filter(|event| !event.0.is_ending()) {
            let name = format!("on {}", event.name);
            let edit = self.add_line(from, &format!("{name} {{ {goto} }}"));
            offers.push(Offer::of(Suggestion::new(Group::Events, name, event.doc()), edit));
        }
        offers.extend(rest.into_iter().map(when));
        offers
    }

    pub(super) fn link_when(&self, from: &Node, to: &Node, condition: &str) -> Edit {
        self.add_line(from, &format!("when {condition} {}", Suggester::inside(self, from).goto(to)))
    }

    pub(super) fn endings(&self, state: &Node) -> Vec<Offer> {
        let offer = |ending: Suggestion| {
            let edit = self.append(state, &ending.text);
            Offer::of(ending, edit)
        };
        Suggester::inside(self, state).all(Role::Transition).into_iter().map(offer).collect()
    }
}
