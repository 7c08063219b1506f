//! The types of values. The language declares none: the tables say what each part of a line takes
//! and what each built-in gives, and the checker works out the rest.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Any,
    /// Any value is taken, and this is what people mostly write.
    Usually(&'static Type),
    /// What a procedure without a result gives.
    Nothing,
    Condition,
    Number,
    /// A number of seconds, or a range to draw one from.
    Duration,
    /// A number of degrees from east.
    Heading,
    Text,
    List,
    Point,
    Content,
    Entity,
    Kind,
    Room,
    Status,
    Faction,
    Effect,
    /// A goal, an action or `goal.state`.
    Goal,
    /// A point, room or entity.
    Place,
    /// A kind or a status.
    Class,
    /// An entity, or any of a kind.
    Subject,
    /// Who has a memory: an entity or a faction.
    Holder,
    /// What something can be `in`.
    Container,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Self::Any | Self::Usually(_) => "any value",
            Self::Nothing => "nothing",
            Self::Condition => "true or false",
            Self::Number | Self::Heading => "a number",
            Self::Duration => "a duration",
            Self::Text => "text",
            Self::List => "a list",
            Self::Point => "a point",
            Self::Content => "a cell's content",
            Self::Entity => "a creature or thing",
            Self::Kind => "a kind",
            Self::Room => "a room",
            Self::Status => "a status",
            Self::Faction => "a faction",
            Self::Effect => "an effect",
            Self::Goal => "a goal",
            Self::Place => "a point, room, creature or thing",
            Self::Class => "a kind or status",
            Self::Subject => "a creature, thing or kind",
            Self::Holder => "a creature, thing or faction",
            Self::Container => "a room, faction or list",
        }
    }

    /// What to suggest where this is taken.
    pub fn usual(self) -> Self {
        if let Self::Usually(usual) = self { *usual } else { self }
    }

    /// Whether a value of the other type is a likely one where this is wanted. This only guides
    /// completion and menus: what is refused is decided by [`Self::admits`].
    pub fn covers(self, other: Self) -> bool {
        use Type::*;
        self == other
            || matches!(
                (self, other),
                (Any, _)
                    | (Place, Entity | Room | Point)
                    | (Subject, Entity | Kind)
                    | (Holder, Entity | Faction)
                    | (Class, Kind | Status)
                    | (Container, Room | Faction | List)
                    | (Number, Duration)
            )
    }
}
