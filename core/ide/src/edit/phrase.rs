//! Lines of the text as rows of fixed words and of slots that can be changed.

use super::dial::Dial;
use super::nodes::{is_literal, name_of, word_before};
use super::offer::{MenuTarget, noun};
use crate::comments::comment_above;
use glassmind_lang::base::words::shorten;
use glassmind_lang::check::Checked;
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax};

/// A list with more items than this is one slot.
const LONG_LIST: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its line. For a bare `else`, its block.
    pub node: Node,
    /// How many blocks it is inside of.
    pub depth: usize,
    pub pieces: Vec<Piece>,
    /// The block that the row opens.
    pub block: Option<Node>,
    pub comment: String,
}

impl Row {
    /// Whether it is a step that comes after the way out of its block.
    pub fn is_never_reached(&self) -> bool {
        let mut earlier = std::iter::successors(self.node.prev_sibling(), Node::prev_sibling);
        self.node.parent().is_some_and(|parent| parent.kind() == Syntax::Block)
            && !self.node.kind().is_standing()
            && earlier.any(|line| line.kind().is_transition())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(String),
    Slot(Slot),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub text: String,
    pub tone: Tone,
    pub target: MenuTarget,
    pub dial: Option<Dial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Name,
    Call,
    Keyword,
    Literal,
    /// Stands for a whole point, beside its two numbers.
    Pin,
    /// Stands for a whole list, after its items.
    More,
}

pub fn rows(checked: &Checked, lines: impl IntoIterator<Item = Node>) -> Vec<Row> {
    let mut writer = RowWriter { checked, rows: Vec::new() };
    lines.into_iter().for_each(|line| writer.line(&line, 0));
    writer.rows
}

/// The pieces of a declaration or state before its block, from its name on.
pub fn heading(checked: &Checked, node: &Node) -> Vec<Piece> {
    let mut writer = RowWriter { checked, rows: Vec::new() };
    writer.begin(node, 0);
    let parts = node.children_with_tokens().skip_while(|part| part.as_node().is_none());
    for part in parts.take_while(|part| part.kind() != Syntax::Block) {
        writer.part(node, part, 0);
    }
    writer.rows.swap_remove(0).pieces
}

struct RowWriter<'a> {
    checked: &'a Checked,
    rows: Vec<Row>,
}

impl RowWriter<'_> {
    fn begin(&mut self, node: &Node, depth: usize) {
        let comment = comment_above(node);
        self.rows.push(Row { node: node.clone(), depth, pieces: Vec::new(), block: None, comment });
    }

    fn row(&mut self) -> &mut Row {
        self.rows.last_mut().expect("a row has been begun")
    }

    fn word(&mut self, word: &str) {
        match self.row().pieces.last_mut() {
            Some(Piece::Word(words)) if word == " " && words.ends_with(' ') => {}
            Some(Piece::Word(words)) => *words += word,
            _ => self.row().pieces.push(Piece::Word(word.into())),
        }
    }

    fn slot(&mut self, text: &str, tone: Tone, node: &Node) {
        let text = shorten(&text.split_whitespace().collect::<Vec<_>>().join(" "), 60);
        let dial = is_literal(node).then(|| Dial::Literal(node.clone()));
        let is_name = matches!(self.checked.role(node), Role::Declares(_));
        let target =
            if is_name { MenuTarget::Name(node.clone()) } else { MenuTarget::Value(node.clone()) };
        self.row().pieces.push(Piece::Slot(Slot { text, tone, target, dial }));
    }

    fn line(&mut self, line: &Node, depth: usize) {
        self.begin(line, depth);
        self.node(line, depth);
    }

    fn parts(&mut self, node: &Node, depth: usize) {
        node.children_with_tokens().for_each(|part| self.part(node, part, depth));
    }

    fn part(
        &mut self,
        of: &Node,
        part: rowan::NodeOrToken<Node, glassmind_lang::syntax::Token>,
        depth: usize,
    ) {
        let token = match part {
            rowan::NodeOrToken::Node(node) => return self.node(&node, depth),
            rowan::NodeOrToken::Token(token) => token,
        };
        match token.kind() {
            Syntax::Comment => {}
            Syntax::Space => self.word(" "),
            _ if token.text().eq_ignore_ascii_case("else") && of.kind() != Syntax::Choice => {
                self.begin(&of.after("else").unwrap_or(of.clone()), depth);
                self.word("else");
            }
            _ if stands_for(of).as_ref() == Some(&token) => {
                self.slot(token.text(), Tone::Keyword, of);
            }
            _ => self.word(token.text()),
        }
    }

    fn node(&mut self, node: &Node, depth: usize) {
        use Syntax::*;
        let (text, parent) = (node.to_string(), node.parent().map(|parent| parent.kind()));
        let first = node.first_child();
        match node.kind() {
            Block => self.block(node, depth),
            _ if is_literal(node) => self.slot(&text, Tone::Literal, node),
            Text => self.slot(&text, Tone::Literal, node),
            Name if matches!(parent, Some(Do | Pursue | Meanwhile | On))
                && node.prev_sibling().is_none() =>
            {
                self.slot(&text, Tone::Call, node);
            }
            Name | Who => self.slot(&text, Tone::Name, node),
            Field => self.slot(&text, Tone::Name, node),
            Timing if node.has("on") => self.slot(&text, Tone::Keyword, node),
            List if node.children().count() > LONG_LIST => self.slot(&text, Tone::Name, node),
            Call => {
                self.slot(&first.map(|it| it.to_string()).unwrap_or_default(), Tone::Call, node);
                node.child(Args).inspect(|args| self.parts(args, depth));
            }
            Goto => {
                self.slot(&format!("goto {}", name_of(node)), Tone::Keyword, node);
                let rest = node.children_with_tokens().skip_while(|part| part.kind() != Name);
                rest.skip(1).for_each(|part| self.part(node, part, depth));
            }
            Point => {
                self.slot(noun(Role::Value(Type::Place)), Tone::Pin, node);
                self.parts(node, depth);
            }
            List => {
                self.parts(node, depth);
                self.slot(noun(Role::Value(Type::List)), Tone::More, node);
            }
            _ => self.parts(node, depth),
        }
    }

    fn block(&mut self, block: &Node, depth: usize) {
        self.row().block = Some(block.clone());
        let is_short = |line: &Node| line.descendants().all(|part| part.kind() != Syntax::Block);
        match &block.children().collect::<Vec<_>>()[..] {
            // Left bare, it would seem to own the row below.
            [] if word_before(block) == "else" => self.word("just go on"),
            [only] if word_before(block) == "else" && is_short(only) => {
                self.row().node = only.clone();
                self.node(only, depth);
            }
            lines => lines.iter().for_each(|line| self.line(line, depth + 1)),
        }
    }
}

/// The word of a node that is clicked to change all of it.
fn stands_for(node: &Node) -> Option<glassmind_lang::syntax::Token> {
    use Syntax::*;
    let has_one = matches!(
        node.kind(),
        Binary
            | Unary
            | Choice
            | Best
            | Comprehension
            | Atom
            | Output
            | Timing
            | Repeat
            | Finish
            | Fail
    );
    node.tokens().find(|token| has_one && ![".", "["].contains(&token.text()))
}
