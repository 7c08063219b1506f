//! What the author has written about a line.

use glassmind_lang::syntax::{Node, Syntax, Token};

/// The comments that stand on lines of their own directly above a node, as one paragraph.
pub fn comment_above(line: &Node) -> String {
    let (mut lines, mut pending, mut breaks) = (Vec::new(), None::<Token>, 0);
    let mut token = line.first_token().and_then(|first| first.prev_token());
    while let Some(trivia) = token.take_if(|token| token.kind().is_trivia() && breaks < 2) {
        token = trivia.prev_token();
        if trivia.kind() == Syntax::Comment {
            (pending, breaks) = (Some(trivia), 0);
        } else if trivia.text() == "\n" {
            lines.extend(pending.take());
            breaks += 1;
        }
    }
    lines.extend(pending.filter(|_| token.is_none()));
    let words = lines.iter().rev().map(|comment| comment.text().trim_start_matches('/').trim());
    words.collect::<Vec<_>>().join(" ")
}
