//! The numbers written in a scenario, each with a name by which an experiment can vary it.

use std::ops::Range;

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Files, Project, SortedMap, Span, time};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, Trees};

use crate::debug::FileLine;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Made from where it stands, such as `guard.speed` or `patrol.walking.wait`.
    pub name: String,
    pub place: FileLine,
    pub value: f64,
    /// If so, `value` is in seconds.
    is_duration: bool,
    pub(super) bytes: Range<usize>,
}

impl Number {
    pub fn written(&self) -> String {
        format!("{}{}", self.value, if self.is_duration { "s" } else { "" })
    }
}

/// In the order of the text, without those in tests. But each `extend` comes before all that it
/// overrides, so that `guard.speed` is the speed that a guard has.
pub fn numbers(project: &Project) -> Vec<Number> {
    let (files, mut counts, mut found) = (Files::of(project, ""), SortedMap::new(), Vec::new());
    let is_world = |declaration: &Node| {
        !matches!(declaration.kind(), Syntax::Test | Syntax::Seed | Syntax::Format | Syntax::Broken)
    };
    let all = Trees::of(&files).declarations;
    let extensions = all.iter().rev().filter(|it| it.1.kind() == Syntax::Extend);
    let others = all.iter().filter(|it| it.1.kind() != Syntax::Extend && is_world(&it.1));
    let nodes =
        extensions.chain(others).flat_map(|(file, it)| it.descendants().map(|it| (*file, it)));
    for (file, digits) in nodes.filter(|it| it.1.kind() == Syntax::Number) {
        let written = digits.to_string();
        let negation = digits.parent().filter(|up| up.kind() == Syntax::Unary && up.has("-"));
        let sign = if negation.is_some() { -1.0 } else { 1.0 };
        let node = negation.unwrap_or(digits);
        let name = path(&node).join(".");
        let count = counts.entry(fold(&name)).and_modify(|count| *count += 1).or_insert(1);
        found.push(Number {
            name: if *count > 1 { format!("{name}.{count}") } else { name },
            place: FileLine::of(&files, Span::new(file, node.text_range().into())),
            value: sign * time::parse(&written).unwrap_or(0.0),
            is_duration: written.ends_with(char::is_alphabetic),
            bytes: node.text_range().into(),
        });
    }
    found
}

/// The declaration, the state, the line, and the place in that line.
fn path(number: &Node) -> Vec<String> {
    let is_list =
        |node: Node| matches!(node.kind(), Syntax::Block | Syntax::File | Syntax::Outputs);
    let (mut parts, mut is_innermost) = (Vec::new(), true);
    for (inner, outer) in number.ancestors().zip(number.ancestors().skip(1)) {
        let is_line = outer.parent().is_some_and(is_list) || outer.kind() == Syntax::Param;
        if outer.kind() == Syntax::Point {
            parts.push(if inner.prev_sibling().is_none() { "x" } else { "y" }.into());
        } else if is_line && std::mem::take(&mut is_innermost) {
            parts.push(place_in_line(&outer, &inner));
        } else if outer.kind() == Syntax::State || outer.parent().is_some_and(is_file) {
            parts.push(label(&outer));
        }
    }
    parts.reverse();
    parts
}

fn is_file(node: Node) -> bool {
    node.kind() == Syntax::File
}

fn place_in_line(line: &Node, part: &Node) -> String {
    let before = line.tokens().take_while(|it| it.text_range().end() <= part.text_range().start());
    let clause = before.skip(1).last().filter(|word| word.kind() == Syntax::Keyword);
    match (line.kind(), clause.map(|word| word.text().to_ascii_lowercase()).as_deref()) {
        (Syntax::Vision, None) => "vision_width".into(),
        (Syntax::Vision, Some("by")) => "vision_height".into(),
        (Syntax::Vision, _) => "vision_range".into(),
        (Syntax::Crowd, _) => format!("{}.count", label(line)),
        (_, Some(clause)) => format!("{}.{clause}", label(line)),
        (_, None) => label(line),
    }
}

/// What a line declares, sets or starts, or else its keyword.
fn label(line: &Node) -> String {
    let is_name = |node: &Node| node.kind() == Syntax::Name && node.key() != "self";
    let name = match line.kind() {
        Syntax::Assign | Syntax::CallStatement => line.descendants().find(is_name),
        Syntax::When | Syntax::If | Syntax::While | Syntax::Boost | Syntax::Impression => None,
        _ => line.child(Syntax::Name),
    };
    name.map_or_else(|| line.operator(), |name| name.to_string())
}
