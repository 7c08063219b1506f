//! What can be done to a line as a whole: its optional clauses, its order, its removal.

use super::nodes::{bytes, enclosing, is_named, name_of, word_before};
use super::offer::{MenuAction, MenuTarget, Offer};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::Suggestion;
use glassmind_lang::base::Sorting;
use glassmind_lang::syntax::lines::Part;
use glassmind_lang::syntax::{CallNode, LineNode, Node, NodeExt, Role, Syntax, states_of};

impl OpenScenario {
    pub(super) fn line_offers(&self, line: &Node) -> Vec<Offer> {
        let call = line
            .children()
            .find(|it| matches!(it.kind(), Syntax::Do | Syntax::Goto | Syntax::Repeat));
        let call = call.unwrap_or(line.clone());
        let mut offers = Vec::new();
        let goal = self.goal(&name_of(&call));
        if goal.is_some() && call.kind().starts_goal() {
            offers.push(Offer::new(
                "",
                &format!("Open {}", name_of(&call)),
                MenuAction::Open(name_of(&call)),
            ));
        }
        offers.extend(self.arrangements(line));
        offers.extend(self.next_argument(&call));
        offers.extend(self.extras(line));
        offers.extend(self.clauses(&call));
        offers.extend(self.parts_of_declaration(line));
        offers
    }

    fn arrangements(&self, line: &Node) -> Vec<Offer> {
        let edit = |label, edit| Offer::edit("", label, edit);
        let is_top = line.parent().is_some_and(|parent| parent.kind() == Syntax::File);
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
            if (line.kind().is_standing() && line.kind() != Syntax::Cooldown)
                || matches!(line.kind(), Syntax::Do | Syntax::Wait | Syntax::Say)
            {
                offers.push(edit("Duplicate", self.insert_after(line, &line.to_string())));
            }
        }
        let all: Vec<_> = enclosing(line, &[Syntax::Goal]).iter().flat_map(states_of).collect();
        if all.iter().skip(1).any(|state| state == line) {
            offers.push(edit("Start here", self.start_at(line)));
        }
        offers.push(Offer::new(
            "",
            "Edit as text",
            MenuAction::Ask(MenuTarget::Source(line.clone())),
        ));
        offers.push(edit("Delete", self.delete(line)));
        offers
    }

    pub(super) fn next_argument(&self, call: &Node) -> Option<Offer> {
        let CallNode { name, args: given, .. } = CallNode::cast(call)?;
        let parameter = self.checked.parameters_of_call(call).into_iter().nth(given.len())?;
        let value = Suggester::at(self, call).argument(&name.key(), &parameter)?;
        let label = format!("The argument {}", parameter.name);
        Some(Offer::edit("Add", &label, self.add_to_brackets(call, &value)))
    }

    /// Adds a last argument or parameter, with brackets if there are none.
    fn add_to_brackets(&self, owner: &Node, text: &str) -> Edit {
        let (file, brackets) =
            (self.file(owner), owner.child(Syntax::Args).or(owner.child(Syntax::Params)));
        match (brackets.as_ref().and_then(Node::last_child), brackets.or(owner.first_child())) {
            (Some(last), _) => file.insert(bytes(&last).end, &format!(", {text}")),
            (None, Some(name)) if name.kind() == Syntax::Name => {
                file.insert(bytes(&name).end, &format!("({text})"))
            }
            (None, empty) => {
                empty.map(|it| self.replace(&it, &format!("({text})"))).unwrap_or_default()
            }
        }
    }

    pub(super) fn clauses(&self, line: &Node) -> Vec<Offer> {
        let Some(LineNode { row, .. }) = LineNode::cast(line) else { return Vec::new() };
        let suggester = Suggester::at(self, line);
        let offer = |part: &Part| {
            let ((template, help), word) = (part.offer?, part.word);
            if line.has(word) {
                let removal = self.remove_clause(line, word, part.role.is_some())?;
                return Some(Offer { is_code: true, ..Offer::edit("Remove", word, removal) });
            }
            let is_taken =
                |pair: &[&str; 2]| pair.contains(&word) && pair.iter().any(|it| line.has(it));
            let is_excluded = [["once", "while"], ["for", "within"]].iter().any(is_taken);
            let text = suggester.fill(template).filter(|_| !is_excluded)?;
            let added = Offer::edit("Add", &text, self.add_clause(line, &text));
            Some(Offer { is_code: true, help: help.into(), ..added })
        };
        let mut offers: Vec<_> = row.parts.iter().filter_map(offer).collect();
        offers.order_by_key(|offer| offer.group);
        offers
    }

    /// A clause goes before the line's block, unless it is an `else`. A query's follows its list.
    pub(super) fn add_clause(&self, line: &Node, clause: &str) -> Edit {
        if let Some(items) = line.after("in").filter(|_| clause.starts_with("if ")) {
            return self.file(line).insert(bytes(&items).end, &format!(" {clause}"));
        }
        let ends_head = |part: &rowan::NodeOrToken<Node, _>| {
            part.kind() == Syntax::Block || part.to_string().eq_ignore_ascii_case("else")
        };
        let head = line.children_with_tokens().take_while(|part| !ends_head(part));
        let last = head.filter(|part| !part.kind().is_trivia()).last();
        let end =
            last.filter(|_| !clause.starts_with("else")).map(|last| last.text_range().end().into());
        self.file(line).insert(end.unwrap_or(bytes(line).end), &format!(" {clause}"))
    }

    pub(super) fn remove_clause(&self, line: &Node, word: &str, has_value: bool) -> Option<Edit> {
        let token = line.tokens().find(|token| token.text().eq_ignore_ascii_case(word))?;
        let mut before = token.siblings_with_tokens(rowan::Direction::Prev).skip(1);
        let start = before.find(|part| !part.kind().is_trivia())?.text_range().end();
        let end = if has_value { line.after(word)?.text_range() } else { token.text_range() }.end();
        Some(self.file(line).replace_bytes(start.into()..end.into(), ""))
    }

    /// The optional parts of a goal or an effect, and what can be made of a kind.
    fn parts_of_declaration(&self, line: &Node) -> Vec<Offer> {
        let (Some(name), suggester) = (line.first_child(), Suggester::at(self, line)) else {
            return Vec::new();
        };
        let file = self.file(line);
        if line.kind() == Syntax::State
            && line.prev_sibling().is_some_and(|it| it.kind() == line.kind())
        {
            let gotos = line.parent().into_iter().flat_map(|goal| goal.descendants());
            let gotos = gotos.filter(|it| it.kind() == Syntax::Goto && is_named(it, &name.key()));
            let declared = self.add_to_brackets(line, &self.fresh_name("target"));
            let edit =
                gotos.fold(declared, |edit, goto| edit.and(self.add_to_brackets(&goto, "none")));
            return vec![Offer::edit("Add", "A parameter", edit)];
        }
        if line.kind() == Syntax::Goal && !line.has("conversation") {
            let parameter = format!("{} = none", self.fresh_name("target"));
            return vec![Offer::edit("Add", "A parameter", self.add_to_brackets(line, &parameter))];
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
            for value in suggester.all(Role::Predicate) {
                let text = format!("while {}", value.text);
                let edit = file.insert(at, &format!("{text}, "));
                offers.push(Offer {
                    group: "Add a condition",
                    ..Offer::of(Suggestion { text, ..value }, edit)
                });
            }
        }
        for value in suggester.all(Role::Timing).into_iter().filter(|_| timing.is_none()) {
            let edit = file.insert(bytes(&outputs).start, &format!("{}, ", value.text));
            offers.push(Offer::of(value, edit));
        }
        offers
    }
}
