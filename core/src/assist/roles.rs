//! What a name is for, by where it stands in the tree.

use super::symbols::Sort;
use crate::syntax::{Node, NodeExt, Syntax};

pub enum Role {
    Declares(Sort),
    /// An expression.
    Value,
    /// Something declared at the top level or built in, of one of these sorts.
    OneOf(&'static [Sort]),
    /// What a `do` or a `pursue` starts.
    Started,
    /// Where a `goto` leads.
    Destination,
    /// What follows a dot and is not called, with what comes before the dot.
    MemberOf(Node),
    /// A word that stands for itself, such as a topic.
    Label,
}

const CALLED: &[Sort] = &[Sort::Function, Sort::Procedure, Sort::Command];

pub fn role(name: &Node) -> Role {
    let Some(line) = name.parent() else { return Role::Label };
    let first = name.prev_sibling().is_none().then(|| leading_role(&line)).flatten();
    first.unwrap_or_else(|| later_role(&line, name))
}

/// The role of a node's first child, where it differs from that of the others.
fn leading_role(line: &Node) -> Option<Role> {
    use Role::{Declares, OneOf};
    let owner = || line.ancestors().nth(2).map(|owner| owner.kind());
    Some(match line.kind() {
        Syntax::Room => Declares(Sort::Room),
        Syntax::Kind => Declares(Sort::Kind),
        Syntax::Entity => Declares(Sort::Entity),
        Syntax::Effect => Declares(Sort::Effect),
        Syntax::Faction => Declares(Sort::Faction),
        Syntax::Goal => Declares(Sort::Goal),
        Syntax::Define => Declares(Sort::Function),
        Syntax::Command => Declares(Sort::Command),
        Syntax::State => Declares(Sort::State),
        Syntax::Param | Syntax::Let | Syntax::For => Declares(Sort::Local),
        Syntax::Var if line.parent()?.kind() != Syntax::Block => Declares(Sort::Variable),
        Syntax::Var | Syntax::Stat => Declares(Sort::Field),
        Syntax::Setting if matches!(owner(), Some(Syntax::Faction | Syntax::Status)) => Role::Label,
        Syntax::Setting | Syntax::Show => OneOf(&[Sort::Field]),
        Syntax::On | Syntax::Timing => OneOf(&[Sort::Event]),
        Syntax::Who => OneOf(&[Sort::Kind]),
        Syntax::Call => OneOf(CALLED),
        Syntax::Do | Syntax::Pursue => Role::Started,
        Syntax::Goto => Role::Destination,
        Syntax::Part | Syntax::Look | Syntax::Judges | Syntax::Lore | Syntax::Passion => {
            Role::Label
        }
        Syntax::Field | Syntax::Crowd => Role::Value,
        _ => return None,
    })
}

fn later_role(line: &Node, name: &Node) -> Role {
    let follows = |word| line.after(word).as_ref() == Some(name);
    Role::OneOf(match line.kind() {
        Syntax::Status => return Role::Declares(Sort::Status),
        Syntax::Field if is_called(line) => CALLED,
        Syntax::Field => return line.first_child().map_or(Role::Label, Role::MemberOf),
        Syntax::Kind | Syntax::Entity | Syntax::Param if follows(":") => &[Sort::Kind],
        Syntax::Crowd | Syntax::Atom if follows("in") => &[Sort::Room],
        Syntax::Crowd | Syntax::Stance => &[Sort::Kind],
        Syntax::Statuses | Syntax::Timing | Syntax::Who => &[Sort::Status],
        Syntax::Carries => &[Sort::Kind, Sort::Entity],
        Syntax::Uses => &[Sort::Goal, Sort::Action],
        Syntax::Plays => &[Sort::Goal],
        Syntax::Has | Syntax::Part => &[Sort::Effect],
        Syntax::Member | Syntax::Enemies => &[Sort::Faction],
        Syntax::Secret => &[Sort::Entity, Sort::Kind, Sort::Faction],
        Syntax::Shares => &[Sort::Entity],
        Syntax::Atom if line.has("carries") => &[Sort::Kind],
        Syntax::Atom if line.has("is") => &[Sort::Status, Sort::Kind],
        Syntax::Atom => &[Sort::Field],
        Syntax::Output if line.has("gain") || line.has("lose") => &[Sort::Field],
        Syntax::Output if line.has("drop") => &[Sort::Kind],
        Syntax::Output => &[Sort::Status],
        _ => return Role::Value,
    })
}

fn is_called(field: &Node) -> bool {
    field.prev_sibling().is_none() && field.parent().is_some_and(|up| up.kind() == Syntax::Call)
}
