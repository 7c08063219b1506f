//! What the walking keys type on the user's keyboard, which is all of a layout that matters.

use serde::{Deserialize, Serialize};

/// The end of Unicode's Latin letters.
pub const LAST_LATIN: char = '\u{24f}';
const WALKING_KEYS: [&str; 4] = ["KeyW", "KeyA", "KeyS", "KeyD"];
const WASD: [char; 4] = ['w', 'a', 's', 'd'];

/// The three rows of letters.
const US: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
/// The same keys in the layouts that one of their keys gives away: AZERTY, Dvorak and Colemak.
const KNOWN: [&str; 4] = [
    US,
    "azertyuiop^$qsdfghjklm%wxcvbn,;:!",
    "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "qwfpgjluy;[]arstdhneio'zxcvbkm,./",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub(super) walking: [char; 4],
}

impl Default for Layout {
    fn default() -> Self {
        Self { walking: WASD }
    }
}

impl Layout {
    /// From a browser that tells what the key with each code types.
    pub fn told(typed_by: impl Fn(&str) -> Option<char>) -> Self {
        let typed = |index: usize| typed_by(WALKING_KEYS[index]).filter(|&it| it <= LAST_LATIN);
        Self { walking: std::array::from_fn(|index| typed(index).unwrap_or(WASD[index])) }
    }

    /// Other browsers tell only of each key as it is pressed.
    pub(super) fn seeing(mut self, code: &str, typed: char) -> Self {
        let fitting: Vec<_> =
            KNOWN.into_iter().filter(|rows| typed_in(rows, code) == Some(typed)).collect();
        match (walking_key(code), &*fitting) {
            (Some(index), _) if self.walking[index] == typed => {}
            (Some(index), []) => self.walking[index] = typed,
            (Some(_), [rows, ..]) => self = Self::told(|code| typed_in(rows, code)),
            (None, [rows]) if self == Self::default() => {
                self = Self::told(|code| typed_in(rows, code));
            }
            (None, _) => {}
        }
        self
    }

    /// For a character that a walking key types, one of W A S D that none does.
    pub(super) fn stand_in(self, taken: char) -> Option<char> {
        let displaced =
            |&typed: &char| Some(WASD[self.walking.iter().position(|&it| it == typed)?]);
        let chain = std::iter::successors(displaced(&taken), displaced);
        chain.take(WASD.len()).find(|letter| !self.walking.contains(letter))
    }
}

pub fn walking_key(code: &str) -> Option<usize> {
    WALKING_KEYS.iter().position(|&key| key == code)
}

pub fn walking_letter(typed: char) -> Option<usize> {
    WASD.iter().position(|&letter| letter == typed)
}

pub fn on_us_keyboard(code: &str) -> Option<char> {
    match code {
        "BracketLeft" => Some('['),
        "BracketRight" => Some(']'),
        "Semicolon" => Some(';'),
        "Quote" => Some('\''),
        "Comma" => Some(','),
        "Period" => Some('.'),
        "Slash" => Some('/'),
        "Minus" => Some('-'),
        "Equal" => Some('='),
        _ => code.strip_prefix("Key")?.to_ascii_lowercase().parse().ok(),
    }
}

fn typed_in(rows: &str, code: &str) -> Option<char> {
    rows.chars().nth(US.find(on_us_keyboard(code)?)?)
}
