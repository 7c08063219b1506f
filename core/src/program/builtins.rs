//! The one table of built-ins. It drives the checker and the reference in the manual.

use super::Value;

#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub params: &'static [(&'static str, Type)],
    /// How many of the parameters must be given.
    pub required: usize,
    /// Whether it applies to an entity: its receiver, or else `self`.
    pub of_entity: bool,
    pub doc: &'static str,
}

/// As it is called, such as `forget(x, [key])`.
impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = self.params.iter().enumerate().map(|(index, (name, _))| {
            if index < self.required { (*name).to_owned() } else { format!("[{name}]") }
        });
        write!(f, "{}({})", self.name, shown.collect::<Vec<_>>().join(", "))
    }
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Any,
    Number,
    /// A number of seconds, or a range to draw one from.
    Duration,
    Text,
    List,
    Entity,
    /// A point, room or entity.
    Place,
    /// A kind or a status.
    Class,
    Status,
    Faction,
    Effect,
    /// Who has a memory: an entity or a faction.
    Holder,
    /// A goal, an action or `goal.state`.
    Goal,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any value",
            Self::Number => "a number",
            Self::Duration => "a duration",
            Self::Text => "text",
            Self::List => "a list",
            Self::Entity => "a creature or thing",
            Self::Place => "a point, room, creature or thing",
            Self::Class => "a kind or status",
            Self::Status => "a status",
            Self::Faction => "a faction",
            Self::Effect => "an effect",
            Self::Holder => "a creature, thing or faction",
            Self::Goal => "a goal",
        }
    }

    pub fn admits(self, value: &Value) -> bool {
        matches!(
            (self, value),
            (Self::Any, _)
                | (Self::Number | Self::Duration, Value::Number(_))
                | (Self::Duration, Value::Range(..))
                | (Self::Text, Value::Text(_))
                | (Self::List, Value::List(_))
                | (Self::Effect, Value::Effect(_))
                | (Self::Entity | Self::Place | Self::Holder, Value::Entity(_))
                | (Self::Faction | Self::Holder, Value::Faction(_))
                | (Self::Place, Value::Point(_) | Value::Room(_))
                | (Self::Class, Value::Kind(_))
                | (Self::Class | Self::Status, Value::Status(_))
                | (Self::Goal, Value::Goal(_) | Value::State(..))
        )
    }
}

/// Each row is `Variant [self] name(required; optional) "doc"`.
macro_rules! builtins {
    ($(#[$doc:meta])* $table:ident { $(
        $variant:ident $([$receiver:tt])? $name:literal
        ($($param:ident: $type:ident),* $(; $($optional:ident: $optional_type:ident),*)?)
        $help:literal
    )* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table { $($variant),* }

        impl $table {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn signature(self) -> &'static Signature {
                static SIGNATURES: &[Signature] = &[$(Signature {
                    name: $name,
                    params: &[
                        $((stringify!($param), Type::$type),)*
                        $($((stringify!($optional), Type::$optional_type),)*)?
                    ],
                    required: <[&str]>::len(&[$(stringify!($param)),*]),
                    of_entity: !<[&str]>::is_empty(&[$(stringify!($receiver))?]),
                    doc: $help,
                }),*];
                &SIGNATURES[self as usize]
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|builtin| builtin.signature().name == name)
            }
        }
    };
}

builtins! {
    /// What only reads.
    Function {
        Sees [self] "sees"(x: Any) "Whether it saw x, or anything of kind x, at the last sensing."
        Nearest [self] "nearest"(kind: Class) "The closest one in sight that is living or lying loose, or `none`."
        Seen [self] "seen"(kind: Class) "All in sight, the dead included, closest first."
        Near [self] "near"(kind: Class, cells: Number) "The living in sight within a distance, closest first."
        LastSeen [self] "last_seen"(x: Entity) "Where x was last seen, heard speaking or felt striking, or `none`."
        SinceSeen [self] "since_seen"(x: Entity) "Seconds since then. A billion if never."
        Whereabouts [self] "whereabouts"(place: Place) "The point where it believes a place to be, or `none`. Furniture and named things lying loose are known; all else is where it was last sensed."
        WithinEarshot [self] "within_earshot"(x: Entity) "Whether it would hear x speak."
        WithinReach [self] "within_reach"(x: Entity) "Whether a blow would reach x."
        Feeler [self] "feeler"(index: Number) "What a feeler touches: `empty`, `passable` or `solid`."
        Feelers [self] "feelers"() "Its feelers, as points: ahead, then to the left."
        Content "content"(point: Place) "What a cell holds: `empty`, `passable` or `solid`."
        ClearLine "clear_line"(from: Place, to: Place) "Whether nothing blocks sight between two places."

        Distance "distance"(x: Place; to: Place) "The true distance to x, or from x to a second place."
        Bearing [self] "bearing"(x: Place) "The turn that would face x; positive is to the left."
        HeadingTo "heading_to"(x: Place; to: Place) "The heading to x, or from x to a second place."
        Offset "offset"(from: Place, heading: Number, cells: Number) "The point that far along a heading."
        Centre "centre"(places: Any) "The middle of a room or of a list of places."
        MeanHeading "mean_heading"(entities: List) "The way that a group faces on the whole, or `none`."
        RoomOf "room_of"(x: Place) "The smallest room that x is in, or `none`."
        PathTo [self] "path_to"(place: Place) "The turning points of its cheapest route to where it believes the place is, or `none`."
        RandomSpot "random_spot"(place: Place; cells: Number) "A random open cell in a room or near a place, or `none`."
        Cover [self] "cover"(from: Place, cells: Number) "The closest cell it can get to that is hidden from a place, or `none`."

        Carries [self] "carries"(x: Any) "Whether it holds x, or an item of kind x."
        Inventory [self] "inventory"(; kind: Class) "The items that it holds."
        All "all"(kind: Class) "Every one in the world, sensed or not."

        Doing [self] "doing"(goal: Goal) "Whether a goal, action or `goal.state` is in the stack that spent the last tick."
        Pursuing [self] "pursuing"(goal: Goal) "Whether it is in any stack."
        Goals [self] "goals"() "The goal at the root of each stack, oldest first."
        PriorityOf [self] "priority_of"(goal: Goal) "The priority of the stack rooted at a goal, or `none`."
        Urgency [self] "urgency"() "The priority of the stack that spent the last tick, without its boosts; 0 if none did."
        StateTime "state_time"() "Seconds since this goal came into its present state. `repeat` does not reset it."

        Recall [self] "recall"(x: Any, key: Text) "A fact about x, or `none`."
        Knows [self] "knows"(x: Any) "Whether it has any memory of x."
        Facts [self] "facts"(x: Any) "How many facts it keeps about x."

        Like [self] "like"(x: Any) "How much it likes x, from -10 to 10."
        Trust [self] "trust"(x: Any) "How much it trusts x, from -10 to 10."
        IsEnemy [self] "is_enemy"(x: Entity) "Whether x is on its list of dangerous enemies."
        IsAlly [self] "is_ally"(x: Entity) "Whether x is on its list of allies."
        Enemies [self] "enemies"() "Its list of dangerous enemies."
        Allies [self] "allies"() "Its list of allies."
        Reputation [self] "reputation"(name: Text) "How much of a named reputation it has with everyone; 0 at first."

        Factions [self] "factions"() "The factions that it belongs to."
        Members "members"(faction: Faction) "Everyone in a faction."
        Size "size"(faction: Faction) "A faction's `size`, or else the count of its members."
        KnowsOf [self] "knows_of"(faction: Faction) "False only for a secret faction that it has not learnt of."

        Knowledge [self] "knowledge"(topic: Text; asker: Entity) "What it knows of a topic, or would tell an asker; else `none`."
        Topics [self] "topics"() "All that it has something to say about."
        SourceOf [self] "source_of"(topic: Text) "Who told it of a topic, or `none`."
        HasTold [self] "has_told"(x: Entity, topic: Text) "Whether it has told x of a topic."
        NewsFor [self] "news_for"(x: Entity) "The topics that it has learnt and x may not have heard."
        Castings [self] "castings"(company: List) "The scripts that it could open with this company, each as `[script, cast]`."

        Effects [self] "effects"() "The effects that it is under, from wherever."
        Active [self] "active"(effect: Effect) "Whether an effect's predicate holds for it."
        Uses [self] "uses"(effect: Effect) "How often an effect has fired for it."
        Tickets [self] "tickets"(effect: Effect) "An action's weight in the raffle, whatever the points or targets at hand. 0 while its predicate fails."
        Usable [self] "usable"() "The actions that it could use now, wise or not."
        ApLeft [self] "ap_left"() "The action points that it has left in this second."
        NextStop [self] "next_stop"() "Where walking would serve its wants, or `none`."
        Quarry [self] "quarry"() "The target of a wanted action that lacks only the reach, or `none`."

        Time "time"() "Seconds since the world began."
        Hour "hour"() "The time of day, from 0 up to 24."
        Day "day"() "The day, counted from 1."
        Won "won"() "Whether the game has been won."
        Lost "lost"() "Whether the game has been lost."

        Count "count"(list: Any) "How many items a list has, or characters a text."
        IsKind "is_kind"(x: Any) "Whether a value is a kind, as opposed to one of its entities."
        About "about"(a: Any, b: Any) "Whether two numbers or points are within 0.01."
        Min "min"(a: Number, b: Number) "The smaller."
        Max "max"(a: Number, b: Number) "The larger."
        Abs "abs"(n: Number) "Without its sign."
        Clamp "clamp"(n: Number, low: Number, high: Number) "Kept between two limits."
        Floor "floor"(n: Number) "Rounded down."
        Round "round"(n: Number) "Rounded to the nearest whole number."
        Sqrt "sqrt"(n: Number) "The square root."
        Random "random"(low: Number, high: Number) "A random number between two limits, not only a whole one."
        Chance "chance"(p: Number) "True with a probability from 0 to 1."
        Pick "pick"(list: List) "A random item, or `none` from an empty list."
    }
}

impl Function {
    /// Whether it draws a random number.
    pub fn draws(self) -> bool {
        matches!(self, Self::Random | Self::Chance | Self::Pick | Self::RandomSpot)
    }
}

builtins! {
    /// What changes the world and takes no time.
    Procedure {
        AddStatus [self] "add_status"(status: Status; lasting: Duration) "Gives it a status, for good or for a time."
        RemoveStatus [self] "remove_status"(status: Status) "Takes a status away."
        Look [self] "look"(degrees: Number) "Turns the head, and so the cone, this far to the left of the body. `look(0)` looks ahead again."
        Remember [self] "remember"(x: Any, key: Text, value: Any) "Keeps a fact about x."
        Forget [self] "forget"(x: Any; key: Text) "Drops one fact, or all memory of x."
        Spot [self] "spot"(x: Entity; at: Place) "Takes x to have been sensed just now, where it is or at a place that it was told."
        RecallOr [self] "recall_or"(x: Any, key: Text, fresh: Any) "Gives a fact about x, after remembering `fresh` if there was none. Keep it with `let`."
        Erase "erase"(x: Entity) "Removes x for good, so that even a player is forgotten."
        ChangeLike [self] "change_like"(x: Any, amount: Number; why: Text) "Moves its liking of x. `why` shows in the ledger."
        ChangeTrust [self] "change_trust"(x: Any, amount: Number; why: Text) "Moves its trust in x."
        MarkEnemy [self] "mark_enemy"(x: Entity) "Puts x on its list of dangerous enemies, and off its allies."
        MarkAlly [self] "mark_ally"(x: Entity) "Puts x on its list of allies, and off its enemies."
        Unmark [self] "unmark"(x: Entity) "Takes x off both lists."
        ChangeReputation [self] "change_reputation"(name: Text, amount: Number) "Adds to one of its named reputations."
        Join [self] "join"(faction: Faction) "Makes it a member."
        Leave [self] "leave"(faction: Faction) "Ends its membership."
        Announce "announce"(faction: Faction, text: Text; value: Any) "Sends `message` to every other member, however far away."
        Ask [self] "ask"(x: Entity, topic: Text) "Asks x about a topic. If x hears, it answers."
        PassOn [self] "pass_on"(topic: Text, to: Entity) "Tells someone what it knows of a topic. Gives whether it did."
        Learn [self] "learn"(topic: Text, text: Text) "Gives it news of its own to pass on."
        Grant [self] "grant"(effect: Effect) "Gives it an effect of its own."
        Revoke [self] "revoke"(effect: Effect) "Takes an effect of its own away."
        Draw [self] "draw"() "Draws an action from its raffle, or gives `none`. Keep it with `let`."
        Order [self] "order"(; goal: Goal, first: Any, second: Any) "Steers it as the user does a player: a goal with its arguments replaces the last order, and outranks other stacks. `order()` only calls the last one off."
        Win "win"(; why: Text) "Ends the game as won. The world goes on."
        Lose "lose"(; why: Text) "Ends the game as lost. The world goes on."
    }
}

builtins! {
    /// What a body does. Each takes time.
    Action {
        Walk "walk"(point: Place) "Goes in a straight line. Fails when it can get no closer."
        Move "move"(heading: Number, cells: Number) "Goes along a heading. Fails when blocked."
        Forward "forward"(cells: Number) "Goes the way it faces. Fails when blocked."
        Turn "turn"(degrees: Number) "Turns; positive is to the left."
        Steer "steer"(degrees: Number; pace: Number) "Turns, then advances, in one tick. A pace below 1 is that share of its speed."
        Face "face"(x: Place) "Turns toward x."
        Take "take"(x: Entity) "Picks up a loose item within 1.5 cells."
        PutDown "put_down"(x: Any) "Drops an item, or one of a kind."
        Give "give"(x: Any, to: Entity) "Hands an item, or one of a kind, to someone within 1.5 cells."
        Attack "attack"(x: Entity) "Strikes one blow, at most one a second."
        Use "use"(effect: Effect) "Uses an activated effect, once it has the points. Fails if the predicate does, or there is no target."
        Perform "perform"(text: Text, lasting: Duration) "Spends time on something that only shows."
        Idle "idle"() "Spends one tick, and loses any tie with another stack."
    }
}
