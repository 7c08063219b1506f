//! Reads JSON one mark, number or text at a time.

use std::str::FromStr;

use serde::de::Error as _;
use serde::de::value::Error;

pub type Result<T> = std::result::Result<T, Error>;

/// Of arrays and objects within each other, so that no text can overflow the stack.
const MOST_DEPTH: u8 = 127;

pub struct Json<'a> {
    pub rest: &'a str,
    depth: u8,
    /// Whether an array or object has just been opened, so that no comma is due.
    is_first: bool,
    /// Whether a key comes next, where even a number is in quotes.
    pub is_key: bool,
    /// Whether the variant that is being read is only a name.
    pub is_bare: bool,
}

impl<'a> Json<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, depth: 0, is_first: false, is_key: false, is_bare: false }
    }

    pub fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches([' ', '\n', '\r', '\t']);
        self.rest.chars().next()
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() { ", but the text ends" } else { "" };
        Error::custom(format_args!("expected {what}{found}"))
    }

    pub fn take(&mut self, mark: char) -> Result<()> {
        if self.peek() != Some(mark) {
            return Err(self.expected(&format!("`{mark}`")));
        }
        self.rest = &self.rest[1..];
        Ok(())
    }

    pub fn open(&mut self, mark: char) -> Result<()> {
        if self.depth == MOST_DEPTH {
            return Err(Error::custom("it is nested too deeply"));
        }
        (self.depth, self.is_first) = (self.depth + 1, true);
        self.take(mark)
    }

    pub fn close(&mut self, mark: char) -> Result<()> {
        (self.depth, self.is_first) = (self.depth - 1, false);
        self.take(mark)
    }

    pub fn has_more(&mut self, closer: char) -> Result<bool> {
        if self.peek() == Some(closer) {
            return Ok(false);
        } else if !std::mem::take(&mut self.is_first) {
            self.take(',')?;
        }
        Ok(true)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("nothing more")))
    }

    fn takes(&mut self, word: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    pub fn null(&mut self) -> Result<()> {
        if self.takes("null") { Ok(()) } else { Err(self.expected("`null`")) }
    }

    pub fn truth(&mut self) -> Result<bool> {
        let holds = self.takes("true");
        if holds || self.takes("false") {
            Ok(holds)
        } else {
            Err(self.expected("`true` or `false`"))
        }
    }

    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        if self.is_key {
            return self.text()?.parse().map_err(|_| self.expected(what));
        }
        self.peek();
        let rest =
            self.rest.trim_start_matches(|c| matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
        let number =
            self.rest[..self.rest.len() - rest.len()].parse().map_err(|_| self.expected(what))?;
        self.rest = rest;
        Ok(number)
    }

    pub fn float(&mut self) -> Result<f64> {
        let number: f64 = self.number("a number")?;
        if number.is_finite() { Ok(number) } else { Err(self.expected("a smaller number")) }
    }

    pub fn text(&mut self) -> Result<String> {
        self.is_key = false;
        self.take('"')?;
        let mut text = String::new();
        loop {
            let plain = self.rest.bytes().take_while(|&it| it >= b' ' && it != b'"' && it != b'\\');
            let (plain, rest) = self.rest.split_at(plain.count());
            text.push_str(plain);
            self.rest = rest;
            match rest.as_bytes().first() {
                Some(b'\\') => text.push(self.escape().ok_or_else(|| self.expected("an escape"))?),
                Some(b'"') => return self.take('"').map(|()| text),
                _ => return Err(self.expected("`\"`")),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.rest.as_bytes().get(1)?;
        if let Some(index) = br#""\/bfnrt"#.iter().position(|it| it == letter) {
            self.rest = &self.rest[2..];
            return Some(b"\"\\/\x08\x0c\n\r\t"[index].into());
        }
        let units = std::iter::from_fn(|| {
            let (digits, rest) = self.rest.strip_prefix("\\u")?.split_at_checked(4)?;
            self.rest = rest;
            u16::from_str_radix(digits, 16).ok()
        });
        char::decode_utf16(units).next()?.ok()
    }

    /// Passes over a value of any sort.
    pub fn skip(&mut self) -> Result<()> {
        let (opener, closer) = match self.peek() {
            Some('[') => ('[', ']'),
            Some('{') => ('{', '}'),
            Some('"') => return self.text().map(drop),
            Some('n') => return self.null(),
            Some('t' | 'f') => return self.truth().map(drop),
            _ => return self.number::<f64>("a value").map(drop),
        };
        self.open(opener)?;
        while self.has_more(closer)? {
            if opener == '{' {
                self.text()?;
                self.take(':')?;
            }
            self.skip()?;
        }
        self.close(closer)
    }
}
