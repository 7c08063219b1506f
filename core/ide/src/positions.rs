//! The core counts bytes. A browser's editor counts UTF-16 units, and one for any line end. Other
//! editors count lines, and UTF-16 units within them.

use glassmind_lang::base::Source;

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

/// Converts between offsets and pairs of a line and a UTF-16 column, both counted from 0.
pub struct Columns {
    source: Source,
    /// The end of each character beyond ASCII, and how many more bytes than units lie before it.
    surplus: Vec<(usize, usize)>,
}

impl Columns {
    pub fn new(text: &str) -> Self {
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii());
        let surplus = wide.scan(0, |surplus, (at, c)| {
            *surplus += c.len_utf8() - c.len_utf16();
            Some((at + c.len_utf8(), *surplus))
        });
        Self { source: Source::new(text), surplus: surplus.collect() }
    }

    pub fn of(&self, offset: usize) -> (u32, u32) {
        let line = self.source.line(offset as u32);
        let start = self.source.line_bytes(line).start;
        (line - 1, (self.units_before(offset) - self.units_before(start)) as u32)
    }

    /// A column past the end of its line is that end, and a line past the last is the text's.
    pub fn offset_at(&self, line: u32, column: u32) -> usize {
        let start = self.source.line_bytes(line.min(u32::MAX - 2) + 1).start;
        let rest = self.source.text[start..].split(['\n', '\r']).next().unwrap_or_default();
        start + Positions::new(rest).offset_at(column as usize)
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = &self.surplus[..self.surplus.partition_point(|it| it.0 <= offset)];
        offset - passed.last().map_or(0, |it| it.1)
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

    #[test]
    fn columns_start_again_after_each_sort_of_line_end() {
        let columns = Columns::new("é😀 \r\n城x\r\ry\n");
        let places =
            [(0, 0, 0), (2, 0, 1), (7, 0, 4), (12, 1, 1), (14, 2, 0), (16, 3, 1), (17, 4, 0)];
        for (offset, line, column) in places {
            assert_eq!(columns.of(offset), (line, column));
            assert_eq!(columns.offset_at(line, column), offset);
        }
        let strays = [(0, 2), (0, 99), (u32::MAX, u32::MAX)];
        assert_eq!(strays.map(|(line, column)| columns.offset_at(line, column)), [6, 7, 17]);
    }
}
