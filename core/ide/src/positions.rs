//! The core counts bytes. A browser's editor counts UTF-16 units, and one for any line end.

/// Converts offsets that are asked for in rising order, in one pass over the text.
pub struct Positions<'a> {
    text: &'a str,
    offset: usize,
    position: usize,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, position: 0 }
    }

    pub fn of(&mut self, offset: usize) -> usize {
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        while self.offset < offset && self.advance() {}
        self.position
    }

    pub fn offset_at(mut self, position: usize) -> usize {
        while self.position < position && self.advance() {}
        self.offset
    }

    fn advance(&mut self) -> bool {
        let rest = &self.text[self.offset..];
        let Some(c) = rest.chars().next() else { return false };
        self.offset += if rest.starts_with("\r\n") { 2 } else { c.len_utf8() };
        self.position += c.len_utf16();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_counts_as_two_and_a_line_end_as_one() {
        let (text, offsets, positions) = ("é😀\r\nx", [0, 2, 6, 8, 9], [0, 1, 3, 4, 5]);
        let mut converter = Positions::new(text);
        assert_eq!(offsets.map(|offset| converter.of(offset)), positions);
        assert_eq!(positions.map(|position| Positions::new(text).offset_at(position)), offsets);
        assert_eq!([converter.of(2), converter.of(99)], [1, 5]);
    }
}
