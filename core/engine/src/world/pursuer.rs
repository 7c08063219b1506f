//! What gave an actor a stack. It serves only to explain: no rule reads it, and no hash covers it.

use glassmind_lang::base::{Sorting, Span};
use glassmind_lang::program::{CommandId, Compiled, GoalId, Instant, KindId, Op, OpKind, Trigger};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pursuer {
    /// The `pursue` statement that has this call.
    Line(Span),
    /// An input.
    Outside,
    /// An answer that takes several lines to say.
    Story,
    /// An edit has done away with the line, or a save does not say.
    Unknown,
}

impl Pursuer {
    pub fn line(self) -> Option<Span> {
        if let Self::Line(call) = self { Some(call) } else { None }
    }
}

/// A `pursue` statement, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct PursueLine {
    pub call: Span,
    pub callee: Span,
    pub owner: Owner,
    /// That of the handler that it is in, if any.
    pub trigger: Option<Trigger>,
}

#[derive(Clone, Copy, Debug)]
pub enum Owner {
    Kind(KindId),
    /// With a state, or the plan.
    Goal(GoalId, usize),
    Command(CommandId),
    Test(usize),
}

/// Every `pursue` statement of a program, in the order of its text.
pub fn pursue_lines(program: &Compiled) -> Vec<PursueLine> {
    let mut lines = Vec::new();
    let mut kinds: Vec<_> = program.kinds.entries().collect();
    // Parents first, so that an inherited handler is found in the kind that declares it.
    kinds.order_by_key(|(id, kind)| (kind.lineage.len(), !kind.is(*id)));
    for (id, kind) in kinds {
        for (handler, _) in &kind.handlers {
            gather(&handler.ops, Owner::Kind(id), Some(handler.trigger), &mut lines);
        }
    }
    for (id, goal) in program.goals.entries() {
        for (state, section) in goal.sections.iter().enumerate() {
            gather(&section.ops, Owner::Goal(id, state), None, &mut lines);
            for handler in &section.handlers {
                gather(&handler.ops, Owner::Goal(id, state), Some(handler.trigger), &mut lines);
            }
        }
    }
    for (id, command) in program.commands.entries() {
        gather(&command.script.ops, Owner::Command(id), None, &mut lines);
    }
    for (index, test) in program.tests.iter().enumerate() {
        gather(&test.script.ops, Owner::Test(index), None, &mut lines);
    }
    lines.order_by_key(|line| line.call);
    lines.dedup_by_key(|line| line.call);
    lines
}

fn gather(ops: &[Op], owner: Owner, trigger: Option<Trigger>, lines: &mut Vec<PursueLine>) {
    for op in ops {
        match &op.kind {
            OpKind::Instant(Instant::Pursue { call, .. }, _) => {
                lines.push(PursueLine {
                    call: call.span,
                    callee: call.callee.span,
                    owner,
                    trigger,
                });
            }
            OpKind::Instant(Instant::Tell(_, ops), _) => gather(ops, owner, trigger, lines),
            _ => {}
        }
    }
}
