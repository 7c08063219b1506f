//! The difference between two texts, as one replacement.

pub struct Splice {
    /// How many bytes the texts share at the start, and at the end.
    pub before: usize,
    pub after: usize,
    pub inserted: String,
}

impl Splice {
    pub fn between(from: &str, to: &str) -> Self {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let before = shared(&mut from.chars().zip(to.chars()));
        let after = shared(&mut from[before..].chars().rev().zip(to[before..].chars().rev()));
        Self { before, after, inserted: to[before..to.len() - after].into() }
    }

    /// None if it does not fit the text.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let (start, rest) = text.split_at_checked(self.before)?;
        Some([start, &self.inserted, rest.get(rest.len().checked_sub(self.after)?..)?].concat())
    }
}
