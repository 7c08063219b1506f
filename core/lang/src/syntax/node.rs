//! Reading the tree. Parts of a node are found by the keyword before them.

use super::{Syntax, unescape};
use crate::base::{fingerprint, words::fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Glass {}

impl rowan::Language for Glass {
    type Kind = Syntax;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> Syntax {
        Syntax::ALL[usize::from(raw.0)]
    }

    fn kind_to_raw(kind: Syntax) -> rowan::SyntaxKind {
        rowan::SyntaxKind(kind as u16)
    }
}

pub type Node = rowan::SyntaxNode<Glass>;
pub type Token = rowan::SyntaxToken<Glass>;

pub trait NodeExt {
    /// The node's own tokens, without spaces and comments.
    fn tokens(&self) -> impl Iterator<Item = Token>;
    /// The first child of a kind.
    fn child(&self, kind: Syntax) -> Option<Node>;
    fn children_of(&self, kind: Syntax) -> impl Iterator<Item = Node>;
    /// The child that follows one of the node's own keywords or symbols.
    fn after(&self, word: &str) -> Option<Node>;
    /// Whether a keyword or symbol is among the node's own.
    fn has(&self, word: &str) -> bool;
    /// The node's first keyword or symbol, in lower case.
    fn operator(&self) -> String;
    /// The node's text in the form in which names are compared.
    fn key(&self) -> String;
    /// A hash of what the node says, whatever its layout, comments and letter case.
    fn fingerprint(&self) -> u64;
}

impl NodeExt for Node {
    fn tokens(&self) -> impl Iterator<Item = Token> {
        let tokens = self.children_with_tokens().filter_map(|part| part.into_token());
        tokens.filter(|token| !token.kind().is_trivia())
    }

    fn child(&self, kind: Syntax) -> Option<Node> {
        self.children_of(kind).next()
    }

    fn children_of(&self, kind: Syntax) -> impl Iterator<Item = Node> {
        self.children().filter(move |child| child.kind() == kind)
    }

    fn after(&self, word: &str) -> Option<Node> {
        let token = self.tokens().find(|token| is(token, word))?;
        token.siblings_with_tokens(rowan::Direction::Next).find_map(|part| part.into_node())
    }

    fn has(&self, word: &str) -> bool {
        self.tokens().any(|token| is(&token, word))
    }

    fn operator(&self) -> String {
        self.tokens().next().map(|token| token.text().to_ascii_lowercase()).unwrap_or_default()
    }

    fn key(&self) -> String {
        fold(&self.to_string())
    }

    fn fingerprint(&self) -> u64 {
        let tokens = self.descendants_with_tokens().filter_map(|part| part.into_token());
        let meaning = |token: Token| match token.kind() {
            Syntax::Space | Syntax::Comment | Syntax::OpenQuote | Syntax::CloseQuote => None,
            Syntax::Symbol if token.text() == ";" => None,
            Syntax::Characters => Some(unescape(token.text())),
            _ => Some(fold(token.text())),
        };
        fingerprint(&tokens.filter_map(meaning).collect::<Vec<_>>())
    }
}

fn is(token: &Token, word: &str) -> bool {
    matches!(token.kind(), Syntax::Keyword | Syntax::Symbol)
        && token.text().eq_ignore_ascii_case(word)
}
