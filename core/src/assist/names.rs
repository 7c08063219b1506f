//! Finds what each name means, by the compiler's rules. Unlike the compiler it also reads
//! declarations with mistakes in them, as the one being typed usually is.

use std::collections::BTreeMap;

use super::roles::{Role, role};
use super::scopes::{locals, states};
use super::symbols::{Home, Namespace, Sort, Symbol, built_ins};
use crate::base::Origin;
use crate::base::words::fold;
use crate::program::LIBRARY;
use crate::program::builtins::Type;
use crate::syntax::{Node, NodeExt, Syntax, Token, parse};

/// By folded name, each before those that it hides.
#[derive(Clone, Default)]
struct Table(BTreeMap<String, Vec<Symbol>>);

thread_local! {
    /// The library's names and the built-in ones.
    static GIVEN: Table = {
        let mut table = Table::default();
        table.declare(&parse(LIBRARY).root, Origin::Library);
        built_ins().into_iter().for_each(|symbol| table.add(symbol));
        table
    };
}

impl Table {
    fn declare(&mut self, root: &Node, origin: Origin) {
        for name in names_in(root) {
            if let Role::Declares(sort) = role(&name)
                && !matches!(sort, Sort::Local | Sort::State)
            {
                self.add(Symbol::declared(sort, origin, name));
            }
        }
    }

    fn add(&mut self, symbol: Symbol) {
        let namesakes = self.0.entry(fold(&symbol.name)).or_default();
        let place = namesakes.partition_point(|other| other.precedence() <= symbol.precedence());
        namesakes.insert(place, symbol);
    }
}

pub struct Names {
    pub root: Node,
    shared: Table,
}

impl Names {
    pub fn new(text: &str) -> Self {
        let (root, mut shared) = (parse(text).root, GIVEN.with(Table::clone));
        shared.declare(&root, Origin::Scenario);
        Self { root, shared }
    }

    /// The word that a byte offset is in, or at either end of.
    pub fn word_at(&self, offset: usize) -> Option<Token> {
        let offset = u32::try_from(offset).ok()?.into();
        let is_inside = self.root.text_range().contains_inclusive(offset);
        let mut touching = is_inside.then(|| self.root.token_at_offset(offset))?;
        touching.find(|token| matches!(token.kind(), Syntax::Word | Syntax::Keyword))
    }

    pub fn name_at(&self, offset: usize) -> Option<Node> {
        self.word_at(offset)?.parent().filter(|node| node.kind() == Syntax::Name)
    }

    /// Each top-level name's first meaning that fits.
    pub fn all(&self, fits: &dyn Fn(Sort) -> bool) -> Vec<Symbol> {
        let namesakes = self.shared.0.values();
        namesakes.filter_map(|all| all.iter().find(|symbol| fits(symbol.sort))).cloned().collect()
    }

    fn find(&self, name: &Node, fits: &dyn Fn(Sort) -> bool) -> Option<Symbol> {
        self.shared.0.get(&name.key())?.iter().find(|symbol| fits(symbol.sort)).cloned()
    }

    fn find_in(&self, name: &Node, namespace: Namespace) -> Option<Symbol> {
        self.find(name, &|sort| sort.namespace() == namespace)
    }

    /// The second of two declarations that clash means the first.
    pub fn resolve(&self, name: &Node) -> Option<Symbol> {
        let local = || named(locals(name), name);
        let value = || self.find(name, &Sort::is_value);
        match role(name) {
            Role::Declares(Sort::Local) => {
                Some(Symbol::declared(Sort::Local, Origin::Scenario, first_namesake(name)))
            }
            Role::Declares(Sort::State) | Role::Destination => {
                named(states(name, Origin::Scenario), name)
            }
            Role::Declares(sort) | Role::OneOf(&[sort, ..]) => self.find_in(name, sort.namespace()),
            Role::Started => local().or_else(|| self.goal(name)).or_else(value),
            Role::Value if self.wanted(name) == Type::Goal || self.leads_to_state(name) => {
                local().or_else(|| self.goal(name)).or_else(value)
            }
            Role::Value => local().or_else(value),
            Role::MemberOf(owner) => named(self.states_of(&owner), name)
                .or_else(|| self.find_in(name, Namespace::Fields)),
            Role::OneOf(_) | Role::Label => None,
        }
    }

    fn goal(&self, name: &Node) -> Option<Symbol> {
        self.find_in(name, Namespace::Callables).filter(|symbol| symbol.sort.takes_time())
    }

    /// The states of the goal that an expression names, if it names one.
    pub fn states_of(&self, owner: &Node) -> Vec<Symbol> {
        let is_global = owner.kind() == Syntax::Name && named(locals(owner), owner).is_none();
        match is_global.then(|| self.goal(owner)).flatten().map(|goal| goal.home) {
            Some(Home::Declared(origin, name)) => states(&name, origin),
            _ => Vec::new(),
        }
    }

    /// Whether it is the `patrol` of `patrol.walking`.
    fn leads_to_state(&self, name: &Node) -> bool {
        let field = name.parent().filter(|field| field.kind() == Syntax::Field);
        let member = field.and_then(|_| name.next_sibling());
        member.is_some_and(|member| named(self.states_of(name), &member).is_some())
    }

    /// The type that the line or call around a value asks for.
    pub fn wanted(&self, value: &Node) -> Type {
        let Some(outer) = value.parent() else { return Type::Any };
        let follows = |word| outer.after(word).as_ref() == Some(value);
        match outer.kind() {
            Syntax::Drop => Type::Goal,
            Syntax::Binary if follows("is") => Type::Class,
            Syntax::Spawn if follows("spawn") => Type::Class,
            Syntax::Place if follows("place") => Type::Entity,
            Syntax::Remove | Syntax::Tell => Type::Entity,
            Syntax::Args => self.parameter(&outer, value).unwrap_or(Type::Any),
            _ => Type::Any,
        }
    }

    fn parameter(&self, args: &Node, arg: &Node) -> Option<Type> {
        let callee = args.prev_sibling()?;
        let name = if callee.kind() == Syntax::Field { callee.last_child()? } else { callee };
        let Home::Call(signature) = self.resolve(&name)?.home else { return None };
        signature.params.iter().zip(args.children()).find(|pair| pair.1 == *arg).map(|it| it.0.1)
    }
}

pub fn names_in(root: &Node) -> impl Iterator<Item = Node> + use<> {
    root.descendants().filter(|node| node.kind() == Syntax::Name)
}

fn named(symbols: Vec<Symbol>, name: &Node) -> Option<Symbol> {
    let key = name.key();
    symbols.into_iter().find(|symbol| fold(&symbol.name) == key)
}

/// Itself, unless it is a parameter that repeats an earlier one.
fn first_namesake(name: &Node) -> Node {
    let params = name.ancestors().nth(2).filter(|params| params.kind() == Syntax::Params);
    let mut others = params.iter().flat_map(Node::children).filter_map(|param| param.first_child());
    others.find(|other| other.key() == name.key()).unwrap_or_else(|| name.clone())
}
