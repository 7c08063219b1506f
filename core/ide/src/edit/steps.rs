//! The lines that can be added to a goal, a handler or a body.

use super::declarations::Declaration;
use super::nodes::name_of;
use super::offer::{MenuAction, MenuTarget, Offer};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::Suggestion;
use glassmind_lang::base::Sorting;
use glassmind_lang::check::Context;
use glassmind_lang::program::Root;
use glassmind_lang::syntax::lines::{Line, Needs, STATEMENTS};
use glassmind_lang::syntax::{Node, Role, Syntax, lines_of, lines_within};

impl OpenScenario {
    pub(super) fn additions(&self, owner: &Node) -> Vec<Offer> {
        let (suggester, root) = (Suggester::inside(self, owner), self.root_of_body(owner));
        // A state or goal has a menu of its own for its ending.
        let is_open_ended =
            owner.kind() == Syntax::Block && !lines_of(owner).any(|it| it.kind().is_transition());
        let is_wanted = |row: &Line| match row.needs {
            Needs::Creature => root == Some(Root::Creature),
            Needs::Thing => root != Some(Root::Creature),
            Needs::Leaving => is_open_ended,
            _ => true,
        };
        let mut lines = suggester.lines(lines_within(suggester.scope.holder), &is_wanted);
        if suggester.scope.context != Context::Body {
            lines.extend(suggester.all(Role::Change));
        }
        lines.extend(self.door_lines(owner));
        lines.order_by_key(|line| line.group);
        let new_goal = (root == Some(Root::Creature)).then(|| {
            Offer::new(
                "",
                "Pursue a new goal…",
                MenuAction::Ask(MenuTarget::NewGoal(Some(owner.clone()))),
            )
        });
        let offer = |line: Suggestion| {
            let edit = self.add_line(owner, &line.text);
            Offer::of(line, edit)
        };
        new_goal.into_iter().chain(lines.into_iter().map(offer)).collect()
    }

    /// In a goal, what is always in force goes on top, and a step goes before the way out.
    pub(super) fn add_line(&self, owner: &Node, text: &str) -> Edit {
        let mut words = text.split(' ');
        let row = words.next().and_then(|word| STATEMENTS.iter().find(|row| row.word == word));
        let kind = row.map_or(Syntax::CallStatement, |row| row.kind);
        if let (Syntax::State, Some(name), true) = (kind, words.next(), text.ends_with("{ }")) {
            return self.add_state(owner, name);
        }
        let is_standing = kind.is_standing();
        let is_in_goal = matches!(owner.kind(), Syntax::Goal | Syntax::State);
        let next = lines_of(owner).find(|line| match line.kind() {
            Syntax::State => true,
            _ if is_standing && is_in_goal => {
                !line.kind().is_standing() && line.kind() != Syntax::Let
            }
            _ => line.kind().is_transition(),
        });
        match next.map(|next| (next.prev_sibling(), next)) {
            Some((Some(previous), _)) => self.insert_after(&previous, text),
            Some((None, next)) => self.insert_before(&next, text),
            None => self.append(owner, text),
        }
    }

    pub(super) fn possible_pursuers(&self, goal: &Node) -> Vec<Offer> {
        let bodies = self.declarations().into_iter();
        let creatures = bodies.filter(|it| self.root_of_body(&it.node) == Some(Root::Creature));
        let offer = |it: Declaration| {
            let line =
                format!("pursue {} priority 10", Suggester::inside(self, &it.node).call_of(goal)?);
            let lines: Vec<_> = self.body_lines(&it.node).collect();
            let pursuits = self.pursuits(&name_of(goal));
            let has_it = pursuits.iter().flat_map(Node::ancestors).any(|up| lines.contains(&up));
            (!has_it)
                .then(|| Offer::edit(it.section.title(), &it.name, self.append(&it.node, &line)))
        };
        creatures.filter_map(offer).collect()
    }

    /// The `pursue` lines that start a goal.
    pub(super) fn pursuits(&self, goal: &str) -> Vec<Node> {
        let outside_tests = self.own_declarations().filter(|it| it.kind() != Syntax::Test);
        let lines = outside_tests.flat_map(|it| it.descendants());
        let goal = self.goal(goal);
        let calls_it = |line: &Node| {
            let callee =
                line.first_child().and_then(|name| self.checked.symbol(&name)?.declaration());
            callee.is_some() && callee == goal
        };
        lines.filter(|line| line.kind() == Syntax::Pursue && calls_it(line)).collect()
    }
}
