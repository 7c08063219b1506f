//! Goes through the trees twice: to declare what any line may name, so that declarations may come
//! in any order, and then to give each node its role and scope, and each name its meaning.

use super::checked::{Checked, Site, identity};
use super::roles::{refined, role_in_effect, roles_of_operands};
use super::scope::{Context, Scope};
use super::symbol::{GoalPlace, Home, Symbol, SymbolId, built_ins};
use crate::base::{FileId, Files, Id, Sorting};
use crate::program::Type;
use crate::syntax::lines::Part;
use crate::syntax::{
    CallNode, ExprNode, LineNode, Node, NodeExt, ParamNode, Role, Sort, Syntax, Trees, lines_of,
    states_of,
};

pub fn check(files: &Files) -> Checked {
    let mut checked = Checked { symbols: built_ins().into_iter().collect(), ..Checked::default() };
    let trees = Trees::of(files);
    for (file, top) in &trees.declarations {
        match top.kind() {
            Syntax::Broken => top.children().for_each(|line| checked.declare_all(*file, &line)),
            _ => checked.declare_all(*file, top),
        }
    }
    let (symbols, mut index) = (&checked.symbols, Vec::from_iter(checked.symbols.ids()));
    index.order_by(|&a, &b| {
        let (a, b) = (&symbols[a], &symbols[b]);
        (a.namespace, &a.key)
            .cmp(&(b.namespace, &b.key))
            .then_with(|| a.precedence().cmp(&b.precedence()))
    });
    checked.index = index;
    for (file, root) in trees.roots.entries() {
        checked.sites.push(Vec::new());
        checked.visit(root, Role::Structure, Scope::top_of(file));
    }
    for extension in trees.declarations.iter().filter(|it| it.1.kind() == Syntax::Extend) {
        if let Some(symbol) = extension.1.first_child().and_then(|name| checked.meaning(&name)) {
            let place = checked.extensions.partition_point(|it| it.0 <= symbol);
            checked.extensions.insert(place, (symbol, extension.clone()));
        }
    }
    Checked { trees, ..checked }
}

fn place_of(file: FileId, goal: &Node) -> GoalPlace {
    (file, goal.text_range().start().into())
}

impl Checked {
    /// Declares a declaration's name, and its states or the variables of its body.
    fn declare_all(&mut self, file: FileId, declaration: &Node) {
        let lines = std::iter::once(declaration.clone()).chain(lines_of(declaration));
        for line in lines.filter_map(|line| LineNode::cast(&line)) {
            for (name, part) in line.children() {
                match part.and_then(|part| part.role) {
                    Some(Role::Declares(sort)) if sort != Sort::Local => {
                        let (text, goal) = (name.to_string(), Some(place_of(file, declaration)));
                        self.symbols.push(Symbol::new(
                            sort,
                            &text,
                            Home::Declared(file, name),
                            goal,
                        ));
                    }
                    _ => {}
                }
            }
        }
    }

    /// The scope with one more variable in view.
    fn with_local(&mut self, scope: Scope, name: &str, home: Home) -> Scope {
        let symbol = Symbol { outer: scope.locals, ..Symbol::new(Sort::Local, name, home, None) };
        Scope { locals: Some(self.symbols.push(symbol)), ..scope }
    }

    fn with_variable(&mut self, scope: Scope, name: &Node) -> Scope {
        self.with_local(scope, &name.to_string(), Home::Declared(scope.file, name.clone()))
    }

    fn record(&mut self, node: &Node, role: Role, scope: Scope) {
        let is_name = node.kind() == Syntax::Name;
        let meaning = is_name.then(|| self.find(&node.key(), role, &scope)).flatten();
        let site = Site { identity: identity(node), role, scope, meaning };
        self.sites[scope.file].push(site);
    }

    fn visit(&mut self, node: &Node, role: Role, scope: Scope) {
        if node.kind() == Syntax::Block {
            return self.block(node, scope);
        }
        self.record(node, role, scope);
        if role == Role::Predicate
            || matches!(node.kind(), Syntax::Who | Syntax::Timing | Syntax::Outputs)
        {
            for child in node.children() {
                self.visit(&child, role_in_effect(node, &child), scope);
            }
        } else if node.kind() == Syntax::Args {
            self.args(node, scope);
        } else if let Some(expr) = ExprNode::cast(node) {
            self.expr(node, expr, role, scope);
        } else if let Some(line) = LineNode::cast(node) {
            self.line(&line, scope, scope);
        } else {
            let role = match node.kind() {
                Syntax::CallStatement => Role::Change,
                Syntax::File | Syntax::Broken => Role::Structure,
                _ => Role::Value(Type::Any),
            };
            node.children().for_each(|child| self.visit(&child, role, scope));
        }
    }

    /// A `let` is in view from the next line to the end of its block. A goal's states and the lines
    /// that do not run in sequence see all of those beside them.
    fn block(&mut self, block: &Node, outside: Scope) {
        let (mut scopes, mut at_first_state) = (vec![outside], None);
        let mut latest = outside;
        for line in block.children() {
            match (line.kind(), line.child(Syntax::Name)) {
                (Syntax::Let, Some(name)) => latest = self.with_variable(latest, &name),
                (Syntax::State, _) => _ = at_first_state.get_or_insert(latest),
                _ => {}
            }
            scopes.push(latest);
        }
        let at_end = at_first_state.unwrap_or(latest);
        self.record(block, Role::Structure, at_end);
        for (index, node) in block.children().enumerate() {
            let is_in_sequence = !node.kind().is_standing() && node.kind() != Syntax::State;
            let scope = if is_in_sequence { scopes[index] } else { at_end };
            match LineNode::cast(&node) {
                Some(line) => {
                    self.record(&node, Role::Structure, scope);
                    self.line(&line, scope, scopes[index + 1]);
                }
                None => self.visit(&node, Role::Structure, scope),
            }
        }
    }

    /// `next` is the scope of the line below it.
    fn line(&mut self, line: &LineNode, outside: Scope, next: Scope) {
        let node = &line.node;
        let mut head = self.scope_of_parts(node, outside);
        let mut inside = self.scope_of_block(node, head);
        for (child, part) in line.children() {
            match (child.kind(), part.and_then(|part| part.role)) {
                (Syntax::Params, _) => {
                    inside = self.params(&child, inside);
                    // A command's `when` decides whether it is offered, before it has arguments.
                    if node.kind() != Syntax::Command {
                        head.locals = inside.locals;
                    }
                }
                (Syntax::Block, _) => self.block(&child, inside),
                (_, Some(role @ Role::Declares(Sort::Local))) if node.kind() == Syntax::Let => {
                    self.visit(&child, role, next);
                }
                (_, Some(role @ Role::Declares(Sort::Local))) => {
                    inside = self.with_variable(inside, &child);
                    self.visit(&child, role, inside);
                }
                (_, Some(Role::Assigned)) => {
                    // `+=` works its left side out twice.
                    let steady = ["+=", "-="].into_iter().find(|sign| node.has(sign));
                    self.visit(&child, Role::Assigned, Scope { steady, ..head });
                }
                (_, Some(role)) => {
                    let (role, scope) = refined(&child, role, part, head);
                    let role = self.role_in_look(&child, &scope).unwrap_or(role);
                    self.visit(&child, role, scope);
                }
                (_, None) => self.visit(&child, role_in_effect(node, &child), head),
            }
        }
    }

    fn scope_of_parts(&mut self, line: &Node, scope: Scope) -> Scope {
        let within = |context| Scope { context, ..scope };
        match line.kind() {
            Syntax::Goal => Scope {
                goal: Some(place_of(scope.file, line)),
                is_in_plan: states_of(line).next().is_some(),
                ..within(Context::Goal)
            },
            Syntax::Define => within(Context::Define),
            Syntax::Command => within(Context::Command),
            Syntax::Effect => within(Context::Effect),
            // A `stat` is a variable of every kind.
            Syntax::Stat => within(Context::Body),
            // A room is nobody, so its lines have no `self`.
            Syntax::Setting if scope.holder == Syntax::Room => within(Context::Declaration),
            Syntax::Impression | Syntax::Lore => self.with_local(scope, "other", Home::Other),
            Syntax::Blocks if line.has("walking") => self.with_local(scope, "other", Home::Other),
            _ => scope,
        }
    }

    fn scope_of_block(&self, line: &Node, head: Scope) -> Scope {
        use Syntax::*;
        let scope = Scope { holder: line.kind(), ..head };
        let apart = |context| Scope { context, is_in_loop: false, ..scope };
        match line.kind() {
            Kind | Entity | Crowd | Faction | Room | Status => scope.in_body(line.kind()),
            Extend => scope.in_body(Kind),
            State => Scope { is_in_plan: false, ..scope },
            While | For => Scope { is_in_loop: true, ..scope },
            Tell => apart(Context::Tell),
            Test => apart(Context::Test),
            On | Every => {
                let name = line.first_child().filter(|_| line.kind() == On);
                let event = name.and_then(|name| self.find(&name.key(), Role::EVENT, &scope));
                let is_ending = event.is_some_and(
                    |id| matches!(self[id].home, Home::Event(it, _) if it.is_ending()),
                );
                apart(Context::Handler { may_leave: scope.is_in_goal() && !is_ending })
            }
            _ => scope,
        }
    }

    /// Gives the scope with the parameters in view.
    fn params(&mut self, params: &Node, mut scope: Scope) -> Scope {
        const DECLARES: Role = Role::Declares(Sort::Local);
        let (first, top) = (self.symbols.len(), Scope::top_of(scope.file));
        self.record(params, Role::Structure, scope);
        for param in params.children().map(ParamNode::new) {
            self.record(&param.node, Role::Structure, scope);
            if let Some(name) = &param.name {
                let is_param = |id: SymbolId| id.index() >= first;
                if !self.find(&name.key(), DECLARES, &scope).is_some_and(is_param) {
                    scope = self.with_variable(scope, name);
                }
                self.visit(name, DECLARES, scope);
            }
            param.kind.inspect(|kind| self.visit(kind, Role::KIND, top));
            param.default.inspect(|value| self.visit(value, Role::Value(Type::Any), top));
        }
        scope
    }

    fn args(&mut self, args: &Node, scope: Scope) {
        let call = args.parent().and_then(|call| CallNode::cast(&call));
        let signature = call.and_then(|call| self.symbol(&call.name)?.signature());
        let mut params = signature.map_or(&[][..], |signature| signature.params).iter();
        for arg in args.children() {
            self.visit(&arg, Role::Value(params.next().map_or(Type::Any, |param| param.1)), scope);
        }
    }

    fn expr(&mut self, node: &Node, expr: ExprNode, role: Role, scope: Scope) {
        let (first, rest) = match expr {
            ExprNode::Field(Some(owner), name) if role == Role::CALLED => {
                self.visit(&owner, Role::Value(Type::Holder), scope);
                return name.into_iter().for_each(|name| self.visit(&name, Role::CALLED, scope));
            }
            ExprNode::Field(Some(owner), name) => return self.field(&owner, name, scope),
            ExprNode::Query(query) => return self.query(&query, scope),
            _ => roles_of_operands(&expr),
        };
        for (index, child) in node.children().enumerate() {
            self.visit(&child, if index == 0 { first } else { Role::Value(rest) }, scope);
        }
    }

    /// Its variable is in view in all its parts but the list.
    fn query(&mut self, query: &LineNode, outside: Scope) {
        let parts = query.children();
        let role =
            |part: Option<&Part>| part.and_then(|it| it.role).unwrap_or(Role::Value(Type::Any));
        let name = parts.iter().find(|(_, part)| role(*part) == Role::Declares(Sort::Local));
        let inside = name.map_or(outside, |(name, _)| self.with_variable(outside, name));
        for (child, part) in parts {
            let is_list = part.is_some_and(|part| part.word == "in");
            self.visit(&child, role(part), if is_list { outside } else { inside });
        }
    }

    /// `patrol.walking` is a state if `patrol` has it, or if `patrol` is nothing but a goal.
    fn field(&mut self, owner: &Node, name: Option<Node>, scope: Scope) {
        const GOAL: Role = Role::Value(Type::Goal);
        const OWNER: Role = Role::Value(Type::Usually(&Type::Entity));
        let meaning = |role| {
            (owner.kind() == Syntax::Name).then(|| self.find(&owner.key(), role, &scope)).flatten()
        };
        let goal = meaning(GOAL).and_then(|id| match &self[id].home {
            Home::Declared(file, name) if self[id].sort == Sort::Goal => {
                Some(place_of(*file, &name.parent()?))
            }
            _ => None,
        });
        let in_goal = Scope { goal, ..scope };
        let has_state = |name: &Node| self.find(&name.key(), Role::Destination, &in_goal).is_some();
        let is_state =
            goal.is_some() && (meaning(OWNER) == meaning(GOAL) || name.iter().any(has_state));
        self.visit(owner, if is_state { GOAL } else { OWNER }, scope);
        match name {
            Some(name) if is_state => self.visit(&name, Role::Destination, in_goal),
            Some(name) => self.visit(&name, Role::Member, scope),
            None => {}
        }
    }
}
