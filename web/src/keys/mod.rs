//! What each key means, in any keyboard layout. It knows nothing of the browser or the model.
//!
//! The walking keys go by their place, so that they lie together. Every other key goes by what it
//! types, so that the page can name it.

mod layout;
#[cfg(test)]
mod tests;

pub use layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Walk(Direction),
    TogglePlay,
    Step,
    StepBack,
    NextStatement,
    NextDecision,
    Slower,
    Faster,
    Reset,
    Cursor,
    ZoomIn,
    ZoomOut,
    Fit,
    Belief,
    Take,
    PutDown,
    Give,
    Attack,
    Speak,
    /// One of the scenario's, counted from 1.
    Command(usize),
    Undo,
    Redo,
    Duplicate,
    Delete,
    Cancel,
    Lessons,
    ListKeys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    West,
    South,
    East,
}

impl Direction {
    /// In the order of W A S D.
    const ALL: [Self; 4] = [Self::North, Self::West, Self::South, Self::East];
}

/// The shortcuts that are typed. The first character for each is the one that the page names.
const TYPED: &[(char, Shortcut)] = &[
    (' ', Shortcut::TogglePlay),
    ('.', Shortcut::Step),
    (',', Shortcut::StepBack),
    (';', Shortcut::NextStatement),
    ('n', Shortcut::NextDecision),
    ('[', Shortcut::Slower),
    (']', Shortcut::Faster),
    ('r', Shortcut::Reset),
    ('c', Shortcut::Cursor),
    ('+', Shortcut::ZoomIn),
    ('=', Shortcut::ZoomIn),
    ('-', Shortcut::ZoomOut),
    ('0', Shortcut::Fit),
    ('b', Shortcut::Belief),
    ('e', Shortcut::Take),
    ('q', Shortcut::PutDown),
    ('g', Shortcut::Give),
    ('f', Shortcut::Attack),
    ('t', Shortcut::Speak),
    ('1', Shortcut::Command(1)),
    ('2', Shortcut::Command(2)),
    ('3', Shortcut::Command(3)),
    ('4', Shortcut::Command(4)),
    ('5', Shortcut::Command(5)),
    ('6', Shortcut::Command(6)),
    ('7', Shortcut::Command(7)),
    ('8', Shortcut::Command(8)),
    ('9', Shortcut::Command(9)),
    ('l', Shortcut::Lessons),
    ('?', Shortcut::ListKeys),
];

const ARROWS: [&str; 4] = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];

/// A key going down.
#[derive(Clone, Debug, Default)]
pub struct Keystroke {
    /// What it types, or its name.
    pub key: String,
    /// Its place, by what a US keyboard has there.
    pub code: String,
    pub shift: bool,
    /// Ctrl, or a Mac's Command.
    pub control: bool,
    pub alt: bool,
    /// Whether an input method has taken it.
    pub is_composing: bool,
    pub focus: Focus,
}

/// What has the focus, by the keys that it keeps for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// None.
    #[default]
    Page,
    /// Space.
    Button,
    /// The arrows.
    Slider,
    /// Space and the arrows.
    List,
    /// All: a text field or a dialog.
    Text,
}

impl Focus {
    fn keeps(self, key: &str) -> bool {
        match self {
            Self::Page => false,
            Self::Button => key == " ",
            Self::Slider => ARROWS.contains(&key),
            Self::List => key == " " || ARROWS.contains(&key),
            Self::Text => true,
        }
    }
}

impl Keystroke {
    /// Without anyone to walk, the walking keys mean what they type.
    pub fn shortcut(&self, layout: Layout, can_walk: bool) -> Option<Shortcut> {
        if self.is_composing || self.focus.keeps(&self.key) {
            return None;
        } else if (self.control || self.alt) && !self.is_third_level() {
            return self.chord();
        }
        let arrow = ARROWS.iter().position(|&arrow| arrow == self.key);
        if let Some(index) = arrow.or(layout::walking_key(&self.code)).filter(|_| can_walk) {
            return Some(Shortcut::Walk(Direction::ALL[index]));
        }
        match &*self.key {
            "Escape" => Some(Shortcut::Cancel),
            "Delete" | "Backspace" => Some(Shortcut::Delete),
            _ => {
                let meant = self.character().map(|typed| layout.meant_by(typed));
                let typed = meant.into_iter().chain(self.digit()).find_map(typed_shortcut);
                // Until the layout is known, the page may well have named this letter for walking.
                let walk = meant.and_then(layout::walking_letter).filter(|_| can_walk);
                let walk = walk.map(|index| Shortcut::Walk(Direction::ALL[index]));
                typed.filter(|&it| it != Shortcut::Reset || self.shift).or(walk)
            }
        }
    }

    fn chord(&self) -> Option<Shortcut> {
        match self.character().filter(|_| !self.alt)? {
            'z' if !self.shift => Some(Shortcut::Undo),
            'z' | 'y' => Some(Shortcut::Redo),
            'd' => Some(Shortcut::Duplicate),
            _ => None,
        }
    }

    /// Whether AltGr or Option only helps to type a sign, as `[` needs in German and French.
    fn is_third_level(&self) -> bool {
        let sign = self.typed().filter(char::is_ascii_punctuation);
        self.alt && sign.is_some() && sign != layout::on_us_keyboard(&self.code)
    }

    fn typed(&self) -> Option<char> {
        self.key.parse::<char>().ok()?.to_lowercase().next()
    }

    /// What it types, in lower case. A keyboard for another script has the US signs on it too, and
    /// its keys count as those.
    fn character(&self) -> Option<char> {
        let is_other_script = self.typed().map_or(self.key == "Dead", |typed| {
            // Greek and Hebrew have punctuation in the place of Q.
            typed > layout::LAST_LATIN || self.code == "KeyQ" && !typed.is_alphabetic()
        });
        if is_other_script { layout::on_us_keyboard(&self.code) } else { self.typed() }
    }

    /// French and Czech keyboards type their digits only with Shift.
    fn digit(&self) -> Option<char> {
        self.code.strip_prefix("Digit").filter(|_| !self.shift && !self.alt)?.parse().ok()
    }
}

fn typed_shortcut(character: char) -> Option<Shortcut> {
    TYPED.iter().find(|row| row.0 == character).map(|row| row.1)
}

impl Shortcut {
    /// The keys to press, with a space between them. Empty if there are none.
    pub fn keys(self, layout: Layout) -> String {
        let typed = TYPED.iter().find(|row| row.1 == self).map(|row| layout.key_for(row.0));
        let typed = typed.map(|key| key.to_uppercase().to_string()).unwrap_or_default();
        match self {
            Self::Walk(direction) => layout.walking[direction as usize].to_uppercase().to_string(),
            Self::TogglePlay => "Space".into(),
            Self::Reset => format!("Shift {typed}"),
            Self::Undo => "Ctrl Z".into(),
            Self::Redo => "Ctrl Y".into(),
            Self::Duplicate => "Ctrl D".into(),
            Self::Delete => "Delete".into(),
            Self::Cancel => "Esc".into(),
            _ => typed,
        }
    }
}

impl Layout {
    /// Such as `W A S D`.
    pub fn walking_keys(self) -> String {
        Direction::ALL.map(|direction| Shortcut::Walk(direction).keys(self)).join(" ")
    }

    /// What is known once a key has been pressed.
    pub fn after(self, stroke: &Keystroke) -> Self {
        let is_plain = !(stroke.is_composing || stroke.alt || stroke.control);
        // Shift makes another sign of a sign.
        let typed =
            stroke.character().filter(|it| is_plain && (it.is_alphabetic() || !stroke.shift));
        typed.map_or(self, |typed| self.seeing(&stroke.code, typed))
    }

    /// The character that does a character's work: itself, unless a walking key types it.
    fn key_for(self, character: char) -> char {
        let is_shortcut = typed_shortcut(character).is_some();
        self.stand_in(character).filter(|_| is_shortcut).unwrap_or(character)
    }

    fn meant_by(self, typed: char) -> char {
        self.walking.into_iter().find(|&taken| self.key_for(taken) == typed).unwrap_or(typed)
    }
}
