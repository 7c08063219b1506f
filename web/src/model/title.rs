//! A scenario's `title` line, which can be read and written even while the rest has mistakes.

use glassmind::unstable::syntax::{Node, NodeExt, Syntax, parse, quoted, unescape};

pub const UNTITLED: &str = "Untitled";

fn quoted_title(text: &str) -> Option<Node> {
    parse(text).root.child(Syntax::Title)?.child(Syntax::Text)
}

/// What to call a scenario: its title, or else the name of its file.
pub fn label(text: &str, name: &str) -> String {
    let characters = |title: Node| title.tokens().find(|token| token.kind() == Syntax::Characters);
    let title = quoted_title(text).and_then(characters).map(|token| unescape(token.text()));
    let mut choices = title.as_deref().into_iter().chain([name]);
    choices.find(|choice| !choice.trim().is_empty()).unwrap_or(UNTITLED).into()
}

pub fn retitled(text: &str, title: &str) -> String {
    let quoted = quoted(&title.replace(char::is_control, ""));
    let (range, new) = match quoted_title(text) {
        Some(old) => (old.text_range().into(), quoted),
        None => {
            // The comments at the top are the summary, and stay there.
            let comments = text.split_inclusive('\n').take_while(|line| line.starts_with("//"));
            let end = comments.filter(|line| line.ends_with('\n')).map(str::len).sum();
            (end..end, format!("title {quoted}\n"))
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
