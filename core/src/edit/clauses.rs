//! What can be done to a line as a whole: its optional clauses, its order, its removal.

use super::steps::is_declaration;
use super::values::Values;
use super::want::{Want, callee};
use super::{Act, Edit, Offer, Sheet, Topic, bytes, enclosing, name_of, states, word_before};
use crate::base::Sorting;
use crate::syntax::{Node, NodeExt, Syntax};

/// A sort of line, a clause that it may have, and what that does.
const CLAUSES: &[(Syntax, &str, &str)] = &[
    (Syntax::Do, "priority 10", "The stack has this priority while the step lasts."),
    (Syntax::Do, "for 5s", "The step ends when the time is up, without failing."),
    (Syntax::Do, "else { }", "What to do if the step fails. Without it, the goal fails too."),
    (Syntax::If, "else { }", "What to do if the condition does not hold."),
    (Syntax::Pursue, "priority 10", "The goal with the highest priority and boosts runs."),
    (Syntax::Pursue, "once", "It is not given again when the actor runs out of goals."),
    (
        Syntax::Pursue,
        "while $Condition",
        "It ends when the condition fails, and returns when it holds.",
    ),
    (Syntax::Pursue, "instead", "It replaces the stacks that have the same goal."),
    (Syntax::Goto, "after 1s", "Waits first."),
    (Syntax::Repeat, "after 1s", "Waits first."),
    (Syntax::Boost, "when $Condition", "It counts only while this holds."),
    (Syntax::Impression, "when other is $Kind", "It counts only while this holds."),
    (Syntax::Blocks, "when self.alive", "It blocks only while this holds."),
    (Syntax::Say, "to $Entity", "Who is spoken to."),
    (Syntax::Spawn, "facing east", ""),
    (Syntax::Place, "facing east", ""),
    (Syntax::Entity, "facing east", "The way it faces at the start."),
];

impl Sheet {
    pub(super) fn line_offers(&self, line: &Node) -> Vec<Offer> {
        let call = line
            .children()
            .find(|it| matches!(it.kind(), Syntax::Do | Syntax::Goto | Syntax::Repeat));
        let call = call.unwrap_or(line.clone());
        let mut offers = Vec::new();
        let goal = self.find(Syntax::Goal, &name_of(&call));
        if goal.is_some() && matches!(call.kind(), Syntax::Do | Syntax::Pursue) {
            offers.push(Offer::new(
                "",
                &format!("Open {}", name_of(&call)),
                Act::Open(name_of(&call)),
            ));
        }
        offers.extend(self.arrangements(line));
        offers.extend(self.next_argument(&call));
        offers.extend(self.clauses(&call));
        offers.extend(self.parts_of_declaration(line));
        offers
    }

    fn arrangements(&self, line: &Node) -> Vec<Offer> {
        let edit = |label, edit| Offer::edit("", label, edit);
        let is_top = line.parent().is_some_and(|parent| parent == self.root);
        let is_state = line.kind() == Syntax::State;
        let mut offers = Vec::new();
        if is_top {
            offers.push(edit("Duplicate", self.duplicate(line)));
        } else if word_before(line) != "else" {
            let is_alike = |other: &Node| (other.kind() == Syntax::State) == is_state;
            let above = line.prev_sibling().filter(is_alike);
            offers.extend(above.map(|above| edit("Move up", self.rotate(&[above, line.clone()]))));
            let below = line.next_sibling().filter(is_alike);
            offers
                .extend(below.map(|below| edit("Move down", self.rotate(&[line.clone(), below]))));
            if is_declaration(line)
                || matches!(line.kind(), Syntax::Do | Syntax::Wait | Syntax::Say)
            {
                offers.push(edit("Duplicate", self.insert_after(line, &line.to_string())));
            }
        }
        let all =
            enclosing(line, &[Syntax::Goal]).map(|goal| states::of(&goal)).unwrap_or_default();
        if let Some(place @ 1..) = all.iter().position(|state| state == line) {
            offers.push(edit("Start here", self.rotate(&all[..=place])));
        }
        offers.push(Offer::new("", "Edit as text", Act::Ask(Topic::Source(line.clone()))));
        offers.push(edit("Delete", self.delete(line)));
        offers
    }

    fn next_argument(&self, call: &Node) -> Option<Offer> {
        let name = callee(call).filter(|_| matches!(call.kind(), Syntax::Do | Syntax::Pursue))?;
        let given: Vec<_> = call.child(Syntax::Args).iter().flat_map(Node::children).collect();
        let parameter = self.parameters(call).into_iter().nth(given.len())?;
        let value = Values::at(self, call).argument(&name.key(), &parameter)?;
        let edit = match (given.last(), call.child(Syntax::Args)) {
            (Some(last), _) => Edit::insert(bytes(last).end, &format!(", {value}")),
            (None, Some(empty)) => self.replace(&empty, &format!("({value})")),
            (None, None) => Edit::insert(bytes(&name).end, &format!("({value})")),
        };
        Some(Offer::edit("Add", &format!("The argument {}", parameter.name), edit))
    }

    fn clauses(&self, line: &Node) -> Vec<Offer> {
        let is_in_body = enclosing(line, &[Syntax::Goal, Syntax::On, Syntax::Every]).is_none();
        let values = Values::at(self, line);
        let offer = |&(_, template, help): &(Syntax, &str, &str)| {
            let word = template.split(' ').next()?;
            let is_misplaced = match (line.kind(), word) {
                (Syntax::Pursue, "once") => !is_in_body || line.has("while"),
                (Syntax::Pursue, "while") => !is_in_body || line.has("once"),
                (_, "instead") => is_in_body,
                _ => false,
            };
            if line.has(word) {
                let removed =
                    Offer::edit("Remove", word, self.remove_clause(line, word, template != word)?);
                return Some(Offer { is_code: true, ..removed });
            }
            let text = values.fill(template).filter(|_| !is_misplaced)?;
            let added = Offer::edit("Add", &text, self.add_clause(line, &text));
            Some(Offer { is_code: true, help: help.into(), ..added })
        };
        let mut offers: Vec<_> =
            CLAUSES.iter().filter(|it| it.0 == line.kind()).filter_map(offer).collect();
        offers.order_by_key(|offer| offer.group);
        offers
    }

    /// A clause goes before the line's block, unless it is an `else`.
    pub(super) fn add_clause(&self, line: &Node, clause: &str) -> Edit {
        let ends_head = |part: &rowan::NodeOrToken<Node, _>| {
            part.kind() == Syntax::Block || part.to_string().eq_ignore_ascii_case("else")
        };
        let head = line.children_with_tokens().take_while(|part| !ends_head(part));
        let last = head.filter(|part| !part.kind().is_trivia()).last();
        let end =
            last.filter(|_| !clause.starts_with("else")).map(|last| last.text_range().end().into());
        Edit::insert(end.unwrap_or(bytes(line).end), &format!(" {clause}"))
    }

    fn remove_clause(&self, line: &Node, word: &str, has_value: bool) -> Option<Edit> {
        let token = line.tokens().find(|token| token.text().eq_ignore_ascii_case(word))?;
        let mut before = token.siblings_with_tokens(rowan::Direction::Prev).skip(1);
        let start = before.find(|part| !part.kind().is_trivia())?.text_range().end();
        let end = if has_value { line.after(word)?.text_range() } else { token.text_range() }.end();
        Some(self.replace_bytes(start.into()..end.into(), ""))
    }

    /// The optional parts of a goal or an effect, and what can be made of a kind.
    fn parts_of_declaration(&self, line: &Node) -> Vec<Offer> {
        let (Some(name), values) = (line.first_child(), Values::at(self, line)) else {
            return Vec::new();
        };
        if line.kind() == Syntax::Goal && !line.has("conversation") {
            let parameter = format!("{} = none", self.fresh_name("target"));
            let edit = match line.child(Syntax::Params).map(|all| (all.last_child(), all)) {
                Some((Some(last), _)) => Edit::insert(bytes(&last).end, &format!(", {parameter}")),
                Some((None, empty)) => self.replace(&empty, &format!("({parameter})")),
                None => Edit::insert(bytes(&name).end, &format!("({parameter})")),
            };
            return vec![Offer::edit("Add", "A parameter", edit)];
        }
        if line.kind() == Syntax::Kind {
            let crowd = self.declare(Syntax::Crowd, &format!("crowd 10 {name} anywhere"));
            return vec![Offer::edit("Add", "A crowd of these", crowd)];
        }
        let Some(outputs) = line.child(Syntax::Outputs) else { return Vec::new() };
        let timing = line.child(Syntax::Timing);
        let mut offers = Vec::new();
        if !line.has("while") {
            let at = bytes(timing.as_ref().unwrap_or(&outputs)).start;
            for mut value in values.all(Want::Predicate) {
                (value.group, value.text) = ("Add a condition", format!("while {}", value.text));
                let edit = Edit::insert(at, &format!("{}, ", value.text));
                offers.push(Offer::of(value, edit));
            }
        }
        for value in values.all(Want::Timing).into_iter().filter(|_| timing.is_none()) {
            let edit = Edit::insert(bytes(&outputs).start, &format!("{}, ", value.text));
            offers.push(Offer::of(value, edit));
        }
        offers
    }
}
