//! What a host needs to know of one file in order to find the others.

use std::ops::Range;

use glassmind_lang::syntax::{IncludeNode, NodeExt, Syntax, parse};

/// What ties a file into scenarios.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ties {
    /// The paths of the files that it includes.
    pub includes: Vec<String>,
    /// Where each of those is written.
    pub written: Vec<Range<usize>>,
    /// Its tests, which count only when it is the opened file.
    pub tests: Vec<Range<usize>>,
}

impl Ties {
    pub fn of(path: &str, text: &str) -> Self {
        let mut ties = Self::default();
        for line in parse(text).root.children() {
            if line.kind() == Syntax::Test || line.child(Syntax::Test).is_some() {
                ties.tests.push(line.text_range().into());
            } else if let Some(include) = IncludeNode::cast(&line)
                && let Ok(included) = include.path(path)
            {
                ties.includes.push(included);
                ties.written.push(include.text.text_range().into());
            }
        }
        ties
    }
}

/// If an offset is in the path of an `include`: what comes before it there, and what after.
pub fn typed_path(text: &str, offset: usize) -> Option<(&str, &str)> {
    text.get(offset..)?;
    let token =
        parse(text).root.token_at_offset(u32::try_from(offset).ok()?.into()).left_biased()?;
    let is_in_path = token.parent()?.parent()?.kind() == Syntax::Include;
    let path = match token.kind() {
        Syntax::Characters => Some(token),
        Syntax::OpenQuote => token.next_token().filter(|it| it.kind() == Syntax::Characters),
        _ => return None,
    };
    let bytes = path.map_or(offset..offset, |path| path.text_range().into());
    Some((text.get(bytes.start..offset)?, text.get(offset..bytes.end)?)).filter(|_| is_in_path)
}
