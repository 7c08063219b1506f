use super::Direction::*;
use super::Shortcut::*;
use super::*;

const CODES: &str = "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus \
    Equal KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight KeyA KeyS \
    KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma \
    Period Slash";

/// A keyboard's keys in the order of `CODES`, with `•` for a dead one, and the signs that need
/// Shift or AltGr there.
struct Keyboard {
    plain: &'static str,
    shifted: &'static [(char, &'static str)],
    third_level: &'static [(char, &'static str)],
    is_latin: bool,
}

const US: Keyboard = Keyboard {
    plain: "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    shifted: &[('+', "Equal"), ('?', "Slash")],
    third_level: &[],
    is_latin: true,
};
const AZERTY: Keyboard = Keyboard {
    plain: "&é\"'(-è_çà)=azertyuiop•$qsdfghjklmùwxcvbn,;:!",
    shifted: &[('+', "Equal"), ('?', "KeyM"), ('.', "Comma"), ('6', "Digit6")],
    third_level: &[('[', "Digit5"), (']', "Minus")],
    ..US
};
const QWERTZ: Keyboard = Keyboard {
    plain: "1234567890ß•qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    shifted: &[(';', "Comma"), ('?', "Minus")],
    third_level: &[('[', "Digit8"), (']', "Digit9")],
    ..US
};
const DVORAK: Keyboard = Keyboard {
    plain: "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    shifted: &[('+', "BracketRight"), ('?', "BracketLeft")],
    ..US
};
const COLEMAK: Keyboard = Keyboard { plain: "1234567890-=qwfpgjluy;[]arstdhneio'zxcvbkm,./", ..US };
const TURKISH_F: Keyboard = Keyboard {
    plain: "1234567890/-fgğıodrnhpqwuieaütkmlyşjövcçzsb.,",
    shifted: &[('+', "Backquote"), ('?', "Minus"), (';', "Slash")],
    ..QWERTZ
};
const RUSSIAN: Keyboard = Keyboard {
    plain: "1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.",
    shifted: &[('+', "Equal"), ('?', "Digit7")],
    is_latin: false,
    ..US
};
const GREEK: Keyboard =
    Keyboard {
        plain: "1234567890-=;ςερτυθιοπ[]ασδφγηξκλ•'ζχψωβνμ,./", is_latin: false, ..US
    };

fn stroke(key: &str, code: &str) -> Keystroke {
    Keystroke { key: key.into(), code: code.into(), ..Keystroke::default() }
}

/// As the first key on a page that has a player.
fn first(stroke: &Keystroke) -> Option<Shortcut> {
    stroke.shortcut(Layout::default().after(stroke), true)
}

impl Keyboard {
    fn keys(&self) -> impl Iterator<Item = (char, &'static str)> {
        self.plain.chars().zip(CODES.split_whitespace())
    }

    fn press(&self, code: &str) -> Keystroke {
        match self.keys().find(|key| key.1 == code).unwrap().0 {
            '•' => stroke("Dead", code),
            typed => stroke(&typed.to_string(), code),
        }
    }

    /// What someone presses who reads such a name as `Q` or `Ctrl Z`.
    fn obey(&self, name: &str) -> Keystroke {
        let (held, key) = name.split_once(' ').unwrap_or(("", name));
        let sign: char = key.to_lowercase().parse().unwrap();
        let among = |keys: &[(char, &str)]| {
            keys.iter().find(|key| key.0 == sign).map(|key| stroke(&sign.to_string(), key.1))
        };
        let printed = if self.is_latin { self } else { &US };
        let found = (among(self.shifted).map(|it| Keystroke { shift: true, ..it }))
            .or(among(self.third_level).map(|it| Keystroke { control: true, alt: true, ..it }))
            .or(printed.keys().find(|key| key.0 == sign).map(|key| self.press(key.1)))
            .unwrap_or_else(|| self.press(&format!("Digit{sign}")));
        let (shift, control) = (found.shift || held == "Shift", found.control || held == "Ctrl");
        Keystroke { shift, control, ..found }
    }
}

#[test]
fn every_key_that_the_page_names_works_in_every_layout() {
    let typed = TYPED.iter().map(|row| row.1).filter(|&it| it != TogglePlay);
    let all: Vec<_> =
        typed.chain(Direction::ALL.map(Walk)).chain([Undo, Redo, Duplicate]).collect();
    for keyboard in [US, AZERTY, QWERTZ, DVORAK, COLEMAK, TURKISH_F, RUSSIAN, GREEK] {
        let layout = Layout::told(|code| keyboard.press(code).key.parse().ok());
        for &shortcut in &all {
            let stroke = keyboard.obey(&shortcut.keys(layout));
            assert_eq!(layout.after(&stroke), layout, "{stroke:?}");
            assert_eq!(stroke.shortcut(layout, true), Some(shortcut), "{stroke:?}");
        }
    }
}

#[test]
fn one_telling_key_gives_the_layout_away() {
    for (keyboard, code, walking, put_down, take, step_back) in [
        (AZERTY, "KeyZ", "Z Q S D", "A", "E", ","),
        (AZERTY, "KeyA", "Z Q S D", "A", "E", ","),
        (DVORAK, "KeyJ", ", A O E", "Q", "D", "W"),
        (QWERTZ, "KeyZ", "W A S D", "Q", "E", ","),
        (RUSSIAN, "KeyW", "W A S D", "Q", "E", ","),
        (GREEK, "KeyQ", "W A S D", "Q", "E", ","),
    ] {
        let layout = Layout::default().after(&keyboard.press(code));
        assert_eq!(layout.walking_keys(), walking);
        assert_eq!(
            [PutDown, Take, StepBack].map(|it| it.keys(layout)),
            [put_down, take, step_back]
        );
        assert_eq!(layout.after(&US.press("KeyW")), Layout::default());
    }
}

#[test]
fn the_first_key_works_before_the_layout_is_known() {
    for (key, code, shortcut) in [
        ("a", "KeyQ", PutDown),
        ("q", "KeyA", Walk(West)),
        ("w", "KeyZ", Walk(North)),
        ("&", "Digit1", Command(1)),
        ("-", "Digit6", ZoomOut),
        ("й", "KeyQ", PutDown),
        ("и", "KeyB", Belief),
        ("д", "KeyL", Lessons),
        ("ю", "Period", Step),
        (";", "KeyQ", PutDown),
        (".", "KeyE", Step),
    ] {
        assert_eq!(first(&stroke(key, code)), Some(shortcut), "{key} {code}");
    }
    assert_eq!(first(&Keystroke { control: true, ..stroke("я", "KeyZ") }), Some(Undo));
    assert_eq!(first(&Keystroke { control: true, ..stroke("y", "KeyZ") }), Some(Redo));
}

#[test]
fn with_no_one_to_walk_a_walking_key_means_what_it_types() {
    let comma = DVORAK.press("KeyW");
    assert_eq!(comma.shortcut(Layout::default().after(&comma), false), Some(StepBack));
    assert_eq!(US.press("KeyW").shortcut(Layout::default(), false), None);
}

#[test]
fn keys_that_belong_to_something_else_are_left_alone() {
    let strokes = [
        Keystroke { is_composing: true, ..stroke("Escape", "Escape") },
        Keystroke { is_composing: true, ..stroke("Process", "KeyW") },
        Keystroke { focus: Focus::Text, ..US.press("KeyL") },
        Keystroke { focus: Focus::Text, control: true, ..US.press("KeyZ") },
        Keystroke { focus: Focus::Button, ..stroke(" ", "Space") },
        Keystroke { focus: Focus::List, ..stroke("ArrowDown", "ArrowDown") },
        Keystroke { control: true, ..US.press("KeyW") },
        Keystroke { control: true, ..US.press("Minus") },
        Keystroke { alt: true, ..US.press("BracketLeft") },
        Keystroke { alt: true, ..stroke("ArrowLeft", "ArrowLeft") },
        Keystroke { shift: true, ..stroke("!", "Digit1") },
        US.press("KeyR"),
    ];
    strokes.iter().for_each(|stroke| assert_eq!(first(stroke), None, "{stroke:?}"));
    assert_eq!(
        first(&Keystroke { focus: Focus::Slider, ..stroke(" ", "Space") }),
        Some(TogglePlay)
    );
}
