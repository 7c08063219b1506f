//! Helpers for names and messages.

/// The form in which names and keys are compared: they ignore letter case.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Going through upper case also equates ß with SS, and both Greek small sigmas.
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// A number as people write it, with at most three decimals.
pub fn number(value: f64) -> String {
    decimals(value, 3)
}

/// Two numbers, with as many more decimals as it takes to show that they differ.
pub fn told_apart(values: [f64; 2]) -> [String; 2] {
    let mut shown = (3..=20).map(|places| values.map(|value| decimals(value, places)));
    shown.find(|[a, b]| a != b).unwrap_or_else(|| values.map(number))
}

/// A number with at most so many decimals. `places` is at least 1.
pub fn decimals(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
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

/// With its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 argument`, `2 arguments`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A hint that names the candidate which `typed` most likely misspells.
pub fn did_you_mean<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    let (typed, candidates) = (fold(typed), candidates.collect::<Vec<_>>());
    if let Some(name) = candidates.iter().find(|name| differ_in_accents(&typed, name)) {
        return Some(format!(
            "copy `{name}` from its declaration; its accents are typed another way"
        ));
    }
    // One edit turns any single letter into any other, which is no likeness.
    let letters = typed.chars().count();
    let tolerance = (letters / 3).clamp(usize::from(letters > 1), 3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 4 * tolerance)
        .map(|name| (strsim::osa_distance(&typed, &fold(name)), name))
        .filter(|(edits, _)| (1..=tolerance).contains(edits))
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
}

/// Whether two names may look alike, one with `é` and the other with `e` and a combining accent.
fn differ_in_accents(a: &str, b: &str) -> bool {
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}');
    let (apart, joined) = if a.contains(is_accent) { (a, b) } else { (b, a) };
    if !apart.contains(is_accent) || joined.contains(is_accent) {
        return false;
    }
    let (apart, joined) = (fold(apart), fold(joined));
    let (mut apart, mut joined) = (apart.chars().peekable(), joined.chars());
    while let Some(letter) = apart.next() {
        let has_accent = std::iter::from_fn(|| apart.next_if(|&c| is_accent(c))).count() > 0;
        if !joined.next().is_some_and(|c| if has_accent { !c.is_ascii() } else { c == letter }) {
            return false;
        }
    }
    joined.next().is_none()
}

/// A character for a message. One that may be invisible, or look like another, gets its number.
pub fn character(c: char) -> String {
    match c {
        '!'..='~' => format!("`{c}`"),
        _ if c.is_control() => format!("the character U+{:04X}", u32::from(c)),
        _ => format!("`{c}` (U+{:04X})", u32::from(c)),
    }
}

/// Cuts long text short for a message or a table cell.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Cuts long text short between words, unless the first of them is too long by itself.
pub fn abridge(text: &str, most: usize) -> String {
    let Some((end, next)) = text.char_indices().nth(most) else { return text.into() };
    let gap = text[..end + next.len_utf8()].rfind([' ', '_']).filter(|&gap| gap > 0);
    format!("{}…", text[..gap.unwrap_or(end)].trim_end_matches([' ', '·', ',']))
}
