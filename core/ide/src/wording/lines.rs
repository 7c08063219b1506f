//! Steps, handlers, and why a line is reached.

use super::names::spaced;
use super::sayings::{DEEDS, EVENTS, fill, find};
use super::values::{Wording, as_written};
use glassmind_lang::syntax::{CallNode, Node, NodeExt, Syntax, lines_of, parse};

impl Wording<'_> {
    /// A line without its blocks.
    pub fn line(&self, line: &Node) -> String {
        use Syntax::*;
        let first = || self.part(line.first_child());
        let clause = |word: &str| {
            line.after(word).map(|it| format!(" {word} {}", self.value(&it))).unwrap_or_default()
        };
        let test = |it: Option<Node>| it.map(|it| self.clause(&it)).unwrap_or_default();
        match line.kind() {
            Do => self.deed(line) + &clause("for") + &clause("within"),
            Pursue | Meanwhile => format!("{} {}", line.operator(), self.deed(line)),
            CallStatement => line.first_child().map(|call| self.deed(&call)).unwrap_or_default(),
            Let | Assign => match (line.last_child(), line.has("+="), line.has("-=")) {
                (Some(step), ..) if step.kind().has_result() => self.line(&step),
                (amount, true, _) => format!("add {} to {}", self.part(amount), first()),
                (amount, _, true) => format!("take {} from {}", self.part(amount), first()),
                (value, ..) => format!("set {} to {}", first(), self.part(value)),
            },
            If | While => format!("{} {}", line.operator(), test(line.first_child())),
            When => format!("when {}", test(line.first_child())),
            For if line.after("in").is_some_and(|it| it.has("..")) => {
                format!("for {} from {}", first(), self.part(line.after("in")))
            }
            For => format!("for each {} of {}", first(), self.part(line.after("in"))),
            On => format!("when it {}", self.event(line)),
            Boost => {
                let when = line.after("when").map(|it| format!(" when {}", test(Some(it))));
                format!("boost by {}{}", first(), when.unwrap_or_default())
            }
            Says => format!("{} says {}", first(), self.part(line.last_child())),
            Noise => format!("make a noise, {}", first()),
            Goto => format!("go on to {}{}", first(), clause("after")),
            Repeat => format!("repeat{}", clause("after")),
            Say => format!("say {}{}", first(), clause("to")),
            Place => format!("place {}{}", first(), clause("at")),
            Cooldown => format!("cool down for {}", first()),
            Wait | Sleep | Note | Drop | Remove | Spawn | Tell | Every | Finish | Fail => {
                format!("{} {}", line.operator(), first()).trim_end().into()
            }
            _ => as_written(line),
        }
    }

    /// A line that is not yet in the text.
    pub fn new_line(&self, code: &str) -> String {
        let goal = parse(&format!("goal g {{ {code} }}")).root.first_child();
        goal.and_then(|goal| lines_of(&goal).next()).map_or(code.into(), |line| self.line(&line))
    }

    pub fn new_condition(&self, code: &str) -> String {
        let value =
            parse(&format!("var v = {code}")).root.first_child().and_then(|it| it.after("="));
        value.map_or(code.into(), |value| self.condition(&value, true))
    }

    /// What a `do`, a `pursue` or a call does.
    pub fn deed(&self, node: &Node) -> String {
        let Some(call) = CallNode::cast(node) else { return as_written(node) };
        let (name, mut arguments) = (call.name.key(), self.values(&call.args));
        if let Some(text) = call.args.first().filter(|it| it.kind() == Syntax::Text)
            && name == "perform"
        {
            arguments[0] = self.unquoted(text);
        }
        let words = find(DEEDS, &name).and_then(|saying| fill(saying, &arguments));
        let words = words.unwrap_or_else(|| match &arguments[..] {
            [only] => format!("{} {only}", spaced(&call.name.to_string())),
            _ => self.by_name(&call),
        });
        match call.receiver.filter(|it| it.key() != "self") {
            Some(other) => format!("have {} {words}", self.value(&other)),
            None => words,
        }
    }

    pub fn event_named(name: &str) -> String {
        find(EVENTS, name).map_or_else(|| spaced(name), String::from)
    }

    fn event(&self, handler: &Node) -> String {
        Self::event_named(&handler.first_child().map(|name| name.key()).unwrap_or_default())
    }

    /// What must happen for a line to be reached, from the outermost in. Loops over lists ask nothing.
    pub fn causes(&self, line: &Node) -> Vec<String> {
        use Syntax::*;
        let pairs = line.ancestors().zip(line.ancestors().skip(1));
        let cause = |(inner, outer): (Node, Node)| {
            let (first, is_else) =
                (outer.first_child()?, outer.after("else") == Some(inner.clone()));
            Some(match outer.kind() {
                If if is_else && inner.kind() == If => return None,
                If if is_else && outer.parent().is_some_and(|it| it.kind() == If) => {
                    "otherwise".into()
                }
                If | When | While => self.condition(&first, !is_else),
                Do => format!("{} fails", spaced(&first.to_string())),
                On => self.event(&outer),
                Every => format!("every {}", self.value(&first)),
                _ => return None,
            })
        };
        let mut causes: Vec<_> = pairs.filter_map(cause).collect();
        causes.reverse();
        causes
    }
}
