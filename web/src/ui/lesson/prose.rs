//! The Markdown within a paragraph: code, strong and emphasised text, and links. All else is text.

use yew::prelude::*;

pub fn view(text: &str) -> Html {
    let (mut nodes, mut plain, mut rest) = (Vec::new(), String::new(), text);
    while let Some(first) = rest.chars().next() {
        if let Some((node, after)) = marked(rest) {
            nodes.extend([std::mem::take(&mut plain).into(), node]);
            rest = after;
        } else {
            rest = rest
                .strip_prefix('\\')
                .filter(|it| it.starts_with(['*', '`', '[']))
                .unwrap_or(rest);
            let shown = rest.chars().next().unwrap_or(first);
            plain.push(shown);
            rest = &rest[shown.len_utf8()..];
        }
    }
    nodes.into_iter().chain([plain.into()]).collect()
}

/// The marked stretch that a text starts with, and what follows it.
fn marked(text: &str) -> Option<(Html, &str)> {
    if let Some((code, after)) = between(text, "`", "`") {
        return Some((html! { <code>{ code }</code> }, after));
    } else if let Some((inner, after)) = between(text, "**", "**") {
        return Some((html! { <strong>{ view(inner) }</strong> }, after));
    } else if let Some((inner, after)) = between(text, "*", "*") {
        return Some((html! { <em>{ view(inner) }</em> }, after));
    }
    let (label, after) = between(text, "[", "]")?;
    let (address, after) = between(after, "(", ")")?;
    // Any other scheme could run a script.
    let is_safe = ["https://", "http://", "?"].iter().any(|start| address.starts_with(start));
    is_safe.then(|| (html! { <a href={address.to_owned()}>{ label }</a> }, after))
}

fn between<'a>(text: &'a str, opener: &str, closer: &str) -> Option<(&'a str, &'a str)> {
    let rest = text.strip_prefix(opener).filter(|rest| !rest.starts_with([' ', '*']))?;
    let mut ends = (1..rest.len()).filter(|&at| rest.is_char_boundary(at));
    let end = ends.find(|&at| rest[at..].starts_with(closer) && !rest[..at].ends_with('\\'))?;
    Some((&rest[..end], &rest[end + closer.len()..]))
}
