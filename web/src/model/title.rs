//! A scenario's `title` and `seed` lines, which can be read and written even while the rest has mistakes.

use glassmind_lang::syntax::{Node, NodeExt, Syntax, parse, quoted, unescape};

pub const UNTITLED: &str = "Untitled";

/// The value in the `title` or `seed` line.
fn setting(text: &str, line: Syntax) -> Option<Node> {
    parse(text).root.child(line)?.first_child()
}

/// What to call a scenario: its title, or else the name of its file.
pub fn label(text: &str, name: &str) -> String {
    let characters = |title: Node| title.tokens().find(|token| token.kind() == Syntax::Characters);
    let title =
        setting(text, Syntax::Title).and_then(characters).map(|token| unescape(token.text()));
    let mut choices = title.as_deref().into_iter().chain([name]);
    choices.find(|choice| !choice.trim().is_empty()).unwrap_or(UNTITLED).into()
}

pub fn retitled(text: &str, title: &str) -> String {
    with_setting(text, Syntax::Title, &quoted(&title.replace(char::is_control, "")))
}

/// The text with a value in its `title` or `seed` line.
pub fn with_setting(text: &str, line: Syntax, value: &str) -> String {
    let word = if line == Syntax::Title { "title" } else { "seed" };
    let (range, new) = match setting(text, line) {
        Some(old) => (old.text_range().into(), value.into()),
        None => {
            // The comments at the top are the summary, and stay there.
            let comments = text.split_inclusive('\n').take_while(|line| line.starts_with("//"));
            let end = comments.filter(|line| line.ends_with('\n')).map(str::len).sum();
            (end..end, format!("{word} {value}\n"))
        }
    };
    [&text[..range.start], &new, &text[range.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_reads_back_and_the_rest_stays() {
        let title = r#"<b>"{x}" \ 門"#;
        for text in ["// About\ntitle \"Old\" // kept\ngoal {", "// About\ngoal {"] {
            let new = retitled(text, title);
            assert_eq!(label(&new, "file"), title);
            assert!(new.starts_with("// About\ntitle ") && new.ends_with("\ngoal {"), "{new}");
            assert_eq!(new.contains("// kept"), text.contains("// kept"));
        }
        assert_eq!([label("", "file"), label("title \"\"", "")], ["file", UNTITLED]);
    }
}
