//! The ways in which a value or a line can say more: asked of another entity, built into a sum or a
//! test, or given what it has so far left out.

use super::nodes::{bytes, enclosing};
use super::offer::Offer;
use super::scenario::OpenScenario;
use super::suggester::Suggester;
use glassmind_lang::check::{Home, Symbol};
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{CallNode, Node, NodeExt, Role, Sort, Syntax};

/// A menu names this many of those whom a call could be made on. Any other is typed.
const MOST_RECEIVERS: usize = 12;

fn code(group: &'static str, offer: Offer) -> Offer {
    Offer { group, is_code: true, ..offer }
}

fn takes_receiver(callee: &Symbol) -> bool {
    match callee.home {
        Home::Function(function) => function.takes_receiver(),
        Home::Procedure(procedure) => procedure.signature().of_entity,
        _ => matches!(callee.sort, Sort::Function | Sort::Command),
    }
}

impl OpenScenario {
    /// The same call or field, of each other entity.
    pub(super) fn receivers(&self, node: &Node, suggester: &Suggester) -> Vec<Offer> {
        let (owner, name) = match (node.kind(), CallNode::cast(node)) {
            (Syntax::Field, _) => (node.first_child(), node.last_child()),
            (Syntax::Call, Some(call)) => {
                let is_fit = self.checked.symbol(&call.name).is_some_and(takes_receiver);
                (call.receiver, is_fit.then_some(call.name))
            }
            _ => return Vec::new(),
        };
        let is_state =
            |name: &Node| self.checked.symbol(name).is_some_and(|it| it.sort == Sort::State);
        let Some(name) = name.filter(|name| !is_state(name)) else { return Vec::new() };
        let (old, file) = (owner.map_or("self".into(), |it| it.key()), self.file(node));
        let rest = &file.text[bytes(&name).start..bytes(node).end];
        let is_entity = |id: &&_| match self.checked.type_of_symbol(**id) {
            Type::Entity | Type::Subject | Type::Holder => true,
            Type::Any | Type::Place => self.checked[**id].sort == Sort::Local,
            _ => false,
        };
        let others = suggester.names.iter().filter(is_entity).map(|&id| &*self.checked[id].name);
        let others = others.filter(|it| *it != "self").take(MOST_RECEIVERS);
        let offer = |other: &str| {
            let edit =
                file.replace_bytes(bytes(node).start..bytes(&name).start, &format!("{other}."));
            code("Of someone else", Offer::edit("", &format!("{other}.{rest}"), edit))
        };
        let all = others.chain(suggester.scope.has_self().then_some("self"));
        all.filter(|other| *other != old).map(offer).collect()
    }

    /// What a value can become a part of. Each is a label and a text.
    pub(super) fn enlargements(
        &self,
        node: &Node,
        role: Role,
        suggester: &Suggester,
    ) -> Vec<(&'static str, String)> {
        let is_coordinate = node.parent().is_some_and(|it| it.kind() == Syntax::Point);
        let is_in_goal = enclosing(node, &[Syntax::Goal]).is_some()
            && enclosing(node, &[Syntax::Param, Syntax::Every])
                .is_none_or(|it| Some(it) != node.parent());
        let whole = match node.kind() {
            Syntax::Binary | Syntax::Choice | Syntax::Best => format!("({node})"),
            _ => node.to_string(),
        };
        let test = suggester.example(Type::Condition).unwrap_or("true".into());
        match role {
            _ if is_coordinate || !is_in_goal => Vec::new(),
            Role::Value(Type::Number) => vec![
                ("… plus a number", format!("{whole} + 1")),
                ("… times a number", format!("{whole} * 2")),
                ("… through a curve", format!("curve({node}, [(0, 0), (10, 10)])")),
                ("… or another, by a condition", format!("if {test} then {whole} else 0")),
            ],
            Role::Value(Type::Duration) if node.kind() == Syntax::Number => {
                vec![("… or longer, at random", format!("{node}..{node} * 2"))]
            }
            Role::Value(Type::Condition) => vec![("Compare two numbers", "self.hp < 5".into())],
            _ => Vec::new(),
        }
    }

    /// What a statement can have besides the clauses in its row of the table.
    pub(super) fn extras(&self, line: &Node) -> Vec<Offer> {
        let (file, ends) = (self.file(line), bytes(line));
        let is_step = line.parent().is_some_and(|it| it.kind() == Syntax::Block);
        let transition =
            line.last_child().filter(|_| line.kind() == Syntax::When).unwrap_or(line.clone());
        let (label, edit) = match transition.kind() {
            Syntax::Do | Syntax::Spawn if is_step => {
                let name = self.fresh_name("result");
                ("A variable for its result", file.insert(ends.start, &format!("let {name} = ")))
            }
            Syntax::Finish if transition.first_child().is_none() => {
                ("A result", file.insert(ends.end, " true"))
            }
            Syntax::Fail if transition.first_child().is_none() => {
                ("A reason", file.insert(ends.end, " \"it gave up\""))
            }
            Syntax::Say if !line.has("with") => {
                ("A value for those who hear", self.add_clause(line, "with self.position"))
            }
            Syntax::If if !line.has("else") => {
                let Some(test) = Suggester::at(self, line).example(Type::Condition) else {
                    return Vec::new();
                };
                ("Another case", file.insert(ends.end, &format!(" else if {test} {{ }}")))
            }
            _ => return Vec::new(),
        };
        vec![Offer::edit("Add", label, edit)]
    }
}
