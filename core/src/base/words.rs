//! Helpers for names and messages.

/// The form in which names and keys are compared: they ignore letter case.
pub fn fold(name: &str) -> String {
    // Going through upper case also equates ß with SS, and both Greek small sigmas.
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// A number as people write it, with at most three decimals.
pub fn number(value: f64) -> String {
    let text = format!("{value:.3}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}

/// A number with its sign, such as `+5`.
pub fn signed(value: f64) -> String {
    let text = number(value);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// `1 argument`, `2 arguments`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A hint that names the candidate which `typed` most likely misspells.
pub fn did_you_mean<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    let typed = fold(typed);
    // One edit turns any single letter into any other, which is no likeness.
    let letters = typed.chars().count();
    let tolerance = (letters / 3).clamp(usize::from(letters > 1), 3);
    candidates
        .filter(|name| name.len().abs_diff(typed.len()) <= 4 * tolerance)
        .map(|name| (strsim::osa_distance(&typed, &fold(name)), name))
        .filter(|(edits, _)| (1..=tolerance).contains(edits))
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
}

/// Cuts long text short for a message or a table cell.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
