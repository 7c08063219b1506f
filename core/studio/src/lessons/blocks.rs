//! A lesson's Markdown, as a row of blocks.

use super::Mistake;

const MOST_BYTES: usize = 200_000;
/// The directives that hold sentences, and so may run on over several lines.
const WRAPPING: [&str; 3] = ["hint", "claim", "wrong"];

pub(super) enum Block {
    Title(String),
    Heading(String),
    Paragraph(String),
    Item(String),
    /// The word after `@`, and the rest.
    Directive(String, String),
    /// The word after the backticks, and the lines inside.
    Fence(String, String),
}

/// Splits a text into blocks, each with its first line. A block runs on until an empty line or
/// the start of another.
pub(super) fn blocks(text: &str) -> Result<Vec<(u32, Block)>, Mistake> {
    if text.len() > MOST_BYTES {
        return Err(Mistake::new(1, format!("a lesson may have at most {MOST_BYTES} bytes")));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace('\u{a0}', " ");
    let (mut lines, mut blocks, mut is_open) = ((1..).zip(text.lines()), Vec::new(), false);
    while let Some((number, line)) = lines.next() {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim().to_owned();
        // A sentence may wrap just before its last word, and that may be a number.
        let is_in_paragraph = is_open && matches!(blocks.last(), Some((_, Block::Paragraph(_))));
        let is_numbered = first.strip_suffix('.').is_some_and(|it| it.parse::<u8>().is_ok());
        let is_bullet = matches!(first, "-" | "*" | "1.") || is_numbered && !is_in_paragraph;
        let block = match (first, blocks.last_mut()) {
            ("", _) => None,
            ("#", _) => Some(Block::Title(rest)),
            ("##", _) => Some(Block::Heading(rest)),
            _ if is_bullet => Some(Block::Item(rest)),
            _ if line.starts_with('@') => Some(Block::Directive(first[1..].to_lowercase(), rest)),
            _ if line.starts_with("```") => {
                let unclosed = Mistake::new(number, "this code block is never closed");
                Some(Block::Fence(line[3..].trim().into(), fenced(&mut lines).ok_or(unclosed)?))
            }
            (_, Some((_, Block::Paragraph(text) | Block::Item(text)))) if is_open => {
                *text = format!("{text} {line}");
                None
            }
            (_, Some((_, Block::Directive(word, text))))
                if is_open && WRAPPING.contains(&&**word) =>
            {
                *text = format!("{text} {line}");
                None
            }
            _ => Some(Block::Paragraph(line.into())),
        };
        blocks.extend(block.map(|block| (number, block)));
        is_open = !line.is_empty();
    }
    Ok(blocks)
}

fn fenced<'a>(lines: &mut impl Iterator<Item = (u32, &'a str)>) -> Option<String> {
    let mut inside = String::new();
    loop {
        match lines.next()?.1.trim_end() {
            line if line.trim_start() == "```" => return Some(inside),
            line if line.starts_with("```") => return None,
            line => inside += &format!("{line}\n"),
        }
    }
}
