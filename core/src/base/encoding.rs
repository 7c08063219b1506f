//! From the bytes of a file to its text, whichever editor saved it.

/// What Windows-1252 has at 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Reads UTF-8, UTF-16 or UTF-32, and drops a byte order mark; anything else is taken for
/// Windows-1252. Gives `None` for what is not text, such as a picture.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes)?,
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes)?,
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => patched_utf8(rest),
        _ if bytes.contains(&0) => unmarked_utf16(bytes)?,
        _ if is_mostly_utf8(bytes) => patched_utf8(bytes),
        _ => bytes.iter().copied().map(windows_1252).collect(),
    };
    Some(text).filter(|text| !text.contains('\0'))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    bytes.as_chunks().0.iter().map(|&quad| char::from_u32(unit(quad))).collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// In any script, spaces, digits and line ends leave zeros on one side of their pairs.
fn unmarked_utf16(bytes: &[u8]) -> Option<String> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    let unit = if second > first { u16::from_le_bytes } else { u16::from_be_bytes };
    (first.abs_diff(second) > bytes.len() / 32).then(|| utf16(bytes, unit))
}

/// Windows-1252 is seldom valid UTF-8 by chance, so a few stray bytes do not outvote the rest.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        stray += chunk.invalid().len();
    }
    stray == 0 || valid > stray
}

/// UTF-8, into which some Windows-1252 may have been pasted.
fn patched_utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(windows_1252));
    }
    text
}

fn windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    const TEXT: &str = "title \"Стража 城 🙂\"\r\n";

    #[test]
    fn every_unicode_encoding_gives_the_same_text() {
        for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}")] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).as_deref(), Some(TEXT));
            }
        }
        let wide = format!("\u{feff}{TEXT}");
        let wide: Vec<u8> = wide.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        assert_eq!(decode(&wide).as_deref(), Some(TEXT));
    }

    #[test]
    fn other_bytes_are_windows_1252() {
        assert_eq!(decode(b"\x84Gru\xdf\x93 caf\xe9 \x80").unwrap(), "„Gruß“ café €");
        assert_eq!(decode(&["ёж ".as_bytes(), b"caf\xe9"].concat()).unwrap(), "ёж café");
    }

    #[test]
    fn a_picture_is_not_text() {
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10"), None);
        assert_eq!(decode(b"").as_deref(), Some(""));
    }
}
