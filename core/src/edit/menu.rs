//! What can be done to each part of the text.

use super::values::Value;
use super::{Dial, Edit, Section, Sheet, bytes, name_of};
use crate::base::{limits, time};
use crate::syntax::{Node, Syntax};

/// What a menu is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Value(Node),
    Dial(Dial),
    /// A name where it is given.
    Name(Node),
    /// A line, state or declaration as a whole.
    Line(Node),
    /// The same, as text.
    Source(Node),
    /// A new line for a block, or for what has one.
    Add(Node),
    /// A transition from a state, or from all of a goal's: first where to, and then when.
    LinkFrom(Node),
    Link(Node, Node),
    /// What follows the last step of a state or goal.
    Ending(Node),
    /// A new state for a goal.
    NewState(Node),
    /// A new goal, and who pursues it.
    NewGoal(Option<Node>),
    New(Section),
    /// Who else pursues a goal.
    Pursuer(Node),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menu {
    pub title: String,
    /// What its field holds at first. None if nothing can be typed.
    pub field: Option<String>,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub group: &'static str,
    pub label: String,
    /// Whether the label is text of the language.
    pub is_code: bool,
    pub help: String,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Edit(Edit),
    Ask(Topic),
    /// The user clicks the map, for [`Sheet::pick`].
    Pick(Node),
    /// Shows a goal.
    Open(String),
}

impl Offer {
    pub(super) fn new(group: &'static str, label: &str, act: Act) -> Self {
        Self { group, label: label.into(), is_code: false, help: String::new(), act }
    }

    pub(super) fn edit(group: &'static str, label: &str, edit: Edit) -> Self {
        Self::new(group, label, Act::Edit(edit))
    }

    pub(super) fn of(value: Value, edit: Edit) -> Self {
        let Value { group, text, help } = value;
        Self { group, label: text, is_code: true, help, act: Act::Edit(edit) }
    }
}

impl Sheet {
    pub fn menu(&self, topic: &Topic) -> Menu {
        let typed = |title: &str, text: String, offers| Menu {
            title: title.into(),
            field: Some(text),
            offers,
        };
        let chosen = |title: &str, offers| Menu { title: title.into(), field: None, offers };
        match topic {
            Topic::Value(node) => {
                typed(self.want(node).noun(), self.as_typed(node), self.changes(node))
            }
            Topic::Dial(dial) => typed("Number", self.reading(dial), self.dial_offers(dial)),
            Topic::Name(name) => typed("Name", name.to_string(), Vec::new()),
            Topic::Line(line) => chosen("Options", self.line_offers(line)),
            Topic::Source(node) => typed("As text", node.to_string(), Vec::new()),
            Topic::Add(owner) => typed("Add", String::new(), self.additions(owner)),
            Topic::LinkFrom(from) => chosen("Go to which state?", self.link_targets(from)),
            Topic::Link(from, to) => {
                typed(&format!("Go to {} when…", name_of(to)), String::new(), self.links(from, to))
            }
            Topic::Ending(state) => chosen("After the last step", self.endings(state)),
            Topic::NewState(_) => {
                typed("Name of the new state", self.fresh_name("doing"), Vec::new())
            }
            Topic::NewGoal(_) => typed("Name of the new goal", self.fresh_name("duty"), Vec::new()),
            Topic::New(section) => typed("Name", self.fresh_name(section.usual_name()), Vec::new()),
            Topic::Pursuer(goal) => chosen("Who pursues it?", self.possible_pursuers(goal)),
        }
    }

    /// What comes of typing into a menu's field.
    pub fn enter(&self, topic: &Topic, typed: &str) -> Result<Edit, String> {
        let typed = typed.trim();
        Ok(match topic {
            Topic::Value(node) => self.retype(node, typed),
            Topic::Dial(dial) => self.set(dial, self.typed_number(dial, typed)?, ""),
            Topic::Name(name) => self.rename(name, &as_name(typed)?)?,
            Topic::Source(node) => Edit::put(bytes(node), typed),
            Topic::Add(owner) => self.add_line(owner, typed),
            Topic::Link(from, to) => self.link_when(from, to, typed),
            Topic::NewState(goal) => self.add_state(goal, &as_name(typed)?),
            Topic::NewGoal(pursuer) => self.add_goal(&as_name(typed)?, pursuer.as_ref()),
            Topic::New(section) => self.add_declaration(*section, &as_name(typed)?),
            Topic::Line(_) | Topic::LinkFrom(_) | Topic::Ending(_) | Topic::Pursuer(_) => {
                Edit::default()
            }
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
        let renamed = crate::assist::rename(self.text(), bytes(name).start, new)?;
        let edit = Edit::verbatim(renamed);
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
