//! A piece of text that a menu suggests.

pub struct Suggestion {
    pub group: Group,
    pub text: String,
    pub help: String,
}

impl Suggestion {
    pub fn new(group: Group, text: String, help: &str) -> Self {
        Self { group, text, help: help.into() }
    }
}

macro_rules! groups {
    ($($variant:ident $title:literal)*) => {
        /// In the order in which menus list them.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Group { $($variant),* }

        impl Group {
            pub fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }
        }
    };
}

groups! {
    Common "Common"
    Locals "Variables"
    Entities "Actors and things"
    Routes "Routes"
    Variables "Variables"
    Statuses "Statuses"
    Rooms "Rooms"
    Kinds "Kinds"
    Factions "Factions"
    Effects "Effects"
    Goals "Goals"
    Plain "Plain values"
    Own "The actor's own"
    Queries "From a list"
    Functions "Functions"
    YourGoals "Your goals"
    CommonGoals "Common goals"
    Pauses "Pauses"
    AtOnce "At once"
    Traits "Traits"
    Branches "Branches"
    Then "Then"
    Standing "Always in force"
    Tests "In a test"
    Events "Events"
    Stats "Stats"
    MoreGoals "More goals"
    Actions "Actions"
    Changes "Changes"
    Who "Who"
    Conditions "Conditions"
    Outputs "Outputs"
    Activated "Used on purpose"
    Triggered "Set off by an event"
}
