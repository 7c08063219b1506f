//! A generated file, read back with whatever the designer has done to it.

use std::collections::BTreeSet;

use crate::link::{self, TAG, mark};
use glassmind_lang::base::fingerprint;
use glassmind_lang::syntax::{self, Node, NodeExt, Syntax, Token, lines_of};

#[derive(Default)]
pub struct Listing {
    /// The declarations that stand for something in the map.
    pub entries: Vec<Entry>,
    pub rows: Vec<String>,
    /// Any other declarations.
    pub others: Vec<Node>,
    /// Those that the importer did not write, and that are in no line of their own.
    pub comments: Vec<(usize, String)>,
    /// Where the first mistake of grammar is.
    pub mistake: Option<usize>,
}

pub struct Entry {
    pub tag: String,
    pub name: String,
    pub node: Node,
}

pub fn start_of(node: &Node) -> usize {
    node.text_range().start().into()
}

impl Entry {
    pub fn part(&self, word: &str) -> Option<u64> {
        self.node.after(word).map(|part| part.fingerprint())
    }

    /// A hash of where it is.
    pub fn place(&self) -> u64 {
        fingerprint(&["at", "from", "to", "="].map(|word| self.part(word)))
    }

    /// That of an entity, unless the designer has put a formula there.
    pub fn cell(&self) -> Option<(i32, i32)> {
        let place = self.node.after("at")?.to_string();
        let (x, y) = place.trim_matches(['(', ')']).split_once(',')?;
        x.trim().parse().ok().zip(y.trim().parse().ok())
    }

    /// The mark of all that comes between its name and its body.
    pub fn head(&self) -> u32 {
        mark(&self.tag, &(self.place(), self.part(":"), self.part("facing")))
    }

    /// Each line of its body, with its mark.
    pub fn lines(&self) -> impl Iterator<Item = (u32, Node)> {
        lines_of(&self.node).map(|line| (mark(&self.tag, &line.fingerprint()), line))
    }
}

impl Listing {
    pub fn of(text: &str) -> Self {
        let parsed = syntax::parse(text);
        let mistake = parsed.errors.first().map(|error| error.bytes().start);
        let mut listing = Self { mistake, ..Self::default() };
        let tokens = parsed.root.descendants_with_tokens().filter_map(|part| part.into_token());
        let mut comments = tokens.filter(|token| token.kind() == Syntax::Comment).peekable();
        let offset = |token: &Token| usize::from(token.text_range().start());
        let mut tags = BTreeSet::new();
        for node in parsed.root.children() {
            while let Some(before) = comments.next_if(|it| offset(it) < start_of(&node)) {
                listing.keep(&before);
            }
            let end = usize::from(node.text_range().end());
            let is_own = |it: &Token| {
                offset(it) < end || text[end..offset(it)].trim_start_matches([' ', '\t']).is_empty()
            };
            let own: Vec<_> = std::iter::from_fn(|| comments.next_if(is_own)).collect();
            let tag =
                own.iter().find_map(|it| it.text().strip_prefix(TAG)?.split_whitespace().next());
            // A copy of a declaration has its tag, but is the designer's.
            let tag = tag.filter(|&tag| tags.insert(tag.to_owned())).map(String::from);
            let is_in_line = |comment: &Token| {
                let depth = if tag.is_some() { 3 } else { 1 };
                comment.parent_ancestors().count() > depth
            };
            own.iter().filter(|it| !is_in_line(it)).for_each(|comment| listing.keep(comment));
            let rows = node.tokens().find(|token| token.kind() == Syntax::MapRows);
            match (rows, tag.zip(node.first_child())) {
                (Some(rows), _) => {
                    let rows = rows.text().trim_matches(syntax::is_quote).split_whitespace();
                    listing.rows = rows.map(Into::into).collect();
                }
                (_, Some((tag, name))) => {
                    listing.entries.push(Entry { tag, name: name.to_string(), node });
                }
                _ => listing.others.push(node),
            }
        }
        comments.for_each(|comment| listing.keep(&comment));
        listing
    }

    fn keep(&mut self, comment: &Token) {
        let text = match comment.text().trim_end().strip_prefix(TAG) {
            Some(tagged) => tagged.split_once(' ').map(|(_, more)| format!("// {more}")),
            None => Some(comment.text().trim_end().to_owned()).filter(|it| !link::is_generated(it)),
        };
        self.comments.extend(text.map(|text| (comment.text_range().start().into(), text)));
    }

    pub fn row_marks(&self) -> impl Iterator<Item = u32> {
        self.rows.iter().enumerate().map(|row| mark("", &row))
    }

    pub fn marks(&self) -> impl Iterator<Item = u32> {
        let of_entries =
            self.entries.iter().flat_map(|it| it.lines().map(|line| line.0).chain([it.head()]));
        of_entries.chain(self.row_marks())
    }
}
