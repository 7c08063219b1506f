//! From the bytes of a file to its text. Nothing is guessed, since a wrong guess would be saved.

use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::Source;

/// Where a file stops being text that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotText {
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
}

impl NotText {
    /// What to tell the user.
    pub const MESSAGE: &str = "this file is not UTF-8 text; save it as UTF-8";
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, Self::MESSAGE)
    }
}

impl std::error::Error for NotText {}

/// Reads UTF-8, or UTF-16 that starts with its byte order mark. The mark is dropped.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    // The library's decoders would link the tables of every legacy encoding, 120 KB gzipped.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let (mut text, is_whole) = if encoding == UTF_8 {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        (valid.to_owned(), valid.len() == bytes.len())
    } else {
        let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        let valid: String = char::decode_utf16(units).map_while(Result::ok).collect();
        let is_whole = 2 * valid.encode_utf16().count() == bytes.len();
        (valid, is_whole)
    };
    // Zeros are valid, but only UTF-32, unmarked UTF-16 and what is not text at all have them.
    match text.find('\0') {
        None if is_whole => return Ok(text),
        zero => text.truncate(zero.unwrap_or(text.len())),
    }
    let end = Source::new(&text).locate(text.len() as u32);
    Err(NotText { line: end.line, column: end.column })
}

/// A text in the encoding of a file that [`decode`] has read, with a mark if that has one.
pub fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
    let mut bytes = file[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        let pair = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(pair));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "seed 1\r\ntitle \"Стража 城 🙂\"\r\n";

    fn utf16(text: &str, pair: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(pair).collect()
    }

    #[test]
    fn utf8_and_marked_utf16_are_read_and_written_back_alike() {
        let marked = format!("\u{feff}{TEXT}");
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|pair| utf16(&marked, pair));
        for file in [TEXT.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(file).as_deref(), Ok(TEXT));
            assert_eq!(encode_like(file, TEXT), file);
        }
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }

    #[test]
    fn anything_else_is_refused_at_its_first_bad_character() {
        let marked = utf16("\u{feff}a\nb", u16::to_le_bytes);
        let utf32 = "\u{feff}a".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        let files: [(Vec<u8>, _); 7] = [
            (encoding_rs::WINDOWS_1251.encode(TEXT).0.into(), (2, 8)),
            (["\u{feff}ёж\r\rcaf".as_bytes(), b"\xe9"].concat(), (3, 4)),
            (utf16(TEXT, u16::to_le_bytes), (1, 2)),
            ([&marked[..], b"c"].concat(), (2, 2)),
            ([&marked[..], b"\x00\xd8c\x00"].concat(), (2, 2)),
            (utf32, (1, 1)),
            (b"\x89PNG\r\n".into(), (1, 1)),
        ];
        for (file, (line, column)) in files {
            assert_eq!(decode(&file), Err(NotText { line, column }), "{file:?}");
        }
    }
}
