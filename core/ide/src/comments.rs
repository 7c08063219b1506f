//! What the author has written about a line, and the comments that place the boxes of a chart.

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
    lines.retain(|comment| spots_in(comment.text()).is_none());
    let words = lines.iter().rev().map(|comment| comment.text().trim_start_matches('/').trim());
    words.collect::<Vec<_>>().join(" ")
}

/// What starts a comment that says where a box of a chart is.
pub const MARK: &str = "// @at ";

/// The middle of a box, in a chart's pixels.
pub type Spot = [i32; 2];

/// `// @at 40 120` above a state, or `// @at start 0 0, finish 40 240` above a goal. None for any
/// other comment.
pub fn spots_in(comment: &str) -> Option<Vec<(&str, Spot)>> {
    let entries = comment.strip_prefix(MARK)?.split(',').map(|entry| {
        let (word, x, y) = match entry.split_whitespace().collect::<Vec<_>>()[..] {
            [x, y] => ("", x, y),
            [word @ ("start" | "any" | "finish" | "fail"), x, y] => (word, x, y),
            _ => return None,
        };
        Some((word, [x.parse().ok()?, y.parse().ok()?]))
    });
    entries.collect()
}

/// The comment that places a state, or a goal's other boxes.
pub fn mark_of(node: &Node) -> Option<Token> {
    let earlier = std::iter::successors(node.first_token()?.prev_token(), Token::prev_token);
    earlier.take_while(|it| it.kind().is_trivia()).find(|it| spots_in(it.text()).is_some())
}
