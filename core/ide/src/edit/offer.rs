//! A menu, and what it offers.

use super::declarations::Section;
use super::dial::Dial;
use super::nodes::name_of;
use super::splice::Edit;
use super::suggestion::Suggestion;
use crate::wording::spaced;
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, Role, Sort};

/// What a menu is about.
#[derive(Clone, Debug, PartialEq)]
pub enum MenuTarget {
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
    Link(Node, Destination),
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

/// Where an arrow leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    State(Node),
    Repeat,
    Finish,
    Fail,
}

impl Destination {
    pub(super) fn title(&self) -> String {
        match self {
            Self::State(state) => format!("Go to {}", spaced(&name_of(state))),
            Self::Repeat => "Start afresh".into(),
            Self::Finish => "Finish the goal".into(),
            Self::Fail => "Fail the goal".into(),
        }
    }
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
    pub action: MenuAction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MenuAction {
    Edit(Edit),
    Ask(MenuTarget),
    /// The user clicks the map, for [`OpenScenario::pick`].
    Pick(Node),
    /// Shows a goal.
    Open(String),
}

impl Offer {
    pub(super) fn new(group: &'static str, label: &str, action: MenuAction) -> Self {
        Self { group, label: label.into(), is_code: false, help: String::new(), action }
    }

    pub(super) fn edit(group: &'static str, label: &str, edit: Edit) -> Self {
        Self::new(group, label, MenuAction::Edit(edit))
    }

    pub(super) fn of(suggestion: Suggestion, edit: Edit) -> Self {
        let Suggestion { group, text, help } = suggestion;
        Self {
            group: group.title(),
            label: text,
            is_code: true,
            help,
            action: MenuAction::Edit(edit),
        }
    }
}

/// What a menu for a part with this role is called.
pub fn noun(role: Role) -> &'static str {
    use Type::*;
    match role {
        Role::Value(Entity | Subject | Holder) | Role::Who | Role::OneOf([Sort::Entity, ..]) => {
            "Who or what"
        }
        Role::Value(List) => "List",
        Role::Value(Duration) => "Time",
        Role::Value(Heading) => "Heading",
        Role::Value(Place | Point) => "Place",
        Role::Value(Number) => "Number",
        Role::Value(Condition) | Role::Predicate => "Condition",
        Role::Value(Text) => "Text",
        Role::Value(Room) | Role::OneOf([Sort::Room]) => "Room",
        Role::Value(Class) | Role::OneOf([Sort::Status, Sort::Kind]) => "Kind or status",
        Role::Value(Kind) | Role::OneOf([Sort::Kind, ..]) => "Kind",
        Role::Value(Status) | Role::OneOf([Sort::Status]) => "Status",
        Role::Value(Faction) | Role::OneOf([Sort::Faction]) => "Faction",
        Role::Value(Container) => "Room or faction",
        Role::Value(Effect) | Role::OneOf([Sort::Effect]) => "Effect",
        Role::Value(Goal) | Role::Started | Role::OneOf([Sort::Goal, ..]) => "Goal or action",
        Role::Transition => "What comes next",
        Role::OneOf([Sort::Event]) => "Event",
        Role::Assigned | Role::Member | Role::OneOf([Sort::Field]) => "Stat or variable",
        Role::Timing => "When it happens",
        Role::Change | Role::Output => "What it does",
        _ => "Value",
    }
}
