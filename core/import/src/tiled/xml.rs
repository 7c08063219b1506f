//! XML as a tree of bounded size and depth.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::Problem;
use crate::files::Document;
use crate::problem::quoted;
use glassmind_lang::base::limits;

pub struct Element<'a> {
    pub file: &'a Document,
    pub byte: usize,
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Self>,
}

pub fn parse(file: &Document) -> Result<Element<'_>, Problem> {
    let damaged = |byte, why: &dyn std::fmt::Display| {
        let why = glassmind_lang::base::words::shorten(&why.to_string(), 200);
        file.problem_at(byte, format!("this XML is damaged: {why}"))
    };
    let (mut reader, mut open, mut parts) = (Reader::from_str(&file.text), Vec::new(), 0);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let byte = reader.buffer_position() as usize;
        match reader.read_event().map_err(|why| damaged(reader.error_position() as usize, &why))? {
            Event::Start(_) if open.len() > limits::NESTING => {
                return Err(file.problem_at(byte, "this is nested too deeply"));
            }
            Event::Start(tag) => {
                open.push(Element::new(file, byte, &tag).map_err(|why| damaged(byte, &why))?);
            }
            Event::Text(text) => add_text(&mut open, &text),
            Event::CData(text) => add_text(&mut open, &text),
            Event::GeneralRef(name) => {
                let written = format!("&{};", &*name);
                add_text(&mut open, &quick_xml::escape::unescape(&written).unwrap_or_default());
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parts += parent.adopt(child),
                (root, _) => return root.ok_or_else(|| damaged(byte, &"this closes nothing")),
            },
            Event::Eof => {
                return Err(file.problem_at(byte, "the file ends too soon; it may be cut short"));
            }
            _ => {}
        }
        if parts > limits::MAP_PARTS {
            return Err(file.too_many_parts());
        }
    }
}

fn add_text(open: &mut [Element], text: &str) {
    if let Some(element) = open.last_mut().filter(|element| element.holds_text()) {
        element.text.push_str(text);
    }
}

impl<'a> Element<'a> {
    fn new(file: &'a Document, byte: usize, tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        // The check for repeats takes time by the square of their number.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(&attribute.value)?.into_owned();
            attributes.push((attribute.key.as_ref().to_owned(), value));
        }
        let name = tag.name().as_ref().to_owned();
        Ok(Self { file, byte, name, attributes, text: String::new(), children: Vec::new() })
    }

    fn holds_text(&self) -> bool {
        self.holds_tiles() || self.name == "property" || self.name == "item"
    }

    fn holds_tiles(&self) -> bool {
        self.name == "data" || self.name == "chunk"
    }

    /// Gives how many parts the tree has gained. A layer's `<tile>`s, which may be millions, are
    /// kept as text instead.
    fn adopt(&mut self, child: Self) -> usize {
        if self.holds_tiles() && child.name == "tile" {
            self.text.extend([child.get("gid").unwrap_or("0"), ","]);
            return 0;
        }
        self.children.push(child);
        1
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        self.get(name).map(|value| self.parse(name, value)).transpose()
    }

    /// A number that is 0 if it is left out.
    pub fn or_zero<T: FromStr + Default>(&self, name: &str) -> Result<T, Problem> {
        Ok(self.number(name)?.unwrap_or_default())
    }

    pub fn parse<T: FromStr>(&self, name: &str, value: &str) -> Result<T, Problem> {
        // Rust would also read `inf` and `NaN`.
        let number = value.trim().parse().ok().filter(|_| !value.contains(['n', 'N']));
        number.ok_or_else(|| self.problem(format!("`{name}` cannot be {}", quoted(value))))
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.file.problem_at(self.byte, message)
    }
}
