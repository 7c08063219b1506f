//! Finds an object's fields in the order of their struct. Serde can then take them as a list, with
//! half the code for each struct. So a stored type cannot use its `alias` or `flatten`.

use serde::de::Error as _;
use serde::de::value::Error;

use super::tokens::{Json, Result};

pub type Name = &'static str;

pub struct Fields<'a> {
    names: &'static [Name],
    /// How many have been sought.
    sought: usize,
    /// Those that stood before their turn, each with the text from its value on.
    passed: Vec<(Name, &'a str)>,
    /// Where to go on from, after going back for one of those.
    ahead: Option<&'a str>,
    /// The last that was sought, if the object lacks it.
    pub missing: Option<Name>,
}

impl<'a> Fields<'a> {
    pub fn new(names: &'static [Name]) -> Self {
        Self { names, sought: 0, passed: Vec::new(), ahead: None, missing: None }
    }

    /// Goes to the value of the next field, and says whether there is one.
    pub fn seek(&mut self, json: &mut Json<'a>) -> Result<bool> {
        let wanted = self.names.get(self.sought).copied();
        json.rest = self.ahead.take().unwrap_or(json.rest);
        self.missing = None;
        if let Some(&(_, value)) = self.passed.iter().find(|it| Some(it.0) == wanted) {
            self.ahead = Some(std::mem::replace(&mut json.rest, value));
        } else if !self.read_up_to(json, wanted)? {
            self.missing = wanted;
        }
        self.sought += 1;
        Ok(self.missing.is_none())
    }

    fn read_up_to(&mut self, json: &mut Json<'a>, wanted: Option<Name>) -> Result<bool> {
        while json.has_more('}')? {
            let key = json.text()?;
            json.take(':')?;
            if Some(&*key) == wanted {
                return Ok(true);
            } else if let Some(index) = self.names.iter().position(|name| *name == key) {
                if index < self.sought || self.passed.iter().any(|it| it.0 == key) {
                    return Err(Error::duplicate_field(self.names[index]));
                }
                self.passed.push((self.names[index], json.rest));
            }
            json.skip()?;
        }
        Ok(false)
    }

    pub fn close(mut self, json: &mut Json<'a>) -> Result<()> {
        json.rest = self.ahead.unwrap_or(json.rest);
        self.read_up_to(json, None)?;
        json.close('}')
    }
}
