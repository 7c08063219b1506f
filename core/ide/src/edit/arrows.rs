//! Making a chart's arrows, moving their ends and deleting them.

use super::chart::{Arrow, BoxSort, Chart, StateBox};
use super::nodes::{bytes, leaving_line, name_of};
use super::offer::{Destination, MenuAction, MenuTarget, Offer};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::{Group, Suggestion};
use crate::wording::{Wording, spaced};
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, lines_of, states_of};

fn destination(to: &StateBox) -> Result<Destination, String> {
    match to.sort {
        BoxSort::State => Ok(Destination::State(to.node.clone())),
        BoxSort::Steps => Ok(Destination::Repeat),
        BoxSort::Finish => Ok(Destination::Finish),
        BoxSort::Fail => Ok(Destination::Fail),
        BoxSort::Start | BoxSort::Any => Err("an arrow leads to a state, or to an end".into()),
    }
}

impl OpenScenario {
    /// What comes of dragging from one box to another.
    pub fn join(&self, from: &StateBox, to: &StateBox) -> Result<MenuAction, String> {
        match (from.sort, destination(to)?) {
            (BoxSort::Finish | BoxSort::Fail, _) => Err("nothing comes after a goal's end".into()),
            (BoxSort::Start, Destination::State(first)) => {
                Ok(MenuAction::Edit(self.start_at(&first)))
            }
            (_, to) => Ok(MenuAction::Ask(MenuTarget::Link(from.node.clone(), to))),
        }
    }

    pub(super) fn link_targets(&self, from: &Node) -> Vec<Offer> {
        let goal = from.ancestors().find(|it| it.kind() == Syntax::Goal);
        let states = goal.iter().flat_map(states_of).filter(|to| to != from);
        let can_repeat = states_of(from).next().is_none();
        let all = (states.map(Destination::State))
            .chain(can_repeat.then_some(Destination::Repeat))
            .chain([Destination::Finish, Destination::Fail]);
        let offer = |to: Destination| {
            let label = match &to {
                Destination::State(state) => spaced(&name_of(state)),
                other => other.title(),
            };
            Offer::new("", &label, MenuAction::Ask(MenuTarget::Link(from.clone(), to)))
        };
        all.map(offer).collect()
    }

    fn transition(&self, from: &Node, to: &Destination) -> String {
        match to {
            Destination::State(state) => Suggester::inside(self, from).goto(state),
            Destination::Repeat => "repeat".into(),
            Destination::Finish => "finish".into(),
            Destination::Fail => "fail".into(),
        }
    }

    /// Makes a transition what follows the last step.
    fn end_with(&self, section: &Node, transition: &str) -> Edit {
        match lines_of(section).find(|line| line.kind().is_transition()) {
            Some(ending) => self.replace(&ending, transition),
            None => self.append(section, transition),
        }
    }

    pub(super) fn links(&self, from: &Node, to: &Destination) -> Vec<Offer> {
        let (mut suggester, goto) = (Suggester::inside(self, from), self.transition(from, to));
        suggester.scope.steady = Some("when");
        let mut offers = Vec::new();
        if states_of(from).next().is_none() {
            offers.push(Offer::edit("", "its steps are done", self.end_with(from, &goto)));
        }
        for step in lines_of(from).filter(|line| line.kind() == Syntax::Do) {
            let edit = match step.after("else") {
                Some(otherwise) => self.end_with(&otherwise, &goto),
                None => self.add_clause(&step, &format!("else {{ {goto} }}")),
            };
            offers.push(Offer::edit("", &format!("{} fails", spaced(&name_of(&step))), edit));
        }
        let conditions = suggester.all(Role::Value(Type::Condition)).into_iter();
        let (common, rest): (Vec<_>, _) = conditions.partition(|it| it.group == Group::Common);
        let when = |Suggestion { group, text, .. }| {
            let edit = self.link_when(from, to, &text);
            let offer = Offer::edit(group.title(), &self.wording().new_condition(&text), edit);
            Offer { help: format!("`{text}`"), ..offer }
        };
        offers.extend(common.into_iter().map(when));
        for (_, event) in suggester.triggers().filter(|event| !event.0.is_ending()) {
            let edit = self.add_line(from, &format!("on {} {{ {goto} }}", event.name));
            let offer = Offer::edit(Group::Events.title(), &Wording::event_named(event.name), edit);
            offers.push(Offer { help: format!("`on {}`", event.name), ..offer });
        }
        offers.extend(rest.into_iter().map(when));
        offers
    }

    pub(super) fn link_when(&self, from: &Node, to: &Destination, condition: &str) -> Edit {
        self.add_line(from, &format!("when {condition} {}", self.transition(from, to)))
    }

    /// It keeps its cause, and its delay where it can.
    pub fn move_head(&self, chart: &Chart, arrow: &Arrow, to: &StateBox) -> Result<Edit, String> {
        let (from, destination) = (&chart.boxes[arrow.from], destination(to)?);
        let mut text = self.transition(&from.node, &destination);
        Ok(match (&arrow.transition, destination) {
            _ if chart.boxes[arrow.to].id == to.id => Edit::default(),
            (None, Destination::State(first)) if from.sort == BoxSort::Start => {
                self.start_at(&first)
            }
            (None, _) => self.add_line(&from.node, &text),
            (Some(old), destination) => {
                let can_wait = matches!(destination, Destination::State(_) | Destination::Repeat);
                if let Some(delay) = old.after("after").filter(|_| can_wait) {
                    text += &format!(" after {delay}");
                }
                self.replace(old, &text)
            }
        })
    }

    /// Only an arrow that is a whole line can go to another box.
    pub fn move_tail(&self, chart: &Chart, arrow: &Arrow, from: &StateBox) -> Result<Edit, String> {
        if chart.boxes[arrow.from].id == from.id {
            return Ok(Edit::default());
        }
        let line = arrow.transition.as_ref().map(leaving_line);
        let Some(line) = line.filter(|line| arrow.line.as_ref() == Some(line)) else {
            return Err("this arrow comes from the steps of its box, so it stays with them".into());
        };
        let text = line.to_string();
        let added = match (from.sort, line.kind().is_standing()) {
            (BoxSort::State | BoxSort::Any, true) => self.add_line(&from.node, &text),
            (BoxSort::State, false) if from.runs_out => self.append(&from.node, &text),
            (BoxSort::State, false) => {
                return Err(format!("{} already says what follows its steps", from.title));
            }
            _ => return Err("this arrow can leave only from a state".into()),
        };
        Ok(self.file(&line).cut(&line).and(added))
    }

    /// Deletes the states and arrows that have these ids.
    pub fn delete_parts(&self, chart: &Chart, ids: &[String]) -> Edit {
        let states = chart.states().filter(|it| ids.contains(&it.id)).map(|it| it.node.clone());
        let states: Vec<_> = states.collect();
        let is_lost = |arrow: &&Arrow| {
            ids.contains(&arrow.id) || states.contains(&chart.boxes[arrow.to].node)
        };
        let lines = chart.arrows.iter().filter(is_lost).filter_map(|it| it.transition.as_ref());
        let is_outside =
            |line: &&Node| states.iter().all(|state| !bytes(state).contains(&bytes(line).start));
        let edit = lines.filter(is_outside).map(|line| self.remove(&leaving_line(line)));
        let states = states.iter().map(|state| self.unmark(state).and(self.remove(state)));
        edit.chain(states).fold(Edit::default(), Edit::and)
    }
}
