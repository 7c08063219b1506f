//! Changing one part of a line.

use std::ops::Range;

use super::nodes::{bytes, is_logical, operator, word_before};
use super::offer::{MenuAction, Offer};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggester::Suggester;
use super::suggestion::{Group, Suggestion};
use glassmind_lang::base::Point;
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, quoted, unescape};

const OPERATORS: [&[&str]; 5] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["+", "-", "*", "/"],
    &["and", "or"],
    &["is", "is not"],
    &["in", "not in"],
];

impl OpenScenario {
    pub(super) fn changes(&self, node: &Node) -> Vec<Offer> {
        let (role, suggester) = (self.checked.expected(node), Suggester::at(self, node));
        let mut offers = self.rearrangements(node, role, &suggester);
        offers.extend(self.receivers(node, &suggester));
        let is_coordinate = node.parent().is_some_and(|parent| parent.kind() == Syntax::Point);
        let is_written_out = matches!(node.kind(), Syntax::Number | Syntax::Text | Syntax::List);
        let plain = match role {
            Role::Value(takes @ (Type::Number | Type::Duration | Type::Text | Type::List))
                if !is_written_out =>
            {
                suggester.example(takes).map(|text| Suggestion::new(Group::Plain, text, ""))
            }
            _ => None,
        };
        for value in plain.into_iter().chain(suggester.all(role)).filter(|_| !is_coordinate) {
            let edit = self.substitute(node, &value.text);
            offers.push(Offer::of(value, edit));
        }
        offers
    }

    /// What keeps the part, or some of it.
    fn rearrangements(&self, node: &Node, role: Role, suggester: &Suggester) -> Vec<Offer> {
        let mut offers = self.other_operators(node);
        if matches!(node.kind(), Syntax::Best | Syntax::Comprehension) {
            offers.extend(self.clauses(node));
        }
        if node.kind() == Syntax::Call {
            offers.extend(self.next_argument(node).map(|offer| Offer { group: "", ..offer }));
        }
        let mut offer = |label: &str, action| offers.push(Offer::new("", label, action));
        let is_on_map = node.parent().is_some_and(|parent| parent.kind() != Syntax::Feelers);
        if node.kind() == Syntax::List {
            offer("Add a place from the map", MenuAction::Pick(node.clone()));
        } else if matches!(role, Role::Value(Type::Place | Type::Point)) && is_on_map {
            offer("Pick on the map", MenuAction::Pick(node.clone()));
        }
        if role == Role::Started && self.goal(&node.to_string()).is_some() {
            offer(&format!("Open {node}"), MenuAction::Open(node.to_string()));
        }
        let other = match role {
            Role::Value(Type::Condition) if suggester.is_live() => {
                suggester.example(Type::Condition)
            }
            Role::Predicate => Some("hp < 50%".into()),
            _ => None,
        };
        if let Some(other) = other {
            let whole = if is_logical(node) && !node.has("not") {
                format!("({node})")
            } else {
                node.to_string()
            };
            offer(
                "… and another condition",
                MenuAction::Edit(self.substitute(node, &format!("{whole} and {other}"))),
            );
            offer(
                "… or another condition",
                MenuAction::Edit(self.substitute(node, &format!("{node} or {other}"))),
            );
            let opposite = node.after("not").filter(|_| node.kind() == Syntax::Unary);
            let opposite = opposite.map_or(format!("not {whole}"), |inner| inner.to_string());
            offer("The opposite", MenuAction::Edit(self.substitute(node, &opposite)));
        }
        for (label, text) in self.enlargements(node, role, suggester) {
            offer(label, MenuAction::Edit(self.substitute(node, &text)));
        }
        if role == Role::Output {
            offer(
                "… and another output",
                MenuAction::Edit(self.file(node).insert(bytes(node).end, " and heal self 1")),
            );
        }
        if let Some(removed) = self.removable(node) {
            offer("Remove", MenuAction::Edit(self.file(node).replace_bytes(removed, "")));
        }
        offers
    }

    fn other_operators(&self, node: &Node) -> Vec<Offer> {
        let own: Vec<_> = match node.kind() {
            Syntax::Binary if node.children().count() == 2 => node.tokens().collect(),
            Syntax::Atom => node.tokens().filter(|it| OPERATORS[0].contains(&it.text())).collect(),
            _ => Vec::new(),
        };
        let (Some(first), Some(last)) = (own.first(), own.last()) else { return Vec::new() };
        let written = usize::from(first.text_range().start())..last.text_range().end().into();
        let name = if node.kind() == Syntax::Atom { first.text().into() } else { operator(node) };
        let family = OPERATORS.iter().find(|family| family.contains(&&*name));
        let others = family.into_iter().flat_map(|family| family.iter());
        let offer = |&other: &&str| Offer {
            is_code: true,
            ..Offer::edit("", other, self.file(node).replace_bytes(written.clone(), other))
        };
        others
            .filter(|other| **other != &self.file(node).text[written.clone()])
            .map(offer)
            .collect()
    }

    /// The bytes of a part that its line can do without, with what joins it to the rest.
    pub(super) fn removable(&self, node: &Node) -> Option<Range<usize>> {
        use Syntax::*;
        let (parent, own) = (node.parent()?, bytes(node));
        let (before, after) = (node.prev_sibling(), node.next_sibling());
        let text = self.file(node).text;
        let is_optional = || {
            let parameters = self.checked.parameters_of_call(&parent.parent()?);
            Some(after.is_none() && parameters.get(parent.children().count() - 1)?.is_optional)
        };
        match parent.kind() {
            Effect if node.kind() == Timing && needs_timing(&parent) => return None,
            Effect => {
                return Some(bytes(&before?).end..bytes(&after?).start).map(|gap| {
                    let start = text[gap.clone()].find([':', ',']).map_or(0, |at| at + 1);
                    gap.start + start..gap.end - usize::from(text[..gap.end].ends_with(' '))
                });
            }
            Args if is_optional()? => {}
            List => {}
            Outputs | Statuses | Carries | Has | Member | Enemies | Stance | Feelers
                if before.is_some() || after.is_some() => {}
            Binary if is_logical(&parent) => {}
            _ => return None,
        }
        Some(match (before, after) {
            (Some(before), _) => bytes(&before).end..own.end,
            (None, Some(after)) => own.start..bytes(&after).start,
            (None, None) => own.start..bytes(&parent).end - 1,
        })
    }

    /// Puts other text in a part's place, in brackets where it would otherwise come apart.
    fn substitute(&self, node: &Node, text: &str) -> Edit {
        let Some(parent) = node.parent() else { return Edit::default() };
        let mut old = bytes(node);
        let mut text = text.to_owned();
        if matches!(&*word_before(node), "do" | "pursue" | "meanwhile" | "on") {
            let brackets = parent.child(Syntax::Args).or(parent.child(Syntax::Params));
            old.end = brackets.map_or(old.end, |brackets| bytes(&brackets).end);
        } else if let Some(delay) = node.after("after").filter(|_| !text.starts_with('f')) {
            text += &format!(" after {delay}");
        }
        let share = parent.tokens().find(|it| it.text() == "%" && parent.kind() == Syntax::Atom);
        if let Some(sign) = share.filter(|_| node.kind() == Syntax::Name && text != "hp") {
            // Other stats have no whole to be a share of.
            return self
                .replace(node, &text)
                .and(self.file(node).put(sign.text_range().into(), ""));
        }
        let words = outer_words(&text);
        let comes_apart = match parent.kind() {
            _ if is_logical(&parent) => {
                words.contains(&"or") && !parent.has("or")
                    || words.contains(&"and") && parent.has("not")
            }
            Syntax::Binary | Syntax::Unary | Syntax::Field | Syntax::Index => words.len() > 1,
            _ => false,
        };
        self.file(node).replace_bytes(old, &if comes_apart { format!("({text})") } else { text })
    }

    /// A part as it is offered for typing over. Plain text is shown without quotes and escapes.
    pub(super) fn as_typed(&self, node: &Node) -> String {
        if !is_plain_text(node) {
            return node.to_string();
        }
        let characters = node.tokens().filter(|token| token.kind() == Syntax::Characters);
        characters.map(|token| unescape(token.text())).collect()
    }

    pub(super) fn retype(&self, node: &Node, typed: &str) -> Edit {
        let is_bare_name =
            !typed.contains('(') && matches!(&*word_before(node), "do" | "pursue" | "meanwhile");
        match node.kind() {
            _ if is_plain_text(node) => self.replace(node, &quoted(typed)),
            _ if is_bare_name => self.replace(node, typed),
            _ if node.after("after").is_some() => self.replace(node, typed),
            _ => self.substitute(node, typed),
        }
    }

    /// Puts a place in a part's stead, or at the end of a list.
    pub fn pick(&self, node: &Node, at: Point) -> Edit {
        match (node.kind(), node.last_child()) {
            (Syntax::List, Some(last)) => {
                self.file(node).insert(bytes(&last).end, &format!(", {at}"))
            }
            (Syntax::List, None) => self.replace(node, &format!("[{at}]")),
            _ => self.replace(node, &at.to_string()),
        }
    }
}

/// Whether an effect says something that a static one cannot.
fn needs_timing(effect: &Node) -> bool {
    let mut parts = effect.descendants().filter(|part| part.kind() != Syntax::Timing);
    parts.any(|part| ["source", "for", "either", "random"].iter().any(|word| part.has(word)))
}

fn is_plain_text(node: &Node) -> bool {
    node.kind() == Syntax::Text && node.first_child().is_none()
}

/// Splits code at the spaces that are outside all brackets and quotes.
fn outer_words(code: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_gap = |c| {
        is_quoted ^= c == '"';
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ' ' && depth == 0 && !is_quoted
    };
    code.split(is_gap).filter(|word| !word.is_empty()).collect()
}
