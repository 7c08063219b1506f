//! What can be done to each part of the text.

use super::dial::Dial;
use super::nodes::bytes;
use super::offer::{Menu, MenuTarget, noun};
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::assist::{Position, rename};
use glassmind_lang::base::{limits, time};
use glassmind_lang::syntax::{Node, Syntax};

impl OpenScenario {
    pub fn menu(&self, target: &MenuTarget) -> Menu {
        let typed = |title: &str, text: String, offers| Menu {
            title: title.into(),
            field: Some(text),
            offers,
        };
        let chosen = |title: &str, offers| Menu { title: title.into(), field: None, offers };
        match target {
            MenuTarget::Value(node) => {
                typed(noun(self.checked.expected(node)), self.as_typed(node), self.changes(node))
            }
            MenuTarget::Dial(dial) => typed("Number", self.reading(dial), self.dial_offers(dial)),
            MenuTarget::Name(name) => typed("Name", name.to_string(), Vec::new()),
            MenuTarget::Line(line) => chosen("Options", self.line_offers(line)),
            MenuTarget::Source(node) => typed("As text", node.to_string(), Vec::new()),
            MenuTarget::Add(owner) => typed("Add", String::new(), self.additions(owner)),
            MenuTarget::LinkFrom(from) => chosen("An arrow to where?", self.link_targets(from)),
            MenuTarget::Link(from, to) => {
                typed(&format!("{} when…", to.title()), String::new(), self.links(from, to))
            }
            MenuTarget::Ending(state) => chosen("After the last step", self.endings(state)),
            MenuTarget::NewState(_) => {
                typed("Name of the new state", self.fresh_name("doing"), Vec::new())
            }
            MenuTarget::NewGoal(pursuer) => typed(
                "Name of the new goal",
                self.fresh_name("duty"),
                self.starters(pursuer.as_ref()),
            ),
            MenuTarget::New(section) => {
                typed("Name", self.fresh_name(section.usual_name()), Vec::new())
            }
            MenuTarget::Pursuer(goal) => chosen("Who pursues it?", self.possible_pursuers(goal)),
        }
    }

    /// What comes of typing into a menu's field.
    pub fn enter(&self, target: &MenuTarget, typed: &str) -> Result<Edit, String> {
        let typed = typed.trim();
        Ok(match target {
            MenuTarget::Value(node) => self.retype(node, typed),
            MenuTarget::Dial(dial) => self.set(dial, self.typed_number(dial, typed)?, ""),
            MenuTarget::Name(name) => self.rename(name, &as_name(typed)?)?,
            MenuTarget::Source(node) => self.file(node).put(bytes(node), typed),
            MenuTarget::Add(owner) => self.add_line(owner, typed),
            MenuTarget::Link(from, to) => self.link_when(from, to, typed),
            MenuTarget::NewState(goal) => self.add_state(goal, &as_name(typed)?),
            MenuTarget::NewGoal(pursuer) => self.add_goal(&as_name(typed)?, pursuer.as_ref()),
            MenuTarget::New(section) => self.add_declaration(*section, &as_name(typed)?),
            MenuTarget::Line(_)
            | MenuTarget::LinkFrom(_)
            | MenuTarget::Ending(_)
            | MenuTarget::Pursuer(_) => Edit::default(),
        })
    }

    fn typed_number(&self, dial: &Dial, typed: &str) -> Result<f64, String> {
        let value = time::parse(typed).ok_or_else(|| format!("`{typed}` is not a number"))?;
        let is_side = matches!(dial, Dial::MapWidth | Dial::MapHeight);
        if is_side && !((1.0..=limits::MAP_SIDE as f64).contains(&value) && value.fract() == 0.0) {
            return Err(format!("a side of the map is 1 to {} whole cells", limits::MAP_SIDE));
        }
        Ok(value)
    }

    fn rename(&self, name: &Node, new: &str) -> Result<Edit, String> {
        let at = Position { file: self.checked.file_of(name), offset: bytes(name).start };
        let edit = Edit::verbatim(rename(&self.code().files, at, new)?);
        let is_declaration = name.ancestors().nth(2).is_some_and(|it| it.kind() == Syntax::File);
        Ok(if is_declaration { edit.opening(new) } else { edit })
    }
}

/// People type spaces where a name has `_`.
fn as_name(typed: &str) -> Result<String, String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join("_");
    let mut letters = name.chars();
    let starts_well = letters.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c));
    if starts_well && letters.all(unicode_ident::is_xid_continue) {
        Ok(name)
    } else {
        Err("a name starts with a letter, and has only letters, digits and `_`".into())
    }
}
