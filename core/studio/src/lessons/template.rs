//! A scenario with named blanks, written `<<name: what it holds at first>>`.

use std::ops::Range;

use super::Mistake;
use glassmind_lang::base::SortedMap;
use glassmind_lang::syntax::{self, Syntax};
use serde::{Deserialize, Serialize};

/// What each blank holds, without the indentation of its place.
pub type Answers = SortedMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Template {
    /// The line of the lesson that the scenario starts on.
    line: u32,
    /// The text before the first blank.
    head: String,
    blanks: Vec<Blank>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Blank {
    name: String,
    line: u32,
    /// What starts each further line of an answer: a line end, and the blank's indentation.
    new_line: String,
    /// The text up to the next blank, and the line that it starts on.
    tail: String,
    tail_line: u32,
}

impl Template {
    /// Also gives what the blanks hold at first.
    pub(super) fn read(text: &str, line: u32) -> Result<(Self, Answers), Mistake> {
        let mut pieces = text.split("<<");
        let head = pieces.next().unwrap_or_default().to_owned();
        let (mut blanks, mut answers, mut offset) = (Vec::new(), Answers::new(), head.len());
        for piece in pieces {
            let here = line + line_ends(&text[..offset]);
            let Some((inside, tail)) = piece.split_once(">>") else {
                return Err(Mistake::new(here, "this `<<` has no `>>` to close it"));
            };
            let named = inside.split_once(':').map(|(name, value)| (name.trim(), value));
            let Some((name, value)) = named.filter(|(name, _)| is_name(name)) else {
                return Err(Mistake::new(here, "a blank is written `<<name: first value>>`"));
            };
            if answers.insert(name.into(), tidy(value)).is_some() {
                return Err(Mistake::new(
                    here,
                    format!("there is already a blank called `{name}`"),
                ));
            }
            let row = text[..offset].rsplit('\n').next().unwrap_or_default();
            blanks.push(Blank {
                name: name.into(),
                line: here,
                new_line: format!("\n{}", &row[..row.len() - row.trim_start().len()]),
                tail: tail.into(),
                tail_line: here + line_ends(inside),
            });
            offset += "<<".len() + piece.len();
        }
        Ok((Self { line, head, blanks }, answers))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.line == 0
    }

    pub fn fill(&self, answers: &Answers) -> String {
        self.blanks
            .iter()
            .fold(self.head.clone(), |text, blank| text + &blank.filled(answers) + &blank.tail)
    }

    /// The reverse of `fill`, for a text that differs from the template only in its blanks.
    pub(super) fn answers_in(&self, text: &str) -> Option<Answers> {
        let (mut rest, mut answers) = (text.strip_prefix(&self.head)?, Answers::new());
        for (index, blank) in self.blanks.iter().enumerate() {
            let value;
            (value, rest) = if index + 1 == self.blanks.len() {
                (rest.strip_suffix(&blank.tail)?, "")
            } else {
                rest.split_once(&blank.tail)?
            };
            answers.insert(blank.name.clone(), value.replace(&blank.new_line, "\n"));
        }
        rest.is_empty().then_some(answers)
    }

    /// The bytes that each blank's answer takes up in the filled text.
    pub fn places(&self, answers: &Answers) -> Vec<(&str, Range<usize>)> {
        let mut start = self.head.len();
        let place = |blank: &Blank| {
            let bytes = start..start + blank.filled(answers).len();
            start = bytes.end + blank.tail.len();
            bytes
        };
        self.blanks.iter().map(|blank| &*blank.name).zip(self.blanks.iter().map(place)).collect()
    }

    /// The lesson's line for an offset in the filled text, and the blank that it is in or just after.
    pub(super) fn locate(&self, answers: &Answers, offset: usize) -> (u32, Option<String>) {
        let lines_of = |text: &str, end: usize| line_ends(text.get(..end).unwrap_or(text));
        let mut places = self.blanks.iter().zip(self.places(answers)).rev();
        match places.find(|(_, (_, bytes))| bytes.start <= offset) {
            None => (self.line + lines_of(&self.head, offset), None),
            Some((blank, (_, bytes))) if offset <= bytes.end => {
                (blank.line, Some(blank.name.clone()))
            }
            Some((blank, (_, bytes))) => {
                (blank.tail_line + lines_of(&blank.tail, offset - bytes.end), None)
            }
        }
    }

    /// An answer with a stray bracket would reach out of its blank, and be reported far from it.
    pub(super) fn check_brackets(&self, answers: &Answers) -> Result<(), Mistake> {
        for blank in &self.blanks {
            if let Some(message) = answers.get(&blank.name).and_then(|text| stray_bracket(text)) {
                return Err(Mistake { line: blank.line, message, blank: Some(blank.name.clone()) });
            }
        }
        Ok(())
    }
}

impl Blank {
    fn filled(&self, answers: &Answers) -> String {
        answers.get(&self.name).map(|text| text.replace('\n', &self.new_line)).unwrap_or_default()
    }
}

fn stray_bracket(answer: &str) -> Option<String> {
    if !answer.contains(['(', ')', '[', ']', '{', '}']) {
        return None;
    }
    let tokens = syntax::parse(answer).root.descendants_with_tokens();
    let symbols =
        tokens.filter_map(|part| part.into_token()).filter(|t| t.kind() == Syntax::Symbol);
    let mut open = Vec::new();
    for symbol in symbols {
        match symbol.text() {
            "(" => open.push(("(", ")")),
            "[" => open.push(("[", "]")),
            "{" => open.push(("{", "}")),
            closer @ (")" | "]" | "}") => match open.last() {
                None => return Some(format!("this `{closer}` closes nothing")),
                Some(pair) if pair.1 == closer => drop(open.pop()),
                Some(_) => break,
            },
            _ => {}
        }
    }
    open.pop().map(|(opener, closer)| format!("a `{opener}` has no `{closer}` to close it"))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub(super) fn line_ends(text: &str) -> u32 {
    text.matches('\n').count() as u32
}

/// Drops empty lines at either end, and the indentation that all lines share.
pub(super) fn tidy(text: &str) -> String {
    let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines.clone().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    lines.map(|line| line.get(shared..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
}
