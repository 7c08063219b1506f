//! What is in view, and what is allowed, at one place.

use super::symbol::{GoalPlace, SymbolId};
use crate::base::{Diagnostic, DiagnosticCode, FileId, Span};
use crate::syntax::lines::{BODIES, Line, Needs};
use crate::syntax::{LineNode, Node, NodeExt, Syntax};

/// What sort of code a place is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// The top level, or a value that must be known before the run. There is no `self`.
    Declaration,
    Effect,
    /// The body of a kind, entity or faction.
    Body,
    Define,
    Goal,
    /// Takes no time. One in a goal may change the goal's state, unless the goal is ending.
    Handler {
        may_leave: bool,
    },
    Command,
    /// The block of a `tell` or an `as`.
    Tell,
    Test,
}

#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub file: FileId,
    pub context: Context,
    /// What the closest braces around it belong to.
    pub holder: Syntax,
    /// The keyword of its line, if that is read so often that it may not draw a random number.
    pub steady: Option<&'static str>,
    pub(super) goal: Option<GoalPlace>,
    /// Whether it is in a goal that has states, and in none of them.
    pub(super) is_in_plan: bool,
    pub(super) is_in_loop: bool,
    /// The innermost variable, which leads to the others.
    pub(super) locals: Option<SymbolId>,
}

impl Scope {
    pub(super) fn top_of(file: FileId) -> Self {
        Self {
            file,
            context: Context::Declaration,
            holder: Syntax::File,
            steady: None,
            goal: None,
            is_in_plan: false,
            is_in_loop: false,
            locals: None,
        }
    }

    /// The one between the braces of a kind, entity or other declaration with a body, even if it
    /// has none yet.
    pub fn in_body(self, holder: Syntax) -> Self {
        Self { context: Context::Body, holder, ..self }
    }

    pub fn has_self(&self) -> bool {
        !matches!(self.context, Context::Declaration | Context::Effect | Context::Test)
    }

    pub fn is_in_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn allows(&self, line: &Line) -> bool {
        match line.needs {
            Needs::Nothing => true,
            Needs::Me => self.has_self(),
            Needs::Time => self.context == Context::Goal,
            Needs::Leaving => match self.context {
                Context::Goal => !(self.is_in_plan && line.kind == Syntax::Repeat),
                context => context == Context::Handler { may_leave: true },
            },
            Needs::Loop => self.is_in_loop,
            Needs::Test => self.context == Context::Test,
            Needs::Holder(holders) => holders.contains(&self.holder),
            Needs::Creature | Needs::Thing => BODIES.contains(&self.holder),
        }
    }

    pub fn span(&self, node: &Node) -> Span {
        Span::new(self.file, node.text_range().into())
    }

    /// Why a statement may not stand here, if it may not.
    pub fn refusal(&self, line: &LineNode) -> Option<Diagnostic> {
        const PURSUE: Option<&str> = Some("`pursue` a goal that does it");
        let (word, mut span) = (line.node.operator(), self.span(&line.node));
        let slow = |place| format!("`{word}` takes time, so it cannot be in {place}");
        let (message, hint) = match (line.row.needs, self.context) {
            _ if self.allows(line.row) => return None,
            (Needs::Me, _) => return Some(self.no_self(&line.node, "say who does it")),
            (Needs::Time, Context::Test) => {
                let hint = "`run 2s` lets time pass; `as x { pursue … }` gives x a goal";
                (slow("a test"), Some(hint))
            }
            (Needs::Time, Context::Command) => (slow("a command"), PURSUE),
            (Needs::Time, Context::Tell) => (slow("a `tell` or `as` block"), PURSUE),
            (Needs::Time, _) => (slow("a handler"), PURSUE),
            (Needs::Leaving, Context::Goal) => {
                let message = "the plan runs only once, so it cannot `repeat`";
                (message.into(), Some("move the line into a state"))
            }
            (Needs::Leaving, Context::Handler { .. }) if self.is_in_goal() => {
                (format!("`{word}` cannot be used while the goal is ending"), None)
            }
            (Needs::Leaving, _) => (format!("`{word}` belongs in a goal"), None),
            (Needs::Loop, _) if word == "break" => {
                ("there is no loop here to `break` out of".into(), None)
            }
            (Needs::Loop, _) => (format!("there is no loop here to `{word}`"), None),
            (Needs::Test, context) => (
                format!("`{word}` belongs directly in a test"),
                (context == Context::Tell).then_some("move it out of this block"),
            ),
            (needs, _) => {
                let place = match needs {
                    Needs::Holder([Syntax::Test]) => "a test",
                    Needs::Holder([Syntax::Goal]) => "a goal",
                    _ => "a goal or a state",
                };
                span.end = span.start + word.len() as u32;
                (format!("`{word}` belongs directly in {place}"), None)
            }
        };
        let error = Diagnostic::error(DiagnosticCode::Misplaced, span, message);
        Some(error.or_hint(hint.map(String::from)))
    }

    pub fn no_self(&self, node: &Node, remedy: &str) -> Diagnostic {
        Diagnostic::error(DiagnosticCode::NoSelf, self.span(node), "there is no `self` here")
            .with_hint(format!("{remedy}, or put the line in `as someone {{ … }}`"))
    }
}
