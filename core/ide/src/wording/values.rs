//! Values and conditions.

use super::names::{called, is_kind, spaced, with_article};
use super::sayings::{CONDITIONS, VALUES, fill, find};
use glassmind_lang::check::Checked;
use glassmind_lang::program::Operator;
use glassmind_lang::syntax::{CallNode, ExprNode, Node, NodeExt, Syntax, Token, unescape};

/// A list with more items than this is only counted.
const SHORT_LIST: usize = 2;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    checked: &'a Checked,
    /// Whether the actor is called "it", as it has to be after "if".
    says_it: bool,
}

/// On one line, without its comments.
pub fn as_written(node: &Node) -> String {
    let tokens = node.descendants_with_tokens().filter_map(|part| part.into_token());
    let code: String =
        tokens.filter(|it| it.kind() != Syntax::Comment).map(|it| it.to_string()).collect();
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl<'a> Wording<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        Self { checked, says_it: false }
    }

    /// A condition that follows "if", "when" or "while".
    pub fn clause(&self, condition: &Node) -> String {
        Self { says_it: true, ..*self }.condition(condition, true)
    }

    /// With each value that is inserted in it in words too.
    pub fn unquoted(&self, text: &Node) -> String {
        let part = |part: rowan::NodeOrToken<Node, Token>| match part {
            rowan::NodeOrToken::Node(value) => self.value(&value),
            rowan::NodeOrToken::Token(it) if it.kind() == Syntax::Characters => unescape(it.text()),
            rowan::NodeOrToken::Token(_) => String::new(),
        };
        text.children_with_tokens().map(part).collect()
    }

    /// A kind stands for any one of it.
    fn one(&self, node: &Node) -> String {
        let words = self.value(node);
        if is_kind(self.checked, node) { with_article(&words) } else { words }
    }

    pub(super) fn part(&self, node: Option<Node>) -> String {
        node.map(|node| self.value(&node)).unwrap_or_default()
    }

    pub fn value(&self, node: &Node) -> String {
        let Some(expr) = ExprNode::cast(node) else { return as_written(node) };
        match expr {
            ExprNode::Name => called(self.checked, node),
            ExprNode::Number => {
                let text = node.to_string();
                let (digits, unit) =
                    text.split_at(text.trim_end_matches(char::is_alphabetic).len());
                format!("{} {unit}", digits.trim_end()).trim_end().into()
            }
            ExprNode::Text => format!("“{}”", self.unquoted(node)),
            ExprNode::List => self.list(node),
            ExprNode::Group(inner) => format!("({})", self.part(inner)),
            ExprNode::Not(_) => self.condition(node, true),
            ExprNode::Negate(inner) => format!("−{}", self.part(inner)),
            ExprNode::Binary(operator, ..) if operator.gives_condition() => {
                self.condition(node, true)
            }
            ExprNode::Binary(operator, left, right) => {
                let (left, right) = (self.part(left), self.part(right));
                match operator {
                    Operator::Point => format!("({left}, {right})"),
                    Operator::Index if right == "0" => format!("the first of {left}"),
                    Operator::Index => format!("item {right} of {left}"),
                    Operator::Range => format!("{left} to {right}"),
                    Operator::Subtract => format!("{left} − {right}"),
                    Operator::Multiply => format!("{left} × {right}"),
                    _ => format!("{left} {} {right}", node.operator()),
                }
            }
            ExprNode::Choice([test, then, otherwise]) => {
                let test = test.map(|it| self.clause(&it)).unwrap_or_default();
                format!("{} if {test}, else {}", self.part(then), self.part(otherwise))
            }
            ExprNode::Field(owner, name) => self.owned(owner, self.part(name)),
            ExprNode::Call(call) => self.result(&call),
            ExprNode::Query(_) if node.kind() == Syntax::Best => {
                format!("the best of {}", self.part(node.after("in")))
            }
            ExprNode::Query(_) => format!("a list from {}", self.part(node.after("in"))),
        }
    }

    fn list(&self, list: &Node) -> String {
        let items: Vec<_> = list.children().collect();
        match items.len() {
            0 => "nothing".into(),
            1..=SHORT_LIST => self.values(&items).join(" and "),
            many if items.iter().all(|it| it.kind() == Syntax::Point) => format!("{many} stops"),
            many if items.iter().all(|it| it.kind() == Syntax::Text) => format!("{many} lines"),
            many => format!("{many} items"),
        }
    }

    pub(super) fn values(&self, nodes: &[Node]) -> Vec<String> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn owned(&self, owner: Option<Node>, what: String) -> String {
        match owner.filter(|owner| owner.key() != "self") {
            Some(owner) => format!("{}’s {}", self.value(&owner), what.trim_start_matches("the ")),
            None => what,
        }
    }

    fn said_of(&self, subject: Option<Node>, words: String) -> String {
        match subject.filter(|subject| subject.key() != "self") {
            Some(subject) => format!("{} {words}", self.value(&subject)),
            None if self.says_it => format!("it {words}"),
            None => words,
        }
    }

    fn result(&self, call: &CallNode) -> String {
        self.saying(call, true).unwrap_or_else(|| {
            let saying = find(VALUES, &call.name.key());
            let words = saying.and_then(|saying| fill(saying, &self.values(&call.args)));
            self.owned(call.receiver.clone(), words.unwrap_or_else(|| self.by_name(call)))
        })
    }

    pub(super) fn by_name(&self, call: &CallNode) -> String {
        let name = spaced(&call.name.to_string());
        match &self.values(&call.args)[..] {
            [] => name,
            arguments => format!("{name} ({})", arguments.join(", ")),
        }
    }

    fn saying(&self, call: &CallNode, holds: bool) -> Option<String> {
        let (name, arguments) =
            (call.name.key(), Vec::from_iter(call.args.iter().map(|it| self.one(it))));
        let Some(row) = CONDITIONS.iter().find(|row| row.0 == name) else {
            let quality = spaced(name.strip_prefix("is_")?);
            let is = if holds { "is" } else { "is not" };
            return Some(match &arguments[..] {
                [] => self.said_of(call.receiver.clone(), format!("{is} {quality}")),
                [x] if call.receiver.is_none() => format!("{x} {is} {quality}"),
                _ => return None,
            });
        };
        let words = fill(if holds { row.1 } else { row.2 }, &arguments)?;
        let has_subject =
            row.1.starts_with(['{']) || row.1.starts_with("the ") || row.1.starts_with("by ");
        Some(if has_subject { words } else { self.said_of(call.receiver.clone(), words) })
    }

    /// That a condition holds, or that it does not.
    pub fn condition(&self, node: &Node, holds: bool) -> String {
        let of = |part: Option<Node>, holds| {
            part.map(|part| self.condition(&part, holds)).unwrap_or_default()
        };
        let is = if holds { "is" } else { "is not" };
        let plain = |words: String| if holds { words } else { format!("not {words}") };
        match ExprNode::cast(node) {
            Some(ExprNode::Not(inner)) => of(inner, !holds),
            Some(ExprNode::Group(inner)) => format!("({})", of(inner, holds)),
            Some(ExprNode::Binary(operator @ (Operator::And | Operator::Or), left, right)) => {
                let word = if (operator == Operator::And) == holds { "and" } else { "or" };
                format!("{} {word} {}", of(left, holds), of(right, holds))
            }
            Some(ExprNode::Binary(operator @ (Operator::Is | Operator::In), left, right)) => {
                let is = if holds != node.has("not") { "is" } else { "is not" };
                let within = if operator == Operator::In { " in" } else { "" };
                self.said_of(
                    left,
                    format!("{is}{within} {}", right.map(|it| self.one(&it)).unwrap_or_default()),
                )
            }
            Some(ExprNode::Binary(operator, Some(left), Some(right)))
                if operator.gives_condition() =>
            {
                self.comparison(if holds { operator } else { opposite(operator) }, &left, &right)
            }
            Some(ExprNode::Field(owner, Some(name))) if name.key() == "alive" => {
                self.said_of(owner, if holds { "is alive" } else { "is dead" }.into())
            }
            Some(ExprNode::Field(owner, Some(name))) if name.key().starts_with("is_") => {
                self.said_of(owner, format!("{is} {}", spaced(&name.key()[3..])))
            }
            Some(ExprNode::Name) if node.key() == "sub_goal" => {
                self.said_of(None, format!("{is} a sub-goal"))
            }
            Some(ExprNode::Call(call)) => {
                self.saying(&call, holds).unwrap_or_else(|| plain(self.result(&call)))
            }
            _ => plain(self.value(node)),
        }
    }

    fn comparison(&self, operator: Operator, left: &Node, right: &Node) -> String {
        use Operator::*;
        let call = CallNode::cast(left).filter(|call| call.receiver.is_none());
        let (name, arguments) =
            call.map(|it| (it.name.key(), self.values(&it.args))).unwrap_or_default();
        let (what, bound) = (self.value(left), self.value(right));
        let is_named =
            matches!(left.kind(), Syntax::Name | Syntax::Field) && !what.contains(['’', ' ']);
        let it = |words: String| self.said_of(None, words);
        match (&*name, &arguments[..], operator, &*right.key()) {
            ("state_time", [], Greater | AtLeast, _) if !self.says_it => format!("after {bound}"),
            ("since_seen", [x], Greater | AtLeast, _) => {
                it(format!("has not seen {x} for {bound}"))
            }
            ("since_seen", [x], Less | AtMost, _) => it(format!("saw {x} in the last {bound}")),
            ("distance", [x], Less | AtMost, _) => format!("{x} is within {bound}"),
            ("distance", [x], Greater | AtLeast, _) => format!("{x} is beyond {bound}"),
            ("nearest", [kind], Equal, "none") => it(format!("sees no {kind}")),
            ("nearest", [kind], Unequal, "none") => it(format!("sees {}", with_article(kind))),
            ("whereabouts" | "last_seen", [x], Equal, "none") => it(format!("cannot locate {x}")),
            ("whereabouts" | "last_seen", [x], Unequal, "none") => it(format!("can locate {x}")),
            ("inventory", [], Equal, "[]") => it("carries nothing".into()),
            ("inventory", [], Unequal, "[]") => it("carries something".into()),
            (.., Equal, "none") if is_named => format!("there is no {what}"),
            (.., Unequal, "none") if is_named && what.ends_with('s') => format!("{what} is set"),
            (.., Unequal, "none") if is_named => format!("there is {}", with_article(&what)),
            (.., Equal, "[]") => format!("{what} is empty"),
            (.., Unequal, "[]") => format!("{what} is not empty"),
            (.., Equal, _) => format!("{what} is {bound}"),
            (.., Unequal, _) => format!("{what} is not {bound}"),
            (.., Less, _) => format!("{what} is below {bound}"),
            (.., AtMost, _) => format!("{what} is at most {bound}"),
            (.., Greater, _) => format!("{what} is above {bound}"),
            _ => format!("{what} is at least {bound}"),
        }
    }
}

fn opposite(comparison: Operator) -> Operator {
    use Operator::*;
    match comparison {
        Equal => Unequal,
        Unequal => Equal,
        Less => AtLeast,
        AtMost => Greater,
        Greater => AtMost,
        _ => Less,
    }
}
